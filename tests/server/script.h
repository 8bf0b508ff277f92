/* A shell script, and what it must print and exit with. */
#ifndef TESTS_SCRIPT_H
#define TESTS_SCRIPT_H

#include "suites.h"

#include "support/program.h"

typedef struct script {
    const char *text;
    int status;
    const char *out; /* all of it, or NULL for anything */
    const char *err; /* a part of it, or NULL for nothing at all */
} script;

static inline void assert_script(const script *script)
{
    outcome outcome = run_script(script->text);
    if (script->err)
        assert_contains(outcome.err, script->err);
    else
        ck_assert_str_eq(outcome.err, "");
    if (script->out)
        ck_assert_str_eq(outcome.out, script->out);
    ck_assert_int_eq(outcome.status, script->status);
}

#endif
