/*
 * One request, from bytes in to bytes out. HTTP and the command line both do this:
 *
 *     call_begin, call_choose, set the arguments, fill `body`, call_run,
 *     use `reply` or `problem`, call_end
 *
 * A call points into itself, so it must not move. One thread at a time may use it.
 */
#ifndef API_CALL_H
#define API_CALL_H

#include "base/buffer.h"
#include "parameters.h"

typedef struct limits {
    int64_t max_cells;
    double timeout; /* seconds; 0 for none */
    budget *budget;
} limits;

typedef enum stage { STAGE_PARSE, STAGE_SOLVE, STAGE_RENDER, STAGE_DONE } stage;

/* How long the next stage can take, judged by its size and method. */
typedef enum effort {
    EFFORT_TINY,  /* a fraction of a millisecond */
    EFFORT_BRIEF, /* some tens of milliseconds */
    EFFORT_ANY
} effort;

typedef enum verdict { NO_VERDICT, ACCEPTED, WRONG, MALFORMED, UNPROVEN } verdict;

extern const char *const verdict_names[];

typedef struct ruling {
    verdict verdict;
    char reason[DETAIL_SIZE];
    gw_grid *marked; /* the answer's guardians or land, if its grid could be read */
    bool valid;      /* a placement that obeys the rules, optimal or not */
    gw_census census;
} ruling;

typedef struct call call;

typedef struct operation {
    const char *command; /* on the command line */
    const char *method, *path;
    bool (*stages[STAGE_DONE])(call *call);
    effort (*effort)(const call *call); /* of all that follows parsing */
} operation;

extern const operation operations[OPERATION_COUNT];

struct call {
    /* The request. */
    const operation *operation;
    arguments arguments;
    format usual_format; /* where no parameter names one */
    buffer body;
    bool labelled_as_form; /* curl -d does that, and strips line ends from files */
    buffer answer;         /* for a check, where the body is the jury's input instead */
    bool separate_answer;
    int64_t max_cells;
    meter meter;
    /* The work. */
    stage stage;
    gw_grid *cells, *pins;
    buffer weights;
    gw_placement placement;
    gw_map map;
    ruling ruling;
    /* The outcome. */
    double began, seconds[STAGE_DONE];
    problem problem;
    buffer reply;
};

/* Call it once, before any thread starts. */
void calls_prepare(void);

/* The deadline counts from now. */
void call_begin(call *call, const limits *limits);
void call_choose(call *call, operation_id operation);

/* Replies with the Tiled tile set, which needs no operation. */
bool call_tile_set(call *call);

bool call_set(call *call, span name, span value);

/* Runs the stages that need no more than `allowed`. Returns whether the call is finished. */
bool call_run(call *call, effort allowed);

effort call_effort(const call *call);
format call_format(const call *call);

/* Frees all but the reply and the problem. */
void call_shed(call *call);
void call_end(call *call);

/* For the stages. */

static inline int64_t argument(const call *call, slot slot)
{
    return call->arguments.value[slot];
}

static inline bool is_given(const call *call, slot slot)
{
    return call->arguments.given[slot];
}

/* Refuses a size past the limits. */
bool call_admits(call *call, int64_t height, int64_t width);

/* Makes a grid, if its size is within the limits. */
bool call_new_grid(call *call, int64_t height, int64_t width, gw_grid **grid);

#endif
