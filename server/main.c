#include "base/text.h"
#include "cli/cli.h"

static int run(int count, char **words)
{
    if (count < 2) {
        print_help(stderr, NULL);
        return EXIT_USAGE;
    }
    if (is_help_flag(words[1]) || !strcmp(words[1], "help"))
        return give_help(words[2]);
    if (!strcmp(words[1], "--version"))
        return puts("gridward " GW_VERSION) < 0;
    const command *command = find_command(words[1]);
    if (!command) {
        fprintf(stderr, "gridward: unknown command %s; see gridward --help\n",
                quote(span_of(words[1])).text);
        return EXIT_USAGE;
    }
    calls_prepare();
    return command->run(words + 2);
}

int main(int count, char **words)
{
    return flush_output(run(count, words));
}
