/* Which of the fine samples a choice of sets leaves short of their need. */
#ifndef GRIDWARD_COVERAGE_TALLY_H
#define GRIDWARD_COVERAGE_TALLY_H

#include "coverage/planner.h"

typedef struct tally {
    planner *planner;
    sample *samples;
    audience audience;
    struct count {
        int places; /* of the chosen sets that reach it */
        int stamp;  /* of the place that was last counted */
        bool is_listed;
        bool is_settled; /* set this to keep it off the list */
    } * counts;
    int stamp;
    int_list chosen, missed;
    /* A search comes back to the same sets, so what they reach is kept, up to a limit. */
    int_list **reached; /* by set, or NULL */
    int_list remembered;
    size_t remembered_entries;
} tally;

bool gwi_tally_begin(tally *tally, planner *planner);
void gwi_tally_end(tally *tally);

/* Brings `missed` up to date for these sets, which rise, and the existing ones. */
bool gwi_tally_choice(tally *tally, const int *sets, size_t count);

bool gwi_tally_meets(const tally *tally, const row *row);

/*
 * Replaces a chosen set by another, unless a sample would fall short of its need. No other chosen
 * set is at the place of either. It leaves `chosen` as it was.
 */
bool gwi_tally_swap(tally *tally, int old, int next);

/* ---- centre.c ---- */

/*
 * Moves the devices of the tallied cover that may stand anywhere toward the middle of what they
 * reach. Those at the places of the `held` sets stay.
 */
void gwi_centre_devices(tally *tally, int_list *sets, const int_list *held);

#endif
