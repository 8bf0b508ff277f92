/* Tells the text forms of a board apart. */
#ifndef API_TEXT_H
#define API_TEXT_H

#include "call.h"

/* Reads normalised text that is not JSON. */
bool read_text_board(call *call, span text);

/* The same for a body, which curl may have robbed of its line ends. */
bool read_text_body(call *call, span text);

bool may_have_lost_line_ends(const call *call, span text);

/* Says how to send line ends. Returns false. */
bool fail_on_line_ends(call *call);

#endif
