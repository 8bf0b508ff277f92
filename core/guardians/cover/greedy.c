/* The greedy methods, which make first placements and close gaps. */
#include "guardians/cover/cover.h"

/* Beyond this much work for one look at every site, only an even sample of the sites is weighed. */
enum { SURVEY_WORK = 60 * WORK_PER_EFFORT };

/* The sites weighed for one target are fewer where that would take more work than this in all. */
enum { CANDIDATES = 30, FEWEST_CANDIDATES = 5, GREEDY_WORK = 100 * WORK_PER_EFFORT };

typedef struct candidate {
    int64_t gain;
    int site;
} candidate;

typedef struct heap {
    candidate *entries;
    size_t count;
} heap;

static void sift_down(const heap *heap, size_t at)
{
    candidate *entries = heap->entries, moving = entries[at];
    for (size_t child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && entries[child + 1].gain > entries[child].gain;
        if (entries[child].gain <= moving.gain)
            break;
        entries[at] = entries[child];
    }
    entries[at] = moving;
}

static int64_t gain_of(cover *cover, int site)
{
    if (!is_free(cover, site))
        return 0;
    window window = window_of(&cover->defence, site);
    bool has_demand = cover->demand;
    int64_t gain = 0;
    for (int i = 0; i < window.count; i++) {
        int block = block_of(window, i);
        unsigned cells = piece_in(window, i, cover->targets) & cover->defenders.none[block];
        gain += has_demand ? 0 : mask_size(cells);
        for (; has_demand && cells; cells &= cells - 1, cover->run->work++)
            gain += target_demand(cover, &cover->frame, block * BLOCK_CELLS + lowest_bit(cells));
    }
    return gain;
}

/* The share of the sites that is weighed, as one in so many. */
static int64_t sampling_of(const cover *cover, int64_t sites)
{
    int64_t work = 2 * cover->window.work + (cover->demand ? cover->window.cells : 0);
    return clamp(sites * work / SURVEY_WORK + 1, 1, MAX(cover->window.cells / 8, 1));
}

/* Gains only fall, so the heap may hold old ones, and only its top is weighed again. */
bool gwi_spend_greedily(cover *cover)
{
    int64_t sites = gwi_set_size(&cover->frame, cover->sites), sampling = sampling_of(cover, sites);
    heap heap = {gwi_alloc(cover->run, (size_t)(sites / sampling + 1), sizeof(candidate))};
    int64_t passed = 0, next = 0;
    for (cursor at = {0};
         next_in_set(&cover->frame, cover->sites, &at) && gwi_tick(cover->run, 1);) {
        if (passed % sampling == 0)
            next = passed + random_between(&cover->random, 0, (int)sampling - 1);
        if (passed++ == next)
            heap.entries[heap.count++] = (candidate){gain_of(cover, at.cell), at.cell};
    }
    for (size_t i = heap.count / 2; i-- > 0 && gwi_tick(cover->run, 2);)
        sift_down(&heap, i);
    while (heap.count && spare_budget(cover) && cover->run->status == GW_OK) {
        candidate *top = heap.entries;
        int64_t gain = gain_of(cover, top->site);
        if (gain && gain == top->gain)
            gwi_place(cover, top->site);
        if (gain && gain < top->gain)
            top->gain = gain;
        else
            *top = heap.entries[--heap.count];
        sift_down(&heap, 0);
        gwi_tick(cover->run, 16);
    }
    gwi_free(heap.entries);
    return cover->run->status == GW_OK;
}

/* Lists an even sample of the free sites that reach a target. */
static int sample_sites(cover *cover, int target, int most, int sites[CANDIDATES])
{
    window window = window_of(&cover->defence, target);
    int total = 0, count = 0, passed = 0;
    for (int pass = 0; pass < 2; pass++) {
        for (int i = 0; i < window.count; i++) {
            int block = block_of(window, i);
            unsigned cells = piece_in(window, i, cover->sites);
            cells &= cover->clashes ? cover->rivals.none[block] : cells;
            total += pass ? 0 : mask_size(cells);
            for (; pass && cells; cells &= cells - 1)
                if (++passed * most >= (count + 1) * total)
                    sites[count++] = block * BLOCK_CELLS + lowest_bit(cells);
        }
    }
    cover->run->work += total / 2;
    return count;
}

static int undefended_in_reach(cover *cover, int site)
{
    window window = window_of(&cover->defence, site);
    int count = 0;
    for (int i = 0; i < window.count; i++)
        count += mask_size(piece_in(window, i, cover->targets) &
                           cover->defenders.none[block_of(window, i)]);
    cover->run->work += window.count / 2;
    return count;
}

static int candidates_of(const cover *cover)
{
    int64_t guardians = 2 * gwi_set_size(&cover->frame, cover->targets) / cover->window.cells + 1;
    return (int)clamp(GREEDY_WORK / (guardians * cover->window.work), FEWEST_CANDIDATES,
                      CANDIDATES);
}

bool gwi_defend_in_order(cover *cover)
{
    int most = candidates_of(cover);
    for (cursor at = {0}; next_in_set(&cover->frame, cover->targets, &at);) {
        at.rest &= cover->defenders.none[at.block];
        if (!has_cell(cover->defenders.none, at.cell))
            continue;
        if (!spare_budget(cover) || !gwi_tick(cover->run, 8))
            break;
        int sites[CANDIDATES], count = sample_sites(cover, at.cell, most, sites), best = -1;
        int64_t best_gain = 0, best_weight = 1;
        for (int i = 0; i < count; i++) {
            int64_t gain = undefended_in_reach(cover, sites[i]);
            int64_t weight = site_weight(cover, &cover->frame, sites[i]);
            if (gain * best_weight >= best_gain * weight &&
                (weight || best_weight || gain >= best_gain)) {
                best = sites[i];
                best_gain = gain;
                best_weight = weight;
            }
        }
        if (best >= 0)
            gwi_place(cover, best);
    }
    return cover->run->status == GW_OK;
}

bool gwi_place_what_fits(cover *cover, const gw_grid *wanted)
{
    for (ptrdiff_t i = 0; wanted && i < word_count(wanted); i++) {
        for (uint64_t bits = wanted->words[i]; bits && spare_budget(cover); bits &= bits - 1) {
            spot at = first_in_word(wanted, i, bits);
            int site = cell_at(&cover->frame, at.row, at.column);
            if (!gwi_tick(cover->run, 2))
                return false;
            if (is_free(cover, site) && (!cover->defends || undefended_in_reach(cover, site)))
                gwi_place(cover, site);
        }
    }
    return true;
}
