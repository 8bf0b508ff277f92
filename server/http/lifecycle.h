/* The server from start to stop. */
#ifndef SERVER_LIFECYCLE_H
#define SERVER_LIFECYCLE_H

#include "settings.h"

/* Serves until SIGTERM or SIGINT, then drains. Returns false if it could not start. */
bool serve(const settings *settings, problem *problem);

#endif
