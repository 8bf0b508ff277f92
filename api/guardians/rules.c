/* The parameters that decide which placements are valid or best, and which engines may find them.
 */
#include "guardians/guardians.h"

const parameter goal_parameter = {
    "goal", CHOICE, .fallback = GW_MOST,
    .choices = CHOICES({"most", GW_MOST}, {"fewest", GW_FEWEST}, {"cover", GW_COVER}),
    .help = "the most guardians (the default), the fewest that defend all, or the best use of a "
            "budget"};

const parameter neighbors_parameter = {
    "neighbors", CHOICE, .fallback = 4, .choices = CHOICES({"4", 4}, {"8", 8}),
    .help = "with 8, guardians also attack across corners; default 4"};

const parameter radius_parameter = {
    "radius",
    DECIMAL,
    0,
    (int64_t)GW_MAX_RADIUS *MILLION,
    .fallback = MILLION,
    .help = "a guardian defends the cells at this distance or less; default 1"};

const parameter spacing_parameter = {
    "spacing", DECIMAL, 0, (int64_t)GW_MAX_RADIUS *MILLION,
    .help = "guardians are at least this far apart, 0 for no rule; by default, not neighbours"};

const parameter shape_parameter = {
    "shape", CHOICE,
    .choices = CHOICES({"circle", GW_CIRCLE}, {"diamond", GW_DIAMOND}, {"square", GW_SQUARE}),
    .help = "how distance is measured; default circle, or square with 8 neighbours"};

const parameter walls_parameter = {
    "walls", CHOICE, .fallback = GW_IGNORE,
    .choices = CHOICES({"ignore", GW_IGNORE}, {"sight", GW_SIGHT}, {"walk", GW_WALK}),
    .help = "removed cells do nothing (the default), block sight, or must be walked around"};

const parameter budget_parameter = {
    "budget", INTEGER, 0, MOST_EXACT,
    .help = "for goal cover: the most guardians to place, besides the pins"};

static choice list_methods(size_t index)
{
    return (choice){gw_method_name((gw_method)index), (int64_t)index};
}

const parameter method_parameter = {"method", CHOICE, .fallback = GW_AUTO,
                                    .list_choices = list_methods,
                                    .help = "the solver; default auto"};

const parameter ways_parameter = {"ways", BOOLEAN,
                                  .help = "count the optimal placements; for JSON"};

static double distance(const arguments *arguments, const parameter *parameter)
{
    return (double)argument(arguments, parameter) / MILLION;
}

/* To the core, a rule that is left out differs from any value that could be given. */
void set_rules(gw_problem *problem, const arguments *arguments)
{
    gw_problem_set_goal(problem, (gw_goal)argument(arguments, &goal_parameter));
    gw_problem_set_neighbors(problem, (int)argument(arguments, &neighbors_parameter));
    gw_problem_set_walls(problem, (gw_walls)argument(arguments, &walls_parameter));
    if (is_given(arguments, &radius_parameter))
        gw_problem_set_radius(problem, distance(arguments, &radius_parameter));
    if (is_given(arguments, &spacing_parameter))
        gw_problem_set_spacing(problem, distance(arguments, &spacing_parameter));
    if (is_given(arguments, &shape_parameter))
        gw_problem_set_shape(problem, (gw_shape)argument(arguments, &shape_parameter));
    if (is_given(arguments, &budget_parameter))
        gw_problem_set_budget(problem, argument(arguments, &budget_parameter));
}

bool has_range_rules(const arguments *arguments)
{
    return is_given(arguments, &radius_parameter) || is_given(arguments, &spacing_parameter) ||
           is_given(arguments, &shape_parameter) || is_given(arguments, &walls_parameter) ||
           is_given(arguments, &budget_parameter);
}
