/* Whether a polygon covers a pixel's centre, misses it, or has an edge so close that rounding
 * decides. Close means inside a thin pyramid round the ray, which needs no clipping. */
#include "base/vec2.h"
#include "compare/judge.h"
#include "scene/rounding.h"

/* The part of an edge that is left, as shares of the way along it. */
typedef struct edge_part {
    double start, end;
} edge_part;

/* Keeps the part where a linear function, with these values at the ends, is not negative. */
static void keep_inside(edge_part *part, double at_from, double at_to)
{
    if (at_from < 0 && at_to < 0)
        part->end = -1;
    else if (at_from < 0)
        part->start = fmax(part->start, at_from / (at_from - at_to));
    else if (at_to < 0)
        part->end = fmin(part->end, at_from / (at_from - at_to));
}

/* In eye space's x and y. */
static double sideways_error(const zp_view *view, const zp_judged_polygon *polygon, zp_vec3 corner)
{
    return view->focal * (polygon->edge_error + ZP_ARITHMETIC_ERROR * fabs(corner.z)) +
           ZP_ARITHMETIC_ERROR * (fabs(corner.x) + fabs(corner.y));
}

/* How far a corner is from the ray in x and y, and how far still counts as close. */
typedef struct corner_offset {
    double x, y, reach;
} corner_offset;

static corner_offset offset_of(const zp_view *view, const zp_judged_polygon *polygon,
                               zp_vec3 corner, zp_vec2 at)
{
    const double w = zp_eye_w(&view->lens, corner);
    return (corner_offset){corner.x - at.x * w, corner.y - at.y * w,
                           ZP_SNAP_DISTANCE * w + sideways_error(view, polygon, corner)};
}

static edge_part part_near_row(corner_offset from, corner_offset to)
{
    edge_part part = {0, 1};
    keep_inside(&part, from.reach - from.y, to.reach - to.y);
    keep_inside(&part, from.reach + from.y, to.reach + to.y);
    return part;
}

bool zp_edge_passes_by(const zp_view *view, const zp_judged_polygon *polygon,
                       const zp_eye_edge *edge, int x, int y)
{
    const zp_vec2 at = zp_ray_through(view, x, y).at;
    const corner_offset from = offset_of(view, polygon, edge->from, at);
    const corner_offset to = offset_of(view, polygon, edge->to, at);
    edge_part part = part_near_row(from, to);
    keep_inside(&part, from.reach - from.x, to.reach - to.x);
    keep_inside(&part, from.reach + from.x, to.reach + to.x);
    return part.start <= part.end;
}

const zp_judged_polygon *zp_judge_recall_row(zp_judge *judge, uint32_t polygon, int y)
{
    const zp_view *view = judge->view;
    zp_judged_polygon *known = zp_judge_recall(judge, polygon);
    if (known->row == y)
        return known;
    known->row = y;
    known->edges.count = 0;
    const zp_polygon *own = &view->scene->polygons.items[polygon];
    const zp_vec2 at = zp_ray_through(view, 0, y).at;
    zp_eye_edge edge = {.to = zp_corner_in_eye_space(view, own, own->corner_count - 1u)};
    corner_offset to = offset_of(view, known, edge.to, at);
    for (uint32_t corner = 0; corner < own->corner_count; corner++) {
        const corner_offset from = to;
        edge = (zp_eye_edge){edge.to, zp_corner_in_eye_space(view, own, corner)};
        to = offset_of(view, known, edge.to, at);
        const bool close =
            (from.y > 0) != (to.y > 0) || fabs(from.y) <= from.reach || fabs(to.y) <= to.reach;
        if (close && !ZP_PUSH(known->edges, edge, &judge->error))
            break;
    }
    return known;
}

zp_span zp_possible_span(const zp_view *view, const zp_judged_polygon *polygon)
{
    const zp_vec2 at = {0, zp_ray_through(view, 0, polygon->row).at.y};
    double left = INFINITY, right = -INFINITY;
    for (size_t i = 0; i < polygon->edges.count; i++) {
        const zp_eye_edge *edge = &polygon->edges.items[i];
        const edge_part part = part_near_row(offset_of(view, polygon, edge->from, at),
                                             offset_of(view, polygon, edge->to, at));
        const double error =
            sideways_error(view, polygon, edge->from) + sideways_error(view, polygon, edge->to);
        for (int end = 0; end < 2; end++) {
            const zp_vec3 point = zp_lerp(edge->from, edge->to, end ? part.end : part.start);
            const double w = zp_eye_w(&view->lens, point);
            if (!(w > 0) || part.start > part.end) /* it crosses the row behind the eye */
                return (zp_span){polygon->row, 0, view->screen.x1};
            left = fmin(left, (point.x - error) / w);
            right = fmax(right, (point.x + error) / w);
        }
    }
    const zp_rect pixels = zp_rect_around((zp_vec2){view->lens.center.x + left, 0},
                                          (zp_vec2){view->lens.center.x + right, 0}, view->screen);
    return (zp_span){polygon->row, pixels.x0, pixels.x1};
}

zp_cover zp_polygon_cover(zp_judge *judge, uint32_t polygon, int x, int y)
{
    const zp_view *view = judge->view;
    const zp_judged_polygon *known = zp_judge_recall_row(judge, polygon, y);
    const zp_vec2 at = zp_ray_through(view, x, y).at;
    bool inside = false;
    for (size_t i = 0; i < known->edges.count; i++) {
        const zp_eye_edge *edge = &known->edges.items[i];
        if (zp_edge_passes_by(view, known, edge, x, y))
            return ZP_COVER_DOUBTFUL;
        zp_row_crossing crossing;
        inside ^= zp_edge_crosses_row(&view->lens, edge->from, edge->to, at.y, &crossing) &&
                  crossing.x > at.x * crossing.w;
    }
    if (!inside || (view->desc.cull_back && !zp_view_sees_front(view, polygon)))
        return ZP_COVER_NONE;
    return zp_clip_cover(judge, polygon, x, y);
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
        return zp_polygon_cover(judge, polygon, x, y) == ZP_COVER_DOUBTFUL;
    zp_draw_list *pieces = &judge->pieces;
    zp_draw_list_clear(pieces);
    return judged->desc.backend->pieces_of(judged->state, judge->view, polygon, pieces,
                                           &judge->error) &&
           pieces->pieces.count > 1 && any_edge_passes_by(pieces, x, y);
}
