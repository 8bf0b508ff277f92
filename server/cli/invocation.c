/* Not getopt_long: it accepts abbreviations, which any new flag could break. */
#include "cli/cli.h"

#include "base/text.h"
#include "machine.h"

#include <math.h>

typedef struct scanner {
    invocation *invocation;
    char **words;
    size_t most_operands;
} scanner;

/* The flag --time-limit is the parameter time_limit. */
static const parameter *parameter_for(const scanner *scanner, span flag)
{
    char name[32] = "";
    if (!scanner->invocation->operation || span_length(flag) >= sizeof name || span_find(flag, '_'))
        return NULL;
    for (size_t i = 0; i < span_length(flag); i++)
        name[i] = (char)(flag.start[i] == '-' ? '_' : flag.start[i]);
    return find_parameter(&scanner->invocation->arguments, span_of(name));
}

/* Where the file of the layer with this flag is noted, or NULL if there is no such layer. */
static const char **layer_path_for(invocation *invocation, span flag)
{
    const operation *operation = invocation->operation;
    const layer *layer = operation ? find_layer(operation, flag) : NULL;
    return layer && layer->help ? &invocation->layer_paths[layer - operation->layers] : NULL;
}

static bool read_flag(scanner *scanner, const char *word)
{
    invocation *invocation = scanner->invocation;
    error *error = &invocation->error;
    span rest = span_of(word + 2);
    span flag = take_until(&rest, '=');
    const parameter *parameter = parameter_for(scanner, flag);
    const char **layer_path = layer_path_for(invocation, flag);
    setting_id setting = find_setting(flag, !invocation->operation);
    if (word[1] != '-' || (!parameter && !layer_path && setting == SETTING_COUNT))
        return fail(error, UNKNOWN_PARAMETER, "unknown flag %s; see gridward --help",
                    quote((span){word, flag.end}).text);
    const char *value = *flag.end ? rest.start : NULL;
    if (!value && parameter && parameter->kind == BOOLEAN &&
        read_boolean(span_of(*scanner->words)) < 0)
        value = "true";
    if (!value && !*scanner->words)
        return fail(error, MISSING_PARAMETER, "%s needs a value", word);
    value = value ? value : *scanner->words++;
    if (layer_path && *layer_path)
        return fail(error, REPEATED_PARAMETER, "%.*s is given twice", (int)(flag.end - word), word);
    if (layer_path) {
        *layer_path = value;
        return true;
    }
    return parameter ? set_argument(&invocation->arguments, span_of(parameter->name),
                                    span_of(value), error)
                     : set_by_flag(&invocation->settings, setting, value, error);
}

static bool add_operand(const scanner *scanner, const char *word)
{
    invocation *invocation = scanner->invocation;
    if (invocation->operand_count == scanner->most_operands)
        return fail(&invocation->error, INVALID_PARAMETER, "unexpected %s; see gridward --help",
                    quote(span_of(word)).text);
    invocation->operands[invocation->operand_count++] = word;
    return true;
}

/* It goes on after a fault, since a later word may ask for help. */
static bool scan(scanner *scanner)
{
    invocation *invocation = scanner->invocation;
    for (bool flags_ended = false; *scanner->words;) {
        const char *word = *scanner->words++;
        bool is_flag = !flags_ended && word[0] == '-' && word[1] && !is_digit(word[1]);
        if (is_flag && !strcmp(word, "--"))
            flags_ended = true;
        else if (!is_flag)
            add_operand(scanner, word);
        else if (is_help_flag(word))
            invocation->wants_help = true;
        else
            read_flag(scanner, word);
    }
    return !invocation->wants_help && !invocation->error.code &&
           complete_settings(&invocation->settings, !invocation->operation, &invocation->error);
}

bool read_server_words(invocation *invocation, char **words)
{
    *invocation = (struct invocation){0};
    return scan(&(scanner){invocation, words, 0});
}

bool read_operation_words(invocation *invocation, const operation *operation, char **words,
                          size_t most)
{
    *invocation = (struct invocation){operation, .arguments.parameters = operation->parameters};
    return scan(&(scanner){invocation, words, most});
}

int explain(const invocation *invocation, const char *topic, int status)
{
    return invocation->wants_help ? give_help(topic) : complain(&invocation->error, status);
}

void begin_call(invocation *invocation, call *call)
{
    limits limits = limits_of(&invocation->settings, &invocation->budget);
    call_begin(call, &limits);
    request_choose(&call->request, invocation->operation);
    call->request.arguments = invocation->arguments;
    call->request.usual_format = FORMAT_TEXT;
    call->request.host =
        (host){.parallel = run_in_parallel,
               .most_threads = GW_MAX_THREADS,
               .usual_threads = (int)fmin(usable_cpus(&own_cgroups), GW_MAX_THREADS),
               .is_judge = true};
}
