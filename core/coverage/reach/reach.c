/* The table of models, and the threads that ask them. */
#include "coverage/reach/reach.h"

enum { MOST_THREADS = 64, JOBS_PER_THREAD = 256 };

static const model *const flat_models[] = {
    [GW_BY_SIGHT] = &gwi_straight_model,
    [GW_BY_SIGNAL] = &gwi_straight_model,
    [GW_BY_WALK] = &gwi_walk_model,
};

static bool make_probes(reach *reach)
{
    gwi_run *run = reach->layout->run;
    reach->probes = gwi_alloc(run, (size_t)reach->team.size, sizeof(probe *));
    for (int i = 0; i < reach->team.size && reach->probes; i++) {
        probe *probe = reach->probes[i] = gwi_alloc(run, 1, sizeof *probe);
        if (!probe)
            return false;
        *probe = (struct probe){reach->team.runs[i], reach};
        gwi_view_begin(&probe->view, probe->run, &reach->obstacles);
    }
    return reach->probes != NULL;
}

bool gwi_begin_probing(reach *reach, layout *layout)
{
    const gw_coverage_options *options = layout->options;
    *reach = (struct reach){layout,
                            layout->plan->ground ? &gwi_ground_model : flat_models[options->model]};
    for (int i = 0; i < options->type_count; i++) {
        reach->range = MAX(reach->range, gwi_range_of(options, &options->types[i]));
        reach->free_range = MAX(reach->free_range, gwi_free_range(options, &options->types[i]));
    }
    lent_threads lent = {MAX(options->threads, 1), options->parallel, options->parallel_context};
    return gwi_team_begin(&reach->team, layout->run, lent, MOST_THREADS) &&
           gwi_find_obstacles(layout, &reach->obstacles) && make_probes(reach) &&
           (!reach->model->prepare || reach->model->prepare(reach));
}

void gwi_end_probing(reach *reach)
{
    gwi_team_end(&reach->team);
}

void *gwi_make_audience(reach *reach, void *items, size_t count, size_t size, audience *audience)
{
    items = gwi_make_cloud(reach->layout->run, items, count, size, &audience->cloud);
    if (items && reach->model->prepare_audience && !reach->model->prepare_audience(reach, audience))
        return NULL;
    return items;
}

void gwi_audience_free(const reach *reach, audience *audience)
{
    for (size_t i = 0; audience->from_corners && i < reach->corners.cloud.count; i++)
        gwi_free(audience->from_corners[i].items);
    gwi_free(audience->from_corners);
    gwi_free(audience->cloud.points);
    gwi_free(audience->cloud.starts);
    *audience = (struct audience){0};
}

typedef struct batch {
    reach *reach;
    probe_job *job;
    void *context;
    size_t first;
    atomic_size_t done;
} batch;

static void do_job(void *context, int thread, size_t piece)
{
    batch *batch = context;
    batch->job(batch->context, batch->reach->probes[thread], batch->first + piece);
    batch->done++;
}

bool gwi_for_each(reach *reach, size_t count, probe_job *job, void *context)
{
    team *team = &reach->team;
    for (size_t first = 0; first < count && team->parent->status == GW_OK;) {
        /* A team stops taking jobs at wrap-up. These must all be done, so it is started again. */
        for (int i = 0; i < team->size; i++)
            team->runs[i]->wrap_up = false;
        batch batch = {reach, job, context, first};
        if (!gwi_team_run(team, MIN(count - first, (size_t)team->size * JOBS_PER_THREAD), do_job,
                          &batch))
            return false;
        first += batch.done;
    }
    return reach->layout->run->status == GW_OK;
}

beam gwi_beam_of(const gw_coverage_options *options, gw_device device)
{
    const gw_device_type *type = &options->types[device.type];
    return (beam){device.at, gwi_range_of(options, type), gwi_free_range(options, type),
                  device.heading, type->fov};
}
