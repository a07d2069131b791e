/* Visits each welded vertex with the corners and edges that meet there: its star. */
#ifndef ZP_CORE_SCENE_TABLES_STARS_H
#define ZP_CORE_SCENE_TABLES_STARS_H

#include "core/base/sort.h"
#include "core/scene/ranges.h"

typedef struct zp_star_corner {
    uint32_t polygon, corner;
} zp_star_corner;

typedef struct zp_star {
    const zp_scene *scene;
    uint32_t vertex, count;
    const zp_star_corner *corners; /* in the order of their polygons */
    /* Two for each corner, keyed and sorted by the welded vertex at the far end. Item 2i is the
     * edge that arrives at corner i, and 2i + 1 the one that leaves it. */
    const zp_keyed *spokes;
    void *scratch;
} zp_star;

typedef struct zp_star_visitor {
    void (*visit)(void *user, const zp_star *star); /* from several threads at once */
    void *user;
    size_t scratch_size; /* bytes a corner */
} zp_star_visitor;

/* The welded vertices of `polygons` must all lie in `vertices`. */
bool zp_visit_stars(const zp_scene *scene, zp_range polygons, zp_range vertices,
                    const zp_star_visitor *visitor, int threads, zp_error *error);

static inline uint32_t zp_corner_before(const zp_scene *scene, zp_star_corner at)
{
    const zp_polygon *polygon = &scene->polygons.items[at.polygon];
    return (at.corner == polygon->first_corner ? at.corner + polygon->corner_count : at.corner) - 1;
}

static inline uint32_t zp_corner_after(const zp_scene *scene, zp_star_corner at)
{
    const zp_polygon *polygon = &scene->polygons.items[at.polygon];
    const bool last = at.corner + 1 == polygon->first_corner + polygon->corner_count;
    return last ? polygon->first_corner : at.corner + 1;
}

/* The corner that a spoke's edge leaves. */
static inline zp_star_corner zp_spoke_start(const zp_star *star, uint32_t spoke)
{
    const zp_star_corner at = star->corners[spoke / 2];
    return spoke % 2 ? at : (zp_star_corner){at.polygon, zp_corner_before(star->scene, at)};
}

#endif
