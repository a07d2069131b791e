/* Looks a little to both sides of an edge. If the picture shows one smooth surface there, the edge
 * is no line: either it lies flush in that surface, as where solids overlap, or it is behind it,
 * and shows only through a crack that rounding has left. */
#include "core/scene/tables/lies_on.h"
#include "core/view/lift.h"
#include "vector/strokes/stroker.h"

#define NO_STEP 1e-3     /* pixels */
#define LONGEST_STUB 8.0 /* margins; a side is lost from view a little before the line is */

typedef enum placing { ABOVE, FLUSH, BENEATH } placing;

/* The polygon that shows beside part of a line. */
typedef struct zp_flank {
    zp_interval part;
    uint32_t polygon;
    placing line; /* in relation to its plane */
} zp_flank;

static placing placing_at(const zp_stroker *stroker, const zp_screen_line *line, double t,
                          const zp_surface *surface)
{
    const zp_view *view = &stroker->visible->view;
    const zp_surface_plane *own = zp_plane_of_surface(stroker, surface);
    const double lifted = zp_line_nearness(line, t);
    const double depth =
        zp_view_eye_depth(view, lifted - ZP_SAME_DEPTH * zp_nearness_per_sample(view, lifted));
    const zp_vec3 point = zp_view_unproject(view, zp_between(line->from, line->to, t), depth);
    const double pixel = (view->projection.perspective ? depth : 1) / view->focal;
    const double height = zp_plane_distance(&own->plane, point), gap = fabs(height);
    if (gap <= NO_STEP * pixel ||
        (gap <= own->error + line->error &&
         gap <= zp_contact_error(view->scene, surface->shape, own->plane.normal, line->edge->ends)))
        return FLUSH;
    return height * stroker->rule.facings[surface->shape] < -pixel ? BENEATH : ABOVE;
}

static int by_start(const void *left, const void *right)
{
    const zp_flank *a = left, *b = right;
    return a->part.start != b->part.start ? ZP_COMPARE(a->part.start, b->part.start)
                                          : ZP_COMPARE(a->polygon, b->polygon);
}

/* Appends those on the right or, with a `sign` of -1, on the left. */
static bool list_flanks(zp_stroker *stroker, const zp_screen_line *line, double sign,
                        zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const zp_vec2 along = zp_direction_2d(zp_sub_2d(line->to, line->from));
    const zp_vec2 shift = {along.y * sign * line->margin, -along.x * sign * line->margin};
    const size_t first = stroker->flanks.count;
    for (size_t i = 0; i < stroker->nearby.count; i++) {
        const zp_cell *cell = &visible->map.cells.items[stroker->nearby.items[i]];
        if (cell->layer_count == 0)
            continue;
        const zp_surface *surface = zp_cell_layer(visible, cell, 0);
        zp_flank flank = {{0, 1}, surface->shape, ABOVE};
        if (surface->shape >= visible->view.polygon_count ||
            !zp_convex_trim(zp_cell_corners(&visible->map, cell), cell->outline.count, 0,
                            zp_sub_2d(line->from, shift), zp_sub_2d(line->to, shift), &flank.part))
            continue;
        flank.line = placing_at(stroker, line, flank.part.start, surface);
        if (flank.line != ABOVE &&
            flank.line == placing_at(stroker, line, flank.part.end, surface) &&
            !ZP_PUSH(stroker->flanks, flank, error))
            return false;
    }
    if (stroker->flanks.count > first)
        qsort(&stroker->flanks.items[first], stroker->flanks.count - first, sizeof(zp_flank),
              by_start);
    return true;
}

/* Parts from `first` on are of this pass. */
static bool add_part(zp_stroker *stroker, const zp_screen_line *line, size_t first,
                     zp_line_part part, zp_error *error)
{
    const double length = zp_distance_2d(line->from, line->to);
    const double stub = part.color == ZP_NO_LINE ? LONGEST_STUB * line->margin / length : 0;
    part.start = part.start < stub ? 0 : part.start;
    part.end = part.end > 1 - stub ? 1 : part.end;
    if (stroker->line_parts.count > first) {
        zp_line_part *last = &stroker->line_parts.items[stroker->line_parts.count - 1];
        if (last->color == part.color && part.start - last->end < stub) {
            last->end = fmax(last->end, part.end);
            return true;
        }
    }
    return ZP_PUSH(stroker->line_parts, part, error);
}

bool zp_judge_by_flanks(zp_stroker *stroker, const zp_screen_line *line, zp_error *error)
{
    const size_t first = stroker->line_parts.count;
    stroker->flanks.count = 0;
    if (!list_flanks(stroker, line, 1, error))
        return false;
    const size_t on_right = stroker->flanks.count;
    if (on_right > 0 && !list_flanks(stroker, line, -1, error))
        return false;
    for (size_t right = 0, left = on_right; right < on_right && left < stroker->flanks.count;) {
        const zp_flank *a = &stroker->flanks.items[right], *b = &stroker->flanks.items[left];
        const zp_line_part both = {fmax(a->part.start, b->part.start),
                                   fmin(a->part.end, b->part.end),
                                   a->line == FLUSH ? ZP_NO_LINE : 0};
        if (both.start < both.end && a->line == b->line &&
            zp_cosine_between(&stroker->rule, a->polygon, b->polygon) >=
                stroker->rule.crease_cosine &&
            zp_polygons_look_alike(&stroker->visible->view, a->polygon, b->polygon) &&
            !add_part(stroker, line, first, both, error))
            return false;
        (*(a->part.end < b->part.end ? &right : &left))++;
    }
    return true;
}
