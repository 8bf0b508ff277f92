/* A part's core, as a program with a choice. */
#include "sets/solver.h"

#include "base/numbers.h"
#include "sets/room.h"

bool gwi_part_add_row(solver *solver, part *part, int row)
{
    if (!MAKE_ROOM(solver->run, part->rows, part->row_capacity, part->row_count + 1) ||
        !MAKE_ROOM(solver->run, solver->rows, solver->row_capacity, row + 1))
        return false;
    for (; solver->row_count <= row; solver->row_count++)
        solver->rows[solver->row_count] = (row_state){1};
    part->rows[part->row_count++] = row;
    return true;
}

static void free_core(part *part)
{
    gwi_choice_end(&part->choice);
    gwi_program_end(&part->core);
    gwi_free(part->core_sets);
    gwi_free(part->core_rows);
    *part = (struct part){part->rows, part->row_count, part->row_capacity, part->balance};
}

void gwi_part_end(part *part)
{
    free_core(part);
    gwi_free(part->rows);
    *part = (struct part){0};
}

/* The picked sets of an interval are an interval of columns, from its first set's rank to its
 * end's. */
static int rank_picked(solver *solver)
{
    int count = 0;
    for (int i = 0; i < solver->listed_count; i++) {
        int set = solver->listed[i];
        solver->ranks[set] = count;
        count += solver->picked[set];
        solver->ranks[set + 1] = count;
    }
    gwi_tick(solver->run, (size_t)solver->listed_count);
    return count;
}

static bool copy_row(const solver *solver, int row, program *program)
{
    const int *ranks = solver->ranks;
    const set_interval *at = intervals_of(solver->sets, row),
                       *end = intervals_end(solver->sets, row);
    gwi_tick(solver->run, (size_t)(end - at));
    for (; at < end; at++)
        if (ranks[at->first] < ranks[at->end] &&
            !gwi_add_members(program, ranks[at->first], ranks[at->end]))
            return false;
    return gwi_end_row(program, -solver->sets->rows[row].need);
}

bool gwi_program_of_picked(solver *solver, const part *part, program *program, int **columns)
{
    int count = rank_picked(solver);
    *columns = gwi_alloc(solver->run, (size_t)count, sizeof(int));
    if (!gwi_program_begin(program, solver->run, count, count))
        return false;
    program->most_entries = INT32_MAX;
    for (int i = 0; i < solver->listed_count; i++) {
        int set = solver->listed[i];
        if (solver->picked[set]) {
            (*columns)[solver->ranks[set]] = set;
            program->costs[solver->ranks[set]] = solver->costs[set];
        }
    }
    for (int i = 0; i < part->row_count; i++)
        if (!copy_row(solver, part->rows[i], program))
            return false;
    return true;
}

/* A core has so few sets that many rows look the same to it. */
static bool merge_rows(solver *solver, part *part)
{
    if (solver->request->goal == CHEAPEST_COVER)
        return true;
    part->core_rows = gwi_alloc(solver->run, (size_t)part->row_count, sizeof(int));
    return part->core_rows && gwi_merge_equal_rows(&part->core, part->core_rows);
}

static bool add_weights(solver *solver, part *part)
{
    int64_t *weights = gwi_alloc_zeroed(solver->run, (size_t)part->core.row_count, sizeof *weights);
    if (!weights)
        return false;
    for (int i = 0; i < part->row_count; i++)
        weights[core_row_of(part, i)] += solver->rows[part->rows[i]].weight;
    for (int row = 0; row < part->core.row_count && solver->run->status == GW_OK; row++)
        gwi_choice_add_row(&part->choice, weights[row]);
    gwi_free(weights);
    return solver->run->status == GW_OK;
}

bool gwi_build_core(solver *solver, part *part)
{
    assert(!part->core_sets);
    for (int i = 0; i < solver->listed_count; i++)
        solver->picked[solver->listed[i]] |= solver->held[solver->listed[i]];
    if (!gwi_program_of_picked(solver, part, &part->core, &part->core_sets) ||
        !merge_rows(solver, part) ||
        !gwi_choice_begin(&part->choice, &part->core, random_next(&solver->random)))
        return false;
    for (int column = 0; column < part->core.column_count; column++) {
        part->choice.columns[column].group = solver->sets->groups[part->core_sets[column]];
        if (solver->held[part->core_sets[column]])
            gwi_flip(&part->choice, column);
    }

    return add_weights(solver, part);
}

void gwi_drop_core(solver *solver, part *part)
{
    if (solver->run->status == GW_OK) {
        for (int column = 0; column < part->core.column_count; column++)
            solver->held[part->core_sets[column]] = is_chosen(&part->choice, column);
        for (int i = 0; i < part->choice.row_count && !part->core_rows; i++)
            solver->rows[part->rows[i]].weight = part->choice.rows[i].weight;
    }
    free_core(part);
}

/* The first column, from `low` on, whose set is not below `set`. */
static int column_from(const part *part, int low, int set)
{
    for (int high = part->core.column_count; low < high;) {
        int middle = low + (high - low) / 2;
        if (part->core_sets[middle] < set)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool gwi_extend_core(solver *solver, part *part)
{
    const sets *sets = solver->sets;
    int row = part->rows[part->row_count - 1], column = 0, groups = 0, last_group = -1;
    for (const set_interval *at = intervals_of(sets, row); at < intervals_end(sets, row); at++) {
        solver->run->work += 8;
        for (column = column_from(part, column, at->first);
             column < part->core.column_count && part->core_sets[column] < at->end; column++) {
            groups += part->choice.columns[column].group != last_group;
            last_group = part->choice.columns[column].group;
            if (!gwi_add_member(&part->core, column))
                return false;
        }
    }
    return groups >= sets->rows[row].need && gwi_end_row(&part->core, -sets->rows[row].need) &&
           gwi_choice_add_row(&part->choice, solver->rows[row].weight);
}

void gwi_list_chosen(const part *part, int *sets)
{
    for (int i = 0; i < part->choice.chosen_count; i++)
        sets[i] = part->core_sets[part->choice.chosen[i]];
}
