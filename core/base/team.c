#include "base/team.h"

#include "base/numbers.h"

/* Keeps the runs, which are written all the time, out of each other's cache lines. */
enum { RUN_PADDING = 128 };

/* Hooks are brief and rarely called, so a thread that meets another in one just spins. */
static gwi_run *enter(team *team)
{
    while (atomic_flag_test_and_set_explicit(&team->in_hook, memory_order_acquire))
        continue;
    return team->parent;
}

static void leave(team *team)
{
    atomic_flag_clear_explicit(&team->in_hook, memory_order_release);
}

static gw_order poll_parent(void *context, const gw_progress *progress)
{
    (void)progress;
    gwi_run *parent = enter(context);
    gw_order order = !gwi_poll(parent) ? GW_ABORT : parent->wrap_up ? GW_WRAP_UP : GW_GO_ON;
    leave(context);
    return order;
}

static bool reserve_from_parent(void *context, size_t bytes)
{
    gwi_run *parent = enter(context);
    bool granted = !parent->hooks.reserve || parent->hooks.reserve(parent->hooks.context, bytes) ||
                   gwi_fail(parent, GW_NO_MEMORY);
    leave(context);
    return granted;
}

static void release_to_parent(void *context, size_t bytes)
{
    gwi_run *parent = enter(context);
    if (parent->hooks.release)
        parent->hooks.release(parent->hooks.context, bytes);
    leave(context);
}

bool gwi_team_begin(team *team, gwi_run *parent, lent_threads lent, int most)
{
    int size = MIN(lent.count, most);
    *team = (struct team){parent, lent, .in_hook = ATOMIC_FLAG_INIT};
    team->runs = gwi_alloc(parent, (size_t)size, sizeof(gwi_run *));
    gw_hooks hooks = {team, poll_parent, reserve_from_parent, release_to_parent};
    while (team->runs && team->size < size) {
        gwi_run *run = gwi_alloc(parent, 1, sizeof *run + RUN_PADDING);
        if (!run)
            break;
        gwi_begin(run, &hooks);
        team->runs[team->size++] = run;
    }
    return parent->status == GW_OK;
}

void gwi_team_end(team *team)
{
    while (team->size)
        gwi_end(team->runs[--team->size]);
}

typedef struct batch {
    team *team;
    size_t count;
    piece_of_work *work;
    void *context;
    atomic_size_t next;
} batch;

static void take_pieces(void *argument, int thread)
{
    batch *batch = argument;
    const gwi_run *run = batch->team->runs[thread];
    for (size_t piece; gwi_may_search(run) && (piece = batch->next++) < batch->count;)
        batch->work(batch->context, thread, piece);
}

bool gwi_team_run(team *team, size_t count, piece_of_work *work, void *context)
{
    gwi_run *parent = team->parent;
    batch batch = {team, count, work, context};
    int threads = (int)MIN((size_t)team->size, count);
    if (threads > 1)
        team->lent.parallel(team->lent.context, take_pieces, &batch, threads);
    else
        take_pieces(&batch, 0);
    for (int thread = 0; thread < team->size; thread++) {
        gwi_run *run = team->runs[thread];
        if (run->status != GW_OK)
            gwi_fail(parent, run->status);
        parent->work += run->work;
        run->next_poll -= run->work;
        run->work = 0;
    }
    return gwi_tick(parent, 0);
}
