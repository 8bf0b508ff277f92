#include "bench/peers/explicit.h"

#include "support/require.h"

#define FOR_MEMBERS(set, sets, row)                                                                \
    for (int k = (row) ? (sets)->rows[(row)-1].end : 0; k < (sets)->rows[row].end; k++)            \
        for (int(set) = (sets)->intervals[k].first; (set) < (sets)->intervals[k].end; (set)++)

typedef struct problem {
    const sets *sets;
    sets_goal goal;
    int64_t amount;
    double unit; /* the mean worth of a row, which counts as 1, since HiGHS wants such sizes */
} problem;

static void write_costs(FILE *file, const sets *sets)
{
    for (int set = 0; set < sets->set_count; set++)
        fprintf(file, " + %ld x%d\n", (long)sets->costs[set], set);
}

static void write_worths(FILE *file, const problem *problem)
{
    for (int row = 0; row < problem->sets->row_count; row++)
        fprintf(file, " + %.9f m%d\n", (double)problem->sets->rows[row].worth / problem->unit, row);
}

static void write_rows(FILE *file, const problem *problem)
{
    const sets *sets = problem->sets;
    for (int row = 0; row < sets->row_count; row++) {
        FOR_MEMBERS(set, sets, row)
        fprintf(file, " + x%d\n", set);
        if (problem->goal == CHEAPEST_COVER)
            fprintf(file, " >= %d\n", sets->rows[row].need);
        else
            fprintf(file, " - %d m%d >= 0\n", sets->rows[row].need, row);
    }
}

/* x is a chosen set, and m a row that is met. */
static void write_model(FILE *file, const void *subject)
{
    const problem *problem = subject;
    if (problem->goal == MOST_WORTH) {
        fputs("max\n", file);
        write_worths(file, problem);
        fputs("st\n", file);
        write_costs(file, problem->sets);
        fprintf(file, " <= %ld\n", (long)problem->amount);
    } else {
        fputs("min\n", file);
        write_costs(file, problem->sets);
        fputs("st\n", file);
    }
    if (problem->goal == CHEAPEST_SHARE) {
        write_worths(file, problem);
        fprintf(file, " >= %.9f\n", (double)problem->amount / problem->unit);
    }
    write_rows(file, problem);
    fputs("binary\n", file);
    for (int set = 0; set < problem->sets->set_count; set++)
        fprintf(file, " x%d\n", set);
    for (int row = 0; row < problem->sets->row_count && problem->goal != CHEAPEST_COVER; row++)
        fprintf(file, " m%d\n", row);
    fputs("end\n", file);
}

highs_result highs_on_sets(const sets *sets, sets_goal goal, int64_t amount, int seconds)
{
    problem problem = {sets, goal, amount};
    for (int row = 0; row < sets->row_count; row++)
        problem.unit += (double)sets->rows[row].worth / sets->row_count;
    highs_result result = run_highs_on(write_model, &problem, seconds);
    if (goal == MOST_WORTH) {
        result.value *= problem.unit;
        result.bound *= problem.unit;
    }
    return result;
}

typedef struct greedy {
    const sets *sets;
    bool counts_rows; /* in place of their worth */
    int *lacks;       /* by row */
    int64_t *gains;   /* by set: the weight of its rows that lack something */
    bool *chosen;
} greedy;

static void credit_members(const greedy *greedy, int row, int sign)
{
    int64_t weight = greedy->counts_rows ? 1 : greedy->sets->rows[row].worth;
    FOR_MEMBERS(set, greedy->sets, row)
    greedy->gains[set] += sign * weight;
}

static int best_set(const greedy *greedy, int64_t budget)
{
    int best = -1;
    double most = 0;
    for (int set = 0; set < greedy->sets->set_count; set++) {
        double gain = (double)greedy->gains[set] / (double)greedy->sets->costs[set];
        if (gain > most && !greedy->chosen[set] && greedy->sets->costs[set] <= budget) {
            best = set;
            most = gain;
        }
    }
    return best;
}

static bool holds(const sets *sets, int row, int set)
{
    int low = row ? sets->rows[row - 1].end : 0, end = sets->rows[row].end;
    for (int high = end; low < high;) {
        int middle = low + (high - low) / 2;
        if (sets->intervals[middle].end <= set)
            low = middle + 1;
        else
            high = middle;
    }
    return low < end && sets->intervals[low].first <= set;
}

static void take(const greedy *greedy, int set, sets_answer *answer)
{
    const sets *sets = greedy->sets;
    greedy->chosen[set] = true;
    answer->cost += sets->costs[set];
    for (int row = 0; row < sets->row_count; row++) {
        if (greedy->lacks[row] && holds(sets, row, set) && !--greedy->lacks[row]) {
            credit_members(greedy, row, -1);
            answer->worth += sets->rows[row].worth;
        }
    }
}

sets_answer greedy_on_sets(const sets *sets, sets_goal goal, int64_t amount)
{
    size_t count = (size_t)sets->set_count + 1;
    greedy greedy = {sets, goal == CHEAPEST_COVER, calloc((size_t)sets->row_count + 1, sizeof(int)),
                     calloc(count, sizeof(int64_t)), calloc(count, sizeof(bool))};
    sets_answer answer = {malloc(count * sizeof(int))};
    REQUIRE(greedy.lacks && greedy.gains && greedy.chosen && answer.chosen);
    for (int row = 0; row < sets->row_count; row++) {
        greedy.lacks[row] = sets->rows[row].need;
        credit_members(&greedy, row, 1);
    }
    while (goal != CHEAPEST_SHARE || answer.worth < amount) {
        int set = best_set(&greedy, goal == MOST_WORTH ? amount - answer.cost : INT64_MAX);
        if (set < 0)
            break;
        take(&greedy, set, &answer);
    }
    for (int set = 0; set < sets->set_count; set++)
        if (greedy.chosen[set])
            answer.chosen[answer.count++] = set;
    free(greedy.lacks);
    free(greedy.gains);
    free(greedy.chosen);
    return answer;
}
