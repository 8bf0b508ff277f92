/* The placement of the whole board, and its totals. */
#include "guardians/cover/cover.h"

#include <string.h>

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

static reached begin_reached(const cover *cover)
{
    reached made = {gwi_alloc_zeroed(cover->run, frame_cells(&cover->frame), sizeof(uint16_t)),
                    gwi_set_new(cover->run, &cover->frame)};
    if (made.none)
        memset(made.none, 0xff, frame_blocks(&cover->frame) * sizeof(mask));
    return made;
}

void gwi_swap_placement(cover *cover, placement *aside)
{
    placement own = {cover->chosen, cover->defenders, cover->rivals,
                     cover->placed, cover->unmet,     cover->cost};
    cover->chosen = aside->chosen;
    cover->defenders = aside->defenders;
    cover->rivals = aside->rivals;
    cover->placed = aside->placed;
    cover->unmet = aside->unmet;
    cover->cost = aside->cost;
    *aside = own;
}

bool gwi_set_aside(cover *cover, placement *aside)
{
    *aside = (placement){gwi_set_new(cover->run, &cover->frame),
                         cover->defends ? begin_reached(cover) : (reached){0},
                         cover->clashes ? begin_reached(cover) : (reached){0}};
    if (!gwi_tick(cover->run, frame_blocks(&cover->frame)))
        return false;
    gwi_swap_placement(cover, aside);
    return true;
}

void gwi_free_placement(placement *aside)
{
    gwi_free(aside->chosen);
    gwi_free(aside->defenders.count);
    gwi_free(aside->defenders.none);
    gwi_free(aside->rivals.count);
    gwi_free(aside->rivals.none);
}

bool gwi_keep_better(cover *cover, placement *aside)
{
    if (aside->unmet == cover->unmet ? aside->cost <= cover->cost : aside->unmet < cover->unmet)
        gwi_swap_placement(cover, aside);
    gwi_free_placement(aside);
    return cover->run->status == GW_OK;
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

int64_t gwi_gain_of(cover *cover, int site)
{
    if (!is_free(cover, site))
        return 0;
    window window = window_of(&cover->defence, site);
    bool has_demand = cover->demand;
    int64_t gain = 0;
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned cells = piece_in(window, i, cover->targets) & cover->defenders.none[block];
        gain += has_demand ? 0 : mask_size(cells);
        for (; has_demand && cells; cells &= cells - 1, cover->run->work++)
            gain += target_demand(cover, &cover->frame, block * BLOCK_CELLS + lowest_bit(cells));
    }
    cover->run->work += window.count / 2;
    return gain;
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
    /* Under a budget this is promised. Otherwise it only improves, and a hurry cuts it short. */
    for (cursor at = {0};
         (has_budget(cover) || !is_hurried(cover)) && next_cell(cover, cover->chosen, &at);)
        if (!defends_alone(cover, at.cell))
            gwi_lift(cover, at.cell);
    return gwi_recount(cover);
}

void gwi_publish(cover *cover, box box)
{
    const task *task = cover->task;
    int64_t sign = cost_sign(task);
    if (cover->on_trial)
        return;
    gwi_sets_to_grid(&cover->frame, cover->chosen, cover->fixed, box, task->guardians);
    cover->run->progress = is_valid(cover) ? (gw_progress){true, sign * cover->cost,
                                                           sign * cover->bound, task->guardians}
                                           : (gw_progress){.repairing = true};
}
