/* Reads the commands' files. A path of NULL or "-" is standard input. */
#ifndef SERVER_FILES_H
#define SERVER_FILES_H

#include "call.h"

/* Fills the call's body, up to `most` bytes. */
bool load_body(call *call, const char *path, size_t most);

/*
 * Fills the call's answer from a file of any size: runs of white space shrink to one byte, and
 * reading stops where the rest could only be malformed. Returns 0, or errno if it cannot be read.
 */
int load_answer(call *call, const char *path);

#endif
