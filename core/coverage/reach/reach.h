/*
 * What a device reaches. Reach is symmetric apart from a field of view, so one question serves both
 * ways: from a device it finds the samples covered, and from a sample the places that cover it.
 */
#ifndef GRIDWARD_COVERAGE_REACH_H
#define GRIDWARD_COVERAGE_REACH_H

#include "base/team.h"
#include "coverage/plan/layout.h"

/* ---- obstacles.c: the segments that stop or weaken what the model sends ---- */

typedef struct obstacles {
    segment_list lines;
    double_list passes; /* the factor by which each shortens a signal's range; 0 stops all */
    segment_index index;
} obstacles;

/* That factor for a wall or a door, or with NULL for the floor's edge. */
double gwi_passes_through(const gw_feature *feature, gw_model model);
bool gwi_find_obstacles(layout *layout, obstacles *obstacles);

/* ---- view.c: the obstacles around one point, sorted into sectors ---- */

enum { SECTORS = 128 };

/* An obstacle as the viewer has it: relative to the viewer, and anticlockwise from a to b. */
typedef struct face {
    segment line;
    double nearest; /* squared */
    double passes;
    int first, last; /* sectors; `last` may be past SECTORS, where they wrap round */
} face;

typedef struct crossing {
    double distance, passes;
} crossing;

/* Scratch for one thread. */
typedef struct view {
    gwi_run *run;
    const obstacles *obstacles;
    gw_point origin;
    nearby nearby;
    LIST_OF(face) faces;
    gw_point rays[SECTORS + 1]; /* along the start of each sector */
    double farthest[SECTORS];   /* squared: nothing beyond it is reached */
    int starts[SECTORS + 1];
    int_list members; /* faces, by sector, and there the nearest first */
    LIST_OF(crossing) crossings;
} view;

void gwi_view_begin(view *view, gwi_run *run, const obstacles *obstacles);
bool gwi_view_from(view *view, gw_point origin, double range);

/* The product of the factors of the walls up to an offset from the viewer; 0 if below `least`. */
double gwi_passes_to(view *view, gw_point offset, double least);

/* How far a device reaches in a unit direction. */
double gwi_reach_along(view *view, gw_point direction, double range, double free_range);

/* ---- Models ---- */

/* What a device sends. */
typedef struct beam {
    gw_point origin;
    double range;
    double free_range; /* see gwi_free_range */
    double heading, fov;
} beam;

/* A point that is reached, or would be by a signal that is strong enough. */
typedef struct hit {
    int index;
    double distance, passes;
} hit;

typedef LIST_OF(hit) hit_list;

static inline bool is_in_range(hit hit, double range, double free_range)
{
    return hit.distance <= range && MAX(hit.distance, 1) <= free_range * hit.passes;
}

/* The points that beams are asked about. */
typedef struct audience {
    cloud cloud;
    bool are_places;        /* so the beam comes from a target, which matters for heights */
    hit_list *from_corners; /* for walks: the points that each corner sees, nearest first */
} audience;

/* Where a walk may bend: just off an outer corner of the obstacles. */
typedef struct corner {
    gw_point at;
    interval opening;    /* the angles from one arm round to the other */
    gw_point normals[2]; /* of the arms, toward the opening */
} corner;

typedef struct reach reach;

/* Scratch for one thread. */
typedef struct probe {
    gwi_run *run;
    const reach *reach;
    view view;
    hit_list hits; /* the answer */
    hit_list corners, queue;
    double_list walked; /* by corner, and then by point: FAR between questions */
    point_list polygon;
} probe;

typedef struct model {
    /* Optional: called once, and once for each audience. */
    bool (*prepare)(reach *reach);
    bool (*prepare_audience)(reach *reach, audience *audience);
    /* Sets the probe's hits to the points that the beam reaches, in rising order. */
    void (*find)(probe *probe, const beam *beam, const audience *audience);
    /* Makes an empty list a tidy one of what the beam reaches. */
    void (*fill)(probe *probe, const beam *beam, spans *out);
    bool is_star; /* gwi_star is the outline of that */
} model;

extern const model gwi_straight_model, gwi_walk_model, gwi_ground_model;

struct reach {
    layout *layout;
    const model *model;
    obstacles obstacles;
    double range, free_range; /* the greatest of any type */
                              /* For walks: */
    audience corners;
    corner *corner_items;
    team team;
    probe **probes; /* by thread */
};

/* ---- reach.c ---- */

/* The reach must not move, and needs ending even on failure. */
bool gwi_begin_probing(reach *reach, layout *layout);
void gwi_end_probing(reach *reach);

/* Makes an audience of items, which come back in its order: see gwi_make_cloud. */
void *gwi_make_audience(reach *reach, void *items, size_t count, size_t size, audience *audience);
void gwi_audience_free(const reach *reach, audience *audience);

/* Calls `job` for 0 to count - 1 on the lent threads, even after wrap-up. */
typedef void probe_job(void *context, probe *probe, size_t i);
bool gwi_for_each(reach *reach, size_t count, probe_job *job, void *context);

beam gwi_beam_of(const gw_coverage_options *options, gw_device device);

/* ---- ground.c ---- */

double gwi_height_at(const gw_ground *ground, gw_point point);

/* ---- straight.c ---- */

/* Appends the hits along clear straight lines to the probe's. */
void gwi_find_straight(probe *probe, const beam *beam, const cloud *cloud);

/* Sets the probe's polygon to what the beam reaches along straight lines, anticlockwise. */
void gwi_star(probe *probe, const beam *beam);

/* Appends that polygon's spans. */
void gwi_fill_star(probe *probe, const beam *beam, spans *out);

#endif
