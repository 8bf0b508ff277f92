/*
 * Wide boards under the neighbour rule. The search holds a valid placement and a proven bound under
 * its cost, and works on each in turn, in rounds of growing length. A round first raises the bound
 * with the widest strips that it can afford, and then spends the rest on the placement. Before
 * each round but the shortest, the exact DP may have as much work to finish a narrow board.
 *
 * The schedule counts work, never time, so a seed always takes the same path.
 */
#include "guardians/engine.h"

#include "base/numbers.h"
#include "guardians/strips/strips.h"

#include <math.h>

enum { MOST_THREADS = 64 };

/* The work of the rounds. The last that grows fast ends a little after the default limit of 2 s. */
enum {
    FIRST_ROUND = 6 * WORK_PER_EFFORT,
    FAST_GROWTH = 20,
    LAST_FAST_ROUND = 2400 * WORK_PER_EFFORT,
    GROWTH = 4
};

/* The bound's budget in a round, and the part of that for the linear relaxation. */
enum { BOUND_PERCENT = 36, LINEAR_PART = 12 };

/* A bound by strips needs at least so many steps of its prices, and gains little after so many. */
enum { FEWEST_PRICE_STEPS = 21, MOST_PRICE_STEPS = 80 };

enum { LEAST_LINEAR_WORK_PER_CELL = 8, MOST_LINEAR_ROUNDS = 300 };

/* Passes of gwi_improve: before the first round, on a rival placement, and at one width. */
enum {
    OPENING_PASSES = 2,
    FEWEST_TRIAL_PASSES = 4,
    MOST_TRIAL_PASSES = 64,
    MOST_PASSES_TO_WIDEN = 40
};

typedef struct schedule {
    searcher *searcher;
    gw_grid *placement; /* as good as the best, but passes also take changes that only tie */
    scale scales[2];    /* full and fine, which the passes take in turns */
    int widest;
    int64_t area; /* roughly, of the strips that hold cells */
    int improve_width, bound_width;
    int64_t passes, improve_work;
} schedule;

/*
 * A wider circuit would leave the cache, and keep tens of megabytes of decisions. GW_FEWEST with
 * eight neighbours gains most through changes that only tie, so it does best with many cheap
 * passes.
 */
static int widest_strip(const task *task)
{
    int widest = task->goal == GW_MOST ? 16 : reaches_corners(task->clash) ? 6 : 12;
    int breadth = MIN(task->cells->height, task->cells->width);
    return (int)clamp(breadth, NARROWEST_STRIP, widest);
}

/* Counts the blocks of 8 x 8 that hold a cell. */
static int64_t occupied_area(const gw_grid *cells)
{
    int64_t blocks = 0;
    for (int top = 0; top < cells->height; top += 8) {
        for (int i = 0; i < cells->stride; i++) {
            uint64_t columns = 0;
            for (int row = top; row < MIN(top + 8, cells->height); row++)
                columns |= row_words(cells, row)[i];
            for (; columns; columns >>= 8)
                blocks += (columns & 0xff) != 0;
        }
    }
    return blocks * 64;
}

/* Roughly the work of solving the whole board once in strips. */
static int64_t pass_work(const schedule *schedule, int width)
{
    const task *task = schedule->searcher->task;
    int64_t length = MIN(MAX(task->cells->height, task->cells->width), STRIP_LENGTH);
    int64_t bundles = (schedule->area - 1) / (width * length * LANES) + 1;
    return bundles * length * gwi_likely_line_work(task, width);
}

/*
 * Narrow strips gain more for their work at first, and wider ones later. So the strips widen once
 * the work so far would have paid for a number of the wider passes, which grows with their cost.
 */
static void widen_if_due(schedule *schedule)
{
    int wider = schedule->improve_width + 1;
    int64_t work = pass_work(schedule, wider), narrowest = pass_work(schedule, NARROWEST_STRIP);
    int64_t passes = MIN(2 * work / narrowest, MOST_PASSES_TO_WIDEN);
    if (wider <= schedule->widest && schedule->improve_work >= passes * work)
        schedule->improve_width = wider;
}

/* Passes alternate in direction. */
static void improve(schedule *schedule, gw_grid *placement, int passes)
{
    searcher *searcher = schedule->searcher;
    for (; passes && search_goes_on(searcher); passes--, schedule->passes++) {
        int64_t before = searcher->task->run->work;
        gwi_improve(searcher, placement, schedule->scales[schedule->passes / 2 % 2],
                    schedule->improve_width, schedule->passes % 2);
        gwi_offer_placement(searcher, placement);
        gwi_tick(searcher->task->run, (size_t)word_count(placement));
        schedule->improve_work += searcher->task->run->work - before;
        widen_if_due(schedule);
    }
}

static void choose_scales(schedule *schedule)
{
    schedule->scales[0] = gwi_full_scale(schedule->searcher->task);
    schedule->scales[1] = gwi_fine_scale(schedule->searcher->task);
}

/* The widest strips that the budget can solve often enough, or 0 if there are none. */
static int affordable_width(const schedule *schedule, int64_t budget)
{
    for (int width = schedule->widest; width >= NARROWEST_STRIP; width--)
        if (FEWEST_PRICE_STEPS * pass_work(schedule, width) <= budget)
            return width;
    return 0;
}

/*
 * The placement that the bound's strips chose is often a better start than the current one. It is
 * repaired and given as many passes as the current one has had, and the cheaper of the two goes on.
 */
static void try_placement(schedule *schedule, gw_grid *placement)
{
    const task *task = schedule->searcher->task;
    gwi_repair(task, placement);
    gwi_offer_placement(schedule->searcher, placement);
    improve(schedule, placement,
            (int)clamp(schedule->passes, FEWEST_TRIAL_PASSES, MOST_TRIAL_PASSES));
    if (placement_cost(task, placement) < placement_cost(task, schedule->placement))
        for (ptrdiff_t i = 0; i < word_count(placement); i++)
            schedule->placement->words[i] = placement->words[i];
}

static void bound_by_strips(schedule *schedule, linear_program *linear, int width, int64_t budget)
{
    decomposition decomposition;
    if (!gwi_decomposition_begin(&decomposition, linear, width))
        return;
    const strip_list *list = &decomposition.strips;
    int64_t lines = (int64_t)(list->count + LANES - 1) / LANES * list->length;
    int64_t steps = budget / (lines * gwi_likely_line_work(schedule->searcher->task, list->width));
    gwi_bound_by_strips(&decomposition, (int)clamp(steps, 1, MOST_PRICE_STEPS));
    if (search_goes_on(schedule->searcher))
        try_placement(schedule, decomposition.chosen);
    gwi_decomposition_end(&decomposition);
}

static void raise_bound(schedule *schedule, int64_t budget)
{
    searcher *searcher = schedule->searcher;
    int width = affordable_width(schedule, budget);
    bool repeats = width && width <= schedule->bound_width;
    linear_program linear;
    if (repeats || !gwi_linear_begin(&linear, searcher, schedule->scales[0]))
        return;
    schedule->bound_width = width;
    /* Where no strips are affordable, the linear relaxation is the only bound. */
    gwi_linear_refine(&linear, MOST_LINEAR_ROUNDS, width ? budget / LINEAR_PART : budget / 2);
    gwi_bound_by_cells(&linear);
    gwi_free(linear.weight); /* which makes room for the strips */
    if (width && search_goes_on(searcher))
        bound_by_strips(schedule, &linear, width, budget);
    gwi_free(linear.price);
}

static int64_t next_round(int64_t length)
{
    return length * (length < LAST_FAST_ROUND ? FAST_GROWTH : GROWTH);
}

/* Skips the rounds that are too short to raise the bound on a board of this size. */
static int64_t first_round(const task *task)
{
    int64_t length = FIRST_ROUND, least = LEAST_LINEAR_WORK_PER_CELL * (int64_t)area_of(task);
    while (length / 100 * BOUND_PERCENT < least)
        length = next_round(length);
    return length;
}

static void run_rounds(schedule *schedule)
{
    searcher *searcher = schedule->searcher;
    const gwi_run *run = searcher->task->run;
    improve(schedule, schedule->placement, OPENING_PASSES);
    for (int64_t length = first_round(searcher->task); search_goes_on(searcher);
         length = next_round(length)) {
        if (length > FIRST_ROUND)
            gwi_try_to_prove(searcher, length);
        int64_t end = run->work + length;
        if (!search_goes_on(searcher))
            return;
        choose_scales(schedule);
        raise_bound(schedule, length / 100 * BOUND_PERCENT);
        while (run->work < end && search_goes_on(searcher))
            improve(schedule, schedule->placement, 1);
    }
}

/* A placement and a bound in linear time, which even an order to wrap up waits for. */
static bool begin(schedule *schedule)
{
    searcher *searcher = schedule->searcher;
    linear_program linear;
    schedule->placement = gwi_first_placement(searcher);
    if (!schedule->placement)
        return false;
    choose_scales(schedule);
    if (!gwi_linear_begin(&linear, searcher, schedule->scales[0]))
        return false;
    gwi_bound_by_cells(&linear);
    gwi_free(linear.weight);
    gwi_free(linear.price);
    return gwi_poll(searcher->task->run);
}

static bool solve(task *task)
{
    searcher searcher;
    schedule schedule = {&searcher, .widest = widest_strip(task),
                         .area = occupied_area(task->cells), .improve_width = NARROWEST_STRIP};
    if (gwi_searcher_begin(&searcher, task, MOST_THREADS) && begin(&schedule)) {
        gwi_limit_work(task->run, task->effort);
        run_rounds(&schedule);
        task->solution->gap = searcher.cost - searcher.bound;
    }
    gwi_team_end(&searcher.team);
    return task->run->status == GW_OK;
}

/* Each thread keeps decisions for every line of a strip. A cell has prices, costs and links. */
static estimate estimate_of(const task *task)
{
    int width = widest_strip(task);
    double words = (double)gwi_likely_line_words(task, width) * 1.15;
    double lines = MIN(MAX(task->cells->height, task->cells->width), STRIP_LENGTH) + 1;
    double layers = 2 * GATES_PER_WORD * words / width * 1.5;
    double bundle = sizeof(lanes) * (lines * (words + 3 * width) + layers);
    /* All the circuits, and the automaton from which the widest is built. */
    double circuits = 1e5 + 20 * GATES_PER_WORD * words, automaton = 50 * GATES_PER_WORD * words;
    double threads = MIN(task->problem->threads.count, MOST_THREADS);
    /* The exact DP runs while there are no bundles and no prices. */
    double sweeps = gwi_dp_engine.estimate(task).bytes, area = padded_area_of(task);
    return (estimate){INFINITY,
                      circuits + MAX(automaton + threads * bundle + 25 * area, sweeps + area)};
}

const engine gwi_strips_engine = {
    .method = GW_SEARCH,
    .applies = gwi_has_neighbor_rule,
    .estimate = estimate_of,
    .solve = solve,
};
