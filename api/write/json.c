#include "write/write.h"

#include "base/text.h"

#include <assert.h>

static int append_piece(const char *piece, size_t length, void *out)
{
    return buffer_append(out, span_from(piece, length)) ? 0 : -1;
}

static bool dump(buffer *out, json_t *value, size_t flags)
{
    bool dumped = value && !json_dump_callback(value, append_piece, out, JSON_COMPACT | flags);
    json_decref(value);
    return dumped || fail_on_malloc(out->scope->error);
}

bool write_json(buffer *out, json_t *value)
{
    return dump(out, value, 0) && buffer_puts(out, "\n");
}

bool begin_object(buffer *out, json_t *members)
{
    buffer_puts(out, "{");
    return dump(out, members, JSON_EMBED);
}

bool begin_reply(buffer *out)
{
    return buffer_puts(out, "{");
}

/* Returns where the value goes, with room for `value_bytes`, or NULL. */
static char *begin_member(buffer *out, const char *name, size_t value_bytes)
{
    char *end = buffer_room(out, sizeof ",\"\":" + strlen(name) + value_bytes);
    if (!end)
        return NULL;
    assert(out->length > 0);
    if (end[-1] != '{')
        *end++ = ',';
    *end++ = '"';
    return stpcpy(stpcpy(end, name), "\":");
}

static bool end_at(buffer *out, const char *end)
{
    out->length = (size_t)(end - out->data);
    return true;
}

bool write_key(buffer *out, const char *name)
{
    char *value = begin_member(out, name, 0);
    return value && end_at(out, value);
}

bool write_count(buffer *out, const char *name, int64_t count)
{
    assert(count >= 0);
    char *value = begin_member(out, name, MOST_DIGITS);
    return value && end_at(out, put_decimal(value, (uint64_t)count));
}

bool write_flag(buffer *out, const char *name, bool flag)
{
    char *value = begin_member(out, name, strlen("false"));
    return value && end_at(out, stpcpy(value, flag ? "true" : "false"));
}

bool write_word(buffer *out, const char *name, const char *word)
{
    assert(!word[strspn(word, "abcdefghijklmnopqrstuvwxyz0123456789_")]);
    char *value = begin_member(out, name, strlen("\"\"") + strlen(word));
    return value && end_at(out, stpcpy(stpcpy(stpcpy(value, "\""), word), "\""));
}

bool end_object(buffer *out)
{
    return buffer_puts(out, "}");
}

bool end_reply(buffer *out)
{
    return buffer_puts(out, "}\n");
}
