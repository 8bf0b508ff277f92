/* The command line: its commands, their words, their files and their help. */
#ifndef SERVER_CLI_H
#define SERVER_CLI_H

#include "call.h"
#include "settings.h"

#include <stdio.h>

/* ---- Commands ---- */

enum { EXIT_DONE = 0, EXIT_FAILED = 1, EXIT_USAGE = 2 };

typedef struct command {
    const char *name;         /* NULL past the last */
    int (*run)(char **words); /* gets the words after the name, ended by NULL; returns the status */
    /* For the help: */
    const char *synopses[4]; /* what may follow the name; ended by NULL */
    const char *summary;
    const operation *operation; /* whose flags it takes, if any */
    bool serving;               /* it takes every setting */
} command;

extern const command commands[];

/* NULL if there is none of that name. */
const command *find_command(const char *name);

int serve_command(char **words);
int health_command(char **words);
int guardians_command(char **words);
int board_command(char **words);
int coverage_command(char **words);
int plan_command(char **words);
int islands_command(char **words);
int tiles_command(char **words);
int check_command(char **words);
int manual_command(char **words);

/* Prints the error as one line, and returns `status`. */
static inline int complain(const error *error, int status)
{
    fprintf(stderr, "gridward: %s\n", error->detail);
    return status;
}

/* A command that succeeded has failed after all if its output cannot be written. */
int flush_output(int status);

/* ---- Help ---- */

static inline bool is_help_flag(const char *word)
{
    return !strcmp(word, "--help") || !strcmp(word, "-h");
}

/* All of the help, or what concerns `topic` if that names a command. */
void print_help(FILE *out, const char *topic);

/* Prints the help that was asked for, and returns the exit status. */
static inline int give_help(const char *topic)
{
    print_help(stdout, topic);
    return EXIT_DONE;
}

/* ---- Invocations: a command's words, sorted into settings, parameters and operands ---- */

enum { MOST_OPERANDS = 6 };

typedef struct invocation {
    const operation *operation; /* NULL for serve and health */
    settings settings;
    budget budget;
    arguments arguments;
    const char *layer_paths[MOST_PARTS];     /* by the operation's layers; NULL where not given */
    const char *operands[MOST_OPERANDS + 1]; /* ended by NULL */
    size_t operand_count;
    bool wants_help; /* a word in a flag's place asks for it, whatever the others are */
    error error;
} invocation;

/* For serve and health, which take every setting and no operands. */
bool read_server_words(invocation *invocation, char **words);

/* For the commands that take an operation's parameters, the limits, and up to `most` operands. */
bool read_operation_words(invocation *invocation, const operation *operation, char **words,
                          size_t most);

/* The status for a command whose words were not all fine: after the help, or else the complaint. */
int explain(const invocation *invocation, const char *topic, int status);

/* Begins a call with the invocation's parameters and limits, and every CPU. It has no deadline. */
void begin_call(invocation *invocation, call *call);

gw_parallel run_in_parallel;

/* ---- Files. A path of NULL or "-" is standard input ---- */

/* Fills a buffer from a file of up to `most` bytes. */
bool load_file(buffer *into, const char *path, size_t most);

/* Fills the request's body from `path`, and its parts from the files that flags name. */
bool load_inputs(const invocation *invocation, const char *path, request *request);

/* The same for a plan. If that is a ROS map's YAML, the `picture` is the file that it names. */
bool load_plan(const invocation *invocation, const char *path, request *request);

/*
 * Fills a buffer from a file of any size: runs of white space shrink to one byte, and reading
 * stops where the rest could only be malformed. Returns 0, or errno if it cannot be read.
 */
int load_answer(buffer *into, const char *path);

#endif
