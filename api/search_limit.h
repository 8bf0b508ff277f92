/* When a search stops, how many threads it has, and what the program hears of it meanwhile. */
#ifndef API_SEARCH_LIMIT_H
#define API_SEARCH_LIMIT_H

#include "operation.h"

typedef struct search_limit {
    scope *scope;
    const host *host;
    int threads;
    int64_t effort;         /* units of work, or GW_UNTIL_TOLD to go by the clock: */
    double seconds;         /* from the start of solving */
    double render_seconds;  /* to be left before the deadline */
    const int64_t *to_beat; /* optional: it also ends once this value is proven best, or beaten */
    bool shows_guardians;   /* to the observer */
    double began, end, next_report;
} search_limit;

extern const parameter time_limit_parameter, effort_parameter, threads_parameter;
#define SEARCH_LIMIT_PARAMETERS &time_limit_parameter, &effort_parameter, &threads_parameter

/* Refuses a limit that is past the request's timeout. */
bool read_search_limit(const request *request, search_limit *limit);

/*
 * Starts the clock. Returns the scope's hooks, which also report on a search and end it at the
 * limit. That must outlive what they allocate.
 */
gw_hooks start_search(search_limit *limit);

#endif
