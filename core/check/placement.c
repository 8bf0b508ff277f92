/* The rules of a placement, cell by cell, written to be plainly right. */
#include "check/range.h"

typedef struct inspection {
    const gw_problem *problem;
    const gw_grid *guardians;
    range clash;
    /* The undefended targets; for GW_MOST, the sites where another guardian would fit. */
    gw_grid *unmet;
    int64_t unpinned; /* guardians met so far */
} inspection;

static bool layer_has(const gw_grid *layer, spot at, bool otherwise)
{
    return layer ? bit_at(layer, at.row, at.column) : otherwise;
}

static bool clear_reached_cells(inspection *inspection, range *range)
{
    const gw_grid *guardians = inspection->guardians, *cells = inspection->problem->cells;
    for (ptrdiff_t i = 0; i < word_count(cells); i++)
        for (uint64_t bits = guardians->words[i] & cells->words[i]; bits && gwi_tick(range->run, 1);
             bits &= bits - 1)
            gwi_clear_in_range(range, first_in_word(cells, i, bits), inspection->unmet);
    return range->run->status == GW_OK;
}

static gw_fault_kind judge_guardian(inspection *inspection, spot at, spot *other)
{
    const gw_problem *problem = inspection->problem;
    bool pinned = layer_has(problem->pins, at, false);
    if (!bit_at(problem->cells, at.row, at.column))
        return GW_OFF_BOARD;
    if (!pinned && !layer_has(problem->sites, at, true))
        return GW_OFF_SITE;
    if (gwi_first_in_range(&inspection->clash, at, inspection->guardians, other))
        return GW_ATTACK;
    inspection->unpinned += !pinned;
    bool over_budget = problem->goal == GW_COVER && inspection->unpinned > problem->budget.value;
    return over_budget ? GW_OVER_BUDGET : GW_NO_FAULT;
}

static gw_fault_kind judge_cell(inspection *inspection, spot at, spot *other)
{
    const gw_problem *problem = inspection->problem;
    if (bit_at(inspection->guardians, at.row, at.column))
        return judge_guardian(inspection, at, other);
    if (layer_has(problem->pins, at, false) && bit_at(problem->cells, at.row, at.column))
        return GW_PIN_MISSING;
    bool unmet = problem->goal != GW_COVER && bit_at(inspection->unmet, at.row, at.column);
    return unmet ? GW_UNDEFENDED : GW_NO_FAULT;
}

static gw_fault first_fault(inspection *inspection, gwi_run *run)
{
    const gw_grid *cells = inspection->problem->cells;
    for (spot at = {0, 0}; at.row < cells->height; at.row++) {
        for (at.column = 0; at.column < cells->width && gwi_tick(run, 1); at.column++) {
            spot other;
            gw_fault_kind kind = judge_cell(inspection, at, &other);
            if (kind == GW_ATTACK)
                return (gw_fault){kind, at.row, at.column, other.row, other.column};
            if (kind != GW_NO_FAULT)
                return (gw_fault){kind, at.row, at.column};
        }
    }
    return (gw_fault){GW_NO_FAULT};
}

static gw_status inspect(const gw_problem *problem, const gw_grid *guardians, const gw_hooks *hooks,
                         gw_report *report)
{
    gwi_run run;
    gwi_begin(&run, hooks);
    bool most = problem->goal == GW_MOST;
    inspection inspection = {problem, guardians};
    range defence;
    inspection.unmet =
        gwi_grid_masked(&run, problem->cells, most ? problem->sites : problem->targets);
    if (!inspection.unmet || !gwi_clash_range(&inspection.clash, &run, problem) ||
        !gwi_defence_range(&defence, &run, problem))
        return gwi_end(&run);
    int64_t targets = gw_grid_count(inspection.unmet);
    int64_t demand = gwi_grid_total(inspection.unmet, problem->demand);
    if (!clear_reached_cells(&inspection, most ? &inspection.clash : &defence))
        return gwi_end(&run);
    report->fault = first_fault(&inspection, &run);
    report->count = gw_grid_count(guardians);
    report->value = problem->goal == GW_COVER
                        ? demand - gwi_grid_total(inspection.unmet, problem->demand)
                        : gwi_grid_total(guardians, problem->weights);
    report->targets = most ? 0 : targets;
    report->defended = most ? 0 : targets - gw_grid_count(inspection.unmet);
    return gwi_end(&run);
}

static bool can_inspect(const gw_problem *problem, const gw_grid *guardians)
{
    return problem && guardians && same_size(problem->cells, guardians) &&
           !gwi_stated_conflict(problem).kind;
}

gw_status gw_check(const gw_problem *problem, const gw_grid *guardians, const gw_hooks *hooks,
                   gw_report *report)
{
    *report = (gw_report){0};
    return can_inspect(problem, guardians) ? inspect(problem, guardians, hooks, report)
                                           : GW_INVALID;
}

gw_status gw_check_coverage(const gw_problem *problem, const gw_grid *guardians,
                            const gw_hooks *hooks, gw_grid **coverage)
{
    *coverage = NULL;
    if (!can_inspect(problem, guardians))
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    inspection inspection = {problem, guardians, .unmet = gwi_grid_copy(&run, problem->cells)};
    range defence;
    if (inspection.unmet && gwi_defence_range(&defence, &run, problem) &&
        clear_reached_cells(&inspection, &defence)) {
        *coverage = gwi_keep(inspection.unmet);
        for (ptrdiff_t i = 0; i < word_count(*coverage); i++)
            (*coverage)->words[i] ^= problem->cells->words[i];
    }
    return gwi_end(&run);
}

gw_status gw_check_placement(const gw_board *board, const gw_grid *guardians, int neighbors,
                             const gw_hooks *hooks, gw_fault *fault)
{
    *fault = (gw_fault){0};
    if (!board || !board->cells || !guardians || !same_size(board->cells, guardians) ||
        (board->pins && !same_size(board->pins, guardians)))
        return GW_INVALID;
    gw_problem problem = gwi_problem_of(board->cells);
    problem.pins = board->pins;
    problem.neighbors = neighbors ? neighbors : problem.neighbors;
    gw_report report = {0};
    gw_status status = gwi_rules_conflict(&problem).kind
                           ? GW_INVALID
                           : inspect(&problem, guardians, hooks, &report);
    *fault = report.fault;
    return status;
}
