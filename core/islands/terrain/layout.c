/* Where the next island goes: a layout proposes places until one has room for it. */
#include "islands/terrain/terrain.h"

enum { LAYOUT_TRIES = 24, MOST_TRIES = 200, SUBCELLS = 16, GOLDEN_PART = 2531 };

static const struct habit {
    int room_percent;      /* of its radius and margin, that an island wants around its centre */
    int satellite_percent; /* of the islands, that lie off the coast of an earlier one */
    int choices;           /* of which the place nearest to the layout's ideal is taken */
    int stretch;           /* the least, in percent */
} habits[] = {[GW_SCATTERED] = {75, 80, 3, 105},
              [GW_CLUSTERS] = {65, 35, 4, 105},
              [GW_CHAIN] = {60, 25, 4, 135}};

static spot moved(spot from, heading way, int64_t cells)
{
    return (spot){from.row + (int)(way.down * cells / ONE),
                  from.column + (int)(way.right * cells / ONE)};
}

static bool is_on_map(const chart *chart, spot at)
{
    return at.row >= 1 && at.row <= chart->height && at.column >= 1 && at.column <= chart->width;
}

/* The clearance beyond the gap, which is none off the map. */
static int64_t room_at(const chart *chart, spot at)
{
    if (!is_on_map(chart, at))
        return 0;
    return MAX(chart->clearance[cell_at(chart, at)] - chart->too_close, 0);
}

/* A place given in parts of ONE from the middle of the map to its edges. */
static spot from_middle(const chart *chart, int64_t down, int64_t right)
{
    return (spot){1 + (int)((ONE + down) * (chart->height - 1) / (2 * ONE)),
                  1 + (int)((ONE + right) * (chart->width - 1) / (2 * ONE))};
}

static spot anywhere(chart *chart, int reach)
{
    int64_t down = random_between(&chart->random, -reach, reach);
    return from_middle(chart, down, random_between(&chart->random, -reach, reach));
}

/* Each centre is the farthest from the others of a few random places. */
static void anchor_clusters(layout *layout)
{
    int64_t count = 2 + square_root(square_root(layout->islands)) / 3 +
                    random_between(&layout->chart->random, 0, 1);
    layout->anchor_count = (int)clamp(MIN(count, layout->islands / 3), 1, MOST_CLUSTERS);
    for (int i = 0; i < layout->anchor_count; i++) {
        int64_t farthest = -1;
        for (int tries = 0; tries < 14; tries++) {
            spot at = anywhere(layout->chart, layout->anchor_count > 1 ? ONE * 62 / 100 : ONE / 8);
            int64_t nearest =
                i ? INT64_MAX : squared_distance(at, from_middle(layout->chart, 0, 0));
            for (int j = 0; j < i; j++)
                nearest = MIN(nearest, squared_distance(at, layout->anchors[j]));
            if (nearest > farthest)
                layout->anchors[i] = at;
            farthest = MAX(farthest, nearest);
        }
    }
}

/* A cubic Bezier curve from near one corner to near the opposite one, bowed to a side. */
static void anchor_chain(layout *layout)
{
    uint64_t *random = &layout->chart->random;
    int down = random_between(random, 0, 1) ? 1 : -1, right = random_between(random, 0, 1) ? 1 : -1;
    int side = random_between(random, 0, 1) ? 1 : -1;
    for (int i = 0; i < CHAIN_POINTS; i++) {
        bool end = i == 0 || i == CHAIN_POINTS - 1;
        int64_t along = ONE * (2 * i - 3) * (end ? 23 : 36) / 100;
        int64_t bow = side * (end ? -random_between(random, ONE * 5 / 100, ONE * 20 / 100)
                                  : random_between(random, ONE * 25 / 100, ONE * 50 / 100));
        layout->anchors[i] =
            from_middle(layout->chart, down * (along + bow), right * (along - bow));
    }
}

bool gwi_open_layout(layout *layout, chart *chart, gw_layout kind, int64_t islands, bool crowded)
{
    *layout = (struct layout){chart, kind, crowded, (uint32_t)random_next(&chart->random), islands};
    if (kind == GW_CLUSTERS)
        anchor_clusters(layout);
    if (kind == GW_CHAIN)
        anchor_chain(layout);
    layout->centres = gwi_alloc(chart->run, (size_t)islands, sizeof *layout->centres);
    return layout->centres != NULL;
}

/*
 * Steps of the golden ratio string the first islands out along the curve, and later ones may lie
 * anywhere on it. De Casteljau's construction gives the point, and the tangent there.
 */
static spot on_chain(const layout *layout, heading *tangent)
{
    int64_t down[CHAIN_POINTS], right[CHAIN_POINTS];
    int64_t slack = ONE * MIN(layout->placed, 8) / 16;
    int64_t part = (ONE / 5 + layout->placed * GOLDEN_PART +
                    random_between(&layout->chart->random, 0, (int)slack)) %
                   ONE;
    part = ONE / 2 + (part - ONE / 2) * (ONE * 7 / 8 + slack / 4) / ONE;
    for (int i = 0; i < CHAIN_POINTS; i++) {
        down[i] = layout->anchors[i].row * SUBCELLS;
        right[i] = layout->anchors[i].column * SUBCELLS;
    }
    for (int points = CHAIN_POINTS - 1; points > 0; points--) {
        if (points == 1)
            *tangent = gwi_heading_of(down[1] - down[0], right[1] - right[0]);
        for (int i = 0; i < points; i++) {
            down[i] = mix(down[i], down[i + 1], part);
            right[i] = mix(right[i], right[i + 1], part);
        }
    }
    return (spot){(int)(down[0] / SUBCELLS), (int)(right[0] / SUBCELLS)};
}

/* A place for an island, and how far from its layout's ideal that is. */
typedef struct proposal {
    spot at;
    heading axis;
    int64_t room, detour;
} proposal;

/* Walks from `start` to the first place with the room wanted, in steps that grow as it goes. */
static proposal walk(chart *chart, spot start, heading way, int64_t wanted)
{
    proposal best = {start, {way.right, -way.down}, room_at(chart, start)};
    int64_t stride = wanted / (4 * SIDE_STEP) + 1, far = 0;
    for (spot at = start; best.room < wanted && (is_on_map(chart, at) || far < wanted);) {
        far += stride + far * random_between(&chart->random, 0, 8) / 64;
        at = moved(start, way, far);
        if (room_at(chart, at) > best.room)
            best = (proposal){at, best.axis, room_at(chart, at), far};
        chart->probes++;
        gwi_tick(chart->run, 4);
    }
    return best;
}

/* Off the coast of an earlier island, most often a large one. */
static proposal offshore(const layout *layout, int64_t wanted)
{
    chart *chart = layout->chart;
    int64_t pick = random_between(&chart->random, 0, ONE - 1);
    spot parent = layout->centres[layout->placed * pick * pick / ONE / ONE];
    return walk(chart, parent, gwi_random_heading(&chart->random), wanted);
}

/* Anywhere, but a large island not near the rim. */
static proposal at_large(chart *chart, int64_t wanted)
{
    int64_t inset = 3 * wanted * ONE / SIDE_STEP / MAX(chart->height, chart->width);
    spot at = anywhere(chart, (int)MAX(ONE - inset, ONE / 16));
    return (proposal){at, gwi_random_heading(&chart->random), room_at(chart, at)};
}

static proposal along_chain(const layout *layout, int64_t wanted)
{
    heading tangent;
    spot start = on_chain(layout, &tangent);
    int side = random_between(&layout->chart->random, 0, 1) ? 1 : -1;
    return walk(layout->chart, start, (heading){side * tangent.right, -side * tangent.down},
                wanted);
}

/* Open sea parts the clusters, so a place that is not clearly nearest to one centre comes last. */
static proposal in_cluster(const layout *layout, int64_t wanted, bool satellite)
{
    chart *chart = layout->chart;
    spot own = layout->anchors[layout->placed % layout->anchor_count];
    proposal made = satellite ? offshore(layout, wanted)
                              : walk(chart, own, gwi_random_heading(&chart->random), wanted);
    made.axis = gwi_random_heading(&chart->random);
    int64_t nearest = INT64_MAX / 8, second = nearest;
    for (int i = 0; i < layout->anchor_count; i++) {
        int64_t distance = squared_distance(made.at, layout->anchors[i]);
        second = MIN(second, MAX(nearest, distance));
        nearest = MIN(nearest, distance);
    }
    made.detour += second < 4 * nearest ? GW_MAX_SIDE + square_root(nearest) : 0;
    return made;
}

/* A slow noise keeps parts of the ocean open. */
static proposal scattered(const layout *layout, int64_t wanted, bool satellite)
{
    chart *chart = layout->chart;
    proposal made = satellite ? offshore(layout, wanted) : at_large(chart, wanted);
    int64_t wave = MAX(chart->height, chart->width) * 2 / 5 + 1;
    made.detour = gradient_noise(layout->seed, (phase){made.at.column * (int64_t)ONE / wave,
                                                       made.at.row * (int64_t)ONE / wave});
    return made;
}

static proposal from_corner(const layout *layout)
{
    proposal made = at_large(layout->chart, 0);
    spot corner =
        from_middle(layout->chart, layout->seed & 1 ? ONE : -ONE, layout->seed & 2 ? ONE : -ONE);
    made.detour = squared_distance(made.at, corner);
    return made;
}

static proposal propose(const layout *layout, int64_t wanted, bool satellite)
{
    if (layout->crowded)
        return from_corner(layout);
    if (layout->kind == GW_SCATTERED)
        return scattered(layout, wanted, satellite);
    if (layout->kind == GW_CLUSTERS)
        return in_cluster(layout, wanted, satellite);
    return satellite ? offshore(layout, wanted) : along_chain(layout, wanted);
}

static bool is_better(const proposal *one, const proposal *other, int64_t wanted)
{
    return one->room >= wanted && other->room >= wanted ? one->detour < other->detour
                                                        : one->room > other->room;
}

/* Some islands ask for a share of the mean spacing too, so that skerries leave channels open. */
static int64_t room_wanted(const layout *layout, const island *island)
{
    chart *chart = layout->chart;
    int64_t own = SIDE_STEP * radius_of(island->quota) + island->margin;
    int64_t spacing =
        SIDE_STEP * square_root((int64_t)chart->height * chart->width / layout->islands);
    int64_t percent = random_between(&chart->random, 0, 100);
    return (own * habits[layout->kind].room_percent / 100 + 1) * (80 + percent / 2) / 100 +
           spacing / 7 * percent * percent / 10000 + 1;
}

/* A place for a home counts as less roomy where it is too near an earlier one for their starts. */
static int64_t room_for_home(const layout *layout, const proposal *place, int64_t wanted)
{
    const chart *chart = layout->chart;
    int64_t apart = squared_spacing(chart->land, chart->homes->starts) * 2, room = place->room;
    for (int64_t i = 0; i < layout->placed; i++) {
        int64_t distance = squared_distance(place->at, layout->centres[i]);
        room = distance < apart ? MIN(room, wanted * distance / apart) : room;
    }
    return room;
}

/* After LAYOUT_TRIES it takes any place with half the room, and in the end the best that it saw. */
bool gwi_find_site(layout *layout, island *island, bool ignore_layout)
{
    chart *chart = layout->chart;
    const struct habit *habit = &habits[layout->kind];
    int64_t wanted = layout->crowded ? SIDE_STEP * radius_of(island->quota) * 6 / 10 + 1
                                     : room_wanted(layout, island);
    bool satellite = !island->starts && layout->placed > layout->anchor_count + 2 &&
                     random_between(&chart->random, 0, 99) < habit->satellite_percent;
    int choices = layout->crowded ? MOST_TRIES / 2 : habit->choices;
    proposal best = {0};
    for (int tries = 0; tries < MOST_TRIES && gwi_tick(chart->run, 32); tries++) {
        bool by_layout = layout->crowded || (tries < LAYOUT_TRIES && !ignore_layout);
        if (tries >= choices &&
            best.room >= (by_layout || ignore_layout ? wanted : (wanted + 1) / 2))
            break;
        proposal next =
            by_layout ? propose(layout, wanted, satellite) : at_large(chart, wanted / 2);
        next.room = island->starts ? room_for_home(layout, &next, wanted) : next.room;
        best = is_better(&next, &best, wanted) ? next : best;
        chart->probes += 4;
    }
    layout->centres[layout->placed] = island->centre = best.at;
    island->axis = best.axis;
    island->stretch =
        layout->crowded ? 100 : habit->stretch + random_between(&chart->random, 0, 50);
    island->stretch += 6 * MAX(island->starts - 4, 0); /* many starts need length to keep apart */
    return best.room > 0;
}
