/* The stages of each operation. A stage that returns false has recorded a problem. */
#ifndef API_OPERATIONS_H
#define API_OPERATIONS_H

#include "call.h"

bool parse_guardians(call *call);
bool solve_guardians(call *call);
bool render_guardians(call *call);
effort guardians_effort(const call *call);

bool parse_islands(call *call);
bool solve_islands(call *call);
bool render_islands(call *call);
effort islands_effort(const call *call);

bool parse_placement(call *call);
bool judge_placement(call *call);
bool render_placement_ruling(call *call);

bool parse_map(call *call);
bool judge_map(call *call);
bool render_map_ruling(call *call);
effort map_check_effort(const call *call);

/* What the operations share. */

/* The effort of solving a grid of so many cells by a fast method, and of writing the reply. */
effort effort_for(const call *call, int64_t cells);

/* A generous estimate of the time to draw the reply; 0 unless it is a picture. */
double picture_seconds(const call *call, int64_t cells);

bool refuse_idle_scale(call *call);

/* Writes the verdict and its reason as text, or as the first members of a JSON object. */
bool write_verdict(call *call);

gw_board board_of(const call *call);
gw_guardians_options guardians_options_of(const call *call);

/* Checks time_limit against the timeout, and hands it to the meter. */
bool apply_time_limit(call *call);

/* Names the first two pins that attack each other, if there are any. */
bool refuse_attacking_pins(call *call, problem_code code);

/* Requires h, w and k, within the limits. */
bool require_map_size(call *call);

#endif
