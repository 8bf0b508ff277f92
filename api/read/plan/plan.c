#include "read/plan/plan.h"

const struct material_facts materials[MATERIAL_COUNT] = {
    [GLASS] = {"glass", 2}, [DRYWALL] = {"drywall", 3},    [WOOD] = {"wood", 5},
    [BRICK] = {"brick", 8}, [CONCRETE] = {"concrete", 15}, [METAL] = {"metal", 20},
};

plan empty_plan(scope *scope, plan_units units)
{
    buffer none = {.scope = scope};
    return (plan){.scope = scope,
                  .units = units,
                  .features = none,
                  .notes = none,
                  .paths = none,
                  .points = none,
                  .devices = none,
                  .names = none,
                  .heights = none,
                  .backdrop.bytes = none};
}

void free_plan(plan *plan)
{
    buffer_free(&plan->features);
    buffer_free(&plan->notes);
    buffer_free(&plan->paths);
    buffer_free(&plan->points);
    buffer_free(&plan->devices);
    buffer_free(&plan->names);
    buffer_free(&plan->heights);
    buffer_free(&plan->backdrop.bytes);
    gw_grid_free(plan->land);
    plan->land = NULL;
}

static bool append(buffer *to, const void *bytes, size_t size)
{
    return buffer_append(to, span_from(bytes, size));
}

bool plan_has_room(const plan *plan, size_t vertices)
{
    return plan->points.length / sizeof(gw_point) + vertices <= GW_MAX_VERTICES ||
           fail(plan->scope->error, PLAN_TOO_LARGE, "the plan is past the limit of %d vertices",
                GW_MAX_VERTICES);
}

static bool add_points(plan *plan, gw_path path)
{
    return plan_has_room(plan, path.count) &&
           append(&plan->points, path.points, path.count * sizeof(gw_point));
}

bool plan_add_feature(plan *plan, const gw_feature *feature, feature_note note)
{
    const gw_polygon *polygon = &feature->polygon;
    for (size_t i = 0; i < polygon->count; i++)
        add_points(plan, polygon->rings[i]);
    plan->traced |= note.traced;
    return add_points(plan, feature->line) &&
           append(&plan->paths, polygon->rings, polygon->count * sizeof(gw_path)) &&
           append(&plan->notes, &note, sizeof note) &&
           append(&plan->features, feature, sizeof *feature);
}

gw_feature barrier_of(gw_feature_kind kind, material material)
{
    return (gw_feature){kind, .transparent = material == GLASS, .loss = materials[material].loss};
}

bool plan_has(const plan *plan, gw_feature_kind kind)
{
    const gw_feature *features = (const void *)plan->features.data;
    for (size_t i = 0; i < plan->features.length / sizeof *features; i++)
        if (features[i].kind == kind)
            return true;
    return false;
}

static void link_path(const plan *plan, gw_path *path, size_t *next_point)
{
    const gw_point *points = (const void *)plan->points.data;
    path->points = path->count ? points + *next_point : NULL;
    *next_point += path->count;
}

/* The buffers move as they grow, so the pointers are set afresh from the counts. */
gw_plan plan_view(plan *plan)
{
    gw_feature *features = (void *)plan->features.data;
    gw_path *paths = (void *)plan->paths.data;
    size_t count = plan->features.length / sizeof *features, next_path = 0, next_point = 0;
    for (size_t i = 0; i < count; i++) {
        gw_polygon *polygon = &features[i].polygon;
        polygon->rings = polygon->count ? paths + next_path : NULL;
        for (size_t ring = 0; ring < polygon->count; ring++)
            link_path(plan, &paths[next_path++], &next_point);
        link_path(plan, &features[i].line, &next_point);
    }
    return (gw_plan){features, count, plan->ground.rows ? &plan->ground : NULL};
}

void plan_close_up(plan *plan)
{
    gw_feature *features = (void *)plan->features.data;
    feature_note *notes = (void *)plan->notes.data;
    size_t kept = 0;
    plan->points.length = 0;
    for (size_t i = 0; i < plan->features.length / sizeof *features; i++) {
        gw_polygon paths =
            features[i].polygon.count ? features[i].polygon : (gw_polygon){&features[i].line, 1};
        if (!paths.rings->count)
            continue;
        for (const gw_path *path = paths.rings; path < paths.rings + paths.count; path++) {
            size_t size = path->count * sizeof(gw_point);
            memmove(plan->points.data + plan->points.length, path->points, size);
            plan->points.length += size;
        }
        notes[kept] = notes[i];
        features[kept++] = features[i];
    }
    plan->features.length = kept * sizeof *features;
    plan->notes.length = kept * sizeof *notes;
}

name plan_keep_name(plan *plan, span text)
{
    name kept = {plan->names.length, span_length(text)};
    return kept.length && buffer_append(&plan->names, text) ? kept : (name){0};
}
