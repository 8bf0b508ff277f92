/* The `layers` parameter: PATTERN:KIND,... for the `Layer` that ogr2ogr gives a CAD drawing's
 * lines. */
#include "read/plan/reading.h"

#include "base/text.h"

#include <ctype.h>
#include <stdio.h>

typedef struct layer_rule {
    span pattern;
    int kind;
    material material; /* MATERIAL_COUNT unless it names one */
} layer_rule;

/* A layer's own name may hold a colon. */
static bool read_rule(span text, layer_rule *rule)
{
    const char *colon = memrchr(text.start, ':', span_length(text));
    if (!colon)
        return false;
    span meaning = span_trim((span){colon + 1, text.end});
    *rule = (layer_rule){span_trim((span){text.start, colon}), GW_WALL, MATERIAL_COUNT};
    return find_kind(meaning, &rule->kind) || find_material(meaning, &rule->material);
}

bool check_layers(span layers, error *error)
{
    for (layer_rule rule; !span_empty(layers);) {
        span text = take_until(&layers, ',');
        if (!read_rule(text, &rule))
            return fail(error, INVALID_PARAMETER,
                        "each of layers must be PATTERN:KIND, with a kind such as wall, door or "
                        "floor, or a material such as glass; not %s",
                        quote(text).text);
    }
    return true;
}

/*
 * CAD ignores letter case in layers' names. fnmatch would not do: names hold ? [ and \ as they are.
 * After a mismatch, only the latest star needs to take one more byte.
 */
static bool fits(span pattern, span name)
{
    const char *after_star = NULL, *resume = NULL;
    while (!span_empty(name)) {
        if (take_prefix(&pattern, "*")) {
            after_star = pattern.start;
            resume = name.start;
        } else if (!span_empty(pattern) &&
                   tolower((unsigned char)*pattern.start) == tolower((unsigned char)*name.start)) {
            pattern.start++;
            name.start++;
        } else if (after_star) {
            pattern.start = after_star;
            name.start = ++resume;
        } else {
            return false;
        }
    }
    return span_empty(span_skip(pattern, "*"));
}

/* CAD puts a long prefix, such as xref-House$0$, on the layers of a drawing within a drawing. */
static quoted as_pattern(span layer)
{
    const char *own = layer.end;
    while (own > layer.start && own[-1] != '$' && own[-1] != '|')
        own--;
    if (own == layer.start || own == layer.end)
        return quote(layer);
    quoted name = quote((span){own - 1, layer.end});
    name.text[1] = '*';
    return name;
}

static void list_layer(plan_reader *reader, span layer)
{
    char *list = reader->layer_list;
    quoted name = as_pattern(layer);
    size_t used = strlen(list);
    if (strstr(list, name.text))
        return;
    if (used + strlen(", ") + strlen(name.text) < sizeof reader->layer_list)
        stpcpy(stpcpy(list + used, used ? ", " : ""), name.text);
    else
        reader->has_more_layers = true;
}

void choose_by_layer(plan_reader *reader, span layer)
{
    meaning *meaning = &reader->meaning;
    meaning->from_layer = true;
    meaning->kind = KIND_IGNORED;
    layer_rule rule;
    for (span rest = reader->layers; !span_empty(rest);) {
        span text = take_until(&rest, ',');
        if (!scope_tick(reader->plan->scope, span_length(text) * span_length(layer)))
            return;
        if (read_rule(text, &rule) && fits(rule.pattern, layer)) {
            meaning->kind = rule.kind;
            meaning->note.material = rule.material;
            reader->has_chosen_layer = true;
            return;
        }
    }
    if (!reader->has_chosen_layer && !reader->has_more_layers)
        list_layer(reader, layer);
}

bool require_chosen_layers(const plan_reader *reader)
{
    if (reader->has_chosen_layer || !*reader->layer_list)
        return true;
    bool given = !span_empty(reader->layers);
    return fail(reader->error, given ? INVALID_PARAMETER : MISSING_PARAMETER,
                "%s. Give layers, as in *WALL*:wall,*GLAZ*:glass,*DOOR*:door. Its layers are %s%s",
                given ? "layers fits no layer of this drawing"
                      : "this drawing does not say which lines are walls",
                reader->layer_list,
                reader->has_more_layers ? ", and more: ogrinfo lists them" : "");
}
