/* What placing guardians and checking a placement share. */
#ifndef API_GUARDIANS_H
#define API_GUARDIANS_H

#include "search_limit.h"

/* ---- The rules: which placements are valid, and which are best ---- */

extern const parameter goal_parameter, neighbors_parameter, radius_parameter, spacing_parameter,
    shape_parameter, walls_parameter, budget_parameter, method_parameter, ways_parameter;

#define RULE_PARAMETERS                                                                            \
    &goal_parameter, &neighbors_parameter, &radius_parameter, &spacing_parameter,                  \
        &shape_parameter, &walls_parameter, &budget_parameter

/* Rows of an operation's `layers`. */
#define RULE_LAYERS                                                                                \
    {"sites", "a board whose cells are where a guardian may stand; default all"},                  \
        {"targets", "a board whose cells are those to defend; default all"},                       \
        {"weights", "a table of the cost or worth of a guardian on each cell"},                    \
        {"demand", "a table of the worth of defending each cell, for goal cover"},                 \
    {                                                                                              \
        "pins", "guardians that must stay: positions, a drawing with G, or an earlier result"      \
    }

#define START_LAYER                                                                                \
    {                                                                                              \
        "start", "where a search begins, in the same forms as pins"                                \
    }

void set_rules(gw_problem *problem, const arguments *arguments);

/* Whether any rule is given besides the goal and the neighbours. */
bool has_range_rules(const arguments *arguments);

/* ---- A task: the core's problem, as a request states it ---- */

/* It is the client's own, and changes nothing. */
extern const parameter note_parameter;

typedef struct task {
    request *request;
    board board;              /* with the layers `pins` and `start` merged in */
    gw_grid *sites, *targets; /* NULL for all cells */
    buffer weights, demand;   /* empty for none */
    bool has_layers;
    bool has_picture;    /* the board or a layer was one */
    int64_t drawn_pins;  /* on the board itself */
    gw_problem *problem; /* borrows the board and the layers */
    search_limit limit;
} task;

void task_begin(task *task, request *request);
bool task_read_board(task *task, const input *body);

/* Reads the layers that the request has, for the task's board. */
bool task_read_layers(task *task, const input *body);

/* Opens the request's body, and does both. */
bool task_read(task *task);

/* Makes the core's problem of the board, its layers and the rule parameters. */
bool task_pose(task *task);

/* Refuses a posed task whose parts do not go together. */
bool task_is_consistent(const task *task);

/* Also refuses one that the memory could never hold, and gives it its threads. */
bool task_admit(const task *task);

void task_free(task *task);

int64_t task_cells(const task *task);

static inline gw_goal task_goal(const task *task)
{
    return (gw_goal)argument(&task->request->arguments, &goal_parameter);
}

/* Whether its value is a total of weights or demand, rather than a count. */
static inline bool task_is_weighted(const task *task)
{
    return task->weights.data || task->demand.data;
}

/* Whether the request goes beyond the judge's two problems, by a rule or a layer. */
bool task_is_ranged(const task *task);

/* Estimates the seconds to solve a posed task and to write its grid. */
double task_seconds(const task *task);

/* Solves it within the search limit. */
gw_status task_solve(task *task, gw_solution **solution, gw_cause *cause);

/* Returns whether the solver succeeded. If not, the error says why, where, and what would work.
 */
bool task_accepts(const task *task, gw_status status, const gw_cause *cause);

/* ---- Placing ---- */

/* The state of guardians_operation. */
typedef struct placing {
    task task;
    gw_solution *solution;
} placing;

/* ---- Checking ---- */

/* The state of check_guardians_operation. */
typedef struct placement_check {
    task task;          /* it has no board if a bare answer's grid could not be read */
    gw_grid *guardians; /* the answer's; NULL unless they could be read */
    gw_report report;   /* on those */
    bool has_bound;
    int64_t best, bound; /* the solver's, once the checkers have passed them */
    ruling ruling;
} placement_check;

/* Reads the board, its layers and the answer. An answer that cannot be read gets its verdict. */
bool read_submission(placement_check *check);

/* Finds `best` and `bound`, searching only until the answer's verdict is known. */
bool find_optimum(placement_check *check);

/* Checks any placement against the task's rules. */
bool inspect_placement(const task *task, const gw_grid *guardians, gw_report *report);

static inline bool is_beaten(const placement_check *check)
{
    int64_t score = check->ruling.score;
    return check->ruling.more_is_better ? check->best > score : check->best < score;
}

#endif
