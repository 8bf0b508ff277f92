/* A brief try at a step whose time no estimate can tell, such as a search. Many end at once. */
#ifndef SERVER_TRIAL_H
#define SERVER_TRIAL_H

#include "call.h"

/* Whether the call's next step is such a one, and can be given up half way. */
bool may_try(const call *call, double estimated_seconds);

/*
 * Runs the step, with no progress events. Returns false if its time ran out: start the call over.
 * The seconds are of the thread's CPU time, so that a busy machine does not shorten a trial.
 */
bool try_step(call *call, double seconds);

#endif
