/* Who gets the memory budget. `make soak` watches the memory of the process itself. */
#include "suites.h"

#include "http/memory.h"
#include "support/client.h"

#include <unistd.h>

enum { LIMIT = 3200, SPARE = LIMIT / 16 };

typedef struct holder {
    error error;
    scope scope;
} holder;

static void begin_holders(holder *holders, size_t count, budget *budget)
{
    for (holder *holder = holders; holder < holders + count; holder++) {
        holder->error = (error){0};
        holder->scope = scope_within(&(limits){.budget = budget}, 0, &holder->error);
    }
}

static bool takes_body(holder *holder, size_t bytes)
{
    if (!reserve_body(&holder->scope, bytes))
        return false;
    ck_assert(account_reserve(&holder->scope.account, bytes, &holder->error));
    begin_waiting(&holder->scope.account);
    return true;
}

static void finish(account *account)
{
    account_release(account, account->held);
    begin_waiting(account);
}

START_TEST(waiting_bodies_leave_room_for_every_job_in_turn)
{
    budget budget = {LIMIT, SPARE};
    holder holders[5];
    begin_holders(holders, COUNT_OF(holders), &budget);
    for (size_t i = 0; i < COUNT_OF(holders); i++)
        ck_assert_int_eq(takes_body(&holders[i], LIMIT / 16), i < 4);
    ck_assert_int_eq(holders[4].error.code, MEMORY_FULL);
    for (size_t i = 0; i < 4; i++) {
        account *account = &holders[i].scope.account, *last = &holders[3].scope.account;
        ck_assert(reserve_step(account, SIZE_MAX / 2, false));
        ck_assert(account == last || !reserve_step(last, LIMIT / 4, false));
        ck_assert(account_claim(&holders[4].scope.account, SPARE));
        ck_assert(account_reserve(account, (size_t)LIMIT * 5 / 8, &holders[i].error));
        finish(account);
        finish(&holders[4].scope.account);
    }
    ck_assert(budget.used == 0 && budget.waiting == 0);
}
END_TEST

START_TEST(a_large_body_waits_alone_or_is_hopeless)
{
    budget budget = {LIMIT, SPARE};
    holder holders[3];
    begin_holders(holders, COUNT_OF(holders), &budget);
    ck_assert(!takes_body(&holders[0], LIMIT + 1) && holders[0].error.code == TOO_MUCH_MEMORY);
    ck_assert(takes_body(&holders[1], LIMIT / 2) && !takes_body(&holders[2], LIMIT / 8));
}
END_TEST

START_TEST(larger_requests_leave_more_to_smaller_ones)
{
    budget budget = {LIMIT, SPARE};
    holder holders[3];
    begin_holders(holders, COUNT_OF(holders), &budget);
    account *large = &holders[0].scope.account, *small = &holders[1].scope.account;
    ck_assert(account_reserve(large, LIMIT - SPARE, &holders[0].error));
    ck_assert(!account_reserve(small, SPARE / 4 + 1, &holders[1].error));
    ck_assert_uint_eq(small->refused, SPARE / 4 + 1);
    ck_assert(account_reserve(small, SPARE / 4, &holders[1].error));
    finish(large);
    /* One that has passed a waiting job stays small, however much is free. */
    ck_assert(reserve_step(large, 1, true));
    ck_assert(account_reserve(large, SPARE, &holders[2].error));
    ck_assert(!account_reserve(large, 1, &holders[2].error));
}
END_TEST

/* A quarter of the budget holds four of these bodies. */
START_TEST(a_request_is_refused_from_its_head_or_it_succeeds)
{
    enum { CLIENTS = 7, ADMITTED = 4, BYTES = 500000 };
    process server = start_server("--max-memory 8M --workers 3");
    char *body = drawing_of(BYTES);
    int sockets[CLIENTS];
    for (int i = 0; i < CLIENTS; i++) {
        sockets[i] = dial(&server);
        send_text(sockets[i], "POST /guardians HTTP/1.1\r\nHost: test\r\nContent-Length: 500000\r\n"
                              "Expect: 100-continue\r\n\r\n");
        response first = receive(sockets[i]);
        ck_assert_int_eq(first.status, i < ADMITTED ? 100 : 503);
    }
    ck_assert_int_eq(FETCH(&server, "/guardians", "...\n").status, 200);
    for (int i = 0; i < ADMITTED; i++)
        send_text(sockets[i], body);
    for (int i = 0; i < CLIENTS; i++) {
        ck_assert(i >= ADMITTED || receive(sockets[i]).status == 200);
        close(sockets[i]);
    }
    EVENTUALLY(metric(&server, "memory_used_bytes") == 0);
    free(body);
    stop_server(&server);
}
END_TEST

/* Each of these maps needs most of the budget. */
START_TEST(jobs_wait_for_memory_though_workers_are_idle)
{
    process server = start_server("--max-memory 4M --workers 4");
    int sockets[4];
    for (size_t i = 0; i < COUNT_OF(sockets); i++) {
        sockets[i] = dial(&server);
        send_request(sockets[i], "/islands?h=500&w=500&k=5&format=png&scale=1", NULL);
    }
    for (size_t i = 0; i < COUNT_OF(sockets); i++) {
        ck_assert_int_eq(receive(sockets[i]).status, 200);
        close(sockets[i]);
    }
    stop_server(&server);
}
END_TEST

void add_budget_tests(TCase *tests)
{
    tcase_add_test(tests, waiting_bodies_leave_room_for_every_job_in_turn);
    tcase_add_test(tests, a_large_body_waits_alone_or_is_hopeless);
    tcase_add_test(tests, larger_requests_leave_more_to_smaller_ones);
    tcase_add_test(tests, a_request_is_refused_from_its_head_or_it_succeeds);
    tcase_add_test(tests, jobs_wait_for_memory_though_workers_are_idle);
}
