/* Arrays that grow. */
#ifndef GRIDWARD_ROOM_H
#define GRIDWARD_ROOM_H

#include "base/run.h"

/* Returns the array with room for `count` items, or as it was on failure. */
static inline void *with_room(gwi_run *run, void *array, int *capacity, int64_t count, size_t size)
{
    int64_t wanted = count + count / 2 + 64;
    if (wanted > INT32_MAX)
        gwi_fail(run, GW_NO_MEMORY);
    void *grown = gwi_resize(run, array, (size_t)wanted, size);
    *capacity = grown ? (int)wanted : *capacity;
    return grown ? grown : array;
}

/* Whether the array has, or was given, room for `count` items. */
#define MAKE_ROOM(run, array, capacity, count)                                                     \
    ((count) <= (capacity) ||                                                                      \
     ((array) = with_room(run, array, &(capacity), count, sizeof *(array)),                        \
      (count) <= (capacity)))

#endif
