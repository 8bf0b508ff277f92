#include "coverage/tally.h"

/* For each sample. */
enum { REMEMBERED_ENTRIES = 24 };

bool gwi_tally_begin(tally *tally, planner *planner)
{
    gwi_run *run = planner->run;
    sample_list samples = gwi_fine_samples(&planner->layout);
    *tally = (struct tally){planner};
    tally->samples = gwi_make_audience(&planner->reach, samples.items, samples.count,
                                       sizeof(sample), &tally->audience);
    tally->counts = gwi_alloc(run, samples.count, sizeof *tally->counts);
    tally->reached = gwi_alloc_zeroed(run, (size_t)planner->set_count, sizeof(int_list *));
    if (run->status != GW_OK || !RESERVE(run, &tally->missed, samples.count))
        return false;
    for (size_t i = 0; i < samples.count; i++) {
        tally->counts[i] = (struct count){.is_listed = true};
        tally->missed.items[tally->missed.count++] = (int)i;
    }
    return true;
}

typedef struct new_sets {
    tally *tally;
    size_t first; /* among the remembered */
} new_sets;

static void find_reached(void *context, probe *probe, size_t i)
{
    const new_sets *sets = context;
    tally *tally = sets->tally;
    int set = tally->remembered.items[sets->first + i];
    beam beam = gwi_beam_of(tally->planner->options, gwi_device_of(tally->planner, set));
    probe->reach->model->find(probe, &beam, &tally->audience);
    size_t count = probe->hits.count;
    int_list *list = tally->reached[set] =
        gwi_alloc(probe->run, 1, sizeof *list + count * sizeof(int));
    if (!list)
        return;
    *list = (int_list){(int *)(list + 1), count};
    for (size_t j = 0; j < count; j++)
        list->items[j] = probe->hits.items[j].index;
}

static bool remember(tally *tally, const int_list *sets)
{
    new_sets fresh = {tally, tally->remembered.count};
    for (size_t i = 0; i < sets->count; i++)
        if (!tally->reached[sets->items[i]])
            PUSH(tally->planner->run, &tally->remembered, sets->items[i]);
    if (!gwi_for_each(&tally->planner->reach, tally->remembered.count - fresh.first, find_reached,
                      &fresh))
        return false;
    for (size_t i = fresh.first; i < tally->remembered.count; i++)
        tally->remembered_entries += tally->reached[tally->remembered.items[i]]->count;
    return true;
}

static const int *find_set(const int_list *sets, int set)
{
    return sets->count ? bsearch(&set, sets->items, sets->count, sizeof set, compare_ints) : NULL;
}

static void forget_unchosen(tally *tally)
{
    size_t kept = 0;
    for (size_t i = 0; i < tally->remembered.count; i++) {
        int set = tally->remembered.items[i];
        if (find_set(&tally->chosen, set)) {
            tally->remembered.items[kept++] = set;
            continue;
        }
        tally->remembered_entries -= tally->reached[set]->count;
        gwi_free(tally->reached[set]);
        tally->reached[set] = NULL;
    }
    tally->remembered.count = kept;
}

void gwi_tally_end(tally *tally)
{
    tally->chosen.count = 0;
    forget_unchosen(tally);
    gwi_audience_free(&tally->planner->reach, &tally->audience);
    void *blocks[] = {tally->samples,      tally->counts,       tally->reached,
                      tally->chosen.items, tally->missed.items, tally->remembered.items};
    for (size_t i = 0; i < sizeof blocks / sizeof *blocks; i++)
        gwi_free(blocks[i]);
}

/* The sets of one place count once for each sample that any of them reaches. */
static void count_place(tally *tally, const int *sets, size_t count, int change)
{
    tally->stamp++;
    for (size_t i = 0; i < count && gwi_tick(tally->planner->run, 8); i++) {
        const int_list *reached = tally->reached[sets[i]];
        for (size_t j = 0; j < reached->count; j++) {
            int sample = reached->items[j];
            struct count *counted = &tally->counts[sample];
            counted->places += counted->stamp == tally->stamp ? 0 : change;
            counted->stamp = tally->stamp;
            if (!counted->is_listed && counted->places < tally->samples[sample].need) {
                counted->is_listed = true;
                tally->missed.items[tally->missed.count++] = sample;
            }
        }
        tally->planner->run->work += (int64_t)reached->count / 2;
    }
}

static int place_of(const tally *tally, const int_list *sets, size_t i)
{
    return i < sets->count ? gwi_fan_of(tally->planner, sets->items[i])->place : INT32_MAX;
}

static size_t end_of_place(const tally *tally, const int_list *sets, size_t i, int place)
{
    while (place_of(tally, sets, i) == place)
        i++;
    return i;
}

/* Only the places whose sets have changed are counted again. */
static void count_changes(tally *tally, const int_list *old, const int_list *next)
{
    for (size_t i = 0, j = 0; i < old->count || j < next->count;) {
        int place = MIN(place_of(tally, old, i), place_of(tally, next, j));
        size_t old_end = end_of_place(tally, old, i, place);
        size_t next_end = end_of_place(tally, next, j, place);
        if (old_end - i != next_end - j ||
            memcmp(old->items + i, next->items + j, (old_end - i) * sizeof(int)) != 0) {
            if (j < next_end)
                count_place(tally, next->items + j, next_end - j, 1);
            if (i < old_end)
                count_place(tally, old->items + i, old_end - i, -1);
        }
        i = old_end;
        j = next_end;
    }
}

bool gwi_tally_choice(tally *tally, const int *sets, size_t count)
{
    int_list next = {0};
    gwi_with_existing(tally->planner, sets, count, &next);
    if (!remember(tally, &next))
        return false;
    count_changes(tally, &tally->chosen, &next);
    gwi_free(tally->chosen.items);
    tally->chosen = next;
    if (tally->remembered_entries > REMEMBERED_ENTRIES * tally->audience.cloud.count)
        forget_unchosen(tally);
    size_t kept = 0, listed = tally->missed.count;
    for (size_t i = 0; i < listed; i++) {
        int sample = tally->missed.items[i];
        struct count *counted = &tally->counts[sample];
        counted->is_listed = !counted->is_settled && counted->places < tally->samples[sample].need;
        tally->missed.items[kept] = sample;
        kept += counted->is_listed;
    }
    tally->missed.count = kept;
    return gwi_tick(tally->planner->run, listed + 40 * next.count);
}

bool gwi_tally_meets(const tally *tally, const row *row)
{
    int places = 0, last_place = -1;
    for (size_t i = 0; i < row->members.count && places < row->need; i++) {
        int set = row->members.items[i];
        if (tally->reached[set] && find_set(&tally->chosen, set)) {
            int place = place_of(tally, &row->members, i);
            places += place != last_place;
            last_place = place;
        }
    }
    gwi_tick(tally->planner->run, row->members.count / 2);
    return places >= row->need;
}

bool gwi_tally_swap(tally *tally, int old, int next)
{
    if (!remember(tally, &(int_list){&next, 1}))
        return false;
    count_place(tally, &next, 1, 1);
    const int_list *reached = tally->reached[old];
    bool is_needed = false;
    for (size_t i = 0; i < reached->count && !is_needed; i++) {
        const struct count *counted = &tally->counts[reached->items[i]];
        is_needed = counted->stamp != tally->stamp &&
                    counted->places == tally->samples[reached->items[i]].need;
    }
    count_place(tally, is_needed ? &next : &old, 1, -1);
    return !is_needed;
}
