#include "cli/files.h"

#include "base/unicode.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

enum { PIECE = 1 << 16 };

/* Appends to `into` until the file ends or it holds more than `most`. Returns 0 or errno. */
static int load(buffer *into, const char *path, size_t most, void (*append)(buffer *, size_t count))
{
    bool standard = !path || !strcmp(path, "-");
    int file = standard ? STDIN_FILENO : open(path, O_RDONLY | O_CLOEXEC);
    ssize_t count = file < 0 ? -1 : 1;
    for (char *room; count > 0 && into->length <= most && (room = buffer_room(into, PIECE));) {
        count = read(file, room, PIECE);
        append(into, count > 0 ? (size_t)count : 0);
    }
    int error = count < 0 ? errno : 0;
    if (!standard && file >= 0)
        close(file);
    return error;
}

static void append_all(buffer *into, size_t count)
{
    into->length += count;
}

static void append_squeezed(buffer *into, size_t count)
{
    const char *end = into->data + into->length + count;
    for (const char *c = into->data + into->length; c < end; c++)
        if (!is_space(*c) || !into->length || !is_space(into->data[into->length - 1]))
            into->data[into->length++] = *c;
}

bool load_body(call *call, const char *path, size_t most)
{
    int error = load(&call->body, path, most, append_all);
    if (error)
        return fail(&call->problem, INVALID_REQUEST, "cannot read %s: %s",
                    path ? quote(span_of(path)).text : "standard input", strerror(error));
    if (call->body.length > most)
        return fail(&call->problem, BODY_TOO_LARGE,
                    "the input is past the limit of %zu bytes; --max-body raises it", most);
    return !call->problem.code;
}

int load_answer(call *call, const char *path)
{
    size_t longest_right_answer = (size_t)call->max_cells + GW_MAX_SIDE + 32;
    call->separate_answer = true;
    return load(&call->answer, path, longest_right_answer + PIECE, append_squeezed);
}
