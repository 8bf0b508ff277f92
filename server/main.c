#include "base/unicode.h"
#include "cli/commands.h"

#include <stdio.h>

static const struct {
    const char *name;
    int (*run)(char **words);
} commands[] = {
    {"serve", serve_command},     {"health", health_command}, {"guardians", guardians_command},
    {"islands", islands_command}, {"check", check_command},   {"tiles", tiles_command},
};

static bool asks_for_help(char **words)
{
    for (; *words && strcmp(*words, "--") != 0; words++)
        if (!strcmp(*words, "--help") || !strcmp(*words, "-h"))
            return true;
    return false;
}

int main(int count, char **words)
{
    if (count < 2) {
        print_help(stderr, NULL);
        return EXIT_USAGE;
    }
    if (asks_for_help(words + 1) || !strcmp(words[1], "help")) {
        print_help(stdout, !strcmp(words[1], "help") ? words[2] : words[1]);
        return EXIT_DONE;
    }
    if (!strcmp(words[1], "--version"))
        return puts("gridward " GW_VERSION) < 0;
    calls_prepare();
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (!strcmp(words[1], commands[i].name))
            return commands[i].run(words + 2);
    fprintf(stderr, "gridward: unknown command %s; see gridward --help\n",
            quote(span_of(words[1])).text);
    return EXIT_USAGE;
}
