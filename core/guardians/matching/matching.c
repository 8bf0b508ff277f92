/*
 * Most guardians with four neighbours. The board is bipartite, so by König's theorem the answer is
 * the cells less a maximum matching, and the matching's dominoes prove it. The steps run from
 * cheapest to costliest, and the first that shows the matching to be maximum ends the work.
 */
#include "guardians/matching/matching.h"

#include "base/numbers.h"
#include "guardians/matching/steps.h"

/* Narrow rows would leave most of every word idle, so a tall strip is transposed. */
static bool is_tall_strip(const gw_grid *cells)
{
    return cells->width <= 12 && cells->height >= 128;
}

/* If all cells of one colour are matched, the matching is maximum: guard the other colour. */
static void guard_one_colour(const task *task, const gw_grid *open, unsigned unmatched_colours)
{
    assert(unmatched_colours != BOTH_COLOURS);
    int colour = unmatched_colours == 1U << 1;
    ptrdiff_t stride = open->stride;
    uint64_t *restrict guardians = task->guardians->words;
    const uint64_t *restrict cells = open->words;
    uint64_t mask = colour_mask(0, colour);
    for (ptrdiff_t i = 0, count = word_count(open); i < count; mask = ~mask)
        for (ptrdiff_t end = i + stride; i < end; i++)
            guardians[i] |= cells[i] & mask;
}

static void count_by_colour(const gw_grid *cells, int64_t counts[2])
{
    for (int row = 0; row < cells->height; row++)
        for (ptrdiff_t j = 0; j < cells->stride; j++)
            for (uint64_t bits = row_words(cells, row)[j]; bits; bits &= bits - 1)
                counts[(row + lowest_bit(bits)) & 1]++;
}

/* Paths start from the colour with fewer unmatched cells, which the graph calls black. */
static bool augment_and_guard(const task *task, const pairing *pairing)
{
    int64_t unmatched[2] = {0, 0};
    count_by_colour(pairing->unmatched, unmatched);
    int black = unmatched[1] < unmatched[0];
    graph graph;
    if (!gwi_build_graph(&graph, task->run, pairing, black))
        return false;
    if (!gwi_augment_short_paths(&graph, unmatched[black]) &&
        !gwi_push_relabel(&graph, unmatched[black], uses_vectors(task->problem)))
        return false;
    gwi_guard_live_cells(&graph, task);
    if (pairing->keeps_dominoes)
        gwi_write_dominoes(&graph);
    gwi_free(graph.whites);
    return true;
}

static bool peel_and_guard(const task *task, pairing *pairing)
{
    if (!gwi_peel_leaves(task, pairing))
        return false;
    unsigned unmatched_colours = gwi_pair_greedily(pairing);
    if (unmatched_colours == BOTH_COLOURS)
        return augment_and_guard(task, pairing);
    guard_one_colour(task, pairing->open, unmatched_colours);
    return true;
}

/* `wanted` is NULL if the guardians are enough. */
static bool solve_as_given(const task *task, dominoes *wanted)
{
    unsigned unmatched_colours = gwi_greedy_dry_run(task);
    bool easy = unmatched_colours != BOTH_COLOURS;
    if (easy)
        guard_one_colour(task, task->cells, unmatched_colours);
    if (easy && !wanted)
        return true;
    pairing pairing = {task->cells, .keeps_dominoes = wanted};
    if (!allocate_pairing(&pairing, task->run, task->cells->height))
        return false;
    if (wanted)
        *wanted = (dominoes){pairing.across, pairing.down};
    if (easy)
        gwi_pair_greedily(&pairing);
    return easy || peel_and_guard(task, &pairing);
}

/* Each row of a strip is one word, so each of its columns is one bit of consecutive words. */
static void transpose_strip(gw_grid *wide, const gw_grid *strip)
{
    assert(strip->stride == 1);
    for (int column = 0; column < strip->width; column++) {
        for (int first = 0; first < strip->height; first += 64) {
            uint64_t word = 0;
            for (int row = MIN(first + 64, strip->height) - 1; row >= first; row--)
                word = word * 2 + (strip->words[row] >> column & 1);
            row_words(wide, column)[first / 64] = word;
        }
    }
}

/* The reverse, which keeps the bits that the strip has. */
static void transpose_back(gw_grid *strip, const gw_grid *wide)
{
    for (int column = 0; column < strip->width; column++)
        for (ptrdiff_t j = 0; j < wide->stride; j++)
            for (uint64_t bits = row_words(wide, column)[j]; bits; bits &= bits - 1)
                strip->words[j * 64 + lowest_bit(bits)] |= UINT64_C(1) << column;
}

static bool solve_transposed(const task *task, dominoes *wanted)
{
    gwi_run *run = task->run;
    struct task turned = *task;
    dominoes found = {0};
    gw_grid *cells = gwi_grid_new(run, task->cells->width, task->cells->height);
    turned.cells = cells;
    turned.guardians = cells ? gwi_grid_like(run, cells) : NULL;
    if (!turned.guardians)
        return false;
    transpose_strip(cells, task->cells);
    if (!solve_as_given(&turned, wanted ? &found : NULL))
        return false;
    transpose_back(task->guardians, turned.guardians);
    if (!wanted)
        return true;
    *wanted = (dominoes){gwi_grid_like(run, task->cells), gwi_grid_like(run, task->cells)};
    if (!wanted->across || !wanted->down)
        return false;
    transpose_back(wanted->across, found.down);
    transpose_back(wanted->down, found.across);
    return true;
}

static bool match(const task *task, dominoes *wanted)
{
    return (is_tall_strip(task->cells) ? solve_transposed : solve_as_given)(task, wanted);
}

bool gwi_greedy_is_maximum(const task *task)
{
    return gwi_greedy_dry_run(task) != BOTH_COLOURS;
}

bool gwi_find_matching(const task *task, dominoes *matching)
{
    struct task scratch = *task;
    scratch.guardians = gwi_grid_like(task->run, task->cells);
    return scratch.guardians && match(&scratch, matching);
}

matching_bytes gwi_matching_bytes(const gw_grid *cells)
{
    double height = cells->height, width = cells->width;
    /* Eight grids, of a bit for each cell. */
    double grids = (height + 8) * (width + 128) + 2048;
    if (is_tall_strip(cells)) {
        height = cells->width;
        width = cells->height;
    }
    /* Half the cells are white, with a byte, a label, and at worst a place in the active list. */
    double labels = (1 + 4 + 4) * (height + 4) * (width + 17) / 2;
    /* They have a bit in up to 37 planes, in whole blocks of 32 by 16 cells, with a margin. */
    double planes = 37 * (height + 96) * (width + 48) / 16;
    return (matching_bytes){grids, labels + planes};
}

static bool solve(task *task)
{
    dominoes certificate = {0};
    if (!match(task, task->problem->certificate ? &certificate : NULL))
        return false;
    task->solution->across = certificate.across;
    task->solution->down = certificate.down;
    return true;
}

static bool applies(const task *task)
{
    return gwi_is_bipartite(task) && !task->weights;
}

static estimate estimate_of(const task *task)
{
    matching_bytes bytes = gwi_matching_bytes(task->cells);
    return (estimate){1e-4 * area_of(task), bytes.kept + bytes.scratch};
}

const engine gwi_matching_engine = {
    .method = GW_MATCHING,
    .certifies = true,
    .applies = applies,
    .estimate = estimate_of,
    .solve = solve,
};
