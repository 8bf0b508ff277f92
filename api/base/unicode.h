/* Just enough UTF-8 to count columns, and to quote a user's text safely. */
#ifndef API_UNICODE_H
#define API_UNICODE_H

#include "base/span.h"

/* A byte that is not UTF-8 reads as STRAY_BYTE plus its value. */
enum { STRAY_BYTE = 0x110000, UTF8_MAX = 4 };

/* Takes one character from `rest`, which is not empty. */
uint32_t take_character(span *rest);

/* Writes a character, and returns the end of it. */
char *put_character(char *out, uint32_t character);

size_t count_characters(span text);

typedef struct quoted {
    char text[80];
} quoted;

/* The start of `text` in single quotes, as valid UTF-8 with nothing invisible in it. */
quoted quote(span text);

#endif
