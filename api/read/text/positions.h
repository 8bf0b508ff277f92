/* Positions in a table. */
#ifndef API_READ_POSITIONS_H
#define API_READ_POSITIONS_H

#include "read/text/text.h"

enum { NOT_NAMED = -1, NAMED_TWICE = -2, MOST_TITLES = 100 };

typedef struct position_table {
    source source; /* the records that are left */
    span titles;   /* the header, or without one whatever stands above the positions */
    char separator;
    int names;             /* the header's fields; 0 without one */
    int row, column, x, y; /* their indices */
} position_table;

typedef struct position {
    const char *in_text;
    int64_t row, column;
    bool has_pixel; /* as gridward's own list for a picture has */
    int64_t x, y;
} position;

/* Returns whether the text is such a table. */
bool find_positions(const source *source, position_table *table);

/* Refuses names that leave open which column is which. */
bool check_position_names(const position_table *table);

/* Returns false at the end, and on an error. */
bool take_position(position_table *table, position *position);

#endif
