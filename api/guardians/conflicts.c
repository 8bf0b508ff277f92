/* The core's conflicts, in the terms of the parameters. */
#include "guardians/guardians.h"

static const char *const needs_of_method[] = {
    [GW_MATCHING] =
        "method=matching needs goal=most, neighbors=4 and no weights, with no other spacing",
    [GW_MINCUT] = "method=mincut needs goal=most and neighbors=4, with no other spacing",
    [GW_DP] = "method=dp needs the neighbour rule: goal most or fewest, radius 1, no other "
              "spacing, and every cell a site and a target",
};

/* The rest cannot come of a request, whose values and layers are checked as they are read. */
static const char *sentence_for(const task *task, gw_conflict_kind kind)
{
    size_t method = (size_t)argument(&task->request->arguments, &method_parameter);
    switch (kind) {
    case GW_NEEDS_COVER:
        return "budget and demand need goal=cover";
    case GW_NEEDS_DEFENCE:
        return "radius and targets need goal=fewest or goal=cover; with goal=most, use spacing to "
               "keep guardians apart";
    case GW_NEEDS_BUDGET:
        return "goal=cover needs a budget: the most guardians to place";
    case GW_WEIGHTED_COVER:
        return "goal=cover takes no weights; use demand for the worth of defending each cell";
    case GW_SHAPED_WALK:
        return "walls=walk takes no shape: its distance is steps, as neighbors allows them";
    case GW_METHOD_UNFIT:
        return method < COUNT_OF(needs_of_method) ? needs_of_method[method] : NULL;
    case GW_CANNOT_CERTIFY:
        return "certificate needs goal=most, neighbors=4, no weights, and method auto or matching, "
               "with no sites and no other spacing";
    case GW_CANNOT_COUNT:
        return "ways needs method auto or dp, and no weights, under the neighbour rule";
    default:
        return NULL;
    }
}

bool task_is_consistent(const task *task)
{
    gw_conflict_kind kind = gw_problem_conflict_kind(task->problem);
    const char *sentence = sentence_for(task, kind);
    return kind == GW_NO_CONFLICT || fail(task->request->scope->error, CONFLICTING_PARAMETERS, "%s",
                                          sentence ? sentence : gw_problem_conflict(task->problem));
}
