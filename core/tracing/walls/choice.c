/*
 * The main walls are the long strokes, taken heaviest and longest first. Furniture stands along
 * walls, so a stroke that leaves no way between itself and an earlier wall is left out.
 */
#include "tracing/walls/walls.h"

#include <stdlib.h>

enum { PROBES = 9 };

static const double CORRIDOR_WALL = 4, LEAST_PIECE = 0.3;
static const double CLEAR_MAIN = 0.4; /* the share of one face that must be clear */
static const double SAME_WALL = 0.25; /* beyond a wall's face */
static const double FURNITURE_DEPTH = 1.4, PASSAGE = 0.7, WIDE_PASSAGE = 1;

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

bool gwi_next_piece(network *network, const stroke *whole, double *along, stroke *piece)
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

bool gwi_is_bare(const drawing *drawing, const line *path)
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
    return across.length >= (piece->heavy ? PASSAGE : WIDE_PASSAGE) &&
           gwi_is_bare(drawing, &across);
}

bool gwi_is_furniture(network *network, const stroke *piece)
{
    const line *axis = &piece->axis;
    if (piece->heavy && axis->length >= CORRIDOR_WALL)
        return false;
    size_t near = gwi_walls_near(network, axis, FURNITURE_DEPTH + 1);
    int crowded = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        gw_point at = point_by(axis, axis->length * (probe + 0.5) / (double)PROBES, 0);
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

static bool has_clear_face(const drawing *drawing, const stroke *stroke)
{
    return gwi_faces_of(drawing, stroke).clearer >= CLEAR_MAIN;
}

/* A partition in line with a thicker wall is one stroke with it, and clear only in its own piece.
 */
static void keep_likely(const drawing *drawing, strokes *candidates)
{
    stroke *end = candidates->all + candidates->count;
    for (stroke *at = candidates->all; at < end; at++)
        if (at->role == WALL && !(is_bold(at) && is_main(at)) && !has_clear_face(drawing, at))
            at->role = DROPPED;
    gwi_drop_border(drawing, candidates);
    size_t kept = 0;
    for (const stroke *at = candidates->all; at < end; at++)
        if (at->role == WALL)
            candidates->all[kept++] = *at;
    candidates->count = kept;
}

static bool choose_main(network *network, const strokes *candidates, bool heavy)
{
    for (const stroke *at = candidates->all; at < candidates->all + candidates->count; at++) {
        stroke piece;
        if (at->heavy != heavy || !is_main(at) || !has_clear_face(network->drawing, at))
            continue;
        for (double along = 0; gwi_next_piece(network, at, &along, &piece);)
            if (is_main(&piece) && !gwi_is_furniture(network, &piece) &&
                !gwi_add_wall(network, piece))
                return false;
    }
    return gwi_drop_annotations(network, heavy);
}

bool gwi_choose_main_walls(network *network, strokes *candidates)
{
    if (!candidates->count)
        return true;
    keep_likely(network->drawing, candidates);
    qsort(candidates->all, candidates->count, sizeof(stroke), stronger_first);
    return choose_main(network, candidates, true) && choose_main(network, candidates, false);
}
