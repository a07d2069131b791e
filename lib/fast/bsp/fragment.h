/* The convex pieces of polygons that a BSP build works on: which side of a plane one is on, and
 * cutting one in two. */
#ifndef ZP_FAST_BSP_FRAGMENT_H
#define ZP_FAST_BSP_FRAGMENT_H

#include "core/scene/rounding.h"
#include "fast/bsp/job.h"

typedef enum zp_bsp_side {
    ZP_BSP_ON = 0,
    ZP_BSP_FRONT = 1,
    ZP_BSP_BACK = 2,
    ZP_BSP_SPANNING = ZP_BSP_FRONT | ZP_BSP_BACK,
} zp_bsp_side;

/* How a polygon's corners sit on the plane that gives its depth. */
typedef enum zp_bsp_fit {
    ZP_BSP_FLAT,
    ZP_BSP_BENT,   /* a little off it */
    ZP_BSP_SHARED, /* a little off it, and other polygons overlap it there */
} zp_bsp_fit;

/* A corner's place in the mesh. */
typedef struct zp_bsp_joint {
    uint32_t vertex;
    zp_bsp_edge edge; /* along which the outline goes on to the next corner */
} zp_bsp_joint;

typedef struct zp_bsp_corner {
    zp_vec3 position;
    zp_bsp_joint joint;
} zp_bsp_corner;

typedef struct zp_bsp_fragment {
    uint32_t polygon;
    uint16_t corner_count;
    uint8_t fit;
    double size; /* the radius of its whole polygon */
    zp_bsp_corner corners[];
} zp_bsp_fragment;

typedef struct zp_bsp_splitter {
    zp_plane plane;
    const zp_bsp_fragment *face; /* whose plane it is, or NULL */
    double smallest;             /* the size of the smallest polygon that it is to sort */
    double least_thickness;
} zp_bsp_splitter;

/* What arithmetic leaves open of a distance from the plane, among polygons of this size. */
static inline double zp_bsp_least_thickness(const zp_plane *plane, double size)
{
    const zp_vec3 n = plane->normal, p = plane->point;
    return ZP_ARITHMETIC_ERROR / 2 * (fabs(n.x * p.x) + fabs(n.y * p.y) + fabs(n.z * p.z)) +
           ZP_SMALLEST_GAP / 4 * size;
}

static inline zp_bsp_splitter zp_bsp_splitter_of(zp_plane plane, const zp_bsp_fragment *face,
                                                 double smallest)
{
    return (zp_bsp_splitter){plane, face, smallest, zp_bsp_least_thickness(&plane, smallest)};
}

/* A corner this near a splitter is on it, so that rounding cuts off no slivers. What is left on the
 * wrong side is at most a millionth of the fragment, whose corners `span` this far across the
 * splitter, and of any polygon there. */
static inline double zp_bsp_thickness(const zp_bsp_splitter *splitter, double span)
{
    return splitter->least_thickness + 1e-6 * ZP_MIN(span, splitter->smallest);
}

/* A whole polygon. Also sets its entry in the job's `planes`. NULL is a failure. */
zp_bsp_fragment *zp_bsp_fragment_create(zp_bsp_worker *worker, uint32_t polygon);
void zp_bsp_fragment_release(zp_bsp_worker *worker, zp_bsp_fragment *fragment);

/* A splitter's own face is on it whatever rounding says, so it is always used up. */
zp_bsp_side zp_bsp_classify(const zp_bsp_job *job, const zp_bsp_fragment *fragment,
                            const zp_bsp_splitter *splitter);

/* `fragment` must span `splitter`, and is released. */
bool zp_bsp_cut(zp_bsp_worker *worker, zp_bsp_fragment *fragment, const zp_bsp_splitter *splitter,
                zp_bsp_fragment **front, zp_bsp_fragment **back);

#endif
