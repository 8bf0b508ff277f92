/*
 * A contestant's answer. It is read strictly, and with none of the board readers' code: as JSON, or
 * as words parted by white space. What cannot be read is a verdict, not an error.
 */
#ifndef API_ANSWER_H
#define API_ANSWER_H

#include "read/read.h"

typedef enum verdict { NO_VERDICT, ACCEPTED, WRONG, MALFORMED, UNPROVEN } verdict;

typedef struct ruling {
    verdict verdict;
    char reason[DETAIL_SIZE];
    /* Where answers have a score, so that two unproven ones can still be compared: */
    bool valid; /* it obeys the rules, optimal or not */
    bool more_is_better;
    int64_t score;
} ruling;

/* Gives a verdict, unless there is one already. Returns true: a verdict is no failure. */
bool rule(ruling *ruling, verdict verdict, const char *format, ...) PRINTF_LIKE(3);

typedef struct answer_grid {
    const char *alphabet;  /* its first character is the marked one */
    int64_t height, width; /* 0 to take them from the answer */
    gw_grid **marked;      /* receives the cells that are marked */
    gw_grid **present;     /* optional: receives the cells that are not the alphabet's last */
} answer_grid;

/* Reads all of `text` into the shape's grids, or rules it malformed. Returns false on an error. */
bool read_answer_grid(scope *scope, span text, const answer_grid *shape, ruling *ruling);

/* The same for JSON: an array of row strings, or a reply that has one as its `grid`. */
bool read_json_answer_grid(scope *scope, const input *answer, const answer_grid *shape,
                           ruling *ruling);

typedef struct answered_placement {
    gw_grid *guardians; /* NULL unless they could be read */
    gw_grid *cells;     /* the board that the answer shows; NULL for positions */
} answered_placement;

/*
 * Reads a reply of /guardians, its grid, or positions. Without a `board`, which gives the size,
 * positions are malformed. A count that is not the grid's, and a position that is repeated or on no
 * cell, are wrong. The grids must be freed whatever this returns.
 */
bool read_json_placement(scope *scope, const input *answer, const gw_grid *board,
                         answered_placement *placement, ruling *ruling);

#endif
