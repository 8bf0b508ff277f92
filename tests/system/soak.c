/* A million requests, good and bad. It fails if a status is wrong, or if memory keeps growing. */
#include "support/client.h"
#include "support/families.h"

#include <unistd.h>

enum { REQUESTS = 1000000, CONNECTIONS = 8, REPORTS = 10, MOST_GROWTH_KIB = 2048 };

static const struct kind {
    const char *target, *body;
    long status;
    uint32_t rarity;
} kinds[] = {
    {"/islands?h=60&w=60&k=9&format=png&scale=2", NULL, 200, 200},
    {"/islands?h=60&w=60&k=9&format=svg", NULL, 200, 100},
    {"/metrics", NULL, 200, 100},
    {"/guardians?goal=fewest&ways=1", "....\n.#..\n....\n", 200, 20},
    {"/guardians", "{\"grid\": [[1, 1], [0, 1]], \"weights\": [[1, 2], [3, 4]]}", 200, 20},
    {"/guardians", "{\"grid\": [[1, 1], [0, ", 400, 12},
    {"/guardians", "9000 9000\n1\n", 413, 12},
    {"/guardians", "GG\r\n", 422, 12},
    {"/guardians/check", "1\n.G.\n", 200, 10},
    {"/islands/check", "#.#\n", 200, 10},
    {"/islands?h=x", NULL, 400, 8},
    {"/absent", "a body", 404, 8},
    {"/guardians?certificate=1", "3 5 1 1 1 0 0 1 0 0 0 1 1 1 0 1 1", 200, 2},
    {"/islands?h=6&w=7&k=4", NULL, 200, 1},
};

/* Sends a request on each connection, then reads the replies. Now and then a client walks away. */
static void exchange_round(const process *server, int *sockets, uint64_t *random)
{
    const struct kind *sent[CONNECTIONS];
    for (int i = 0; i < CONNECTIONS; i++) {
        for (sent[i] = kinds; random_below(random, sent[i]->rarity);)
            sent[i]++;
        send_request(sockets[i], sent[i]->target, sent[i]->body);
    }
    for (int i = 0; i < CONNECTIONS; i++) {
        if (random_below(random, 200)) {
            REQUIRE(receive(sockets[i]).status == sent[i]->status);
        } else {
            close(sockets[i]);
            sockets[i] = dial(server);
        }
    }
}

int main(void)
{
    process server = start_server("--log off");
    int sockets[CONNECTIONS];
    uint64_t random = 1;
    long first = 0, resident = 0;
    for (int i = 0; i < CONNECTIONS; i++)
        sockets[i] = dial(&server);
    for (int report = 1; report <= REPORTS; report++) {
        for (int round = 0; round < REQUESTS / REPORTS / CONNECTIONS; round++)
            exchange_round(&server, sockets, &random);
        resident = status_of(&server, "VmRSS", 10);
        first = first ? first : resident;
        printf("%7d requests: %ld KiB resident\n", report * (REQUESTS / REPORTS), resident);
    }
    EVENTUALLY(metric(&server, "memory_used_bytes") == 0);
    stop_server(&server);
    return resident - first > MOST_GROWTH_KIB;
}
