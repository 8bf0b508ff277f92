/* Turns the moves of the DP's automaton into a circuit, by listing the ways into each state. */
#include "guardians/strips/circuit.h"

#include "base/numbers.h"
#include "guardians/dp/automaton.h"

/* A guardian with eight neighbours defends four cells of the profile, each undefended or not. */
enum { MOST_INPUTS = 16 };

typedef struct inputs {
    uint16_t states[MOST_INPUTS];
    int count;
} inputs;

/* The states that lead to one state: by moves that cost the same for all, and by waiving. */
typedef struct sources {
    inputs plain, waived;
    bool guards;
} sources;

typedef struct builder {
    gwi_run *run;
    automaton *automaton;
    move skip; /* the move that is free */
    circuit *circuit;
    uint16_t *places[CIRCUIT_MAX_WIDTH]; /* by offset and state */
    sources *sources;                    /* by state, for one step */
} builder;

static const state_set *set_after(const builder *builder, int offset)
{
    return &builder->automaton->sets[(offset + 1) % builder->circuit->width];
}

static void add_input(inputs *inputs, uint32_t state)
{
    assert(inputs->count < MOST_INPUTS && state <= UINT16_MAX);
    inputs->states[inputs->count++] = (uint16_t)state;
}

static void list_sources(const builder *builder, int offset)
{
    const state_set *from = &builder->automaton->sets[offset];
    sources *into = builder->sources;
    for (uint32_t state = STATE_EMPTY; state < set_after(builder, offset)->count; state++)
        into[state] = (sources){.guards = false};
    for (uint32_t state = STATE_EMPTY; state < from->count; state++) {
        uint32_t guarded = from->next[MOVE_GUARD][state];
        uint32_t skipped = from->next[builder->skip][state];
        uint32_t waived = from->next[MOVE_SKIP][state];
        if (guarded != STATE_DEAD) {
            add_input(&into[guarded].plain, state);
            into[guarded].guards = true;
        }
        if (skipped != STATE_DEAD)
            add_input(&into[skipped].plain, state);
        if (waived != STATE_DEAD && waived != skipped)
            add_input(&into[waived].waived, state);
    }
}

static gate_kind kind_of(const sources *sources)
{
    if (sources->guards)
        return GATE_GUARD;
    return sources->waived.count ? GATE_WAIVE : sources->plain.count > 1 ? GATE_SKIP : GATE_COPY;
}

static int merges_of(const sources *sources)
{
    if (kind_of(sources) == GATE_WAIVE)
        return MAX(sources->plain.count - 1, 0) + sources->waived.count - 1;
    return MAX(sources->plain.count - 2, 0);
}

static int whole_words(int gates)
{
    return (gates + GATES_PER_WORD - 1) / GATES_PER_WORD * GATES_PER_WORD;
}

/* Numbers the step's gates, which gives each state after it a place. */
static bool lay_out_step(builder *builder, int offset)
{
    step *step = &builder->circuit->steps[offset];
    uint32_t states = set_after(builder, offset)->count;
    uint16_t *places = gwi_alloc(builder->run, states, sizeof *places);
    if (!places)
        return false;
    builder->places[(offset + 1) % builder->circuit->width] = places;
    step->count[GATE_COPY] = 1; /* for UNREACHED */
    for (uint32_t state = STATE_EMPTY; state < states; state++) {
        places[state] = (uint16_t)step->count[kind_of(&builder->sources[state])]++;
        step->count[GATE_MERGE] += merges_of(&builder->sources[state]);
    }
    step->first[GATE_SKIP] = whole_words(step->count[GATE_COPY]);
    step->first[GATE_WAIVE] = step->first[GATE_SKIP] + whole_words(step->count[GATE_SKIP]);
    step->first[GATE_GUARD] = step->first[GATE_WAIVE] + whole_words(step->count[GATE_WAIVE]);
    step->first[GATE_MERGE] = step->first[GATE_GUARD] + whole_words(step->count[GATE_GUARD]);
    for (uint32_t state = STATE_EMPTY; state < states; state++)
        places[state] += (uint16_t)step->first[kind_of(&builder->sources[state])];
    step->words = (step->first[GATE_MERGE] + whole_words(step->count[GATE_MERGE])) / GATES_PER_WORD;
    step->gates = gwi_alloc_zeroed(builder->run, (size_t)step->words, sizeof(gate[GATES_PER_WORD]));
    return step->gates != NULL;
}

static gate gate_of(uint32_t left, uint32_t right)
{
    return (gate){left * (uint32_t)sizeof(lanes), right * (uint32_t)sizeof(lanes)};
}

/* Turns states into places, and merges those until no more than `most` are left. */
static gate merge_inputs(step *step, const uint16_t *places, inputs inputs, int most, int *merges)
{
    uint16_t *at = inputs.states;
    for (int k = 0; k < inputs.count; k++)
        at[k] = places[at[k]];
    for (; inputs.count > most; inputs.count--) {
        gate *gate = &step->gates[step->first[GATE_MERGE] + *merges];
        *gate = gate_of(at[inputs.count - most], at[inputs.count - most - 1]);
        at[inputs.count - most - 1] = (uint16_t)(step->merged + (*merges)++);
        at[inputs.count - most] = at[inputs.count - 1];
    }
    return inputs.count ? gate_of(at[0], at[inputs.count - 1]) : gate_of(UNREACHED, UNREACHED);
}

static void wire_step(const builder *builder, int offset)
{
    circuit *circuit = builder->circuit;
    step *step = &circuit->steps[offset];
    const uint16_t *before = builder->places[offset];
    const uint16_t *after = builder->places[(offset + 1) % circuit->width];
    int merges = 0;
    step->merged = circuit->steps[(offset + circuit->width - 1) % circuit->width].first[GATE_MERGE];
    for (uint32_t state = STATE_EMPTY; state < set_after(builder, offset)->count; state++) {
        const sources *sources = &builder->sources[state];
        bool waives = kind_of(sources) == GATE_WAIVE;
        gate gate = merge_inputs(step, before, sources->plain, waives ? 1 : 2, &merges);
        if (waives)
            gate.right = merge_inputs(step, before, sources->waived, 1, &merges).left;
        step->gates[after[state]] = gate;
    }
    assert(merges == step->count[GATE_MERGE] && step->merged + merges <= UINT16_MAX);
    circuit->layer_size = MAX(circuit->layer_size, step->merged + whole_words(merges));
    circuit->line_words += step->words;
}

static bool build(builder *builder)
{
    int width = builder->circuit->width;
    uint32_t most = 0;
    for (int offset = 0; offset < width; offset++)
        most = MAX(most, builder->automaton->sets[offset].count);
    builder->sources = gwi_alloc(builder->run, most, sizeof(sources));
    for (int offset = 0; offset < width; offset++) {
        if (!gwi_tick(builder->run, 8 * (size_t)most))
            return false;
        list_sources(builder, offset);
        if (!lay_out_step(builder, offset))
            return false;
    }
    for (int offset = 0; offset < width && gwi_tick(builder->run, 8 * (size_t)most); offset++) {
        list_sources(builder, offset);
        wire_step(builder, offset);
    }
    builder->circuit->empty = builder->places[0][STATE_EMPTY];
    return builder->run->status == GW_OK;
}

circuit *gwi_circuit_new(gwi_run *run, int width, gw_goal goal, rule rule)
{
    assert(width >= 1 && width <= CIRCUIT_MAX_WIDTH);
    builder builder = {run, gwi_automaton_new(run, width, rule), skip_for_goal(goal),
                       gwi_alloc_zeroed(run, 1, sizeof(circuit) + (size_t)width * sizeof(step))};
    if (!builder.circuit || !gwi_automaton_complete(builder.automaton, builder.skip))
        return NULL;
    builder.circuit->width = width;
    if (!build(&builder))
        return NULL;
    for (int offset = 0; offset < width; offset++)
        gwi_free(builder.places[offset]);
    gwi_free(builder.sources);
    gwi_automaton_free(builder.automaton);
    return builder.circuit;
}
