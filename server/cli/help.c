/* The help and the manual page: one text, made from the tables, in two layouts. */
#include "cli/cli.h"

enum { TERM_SIZE = 160, HELP_SIZE = 256 };

static const char purpose[] =
    "places guardians on boards and devices on plans, and draws maps with exactly K islands";

static const char results[] =
    "Results are text, or for plan GeoJSON, unless --format says otherwise.\nThe exit status is 0 "
    "with an answer,\n"
    "1 for bad input and 2 for bad usage. check exits as testlib does (0 accepted, 1 wrong,\n"
    "2 malformed, 3 the jury's fault or unproven), or with --kattis 42, 43, 43 and 1.\n"
    "During a search, Ctrl-C or SIGTERM prints the best placement so far.";

typedef struct page {
    FILE *out;
    bool is_roff;
} page;

/* In roff, a bare - is a hyphen rather than a flag's, and a line's first . or ' starts a request.
 */
static void print_line(const page *page, const char *indent, const char *text)
{
    if (!page->is_roff) {
        fprintf(page->out, "%s%s\n", indent, text);
        return;
    }
    for (const char *c = text; *c; c++) {
        if ((c == text || c[-1] == '\n') && (*c == '.' || *c == '\''))
            fputs("\\&", page->out);
        if (*c == '-' || *c == '\\')
            fputc('\\', page->out);
        fputc(*c == '\\' ? 'e' : *c, page->out);
    }
    fputc('\n', page->out);
}

static void print_heading(const page *page, const char *start, const char *rest)
{
    fprintf(page->out, page->is_roff ? ".SS %s%s\n" : "\n%s%s:\n", start, rest);
}

static void print_term(const page *page, const char *term, bool first)
{
    if (page->is_roff)
        fputs(first ? ".TP\n.B " : ".TQ\n.B ", page->out);
    print_line(page, "  ", term);
}

static void print_entry(const page *page, const char *term, const char *help)
{
    print_term(page, term, true);
    print_line(page, "      ", help);
}

static void print_commands(const page *page)
{
    char term[TERM_SIZE];
    for (const command *command = commands; command->name; command++) {
        for (size_t i = 0; command->synopses[i]; i++) {
            snprintf(term, sizeof term, "gridward %s%s", command->name, command->synopses[i]);
            print_term(page, term, i == 0);
        }
        print_line(page, "      ", command->summary);
    }
    print_entry(page, "gridward --help | --version", "print the help, or the version");
}

static void print_flag(const page *page, const char *name, const char *value, const char *help)
{
    char term[TERM_SIZE];
    snprintf(term, sizeof term, "--%s%s", name, value);
    for (char *c = term; *c && *c != ' '; c++)
        if (*c == '_')
            *c = '-';
    print_entry(page, term, help);
}

static void print_parameter(const page *page, const parameter *parameter)
{
    static const char *const placeholders[] = {
        [INTEGER] = " N", [DECIMAL] = " X",        [BOOLEAN] = "",
        [CHOICE] = "",    [CHARACTERS] = " CHARS", [JSON_TEXT] = " JSON"};
    char value[TERM_SIZE / 2];
    snprintf(value, sizeof value, "%s", placeholders[parameter->kind]);
    for (size_t i = 0; parameter->kind == CHOICE && choice_at(parameter, i).name; i++) {
        size_t used = strlen(value);
        const char *separator = parameter->is_list ? "," : "|";
        snprintf(value + used, sizeof value - used, "%s%s", i ? separator : " ",
                 choice_at(parameter, i).name);
    }
    print_flag(page, parameter->name, value, parameter->help);
}

/* A checker's verdict has one form on the command line, so its `format` is not listed. */
static void print_flags(const page *page, const operation *operation)
{
    print_heading(page, "Flags of ", operation->command);
    for (const parameter *const *listed = operation->parameters; *listed; listed++)
        if (!(*listed)->is_operand && !(operation->ruling && *listed == operation->format))
            print_parameter(page, *listed);
    for (const layer *layer = operation->layers; layer && layer->name; layer++)
        if (layer->help)
            print_flag(page, layer->name, " FILE", layer->help);
}

static void print_settings(const page *page, bool limits)
{
    static const char *const placeholders[] = {
        [A_COUNT] = "N",          [A_SIZE] = "BYTES",      [A_DURATION] = "SECONDS",
        [AN_ADDRESS] = "ADDRESS", [A_LOG_STYLE] = "STYLE", [ORIGINS] = "ORIGINS"};
    char value[TERM_SIZE / 2], help[HELP_SIZE];
    for (const setting *setting = setting_table; setting < setting_table + SETTING_COUNT;
         setting++) {
        if (setting->is_limit != limits)
            continue;
        snprintf(value, sizeof value, " %s, or %s", placeholders[setting->kind], setting->variable);
        snprintf(help, sizeof help, "%s%s%s", setting->help, setting->fallback ? "; default " : "",
                 setting->fallback ? setting->fallback : "");
        print_flag(page, setting->flag, value, help);
    }
}

/* Those of one command, or for NULL all. */
static void print_options(const page *page, const command *only)
{
    for (const command *command = commands; command->name; command++)
        if (command->operation && (!only || only == command))
            print_flags(page, command->operation);
    if (!only || only->serving) {
        print_heading(page, "Settings of serve and health", "");
        print_settings(page, false);
        print_entry(page, "GRIDWARD_TOKEN", "a bearer token for the solving and checking routes");
    }
    print_heading(page, "Limits, for every command", "");
    print_settings(page, true);
}

void print_help(FILE *out, const char *topic)
{
    page page = {out, .is_roff = false};
    fprintf(out, "gridward %s.\n", purpose);
    print_heading(&page, "Usage", "");
    print_commands(&page);
    print_line(&page, "\n", results);
    print_options(&page, find_command(topic));
}

int manual_command(char **words)
{
    if (*words && is_help_flag(*words))
        return give_help("manual");
    if (*words) {
        fputs("gridward: manual takes no arguments; use gridward manual | man -l -\n", stderr);
        return EXIT_USAGE;
    }
    page page = {stdout, .is_roff = true};
    printf(".TH GRIDWARD 1 \"\" \"gridward " GW_VERSION "\"\n.nh\n.ad l\n"
           ".SH NAME\ngridward \\- %s\n.SH SYNOPSIS\n",
           purpose);
    print_commands(&page);
    puts(".SH DESCRIPTION");
    print_line(&page, "", results);
    puts(".SH OPTIONS");
    print_options(&page, NULL);
    return EXIT_DONE;
}
