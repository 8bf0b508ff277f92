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
    int *candidates;
} model;

/* The program's column for a site, or -1 if the part does not hold it. */
static int column_of(const part *part, int site)
{
    const int *found =
        bsearch(&site, part->sites, (size_t)part->site_count, sizeof site, compare_ints);
    return found ? (int)(found - part->sites) : -1;
}

static bool add_target_rows(const model *model)
{
    const part *part = model->part;
    program *program = model->program;
    bool may_skip = program->column_count > part->site_count;
    for (int i = 0; i < part->target_count; i++) {
        window window = window_of(&model->cover->defence, part->targets[i]);
        for (cursor at = {0}; next_in_window(window, model->cover->sites, &at);)
            if (!gwi_add_member(program, column_of(part, at.cell)))
                return false;
        if ((may_skip && !gwi_add_member(program, part->site_count + i)) ||
            !gwi_end_row(program, AT_LEAST_ONE))
            return false;
    }
    return true;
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
        for (cursor at = {0}; next_in_window(window, model->cover->sites, &at);) {
            int rival = column_of(part, at.cell);
            if (rival >= 0 && rival != i)
                rivals[rival / 64] |= UINT64_C(1) << rival % 64;
            model->cover->run->work++;
        }
        memcpy(bits_of_site(model, model->unmatched, i), rivals, model->words * sizeof *rivals);
    }
}

/* Lists `common`, nearest to the middle of two sites first. A key % PART_CELLS is a column. */
static size_t rank_candidates(const model *model, int site_a, int site_b)
{
    const frame *frame = &model->cover->frame;
    spot a = spot_of(frame, site_a), b = spot_of(frame, site_b);
    size_t count = 0;
    for (size_t word = 0; word < model->words; word++) {
        for (uint64_t bits = model->common[word]; bits; bits &= bits - 1) {
            int column = (int)word * 64 + lowest_bit(bits);
            spot at = spot_of(frame, model->part->sites[column]);
            int rows = 2 * at.row - a.row - b.row;
            int columns = 2 * at.column - a.column - b.column;
            model->candidates[count++] = (rows * rows + columns * columns) * PART_CELLS + column;
        }
    }
    qsort(model->candidates, count, sizeof *model->candidates, compare_ints);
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
    size_t count = rank_candidates(model, model->part->sites[a], model->part->sites[b]);
    for (size_t i = 0; i < count; i++) {
        int column = model->candidates[i] % PART_CELLS;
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
    model->candidates = gwi_alloc(run, sites, sizeof(int));
    if (run->status != GW_OK)
        return false;
    model->unmatched = model->rivals + sites * model->words;
    model->common = model->unmatched + sites * model->words;
    find_rivals(model);
    bool added = add_cliques(model);
    gwi_free(model->rivals);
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
    if (!add_target_rows(&model))
        return false;
    if (budgeted && !(gwi_add_members(program, 0, sites) &&
                      gwi_end_row(program, (int)MIN(cover->budget, sites))))
        return false;
    return !cover->clashes || add_spacing_rows(&model);
}
