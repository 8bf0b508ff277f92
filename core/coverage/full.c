/* The cheapest devices that cover all the floor that can be covered. */
#include "coverage/planner.h"

typedef struct full_cover {
    planner *planner;
    lazy_rows *lazy;
    sets sets;
    choice *choice;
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
    choice->bound = cost_of_units(cover->planner, answer->bound);
    choice->optimal = answer->bound >= answer->cost;
    choice->estimate = gwi_reachable_share(cover->lazy);
    gwi_show_progress(cover->planner, choice);
}

bool gwi_cover_all(planner *planner, choice *choice)
{
    full_cover cover = {planner, gwi_lazy_rows(planner), .choice = choice};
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
    return gwi_centre_cover(cover.lazy, &choice->sets);
}
