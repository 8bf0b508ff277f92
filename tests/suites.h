/* Each file of tests adds one case to the suite of its layer. */
#ifndef TESTS_SUITES_H
#define TESTS_SUITES_H

#include "base/span.h"

#include <check.h>

/* Check's old macro of this name would hide the API layer's function. */
#undef fail

/* clang-format off */
#define CASES(X) \
    X(core, guardians) X(core, published) X(core, islands) X(core, checkers) X(core, hooks) \
    X(api, forms) X(api, parameters) X(api, replies) X(api, verdicts) X(api, refusals) \
    X(server, commands) X(server, judges) X(server, machine) X(server, protocol) \
    X(server, bodies) X(server, load) X(server, shutdown) X(server, watching)
/* clang-format on */

#define DECLARE(layer, name) void add_##name##_tests(TCase *tests);
CASES(DECLARE)

/* Runs a test once for each row of a table, whose index is `_i`. */
#define ADD_TABLE(tests, test, table) tcase_add_loop_test(tests, test, 0, (int)COUNT_OF(table))

#define assert_contains(text, part)                                                                \
    ck_assert_msg(strstr(text, part), "expected '%s' in: %.600s", part, text)

#endif
