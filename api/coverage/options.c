/* The parameters of devices and goals, and the core's options from them. */
#include "coverage/coverage.h"

#define MILLIONTHS(number) ((int64_t)(number)*MILLION)

const parameter model_parameter = {
    "model", CHOICE, .fallback = GW_BY_SIGHT,
    .choices = CHOICES({"sight", GW_BY_SIGHT}, {"signal", GW_BY_SIGNAL}, {"walk", GW_BY_WALK}),
    .help = "a clear line (the default), enough radio signal, or a walk around walls"};

const parameter range_parameter = {
    "range", DECIMAL, 1, MILLIONTHS(GW_MAX_EXTENT),
    .help = "the metres that a device reaches; required except for signal"};

const parameter fov_parameter = {
    "fov",           DECIMAL,
    MILLION,         MILLIONTHS(360),
    MILLIONTHS(360), .help = "a device's field of view in degrees, for sight; default 360"};

const parameter mount_parameter = {
    "mount", CHOICE, .fallback = GW_ANYWHERE,
    .choices = CHOICES({"any", GW_ANYWHERE}, {"wall", GW_ON_WALLS}, {"sites", GW_ON_SITES}),
    .help = "where devices may stand; default any"};

const parameter cost_parameter = {
    "cost", DECIMAL, 1, MILLIONTHS(1000000000), MILLION, .help = "of one device; default 1"};

const parameter power_parameter = {
    "power",         DECIMAL,        MILLIONTHS(-100),
    MILLIONTHS(100), MILLIONTHS(14), .help = "a device's signal in dBm; default 14"};

const parameter frequency_parameter = {
    "frequency",         DECIMAL,          MILLION,
    MILLIONTHS(1000000), MILLIONTHS(5200), .help = "the signal's, in MHz; default 5200"};

const parameter min_signal_parameter = {
    "min_signal",     DECIMAL,
    MILLIONTHS(-200), 0,
    MILLIONTHS(-67),  .help = "the weakest signal that covers, in dBm; default -67"};

const parameter height_parameter = {
    "height",
    DECIMAL,
    0,
    MILLIONTHS(100000),
    MILLIONTHS(2),
    .help = "on ground with heights, a device's metres above it; default 2"};

const parameter target_height_parameter = {"target_height", DECIMAL, 0, MILLIONTHS(100000),
                                           .help = "the same for what is to be seen; default 0"};

const parameter need_parameter = {
    "need",      INTEGER, 1,
    GW_MAX_NEED, 1,       .help = "how many devices must reach each point; default 1"};

const parameter share_parameter = {"share", DECIMAL, 1, MILLION,
                                   .help = "cover only this share of the floor, such as 0.95"};

const parameter plan_budget_parameter = {
    "budget", DECIMAL, 0, MILLIONTHS(1000000000000),
    .help = "cover the most that this cost can; 0 reports on the devices that are there"};

const parameter step_parameter = {
    "step", DECIMAL, 1, MILLIONTHS(GW_MAX_EXTENT),
    .help = "the metres between samples; the default suits the plan and the range"};

const parameter search_parameter = {
    "search", BOOLEAN, .fallback = true,
    .help = "false keeps the placed devices as they are, and adds none"};

bool suits_model(const parameter *parameter, gw_model model)
{
    if (parameter == &power_parameter || parameter == &frequency_parameter ||
        parameter == &min_signal_parameter)
        return model == GW_BY_SIGNAL;
    return parameter != &fov_parameter || model == GW_BY_SIGHT;
}

/* Its default may be given with any model, as a form that has every field would send it. */
bool require_suited_to_model(const arguments *arguments, gw_model model, error *error)
{
    for (const struct given *given = arguments->given; given < arguments->given + arguments->count;
         given++)
        if (!suits_model(given->parameter, model) && given->value != given->parameter->fallback)
            return fail(error, CONFLICTING_PARAMETERS, "%s needs model=%s", given->parameter->name,
                        given->parameter == &fov_parameter ? "sight" : "signal");
    return true;
}

static bool require_ground_for(const covering *covering, const parameter *height)
{
    return covering->plan.ground.rows ||
           argument(&covering->request->arguments, height) == height->fallback ||
           fail(covering->request->scope->error, CONFLICTING_PARAMETERS,
                "%s applies to ground with heights, and this request has none", height->name);
}

static bool read_goal(const arguments *arguments, gw_coverage_options *options, error *error)
{
    bool has_share = is_given(arguments, &share_parameter),
         has_budget = is_given(arguments, &plan_budget_parameter);
    if (has_share && has_budget)
        return fail(error, CONFLICTING_PARAMETERS, "give share or budget, not both");
    if (!argument(arguments, &search_parameter)) {
        options->goal = GW_BUDGET;
        options->budget = 0;
    } else if (has_budget) {
        options->goal = GW_BUDGET;
        options->budget = decimal_argument(arguments, &plan_budget_parameter);
    } else if (has_share) {
        options->goal = GW_SHARE;
        options->share = decimal_argument(arguments, &share_parameter);
    }
    return true;
}

bool read_coverage_options(covering *covering)
{
    const arguments *arguments = &covering->request->arguments;
    error *error = covering->request->scope->error;
    gw_coverage_options *options = &covering->options;
    *options = gw_coverage_defaults();
    options->model = (gw_model)argument(arguments, &model_parameter);
    options->need = (int)argument(arguments, &need_parameter);
    options->step = decimal_argument(arguments, &step_parameter);
    options->frequency = decimal_argument(arguments, &frequency_parameter);
    options->min_signal = decimal_argument(arguments, &min_signal_parameter);
    options->height = decimal_argument(arguments, &height_parameter);
    options->target_height = decimal_argument(arguments, &target_height_parameter);
    options->seed = (uint64_t)argument(arguments, &seed_parameter);
    return require_suited_to_model(arguments, options->model, error) &&
           require_ground_for(covering, &height_parameter) &&
           require_ground_for(covering, &target_height_parameter) &&
           read_goal(arguments, options, error) && read_types(covering);
}
