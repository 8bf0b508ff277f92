/*
 * Frames, pictures and heights as plans, and the tracers behind them. The first line is the frame,
 * with | for its line ends, or else a resolution.
 */
#include "fuzz/fuzz.h"

#include "read/survey/survey.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    prepare_once();
    span body = span_from((const char *)data, size), line = take_until(&body, '\n');
    error error = {0};
    scope scope = scope_without_limits(&error);
    scope.max_cells = 400;
    buffer frame = {&scope};
    buffer_append(&frame, line);
    for (size_t i = 0; i < frame.length; i++)
        if (frame.data[i] == '|')
            frame.data[i] = '\n';
    survey_options options = {.relief = span_starts(body, "{") ? 100 : 0, .wants_backdrop = true};
    if (!read_decimal(line, &options.resolution) || options.resolution > GW_MAX_EXTENT)
        options.frame = buffer_span(&frame), options.resolution = 0;
    plan plan = empty_plan(&scope, (plan_units)(size % UNITS_COUNT));
    if (read_survey(&plan, body, &options) && plan_has(&plan, GW_WALL))
        enclose_floor(&plan, 1.5);
    REQUIRE(error.code != INTERNAL_ERROR && !find_stray_byte(span_of(error.detail)));
    free_plan(&plan);
    buffer_free(&frame);
    REQUIRE(!scope.account.held);
    return 0;
}
