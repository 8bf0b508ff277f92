#include "guardians/guardians.h"

enum { LONGEST_NOTE = 200 };

const parameter note_parameter = {"note", CHARACTERS, 0, LONGEST_NOTE,
                                  .help = "a remark of your own, which changes nothing"};

void task_begin(task *task, request *request)
{
    task->request = request;
    task->weights.scope = task->demand.scope = request->scope;
}

bool task_read(task *task)
{
    input body;
    bool read = open_body(task->request, &body) && task_read_board(task, &body) &&
                task_read_layers(task, &body);
    input_close(&body);
    return read;
}

bool task_pose(task *task)
{
    const request *request = task->request;
    gw_hooks hooks = scope_hooks(request->scope);
    if (!scope_accepts(request->scope, gw_problem_new(task->board.cells, &hooks, &task->problem)))
        return false;
    gw_problem *problem = task->problem;
    set_rules(problem, &request->arguments);
    gw_problem_set_sites(problem, task->sites);
    gw_problem_set_targets(problem, task->targets);
    gw_problem_set_weights(problem, (const void *)task->weights.data);
    gw_problem_set_demand(problem, (const void *)task->demand.data);
    gw_problem_set_pins(problem, task->board.pins);
    gw_problem_set_start(problem, task->board.start);
    return true;
}

/*
 * An effort gives the same answer with any threads, so the task does without those that the memory
 * cannot hold. They may take half of what one thread leaves; the rest is for the reply.
 */
static void lend_threads(const task *task)
{
    const host *host = &task->request->host;
    size_t room = account_room(&task->request->scope->account);
    size_t alone = gw_problem_memory(task->problem);
    size_t most = alone < room ? alone + (room - alone) / 2 : alone;
    for (int threads = task->limit.threads; threads > 0; threads /= 2) {
        gw_problem_set_threads(task->problem, threads, host->parallel, host->context);
        if (gw_problem_memory(task->problem) <= most)
            return;
    }
}

/*
 * An estimate allows for the worst board of its size, and on a small board most of it is for parts
 * that may never run. So it refuses only a search whose board is itself large for the memory. Any
 * other task is refused when an engine asks for too much.
 */
bool task_admit(const task *task)
{
    enum { AMPLE_BYTES_PER_CELL = 16 };
    scope *scope = task->request->scope;
    if (!task_is_consistent(task))
        return false;
    bool is_large = (size_t)task_cells(task) > account_room(&scope->account) / AMPLE_BYTES_PER_CELL;
    if (is_large && has_range_rules(&task->request->arguments) &&
        !account_could_hold(&scope->account, gw_problem_memory(task->problem), scope->error))
        return false;
    if (task->limit.threads > 1)
        lend_threads(task);
    return true;
}

void task_free(task *task)
{
    gw_problem_free(task->problem);
    board_free(&task->board);
    gw_grid_free(task->sites);
    gw_grid_free(task->targets);
    buffer_free(&task->weights);
    buffer_free(&task->demand);
}

int64_t task_cells(const task *task)
{
    return (int64_t)gw_grid_height(task->board.cells) * gw_grid_width(task->board.cells);
}

bool task_is_ranged(const task *task)
{
    return task->has_layers || has_range_rules(&task->request->arguments);
}

/* A unit of the core's work is about a millisecond. Writing is the second half of a linear job. */
double task_seconds(const task *task)
{
    return gw_problem_work(task->problem) / 1000 + linear_seconds(task_cells(task)) / 2;
}

gw_status task_solve(task *task, gw_solution **solution, gw_cause *cause)
{
    gw_hooks hooks = start_search(&task->limit);
    return gw_solve(task->problem, task->limit.effort, &hooks, solution, cause);
}
