#include "guardians/task.h"

void gw_solution_free(gw_solution *solution)
{
    if (!solution)
        return;
    gwi_free(solution->guardians);
    gwi_free(solution->across);
    gwi_free(solution->down);
    gwi_free(solution->ways);
    gwi_free(solution->coverage);
    gwi_free(solution);
}

const gw_grid *gw_solution_guardians(const gw_solution *solution)
{
    return solution->guardians;
}

int64_t gw_solution_count(const gw_solution *solution)
{
    return solution->count;
}

int64_t gw_solution_value(const gw_solution *solution)
{
    return solution->value;
}

int64_t gw_solution_bound(const gw_solution *solution)
{
    return solution->bound;
}

bool gw_solution_optimal(const gw_solution *solution)
{
    return solution->value == solution->bound;
}

gw_method gw_solution_method(const gw_solution *solution)
{
    return solution->method;
}

const gw_grid *gw_solution_coverage(const gw_solution *solution)
{
    return solution->coverage;
}

int64_t gw_solution_targets(const gw_solution *solution)
{
    return solution->targets;
}

int64_t gw_solution_defended(const gw_solution *solution)
{
    return solution->defended;
}

const gw_grid *gw_solution_across(const gw_solution *solution)
{
    return solution->across;
}

const gw_grid *gw_solution_down(const gw_solution *solution)
{
    return solution->down;
}

const char *gw_solution_ways(const gw_solution *solution)
{
    return solution->ways;
}
