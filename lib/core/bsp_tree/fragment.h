/* What a BSP build works on: convex fragments of polygons, and their distances from a splitter. */
#ifndef ZP_CORE_BSP_TREE_FRAGMENT_H
#define ZP_CORE_BSP_TREE_FRAGMENT_H

#include "core/base/pool.h"
#include "core/scene/rounding.h"

typedef enum zp_side {
    ZP_COPLANAR = 0,
    ZP_FRONT = 1,
    ZP_BACK = 2,
    ZP_SPANNING = ZP_FRONT | ZP_BACK,
    ZP_SIDE_COUNT
} zp_side;

typedef struct zp_vertex {
    zp_vec3 position;
    uint32_t id; /* the scene's, once welded; those that splits make come after them */
} zp_vertex;

/* How a polygon's vertices sit on the plane that gives its depth. */
typedef enum zp_plane_fit {
    ZP_FIT_FLAT,
    ZP_FIT_BENT, /* a little off it */
    ZP_FIT_TIED, /* a little off it, and other polygons share it */
} zp_plane_fit;

typedef struct zp_fragment {
    const zp_plane *plane;
    uint32_t polygon;
    float size; /* the radius of the whole polygon */
    uint16_t vertex_count, capacity;
    zp_plane_fit fit;
    zp_vertex vertices[];
} zp_fragment;

static inline size_t zp_fragment_bytes(size_t capacity)
{
    return sizeof(zp_fragment) + capacity * sizeof(zp_vertex);
}

/* Like `whole`, but with no vertices yet. NULL is a failure. */
static inline zp_fragment *zp_fragment_like(zp_pool *pool, const zp_fragment *whole,
                                            size_t capacity, zp_error *error)
{
    zp_fragment *part = zp_pool_take(pool, zp_fragment_bytes(capacity), error);
    if (part)
        *part = (zp_fragment){whole->plane,       whole->polygon, whole->size, 0,
                              (uint16_t)capacity, whole->fit};
    return part;
}

static inline void zp_fragment_free(zp_pool *pool, zp_fragment *fragment)
{
    zp_pool_return(pool, fragment, zp_fragment_bytes(fragment->capacity));
}

/* The fragments in one cell of space, in the order of their polygons. Start from {0}. */
typedef struct zp_fragment_list {
    zp_fragment **items;
    size_t count, capacity;
    float smallest, largest; /* of their sizes */
} zp_fragment_list;

/* The list must have room. */
static inline void zp_fragment_list_append(zp_fragment_list *list, zp_fragment *fragment)
{
    list->smallest = list->count ? ZP_MIN(list->smallest, fragment->size) : fragment->size;
    list->largest = ZP_MAX(list->largest, fragment->size);
    list->items[list->count++] = fragment;
}

typedef struct zp_splitter {
    zp_plane plane;
    const zp_fragment *fragment; /* whose plane it is, or NULL */
    double smallest;             /* the size of the smallest polygon that it is to sort */
    double least_thickness;      /* what arithmetic leaves open of a distance from it */
} zp_splitter;

static inline zp_splitter zp_splitter_in(zp_plane plane, const zp_fragment *fragment,
                                         double smallest)
{
    const zp_vec3 n = plane.normal, p = plane.point;
    const double offset_terms = fabs(n.x * p.x) + fabs(n.y * p.y) + fabs(n.z * p.z);
    return (zp_splitter){plane, fragment, smallest,
                         ZP_ARITHMETIC_ERROR / 2 * offset_terms + ZP_SMALLEST_GAP / 4 * smallest};
}

static inline zp_splitter zp_splitter_along(const zp_fragment_list *list, size_t index)
{
    return zp_splitter_in(*list->items[index]->plane, list->items[index], list->smallest);
}

/* A vertex that is very near a splitter is on it, so that rounding cuts off no slivers. What is
 * left on the wrong side is at most this share of the fragment, and of any polygon there. */
#define ZP_THICKNESS_SHARE 1e-6

/* A splitter as one fragment meets it: distance as a linear function, and a thickness. */
typedef struct zp_thick_plane {
    zp_vec3 gradient, origin;
    double offset, thickness;
    double lowest, highest; /* over its vertices */
} zp_thick_plane;

static inline double zp_exact_distance(const zp_thick_plane *plane, zp_vec3 point)
{
    return zp_dot(plane->gradient, zp_sub(point, plane->origin)) + plane->offset;
}

static inline double zp_signed_distance(const zp_thick_plane *plane, zp_vertex vertex)
{
    const double distance = zp_exact_distance(plane, vertex.position);
    return fabs(distance) > plane->thickness ? distance : 0;
}

/* A polygon's depth comes from its plane, so a vertex that is off the plane is measured where it
 * projects onto it. Then a decal and its floor part along the same line, even when the splitter all
 * but coincides with them; and if it does coincide, that holds for every polygon in the plane. */
static inline zp_thick_plane zp_thick_plane_within(const zp_plane *own, const zp_splitter *splitter)
{
    const zp_vec3 normal = splitter->plane.normal;
    const zp_vec3 gradient = zp_add_scaled(normal, own->normal, -zp_dot(normal, own->normal));
    const double offset = zp_plane_distance(&splitter->plane, own->point);
    if (zp_length(gradient) <= ZP_ARITHMETIC_ERROR && fabs(offset) <= splitter->least_thickness)
        return (zp_thick_plane){0};
    return (zp_thick_plane){gradient, own->point, .offset = offset};
}

static inline zp_thick_plane zp_thick_plane_for(const zp_splitter *splitter,
                                                const zp_fragment *fragment)
{
    zp_thick_plane plane =
        fragment->fit == ZP_FIT_FLAT
            ? (zp_thick_plane){splitter->plane.normal, .origin = splitter->plane.point}
            : zp_thick_plane_within(fragment->plane, splitter);
    plane.lowest = plane.highest = zp_exact_distance(&plane, fragment->vertices[0].position);
    for (size_t i = 1; i < fragment->vertex_count; i++) {
        const double distance = zp_exact_distance(&plane, fragment->vertices[i].position);
        plane.highest = ZP_MAX(plane.highest, distance);
        plane.lowest = ZP_MIN(plane.lowest, distance);
    }
    /* In a shared plane it is a distance from that line, the same for all, and no decal fits in it.
     */
    const bool tied = fragment->fit == ZP_FIT_TIED;
    const double span = tied ? INFINITY : plane.highest - plane.lowest;
    plane.thickness =
        splitter->least_thickness + ZP_THICKNESS_SHARE * ZP_MIN(span, splitter->smallest);
    if (tied)
        plane.thickness *= zp_length(plane.gradient);
    return plane;
}

#endif
