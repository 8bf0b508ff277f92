/* What the parts of the GeoJSON reader share. */
#ifndef API_PLAN_READING_H
#define API_PLAN_READING_H

#include "read/plan/geojson.h"

/* The core's kinds of feature come first, with their own values. */
typedef enum plan_kind {
    KIND_DEVICE = GW_SITE + 1,
    KIND_PLACED,
    KIND_IGNORED,
    KIND_BY_GEOMETRY
} plan_kind;

typedef enum shape { POINT, LINE, POLYGON } shape;

/* What a feature's properties say about each of its parts. */
typedef struct meaning {
    const json_t *properties;
    int kind;        /* a gw_feature_kind or a plan_kind */
    bool from_layer; /* then parts that do not suit the kind are left out */
    gw_feature feature;
    feature_note note;
    given_device device;
} meaning;

typedef struct plan_reader {
    plan *plan;
    error *error;
    span layers;
    size_t feature; /* the one that is being read, from 1 */
    span name;      /* its name, for messages */
    meaning meaning;
    buffer points, rings; /* of the part that is being read */
    bool has_level;
    double level; /* of the first feature that OpenStreetMap puts on one storey */
    /* For a message that lists the drawing's layers: */
    char layer_list[DETAIL_SIZE - 192];
    bool has_more_layers, has_chosen_layer;
} plan_reader;

/* Records an invalid plan, and names the feature. Returns false. */
bool refuse_feature(const plan_reader *reader, const char *format, ...) PRINTF_LIKE(2);

/* ---- properties.c ---- */

const char *kind_name(int kind);

/* These take any letter case, and return whether the name is known. */
bool find_kind(span name, int *kind);
bool find_material(span name, material *found);

/* Sets the reader's name and meaning. `properties` may be any value, or NULL. */
bool read_properties(plan_reader *reader, const json_t *properties);

/* Completes the meaning for a part that is a wall or a door. A floor's material is not read. */
bool read_material(plan_reader *reader);

/* ---- parts.c ---- */

/* Adds the reader's points, of which there are some, as the meaning says. */
bool add_part(plan_reader *reader, shape shape);

/* ---- layers.c ---- */

bool check_layers(span layers, error *error);

/* Sets the meaning's kind, and perhaps its material, from the first pattern that fits. */
void choose_by_layer(plan_reader *reader, span layer);

/* After the last feature: refuses a drawing of which no layer was chosen. */
bool require_chosen_layers(const plan_reader *reader);

/* ---- swings.c ---- */

/* Replaces each door that is drawn as an open leaf and its arc by the shut leaf. */
bool shut_doors(plan *plan);

#endif
