/*
 * A part as a 0/1 program. Each target is a row that needs a site; with a budget it may take a
 * column of its own instead, which costs its demand. The spacing is rows of cliques, enough of them
 * that every two sites that clash share one.
 */
#include "guardians/cover/parts.h"

#include <stdlib.h>
#include <string.h>

typedef struct model {
    cover *cover;
    const part *part;
    program *program;
    /* For the spacing, as rows of bits by site: its rivals, and those in no clique with it yet. */
    size_t words;
    uint64_t *rivals, *unmatched, *common;
    spot *spots;
    int64_t *candidates;
} model;

/* The position of the first of the part's sites that is not below a cell. */
static int first_site_from(const part *part, int cell)
{
    int low = 0, high = part->site_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (part->sites[middle] < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Like next_in_window, over the part's sites. `cell` is the site's column in the program. */
static bool next_column(const part *part, window window, cursor *at)
{
    for (at->cell++;; at->cell++) {
        while (!at->rest || at->cell == part->site_count ||
               part->sites[at->cell] >> 4 != at->block) {
            if (at->next == window.count)
                return false;
            at->block = block_of(window, at->next);
            at->rest = window.pieces[at->next++].cells;
            at->cell = first_site_from(part, at->block * BLOCK_CELLS);
        }
        if (at->rest >> (part->sites[at->cell] & 15) & 1)
            return true;
    }
}

static bool add_target_rows(const model *model)
{
    const part *part = model->part;
    program *program = model->program;
    bool may_skip = program->column_count > part->site_count;
    for (int i = 0; i < part->target_count; i++) {
        window window = window_of(&model->cover->defence, part->targets[i]);
        for (cursor at = {0}; next_column(part, window, &at);)
            if (!gwi_add_member(program, at.cell))
                return false;
        if ((may_skip && !gwi_add_member(program, part->site_count + i)) ||
            !gwi_end_row(program, AT_LEAST_ONE))
            return false;
    }
    return true;
}

static bool add_budget_row(const model *model)
{
    int sites = model->part->site_count;
    for (int column = 0; column < sites; column++)
        if (!gwi_add_member(model->program, column))
            return false;
    return gwi_end_row(model->program, (int)MIN(model->cover->budget, sites));
}

static uint64_t *bits_of_site(const model *model, uint64_t *matrix, int column)
{
    return matrix + (size_t)column * model->words;
}

static void find_rivals(const model *model)
{
    const part *part = model->part;
    for (int i = 0; i < part->site_count && gwi_tick(model->cover->run, model->words); i++) {
        window window = window_of(&model->cover->clash, part->sites[i]);
        uint64_t *rivals = bits_of_site(model, model->rivals, i);
        for (cursor at = {0}; next_column(part, window, &at); model->cover->run->work++)
            rivals[at.cell / 64] |= (uint64_t)(at.cell != i) << at.cell % 64;
        memcpy(bits_of_site(model, model->unmatched, i), rivals, model->words * sizeof *rivals);
        model->spots[i] = spot_of(&model->cover->frame, part->sites[i]);
    }
}

static int compare_keys(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* Sorts `common` by distance from the middle of a and b. A key % PART_CELLS is its column. */
static size_t rank_candidates(const model *model, spot a, spot b)
{
    size_t count = 0;
    for (size_t word = 0; word < model->words; word++) {
        for (uint64_t bits = model->common[word]; bits; bits &= bits - 1) {
            int column = (int)word * 64 + lowest_bit(bits);
            int64_t rows = 2 * model->spots[column].row - a.row - b.row;
            int64_t columns = 2 * model->spots[column].column - a.column - b.column;
            model->candidates[count++] = (rows * rows + columns * columns) * PART_CELLS + column;
        }
    }
    qsort(model->candidates, count, sizeof *model->candidates, compare_keys);
    model->cover->run->work += 12 * (int64_t)count;
    return count;
}

static bool join_clique(const model *model, int column)
{
    const uint64_t *rivals = bits_of_site(model, model->rivals, column);
    for (size_t word = 0; word < model->words; word++)
        model->common[word] &= rivals[word];
    return gwi_tick(model->cover->run, model->words / 4) && gwi_add_member(model->program, column);
}

/* Adds a row for a maximal clique that holds two rivals. */
static bool add_clique(const model *model, int a, int b)
{
    program *program = model->program;
    int first = program->entry_count;
    memset(model->common, 0xff, model->words * sizeof *model->common);
    if (!join_clique(model, a) || !join_clique(model, b))
        return false;
    size_t count = rank_candidates(model, model->spots[a], model->spots[b]);
    for (size_t i = 0; i < count; i++) {
        int column = (int)(model->candidates[i] % PART_CELLS);
        if (model->common[column / 64] >> column % 64 & 1 && !join_clique(model, column))
            return false;
    }
    /* The clique is maximal, so `common` is empty, and can hold its members. */
    for (int k = first; k < program->entry_count; k++)
        model->common[program->members[k] / 64] |= UINT64_C(1) << program->members[k] % 64;
    for (int k = first; k < program->entry_count; k++)
        for (size_t word = 0; word < model->words; word++)
            bits_of_site(model, model->unmatched, program->members[k])[word] &=
                ~model->common[word];
    return gwi_end_row(program, 1);
}

static bool add_cliques(const model *model)
{
    for (int a = 0; a < model->part->site_count; a++) {
        const uint64_t *unmatched = bits_of_site(model, model->unmatched, a);
        for (size_t word = model->words; word-- > 0;)
            while (unmatched[word])
                if (!gwi_may_search(model->cover->run) ||
                    !add_clique(model, a, (int)word * 64 + highest_bit(unmatched[word])))
                    return false;
    }
    return true;
}

static bool add_spacing_rows(model *model)
{
    gwi_run *run = model->cover->run;
    size_t sites = (size_t)model->part->site_count;
    model->words = sites / 64 + 1;
    model->rivals = gwi_alloc_zeroed(run, (2 * sites + 1) * model->words, sizeof(uint64_t));
    model->spots = gwi_alloc(run, sites, sizeof(spot));
    model->candidates = gwi_alloc(run, sites, sizeof(int64_t));
    if (run->status != GW_OK)
        return false;
    model->unmatched = model->rivals + sites * model->words;
    model->common = model->unmatched + sites * model->words;
    find_rivals(model);
    bool added = add_cliques(model);
    gwi_free(model->rivals);
    gwi_free(model->spots);
    gwi_free(model->candidates);
    return added;
}

bool gwi_model_part(cover *cover, const part *part, bool costed, program *program)
{
    bool budgeted = has_budget(cover);
    int sites = part->site_count, skips = budgeted ? part->target_count : 0;
    assert(sites <= PART_CELLS);
    if (!gwi_program_begin(program, cover->run, sites + skips, sites))
        return false;
    for (int i = 0; i < sites && costed && !budgeted; i++)
        program->costs[i] =
            cover->goal->per_weight * site_weight(cover, &cover->frame, part->sites[i]);
    for (int i = 0; i < skips; i++)
        program->costs[sites + i] = target_demand(cover, &cover->frame, part->targets[i]);
    model model = {cover, part, program};
    return add_target_rows(&model) && (!budgeted || add_budget_row(&model)) &&
           (!cover->clashes || add_spacing_rows(&model));
}
