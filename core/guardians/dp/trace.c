/*
 * Recovers the placement behind the least cost. An origin for every state would take gigabytes, so
 * a long sweep is cut into segments. Only the layer at the start of each is saved, and on the way
 * back each segment is swept again. Segments grow with the memory of the saved layers, which keeps
 * the total near the square root of the work.
 */
#include "guardians/dp/sweep.h"

enum { SHORTEST_TRAIL = 1 << 22, TRAIL_ENTRIES_PER_SAVED_STATE = 4 };

typedef struct tracer {
    sweeper *sweeper;
    saved_layer *latest;
    size_t *trail_start; /* by cell */
} tracer;

/* It makes room for the whole trail at once, since growing that would hold two copies of it. */
static bool begin_segment(tracer *tracer, int cell, size_t trail_room)
{
    sweeper *sweeper = tracer->sweeper;
    saved_layer *saved = gwi_save_layer(sweeper, cell);
    if (!saved)
        return false;
    saved->earlier = tracer->latest;
    tracer->latest = saved;
    sweeper->trail_length = 0;
    sweeper->trail = with_capacity(sweeper->run, sweeper->trail, &sweeper->trail_capacity,
                                   trail_room, sizeof *sweeper->trail);
    return sweeper->trail != NULL;
}

static bool record_step(const tracer *tracer, int cell)
{
    tracer->trail_start[cell] = tracer->sweeper->trail_length;
    return gwi_sweep_step(tracer->sweeper, cell);
}

static bool sweep_forward(tracer *tracer)
{
    sweeper *sweeper = tracer->sweeper;
    size_t limit = SHORTEST_TRAIL;
    for (int cell = 0; cell < cells_to_sweep(sweeper); cell++) {
        if (sweeper->trail_length > limit) {
            limit += TRAIL_ENTRIES_PER_SAVED_STATE * sweeper->now.count;
            if (!begin_segment(tracer, cell, limit + limit / 4))
                return false;
        }
        if (!record_step(tracer, cell))
            return false;
    }
    return true;
}

static int segment_start(const tracer *tracer)
{
    return tracer->latest ? tracer->latest->cell : 0;
}

static void drop_segment(tracer *tracer)
{
    saved_layer *done = tracer->latest;
    tracer->latest = done->earlier;
    gwi_free(done);
}

/* Drops the latest segment, and records the trail of the one before it again. */
static bool resweep_earlier_segment(tracer *tracer)
{
    sweeper *sweeper = tracer->sweeper;
    int end = segment_start(tracer);
    drop_segment(tracer);
    if (!gwi_sweep_begin(sweeper) ||
        (tracer->latest && !gwi_restore_layer(sweeper, tracer->latest)))
        return false;
    for (int cell = segment_start(tracer); cell < end; cell++)
        if (!record_step(tracer, cell))
            return false;
    return true;
}

static bool trace_back(tracer *tracer)
{
    const sweeper *sweeper = tracer->sweeper;
    const strip *strip = &sweeper->strip;
    size_t position = gwi_sweep_best(sweeper);
    for (int cell = cells_to_sweep(sweeper) - 1; cell >= 0; cell--) {
        if (cell < segment_start(tracer) && !resweep_earlier_segment(tracer))
            return false;
        uint32_t origin = sweeper->trail[tracer->trail_start[cell] + position];
        spot at = strip_spot(strip, cell / strip->width, cell % strip->width);
        if (origin & 1)
            set_bit(sweeper->task->guardians, at.row, at.column);
        position = origin >> 1;
    }
    assert(position == 0 && !tracer->latest);
    return true;
}

bool gwi_strip_solve(sweeper *sweeper)
{
    tracer tracer = {sweeper};
    tracer.trail_start = gwi_alloc(sweeper->run, (size_t)cells_to_sweep(sweeper), sizeof(size_t));
    bool solved = tracer.trail_start && gwi_sweep_begin(sweeper) && sweep_forward(&tracer) &&
                  trace_back(&tracer);
    while (tracer.latest)
        drop_segment(&tracer);
    gwi_free(tracer.trail_start);
    return solved;
}
