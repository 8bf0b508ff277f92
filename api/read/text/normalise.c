/* From what editors and spreadsheets write to the one kind of text that the readers know. */
#include "read/text/text.h"

#include <errno.h>

enum { SCAN_CHUNK = 1 << 14, END_OF_FILE_MARK = 0x1a };

span without_bom(span text)
{
    while (span_starts(text, "\xef\xbb\xbf"))
        text.start += 3;
    return text;
}

span without_fence(span text)
{
    span inside = span_trim(text);
    if (!span_starts(inside, "```") || !span_ends(inside, "\n```"))
        return text;
    return (span){span_find(inside, '\n'), inside.end - 3};
}

/* NULL for UTF-8. Without a mark, UTF-16 shows by a zero byte in each of its first two units. */
static const char *encoding_of(span text)
{
    const char *c = text.start;
    bool long_enough = span_length(text) >= 4;
    if (span_starts(text, "\xff\xfe") || (long_enough && c[0] && !c[1] && c[2] && !c[3]))
        return "UTF-16LE";
    if (span_starts(text, "\xfe\xff") || (long_enough && !c[0] && c[1] && !c[2] && c[3]))
        return "UTF-16BE";
    return NULL;
}

static bool decode(const char *encoding, span *text, buffer *copy)
{
    span rest = *text;
    if (!buffer_reserve(copy, span_length(rest) / 2 * 3))
        return false;
    char *out = copy->data;
    int cause = convert(encoding, &rest, "UTF-8", &out, out + copy->capacity);
    if (cause == ENOTSUP)
        return fail(copy->scope->error, INTERNAL_ERROR, "iconv cannot read %s here", encoding);
    if (cause)
        return fail(copy->scope->error, INVALID_BOARD,
                    "this UTF-16 text is broken at byte %td; save it again, as UTF-8",
                    rest.start - text->start + 1);
    *text = (span){copy->data, out};
    return true;
}

static bool is_special(char c)
{
    return !is_ascii(c) | (c == '\r') | (c == END_OF_FILE_MARK);
}

static bool is_clean(span text)
{
    unsigned char special = 0;
    while (!span_empty(text) && !special) {
        size_t count = span_length(text) < SCAN_CHUNK ? span_length(text) : SCAN_CHUNK;
        for (size_t i = 0; i < count; i++)
            special |= is_special(text.start[i]);
        text.start += count;
    }
    return !special;
}

/* A lone 0xA0 is the no-break space of the Windows code pages. U+2000 to U+200A are all spaces. */
static bool is_unusual_space(span character)
{
    return span_is(character, "\u00a0") || span_is(character, "\xa0") ||
           span_is(character, "\u202f") || span_is(character, "\u3000") ||
           (span_length(character) == 3 && memcmp(character.start, "\u2000", 3) >= 0 &&
            memcmp(character.start, "\u200a", 3) <= 0);
}

/* Takes a special character, and gives what stands for it, which is never longer. */
static span take_special(span *rest)
{
    span character = take_sequence(rest);
    if (span_is(character, "\r"))
        return span_of(span_starts(*rest, "\n") ? "" : "\n");
    bool is_mark = span_is(character, "\ufeff") || span_is(character, "\ufe0f") /* emoji style */ ||
                   (*character.start == END_OF_FILE_MARK && span_empty(*rest));
    if (is_mark)
        return span_of("");
    return is_unusual_space(character) ? span_of(" ") : character;
}

bool normalise(span *text, buffer *copy)
{
    const char *encoding = encoding_of(*text);
    if (encoding && !decode(encoding, text, copy))
        return false;
    span rest = *text = without_bom(*text);
    if (is_clean(rest))
        return true;
    /* Decoded text is in the copy already, and is rewritten in place. */
    if (!buffer_reserve(copy, span_length(rest)))
        return false;
    char *out = copy->data;
    for (const char *start = rest.start; !span_empty(rest); start = rest.start) {
        while (!span_empty(rest) && !is_special(*rest.start))
            *out++ = *rest.start++;
        for (span plain = span_empty(rest) ? rest : take_special(&rest); !span_empty(plain);)
            *out++ = *plain.start++;
        if (!scope_tick(copy->scope, (size_t)(rest.start - start)))
            return false;
    }
    *text = (span){copy->data, out};
    return true;
}
