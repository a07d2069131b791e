/* Hidden-line removal. Within a cell, a line and a surface are both linear in nearness, so the line
 * goes behind the surface at one point at most. */
#include "core/base/color.h"
#include "core/base/sort.h"
#include "core/view/clip.h"
#include "core/view/line_styles.h"
#include "vector/strokes/stroker.h"

static bool is_own_face(const zp_screen_line *line, const zp_surface *surface)
{
    for (size_t i = 0; line->edge && i < line->edge->polygon_count; i++)
        if (line->edge->polygons[i] == surface->shape)
            return true;
    return false;
}

/* A later face in the plane of an edge's faces covers it, as a decal does. */
static bool is_decal_on(const zp_view *view, const zp_winged_edge *edge, uint32_t shape)
{
    if (!edge || !view->planes || shape >= view->polygon_count)
        return false;
    const uint32_t *plane_of = view->planes->plane_of;
    bool covers = plane_of[shape] != ZP_NONE;
    for (size_t i = 0; i < edge->polygon_count; i++)
        covers &= plane_of[edge->polygons[i]] == plane_of[shape] && edge->polygons[i] < shape;
    return covers;
}

/* How far a surface is in front of the line, less what it gains by reaching beyond its cell. */
static double lead_of(const zp_surface *surface, const zp_screen_line *line, double t)
{
    const zp_vec2 at = zp_between(line->from, line->to, t);
    zp_depth_plane depth = surface->depth;
    depth.c -= ZP_CELL_REACH * (fabs(depth.a) + fabs(depth.b));
    return zp_depth_at(&depth, at.x, at.y) - zp_line_nearness(line, t);
}

/* Narrows an interval to where the line is over a polygon, at least `inset` from its sides. */
static bool narrow_to_polygon(const zp_view *view, uint32_t polygon, const zp_screen_line *line,
                              double inset, zp_interval *over)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    const double inward = zp_view_sees_front(view, polygon) ? -1 : 1; /* y runs down */
    for (uint32_t i = 0; i < own->corner_count; i++) {
        zp_projected_segment side;
        if (!zp_project_segment(view, ring[i], ring[(i + 1) % own->corner_count], &side))
            continue;
        const zp_vec2 a = side.from, b = side.to;
        const double margin = inset * zp_distance_2d(a, b);
        zp_interval_keep_positive(over, inward * zp_twice_area(a, b, line->from) - margin,
                                  inward * zp_twice_area(a, b, line->to) - margin);
    }
    return over->start <= over->end;
}

/* Does the line pass over the inside of a polygon, and not just along it? Cells cannot say: hidden
 * faces cut them too, so a hidden edge may run between two cells of the face that hides it. */
static bool passes_over(const zp_view *view, uint32_t polygon, const zp_screen_line *line)
{
    return narrow_to_polygon(view, polygon, line, ZP_CELL_REACH, &(zp_interval){0, 1});
}

/* Narrows an interval to where the line is behind a surface. False if it never is. */
static bool narrow_to_behind(const zp_stroker *stroker, const zp_surface *surface,
                             const zp_screen_line *line, zp_interval *part)
{
    const zp_visible_set *visible = stroker->visible;
    if (is_own_face(line, surface) || (line->edge && zp_is_mere_line(stroker, surface)))
        return false;
    if (is_decal_on(&visible->view, line->edge, surface->shape))
        return passes_over(&visible->view, surface->shape, line);
    const double at_start = lead_of(surface, line, part->start);
    const double at_end = lead_of(surface, line, part->end);
    const double deepest = at_start > at_end ? part->start : part->end;
    const double lead = fmax(at_start, at_end);
    if (!(lead > 0) ||
        zp_edge_lies_on(stroker, line, surface, zp_line_nearness(line, deepest), lead))
        return false;
    if ((at_start > 0) != (at_end > 0))
        *(at_start > 0 ? &part->end : &part->start) =
            part->start + (part->end - part->start) * at_start / (at_start - at_end);
    return true;
}

static bool has_corner_at(const zp_scene *scene, uint32_t polygon, uint32_t vertex)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    for (uint32_t i = 0; i < own->corner_count; i++)
        if (zp_equal(scene->positions.items[ring[i]], scene->positions.items[vertex]))
            return true;
    return false;
}

/* At a silhouette, the faces round an edge's end are nearly edge-on, and stay in reach of it for a
 * while although they never cover it. */
static bool only_grazes(const zp_visible_set *visible, const zp_cell *cell,
                        const zp_screen_line *line, const zp_interval *part)
{
    const double share = part->end - part->start;
    if (!line->edge || cell->layer_count == 0 || (part->start > 0 && part->end < 1) ||
        share >= 0.5 || share * zp_distance_2d(line->from, line->to) >= 1)
        return false;
    const zp_view *view = &visible->view;
    const uint32_t shape = zp_cell_layer(visible, cell, 0)->shape;
    return shape < view->polygon_count &&
           has_corner_at(view->scene, shape, line->edge->ends[part->start != 0]) &&
           !passes_over(view, shape, line);
}

/* A sliver of a cell can run on far beyond its polygon, between two lines that rounding parts. */
static bool narrow_to_cell(const zp_visible_set *visible, const zp_cell *cell,
                           const zp_screen_line *line, zp_interval *part)
{
    const zp_corner *corners = zp_cell_corners(&visible->map, cell);
    const uint32_t count = cell->outline.count;
    if (!zp_convex_trim(corners, count, ZP_CELL_REACH, line->from, line->to, part))
        return false;
    const uint32_t shape = cell->layer_count > 0 ? zp_cell_layer(visible, cell, 0)->shape : ZP_NONE;
    const zp_extent box = zp_convex_extent(corners, count);
    return shape >= visible->view.polygon_count ||
           zp_convex_area(corners, count) > ZP_ON_LINE * 2 * zp_distance_2d(box.low, box.high) ||
           narrow_to_polygon(&visible->view, shape, line, -ZP_CELL_REACH, part);
}

/* The deeper parts come later, and lie within the earlier ones. */
static bool cross_cell(zp_stroker *stroker, const zp_screen_line *line, const zp_cell *cell,
                       zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const bool blends_in = visible->desc.flatten && !zp_color_is_opaque(line->style.color);
    zp_interval part = {0, 1};
    if ((cell->layer_count == 0 && !blends_in) || !narrow_to_cell(visible, cell, line, &part) ||
        only_grazes(visible, cell, line, &part))
        return true;
    for (uint32_t layers = blends_in ? 0 : 1; layers <= cell->layer_count; layers++) {
        if (layers > 0 &&
            !narrow_to_behind(stroker, zp_cell_layer(visible, cell, layers - 1), line, &part))
            break;
        const zp_vec2 middle = zp_between(line->from, line->to, (part.start + part.end) / 2);
        const zp_line_part colored = {
            part.start, part.end,
            zp_stroke_color(stroker, cell, layers, line->style.color, middle)};
        if (!zp_add_line_part(stroker, colored, error))
            return false;
        if (colored.color == 0)
            break;
    }
    return true;
}

static size_t first_break_from(const zp_stroker *stroker, double t)
{
    size_t low = 0, high = stroker->breaks.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (stroker->breaks.items[middle] < t)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Gives a colour to the piece after each break. The last wins, but no colour wins over hidden. */
static bool color_pieces(zp_stroker *stroker, zp_line_part whole, zp_error *error)
{
    const size_t count = 2 * stroker->line_parts.count + 2;
    if (!ZP_RESERVE(stroker->breaks, count, error) || !ZP_RESERVE(stroker->colors, count, error))
        return false;
    double *breaks = stroker->breaks.items;
    for (size_t i = 0; i < count; i += 2) {
        const zp_line_part *part = i > 0 ? &stroker->line_parts.items[i / 2 - 1] : &whole;
        breaks[i] = ZP_CLAMP(part->start, whole.start, whole.end);
        breaks[i + 1] = ZP_CLAMP(part->end, whole.start, whole.end);
        stroker->colors.items[i] = stroker->colors.items[i + 1] = whole.color;
    }
    stroker->breaks.count = count;
    zp_sort_numbers(breaks, count);
    for (size_t i = 0; i < stroker->line_parts.count; i++) {
        const zp_line_part *part = &stroker->line_parts.items[i];
        for (size_t at = first_break_from(stroker, part->start);
             at + 1 < count && breaks[at] < part->end; at++)
            if (stroker->colors.items[at] != 0 || part->color == ZP_NO_LINE)
                stroker->colors.items[at] = part->color;
    }
    return true;
}

static bool keep_part(zp_stroker *stroker, const zp_screen_line *line, zp_line_part part,
                      zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const bool hidden = part.color == 0;
    if (part.color == ZP_NO_LINE ||
        !(hidden ? line->role.dashed && visible->dash_hidden : line->role.solid))
        return true;
    zp_visible_segment segment = zp_visible_part(line, part.start, part.end, part.color);
    if (hidden) {
        const zp_line_style style = line->of_faces ? zp_hidden_edge_style(&visible->view.desc)
                                                   : zp_hidden_line_style(line->style);
        segment.item = (zp_item){.kind = ZP_ITEM_DASHES,
                                 .color = style.color | (visible->desc.flatten ? 0xff000000 : 0),
                                 .size = (float)style.width};
        segment.is_outline = false;
    }
    return ZP_PUSH(stroker->segments, segment, error);
}

/* Joins pieces of one colour. One that is too short goes with its neighbour, as does an end of
 * `whole` that was not judged. */
static bool keep_pieces(zp_stroker *stroker, const zp_screen_line *line, zp_interval whole,
                        zp_error *error)
{
    const double *breaks = stroker->breaks.items;
    const zp_color *colors = stroker->colors.items;
    const size_t last = stroker->breaks.count - 1;
    const double length = zp_distance_2d(line->from, line->to);
    const double shortest = fmin(ZP_SHORTEST_PART / length, (breaks[last] - breaks[0]) / 4);

    zp_line_part kept = {whole.start, whole.end, 0};
    bool any = false;
    for (size_t first = 0, end; first < last; first = end) {
        for (end = first + 1; end < last && colors[end] == colors[first];)
            end++;
        if (breaks[end] - breaks[first] < shortest || (any && colors[first] == kept.color))
            continue;
        if (any &&
            !keep_part(stroker, line, (zp_line_part){kept.start, breaks[first], kept.color}, error))
            return false;
        kept = (zp_line_part){any ? breaks[first] : kept.start, kept.end, colors[first]};
        any = true;
    }
    if (!any)
        kept.color = colors[last / 2];
    return keep_part(stroker, line, kept, error);
}

static bool shows_anywhere(const zp_stroker *stroker)
{
    for (size_t i = 0; i + 1 < stroker->breaks.count; i++)
        if (stroker->colors.items[i] != 0 &&
            stroker->breaks.items[i] < stroker->breaks.items[i + 1])
            return true;
    return false;
}

bool zp_stroke_thin(zp_stroker *stroker, const zp_screen_line *line, zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const double width = visible->view.desc.width, height = visible->view.desc.height;
    const zp_corner frame[] = {
        {.at = {0, 0}}, {.at = {width, 0}}, {.at = {width, height}}, {.at = {0, height}}};
    zp_interval framed = {0, 1};
    if ((!line->role.solid && !visible->dash_hidden) ||
        !zp_convex_trim(frame, 4, 0, line->from, line->to, &framed))
        return true;

    stroker->line_parts.count = 0;
    zp_interval judged = framed;
    if (!zp_find_nearby_cells(stroker, line, &judged, error))
        return false;
    for (size_t i = 0; i < stroker->nearby.count; i++)
        if (!cross_cell(stroker, line, &visible->map.cells.items[stroker->nearby.items[i]], error))
            return false;
    const zp_line_part whole = {judged.start, judged.end, line->style.color};
    if (!color_pieces(stroker, whole, error))
        return false;
    if (line->margin > 0 && (visible->dash_hidden || shows_anywhere(stroker)) &&
        !(zp_judge_by_flanks(stroker, line, error) && color_pieces(stroker, whole, error)))
        return false;
    return keep_pieces(stroker, line, framed, error);
}
