/* Flags and settings, a word a line. Nothing is started. */
#include "fuzz/fuzz.h"

#include "cli/cli.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = strndup(size ? (const char *)data : "", size), *words[16] = {0}, *rest = text;
    for (size_t i = 0; i < COUNT_OF(words) - 1; i++)
        words[i] = strsep(&rest, "\n");
    invocation invocation;
    const operation *operations[4] = {GUARDIANS, ISLANDS, CHECK_GUARDIANS, CHECK_ISLANDS};
    bool read = read_server_words(&invocation, words);
    REQUIRE(read == (!invocation.error.code && !invocation.wants_help));
    read = read_operation_words(&invocation, operations[size % 4], words, MOST_OPERANDS);
    REQUIRE(read == (!invocation.error.code && !invocation.wants_help));
    free(text);
    return 0;
}
