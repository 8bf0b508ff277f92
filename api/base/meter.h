/* What one request may spend: its share of a memory budget, and its time. */
#ifndef API_METER_H
#define API_METER_H

#include "base/problem.h"
#include "gridward.h"

#include <stdatomic.h>

/* Shared by all requests. */
typedef struct budget {
    size_t limit;
    atomic_size_t used;
} budget;

/* How the program steps in. To abort, it records a problem first. */
typedef gw_order supervisor(void *context, const gw_progress *progress);

typedef struct meter {
    problem *problem; /* every refusal is recorded here */
    budget *budget;
    size_t held;
    double timeout, deadline; /* in seconds; 0 for none */
    supervisor *supervise;    /* optional */
    void *context;
    double search_seconds;
    double render_seconds;  /* an estimate */
    double search_end;      /* set once the search has a placement */
    const int64_t *to_beat; /* optional: a search ends once this value is proven best, or beaten */
    size_t unpolled;
} meter;

/* Seconds on a clock that never goes back. */
double clock_now(void);

/* The hooks through which the core draws on this meter. */
gw_hooks meter_hooks(meter *meter);

/* Refuses bytes that would not fit even if no other request held any. */
bool meter_could_hold(meter *meter, size_t bytes);

bool meter_reserve(meter *meter, size_t bytes);
void meter_release(meter *meter, size_t bytes);

/* When work that can stop early must, for its reply to be in time. 0 if there is no deadline. */
double meter_last_call(const meter *meter);

/* Says whether to go on: the deadline has not passed, and the supervisor does not object. */
bool meter_check(meter *meter);

/* Accounts for bytes read or written, and checks now and then. */
bool meter_tick(meter *meter, size_t bytes);

/* For when malloc itself fails. Returns false. */
bool meter_out_of_memory(meter *meter);

/* Returns whether the core succeeded. If not, there is a problem on record. */
bool meter_accepts(meter *meter, gw_status status);

#endif
