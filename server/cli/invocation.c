/* Not getopt_long: it accepts abbreviations, which any new flag could break. */
#include "cli/invocation.h"

#include "base/unicode.h"

typedef struct scanner {
    invocation *invocation;
    char **words;
    setting_id first_setting; /* SET_LISTEN for a command with no operation */
    size_t most_operands;
} scanner;

/* The flag --time-limit is the parameter time_limit. */
static const parameter *parameter_for(const scanner *scanner, span flag)
{
    char name[32] = "";
    if (scanner->first_setting == SET_LISTEN || span_length(flag) >= sizeof name ||
        span_find(flag, '_'))
        return NULL;
    for (size_t i = 0; i < span_length(flag); i++)
        name[i] = (char)(flag.start[i] == '-' ? '_' : flag.start[i]);
    return find_parameter(scanner->invocation->arguments.operation, span_of(name));
}

static bool read_flag(scanner *scanner, const char *word)
{
    invocation *invocation = scanner->invocation;
    problem *problem = &invocation->problem;
    span rest = span_of(word + 2);
    span flag = take_until(&rest, '=');
    const parameter *parameter = parameter_for(scanner, flag);
    setting_id setting = find_setting(flag, scanner->first_setting);
    if (word[1] != '-' || (!parameter && setting == SETTING_COUNT))
        return fail(problem, UNKNOWN_PARAMETER, "unknown flag %s; see gridward --help",
                    quote((span){word, flag.end}).text);
    const char *value = *flag.end ? rest.start : NULL;
    if (!value && parameter && parameter->kind == BOOLEAN &&
        read_boolean(span_of(*scanner->words)) < 0)
        value = "true";
    if (!value && !*scanner->words)
        return fail(problem, MISSING_PARAMETER, "%s needs a value", word);
    value = value ? value : *scanner->words++;
    return parameter ? set_argument(&invocation->arguments, span_of(parameter->name),
                                    span_of(value), problem)
                     : set_by_flag(&invocation->settings, setting, value, problem);
}

static bool add_operand(const scanner *scanner, const char *word)
{
    invocation *invocation = scanner->invocation;
    if (invocation->operand_count == scanner->most_operands)
        return fail(&invocation->problem, INVALID_PARAMETER, "unexpected %s; see gridward --help",
                    quote(span_of(word)).text);
    invocation->operands[invocation->operand_count++] = word;
    return true;
}

static bool scan(scanner *scanner)
{
    invocation *invocation = scanner->invocation;
    for (bool flags_ended = false; *scanner->words;) {
        const char *word = *scanner->words++;
        bool is_flag = !flags_ended && word[0] == '-' && word[1] && !is_digit(word[1]);
        if (is_flag && !strcmp(word, "--"))
            flags_ended = true;
        else if (!(is_flag ? read_flag(scanner, word) : add_operand(scanner, word)))
            return false;
    }
    return complete_settings(&invocation->settings, scanner->first_setting, &invocation->problem);
}

bool read_server_words(invocation *invocation, char **words)
{
    *invocation = (struct invocation){0};
    return scan(&(scanner){invocation, words, SET_LISTEN, 0});
}

bool read_operation_words(invocation *invocation, operation_id operation, char **words, size_t most)
{
    *invocation = (struct invocation){0};
    arguments_begin(&invocation->arguments, operation);
    return scan(&(scanner){invocation, words, FIRST_LIMIT, most});
}

void begin_call(invocation *invocation, call *call)
{
    limits limits = limits_of(&invocation->settings, &invocation->budget);
    call_begin(call, &limits);
    call_choose(call, invocation->arguments.operation);
    call->arguments = invocation->arguments;
    call->usual_format = FORMAT_TEXT;
}
