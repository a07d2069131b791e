/* Hidden-line removal. Within a cell, a line and a surface are both linear in nearness, so the line
 * goes behind the surface at one point at most. */
#include "core/base/sort.h"
#include "core/view/clip.h"
#include "core/view/sprites.h"
#include "vector/drawing/ink.h"

/* In pixels. */
#define REACH 1e-3    /* a cell judges this far beyond itself, so that no line slips between two */
#define SHORTEST 0.05 /* less of a line than this is rounding where it touches something */

/* A part of the line that does not simply have its own colour; 0 if it is hidden. */
typedef struct zp_stretch {
    double start, end;
    zp_color color;
} zp_stretch;

static double nearness_at(const zp_pen *pen, double t)
{
    return pen->from_nearness + (pen->to_nearness - pen->from_nearness) * t;
}

zp_dab zp_dab_of(const zp_pen *pen, double start, double end, zp_color color)
{
    return (zp_dab){
        .item = {.kind = ZP_ITEM_STROKE, .color = color, .size = pen->width},
        .from = zp_between(pen->from, pen->to, start),
        .to = end < 1 ? zp_between(pen->from, pen->to, end) : pen->to,
        .reach = {pen->width / 2, pen->width / 2},
        .from_nearness = nearness_at(pen, start),
        .to_nearness = nearness_at(pen, end),
    };
}

static bool is_own_face(const zp_pen *pen, const zp_surface *surface)
{
    return pen->edge &&
           (pen->edge->polygons[0] == surface->shape || pen->edge->polygons[1] == surface->shape);
}

/* A later face in the plane of an edge's faces covers it, as a decal does. */
static bool is_decal_on(const zp_view *view, const zp_edge *edge, uint32_t shape)
{
    if (!edge || !view->planes || shape >= view->polygon_count)
        return false;
    const uint32_t *plane_of = view->planes->plane_of;
    bool covers = plane_of[shape] != ZP_NONE;
    for (int i = 0; i < 2 && edge->polygons[i] != ZP_NONE; i++)
        covers &= plane_of[edge->polygons[i]] == plane_of[shape] && edge->polygons[i] < shape;
    return covers;
}

/* How far a surface is in front of the line, less what it gains by reaching beyond its cell. */
static double lead_of(const zp_surface *surface, const zp_pen *pen, double t)
{
    const zp_vec2 at = zp_between(pen->from, pen->to, t);
    zp_depth_plane depth = surface->depth;
    depth.c -= REACH * (fabs(depth.a) + fabs(depth.b));
    return zp_depth_at(&depth, at.x, at.y) - nearness_at(pen, t);
}

/* Does the line pass over the inside of a polygon, and not just along it? Cells cannot say: hidden
 * faces cut them too, so a hidden edge may run between two cells of the face that hides it. */
static bool passes_over(const zp_view *view, uint32_t polygon, const zp_pen *pen)
{
    const zp_scene *scene = view->scene;
    const zp_polygon *own = &scene->polygons.items[polygon];
    const uint32_t *ring = zp_polygon_vertices(scene, own);
    const double inward = zp_view_sees_front(view, polygon) ? -1 : 1; /* y runs down */
    zp_interval over = {0, 1};
    for (uint32_t i = 0; i < own->corner_count; i++) {
        zp_vec3 from = zp_to_eye_space(&view->projection, scene->positions.items[ring[i]]);
        zp_vec3 to = zp_to_eye_space(&view->projection,
                                     scene->positions.items[ring[(i + 1) % own->corner_count]]);
        if (!zp_clip_segment(&view->projection, &from, &to))
            continue;
        const zp_vec2 a = zp_to_screen(&view->projection, from),
                      b = zp_to_screen(&view->projection, to);
        const double margin = REACH * zp_distance_2d(a, b);
        zp_interval_keep_positive(&over, inward * zp_twice_area(a, b, pen->from) - margin,
                                  inward * zp_twice_area(a, b, pen->to) - margin);
    }
    return over.start <= over.end;
}

/* Narrows a stretch to where the line is behind a surface. False if it never is. */
static bool narrow_to_behind(const zp_inker *inker, const zp_surface *surface, const zp_pen *pen,
                             zp_interval *part)
{
    const zp_sight *sight = inker->sight;
    if (is_own_face(pen, surface))
        return false;
    if (is_decal_on(&sight->view, pen->edge, surface->shape))
        return passes_over(&sight->view, surface->shape, pen);
    const double at_start = lead_of(surface, pen, part->start);
    const double at_end = lead_of(surface, pen, part->end);
    const double deepest = at_start > at_end ? part->start : part->end;
    const double lead = fmax(at_start, at_end);
    if (!(lead > 0) || zp_edge_lies_on(inker, pen, surface, nearness_at(pen, deepest), lead))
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
        if (zp_is_zero(zp_sub(scene->positions.items[ring[i]], scene->positions.items[vertex])))
            return true;
    return false;
}

/* At a silhouette, the faces round an edge's end are nearly edge-on, and stay in reach of it for a
 * while although they never cover it. */
static bool only_grazes(const zp_sight *sight, const zp_cell *cell, const zp_pen *pen,
                        const zp_interval *part)
{
    const double share = part->end - part->start;
    if (!pen->edge || cell->layer_count == 0 || (part->start > 0 && part->end < 1) ||
        share >= 0.5 || share * zp_distance_2d(pen->from, pen->to) >= 1)
        return false;
    const zp_view *view = &sight->view;
    const uint32_t shape = zp_cell_layer(sight, cell, 0)->shape;
    return shape < view->polygon_count &&
           has_corner_at(view->scene, shape, part->start == 0 ? pen->edge->from : pen->edge->to) &&
           !passes_over(view, shape, pen);
}

/* The deeper stretches come later, and lie within the earlier ones. */
static bool cross_cell(zp_inker *inker, const zp_pen *pen, const zp_cell *cell, zp_error *error)
{
    const zp_sight *sight = inker->sight;
    const bool blends_in = sight->desc.flatten && pen->color >> 24 != 255;
    zp_interval part = {0, 1};
    if ((cell->layer_count == 0 && !blends_in) ||
        !zp_convex_trim(zp_cell_corners(&sight->map, cell), cell->outline.count, REACH, pen->from,
                        pen->to, &part) ||
        only_grazes(sight, cell, pen, &part))
        return true;
    for (uint32_t layers = blends_in ? 0 : 1; layers <= cell->layer_count; layers++) {
        if (layers > 0 &&
            !narrow_to_behind(inker, zp_cell_layer(sight, cell, layers - 1), pen, &part))
            break;
        const zp_vec2 middle = zp_between(pen->from, pen->to, (part.start + part.end) / 2);
        const zp_stretch stretch = {part.start, part.end,
                                    zp_ink_color(inker, cell, layers, pen->color, middle)};
        if (!ZP_PUSH(inker->stretches, stretch, error))
            return false;
        if (stretch.color == 0)
            break;
    }
    return true;
}

static size_t first_break_from(const zp_inker *inker, double t)
{
    size_t low = 0, high = inker->breaks.count;
    while (low < high) {
        const size_t middle = (low + high) / 2;
        if (inker->breaks.items[middle] < t)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* Gives a colour to the piece after each break. Hidden stays hidden; otherwise the last wins. */
static bool color_pieces(zp_inker *inker, zp_stretch whole, zp_error *error)
{
    const size_t count = 2 * inker->stretches.count + 2;
    if (!ZP_RESERVE(inker->breaks, count, error) || !ZP_RESERVE(inker->colors, count, error))
        return false;
    double *breaks = inker->breaks.items;
    for (size_t i = 0; i < count; i += 2) {
        const zp_stretch *part = i > 0 ? &inker->stretches.items[i / 2 - 1] : &whole;
        breaks[i] = ZP_CLAMP(part->start, whole.start, whole.end);
        breaks[i + 1] = ZP_CLAMP(part->end, whole.start, whole.end);
        inker->colors.items[i] = inker->colors.items[i + 1] = whole.color;
    }
    inker->breaks.count = count;
    zp_sort_numbers(breaks, count);
    for (size_t i = 0; i < inker->stretches.count; i++) {
        const zp_stretch *part = &inker->stretches.items[i];
        for (size_t at = first_break_from(inker, part->start);
             at + 1 < count && breaks[at] < part->end; at++)
            if (inker->colors.items[at] != 0)
                inker->colors.items[at] = part->color;
    }
    return true;
}

static bool keep_stretch(zp_inker *inker, const zp_pen *pen, zp_stretch part, bool solid,
                         zp_error *error)
{
    zp_dab dab = zp_dab_of(pen, part.start, part.end, part.color);
    if (part.color != 0)
        return !solid || ZP_PUSH(inker->dabs, dab, error);
    if (!inker->sight->dash_hidden)
        return true;
    dab.item.kind = ZP_ITEM_DASHES;
    dab.item.color = inker->sight->desc.flatten ? pen->color | 0xff000000 : pen->color;
    return ZP_PUSH(inker->dashes, dab, error);
}

/* Joins pieces of one colour. One that is too short goes with its neighbour. */
static bool keep_pieces(zp_inker *inker, const zp_pen *pen, bool solid, zp_error *error)
{
    const double *breaks = inker->breaks.items;
    const zp_color *colors = inker->colors.items;
    const size_t last = inker->breaks.count - 1;
    const double length = zp_distance_2d(pen->from, pen->to);
    const double shortest = fmin(SHORTEST / length, (breaks[last] - breaks[0]) / 4);

    zp_stretch kept = {breaks[0], breaks[last], 0};
    bool any = false;
    for (size_t first = 0, end; first < last; first = end) {
        for (end = first + 1; end < last && colors[end] == colors[first];)
            end++;
        if (breaks[end] - breaks[first] < shortest || (any && colors[first] == kept.color))
            continue;
        if (any && !keep_stretch(inker, pen, (zp_stretch){kept.start, breaks[first], kept.color},
                                 solid, error))
            return false;
        kept = (zp_stretch){any ? breaks[first] : kept.start, kept.end, colors[first]};
        any = true;
    }
    if (!any)
        kept.color = colors[last / 2];
    return keep_stretch(inker, pen, kept, solid, error);
}

bool zp_ink_line(zp_inker *inker, const zp_pen *pen, bool solid, zp_error *error)
{
    const zp_sight *sight = inker->sight;
    const double width = sight->view.desc.width, height = sight->view.desc.height;
    const zp_corner frame[] = {
        {.at = {0, 0}}, {.at = {width, 0}}, {.at = {width, height}}, {.at = {0, height}}};
    zp_interval framed = {0, 1};
    if ((!solid && !sight->dash_hidden) ||
        !zp_convex_trim(frame, 4, 0, pen->from, pen->to, &framed))
        return true;

    inker->stretches.count = 0;
    if (!zp_cells_near(&inker->index, pen->from, pen->to, REACH, &inker->nearby, error))
        return false;
    for (size_t i = 0; i < inker->nearby.count; i++)
        if (!cross_cell(inker, pen, &sight->map.cells.items[inker->nearby.items[i]], error))
            return false;
    const zp_stretch whole = {framed.start, framed.end, pen->color};
    return color_pieces(inker, whole, error) && keep_pieces(inker, pen, solid, error);
}
