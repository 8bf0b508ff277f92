#include "server/script.h"

#include "gridward.h"
#include "support/require.h"

#include <signal.h>

#define WIDE_BOARD "gridward islands 90 90 1 --land 0.9 >board; "
#define ON_A_TERMINAL(command) "script -qec '" command "' /dev/null"

static const script scripts[] = {
    {"echo 3 5 1 1 1 0 0 1 0 0 0 1 1 1 0 1 1 | gridward guardians | head -1", 0, "5\n"},
    {"echo ... >b; gridward guardians --goal=fewest b", 0, "1\n.G.\n"},
    {"echo ... >b; gridward guardians --ways --format json - <b | grep -c '\"ways\":\"1\"'", 0,
     "1\n"},
    {"echo ... >./-b; gridward guardians --ways false --time-limit 1 -- -b", 0, "2\nG.G\n"},
    {"gridward islands 2 4 3", 0, "IMPOSSIBLE\n"},
    {"printf '\\357\\273\\2771 3 2\\r\\n' | gridward islands", 0, "#.#\n"},
    {"gridward islands --h 1 --w 3 --k 2 --min-size 1", 0, "#.#\n"},
    {"gridward tiles | head -c 4 | tail -c 3", 0, "PNG"},
    {"gridward --version", 0, "gridward " GW_VERSION "\n"},
    {"gridward islands --help | grep -c -e --min-size -e --max-cells -e --goal", 0, "2\n"},
    {"gridward guardians --nonsense -h | grep -c -e --weights", 0, "1\n"},
    {"gridward serve --help | grep -c -e --workers -e --goal", 0, "1\n"},
    {"echo h-x | gridward guardians --open -h", 0, "1\nG.#\n"},
    {"gridward manual | grep -cF -e '.TH GRIDWARD 1' -e '.B \\-\\-min\\-size N' -e _WORKERS", 0,
     "3\n"},
    {"echo '[[1, 5, 1]]' >w; echo ... | gridward guardians --weights w", 0, "1\n.G.\n"},
    {"echo ..... >b; echo '#.###' >s; echo '[[0, 4]]' >p; gridward guardians b --goal fewest "
     "--sites s --pins p --format csv",
     0, "row,column,pinned\n0,1,0\n0,4,1\n"},
    {"echo ... | gridward guardians | gridward guardians --goal fewest", 0, "2\nG.G\n",
     "the board has 2 pinned guardians"},
    {"echo ..... | gridward guardians --goal cover --budget 1 | head -1", 0, "1\n",
     "3 of 5 targets"},
    {"echo .... | gridward guardians --goal fewest --spacing 4", 1, "", "none exists"},
    {"echo . | gridward guardians --radius 2", 2, "", "use spacing"},
    {"echo ... >b; echo '[[0, 1]]' >a; gridward check guardians b a --goal fewest --radius 2", 0,
     "", "ok 1 guardian"},
    {"echo ... >b; echo '[[0, 1]]' >a; gridward check guardians b a --goal fewest", 2, "",
     "not with the number"},
    {WIDE_BOARD "for n in 1 3; do gridward guardians --open '#' --goal fewest --radius 2 --effort "
                "20 --threads $n board >$n; done; cmp 1 3 && wc -l <1",
     0, "91\n", "unproven"},
    {WIDE_BOARD "gridward guardians --open '#' --goal fewest --radius 2 --effort 20 --format "
                "events board | cut -c 1-15 | uniq | sed -n '1,2p;$!h;${x;p}'",
     0, "event: progress\ndata: {\"value\":\ndata: {\"h\":90,\"\n", "unproven"},
    {"gridward tiles terrain >a; gridward tiles >b; cmp -s a b || head -c 4 a | tail -c 3", 0,
     "PNG"},
    {"echo . | gridward guardians --weights absent", 1, "", "cannot read 'absent'"},
    {"gridward guardians --weights a --weights=b", 2, "", "--weights is given twice"},
    {"gridward guardians", 1, "", "the board is empty"},
    {"gridward guardians absent", 1, "", "cannot read 'absent': No such file"},
    {"gridward guardians .", 1, "", "Is a directory"},
    {"echo ..x | gridward guardians", 1, "", "line 1, column 3"},
    {"yes | gridward guardians --max-body 1M", 1, "", "1048576 bytes"},
    {"gridward islands 1 1 1 >/dev/full", 1, "", "cannot write"},
    {"gridward --version >/dev/full", 1, "", "cannot write"},
    {"gridward --help >/dev/full", 1, "", "cannot write"},
    {"gridward check --help >/dev/full", 1, "", "cannot write"},
    {"gridward manual >/dev/full", 1, "", "cannot write"},
    {"echo 1 2 1 0 | gridward board", 0, ".#\n"},
    {"gridward islands 0 1 1", 1, "", "h must be"},
    {"gridward islands", 1, "", "h is missing"},
    {"echo 1 2 3 4 | gridward islands", 1, "", "'4' follows"},
    {"GRIDWARD_MAX_CELLS=9 gridward islands 4 4 1", 1, "", "limit of 9 cells"},
    {"GRIDWARD_MAX_CELLS=9 gridward islands 4 4 0 --max-cells 16 | wc -l", 0, "4\n"},
    {"gridward", 2, "", "Usage"},
    {"gridward solve", 2, "", "unknown command 'solve'"},
    {"gridward islands 1 2", 2, "", "H W K"},
    {"gridward guardians a b", 2, "", "unexpected 'b'"},
    {"gridward guardians --go most", 2, "", "unknown flag '--go'"},
    {"gridward guardians --goal", 2, "", "--goal needs a value"},
    {"gridward guardians --goal best", 2, "", "most, fewest or cover"},
    {"echo . | gridward guardians --ways", 2, "", "format=json"},
    {ON_A_TERMINAL("gridward islands 4 4 1 --format png") " >&2", 2, "",
     "not written to a terminal"},
    {ON_A_TERMINAL("gridward islands 9 9 1 --style terrain --format raw") " >&2", 2, "",
     "not written to a terminal"},
    {ON_A_TERMINAL("gridward tiles") " >&2", 2, "", "not written to a terminal"},
    {WIDE_BOARD "gridward guardians --open '#' --goal fewest --time-limit 0 board | wc -l", 0,
     "91\n", "unproven"},
    {WIDE_BOARD ON_A_TERMINAL(
         "gridward guardians --open=# --goal fewest --time-limit 0.1 board >out") " >&2",
     0, "", "searching: best"},
    {"gridward serve --workers 0", 2, "", "--workers must be an integer from 1 to 1024, not '0'"},
    {"GRIDWARD_MAX_BODY=lots gridward serve", 2, "", "GRIDWARD_MAX_BODY must be"},
    {"PORT=70000 gridward serve", 2, "", "PORT must be"},
    {"gridward serve --listen 8080", 2, "", "HOST:PORT"},
    {"gridward serve --cors-origin https://example.org/", 2, "", "no path"},
    {"GRIDWARD_TOKEN= gridward serve", 2, "", "GRIDWARD_TOKEN"},
};

START_TEST(a_command_behaves)
{
    assert_script(&scripts[_i]);
}
END_TEST

/* Whether the process has a handler for the signal, which it installs once it has a placement. */
static bool catches(const process *process, int signal)
{
    return status_of(process, "SigCgt", 16) >> (signal - 1) & 1;
}

/* An exec changes /proc/PID/exe while the shell's handlers are still set, and this only later. */
static bool has_become_the_program(const process *process)
{
    char path[64], words[sizeof "gridward"];
    snprintf(path, sizeof path, "/proc/%d/cmdline", process->pid);
    FILE *file = fopen(path, "re");
    REQUIRE(file);
    bool has = fread(words, sizeof words, 1, file) && !memcmp(words, "gridward", sizeof words);
    fclose(file);
    return has;
}

static const int stop_signals[] = {SIGINT, SIGTERM};

START_TEST(a_signal_prints_the_best_so_far)
{
    process solver =
        start_script(WIDE_BOARD "exec <board; cd /; rm -r \"$folder\"\n"
                                "exec gridward guardians --open=# --goal fewest --time-limit 1000");
    EVENTUALLY(has_become_the_program(&solver) && catches(&solver, stop_signals[_i]));
    kill(solver.pid, stop_signals[_i]);
    outcome outcome = await_process(&solver);
    ck_assert_int_eq(outcome.status, 0);
    assert_contains(outcome.err, "unproven");
    ck_assert_uint_eq(strlen(strchr(outcome.out, '\n') + 1), (size_t)90 * 91);
}
END_TEST

START_TEST(health_and_a_taken_port_see_the_server)
{
    process server = start_server("");
    char text[128];
    snprintf(text, sizeof text, "gridward serve --listen 127.0.0.1:%d", server.port);
    assert_script(&(script){text, 1, "", "Address already in use"});
    snprintf(text, sizeof text, "PORT=%d GRIDWARD_PORT=tcp://service:1 gridward health",
             server.port);
    assert_script(&(script){text, 0, ""});
    stop_server(&server);
    assert_script(&(script){text, 1, "", "Connection refused"});
}
END_TEST

void add_commands_tests(TCase *tests)
{
    ADD_TABLE(tests, a_command_behaves, scripts);
    ADD_TABLE(tests, a_signal_prints_the_best_so_far, stop_signals);
    tcase_add_test(tests, health_and_a_taken_port_see_the_server);
}
