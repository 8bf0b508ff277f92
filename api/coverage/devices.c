/* The devices that a plan comes with, on their way to the core and back. */
#include "coverage/coverage.h"

#include "base/text.h"

#include <stdlib.h>

typedef const given_device *origin;

/* Without `types` there is one kind of device, whatever the plan calls it. */
static int type_of(const covering *covering, const given_device *given)
{
    bool has_types = covering->type_names[0].length;
    if (!has_types || (!given->type.length && covering->options.type_count == 1))
        return 0;
    return find_type(covering, plan_name(&covering->plan, given->type));
}

static bool refuse_device(const covering *covering, const given_device *given, int type)
{
    error *error = covering->request->scope->error;
    if (type >= 0)
        return fail(error, INVALID_PLAN,
                    "feature %zu: a device with a field of view of %g degrees needs a heading",
                    given->feature, covering->options.types[type].fov);
    return fail(error, INVALID_PLAN,
                "feature %zu: a device's type must be the name of one of types, not %s",
                given->feature, quote(plan_name(&covering->plan, given->type)).text);
}

/* A device that only starts the search may be of a type that is no longer on offer. */
static bool pose_device(covering *covering, origin given)
{
    gw_device device = given->device;
    device.type = type_of(covering, given);
    device.existing |= only_reports(&covering->options);
    bool is_whole =
        device.type >= 0 && (given->has_heading || covering->options.types[device.type].fov == 360);
    if (!is_whole && device.existing)
        return refuse_device(covering, given, device.type);
    return device.type < 0 ||
           (buffer_append(&covering->devices, span_from((const char *)&device, sizeof device)) &&
            buffer_append(&covering->origins, span_from((const char *)&given, sizeof(origin))));
}

/* The existing ones go first, as in a reply. */
bool pose_devices(covering *covering)
{
    const given_device *given = plan_devices(&covering->plan);
    for (int existing = 1; existing >= 0; existing--)
        for (size_t i = 0; i < count_plan_devices(&covering->plan); i++)
            if (given[i].device.existing == existing && !pose_device(covering, &given[i]))
                return false;
    covering->options.devices = (const void *)covering->devices.data;
    covering->options.device_count = covering->devices.length / sizeof(gw_device);
    return true;
}

static int compare_places(const void *left, const void *right)
{
    gw_point a = (*(const origin *)left)->device.at, b = (*(const origin *)right)->device.at;
    return a.x != b.x ? (a.x > b.x) - (a.x < b.x) : (a.y > b.y) - (a.y < b.y);
}

/* With search=false the core took the placed devices as existing, but they are still to be bought.
 */
static void charge_placed(covering *covering, const origin *origins)
{
    gw_coverage *coverage = &covering->coverage;
    for (size_t i = 0; i < coverage->device_count; i++) {
        gw_device *device = &coverage->devices[i];
        device->existing = origins[i] && origins[i]->device.existing;
        coverage->count += !device->existing;
        coverage->cost += device->existing ? 0 : covering->options.types[device->type].cost;
    }
    coverage->bound = is_given(&covering->request->arguments, &plan_budget_parameter);
    coverage->optimal = false;
}

/* The existing devices come back in their order. A placed one that has not moved keeps its name. */
bool trace_origins(covering *covering)
{
    const gw_coverage *coverage = &covering->coverage;
    size_t kept = coverage->device_count - coverage->count,
           placed = covering->options.device_count - kept;
    buffer traced = {.scope = covering->origins.scope};
    origin *posed = (void *)covering->origins.data;
    origin *found = (void *)buffer_room(&traced, coverage->device_count * sizeof(origin));
    if (!found)
        return false;
    if (placed)
        qsort(posed + kept, placed, sizeof(origin), compare_places);
    for (size_t i = 0; i < coverage->device_count; i++) {
        origin wanted = &(given_device){coverage->devices[i]};
        const origin *match =
            i < kept ? &posed[i]
            : placed ? bsearch(&wanted, posed + kept, placed, sizeof(origin), compare_places)
                     : NULL;
        found[i] = match ? *match : NULL;
    }
    buffer_free(&covering->origins);
    covering->origins = traced;
    if (!argument(&covering->request->arguments, &search_parameter))
        charge_placed(covering, found);
    return true;
}
