/* gridward check: a checker for online judges, in testlib's protocol or Kattis's. */
#include "cli/commands.h"

#include "cli/files.h"
#include "cli/invocation.h"
#include "read/normalise.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>

/* A finding with no verdict is the jury's fault. */
static const struct {
    int testlib, kattis;
    const char *prefix;
} outcomes[] = {
    [NO_VERDICT] = {3, 1, "FAIL"},         [ACCEPTED] = {0, 42, "ok"},
    [WRONG] = {1, 43, "wrong answer"},     [MALFORMED] = {2, 43, "wrong output format"},
    [UNPROVEN] = {3, 1, "FAIL unproven:"},
};

typedef struct finding {
    verdict verdict;
    char reason[DETAIL_SIZE + 64];
    bool absent;
    gw_goal goal;      /* a JSON input may set it too */
    int64_t guardians; /* of a valid placement, or else -1 */
} finding;

typedef struct trial {
    invocation invocation;
    bool kattis;
    const char *output, *answer, *report;
    call input; /* holds the jury's input, which may be a pipe, for both findings */
} trial;

static finding found(verdict verdict, const char *lead, const char *reason)
{
    finding made = {verdict, .guardians = -1};
    snprintf(made.reason, sizeof made.reason, "%s%.*s", lead, DETAIL_SIZE, reason);
    return made;
}

static finding examine(trial *trial, const char *path, bool is_jurys)
{
    call call;
    begin_call(&trial->invocation, &call);
    buffer_append(&call.body, buffer_span(&trial->input.body));
    int error = load_answer(&call, path);
    bool empty = span_empty(span_trim(without_bom(buffer_span(&call.answer))));
    if (!is_jurys || !empty)
        call_run(&call, EFFORT_ANY);
    finding result = found(call.ruling.verdict, "", call.ruling.reason);
    if (call.problem.code)
        result = found(NO_VERDICT, "INPUT: ", call.problem.detail);
    else if (error)
        result = found(MALFORMED, "cannot read the file: ", strerror(error));
    else if (call.ruling.valid)
        result.guardians = gw_grid_count(call.ruling.marked);
    result.goal = (gw_goal)argument(&call, ARG_GOAL);
    result.absent = empty && !error;
    call_end(&call);
    return result;
}

/* Where neither is proven, the two placements can still refute each other. */
static finding compare(finding output, finding answer)
{
    if (answer.verdict == NO_VERDICT)
        return answer;
    if (answer.verdict == WRONG || answer.verdict == MALFORMED)
        return found(NO_VERDICT, "ANSWER is not right: ", answer.reason);
    if (output.guardians < 0 || answer.guardians < 0 || output.guardians == answer.guardians)
        return output;
    bool most = output.goal == GW_MOST;
    char counts[96];
    snprintf(counts, sizeof counts, "the output has %" PRId64 " guardians, and the jury's %" PRId64,
             output.guardians, answer.guardians);
    if ((output.guardians > answer.guardians) == most)
        return found(NO_VERDICT, "ANSWER is not optimal: ", counts);
    return output.verdict == WRONG ? output : found(WRONG, "valid but not optimal: ", counts);
}

static finding judge(trial *trial)
{
    invocation *invocation = &trial->invocation;
    begin_call(invocation, &trial->input);
    size_t most = size_setting(&invocation->settings, SET_MAX_BODY);
    finding result = load_body(&trial->input, invocation->operands[0], most)
                         ? examine(trial, trial->output, false)
                         : found(NO_VERDICT, "INPUT: ", trial->input.problem.detail);
    if (result.verdict != NO_VERDICT && trial->answer) {
        finding answer = examine(trial, trial->answer, true);
        result = answer.absent ? result : compare(result, answer);
    }
    call_end(&trial->input);
    return result;
}

static int announce(const trial *trial, finding finding)
{
    char path[PATH_MAX];
    if (trial->report) {
        snprintf(path, sizeof path, "%s%s", trial->report,
                 trial->kattis ? "/judgemessage.txt" : "");
        FILE *file = fopen(path, "we");
        bool written = file && fprintf(file, "%s\n", finding.reason) > 0;
        if ((file && fclose(file)) || !written)
            finding = found(NO_VERDICT, "cannot write the report: ", strerror(errno));
    }
    if (!trial->report || finding.verdict == NO_VERDICT)
        fprintf(stderr, "%s %s\n", outcomes[finding.verdict].prefix, finding.reason);
    return trial->kattis ? outcomes[finding.verdict].kattis : outcomes[finding.verdict].testlib;
}

/* Removes the word from the list, and says whether it was there. */
static bool take_switch(char **words, const char *name)
{
    char **kept = words;
    for (; *words; words++)
        if (strcmp(*words, name) != 0)
            *kept++ = *words;
    *kept = NULL;
    return kept != words;
}

static bool read_words(trial *trial, char **words)
{
    invocation *invocation = &trial->invocation;
    const char **operands = invocation->operands;
    trial->kattis = take_switch(words, "--kattis");
    bool guardians = span_is(span_of(*words), "guardians");
    if (!guardians && !span_is(span_of(*words), "islands"))
        return fail(&invocation->problem, INVALID_PARAMETER,
                    "check is followed by guardians or islands");
    if (!read_operation_words(invocation, guardians ? CHECK_GUARDIANS : CHECK_ISLANDS, words + 1,
                              trial->kattis ? 3 : 4))
        return false;
    if (invocation->operand_count < (trial->kattis ? 3U : 2U))
        return fail(&invocation->problem, MISSING_PARAMETER, "check needs %s",
                    trial->kattis ? "INPUT ANSWER FEEDBACK_DIR" : "INPUT OUTPUT [ANSWER [REPORT]]");
    trial->output = trial->kattis ? NULL : operands[1];
    trial->answer = operands[trial->kattis ? 1 : 2];
    trial->report = operands[trial->kattis ? 2 : 3];
    return true;
}

int check_command(char **words)
{
    trial trial = {0};
    if (!read_words(&trial, words))
        return announce(&trial, found(NO_VERDICT, "", trial.invocation.problem.detail));
    return announce(&trial, judge(&trial));
}
