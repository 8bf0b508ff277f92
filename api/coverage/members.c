/*
 * Parameters as members of GeoJSON. A reply carries its own, so that it can be sent back with
 * others: the query and the flags come first, and a member gives way to them.
 */
#include "coverage/coverage.h"

static const parameter *const rivals[][2] = {
    {&share_parameter, &plan_budget_parameter},
    {&time_limit_parameter, &effort_parameter},
};

/* The range of a camera or of a walk is no limit on a signal. */
static bool gives_way_to_model(const arguments *query, const json_t *body, const parameter *member)
{
    gw_model model = (gw_model)argument(query, &model_parameter);
    span former = json_span(json_object_get(body, model_parameter.name));
    return !suits_model(member, model) ||
           (member == &range_parameter && model == GW_BY_SIGNAL && !span_is(former, "signal"));
}

static bool gives_way(const arguments *query, const json_t *body, const parameter *member)
{
    for (size_t i = 0; i < COUNT_OF(rivals); i++)
        if ((member == rivals[i][0] || member == rivals[i][1]) &&
            is_given(query, rivals[i][member == rivals[i][0]]))
            return true;
    return is_given(query, member) ||
           (is_given(query, &model_parameter) && gives_way_to_model(query, body, member));
}

/*
 * GeoJSON allows members of any name, so only those that are parameters count. It goes on after a
 * fault, since a later `format` decides how that fault is told.
 */
bool take_plan_members(request *request, const input *body, bool has_raster)
{
    const arguments query = request->arguments;
    for (const parameter *const *listed = query.parameters; *listed; listed++) {
        node member = member_of(node_of(body), (*listed)->name);
        bool is_needless =
            !has_raster && (*listed == &resolution_parameter || *listed == &relief_parameter);
        if (member.json && !is_needless && !gives_way(&query, body->json, *listed))
            take_member(request, span_of((*listed)->name), member);
    }
    if (!has_raster && json_is_true(json_object_get(body->json, "ground")))
        fail(request->scope->error, INVALID_PLAN,
             "this plan lies on ground with heights; send those again as the picture");
    return !request->scope->error->code;
}

static void write_member(buffer *out, const arguments *arguments, const parameter *parameter)
{
    int64_t value = argument(arguments, parameter);
    buffer_printf(out, ",\"%s\":", parameter->name);
    switch (parameter->kind) {
    case INTEGER:
        buffer_number(out, "", value);
        break;
    case DECIMAL:
        write_decimal(out, "", decimal_argument(arguments, parameter), 6);
        break;
    case BOOLEAN:
        buffer_puts(out, value ? "true" : "false");
        break;
    case CHOICE:
        write_string(out, "", span_of(choice_name(parameter, value)));
        break;
    case CHARACTERS:
        write_string(out, "", span_of(argument_text(arguments, parameter)));
        break;
    case JSON_TEXT:
        buffer_puts(out, argument_text(arguments, parameter));
    }
}

/* Not those that were spent in reading the features, nor those that say how to run or to reply. */
bool write_plan_members(buffer *out, const arguments *arguments)
{
    static const parameter *const stating[] = {&title_parameter,
                                               &resolution_parameter,
                                               &relief_parameter,
                                               &trace_parameter,
                                               COVERAGE_PARAMETERS,
                                               &seed_parameter,
                                               NULL};
    for (size_t i = 0; stating[i]; i++)
        if (is_given(arguments, stating[i]))
            write_member(out, arguments, stating[i]);
    return !out->scope->error->code;
}
