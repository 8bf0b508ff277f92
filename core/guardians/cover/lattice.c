/*
 * On open ground the best placements are lattices, which local search would take very long to find.
 * A lattice covers if its windows cover one period of each row, and packs if no window holds a
 * second guardian.
 */
#include "guardians/cover/cover.h"

#include <stdlib.h>
#include <string.h>

/* A lattice that is worse by one part in SLACK may still suit a board's walls better. */
enum { LONGEST_PERIOD = 640, SLACK = 12 };

/* Lattices are tried on a board of at least so many windows, and for about so much work. */
enum { LATTICE_WINDOWS = 16, LATTICE_WORK = 20 * WORK_PER_EFFORT };
enum { MOST_LATTICES = 12, TRIALS_PER_LATTICE = 16 };

/* Guardians `period` apart on every `row_step`th row, moved by `shift` from one to the next. */
typedef struct lattice {
    int row_step, period, shift;
} lattice;

typedef struct lattices {
    int count;
    lattice list[MOST_LATTICES];
} lattices;

static void mark_around_circle(bool *marks, int period, int middle, int half_width)
{
    int first = ((middle - half_width) % period + period) % period;
    int length = MIN(2 * half_width + 1, period), before_end = MIN(length, period - first);
    memset(marks + first, true, (size_t)before_end);
    memset(marks, true, (size_t)(length - before_end));
}

/* `row` counts down from a row of guardians. */
static bool covers_row(const reach *reach, lattice lattice, int row)
{
    bool marks[LONGEST_PERIOD];
    memset(marks, false, (size_t)lattice.period);
    int line = -((reach->extent.row - row + lattice.row_step) / lattice.row_step);
    for (; line * lattice.row_step - row <= reach->extent.row; line++) {
        int rows = abs(line * lattice.row_step - row);
        if (rows <= reach->extent.row)
            mark_around_circle(marks, lattice.period, line * lattice.shift,
                               reach->half_width[rows]);
        reach->run->work += 3;
    }
    return !memchr(marks, false, (size_t)lattice.period);
}

/* Rows are tried from the middle between two rows of guardians, where most lattices fail. */
static bool covers(const reach *reach, lattice lattice)
{
    for (int i = 0; i < lattice.row_step; i++)
        if (!covers_row(reach, lattice, (i + lattice.row_step / 2) % lattice.row_step))
            return false;
    return true;
}

static bool packs(const reach *reach, lattice lattice)
{
    for (int line = 1; line * lattice.row_step <= reach->extent.row; line++) {
        int column = line * lattice.shift % lattice.period;
        reach->run->work++;
        if (MIN(column, lattice.period - column) <= reach->half_width[line * lattice.row_step])
            return false;
    }
    return lattice.period > reach->half_width[0];
}

/* Adds the lattices with so many cells for each guardian, but not their mirror images. */
static void add_lattices(const reach *reach, bool covering, int cells, lattices *found)
{
    /* With a large radius, slanted lattices of close rows are too many, and gain little. */
    int closest = reach->area <= LONGEST_PERIOD ? 1 : reach->extent.row / 2 + 1;
    for (int rows = closest; rows <= 2 * reach->extent.row + 1; rows++) {
        lattice trial = {rows, cells / rows};
        if (cells % rows || trial.period > LONGEST_PERIOD)
            continue;
        for (; 2 * trial.shift <= trial.period && found->count < MOST_LATTICES; trial.shift++)
            if ((covering ? covers : packs)(reach, trial))
                found->list[found->count++] = trial;
    }
}

/* The sparsest that cover open ground, or the densest that pack it, the best first. */
static lattices good_lattices(const reach *reach, bool covering)
{
    lattices found = {0};
    int cells = covering ? reach->area : reach->area / 4 + 1;
    for (; cells > 0 && found.count < MOST_LATTICES && gwi_tick(reach->run, 8);
         cells += covering ? -1 : 1) {
        if (found.count &&
            abs(cells - found.list[0].row_step * found.list[0].period) * SLACK > cells)
            break;
        add_lattices(reach, covering, cells, &found);
    }
    return found;
}

static void draw_lattice(gw_grid *grid, lattice lattice, uint64_t *random)
{
    int row = random_between(random, 0, lattice.row_step - 1);
    int first = random_between(random, 0, lattice.period - 1);
    int shift = random_next(random) & 1 ? lattice.shift : lattice.period - lattice.shift;
    gwi_grid_clear(grid);
    for (; row < grid->height; row += lattice.row_step, first = (first + shift) % lattice.period)
        for (int column = first; column < grid->width; column += lattice.period)
            set_bit(grid, row, column);
}

/* Lattices help where the board is many windows large, and walls cut few of them short. */
static bool suits_lattices(const cover *cover, const reach *reach)
{
    int64_t sites = gwi_set_size(&cover->frame, cover->sites);
    return !cover->weights && reach->area > 1 && sites >= LATTICE_WINDOWS * reach->area &&
           3 * cover->window.cells >= 2 * reach->area;
}

bool gwi_try_lattices(cover *cover, const reach *reach, bool (*complete)(struct cover *))
{
    if (!suits_lattices(cover, reach) || (is_hurried(cover) && is_valid(cover)))
        return true;
    lattices lattices = good_lattices(reach, cover->defends);
    gw_grid *drawn = gwi_grid_like(cover->run, cover->cells);
    int64_t limit = cover->run->work + LATTICE_WORK;
    for (int trial = 0; trial < TRIALS_PER_LATTICE * lattices.count && cover->run->work <= limit;
         trial++) {
        placement best;
        if (!gwi_set_aside(cover, &best))
            return false;
        draw_lattice(drawn, lattices.list[trial % lattices.count], &cover->random);
        if (!gwi_place_what_fits(cover, drawn) || !complete(cover) ||
            !gwi_keep_better(cover, &best))
            return false;
    }
    gwi_free(drawn);
    return cover->run->status == GW_OK;
}
