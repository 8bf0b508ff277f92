/* Numbers as binary files store them. */
#ifndef API_READ_SAMPLES_H
#define API_READ_SAMPLES_H

#include "read/reader.h"

typedef struct sample_type {
    char kind; /* b, i, u or f, as in NumPy */
    int size;  /* in bytes: 1, 2, 4 or 8 */
    bool is_big_endian;
} sample_type;

precision precision_of(sample_type type);

/* These two need `rest` to hold enough bytes. */
uint64_t take_bits(span *rest, int size, bool is_big_endian);
double take_sample(sample_type type, span *rest);

/* Whether a number is the one that a file names for the places that have no data. */
bool is_no_data(precision precision, double number, double marker);

bool read_npy(const source *source);

#endif
