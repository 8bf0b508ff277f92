/* gridward check: a checker for online judges, in the protocol of testlib, ejudge or Kattis. */
#include "cli/cli.h"

#include <errno.h>
#include <inttypes.h>
#include <limits.h>
#include <math.h>
#include <stdlib.h>

/* A finding with no verdict is the jury's fault. ejudge reads testlib's exit codes rightly. */
static const struct {
    int testlib, kattis;
    const char *prefix, *appes;
} outcomes[] = {
    [NO_VERDICT] = {3, 1, "FAIL", "fail"},
    [ACCEPTED] = {0, 42, "ok", "accepted"},
    [WRONG] = {1, 43, "wrong answer", "wrong-answer"},
    [MALFORMED] = {2, 43, "wrong output format", "presentation-error"},
    [UNPROVEN] = {3, 1, "FAIL unproven:", "fail"},
};

typedef struct finding {
    verdict verdict;
    char reason[DETAIL_SIZE + 64];
    bool absent;
    bool more_is_better;
    int64_t score; /* of a valid placement, or else -1 */
} finding;

typedef struct trial {
    invocation invocation;
    bool kattis, ejudge;
    bool appes; /* the report is XML */
    const char *output, *answer, *report;
} trial;

static finding found(verdict verdict, const char *lead, const char *reason)
{
    finding made = {verdict, .score = -1};
    snprintf(made.reason, sizeof made.reason, "%s%.*s", lead, DETAIL_SIZE, reason);
    return made;
}

static finding finding_of(const ruling *ruling)
{
    finding made = found(ruling->verdict, "", ruling->reason);
    made.score = ruling->valid ? ruling->score : -1;
    made.more_is_better = ruling->more_is_better;
    return made;
}

static finding examine(trial *trial, const request *input, const char *path, bool is_jurys)
{
    call call;
    begin_call(&trial->invocation, &call);
    buffer *answer = request_add_part(&call.request, "answer");
    int cause = request_copy_inputs(&call.request, input) ? load_answer(answer, path) : 0;
    bool empty = span_empty(span_trim(without_bom(buffer_span(answer))));
    if (!is_jurys || !empty)
        call_run(&call, INFINITY);
    finding result = found(NO_VERDICT, "INPUT: ", call.error.detail);
    if (!call.error.code && cause)
        result = found(MALFORMED, "cannot read the file: ", strerror(cause));
    else if (!call.error.code && call.state)
        result = finding_of(call.request.operation->ruling(call.state));
    result.absent = empty && !cause && !call.error.code;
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
    if (output.score < 0 || answer.score < 0 || output.score == answer.score)
        return output;
    char counts[96];
    snprintf(counts, sizeof counts, "the output scores %" PRId64 ", and the jury's %" PRId64,
             output.score, answer.score);
    if ((output.score > answer.score) == output.more_is_better)
        return found(NO_VERDICT, "ANSWER is not optimal: ", counts);
    return output.verdict == WRONG ? output : found(WRONG, "valid but not optimal: ", counts);
}

/* The jury's input may be a pipe, so it is read once for both findings. */
static finding judge(trial *trial)
{
    invocation *invocation = &trial->invocation;
    limits limits = limits_of(&invocation->settings, &invocation->budget);
    scope scope = scope_within(&limits, clock_now(), &invocation->error);
    request input = {0};
    request_begin(&input, &scope);
    finding result = load_inputs(invocation, invocation->operands[0], &input)
                         ? examine(trial, &input, trial->output, false)
                         : found(NO_VERDICT, "INPUT: ", invocation->error.detail);
    if (result.verdict != NO_VERDICT && trial->answer) {
        finding answer = examine(trial, &input, trial->answer, true);
        result = answer.absent ? result : compare(result, answer);
    }
    request_free_inputs(&input);
    return result;
}

/* A reason is valid UTF-8 with no control characters, since it quotes what it shows of a file. */
static void write_appes_report(FILE *file, const finding *finding)
{
    fprintf(file, "<?xml version=\"1.0\" encoding=\"UTF-8\"?><result outcome = \"%s\">",
            outcomes[finding->verdict].appes);
    for (const char *c = finding->reason; *c; c++)
        fprintf(file, strchr("<>&", *c) ? "&#%d;" : "%c", *c);
    fputs("</result>\n", file);
}

static bool write_report(const trial *trial, const finding *finding)
{
    char path[PATH_MAX];
    snprintf(path, sizeof path, "%s%s", trial->report, trial->kattis ? "/judgemessage.txt" : "");
    FILE *file = fopen(path, "we");
    if (!file)
        return false;
    if (trial->appes)
        write_appes_report(file, finding);
    else
        fprintf(file, "%s\n", finding->reason);
    bool written = !ferror(file);
    return !fclose(file) && written;
}

static int announce(const trial *trial, finding finding)
{
    if (trial->report && !write_report(trial, &finding))
        finding = found(NO_VERDICT, "cannot write the report: ", strerror(errno));
    if (!trial->report || finding.verdict == NO_VERDICT)
        fprintf(stderr, "%s %s\n", outcomes[finding.verdict].prefix, finding.reason);
    return trial->kattis ? outcomes[finding.verdict].kattis : outcomes[finding.verdict].testlib;
}

/* Removes the flag from the list, with so many words after it, and says whether it was there. */
static bool take_flag(char **words, const char *name, int values)
{
    char **kept = words;
    for (int skip = 0; *words; words++) {
        if (skip)
            skip--;
        else if (!strcmp(*words, name))
            skip = values;
        else
            *kept++ = *words;
    }
    *kept = NULL;
    return kept != words;
}

/* ejudge sets EJUDGE for its checkers. testlib's test set and group change no verdict here. */
static void take_protocol(trial *trial, char **words)
{
    take_flag(words, "--testset", 1);
    take_flag(words, "--group", 1);
    trial->kattis = take_flag(words, "--kattis", 0);
    trial->ejudge = take_flag(words, "--ejudge", 0) || span_is(span_of(getenv("EJUDGE")), "1");
    trial->appes = take_flag(words, "-appes", 0);
    trial->appes |= take_flag(words, "-APPES", 0);
}

/* After the answer, ejudge names inputs of its own: the test's info file, and two folders. */
static size_t most_operands(const trial *trial)
{
    return trial->kattis ? 3 : trial->ejudge ? MOST_OPERANDS : 4;
}

static bool read_words(trial *trial, char **words)
{
    invocation *invocation = &trial->invocation;
    const char **operands = invocation->operands;
    take_protocol(trial, words);
    bool guardians = span_is(span_of(*words), "guardians");
    if (!guardians && !span_is(span_of(*words), "islands"))
        return fail(&invocation->error, INVALID_PARAMETER,
                    "check is followed by guardians or islands");
    if (!read_operation_words(invocation,
                              guardians ? &check_guardians_operation : &check_islands_operation,
                              words + 1, most_operands(trial)))
        return false;
    if (invocation->operand_count < (trial->kattis ? 3U : 2U))
        return fail(&invocation->error, MISSING_PARAMETER, "check needs %s",
                    trial->kattis ? "INPUT ANSWER FEEDBACK_DIR" : "INPUT OUTPUT [ANSWER [REPORT]]");
    trial->output = trial->kattis ? NULL : operands[1];
    trial->answer = operands[trial->kattis ? 1 : 2];
    trial->report = trial->kattis ? operands[2] : trial->ejudge ? NULL : operands[3];
    return true;
}

/* A judge reads the help's exit status 0 as accepted, so no word of a judge's may stand beside it.
 */
static bool asks_only_for_help(char **words)
{
    size_t asks = 0, problems = 0;
    for (; *words; words++) {
        span word = span_of(*words);
        if (is_help_flag(*words))
            asks++;
        else if (span_is(word, "guardians") || span_is(word, "islands"))
            problems++;
        else if (!span_is(word, "--kattis") && !span_is(word, "--ejudge"))
            return false;
    }
    return asks == 1 && problems <= 1;
}

int check_command(char **words)
{
    if (asks_only_for_help(words))
        return give_help("check");
    trial trial = {0};
    invocation *invocation = &trial.invocation;
    if (read_words(&trial, words))
        return announce(&trial, judge(&trial));
    fail(&invocation->error, INVALID_PARAMETER,
         "-h and --help cannot stand beside files or flags; see gridward check --help");
    return announce(&trial, found(NO_VERDICT, "", invocation->error.detail));
}
