/* The greedy method for a budget. */
#include "guardians/cover/cover.h"

/* Beyond this much work for one look at every site, only an even sample of the sites is weighed. */
enum { SURVEY_WORK = 60 * WORK_PER_EFFORT, HURRIED_WORK = SURVEY_WORK / 8 };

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

/* Weighs one site in so many: at least eight in a window, but in a hurry as few as it must. */
static heap survey(cover *cover, const mask *sites)
{
    int64_t count = gwi_set_size(&cover->frame, sites), passed = 0, next = 0, end = 0;
    int64_t work = 2 * cover->window.work + (cover->demand ? cover->window.cells : 0);
    int64_t usual = clamp(cover->window.cells / 8, 1, count * work / SURVEY_WORK + 1);
    heap heap = {gwi_alloc(cover->run, (size_t)(count / usual + 1), sizeof(candidate))};
    for (cursor at = {0}; next_cell(cover, sites, &at);) {
        if (passed == end) {
            end += is_hurried(cover) ? count * work / HURRIED_WORK + 1 : usual;
            next = random_between(&cover->random, (int)passed, (int)end - 1);
        }
        if (passed++ == next)
            heap.entries[heap.count++] = (candidate){gwi_gain_of(cover, at.cell), at.cell};
    }
    return heap;
}

/* Gains only fall, so the heap may hold old ones, and only its top is weighed again. */
bool gwi_spend_greedily(cover *cover, const mask *sites)
{
    if (!spare_budget(cover))
        return true;
    heap heap = survey(cover, sites);
    cover->hurry_after = MAX(cover->hurry_after, cover->run->work + HURRIED_WORK);
    for (size_t i = heap.count / 2; i-- > 0 && gwi_tick(cover->run, 2);)
        sift_down(&heap, i);
    while (heap.count && spare_budget(cover) && cover->run->status == GW_OK && !is_hurried(cover)) {
        candidate *top = heap.entries;
        int64_t gain = gwi_gain_of(cover, top->site);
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
