/* What the readers of surveys share. */
#ifndef API_SURVEY_READING_H
#define API_SURVEY_READING_H

#include "read/raster.h"
#include "read/survey/survey.h"

#include <math.h>

#define REFUSE_SURVEY(scope, ...) fail((scope)->error, INVALID_PLAN, __VA_ARGS__)

/* ---- ros.c ---- */

typedef enum ros_mode { TRINARY, SCALE, RAW, ROS_MODE_COUNT } ros_mode;

typedef struct ros_map {
    double resolution, x, y, yaw; /* the last three are those of the bottom left corner */
    double occupied_above, free_below;
    bool negate;
    ros_mode mode;
} ros_map;

bool read_ros_yaml(scope *scope, span yaml, ros_map *map);

/* Whether map_server gives the pixel an occupancy of 0. `alpha` is -1 in a picture with none. */
bool is_free_space(const ros_map *map, int grey, int alpha);

/* ---- frame_file.c ---- */

/* What a `frame` holds. It is all zero without one. */
typedef struct frame_file {
    bool is_world_file, is_ros;
    gw_frame world;
    ros_map ros;
} frame_file;

bool read_frame_file(scope *scope, span bytes, frame_file *file);

/* ---- place.c ---- */

box box_of_features(const plan *plan);

/*
 * Finds where the raster lies from the request, or else from its own file. Settles the plan, and
 * gives that frame in metres.
 */
bool place_raster(plan *plan, const raster *raster, const frame_file *file, double resolution,
                  gw_frame *frame);

/* ---- ink.c ---- */

enum { GREYS = 256 };

/* Whether a pixel counts, by some second value and then its grey. */
typedef bool pixel_table[][GREYS];

/* Gives each pixel the grey of its paper, as that second value. It may invert the picture. */
bool tell_ink(raster *picture, double pixel, buffer *paper, pixel_table is_ink);

/* ---- drawing.c ---- */

static const double COARSEST_TRACED = 0.5; /* metres a pixel */

static inline double pixel_side(const gw_frame *frame)
{
    return fmax(hypot(frame->across.x, frame->across.y), hypot(frame->down.x, frame->down.y));
}

bool trace_drawing(plan *plan, raster *picture, const gw_frame *frame);
bool trace_robot_map(plan *plan, const raster *picture, const gw_frame *frame, const ros_map *map);

/* ---- heights.c ---- */

/* Past these, a value is a mark for no data that the file does not declare, such as -9999. */
static const double LOWEST_GROUND = -9000, HIGHEST_GROUND = 30000;

bool read_ground(plan *plan, const raster *heights, gw_frame frame);

/* Reads a reply of /islands. */
bool read_world(plan *plan, node reply, const survey_options *options);

#endif
