/* How fast boards are read and replies are written, at 2000 x 2000. */
#include "support/calls.h"
#include "support/grids.h"
#include "support/require.h"

#include <math.h>

static void measure(const char *name, const char *query, const char *body, stage stage)
{
    double fastest = INFINITY;
    size_t bytes = 0;
    for (int round = 0; round < 7; round++) {
        call *call = run_call(GUARDIANS, query, body);
        REQUIRE(!call->problem.code);
        fastest = fmin(fastest, call->seconds[stage]);
        bytes = stage == STAGE_PARSE ? strlen(body) : call->reply.length;
        free_call(call);
    }
    printf("| %s | %.0f |\n", name, (double)bytes / fastest / 1e6);
}

int main(void)
{
    calls_prepare();
    char *text = family_king_in("holes35", 2000, 1);
    call *json = run_call(GUARDIANS, "", text), *drawn = run_call(GUARDIANS, "format=text", text);
    json->reply.data[json->reply.length - 2] = '\0';
    puts("\n| 2000 x 2000 | MB/s |\n|---|--:|");
    measure("reading king.in", "", text, STAGE_PARSE);
    measure("reading a drawing with pins", "", strchr(drawn->reply.data, '\n'), STAGE_PARSE);
    measure("reading JSON row strings", "", strchr(json->reply.data, '['), STAGE_PARSE);
    measure("writing text", "format=text", text, STAGE_RENDER);
    measure("writing JSON", "", text, STAGE_RENDER);
    free_call(json);
    free_call(drawn);
    free(text);
    return 0;
}
