/*
 * Which strokes are walls. The long ones are taken first, strongest first. Short ones then join
 * only if they lead on from a wall. Furniture stands along walls, so a stroke that leaves no room
 * between itself and a stronger wall is left out.
 */
#include "tracing/walls/walls.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 12, PROBES = 9 };

static const double MAIN_HEAVY = 2.5, MAIN_THIN = 3, CORRIDOR_WALL = 4, LEAST_PIECE = 0.3;
static const double CLEAR_MAIN = 0.4, CLEAR_SHORT = 0.6, CLEAR_OTHER = 0.4;
static const double SAME_WALL = 0.25; /* beyond a wall's face */
static const double FURNITURE_DEPTH = 1.4, PASSAGE = 0.7, WIDE_PASSAGE = 1;
static const double TOUCH = 0.2, DOORWAY = 1.3;

/* Whether nothing but a wall is likely to be drawn so. */
static bool is_bold(const stroke *stroke)
{
    return stroke->heavy && !stroke->faint;
}

static int stronger_first(const void *left, const void *right)
{
    const stroke *a = left, *b = right;
    const double by[] = {b->heavy - a->heavy, b->axis.length - a->axis.length,
                         a->axis.from.y - b->axis.from.y, a->axis.from.x - b->axis.from.x,
                         a->axis.way.x - b->axis.way.x};
    for (size_t i = 0; i < sizeof by / sizeof *by; i++)
        if (by[i] != 0)
            return by[i] < 0 ? -1 : 1;
    return 0;
}

static bool lies_beside(const stroke *wall, const line *line, gw_point at, double reach)
{
    double along = along_line(&wall->axis, at);
    return nearly_parallel(&wall->axis, line) && along >= 0 && along <= wall->axis.length &&
           magnitude(aside_line(&wall->axis, at)) < wall->thickness / 2 + reach;
}

/* Whether a point of a stroke is on the floor, and not yet part of one of the found walls. */
static bool is_new(const network *network, size_t near, const line *axis, double along)
{
    const drawing *drawing = network->drawing;
    gw_point at = point_by(axis, along, 0);
    for (size_t i = 0; i < near; i++)
        if (lies_beside(found_wall(network, i), axis, at, SAME_WALL))
            return false;
    return !drawing->floor || holds(drawing, drawing->floor, at);
}

/* Finds the next new piece of a stroke from `*along` on, and moves that past it. */
static bool next_piece(network *network, const stroke *whole, double *along, stroke *piece)
{
    const line *axis = &whole->axis;
    double step = 2 * network->drawing->pixel;
    size_t near = *along < axis->length ? gwi_walls_near(network, axis, 1) : 0;
    while (*along < axis->length && gwi_tick(network->drawing->run, near + 4)) {
        double first = *along;
        while (*along < axis->length && is_new(network, near, axis, *along))
            *along += step;
        line part = part_of(axis, first, MIN(*along, axis->length));
        *along += step;
        if (part.length >= LEAST_PIECE) {
            *piece = *whole;
            piece->axis = part;
            return true;
        }
    }
    return false;
}

static bool is_bare(const drawing *drawing, const line *path)
{
    for (int step = 2; (step + 2) * drawing->pixel < path->length; step++)
        if (holds(drawing, drawing->ink, point_by(path, step * drawing->pixel, 0)))
            return false;
    return true;
}

/* Whether people can walk between a point of a piece and the wall beside it. */
static bool is_passage(const drawing *drawing, const stroke *wall, const stroke *piece, gw_point at)
{
    line across = line_through(at, nearest_on(&wall->axis, at));
    across = part_of(&across, piece->thickness / 2, across.length - wall->thickness / 2);
    return across.length >= (piece->heavy ? PASSAGE : WIDE_PASSAGE) && is_bare(drawing, &across);
}

/* Whether it mostly has bare paper to both sides, unlike the back of a bench. */
static bool stands_clear(const drawing *drawing, const stroke *piece)
{
    const line *axis = &piece->axis;
    int clear = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        double along = axis->length * (probe + 0.5) / PROBES, face = piece->thickness / 2;
        line left =
            line_through(point_by(axis, along, -face), point_by(axis, along, -face - PASSAGE));
        line right =
            line_through(point_by(axis, along, face), point_by(axis, along, face + PASSAGE));
        clear += is_bare(drawing, &left) && is_bare(drawing, &right);
    }
    return 2 * clear > PROBES;
}

static bool is_furniture(network *network, const stroke *piece)
{
    const line *axis = &piece->axis;
    if (piece->heavy && axis->length >= CORRIDOR_WALL)
        return false;
    size_t near = gwi_walls_near(network, axis, FURNITURE_DEPTH + 1);
    int crowded = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        gw_point at = point_by(axis, axis->length * (probe + 0.5) / PROBES, 0);
        bool beside = false;
        for (size_t i = 0; i < near && !beside; i++) {
            const stroke *wall = found_wall(network, i);
            beside = (wall->heavy || !is_bold(piece)) &&
                     lies_beside(wall, axis, at, FURNITURE_DEPTH) &&
                     !is_passage(network->drawing, wall, piece, at);
        }
        crowded += beside;
    }
    return 3 * crowded >= 2 * PROBES;
}

static bool is_main(const stroke *stroke)
{
    return stroke->axis.length >=
           MAX(stroke->heavy ? MAIN_HEAVY : MAIN_THIN, 4 * stroke->thickness);
}

/* Where few long strokes are heavy, walls are drawn as single lines, and weight tells nothing. */
static void weigh(const drawing *drawing, strokes *candidates)
{
    size_t kept = 0;
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++)
        if (at->role == WALL && gwi_faces_of(drawing, at).clearer >= CLEAR_MAIN)
            candidates->all[kept++] = *at;
    candidates->count = kept;
    double all = 0, heavy = 0;
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        all += is_main(at) ? at->axis.length : 0;
        heavy += is_main(at) && at->heavy ? at->axis.length : 0;
    }
    for (size_t i = 0; i < candidates->count && 8 * heavy < all; i++)
        candidates->all[i].heavy = true;
}

static bool choose_main(network *network, const strokes *candidates, bool heavy)
{
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        stroke piece;
        if (at->heavy != heavy || !is_main(at))
            continue;
        for (double along = 0; next_piece(network, at, &along, &piece);)
            if (is_main(&piece) && !is_furniture(network, &piece) && !gwi_add_wall(network, piece))
                return false;
    }
    return gwi_drop_annotations(network, heavy);
}

bool gwi_choose_main_walls(network *network, strokes *candidates)
{
    if (!candidates->count)
        return true;
    weigh(network->drawing, candidates);
    qsort(candidates->all, candidates->count, sizeof(stroke), stronger_first);
    return choose_main(network, candidates, true) && choose_main(network, candidates, false);
}

typedef enum contact { NO_CONTACT, ON_FLANK, ACROSS_DOORWAY, AT_END, IN_LINE } contact;

/* Whether none of the other found walls is at this end of one. */
static bool ends_free(const network *network, size_t near, const stroke *wall, gw_point tip)
{
    for (size_t i = 0; i < near; i++) {
        const stroke *other = found_wall(network, i);
        if (other != wall &&
            distance_to(&other->axis, tip) < TOUCH + (wall->thickness + other->thickness) / 2)
            return false;
    }
    return true;
}

static contact contact_with(const network *network, size_t near, const stroke *wall,
                            const stroke *piece, int end)
{
    line axis = towards_end(piece, end);
    gw_point tip = end_of(&axis);
    double reach = TOUCH + (wall->thickness + piece->thickness) / 2;
    for (int other = 0; other < 2 && wall->role != FLOOR_EDGE; other++) {
        line theirs = towards_end(wall, other);
        gw_point their_tip = end_of(&theirs);
        double gap = distance(tip, their_tip), facing = -dot(axis.way, theirs.way);
        if (gap < reach && facing > 0.9)
            return IN_LINE;
        if (gap < reach && facing > -0.3 && (wall->heavy || is_bold(piece)) &&
            ends_free(network, near, wall, their_tip))
            return AT_END;
        if (facing > 0.98 && gap < DOORWAY && magnitude(aside_line(&axis, their_tip)) < 0.1)
            return ACROSS_DOORWAY;
    }
    return distance_to(&wall->axis, tip) < reach ? ON_FLANK : NO_CONTACT;
}

static bool leads_on(network *network, const stroke *piece)
{
    contact contacts[2] = {NO_CONTACT, NO_CONTACT};
    size_t near = gwi_walls_near(network, &piece->axis, DOORWAY);
    for (size_t i = 0; i < 2 * near; i++) {
        contact made = contact_with(network, near, found_wall(network, i / 2), piece, i % 2);
        contacts[i % 2] = MAX(contacts[i % 2], made);
    }
    contact better = MAX(contacts[0], contacts[1]), worse = MIN(contacts[0], contacts[1]);
    if (better == NO_CONTACT || (is_main(piece) && !is_bold(piece)))
        return false;
    faces faces = gwi_faces_of(network->drawing, piece);
    if (worse >= AT_END)
        return true;
    if (faces.clearer < CLEAR_SHORT)
        return false;
    if (better == IN_LINE || (better == AT_END && worse != NO_CONTACT))
        return true;
    return is_bold(piece) && faces.other >= CLEAR_OTHER &&
           piece->axis.length >= (better == ON_FLANK ? 1 : 0) &&
           (better == AT_END || worse != NO_CONTACT || stands_clear(network->drawing, piece));
}

/* A short thin line is a window or a shut door only if walls go on at both of its ends. */
static void drop_thin_stubs(network *network, size_t first)
{
    for (size_t i = network->count; i-- > first;) {
        stroke *wall = &network->walls[i];
        size_t near = gwi_walls_near(network, &wall->axis, 1);
        if (!is_bold(wall) && (ends_free(network, near, wall, wall->axis.from) ||
                               ends_free(network, near, wall, end_of(&wall->axis))))
            wall->role = DROPPED;
    }
}

bool gwi_choose_short_walls(network *network, const strokes *candidates)
{
    size_t first = network->count, before = 0;
    for (int round = 0; round < MOST_ROUNDS && network->count > before; round++) {
        before = network->count;
        for (size_t i = 0; i < candidates->count; i++) {
            const stroke *whole = &candidates->all[i];
            stroke piece;
            if (whole->axis.length < 3 * whole->thickness)
                continue;
            for (double along = 0; next_piece(network, whole, &along, &piece);)
                if (leads_on(network, &piece) && !is_furniture(network, &piece) &&
                    !gwi_add_wall(network, piece))
                    return false;
        }
    }
    drop_thin_stubs(network, first);
    return network->drawing->run->status == GW_OK;
}
