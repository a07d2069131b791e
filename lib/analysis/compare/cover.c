/* Whether a polygon covers a pixel's centre, misses it, or has an edge so close that rounding
 * decides. Close means inside a thin pyramid round the ray, which needs no clipping. */
#include "analysis/compare/judge.h"
#include "core/base/clipping.h"
#include "core/scene/ranges.h"
#include "core/scene/rounding.h"

/* In eye space's x and y. */
static double sideways_error(const zp_view *view, const zp_polygon_row *row, zp_vec3 corner)
{
    return view->focal * (row->error + ZP_ARITHMETIC_ERROR * fabs(corner.z)) +
           ZP_ARITHMETIC_ERROR * (fabs(corner.x) + fabs(corner.y));
}

/* How far a corner is from the ray in x and y, and how far still counts as close. */
typedef struct corner_offset {
    double x, y, epsilon;
} corner_offset;

static corner_offset offset_of(const zp_view *view, const zp_polygon_row *row, zp_vec3 corner,
                               zp_vec2 at)
{
    const double w = zp_eye_w(&view->projection, corner);
    return (corner_offset){corner.x - at.x * w, corner.y - at.y * w,
                           ZP_SNAP_DISTANCE * w + sideways_error(view, row, corner)};
}

static zp_interval part_near_row(corner_offset from, corner_offset to)
{
    zp_interval part = {0, 1};
    zp_interval_keep_positive(&part, from.epsilon - from.y, to.epsilon - to.y);
    zp_interval_keep_positive(&part, from.epsilon + from.y, to.epsilon + to.y);
    return part;
}

bool zp_edge_passes_by(const zp_view *view, const zp_polygon_row *row, const zp_row_edge *edge,
                       int x)
{
    if (x < edge->x0 || x >= edge->x1)
        return false;
    const zp_vec2 at = zp_ray_through(view, x, row->y).at;
    const corner_offset from = offset_of(view, row, edge->ends.from, at);
    const corner_offset to = offset_of(view, row, edge->ends.to, at);
    zp_interval part = part_near_row(from, to);
    zp_interval_keep_positive(&part, from.epsilon - from.x, to.epsilon - to.x);
    zp_interval_keep_positive(&part, from.epsilon + from.x, to.epsilon + to.x);
    return part.start <= part.end;
}

/* The pixels of the row that `part` of the edge may pass by: all, if it is behind the eye. */
static zp_rect pixels_near(const zp_view *view, const zp_polygon_row *row, zp_eye_edge ends,
                           zp_interval part)
{
    const double error = sideways_error(view, row, ends.from) + sideways_error(view, row, ends.to);
    double left = INFINITY, right = -INFINITY;
    for (int end = 0; end < 2; end++) {
        const zp_vec3 point = zp_lerp(ends.from, ends.to, end ? part.end : part.start);
        const double w = zp_eye_w(&view->projection, point);
        if (!(w > 0) || part.start > part.end)
            return view->screen;
        left = ZP_MIN(left, (point.x - error) / w);
        right = ZP_MAX(right, (point.x + error) / w);
    }
    return zp_rect_around((zp_vec2){view->projection.center.x + left, 0},
                          (zp_vec2){view->projection.center.x + right, 0}, view->screen);
}

static void find_edges(zp_judge *judge, const zp_polygon *polygon, zp_polygon_row *row)
{
    const zp_view *view = judge->view;
    const zp_vec2 at = zp_ray_through(view, 0, row->y).at;
    zp_eye_edge ends = {.to = zp_corner_in_eye_space(view, polygon, polygon->corner_count - 1u)};
    corner_offset to = offset_of(view, row, ends.to, at);
    for (uint32_t corner = 0; corner < polygon->corner_count; corner++) {
        const corner_offset from = to;
        ends = (zp_eye_edge){ends.to, zp_corner_in_eye_space(view, polygon, corner)};
        to = offset_of(view, row, ends.to, at);
        row->near_clip_plane |= ends.to.z <= view->projection.near + row->error ||
                                ends.to.z >= view->projection.far - row->error;
        if ((from.y > 0) == (to.y > 0) && fabs(from.y) > from.epsilon && fabs(to.y) > to.epsilon)
            continue;
        const zp_rect pixels = pixels_near(view, row, ends, part_near_row(from, to));
        zp_row_edge edge = {.ends = ends, .x0 = pixels.x0, .x1 = pixels.x1};
        edge.crosses =
            zp_edge_crosses_row(&view->projection, ends.from, ends.to, at.y, &edge.crossing);
        if (!ZP_PUSH(row->edges, edge, &judge->error))
            return;
    }
}

const zp_polygon_row *zp_polygon_in_row(zp_judge *judge, uint32_t polygon, int y)
{
    zp_polygon_row *row = &judge->recent_rows[polygon % ZP_COUNT_OF(judge->recent_rows)];
    if (row->cache_key == polygon + 1 && row->y == y)
        return row;
    const zp_scene *scene = judge->view->scene;
    const zp_box box = zp_polygon_bounds(scene, polygon);
    const double largest = ZP_MAX(zp_largest_magnitude(box.min), zp_largest_magnitude(box.max));
    *row = (zp_polygon_row){polygon + 1, y, ZP_ARITHMETIC_ERROR * largest, .edges = row->edges};
    row->edges.count = 0;
    find_edges(judge, &scene->polygons.items[polygon], row);
    return row;
}

zp_cover zp_polygon_cover(zp_judge *judge, uint32_t polygon, int x, int y)
{
    const zp_view *view = judge->view;
    const zp_polygon_row *row = zp_polygon_in_row(judge, polygon, y);
    const double at = x + 0.5 - view->projection.center.x;
    bool inside = false;
    for (size_t i = 0; i < row->edges.count; i++) {
        const zp_row_edge *edge = &row->edges.items[i];
        if (zp_edge_passes_by(view, row, edge, x))
            return ZP_COVER_AMBIGUOUS;
        inside ^= edge->crosses && edge->crossing.x > at * edge->crossing.w;
    }
    if (!inside || (view->desc.cull_back && !zp_view_sees_front(view, polygon)))
        return ZP_COVER_NONE;
    return row->near_clip_plane ? zp_clip_cover(judge, polygon, x, y) : ZP_COVER_CERTAIN;
}

static bool any_edge_passes_by(const zp_draw_list *list, int x, int y)
{
    const zp_vec2 center = {x + 0.5, y + 0.5};
    for (size_t i = 0; i < list->pieces.count; i++) {
        const zp_vec2 *points = zp_piece_points(list, &list->pieces.items[i]);
        const size_t count = list->pieces.items[i].point_count;
        for (size_t k = 0; k < count; k++)
            if (zp_distance_to_segment(center, points[k], points[(k + 1) % count]) <=
                ZP_SNAP_DISTANCE)
                return true;
    }
    return false;
}

/* A back end that does not say where it cuts may have put a corner anywhere on an edge. */
bool zp_is_on_cut(zp_judge *judge, uint32_t polygon, int x, int y)
{
    const zp_renderer *judged = judge->judged;
    if (polygon == ZP_NONE || !judged || !judged->desc.backend->cuts_polygons)
        return false;
    if (!judged->desc.backend->pieces_of)
        return zp_polygon_cover(judge, polygon, x, y) == ZP_COVER_AMBIGUOUS;
    zp_draw_list *pieces = &judge->pieces;
    zp_draw_list_clear(pieces);
    return judged->desc.backend->pieces_of(judged->state, judge->view, polygon, pieces,
                                           &judge->error) &&
           pieces->pieces.count > 1 && any_edge_passes_by(pieces, x, y);
}
