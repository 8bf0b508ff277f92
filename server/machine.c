#include "machine.h"

#include "base/span.h"

#include <limits.h>
#include <malloc.h>
#include <math.h>
#include <sched.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>

const cgroups own_cgroups = {"/proc/self/cgroup", "/sys/fs/cgroup"};

/* The nth number in a file. "max", -1 and a missing file all mean no limit. */
static double number_in(const char *folder, const char *name, int nth)
{
    char path[PATH_MAX + 32], text[64] = "";
    snprintf(path, sizeof path, "%s/%s", folder, name);
    FILE *file = fopen(path, "re");
    if (!file)
        return INFINITY;
    span rest = span_of(fgets(text, sizeof text, file));
    fclose(file);
    span word = take_word(&rest);
    while (nth--)
        word = take_word(&rest);
    int64_t number;
    return span_to_count(word, &number) && number > 0 ? (double)number : INFINITY;
}

static double cpus_in(const char *folder)
{
    double quota = fmin(number_in(folder, "cpu.max", 0), number_in(folder, "cpu.cfs_quota_us", 0));
    double period =
        fmin(number_in(folder, "cpu.max", 1), number_in(folder, "cpu.cfs_period_us", 0));
    return isfinite(period) ? quota / period : INFINITY;
}

/* Past memory.high a process is not killed, but is slowed almost to a halt. */
static double memory_in(const char *folder)
{
    double unified = fmin(number_in(folder, "memory.max", 0), number_in(folder, "memory.high", 0));
    return fmin(unified, number_in(folder, "memory.limit_in_bytes", 0));
}

/* A limit on any group above the process's own binds it too. */
static double tightest(const cgroups *cgroups, double (*limit_in)(const char *folder))
{
    double least = INFINITY;
    char line[PATH_MAX / 2], folder[PATH_MAX];
    FILE *file = fopen(cgroups->membership, "re");
    while (file && fgets(line, sizeof line, file)) {
        span path = span_trim(span_of(line));
        take_until(&path, ':');
        span controllers = take_until(&path, ':');
        for (ptrdiff_t length = path.end - path.start; length >= 0; length--) {
            if (path.start + length < path.end && path.start[length] != '/')
                continue;
            snprintf(folder, sizeof folder, "%s/%.*s%.*s", cgroups->root,
                     (int)span_length(controllers), controllers.start, (int)length, path.start);
            least = fmin(least, limit_in(folder));
        }
    }
    if (file)
        fclose(file);
    return least;
}

double usable_cpus(const cgroups *cgroups)
{
    cpu_set_t allowed;
    double cpus = sched_getaffinity(0, sizeof allowed, &allowed) ? 1 : CPU_COUNT(&allowed);
    return fmin(cpus, ceil(tightest(cgroups, cpus_in)));
}

double memory_limit(const cgroups *cgroups)
{
    return tightest(cgroups, memory_in);
}

size_t claim_descriptors(size_t wanted)
{
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) || limit.rlim_cur >= wanted)
        return wanted;
    rlim_t before = limit.rlim_cur;
    limit.rlim_cur = limit.rlim_max < wanted ? limit.rlim_max : wanted;
    return setrlimit(RLIMIT_NOFILE, &limit) ? before : limit.rlim_cur;
}

/* Larger blocks are mapped one by one, and so go back at once. musl does all this by itself. */
void limit_kept_memory(size_t bytes_per_thread)
{
#ifdef __GLIBC__
    mallopt(M_TRIM_THRESHOLD, (int)bytes_per_thread);
    mallopt(M_MMAP_THRESHOLD, (int)bytes_per_thread / 2);
#endif
    (void)bytes_per_thread;
}

void return_freed_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}
