/* The cheapest devices that cover all the floor that can be covered. */
#include "coverage/planner.h"

/* The share of the floor within reach that a full cover may miss between its samples. */
#define MOST_MISSED 0.0012

enum { MOST_REFINED_SAMPLES = 1000000 };

typedef struct full_cover {
    planner *planner;
    lazy_rows *lazy;
    sets sets;
    choice *choice;
    double earlier_bound;
} full_cover;

static void add_missed_rows(void *context, const int *chosen, int count)
{
    full_cover *cover = context;
    gwi_add_missed_rows(cover->lazy, &cover->sets, chosen, count, 0);
}

static void take_answer(void *context, const sets_answer *answer)
{
    full_cover *cover = context;
    choice *choice = cover->choice;
    gwi_set_choice(cover->planner, choice, answer->chosen, (size_t)answer->count);
    choice->bound = MAX(cost_of_units(cover->planner, answer->bound), cover->earlier_bound);
    choice->optimal = choice->bound >= cost_of_units(cover->planner, answer->cost);
    choice->estimate = gwi_reachable_share(cover->lazy);
    gwi_show_progress(cover->planner, choice);
}

static bool cover_samples(planner *planner, choice *choice, double earlier_bound)
{
    full_cover cover = {planner, gwi_lazy_rows(planner), .choice = choice,
                        .earlier_bound = earlier_bound};
    if (!cover.lazy || !gwi_begin_sets(planner, &cover.sets))
        return false;
    int_list start = choice->sets;
    choice->sets = (int_list){0};
    sets_request request = {.goal = CHEAPEST_COVER,
                            .start = start.items,
                            .start_count = (int)start.count,
                            .seed = planner->options->seed,
                            .context = &cover,
                            .add_missed_rows = add_missed_rows,
                            .improved = take_answer};
    sets_answer answer;
    if (!gwi_sets_solve(&cover.sets, &request, &answer))
        return false;
    take_answer(&cover, &answer);
    gwi_sets_end(&cover.sets);
    gwi_free(start.items);
    if (!gwi_centre_cover(cover.lazy, &choice->sets))
        return false;
    gwi_lazy_rows_free(cover.lazy);
    return true;
}

/* The share of the floor that is uncovered but within reach, from points spread evenly over it. */
static double share_missed(planner *planner, const measurement *measurement)
{
    enum { POINTS = 100 };
    const layout *layout = &planner->layout;
    const spans *uncovered = &measurement->uncovered;
    double area = gwi_area_of(&layout->scan, uncovered), due = 0.5, reachable = 0;
    for (size_t i = 0; i < uncovered->count && area > MOST_MISSED * measurement->area; i++) {
        line_span span = uncovered->items[i];
        due += span_area(&layout->scan, span) * POINTS / area;
        if (due < 1)
            continue;
        row row = gwi_row_at(planner, planner->reach.probes[0], span_middle(&layout->scan, span),
                             need_in(layout, span.tag));
        gwi_free(row.members.items);
        reachable += row.reachable ? (double)round_down(due) : 0;
        due -= (double)round_down(due);
    }
    return area / measurement->area * reachable / POINTS;
}

/*
 * Prepares another search if the cover is not whole: on a flat plan with finer samples, for the
 * gaps between them, and on ground with places in the hollows that no summit sees.
 */
static bool refine(planner *planner, choice *choice)
{
    layout *layout = &planner->layout;
    measurement measurement;
    if (!gwi_measure(planner, &choice->sets, &measurement))
        return false;
    if (layout->plan->ground)
        return measurement.covered < 1 - MOST_MISSED &&
               gwi_add_places_in(planner, &measurement.uncovered,
                                 (int_list *const[]){&choice->sets, NULL});
    if (share_missed(planner, &measurement) <= MOST_MISSED ||
        measurement.area > MOST_REFINED_SAMPLES * layout->step * layout->step / 4)
        return false;
    layout->step /= 2;
    return true;
}

bool gwi_cover_all(planner *planner, choice *choice)
{
    /* A step that the caller chose is kept. */
    int refinements = planner->options->step > 0 ? 0 : planner->layout.plan->ground ? 1 : 4;
    double bound = 0;
    while (cover_samples(planner, choice, bound) && refinements-- && refine(planner, choice))
        bound = planner->layout.plan->ground ? 0 : choice->bound; /* new places void it */
    return planner->run->status == GW_OK;
}
