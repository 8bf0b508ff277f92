#include "sets/components.h"

bool gwi_components_begin(components *components, solver *solver)
{
    size_t count = (size_t)solver->sets->set_count;
    *components = (struct components){solver};
    components->parents = gwi_alloc(solver->run, count, sizeof(int));
    components->of_root = gwi_alloc_zeroed(solver->run, count, sizeof(component *));
    if (!gwi_tick(solver->run, count))
        return false;
    for (int set = 0; set < solver->sets->set_count; set++)
        components->parents[set] = set;
    return true;
}

/* Frees the components that have joined others, or all. */
static void unlist(components *components, bool all)
{
    for (component **link = &components->first, *at; (at = *link);) {
        if (all || !at->part.row_count) {
            *link = at->next;
            gwi_part_end(&at->part);
            gwi_free(at->found);
            gwi_free(at);
        } else {
            link = &at->next;
        }
    }
}

void gwi_components_end(components *components)
{
    unlist(components, true);
    gwi_free(components->parents);
    gwi_free(components->of_root);
}

static int root_of(const components *components, int set)
{
    int *parents = components->parents;
    while (parents[set] != set)
        set = parents[set] = parents[parents[set]];
    return set;
}

component *gwi_component_of(const components *components, int set)
{
    return components->of_root[root_of(components, set)];
}

/* They shared no set, so their bounds add up. */
static void absorb(solver *solver, component *into, component *from)
{
    gwi_drop_core(solver, &into->part);
    gwi_drop_core(solver, &from->part);
    for (int i = 0; i < from->part.row_count; i++)
        gwi_part_add_row(solver, &into->part, from->part.rows[i]);
    solver->run->work += from->part.row_count;
    into->cost += from->cost;
    into->target += from->cost;
    into->bound += from->bound;
    gwi_part_end(&from->part);
}

static int size_of(const component *component)
{
    return component ? component->part.row_count : 0;
}

/* Joins two trees, and returns the root. */
static int unite(const components *components, int a, int b)
{
    component **of_root = components->of_root;
    int root = size_of(of_root[a]) >= size_of(of_root[b]) ? a : b, other = a + b - root;
    if (of_root[other])
        absorb(components->solver, of_root[root], of_root[other]);
    of_root[other] = NULL;
    return components->parents[other] = root;
}

static int unite_members(const components *components, int row)
{
    const sets *sets = components->solver->sets;
    assert(sets->rows[row].size >= sets->rows[row].need);
    int root = root_of(components, intervals_of(sets, row)->first);
    for (const set_interval *at = intervals_of(sets, row); at < intervals_end(sets, row); at++) {
        for (int set = at->first; set < at->end; set++) {
            int other = components->parents[set] == root ? root : root_of(components, set);
            if (other != root)
                root = unite(components, root, other);
        }
    }
    gwi_tick(sets->run, (size_t)sets->rows[row].size / 2);
    return root;
}

static bool join_row(components *components, int row)
{
    solver *solver = components->solver;
    component **own = components->of_root + unite_members(components, row);
    if (!*own) {
        *own = gwi_alloc_zeroed(solver->run, 1, sizeof **own);
        if (!*own)
            return false;
        (*own)->next = components->first;
        components->first = *own;
    }
    component *component = *own;
    component->refused |= component->has_found;
    component->has_found = false;
    if (!gwi_part_add_row(solver, &component->part, row))
        return false;
    if (component->part.core_sets && !gwi_extend_core(solver, &component->part))
        gwi_drop_core(solver, &component->part);
    return solver->run->status == GW_OK;
}

bool gwi_join_rows(components *components)
{
    while (components->row_count < components->solver->sets->row_count)
        if (!join_row(components, components->row_count++))
            return false;
    unlist(components, false);
    return true;
}
