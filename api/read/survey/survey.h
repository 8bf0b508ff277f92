/* Surveys: a drawing, a robot's map or heights, as part of a plan. */
#ifndef API_SURVEY_H
#define API_SURVEY_H

#include "read/plan/plan.h"

enum { MOST_FRAME_BYTES = 16 << 10 };

typedef struct survey_options {
    span frame;                /* a world file or a ROS map's YAML; empty if there is none */
    double resolution, relief; /* 0 where they are not given */
    bool wants_backdrop;
    bool is_backdrop_only; /* nothing is traced */
} survey_options;

/*
 * Reads a picture, heights or a reply of /islands into a plan that is not yet settled, and settles
 * it. Any other bytes are refused, with the way to convert them where there is one.
 */
bool read_survey(plan *plan, span bytes, const survey_options *options);

/* Adds the floor that a settled plan's walls and doors enclose, and refuses if there is none. */
bool enclose_floor(plan *plan, double close);

/* Whether the text is meant as a ROS map's YAML. */
bool is_ros_yaml(span text);

/* Appends the `image` of such a text, and a NUL. */
bool ros_image_name(span yaml, buffer *name);

#endif
