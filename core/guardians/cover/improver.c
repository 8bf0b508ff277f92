/* The local search's passes: the size of its tiles, and the length of a visit. */
#include "guardians/cover/improver.h"

enum { SMALLEST_TILE = 12, LARGEST_TILE = 400, LONGEST_VISIT = 40 * WORK_PER_EFFORT };

/* The side is not known yet, and small tiles may use more threads, so it tries every side. */
double gwi_improver_bytes(const task *task)
{
    double most = 0;
    for (int side = SMALLEST_TILE; side <= LARGEST_TILE; side += BLOCK_SIDE) {
        double bytes =
            gwi_pool_bytes(task, side, task->goal == GW_MOST ? PACKING_SCRATCH : COVER_SCRATCH);
        most = MAX(most, bytes);
    }
    return most;
}

bool gwi_improver_begin(improver *improver, cover *cover, const local_search *search)
{
    improver->search = search;
    improver->steps = search->first_steps;
    if (cover->defends && !has_budget(cover) && !improver->weight)
        improver->weight =
            gwi_alloc_zeroed(cover->run, frame_cells(&cover->frame), sizeof(uint16_t));
    int64_t cells =
        MAX(gwi_set_size(&cover->frame, cover->sites), gwi_set_size(&cover->frame, cover->targets));
    int64_t side = search->width * square_root(cells / (cover->placed + 1) + 1);
    gwi_pool_end(&improver->pool);
    if (!gwi_pool_begin(&improver->pool, cover, (int)clamp(side, SMALLEST_TILE, LARGEST_TILE),
                        search->scratch))
        return false;
    /* With walls, a visit needs several times the work of making its windows. */
    bool has_walls = (cover->defends ? cover->defence : cover->clash).rule.walls != GW_IGNORE;
    int64_t making =
        (int64_t)improver->pool.side.row * improver->pool.side.column * cover->window.work;
    improver->work =
        clamp(has_walls ? 4 * making : making / 8, search->effort * WORK_PER_EFFORT, LONGEST_VISIT);
    return true;
}

void gwi_improver_pass(improver *improver)
{
    gwi_visit_tiles(&improver->pool, improver->work, improver->search->visit, improver);
    improver->steps = MIN(improver->steps * 3 / 2, improver->search->most_steps);
}
