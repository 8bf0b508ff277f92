/*
 * Joins the ends of walls, so that nothing sees through a corner. Walls that go on from each other
 * are joined first, since that turns them a little. After it, an end only moves along its wall.
 */
#include "tracing/walls/walls.h"

static const double GAP = 0.4;       /* that is closed, between faces */
static const double DOOR_GAP = 1.0;  /* a door has a jamb, even where none was traced */
static const double STRAIGHT = 0.05; /* how far one wall may stray from the two that it replaces */

static gw_point tip_of(const stroke *wall, size_t end)
{
    return end ? end_of(&wall->axis) : wall->axis.from;
}

static void move_tip(stroke *wall, size_t end, gw_point to)
{
    wall->axis = end ? line_through(wall->axis.from, to) : line_through(to, end_of(&wall->axis));
    wall->joined[end] = true;
}

static bool is_loose(const stroke *wall, size_t end)
{
    return wall->role <= DOOR && !wall->joined[end];
}

static double gap_at(const stroke *wall, const stroke *other)
{
    return MIN(wall->role == DOOR ? DOOR_GAP : GAP + other->thickness / 2, MOST_MOVED);
}

static size_t walls_near_tip(network *network, const stroke *wall, size_t end)
{
    return gwi_walls_near(network, &(line){tip_of(wall, end), {1, 0}}, MOST_MOVED);
}

/* Joins an end to the nearest one that faces it. Two walls in one line become one. */
static bool continue_wall(network *network, size_t index, size_t end)
{
    stroke *wall = &network->walls[index], *next = NULL;
    line axis = towards_end(wall, end);
    gw_point tip = end_of(&axis);
    double least = GAP + wall->thickness / 2;
    size_t next_end = 0;
    for (size_t i = 0, near = walls_near_tip(network, wall, end); i < 2 * near; i++) {
        stroke *other = found_wall(network, i / 2);
        line theirs = towards_end(other, i % 2);
        if (other != wall && is_loose(other, i % 2) && dot(axis.way, theirs.way) < -0.9 &&
            distance(tip, end_of(&theirs)) < least)
            least = distance(tip, end_of(&theirs)), next = other, next_end = i % 2;
    }
    if (!next)
        return true;
    gw_point their_tip = tip_of(next, next_end);
    line both = line_through(axis.from, tip_of(next, !next_end));
    bool has_door = wall->role == DOOR || next->role == DOOR;
    if (!has_door && distance_to(&both, tip) < STRAIGHT &&
        distance_to(&both, their_tip) < STRAIGHT) {
        stroke one = {both, MAX(wall->thickness, next->thickness), wall->heavy || next->heavy, WALL,
                      .joined = {wall->joined[!end], next->joined[!next_end]}};
        wall->role = next->role = DROPPED;
        return gwi_add_wall(network, one);
    }
    /* A door gives way, and otherwise the shorter wall gives more. */
    double share =
        has_door ? wall->role == DOOR : next->axis.length / (axis.length + next->axis.length);
    gw_point joint = moved(tip, between(tip, their_tip), share);
    move_tip(wall, end, joint);
    move_tip(next, next_end, joint);
    return true;
}

/* Whether no other wall ends on the part of the wall past `kept`. */
static bool may_trim(const network *network, size_t near, const stroke *wall, const line *axis,
                     double kept)
{
    for (size_t i = 0; i < 2 * near && kept < axis->length; i++) {
        const stroke *other = found_wall(network, i / 2);
        gw_point tip = tip_of(other, i % 2);
        if (other != wall && other->joined[i % 2] && distance_to(axis, tip) < 2 * OVERLAP &&
            along_line(axis, tip) > kept + 2 * OVERLAP)
            return false;
    }
    return true;
}

/* Extends or trims an end to the nearest wall across its way, which may be extended to meet it. */
static void meet_wall(network *network, stroke *wall, size_t end)
{
    line axis = towards_end(wall, end);
    stroke *best = NULL;
    double least = INT32_MAX;
    for (size_t i = 0, near = walls_near_tip(network, wall, end); i < near; i++) {
        stroke *other = found_wall(network, i);
        if (nearly_parallel(&axis, &other->axis))
            continue;
        double mine = meeting(&axis, &other->axis), theirs = meeting(&other->axis, &axis);
        double move = magnitude(mine - axis.length);
        double past = MAX(MAX(-theirs, theirs - other->axis.length), 0);
        bool reaches =
            past < OVERLAP / 100 || (is_loose(other, theirs > 0) && past < gap_at(other, wall));
        if (reaches && move < gap_at(wall, other) && mine > axis.length / 2 &&
            move + past < least && may_trim(network, near, wall, &axis, mine))
            least = move + past, best = other;
    }
    if (!best)
        return;
    double mine = meeting(&axis, &best->axis), theirs = meeting(&best->axis, &axis);
    bool corner = theirs < OVERLAP || theirs > best->axis.length - OVERLAP;
    move_tip(wall, end, point_by(&axis, corner ? mine : mine + OVERLAP, 0));
    if (corner && is_loose(best, theirs > OVERLAP))
        move_tip(best, theirs > OVERLAP, tip_of(wall, end));
}

/* Closes what gap is left between an end and the nearest wall, with a short wall. */
static bool bridge(network *network, stroke *wall, size_t end)
{
    line axis = towards_end(wall, end), best = {.length = INT32_MAX};
    for (size_t i = 0, near = walls_near_tip(network, wall, end); i < near; i++) {
        const stroke *other = found_wall(network, i);
        line link = line_through(end_of(&axis), nearest_on(&other->axis, end_of(&axis)));
        bool ahead = dot(link.way, axis.way) > -0.5 || link.length < OVERLAP;
        if (other != wall && ahead && link.length < MIN(gap_at(wall, other), best.length))
            best = link;
    }
    wall->joined[end] = best.length < INT32_MAX;
    if (!wall->joined[end] || best.length == 0)
        return true;
    if (wall->role == DOOR ? best.length < GAP : dot(best.way, axis.way) > 0.999) {
        move_tip(wall, end, point_by(&best, best.length + OVERLAP, 0));
        return true;
    }
    best.length += OVERLAP;
    return gwi_add_wall(network, (stroke){best, .joined = {true, true}});
}

/* Each step comes to every loose end, the new ones too. An index `i` is end i % 2 of wall i / 2. */
bool gwi_straighten_walls(network *network)
{
    gwi_note_joints(network);
    for (size_t i = 0; i < 2 * network->count; i++)
        if (is_loose(&network->walls[i / 2], i % 2) && !continue_wall(network, i / 2, i % 2))
            return false;
    return true;
}

bool gwi_join_walls(network *network)
{
    gwi_note_joints(network);
    for (size_t i = 0; i < 2 * network->count; i++)
        if (is_loose(&network->walls[i / 2], i % 2))
            meet_wall(network, &network->walls[i / 2], i % 2);
    for (size_t i = 0; i < 2 * network->count; i++)
        if (is_loose(&network->walls[i / 2], i % 2) &&
            !bridge(network, &network->walls[i / 2], i % 2))
            return false;
    return network->drawing->run->status == GW_OK;
}
