/* The JSON forms of a board, and the other members of a JSON body. */
#ifndef API_JSON_H
#define API_JSON_H

#include "call.h"

/* Reads the body's board, its parameters, and `weights` or `answer` where the operation has them.
 */
bool read_json_body(call *call, span text);

#endif
