/* Arrays that grow in a run's memory. All zero is an empty list. */
#ifndef GRIDWARD_COVERAGE_LIST_H
#define GRIDWARD_COVERAGE_LIST_H

#include "base/run.h"

#include <stdlib.h>
#include <string.h>

#define LIST_OF(type)                                                                              \
    struct {                                                                                       \
        type *items;                                                                               \
        size_t count, capacity;                                                                    \
    }

typedef LIST_OF(int) int_list;
typedef LIST_OF(double) double_list;

/* `items` is the address of the list's pointer. */
static inline bool make_room(gwi_run *run, void *items, size_t *capacity, size_t count, size_t size)
{
    if (count <= *capacity)
        return true;
    size_t larger = count + count / 2 + 8;
    void *memory;
    memcpy(&memory, items, sizeof memory);
    memory = gwi_resize(run, memory, larger, size);
    if (!memory)
        return false;
    memcpy(items, &memory, sizeof memory);
    *capacity = larger;
    return true;
}

#define RESERVE(run, list, total)                                                                  \
    make_room(run, &(list)->items, &(list)->capacity, total, sizeof *(list)->items)

/* If there is no memory the item is lost, and the run has failed. */
#define PUSH(run, list, ...)                                                                       \
    (RESERVE(run, list, (list)->count + 1) ? (void)((list)->items[(list)->count++] = __VA_ARGS__)  \
                                           : (void)0)

static inline void sort_items(void *items, size_t count, size_t size,
                              int (*compare)(const void *, const void *))
{
    if (count > 1)
        qsort(items, count, size, compare);
}

#define SORT(list, compare) sort_items((list)->items, (list)->count, sizeof *(list)->items, compare)

/* For comparing functions: -1, 0 or 1. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static inline int compare_ints(const void *a, const void *b)
{
    return ORDER(*(const int *)a, *(const int *)b);
}

static inline int compare_doubles(const void *a, const void *b)
{
    return ORDER(*(const double *)a, *(const double *)b);
}

#endif
