/* One reader for each text form. Each fills in the call's cells, and its pins where it has any. */
#ifndef API_FORMS_H
#define API_FORMS_H

#include "call.h"
#include "read/alphabet.h"
#include "read/fields.h"

/* Normalised text. `whole` is for counting lines in messages; `rest` is what the reader is to read.
 */
typedef struct source {
    call *call;
    span whole, rest;
} source;

/* What a size line or a header declares. */
typedef struct declared {
    const char *place; /* NULL if nothing is declared */
    int64_t height, width;
} declared;

#define FAIL_AT(source, place, ...)                                                                \
    fail_at(&(source)->call->problem, INVALID_BOARD, (source)->whole, place, __VA_ARGS__)

bool read_king(const source *source);
bool read_table(const source *source, span titles, declared size);
bool read_drawing(const source *source, declared size);
bool read_moving_ai(const source *source);

/* A drawing in a given dialect. */
bool read_drawing_in(const source *source, dialect dialect, declared size);

/* Refuses a declared size that is empty or past the limits. */
bool admit_declared(const source *source, declared size);

/* Refuses a declared size that is not the one found. */
bool match_declared(const source *source, declared size, int64_t height, int64_t width);

/* Reads one field of a king.in or a table into a cell. */
bool read_number_cell(const source *source, const alphabet *alphabet, span field, int row,
                      int column);

/* The dialect of a drawing that begins with this row. */
dialect dialect_of_row(span row, const char *open);

/*
 * Reads a row of characters, as many as the board is wide. It returns false on failure, and then
 * `unknown` is the character that means nothing, or empty if a problem is on record.
 */
bool read_character_row(call *call, const alphabet *alphabet, int row, span text, span *unknown);

#define OPEN_HINT "To read other characters, name those that are cells with open="

#endif
