/* gw_place_guardians and its structs, as a wrapper around a problem and its solution. */
#include "guardians/engine.h"

enum { EFFORT_WITHOUT_HOOK = 2000, PATIENCE_WITH_HOOK = 10000 };

static gw_problem problem_of(const gw_board *board, const gw_guardians_options *options)
{
    gw_problem problem = gwi_problem_of(board->cells);
    problem.pins = board->pins;
    problem.weights = board->weights;
    if (options) {
        problem.goal = options->goal;
        problem.neighbors = options->neighbors ? options->neighbors : problem.neighbors;
        problem.method = options->method;
        problem.certificate = options->certificate;
        problem.ways = options->ways;
        problem.seed = options->seed;
    }
    return problem;
}

/* With no layers but weights, the rules and the engines never look at the board. */
const char *gw_guardians_conflict(const gw_guardians_options *options, bool weighted)
{
    static const uint32_t any_weights[1];
    gw_problem problem = problem_of(&(gw_board){.weights = weighted ? any_weights : NULL}, options);
    conflict found = gwi_rules_conflict(&problem);
    return found.kind ? found.text : gwi_engine_conflict(&problem).text;
}

gw_status gw_place_guardians(const gw_board *board, const gw_guardians_options *options,
                             const gw_hooks *hooks, gw_placement *placement)
{
    *placement = (gw_placement){0};
    if (!board || !board->cells)
        return GW_INVALID;
    gw_problem problem = problem_of(board, options);
    int64_t effort = hooks && hooks->poll ? GW_UNTIL_TOLD : EFFORT_WITHOUT_HOOK;
    problem.patience = effort == GW_UNTIL_TOLD ? PATIENCE_WITH_HOOK : 0;
    gw_solution *solution;
    gw_status status = gw_solve(&problem, effort, hooks, &solution, NULL);
    if (status != GW_OK)
        return status;
    *placement = (gw_placement){solution->guardians, solution->count,    solution->value,
                                solution->bound,     solution->gap == 0, solution->method,
                                solution->across,    solution->down,     solution->ways};
    gwi_free(solution->coverage);
    gwi_free(solution);
    return GW_OK;
}

void gw_placement_free(gw_placement *placement)
{
    gwi_free(placement->guardians);
    gwi_free(placement->across);
    gwi_free(placement->down);
    gwi_free(placement->ways);
    *placement = (gw_placement){0};
}
