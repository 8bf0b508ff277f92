/* Flags and settings, a word a line. Nothing is started. */
#include "fuzz/fuzz.h"

#include "cli/invocation.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup(size ? (const char *)data : "", size), *words[16] = {0}, *rest = text;
    for (size_t i = 0; i < COUNT_OF(words) - 1; i++)
        words[i] = strsep(&rest, "\n");
    invocation invocation;
    REQUIRE(read_server_words(&invocation, words) == !invocation.problem.code);
    REQUIRE(read_operation_words(&invocation, (operation_id)(size % OPERATION_COUNT), words,
                                 MOST_OPERANDS) == !invocation.problem.code);
    free(text);
    return 0;
}
