/* Small parts are attempted in turn, with twice the work each time, until they are proven. */
#include "guardians/cover/parts.h"

enum { FIRST_WORK = 4 * WORK_PER_EFFORT };

static int64_t cost_of(const cover *cover, const part *part)
{
    if (has_budget(cover))
        return cover->unmet;
    int64_t weight = 0;
    for (int i = 0; i < part->site_count; i++)
        if (has_cell(cover->chosen, part->sites[i]))
            weight += site_weight(cover, &cover->frame, part->sites[i]);
    return cover->goal->per_weight * weight;
}

/* The part's share of the dual's total. */
static int64_t terms_of(const parts *parts, const part *part)
{
    const dual *dual = parts->dual;
    int64_t total = 0;
    if (has_budget(parts->cover))
        return dual->total;
    for (int i = 0; i < part->target_count; i++)
        total += dual->price[part->targets[i]];
    for (int i = 0; i < part->site_count && !parts->cover->defends; i++)
        total += gwi_site_term(dual, part->sites[i]) - dual->price[part->sites[i]];
    parts->cover->run->work += (part->site_count + part->target_count) / 2;
    return total;
}

int64_t gwi_parts_bound(const parts *parts)
{
    int64_t rest = parts->dual->total, bound = parts->cover->settled;
    for (size_t i = 0; i < parts->count; i++) {
        part *part = parts->open + i;
        int64_t terms = terms_of(parts, part);
        part->bound = MAX(part->bound, gwi_bound_of_total(parts->dual, terms));
        bound += part->bound;
        rest -= terms;
    }
    return bound + gwi_bound_of_total(parts->dual, rest);
}

void gwi_adopt(cover *cover, const part *part, const bool *chosen)
{
    for (int i = 0; i < part->site_count; i++)
        if (has_cell(cover->chosen, part->sites[i]) && !chosen[i])
            gwi_lift(cover, part->sites[i]);
    for (int i = 0; i < part->site_count; i++)
        if (!has_cell(cover->chosen, part->sites[i]) && chosen[i])
            gwi_place(cover, part->sites[i]);
}

static void take_better(cover *cover, const part *part, const bool *chosen)
{
    int64_t before = cost_of(cover, part);
    gwi_adopt(cover, part, chosen);
    /* A packing must leave no site free, not even one of weight 0. */
    for (int i = 0; i < part->site_count && !cover->defends; i++)
        if (is_free(cover, part->sites[i]))
            gwi_place(cover, part->sites[i]);
    if (has_budget(cover))
        gwi_recount(cover);
    else
        cover->cost += cost_of(cover, part) - before;
}

static void attempt(parts *parts, part *part)
{
    cover *cover = parts->cover;
    program program;
    int64_t cost = cost_of(cover, part), before = cover->run->work;
    verdict verdict = {cost};
    bool modelled = gwi_model_part(cover, part, true, &program);
    part->work = modelled ? MAX(2 * part->work, FIRST_WORK + 8 * (cover->run->work - before)) : -1;
    parts->sites -= modelled ? 0 : part->site_count;
    verdict.chosen = gwi_alloc(cover->run, (size_t)program.column_count, sizeof(bool));
    if (modelled && verdict.chosen && gwi_branch_and_bound(&program, part->work, &verdict)) {
        part->bound = MAX(part->bound, verdict.bound);
        if (verdict.cost < cost)
            take_better(cover, part, verdict.chosen);
    }
    gwi_free(verdict.chosen);
    gwi_program_end(&program);
}

/* Takes a proven part out of the problem. */
static void settle(parts *parts, part *part)
{
    cover *cover = parts->cover;
    parts->dual->total -= terms_of(parts, part);
    cover->settled += part->bound;
    for (int i = 0; i < part->site_count; i++) {
        int site = part->sites[i];
        if (has_cell(cover->chosen, site)) {
            drop_cell(cover->chosen, site);
            add_cell(cover->fixed, site);
            cover->placed--;
        }
        drop_cell(cover->sites, site);
    }
    for (int i = 0; i < part->target_count; i++)
        drop_cell(cover->targets, part->targets[i]);
    parts->sites -= part->work < 0 ? 0 : part->site_count;
    gwi_free(part->sites);
    *part = parts->open[--parts->count];
}

void gwi_solve_parts(parts *parts, int64_t work)
{
    cover *cover = parts->cover;
    int64_t limit = cover->run->work + work;
    for (size_t left = parts->count;
         left-- && gwi_may_search(cover->run) && cover->run->work < limit;) {
        parts->next = parts->next < parts->count ? parts->next : 0;
        part *part = parts->open + parts->next;
        if (part->bound < cost_of(cover, part) && part->work >= 0)
            attempt(parts, part);
        if (part->bound == cost_of(cover, part) && !has_budget(cover))
            settle(parts, part);
        else
            parts->next++;
        gwi_tick(cover->run, 16);
    }
}
