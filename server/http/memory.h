/*
 * Shares out the memory budget, so that a request is refused from its head or not at all.
 *
 * Requests that upload or wait may hold a quarter of the budget together. A job starts a step only
 * when all that the step may need is set aside, and waits for that if it must. No job asks for what
 * other waiting requests hold, so they cannot wait on each other.
 */
#ifndef SERVER_MEMORY_H
#define SERVER_MEMORY_H

#include "base/scope.h"

/* Sets aside room for a body of `bytes` in all. Without room, it records the error. */
bool reserve_body(scope *scope, size_t bytes);

/* Gives back what was set aside, and counts what the account holds as waiting. */
void begin_waiting(account *account);

/* A small need may go before an earlier job that waits for memory. */
bool is_small_need(const budget *budget, size_t bytes);

/* Sets aside `bytes` more and ends the wait. Returns false if running jobs hold them for now. */
bool reserve_step(account *account, size_t bytes);

#endif
