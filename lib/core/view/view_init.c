/* Setting up a view: its projection, its depth range, and the tables and sprites that it needs. */
#include "core/base/color.h"
#include "core/base/simd.h"
#include "core/base/system.h"
#include "core/view/camera.h"
#include "core/view/sprites.h"
#include "core/view/zoom.h"

/* Keeps every edge function within 32 bits over a block of samples, and Cairo within its range. */
#define LARGEST_GUARD 34000.0
/* With no near plane given, only what touches the eye is cut: what is within this share of the
 * camera's own numbers. */
#define DEFAULT_NEAR 1e-14

static void find_depth_range(zp_view *view)
{
    const zp_camera *camera = &view->desc.camera;
    zp_view_projection *projection = &view->projection;
    const zp_box *bounds = &view->scene->bounds;
    const double target_depth = zp_to_eye_space(projection, camera->target).z;

    double nearest = target_depth, farthest = target_depth;
    for (int corner = 0; corner < 8 && !zp_box_is_empty(bounds); corner++) {
        const double depth = zp_to_eye_space(projection, zp_box_corner(bounds, corner)).z;
        nearest = corner ? ZP_MIN(nearest, depth) : depth;
        farthest = corner ? ZP_MAX(farthest, depth) : depth;
    }
    projection->far = camera->far != 0 ? camera->far : INFINITY;
    projection->near = camera->near;
    if (projection->perspective) {
        const double least = DEFAULT_NEAR * (target_depth + zp_largest_magnitude(camera->eye));
        projection->near = camera->near > 0 ? ZP_MAX(camera->near, least * 1e-4) : least;
    }

    view->nearest_depth = ZP_CLAMP(nearest, projection->near, projection->far);
    view->farthest_depth = ZP_CLAMP(farthest, projection->near, projection->far);
    const double unit =
        ldexp(1, ilogb(projection->perspective ? target_depth : camera->ortho_height));
    projection->nearness_per_unit = 1 / unit;
    projection->reference_depth =
        projection->perspective ? unit
                                : ZP_CLAMP(target_depth, view->nearest_depth, view->farthest_depth);
}

static void aim(zp_view *view)
{
    const zp_camera *camera = &view->desc.camera;
    const zp_basis basis = zp_camera_basis(zp_sub(camera->eye, camera->target), camera->up);
    const double width = view->screen.x1, height = view->screen.y1;
    const bool perspective = camera->projection == ZP_PERSPECTIVE;
    const double guard = ZP_MIN(2 * ZP_MAX(width, height), LARGEST_GUARD);

    const double zoomed_height = height * view->desc.zoom.factor;
    const zp_vec2 offset = zp_zoom_offset(&view->desc);
    const zp_vec2 shift = {offset.x * zoomed_height, offset.y * zoomed_height};

    view->focal = zoomed_height / zp_camera_height_at(camera, 1);
    view->projection = (zp_view_projection){
        .eye = camera->eye,
        .to_x = zp_scale(basis.right, view->focal),
        .to_y = zp_scale(basis.up, -view->focal),
        .forward = zp_scale(basis.back, -1),
        .center = {width / 2 - shift.x, height / 2 - shift.y},
        .perspective = perspective,
        .guard = zp_extent_grown((zp_extent){shift, shift}, guard),
    };
    find_depth_range(view);

    const zp_vec3 light = zp_unit(view->desc.light.direction);
    view->light = zp_add_scaled(zp_add_scaled(zp_scale(basis.right, light.x), basis.up, light.y),
                                basis.back, light.z);
}

static bool lacks_normals(const zp_view *view)
{
    const zp_scene *scene = view->scene;
    if (view->desc.light.mode != ZP_LIT || view->desc.shading == ZP_SHADING_FLAT)
        return false;
    return view->desc.shading == ZP_SHADING_GOURAUD || scene->any_flags & ZP_POLYGON_SMOOTH;
}

bool zp_view_init(zp_view *view, const zp_scene *scene, const zp_view_desc *desc, unsigned needs,
                  zp_error *error)
{
    const int scale = desc->samples == 16 ? 4 : desc->samples == 4 ? 2 : 1;
    *view = (zp_view){
        .scene = scene,
        .desc = *desc,
        .scale = scale,
        .screen = {0, 0, desc->width * scale, desc->height * scale},
        .threads = zp_thread_count(desc->threads),
        .simd = desc->simd == ZP_SIMD_BEST ? zp_simd_best() : desc->simd,
        .background = zp_premultiply(desc->background),
        .polygon_count = (uint32_t)scene->polygons.count,
    };
    aim(view);

    if (needs & ZP_VIEW_PLANES) {
        view->planes = zp_scene_shared_planes(scene, desc->threads, error);
        if (!view->planes)
            return false;
    }
    if (!(needs & ZP_VIEW_PICTURE))
        return true;
    if (lacks_normals(view) && !(needs & ZP_VIEW_WIREFRAME)) {
        view->normals = zp_scene_smooth_normals(scene, desc->threads, error);
        if (!view->normals)
            return false;
    }
    return zp_view_make_sprites(view, needs, error);
}

void zp_view_free(zp_view *view)
{
    for (size_t i = 0; i < view->labels.count; i++)
        zp_image_destroy(view->labels.items[i]);
    free(view->labels.items);
    free(view->sprites.items);
}
