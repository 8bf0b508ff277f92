/* The places that a plan itself names: its sites, and the devices that it has. */
#include "coverage/finder.h"

/* A site on a wall moves far enough that its device, given back, is not taken to be on the wall. */
#define SITE_OFFSET (1.6 * JOINT_TOLERANCE)

/* A site on the edge of a void or of a zone that forbids devices stands just outside it. */
static gw_point off_forbidden_edge(const layout *layout, gw_point point)
{
    for (int i = 0; i < MOST_SIDES && !gwi_may_stand_at(layout, snapped(point)); i++) {
        gw_point beside = moved(point, gwi_unit_vector(i * PI / 4), JOINT_TOLERANCE / 2);
        if (gwi_may_stand_at(layout, snapped(beside)))
            return beside;
    }
    return point;
}

/* Both sides of a wall that lets the model through would meet a need of two from one site. */
static bool has_one_side(const finder *finder, int wall)
{
    const layout *layout = finder->layout;
    return finder->needs_several && wall >= 0 &&
           gwi_passes_through(layout->borders.items[wall].feature, layout->options->model) > 0;
}

static void add_on_site(finder *finder, int type, segment site)
{
    layout *layout = finder->layout;
    int64_t steps = round_up(distance(site.a, site.b) / finder->spacing);
    for (int64_t i = 0; i <= steps && gwi_tick(layout->run, 16); i++) {
        gw_point sides[MOST_SIDES];
        gw_point point = moved(site.a, minus(site.b, site.a), (double)i / (double)MAX(steps, 1));
        int count = gwi_stand_clear(layout, point, SITE_OFFSET, sides);
        int wall = gwi_border_near(layout, point, 5 * WALL_MARGIN);
        for (int side = 0; side < (has_one_side(finder, wall) ? MIN(count, 1) : count); side++)
            gwi_add_fan(finder, type, off_forbidden_edge(layout, sides[side]),
                        wall < 0 ? EAST : direction_of(layout->lines.items[wall]), true);
    }
}

void gwi_add_on_sites(finder *finder, int type)
{
    for (size_t i = 0; i < finder->sites.count; i++)
        add_on_site(finder, type, finder->sites.items[i]);
}

void gwi_list_sites(finder *finder)
{
    const gw_plan *plan = finder->layout->plan;
    finder->needs_several = finder->layout->options->need > 1;
    for (size_t i = 0; i < plan->feature_count; i++) {
        const gw_feature *feature = &plan->features[i];
        finder->needs_several |= feature->exact_need && feature->need > 1;
        size_t before = finder->sites.count;
        if (feature->kind != GW_SITE || !feature->line.count)
            continue;
        gwi_list_edges(finder->layout->run, feature, &finder->sites);
        if (finder->sites.count == before)
            PUSH(finder->layout->run, &finder->sites,
                 (segment){feature->line.points[0], feature->line.points[0]});
    }
}

static bool is_on_mount(finder *finder, gw_mount mount, gw_point point)
{
    const double near = WALL_MARGIN + 0.001;
    if (mount == GW_ON_WALLS) {
        int border = gwi_border_near(finder->layout, point, near);
        return border >= 0 && !is_door(finder->layout, (size_t)border);
    }
    for (size_t i = 0; mount == GW_ON_SITES && i < finder->sites.count; i++)
        if (distance(nearest_on(finder->sites.items[i], point), point) <= near)
            return true;
    return mount == GW_ANYWHERE;
}

/* A device that is drawn on a wall is on the side that it faces. False if it is off the floor. */
static bool settle(layout *layout, gw_device *device)
{
    const double offset = JOINT_TOLERANCE / 2;
    bool has_heading = layout->options->types[device->type].fov < 360;
    if (gwi_is_clear(layout, device->at, has_heading ? JOINT_TOLERANCE : offset / 5))
        return true;
    gw_point sides[MOST_SIDES], ahead = gwi_unit_vector(angle_of_heading(device->heading));
    int wall = gwi_border_near(layout, device->at, JOINT_TOLERANCE), count = 1;
    if (wall >= 0)
        sides[0] = moved(nearest_on(layout->lines.items[wall], device->at), ahead, offset);
    if (wall < 0 || !gwi_is_clear(layout, sides[0], offset / 5))
        count = gwi_stand_clear(layout, device->at, offset, sides);
    for (int i = 0; i < count; i++)
        device->at = !i || dot(minus(sides[i], device->at), ahead) > 0 ? sides[i] : device->at;
    return count > 0;
}

void gwi_add_given(finder *finder, int index)
{
    const gw_coverage_options *options = finder->planner->options;
    gw_device device = options->devices[index];
    bool is_on_floor = settle(finder->layout, &device);
    if (device.existing || (is_on_floor && gwi_may_stand_at(finder->layout, device.at) &&
                            is_on_mount(finder, options->types[device.type].mount, device.at)))
        PUSH(finder->layout->run, &finder->fans,
             (fan){device.at, device.heading, 360, .count = 1, .first_set = -1, .given = index,
                   .type = (uint8_t)device.type, .role = device.existing ? EXISTING : STARTING});
}
