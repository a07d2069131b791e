/* Fill pieces: the pieces of a draw list that fill areas, each within one surface. */
#include "vector/drawing/visible_set.h"

#include <string.h>

#include "core/view/paint.h"
#include "core/view/sprites.h"
#include "vector/visible/convex.h"

enum { MAX_CORNERS = 64 }; /* cutting one piece out of the map costs the square of this */

typedef struct fill_pieces {
    zp_draw_list *list;
    zp_corner_array corners;
    ZP_ARRAY(zp_vec2) points;
} fill_pieces;

/* Lines, points and labels become strokes and text instead. */
static bool fills_area(const zp_view *view, uint32_t shape)
{
    if (shape < view->polygon_count)
        return true;
    const uint32_t mark = zp_view_sprite(view, shape)->mark;
    return mark != ZP_NONE && view->scene->marks.items[mark].kind == ZP_MARK_BILLBOARD;
}

static bool is_one_paint(const zp_view *view, uint32_t shape)
{
    zp_color color;
    return zp_paint_triangle_count(view, shape) == 1 || zp_shape_color(view, shape, &color);
}

static bool keep_triangle(fill_pieces *all, uint32_t shape, uint32_t triangle, zp_convex part,
                          zp_error *error)
{
    if (part.count < 3)
        return true;
    if (!ZP_RESERVE(all->points, part.count, error))
        return false;
    for (uint32_t i = 0; i < part.count; i++)
        all->points.items[i] = all->corners.items[part.first + i].at;
    if (!zp_draw_list_add_outline(all->list, shape, all->points.items, part.count, error))
        return false;
    all->list->pieces.items[all->list->pieces.count - 1].fragment = triangle;
    return true;
}

static bool fan_triangle_has_area(const zp_scene *scene, uint32_t shape, uint32_t triangle,
                                  double least)
{
    const uint32_t *ring = zp_polygon_vertices(scene, &scene->polygons.items[shape]);
    const uint32_t corners[] = {ring[0], ring[triangle + 1], ring[triangle + 2]};
    return zp_length(zp_ring_normal(scene->positions.items, corners, 3)) > least;
}

/* The side from a triangle's first corner to its last. `nearby` is any point on its polygon. */
static zp_line last_side(const zp_paint *paint, zp_vec2 nearby)
{
    const zp_gradient *weight = &paint->weight[0];
    const zp_line line = zp_line_where_zero(weight->a, weight->b,
                                            zp_paint_value_at(paint, weight, (zp_vec2){0, 0}), 0);
    return zp_paint_value_at(paint, &paint->total, nearby) < 0 ? zp_line_reversed(line) : line;
}

/* Colour varies evenly only within each triangle of a polygon's fan, so cut those off in turn. */
static bool add_fan(const zp_view *view, const zp_piece *piece, const zp_vec2 *points,
                    fill_pieces *all, zp_error *error)
{
    const zp_scene *scene = view->scene;
    const double least =
        1e-9 * zp_length(zp_polygon_normal(scene, &scene->polygons.items[piece->shape]));
    uint32_t last = zp_paint_triangle_count(view, piece->shape) - 1;
    while (last > 0 && !fan_triangle_has_area(scene, piece->shape, last, least))
        last--;

    zp_convex rest;
    all->corners.count = 0;
    if (!zp_convex_from_points(&all->corners, points, piece->point_count, 0, &rest, error))
        return false;
    for (uint32_t triangle = 0; triangle < last && rest.count > 0; triangle++) {
        if (!fan_triangle_has_area(scene, piece->shape, triangle, least))
            continue;
        zp_paint paint;
        zp_paint_triangle(view, piece->shape, triangle, &paint);
        const zp_line side =
            last_side(&paint, zp_convex_middle(&all->corners.items[rest.first], rest.count));
        zp_convex part;
        if (!zp_convex_split(&all->corners, rest, &side, &part, &rest, error) ||
            !keep_triangle(all, piece->shape, triangle, part, error))
            return false;
    }
    return keep_triangle(all, piece->shape, last, rest, error);
}

/* Slices from the first corner. */
static bool add_slices(zp_piece piece, fill_pieces *all, zp_error *error)
{
    zp_vec2 slice[MAX_CORNERS];
    for (uint32_t first = 1; first + 1 < piece.point_count; first += MAX_CORNERS - 2) {
        const zp_vec2 *points = zp_piece_points(all->list, &piece);
        const size_t count = ZP_MIN(piece.point_count - first, MAX_CORNERS - 1);
        slice[0] = points[0];
        memcpy(&slice[1], &points[first], count * sizeof *points);
        if (!zp_draw_list_add_outline(all->list, piece.shape, slice, count + 1, error))
            return false;
        all->list->pieces.items[all->list->pieces.count - 1].fragment = 0;
    }
    return true;
}

bool zp_make_fill_pieces(const zp_view *view, bool colored, zp_draw_list *order, zp_draw_list *list,
                         zp_error *error)
{
    fill_pieces all = {.list = list};
    list->points = order->points;
    memset(&order->points, 0, sizeof order->points);
    bool ok = ZP_RESERVE(list->pieces, order->pieces.count, error);
    for (size_t i = 0; ok && i < order->pieces.count; i++) {
        zp_piece piece = order->pieces.items[i];
        piece.fragment = 0;
        if (!fills_area(view, piece.shape))
            continue;
        if (colored && !is_one_paint(view, piece.shape))
            ok = add_fan(view, &piece, zp_piece_points(list, &piece), &all, error);
        else if (piece.point_count > MAX_CORNERS)
            ok = add_slices(piece, &all, error);
        else
            ok = ZP_PUSH(list->pieces, piece, error);
    }
    free(all.corners.items);
    free(all.points.items);
    return ok;
}
