/* A sketch on a plane, in perspective. Cairo's maps are affine, and one texture for the whole
 * plane would blur what is near. So each patch of the screen is painted under the affine map that
 * fits it, at about the size at which it is seen, and then sampled where the true map says. */
#include "core/base/color.h"
#include "core/scene/rounding.h"
#include "core/scene/tables/coplanar.h"
#include "core/scene/tables/lies_on.h"
#include "core/view/clip.h"
#include "core/view/draw_list.h"
#include "vector/sketch/overlay.h"

enum { MAX_CORNERS = 4 + ZP_CLIP_PLANES, MARGIN = 2, LARGEST_WINDOW = 2048 };

#define MAX_FORESHORTENING 1.25 /* farthest over nearest depth within one patch */

/* The sketch's (x, y) is at the homogeneous screen point x * right + y * down + origin. */
typedef struct homography {
    zp_vec3 right, down, origin;
    zp_vec3 to_x, to_y, to_w; /* the rows of the inverse */
} homography;

/* The part of the sketch's rectangle that is over some samples. */
typedef struct patch {
    zp_vec2 corners[MAX_CORNERS]; /* on the screen */
    size_t count;
    double foreshortening;
} patch;

/* `w` is 1 for a point and 0 for a direction. */
static zp_vec3 to_homogeneous(const zp_view_projection *projection, zp_vec3 offset, double w)
{
    w = projection->perspective ? zp_dot(projection->forward, offset) : w;
    return (zp_vec3){zp_dot(projection->to_x, offset) + projection->center.x * w,
                     zp_dot(projection->to_y, offset) + projection->center.y * w, w};
}

static homography homography_of(const zp_view_projection *projection, const zp_sketch_plane *plane)
{
    const zp_vec3 right = to_homogeneous(projection, plane->right, 0),
                  down = to_homogeneous(projection, plane->down, 0),
                  origin = to_homogeneous(projection, zp_sub(plane->origin, projection->eye), 1);
    return (homography){right,
                        down,
                        origin,
                        zp_cross(down, origin),
                        zp_cross(origin, right),
                        zp_cross(right, down)};
}

static zp_vec2 to_sketch(const homography *map, zp_vec2 screen)
{
    const zp_vec3 point = {screen.x, screen.y, 1};
    const double shrink = 1 / zp_dot(map->to_w, point);
    return (zp_vec2){zp_dot(map->to_x, point) * shrink, zp_dot(map->to_y, point) * shrink};
}

/* The affine map that agrees with the true one around a screen point. */
static cairo_matrix_t tangent_map(const homography *map, zp_vec2 screen)
{
    const zp_vec2 at = to_sketch(map, screen);
    const double w = map->right.z * at.x + map->down.z * at.y + map->origin.z;
    cairo_matrix_t tangent = {.xx = (map->right.x - screen.x * map->right.z) / w,
                              .yx = (map->right.y - screen.y * map->right.z) / w,
                              .xy = (map->down.x - screen.x * map->down.z) / w,
                              .yy = (map->down.y - screen.y * map->down.z) / w,
                              .x0 = screen.x,
                              .y0 = screen.y};
    cairo_matrix_translate(&tangent, -at.x, -at.y);
    return tangent;
}

static zp_vec2 to_painted(const homography *map, const cairo_matrix_t *tangent, zp_vec2 screen)
{
    const zp_vec2 at = to_sketch(map, screen);
    return (zp_vec2){tangent->xx * at.x + tangent->xy * at.y + tangent->x0,
                     tangent->yx * at.x + tangent->yy * at.y + tangent->y0};
}

/* The view's own clipper does it, with `area` as its guard band. */
static patch clip_to_area(const zp_view *view, const zp_sketch_plane *plane, zp_rect area)
{
    zp_view_projection projection = view->projection;
    projection.guard = (zp_extent){zp_sub_2d((zp_vec2){area.x0, area.y0}, projection.center),
                                   zp_sub_2d((zp_vec2){area.x1, area.y1}, projection.center)};
    zp_vec3 points[MAX_CORNERS], spare[MAX_CORNERS];
    for (int i = 0; i < 4; i++)
        points[i] = zp_to_eye_space(&projection, zp_sketch_corner_point(plane, i));
    patch part = {.count = zp_clip_polygon(&projection, points, spare, 4, MAX_CORNERS)};
    double least = INFINITY, most = 0;
    for (size_t i = 0; i < part.count; i++) {
        part.corners[i] = zp_to_screen(&projection, points[i]);
        least = fmin(least, zp_eye_w(&projection, points[i]));
        most = fmax(most, zp_eye_w(&projection, points[i]));
    }
    part.foreshortening = most / least;
    return part;
}

static zp_rect padded(zp_rect rect)
{
    return (zp_rect){rect.x0 - MARGIN, rect.y0 - MARGIN, rect.x1 + MARGIN, rect.y1 + MARGIN};
}

static zp_rect patch_bounds(const patch *part, zp_rect within)
{
    if (part->count == 0)
        return (zp_rect){0};
    return zp_rect_intersect(padded(zp_outline_bounds(part->corners, part->count, within)), within);
}

zp_rect zp_planar_bounds(const zp_view *view, const zp_sketch_plane *plane)
{
    const zp_plane front = zp_plane_of_sketch(plane);
    if (view->desc.cull_back && !zp_eye_is_in_front(&view->projection, &front))
        return (zp_rect){0};
    const patch part = clip_to_area(view, plane, view->screen);
    return patch_bounds(&part, view->screen);
}

/* 0 unless rounding explains the gap, either at the polygon's corners or at the sketch's. */
static double offset_over(const zp_view *view, const zp_sketch_plane *sketch, uint32_t polygon)
{
    const zp_scene *scene = view->scene;
    const zp_plane own = zp_plane_of_sketch(sketch), face = zp_own_plane(scene, polygon);
    const double gap = fmin(zp_plane_misfit(scene, &own, polygon), zp_sketch_misfit(sketch, &face));
    const zp_plane_error error = zp_polygon_plane_error(scene, polygon, face.normal);
    if (gap > error.rounding * (error.level_axis < 0 ? 4 : 1))
        return 0;
    return gap + 2 * zp_view_misfit(view, polygon);
}

double zp_planar_offset(const zp_view *view, const zp_sketch_plane *plane)
{
    zp_box bounds = zp_box_empty();
    for (int i = 0; i < 4; i++)
        zp_box_include(&bounds, zp_sketch_corner_point(plane, i));
    bounds = zp_box_padded(bounds, zp_contact_reach(&bounds));
    double offset = 0;
    for (size_t i = 0; i < view->scene->objects.count; i++) {
        if (!zp_boxes_meet(&view->scene->objects.items[i].bounds, &bounds))
            continue;
        const zp_range polygons = zp_object_polygons(view->scene, i);
        for (uint32_t polygon = polygons.begin; polygon < polygons.end; polygon++) {
            const zp_box box = zp_polygon_bounds(view->scene, polygon);
            if (zp_boxes_meet(&box, &bounds))
                offset = fmax(offset, offset_over(view, plane, polygon));
        }
    }
    return offset;
}

/* Lifted off a face that it lies on: by what rounding has sunk it, and by a subsample's slope. */
static zp_depth_plane lifted_depth(const zp_overlay_job *job)
{
    zp_plane own = zp_plane_of_sketch(&job->sketch->plane);
    const bool in_front = zp_eye_is_in_front(&job->view->projection, &own);
    own.point = zp_add_scaled(own.point, own.normal, in_front ? job->offset : -job->offset);
    zp_depth_plane depth = zp_view_project_plane(job->view, &own);
    depth.c += (fabs(depth.a) + fabs(depth.b)) / ZP_SUBSAMPLES;
    return depth;
}

static uint32_t blend(uint32_t from, uint32_t to, uint32_t share)
{
    return from == to ? from : zp_pixel_scale(from, 0xff - share) + zp_pixel_scale(to, share);
}

/* Bilinear, and clear beyond the outermost centres. */
static uint32_t sample_image(const zp_image *image, double x, double y)
{
    x -= 0.5;
    y -= 0.5;
    if (!(x >= 0 && y >= 0 && x < image->width - 1 && y < image->height - 1))
        return 0;
    const uint32_t *upper = &image->pixels[(size_t)y * image->stride + (size_t)x];
    const uint32_t *lower = upper + image->stride;
    const uint32_t across = (uint32_t)(255 * (x - (int)x) + 0.5),
                   down = (uint32_t)(255 * (y - (int)y) + 0.5);
    return blend(blend(upper[0], upper[1], across), blend(lower[0], lower[1], across), down);
}

static bool is_blank(const zp_image *image)
{
    uint32_t any_color = 0;
    for (size_t y = 0; any_color == 0 && y < (size_t)image->height; y++)
        for (size_t x = 0; x < (size_t)image->width; x++)
            any_color |= image->pixels[y * image->stride + x];
    return any_color == 0;
}

static void resample(zp_overlay_job *job, const homography *map, const cairo_matrix_t *tangent,
                     const zp_image *painted, zp_rect window, zp_rect area)
{
    const zp_view *view = job->view;
    const zp_depth_plane depth = lifted_depth(job);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            const zp_vec2 at = to_painted(map, tangent, (zp_vec2){x + 0.5, y + 0.5});
            const uint32_t color = sample_image(painted, at.x - window.x0, at.y - window.y0);
            const double nearness = zp_depth_at(&depth, x + 0.5, y + 0.5);
            if (color && zp_is_in_clip_range(&view->projection, zp_view_eye_depth(view, nearness)))
                zp_overlay_put(job, x, y, color, nearness + zp_least_lift(view, nearness));
        }
    }
}

static bool draw_patch(zp_overlay_job *job, const homography *map, const patch *part, zp_rect area,
                       zp_error *error)
{
    zp_vec2 center = {0, 0}, corners[MAX_CORNERS] = {0};
    for (size_t i = 0; i < part->count; i++)
        center = (zp_vec2){center.x + part->corners[i].x / (double)part->count,
                           center.y + part->corners[i].y / (double)part->count};
    const cairo_matrix_t tangent = tangent_map(map, center);
    const double stretch = tangent.xx * tangent.yy - tangent.xy * tangent.yx;
    bool edge_on = !isnormal(stretch) || !isfinite(tangent.x0 + tangent.y0);
    for (size_t i = 0; i < part->count; i++) {
        corners[i] = to_painted(map, &tangent, part->corners[i]);
        edge_on |= !isfinite(corners[i].x + corners[i].y);
    }
    if (edge_on)
        return true;

    const zp_rect reach = {area.x0 - LARGEST_WINDOW / 2, area.y0 - LARGEST_WINDOW / 2,
                           area.x0 + LARGEST_WINDOW / 2, area.y0 + LARGEST_WINDOW / 2};
    /* Measured from the corner of `reach`, since bounds round rightly only where positive. */
    for (size_t i = 0; i < part->count; i++)
        corners[i] = (zp_vec2){corners[i].x - reach.x0, corners[i].y - reach.y0};
    const zp_rect window = padded(zp_rect_moved(
        zp_outline_bounds(corners, part->count, (zp_rect){0, 0, LARGEST_WINDOW, LARGEST_WINDOW}),
        reach.x0, reach.y0));
    zp_image *painted = zp_paint_window(job, tangent, window, error);
    if (!painted)
        return false;
    if (!is_blank(painted))
        resample(job, map, &tangent, painted, window, area);
    zp_image_destroy(painted);
    return true;
}

static bool draw_area(zp_overlay_job *job, const homography *map, zp_rect area, zp_error *error)
{
    enum { SMALLEST_SPLIT = 16 };
    const patch part = clip_to_area(job->view, &job->sketch->plane, area);
    area = patch_bounds(&part, area);
    if (zp_rect_is_empty(area))
        return true;
    const int width = area.x1 - area.x0, height = area.y1 - area.y0;

    /* Across the way in which the depth changes most. */
    const bool by_columns = fabs(map->to_w.x) * width > fabs(map->to_w.y) * height;
    if (part.foreshortening <= MAX_FORESHORTENING || ZP_MAX(width, height) < SMALLEST_SPLIT ||
        (by_columns ? width : height) < 2)
        return draw_patch(job, map, &part, area, error);
    zp_rect first = area, second = area;
    if (by_columns)
        first.x1 = second.x0 = area.x0 + width / 2;
    else
        first.y1 = second.y0 = area.y0 + height / 2;
    return draw_area(job, map, first, error) && draw_area(job, map, second, error);
}

bool zp_overlay_from_plane(zp_overlay_job *job, zp_error *error)
{
    const homography map = homography_of(&job->view->projection, &job->sketch->plane);
    return draw_area(job, &map, job->area, error);
}
