#include "base/error.h"

#include "base/text.h"

#include <jansson.h>
#include <stdarg.h>
#include <stdio.h>

const error_kind error_kinds[ERROR_CODE_COUNT] = {
    [NO_ERROR] = {"", 200, ""},
    [UNKNOWN_PARAMETER] = {"unknown_parameter", 400, "Unknown parameter"},
    [REPEATED_PARAMETER] = {"repeated_parameter", 400, "Repeated parameter"},
    [MISSING_PARAMETER] = {"missing_parameter", 400, "Missing parameter"},
    [INVALID_PARAMETER] = {"invalid_parameter", 400, "Invalid parameter"},
    [CONFLICTING_PARAMETERS] = {"conflicting_parameters", 400, "Parameters do not go together"},
    [INVALID_BOARD] = {"invalid_board", 400, "Invalid board"},
    [INVALID_JSON] = {"invalid_json", 400, "Invalid JSON"},
    [INVALID_MAP] = {"invalid_map", 400, "Invalid map"},
    [INVALID_PLAN] = {"invalid_plan", 400, "Invalid plan"},
    [LINE_ENDS_MISSING] = {"line_ends_missing", 400, "Line ends are missing"},
    [INVALID_UPLOAD] = {"invalid_upload", 400, "Invalid upload"},
    [INVALID_REQUEST] = {"invalid_request", 400, "Invalid request"},
    [UNAUTHORIZED] = {"unauthorized", 401, "Token required"},
    [NOT_FOUND] = {"not_found", 404, "No such route"},
    [METHOD_NOT_ALLOWED] = {"method_not_allowed", 405, "Method not allowed"},
    [PRECONDITION_FAILED] = {"precondition_failed", 412, "Precondition failed"},
    [BODY_TOO_LARGE] = {"body_too_large", 413, "Body too large"},
    [TOO_MANY_CELLS] = {"too_many_cells", 413, "Too many cells"},
    [TOO_MUCH_MEMORY] = {"too_much_memory", 413, "Request needs too much memory"},
    [PICTURE_TOO_LARGE] = {"picture_too_large", 413, "Picture too large"},
    [PLAN_TOO_LARGE] = {"plan_too_large", 413, "Plan too large"},
    [TARGET_TOO_LONG] = {"target_too_long", 414, "Request target too long"},
    [PINS_ATTACK] = {"pins_attack", 422, "Pinned guardians attack each other"},
    [TOO_WIDE] = {"too_wide", 422, "Too wide for the exact DP"},
    [UNREACHABLE] = {"unreachable", 422, "No site reaches a target"},
    [NO_PLACEMENT] = {"no_placement", 422, "No valid placement"},
    [WISH_UNMET] = {"wish_unmet", 422, "Wish not met"},
    [IMPOSSIBLE_MAP] = {"impossible", 422, "No such map"},
    [NO_FLOOR] = {"no_floor", 422, "The plan has no floor"},
    [SHARE_UNMET] = {"share_unmet", 422, "That share cannot be covered"},
    [HEAD_TOO_LARGE] = {"head_too_large", 431, "Request head too large"},
    [CANCELLED] = {"cancelled", 499, "Cancelled by the client"},
    [INTERNAL_ERROR] = {"internal_error", 500, "Internal error"},
    [QUEUE_FULL] = {"queue_full", 503, "Queue full"},
    [MEMORY_FULL] = {"memory_full", 503, "Memory budget full"},
    [CONNECTIONS_FULL] = {"connections_full", 503, "Too many connections"},
    [SHUTTING_DOWN] = {"shutting_down", 503, "Shutting down"},
    [DEADLINE_PASSED] = {"deadline_passed", 504, "Deadline passed"},
};

__attribute__((format(printf, 3, 0))) static void describe(error *error, error_code code,
                                                           const char *format, va_list arguments)
{
    int used = 0;
    error->code = code;
    if (error->line)
        used = snprintf(error->detail, DETAIL_SIZE, "line %zu, column %zu: ", error->line,
                        error->column);
    vsnprintf(error->detail + used, DETAIL_SIZE - (size_t)used, format, arguments);
}

bool fail(error *error, error_code code, const char *format, ...)
{
    if (error->code)
        return false;
    va_list arguments;
    va_start(arguments, format);
    describe(error, code, format, arguments);
    va_end(arguments);
    return false;
}

bool fail_at(error *error, error_code code, span text, const char *place, const char *format, ...)
{
    if (error->code)
        return false;
    const char *line_start = place;
    while (line_start > text.start && line_start[-1] != '\n')
        line_start--;
    size_t line = 1;
    for (const char *c = text.start; c < line_start; c++)
        line += *c == '\n';
    error->line = line;
    error->column = count_characters((span){line_start, place}) + 1;
    va_list arguments;
    va_start(arguments, format);
    describe(error, code, format, arguments);
    va_end(arguments);
    return false;
}

static json_t *problem_json(const error *error)
{
    const error_kind *kind = &error_kinds[error->code];
    json_t *object = json_pack("{ss+ si ss ss so*}", "type", "urn:gridward:problem:", kind->name,
                               "status", (int)kind->status, "code", kind->name, "title",
                               kind->title, "detail", json_string(error->detail));
    if (error->line) {
        json_object_set_new(object, "line", json_integer((json_int_t)error->line));
        json_object_set_new(object, "column", json_integer((json_int_t)error->column));
    }
    return object;
}

span error_write(const error *error, bool as_text, char out[ERROR_REPLY_SIZE])
{
    enum { ROOM = ERROR_REPLY_SIZE - sizeof "\n" };
    if (as_text) {
        snprintf(out, ERROR_REPLY_SIZE, "%s\n", error->detail);
        return span_of(out);
    }
    json_t *object = problem_json(error);
    size_t length = json_dumpb(object, out, ROOM, JSON_COMPACT);
    json_decref(object);
    memcpy(out + (length <= ROOM ? length : 0), "\n", sizeof "\n");
    return span_of(out);
}
