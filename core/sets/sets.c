#include "sets/sets.h"

#include "sets/room.h"

bool gwi_sets_begin(sets *sets, gwi_run *run, int set_count)
{
    *sets = (struct sets){run, set_count};
    sets->costs = gwi_alloc(run, (size_t)set_count, sizeof *sets->costs);
    sets->groups = gwi_alloc(run, (size_t)set_count, sizeof *sets->groups);
    if (!gwi_tick(run, (size_t)set_count))
        return false;
    for (int set = 0; set < set_count; set++) {
        sets->costs[set] = 1;
        sets->groups[set] = set;
    }
    return true;
}

void gwi_sets_end(sets *sets)
{
    gwi_free(sets->costs);
    gwi_free(sets->groups);
    gwi_free(sets->rows);
    gwi_free(sets->intervals);
}

bool gwi_sets_add_row(sets *sets, const int *members, int count, int need, int64_t worth)
{
    assert(need >= 1 && need <= MOST_NEED && worth >= 0);
    gwi_run *run = sets->run;
    if (!MAKE_ROOM(run, sets->rows, sets->row_capacity, sets->row_count + 1) ||
        !MAKE_ROOM(run, sets->intervals, sets->interval_capacity,
                   (int64_t)sets->interval_count + count))
        return false;
    for (int i = 0; i < count; i++) {
        assert(members[i] > (i ? members[i - 1] : -1) && members[i] < sets->set_count);
        if (!i || members[i] != members[i - 1] + 1)
            sets->intervals[sets->interval_count++].first = members[i];
        sets->intervals[sets->interval_count - 1].end = members[i] + 1;
    }
    sets->rows[sets->row_count++] = (set_row){sets->interval_count, count, need, worth};
    sets->entry_count += count;
    return gwi_tick(run, (size_t)count / 2 + 4);
}
