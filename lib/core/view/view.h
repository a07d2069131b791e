/* One frame's camera: transform, projection and depth, written once for all back ends.
 *
 * Eye space has x to the right and y down, both scaled so that the screen position is
 * center + (x, y) / z in perspective and center + (x, y) in a parallel view. z is depth. */
#ifndef ZP_CORE_VIEW_VIEW_H
#define ZP_CORE_VIEW_VIEW_H

#include <zpaint/backend.h>

#include "core/base/rect.h"
#include "core/base/vec2.h"
#include "core/scene/tables.h"

/* Corners are rounded to this fraction of a sample before coverage is decided. */
enum { ZP_SUBSAMPLE_BITS = 8, ZP_SUBSAMPLES = 1 << ZP_SUBSAMPLE_BITS };

/* A face whose nearness changes by more than this in a sample is edge-on, and counts as level. */
#define ZP_STEEPEST_DEPTH 1e24

/* What working out a nearness in single precision may lose, as a share of the terms. */
#define ZP_FLOAT_ERROR 0x1p-19f

/* All that it takes to project a point; small, so that a kernel can keep a copy in registers. */
typedef struct zp_view_projection {
    zp_vec3 eye;
    zp_vec3 to_x, to_y, forward; /* the rows of the map into eye space */
    zp_vec2 center;              /* of the unzoomed picture */
    bool perspective;
    double near, far;
    zp_extent guard; /* from `center`; polygons are clipped to it, well outside the picture */

    /* Nearness is reference_depth / depth in perspective. In a parallel view it is 0 at that depth,
     * which is in the scene, so that a float holds it precisely. */
    double reference_depth;
    double nearness_per_unit; /* at that depth; a power of two, so it changes no rounding */
} zp_view_projection;

struct zp_view {
    const zp_scene *scene;
    zp_view_desc desc; /* resolved */
    int scale;         /* samples along the side of a pixel */
    zp_rect screen;    /* in samples */
    int threads;
    zp_simd simd;

    zp_view_projection projection;
    double focal;                         /* samples for a unit of length, at depth 1 */
    double nearest_depth, farthest_depth; /* of the scene's box, within the clip range */
    zp_vec3 light;                        /* towards it, in the scene's coordinates */
    uint32_t background;                  /* premultiplied */

    const zp_shared_planes *planes;   /* NULL unless asked for */
    const zp_smooth_normals *normals; /* NULL unless some face needs them */

    uint32_t polygon_count; /* shapes from here on are sprites */
    ZP_ARRAY(struct zp_sprite) sprites;
    ZP_ARRAY(zp_image *) labels; /* their text, which sprites borrow */

    const struct zp_tracer *tracer; /* NULL unless a lesson is being recorded */
    zp_frame_stats *stats;          /* for a back end's `order` to report in; may be NULL */
};

typedef enum zp_view_need {
    ZP_VIEW_PLANES = 1 << 0,         /* exact ties between faces in one plane */
    ZP_VIEW_PICTURE = 1 << 1,        /* colours and sprites, not only which face is where */
    ZP_VIEW_WIREFRAME = 1 << 2,      /* a sprite for every edge, and no dashes */
    ZP_VIEW_NO_EDGE_DASHES = 1 << 3, /* they will be drawn over the picture */
} zp_view_need;

/* `desc` is resolved, and `needs` is a set of zp_view_need. Free it even after a failure. */
bool zp_view_init(zp_view *view, const zp_scene *scene, const zp_view_desc *desc, unsigned needs,
                  zp_error *error);
void zp_view_free(zp_view *view);

static inline zp_vec3 zp_to_eye_space(const zp_view_projection *projection, zp_vec3 point)
{
    const zp_vec3 offset = zp_sub(point, projection->eye);
    return (zp_vec3){zp_dot(projection->to_x, offset), zp_dot(projection->to_y, offset),
                     zp_dot(projection->forward, offset)};
}

/* The homogeneous coordinate of a point in eye space. */
static inline double zp_eye_w(const zp_view_projection *projection, zp_vec3 eye_point)
{
    return projection->perspective ? eye_point.z : 1;
}

static inline zp_vec2 zp_to_screen(const zp_view_projection *projection, zp_vec3 eye_point)
{
    const double shrink = 1 / zp_eye_w(projection, eye_point);
    return (zp_vec2){projection->center.x + eye_point.x * shrink,
                     projection->center.y + eye_point.y * shrink};
}

static inline double zp_nearness(const zp_view_projection *projection, double depth)
{
    return projection->perspective
               ? projection->reference_depth / depth
               : (projection->reference_depth - depth) * projection->nearness_per_unit;
}

/* What nearness gains, where it has this value, for a unit of length towards the eye. */
static inline double zp_nearness_rate(const zp_view_projection *projection, double nearness)
{
    return projection->nearness_per_unit * (projection->perspective ? nearness * nearness : 1);
}

/* The nearest that a polygon's plane is taken to come, if its nearest corner has this nearness and
 * is up to `misfit` off the plane. That counts many times over in depth when it is seen aslant. */
static inline double zp_nearness_limit(const zp_view_projection *projection, double nearness,
                                       double misfit)
{
    return nearness + 32 * misfit * zp_nearness_rate(projection, nearness) +
           ZP_FLOAT_ERROR * (fabs(nearness) + !projection->perspective);
}

/* A painter's key as a float, so that keys which differ only by arithmetic tie. It is measured from
 * the front of the scene, where that costs least. */
static inline float zp_round_sort_key(const zp_view *view, double key)
{
    const zp_view_projection *projection = &view->projection;
    const double front =
        projection->perspective ? view->nearest_depth : projection->reference_depth;
    return (float)((key - front) * projection->nearness_per_unit);
}

/* Rounds to the subsample grid. The sum drops the fraction, as rint() would, but vectorises. */
static inline int32_t zp_snap(double position)
{
    return (int32_t)(position * ZP_SUBSAMPLES + 0x1.8p52 - 0x1.8p52);
}

/* From a point in the scene towards the eye; not of unit length. */
static inline zp_vec3 zp_towards_eye(const zp_view_projection *projection, zp_vec3 point)
{
    return projection->perspective ? zp_sub(projection->eye, point)
                                   : zp_scale(projection->forward, -1);
}

static inline bool zp_eye_is_in_front(const zp_view_projection *projection, const zp_plane *plane)
{
    return zp_dot(plane->normal, zp_towards_eye(projection, plane->point)) > 0;
}

/* Does the polygon's plane pass through the eye, as far as double precision can tell? Then it is
 * not drawn: rounding alone would say which half of the picture it fills. */
bool zp_view_sees_edge_on(const zp_view *view, uint32_t polygon);
bool zp_view_sees_front(const zp_view *view, uint32_t polygon);
bool zp_view_is_translucent(const zp_view *view, uint32_t shape);
/* False only if all of the box is out of view. */
bool zp_view_may_see(const zp_view *view, const zp_box *box);

/* The point in the scene that is at a screen position and a depth. */
zp_vec3 zp_view_unproject(const zp_view *view, zp_vec2 position, double depth);

/* A plane's nearness over the screen, with no limit. Seen edge-on, it has NaN or infinite terms. */
zp_depth_plane zp_view_project_plane(const zp_view *view, const zp_plane *plane);

/* A linear function of the screen position, with the sign of the side of `plane` on which the
 * surface `depth` is there. */
zp_depth_plane zp_view_side_of(const zp_view *view, const zp_plane *plane,
                               const zp_depth_plane *depth);

#endif
