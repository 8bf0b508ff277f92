/*
 * Walls from a drawing. Straight strokes are found in the ink, those that look like walls are
 * chosen, their ends are joined, and doors are put where a swing is drawn.
 *
 * Lengths are in metres, with x along the picture's rows and y down its columns.
 */
#ifndef GRIDWARD_TRACING_WALLS_H
#define GRIDWARD_TRACING_WALLS_H

#include "tracing/tracing.h"

typedef struct drawing {
    gwi_run *run;
    const gw_grid *ink;
    const gw_grid *floor; /* NULL if none is given */
    double pixel;         /* the side of one, in both */
    gw_point grain;     /* the way along or across which most strokes run; zero until it is known */
    double least_heavy; /* the thickness from which a stroke is heavy */
    double usual_heavy; /* the median of those */
} drawing;

static inline bool holds(const drawing *drawing, const gw_grid *mask, gw_point at)
{
    return set_at(mask, moved((gw_point){0}, at, 1 / drawing->pixel));
}

static const double THINNEST_WALL = 0.085;

typedef enum role { WALL, DOOR, FLOOR_EDGE, DROPPED } role;

typedef struct stroke {
    line axis;
    double thickness; /* over all of its parallel lines */
    bool heavy;       /* thick or double, as most walls are drawn */
    role role;
    bool faint;     /* fine lines, farther apart than the usual wall's */
    bool joined[2]; /* at its start, and at its end */
} stroke;

/* Whether nothing but a wall is likely to be drawn so. */
static inline bool is_bold(const stroke *stroke)
{
    return stroke->heavy && !stroke->faint;
}

/* Whether it is long enough to be a wall on its own. */
static inline bool is_main(const stroke *stroke)
{
    return stroke->axis.length >= MAX(stroke->heavy ? 2.5 : 3, 4 * stroke->thickness);
}

/* ---- strokes.c ---- */

typedef struct strokes {
    stroke *all;
    size_t count;
} strokes;

/* Finds the straight runs of ink, at any angle. They may overlap. A sample has the long ones. */
bool gwi_find_strokes(const drawing *drawing, bool is_sample, strokes *found);

/* ---- style.c ---- */

/* Sets the drawing's grain and thicknesses from a sample of its strokes. */
bool gwi_learn_style(drawing *drawing);

/* ---- profile.c. A run of ink is a line in pixels ---- */

/* A line of one pixel strays half a pixel to each side of its axis. */
static inline bool inked_near(const gw_grid *ink, const line *run, double along, double aside)
{
    return set_at(ink, point_by(run, along, aside - 0.45)) ||
           set_at(ink, point_by(run, along, aside + 0.45));
}

/* Lays the run in the middle of its ink, along the straighter of that ink's two edges. */
line gwi_fit_run(const drawing *drawing, const line *run);

/* The stroke that a run makes with the lines beside it. One among many, as of stairs, is DROPPED.
 */
stroke gwi_measure_stroke(const drawing *drawing, line run);

/* For each face of a stroke, the share of its length where ink meets bare paper. */
typedef struct faces {
    double clearer, other;
} faces;

faces gwi_faces_of(const drawing *drawing, const stroke *stroke);

/* ---- network.c: the chosen strokes, found by place ---- */

typedef struct network {
    const drawing *drawing;
    stroke *walls;
    size_t count;
    int rows, columns; /* of buckets */
    uint32_t *heads;   /* for each bucket, its first entry plus 1 */
    struct entry *entries;
    size_t entry_count;
    uint32_t *seen, query; /* for each wall, the last query that found it */
    uint32_t *found;
} network;

/* No end of a wall moves farther than this from where it was added. */
static const double MOST_MOVED = 1.0;

/* A wall that ends on another goes so far past it, lest rounded coordinates leave a slit. */
static const double OVERLAP = 0.005;

bool gwi_begin_network(network *network, const drawing *drawing);
bool gwi_add_wall(network *network, stroke wall);

/* Lists in `found`, until the next call, at least the walls within `reach` of the line. */
size_t gwi_walls_near(network *network, const line *line, double reach);

/* Whether another wall is at that end. The second sets every `joined` by it, as after a drop. */
bool gwi_is_joined(network *network, const stroke *wall, size_t end);
void gwi_note_joints(network *network);

static inline stroke *found_wall(const network *network, size_t index)
{
    return &network->walls[network->found[index]];
}

/* Within about 25 degrees. */
static inline bool nearly_parallel(const line *a, const line *b)
{
    return magnitude(cross(a->way, b->way)) < 0.42;
}

/* The wall's axis, run so that it ends at its start (0) or at its end (1). */
static inline line towards_end(const stroke *wall, size_t end)
{
    return end ? wall->axis : reversed(&wall->axis);
}

/* ---- border.c ---- */

/* Marks the sides of a sheet's border as DROPPED. */
void gwi_drop_border(const drawing *drawing, strokes *candidates);

/* ---- choice.c ---- */

/* Finds from `*along` on the next piece of a stroke that is on the floor and is no wall yet. */
bool gwi_next_piece(network *network, const stroke *whole, double *along, stroke *piece);

bool gwi_is_furniture(network *network, const stroke *piece);

/* Whether there is no ink on the path, but at its very ends. */
bool gwi_is_bare(const drawing *drawing, const line *path);

/* ---- The steps, in their order ---- */

/* It also sorts the candidates, and removes patterns, a border and those with no clear face. */
bool gwi_choose_main_walls(network *network, strokes *candidates);
bool gwi_choose_short_walls(network *network, const strokes *candidates);
bool gwi_straighten_walls(network *network);
bool gwi_join_walls(network *network);
bool gwi_find_doors(network *network);
bool gwi_mend_walls(network *network);

/* ---- annotations.c ---- */

/* Of the heavy walls, or of the thin ones. It judges all before it drops any. */
bool gwi_drop_annotations(network *network, bool heavy);

/* Drops the thin walls that end in the open, and small groups that stand free. */
bool gwi_drop_strays(network *network);

#endif
