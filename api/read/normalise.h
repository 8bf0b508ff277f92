/* Turns what editors and spreadsheets write into UTF-8 with \n line ends and ordinary spaces. */
#ifndef API_NORMALISE_H
#define API_NORMALISE_H

#include "base/buffer.h"

span without_bom(span text);

/* Afterwards `text` points into `copy`, unless it was clean. A binary file is named and refused. */
bool normalise(span *text, buffer *copy);

#endif
