/* What drawing a map and checking one share. */
#ifndef API_ISLANDS_H
#define API_ISLANDS_H

#include "operation.h"

typedef struct map_size {
    int height, width;
    int64_t islands;
} map_size;

extern const parameter h_parameter, w_parameter, k_parameter, gap_parameter, border_parameter;

/* The three in the order of the judge's input. */
enum { SIZE_PARAMETER_COUNT = 3 };
extern const parameter *const size_parameters[SIZE_PARAMETER_COUNT];

/* Sets h, w and k from a body that is the judge's "H W K". */
bool read_map_size(request *request);

/* Whether any of h, w and k is given. */
bool mentions_map_size(const request *request);

/* Requires all three, within the limits. */
bool require_map_size(const request *request, map_size *size);

/* The state of islands_operation. */
typedef struct drawing {
    request *request;
    map_size size;
    gw_islands_options options;
    gw_terrain_options terrain_options;
    gw_world_options world_options;
    unsigned included,
        needs; /* sets of INCLUDE_*: what is asked for, and all that the reply uses */
    union {
        gw_world world;
        gw_terrain terrain; /* its first member */
        gw_map map;         /* and that one's, which is all that the other styles set */
    };
    gw_labels labels;
    gw_outlines outlines;
} drawing;

static inline int64_t cells_of(const drawing *drawing)
{
    return (int64_t)drawing->size.height * drawing->size.width;
}

static inline bool is_terrain(const drawing *drawing)
{
    return drawing->options.style == GW_TERRAIN;
}

static inline int64_t max_islands_of(const drawing *drawing)
{
    return gw_max_islands(drawing->size.height, drawing->size.width, &drawing->options);
}

/* Refuses, before any work, what no map of this size could give. Too many islands may pass. */
bool require_feasible(const drawing *drawing, bool says_impossible);

/* Explains GW_WISH_UNMET. */
bool fail_on_wish(const drawing *drawing);

/* What a parsed drawing will cost. */
double drawing_seconds(const void *state);
size_t drawing_bytes(const void *state);

/* The parameters of islands_operation. */
extern const parameter *const drawing_parameters[];
extern const parameter style_parameter, map_format_parameter;

/* Sets the options from the request, whose size is known, and refuses what does not go together. */
bool choose_options(drawing *drawing);

/* Refuses to include what is not among those INCLUDE_* that the reply's form offers. */
bool require_included_within(const drawing *drawing, unsigned offered);

#endif
