/* The numbers of the sets, and the devices that they stand for. */
#include "coverage/planner.h"

enum { MOST_SETS = 20000000 };

static int by_place(const fan *first, const fan *second)
{
    gw_point a = snapped(first->at), b = snapped(second->at);
    return a.y != b.y ? ORDER(a.y, b.y) : ORDER(a.x, b.x);
}

static int by_purpose(const void *a, const void *b)
{
    const fan *first = a, *second = b;
    int orders[] = {by_place(first, second), ORDER(first->role, second->role),
                    ORDER(first->given, second->given), ORDER(first->type, second->type),
                    ORDER(first->count, second->count)};
    for (size_t i = 0; i < sizeof orders / sizeof *orders; i++)
        if (orders[i])
            return orders[i];
    return first->heading != second->heading ? ORDER(first->heading, second->heading)
                                             : ORDER(second->first_set, first->first_set);
}

/* Both walls of a corner give a fan there, which is the same one if they differ by whole turns. */
static bool repeats(const fan *fan, const struct fan *before)
{
    double turns = (fan->heading - before->heading) / fan->turn;
    bool all_round = fan->count == 1 || magnitude(fan->count * fan->turn - 360) < 1e-6;
    return fan->first_set < 0 && before->role == CANDIDATE && !by_place(fan, before) &&
           fan->type == before->type && fan->count == before->count &&
           magnitude(turns - (all_round ? rounded(turns, 1) : 0)) < 1e-3;
}

static bool merge_fans(planner *planner, fan_list fans)
{
    for (size_t i = 0; i < planner->places.cloud.count; i++)
        PUSH(planner->run, &fans, planner->fans[i]);
    if (!gwi_tick(planner->run, 100 * fans.count))
        return false;
    SORT(&fans, by_purpose);
    size_t kept = 0;
    for (size_t i = 0; i < fans.count; i++)
        if (!kept || !repeats(&fans.items[i], &fans.items[kept - 1]))
            fans.items[kept++] = fans.items[i];
    gwi_free(planner->fans);
    gwi_audience_free(&planner->reach, &planner->places);
    planner->places.are_places = true;
    planner->fans =
        gwi_make_audience(&planner->reach, fans.items, kept, sizeof(fan), &planner->places);
    return planner->fans != NULL;
}

/* Notes the new number of each old set. */
static bool number_sets(planner *planner, int *numbers)
{
    planner->set_count = 0;
    planner->existing.count = planner->starting.count = 0;
    for (size_t i = 0; i < planner->places.cloud.count; i++) {
        fan *fan = &planner->fans[i];
        for (int j = 0; fan->first_set >= 0 && j < fan->count; j++)
            numbers[fan->first_set + j] = planner->set_count + j;
        fan->place = i ? fan[-1].place + (by_place(fan - 1, fan) != 0) : 0;
        fan->first_set = planner->set_count;
        planner->set_count += fan->count;
        if (planner->set_count > MOST_SETS)
            return gwi_fail(planner->run, GW_TOO_LARGE);
        if (fan->role != CANDIDATE)
            PUSH(planner->run, fan->role == EXISTING ? &planner->existing : &planner->starting,
                 fan->first_set);
    }
    return planner->run->status == GW_OK;
}

bool gwi_add_fans(planner *planner, fan_list fans, int_list *const *renumbered)
{
    int *numbers = gwi_alloc(planner->run, (size_t)planner->set_count, sizeof(int));
    if (!numbers || !merge_fans(planner, fans) || !number_sets(planner, numbers))
        return false;
    for (; renumbered && *renumbered; renumbered++) {
        int_list *sets = *renumbered;
        for (size_t i = 0; i < sets->count; i++)
            sets->items[i] = numbers[sets->items[i]];
        SORT(sets, compare_ints);
    }
    gwi_free(numbers);
    return true;
}

const fan *gwi_fan_of(const planner *planner, int set)
{
    size_t low = 0, high = planner->places.cloud.count;
    while (high - low > 1) {
        size_t middle = (low + high) / 2;
        *(planner->fans[middle].first_set <= set ? &low : &high) = middle;
    }
    return &planner->fans[low];
}

gw_device gwi_device_of(const planner *planner, int set)
{
    const fan *fan = gwi_fan_of(planner, set);
    return (gw_device){fan->at, fan->heading + (set - fan->first_set) * fan->turn, fan->type,
                       fan->role == EXISTING};
}

void gwi_unite_sets(gwi_run *run, const int_list *a, const int_list *b, int_list *out)
{
    out->count = 0;
    if (!RESERVE(run, out, a->count + b->count))
        return;
    for (size_t i = 0, j = 0; i < a->count || j < b->count;) {
        int first = i < a->count ? a->items[i] : INT32_MAX;
        int second = j < b->count ? b->items[j] : INT32_MAX;
        out->items[out->count++] = MIN(first, second);
        i += first <= second;
        j += second <= first;
    }
}

void gwi_with_existing(const planner *planner, const int *sets, size_t count, int_list *out)
{
    gwi_unite_sets(planner->run, &(int_list){(int *)sets, count}, &planner->existing, out);
}
