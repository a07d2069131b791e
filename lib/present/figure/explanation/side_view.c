/* A finding from the side, with depth running to the right. Two faces are seen across the ray
 * through one wrong pixel. A ring has no one side, so it is unrolled: a row for each overlap. */
#include "core/base/clipping.h"
#include "present/figure/explanation/diagram.h"

typedef struct side_view {
    cairo_t *cr;
    const zp_diagram *diagram;
    double em;
    zp_area plot;
    zp_box range;    /* x is depth, and y is up the panel */
    zp_vec3 up, out; /* in the plane of the picture; `out` is towards the reader */
} side_view;

static double share_of(double value, double low, double high)
{
    return high > low ? (value - low) / (high - low) : 0.5;
}

static zp_vec2 place(const side_view *side, double depth, double height)
{
    const zp_box *range = &side->range;
    return (zp_vec2){side->plot.x + side->plot.width * share_of(depth, range->min.x, range->max.x),
                     side->plot.y +
                         side->plot.height * (1 - share_of(height, range->min.y, range->max.y))};
}

static void write_note(const side_view *side, const char *text, zp_vec2 at, zp_align align)
{
    const zp_text_style style = {.size = 0.85 * side->em, .align = align};
    const double width = zp_measure_text(side->cr, text, 0, &style).x, margin = side->em / 3;
    const double left = at.x - width * (int)align / 2;
    zp_draw_text(side->cr, text,
                 ZP_CLAMP(left, margin, side->diagram->view.screen.x1 - width - margin), at.y, 0,
                 &(zp_text_style){.size = style.size});
}

static void draw_depth_axis(const side_view *side)
{
    const double near = side->range.min.x, far = side->range.max.x, em = side->em;
    const double y = side->plot.y + side->plot.height + em, left = side->plot.x,
                 right = left + side->plot.width;
    zp_stroke_line(side->cr, (zp_vec2){left, y}, (zp_vec2){right, y}, em / 14, 0, ZP_THEME_MUTED);
    write_note(side, zp_distinct_text(near, far).text, (zp_vec2){left, y + em / 5}, ZP_ALIGN_LEFT);
    write_note(side, zp_distinct_text(far, near).text, (zp_vec2){right, y + em / 5},
               ZP_ALIGN_RIGHT);
    write_note(side, "depth →", (zp_vec2){(left + right) / 2, y + em / 5}, ZP_ALIGN_CENTER);
}

static void draw_ray(const side_view *side, double height, const char *label)
{
    const double y = place(side, 0, height).y, em = side->em;
    zp_stroke_line(side->cr, (zp_vec2){em, y}, (zp_vec2){side->plot.x + side->plot.width + em, y},
                   em / 14, 0, label ? ZP_THEME_RULE : ZP_THEME_INK);
    if (label)
        zp_draw_disc(side->cr, (zp_vec2){1.2 * em, y}, 0.8 * em, label, ZP_THEME_PAPER);
    else
        write_note(side, "eye →", (zp_vec2){em / 2, y - 1.25 * em}, ZP_ALIGN_LEFT);
}

/* Rings */

static void draw_letter(const side_view *side, zp_vec2 at, const zp_diagram_face *face)
{
    zp_draw_disc(side->cr, at, 0.8 * side->em, face->letter, face->color);
}

static void draw_ring(side_view *side)
{
    const zp_diagram *diagram = side->diagram;
    const size_t count = diagram->count;
    for (size_t i = 0; i < count; i++) {
        const zp_ring_step *step = zp_diagram_step(diagram, i);
        zp_box_include(&side->range, (zp_vec3){step->depth, 0, 0});
        zp_box_include(&side->range, (zp_vec3){step->covered_depth, -(double)count, 0});
    }
    for (size_t row = 0; row <= count; row++)
        draw_ray(side, -(double)row, zp_count_text(row < count ? row + 1 : 1).text);
    /* A face is behind on one row, and in front on the next. */
    for (size_t row = 0; row < count; row++) {
        const size_t next = (row + 1) % count;
        const zp_diagram_face *face = &diagram->faces[next];
        const zp_vec2 from =
            place(side, zp_diagram_step(diagram, row)->covered_depth, -(double)row);
        const zp_vec2 to = place(side, zp_diagram_step(diagram, next)->depth, -(double)row - 1);
        zp_stroke_line(side->cr, from, to, 0.35 * side->em, 0, face->color);
        draw_letter(side, from, face);
        draw_letter(side, to, face);
    }
    const zp_ring_step *first = zp_diagram_step(diagram, 0);
    draw_letter(side, place(side, first->depth, 0), &diagram->faces[0]);
    draw_letter(side, place(side, first->covered_depth, -(double)count), &diagram->faces[1]);
}

/* Pairs */

/* Depth, and the offset from the ray at that depth: a shear that lays the ray level. */
static zp_vec3 from_ray(const side_view *side, zp_vec3 point)
{
    const zp_view *view = &side->diagram->view;
    const zp_vec2 pixel = {side->diagram->finding->x + 0.5, side->diagram->finding->y + 0.5};
    const double depth = zp_to_eye_space(&view->projection, point).z;
    const zp_vec3 offset = zp_sub(point, zp_view_unproject(view, pixel, depth));
    return (zp_vec3){depth, zp_dot(offset, side->up), zp_dot(offset, side->out)};
}

static size_t corner_count(const side_view *side, const zp_diagram_face *face)
{
    return side->diagram->view.scene->polygons.items[face->found.polygon].corner_count;
}

static zp_vec3 corner_of(const side_view *side, const zp_diagram_face *face, size_t index)
{
    return from_ray(side, zp_scene_polygon_corner(side->diagram->view.scene, face->found.polygon,
                                                  (uint32_t)(index % corner_count(side, face))));
}

/* Up is the way, across the picture, in which two faces that cross part fastest; for others, the
 * way in which the one that reaches deeper recedes. */
static void choose_side(side_view *side)
{
    const zp_diagram *diagram = side->diagram;
    const zp_diagram_face *first = diagram->faces, *last = &diagram->faces[diagram->count - 1];
    zp_vec2 slope = {first->depth.a - last->depth.a, first->depth.b - last->depth.b};
    double deepest = 0;
    for (const zp_diagram_face *face = first;
         diagram->finding->cause != ZP_CAUSE_INTERSECTION && face <= last; face++) {
        const double extent =
            zp_view_sort_key(&diagram->view, face->found.polygon, ZP_SORT_FARTHEST) -
            zp_view_sort_key(&diagram->view, face->found.polygon, ZP_SORT_NEAREST);
        if (extent > deepest) {
            deepest = extent;
            slope = (zp_vec2){face->depth.a, face->depth.b};
        }
    }
    if (slope.x == 0 && slope.y == 0)
        slope.y = -1;
    const zp_view_projection *projection = &diagram->view.projection;
    side->up =
        zp_unit(zp_add_scaled(zp_scale(projection->to_x, slope.x), projection->to_y, slope.y));
    side->up = zp_scale(side->up, slope.y > 0 ? -1 : 1);
    side->out = zp_cross(projection->forward, side->up);
}

/* The whole face is pale, and the cut through it in the plane of the ray is strong. */
static void draw_face(const side_view *side, const zp_diagram_face *face, double width)
{
    zp_vec2 ends[2];
    size_t found = 0;
    for (size_t i = 0; i < corner_count(side, face); i++) {
        const zp_vec3 from = corner_of(side, face, i), to = corner_of(side, face, i + 1);
        const zp_vec2 at = place(side, from.x, from.y);
        cairo_line_to(side->cr, at.x, at.y);
        const zp_clip_step step = zp_clip_edge(from.z, to.z);
        if ((step.crosses || from.z == 0) && found < 2) {
            const zp_vec3 cut = zp_lerp(from, to, step.t);
            ends[found++] = place(side, cut.x, cut.y);
        }
    }
    cairo_close_path(side->cr);
    zp_fill_and_stroke(side->cr, zp_with_alpha(face->color, 0.22), side->em / 14, face->color);
    if (found == 2)
        zp_stroke_line(side->cr, ends[0], ends[1], width, 0, face->color);
}

static void draw_key(const side_view *side, const zp_diagram_face *face,
                     const zp_diagram_face *other)
{
    const double key = face->found.sort_key, other_key = other->found.sort_key;
    const double x = place(side, key, 0).x, em = side->em, top = face < other ? 0.4 * em : 1.6 * em;
    zp_stroke_line(side->cr, (zp_vec2){x, top + 1.1 * em},
                   (zp_vec2){x, side->plot.y + side->plot.height + em}, em / 8, em / 3,
                   face->color);
    const char *label = zp_text_format(side->diagram->texts, "key of %s: %s", face->letter,
                                       zp_distinct_text(key, other_key).text);
    const bool leftwards = key != other_key ? key < other_key : face < other;
    write_note(side, label, (zp_vec2){x + (leftwards ? em : -em) / 4, top},
               leftwards ? ZP_ALIGN_RIGHT : ZP_ALIGN_LEFT);
}

static void draw_hit(const side_view *side, const zp_diagram_face *face, double depth, double lift)
{
    const zp_vec2 at = place(side, depth, 0), label = {at.x, at.y - lift * side->em};
    zp_stroke_line(side->cr, at, label, side->em / 14, 0, ZP_THEME_INK);
    zp_draw_disc(side->cr, at, 0.35 * side->em, "", face->color);
    zp_draw_disc(side->cr, label, 0.9 * side->em, face->letter, face->color);
}

static void draw_pair(side_view *side)
{
    const zp_diagram *diagram = side->diagram;
    const zp_finding *finding = diagram->finding;
    const zp_diagram_face *first = diagram->faces, *last = &diagram->faces[diagram->count - 1];
    choose_side(side);
    for (const zp_diagram_face *face = first; face <= last; face++)
        for (size_t i = 0; i < corner_count(side, face); i++)
            zp_box_include(&side->range, corner_of(side, face, i));
    if (diagram->explanation->verdict->backend == zp_backend_named("painter") &&
        diagram->view.desc.sort_key != ZP_SORT_NONE && first != last) {
        draw_key(side, first, last);
        draw_key(side, last, first);
    }
    for (const zp_diagram_face *face = first; face <= last; face++)
        draw_face(side, face, (face == first && finding->coplanar ? 0.6 : 0.3) * side->em);
    draw_ray(side, 0, NULL);
    if (finding->cause == ZP_CAUSE_INTERSECTION) {
        const zp_vec3 from = from_ray(side, finding->crossing[0]),
                      to = from_ray(side, finding->crossing[1]);
        zp_stroke_line(side->cr, place(side, from.x, from.y), place(side, to.x, to.y),
                       0.15 * side->em, 0.35 * side->em, ZP_THEME_INK);
    }
    if (first != last)
        draw_hit(side, first, finding->shown_depth, -1.5);
    draw_hit(side, last, finding->expected_depth, 1.5);
}

void zp_paint_side_view(cairo_t *cr, const zp_diagram *diagram)
{
    const double em = diagram->em, top = diagram->finding->ring ? 1.5 * em : 3.4 * em;
    side_view side = {
        cr,
        diagram,
        em,
        {4 * em, top, diagram->view.screen.x1 - 6 * em, diagram->view.screen.y1 - top - 2.8 * em},
        .range = zp_box_empty()};
    if (diagram->finding->ring)
        draw_ring(&side);
    else
        draw_pair(&side);
    draw_depth_axis(&side);
}
