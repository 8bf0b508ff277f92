/* Runs the Check suites. CK_RUN_SUITE (core, api, server) and CK_RUN_CASE choose among them. */
#include "suites.h"

#include "call.h"

#include <signal.h>

/* Only a guard against hanging: no test measures speed. */
enum { PATIENCE_SECONDS = 120 };

static void add_case(Suite *suite, const char *name, void (*add_tests)(TCase *))
{
    TCase *tests = tcase_create(name);
    tcase_set_timeout(tests, PATIENCE_SECONDS);
    add_tests(tests);
    suite_add_tcase(suite, tests);
}

int main(void)
{
    calls_prepare();
    signal(SIGPIPE, SIG_IGN);
    Suite *core = suite_create("core"), *api = suite_create("api"),
          *server = suite_create("server");
#define ADD(layer, name) add_case(layer, #name, add_##name##_tests);
    CASES(ADD)
    SRunner *runner = srunner_create(core);
    srunner_add_suite(runner, api);
    srunner_add_suite(runner, server);
    srunner_run_all(runner, CK_ENV);
    bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return !passed;
}
