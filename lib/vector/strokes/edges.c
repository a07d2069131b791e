/* Strokes for the edges of faces: all of them, or for line art those that give a body its shape. */
#include "core/scene/tables/lies_on.h"
#include "core/view/clip.h"
#include "core/view/lift.h"
#include "core/view/line_styles.h"
#include "vector/strokes/stroker.h"

static bool is_any_drawn(const zp_view *view, const zp_winged_edge *edge)
{
    for (size_t i = 0; i < edge->polygon_count; i++)
        if (!view->desc.cull_back || zp_view_sees_front(view, edge->polygons[i]))
            return true;
    return false;
}

/* An edge is painted with the last of its faces, or else is a little nearer than they are. */
static double nearness_of(const zp_visible_set *visible, const zp_winged_edge *edge, double depth)
{
    if (visible->ranks) {
        uint32_t last = 0;
        for (size_t i = 0; i < edge->polygon_count; i++)
            last = ZP_MAX(last, visible->ranks[edge->polygons[i]]);
        return last + 0.5;
    }
    const double nearness = zp_nearness(&visible->view.projection, depth);
    return nearness + ZP_SAME_DEPTH * zp_nearness_per_sample(&visible->view, nearness);
}

/* The ends are in eye space. False if none of it is in view. */
static bool place_line(const zp_visible_set *visible, const zp_winged_edge *edge, zp_vec3 from,
                       zp_vec3 to, zp_screen_line *line)
{
    const zp_view *view = &visible->view;
    if (!zp_clip_segment(&view->projection, &from, &to))
        return false;
    *line = (zp_screen_line){.from = zp_to_screen(&view->projection, from),
                             .to = zp_to_screen(&view->projection, to),
                             .from_nearness = nearness_of(visible, edge, from.z),
                             .to_nearness = nearness_of(visible, edge, to.z),
                             .style = zp_edge_style(&view->desc, edge->role.outline),
                             .role = edge->role,
                             .of_faces = true};
    line->role.solid &= is_any_drawn(view, edge);
    return true;
}

static bool stroke_edge(zp_stroker *stroker, const zp_winged_edge *edge, bool may_be_flush,
                        zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    const zp_vec3 from =
        zp_to_eye_space(&view->projection, view->scene->positions.items[edge->ends[0]]);
    const zp_vec3 to =
        zp_to_eye_space(&view->projection, view->scene->positions.items[edge->ends[1]]);
    zp_screen_line line;
    if (!place_line(stroker->visible, edge, zp_lerp(from, to, edge->part.start),
                    edge->part.end < 1 ? zp_lerp(from, to, edge->part.end) : to, &line))
        return true;
    line.edge = edge;
    line.error = zp_position_error(view->scene, edge->ends, 2);
    if (may_be_flush)
        line.margin =
            zp_rounding_margin(view, line.error, fmax(line.from_nearness, line.to_nearness));
    return zp_stroke_thin(stroker, &line, error);
}

static bool stroke_feature_edge(void *user, const zp_winged_edge *edge, zp_error *error)
{
    zp_stroker *stroker = user;
    return stroke_edge(stroker, edge, !stroker->visible->ranks, error);
}

static bool stroke_every_edge(zp_stroker *stroker, zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    const zp_edges *edges = zp_scene_edges(view->scene, view->desc.threads, error);
    bool ok = edges != NULL;
    for (size_t i = 0; ok && i < edges->count; i++) {
        const zp_edge *own = &edges->items[i];
        const bool is_rim = own->polygons[1] == ZP_NONE;
        const bool outline =
            is_rim || zp_edge_folds_back(own, zp_view_sees_front(view, own->polygons[0]),
                                         zp_view_sees_front(view, own->polygons[1]));
        const zp_winged_edge edge = {
            {own->from, own->to}, {0, 1}, own->polygons, is_rim ? 1 : 2, {true, true, outline}};
        ok = stroke_edge(stroker, &edge, false, error);
    }
    return ok;
}

/* Where the near plane, or with a `sign` of -1 the far one, goes through a polygon. */
static bool stroke_cut(zp_stroker *stroker, uint32_t polygon, double depth, double sign,
                       zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    const zp_polygon *own = &view->scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(view->scene, own);
    const zp_vec3 *positions = view->scene->positions.items;
    zp_vec3 ends[2],
        before = zp_to_eye_space(&view->projection, positions[ring[own->corner_count - 1]]);
    int count = 0;
    for (uint32_t i = 0; i < own->corner_count; i++) {
        const zp_vec3 corner = zp_to_eye_space(&view->projection, positions[ring[i]]);
        if ((sign * (before.z - depth) < 0) != (sign * (corner.z - depth) < 0)) {
            zp_vec3 *end = &ends[count++ > 0];
            *end = zp_lerp(before, corner, (depth - before.z) / (corner.z - before.z));
            end->z = depth;
        }
        before = corner;
    }
    const zp_winged_edge cut = {
        .polygons = &polygon, .polygon_count = 1, .role = {true, true, true}};
    zp_screen_line line;
    return count < 2 || !place_line(stroker->visible, &cut, ends[0], ends[1], &line) ||
           zp_stroke_thin(stroker, &line, error);
}

static bool stroke_cuts(zp_stroker *stroker, zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    const zp_view_projection *projection = &view->projection;
    const bool near_cuts = view->nearest_depth <= projection->near &&
                           (!projection->perspective || view->desc.camera.near > 0);
    const bool far_cuts = view->farthest_depth >= projection->far;
    for (uint32_t i = 0; i < view->polygon_count; i++)
        if ((near_cuts && !stroke_cut(stroker, i, projection->near, 1, error)) ||
            (far_cuts && !stroke_cut(stroker, i, projection->far, -1, error)))
            return false;
    return true;
}

bool zp_stroke_edges(zp_stroker *stroker, zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    if (!visible->ranks && !zp_find_surface_planes(stroker, error))
        return false;
    if ((visible->edges || !visible->desc.line_art) && !stroke_every_edge(stroker, error))
        return false;
    return !visible->desc.line_art ||
           (zp_line_rule_init(&stroker->rule, &visible->view, visible->desc.crease_angle, error) &&
            zp_visit_feature_edges(&stroker->rule, stroke_feature_edge, stroker, error) &&
            stroke_cuts(stroker, error) && (visible->ranks || zp_stroke_crossings(stroker, error)));
}
