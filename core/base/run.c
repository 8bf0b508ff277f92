#include "base/run.h"

#include <stdlib.h>

enum { WORK_PER_POLL = 1 << 15 };

const char *gw_status_text(gw_status status)
{
    static const char *const texts[] = {
        [GW_OK] = "success",
        [GW_INVALID] = "an argument is out of range, or the options do not go together",
        [GW_NO_MEMORY] = "out of memory",
        [GW_ABORTED] = "stopped by the caller",
        [GW_PINS_ATTACK] = "two pinned guardians attack each other",
        [GW_TOO_WIDE] = "the board is too wide for the exact DP",
        [GW_IMPOSSIBLE] = "no map has that many islands",
        [GW_WISH_UNMET] = "the islands fit, but not with those sizes",
        [GW_UNREACHABLE] = "no site reaches some target",
        [GW_NONE_EXISTS] = "no placement that keeps the spacing defends every target",
        [GW_NONE_FOUND] = "no placement that keeps the spacing was found in time",
        [GW_NO_FLOOR] = "the plan has no floor to cover",
        [GW_TOO_LARGE] = "the plan is past a limit of vertices, area or samples",
        [GW_SHARE_UNMET] = "no choice of devices covers that share",
    };
    return (size_t)status < sizeof texts / sizeof *texts ? texts[status] : "unknown status";
}

void gwi_begin(gwi_run *run, const gw_hooks *hooks)
{
    *run = (gwi_run){.hooks = hooks ? *hooks : (gw_hooks){0}, .work_limit = INT64_MAX};
    run->ring.previous = run->ring.next = &run->ring;
}

static void destroy(block *header)
{
    if (header->release)
        header->release(header->context, header->bytes);
    free(header);
}

gw_status gwi_end(gwi_run *run)
{
    for (block *header = run->ring.next, *next; header != &run->ring; header = next) {
        next = header->next;
        destroy(header);
    }
    return run->status;
}

bool gwi_fail(gwi_run *run, gw_status status)
{
    if (run->status == GW_OK)
        run->status = status;
    return false;
}

bool gwi_poll(gwi_run *run)
{
    run->next_poll = run->work + WORK_PER_POLL;
    if (run->status == GW_OK && run->hooks.poll) {
        gw_order order = run->hooks.poll(run->hooks.context, &run->progress);
        if (order == GW_ABORT)
            gwi_fail(run, GW_ABORTED);
        run->wrap_up |= order == GW_WRAP_UP;
    }
    return run->status == GW_OK;
}

void gwi_limit_work(gwi_run *run, int64_t effort)
{
    if (effort != GW_UNTIL_TOLD)
        run->work_limit = run->work + effort * WORK_PER_EFFORT;
}

/* Returns the size of a block for these elements once the caller has granted it, or else 0. */
static size_t reserve(gwi_run *run, size_t count, size_t size)
{
    size_t bytes = sizeof(block) + count * size;
    if (run->status == GW_OK && count <= SIZE_MAX / 2 / size &&
        (!run->hooks.reserve || run->hooks.reserve(run->hooks.context, bytes)))
        return bytes;
    gwi_fail(run, GW_NO_MEMORY);
    return 0;
}

static void release(const gwi_run *run, size_t bytes)
{
    if (run->hooks.release)
        run->hooks.release(run->hooks.context, bytes);
}

static void *adopt(gwi_run *run, block *header, size_t bytes)
{
    if (!header) {
        release(run, bytes);
        gwi_fail(run, GW_NO_MEMORY);
        return NULL;
    }
    *header = (block){&run->ring, run->ring.next, bytes, run->hooks.release, run->hooks.context};
    header->next->previous = run->ring.next = header;
    return header + 1;
}

void *gwi_alloc(gwi_run *run, size_t count, size_t size)
{
    size_t bytes = reserve(run, count, size);
    return bytes ? adopt(run, malloc(bytes), bytes) : NULL;
}

void *gwi_alloc_zeroed(gwi_run *run, size_t count, size_t size)
{
    size_t bytes = reserve(run, count, size);
    return bytes ? adopt(run, calloc(1, bytes), bytes) : NULL;
}

void *gwi_resize(gwi_run *run, void *memory, size_t count, size_t size)
{
    if (!memory)
        return gwi_alloc(run, count, size);
    size_t bytes = reserve(run, count, size);
    if (!bytes)
        return NULL;
    block *moved = realloc((block *)memory - 1, bytes);
    if (!moved)
        return adopt(run, NULL, bytes);
    release(run, moved->bytes);
    moved->bytes = bytes;
    moved->previous->next = moved->next->previous = moved;
    return moved + 1;
}

void *gwi_keep(void *memory)
{
    if (memory) {
        block *header = (block *)memory - 1;
        header->previous->next = header->next;
        header->next->previous = header->previous;
        header->previous = header->next = header;
    }
    return memory;
}

void gwi_free(void *memory)
{
    if (memory)
        destroy((block *)gwi_keep(memory) - 1);
}
