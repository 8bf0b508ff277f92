#include "cli/cli.h"

#include "base/text.h"
#include "read/survey/survey.h"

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
    int cause = count < 0 ? errno : 0;
    if (!standard && file >= 0)
        close(file);
    return cause;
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

bool load_file(buffer *into, const char *path, size_t most)
{
    error *error = into->scope->error;
    int cause = load(into, path, most, append_all);
    if (cause)
        return fail(error, INVALID_REQUEST, "cannot read %s: %s",
                    path ? quote(span_of(path)).text : "standard input", strerror(cause));
    if (into->length > most)
        return fail(error, BODY_TOO_LARGE,
                    "the input is past the limit of %zu bytes; --max-body raises it", most);
    return !error->code;
}

bool load_inputs(const invocation *invocation, const char *path, request *request)
{
    size_t most = size_setting(&invocation->settings, SET_MAX_BODY);
    for (size_t i = 0; i < MOST_PARTS; i++) {
        if (!invocation->layer_paths[i])
            continue;
        buffer *part = request_add_part(request, invocation->operation->layers[i].name);
        if (!part || !load_file(part, invocation->layer_paths[i], most))
            return false;
    }
    bool has_all = !path && request->part_count && request->operation->parts_may_suffice &&
                   isatty(STDIN_FILENO);
    return has_all || load_file(&request->body, path, most);
}

/* A relative name starts in the YAML's own folder. */
static bool load_ros_image(const char *yaml_path, request *request, size_t most)
{
    buffer name = {.scope = request->scope}, path = name;
    const char *slash = yaml_path ? strrchr(yaml_path, '/') : NULL;
    if (ros_image_name(buffer_span(&request->body), &name) && name.data[0] != '/')
        buffer_append(&path, slash ? (span){yaml_path, slash + 1} : span_of("./"));
    bool loaded = buffer_append(&path, buffer_span(&name)) &&
                  load_file(request_add_part(request, "picture"), path.data, most);
    buffer_free(&name);
    buffer_free(&path);
    return loaded;
}

bool load_plan(const invocation *invocation, const char *path, request *request)
{
    return load_inputs(invocation, path, request) &&
           (request_part(request, "picture") || !is_ros_yaml(buffer_span(&request->body)) ||
            load_ros_image(path, request, size_setting(&invocation->settings, SET_MAX_BODY)));
}

int load_answer(buffer *into, const char *path)
{
    size_t longest_right_answer = (size_t)into->scope->max_cells + GW_MAX_SIDE + 32;
    return load(into, path, longest_right_answer + PIECE, append_squeezed);
}
