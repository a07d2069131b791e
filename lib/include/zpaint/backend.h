/* The interface that every back end implements, ours or yours.
 *
 * A back end decides visibility and nothing else. A painter gives `order`, and Cairo fills the list
 * that it makes. Any other gives `draw`, and writes samples itself: see band.h. */
#ifndef ZPAINT_BACKEND_H
#define ZPAINT_BACKEND_H

#include <zpaint/render.h>

ZP_BEGIN_API

/* One frame's camera, light and clipper. Screen positions are in samples from the top left corner,
 * so sample (i, j) is at (i + 0.5, j + 0.5). */
typedef struct zp_view zp_view;

/* A convex outline on the screen. Its `shape` is a polygon's number or, past those, a line, point,
 * label or billboard that the view has turned to face the camera. */
typedef struct zp_piece {
    uint32_t shape;
    uint32_t fragment; /* which BSP fragment it is, or ZP_NONE */
    uint32_t first_point, point_count;
} zp_piece;

/* Pieces that are clipped and projected. Start from {0}. */
typedef struct zp_draw_list {
    struct {
        zp_piece *items;
        size_t count, capacity;
    } pieces;
    struct {
        zp_vec2 *items;
        size_t count, capacity;
    } points;
} zp_draw_list;

/* Nearness grows towards the eye and is linear on the screen: a * x + b * y + c, held to `limit`
 * so that a face seen edge-on cannot jump forward where rounding covers a sample beside it. */
typedef struct zp_depth_plane {
    double a, b, c, limit;
} zp_depth_plane;

static inline double zp_depth_at(const zp_depth_plane *plane, double x, double y)
{
    const double nearness = plane->a * x + plane->b * y + plane->c;
    return nearness < plane->limit ? nearness : plane->limit;
}

const zp_view_desc *zp_view_get_desc(const zp_view *view); /* resolved */
uint32_t zp_view_shape_count(const zp_view *view);
/* The painter's key: an eye depth of the shape's corners, which `key` picks. This and the next give
 * NAN for a shape that the view does not have. */
double zp_view_sort_key(const zp_view *view, uint32_t shape, zp_sort_key key);
/* Faces in one plane get the very same a, b and c, so that their ties are exact. */
zp_depth_plane zp_view_depth_plane(const zp_view *view, uint32_t shape);
/* Is the eye on the side that the normal points to? In a parallel view it is infinitely far off. */
bool zp_view_is_in_front_of(const zp_view *view, const zp_plane *plane);
/* Turns nearness into distance along the view direction. */
double zp_view_eye_depth(const zp_view *view, double nearness);

/* Appends a whole shape, unless it is culled or clipped away. */
bool zp_draw_list_add(zp_draw_list *list, const zp_view *view, uint32_t shape, zp_error *error);
/* The same for a convex part of a polygon, such as a BSP tree's fragment. */
bool zp_draw_list_add_part(zp_draw_list *list, const zp_view *view, uint32_t polygon,
                           const zp_vec3 *vertices, size_t count, zp_error *error);
void zp_draw_list_free(zp_draw_list *list);

struct zp_backend {
    const char *name;     /* as typed after -b; required */
    const char *title;    /* for captions; NULL: the name */
    bool hides_nothing;   /* it draws no faces, so it cannot be judged */
    bool cuts_polygons;   /* so its edges may round differently from theirs */
    bool compares_depths; /* it calls zp_view_depth_plane, and needs ties to be exact */
    bool sorts_by_key;    /* it obeys the view's `sort_key` */
    bool has_zbuffer;     /* it obeys `depth_bits` and `naive_transparency` */

    /* Once a scene; both may be NULL. Fills in what it knows of `stats`. */
    bool (*prepare)(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                    zp_build_stats *stats, zp_error *error);
    void (*release)(void *state);

    /* Appends every shape to `list`, the first to be painted first. */
    bool (*order)(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error);
    /* Fills every member of `target` that is not NULL, but for `depths`. If `order` is given too,
     * this is its tuned version, and is asked only for `image`, `polygons` and `stats`. */
    bool (*draw)(const void *state, const zp_view *view, const zp_target *target, zp_error *error);

    /* Optional, with `cuts_polygons`: appends the pieces that one polygon is cut into, so that
     * rounding along the cuts is not held against the back end either. */
    bool (*pieces_of)(const void *state, const zp_view *view, uint32_t polygon, zp_draw_list *list,
                      zp_error *error);
};

/* Appends the order in which a painter draws this view, in pixels. The position of a piece in the
 * list is its rank. It is an error if the back end has no order. */
bool zp_renderer_order(const zp_renderer *renderer, const zp_view_desc *view, zp_draw_list *list,
                       zp_error *error);

ZP_END_API

#endif
