/* The help, made from the tables of parameters and settings. */
#include "cli/commands.h"

static const char usage[] =
    "gridward places guardians on boards with holes, and draws maps with exactly K islands.\n"
    "\n"
    "Usage:\n"
    "  gridward serve               run the HTTP service\n"
    "  gridward health              exit 0 when the configured server is healthy\n"
    "  gridward guardians [FILE]    solve a board from FILE or standard input\n"
    "  gridward islands [H W K]     draw a map; H W K may come from standard input\n"
    "  gridward tiles               write tiles.png, the tile set of --format tiled\n"
    "  gridward check guardians|islands INPUT OUTPUT [ANSWER [REPORT]]\n"
    "  gridward check guardians|islands --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT\n"
    "  gridward --help | --version\n"
    "\n"
    "Results are text unless --format says otherwise. The exit status is 0 with an answer,\n"
    "1 for bad input and 2 for bad usage. check exits as testlib does (0 accepted, 1 wrong,\n"
    "2 malformed, 3 the jury's fault or unproven), or with --kattis 42, 43, 43 and 1.\n";

static void print_parameter(FILE *out, const parameter *parameter)
{
    static const char *const placeholders[] = {
        [INTEGER] = " N", [DECIMAL] = " X", [BOOLEAN] = "", [CHOICE] = "", [CHARACTERS] = " CHARS"};
    fputs("  --", out);
    for (const char *c = parameter->name; *c; c++)
        fputc(*c == '_' ? '-' : *c, out);
    fputs(placeholders[parameter->kind], out);
    for (int64_t i = 0; parameter->kind == CHOICE && i <= parameter->most; i++)
        fprintf(out, "%c%s", i ? '|' : ' ', parameter->choices[i]);
    fprintf(out, "\n      %s\n", parameter->help);
}

static void print_parameters(FILE *out, operation_id operation)
{
    fprintf(out, "\nFlags of %s:\n", operations[operation].command);
    for (const parameter *parameter = parameters; parameter->name; parameter++) {
        bool has_no_use = operation == CHECK_GUARDIANS && parameter->slot == ARG_FORMAT;
        if (takes(operation, parameter) && parameter->slot > ARG_K && !has_no_use)
            print_parameter(out, parameter);
    }
}

static void print_settings(FILE *out, setting_id first, setting_id end)
{
    static const char *const placeholders[] = {
        [A_COUNT] = "N",          [A_SIZE] = "BYTES",      [A_DURATION] = "SECONDS",
        [AN_ADDRESS] = "ADDRESS", [A_LOG_STYLE] = "STYLE", [ORIGINS] = "ORIGINS"};
    for (const setting *setting = setting_table + first; setting < setting_table + end; setting++)
        fprintf(out, "  --%s %s, or %s\n      %s%s%s\n", setting->flag, placeholders[setting->kind],
                setting->variable, setting->help, setting->fallback ? "; default " : "",
                setting->fallback ? setting->fallback : "");
}

void print_help(FILE *out, const char *command)
{
    span topic = span_of(command);
    bool serving = span_is(topic, "serve") || span_is(topic, "health");
    bool all = !serving && !span_is(topic, "guardians") && !span_is(topic, "islands") &&
               !span_is(topic, "check");
    fputs(usage, out);
    for (operation_id operation = GUARDIANS; operation <= CHECK_GUARDIANS; operation++)
        if (all || span_starts(span_of(operations[operation].command), command))
            print_parameters(out, operation);
    if (all || serving) {
        fputs("\nSettings of serve and health:\n", out);
        print_settings(out, SET_LISTEN, FIRST_LIMIT);
        fputs("  GRIDWARD_TOKEN\n      a bearer token for the solving and checking routes\n", out);
    }
    fputs("\nLimits, for every command:\n", out);
    print_settings(out, FIRST_LIMIT, SETTING_COUNT);
}
