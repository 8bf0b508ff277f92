/* The commands that print a result. */
#include "cli/cli.h"

#include "islands/islands.h"
#include "write/map.h"
#include "write/terrain.h"

#include <assert.h>
#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

/* Any thread of a search may take the signal while another polls, so sig_atomic_t is not enough. */
static atomic_bool interrupted;
static_assert(ATOMIC_BOOL_LOCK_FREE == 2, "a signal handler may touch only lock-free atomics");

typedef struct console {
    bool searching, on_terminal;
    double next_report;
} console;

static void on_interrupt(int signal)
{
    (void)signal;
    interrupted = true;
}

static void print_standing(const gw_progress *progress)
{
    const gw_coverage *coverage = progress->coverage;
    fputs(CLEAR_LINE "searching: ", stderr);
    if (coverage)
        fprintf(stderr, "cost %g covers about %.1f%%, bound %g", coverage->cost,
                100 * coverage->covered, coverage->bound);
    else
        fprintf(stderr, "best %" PRId64 ", bound %" PRId64, progress->value, progress->bound);
    fputs(" (Ctrl-C prints the best)", stderr);
}

/* SIGINT and SIGTERM are caught only when there is a placement to print, and each only once. */
static gw_order watch_search(void *context, const gw_progress *progress)
{
    console *console = context;
    if (!progress->searching)
        return GW_GO_ON;
    if (!console->searching) {
        struct sigaction action = {.sa_handler = on_interrupt,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
        sigaction(SIGINT, &action, NULL);
        sigaction(SIGTERM, &action, NULL);
        console->searching = true;
        console->on_terminal = isatty(STDERR_FILENO);
    }
    if (console->on_terminal && clock_now() >= console->next_report) {
        console->next_report = clock_now() + 0.1;
        print_standing(progress);
    }
    return interrupted ? GW_WRAP_UP : GW_GO_ON;
}

/* With --format events, the output is what the server would stream. */
static void print_progress(void *context, const standing *standing)
{
    call *call = context;
    if (request_format(&call->request) != FORMAT_EVENTS)
        return;
    error ignored = {0};
    scope scope = scope_without_limits(&ignored);
    buffer data = {.scope = &scope};
    if (call->request.operation->write_progress(call->state, standing, &data))
        printf("event: progress\ndata: %.*s\n", (int)data.length, data.data);
    fflush(stdout);
    buffer_free(&data);
}

static void frame_as_result(buffer *reply)
{
    buffer event = {.scope = reply->scope};
    buffer_puts(&event, "event: result\ndata: ");
    buffer_append(&event, buffer_span(reply));
    buffer_puts(&event, "\n");
    buffer_free(reply);
    *reply = event;
}

static bool refuse_binary_on_terminal(format format, error *error)
{
    bool is_png = !strcmp(content_type_of(format), "image/png");
    return (!is_png && format != FORMAT_RAW) || !isatty(STDOUT_FILENO) ||
           fail(error, CONFLICTING_PARAMETERS,
                "a %s is not written to a terminal; redirect it, as in > %s",
                is_png ? "PNG" : "raw file", is_png ? "picture.png" : "heights.raw");
}

/* Prints the reply, or else the error. Returns the exit status. */
static int print_outcome(const buffer *reply, error *error)
{
    if (!error->code && (!fwrite(reply->data, reply->length, 1, stdout) || fflush(stdout)))
        fail(error, INTERNAL_ERROR, "cannot write the result: %s", strerror(errno));
    if (!error->code)
        return EXIT_DONE;
    return complain(error, error->code == CONFLICTING_PARAMETERS ? EXIT_USAGE : EXIT_FAILED);
}

static void print_remarks(const call *call)
{
    char remarks[REMARK_SIZE] = "";
    if (call->request.operation->remark)
        call->request.operation->remark(call->state, remarks);
    for (span rest = span_of(remarks); !span_empty(rest);) {
        span line = take_until(&rest, '\n');
        fprintf(stderr, "gridward: %.*s\n", (int)span_length(line), line.start);
    }
}

/* Runs the call, prints its outcome, and ends it. */
static int solve(call *call)
{
    console console = {0};
    call->scope.watch.supervise = watch_search;
    call->scope.watch.context = &console;
    call->request.host.observe = print_progress;
    call->request.host.context = call;
    call_run(call, INFINITY);
    call->scope.watch.context = NULL;
    if (console.on_terminal)
        fputs(CLEAR_LINE, stderr);
    /* A JSON body may have named the format. */
    refuse_binary_on_terminal(request_format(&call->request), &call->error);
    if (request_format(&call->request) == FORMAT_EVENTS)
        frame_as_result(&call->reply);
    int status = print_outcome(&call->reply, &call->error);
    if (status == EXIT_DONE)
        print_remarks(call);
    call_end(call);
    return status;
}

static int solve_file(const operation *operation, char **words,
                      bool (*load)(const invocation *, const char *path, request *))
{
    invocation invocation;
    call call;
    if (!read_operation_words(&invocation, operation, words, 1))
        return explain(&invocation, operation->command, EXIT_USAGE);
    begin_call(&invocation, &call);
    if (refuse_binary_on_terminal(request_format(&call.request), &call.error))
        load(&invocation, invocation.operands[0], &call.request);
    return solve(&call);
}

int guardians_command(char **words)
{
    return solve_file(&guardians_operation, words, load_inputs);
}

int board_command(char **words)
{
    return solve_file(&board_operation, words, load_inputs);
}

int coverage_command(char **words)
{
    return solve_file(&coverage_operation, words, load_plan);
}

int plan_command(char **words)
{
    return solve_file(&plan_operation, words, load_plan);
}

int islands_command(char **words)
{
    invocation invocation;
    call call;
    if (!read_operation_words(&invocation, &islands_operation, words, SIZE_PARAMETER_COUNT))
        return explain(&invocation, "islands", EXIT_USAGE);
    size_t sizes = invocation.operand_count;
    for (size_t i = 0; i < SIZE_PARAMETER_COUNT; i++)
        sizes += is_given(&invocation.arguments, size_parameters[i]);
    if ((sizes != 0 && sizes != 3) || invocation.operand_count % 3) {
        fputs("gridward: islands takes H W K, or reads them from standard input\n", stderr);
        return EXIT_USAGE;
    }
    begin_call(&invocation, &call);
    for (size_t i = 0; i < SIZE_PARAMETER_COUNT && invocation.operands[i]; i++)
        request_set(&call.request, span_of(size_parameters[i]->name),
                    span_of(invocation.operands[i]));
    if (refuse_binary_on_terminal(request_format(&call.request), &call.error) && !sizes)
        load_inputs(&invocation, NULL, &call.request);
    return solve(&call);
}

int tiles_command(char **words)
{
    if (*words && is_help_flag(*words))
        return give_help("tiles");
    bool terrain = span_is(span_of(*words), "terrain");
    if (words[terrain]) {
        fputs("gridward: use gridward tiles > tiles.png, or gridward tiles terrain > terrain.png\n",
              stderr);
        return EXIT_USAGE;
    }
    error error = {0};
    scope scope = scope_without_limits(&error);
    buffer picture = {.scope = &scope};
    if (refuse_binary_on_terminal(FORMAT_PNG, &error))
        (terrain ? write_terrain_tile_set : write_tile_set)(&picture);
    int status = print_outcome(&picture, &error);
    buffer_free(&picture);
    return status;
}
