/*
 * The plane around a viewer is cut into sectors. A wall that spans a sector hides all that is
 * behind it there, so each sector keeps only the few faces that can matter, and a line from the
 * viewer is tested exactly against those. No order among the walls is needed, so they may cross.
 */
#include "coverage/reach/reach.h"

/* Crossings nearer to each other than this are the two faces of one wall. */
#define ONE_WALL 0.4

enum { QUARTER = SECTORS / 4 };

/* Sectors are equal steps along the diamond |x| + |y| = 1, which needs no arctangent. */
static int sector_of(gw_point offset)
{
    double rise = offset.y / (magnitude(offset.x) + magnitude(offset.y) + 1e-300);
    double turn = offset.x < 0 ? 2 - rise : offset.y < 0 ? 4 + rise : rise;
    return (int)(turn * (double)QUARTER) & (SECTORS - 1);
}

void gwi_view_begin(view *view, gwi_run *run, const obstacles *obstacles)
{
    *view = (struct view){run, obstacles};
    for (int i = 0; i <= SECTORS; i++) {
        double rise = (double)i / (double)QUARTER;
        view->rays[i] = i < QUARTER ? direction_of((segment){{0, 0}, {1 - rise, rise}})
                                    : turned_left(view->rays[i - QUARTER]);
    }
}

/* The multiple of `direction` at which it meets the face's line. */
static double times_to(const face *face, gw_point direction)
{
    return cross(face->line.a, face->line.b) / cross(direction, minus(face->line.b, face->line.a));
}

static void hide_behind(view *view, const face *face)
{
    if (face->passes > 0 || face->last - face->first < 2)
        return;
    double before = times_to(face, view->rays[(face->first + 1) % SECTORS]);
    for (int i = face->first + 1; i < face->last; i++) {
        double after = times_to(face, view->rays[i % SECTORS + 1]);
        double farthest = MAX(before * before, after * after) + 1e-6;
        view->farthest[i % SECTORS] = MIN(view->farthest[i % SECTORS], farthest);
        before = after;
    }
}

static void add_face(view *view, int obstacle, double range)
{
    segment line = view->obstacles->lines.items[obstacle];
    gw_point a = minus(line.a, view->origin), b = minus(line.b, view->origin);
    gw_point foot = nearest_on((segment){a, b}, (gw_point){0, 0});
    double turn = cross(a, b);
    if (turn == 0 || dot(foot, foot) > range * range)
        return;
    face face = {turn > 0 ? (segment){a, b} : (segment){b, a}, dot(foot, foot),
                 view->obstacles->passes.items[obstacle]};
    face.first = sector_of(face.line.a);
    int extent = (sector_of(face.line.b) - face.first) & (SECTORS - 1);
    if (extent == SECTORS - 1) { /* a face seen edge on, whose ends were rounded out of order */
        face.first = (face.first + extent) % SECTORS;
        extent = 1;
    }
    face.last = face.first + extent;
    hide_behind(view, &face);
    view->faces.items[view->faces.count++] = face;
}

/* Counts each sector's faces, and drops those that no sector has. Returns the total. */
static size_t count_members(view *view)
{
    size_t kept = 0, total = 0;
    memset(view->starts, 0, sizeof view->starts);
    for (size_t f = 0; f < view->faces.count; f++) {
        face face = view->faces.items[f];
        size_t before = total;
        for (int i = face.first; i <= face.last; i++) {
            bool matters = face.nearest <= view->farthest[i & (SECTORS - 1)];
            view->starts[i & (SECTORS - 1)] += matters;
            total += matters;
        }
        view->faces.items[kept] = face;
        kept += total > before;
    }
    view->faces.count = kept;
    return total;
}

static int farthest_first(const void *a, const void *b)
{
    return ORDER(((const face *)b)->nearest, ((const face *)a)->nearest);
}

bool gwi_view_from(view *view, gw_point origin, double range)
{
    gwi_run *run = view->run;
    gwi_find_segments(run, &view->obstacles->index, box_around((segment){origin, origin}, range),
                      &view->nearby);
    size_t near = view->nearby.found.count;
    if (!RESERVE(run, &view->faces, near) || !RESERVE(run, &view->crossings, near))
        return false;
    view->origin = origin;
    view->faces.count = 0;
    for (int i = 0; i < SECTORS; i++)
        view->farthest[i] = range * range + 1e-6;
    for (size_t i = 0; i < near; i++)
        add_face(view, view->nearby.found.items[i], range);
    size_t total = count_members(view);
    if (!RESERVE(run, &view->members, total))
        return false;
    SORT(&view->faces, farthest_first);
    for (int i = 0; i < SECTORS; i++)
        view->starts[i + 1] += view->starts[i];
    for (size_t f = 0; f < view->faces.count; f++) {
        const face *face = &view->faces.items[f];
        for (int i = face->first; i <= face->last; i++)
            if (face->nearest <= view->farthest[i & (SECTORS - 1)])
                view->members.items[--view->starts[i & (SECTORS - 1)]] = (int)f;
    }
    return gwi_tick(run, 200 + 8 * near + 16 * view->faces.count + total);
}

static bool is_toward(const face *face, gw_point direction)
{
    return cross(face->line.a, direction) >= 0 && cross(direction, face->line.b) >= 0;
}

/* Keeps the crossings sorted by distance. */
static void add_crossing(view *view, crossing next)
{
    crossing *items = view->crossings.items;
    size_t at = view->crossings.count++;
    for (; at > 0 && items[at - 1].distance > next.distance; at--)
        items[at] = items[at - 1];
    items[at] = next;
}

/* What passes the walls so far. The last of them is open to further crossings. */
typedef struct passage {
    double earlier, last, distance;
} passage;

static double pass(passage *passage, crossing next)
{
    if (next.distance - passage->distance >= ONE_WALL)
        *passage = (struct passage){passage->earlier * passage->last, 1};
    passage->last = MIN(passage->last, next.passes);
    passage->distance = next.distance;
    return passage->earlier * passage->last;
}

/* Faces come nearest first, so crossings that are nearer than the face at hand are final. */
double gwi_passes_to(view *view, gw_point offset, double least)
{
    int sector = sector_of(offset);
    double squared = dot(offset, offset), passes = 1;
    if (squared > view->farthest[sector])
        return 0;
    const crossing *crossings = view->crossings.items;
    passage passage = {1, 1};
    size_t passed = view->crossings.count = 0;
    view->run->work += 3;
    for (int i = view->starts[sector]; i < view->starts[sector + 1] && passes >= least; i++) {
        const face *face = &view->faces.items[view->members.items[i]];
        if (face->nearest > squared)
            break;
        view->run->work++;
        if (!is_toward(face, offset) ||
            cross(minus(face->line.b, face->line.a), minus(offset, face->line.a)) > 0)
            continue;
        if (face->passes == 0)
            return 0;
        view->run->work += 4;
        add_crossing(view, (crossing){times_to(face, offset) * real_root(squared), face->passes});
        while (passed < view->crossings.count &&
               crossings[passed].distance * crossings[passed].distance < face->nearest * (1 - 1e-9))
            passes = pass(&passage, crossings[passed++]);
    }
    while (passed < view->crossings.count && passes >= least)
        passes = pass(&passage, crossings[passed++]);
    return passes >= least ? passes : 0;
}

double gwi_reach_along(view *view, gw_point direction, double range, double free_range)
{
    int sector = sector_of(direction);
    view->crossings.count = 0;
    view->run->work += 16 + 2 * (view->starts[sector + 1] - view->starts[sector]);
    for (int i = view->starts[sector]; i < view->starts[sector + 1]; i++) {
        const face *face = &view->faces.items[view->members.items[i]];
        if (is_toward(face, direction))
            add_crossing(view, (crossing){times_to(face, direction), face->passes});
    }
    passage passage = {1, 1};
    range = free_range < 1 ? 0 : MIN(range, free_range);
    for (size_t i = 0; i < view->crossings.count && view->crossings.items[i].distance < range;
         i++) {
        crossing next = view->crossings.items[i];
        double left = free_range * pass(&passage, next);
        range = left < MAX(next.distance, 1) ? next.distance : MIN(range, left);
    }
    return range;
}
