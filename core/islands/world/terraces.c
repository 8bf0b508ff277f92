/* A start above its island's median height gets a terrace at that height. */
#include "islands/world/world.h"

/* No cell passes the median, so the median stays. Other islands are left alone. */
void gwi_level_ground(const ground *ground, const territory *territory, gw_start start)
{
    spot centre = {start.row, start.column};
    int64_t radius = terrace_radius(start);
    if (ground->heights[cell_on(ground, centre)] <= territory->median)
        return;
    for (size_t i = 0; i < territory->cell_count && gwi_tick(ground->run, 1); i++) {
        spot at = unpacked(territory->cells[i]);
        int height = ground->heights[cell_on(ground, at)];
        if (squared_distance(at, centre) >= radius * radius || height <= territory->median)
            continue;
        int32_t kept = smoothstep((int32_t)ramp(squared_distance(at, centre), 0, radius * radius));
        set_height(ground, at, mix(territory->median, height, kept));
    }
}
