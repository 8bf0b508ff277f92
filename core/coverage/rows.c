/* From a point of the floor to the sets that reach it. */
#include "coverage/planner.h"

/* Adds the sets whose heading is from `least` to `most` degrees past the fan's first. */
static void add_headings(const fan *fan, double least, double most, int_list *members)
{
    int last = (int)MIN(round_down(most / fan->turn), fan->count - 1);
    for (int i = (int)MAX(round_up(least / fan->turn), 0); i <= last; i++)
        members->items[members->count++] = fan->first_set + i;
}

static void add_members(const planner *planner, probe *probe, const fan *fan, gw_point point,
                        int_list *members)
{
    double fov = planner->options->types[fan->type].fov;
    if (!gwi_tick(probe->run, fov < 360 ? 10 : 1) ||
        !RESERVE(probe->run, members, members->count + (size_t)fan->count))
        return;
    if (fov >= 360) {
        members->items[members->count++] = fan->first_set;
        return;
    }
    double most = heading_of(minus(point, fan->at)) - fan->heading + fov / 2;
    most -= 360 * (double)round_down(most / 360);
    add_headings(fan, most - fov, most, members);
    if (most < fov)
        add_headings(fan, most - fov + 360, 360, members);
}

/* An existing device comes first at its place, and others there then add nothing to the point. */
row gwi_row_at(const planner *planner, probe *probe, gw_point point, int need)
{
    beam beam = {point, planner->reach.range, planner->reach.free_range, .fov = 360};
    row row = {.need = need};
    int places = 0, last_place = -1, taken_place = -1;
    planner->reach.model->find(probe, &beam, &planner->places);
    for (size_t i = 0; i < probe->hits.count; i++) {
        hit hit = probe->hits.items[i];
        const fan *fan = &planner->fans[hit.index];
        size_t before = row.members.count;
        if (fan->place == taken_place ||
            !is_in_range(hit, planner->ranges[fan->type], planner->free_ranges[fan->type]))
            continue;
        add_members(planner, probe, fan, point, &row.members);
        if (row.members.count == before)
            continue;
        if (fan->role == EXISTING) {
            row.members.count = before;
            row.need--;
            taken_place = fan->place;
        } else {
            places += fan->place != last_place;
            last_place = fan->place;
        }
    }
    row.reachable = places >= row.need;
    return row;
}

void gwi_widen_row(const planner *planner, probe *probe, gw_point point, double radius, int need,
                   row *row)
{
    for (int i = 0; i < 3 && radius > 0; i++) {
        gw_point aside = moved(point, gwi_unit_vector(PI * (8 * i + 1) / 12), radius);
        struct row other = gwi_row_at(planner, probe, aside, need);
        int_list both = {0};
        gwi_unite_sets(probe->run, &row->members, &other.members, &both);
        gwi_tick(probe->run, both.count / 2);
        gwi_free(row->members.items);
        gwi_free(other.members.items);
        row->members = both;
        row->need = MIN(row->need, other.need);
    }
}

bool gwi_begin_sets(const planner *planner, sets *sets)
{
    if (!gwi_sets_begin(sets, planner->run, planner->set_count))
        return false;
    for (size_t f = 0; f < planner->places.cloud.count; f++) {
        const fan *fan = &planner->fans[f];
        for (int set = fan->first_set; set < fan->first_set + fan->count; set++) {
            sets->costs[set] = planner->costs[fan->type];
            sets->groups[set] = fan->place;
        }
    }
    return true;
}
