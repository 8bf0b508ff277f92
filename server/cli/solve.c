/* The commands that print a result: guardians, islands and tiles. */
#include "cli/commands.h"

#include "cli/files.h"
#include "cli/invocation.h"

#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <unistd.h>

#define CLEAR_LINE "\r\033[K"

static volatile sig_atomic_t interrupted;

typedef struct console {
    bool searching, on_terminal;
    double next_report;
} console;

static void on_interrupt(int signal)
{
    (void)signal;
    interrupted = 1;
}

/* Ctrl-C is caught only once there is a placement to print, and only once. */
static gw_order watch_search(void *context, const gw_progress *progress)
{
    console *console = context;
    if (!progress->searching)
        return GW_GO_ON;
    if (!console->searching) {
        struct sigaction action = {.sa_handler = on_interrupt,
                                   .sa_flags = (int)(SA_RESETHAND | SA_RESTART)};
        sigaction(SIGINT, &action, NULL);
        console->searching = true;
        console->on_terminal = isatty(STDERR_FILENO);
    }
    if (console->on_terminal && clock_now() >= console->next_report) {
        console->next_report = clock_now() + 0.1;
        fprintf(stderr,
                CLEAR_LINE "searching: best %" PRId64 ", bound %" PRId64
                           " (Ctrl-C prints the best)",
                progress->value, progress->bound);
    }
    return interrupted ? GW_WRAP_UP : GW_GO_ON;
}

static bool spare_terminal(call *call, format format)
{
    return format != FORMAT_PNG || !isatty(STDOUT_FILENO) ||
           fail(&call->problem, CONFLICTING_PARAMETERS,
                "a PNG is not written to a terminal; redirect it, as in > picture.png");
}

/* Prints the reply or the problem, and ends the call. */
static int finish(call *call)
{
    const gw_placement *placement = &call->placement;
    problem *problem = &call->problem;
    if (!problem->code &&
        (!fwrite(call->reply.data, call->reply.length, 1, stdout) || fflush(stdout)))
        fail(problem, INTERNAL_ERROR, "cannot write the result: %s", strerror(errno));
    if (!problem->code && placement->guardians && !placement->optimal)
        fprintf(stderr,
                "gridward: unproven: the best found is %" PRId64
                ", and the proven bound is %" PRId64 "\n",
                placement->value, placement->bound);
    call_end(call);
    if (!problem->code)
        return EXIT_DONE;
    return complain(problem, problem->code == CONFLICTING_PARAMETERS ? EXIT_USAGE : EXIT_FAILED);
}

static int solve(call *call)
{
    console console = {0};
    call->meter.supervise = watch_search;
    call->meter.context = &console;
    call_run(call, EFFORT_ANY);
    call->meter.context = NULL;
    if (console.on_terminal)
        fputs(CLEAR_LINE, stderr);
    spare_terminal(call, call_format(call));
    return finish(call);
}

int guardians_command(char **words)
{
    invocation invocation;
    call call;
    if (!read_operation_words(&invocation, GUARDIANS, words, 1))
        return complain(&invocation.problem, EXIT_USAGE);
    begin_call(&invocation, &call);
    if (spare_terminal(&call, call_format(&call)))
        load_body(&call, invocation.operands[0], size_setting(&invocation.settings, SET_MAX_BODY));
    return solve(&call);
}

int islands_command(char **words)
{
    static const char *const names[MOST_OPERANDS] = {"h", "w", "k"};
    invocation invocation;
    call call;
    if (!read_operation_words(&invocation, ISLANDS, words, 3))
        return complain(&invocation.problem, EXIT_USAGE);
    const bool *given = invocation.arguments.given;
    size_t sizes = invocation.operand_count + given[ARG_H] + given[ARG_W] + given[ARG_K];
    if ((sizes != 0 && sizes != 3) || invocation.operand_count % 3) {
        fputs("gridward: islands takes H W K, or reads them from standard input\n", stderr);
        return EXIT_USAGE;
    }
    begin_call(&invocation, &call);
    for (size_t i = 0; i < invocation.operand_count; i++)
        call_set(&call, span_of(names[i]), span_of(invocation.operands[i]));
    if (spare_terminal(&call, call_format(&call)) && !sizes)
        load_body(&call, NULL, size_setting(&invocation.settings, SET_MAX_BODY));
    return solve(&call);
}

int tiles_command(char **words)
{
    if (*words) {
        fputs("gridward: tiles takes no arguments; use gridward tiles > tiles.png\n", stderr);
        return EXIT_USAGE;
    }
    budget budget = {.limit = SIZE_MAX};
    call call;
    call_begin(&call, &(limits){.budget = &budget});
    if (spare_terminal(&call, FORMAT_PNG))
        call_tile_set(&call);
    return finish(&call);
}
