/*
 * A wall that still ends loose goes on to another, if ink runs all the way there. That is how a
 * window, a pillar or a tight curve is drawn, and one such gap could lose a floor or a room.
 */
#include "tracing/walls/walls.h"

static const double LONGEST_LINK = 3.5, STRAY = 0.25, LONGEST_BREAK = 0.15;

static bool has_ink_across(const drawing *drawing, const line *link, double along)
{
    int reach = (int)(STRAY / drawing->pixel) + 1;
    for (int aside = -reach; aside <= reach; aside++)
        if (holds(drawing, drawing->ink, point_by(link, along, aside * drawing->pixel)))
            return true;
    return false;
}

static bool is_inked(const drawing *drawing, const line *link)
{
    double bare = 0;
    for (int step = 0; step * drawing->pixel < link->length && bare <= LONGEST_BREAK; step++)
        bare += has_ink_across(drawing, link, step * drawing->pixel) ? 0 : drawing->pixel;
    return gwi_tick(drawing->run, 1 << 10) && bare <= LONGEST_BREAK;
}

/* Lists the links from the end of `axis` to another wall: to its loose ends, and straight ahead. */
static int list_links(const line *axis, const stroke *other, line links[3])
{
    int count = 0;
    for (size_t end = 0; end < 2; end++) {
        line theirs = towards_end(other, end), link = line_through(end_of(axis), end_of(&theirs));
        bool in_line = dot(link.way, axis->way) > 0.99;
        if (in_line || (other->role == WALL && !other->joined[end] &&
                        dot(link.way, axis->way) > 0.5 && dot(link.way, theirs.way) < 0.2))
            links[count++] = link;
    }
    if (nearly_parallel(axis, &other->axis))
        return count;
    double mine = meeting(axis, &other->axis), theirs = meeting(&other->axis, axis);
    if (mine > axis->length && theirs >= 0 && theirs <= other->axis.length)
        links[count++] = part_of(axis, axis->length, mine + OVERLAP);
    return count;
}

static line shortest_link(network *network, const stroke *wall, size_t end)
{
    line axis = towards_end(wall, end), best = {.length = LONGEST_LINK};
    size_t near = gwi_walls_near(network, &(line){end_of(&axis), axis.way}, LONGEST_LINK);
    for (size_t i = 0; i < near; i++) {
        const stroke *other = found_wall(network, i);
        line links[3];
        for (int k = other == wall ? 0 : list_links(&axis, other, links); k--;)
            if (links[k].length < best.length && is_inked(network->drawing, &links[k]))
                best = links[k];
    }
    return best;
}

bool gwi_mend_walls(network *network)
{
    gwi_note_joints(network);
    for (size_t i = 0; i < 2 * network->count; i++) {
        stroke *wall = &network->walls[i / 2];
        if (wall->role != WALL || wall->joined[i % 2] || gwi_is_joined(network, wall, i % 2))
            continue;
        line link = shortest_link(network, wall, i % 2);
        if (link.length == LONGEST_LINK)
            continue;
        wall->joined[i % 2] = true;
        line axis = towards_end(wall, i % 2), both = line_through(axis.from, end_of(&link));
        stroke mended = {link, .joined = {true, true}};
        /* Walls that end on this one must still meet it. */
        if (distance_to(&both, link.from) < OVERLAP / 2) {
            mended = (stroke){both, wall->thickness, wall->heavy,
                              .joined = {wall->joined[!(i % 2)], true}};
            wall->role = DROPPED;
        }
        gwi_add_wall(network, mended);
    }
    return network->drawing->run->status == GW_OK;
}
