/* Steps over land, by breadth-first search: between districts for an estimate, or between cells. */
#include "islands/world/world.h"

#include <string.h>

const uint16_t *gwi_steps_from(gwi_run *run, territory *territory, int site)
{
    size_t count = (size_t)territory->district_count, queued = 1;
    uint16_t *steps = territory->steps + (size_t)site * count, *queue = territory->queue;
    if (territory->sites[site].measured)
        return steps;
    territory->sites[site].measured = true;
    memset(steps, 0xff, count * sizeof *steps);
    queue[0] = territory->sites[site].district;
    steps[queue[0]] = 0;
    for (size_t i = 0; i < queued; i++) {
        const district *from = &territory->districts[queue[i]];
        for (uint32_t link = from->first_link; link < from[1].first_link; link++) {
            uint16_t to = territory->links[link];
            if (steps[to] == UINT16_MAX) {
                steps[to] = steps[queue[i]] + 1;
                queue[queued++] = to;
            }
        }
    }
    gwi_tick(run, 4 * count);
    return steps;
}

/* A cell's owner is a start's index plus one. While it is JUST_REACHED, another may still tie. */
enum { UNOWNED = 0, TIED = GW_MAX_STARTS + 1, JUST_REACHED = 0x80 };

/* Takes one step from the cells at `first` to `end`, and returns the new end of the queue. */
static uint32_t *step_out(const ground *ground, uint8_t *owners, uint32_t *first, uint32_t *end)
{
    uint32_t *queued = end;
    for (const uint32_t *cell = first; cell < end; cell++)
        owners[*cell] &= JUST_REACHED - 1;
    for (const uint32_t *cell = first; cell < end; cell++) {
        uint8_t claim = owners[*cell] | JUST_REACHED;
        for (int way = 0; way < SIDES; way++) {
            ptrdiff_t next = *cell + ground->steps[way];
            if (owners[next] == UNOWNED && ground->heights[next] > 0) {
                owners[next] = claim;
                *queued++ = (uint32_t)next;
            } else if (owners[next] & JUST_REACHED && owners[next] != claim) {
                owners[next] = TIED | JUST_REACHED;
            }
        }
    }
    return queued;
}

bool gwi_measure_shares(const ground *ground, const home *home, gw_start *starts)
{
    uint8_t *owners = gwi_alloc_zeroed(ground->run, (size_t)ground->size, 1);
    uint32_t *queue = gwi_alloc(ground->run, (size_t)home->cells, sizeof *queue);
    if (!owners || !queue)
        return false;
    uint32_t *first = queue, *end = queue;
    int64_t shares[TIED + 1] = {0};
    for (int i = 0; i < home->starts; i++) {
        *end = (uint32_t)cell_on(ground, (spot){starts[i].row, starts[i].column});
        owners[*end++] = (uint8_t)(i + 1);
    }
    while (first < end && gwi_tick(ground->run, 4 * (size_t)(end - first))) {
        uint32_t *queued = step_out(ground, owners, first, end);
        for (; first < end; first++)
            shares[owners[*first]]++;
        end = queued;
    }
    for (int i = 0; i < home->starts; i++)
        starts[i].share = shares[i + 1];
    gwi_free(owners);
    gwi_free(queue);
    return ground->run->status == GW_OK;
}
