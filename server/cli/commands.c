#include "cli/cli.h"

#include <errno.h>

const command commands[] = {
    {"serve", serve_command, {""}, "run the HTTP service", .serving = true},
    {"health",
     health_command,
     {""},
     "exit 0 when the configured server is healthy",
     .serving = true},
    {"guardians",
     guardians_command,
     {" [FILE]"},
     "solve a board from FILE or standard input",
     &guardians_operation},
    {"board", board_command, {" [FILE]"}, "write a board as it was read", &board_operation},
    {"coverage",
     coverage_command,
     {" [PLAN]"},
     "place cameras, sensors or access points on a plan: GeoJSON, a picture or heights",
     &coverage_operation},
    {"plan",
     plan_command,
     {" [PLAN]"},
     "write a plan as it was understood, to check or correct it",
     &plan_operation},
    {"islands",
     islands_command,
     {" [H W K]"},
     "draw a map; H W K may come from standard input",
     &islands_operation},
    {"tiles",
     tiles_command,
     {" [terrain]"},
     "write the tile set of --format tiled: tiles.png, or terrain.png for --style terrain"},
    {"check",
     check_command,
     {" guardians|islands INPUT OUTPUT [ANSWER [REPORT [-appes]]]",
      " guardians|islands --ejudge INPUT OUTPUT [ANSWER [INFO...]]",
      " guardians|islands --kattis INPUT ANSWER FEEDBACK_DIR < OUTPUT"},
     "judge a contestant's output",
     &check_guardians_operation},
    {"manual", manual_command, {""}, "write the manual page, in roff"},
    {0},
};

int flush_output(int status)
{
    if (status != EXIT_DONE || (!fflush(stdout) && !ferror(stdout)))
        return status;
    fprintf(stderr, "gridward: cannot write the result: %s\n", strerror(errno));
    return EXIT_FAILED;
}

const command *find_command(const char *name)
{
    for (const command *command = commands; name && command->name; command++)
        if (!strcmp(name, command->name))
            return command;
    return NULL;
}
