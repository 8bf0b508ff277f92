/* Short strokes are walls only where they lead on from a wall, which may itself be short. */
#include "tracing/walls/walls.h"

enum { MOST_ROUNDS = 12, PROBES = 9 };

static const double TOUCH = 0.2, OVERRUN = 0.3, DOORWAY = 1.3, LEAST_STUB = 1, LEAST_SIDE = 0.8,
                    BARE = 0.7;
/* The shares of a stroke's two faces that must be clear. */
static const double CLEAR_SHORT = 0.6, CLEAR_OTHER = 0.4;

/* Whether it mostly has bare paper to both sides, unlike the back of a bench. */
static bool stands_clear(const drawing *drawing, const stroke *piece)
{
    const line *axis = &piece->axis;
    int clear = 0;
    for (int probe = 0; probe < PROBES; probe++) {
        double along = axis->length * (probe + 0.5) / (double)PROBES, face = piece->thickness / 2;
        line left = line_through(point_by(axis, along, -face), point_by(axis, along, -face - BARE));
        line right = line_through(point_by(axis, along, face), point_by(axis, along, face + BARE));
        clear += gwi_is_bare(drawing, &left) && gwi_is_bare(drawing, &right);
    }
    return 2 * clear > PROBES;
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
                            const stroke *piece, size_t end)
{
    line axis = towards_end(piece, end);
    gw_point tip = end_of(&axis);
    double reach = TOUCH + (wall->thickness + piece->thickness) / 2;
    bool touches = distance_to(&wall->axis, tip) < reach;
    /* A wall's stroke may run on past its corner, into whatever is drawn there. */
    double corner = touches && is_bold(piece) ? reach + OVERRUN : reach;
    for (size_t other = 0; other < 2 && wall->role != FLOOR_EDGE; other++) {
        line theirs = towards_end(wall, other);
        gw_point their_tip = end_of(&theirs);
        double gap = distance(tip, their_tip), facing = -dot(axis.way, theirs.way);
        if (gap < reach && facing > 0.9)
            return IN_LINE;
        if (gap < corner && facing > -0.3 && (wall->heavy || is_bold(piece)) &&
            ends_free(network, near, wall, their_tip))
            return AT_END;
        if (facing > 0.98 && gap < DOORWAY && magnitude(aside_line(&axis, their_tip)) < 0.1)
            return ACROSS_DOORWAY;
    }
    return touches ? ON_FLANK : NO_CONTACT;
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
           piece->axis.length >= (better == ON_FLANK ? LEAST_STUB : 0) &&
           (better == AT_END || worse != NO_CONTACT || stands_clear(network->drawing, piece));
}

/* Drops, from the wall `first` on, those with a free end. Returns whether there were any. */
static bool drop_stubs(network *network, size_t first, bool bold_too)
{
    bool dropped = false;
    for (size_t i = network->count; i-- > first;) {
        stroke *wall = &network->walls[i];
        if (wall->role == DROPPED || (is_bold(wall) && !bold_too))
            continue;
        size_t near = gwi_walls_near(network, &wall->axis, 1);
        if (ends_free(network, near, wall, wall->axis.from) ||
            ends_free(network, near, wall, end_of(&wall->axis)))
            wall->role = DROPPED, dropped = true;
    }
    return dropped;
}

/* A shaft or a large pillar leads on from no wall, but its own short walls close a ring. */
static bool choose_rings(network *network, const strokes *candidates)
{
    size_t first = network->count;
    bool *fits = gwi_alloc(network->drawing->run, candidates->count, sizeof *fits);
    for (size_t i = 0; fits && i < candidates->count; i++) {
        const stroke *side = &candidates->all[i];
        fits[i] = is_bold(side) && side->axis.length >= LEAST_SIDE &&
                  gwi_faces_of(network->drawing, side).other >= CLEAR_OTHER &&
                  !gwi_is_furniture(network, side);
    }
    for (size_t i = 0; fits && i < candidates->count; i++) {
        stroke piece;
        double along = 0;
        if (fits[i] && gwi_next_piece(network, &candidates->all[i], &along, &piece) &&
            piece.axis.length >= LEAST_SIDE && !gwi_add_wall(network, piece))
            return false;
    }
    while (drop_stubs(network, first, true))
        continue;
    return fits != NULL;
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
            for (double along = 0; gwi_next_piece(network, whole, &along, &piece);)
                if (leads_on(network, &piece) && !gwi_is_furniture(network, &piece) &&
                    !gwi_add_wall(network, piece))
                    return false;
        }
    }
    /* A short thin line is a window or a shut door only if walls go on at both of its ends. */
    drop_stubs(network, first, false);
    /* With more walls in place, more lines are seen to run outside them. */
    return gwi_drop_annotations(network, true) && gwi_drop_annotations(network, false) &&
           choose_rings(network, candidates);
}
