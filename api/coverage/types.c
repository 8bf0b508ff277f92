/* The kinds of device: the request's one, or its `types`, which take what they leave out from it.
 */
#include "coverage/coverage.h"

#include "base/text.h"

const parameter types_parameter = {"types", JSON_TEXT, 1, 2000,
                                   .help = "devices to choose from, as in "
                                           "[{\"name\":\"dome\",\"range\":6},{\"name\":\"bullet\","
                                           "\"range\":15,\"fov\":60,\"cost\":2}]"};

static const parameter name_parameter = {"name", CHARACTERS, 1, 60};

static const parameter *const type_parameters[] = {&name_parameter,
                                                   &range_parameter,
                                                   &fov_parameter,
                                                   &mount_parameter,
                                                   &cost_parameter,
                                                   &power_parameter,
                                                   NULL};

static const arguments *source_of(const covering *covering, const arguments *own,
                                  const parameter *parameter)
{
    return is_given(own, parameter) ? own : &covering->request->arguments;
}

static double decimal_of(const covering *covering, const arguments *own, const parameter *parameter)
{
    return decimal_argument(source_of(covering, own, parameter), parameter);
}

static bool add_type(covering *covering, const arguments *own, error *error)
{
    gw_coverage_options *options = &covering->options;
    gw_device_type type = {
        .range = decimal_of(covering, own, &range_parameter),
        .fov = decimal_of(covering, own, &fov_parameter),
        .mount = (gw_mount)argument(source_of(covering, own, &mount_parameter), &mount_parameter),
        .cost = decimal_of(covering, own, &cost_parameter),
        .power = decimal_of(covering, own, &power_parameter)};
    options->types[options->type_count++] = type;
    if (type.range == 0 && options->model != GW_BY_SIGNAL)
        return fail(error, MISSING_PARAMETER,
                    "range is missing: give the metres that a device reaches");
    if (type.mount == GW_ON_WALLS && !plan_has(&covering->plan, GW_WALL) &&
        !plan_has(&covering->plan, GW_FLOOR) && covering->plan.ground.rows)
        return fail(error, CONFLICTING_PARAMETERS,
                    "mount=wall needs walls or a floor, and these heights have none");
    return type.mount != GW_ON_SITES || plan_has(&covering->plan, GW_SITE) ||
           fail(error, CONFLICTING_PARAMETERS,
                "mount=sites needs features of kind site, and the plan has none");
}

int find_type(const covering *covering, span name)
{
    for (int i = 0; i < covering->options.type_count; i++) {
        span known = plan_name(&covering->plan, covering->type_names[i]);
        if (span_length(known) == span_length(name) &&
            !strncasecmp(known.start, name.start, span_length(name)))
            return i;
    }
    return -1;
}

static bool read_type(covering *covering, const json_t *object, error *error)
{
    arguments own = {type_parameters};
    const char *key;
    json_t *value;
    char text[SCALAR_SIZE];
    json_object_foreach ((json_t *)object, key, value)
        if (!json_is_null(value) &&
            !set_argument(&own, span_of(key), json_as_text(value, text), error))
            return false;
    span name = span_trim(span_of(argument_text(&own, &name_parameter)));
    if (span_empty(name))
        return fail(error, INVALID_PARAMETER, "it must be an object with a name");
    if (find_type(covering, name) >= 0)
        return fail(error, INVALID_PARAMETER, "an earlier one is also named %s", quote(name).text);
    covering->type_names[covering->options.type_count] = plan_keep_name(&covering->plan, name);
    return require_suited_to_model(&own, covering->options.model, error) &&
           add_type(covering, &own, error);
}

static bool read_listed_types(covering *covering, const json_t *list)
{
    error *recorded = covering->request->scope->error, fault = {0};
    size_t count = json_array_size(list);
    if (count < 1 || count > GW_MAX_TYPES)
        return fail(recorded, INVALID_PARAMETER, "types must be an array of 1 to %d objects",
                    GW_MAX_TYPES);
    for (size_t i = 0; i < count; i++)
        if (!read_type(covering, json_array_get(list, i), &fault))
            return fail(recorded, fault.code, "type %zu of types: %.400s", i + 1, fault.detail);
    return !recorded->code;
}

bool read_types(covering *covering)
{
    const arguments *arguments = &covering->request->arguments;
    scope *scope = covering->request->scope;
    covering->options.type_count = 0;
    if (!is_given(arguments, &types_parameter))
        return add_type(covering, arguments, scope->error);
    document list;
    bool read = document_load(&list, scope, span_of(argument_text(arguments, &types_parameter))) &&
                read_listed_types(covering, list.root);
    document_free(&list);
    if (scope->error->code == INVALID_JSON) {
        error cause = withdraw(scope->error);
        fail(scope->error, INVALID_PARAMETER, "types must be an array of objects in JSON: %.400s",
             cause.detail);
    }
    return read;
}
