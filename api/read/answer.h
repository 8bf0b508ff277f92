/*
 * A contestant's answer. It is read strictly, and with none of the board readers' code: words
 * parted by white space, after an optional BOM. What cannot be read is a verdict, not a problem.
 */
#ifndef API_ANSWER_H
#define API_ANSWER_H

#include "call.h"

/* Gives a verdict, unless there is one already. Returns true: a verdict is no failure. */
bool rule(call *call, verdict verdict, const char *format, ...) PRINTF_LIKE(3);

typedef struct answer_grid {
    const char *alphabet;  /* its first character is the marked one */
    int64_t height, width; /* 0 to take them from the answer */
    gw_grid **present;     /* optional: receives the cells that are not the alphabet's last */
} answer_grid;

/* Reads all of `text` into ruling.marked, or rules it malformed. Returns false on a problem. */
bool read_answer_grid(call *call, span text, const answer_grid *shape);

#endif
