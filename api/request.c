/* A request's arguments and inputs, however they arrive. */
#include "operation.h"

#include <assert.h>

void request_begin(request *request, scope *scope)
{
    request->scope = request->body.scope = scope;
    request->usual_format = FORMAT_JSON;
}

void request_choose(request *request, const operation *operation)
{
    request->operation = operation;
    request->arguments.parameters = operation->parameters;
}

const layer *find_layer(const operation *operation, span name)
{
    for (const layer *layer = operation->layers; layer && layer->name; layer++)
        if (span_is(name, layer->name))
            return layer;
    return NULL;
}

bool request_set(request *request, span name, span value)
{
    const layer *layer = find_layer(request->operation, name);
    if (layer)
        return fail(request->scope->error, UNKNOWN_PARAMETER,
                    "%s can only be a member of a JSON body, or a part of a multipart upload",
                    layer->name);
    return set_argument(&request->arguments, name, value, request->scope->error);
}

format request_format(const request *request)
{
    const operation *operation = request->operation;
    if (!operation || !is_given(&request->arguments, operation->format))
        return request->usual_format;
    return (format)argument(&request->arguments, operation->format);
}

const buffer *request_part(const request *request, const char *name)
{
    for (size_t i = 0; i < request->part_count; i++)
        if (!strcmp(request->parts[i].name, name))
            return &request->parts[i].bytes;
    return NULL;
}

static bool fail_on_repeat(const request *request, const char *name)
{
    return fail(request->scope->error, REPEATED_PARAMETER, "%s is given twice; give it once", name);
}

buffer *request_add_part(request *request, const char *name)
{
    if (request_part(request, name)) {
        fail_on_repeat(request, name);
        return NULL;
    }
    assert(request->part_count < MOST_PARTS);
    part *added = &request->parts[request->part_count++];
    *added = (part){name, {.scope = request->scope}};
    return &added->bytes;
}

bool request_copy_inputs(request *to, const request *from)
{
    for (const part *part = from->parts; part < from->parts + from->part_count; part++) {
        buffer *copy = request_add_part(to, part->name);
        if (!copy || !buffer_append(copy, buffer_span(&part->bytes)))
            return false;
    }
    return buffer_append(&to->body, buffer_span(&from->body));
}

void request_free_inputs(request *request)
{
    buffer_free(&request->body);
    while (request->part_count)
        buffer_free(&request->parts[--request->part_count].bytes);
}

static void take_list(request *request, span name, node list)
{
    buffer joined = {.scope = request->scope};
    char text[SCALAR_SIZE];
    items items = items_of(list);
    node item;
    for (size_t i = 0; joined.length < ARGUMENT_TEXT_SIZE && take_item(&items, &item) &&
                       buffer_puts(&joined, i ? "," : "");
         i++)
        buffer_append(&joined, json_as_text(item.json, text));
    items_close(&items);
    if (joined.length >= ARGUMENT_TEXT_SIZE)
        fail(request->scope->error, INVALID_PARAMETER, "the list %s is too long", name.start);
    request_set(request, name, buffer_span(&joined));
    buffer_free(&joined);
}

static void take_json(request *request, span name, const json_t *value)
{
    char text[ARGUMENT_TEXT_SIZE];
    size_t length = json_dumpb(value, text, sizeof text, JSON_COMPACT | JSON_REAL_PRECISION(15));
    if (length > sizeof text)
        fail(request->scope->error, INVALID_PARAMETER, "%s is too long", name.start);
    else
        request_set(request, name, span_from(text, length));
}

void take_member(request *request, span name, node member)
{
    const json_t *value = member.json;
    const parameter *parameter = find_parameter(&request->arguments, name);
    char text[SCALAR_SIZE];
    if (parameter && json_is_null(value))
        return;
    if (parameter && parameter->is_list && json_is_array(value))
        take_list(request, name, member);
    else if (parameter && parameter->kind == JSON_TEXT &&
             (json_is_array(value) || json_is_object(value)))
        take_json(request, name, value);
    else if (parameter && parameter->kind == CHARACTERS && !parameter->is_list &&
             !json_is_string(value))
        fail(request->scope->error, INVALID_PARAMETER, "%s must be a string", parameter->name);
    else if (parameter || !request->scope->error->code)
        request_set(request, name, json_as_text(value, text));
}

static bool is_argument(const request *request, const input *body, const char *name)
{
    if (is_foreign_document(body->json))
        return find_parameter(&request->arguments, span_of(name));
    return strcmp(name, "grid") != 0 && !find_layer(request->operation, span_of(name)) &&
           !is_reply_member(body->json, name);
}

/* It goes on after a fault, since a later `format` decides how that fault is told. */
static bool take_members(request *request, const input *body)
{
    const char *name;
    json_t *value;
    json_object_foreach (body->own.root, name, value) {
        if (is_argument(request, body, name))
            take_member(request, span_of(name), (node){value, body->document});
    }
    return !request->scope->error->code;
}

bool open_body(request *request, input *body)
{
    return input_open(body, request->scope, buffer_span(&request->body)) &&
           take_members(request, body);
}

const json_t *layer_member(const input *body, const char *name)
{
    const json_t *member = json_object_get(body->json, name);
    return !member || json_is_null(member) || is_reply_member(body->json, name) ? NULL : member;
}

bool has_layer(const request *request, const input *body, const char *name)
{
    return request_part(request, name) || layer_member(body, name);
}

bool open_layer(request *request, const input *body, const char *name, input *layer)
{
    assert(has_layer(request, body, name));
    const buffer *part = request_part(request, name);
    *layer = input_within(body, layer_member(body, name));
    if (part && layer->json)
        return fail_on_repeat(request, name);
    return !part || input_open(layer, request->scope, buffer_span(part));
}
