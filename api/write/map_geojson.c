/* A map as GeoJSON (RFC 7946), in cells: x is a column and y a row. It is streamed, like a grid. */
#include "write/map.h"

static bool write_ring(buffer *out, const gw_corner *corners, int64_t count)
{
    for (int64_t i = 0; i <= count && scope_tick(out->scope, 32); i++) {
        buffer_number(out, i ? "],[" : "[[", corners[i % count].x);
        buffer_number(out, ",", corners[i % count].y);
    }
    return buffer_puts(out, "]]");
}

/* Returns the first ring of the next island. */
static const gw_ring *write_feature(buffer *out, const island_map *map, const gw_ring *coast)
{
    const gw_ring *ring = coast, *end = map->outlines->rings + map->outlines->count;
    buffer_number(out, "{\"type\":\"Feature\",\"id\":", coast->id);
    write_key(out, "properties");
    write_island(out, map->labels, coast->id);
    buffer_puts(out, ",\"geometry\":{\"type\":\"Polygon\",\"coordinates\":");
    for (; ring < end && ring->id == coast->id; ring++) {
        buffer_puts(out, ring == coast ? "[" : ",");
        write_ring(out, map->outlines->corners + ring->first, ring->count);
    }
    buffer_puts(out, "]}}");
    return ring;
}

/* Rivers and starts lie at the middles of cells. */
static void write_middle(buffer *out, const char *before, int row, int column)
{
    buffer_number(out, before, column);
    buffer_number(out, ".5,", row);
    buffer_puts(out, ".5]");
}

/* An island always comes before these. */
static void write_river(buffer *out, const gw_world *world, const gw_river *river)
{
    buffer_number(out,
                  ",{\"type\":\"Feature\",\"properties\":{\"river\":", river - world->rivers + 1);
    write_key(out, "flows");
    write_flows(out, world, river);
    buffer_puts(out, "},\"geometry\":{\"type\":\"LineString\",\"coordinates\":");
    const gw_river_point *points = world->river_points + river->first;
    for (int64_t i = 0; i < river->count && scope_tick(out->scope, 32); i++)
        write_middle(out, i ? ",[" : "[[", points[i].row, points[i].column);
    buffer_puts(out, "]}}");
}

static void write_start(buffer *out, int player, gw_start start)
{
    buffer_number(out, ",{\"type\":\"Feature\",\"properties\":{\"start\":", player);
    write_count(out, "share", start.share);
    write_middle(out, "},\"geometry\":{\"type\":\"Point\",\"coordinates\":[", start.row,
                 start.column);
    buffer_puts(out, "}}");
}

bool write_geojson(buffer *out, const island_map *map)
{
    const gw_ring *ring = map->outlines->rings;
    buffer_puts(out, "{\"type\":\"FeatureCollection\",\"features\":[");
    for (int64_t i = 0;
         i < map->labels->count && buffer_puts(out, i ? "," : "") && scope_tick(out->scope, 256);
         i++)
        ring = write_feature(out, map, ring);
    for (int64_t i = 0; i < map->world->river_count; i++)
        write_river(out, map->world, &map->world->rivers[i]);
    for (int i = 0; i < map->world->start_count; i++)
        write_start(out, i + 1, map->world->starts[i]);
    return buffer_puts(out, "]") && end_reply(out);
}
