#include "base/scope.h"

#include <assert.h>

/* What the account takes from its budget. */
static size_t charge_of(const account *account)
{
    return account->held > account->claimed ? account->held : account->claimed;
}

/* How full the budget may be once the account holds `total`. */
static size_t ceiling_for(const account *account, size_t total)
{
    const budget *budget = account->budget;
    if (account->most && total > account->most)
        return 0;
    /* A request that needs the spare part itself can have it. */
    if (total > budget->limit - budget->spare)
        return budget->limit;
    return budget->limit - (total < budget->spare / 3 ? 3 * total : budget->spare);
}

/* Raises the charge to at least `total`, if there is room. */
static bool raise_charge(account *account, size_t total)
{
    if (total <= charge_of(account))
        return true;
    size_t ceiling = ceiling_for(account, total);
    size_t more = total - charge_of(account), used = account->budget->used;
    do {
        if (used > ceiling || more > ceiling - used)
            return false;
    } while (!atomic_compare_exchange_weak(&account->budget->used, &used, used + more));
    return true;
}

static void refund(account *account, size_t former_charge)
{
    if (former_charge > charge_of(account))
        account->budget->used -= former_charge - charge_of(account);
}

bool account_could_hold(const account *account, size_t bytes, error *error)
{
    return bytes <= account_room(account) ||
           fail(error, TOO_MUCH_MEMORY,
                "this request alone needs more than the memory limit of %zu bytes",
                account->budget->limit);
}

bool account_reserve(account *account, size_t bytes, error *error)
{
    if (!account_could_hold(account, bytes, error))
        return false;
    if (!raise_charge(account, account->held + bytes)) {
        account->refused = account->held + bytes;
        return fail_on_full_budget(account->budget, error);
    }
    account->held += bytes;
    return true;
}

void account_release(account *account, size_t bytes)
{
    assert(bytes <= account->held);
    size_t charge = charge_of(account);
    account->held -= bytes;
    refund(account, charge);
}

bool account_claim(account *account, size_t total)
{
    if (!raise_charge(account, total))
        return false;
    account->claimed = total > account->claimed ? total : account->claimed;
    return true;
}

void account_drop_claim(account *account)
{
    size_t charge = charge_of(account);
    account->claimed = 0;
    refund(account, charge);
}

void account_set_waiting(account *account, size_t bytes)
{
    if (bytes != account->waiting)
        account->budget->waiting += bytes - account->waiting; /* a fall wraps around */
    account->waiting = bytes;
}

bool fail_on_full_budget(const budget *budget, error *error)
{
    return fail(error, MEMORY_FULL,
                "other requests hold the memory budget of %zu bytes; try again shortly",
                budget->limit);
}

bool fail_on_malloc(error *error)
{
    return fail(error, MEMORY_FULL, "the machine is out of memory; try again shortly");
}
