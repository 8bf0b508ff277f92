/* A plan with the devices on it, and its writers. Coordinates are written as the plan's own. */
#ifndef API_INSTALLATION_H
#define API_INSTALLATION_H

#include "read/plan/plan.h"

typedef struct installation {
    const plan *plan;
    gw_plan geometry;
    const char *units;
    span title;
    span parameters;    /* as members of a JSON object, each after a comma */
    bool with_backdrop; /* in GeoJSON */
    /* NULL for a plan alone: */
    const gw_coverage_options *options;
    const gw_coverage *coverage;
    const name *type_names;             /* NULL without `types` */
    const given_device *const *origins; /* optional: for each device the plan's own, or NULL */
    bool is_report;                     /* nothing was searched, so the bound says nothing */
} installation;

bool write_installation_json(buffer *out, const installation *installation);
bool write_installation_text(buffer *out, const installation *installation);
bool write_installation_csv(buffer *out, const installation *installation);

/* These two also write a plan alone. */
bool write_installation_geojson(buffer *out, const installation *installation);
bool write_installation_svg(buffer *out, const installation *installation);

/* The data of a `progress` event. */
bool write_installation_progress(buffer *out, const installation *installation, double seconds,
                                 bool with_devices);

/* Appends `before`, and a number below 10^12 rounded to so many decimals, with no zeros at its end.
 */
bool write_decimal(buffer *out, const char *before, double number, int decimals);

/* Appends `before`, and valid UTF-8 as a JSON string. */
bool write_string(buffer *out, const char *before, span text);

#endif
