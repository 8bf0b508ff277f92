/*
 * FIFO push-relabel with double pushes (Goldberg and Kennedy, 1995). An unmatched black cell takes
 * its lowest neighbour, raises it to one above its second lowest, and evicts the previous mate.
 * Pushes in one round seldom depend on each other, so without branches the processor overlaps them.
 */
#include "guardians/matching/planes.h"

#include "base/numbers.h"

enum { PREFETCH_DISTANCE = 12, VERTICES_IN_CACHE = 1 << 18 };

/* A push in the run's units of work, and the overhead of a round in pushes. */
enum { WORK_PER_PUSH = 4, ROUND_COST = 4 };

typedef struct pusher {
    const graph *graph;
    uint32_t *labels;
    uint32_t *active; /* the unmatched black cells that may still have a live neighbour */
    size_t active_count;
} pusher;

/* Pushes from every active cell once. Those evicted become the next round. */
static void push_round(pusher *pusher)
{
    uint32_t *restrict labels = pusher->labels, *restrict active = pusher->active;
    const ptrdiff_t *restrict step = pusher->graph->step;
    const ptrdiff_t half = step[FACING_DOWN];
    size_t count = pusher->active_count, evicted = 0;
    /* On small boards, prefetching only costs. */
    size_t prefetch_end = pusher->graph->size > VERTICES_IN_CACHE ? count : 0;
    for (size_t i = 0; i < count; i++) {
        if (i + PREFETCH_DISTANCE < prefetch_end) {
            const uint32_t *soon = labels + active[i + PREFETCH_DISTANCE];
            __builtin_prefetch(soon - half - 1, 1);
            __builtin_prefetch(soon, 1);
            __builtin_prefetch(soon + half, 1);
        }
        ptrdiff_t black = active[i];
        const ptrdiff_t around[4] = {black - half - 1, black - 1, black, black + half};
        uint32_t offer[4];
        for (uint32_t way = 0; way < 4; way++)
            offer[way] = (labels[around[way]] & ~(uint32_t)FACING_MASK) | way;
        uint32_t low_a = MIN(offer[0], offer[1]), high_a = MAX(offer[0], offer[1]);
        uint32_t low_b = MIN(offer[2], offer[3]), high_b = MAX(offer[2], offer[3]);
        uint32_t best = MIN(low_a, low_b);
        uint32_t second = MIN(MAX(low_a, low_b), MIN(high_a, high_b));
        if (best >= DEAD)
            continue;
        uint32_t way = best & FACING_MASK;
        ptrdiff_t white = black + step[way];
        active[evicted] = (uint32_t)(white - step[labels[white] & FACING_MASK]);
        evicted += best >= LABEL_UNIT;
        labels[white] = MIN((second | FACING_MASK) + 1, DEAD) | way;
    }
    pusher->active_count = evicted;
}

static void list_active(pusher *pusher)
{
    const graph *graph = pusher->graph;
    const gw_grid *unmatched = graph->pairing->unmatched;
    for (int row = 0; row < unmatched->height; row++)
        for (int j = 0; j < unmatched->stride; j++)
            for (uint64_t bits = row_words(unmatched, row)[j] & colour_mask(row, graph->black);
                 bits; bits &= bits - 1)
                pusher->active[pusher->active_count++] =
                    (uint32_t)vertex_at(graph, row, j * 64 + lowest_bit(bits));
}

static void labels_from_bytes(uint32_t *restrict labels, const uint8_t *restrict whites,
                              size_t size)
{
    for (size_t v = 0; v < size; v++) {
        uint32_t label = whites[v] & LIVE ? LABEL_UNIT : DEAD;
        uint32_t way = whites[v] >> FACING_SHIFT;
        labels[v] = whites[v] & UNMATCHED ? 0 : label | way;
    }
}

static void bytes_from_labels(uint8_t *restrict whites, const uint32_t *restrict labels,
                              size_t size)
{
    for (size_t v = 0; v < size; v++) {
        uint32_t flags = (labels[v] < DEAD ? LIVE : 0U) | (labels[v] ? 0U : UNMATCHED);
        whites[v] = (uint8_t)(flags | (labels[v] & FACING_MASK) << FACING_SHIFT);
    }
}

#ifndef NDEBUG
/* The invariant of the labels, which makes DEAD a proof. */
static bool labels_are_valid(const pusher *pusher)
{
    const uint32_t *labels = pusher->labels;
    const ptrdiff_t *step = pusher->graph->step;
    const gw_grid *open = pusher->graph->pairing->open;
    for (int row = 0; row < open->height; row++) {
        for (int column = first_white(pusher->graph, row); column < open->width; column += 2) {
            const uint32_t *white = labels + vertex_at(pusher->graph, row, column);
            const uint32_t *mate = white - step[*white & FACING_MASK];
            for (int way = 0; way < 4 && *white && bit_at(open, row, column); way++)
                if (*white / LABEL_UNIT > mate[step[way]] / LABEL_UNIT + 1)
                    return false;
        }
    }
    return true;
}
#endif

/* Labels go stale, so it relabels whenever the pushes have cost about as much as that does. */
static bool push_until_done(pusher *pusher, planes *planes)
{
    gwi_run *run = pusher->graph->run;
    while (pusher->active_count && run->status == GW_OK) {
        size_t allowance = gwi_relabel(planes) / WORK_PER_PUSH;
        for (size_t pushes = 0;
             pusher->active_count && pushes <= allowance && gwi_tick(run, pusher->active_count);) {
            pushes += pusher->active_count + ROUND_COST;
            push_round(pusher);
        }
    }
    return run->status == GW_OK;
}

bool gwi_push_relabel(const graph *graph, int64_t unmatched, bool vectors)
{
    /* One block, which malloc keeps for the next call more readily than several. */
    size_t words = graph->size + (size_t)unmatched;
    uint32_t *labels = gwi_alloc(graph->run, 1, words * sizeof *labels + gwi_planes_bytes(graph));
    if (!labels)
        return false;
    planes planes = gwi_planes_in(labels + words, graph, labels, vectors);
    pusher pusher = {graph, labels, labels + graph->size};
    list_active(&pusher);
    assert(pusher.active_count <= (size_t)unmatched);
    labels_from_bytes(labels, graph->whites, graph->size);
    if (!push_until_done(&pusher, &planes))
        return false;
    assert(labels_are_valid(&pusher));
    bytes_from_labels(graph->whites, labels, graph->size);
    gwi_free(labels);
    return true;
}
