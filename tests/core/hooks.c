/* Fails the Nth allocation and aborts at the Nth poll, for every N: nothing may leak or crash. */
#include "suites.h"

#include "support/families.h"

typedef struct saboteur {
    int allocations_left, polls_left; /* the one that reaches 0 fails; negative for never */
    int search_polls;
    size_t held;
} saboteur;

static bool reserve(void *context, size_t bytes)
{
    saboteur *saboteur = context;
    if (saboteur->allocations_left-- == 0)
        return false;
    saboteur->held += bytes;
    return true;
}

static void release(void *context, size_t bytes)
{
    ((saboteur *)context)->held -= bytes;
}

static gw_order poll(void *context, const gw_progress *progress)
{
    saboteur *saboteur = context;
    if (saboteur->polls_left-- == 0)
        return GW_ABORT;
    return progress->searching && ++saboteur->search_polls > 25 ? GW_WRAP_UP : GW_GO_ON;
}

static const struct {
    int side;
    gw_guardians_options options;
} solves[] = {
    {200, {.certificate = true}},  {70, {.method = GW_MINCUT}},
    {9, {.method = GW_DP}},        {7, {GW_FEWEST, .ways = true}},
    {6, {GW_FEWEST, 8}},           {14, {GW_FEWEST, .method = GW_SEARCH}},
    {14, {GW_MOST, 8, GW_SEARCH}},
};

enum { DRAW = COUNT_OF(solves), COUNT, CHECK, TASK_COUNT };

static gw_status perform(int task, const gw_board *board, const gw_hooks *hooks)
{
    gw_placement placement = {0};
    gw_map map = {0};
    gw_census census = {0};
    gw_status status;
    if (task == DRAW)
        status = gw_draw_islands(90, 90, 9, NULL, hooks, &map);
    else if (task == COUNT)
        status = gw_count_islands(board->cells, hooks, &census);
    else if (task == CHECK)
        status = gw_check_certificate(board, board->pins, board->pins, hooks, &(int64_t){0});
    else
        status = gw_place_guardians(board, &solves[task].options, hooks, &placement);
    if (status == GW_OK) {
        gw_placement_free(&placement);
        gw_map_free(&map);
        gw_census_free(&census);
    }
    return status;
}

static int sabotage_every_step(int task, bool polls)
{
    int side = task < DRAW ? solves[task].side : 300;
    gw_grid *cells = family_board("holes5", side, 2), *pins = empty_grid(side, side);
    gw_status status = GW_INVALID;
    int step = 0;
    for (; status != GW_OK; step++) {
        saboteur saboteur = {polls ? -1 : step, polls ? step : -1};
        status =
            perform(task, &(gw_board){cells, pins}, &(gw_hooks){&saboteur, poll, reserve, release});
        bool struck = (polls ? saboteur.polls_left : saboteur.allocations_left) < 0;
        ck_assert_int_eq(status, !struck ? GW_OK : polls ? GW_ABORTED : GW_NO_MEMORY);
        ck_assert_uint_eq(saboteur.held, 0);
    }
    gw_grid_free(cells);
    gw_grid_free(pins);
    return step - 1;
}

START_TEST(any_allocation_may_fail)
{
    ck_assert_int_ge(sabotage_every_step(_i, false), 3);
}
END_TEST

START_TEST(any_poll_may_abort)
{
    ck_assert_int_ge(sabotage_every_step(_i, true), 1);
}
END_TEST

void add_hooks_tests(TCase *tests)
{
    tcase_add_loop_test(tests, any_allocation_may_fail, 0, CHECK);
    tcase_add_loop_test(tests, any_poll_may_abort, 0, TASK_COUNT);
}
