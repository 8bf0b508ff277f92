#include "http/memory.h"

/* Parts of the budget. Large requests leave the last 32nd free, so that small ones still run. */
enum { WAITING_PARTS = 4, SPARE_PARTS = 32 };

static size_t spare_bytes(const budget *budget)
{
    return budget->limit / SPARE_PARTS;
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
    size_t others = others_waiting(account), ceiling = budget->limit - spare_bytes(budget);
    /* A body that is larger than the whole share may still wait alone. */
    bool has_turn =
        others + bytes <= budget->limit / WAITING_PARTS || others <= spare_bytes(budget);
    if (!has_turn || !account_claim(account, bytes, bytes > ceiling ? budget->limit : ceiling))
        return fail_on_full_budget(budget, scope->error);
    account_set_waiting(account, bytes);
    return true;
}

void begin_waiting(account *account)
{
    account_drop_claim(account);
    account_set_waiting(account, account->held);
}

bool is_small_need(const budget *budget, size_t bytes)
{
    return bytes <= spare_bytes(budget);
}

/* The most that is sure to come free. It allows for small requests, which never all end at once. */
static size_t attainable(const account *account)
{
    const budget *budget = account->budget;
    size_t kept = 2 * spare_bytes(budget) + others_waiting(account) + account->held;
    return kept < budget->limit ? budget->limit - kept : 0;
}

/* Needs are upper estimates, so a job that asks for more than is attainable runs with that. */
bool reserve_step(account *account, size_t bytes)
{
    const budget *budget = account->budget;
    size_t ceiling = budget->limit - (is_small_need(budget, bytes) ? 0 : spare_bytes(budget));
    size_t most = attainable(account);
    if (!account_claim(account, account->held + (bytes < most ? bytes : most), ceiling))
        return false;
    account_set_waiting(account, 0);
    return true;
}
