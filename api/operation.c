#include "operation.h"

#include "write/write.h"

enum { MOST_SCALE = 64 };

const parameter seed_parameter = {"seed", INTEGER, 0, MOST_EXACT,
                                  .help = "varies a search or a map; default 0"};

const parameter scale_parameter = {
    "scale", INTEGER, 1, MOST_SCALE,
    .help = "pixels for each cell, for png and svg; the default suits the size"};

const parameter plain_format_parameter = {
    "format", CHOICE, .choices = CHOICES({"json", FORMAT_JSON}, {"text", FORMAT_TEXT}),
    .help = "the reply's form"};

static const char *const verdict_names[] = {
    [ACCEPTED] = "accepted", [WRONG] = "wrong", [MALFORMED] = "malformed", [UNPROVEN] = "unproven"};

static bool wants_picture(const request *request)
{
    format format = request_format(request);
    return format == FORMAT_PNG || format == FORMAT_SVG;
}

double linear_seconds(int64_t cells)
{
    return 1.9e-7 * (double)cells;
}

/* A millisecond for the sprites and the compressor, and then so much a pixel. */
double picture_seconds(const request *request, int64_t cells)
{
    int64_t scale = argument(&request->arguments, &scale_parameter);
    return wants_picture(request) ? 1e-3 + 1e-8 * (double)(cells * (scale * scale + 4)) : 0;
}

bool require_picture_for_scale(const request *request)
{
    return !is_given(&request->arguments, &scale_parameter) || wants_picture(request) ||
           fail(request->scope->error, CONFLICTING_PARAMETERS,
                "scale needs format=png or format=svg");
}

bool require_picture_fits(const request *request, int height, int width)
{
    return request_format(request) != FORMAT_PNG ||
           png_fits(request->scope->error, height, width,
                    (int)argument(&request->arguments, &scale_parameter));
}

bool write_ruling_text(buffer *out, const ruling *ruling)
{
    return buffer_printf(out, "%s: %s\n", verdict_names[ruling->verdict], ruling->reason);
}

json_t *ruling_json(const ruling *ruling)
{
    if (!ruling->verdict)
        return json_object();
    return json_pack("{ss ss}", "verdict", verdict_names[ruling->verdict], "reason",
                     ruling->reason);
}
