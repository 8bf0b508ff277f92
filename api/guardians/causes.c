/* Where a task cannot be met: why, where, and what would work. */
#include "guardians/guardians.h"

#include <inttypes.h>
#include <stdio.h>

static bool has_spacing(const task *task)
{
    return is_given(&task->request->arguments, &spacing_parameter);
}

static bool fail_on_pins(const task *task, const gw_cause *at)
{
    return fail(task->request->scope->error, PINS_ATTACK,
                "the pinned guardians at row %d, column %d and row %d, column %d %s", at->row + 1,
                at->column + 1, at->other_row + 1, at->other_column + 1,
                has_spacing(task)
                    ? "are closer than spacing allows; unpin one, or use a smaller spacing"
                    : "attack each other; unpin one, or allow neighbours with spacing=0");
}

static bool fail_on_reach(const task *task, const gw_cause *at)
{
    bool several = at->count > 1;
    char counted[32] = "";
    if (at->other_row)
        snprintf(counted, sizeof counted, " in the first %d rows", at->other_row);
    return fail(
        task->request->scope->error, UNREACHABLE,
        "%" PRId64 " target%s%s %s out of reach of every site%s row %d, column %d. Add sites, "
        "use a larger radius, leave %s out of targets, or use goal=cover to defend what can be "
        "reached",
        at->count, plural(at->count), counted, several ? "are" : "is",
        several ? ", the first at" : ", at", at->row + 1, at->column + 1, several ? "them" : "it");
}

static const char *spacing_rule(const task *task)
{
    return has_spacing(task) ? "keeps the spacing" : "keeps guardians from being neighbours";
}

static const char *looser_spacing(const task *task)
{
    return has_spacing(task) ? "a smaller spacing" : "spacing=0";
}

static bool fail_on_proof(const task *task, const gw_cause *at)
{
    return fail(task->request->scope->error, NO_PLACEMENT,
                "none exists: no placement %s and defends every target, as those around row %d, "
                "column %d show. Use %s, a larger radius, or goal=cover",
                spacing_rule(task), at->row + 1, at->column + 1, looser_spacing(task));
}

static bool fail_on_search(const task *task, const gw_cause *at)
{
    return fail(task->request->scope->error, NO_PLACEMENT,
                "none was found in time, though one may exist: each placement tried that %s left a "
                "target undefended, such as row %d, column %d. Use a larger %s, %s, or goal=cover",
                spacing_rule(task), at->row + 1, at->column + 1,
                task->limit.effort == GW_UNTIL_TOLD ? "time_limit" : "effort",
                looser_spacing(task));
}

static bool fail_on_width(const task *task)
{
    bool counting = argument(&task->request->arguments, &ways_parameter);
    return fail(task->request->scope->error, TOO_WIDE,
                "a connected part of this board is too wide for the exact DP, which reaches %d "
                "states at once and %d states times cells. %s",
                GW_DP_MAX_STATES, GW_DP_MAX_WORK, counting ? "Leave out ways" : "Use method=auto");
}

bool task_accepts(const task *task, gw_status status, const gw_cause *cause)
{
    switch (status) {
    case GW_PINS_ATTACK:
        return fail_on_pins(task, cause);
    case GW_UNREACHABLE:
        return fail_on_reach(task, cause);
    case GW_NONE_EXISTS:
        return fail_on_proof(task, cause);
    case GW_NONE_FOUND:
        return fail_on_search(task, cause);
    case GW_TOO_WIDE:
        return fail_on_width(task);
    default:
        return scope_accepts(task->request->scope, status);
    }
}
