/* POST /coverage and gridward coverage. */
#include "coverage/coverage.h"

#include <math.h>
#include <stdio.h>

static const parameter include_parameter = {
    "include", CHOICE, .choices = CHOICES({"devices", true}), .is_list = true,
    .help = "add the best devices so far to progress events"};

static const parameter format_parameter = {
    "format", CHOICE,
    .choices = CHOICES({"json", FORMAT_JSON}, {"text", FORMAT_TEXT}, {"csv", FORMAT_CSV},
                       {"geojson", FORMAT_GEOJSON}, {"svg", FORMAT_SVG}, {"events", FORMAT_EVENTS}),
    .help = "the reply's form"};

static const parameter *const parameters[] = {
    PLAN_PARAMETERS, COVERAGE_PARAMETERS, &search_parameter,  SEARCH_LIMIT_PARAMETERS,
    &seed_parameter, &format_parameter,   &include_parameter, NULL};

static bool wants_sheet(const request *request)
{
    return request_format(request) == FORMAT_SVG;
}

/* As on boards, further threads may take half of the memory that one thread leaves. */
static void lend_threads(covering *covering)
{
    const request *request = covering->request;
    gw_coverage_options *options = &covering->options;
    size_t room = account_room(&request->scope->account), alone = covering->size.memory;
    size_t most = alone < room ? alone + (room - alone) / 2 : alone;
    options->parallel = request->host.parallel;
    options->parallel_context = request->host.context;
    for (int threads = covering->limit.threads; threads > 0; threads /= 2) {
        options->threads = threads;
        covering->size = gw_coverage_size(&covering->installation.geometry, options);
        if (covering->size.memory <= most)
            return;
    }
}

static bool admit(covering *covering)
{
    const gw_plan *geometry = &covering->installation.geometry;
    scope *scope = covering->request->scope;
    const char *conflict = gw_coverage_conflict(geometry, &covering->options);
    if (conflict)
        return fail(scope->error, CONFLICTING_PARAMETERS, "%s", conflict);
    gw_plan_size size = covering->size = gw_coverage_size(geometry, &covering->options);
    if (size.samples > GW_MAX_SAMPLES)
        return fail(
            scope->error, PLAN_TOO_LARGE,
            "at a step of %.3g m the plan has about %.3g samples, past the limit of %d; check its "
            "units and the range, or give a step of %.3g or more",
            size.step, size.samples, GW_MAX_SAMPLES, size.least_step * 1.01);
    if (!account_could_hold(&scope->account, size.memory, scope->error))
        return false;
    covering->limit.render_seconds = 0.05 + 3e-7 * size.samples;
    lend_threads(covering);
    return true;
}

static bool pose(covering *covering)
{
    const request *request = covering->request;
    gw_coverage_options *options = &covering->options;
    options->outlines = wants_sheet(request) || request_format(request) == FORMAT_GEOJSON;
    installation *installation = &covering->installation;
    *installation = installation_of(request, &covering->plan);
    installation->options = options;
    installation->coverage = &covering->coverage;
    installation->type_names = covering->type_names[0].length ? covering->type_names : NULL;
    installation->is_report = only_reports(options);
    write_plan_members(&covering->members, &request->arguments);
    installation->parameters = buffer_span(&covering->members);
    return pose_devices(covering);
}

static bool parse(void *state, request *request)
{
    covering *covering = state;
    double began = clock_now();
    covering->request = request;
    covering->devices.scope = covering->origins.scope = covering->members.scope = request->scope;
    bool parsed = read_plan(request, &covering->plan, wants_sheet) &&
                  read_search_limit(request, &covering->limit) && read_coverage_options(covering) &&
                  require_floor(request, &covering->plan) && pose(covering) && admit(covering);
    covering->reading_seconds = clock_now() - began;
    return parsed;
}

static double estimate(const void *state)
{
    (void)state;
    return INFINITY;
}

/* Outlines grow with the samples: at worst, on ground, by about a vertex for each. */
static size_t memory(const void *state)
{
    const covering *covering = state;
    size_t per_sample = covering->options.outlines ? 32 : 1;
    return covering->size.memory + plan_reply_bytes(&covering->plan) +
           per_sample * (size_t)covering->size.samples;
}

static bool accepts(const covering *covering, gw_status status)
{
    scope *scope = covering->request->scope;
    switch (status) {
    case GW_NO_FLOOR:
        return fail(
            scope->error, NO_FLOOR,
            "the plan has no floor to cover: none is left by its voids, zones and walls, or no "
            "space is 0.5 m across. Check its units");
    case GW_TOO_LARGE:
        return fail(scope->error, PLAN_TOO_LARGE, "%s; give a larger step", gw_status_text(status));
    case GW_SHARE_UNMET:
        return fail(
            scope->error, SHARE_UNMET,
            "devices at the allowed places cover a share of %.4f at most; ask for that, or leave "
            "share out to cover all that can be covered",
            floor(covering->coverage.covered * 1e4) / 1e4);
    default:
        return scope_accepts(scope, status);
    }
}

/* The time limit counts the reading and the geometry too, though not the wait for a worker. */
static bool solve(void *state)
{
    covering *covering = state;
    search_limit *limit = &covering->limit;
    gw_hooks hooks = start_search(limit);
    limit->end = fmin(limit->end, limit->began + limit->seconds - covering->reading_seconds);
    gw_status status = gw_cover_plan(&covering->installation.geometry, &covering->options,
                                     limit->effort, &hooks, &covering->coverage);
    if (!accepts(covering, status) || !trace_origins(covering))
        return false;
    covering->installation.origins = (const void *)covering->origins.data;
    return true;
}

static bool write_progress(const void *state, const standing *standing, buffer *out)
{
    const covering *covering = state;
    installation so_far = covering->installation;
    so_far.coverage = standing->devices;
    return write_installation_progress(out, &so_far, standing->seconds,
                                       argument(&covering->request->arguments, &include_parameter));
}

static bool render(const void *state, buffer *reply)
{
    const covering *covering = state;
    switch (request_format(covering->request)) {
    case FORMAT_TEXT:
        return write_installation_text(reply, &covering->installation);
    case FORMAT_CSV:
        return write_installation_csv(reply, &covering->installation);
    case FORMAT_GEOJSON:
        return write_installation_geojson(reply, &covering->installation);
    case FORMAT_SVG:
        return write_installation_svg(reply, &covering->installation);
    default:
        return write_installation_json(reply, &covering->installation);
    }
}

static void remark(const void *state, char out[REMARK_SIZE])
{
    const plan *plan = &((const covering *)state)->plan;
    remark_on_floor(plan, out);
    size_t used = strlen(out);
    if (plan->traced)
        snprintf(out + used, REMARK_SIZE - used,
                 "walls were traced from the picture; gridward plan shows them, to be corrected");
}

static void release(void *state)
{
    covering *covering = state;
    gw_coverage_free(&covering->coverage);
    buffer_free(&covering->devices);
    buffer_free(&covering->origins);
    buffer_free(&covering->members);
    free_plan(&covering->plan);
}

const operation coverage_operation = {
    .command = "coverage",
    .parameters = parameters,
    .format = &format_parameter,
    .layers = plan_parts,
    .state_size = sizeof(covering),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
    .remark = remark,
    .write_progress = write_progress,
    .parses_slowly = true,
    .parts_may_suffice = true,
};
