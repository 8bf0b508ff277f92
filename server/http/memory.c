#include "http/memory.h"

/* Parts of the budget. */
enum { WAITING_PARTS = 4, SPARE_PARTS = 16, SMALL_INPUT_PARTS = 64, FIRST_CLAIM_PARTS = 4096 };

void keep_spare(budget *budget)
{
    budget->spare = budget->limit / SPARE_PARTS;
}

static size_t others_waiting(const account *account)
{
    return account->budget->waiting - account->waiting;
}

bool reserve_body(scope *scope, size_t bytes)
{
    account *account = &scope->account;
    const budget *budget = account->budget;
    if (bytes > budget->limit)
        return account_could_hold(account, bytes, scope->error);
    size_t others = others_waiting(account);
    /* A body that is larger than the whole share may still wait alone. */
    bool has_turn = others + bytes <= budget->limit / WAITING_PARTS || others <= budget->spare / 2;
    if (!has_turn || !account_claim(account, bytes))
        return fail_on_full_budget(budget, scope->error);
    account_set_waiting(account, bytes);
    return true;
}

/* A buffer grows at once by all that is left of the allowance. Pages cost only when written. */
bool keep_bytes(buffer *into, span bytes, size_t allowed)
{
    size_t held = into->scope->account.held;
    if (into->length + span_length(bytes) > into->capacity && held < allowed)
        buffer_reserve(into, into->capacity + allowed - held);
    return span_empty(bytes) || buffer_append(into, bytes);
}

bool has_small_inputs(const call *call)
{
    return call->scope.account.held <= call->scope.account.budget->limit / SMALL_INPUT_PARTS;
}

void begin_waiting(account *account)
{
    account_drop_claim(account);
    account_set_waiting(account, account->held);
}

/* Each refusal at least doubles the claim, so a job starts over only a few times. */
size_t step_claim(const call *call, size_t estimate)
{
    const account *account = &call->scope.account;
    size_t first = account->budget->limit / FIRST_CLAIM_PARTS;
    if (call_can_start_over(call) && !account->refused)
        return estimate < first ? estimate : first;
    return estimate > 2 * account->refused ? estimate : 2 * account->refused;
}

bool is_small_need(const budget *budget, size_t bytes)
{
    return bytes <= budget->spare;
}

/* Besides the spare part it allows for small requests, which never all end at once. */
size_t attainable(const account *account)
{
    const budget *budget = account->budget;
    size_t kept = 2 * budget->spare + others_waiting(account) + account->held;
    return kept < budget->limit ? budget->limit - kept : 0;
}

bool reserve_step(account *account, size_t bytes, bool passes)
{
    size_t most = attainable(account);
    account->most = passes ? account->held + account->budget->spare : 0;
    if (!account_claim(account, account->held + (bytes < most ? bytes : most)))
        return false;
    account_set_waiting(account, 0);
    return true;
}

bool ran_out_of_memory(const call *call)
{
    const account *account = &call->scope.account;
    return call->error.code == MEMORY_FULL && account->refused > account->claimed;
}
