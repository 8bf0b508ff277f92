/* The part `frame`: a world file, or a ROS map's YAML. */
#include "base/text.h"
#include "read/survey/reading.h"

#include <math.h>

enum { WORLD_FILE_NUMBERS = 6, LONGEST_NUMBER = 64 };

/* ArcGIS writes decimal commas where the locale has them. */
static bool read_world_number(span word, double *number)
{
    char copy[LONGEST_NUMBER];
    size_t length = span_length(word);
    if (length > sizeof copy)
        return false;
    char *comma = memchr(memcpy(copy, word.start, length), ',', length);
    if (comma)
        *comma = '.';
    return read_signed(span_from(copy, length), number) && isfinite(*number);
}

/* Two steps, and then the centre of the first pixel. */
static bool read_world_file(scope *scope, span text, gw_frame *frame)
{
    double n[WORLD_FILE_NUMBERS];
    for (int i = 0; i <= WORLD_FILE_NUMBERS; i++) {
        span word = take_word(&text);
        if (i < WORLD_FILE_NUMBERS ? !read_world_number(word, &n[i]) : !span_empty(word))
            return REFUSE_SURVEY(scope,
                                 "the frame must be a world file of six numbers or a ROS map's "
                                 "YAML, but after %d number%s it has %s",
                                 i, plural(i), span_empty(word) ? "nothing" : quote(word).text);
    }
    *frame = (gw_frame){
        {n[4] - (n[0] + n[2]) / 2, n[5] - (n[1] + n[3]) / 2}, {n[0], n[1]}, {n[2], n[3]}};
    return true;
}

bool read_frame_file(scope *scope, span bytes, frame_file *file)
{
    *file = (frame_file){0};
    if (span_empty(bytes))
        return true;
    if (span_length(bytes) > MOST_FRAME_BYTES)
        return fail(scope->error, PLAN_TOO_LARGE,
                    "the frame is past the limit of %d bytes; it must be a world file or a ROS "
                    "map's YAML",
                    MOST_FRAME_BYTES);
    buffer copy = {scope};
    bool read = normalise(&bytes, &copy);
    file->is_ros = span_find(bytes, ':');
    file->is_world_file = !file->is_ros;
    read = read && (file->is_ros ? read_ros_yaml(scope, bytes, &file->ros)
                                 : read_world_file(scope, bytes, &file->world));
    buffer_free(&copy);
    return read;
}
