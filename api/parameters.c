#include "parameters.h"

#include "base/text.h"

#include <assert.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>

static bool is_text(const parameter *parameter)
{
    return parameter->kind == CHARACTERS || parameter->kind == JSON_TEXT;
}

const parameter *find_parameter(const arguments *arguments, span name)
{
    const parameter *const *listed = arguments->parameters;
    while (*listed && !span_is(name, (*listed)->name))
        listed++;
    return *listed;
}

static const struct given *find_given(const arguments *arguments, const parameter *parameter)
{
    for (size_t i = 0; i < arguments->count; i++)
        if (arguments->given[i].parameter == parameter)
            return &arguments->given[i];
    return NULL;
}

bool is_given(const arguments *arguments, const parameter *parameter)
{
    return find_given(arguments, parameter) != NULL;
}

int64_t argument(const arguments *arguments, const parameter *parameter)
{
    const struct given *given = find_given(arguments, parameter);
    return given ? given->value : parameter->fallback;
}

const char *argument_text(const arguments *arguments, const parameter *parameter)
{
    assert(is_text(parameter));
    const struct given *given = find_given(arguments, parameter);
    return given ? arguments->text + given->value : "";
}

choice choice_at(const parameter *parameter, size_t index)
{
    return parameter->choices ? parameter->choices[index] : parameter->list_choices(index);
}

const char *choice_name(const parameter *parameter, int64_t value)
{
    choice choice;
    for (size_t i = 0; (choice = choice_at(parameter, i)).name && choice.value != value;)
        i++;
    assert(choice.name);
    return choice.name;
}

static void append(char *out, size_t size, const char *separator, const char *item)
{
    size_t used = strlen(out);
    snprintf(out + used, size - used, "%s%s", used ? separator : "", item);
}

const char *describe_values(const parameter *parameter, char out[DESCRIPTION_SIZE])
{
    int64_t least = parameter->least, most = parameter->most;
    out[0] = '\0';
    switch (parameter->kind) {
    case INTEGER:
        snprintf(out, DESCRIPTION_SIZE, "an integer from %" PRId64 " to %" PRId64, least, most);
        break;
    case DECIMAL:
        snprintf(out, DESCRIPTION_SIZE, "a number from %.*f to %" PRId64, least % MILLION ? 6 : 0,
                 (double)least / MILLION, most / MILLION);
        break;
    case BOOLEAN:
        return "true, false, 1 or 0";
    case CHOICE:
        for (size_t i = 0; choice_at(parameter, i).name; i++)
            append(out, DESCRIPTION_SIZE, choice_at(parameter, i + 1).name ? ", " : " or ",
                   choice_at(parameter, i).name);
        if (parameter->is_list)
            append(out, DESCRIPTION_SIZE, ", ", "or several of them parted by commas");
        break;
    case CHARACTERS:
        snprintf(out, DESCRIPTION_SIZE, "%" PRId64 " to %" PRId64 " printable characters", least,
                 most);
        break;
    case JSON_TEXT:
        snprintf(out, DESCRIPTION_SIZE, "JSON of %" PRId64 " to %" PRId64 " characters", least,
                 most);
    }
    return out;
}

static bool is_printable(span text)
{
    while (!span_empty(text)) {
        uint32_t character = take_character(&text);
        if (character < ' ' || character >= STRAY_BYTE)
            return false;
    }
    return true;
}

static bool read_choice(const parameter *parameter, span text, int64_t *value)
{
    choice choice;
    for (size_t i = 0; (choice = choice_at(parameter, i)).name && !span_is(text, choice.name);)
        i++;
    *value = choice.value;
    return choice.name != NULL;
}

static bool read_choices(const parameter *parameter, span text, int64_t *flags)
{
    *flags = 0;
    for (int64_t flag; !span_empty(text); *flags |= flag)
        if (!read_choice(parameter, span_trim(take_until(&text, ',')), &flag))
            return false;
    return true;
}

static bool in_range(const parameter *parameter, int64_t value)
{
    return value >= parameter->least && value <= parameter->most;
}

static bool read_value(const parameter *parameter, span text, int64_t *value)
{
    double number;
    switch (parameter->kind) {
    case INTEGER:
        return span_to_count(text, value) && in_range(parameter, *value);
    case DECIMAL:
        if (!(parameter->least < 0 ? read_signed : read_decimal)(text, &number) ||
            number * MILLION > (double)parameter->most ||
            number * MILLION < (double)parameter->least - 1)
            return false;
        *value = llround(number * MILLION);
        return in_range(parameter, *value);
    case BOOLEAN:
        *value = read_boolean(text);
        return *value >= 0;
    case CHOICE:
        return (parameter->is_list ? read_choices : read_choice)(parameter, text, value);
    case JSON_TEXT:
        return in_range(parameter, (int64_t)count_characters(text)) && !span_find(text, '\0');
    default:
        return in_range(parameter, (int64_t)count_characters(text)) && is_printable(text);
    }
}

/* Returns the offset of the copy. */
static int64_t keep_text(arguments *arguments, span text)
{
    size_t offset = arguments->text_used;
    arguments->text_used += span_length(text) + 1;
    memcpy(arguments->text + offset, text.start, span_length(text));
    arguments->text[arguments->text_used - 1] = '\0';
    return (int64_t)offset;
}

static bool fail_on_name(const arguments *arguments, span name, error *error)
{
    char names[DETAIL_SIZE * 3 / 4] = "";
    for (const parameter *const *listed = arguments->parameters; *listed; listed++)
        append(names, sizeof names, ", ", (*listed)->name);
    return fail(error, UNKNOWN_PARAMETER, "unknown parameter %s; the parameters here are %s",
                quote(name).text, names);
}

bool set_argument(arguments *arguments, span name, span value, error *error)
{
    const parameter *parameter = find_parameter(arguments, name);
    if (!parameter)
        return fail_on_name(arguments, name, error);
    if (is_given(arguments, parameter))
        return fail(error, REPEATED_PARAMETER, "%s is given twice; give it once", parameter->name);
    int64_t number = 0;
    char allowed[DESCRIPTION_SIZE];
    if (!read_value(parameter, value, &number))
        return fail(error, INVALID_PARAMETER, "%s must be %s, not %s", parameter->name,
                    describe_values(parameter, allowed), quote(value).text);
    if (is_text(parameter) && arguments->text_used + span_length(value) >= sizeof arguments->text)
        return fail(error, INVALID_PARAMETER,
                    "with %s, the parameters' texts are past the limit of %zu bytes together",
                    parameter->name, sizeof arguments->text);
    if (is_text(parameter))
        number = keep_text(arguments, value);
    assert(arguments->count < MOST_ARGUMENTS);
    arguments->given[arguments->count++] = (struct given){parameter, number};
    return true;
}
