/* Plans in GeoJSON. */
#ifndef API_GEOJSON_H
#define API_GEOJSON_H

#include "read/json/json.h"
#include "read/plan/plan.h"

/* Whether the value is a FeatureCollection, a Feature or a geometry, by its `type`. */
bool is_geojson_plan(const json_t *value);

/* Adds the features and devices to a plan that is not settled. `layers` is that parameter's text.
 */
bool read_geojson_plan(plan *plan, node root, span layers);

/* The `kind` of one of the core's features. */
const char *feature_kind_name(gw_feature_kind kind);

#endif
