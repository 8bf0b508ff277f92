/* Limits read from mock cgroup trees. */
#include "suites.h"

#include "machine.h"
#include "support/client.h"

#include <math.h>

static const struct {
    const char *layout;
    double memory;
    bool one_cpu;
} trees[] = {
    {"echo 0::/ >self; echo max 100000 >cpu.max; echo max >memory.max", INFINITY, false},
    {"echo 0::/ >self; echo 50000 100000 >cpu.max; echo 1000 >memory.max", 1000, true},
    {"echo 0::/a/b >self; mkdir -p a/b; echo 10 10 >a/cpu.max; echo 7 >a/memory.max; echo 9 "
     ">a/b/memory.max",
     7, true},
    {"printf '2:cpu,cpuacct:/x\\n1:memory:/x\\n' >self; mkdir cpu,cpuacct memory; echo 5 "
     ">memory/memory.limit_in_bytes;"
     "echo 100 >cpu,cpuacct/cpu.cfs_quota_us; echo 100 >cpu,cpuacct/cpu.cfs_period_us",
     5, true},
};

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
    ck_assert(cpus == (trees[_i].one_cpu ? 1 : usable_cpus(&(cgroups){root, root})));
    ck_assert(memory == trees[_i].memory);
}
END_TEST

void add_machine_tests(TCase *tests)
{
    ADD_TABLE(tests, cgroup_limits_are_found, trees);
}
