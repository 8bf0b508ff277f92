/* The setters of a problem, and the one place where its rules and layers are validated. */
#include "base/problem.h"

#include <limits.h>

gw_problem gwi_problem_of(const gw_grid *cells)
{
    return (gw_problem){.cells = cells, .neighbors = 4, .threads = {1}, .vector_limit = INT_MAX};
}

gw_status gw_problem_new(const gw_grid *cells, const gw_hooks *hooks, gw_problem **problem)
{
    *problem = NULL;
    if (!cells)
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    *problem = gwi_keep(gwi_alloc(&run, 1, sizeof **problem));
    if (*problem)
        **problem = gwi_problem_of(cells);
    return gwi_end(&run);
}

void gw_problem_free(gw_problem *problem)
{
    gwi_free(problem);
}

static optional distance_of(double cells)
{
    bool in_range = cells >= 0 && cells <= GW_MAX_RADIUS;
    return (optional){true, in_range ? (int64_t)(2 * cells * MILLIONTHS + 1) / 2 : -1};
}

void gw_problem_set_goal(gw_problem *problem, gw_goal goal)
{
    problem->goal = goal;
}

void gw_problem_set_budget(gw_problem *problem, int64_t budget)
{
    problem->budget = (optional){true, budget};
}

void gw_problem_set_neighbors(gw_problem *problem, int neighbors)
{
    problem->neighbors = neighbors;
}

void gw_problem_set_radius(gw_problem *problem, double radius)
{
    problem->radius = distance_of(radius);
}

void gw_problem_set_spacing(gw_problem *problem, double spacing)
{
    problem->spacing = distance_of(spacing);
}

void gw_problem_set_shape(gw_problem *problem, gw_shape shape)
{
    problem->shape = (optional){true, shape};
}

void gw_problem_set_walls(gw_problem *problem, gw_walls walls)
{
    problem->walls = walls;
}

void gw_problem_set_sites(gw_problem *problem, const gw_grid *sites)
{
    problem->sites = sites;
}

void gw_problem_set_targets(gw_problem *problem, const gw_grid *targets)
{
    problem->targets = targets;
}

void gw_problem_set_pins(gw_problem *problem, const gw_grid *pins)
{
    problem->pins = pins;
}

void gw_problem_set_start(gw_problem *problem, const gw_grid *start)
{
    problem->start = start;
}

void gw_problem_set_weights(gw_problem *problem, const uint32_t *weights)
{
    problem->weights = weights;
}

void gw_problem_set_demand(gw_problem *problem, const uint32_t *demand)
{
    problem->demand = demand;
}

void gw_problem_set_method(gw_problem *problem, gw_method method)
{
    problem->method = method;
}

void gw_problem_set_seed(gw_problem *problem, uint64_t seed)
{
    problem->seed = seed;
}

void gw_problem_set_certificate(gw_problem *problem, bool wanted)
{
    problem->certificate = wanted;
}

void gw_problem_set_ways(gw_problem *problem, bool wanted)
{
    problem->ways = wanted;
}

void gw_problem_set_vector_limit(gw_problem *problem, int bits)
{
    problem->vector_limit = bits;
}

void gw_problem_set_threads(gw_problem *problem, int threads, gw_parallel *parallel, void *context)
{
    problem->threads = (lent_threads){threads, parallel, context};
}

static const char *value_out_of_range(const gw_problem *problem)
{
    gw_shape shape = shape_of(problem);
    if (problem->goal != GW_MOST && problem->goal != GW_FEWEST && problem->goal != GW_COVER)
        return "the goal is unknown";
    if (shape != GW_CIRCLE && shape != GW_DIAMOND && shape != GW_SQUARE)
        return "the shape is unknown";
    if (problem->walls != GW_IGNORE && problem->walls != GW_SIGHT && problem->walls != GW_WALK)
        return "the rule for walls is unknown";
    if (problem->neighbors != 4 && problem->neighbors != 8)
        return "neighbors must be 4 or 8";
    if (problem->radius.value < 0 || problem->spacing.value < 0)
        return "radius and spacing must be from 0 to 64";
    if (problem->budget.value < 0)
        return "budget must be 0 or more";
    if (problem->threads.count < 1 || problem->threads.count > GW_MAX_THREADS)
        return "threads must be from 1 to 1024";
    if (problem->threads.count > 1 && !problem->threads.parallel)
        return "threads need a function that lends them";
    return NULL;
}

conflict gwi_rules_conflict(const gw_problem *problem)
{
    const char *bad_value = value_out_of_range(problem);
    bool cover = problem->goal == GW_COVER;
    if (bad_value)
        return (conflict){GW_BAD_VALUE, bad_value};
    if (!cover && (problem->budget.given || problem->demand))
        return (conflict){GW_NEEDS_COVER, "a budget and demand need GW_COVER"};
    if (problem->goal == GW_MOST && (problem->radius.given || problem->targets))
        return (conflict){GW_NEEDS_DEFENCE, "a radius and targets need GW_FEWEST or GW_COVER"};
    if (cover && !problem->budget.given)
        return (conflict){GW_NEEDS_BUDGET, "GW_COVER needs a budget"};
    if (cover && problem->weights)
        return (conflict){GW_WEIGHTED_COVER, "GW_COVER takes demand, and no weights"};
    if (problem->walls == GW_WALK && problem->shape.given)
        return (conflict){GW_SHAPED_WALK, "GW_WALK takes no shape"};
    return (conflict){GW_NO_CONFLICT};
}

static bool amounts_in_range(const uint32_t *amounts, const gw_grid *cells)
{
    bool past = false;
    for (size_t i = 0; amounts && i < (size_t)cells->height * (size_t)cells->width; i++)
        past |= amounts[i] > GW_MAX_WEIGHT;
    return !past;
}

static const char *misfit_of_layers(const gw_problem *problem)
{
    const gw_grid *cells = problem->cells;
    const gw_grid *layers[] = {problem->pins, problem->sites, problem->targets, problem->start};
    for (size_t i = 0; i < sizeof layers / sizeof layers[0]; i++)
        if (layers[i] && !same_size(layers[i], cells))
            return "every layer must have the board's size";
    if (problem->pins && !gwi_grid_within(problem->pins, cells))
        return "a pin stands on a removed cell";
    if (!amounts_in_range(problem->weights, cells) || !amounts_in_range(problem->demand, cells))
        return "weights and demand must be at most 1000000000";
    return NULL;
}

conflict gwi_stated_conflict(const gw_problem *problem)
{
    conflict found = gwi_rules_conflict(problem);
    const char *misfit = found.kind ? NULL : misfit_of_layers(problem);
    return misfit ? (conflict){GW_BAD_VALUE, misfit} : found;
}
