/*
 * A plan in memory. GeoJSON fills it first, in the plan's own coordinates. plan_settle then fixes
 * the frame and turns what is there into metres, and whatever is added later is in metres too.
 */
#ifndef API_PLAN_H
#define API_PLAN_H

#include "base/buffer.h"

/* ---- Coordinates ---- */

typedef enum plan_units {
    UNKNOWN_UNITS,
    METRES,
    CENTIMETRES,
    MILLIMETRES,
    FEET,
    INCHES,
    DEGREES,
    UNITS_COUNT
} plan_units;

typedef struct box {
    gw_point least, most;
} box;

/* Holds no point. */
box empty_box(void);
void box_include(box *box, gw_point point);

static inline bool box_is_empty(box box)
{
    return box.least.x > box.most.x;
}

/* The core works in metres from a point near the plan's centre, where doubles are finest. */
typedef struct plan_frame {
    gw_point origin; /* in the plan's own coordinates */
    gw_point scale;  /* the metres in one unit of each */
} plan_frame;

static inline gw_point to_metres(const plan_frame *frame, gw_point own)
{
    return (gw_point){(own.x - frame->origin.x) * frame->scale.x,
                      (own.y - frame->origin.y) * frame->scale.y};
}

static inline gw_point from_metres(const plan_frame *frame, gw_point metres)
{
    return (gw_point){frame->origin.x + metres.x / frame->scale.x,
                      frame->origin.y + metres.y / frame->scale.y};
}

/* The metres in one unit; 0 for degrees, and where the units are unknown. */
double metres_in(plan_units units);

/* ---- What a plan holds besides the core's features ---- */

typedef enum material { DRYWALL, GLASS, WOOD, BRICK, CONCRETE, METAL, MATERIAL_COUNT } material;

extern const struct material_facts {
    const char *name;
    double loss; /* in dB */
} materials[MATERIAL_COUNT];

/* Where a user's text is in the plan's `names`. All zero is no text. */
typedef struct name {
    size_t start, length;
} name;

typedef struct feature_note {
    material material; /* of a wall or a door */
    bool traced;       /* from a picture */
    name name;
} feature_note;

typedef struct given_device {
    gw_device device; /* its `type` is not set */
    bool has_heading;
    name name, type;
    size_t feature; /* its place among the GeoJSON's features, from 1 */
} given_device;

/* The picture behind the drawing. */
typedef struct backdrop {
    buffer bytes;           /* a file that an SVG can embed; empty if there is no backdrop */
    const char *media_type; /* image/png or image/jpeg */
    int width, height;      /* in pixels */
    /* In metres: the outer corner of the top left pixel, and the steps of one pixel from it. */
    gw_point corner, right, down;
} backdrop;

enum { WIDE_GAP = 4 }; /* metres */

typedef struct plan {
    scope *scope;
    plan_units units; /* before it is settled, those that the request names */
    int epsg;         /* the code of its coordinate system, or 0. It is only passed on */
    plan_frame frame;
    buffer features, notes; /* a gw_feature and a feature_note for each; see plan_view */
    buffer paths, points;   /* those of all the features, in order */
    buffer devices;         /* given_device */
    buffer names;
    gw_ground ground; /* it has no rows unless the plan has heights */
    buffer heights;   /* these two own what `ground` points to */
    gw_grid *land;
    backdrop backdrop;
    bool traced; /* some feature is */
    double
        unenclosed; /* the m² that a `close` of WIDE_GAP would add to the floor, if that is much */
} plan;

plan empty_plan(scope *scope, plan_units units);
void free_plan(plan *plan);

/* Refuses more vertices than the limit leaves room for. */
bool plan_has_room(const plan *plan, size_t vertices);

/* Copies the feature, whose geometry must not be the plan's own. It refuses too many vertices. */
bool plan_add_feature(plan *plan, const gw_feature *feature, feature_note note);

/* A wall or a door of that material, with no geometry yet. */
gw_feature barrier_of(gw_feature_kind kind, material material);

bool plan_has(const plan *plan, gw_feature_kind kind);

/*
 * Fixes the units and the frame, once, and turns the features and devices into metres. `raster` is
 * the box around a picture or heights in the plan's own coordinates, or is empty. `implied` are the
 * units that the raster's file or its `resolution` implies, if any; the request's own come first.
 * It refuses a plan whose units cannot be told, or that is too wide.
 */
bool plan_settle(plan *plan, box raster, plan_units implied);

/* The plan as the core takes it. It lasts until a feature is added. */
gw_plan plan_view(plan *plan);

/* After lines of a view were shortened in place: frees their room, and drops the empty ones. */
void plan_close_up(plan *plan);

static inline const feature_note *plan_notes(const plan *plan)
{
    return (const void *)plan->notes.data;
}

static inline const given_device *plan_devices(const plan *plan)
{
    return (const void *)plan->devices.data;
}

static inline size_t count_plan_devices(const plan *plan)
{
    return plan->devices.length / sizeof(given_device);
}

name plan_keep_name(plan *plan, span text);

static inline span plan_name(const plan *plan, name name)
{
    return span_from(name.length ? plan->names.data + name.start : NULL, name.length);
}

#endif
