/*
 * One request, from bytes in to bytes out. HTTP and the command line both do this:
 *
 *     call_begin, request_choose, fill in the request, call_run, use `reply` or `error`, call_end
 *
 * A call points into itself, so it must not move. One thread at a time may use it.
 */
#ifndef API_CALL_H
#define API_CALL_H

#include "operation.h"

typedef enum stage { STAGE_PARSE, STAGE_SOLVE, STAGE_RENDER, STAGE_DONE, STAGE_COUNT } stage;

typedef struct call {
    error error;
    scope scope;
    request request;
    stage stage; /* the next to run */
    void *state; /* the operation's own */
    double began, stage_began, seconds[STAGE_COUNT];
    buffer reply;
    bool is_parsed;
    bool keeps_inputs;                   /* after the parsing, so that it can start over */
    size_t given_count, given_text_used; /* of the arguments, before the body added its own */
} call;

/* Call it once, before any thread starts. */
void calls_prepare(void);

/* The deadline counts from now. */
void call_begin(call *call, const limits *limits);

/*
 * Estimates the seconds of the parsing, or after it of all that is left. It is judged from sizes
 * and methods alone, errs on the long side, and is infinite for a search.
 */
double call_estimate(const call *call);

/* An upper estimate of the further bytes that the next step takes. */
size_t call_memory(const call *call);

/* Runs the next of two steps: the parsing, and then the solving with the rendering. */
void call_step(call *call);

static inline bool call_is_finished(const call *call)
{
    return call->stage == STAGE_DONE || call->error.code;
}

/* Runs steps while the estimate is within `most_seconds`. Returns whether the call is finished. */
bool call_run(call *call, double most_seconds);

/* Whether the solving stage has run, with success or without. */
static inline bool call_has_solved(const call *call)
{
    return call->stage == STAGE_RENDER || call->stage == STAGE_DONE;
}

/*
 * Takes a call back to before its parsing, and clears its error. A parse that has failed or not yet
 * run still has its inputs.
 */
void call_start_over(call *call);

static inline bool call_can_start_over(const call *call)
{
    return call->keeps_inputs || !call->is_parsed;
}

/* Frees all but the reply, the arguments and the error. It may be called again. */
void call_release_work(call *call);
void call_end(call *call);

#endif
