/* POST /coverage/plan and gridward plan: a plan as it was understood. */
#include "coverage/coverage.h"

typedef struct showing {
    const request *request;
    plan plan;
    buffer members;
    installation installation;
} showing;

static const parameter include_parameter = {
    "include", CHOICE, .choices = CHOICES({"backdrop", true}), .is_list = true,
    .help = "add the picture, or the shaded relief, to GeoJSON"};

static const parameter format_parameter = {
    "format", CHOICE, .choices = CHOICES({"geojson", FORMAT_GEOJSON}, {"svg", FORMAT_SVG}),
    .help = "the reply's form; default geojson"};

static const parameter *const parameters[] = {PLAN_PARAMETERS, &format_parameter,
                                              &include_parameter, NULL};

static bool wants_backdrop(const request *request)
{
    return request_format(request) == FORMAT_SVG ||
           argument(&request->arguments, &include_parameter);
}

/* A backdrop alone is a plan that is yet to be drawn. */
static bool parse(void *state, request *request)
{
    showing *showing = state;
    showing->request = request;
    showing->members.scope = request->scope;
    if (!read_plan(request, &showing->plan, wants_backdrop))
        return false;
    bool is_blank =
        !argument(&request->arguments, &trace_parameter) && !plan_has(&showing->plan, GW_WALL);
    if ((!is_blank && !require_floor(request, &showing->plan)) ||
        !write_plan_members(&showing->members, &request->arguments))
        return false;
    showing->installation = installation_of(request, &showing->plan);
    showing->installation.parameters = buffer_span(&showing->members);
    showing->installation.with_backdrop = wants_backdrop(request);
    return true;
}

static size_t memory(const void *state)
{
    return plan_reply_bytes(&((const showing *)state)->plan);
}

static double estimate(const void *state)
{
    return 1e-8 * (double)memory(state);
}

static bool solve(void *state)
{
    (void)state;
    return true;
}

static bool render(const void *state, buffer *reply)
{
    const showing *showing = state;
    return request_format(showing->request) == FORMAT_SVG
               ? write_installation_svg(reply, &showing->installation)
               : write_installation_geojson(reply, &showing->installation);
}

static void remark(const void *state, char out[REMARK_SIZE])
{
    remark_on_floor(&((const showing *)state)->plan, out);
}

static void release(void *state)
{
    showing *showing = state;
    buffer_free(&showing->members);
    free_plan(&showing->plan);
}

const operation plan_operation = {
    .command = "plan",
    .parameters = parameters,
    .format = &format_parameter,
    .layers = plan_parts,
    .state_size = sizeof(showing),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
    .remark = remark,
    .parses_slowly = true,
    .parts_may_suffice = true,
};
