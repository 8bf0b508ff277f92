/* Numbers as text, without printf, which would cost a small request more than solving it. */
#ifndef API_DIGITS_H
#define API_DIGITS_H

#include <stdint.h>

enum { MOST_DIGITS = 20 };

/* Writes at least `least` digits in base 10 or 16, and no NUL. Returns the end of them. */
static inline char *put_digits(char *out, uint64_t number, unsigned base, int least)
{
    char backwards[MOST_DIGITS];
    int count = 0;
    for (; number || count < least; number /= base)
        backwards[count++] = "0123456789abcdef"[number % base];
    while (count)
        *out++ = backwards[--count];
    return out;
}

#endif
