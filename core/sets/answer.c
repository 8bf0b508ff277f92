#include "sets/solver.h"

#include <stdlib.h>

static int compare_sets(const void *a, const void *b)
{
    return *(const int *)a - *(const int *)b;
}

void gwi_sort_sets(int *sets, int count)
{
    qsort(sets, (size_t)count, sizeof *sets, compare_sets);
}

void gwi_finish_answer(solver *solver, int count, int64_t worth)
{
    sets_answer *answer = solver->answer;

    gwi_sort_sets(answer->chosen, count);
    answer->count = count;
    answer->worth = worth;
    answer->cost = 0;
    for (int i = 0; i < count; i++)
        answer->cost += solver->sets->costs[answer->chosen[i]];
    solver->run->work += 8 * (int64_t)count;
}

void gwi_announce(const solver *solver)
{
    if (solver->request->improved && solver->run->status == GW_OK)
        solver->request->improved(solver->request->context, solver->answer);
}
