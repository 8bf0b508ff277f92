/* Limits read from mock cgroup trees. */
#include "suites.h"

#include "machine.h"
#include "support/client.h"

#include <math.h>
#include <sched.h>

static const struct {
    const char *layout;
    double memory, cpus;
} trees[] = {
    {"echo 0::/ >self; echo max 100000 >cpu.max; echo max >memory.max", INFINITY, INFINITY},
    {"echo 0::/ >self; echo 50000 100000 >cpu.max; echo 1000 >memory.max", 1000, 1},
    {"echo 0::/ >self; echo max >memory.max; echo 800 >memory.high", 800, INFINITY},
    {"echo 0::/ >self; echo 700 >memory.max; echo 800 >memory.high", 700, INFINITY},
    {"echo 0::/ >self; echo 110000 100000 >cpu.max", INFINITY, 2},
    {"echo 0::/ >self; echo 900000000 100000 >cpu.max", INFINITY, 9000},
    {"echo 0::/a/b >self; mkdir -p a/b; echo 10 10 >a/cpu.max; echo 7 >a/memory.max; echo 9 "
     ">a/b/memory.max",
     7, 1},
    {"printf '2:cpu,cpuacct:/x\\n1:memory:/x\\n' >self; mkdir cpu,cpuacct memory; echo 5 "
     ">memory/memory.limit_in_bytes;"
     "echo 100 >cpu,cpuacct/cpu.cfs_quota_us; echo 100 >cpu,cpuacct/cpu.cfs_period_us",
     5, 1},
};

static double cpus_in_mask(void)
{
    cpu_set_t allowed;
    ck_assert(!sched_getaffinity(0, sizeof allowed, &allowed));
    return CPU_COUNT(&allowed);
}

START_TEST(cgroup_limits_are_found)
{
    char root[] = "/tmp/gridward-XXXXXX", text[512];
    ck_assert(mkdtemp(root));
    snprintf(text, sizeof text, "cd %s; %s", root, trees[_i].layout);
    ck_assert_int_eq(run_script(text).status, 0);
    snprintf(text, sizeof text, "%s/self", root);
    double cpus = usable_cpus(&(cgroups){text, root}),
           memory = memory_limit(&(cgroups){text, root});
    snprintf(text, sizeof text, "rm -r %s", root);
    run_script(text);
    ck_assert(cpus == fmin(trees[_i].cpus, cpus_in_mask()));
    ck_assert(memory == trees[_i].memory);
}
END_TEST

START_TEST(the_affinity_mask_limits_the_cpus)
{
    cpu_set_t before, one;
    CPU_ZERO(&one);
    CPU_SET((size_t)sched_getcpu(), &one);
    ck_assert(!sched_getaffinity(0, sizeof before, &before) &&
              !sched_setaffinity(0, sizeof one, &one));
    double cpus = usable_cpus(&(cgroups){"/dev/null", ""});
    ck_assert(!sched_setaffinity(0, sizeof before, &before));
    ck_assert(cpus == 1);
}
END_TEST

void add_machine_tests(TCase *tests)
{
    ADD_TABLE(tests, cgroup_limits_are_found, trees);
    tcase_add_test(tests, the_affinity_mask_limits_the_cpus);
}
