/* What the writers of plans share. */
#ifndef API_PLAN_WRITING_H
#define API_PLAN_WRITING_H

#include "write/plan/installation.h"

enum { AREA_DECIMALS = 4, FINE_DECIMALS = 6 };

/* ---- values.c ---- */

/* A point in the plan's own coordinates, to about a micrometre, with a text before each. */
bool write_place(buffer *out, const plan *plan, const char *before_x, const char *before_y,
                 gw_point metres);

/* The decimals that write a micrometre in these units, or a little less. */
int finest_decimals(plan_units units);

/* Takes one character of a user's text. A control character, or one that XML forbids, is a space.
 */
span take_printable(span *rest);

/* As 99.9%. Only a whole share reads 100%. */
bool write_percent(buffer *out, const char *before, double share);

/* As 2,246 m², or 12.5 km². */
bool write_area(buffer *out, const char *before, double area);

/* ---- A device's facts ---- */

static inline const gw_device_type *type_of_device(const installation *installation, size_t index)
{
    return &installation->options->types[installation->coverage->devices[index].type];
}

static inline bool is_aimed(const installation *installation, size_t index)
{
    return type_of_device(installation, index)->fov < 360;
}

static inline const given_device *origin_of(const installation *installation, size_t index)
{
    return installation->origins ? installation->origins[index] : NULL;
}

/* These two are empty where there is none. */
span device_name(const installation *installation, size_t index);
span device_type_name(const installation *installation, size_t index);

/* ---- json.c: members that GeoJSON has too ---- */

/* `count` and the other figures of the whole, with no comma before the first. */
bool write_figures(buffer *out, const installation *installation);

/* A device's members after its position, each after a comma. */
bool write_device_facts(buffer *out, const installation *installation, size_t index);

/* With no comma before the first. */
bool write_gap_facts(buffer *out, const plan *plan, const gw_gap *gap);

/* ---- tables.c ---- */

/* How many devices cover how much. */
bool write_headline(buffer *out, const installation *installation);

/* The cost, where it is not the count, and what the bound proves. A space follows each sentence. */
void write_proof(buffer *out, const installation *installation);

/* ---- backdrop.c ---- */

/* Where the plan's picture lies, or the shaded relief of its ground. False if it has neither. */
bool locate_backdrop(const plan *plan, backdrop *located);

/* The point so many pixels from the top left corner. */
gw_point backdrop_point(const backdrop *picture, int across, int down);

/* That picture as a data: URL. */
bool write_backdrop_url(buffer *out, const plan *plan);

#endif
