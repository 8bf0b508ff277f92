/* Each command gets the words after its name, ended by NULL, and returns the exit status. */
#ifndef SERVER_COMMANDS_H
#define SERVER_COMMANDS_H

#include "settings.h"

#include <stdio.h>

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

int serve_command(char **words);
int health_command(char **words);
int guardians_command(char **words);
int islands_command(char **words);
int tiles_command(char **words);
int check_command(char **words);

/* All of the help, or what concerns `command` if that is one. */
void print_help(FILE *out, const char *command);

/* Prints the problem as one line, and returns `status`. */
static inline int complain(const problem *problem, int status)
{
    fprintf(stderr, "gridward: %s\n", problem->detail);
    return status;
}

#endif
