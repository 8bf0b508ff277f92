/*
 * The covering engine, for any radius, spacing, walls and layers. GW_FEWEST is set cover, GW_COVER
 * is maximum coverage, and GW_MOST is an independent set. Each is posed as minimising a cost.
 *
 * A site is a cell that may hold a guardian, and a target one that needs defending. Two sites are
 * rivals if the spacing allows a guardian on only one of them.
 *
 * The engine keeps one placement for the whole board, and a lower bound on the cost of any other.
 * Both are improved one tile at a time, with the rest held still. So the memory for windows is
 * limited, the work stays in the cache, and threads can take different tiles.
 *
 * Calls go one way: schedule.c, the goals (goals.h), the local searches (improver.h) and the bounds
 * (parts.h, dual.h), the tiles (tile.h), and last the placement (this file).
 */
#ifndef GRIDWARD_COVER_H
#define GRIDWARD_COVER_H

#include "base/team.h"
#include "guardians/task.h"
#include "guardians/windows/kernels.h"

/* How many of the chosen guardians reach each cell by one rule, and the cells that none does. */
typedef struct reached {
    uint16_t *count;
    mask *none;
} reached;

/* A window on average: its open cells and its pieces, and the work of making it. */
typedef struct typical {
    int64_t cells, pieces, work;
} typical;

typedef struct cover cover;
struct improver;
struct dual;

/* What differs between the goals. Steps that return a bool return false if the run has failed. */
typedef struct goal {
    /* The cost of each unit of the guardians' weight, and of each unit of undefended demand. */
    int per_weight, per_unmet;
    bool (*start)(cover *cover);          /* makes the first placement, which may be invalid */
    int64_t (*count_bound)(cover *cover); /* the bound that counting alone gives */
    bool (*begin_search)(struct improver *improver, cover *cover); /* ends with a valid placement */
    bool (*begin_dual)(struct dual *dual, cover *cover);
    void (*dual_pass)(struct dual *dual);
    void (*refill)(cover *cover, box box); /* optional: runs after guardians of a box have moved */
    bool (*finish)(cover *cover); /* runs after the search, and keeps the cost or lowers it */
} goal;

struct cover {
    const task *task;
    const goal *goal;
    gwi_run *run;
    team *team;
    const gw_grid *cells;
    const uint32_t *weights, *demand; /* by rows; NULL for 1 */
    int64_t budget;                   /* NO_BUDGET under the other goals */
    const kernels *kernels;
    uint64_t random;
    bool defends, clashes; /* whether there are targets, and whether there is a spacing */
    frame frame;
    reach defence, clash;
    typical window; /* of the defence, or without targets of the spacing */
    /* The open cells: all but the targets that fixed guardians defend, and their rivals. */
    mask *sites, *targets;
    mask *fixed;       /* the pins, and the guardians of parts that are proven */
    mask *chosen;      /* the other guardians, which stand on open sites */
    reached defenders; /* up to date only for the open targets */
    reached rivals;    /* up to date only for the open sites */
    /* Tiles add their changes to these. */
    _Atomic int64_t placed;  /* the number of the chosen */
    _Atomic int64_t unmet;   /* the demand of the undefended targets */
    _Atomic int64_t cost;    /* the value of the whole placement, times cost_sign */
    _Atomic int64_t settled; /* the part of the cost that no choice can change */
    int64_t bound;           /* proven: no placement costs less */
    bool on_trial;           /* the placement is an experiment, and is not published */
    int64_t hurry_after;     /* the work up to which the greedy methods ignore GW_WRAP_UP */
};

enum { NO_BUDGET = INT32_MAX, UNHURRIED_WORK = 250 * WORK_PER_EFFORT };

/* Like next_in_set over the whole board, but it counts its work, and stops if the run fails. */
static inline bool next_cell(const cover *cover, const mask *set, cursor *at)
{
    return next_in_set(&cover->frame, set, at) && gwi_tick(cover->run, 1);
}

static inline int64_t amount_at(const uint32_t *amounts, const cover *cover, const frame *frame,
                                int cell)
{
    if (!amounts)
        return 1;
    spot at = spot_of(frame, cell);
    return amounts[(size_t)at.row * (size_t)cover->cells->width + (size_t)at.column];
}

static inline int64_t site_weight(const cover *cover, const frame *frame, int cell)
{
    return amount_at(cover->weights, cover, frame, cell);
}

static inline int64_t target_demand(const cover *cover, const frame *frame, int cell)
{
    return amount_at(cover->demand, cover, frame, cell);
}

/* How many rows and columns away a guardian may defend or clash. */
static inline spot farthest_extent(const task *task)
{
    spot defence = gwi_extent_of(task->defence, task->cells);
    spot clash = gwi_extent_of(task->clash, task->cells);
    return (spot){MAX(defence.row, clash.row), MAX(defence.column, clash.column)};
}

static inline box whole_board(const cover *cover)
{
    return (box){0, 0, cover->cells->height, cover->cells->width};
}

/* Whether the goal is GW_COVER, under which a target may stay undefended. */
static inline bool has_budget(const cover *cover)
{
    return cover->goal->per_unmet;
}

/* Only GW_FEWEST can lack a valid placement, and only because of the spacing. */
static inline bool is_valid(const cover *cover)
{
    return has_budget(cover) || cover->unmet == 0;
}

static inline int64_t spare_budget(const cover *cover)
{
    return cover->budget - cover->placed;
}

/* Whether time is up, so that a valid placement is wanted soon rather than a good one. */
static inline bool is_hurried(const cover *cover)
{
    return cover->run->wrap_up && cover->run->work > cover->hurry_after;
}

/* Whether a guardian rules out more sites than it can defend targets. */
static inline bool is_spread_out(const cover *cover)
{
    return cover->clash.area > cover->defence.area;
}

/* Whether a guardian may be added on a cell. */
static inline bool is_free(const cover *cover, int site)
{
    return has_cell(cover->sites, site) && !has_cell(cover->chosen, site) &&
           (!cover->clashes || has_cell(cover->rivals.none, site));
}

/* ---- prepare.c ---- */

/* Fixes the pins, and fails where they clash or a target is out of every site's reach. */
bool gwi_cover_prepare(cover *cover, const task *task, const goal *goal, team *team);

/* Fails the run, unless it has failed already, and names a cell as the cause. */
bool gwi_fail_at(const cover *cover, gw_status status, int cell);

/* ---- placement.c: changes to the whole board's placement ---- */

/* These two keep `placed` up to date, but leave `unmet` and `cost` to gwi_recount. */
void gwi_place(cover *cover, int site);
void gwi_lift(cover *cover, int site);
bool gwi_recount(cover *cover);

/* A placement that is set aside while another is tried. Its members are the cover's. */
typedef struct placement {
    mask *chosen;
    reached defenders, rivals;
    int64_t placed, unmet, cost;
} placement;

/* Moves the placement to `aside`, and starts an empty one. */
bool gwi_set_aside(cover *cover, placement *aside);
void gwi_swap_placement(cover *cover, placement *aside);
void gwi_free_placement(placement *aside);

/* Keeps the one that leaves less undefended, or else costs less, and frees the other. */
bool gwi_keep_better(cover *cover, placement *aside);

/* The demand that a guardian on a site would add, or 0 if the site is not free. */
int64_t gwi_gain_of(cover *cover, int site);

/* Lifts each guardian whose targets all have another defender, and recounts. */
bool gwi_lift_redundant(cover *cover);

/* Writes a box of the placement to the task's grid, and the figures to the run's progress. */
void gwi_publish(cover *cover, box box);

/* ---- counting.c. Amounts are by rows, and NULL stands for 1 in every cell. ---- */

int64_t gwi_set_total(const cover *cover, const mask *set, const uint32_t *amounts);

/* The largest amount in a set, and at least 1. */
int64_t gwi_largest_amount(const cover *cover, const mask *set, const uint32_t *amounts);

/* The total of the `count` largest amounts in a set, or of all if it has fewer. */
int64_t gwi_total_of_largest(const cover *cover, const mask *set, const uint32_t *amounts,
                             int64_t count);

/* The most demand that is in range of one cell if walls are ignored, or -1 if time ran out. */
int64_t gwi_most_in_range(const cover *cover);

/* ---- in_order.c, greedy.c: these add guardians while the budget lasts, with no recount ---- */

/* Takes the free sites of an optional grid, but for those that would defend nothing new. */
bool gwi_place_what_fits(cover *cover, const gw_grid *wanted);

/* Gives each undefended target in turn the best for its weight of a sample of these sites. */
bool gwi_defend_in_order(cover *cover, const mask *sites);

/* Again and again, takes the one of these sites that adds the most demand. */
bool gwi_spend_greedily(cover *cover, const mask *sites);

/* ---- lattice.c ---- */

/*
 * On open ground, replaces the placement by a lattice if that is better. `complete` finishes a
 * partial placement and recounts it.
 */
bool gwi_try_lattices(cover *cover, const reach *reach, bool (*complete)(struct cover *));

#endif
