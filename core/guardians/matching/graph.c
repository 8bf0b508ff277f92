/* Converts between rows of bits and the graph's bytes. */
#include "guardians/matching/steps.h"

#include "base/bytes.h"

/* A word's cells of one colour are converted all at once, even those past the end of the row. */
enum { VERTICES_PER_WORD = 32 };

/* Swaps the odd fields of `first` with the even ones of `second`, which `mask` selects. */
static inline void swap_fields(uint64_t *first, uint64_t *second, int bits, uint64_t mask)
{
    uint64_t swapped = (*first >> bits ^ *second) & mask;
    *first ^= swapped << bits;
    *second ^= swapped;
}

/* Gives each vertex a byte, with its two bits of `low` below its two of `high`. */
static inline void spread_pairs(uint8_t bytes[VERTICES_PER_WORD], uint64_t low, uint64_t high)
{
    swap_fields(&low, &high, 2, UINT64_C(0x3333333333333333));
    swap_fields(&low, &high, 8, UINT64_C(0x00ff00ff00ff00ff));
    /* The words now take turns to hold four vertices in 16 bits, in the order 0, 2, 1, 3. */
    for (int group = 0; group < 4; group++, low >>= 16, high >>= 16) {
        uint64_t eight = (low & 0xffff) | (high & 0xffff) << 32;
        store_bytes(bytes + 8 * group, (eight | eight << 12) & UINT64_C(0x0f0f0f0f0f0f0f0f));
    }
}

/* One bit of each of a word's vertices, at the even positions of a word. */
static inline uint64_t gather_bits(const uint8_t bytes[VERTICES_PER_WORD], int bit)
{
    uint64_t bits = 0;
    for (int group = 0; group < 4; group++) {
        uint64_t packed = load_bytes(bytes + 8 * group) >> bit & UINT64_C(0x0101010101010101);
        packed = (packed | packed >> 6) & UINT64_C(0x000f000f000f000f);
        bits |= packed * UINT64_C(0x0001001001001000) >> 48 << 16 * group;
    }
    return bits;
}

static uint8_t *whites_of_row(const graph *graph, int row)
{
    return graph->whites + vertex_at(graph, row, first_white(graph, row));
}

static void unpack_row(const graph *graph, int row)
{
    const pairing *pairing = graph->pairing;
    int first = first_white(graph, row);
    uint8_t *whites = whites_of_row(graph, row);
    const uint64_t *open = row_words(pairing->open, row);
    const uint64_t *unmatched = row_words(pairing->unmatched, row);
    const uint64_t *across = row_words(pairing->across, row);
    const uint64_t *above = row_words(pairing->down, row - 1);
    for (int j = 0, width = pairing->open->width; j * 64 < width; j++) {
        uint64_t state = (open[j] >> first & EVEN_BITS) | (unmatched[j] >> first & EVEN_BITS) << 1;
        uint64_t low = (across[j] | above[j]) >> first & EVEN_BITS;
        uint64_t high = (left_of(across + j) | above[j]) >> first & EVEN_BITS;
        spread_pairs(whites, state, low | high << 1);
        whites += VERTICES_PER_WORD;
    }
}

bool gwi_build_graph(graph *graph, gwi_run *run, const pairing *pairing, int black)
{
    const gw_grid *open = pairing->open;
    ptrdiff_t half = (open->width + 2 * LANES - 1) / (2 * LANES) * (ptrdiff_t)LANES;
    size_t stride = 2 * (size_t)half + 1;
    size_t size = (size_t)(open->height + 4) * stride / 2 + 4 + VERTICES_PER_WORD;
    *graph = (struct graph){run, pairing, black, stride, size, {-half - 1, -1, 0, half}};
    graph->whites = gwi_alloc_zeroed(run, size, 1);
    for (int row = 0; row < open->height && gwi_tick(run, 4 * (size_t)open->stride); row++)
        unpack_row(graph, row);
    return run->status == GW_OK;
}

void gwi_guard_live_cells(const graph *graph, const task *task)
{
    const gw_grid *open = graph->pairing->open;
    for (int row = 0; row < open->height; row++) {
        const uint8_t *whites = whites_of_row(graph, row);
        for (int j = 0; j * 64 < open->width; j++, whites += VERTICES_PER_WORD)
            row_words(task->guardians, row)[j] |= gather_bits(whites, lowest_bit(LIVE))
                                                      << first_white(graph, row) &
                                                  row_words(open, row)[j];
    }
    for (int row = 0; row < open->height; row++)
        for (ptrdiff_t i = row * open->stride; i < (row + 1) * open->stride; i++)
            task->guardians->words[i] |= open->words[i] & colour_mask(row, graph->black) &
                                         ~attacked(task->guardians, i, task->clash);
}

static void write_row(const graph *graph, int row)
{
    const pairing *pairing = graph->pairing;
    const uint8_t *whites = whites_of_row(graph, row);
    uint64_t *across = row_words(pairing->across, row);
    int first = first_white(graph, row);
    for (int j = 0; j * 64 < pairing->open->width; j++, whites += VERTICES_PER_WORD) {
        uint64_t matched = (EVEN_BITS ^ gather_bits(whites, lowest_bit(UNMATCHED))) << first &
                           row_words(pairing->open, row)[j];
        uint64_t low = gather_bits(whites, FACING_SHIFT) << first;
        uint64_t high = gather_bits(whites, FACING_SHIFT + 1) << first;
        uint64_t mate_on_left = matched & high & ~low;
        row_words(pairing->down, row)[j] |= matched & ~high & ~low;
        row_words(pairing->down, row - 1)[j] |= matched & high & low;
        across[j] |= (matched & ~high & low) | mate_on_left >> 1;
        across[j - 1] |= mate_on_left << 63;
    }
}

void gwi_write_dominoes(const graph *graph)
{
    const pairing *pairing = graph->pairing;
    for (ptrdiff_t i = 0; i < word_count(pairing->open); i++) {
        pairing->across->words[i] &= ~pairing->open->words[i];
        pairing->down->words[i] &= ~pairing->open->words[i];
    }
    for (int row = 0; row < pairing->open->height; row++)
        write_row(graph, row);
}
