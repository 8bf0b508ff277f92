/*
 * Which strokes are walls. The long ones are taken first, strongest first. Short ones then join
 * only if they lead on from a wall. Furniture stands along walls, so a stroke that leaves no room
 * between itself and a stronger wall is left out.
 */
#include "tracing/walls/walls.h"

#include <stdlib.h>

enum { MOST_ROUNDS = 12, PROBES = 9 };

static const double MAIN_HEAVY = 2.5, MAIN_THIN = 3, CORRIDOR_WALL = 4, LEAST_PIECE = 0.3;
static const double SAME_WALL = 0.25; /* beyond a wall's face */
static const double FURNITURE_DEPTH = 1.25, TOUCH = 0.2, DOORWAY = 1.3;

static double strength_of(const stroke *stroke)
{
    return stroke->role == FLOOR_EDGE ? INT32_MAX : stroke->axis.length * (stroke->heavy ? 2 : 1);
}

static int stronger_first(const void *left, const void *right)
{
    const stroke *a = left, *b = right;
    const double by[] = {strength_of(b) - strength_of(a), a->axis.from.y - b->axis.from.y,
                         a->axis.from.x - b->axis.from.x, a->axis.way.x - b->axis.way.x};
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
            beside = (wall->heavy || !piece->heavy) &&
                     lies_beside(wall, axis, at, FURNITURE_DEPTH) &&
                     strength_of(wall) > 1.1 * strength_of(piece);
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
static void weigh(strokes *candidates)
{
    double all = 0, heavy = 0;
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        all += is_main(at) ? at->axis.length : 0;
        heavy += is_main(at) && at->heavy ? at->axis.length : 0;
    }
    for (size_t i = 0; i < candidates->count && 5 * heavy < all; i++)
        candidates->all[i].heavy = true;
}

bool gwi_choose_main_walls(network *network, strokes *candidates)
{
    if (!candidates->count)
        return true;
    weigh(candidates);
    qsort(candidates->all, candidates->count, sizeof(stroke), stronger_first);
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        stroke piece;
        for (double along = 0; is_main(at) && next_piece(network, at, &along, &piece);)
            if (is_main(&piece) && !is_furniture(network, &piece) && !gwi_add_wall(network, piece))
                return false;
    }
    return network->drawing->run->status == GW_OK;
}

typedef enum contact { NO_CONTACT, ON_FLANK, ACROSS_DOORWAY, AT_END } contact;

static contact contact_with(const stroke *wall, const stroke *piece, int end)
{
    line axis = towards_end(piece, end);
    gw_point tip = end_of(&axis);
    double reach = TOUCH + (wall->thickness + piece->thickness) / 2;
    for (int other = 0; other < 2 && wall->role != FLOOR_EDGE; other++) {
        line theirs = towards_end(wall, other);
        gw_point their_tip = end_of(&theirs);
        if (distance(tip, their_tip) < reach)
            return AT_END;
        if (dot(axis.way, theirs.way) < -0.98 && distance(tip, their_tip) < DOORWAY &&
            magnitude(aside_line(&axis, their_tip)) < 0.1)
            return ACROSS_DOORWAY;
    }
    return distance_to(&wall->axis, tip) < reach ? ON_FLANK : NO_CONTACT;
}

static bool leads_on(network *network, const stroke *piece)
{
    contact contacts[2] = {NO_CONTACT, NO_CONTACT};
    size_t near = gwi_walls_near(network, &piece->axis, DOORWAY);
    for (size_t i = 0; i < near; i++) {
        for (int end = 0; end < 2; end++) {
            contact made = contact_with(found_wall(network, i), piece, end);
            contacts[end] = MAX(contacts[end], made);
        }
    }
    contact better = MAX(contacts[0], contacts[1]), worse = MIN(contacts[0], contacts[1]);
    if (!piece->heavy)
        return better == AT_END && worse != NO_CONTACT;
    return better >= ACROSS_DOORWAY || (better == ON_FLANK && piece->axis.length >= 1);
}

bool gwi_choose_short_walls(network *network, const strokes *candidates)
{
    size_t before = 0;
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
    return network->drawing->run->status == GW_OK;
}
