/* The cheapest devices that cover all the floor that can be covered. */
#include "coverage/planner.h"

/* The share of the floor within reach that a full cover may miss between its samples. */
#define MOST_MISSED 0.0012

/* A sliver that comes this near to covered floor everywhere is not worth a device. */
#define MOST_TOLERANCE 0.02

#define MOST_REFINED_SAMPLES 1e6
#define MOST_POLISHED_SAMPLES 1e4

enum { MOST_HALVINGS = 4, MEASURING_ALLOWANCE = 100 * WORK_PER_EFFORT };

typedef struct full_cover {
    planner *planner;
    choice *choice;
    double earlier_bound;
    bool is_optional; /* it is not shown, and is dropped if the time ends before its first answer */
    bool is_watched;  /* its answers are measured as they come */
    int64_t measuring; /* the work spent on that */
    lazy_rows *lazy;
    sets sets;
    bool is_dropped, is_too_coarse;
} full_cover;

/* The share of the floor that is uncovered but within reach, from points spread evenly over it. */
static double share_missed(planner *planner, const measurement *measurement)
{
    const double points = 100;
    const layout *layout = &planner->layout;
    const spans *uncovered = &measurement->uncovered;
    double area = gwi_area_of(&layout->scan, uncovered), due = 0.5, reachable = 0;
    for (size_t i = 0; i < uncovered->count && area > MOST_MISSED * measurement->area; i++) {
        line_span span = uncovered->items[i];
        due += span_area(&layout->scan, span) * points / area;
        if (due < 1)
            continue;
        row row = gwi_row_at(planner, planner->reach.probes[0], span_middle(&layout->scan, span),
                             need_in(layout, span.tag));
        gwi_free(row.members.items);
        reachable += row.reachable ? (double)round_down(due) : 0;
        due -= (double)round_down(due);
    }
    return area / measurement->area * reachable / points;
}

static bool needs_finer_samples(planner *planner, const choice *choice)
{
    double step = planner->layout.step;
    measurement measurement;
    if (!gwi_measure(planner, &choice->sets, &measurement))
        return false;
    bool is_needed = measurement.area <= MOST_REFINED_SAMPLES * step * step / 4 &&
                     share_missed(planner, &measurement) > MOST_MISSED;
    gwi_measurement_end(&measurement);
    return is_needed;
}

/*
 * Ends a search whose answer misses too much between the samples, while there is time for another.
 * Beyond a small allowance, measuring gets a tenth of the work.
 */
static void watch_answer(full_cover *cover)
{
    gwi_run *run = cover->planner->run;
    int64_t before = run->work;
    if (!gwi_may_search(run) || cover->measuring > MEASURING_ALLOWANCE + before / 10)
        return;
    cover->is_too_coarse = needs_finer_samples(cover->planner, cover->choice);
    if (cover->is_too_coarse)
        run->work_limit = 0;
    cover->measuring += run->work - before;
}

static bool accepts(void *context, const int *chosen, int count)
{
    full_cover *cover = context;
    cover->is_dropped |= cover->is_optional && !gwi_may_search(cover->planner->run);
    return cover->is_dropped || !gwi_add_missed_rows(cover->lazy, &cover->sets, chosen, count, 0);
}

static void take_answer(void *context, const sets_answer *answer)
{
    full_cover *cover = context;
    choice *choice = cover->choice;
    if (cover->is_dropped)
        return;
    gwi_set_choice(cover->planner, choice, answer->chosen, (size_t)answer->count);
    choice->bound = MAX(cost_of_units(cover->planner, answer->bound), cover->earlier_bound);
    choice->optimal = choice->bound >= cost_of_units(cover->planner, answer->cost);
    choice->estimate = gwi_reachable_share(cover->lazy);
    if (!cover->is_optional)
        gwi_show_progress(cover->planner, choice);
    if (cover->is_watched)
        watch_answer(cover);
}

/* It starts from the choice, and leaves that empty if it is dropped without an answer. */
static bool cover_samples(full_cover *cover, double tolerance)
{
    planner *planner = cover->planner;
    cover->lazy = gwi_lazy_rows(planner, tolerance);
    if (!cover->lazy || !gwi_begin_sets(planner, &cover->sets))
        return false;
    int_list start = cover->choice->sets;
    cover->choice->sets = (int_list){0};
    sets_request request = {.goal = CHEAPEST_COVER,
                            .start = start.items,
                            .start_count = (int)start.count,
                            .seed = planner->options->seed,
                            .context = cover,
                            .accepts = accepts,
                            .improved = take_answer};
    sets_answer answer;
    int64_t limit = planner->run->work_limit;
    if (!gwi_sets_solve(&cover->sets, &request, &answer))
        return false;
    cover->is_watched = false;
    planner->run->work_limit = limit;
    take_answer(cover, &answer);
    gwi_sets_end(&cover->sets);
    gwi_free(start.items);
    gwi_centre_cover(cover->lazy, &cover->choice->sets);
    gwi_lazy_rows_free(cover->lazy);
    return planner->run->status == GW_OK;
}

/*
 * On a small plan, spends spare time on a cover of the same cost with fewer slivers: one for finer
 * samples, with no tolerance.
 */
static void close_slivers(planner *planner, choice *choice)
{
    gwi_run *run = planner->run;
    layout *layout = &planner->layout;
    double area = gwi_area_of(&layout->scan, &layout->targets), covered = 1;
    if (gwi_may_search(run) && area < MOST_POLISHED_SAMPLES * layout->step * layout->step)
        covered = gwi_covered_by(planner, &choice->sets);
    if (covered * area > area - SMALLEST_GAP)
        return;
    int64_t limit = run->work_limit;
    struct choice exact = {0};
    gwi_set_choice(planner, &exact, choice->sets.items, choice->sets.count);
    run->work_limit = MIN(limit, 4 * run->work);
    layout->step /= 2;
    bool solved = cover_samples(&(full_cover){planner, &exact, .is_optional = true}, 0);
    layout->step *= 2;
    run->work_limit = limit;
    if (solved &&
        gwi_cost_in_units(planner, &exact.sets) <= gwi_cost_in_units(planner, &choice->sets) &&
        gwi_covered_by(planner, &exact.sets) > covered)
        gwi_set_choice(planner, choice, exact.sets.items, exact.sets.count);
}

/* The step is halved for as long as a cover misses too much between its samples. */
static void cover_flat_plan(planner *planner, choice *choice)
{
    const gw_coverage_options *options = planner->options;
    bool is_exact = options->goal == GW_SHARE && options->share > 1 - SLIVERS;
    full_cover cover = {planner, choice};
    for (int halvings = 0;; halvings++) {
        bool may_halve = cover.is_watched = halvings < MOST_HALVINGS;
        double tolerance = is_exact ? 0 : MIN(planner->layout.step / 12, MOST_TOLERANCE);
        if (!cover_samples(&cover, tolerance) || !may_halve ||
            !(cover.is_too_coarse || needs_finer_samples(planner, choice)))
            break;
        planner->layout.step /= 2;
        cover.is_too_coarse = false;
        cover.earlier_bound = choice->bound;
    }
    close_slivers(planner, choice);
}

/* A second search has places in the hollows that no summit sees, and so a bound of its own. */
static void cover_ground(planner *planner, choice *choice)
{
    measurement measurement;
    if (cover_samples(&(full_cover){planner, choice}, 0) &&
        gwi_measure(planner, &choice->sets, &measurement) &&
        measurement.covered < 1 - MOST_MISSED &&
        gwi_add_places_in(planner, &measurement.uncovered,
                          (int_list *const[]){&choice->sets, NULL}))
        cover_samples(&(full_cover){planner, choice}, 0);
}

/* A step that the caller chose is kept, and has no tolerance, which needs finer samples. */
bool gwi_cover_all(planner *planner, choice *choice)
{
    if (planner->options->step > 0)
        cover_samples(&(full_cover){planner, choice}, 0);
    else if (planner->layout.plan->ground)
        cover_ground(planner, choice);
    else
        cover_flat_plan(planner, choice);
    return planner->run->status == GW_OK;
}
