/* POST /guardians/check and gridward check guardians. */
#include "guardians/guardians.h"

#include "write/write.h"

#include <inttypes.h>

static const parameter *const parameters[] = {RULE_PARAMETERS,         READING_PARAMETERS,
                                              SEARCH_LIMIT_PARAMETERS, &plain_format_parameter,
                                              &note_parameter,         NULL};

static const layer layers[] = {RULE_LAYERS, {"answer"}, {0}};

static bool pose(task *task)
{
    if (!task_pose(task))
        return false;
    if (!gw_problem_conflict(task->problem))
        gw_problem_set_certificate(task->problem, gw_problem_can_certify(task->problem));
    return task_admit(task);
}

static bool parse(void *state, request *request)
{
    placement_check *check = state;
    task *task = &check->task;
    task_begin(task, request);
    return read_submission(check) && read_search_limit(request, &task->limit) &&
           (!task->board.cells || pose(task));
}

static double estimate(const void *state)
{
    const task *task = &((const placement_check *)state)->task;
    return task->problem ? task_seconds(task) : 0;
}

static size_t memory(const void *state)
{
    const task *task = &((const placement_check *)state)->task;
    return ERROR_REPLY_SIZE + (task->problem ? gw_problem_memory(task->problem) : 0);
}

static bool rule_on_pair(placement_check *check, const gw_fault *at)
{
    bool spaced = is_given(&check->task.request->arguments, &spacing_parameter);
    return rule(&check->ruling, WRONG,
                "the guardian at row %d, column %d %s the one at row %d, column %d", at->row + 1,
                at->column + 1, spaced ? "is closer than spacing allows to" : "attacks",
                at->other_row + 1, at->other_column + 1);
}

static bool rule_on_fault(placement_check *check, const gw_fault *at)
{
    static const struct {
        const char *subject, *complaint;
    } reasons[] = {
        [GW_OFF_BOARD] = {"guardian", "stands on a removed cell"},
        [GW_PIN_MISSING] = {"pinned guardian", "is missing"},
        [GW_UNDEFENDED] = {"cell", "is not defended"},
        [GW_OFF_SITE] = {"guardian", "stands where there is no site"},
        [GW_OVER_BUDGET] = {"guardian", "is one more than the budget allows"},
    };
    if (at->kind == GW_ATTACK)
        return rule_on_pair(check, at);
    bool has_room = at->kind == GW_UNDEFENDED && task_goal(&check->task) == GW_MOST &&
                    task_is_ranged(&check->task);
    return rule(&check->ruling, WRONG, "the %s at row %d, column %d %s", reasons[at->kind].subject,
                at->row + 1, at->column + 1,
                has_room ? "has room for another guardian" : reasons[at->kind].complaint);
}

static bool check_rules(placement_check *check)
{
    if (!inspect_placement(&check->task, check->guardians, &check->report))
        return false;
    if (check->report.fault.kind)
        return rule_on_fault(check, &check->report.fault);
    check->ruling.valid = !check->ruling.verdict;
    check->ruling.score = check->report.value;
    return true;
}

/* What the score counts, as words to follow it. */
static const char *unit_of(const task *task, int64_t score)
{
    if (task_is_weighted(task))
        return task->demand.data ? "of the demand" : "in weight";
    if (task_goal(task) == GW_COVER)
        return score == 1 ? "target defended" : "targets defended";
    return score == 1 ? "guardian" : "guardians";
}

static bool rule_on_score(placement_check *check)
{
    const task *task = &check->task;
    ruling *ruling = &check->ruling;
    int64_t score = ruling->score;
    const char *unit = unit_of(task, score);
    bool is_count = !task_is_weighted(task) && task_goal(task) != GW_COVER;
    if (score == check->bound)
        return rule(ruling, ACCEPTED, "%" PRId64 " %s: valid and optimal", score, unit);
    if (is_beaten(check))
        return rule(ruling, WRONG,
                    "valid but not optimal: it has %" PRId64 "%s%s, and %" PRId64 " is possible",
                    score, is_count ? "" : " ", is_count ? "" : unit, check->best);
    return rule(ruling, UNPROVEN, "valid with %" PRId64 " %s, but the proven bound is %" PRId64,
                score, unit, check->bound);
}

static bool solve(void *state)
{
    placement_check *check = state;
    if (!check->task.problem)
        return true;
    check->ruling.more_is_better = task_goal(&check->task) != GW_FEWEST;
    return (!check->guardians || check_rules(check)) && find_optimum(check) &&
           (!check->ruling.valid || rule_on_score(check));
}

static void add_count(json_t *members, const char *name, int64_t count)
{
    json_object_set_new(members, name, json_integer(count));
}

static void add_report(json_t *members, const task *task, const gw_report *report)
{
    add_count(members, "guardians", report->count);
    if (task_is_weighted(task))
        add_count(members, "weight", report->value);
    if (task_goal(task) != GW_MOST) {
        add_count(members, "targets", report->targets);
        add_count(members, "defended", report->defended);
    }
}

static bool render(const void *state, buffer *reply)
{
    const placement_check *check = state;
    if (request_format(check->task.request) == FORMAT_TEXT)
        return write_ruling_text(reply, &check->ruling);
    json_t *members = ruling_json(&check->ruling);
    if (check->guardians)
        add_report(members, &check->task, &check->report);
    if (check->has_bound)
        add_count(members, "bound", check->bound);
    return write_json(reply, members);
}

static void release(void *state)
{
    placement_check *check = state;
    gw_grid_free(check->guardians);
    task_free(&check->task);
}

static const ruling *ruling_of(const void *state)
{
    return &((const placement_check *)state)->ruling;
}

const operation check_guardians_operation = {
    .command = "check guardians",
    .parameters = parameters,
    .format = &plain_format_parameter,
    .layers = layers,
    .state_size = sizeof(placement_check),
    .parse = parse,
    .estimate = estimate,
    .solve = solve,
    .render = render,
    .release = release,
    .memory = memory,
    .ruling = ruling_of,
};
