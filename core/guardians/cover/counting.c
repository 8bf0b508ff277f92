/* Totals of weights and demand, from which the simplest bounds follow. */
#include "guardians/cover/cover.h"

int64_t gwi_set_total(const cover *cover, const mask *set, const uint32_t *amounts)
{
    if (!amounts)
        return gwi_set_size(&cover->frame, set);
    int64_t total = 0;
    for (cursor at = {0}; next_in_set(&cover->frame, set, &at) && gwi_tick(cover->run, 1);)
        total += amount_at(amounts, cover, &cover->frame, at.cell);
    return total;
}

int64_t gwi_largest_amount(const cover *cover, const mask *set, const uint32_t *amounts)
{
    int64_t largest = 1;
    for (cursor at = {0};
         amounts && next_in_set(&cover->frame, set, &at) && gwi_tick(cover->run, 1);)
        largest = MAX(largest, amount_at(amounts, cover, &cover->frame, at.cell));
    return largest;
}
