/* A call's body, as a board in any form or as the judge's "H W K". */
#ifndef API_BODY_H
#define API_BODY_H

#include "call.h"

bool read_board(call *call);

/* Sets h, w and k. */
bool read_map_request(call *call);

#endif
