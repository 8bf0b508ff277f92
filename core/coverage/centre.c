/* A search takes the first of equal places, which is often a corner. People expect the middle. */
#include "coverage/tally.h"

static bool is_free_to_move(const planner *planner, const fan *fan)
{
    const gw_device_type *type = &planner->options->types[fan->type];
    return fan->role == CANDIDATE && type->mount == GW_ANYWHERE && type->fov >= 360;
}

static gw_point middle_of_reach(const tally *tally, int set)
{
    const int_list *reached = tally->reached[set];
    gw_point sum = {0, 0};
    for (size_t i = 0; i < reached->count; i++)
        sum = moved(sum, tally->samples[reached->items[i]].at, 1 / (double)reached->count);
    return sum;
}

/* The nearest fan of the type within three steps whose place is free, or NULL. */
static const fan *free_fan_near(const planner *planner, const int *occupants, int type,
                                gw_point point)
{
    const cloud *cloud = &planner->places.cloud;
    const fan *nearest = NULL;
    double radius = 3 * planner->layout.step;
    box around = box_around((segment){point, point}, radius);
    for (int row = row_at(&cloud->cells, around.low.y); row <= row_at(&cloud->cells, around.high.y);
         row++) {
        point_range near = points_in_row(cloud, row, around);
        for (const fan *fan = planner->fans + near.first; fan < planner->fans + near.end; fan++)
            if (fan->type == type && fan->role == CANDIDATE && !occupants[fan->place] &&
                distance(fan->at, point) < radius) {
                radius = distance(fan->at, point);
                nearest = fan;
            }
    }
    return nearest;
}

/* Tries the middle, and then points on the way back from it. Returns the set that it ends with. */
static int centred(tally *tally, int *occupants, int set)
{
    enum { TRIES = 4 };
    const fan *old = gwi_fan_of(tally->planner, set);
    if (!is_free_to_move(tally->planner, old) || occupants[old->place] > 1)
        return set;
    gw_point middle = middle_of_reach(tally, set);
    for (int i = 0; i < TRIES; i++) {
        gw_point wanted = moved(middle, minus(old->at, middle), (double)i / (double)TRIES);
        const fan *next = free_fan_near(tally->planner, occupants, old->type, wanted);
        if (next && distance(next->at, middle) < distance(old->at, middle) &&
            gwi_tally_swap(tally, set, next->first_set)) {
            occupants[old->place]--;
            occupants[next->place]++;
            return next->first_set;
        }
    }
    return set;
}

void gwi_centre_devices(tally *tally, int_list *sets, const int_list *held)
{
    planner *planner = tally->planner;
    int *occupants = gwi_alloc_zeroed(planner->run, planner->places.cloud.count, sizeof(int));
    if (!occupants)
        return;
    for (size_t i = 0; i < held->count; i++)
        occupants[gwi_fan_of(planner, held->items[i])->place] = 1;
    for (size_t i = 0; i < tally->chosen.count; i++)
        occupants[gwi_fan_of(planner, tally->chosen.items[i])->place]++;
    for (size_t i = 0; i < sets->count && planner->run->status == GW_OK; i++)
        sets->items[i] = centred(tally, occupants, sets->items[i]);
    SORT(sets, compare_ints);
    gwi_free(occupants);
}
