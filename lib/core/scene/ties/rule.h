/* The rule for ties. Two polygons tie if, wherever they overlap, the gap between them is less than
 * the rounding of their own corners can explain. Two that are level along an axis at different
 * numbers do not, and neither do the two sides of a thin solid. */
#ifndef ZP_CORE_SCENE_TIES_RULE_H
#define ZP_CORE_SCENE_TIES_RULE_H

#include "core/scene/rounding.h"
#include "core/scene/tables/coplanar.h"

/* However coarse the numbers, a gap of this share of the smaller polygon's size is real. */
#define ZP_WIDEST_TIE 0.05

typedef struct zp_tie_rule {
    const zp_scene *scene;
    const bool *thin_sides; /* for each polygon, or NULL: see thin_solids.c */
    bool touching;          /* counts as overlapping */
} zp_tie_rule;

/* A polygon's own plane, and how far that may be from the one that was meant. */
typedef struct zp_rounded_plane {
    zp_plane plane;
    zp_plane_error error;
    zp_box bounds;
    double diameter, width;
    double tolerance; /* all its errors together */
    double tilt;      /* the angle by which they can turn it */
} zp_rounded_plane;

void zp_find_rounded_planes(const zp_scene *scene, const uint32_t *polygons, size_t count,
                            zp_rounded_plane *restrict planes);

static inline zp_rounded_plane zp_rounded_plane_of(const zp_scene *scene, uint32_t polygon)
{
    zp_rounded_plane plane;
    zp_find_rounded_planes(scene, &polygon, 1, &plane);
    return plane;
}

/* To overlap by no more than `margin` is only to touch, unless that is much of either. With a
 * negative margin, to come that close is to overlap. */
bool zp_polygons_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double margin);

/* The largest distance between their planes where they overlap, or come within `reach`. Once that
 * is known to be within `enough`, any value up to `enough` may be returned. */
double zp_gap_over_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double reach,
                           double enough);

bool zp_polygons_tie(const zp_tie_rule *rule, uint32_t polygon, uint32_t other);

/* Would any two of them tie, if they overlapped? Their plane goes in `plane`. */
bool zp_all_would_tie(const zp_tie_rule *rule, const zp_polygon_list *lists, size_t list_count,
                      zp_plane *plane);

/* Are some of them level along `axis` at different numbers? `between` gets a number that parts
 * them. */
bool zp_find_separate_levels(const zp_scene *scene, const zp_polygon_list *lists, size_t list_count,
                             int axis, double *between);

#endif
