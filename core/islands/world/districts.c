/* Cuts a home into a few hundred districts for each start, and finds the sites among them. */
#include "islands/world/world.h"

enum { DISTRICTS_PER_START = 200, MOST_DISTRICTS = UINT16_MAX - 1, LINKS_PER_DISTRICT = 6 };

enum { HIGHEST_SITE_PERCENT = 80 }; /* of the heights; above the median the ground is levelled */

typedef struct survey {
    const ground *ground;
    territory *territory;
    uint16_t *ids;   /* of each cell's district, from 1 */
    size_t capacity; /* of districts */
} survey;

static const spot sides[SIDES] = {{-1, 0}, {1, 0}, {0, -1}, {0, 1}};

static void add_cell(survey *survey, spot at)
{
    survey->ids[cell_on(survey->ground, at)] = (uint16_t)survey->territory->district_count;
    survey->territory->cells[survey->territory->cell_count++] =
        (uint32_t)at.row << 16 | (uint32_t)at.column;
}

static spot corner_of_block(const territory *territory, spot at)
{
    return (spot){at.row - at.row % territory->block, at.column - at.column % territory->block};
}

static bool is_in_block(const territory *territory, spot corner, spot at)
{
    return (unsigned)(at.row - corner.row) < (unsigned)territory->block &&
           (unsigned)(at.column - corner.column) < (unsigned)territory->block;
}

static void add_district(survey *survey, spot from)
{
    territory *territory = survey->territory;
    spot corner = corner_of_block(territory, from);
    size_t first = survey->territory->cell_count;
    district *district = &territory->districts[territory->district_count++];
    add_cell(survey, from);
    for (size_t i = first; i < survey->territory->cell_count && gwi_tick(survey->ground->run, 4);
         i++) {
        spot at = unpacked(survey->territory->cells[i]);
        for (int way = 0; way < SIDES; way++) {
            spot next = {at.row + sides[way].row, at.column + sides[way].column};
            ptrdiff_t cell = cell_on(survey->ground, next);
            if (!survey->ids[cell] && survey->ground->heights[cell] > 0 &&
                is_in_block(territory, corner, next))
                add_cell(survey, next);
        }
    }
    district->cells = (uint32_t)(survey->territory->cell_count - first);
}

/* Links a district to those beside it, and adds the new ones. False if there would be too many. */
static bool link_district(survey *survey, int index, const uint32_t *cells)
{
    territory *territory = survey->territory;
    uint32_t first = territory->districts[index].first_link, end = first;
    for (uint32_t i = 0; i < territory->districts[index].cells; i++) {
        spot at = unpacked(cells[i]);
        for (int way = 0; way < SIDES; way++) {
            ptrdiff_t cell = cell_on(survey->ground, at) + survey->ground->steps[way];
            if (survey->ids[cell] == index + 1 || survey->ground->heights[cell] <= 0)
                continue;
            if (!survey->ids[cell] && (size_t)territory->district_count == survey->capacity)
                return false;
            if (!survey->ids[cell])
                add_district(survey, spot_on(survey->ground, cell));
            uint32_t link = first;
            territory->links[end] = survey->ids[cell] - 1;
            while (territory->links[link] != territory->links[end])
                link++;
            end += link == end;
        }
    }
    territory->districts[index + 1].first_link = end;
    return gwi_tick(survey->ground->run, 2 * (size_t)territory->districts[index].cells);
}

/* The least height that so many percent of the cells do not exceed. */
static int percentile(const uint32_t *counts, size_t cells, size_t percent)
{
    int height = 0;
    for (size_t seen = 0; 100 * seen < percent * cells;)
        seen += counts[++height];
    return height;
}

/* Sets the median, and returns the greatest height of a site, or 0 on failure. */
static int rank_heights(const survey *survey)
{
    const ground *ground = survey->ground;
    uint32_t *counts = gwi_alloc_zeroed(ground->run, HEIGHT_COUNT, sizeof *counts);
    if (!counts)
        return 0;
    for (size_t i = 0; i < survey->territory->cell_count; i++)
        counts[ground->heights[cell_on(ground, unpacked(survey->territory->cells[i]))]]++;
    survey->territory->median = percentile(counts, survey->territory->cell_count, 50);
    int highest = percentile(counts, survey->territory->cell_count, HIGHEST_SITE_PERCENT);
    gwi_free(counts);
    return highest;
}

static bool has_land_around(const gw_grid *land, spot at)
{
    for (int row = at.row - 2; row <= at.row + 2; row++)
        for (int column = at.column - 2; column <= at.column + 2; column++)
            if (!gw_grid_get(land, row, column))
                return false;
    return true;
}

/* A district's site is the cell that may have a start and is nearest to its block's middle. */
static void find_sites(const survey *survey, int highest)
{
    const ground *ground = survey->ground;
    territory *territory = survey->territory;
    const uint32_t *cell = territory->cells;
    for (int i = 0; i < territory->district_count; i++) {
        spot corner = corner_of_block(territory, unpacked(*cell));
        spot middle = {corner.row + territory->block / 2, corner.column + territory->block / 2};
        int64_t nearest = INT64_MAX;
        for (const uint32_t *end = cell + territory->districts[i].cells; cell < end; cell++) {
            spot at = unpacked(*cell);
            if (squared_distance(at, middle) >= nearest ||
                ground->heights[cell_on(ground, at)] > highest ||
                !has_land_around(ground->land, at))
                continue;
            nearest = squared_distance(at, middle);
            territory->sites[territory->site_count] = (site){at, (uint16_t)i};
        }
        territory->site_count += nearest < INT64_MAX;
        gwi_tick(ground->run, territory->districts[i].cells);
    }
}

static void thin_sites(territory *territory, int starts)
{
    assert(territory->district_count > 0);
    int64_t found = territory->site_count;
    int64_t most = MIN(SITES_PER_START * starts, MOST_STORED_STEPS / territory->district_count);
    territory->site_count = (int)MIN(found, most);
    for (int i = 0; i < territory->site_count; i++)
        territory->sites[i] = territory->sites[i * found / territory->site_count];
}

/* The districts are a planar graph, so they have fewer than six links each. */
bool gwi_open_territory(const ground *ground, const home *home, territory *territory)
{
    gwi_run *run = ground->run;
    size_t capacity = (size_t)MIN(home->cells, MOST_DISTRICTS);
    *territory = (struct territory){
        .block = (int)square_root(home->cells / home->starts / DISTRICTS_PER_START + 1),
        .cells = gwi_alloc(run, (size_t)home->cells, sizeof(uint32_t)),
        .districts = gwi_alloc_zeroed(run, capacity + 1, sizeof(district)),
        .links = gwi_alloc(run, LINKS_PER_DISTRICT * capacity, sizeof(uint16_t)),
        .queue = gwi_alloc(run, capacity, sizeof(uint16_t)),
        .sites = gwi_alloc(run, capacity, sizeof(site))};
    survey survey = {ground, territory,
                     gwi_alloc_zeroed(run, (size_t)ground->size, sizeof(uint16_t)), capacity};
    if (!territory->districts || !territory->links || !territory->queue || !territory->sites ||
        !survey.ids || !territory->cells)
        return false;
    add_district(&survey, home->cell);
    const uint32_t *cells = territory->cells;
    int linked = 0;
    while (linked < territory->district_count && link_district(&survey, linked, cells))
        cells += territory->districts[linked++].cells;
    if (linked == territory->district_count)
        find_sites(&survey, rank_heights(&survey));
    gwi_free(survey.ids);
    thin_sites(territory, home->starts);
    territory->steps = gwi_alloc(run, (size_t)territory->site_count,
                                 (size_t)territory->district_count * sizeof(uint16_t));
    return run->status == GW_OK;
}

void gwi_close_territory(territory *territory)
{
    gwi_free(territory->districts);
    gwi_free(territory->cells);
    gwi_free(territory->links);
    gwi_free(territory->queue);
    gwi_free(territory->sites);
    gwi_free(territory->steps);
}
