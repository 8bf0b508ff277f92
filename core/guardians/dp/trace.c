/*
 * Recovers the placement behind the least cost. An origin for every state would take gigabytes, so
 * a long sweep is cut into segments. Only the layer at the start of each is saved, and on the way
 * back each segment is swept again. Segments grow with the memory of the saved layers, which keeps
 * the total near the square root of the work.
 */
#include "guardians/dp/sweep.h"

enum { SHORTEST_TRAIL = 1 << 22, TRAIL_ENTRIES_PER_SAVED_STATE = 4 };

typedef struct checkpoint {
    struct checkpoint *earlier;
    int cell;
    saved_layer *layer;
} checkpoint;

typedef struct tracer {
    sweeper *sweeper;
    strip *strip;
    checkpoint *latest;
    size_t *trail_start; /* by cell */
} tracer;

static bool save(tracer *tracer, int cell)
{
    sweeper *sweeper = tracer->sweeper;
    checkpoint *saved = gwi_alloc(sweeper->run, 1, sizeof *saved);
    if (!saved)
        return false;
    *saved = (checkpoint){tracer->latest, cell, gwi_save_layer(sweeper, tracer->strip, cell)};
    tracer->latest = saved;
    sweeper->trail_length = 0;
    return saved->layer != NULL;
}

/* Growing the trail step by step would hold two copies of it at once. */
static bool renew_trail(sweeper *sweeper, size_t capacity)
{
    if (capacity <= sweeper->trail_capacity)
        return true;
    gwi_free(sweeper->trail);
    sweeper->trail = gwi_alloc(sweeper->run, capacity, sizeof *sweeper->trail);
    sweeper->trail_capacity = sweeper->trail ? capacity : 0;
    return sweeper->trail != NULL;
}

static bool record_step(const tracer *tracer, int cell)
{
    tracer->trail_start[cell] = tracer->sweeper->trail_length;
    return gwi_sweep_step(tracer->sweeper, tracer->strip, cell);
}

static bool sweep_forward(tracer *tracer)
{
    sweeper *sweeper = tracer->sweeper;
    size_t limit = SHORTEST_TRAIL;
    for (int cell = 0; cell < strip_cells(tracer->strip); cell++) {
        if (sweeper->trail_length > limit) {
            limit += TRAIL_ENTRIES_PER_SAVED_STATE * sweeper->now.count;
            if (!save(tracer, cell) || !renew_trail(sweeper, limit + limit / 4))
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

static void drop_checkpoint(tracer *tracer)
{
    checkpoint *done = tracer->latest;
    tracer->latest = done->earlier;
    gwi_free(done->layer);
    gwi_free(done);
}

/* Drops the latest segment, and records the trail of the one before it again. */
static bool resweep_earlier_segment(tracer *tracer)
{
    sweeper *sweeper = tracer->sweeper;
    int end = segment_start(tracer);
    drop_checkpoint(tracer);
    if (!gwi_sweep_begin(sweeper, tracer->strip) ||
        (tracer->latest &&
         !gwi_restore_layer(sweeper, tracer->strip, tracer->latest->cell, tracer->latest->layer)))
        return false;
    for (int cell = segment_start(tracer); cell < end; cell++)
        if (!record_step(tracer, cell))
            return false;
    return true;
}

static bool trace_back(tracer *tracer)
{
    size_t position = gwi_sweep_best(tracer->sweeper, tracer->strip);
    for (int cell = strip_cells(tracer->strip) - 1; cell >= 0; cell--) {
        if (cell < segment_start(tracer) && !resweep_earlier_segment(tracer))
            return false;
        uint32_t origin = tracer->sweeper->trail[tracer->trail_start[cell] + position];
        tracer->strip->chosen[cell] = origin & 1;
        position = origin >> 1;
    }
    assert(position == 0 && !tracer->latest);
    return true;
}

bool gwi_strip_solve(sweeper *sweeper, strip *strip)
{
    tracer tracer = {.sweeper = sweeper, .strip = strip};
    tracer.trail_start = gwi_alloc(sweeper->run, (size_t)strip_cells(strip), sizeof(size_t));
    bool solved = tracer.trail_start && gwi_sweep_begin(sweeper, strip) && sweep_forward(&tracer) &&
                  trace_back(&tracer);
    while (tracer.latest)
        drop_checkpoint(&tracer);
    gwi_free(tracer.trail_start);
    return solved;
}
