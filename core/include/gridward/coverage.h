/*
 * Part of gridward.h: devices on a plan. Lengths are in metres, x runs east and y north, and a
 * heading is in degrees clockwise from north.
 */
#ifndef GRIDWARD_PUBLIC_COVERAGE_H
#define GRIDWARD_PUBLIC_COVERAGE_H

#include "base.h"

#define GW_MAX_TYPES 8
#define GW_MAX_NEED 4
#define GW_MAX_DEVICES 100000   /* given with a request */
#define GW_MAX_VERTICES 1000000 /* of all features together */
#define GW_MAX_EXTENT 1000000   /* the side of the box around a plan */
#define GW_MAX_SAMPLES 8000000  /* about the floor's area over the square of the step */
#define GW_MAX_GAPS 100

/* ---- The plan ---- */

typedef struct gw_point {
    double x, y;
} gw_point;

/* A point, a line or a ring. A ring's last point joins its first, which it may repeat. */
typedef struct gw_path {
    const gw_point *points;
    size_t count;
} gw_path;

/* The first ring less the others. A ring may wind either way, and may cross itself. */
typedef struct gw_polygon {
    const gw_path *rings;
    size_t count;
} gw_polygon;

typedef enum gw_feature_kind {
    GW_FLOOR, /* what is covered, and where devices stand. Nothing reaches across its outside */
    GW_WALL,  /* stops walks and sight, and weakens a signal. A polygon's inside is no floor */
    GW_DOOR,  /* the same, but lets walkers through, and carries no device */
    GW_VOID,  /* not covered, walked on or stood in. Sight and signals pass */
    GW_ZONE,  /* changes the floor under it. A later zone wins */
    GW_SITE   /* where GW_ON_SITES lets devices stand */
} gw_feature_kind;

typedef struct gw_feature {
    gw_feature_kind kind;
    bool transparent; /* a wall or a door that sight passes */
    /* Floors, voids and zones are polygons, doors and sites lines, and walls either. */
    gw_polygon polygon;
    gw_path line; /* a site may be a single point */
    double loss;  /* of a wall or a door, in dB */
    /* Zones: */
    bool exact_need, exact_worth; /* whether `need` and `worth` are set */
    bool no_mount;
    int need;     /* 0 to GW_MAX_NEED */
    double worth; /* of a square metre; the default is 1 */
} gw_feature;

/* Heights at the centres of a raster's cells. */
typedef struct gw_ground {
    int rows, columns;
    const float *heights; /* by rows, from north to south. NAN is no data, and no floor */
    const gw_grid *land;  /* optional: only these cells are floor */
    gw_point corner;      /* the raster's north-west corner */
    double cell_width, cell_height;
} gw_ground;

typedef struct gw_plan {
    const gw_feature *features;
    size_t feature_count;
    const gw_ground *ground; /* optional. With it, a plan without floors is all floor */
} gw_plan;

/* ---- The request ---- */

typedef enum gw_model {
    GW_BY_SIGHT,  /* a clear straight line */
    GW_BY_SIGNAL, /* enough radio signal, by the multi-wall model of COST 231 */
    GW_BY_WALK    /* the shortest walk around walls, at any angle */
} gw_model;

typedef enum gw_mount { GW_ANYWHERE, GW_ON_WALLS, GW_ON_SITES } gw_mount;

typedef struct gw_device_type {
    double range; /* above 0. For GW_BY_SIGNAL, 0 sets no limit */
    double fov;   /* 1 to 360 degrees; below 360 only for GW_BY_SIGHT */
    gw_mount mount;
    double cost;  /* 0.000001 to 10^9, read to six decimals */
    double power; /* in dBm */
} gw_device_type;

typedef struct gw_device {
    gw_point at;
    double heading;
    int type;      /* its index among the options' types */
    bool existing; /* it stays, and costs nothing */
    double area;   /* in a result: the floor that it reaches */
} gw_device;

typedef enum gw_coverage_goal {
    GW_ALL_FLOOR, /* the cheapest devices that cover all the floor that can be covered */
    GW_SHARE,     /* the cheapest that cover `share` */
    GW_BUDGET     /* the most that `budget` covers */
} gw_coverage_goal;

/* Zero is a value like any other here, so begin with gw_coverage_defaults. */
typedef struct gw_coverage_options {
    gw_model model;
    gw_device_type types[GW_MAX_TYPES];
    int type_count;
    /* Those that are not `existing` begin the search. If they do the job, the answer is no worse.
     */
    const gw_device *devices;
    size_t device_count;
    gw_coverage_goal goal;
    double share, budget;
    int need;                     /* how many devices, at different places, must reach a point */
    double step;                  /* between samples; 0 suits the plan and the range */
    double frequency, min_signal; /* in MHz and dBm */
    double height, target_height; /* above the ground, where the plan has heights */
    bool outlines;                /* also give the shapes of reaches and gaps */
    uint64_t seed;
    int threads;
    gw_parallel *parallel;
    void *parallel_context;
} gw_coverage_options;

/* One type, by sight, to cover all the floor once. Only its range is left to set. */
gw_coverage_options gw_coverage_defaults(void);

/* Says in a static sentence why the request cannot be posed, or returns NULL if it can. */
const char *gw_coverage_conflict(const gw_plan *plan, const gw_coverage_options *options);

typedef struct gw_plan_size {
    double step;       /* the one that will be used */
    double samples;    /* past GW_MAX_SAMPLES, gw_cover_plan gives GW_TOO_LARGE */
    double least_step; /* one that is within that limit */
    double work;       /* to find a first answer, in units of effort */
    size_t memory;     /* the usual peak, in bytes; a long search may ask the hooks for more */
} gw_plan_size;

/* Estimates for a request with no conflict, in one pass over the vertices. */
gw_plan_size gw_coverage_size(const gw_plan *plan, const gw_coverage_options *options);

/* ---- The result ---- */

/* Polygons that do not overlap. Outer rings run anticlockwise, and no ring repeats its start. */
typedef struct gw_region {
    const gw_polygon *polygons;
    size_t count;
} gw_region;

enum { GW_SIGNAL_BANDS = 3, GW_BAND_DB = 10 };

/* What one device reaches, voids included. */
typedef struct gw_reach {
    /* Band i has at least min_signal + i * GW_BAND_DB. The other models have only band 0. */
    gw_region bands[GW_SIGNAL_BANDS];
} gw_reach;

typedef struct gw_gap {
    gw_point at; /* inside it */
    double area;
    bool reachable;    /* whether more devices at allowed places would cover it */
    gw_region outline; /* with `outlines` */
} gw_gap;

typedef struct gw_coverage {
    size_t count; /* like `cost`, without the existing devices */
    double cost;
    /*
     * Limits `cost` from below, or for GW_BUDGET `covered` from above, among the places tried. For
     * a share or a budget, it is proven for the search's samples of the floor.
     */
    double bound;
    bool optimal;
    double area;    /* of the floor that is to be covered */
    double covered; /* its share that is covered, by worth, measured on the plan's own geometry */
    double step;
    gw_device *devices; /* the existing ones in their given order, then the rest in reading order */
    size_t device_count;
    gw_reach *reaches; /* with `outlines`: one for each device */
    gw_gap *gaps;      /* the largest, up to GW_MAX_GAPS, largest first */
    size_t gap_count;
} gw_coverage;

/*
 * Places devices. `effort` is as for gw_solve, and GW_WRAP_UP takes effect once there is a first
 * answer. From then on, progress has a `coverage` with the devices, `count`, `cost`, `bound` and an
 * estimate of `covered`. After GW_SHARE_UNMET, `covered` is the most that can be covered.
 */
gw_status gw_cover_plan(const gw_plan *plan, const gw_coverage_options *options, int64_t effort,
                        const gw_hooks *hooks, gw_coverage *coverage);
void gw_coverage_free(gw_coverage *coverage);

#endif
