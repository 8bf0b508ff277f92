/*
 * Covering by explicit sets. A set has a cost. A row lists the sets that count toward it, and is
 * met once `need` of them, from different groups, are chosen. Nothing here knows of grids or plans.
 */
#ifndef GRIDWARD_SETS_H
#define GRIDWARD_SETS_H

#include "base/run.h"

enum { MOST_NEED = 4, MOST_SET_COST = 1000000000 };

/* The limit on the worth of all rows together. */
#define MOST_TOTAL_WORTH (INT64_C(1) << 50)

/* The sets from `first` up to, but not including, `end`. */
typedef struct set_interval {
    int first, end;
} set_interval;

typedef struct set_row {
    int end;       /* of its intervals; they begin where the row before ends */
    int size;      /* the number of its members */
    int need;      /* 1 to MOST_NEED */
    int64_t worth; /* 0 or more. CHEAPEST_COVER ignores it */
} set_row;

typedef struct sets {
    gwi_run *run;
    int set_count, row_count, interval_count;
    /* By set, for the caller to change before it adds rows. */
    int64_t *costs; /* 1 to MOST_SET_COST; they begin as 1 */
    int *groups;    /* never falling, and below set_count; each set begins in a group of its own */
    int64_t entry_count; /* the members of all rows */
    set_row *rows;
    set_interval *intervals; /* a row takes the less memory and time, the fewer it has */
    int row_capacity, interval_capacity;
} sets;

bool gwi_sets_begin(sets *sets, gwi_run *run, int set_count);
void gwi_sets_end(sets *sets);

/*
 * Copies a row, whose members come in rising order. For CHEAPEST_COVER they must be of at least
 * `need` groups; the other goals leave such a row unmet. Returns false on failure.
 */
bool gwi_sets_add_row(sets *sets, const int *members, int count, int need, int64_t worth);

typedef enum sets_goal {
    CHEAPEST_COVER, /* the least cost that meets every row */
    MOST_WORTH,     /* the most worth of met rows, at a cost of at most `amount` */
    CHEAPEST_SHARE  /* the least cost at which the met rows are worth at least `amount` */
} sets_goal;

typedef struct sets_answer {
    int *chosen; /* in rising order. No one of them can be dropped without loss */
    int count;
    int64_t cost, worth; /* of the chosen sets, and of the rows that they meet */
    int64_t bound;       /* proven: under any answer's cost, or for MOST_WORTH over its worth */
} sets_answer;

typedef struct sets_request {
    sets_goal goal;
    int64_t amount;
    const int *start; /* optional, in any order. If it is valid, the answer is no worse */
    int start_count;
    uint64_t seed;
    void *context;
    /*
     * Optional, for CHEAPEST_COVER. It is shown a choice that meets all rows so far, in rising
     * order, and may add rows. It refuses the choice if that misses one of them. Only a choice that
     * it accepts becomes an answer, and must meet every later row. There may be no rows at first.
     * The callback ticks the run for its own work.
     */
    bool (*accepts)(void *context, const int *chosen, int count);
    /* Optional. Told of the first answer, and of each better one or bound. */
    void (*improved)(void *context, const sets_answer *answer);
} sets_request;

/*
 * Finds a first answer whatever the work limit, and improves it while gwi_may_search and the bound
 * allow. `answer->chosen` is memory of the run. Returns false on failure, which is GW_SHARE_UNMET
 * if all sets together are worth less than the share; `answer->worth` is then what they are worth.
 */
bool gwi_sets_solve(sets *sets, const sets_request *request, sets_answer *answer);

#endif
