/*
 * The covering engine's schedule. The local search, the bound and the exact solver take turns by
 * their shares of the work, never by time, so a seed always takes the same path.
 */
#include "guardians/cover/goals.h"
#include "guardians/engine.h"

#include <math.h>
#include <stdlib.h>

enum {
    /* Work that is done at once, whatever the shares say. */
    SLIGHT_WORK = 20 * WORK_PER_EFFORT,
    IMPROVING_PER_BOUNDING = 4
};

typedef struct schedule {
    cover *cover;
    improver improver;
    dual dual;
    parts parts;
    int64_t improving, bounding, exact; /* the work spent */
    int idle_bounds;                    /* passes in a row that hardly raised the bound */
} schedule;

/* Also publishes the box in which guardians have moved. */
static void raise_bound(schedule *schedule, box moved)
{
    cover *cover = schedule->cover;
    if (cover->run->status != GW_OK)
        return;
    cover->bound = MAX(cover->bound, gwi_parts_bound(&schedule->parts));
    assert(cover->bound <= cover->cost);
    gwi_publish(cover, moved);
}

/* The first pass comes early. Later ones get a share of the work, halved after each small gain. */
static bool bounding_is_due(const schedule *schedule)
{
    int64_t next = gwi_dual_work(&schedule->dual);
    if (!schedule->dual.passes)
        return next <= FIRST_PASS_WORK + schedule->improving;
    if (!schedule->dual.has_shares)
        return next <= SLIGHT_WORK + schedule->improving;
    return (schedule->bounding + next / 2) * IMPROVING_PER_BOUNDING << schedule->idle_bounds <=
           schedule->improving;
}

static void bound(schedule *schedule)
{
    int64_t total = schedule->dual.total;
    schedule->cover->goal->dual_pass(&schedule->dual);
    raise_bound(schedule, (box){0});
    bool idle = llabs(schedule->dual.total - total) < llabs(total) / 1000;
    schedule->idle_bounds = idle ? MIN(schedule->idle_bounds + 1, 4) : 0;
}

static bool exact_is_due(const schedule *schedule)
{
    const parts *parts = &schedule->parts;
    if (!parts->found)
        return (int64_t)frame_cells(&schedule->cover->frame) * 16 <=
               SLIGHT_WORK + schedule->improving;
    /* The parts get work in proportion to their share of the sites. */
    int64_t open = gwi_set_size(&schedule->cover->frame, schedule->cover->sites);
    return parts->sites && schedule->exact * MIN(open / parts->sites, 16) < schedule->improving;
}

static void solve_exactly(schedule *schedule)
{
    if (schedule->parts.found)
        gwi_solve_parts(&schedule->parts, SLIGHT_WORK + schedule->improving - schedule->exact);
    else
        gwi_find_parts(&schedule->parts);
    raise_bound(schedule, whole_board(schedule->cover));
}

static bool goes_on(const cover *cover)
{
    return cover->cost > cover->bound && gwi_poll(cover->run) && gwi_may_search(cover->run);
}

/* WORK_PER_EFFORT of this engine's work takes about 1.75 ms, so an effort buys less of it. */
static void limit_work(const cover *cover)
{
    int64_t effort = cover->task->effort;
    gwi_limit_work(cover->run, effort == GW_UNTIL_TOLD ? effort : (effort * 4 + 6) / 7);
}

static bool search(cover *cover)
{
    schedule schedule = {cover};
    schedule.parts = (parts){cover, &schedule.dual};
    cover->bound = cover->goal->count_bound(cover);
    limit_work(cover);
    gwi_publish(cover, whole_board(cover));
    if (is_valid(cover) && !goes_on(cover))
        return true;
    if (!cover->goal->begin_search(&schedule.improver, cover))
        return false;
    gwi_publish(cover, whole_board(cover));
    if (!cover->goal->begin_dual(&schedule.dual, cover))
        return false;
    while (goes_on(cover)) {
        int64_t before = cover->run->work;
        if (bounding_is_due(&schedule)) {
            bound(&schedule);
            schedule.bounding += cover->run->work - before;
        } else if (exact_is_due(&schedule)) {
            solve_exactly(&schedule);
            schedule.exact += cover->run->work - before + 1;
        } else {
            gwi_improver_pass(&schedule.improver);
            schedule.improving += cover->run->work - before;
        }
    }
    cover->hurry_after = cover->run->work + UNHURRIED_WORK;
    return cover->run->status == GW_OK && cover->goal->finish(cover);
}

/* The counts tell which open targets are defended. Only the other cells need windows drawn. */
static bool draw_coverage(cover *cover)
{
    const frame *frame = &cover->frame;
    mask *bare = gwi_set_of_grid(cover->run, frame, cover->cells);
    gw_grid *grid = cover->task->solution->coverage = gwi_grid_like(cover->run, cover->cells);
    if (!grid)
        return false;
    for (size_t i = 0; i < frame_blocks(frame); i++)
        bare[i] &= (mask)~cover->targets[i];
    const mask *guardians[] = {cover->fixed, cover->chosen};
    for (int i = 0; i < 2; i++)
        for (cursor at = {0}; next_cell(cover, guardians[i], &at);)
            if (gwi_any_near(&cover->defence, at.block, bare))
                drop_window(bare, window_of(&cover->defence, at.cell));
    for (size_t i = 0; i < frame_blocks(frame); i++)
        bare[i] |= cover->targets[i] & cover->defenders.none[i];
    gwi_sets_to_grid(frame, bare, bare, whole_board(cover), grid);
    for (ptrdiff_t i = 0; i < word_count(grid); i++)
        grid->words[i] ^= cover->cells->words[i];
    return cover->run->status == GW_OK;
}

static bool report(cover *cover)
{
    gwi_publish(cover, whole_board(cover));
    cover->task->solution->gap = cover->cost - cover->bound;
    return cover->run->status == GW_OK && (!cover->defends || draw_coverage(cover));
}

static bool solve(task *task)
{
    static const goal *const goals[] = {
        [GW_MOST] = &gwi_most_goal, [GW_FEWEST] = &gwi_fewest_goal, [GW_COVER] = &gwi_budget_goal};
    team team;
    cover cover;
    bool solved = gwi_team_begin(&team, task->run, task->problem->threads, MOST_THREADS) &&
                  gwi_cover_prepare(&cover, task, goals[task->goal], &team) &&
                  cover.goal->start(&cover) && search(&cover) && report(&cover);
    gwi_team_end(&team);
    return solved;
}

static bool applies(const task *task)
{
    return !gwi_has_neighbor_rule(task);
}

static estimate estimate_of(const task *task)
{
    spot margin = farthest_extent(task);
    double cells = (task->cells->height + 2.0 * margin.row + 12) *
                   (task->cells->width + 2.0 * margin.column + 12);
    double tiles = gwi_improver_bytes(task) + gwi_pool_bytes(task, DUAL_SIDE, DUAL_SCRATCH);
    /* The lists of the small parts, and the program of one. */
    double area = area_of(task), exact = MIN(200 * area, 2e7) + MIN(32 * area * area + 1e5, 2.4e7);
    double reaches =
        gwi_reach_bytes(task->defence, task->cells) + gwi_reach_bytes(task->clash, task->cells);
    return (estimate){
        INFINITY, 19 * cells + reaches * (1 + MIN(task->problem->threads.count, MOST_THREADS / 2)) +
                      exact + tiles};
}

const engine gwi_cover_engine = {
    .method = GW_SEARCH,
    .applies = applies,
    .estimate = estimate_of,
    .solve = solve,
};
