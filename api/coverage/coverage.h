/* POST /coverage and POST /coverage/plan. */
#ifndef API_COVERAGE_H
#define API_COVERAGE_H

#include "search_limit.h"
#include "write/plan/installation.h"

/* ---- input.c: the plan of a request ---- */

extern const parameter units_parameter, layers_parameter, close_parameter, resolution_parameter,
    relief_parameter, trace_parameter, title_parameter;
#define PLAN_PARAMETERS                                                                            \
    &units_parameter, &layers_parameter, &close_parameter, &resolution_parameter,                  \
        &relief_parameter, &trace_parameter, &title_parameter

extern const layer plan_parts[];

/*
 * Reads the body and its parts, and takes the body's members as arguments. `wants_backdrop` is
 * asked once they are known. The plan must be freed whatever this returns.
 */
bool read_plan(request *request, plan *plan, bool (*wants_backdrop)(const struct request *));

/* Gives a plan that has no floor and no ground the floor that its walls enclose. */
bool require_floor(const request *request, plan *plan);

/* Tells of floor that wide gaps in those walls have lost, if any. */
void remark_on_floor(const plan *plan, char out[REMARK_SIZE]);

/* The plan alone, ready to be written. */
installation installation_of(const request *request, plan *plan);

/* An estimate of the bytes that writing the plan takes, with its backdrop. */
size_t plan_reply_bytes(const plan *plan);

/* ---- members.c: parameters as members of GeoJSON ---- */

bool take_plan_members(request *request, const input *body, bool has_raster);

/* Appends the arguments that state the problem, each after a comma. */
bool write_plan_members(buffer *out, const arguments *arguments);

/* ---- options.c: devices and goals ---- */

extern const parameter model_parameter, range_parameter, fov_parameter, mount_parameter,
    cost_parameter, power_parameter, frequency_parameter, min_signal_parameter, types_parameter,
    height_parameter, target_height_parameter, need_parameter, share_parameter,
    plan_budget_parameter, step_parameter, search_parameter;
#define COVERAGE_PARAMETERS                                                                        \
    &model_parameter, &range_parameter, &fov_parameter, &mount_parameter, &cost_parameter,         \
        &power_parameter, &frequency_parameter, &min_signal_parameter, &types_parameter,           \
        &height_parameter, &target_height_parameter, &need_parameter, &share_parameter,            \
        &plan_budget_parameter, &step_parameter

/* The state of POST /coverage. */
typedef struct covering {
    const request *request;
    plan plan;
    gw_coverage_options options;
    name type_names[GW_MAX_TYPES];
    buffer devices; /* the options' */
    buffer origins; /* for each of those, and later for each of the result's, a given_device * */
    buffer members; /* for GeoJSON */
    installation installation;
    gw_plan_size size;
    search_limit limit;
    double reading_seconds;
    gw_coverage coverage;
} covering;

/* Sets all the options but the devices. */
bool read_coverage_options(covering *covering);

/* Whether a model has a use for a parameter. */
bool suits_model(const parameter *parameter, gw_model model);
bool require_suited_to_model(const arguments *arguments, gw_model model, error *error);

/* ---- types.c ---- */

bool read_types(covering *covering);

/* The index of the type with this name in any letter case, or -1. */
int find_type(const covering *covering, span name);

/* ---- devices.c: those that the plan has ---- */

/* Whether the plan's `placed` devices stay where they are, and none is added. */
static inline bool only_reports(const gw_coverage_options *options)
{
    return options->goal == GW_BUDGET && options->budget == 0;
}

bool pose_devices(covering *covering);

/* After the solve: finds the result's devices among the plan's. */
bool trace_origins(covering *covering);

#endif
