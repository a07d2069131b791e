#include "core/view/paint.h"

#include "core/base/color.h"
#include "core/view/sprites.h"

static bool is_gouraud(const zp_view *view, const zp_polygon *polygon)
{
    return view->normals &&
           (view->desc.shading == ZP_SHADING_GOURAUD || polygon->flags & ZP_POLYGON_SMOOTH);
}

static unsigned file_flags(const zp_view *view, unsigned flags)
{
    return view->desc.coloring == ZP_COLOR_FILE ? flags : 0;
}

bool zp_view_is_translucent(const zp_view *view, uint32_t shape)
{
    if (shape >= view->polygon_count)
        return zp_view_sprite(view, shape)->translucent;
    return view->scene->translucent_count > 0 && /* spares a cache miss */
           view->scene->polygons.items[shape].flags & ZP_POLYGON_TRANSLUCENT;
}

bool zp_view_is_plain(const zp_view *view)
{
    const zp_view_desc *desc = &view->desc;
    return desc->light.mode == ZP_UNLIT && desc->coloring == ZP_COLOR_FILE && !desc->edges &&
           !view->scene->any_uncolored &&
           !(view->scene->any_flags & (ZP_POLYGON_COLORS | ZP_POLYGON_TEXTURED));
}

/* Without light, only their colours tell the faces of an object apart. */
static zp_color base_color(const zp_view *view, uint32_t index, const zp_polygon *polygon)
{
    const zp_coloring coloring = view->desc.coloring;
    if (coloring == ZP_COLOR_FILE && polygon->color)
        return polygon->color;
    if (file_flags(view, polygon->flags) & ZP_POLYGON_TEXTURED)
        return ZP_WHITE;
    const bool by_face = coloring == ZP_COLOR_FACE ||
                         (coloring == ZP_COLOR_FILE && view->desc.light.mode == ZP_UNLIT);
    const zp_color color =
        zp_palette_color(by_face ? polygon->face : zp_scene_object_of(view->scene, index));
    return polygon->color ? color & (polygon->color | 0xffffff) : color;
}

/* Lambert's law, over a floor of ambient light. */
static float brightness(const zp_view *view, double cosine)
{
    const double ambient = view->desc.light.ambient;
    return (float)(ambient + (1 - ambient) * ZP_CLAMP(cosine, 0, 1));
}

/* 1 if the light falls on the polygon's front, and -1 if on its back: the side that is seen. */
static double lit_side(const zp_view *view, bool front_is_seen)
{
    return (view->desc.light.one_sided | front_is_seen) ? 1 : -1;
}

static float flat_brightness(const zp_view *view, const zp_polygon *polygon)
{
    if (view->desc.light.mode == ZP_UNLIT)
        return 1;
    const zp_scene *scene = view->scene;
    const zp_plane plane = {zp_polygon_normal(scene, polygon), zp_first_corner(scene, polygon)};
    const double side = lit_side(view, zp_eye_is_in_front(&view->projection, &plane));
    return brightness(view, side * zp_dot(zp_unit(plane.normal), view->light));
}

static zp_rgba lit(zp_color color, float light)
{
    return (zp_rgba){{(float)zp_channel(color, ZP_BLUE_SHIFT) * light,
                      (float)zp_channel(color, ZP_GREEN_SHIFT) * light,
                      (float)zp_channel(color, ZP_RED_SHIFT) * light,
                      (float)zp_channel(color, ZP_ALPHA_SHIFT)}};
}

bool zp_shape_color(const zp_view *view, uint32_t shape, zp_color *color)
{
    if (shape >= view->polygon_count) {
        *color = zp_view_sprite(view, shape)->color;
        return !zp_view_sprite(view, shape)->texture;
    }
    const zp_polygon *polygon = &view->scene->polygons.items[shape];
    if (file_flags(view, polygon->flags) & (ZP_POLYGON_COLORS | ZP_POLYGON_TEXTURED) ||
        is_gouraud(view, polygon))
        return false;

    *color = base_color(view, shape, polygon);
    if (view->desc.light.mode == ZP_UNLIT)
        return true;
    const zp_rgba rgba = lit(*color, flat_brightness(view, polygon));
    *color = 0;
    for (int i = 0; i < 4; i++)
        *color |= (uint32_t)(rgba.channel[i] + 0.5f) << 8 * i;
    return true;
}

const zp_texture *zp_polygon_texture(const zp_view *view, uint32_t shape)
{
    const zp_scene *scene = view->scene;
    if (shape >= view->polygon_count ||
        !(file_flags(view, scene->polygons.items[shape].flags) & ZP_POLYGON_TEXTURED))
        return NULL;
    return &scene->textures.items[scene->polygon_textures.items[shape] - 1];
}

uint32_t zp_paint_triangle_count(const zp_view *view, uint32_t shape)
{
    return shape < view->polygon_count ? view->scene->polygons.items[shape].corner_count - 2u : 1;
}

static int sample_near(double position, int end)
{
    return position > 0 ? (int)ZP_MIN(position, end) : 0;
}

/* With corners as homogeneous screen points, the weight of one is the cross product of the other
 * two. This needs no clipping, even when a corner is behind the eye. Returns whether the triangle's
 * front is seen. */
static bool find_weights(const zp_view *view, const zp_vec3 corners[3], zp_paint *paint)
{
    const zp_view_projection *projection = &view->projection;
    zp_vec3 points[3];
    double largest_w = 0;
    for (int i = 0; i < 3; i++) {
        points[i] = zp_to_eye_space(projection, corners[i]);
        points[i].z = zp_eye_w(projection, points[i]);
        largest_w = ZP_MAX(largest_w, fabs(points[i].z));
    }
    const double unit = 1 / ZP_MAX(largest_w, projection->near); /* to fit a float's range */
    for (int i = 0; i < 3 && projection->perspective; i++)
        points[i] = zp_scale(points[i], unit);
    const zp_vec3 second = zp_cross(points[2], points[0]), third = zp_cross(points[0], points[1]);
    const zp_vec3 total = zp_add(zp_cross(points[1], points[2]), zp_add(second, third));

    const zp_vec2 first = zp_to_screen(projection, points[0]);
    paint->origin_x = sample_near(first.x, view->screen.x1);
    paint->origin_y = sample_near(first.y, view->screen.y1);
    const zp_vec3 origin = {paint->origin_x + 0.5 - projection->center.x,
                            paint->origin_y + 0.5 - projection->center.y, 1};
    paint->weight[0] =
        (zp_gradient){(float)second.x, (float)second.y, (float)zp_dot(second, origin)};
    paint->weight[1] = (zp_gradient){(float)third.x, (float)third.y, (float)zp_dot(third, origin)};
    paint->total = (zp_gradient){(float)total.x, (float)total.y, (float)zp_dot(total, origin)};
    return zp_dot(third, points[2]) < 0;
}

static void paint_sprite(const zp_sprite *sprite, zp_paint *paint)
{
    const zp_rgba color = lit(sprite->color, 1);
    const double width = 2 * sprite->half_width, height = 2 * sprite->half_height;
    *paint = (zp_paint){
        .origin_x = (int)sprite->from.x,
        .origin_y = (int)sprite->from.y,
        .total = {0, 0, 1},
        .colors = {color, color, color},
        .uvs = {{0, 1}, {1, 1}, {0, 0}},
        .texture = sprite->texture,
        .sampler = {.filter = sprite->filter},
        .one_color = true,
        .opaque = zp_color_is_opaque(sprite->color),
    };
    const double x = paint->origin_x + 0.5 - sprite->from.x,
                 y = paint->origin_y + 0.5 - sprite->from.y;
    paint->weight[0] = (zp_gradient){(float)(1 / width), 0, (float)(0.5 + x / width)};
    paint->weight[1] = (zp_gradient){0, (float)(1 / height), (float)(0.5 + y / height)};
}

void zp_paint_sibling(const zp_view *view, uint32_t shape, uint32_t triangle, zp_paint *paint)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *polygon = &scene->polygons.items[shape];
    const unsigned flags = file_flags(view, polygon->flags);
    const bool gouraud = is_gouraud(view, polygon);
    const zp_color base = base_color(view, shape, polygon);
    const uint32_t corners[3] = {polygon->first_corner, polygon->first_corner + triangle + 1,
                                 polygon->first_corner + triangle + 2};
    zp_vec3 positions[3];
    for (int i = 0; i < 3; i++)
        positions[i] = scene->positions.items[scene->corners.items[corners[i]]];
    paint->front = find_weights(view, positions, paint);

    float levels[3];
    if (gouraud) {
        const double side =
            polygon->corner_count == 3 ? lit_side(view, paint->front) : paint->light;
        for (int i = 0; i < 3; i++) {
            const zp_vec3 normal = zp_widen(view->normals->of_corner[corners[i]]);
            levels[i] = brightness(view, side * zp_dot(normal, view->light));
        }
    } else {
        levels[0] = levels[1] = levels[2] = (float)paint->light;
    }
    for (int i = 0; i < 3; i++) {
        paint->colors[i] = lit(
            flags & ZP_POLYGON_COLORS ? scene->corner_colors.items[corners[i]] : base, levels[i]);
        paint->uvs[i] =
            flags & ZP_POLYGON_TEXTURED ? scene->corner_uvs.items[corners[i]] : (zp_float2){0, 0};
    }
    paint->opaque = !(polygon->flags & ZP_POLYGON_TRANSLUCENT);
    paint->one_color = !gouraud && !(flags & ZP_POLYGON_COLORS);
    const zp_texture *texture = zp_polygon_texture(view, shape);
    paint->texture = texture ? texture->image : NULL;
    paint->sampler = texture ? texture->sampler : (zp_sampler){0};
}

void zp_paint_triangle(const zp_view *view, uint32_t shape, uint32_t triangle, zp_paint *paint)
{
    if (shape >= view->polygon_count) {
        paint_sprite(zp_view_sprite(view, shape), paint);
        return;
    }
    const zp_polygon *polygon = &view->scene->polygons.items[shape];
    if (!is_gouraud(view, polygon))
        paint->light = flat_brightness(view, polygon);
    else if (polygon->corner_count > 3) /* a sliver in a fan may face either way */
        paint->light = lit_side(view, zp_view_sees_front(view, shape));
    zp_paint_sibling(view, shape, triangle, paint);
}

/* Drops the columns in which a weight is negative all over, and for a sample around. */
static zp_rect where_positive(const zp_paint *paint, const zp_gradient *weight, zp_rect rows)
{
    const double sign = paint->front ? -1 : 1, a = sign * weight->a, b = sign * weight->b;
    const zp_vec2 best = {rows.x0, b > 0 ? rows.y1 + 1 : rows.y0 - 1};
    const double value = sign * zp_paint_value_at(paint, weight, best) + 2 * fabs(a);
    const double width = rows.x1 - rows.x0;
    if (value < 0)
        rows.x0 += a > 0 ? (int)ZP_MIN(-value / a, width) : (int)width;
    else if (a < 0)
        rows.x1 = rows.x0 + (int)ZP_MIN(value / -a + 1, width);
    return rows;
}

zp_rect zp_wedge_bounds(const zp_paint *paint, bool first, bool last, zp_rect rows)
{
    if (!first)
        rows = where_positive(paint, &paint->weight[1], rows);
    return last ? rows : where_positive(paint, &paint->weight[0], rows);
}
