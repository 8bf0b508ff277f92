/* The placement of the whole board, and its totals. */
#include "guardians/cover/cover.h"

static void change_counts(cover *cover, int site, int change)
{
    if (cover->defends)
        cover->kernels->change_counts(cover->defenders.count, cover->defenders.none,
                                      window_of(&cover->defence, site), change);
    if (cover->clashes)
        cover->kernels->change_counts(cover->rivals.count, cover->rivals.none,
                                      window_of(&cover->clash, site), change);
    cover->placed += change;
}

void gwi_place(cover *cover, int site)
{
    assert(is_free(cover, site));
    add_cell(cover->chosen, site);
    change_counts(cover, site, 1);
}

void gwi_lift(cover *cover, int site)
{
    assert(has_cell(cover->chosen, site));
    drop_cell(cover->chosen, site);
    change_counts(cover, site, -1);
}

void gwi_lift_all(cover *cover)
{
    for (cursor at = {0};
         next_in_set(&cover->frame, cover->chosen, &at) && gwi_tick(cover->run, 1);)
        gwi_lift(cover, at.cell);
}

bool gwi_recount(cover *cover)
{
    mask *undefended = gwi_set_new(cover->run, &cover->frame);
    if (!undefended)
        return false;
    for (size_t i = 0; cover->defends && i < frame_blocks(&cover->frame); i++)
        undefended[i] = cover->targets[i] & cover->defenders.none[i];
    cover->unmet = gwi_set_total(cover, undefended, cover->demand);
    gwi_free(undefended);
    cover->cost = cover->settled + cover->goal->per_unmet * cover->unmet +
                  cover->goal->per_weight * gwi_set_total(cover, cover->chosen, cover->weights);
    return gwi_tick(cover->run, frame_blocks(&cover->frame) / 4);
}

static bool defends_alone(cover *cover, int site)
{
    window window = window_of(&cover->defence, site);
    for (int i = 0; i < window.count; i++) {
        const uint16_t *counts = cover->defenders.count + block_of(window, i) * BLOCK_CELLS;
        if (piece_in(window, i, cover->targets) & cover->kernels->counts_up_to(counts, 1))
            return true;
    }
    return false;
}

bool gwi_lift_redundant(cover *cover)
{
    for (cursor at = {0};
         next_in_set(&cover->frame, cover->chosen, &at) && gwi_tick(cover->run, 2);)
        if (!defends_alone(cover, at.cell))
            gwi_lift(cover, at.cell);
    return gwi_recount(cover);
}

void gwi_publish(cover *cover, box box)
{
    const task *task = cover->task;
    int64_t sign = cost_sign(task);
    gwi_sets_to_grid(&cover->frame, cover->chosen, cover->fixed, box, task->guardians);
    cover->run->progress = is_valid(cover) ? (gw_progress){true, sign * cover->cost,
                                                           sign * cover->bound, task->guardians}
                                           : (gw_progress){.repairing = true};
}
