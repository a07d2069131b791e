/* Where one body runs into another there is a crease, although the file has no edge there. It is a
 * border between two cells whose surfaces have the same depth along it. */
#include "core/scene/tables/lies_on.h"
#include "core/view/clip.h"
#include "core/view/lift.h"
#include "core/view/line_styles.h"
#include "vector/strokes/stroker.h"

#define ONE_PLANE 0.9998 /* the cosine of about a degree */

static bool meet_at(const zp_stroker *stroker, const zp_surface *a, const zp_surface *b,
                    zp_vec2 point)
{
    const double nearness = zp_depth_at(&a->depth, point.x, point.y);
    const double slope = fabs(a->depth.a - b->depth.a) + fabs(a->depth.b - b->depth.b);
    return fabs(nearness - zp_depth_at(&b->depth, point.x, point.y)) <=
           ZP_SAME_DEPTH * zp_nearness_per_sample(&stroker->visible->view, nearness) +
               slope / ZP_SUBSAMPLES + zp_surface_depth_error(stroker, a, nearness) +
               zp_surface_depth_error(stroker, b, nearness);
}

static bool is_on_a_side(const zp_view *view, uint32_t polygon, const zp_screen_line *line)
{
    const zp_polygon *own = &view->scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(view->scene, own);
    const double margin = zp_rounding_margin(view, zp_position_error(view->scene, ring, 3),
                                             fmax(line->from_nearness, line->to_nearness));
    for (uint32_t i = 0; i < own->corner_count; i++) {
        zp_projected_segment side;
        if (zp_project_segment(view, ring[i], ring[(i + 1) % own->corner_count], &side) &&
            zp_distance_to_segment(line->from, side.from, side.to) <= margin &&
            zp_distance_to_segment(line->to, side.from, side.to) <= margin)
            return true;
    }
    return false;
}

static bool stroke_crossing(void *user, const zp_border *border, zp_error *error)
{
    zp_stroker *stroker = user;
    const zp_view *view = &stroker->visible->view;
    const zp_surface *a = zp_cell_layer(stroker->visible, border->cells[0], 0);
    const zp_surface *b = zp_cell_layer(stroker->visible, border->cells[1], 0);
    if (a->shape == b->shape || ZP_MAX(a->shape, b->shape) >= view->polygon_count ||
        zp_is_mere_line(stroker, a) || zp_is_mere_line(stroker, b))
        return true;
    const double cosine = zp_cosine_between(&stroker->rule, a->shape, b->shape);
    if (cosine >= (zp_polygons_look_alike(view, a->shape, b->shape) ? stroker->rule.crease_cosine
                                                                    : ONE_PLANE) ||
        !meet_at(stroker, a, b, border->from) || !meet_at(stroker, a, b, border->to))
        return true;
    const zp_screen_line line = {.from = border->from,
                                 .to = border->to,
                                 .from_nearness =
                                     zp_depth_at(&a->depth, border->from.x, border->from.y),
                                 .to_nearness = zp_depth_at(&a->depth, border->to.x, border->to.y),
                                 .style = zp_edge_style(&view->desc, false),
                                 .of_faces = true};
    /* An edge that they share has been judged already. */
    return (is_on_a_side(view, a->shape, &line) && is_on_a_side(view, b->shape, &line)) ||
           ZP_PUSH(stroker->segments, zp_visible_part(&line, 0, 1, line.style.color), error);
}

bool zp_stroke_crossings(zp_stroker *stroker, zp_error *error)
{
    return zp_visit_borders(&stroker->visible->map, stroke_crossing, stroker, error);
}
