/* Calls into the API layer, with no server. */
#ifndef TESTS_CALLS_H
#define TESTS_CALLS_H

#include "call.h"

/* Begins a call with the default limits. `query` is as in a URL, but not percent-encoded. */
call *new_call(operation_id operation, const char *query, span body);

/* Begins a check as the command line does, with the jury's input and the answer apart. */
call *new_check(operation_id operation, const char *query, const char *input, span answer);

/* Runs a call to its end. Its reply, if it has one, then ends in a NUL that is not counted. */
call *finished(call *call);

static inline call *run_call(operation_id operation, const char *query, const char *body)
{
    return finished(new_call(operation, query, span_of(body)));
}

/* Also requires that the call gives back all of its budget. */
void free_call(call *call);

#endif
