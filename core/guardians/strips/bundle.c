/* Runs a circuit over a bundle of strips, and traces each lane's placement back. */
#include "guardians/strips/circuit.h"

#include "base/numbers.h"
#include "guardians/dp/automaton.h"

#include <string.h>

enum { FAR = 1 << 30, GATES_PER_GROUP = 4 };

enum { WORK_PER_CELL = 20, WORK_PER_WORD = 8, CACHED_WORDS = 32, WORK_PER_UNCACHED_WORD = 10 };

typedef uint32_t lane_bits __attribute__((vector_size(sizeof(lanes))));

/* One more line of removed cells ends every strip, so every placement ends in the empty profile. */
static int swept_cells(const bundle *bundle)
{
    return (bundle->lines + 1) * bundle->circuit->width;
}

bool gwi_bundle_clear(bundle *bundle, gwi_run *run, const circuit *circuit, int lines)
{
    bundle->circuit = circuit;
    bundle->lines = lines;
    size_t cells = (size_t)swept_cells(bundle), layers = 2 * (size_t)circuit->layer_size;
    size_t decisions = (size_t)(lines + 1) * (size_t)circuit->line_words;
    /* One more vector rounds up `chosen`, and another is room to align them. */
    size_t vectors = layers + 2 * cells + decisions + cells / sizeof(lanes) + 2;
    char *memory = bundle->memory =
        with_capacity(run, bundle->memory, &bundle->capacity, vectors, sizeof(lanes));
    if (!memory)
        return false;
    bundle->layers = (lanes *)(memory + -(uintptr_t)memory % sizeof(lanes));
    bundle->guard_cost = bundle->layers + layers;
    bundle->waive_cost = bundle->guard_cost + cells;
    bundle->decisions = bundle->waive_cost + cells;
    bundle->chosen = (uint8_t *)(bundle->decisions + decisions);
    for (size_t cell = 0; cell < cells; cell++)
        bundle->guard_cost[cell] = (lanes){0} + PROHIBITIVE;
    memset(bundle->waive_cost, 0, cells * sizeof(lanes));
    return true;
}

KERNEL const lanes *input(const lanes *layer, uint32_t bytes)
{
    return (const lanes *)((const char *)layer + bytes);
}

/* Evaluates one gate, and shifts a bit into `bits` that says whether it took the right input. */
KERNEL void run_gate(gate gate, gate_kind kind, const lanes *cost, const lanes *in, lanes *out,
                     lane_bits *bits)
{
    lanes value = *input(in, gate.left);
    if (kind != GATE_COPY) {
        lanes change = *input(in, gate.right) - value;
        if (kind == GATE_WAIVE)
            change += *cost;
        /* GCC splits a shift over narrower registers, but would compare one lane at a time. */
        lanes lower = change >> 31;
        value += change & lower;
        *bits = *bits + *bits - (lane_bits)lower;
    }
    *out = kind == GATE_GUARD ? value + *cost : value;
}

/* Bit 31 - i of a word is the decision of its gate i. Spare gates fill up the last group. */
KERNEL void run_gates(const step *step, gate_kind kind, const lanes *cost, const lanes *in,
                      lanes *out, lanes *decisions)
{
    const gate *gate = step->gates + step->first[kind];
    const lanes own_cost = *cost;
    decisions += step->first[kind] / GATES_PER_WORD;
    for (int left = step->count[kind]; left > 0; left -= GATES_PER_WORD) {
        int done = 0;
        lane_bits bits = {0};
        for (; done < MIN(left, GATES_PER_WORD); done += GATES_PER_GROUP)
#pragma GCC unroll 4
            for (int k = 0; k < GATES_PER_GROUP; k++)
                run_gate(*gate++, kind, &own_cost, in, out++, &bits);
        *decisions++ = (lanes)(bits << (GATES_PER_WORD - done));
    }
}

/* Moves the cost of the empty profile from the layer to the totals, so that no sum grows large. */
KERNEL void rebase(bundle *bundle, lanes *layer)
{
    const circuit *circuit = bundle->circuit;
    const step *last = &circuit->steps[circuit->width - 1];
    lanes base = layer[circuit->empty];
    for (gate_kind kind = GATE_COPY; kind < GATE_KINDS; kind++)
        for (int i = last->first[kind], end = i + last->count[kind]; i < end; i++)
            layer[i] -= base;
    layer[UNREACHED] = (lanes){0} + FAR;
    for (int lane = 0; lane < LANES; lane++)
        bundle->least[lane] += base[lane];
}

static lanes *layer_before(const bundle *bundle, int cell)
{
    return bundle->layers + (cell & 1) * bundle->circuit->layer_size;
}

KERNEL void sweep_line(bundle *bundle, int line)
{
    const circuit *circuit = bundle->circuit;
    lanes *decisions = bundle->decisions + line * circuit->line_words;
    int cell = line * circuit->width;
    for (const step *step = circuit->steps; step < circuit->steps + circuit->width; step++) {
        const lanes *guard = bundle->guard_cost + cell, *waive = bundle->waive_cost + cell;
        lanes *in = layer_before(bundle, cell), *out = layer_before(bundle, ++cell);
        run_gates(step, GATE_MERGE, waive, in, in + step->merged, decisions);
        run_gates(step, GATE_COPY, waive, in, out + step->first[GATE_COPY], decisions);
        run_gates(step, GATE_SKIP, waive, in, out + step->first[GATE_SKIP], decisions);
        run_gates(step, GATE_WAIVE, waive, in, out + step->first[GATE_WAIVE], decisions);
        run_gates(step, GATE_GUARD, guard, in, out + step->first[GATE_GUARD], decisions);
        decisions += step->words;
    }
    rebase(bundle, layer_before(bundle, cell));
}

static void sweep_line_portably(bundle *bundle, int line)
{
    sweep_line(bundle, line);
}

VECTOR_TARGET static void sweep_line_with_vectors(bundle *bundle, int line)
{
    sweep_line(bundle, line);
}

static int input_taken(const step *step, const lanes *decisions, int lane, int number)
{
    uint32_t bits = (uint32_t)decisions[(unsigned)number / GATES_PER_WORD][lane];
    uint32_t right = -(bits << (unsigned)number % GATES_PER_WORD >> 31);
    gate gate = step->gates[number];
    return (int)((gate.left ^ ((gate.left ^ gate.right) & right)) / sizeof(lanes));
}

static void trace_back(const bundle *bundle)
{
    const circuit *circuit = bundle->circuit;
    const lanes *decisions = bundle->decisions + (bundle->lines + 1) * circuit->line_words;
    const step *step = circuit->steps;
    int places[LANES];
    for (int lane = 0; lane < LANES; lane++)
        places[lane] = circuit->empty;
    for (int cell = swept_cells(bundle) - 1; cell >= 0; cell--) {
        step = (step == circuit->steps ? step + circuit->width : step) - 1;
        decisions -= step->words;
        int chosen = 0, to_merge = step->first[GATE_MERGE] - step->merged;
        for (int lane = 0; lane < LANES; lane++) {
            chosen |= (places[lane] >= step->first[GATE_GUARD]) << lane;
            int place = input_taken(step, decisions, lane, places[lane]);
            while (place >= step->merged)
                place = input_taken(step, decisions, lane, place + to_merge);
            places[lane] = place;
        }
        bundle->chosen[cell] = (uint8_t)chosen;
    }
    for (int lane = 0; lane < LANES; lane++)
        assert(places[lane] == circuit->empty);
}

/* Gates cost more once a layer no longer fits in the first-level cache. */
static int64_t line_work(int width, int words)
{
    int per_word = words > CACHED_WORDS * width ? WORK_PER_UNCACHED_WORD : WORK_PER_WORD;
    return per_word * words + WORK_PER_CELL * width;
}

int64_t gwi_line_work(const circuit *circuit)
{
    return line_work(circuit->width, circuit->line_words);
}

int gwi_likely_line_words(const task *task, int width)
{
    /* Fitted to the circuits. Part-filled words add about two and a half to each step. */
    double gates_per_state = task->goal == GW_MOST ? 1.1 : reaches_corners(task->clash) ? 3.1 : 2.3;
    double gates = gates_per_state * gwi_states_of_run(width, task->goal, task->clash);
    return (int)(width * (gates / (double)GATES_PER_WORD + 2.5));
}

int64_t gwi_likely_line_work(const task *task, int width)
{
    return line_work(width, gwi_likely_line_words(task, width));
}

bool gwi_bundle_solve(bundle *bundle, gwi_run *run, bool vectors)
{
    const circuit *circuit = bundle->circuit;
    for (int i = 0; i < circuit->layer_size; i++)
        bundle->layers[i] = (lanes){0} + (i == circuit->empty ? 0 : FAR);
    memset(bundle->least, 0, sizeof bundle->least);
    for (int line = 0; line <= bundle->lines; line++) {
        (vectors ? sweep_line_with_vectors : sweep_line_portably)(bundle, line);
        if (!gwi_tick(run, (size_t)gwi_line_work(circuit)))
            return false;
    }
    trace_back(bundle);
    return true;
}
