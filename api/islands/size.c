/* What decides whether a map exists: h, w and k, also as the judge's input, and the sea's widths.
 */
#include "islands/islands.h"

#include "base/text.h"

const parameter h_parameter = {
    "h", INTEGER, 1, GW_MAX_SIDE, .is_operand = true, .help = "the map's height"};
const parameter w_parameter = {
    "w", INTEGER, 1, GW_MAX_SIDE, .is_operand = true, .help = "the map's width"};
const parameter k_parameter = {
    "k", INTEGER, 0, MOST_EXACT, .is_operand = true, .help = "the number of islands"};

const parameter gap_parameter = {
    "gap",     INTEGER,       1,
    INT32_MAX, .fallback = 1, .help = "the least sea between two islands; default 1"};

const parameter border_parameter = {"border", INTEGER, 0, INT32_MAX,
                                    .help = "a frame of sea; default 0"};

const parameter *const size_parameters[SIZE_PARAMETER_COUNT] = {&h_parameter, &w_parameter,
                                                                &k_parameter};

static bool read_three_numbers(request *request, span text)
{
    error *error = request->scope->error;
    span rest = text;
    for (size_t i = 0; i < SIZE_PARAMETER_COUNT; i++) {
        span word = take_word(&rest);
        if (span_empty(word))
            return fail_at(error, MISSING_PARAMETER, text, word.start,
                           "%s is missing; the input is three numbers, H W K",
                           size_parameters[i]->name);
        if (!request_set(request, span_of(size_parameters[i]->name), word))
            return false;
    }
    span extra = take_word(&rest);
    return span_empty(extra) || fail_at(error, INVALID_PARAMETER, text, extra.start,
                                        "%s follows the three numbers H W K", quote(extra).text);
}

bool read_map_size(request *request)
{
    buffer copy = {.scope = request->scope};
    span text = buffer_span(&request->body);
    bool read = normalise(&text, &copy) && read_three_numbers(request, without_fence(text));
    buffer_free(&copy);
    return read;
}

bool mentions_map_size(const request *request)
{
    for (size_t i = 0; i < SIZE_PARAMETER_COUNT; i++)
        if (is_given(&request->arguments, size_parameters[i]))
            return true;
    return false;
}

bool require_map_size(const request *request, map_size *size)
{
    const arguments *arguments = &request->arguments;
    for (size_t i = 0; i < SIZE_PARAMETER_COUNT; i++)
        if (!is_given(arguments, size_parameters[i]))
            return fail(request->scope->error, MISSING_PARAMETER,
                        "%s is missing; a map needs h (height), w (width) and k (islands)",
                        size_parameters[i]->name);
    *size = (map_size){(int)argument(arguments, &h_parameter),
                       (int)argument(arguments, &w_parameter), argument(arguments, &k_parameter)};
    return scope_admits(request->scope, size->height, size->width);
}
