/* Counts islands by sinking them one at a time, with an explicit stack. */
#include "base/grid.h"

#include <string.h>

typedef struct survey {
    gwi_run *run;
    gw_grid *afloat;
    uint32_t *stack; /* row << 16 | column */
    uint32_t *sizes;
    size_t islands;
} survey;

static uint32_t sink_island(const survey *survey, int first_row, int first_column)
{
    uint32_t size = 0;
    size_t height = 0;
    clear_bit(survey->afloat, first_row, first_column);
    survey->stack[height++] = (uint32_t)first_row << 16 | (uint32_t)first_column;
    for (; height && gwi_tick(survey->run, 4); size++) {
        uint32_t cell = survey->stack[--height];
        for (int k = 0; k < 9; k++) {
            int row = (int)(cell >> 16) + k / 3 - 1;
            int column = (int)(cell & 0xffff) + k % 3 - 1;
            if (bit_at(survey->afloat, row, column)) {
                clear_bit(survey->afloat, row, column);
                survey->stack[height++] = (uint32_t)row << 16 | (uint32_t)column;
            }
        }
    }
    return size;
}

static void sink_all(survey *survey)
{
    const gw_grid *afloat = survey->afloat;
    for (int row = 0; row < afloat->height; row++) {
        const uint64_t *words = row_words(afloat, row);
        for (int j = 0; j < afloat->stride; j++)
            while (words[j] && survey->run->status == GW_OK)
                survey->sizes[survey->islands++] =
                    sink_island(survey, row, j * 64 + lowest_bit(words[j]));
    }
}

/* A radix sort, since qsort on millions of islands could not be stopped in time. */
static void sort_largest_first(const survey *survey, uint32_t *scratch)
{
    for (int shift = 0; shift < 32 && gwi_tick(survey->run, survey->islands); shift += 8) {
        size_t start[257] = {0};
        for (size_t i = 0; i < survey->islands; i++)
            start[(~survey->sizes[i] >> shift & 255) + 1]++;
        for (int digit = 0; digit < 256; digit++)
            start[digit + 1] += start[digit];
        for (size_t i = 0; i < survey->islands; i++)
            scratch[start[~survey->sizes[i] >> shift & 255]++] = survey->sizes[i];
        memcpy(survey->sizes, scratch, survey->islands * sizeof *scratch);
    }
}

gw_status gw_count_islands(const gw_grid *land, const gw_hooks *hooks, gw_census *census)
{
    *census = (gw_census){0};
    if (!land)
        return GW_INVALID;
    gwi_run run;
    gwi_begin(&run, hooks);
    size_t most_islands = (size_t)((land->height + 1) / 2) * (size_t)((land->width + 1) / 2);
    survey survey = {.run = &run, .afloat = gwi_grid_copy(&run, land)};
    survey.stack = gwi_alloc(&run, (size_t)gw_grid_count(land), sizeof(uint32_t));
    survey.sizes = gwi_alloc(&run, most_islands, sizeof(uint32_t));
    if (survey.afloat && survey.stack && survey.sizes) {
        sink_all(&survey);
        sort_largest_first(&survey, survey.stack);
    }
    if (run.status == GW_OK)
        *census = (gw_census){(int64_t)survey.islands, gwi_keep(survey.sizes)};
    return gwi_end(&run);
}

void gw_census_free(gw_census *census)
{
    gwi_free(census->sizes);
    *census = (gw_census){0};
}
