/* A finding's faces from the camera, over the faded picture and enlarged if they are small. */
#include "core/base/clipping.h"
#include "core/view/clip.h"
#include "present/figure/error_map.h"
#include "present/figure/explanation/diagram.h"

#define MAX_ZOOM 60.0
#define LEAST_ZOOM 1.8 /* less is not worth losing the whole picture for */

typedef struct close_up {
    cairo_t *cr;
    const zp_diagram *diagram;
    bool as_drawn;
    zp_vec2 size, corner; /* of the picture; the point of it that is at the panel's top left */
    double zoom;
} close_up;

static zp_vec2 place(const close_up *panel, zp_vec2 point)
{
    return (zp_vec2){(point.x - panel->corner.x) * panel->zoom,
                     (point.y - panel->corner.y) * panel->zoom};
}

static void zoom_to_faces(close_up *panel)
{
    const zp_draw_list *outlines = &panel->diagram->outlines;
    const zp_rect screen = panel->diagram->view.screen;
    const zp_rect all = outlines->points.count ? zp_outline_bounds(outlines->points.items,
                                                                   outlines->points.count, screen)
                                               : screen;
    const double zoom =
        0.8 * fmin(panel->size.x / (all.x1 - all.x0 + 1), panel->size.y / (all.y1 - all.y0 + 1));
    panel->zoom = zoom < LEAST_ZOOM ? 1 : fmin(zoom, MAX_ZOOM);
    if (panel->zoom > 1)
        panel->corner = (zp_vec2){(all.x0 + all.x1 - panel->size.x / panel->zoom) / 2,
                                  (all.y0 + all.y1 - panel->size.y / panel->zoom) / 2};
}

static void add_corner(const close_up *panel, zp_vec2 point)
{
    const zp_vec2 at = place(panel, point);
    cairo_line_to(panel->cr, at.x, at.y);
}

/* Adds the part of the face that lies in `side` to the path. */
static void trace_part(const close_up *panel, const zp_diagram_face *face, zp_half_plane side)
{
    const size_t count = face->piece.point_count;
    cairo_new_sub_path(panel->cr);
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 *points = zp_piece_points(&panel->diagram->outlines, &face->piece);
        const zp_vec2 from = points[i], to = points[(i + 1) % count];
        const zp_clip_step step =
            zp_clip_edge(zp_half_plane_at(side, from), zp_half_plane_at(side, to));
        if (step.keeps_start)
            add_corner(panel, from);
        if (step.crosses)
            add_corner(panel, zp_between(from, to, step.t));
    }
    cairo_close_path(panel->cr);
}

static zp_half_plane everywhere_if(bool condition)
{
    return (zp_half_plane){.c = condition ? 1 : -1};
}

/* Depth is linear on the screen, so `upper` is in front in a half plane. */
static zp_half_plane where_in_front(const zp_diagram_face *upper, const zp_diagram_face *lower)
{
    const zp_half_plane side = {upper->depth.a - lower->depth.a, upper->depth.b - lower->depth.b,
                                upper->depth.c - lower->depth.c};
    const bool tie = side.a == 0 && side.b == 0 && side.c == 0;
    return tie ? everywhere_if(upper->found.polygon > lower->found.polygon) : side;
}

/* Of a back end with no order, all that is known is that the first face is shown. */
static bool is_drawn_later(const zp_diagram_face *upper, const zp_diagram_face *lower)
{
    return upper->found.turn != lower->found.turn ? upper->found.turn > lower->found.turn
                                                  : upper < lower;
}

static void clip_to_visible(const close_up *panel, const zp_diagram_face *face)
{
    const zp_diagram *diagram = panel->diagram;
    cairo_set_fill_rule(panel->cr, CAIRO_FILL_RULE_EVEN_ODD);
    for (const zp_diagram_face *other = diagram->faces; other < diagram->faces + diagram->count;
         other++) {
        if (other == face)
            continue;
        cairo_rectangle(panel->cr, 0, 0, panel->size.x, panel->size.y);
        trace_part(panel, other,
                   panel->as_drawn ? everywhere_if(is_drawn_later(other, face))
                                   : where_in_front(other, face));
        cairo_clip(panel->cr);
    }
}

/* Within the clip, where a face that was drawn earlier is in front of this one. */
static void hatch_mistakes(const close_up *panel, const zp_diagram_face *face)
{
    const zp_diagram *diagram = panel->diagram;
    const double step = diagram->em / 2;
    for (const zp_diagram_face *other = diagram->faces; other < diagram->faces + diagram->count;
         other++) {
        if (other == face || !is_drawn_later(face, other))
            continue;
        cairo_save(panel->cr);
        trace_part(panel, other, where_in_front(other, face));
        cairo_clip(panel->cr);
        for (int i = 0; i * step < panel->size.x + panel->size.y; i++) {
            cairo_move_to(panel->cr, i * step, 0);
            cairo_rel_line_to(panel->cr, -panel->size.y, panel->size.y);
        }
        zp_stroke_with_halo(panel->cr, step / 3, step / 7, ZP_THEME_INK);
        cairo_restore(panel->cr);
    }
}

static void draw_face(const close_up *panel, const zp_diagram_face *face)
{
    cairo_t *cr = panel->cr;
    cairo_save(cr);
    clip_to_visible(panel, face);
    trace_part(panel, face, everywhere_if(true));
    zp_fill_and_stroke(cr, face->color, panel->diagram->em / 12, ZP_THEME_INK);
    trace_part(panel, face, everywhere_if(true));
    cairo_clip(cr);
    if (panel->as_drawn && panel->diagram->finding->cause <= ZP_CAUSE_SORT_KEY)
        hatch_mistakes(panel, face);
    cairo_restore(cr);
}

/* The rest of a concave or bent face, which a painter sorts on its own, is only outlined. */
static bool outline_other_parts(const close_up *panel, const zp_diagram_face *face, zp_error *error)
{
    const zp_view *view = &panel->diagram->view;
    const zp_range parts = zp_parts_of(view->scene, face->found.polygon);
    zp_draw_list list = {0};
    bool ok = true;
    for (uint32_t part = parts.begin; ok && part < parts.end; part++)
        ok = part == face->found.polygon || zp_draw_list_add(&list, view, part, error);
    for (size_t i = 0; i < list.pieces.count; i++) {
        cairo_new_sub_path(panel->cr);
        for (size_t j = 0; j < list.pieces.items[i].point_count; j++)
            add_corner(panel, zp_piece_points(&list, &list.pieces.items[i])[j]);
        cairo_close_path(panel->cr);
    }
    zp_draw_list_free(&list);
    zp_stroke(panel->cr, panel->diagram->em / 12, face->color, false);
    return ok;
}

/* A back end that decides at each pixel may be wrong on any part of the overlap. */
static void mark_lost_pixels(const close_up *panel)
{
    const zp_finding *finding = panel->diagram->finding;
    const zp_verdict *verdict = panel->diagram->explanation->verdict;
    const zp_rect screen = panel->diagram->view.screen;
    for (int y = 0; y < screen.y1; y++)
        for (int x = 0, start = 0; x <= screen.x1; x++) {
            const size_t at = zp_rect_index(screen, zp_rect_width(screen), x, y);
            if (x < screen.x1 && verdict->expected[at] == finding->expected.polygon &&
                verdict->shown[at] == finding->shown.polygon)
                continue;
            const zp_vec2 from = place(panel, (zp_vec2){start, y});
            if (x > start)
                cairo_rectangle(panel->cr, from.x, from.y, (x - start) * panel->zoom, panel->zoom);
            start = x + 1;
        }
    zp_set_color(panel->cr, ZP_THEME_INK);
    cairo_fill(panel->cr);
}

static void draw_crossing(const close_up *panel)
{
    const zp_view_projection *projection = &panel->diagram->view.projection;
    const double em = panel->diagram->em;
    zp_vec3 from = zp_to_eye_space(projection, panel->diagram->finding->crossing[0]);
    zp_vec3 to = zp_to_eye_space(projection, panel->diagram->finding->crossing[1]);
    if (!zp_clip_segment(projection, &from, &to))
        return;
    const zp_vec2 start = place(panel, zp_to_screen(projection, from)),
                  end = place(panel, zp_to_screen(projection, to));
    zp_stroke_line(panel->cr, start, end, 0.4 * em, 0, ZP_THEME_PAPER);
    zp_stroke_line(panel->cr, start, end, 0.22 * em, 0.5 * em, ZP_THEME_INK);
}

/* Towards the corner that is farthest from the wrong pixel, so that it hides none of that. */
static void label_face(const close_up *panel, const zp_diagram_face *face, zp_vec2 wrong_pixel)
{
    const double count = face->piece.point_count, em = panel->diagram->em;
    zp_vec2 middle = {0, 0}, far = wrong_pixel;
    for (size_t i = 0; i < face->piece.point_count; i++) {
        const zp_vec2 at =
            place(panel, zp_piece_points(&panel->diagram->outlines, &face->piece)[i]);
        middle = (zp_vec2){middle.x + at.x / count, middle.y + at.y / count};
        if (zp_distance_2d(wrong_pixel, at) > zp_distance_2d(wrong_pixel, far))
            far = at;
    }
    const double share = panel->diagram->finding->ring ? 0 : 0.65;
    const zp_vec2 at = zp_between(middle, far, share);
    zp_draw_disc(
        panel->cr,
        (zp_vec2){ZP_CLAMP(at.x, em, panel->size.x - em), ZP_CLAMP(at.y, em, panel->size.y - em)},
        em, face->letter, face->color);
}

static void draw_labels(const close_up *panel)
{
    const zp_diagram *diagram = panel->diagram;
    const zp_finding *finding = diagram->finding;
    const zp_vec2 wrong_pixel = place(panel, (zp_vec2){finding->x + 0.5, finding->y + 0.5});
    for (size_t i = 0; i < diagram->count; i++)
        label_face(panel, &diagram->faces[i], wrong_pixel);
    if (!finding->ring)
        zp_draw_disc(panel->cr, wrong_pixel, 0.3 * diagram->em, "", ZP_THEME_PAPER);
    for (size_t i = 0; finding->ring && !panel->as_drawn && i < diagram->count; i++) {
        const zp_ring_step *step = zp_diagram_step(diagram, i);
        zp_draw_disc(panel->cr, place(panel, (zp_vec2){step->x + 0.5, step->y + 0.5}),
                     0.8 * diagram->em, zp_count_text(i + 1).text, ZP_THEME_PAPER);
    }
}

/* The whole picture, small, with a frame round the part that is enlarged. */
static void draw_locator(const close_up *panel, const zp_image *picture)
{
    const double scale = 0.24, line = panel->diagram->em / 12;
    const zp_area whole = {0, 0, round(scale * panel->size.x), round(scale * panel->size.y)};
    zp_fill_area(panel->cr, whole, ZP_THEME_PAPER);
    zp_draw_image(panel->cr, picture, whole);
    zp_draw_frame(panel->cr, whole, line, ZP_THEME_MUTED);
    const zp_area part = {scale * panel->corner.x, scale * panel->corner.y,
                          whole.width / panel->zoom, whole.height / panel->zoom};
    zp_draw_frame(panel->cr, part, 3 * line, ZP_THEME_PAPER);
    zp_draw_frame(panel->cr, part, 1.5 * line, ZP_THEME_INK);
}

bool zp_paint_close_up(cairo_t *cr, const zp_diagram *diagram, bool as_drawn, zp_error *error)
{
    const zp_image *picture = diagram->explanation->verdict->image;
    zp_image *faded = zp_faded_copy(picture, diagram->view.desc.background, error);
    if (!faded)
        return false;
    close_up panel = {cr, diagram, as_drawn, .size = {picture->width, picture->height}};
    zoom_to_faces(&panel);
    const zp_vec2 origin = place(&panel, (zp_vec2){0, 0});
    zp_draw_image(
        cr, faded,
        (zp_area){origin.x, origin.y, panel.size.x * panel.zoom, panel.size.y * panel.zoom});
    zp_image_destroy(faded);

    const bool by_pixel = as_drawn && diagram->finding->cause > ZP_CAUSE_SORT_KEY;
    panel.as_drawn &= !by_pixel;
    for (size_t i = 0; i < diagram->count; i++)
        draw_face(&panel, &diagram->faces[i]);
    for (size_t i = 0; i < diagram->count; i++)
        if (!outline_other_parts(&panel, &diagram->faces[i], error))
            return false;
    if (by_pixel)
        mark_lost_pixels(&panel);
    if (diagram->finding->cause == ZP_CAUSE_INTERSECTION)
        draw_crossing(&panel);
    if (as_drawn && panel.zoom > 1)
        draw_locator(&panel, picture);
    draw_labels(&panel);
    return true;
}
