/*
 * Straight lines over ground with heights. The ground is bilinear between the centres of four
 * cells, so along a line it is a parabola there, whose top is tested exactly.
 */
#include "coverage/reach/reach.h"

/* The earth's curve, less refraction, lowers ground at distance d by this times d squared. */
#define CURVATURE (0.85714 / 12742000)

/* Ground this little above a line does not hide: a target on the ground is on its own line. */
#define HEIGHT_TOLERANCE 1e-4

/* The heights at the corners of a square: north-west, north-east, south-west, south-east. */
typedef struct patch {
    double nw, ne, sw, se;
} patch;

/* In cells, east and south of the first centre. */
static gw_point raster_position(const gw_ground *ground, gw_point point)
{
    return (gw_point){(point.x - ground->corner.x) / ground->cell_width - 0.5,
                      (ground->corner.y - point.y) / ground->cell_height - 0.5};
}

/* Beyond the outermost centres, the ground keeps their heights. */
static inline patch stored_patch(const gw_ground *ground, int64_t column, int64_t row)
{
    if ((uint64_t)column < (uint64_t)ground->columns - 1 &&
        (uint64_t)row < (uint64_t)ground->rows - 1) {
        const float *first = ground->heights + row * ground->columns + column;
        return (patch){first[0], first[1], first[ground->columns], first[ground->columns + 1]};
    }
    const float *north = ground->heights + clamp(row, 0, ground->rows - 1) * ground->columns;
    const float *south = ground->heights + clamp(row + 1, 0, ground->rows - 1) * ground->columns;
    int64_t west = clamp(column, 0, ground->columns - 1);
    int64_t east = clamp(column + 1, 0, ground->columns - 1);
    return (patch){north[west], north[east], south[west], south[east]};
}

/* Corners without a height get the mean of the others, so that those still hide what they should.
 */
static patch filled(patch known)
{
    double *corners[] = {&known.nw, &known.ne, &known.sw, &known.se}, sum = 0, count = 0;
    for (int i = 0; i < 4; i++)
        if (!__builtin_isnan(*corners[i])) {
            sum += *corners[i];
            count++;
        }
    for (int i = 0; i < 4 && count > 0; i++)
        *corners[i] = __builtin_isnan(*corners[i]) ? sum / count : *corners[i];
    return known;
}

static inline patch patch_at(const gw_ground *ground, int64_t column, int64_t row)
{
    patch patch = stored_patch(ground, column, row);
    return __builtin_isnan(patch.nw + patch.ne + patch.sw + patch.se) ? filled(patch) : patch;
}

static double height_at(const gw_ground *ground, gw_point position)
{
    int64_t column = round_down(position.x), row = round_down(position.y);
    patch patch = patch_at(ground, column, row);
    double u = position.x - (double)column, v = position.y - (double)row;
    double height =
        (1 - v) * ((1 - u) * patch.nw + u * patch.ne) + v * ((1 - u) * patch.sw + u * patch.se);
    return __builtin_isnan(height) ? 0 : height;
}

double gwi_height_at(const gw_ground *ground, gw_point point)
{
    return height_at(ground, raster_position(ground, point));
}

/* At fraction t its height is start + rise t + sag t^2, which includes the earth's curve. */
typedef struct sight_line {
    gw_point from, step;
    double start, rise, sag;
} sight_line;

/* A patch with no height at all gives NAN, and so hides nothing. */
static bool is_hidden_by(const sight_line *line, patch patch, gw_point corner, interval within)
{
    double u = line->from.x - corner.x, v = line->from.y - corner.y;
    double east = patch.ne - patch.nw, south = patch.sw - patch.nw;
    double twist = patch.se - patch.ne - south;
    /* The ground less the line is a t^2 + b t + c. */
    double a = twist * line->step.x * line->step.y - line->sag;
    double b = (east + twist * v) * line->step.x + (south + twist * u) * line->step.y - line->rise;
    double c = patch.nw + east * u + south * v + twist * u * v - line->start;
    bool has_top = (2 * a * within.from + b > 0) & (2 * a * within.to + b < 0);
    double t = has_top ? -b / (2 * a) : within.to;
    return (a * t + b) * t + c > HEIGHT_TOLERANCE;
}

/* The squares that a line passes along one axis. */
typedef struct stepper {
    int64_t square, direction;
    double next, apart; /* fractions of the line */
} stepper;

static stepper stepper_of(double from, double step)
{
    int64_t square = round_down(from);
    if (magnitude(step) < 1e-12)
        return (stepper){square, 0, FAR, 0};
    return (stepper){square, step > 0 ? 1 : -1, ((double)square + (step > 0) - from) / step,
                     1 / magnitude(step)};
}

/* One end of a line: its position in the raster, and its height. */
typedef struct end_point {
    gw_point at, position;
    double height;
} end_point;

static end_point end_at(const probe *probe, gw_point point, bool is_device)
{
    const layout *layout = probe->reach->layout;
    gw_point position = raster_position(layout->plan->ground, point);
    double above = is_device ? layout->options->height : layout->options->target_height;
    return (end_point){point, position, height_at(layout->plan->ground, position) + above};
}

/* It starts at the target, because most of what hides a low point is near it. */
static bool is_seen(probe *probe, const end_point *target, const end_point *device)
{
    const gw_ground *ground = probe->reach->layout->plan->ground;
    gw_point from = target->position, apart = minus(target->at, device->at);
    double sag = CURVATURE * dot(apart, apart);
    sight_line line = {from, minus(device->position, from), target->height,
                       device->height - target->height - sag, sag};
    stepper x = stepper_of(from.x, line.step.x), y = stepper_of(from.y, line.step.y);
    probe->run->work += 8;
    for (interval within = {0, 0}; within.to < 1; probe->run->work += 2) {
        bool goes_across = x.next < y.next;
        within = (interval){within.to, MIN(MIN(x.next, y.next), 1)};
        gw_point corner = {(double)x.square, (double)y.square};
        if (is_hidden_by(&line, patch_at(ground, x.square, y.square), corner, within))
            return false;
        x.square += goes_across ? x.direction : 0;
        x.next += goes_across ? x.apart : 0;
        y.square += goes_across ? 0 : y.direction;
        y.next += goes_across ? 0 : y.apart;
    }
    return true;
}

static void find(probe *probe, const beam *beam, const audience *audience)
{
    size_t kept = 0;
    end_point origin = end_at(probe, beam->origin, !audience->are_places);
    probe->hits.count = 0;
    gwi_find_straight(probe, beam, &audience->cloud);
    for (size_t i = 0; i < probe->hits.count && gwi_tick(probe->run, 0); i++) {
        end_point other =
            end_at(probe, audience->cloud.points[probe->hits.items[i].index], audience->are_places);
        if (audience->are_places ? is_seen(probe, &origin, &other)
                                 : is_seen(probe, &other, &origin))
            probe->hits.items[kept++] = probe->hits.items[i];
    }
    probe->hits.count = kept;
}

/* Each point of the scan's lattice decides for its own cell. */
static void add_seen(probe *probe, const end_point *device, line_span span, spans *out)
{
    const scan *scan = &probe->reach->layout->scan;
    for (int64_t i = round_down(span.from / scan->pitch);
         (double)i * scan->pitch < span.to && gwi_tick(probe->run, 0); i++) {
        double from = (double)i * scan->pitch, to = (double)(i + 1) * scan->pitch;
        end_point target = end_at(probe, scan_point(scan, (from + to) / 2, span.line), false);
        if (is_seen(probe, &target, device))
            PUSH(probe->run, out,
                 (line_span){span.line, 0, MAX(from, span.from), MIN(to, span.to)});
    }
}

static void fill(probe *probe, const beam *beam, spans *out)
{
    spans star = {0}, floor = {0};
    end_point device = end_at(probe, beam->origin, true);
    gwi_fill_star(probe, beam, &star);
    gwi_add_inside(probe->run, &star, &probe->reach->layout->spaces, &floor);
    for (size_t i = 0; i < floor.count; i++)
        add_seen(probe, &device, floor.items[i], out);
    gwi_unite(probe->run, out);
    gwi_free(star.items);
    gwi_free(floor.items);
}

const model gwi_ground_model = {.find = find, .fill = fill};
