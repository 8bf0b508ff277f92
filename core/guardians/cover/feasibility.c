/* Proofs that no valid placement exists, from the targets around one that stays undefended. */
#include "guardians/cover/parts.h"

static int list_targets(const cover *cover, spot middle, int distance, int *targets)
{
    int count = 0;
    for (int row = MAX(middle.row - distance, 0);
         row <= MIN(middle.row + distance, cover->cells->height - 1); row++) {
        for (int column = MAX(middle.column - distance, 0);
             column <= MIN(middle.column + distance, cover->cells->width - 1); column++) {
            int cell = cell_at(&cover->frame, row, column);
            if (has_cell(cover->targets, cell) && count < PART_CELLS)
                targets[count++] = cell;
        }
    }
    return count;
}

/* Lists the sites of the part's targets. Returns false if they are too many, or on failure. */
static bool list_sites(cover *cover, part *part)
{
    mask *reached = gwi_set_new(cover->run, &cover->frame);
    for (int i = 0; i < part->target_count && gwi_tick(cover->run, 1); i++)
        add_window(reached, window_of(&cover->defence, part->targets[i]));
    if (!gwi_tick(cover->run, frame_blocks(&cover->frame) / 2))
        return false;
    for (cursor at = {0};
         next_in_set(&cover->frame, reached, &at) && part->site_count <= PART_CELLS;)
        if (has_cell(cover->sites, at.cell))
            part->sites[part->site_count++] = at.cell;
    gwi_free(reached);
    return part->site_count <= PART_CELLS;
}

static void solve_part(cover *cover, const part *part, int target, int64_t work)
{
    program program;
    bool chosen[PART_CELLS];
    verdict verdict = {1, chosen};
    bool solved = gwi_model_part(cover, part, false, &program) &&
                  gwi_branch_and_bound(&program, work, &verdict);
    gwi_program_end(&program);
    if (solved && verdict.bound == 1)
        gwi_fail_at(cover, GW_NONE_EXISTS, target);
    if (solved && verdict.cost == 0 &&
        part->target_count == gwi_set_size(&cover->frame, cover->targets)) {
        placement invalid;
        if (!gwi_set_aside(cover, &invalid))
            return;
        gwi_adopt(cover, part, chosen);
        gwi_free_placement(&invalid);
        gwi_recount(cover);
    }
}

void gwi_solve_around(cover *cover, int target, int distance, int64_t work)
{
    int *cells = gwi_alloc(cover->run, 2 * PART_CELLS + 1, sizeof(int));
    if (!cells)
        return;
    part part = {cells + PART_CELLS, cells};
    part.target_count = list_targets(cover, spot_of(&cover->frame, target), distance, cells);
    if (list_sites(cover, &part))
        solve_part(cover, &part, target, work);
    gwi_free(cells);
}
