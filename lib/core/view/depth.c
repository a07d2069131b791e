/* How near a shape is: as one key for the painter, and as a plane for everyone else. */
#include "core/view/sprites.h"
#include "core/view/view.h"

/* A plane's equation in screen space: x * on_x + y * on_y + nearness * on_nearness + constant has
 * the sign of the distance from it. Projection keeps planes flat, which is why a z-buffer works. */
typedef struct screen_plane {
    double on_x, on_y, on_nearness, constant;
} screen_plane;

static screen_plane to_screen_plane(const zp_view *view, const zp_plane *plane)
{
    const zp_view_projection *projection = &view->projection;
    const double per_sample = 1 / (view->focal * view->focal);
    const double on_x = zp_dot(plane->normal, projection->to_x) * per_sample;
    const double on_y = zp_dot(plane->normal, projection->to_y) * per_sample;
    const double along = zp_dot(plane->normal, projection->forward);
    const double eye_height = zp_plane_distance(plane, projection->eye);
    const double at_corner = -on_x * projection->center.x - on_y * projection->center.y;

    if (projection->perspective) {
        const double on_nearness = eye_height / projection->reference_depth;
        return (screen_plane){on_x, on_y, on_nearness, at_corner + along};
    }
    return (screen_plane){on_x, on_y, -along / projection->nearness_per_unit,
                          at_corner + (eye_height + along * projection->reference_depth)};
}

zp_depth_plane zp_view_project_plane(const zp_view *view, const zp_plane *plane)
{
    const screen_plane on = to_screen_plane(view, plane);
    const double factor = -1 / on.on_nearness;
    return (zp_depth_plane){on.on_x * factor, on.on_y * factor, on.constant * factor, INFINITY};
}

zp_depth_plane zp_view_side_of(const zp_view *view, const zp_plane *plane,
                               const zp_depth_plane *depth)
{
    const screen_plane on = to_screen_plane(view, plane);
    return (zp_depth_plane){on.on_x + on.on_nearness * depth->a,
                            on.on_y + on.on_nearness * depth->b,
                            on.constant + on.on_nearness * depth->c, INFINITY};
}

double zp_view_eye_depth(const zp_view *view, double nearness)
{
    const zp_view_projection *projection = &view->projection;
    return projection->perspective
               ? projection->reference_depth / nearness
               : projection->reference_depth - nearness / projection->nearness_per_unit;
}

static double polygon_key(const zp_view *view, uint32_t polygon, zp_sort_key key)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *vertices = zp_polygon_vertices(scene, own);
    double sum = 0, nearest = INFINITY, farthest = -INFINITY;
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const double depth =
            zp_to_eye_space(&view->projection, scene->positions.items[vertices[i]]).z;
        sum += depth;
        nearest = ZP_MIN(nearest, depth);
        farthest = ZP_MAX(farthest, depth);
    }
    if (key == ZP_SORT_AVERAGE)
        return sum / own->corner_count;
    return key == ZP_SORT_NEAREST ? nearest : farthest;
}

static double sprite_key(const zp_view *view, const zp_sprite *sprite, zp_sort_key key)
{
    if (sprite->polygon != ZP_NONE) /* an edge is painted with its face */
        return polygon_key(view, sprite->polygon, key);
    const double from = zp_view_eye_depth(view, sprite->from_nearness);
    const double to = zp_view_eye_depth(view, sprite->to_nearness);
    if (key == ZP_SORT_AVERAGE)
        return (from + to) / 2;
    return key == ZP_SORT_NEAREST ? ZP_MIN(from, to) : ZP_MAX(from, to);
}

double zp_view_sort_key(const zp_view *view, uint32_t shape, zp_sort_key key)
{
    if (key == ZP_SORT_NONE)
        return 0;
    if (shape < view->polygon_count)
        return polygon_key(view, shape, key);
    if (shape >= zp_view_shape_count(view))
        return NAN;
    const zp_sprite *sprite = zp_view_sprite(view, shape);
    return zp_sprite_is_on_top(sprite) ? -INFINITY : sprite_key(view, sprite, key);
}

zp_depth_plane zp_view_depth_plane(const zp_view *view, uint32_t shape)
{
    if (shape >= view->polygon_count)
        return shape < zp_view_shape_count(view) ? zp_sprite_depth(zp_view_sprite(view, shape))
                                                 : (zp_depth_plane){NAN, NAN, NAN, NAN};

    const zp_scene *scene = view->scene;
    const zp_polygon *polygon = &scene->polygons.items[shape];
    const zp_plane plane = view->planes ? zp_polygon_plane(scene, view->planes, shape)
                                        : (zp_plane){zp_unit(zp_polygon_normal(scene, polygon)),
                                                     zp_first_corner(scene, polygon)};
    const double nearest_depth = polygon_key(view, shape, ZP_SORT_NEAREST);
    const double nearest =
        zp_nearness(&view->projection, ZP_MAX(nearest_depth, view->projection.near));

    zp_depth_plane depth = zp_view_project_plane(view, &plane);
    if (!(fabs(depth.a) + fabs(depth.b) < ZP_STEEPEST_DEPTH))
        depth = (zp_depth_plane){.c = nearest};
    const uint32_t shared = view->planes ? view->planes->plane_of[shape] : ZP_NONE;
    depth.limit = zp_nearness_limit(&view->projection, nearest,
                                    shared == ZP_NONE ? 0 : view->planes->planes[shared].misfit);
    return depth;
}
