/* What each character of a board means. Every form reads its cells through one of these. */
#ifndef API_ALPHABET_H
#define API_ALPHABET_H

#include "base/unicode.h"

/* Bit 0 says that there is a cell. */
typedef enum meaning { MEANS_REMOVED, MEANS_CELL, MEANS_NOTHING, MEANS_PIN } meaning;

typedef struct alphabet {
    uint8_t ascii[256]; /* a meaning; bytes that begin longer characters mean nothing here */
    span open;          /* the `open` parameter, or empty */
    const char *rule;   /* completes "unknown character ...;" */
} alphabet;

typedef enum dialect { DIGITS, DOTS, MOVING_AI } dialect;

/* `open`, unless it is empty, overrides the dialect's own characters. */
alphabet alphabet_of(dialect dialect, const char *open);

meaning meaning_of(const alphabet *alphabet, uint32_t character);

#endif
