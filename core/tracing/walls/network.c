/* The chosen walls, in square buckets. */
#include "tracing/walls/walls.h"

enum { LEAST_BUCKET_PIXELS = 16 };

static const double LEAST_BUCKET = 2;

typedef struct entry {
    uint32_t wall, next;
} entry;

typedef struct buckets {
    int top, left, bottom, right; /* inclusive */
} buckets;

static double bucket_side(const network *network)
{
    return MAX(LEAST_BUCKET, (double)LEAST_BUCKET_PIXELS * network->drawing->pixel);
}

static int bucket_of(const network *network, double coordinate, int count)
{
    return (int)clamp((int64_t)(coordinate / bucket_side(network)), 0, count - 1);
}

static buckets buckets_near(const network *network, const line *line, double reach)
{
    gw_point a = line->from, b = end_of(line);
    return (buckets){bucket_of(network, MIN(a.y, b.y) - reach, network->rows),
                     bucket_of(network, MIN(a.x, b.x) - reach, network->columns),
                     bucket_of(network, MAX(a.y, b.y) + reach, network->rows),
                     bucket_of(network, MAX(a.x, b.x) + reach, network->columns)};
}

bool gwi_begin_network(network *network, const drawing *drawing)
{
    *network = (struct network){drawing};
    double buckets_per_pixel = drawing->pixel / bucket_side(network);
    network->rows = (int)(drawing->ink->height * buckets_per_pixel) + 1;
    network->columns = (int)(drawing->ink->width * buckets_per_pixel) + 1;
    network->heads = gwi_alloc_zeroed(
        drawing->run, (size_t)network->rows * (size_t)network->columns, sizeof(uint32_t));
    return network->heads != NULL;
}

static bool enter(network *network, int row, int column)
{
    uint32_t *head = &network->heads[row * network->columns + column];
    network->entries = gwi_room_for_one(network->drawing->run, network->entries,
                                        network->entry_count, sizeof(entry));
    if (!network->entries)
        return false;
    network->entries[network->entry_count++] = (entry){(uint32_t)network->count, *head};
    *head = (uint32_t)network->entry_count;
    return true;
}

bool gwi_add_wall(network *network, stroke wall)
{
    gwi_run *run = network->drawing->run;
    size_t count = network->count;
    stroke *walls = gwi_room_for_one(run, network->walls, count, sizeof wall);
    network->walls = walls ? walls : network->walls;
    uint32_t *seen = gwi_room_for_one(run, network->seen, count, sizeof *seen);
    network->seen = seen ? seen : network->seen;
    uint32_t *found = gwi_room_for_one(run, network->found, count, sizeof *found);
    network->found = found ? found : network->found;
    if (!walls || !seen || !found)
        return false;
    walls[count] = wall;
    seen[count] = 0;
    double side = bucket_side(network);
    buckets box = buckets_near(network, &wall.axis, MOST_MOVED);
    for (int row = box.top; row <= box.bottom; row++) {
        for (int column = box.left; column <= box.right; column++) {
            gw_point centre = {(column + 0.5) * side, (row + 0.5) * side};
            if (distance_to(&wall.axis, centre) < side * 0.75 + MOST_MOVED &&
                !enter(network, row, column))
                return false;
        }
    }
    network->count++;
    return gwi_tick(run, (size_t)(box.bottom - box.top + 1) * (size_t)(box.right - box.left + 1));
}

size_t gwi_walls_near(network *network, const line *line, double reach)
{
    size_t count = 0, work = 0;
    buckets box = buckets_near(network, line, reach);
    network->query++;
    for (int row = box.top; row <= box.bottom && network->entries; row++) {
        for (int column = box.left; column <= box.right; column++, work++) {
            for (uint32_t next = network->heads[row * network->columns + column]; next; work++) {
                entry at = network->entries[next - 1];
                if (network->seen[at.wall] != network->query &&
                    network->walls[at.wall].role != DROPPED)
                    network->found[count++] = at.wall;
                network->seen[at.wall] = network->query;
                next = at.next;
            }
        }
    }
    return gwi_tick(network->drawing->run, work + 16 * count) ? count : 0;
}

bool gwi_is_joined(network *network, const stroke *wall, size_t end)
{
    line axis = towards_end(wall, end), tip = {end_of(&axis), axis.way};
    for (size_t i = 0, near = gwi_walls_near(network, &tip, 0); i < near; i++) {
        const line *other = &found_wall(network, i)->axis;
        double gap = distance_to(other, tip.from);
        bool is_past = !nearly_parallel(other, &axis) &&
                       (aside_line(other, tip.from) < 0) != (aside_line(other, axis.from) < 0);
        if (other != &wall->axis && gap < (is_past ? 1.1 * OVERLAP : OVERLAP / 100))
            return true;
    }
    return false;
}

void gwi_note_joints(network *network)
{
    for (size_t i = 0; i < 2 * network->count; i++)
        network->walls[i / 2].joined[i % 2] = gwi_is_joined(network, &network->walls[i / 2], i % 2);
}
