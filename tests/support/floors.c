#include "support/floors.h"

#include "support/families.h"
#include "support/require.h"

#include <math.h>

static bool one_in(uint32_t count, uint64_t *random)
{
    return random_below(random, count) == 0;
}

static uint32_t *random_amounts(int count, uint64_t *random)
{
    static const uint32_t limits[] = {2, 4, 101, GW_MAX_WEIGHT + 1};
    uint32_t limit = limits[random_below(random, 4)];
    uint32_t *amounts = malloc((size_t)count * sizeof *amounts);
    for (int i = 0; i < count; i++)
        amounts[i] = random_below(random, limit);
    return amounts;
}

static gw_grid *random_pins(const gw_grid *cells, uint64_t *random)
{
    int height = gw_grid_height(cells), width = gw_grid_width(cells);
    gw_grid *pins = empty_grid(height, width);
    for (uint32_t count = 1 + random_below(random, 3); count; count--) {
        int row = (int)random_below(random, (uint32_t)height);
        int column = (int)random_below(random, (uint32_t)width);
        gw_grid_set(pins, row, column, gw_grid_get(cells, row, column));
    }
    return pins;
}

floor_plan random_plan(gw_goal goal, gw_walls walls, int height, int width, int farthest,
                       uint64_t *random)
{
    floor_plan plan = {sprinkled_board(height, width, (int)random_below(random, 4) * 10, random),
                       goal, walls};
    plan.neighbors = one_in(2, random) ? 4 : 8;
    plan.shape = (gw_shape)random_below(random, 3);
    plan.radius = random_below(random, 2 * (uint32_t)farthest + 1) / 2.0;
    plan.spacing = random_below(random, 2 * (uint32_t)farthest + 3) / 2.0;
    plan.spacing = one_in(4, random) ? NO_NEIGHBORS : plan.spacing;
    plan.budget = random_below(random, 4 + (uint32_t)(height * width / 30));
    plan.sites = one_in(3, random) ? sprinkled_board(height, width, 30, random) : NULL;
    if (goal != GW_MOST && one_in(3, random))
        plan.targets = sprinkled_board(height, width, 40, random);
    plan.pins = one_in(3, random) ? random_pins(plan.cells, random) : NULL;
    plan.start = one_in(4, random) ? sprinkled_board(height, width, 70, random) : NULL;
    if (one_in(2, random))
        *(goal == GW_COVER ? &plan.demand : &plan.weights) = random_amounts(height * width, random);
    plan.seed = random_below(random, 1000);
    return plan;
}

floor_plan search_variant(int variant, int side)
{
    const floor_plan plans[SEARCH_VARIANTS] = {
        {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 3, 0},
        {NULL, GW_FEWEST, GW_SIGHT, 4, GW_CIRCLE, 9, NO_NEIGHBORS},
        {NULL, GW_FEWEST, GW_WALK, 8, GW_SQUARE, 4, 3},
        {NULL, GW_FEWEST, GW_IGNORE, 4, GW_DIAMOND, 5, 0},
        {NULL, GW_COVER, GW_SIGHT, 4, GW_CIRCLE, 4, 0, side * side / 90},
        {NULL, GW_COVER, GW_IGNORE, 4, GW_CIRCLE, 3, 4, side * side / 50},
        {NULL, GW_MOST, GW_IGNORE, 4, GW_CIRCLE, 0, 4},
        {NULL, GW_MOST, GW_SIGHT, 4, GW_CIRCLE, 0, 5},
        {NULL, GW_FEWEST, GW_IGNORE, 4, GW_CIRCLE, 1, NO_NEIGHBORS},
        {NULL, GW_MOST, GW_IGNORE, 8, GW_SQUARE, 0, NO_NEIGHBORS},
    };
    floor_plan plan = plans[variant];
    uint64_t random = 1;
    plan.cells = family_board(variant < 8 ? "rooms" : "holes15", side, 1);
    if (variant == 3 || variant == 5 || variant == 7) {
        uint32_t *amounts = malloc((size_t)side * (size_t)side * sizeof *amounts);
        for (int i = 0; i < side * side; i++)
            amounts[i] = 100 + random_below(&random, 900);
        *(plan.goal == GW_COVER ? &plan.demand : &plan.weights) = amounts;
    }
    return plan;
}

uint32_t *amounts_up_to(uint32_t most, const gw_grid *cells)
{
    uint64_t random = 1;
    int count = gw_grid_height(cells) * gw_grid_width(cells);
    uint32_t *amounts = malloc((size_t)count * sizeof *amounts);
    for (int i = 0; i < count; i++)
        amounts[i] = 1 + random_below(&random, most);
    return amounts;
}

void plan_free(floor_plan *plan)
{
    gw_grid *grids[] = {plan->cells, plan->sites, plan->targets, plan->pins, plan->start};
    for (int i = 0; i < 5; i++)
        gw_grid_free(grids[i]);
    free(plan->weights);
    free(plan->demand);
}

gw_problem *problem_of_plan(const floor_plan *plan)
{
    gw_problem *problem;
    REQUIRE(gw_problem_new(plan->cells, NULL, &problem) == GW_OK);
    gw_problem_set_goal(problem, plan->goal);
    gw_problem_set_walls(problem, plan->walls);
    gw_problem_set_neighbors(problem, plan->neighbors);
    if (plan->walls != GW_WALK)
        gw_problem_set_shape(problem, plan->shape);
    if (plan->goal != GW_MOST)
        gw_problem_set_radius(problem, plan->radius);
    if (plan->spacing >= 0)
        gw_problem_set_spacing(problem, plan->spacing);
    if (plan->goal == GW_COVER)
        gw_problem_set_budget(problem, plan->budget);
    gw_problem_set_sites(problem, plan->sites);
    gw_problem_set_targets(problem, plan->targets);
    gw_problem_set_pins(problem, plan->pins);
    gw_problem_set_start(problem, plan->start);
    gw_problem_set_weights(problem, plan->weights);
    gw_problem_set_demand(problem, plan->demand);
    gw_problem_set_seed(problem, plan->seed);
    return problem;
}

gw_solution *solve_problem(const gw_problem *problem, int64_t effort)
{
    gw_solution *solution;
    gw_report report;
    REQUIRE(gw_solve(problem, effort, NULL, &solution, NULL) == GW_OK);
    REQUIRE(gw_check(problem, gw_solution_guardians(solution), NULL, &report) == GW_OK);
    REQUIRE(report.fault.kind == GW_NO_FAULT && report.value == gw_solution_value(solution));
    return solution;
}

gw_solution *solve_plan(const floor_plan *plan, int64_t effort)
{
    gw_problem *problem = problem_of_plan(plan);
    gw_solution *solution = solve_problem(problem, effort);
    gw_problem_free(problem);
    return solution;
}

bool same_solutions(const gw_solution *a, const gw_solution *b)
{
    const gw_grid *first = gw_solution_guardians(a), *second = gw_solution_guardians(b);
    for (int row = 0; row < gw_grid_height(first); row++)
        for (int column = 0; column < gw_grid_width(first); column++)
            if (gw_grid_get(first, row, column) != gw_grid_get(second, row, column))
                return false;
    return gw_solution_bound(a) == gw_solution_bound(b);
}

static bool is_removed(const floor_plan *plan, int row, int column)
{
    return !gw_grid_get(plan->cells, row, column);
}

/*
 * In the box of the two centres, the line crosses the inside of a cell exactly where the cell has
 * corners on both sides of it. Corners are at halves, so coordinates are doubled.
 */
static bool sees(const floor_plan *plan, position from, position to)
{
    int rows = to.row - from.row, columns = to.column - from.column;
    int top = rows < 0 ? to.row : from.row, left = columns < 0 ? to.column : from.column;
    for (int row = top; row <= top + abs(rows); row++) {
        for (int column = left; column <= left + abs(columns); column++) {
            int side = 2 * (row - from.row) * columns - 2 * (column - from.column) * rows;
            if (abs(side) < abs(rows) + abs(columns) && is_removed(plan, row, column))
                return false;
            /* The corner below and to the right, where it lies on the line. */
            bool on_line =
                side + columns - rows == 0 && row < top + abs(rows) && column < left + abs(columns);
            int slant = rows * columns > 0;
            if (on_line && is_removed(plan, row, column + slant) &&
                is_removed(plan, row + 1, column + !slant))
                return false;
        }
    }
    return true;
}

static bool may_step(const floor_plan *plan, position a, position b)
{
    int rows = abs(a.row - b.row), columns = abs(a.column - b.column);
    if (rows > 1 || columns > 1 || is_removed(plan, b.row, b.column))
        return false;
    return !rows || !columns ||
           (plan->neighbors == 8 &&
            !(is_removed(plan, a.row, b.column) && is_removed(plan, b.row, a.column)));
}

static double steps_between(const floor_plan *plan, position from, position to)
{
    int width = gw_grid_width(plan->cells), count = gw_grid_height(plan->cells) * width;
    REQUIRE(count <= 64);
    uint64_t reached = UINT64_C(1) << (from.row * width + from.column), fresh = reached;
    for (int steps = 0; fresh; steps++) {
        if (reached >> (to.row * width + to.column) & 1)
            return steps;
        uint64_t next = 0;
        for (int a = 0; a < count; a++)
            for (int b = 0; b < count && fresh >> a & 1; b++)
                next |= (uint64_t)may_step(plan, (position){a / width, a % width},
                                           (position){b / width, b % width})
                        << b;
        fresh = next & ~reached;
        reached |= next;
    }
    return INFINITY;
}

static double distance_between(const floor_plan *plan, position from, position to)
{
    double rows = abs(from.row - to.row), columns = abs(from.column - to.column);
    if (plan->walls == GW_WALK)
        return steps_between(plan, from, to);
    if (plan->walls == GW_SIGHT && !sees(plan, from, to))
        return INFINITY;
    if (plan->shape == GW_CIRCLE)
        return sqrt(rows * rows + columns * columns);
    return plan->shape == GW_DIAMOND ? rows + columns : fmax(rows, columns);
}

bool plan_defends(const floor_plan *plan, position from, position to)
{
    return distance_between(plan, from, to) <= plan->radius;
}

bool plan_clashes(const floor_plan *plan, position from, position to)
{
    int rows = abs(from.row - to.row), columns = abs(from.column - to.column);
    if (plan->spacing < 0)
        return rows <= 1 && columns <= 1 && (plan->neighbors == 8 || !rows || !columns);
    return distance_between(plan, from, to) < plan->spacing;
}
