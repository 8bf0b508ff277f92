/*
 * Places the starts of each home in turn. A local search moves one start at a time to even out the
 * shares as estimated on districts. Exact shares then accept the result, or correct the estimates.
 */
#include "islands/world/world.h"

enum { CENTRING_ROUNDS = 3, TERRACE_COST = 2000, MOVES_TRIED = 20, MOST_MEASUREMENTS = 24 };

/* A move may be worse than staying by up to this percentage, which escapes local minima. */
enum { RESTLESSNESS = 150 };

/* To match other homes, shares lie within these thousandths of an even one, under 1.1 times apart.
 */
enum { LEAST_SHARE = 945, USUAL_SHARE = 990, MOST_SHARE = 1039 };

enum { NOBODY = GW_MAX_STARTS };

typedef struct search {
    const ground *ground;
    const home *home;
    territory territory;
    uint64_t random;
    int64_t spacing;     /* squared */
    gw_start *all, *own; /* the starts of the earlier homes come before this one's */
    int sites[GW_MAX_STARTS];
    int64_t corrections[GW_MAX_STARTS]; /* the exact shares less their estimates, when last known */
    bool alone;                         /* no other home has shares to match */
    bool centring; /* starts also seek low ground in the middle of their shares */
    /* The home without the start that is being moved. */
    uint16_t *nearest; /* for each district, the steps from the nearest start */
    uint8_t *owners;
    int64_t shares[NOBODY + 1];
} search;

static void put_start(search *search, int start, int site)
{
    spot at = search->territory.sites[site].at;
    search->sites[start] = site;
    search->own[start] = (gw_start){at.row, at.column};
}

static void lift_start(search *search, int lifted)
{
    territory *territory = &search->territory;
    int count = territory->district_count;
    uint16_t *restrict nearest = search->nearest;
    uint8_t *restrict owners = search->owners;
    for (int i = 0; i < count; i++)
        nearest[i] = UINT16_MAX, owners[i] = NOBODY;
    for (int start = 0; start < search->home->starts; start++) {
        const uint16_t *steps =
            gwi_steps_from(search->ground->run, territory, search->sites[start]);
        for (int i = 0; start != lifted && i < count; i++) {
            if (steps[i] <= nearest[i]) {
                owners[i] = steps[i] < nearest[i] ? (uint8_t)start : NOBODY;
                nearest[i] = steps[i];
            }
        }
        search->shares[start] = search->corrections[start];
    }
    for (int i = 0; i < count; i++)
        search->shares[owners[i]] += territory->districts[i].cells;
    gwi_tick(search->ground->run, (size_t)count * (size_t)search->home->starts / 2);
}

/* 0 if the site is far enough from every other start. Costs are squares of thousandths. */
static int64_t crowding_at(const search *search, int start, int site)
{
    int64_t cost = 0;
    for (const gw_start *other = search->all; other < search->own + search->home->starts; other++) {
        int64_t apart =
            squared_distance(search->territory.sites[site].at, (spot){other->row, other->column});
        if (other != search->own + start && apart < search->spacing)
            cost += 1000 + (search->spacing - apart) * 500000 / search->spacing;
    }
    return cost;
}

static int64_t thousandths(const home *home, int64_t share)
{
    return share * home->starts * 1000 / home->cells;
}

/* Estimates the shares with the lifted start at a site, and returns how uneven they are. */
static int64_t unevenness_at(search *search, int start, int site, int64_t shares[NOBODY + 1])
{
    territory *territory = &search->territory;
    const uint16_t *steps = gwi_steps_from(search->ground->run, territory, site);
    int64_t cost = 0, own = 0, travel = 0;
    for (int i = 0; i <= NOBODY; i++)
        shares[i] = search->shares[i];
    for (int i = 0; i < territory->district_count; i++) {
        if (steps[i] > search->nearest[i])
            continue;
        int64_t cells = territory->districts[i].cells;
        shares[search->owners[i]] -= cells;
        own += steps[i] < search->nearest[i] ? cells : 0;
        travel += cells * steps[i];
    }
    shares[start] += own;
    for (int i = 0; i < search->home->starts; i++) {
        int64_t excess = thousandths(search->home, shares[i]) - USUAL_SHARE;
        cost += excess * excess;
    }
    gwi_tick(search->ground->run, (size_t)territory->district_count / 2);
    bool is_high = search->ground->heights[cell_on(search->ground, territory->sites[site].at)] >
                   territory->median;
    return cost + (search->centring ? travel * 1000 / (own + 1) + is_high * TERRACE_COST : 0);
}

/* The nearest of a random number of random sites, so that most moves are short. */
static int site_near(search *search, int site)
{
    const territory *territory = &search->territory;
    spot from = territory->sites[site].at;
    int64_t nearest = INT64_MAX;
    int chosen = site;
    for (int left = random_between(&search->random, 1, 10 * search->home->starts); left--;) {
        int other = random_between(&search->random, 0, territory->site_count - 1);
        int64_t distance = squared_distance(from, territory->sites[other].at);
        if (distance && distance < nearest)
            nearest = distance, chosen = other;
    }
    return chosen;
}

/* Moves a start to the best of a few sites, and sets the estimated shares. False if it stays. */
static bool move_start(search *search, int start)
{
    int from = search->sites[start], best = from;
    int64_t least = INT64_MAX, shares[NOBODY + 1];
    lift_start(search, start);
    for (int tries = 0; tries <= MOVES_TRIED; tries++) {
        int site = tries ? site_near(search, from) : from;
        int64_t cost = crowding_at(search, start, site);
        cost += cost < least ? unevenness_at(search, start, site, shares) : 0;
        if (!tries && !search->centring)
            cost += cost * random_between(&search->random, 0, RESTLESSNESS) / 100;
        if (cost < least)
            least = cost, best = site;
    }
    put_start(search, start, best);
    unevenness_at(search, start, best, shares);
    for (int i = 0; i < search->home->starts; i++)
        search->own[i].share = shares[i];
    return best != from;
}

static bool is_fair(const search *search)
{
    int64_t smallest = INT64_MAX, largest = 0;
    for (int i = 0; i < search->home->starts; i++) {
        if (crowding_at(search, i, search->sites[i]))
            return false;
        smallest = MIN(smallest, search->own[i].share);
        largest = MAX(largest, search->own[i].share);
    }
    if (search->alone)
        return 10 * largest <= 11 * smallest;
    return thousandths(search->home, smallest) >= LEAST_SHARE &&
           thousandths(search->home, largest) < MOST_SHARE;
}

/* Replaces the estimated shares by the exact ones. */
static bool correct_shares(search *search)
{
    if (search->home->starts == 1 || search->territory.block == 1)
        return true;
    for (int i = 0; i < search->home->starts; i++)
        search->corrections[i] -= search->own[i].share;
    bool measured = gwi_measure_shares(search->ground, search->home, search->own);
    for (int i = 0; i < search->home->starts; i++)
        search->corrections[i] += search->own[i].share;
    return measured;
}

static int any_site(search *search)
{
    return random_between(&search->random, 0, search->territory.site_count - 1);
}

/* When no start moves, one is thrown elsewhere. A larger map is dearer to draw again, so it waits.
 */
static bool even_out(search *search)
{
    int starts = search->home->starts, measurements = 0;
    int64_t rounds = MIN(60 + search->ground->size / 4000, 300);
    for (int i = 0; i < starts; i++)
        put_start(search, i, any_site(search));
    for (int round = 0; round < rounds && gwi_tick(search->ground->run, 1); round++) {
        bool moved = false;
        search->centring = round < CENTRING_ROUNDS;
        for (int i = 0; i < starts; i++) {
            moved |= move_start(search, i);
            if (round < CENTRING_ROUNDS - 1 || !is_fair(search))
                continue;
            if (measurements++ == MOST_MEASUREMENTS || !correct_shares(search))
                return false;
            if (is_fair(search))
                return true;
        }
        int thrown = random_between(&search->random, 0, starts - 1);
        if (!moved && !search->centring)
            put_start(search, thrown, any_site(search));
    }
    return false;
}

static bool settle_home(search *search)
{
    gwi_run *run = search->ground->run;
    if (!gwi_open_territory(search->ground, search->home, &search->territory))
        return false;
    size_t count = (size_t)search->territory.district_count;
    search->nearest = gwi_alloc(run, count, sizeof *search->nearest);
    search->owners = gwi_alloc(run, count, sizeof *search->owners);
    bool settled =
        search->nearest && search->owners && search->territory.site_count > 0 && even_out(search);
    for (int i = 0; settled && i < search->home->starts; i++)
        gwi_level_ground(search->ground, &search->territory, search->own[i]);
    gwi_free(search->nearest);
    gwi_free(search->owners);
    gwi_close_territory(&search->territory);
    return settled;
}

bool gwi_place_starts(const ground *ground, const homes *homes, gw_world *world)
{
    bool placed = true;
    world->start_count = 0;
    for (const home *home = homes->list; placed && home < homes->list + homes->count; home++) {
        search search = {ground,
                         home,
                         .random = ground->seed + (uint64_t)world->start_count,
                         .spacing = squared_spacing(ground->land, homes->starts),
                         .alone = homes->count == 1,
                         .all = world->starts,
                         .own = world->starts + world->start_count};
        placed = settle_home(&search);
        world->start_count += home->starts;
    }
    int64_t smallest = INT64_MAX / 11, largest = homes->largest_other;
    for (int i = 0; placed && i < world->start_count; i++) {
        smallest = MIN(smallest, world->starts[i].share);
        largest = MAX(largest, world->starts[i].share);
    }
    return placed && 10 * largest <= 11 * smallest && ground->run->status == GW_OK;
}
