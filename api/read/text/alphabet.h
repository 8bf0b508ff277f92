/* What each character of a drawing means. */
#ifndef API_READ_ALPHABET_H
#define API_READ_ALPHABET_H

#include "read/reader.h"

/* Bit 0 says that there is a cell. */
typedef enum meaning {
    MEANS_REMOVED = 0,
    MEANS_CELL = 1,
    MEANS_NOTHING = 2,
    MEANS_PIN = 3
} meaning;

typedef struct alphabet {
    uint8_t ascii[256]; /* a meaning; bytes that begin longer characters mean nothing here */
    span open;          /* the `open` parameter, or empty */
    const char *rule;   /* completes "unknown character ...;" */
} alphabet;

typedef enum dialect { DIGITS, DOTS, MOVING_AI } dialect;

/* `open`, unless it is empty, overrides the dialect's own characters. */
alphabet alphabet_of(dialect dialect, span open);

/* The dialect of a drawing that begins with this row. */
dialect dialect_of_row(span row, span open);

static inline content content_of(dialect dialect, span open)
{
    return dialect == DOTS && span_empty(open) ? DOTS_AND_GUARDIANS : OTHER_CHARACTERS;
}

/* The character is valid UTF-8. */
meaning meaning_of(const alphabet *alphabet, span character);

/*
 * Reads a row of characters, at most as many as the board is wide. On failure, `unknown` is the
 * character that means nothing, or empty if an error is on record.
 */
bool read_character_row(reader *reader, const alphabet *alphabet, int row, span text,
                        span *unknown);

#define OPEN_HINT "To read other characters, name those that are cells with open="

#endif
