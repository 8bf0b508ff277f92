/*
 * What stands around a board's numbers. Titles and column names are skipped. Column numbers and an
 * index would be read as cells, so they are refused.
 */
#ifndef API_LABELS_H
#define API_LABELS_H

#include "read/forms.h"

/* Whether a line belongs to a king.in or a table, rather than to a drawing or a title. */
bool is_numbers(span line);

/* Returns the text from its first line that is not a title. */
span skip_titles(meter *meter, span text);

/* Refuses a line of `least` or more values that count up from 0 or 1. */
bool refuse_numbered_header(const source *source, span line, int least);

/* Refuses a title that may as well be a row of a table this wide. */
bool refuse_row_like_title(const source *source, span title, char separator, size_t width);

/* Whether these names above a table this wide leave its first column without one. */
bool leaves_index_unnamed(span title, char separator, size_t width);

#endif
