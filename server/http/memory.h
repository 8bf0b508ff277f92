/*
 * Shares out the memory budget, so that a request is refused from its head or not at all.
 *
 * Requests that upload or wait may hold a quarter of the budget together. A job is charged what it
 * uses. If the budget runs out under it, it frees its work and waits until all that it may need is
 * set aside. No job asks for what other waiting requests hold, so they cannot wait on each other.
 */
#ifndef SERVER_MEMORY_H
#define SERVER_MEMORY_H

#include "call.h"

/* Gives a budget, whose limit is set, its spare part. */
void keep_spare(budget *budget);

/* Sets aside room for a body of `bytes` in all. Without room, it records the error. */
bool reserve_body(scope *scope, size_t bytes);

/* Appends to a request's body, or to one of its parts. The whole body is `allowed` so many bytes.
 */
bool keep_bytes(buffer *into, span bytes, size_t allowed);

/* Whether a call may keep its inputs after parsing, and so be able to start over. */
bool has_small_inputs(const call *call);

/* Gives back what was set aside, and counts what the account holds as waiting. */
void begin_waiting(account *account);

/* The further bytes to set aside for a call's next step, whose upper estimate is given. */
size_t step_claim(const call *call, size_t estimate);

/* A small need may go before an earlier job that waits for memory. */
bool is_small_need(const budget *budget, size_t bytes);

/* The most further bytes that are sure to come free. */
size_t attainable(const account *account);

/*
 * Sets aside `bytes` more, or what is attainable, and ends the wait. Returns false if others hold
 * them for now. A step that passes an earlier job can grow only while it stays small.
 */
bool reserve_step(account *account, size_t bytes, bool passes);

/* Whether a call has failed only because other requests hold the budget. */
bool ran_out_of_memory(const call *call);

#endif
