/* A command's words, sorted into settings, parameters and operands. */
#ifndef SERVER_INVOCATION_H
#define SERVER_INVOCATION_H

#include "settings.h"

enum { MOST_OPERANDS = 4 };

typedef struct invocation {
    settings settings;
    budget budget;
    arguments arguments;
    const char *operands[MOST_OPERANDS + 1]; /* ended by NULL */
    size_t operand_count;
    problem problem;
} invocation;

/* For serve and health, which take every setting and no operands. */
bool read_server_words(invocation *invocation, char **words);

/* For the commands that take an operation's parameters, the limits, and up to `most` operands. */
bool read_operation_words(invocation *invocation, operation_id operation, char **words,
                          size_t most);

/* Begins a call with the invocation's parameters and limits. It has no deadline. */
void begin_call(invocation *invocation, call *call);

#endif
