/* A plan as the solver needs it: its borders, its floor as spans, and where points may lie. */
#ifndef GRIDWARD_COVERAGE_LAYOUT_H
#define GRIDWARD_COVERAGE_LAYOUT_H

#include "coverage/geometry/index.h"
#include "coverage/geometry/spans.h"

/* Floor this near a border is the wall's thickness. */
#define WALL_MARGIN 0.1

/* A wall that ends this near another, or a point drawn this near a wall, was meant to meet it. */
#define JOINT_TOLERANCE 0.01

/* A piece of a wall, of a door, or of the edge of the united floors. */
typedef struct border {
    const gw_feature *feature; /* NULL for the floor's edge */
} border;

typedef struct layout {
    gwi_run *run;
    const gw_plan *plan;
    const gw_coverage_options *options;
    double step;
    segment_list lines; /* of the borders; each has a length */
    LIST_OF(border) borders;
    segment_index index; /* of the lines */
    nearby nearby;
    locator voids, zones;
    scan scan;
    /* Tidy lists. A space is a connected part of the floor beyond the margins, voids included. */
    spans spaces;   /* tagged by space; only those in which a disc fits */
    spans standing; /* where devices may stand, tagged by connected part */
    spans targets;  /* what is to be covered, tagged by zone */
    int space_count, standing_count;
} layout;

static inline bool is_door(const layout *layout, size_t border)
{
    const gw_feature *feature = layout->borders.items[border].feature;
    return feature && feature->kind == GW_DOOR;
}

/* Zone 0 is the floor outside all zones, and zone i + 1 is feature i. */
static inline int need_in(const layout *layout, int zone)
{
    const gw_feature *feature = zone ? &layout->plan->features[zone - 1] : NULL;
    return feature && feature->exact_need ? feature->need : layout->options->need;
}

static inline double worth_in(const layout *layout, int zone)
{
    const gw_feature *feature = zone ? &layout->plan->features[zone - 1] : NULL;
    return feature && feature->exact_worth ? feature->worth : 1;
}

static inline int zone_at(const layout *layout, gw_point point)
{
    return gwi_locate(layout->run, &layout->zones, point) + 1;
}

static inline bool in_void(const layout *layout, gw_point point)
{
    return gwi_locate(layout->run, &layout->voids, point) >= 0;
}

/* ---- size.c ---- */

bool gwi_has_floors(const gw_plan *plan);
scan gwi_scan_of(const gw_plan *plan, const gw_coverage_options *options, double step);

/* The range of a signal in free space, which is below 1 if it reaches nothing. Otherwise FAR. */
double gwi_free_range(const gw_coverage_options *options, const gw_device_type *type);

/* The farthest that a device of the type reaches. */
double gwi_range_of(const gw_coverage_options *options, const gw_device_type *type);

double gwi_shortest_range(const gw_coverage_options *options);

/* ---- borders.c ---- */

/* Appends the edges of a feature that have a length. */
void gwi_list_edges(gwi_run *run, const gw_feature *feature, segment_list *edges);
bool gwi_find_borders(layout *layout);

/* The border nearest to the point if it is within `radius`, or else -1. */
int gwi_border_near(layout *layout, gw_point point, double radius);
bool gwi_crosses_border(layout *layout, segment path);

/* ---- floor.c ---- */

/* Fills a layout whose run, plan, options and step are set. It fails with GW_NO_FLOOR if there is
 * none. */
bool gwi_lay_out(layout *layout);

/* Whether a point of a space is on land, and in no void and no zone that forbids devices. */
bool gwi_may_stand_at(const layout *layout, gw_point point);

/* The space that a point is in, its margins included, or -1. */
int gwi_space_at(layout *layout, gw_point point);

/* ---- beside.c ---- */

typedef enum side_rank { AT_CORNER, AT_END, ALONG_WALL } side_rank;

typedef struct side_point {
    gw_point at;
    gw_point along; /* the border's direction; the point is on its left */
    side_rank rank;
    int space;
    bool transparent; /* the border is */
} side_point;

typedef LIST_OF(side_point) side_list;

/*
 * Points in the spaces, `offset` from the borders and about `spacing` apart, with every corner.
 * Those for mounting keep away from doors.
 */
side_list gwi_points_beside(layout *layout, double offset, double spacing, bool for_mounting);

/*
 * Where a device at this point really stands: there, or if the point is on a border or just outside
 * the floor, `offset` or more away on each side. Returns how many.
 */
enum { MOST_SIDES = 8 };
int gwi_stand_clear(layout *layout, gw_point point, double offset, gw_point sides[MOST_SIDES]);

/* Whether the point is in a space, and more than `clearance` from every border. */
bool gwi_is_clear(layout *layout, gw_point point, double clearance);

/* ---- samples.c ---- */

typedef struct sample {
    gw_point at;
    float worth;  /* of the floor that it stands for */
    uint8_t need; /* at least 1 */
    uint8_t rank; /* a side_rank, or more on the lattice. The lower, the harder it is to reach */
} sample;

typedef LIST_OF(sample) sample_list;

/* Appends a span's points on a sublattice of the scan's, of about that spacing. */
void gwi_lattice_points(const layout *layout, line_span span, double spacing, point_list *out);

/* All that a full cover must reach: a lattice, and points along every edge and in every corner. */
sample_list gwi_fine_samples(layout *layout);

/* About so many samples, spread so that each stands for about the same worth. */
sample_list gwi_weighted_samples(layout *layout, double count);

#endif
