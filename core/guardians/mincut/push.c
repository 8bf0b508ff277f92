/*
 * Push-relabel with double pushes (Ahuja, Orlin, Stein and Tarjan, 1994). A sender raises the flow
 * to its lowest receiver. Unless that is a sink, the receiver takes as much less from its lowest
 * other sender, which then has that slack.
 */
#include "guardians/mincut/network.h"

#include "base/numbers.h"

/* A sender that still has slack after so many steps waits for the next round. */
enum { STEPS_PER_TURN = 4 };

/* A label and a way in one number, so that a minimum finds both. */
typedef uint64_t offer;

static inline offer offer_of(uint32_t label, unsigned way)
{
    return (offer)label * WAYS + way;
}

static inline offer lowest_receiver(const node *sender, ptrdiff_t stride)
{
    offer best = UINT64_MAX;
    for (unsigned way = 0; way < WAYS; way++)
        best = MIN(best, offer_of(sender[step(stride, way)].label, way));
    return best;
}

/* Among those with flow to the receiver. */
static inline offer lowest_sender(node *receiver, ptrdiff_t stride)
{
    offer best = offer_of(UNREACHED - 1, 0);
    for (unsigned way = 0; way < WAYS; way++) {
        offer no_flow = -(offer)(*flow_at(receiver, stride, way) == 0);
        best = MIN(best, offer_of(receiver[step(stride, way)].label, way) | no_flow);
    }
    return best;
}

/* Returns the steps taken. The senders that get slack and had none join `woken`. */
static inline size_t take_turn(node *nodes, ptrdiff_t stride, node *sender, cell_list *woken)
{
    size_t steps = 0;
    while (sender->slack && steps < STEPS_PER_TURN) {
        steps++;
        offer out = lowest_receiver(sender, stride);
        sender->label = (uint32_t)(out / WAYS);
        if (sender->label >= UNREACHED)
            break;
        node *receiver = sender + step(stride, out % WAYS);
        uint32_t *raised = flow_at(sender, stride, out % WAYS);
        if (receiver->slack) {
            saturate(sender, receiver, raised);
            continue;
        }
        offer back = lowest_sender(receiver, stride);
        /* With no lower sender, the receiver rises and nothing moves. */
        bool downhill = back / WAYS < sender->label;
        receiver->label = MAX(receiver->label, (uint32_t)(back / WAYS) + 1);
        node *next = receiver + step(stride, back % WAYS);
        uint32_t *lowered = flow_at(receiver, stride, back % WAYS);
        uint32_t amount = MIN(sender->slack, *lowered) & -(uint32_t)downhill;
        append_if(woken, next - nodes, downhill & !next->slack);
        sender->slack -= amount;
        *raised += amount;
        *lowered -= amount;
        next->slack += amount;
    }
    return steps;
}

static inline bool is_active(const node *sender)
{
    return (sender->slack > 0) & (sender->label < UNREACHED);
}

/*
 * Gives every sender a turn, the farthest first. Amounts of slack that meet on the way go on as
 * one, so this takes linear time however many there are and however far they travel.
 */
static size_t push_wave(const network *network)
{
    const uint32_t *senders = network->senders.cells;
    node *nodes = network->nodes;
    size_t steps = 0;
    for (size_t i = network->senders.count; i--;) {
        if (i >= PREFETCH_DISTANCE)
            prefetch_around(&nodes[senders[i - PREFETCH_DISTANCE]], network->stride);
        cell_list ignored = {network->scratch[0].cells};
        size_t taken = take_turn(nodes, network->stride, &nodes[senders[i]], &ignored);
        steps += taken;
        if (!gwi_tick(network->run, 1 + 4 * taken))
            break;
    }
    return steps;
}

/* Gives every active sender a turn, and lists those that are active afterwards. */
static size_t push_round(const network *network, cell_list active, cell_list *next)
{
    node *nodes = network->nodes;
    size_t steps = 0;
    next->count = 0;
    for (size_t i = 0; i < active.count; i++) {
        if (i + PREFETCH_DISTANCE < active.count)
            prefetch_around(&nodes[active.cells[i + PREFETCH_DISTANCE]], network->stride);
        node *sender = &nodes[active.cells[i]];
        assert(sender->slack);
        size_t taken = take_turn(nodes, network->stride, sender, next);
        append_if(next, active.cells[i], is_active(sender));
        steps += taken;
        if (!gwi_tick(network->run, 4 * taken))
            break;
    }
    return steps;
}

/* In reading order, which misses the cache less than the senders' order does. */
static void list_active(const network *network, cell_list *active)
{
    uint32_t colour = network->senders.cells[0] % 2;
    cell_list found = {active->cells};
    for (size_t i = 0; i < network->undecided.count; i++) {
        uint32_t cell = network->undecided.cells[i];
        append_if(&found, cell, (cell % 2 == colour) & is_active(&network->nodes[cell]));
    }
    *active = found;
}

/* Labels go stale, so the pushes end when they have cost about as much as new labels do. */
void gwi_push_slack(network *network)
{
    size_t steps = push_wave(network), allowance = network->senders.count;
    cell_list *lists = network->scratch;
    if (steps && steps < allowance) {
        list_active(network, &lists[0]);
        for (int i = 0; lists[i].count && steps < allowance && gwi_tick(network->run, 1); i ^= 1)
            steps += push_round(network, lists[i], &lists[!i]);
    }
}
