#include "guardians/task.h"

task gwi_task_of(const gw_problem *problem)
{
    return (task){.problem = problem,
                  .goal = problem->goal,
                  .weights = problem->weights,
                  .defence = gwi_defence_rule(problem),
                  .clash = gwi_clash_rule(problem),
                  .cells = problem->cells};
}

bool gwi_has_neighbor_rule(const task *task)
{
    const gw_problem *problem = task->problem;
    if (!is_neighbor_rule(task->clash) || task->goal == GW_COVER)
        return false;
    return task->goal == GW_MOST ||
           (same_rule(task->defence, task->clash) && holds_every_cell(problem, problem->sites) &&
            holds_every_cell(problem, problem->targets));
}

bool gwi_is_bipartite(const task *task)
{
    return task->goal == GW_MOST && gwi_has_neighbor_rule(task) && !reaches_corners(task->clash);
}

/* `first` is the first pin in reading order that attacks another, so the other comes later. */
static bool fail_on_pins(const task *task, spot first)
{
    static const spot later[] = {{0, 1}, {1, -1}, {1, 0}, {1, 1}};
    for (size_t k = 0; k < sizeof later / sizeof *later; k++) {
        spot other = {first.row + later[k].row, first.column + later[k].column};
        bool touches = reaches_corners(task->clash) || !later[k].row || !later[k].column;
        if (touches && bit_at(task->problem->pins, other.row, other.column)) {
            task->solution->cause = (gw_cause){first.row, first.column, other.row, other.column};
            break;
        }
    }
    return gwi_fail(task->run, GW_PINS_ATTACK);
}

bool gwi_remove_pins(task *task)
{
    const gw_grid *pins = task->problem->pins;
    if (!pins && !task->problem->sites)
        return true;
    gw_grid *rest = gwi_grid_masked(task->run, task->cells, task->problem->sites);
    for (ptrdiff_t i = 0; rest && pins && i < word_count(rest); i++) {
        uint64_t hit = attacked(pins, i, task->clash);
        if (hit & pins->words[i])
            return fail_on_pins(task, first_in_word(pins, i, hit & pins->words[i]));
        rest->words[i] &= ~(hit | pins->words[i]);
        task->guardians->words[i] = pins->words[i];
    }
    task->cells = rest;
    return rest != NULL;
}

void gwi_defend_rest(const task *task)
{
    gw_grid *guardians = task->guardians;
    for (ptrdiff_t i = 0; i < word_count(guardians); i++) {
        uint64_t needy = task->cells->words[i] & ~guardians->words[i];
        needy &= ~attacked(guardians, i, task->clash);
        while (needy) {
            uint64_t first = needy & -needy;
            guardians->words[i] |= first;
            needy &= ~(first | first << 1);
        }
    }
}
