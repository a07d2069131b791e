/* A finding's faces from the camera, over the faded picture and enlarged if they are small. */
#include "core/base/vec2.h"
#include "core/view/clip.h"
#include "present/figure/error_map.h"
#include "present/figure/explanation/diagram.h"
#include "present/figure/text.h"
#include "present/text/numbers.h"
#include "present/text/words.h"

#define MAX_ZOOM 60.0
#define LEAST_ZOOM 1.8 /* less is not worth losing the whole picture for */

typedef struct close_up {
    cairo_t *cr;
    const zp_diagram *diagram;
    bool as_drawn;
    zp_vec2 size, corner; /* of the picture; the point of it that is at the panel's top left */
    double zoom;
} close_up;

static zp_vec2 place(const close_up *camera, zp_vec2 point)
{
    return (zp_vec2){(point.x - camera->corner.x) * camera->zoom,
                     (point.y - camera->corner.y) * camera->zoom};
}

static void fit_camera(close_up *camera)
{
    const zp_draw_list *outlines = &camera->diagram->outlines;
    const zp_rect screen = camera->diagram->view.screen;
    const zp_rect all = outlines->points.count ? zp_outline_bounds(outlines->points.items,
                                                                   outlines->points.count, screen)
                                               : screen;
    const double zoom =
        0.8 * fmin(camera->size.x / (all.x1 - all.x0 + 1), camera->size.y / (all.y1 - all.y0 + 1));
    camera->zoom = zoom < LEAST_ZOOM ? 1 : fmin(zoom, MAX_ZOOM);
    if (camera->zoom > 1)
        camera->corner = (zp_vec2){(all.x0 + all.x1 - camera->size.x / camera->zoom) / 2,
                                   (all.y0 + all.y1 - camera->size.y / camera->zoom) / 2};
}

static double difference_at(const zp_depth_plane *depth_difference, zp_vec2 point)
{
    return depth_difference->a * point.x + depth_difference->b * point.y + depth_difference->c;
}

static void add_corner(const close_up *camera, zp_vec2 point)
{
    const zp_vec2 at = place(camera, point);
    cairo_line_to(camera->cr, at.x, at.y);
}

/* Adds the part of the face where `depth_difference` is positive to the path. */
static void trace_part(const close_up *camera, const zp_diagram_face *face,
                       zp_depth_plane depth_difference)
{
    const size_t count = face->piece.point_count;
    cairo_new_sub_path(camera->cr);
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 *points = zp_piece_points(&camera->diagram->outlines, &face->piece);
        const zp_vec2 from = points[i], to = points[(i + 1) % count];
        const double before = difference_at(&depth_difference, from),
                     after = difference_at(&depth_difference, to);
        if (before > 0)
            add_corner(camera, from);
        if ((before > 0) != (after > 0)) {
            const double t = before / (before - after);
            add_corner(camera, zp_between(from, to, t));
        }
    }
    cairo_close_path(camera->cr);
}

static zp_depth_plane everywhere_if(bool condition)
{
    return (zp_depth_plane){.c = condition ? 1 : -1};
}

/* Positive where `upper` is in front. */
static zp_depth_plane depth_difference_of(const zp_diagram_face *upper,
                                          const zp_diagram_face *lower)
{
    const zp_depth_plane depth_difference = {upper->depth.a - lower->depth.a,
                                             upper->depth.b - lower->depth.b,
                                             upper->depth.c - lower->depth.c, 0};
    const bool tie = depth_difference.a == 0 && depth_difference.b == 0 && depth_difference.c == 0;
    return tie ? everywhere_if(upper->found.polygon > lower->found.polygon) : depth_difference;
}

/* Of a back end with no order, all that is known is that the first face is shown. */
static bool is_drawn_later(const zp_diagram_face *upper, const zp_diagram_face *lower)
{
    return upper->found.turn != lower->found.turn ? upper->found.turn > lower->found.turn
                                                  : upper < lower;
}

static void clip_to_visible(const close_up *camera, const zp_diagram_face *face)
{
    const zp_diagram *diagram = camera->diagram;
    cairo_set_fill_rule(camera->cr, CAIRO_FILL_RULE_EVEN_ODD);
    for (const zp_diagram_face *other = diagram->faces; other < diagram->faces + diagram->count;
         other++) {
        if (other == face)
            continue;
        cairo_rectangle(camera->cr, 0, 0, camera->size.x, camera->size.y);
        trace_part(camera, other,
                   camera->as_drawn ? everywhere_if(is_drawn_later(other, face))
                                    : depth_difference_of(other, face));
        cairo_clip(camera->cr);
    }
}

/* Within the clip, where a face that was drawn earlier is in front of this one. */
static void hatch_mistakes(const close_up *camera, const zp_diagram_face *face)
{
    const zp_diagram *diagram = camera->diagram;
    const double step = diagram->em / 2;
    for (const zp_diagram_face *other = diagram->faces; other < diagram->faces + diagram->count;
         other++) {
        if (other == face || !is_drawn_later(face, other))
            continue;
        cairo_save(camera->cr);
        trace_part(camera, other, depth_difference_of(other, face));
        cairo_clip(camera->cr);
        for (int i = 0; i * step < camera->size.x + camera->size.y; i++) {
            cairo_move_to(camera->cr, i * step, 0);
            cairo_rel_line_to(camera->cr, -camera->size.y, camera->size.y);
        }
        cairo_set_line_width(camera->cr, step / 3);
        zp_set_color(camera->cr, ZP_THEME_PAPER);
        cairo_stroke_preserve(camera->cr);
        cairo_set_line_width(camera->cr, step / 7);
        zp_set_color(camera->cr, ZP_THEME_INK);
        cairo_stroke(camera->cr);
        cairo_restore(camera->cr);
    }
}

static void draw_face(const close_up *camera, const zp_diagram_face *face)
{
    cairo_t *cr = camera->cr;
    cairo_save(cr);
    clip_to_visible(camera, face);
    trace_part(camera, face, everywhere_if(true));
    zp_set_color(cr, face->color);
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, camera->diagram->em / 12);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    zp_set_color(cr, ZP_THEME_INK);
    cairo_stroke_preserve(cr);
    cairo_clip(cr);
    if (camera->as_drawn && camera->diagram->finding->cause <= ZP_CAUSE_SORT_KEY)
        hatch_mistakes(camera, face);
    cairo_restore(cr);
}

/* The rest of a concave or bent face, which a painter sorts on its own, is only outlined. */
static bool outline_other_parts(const close_up *camera, const zp_diagram_face *face,
                                zp_error *error)
{
    const zp_view *view = &camera->diagram->view;
    const zp_parts parts = zp_parts_of(view->scene, face->found.polygon);
    zp_draw_list list = {0};
    bool ok = true;
    for (uint32_t part = parts.first; ok && part < parts.first + parts.count; part++)
        ok = part == face->found.polygon || zp_draw_list_add(&list, view, part, error);
    for (size_t i = 0; i < list.pieces.count; i++) {
        cairo_new_sub_path(camera->cr);
        for (size_t j = 0; j < list.pieces.items[i].point_count; j++)
            add_corner(camera, zp_piece_points(&list, &list.pieces.items[i])[j]);
        cairo_close_path(camera->cr);
    }
    zp_draw_list_free(&list);
    cairo_set_line_width(camera->cr, camera->diagram->em / 12);
    cairo_set_line_join(camera->cr, CAIRO_LINE_JOIN_ROUND);
    zp_set_color(camera->cr, face->color);
    cairo_stroke(camera->cr);
    return ok;
}

/* A back end that decides at each pixel may be wrong on any part of the overlap. */
static void mark_lost_pixels(const close_up *camera)
{
    const zp_finding *finding = camera->diagram->finding;
    const zp_verdict *verdict = camera->diagram->explanation->verdict;
    const zp_rect screen = camera->diagram->view.screen;
    for (int y = 0; y < screen.y1; y++)
        for (int x = 0, start = 0; x <= screen.x1; x++) {
            const size_t at = zp_rect_index(screen, zp_rect_width(screen), x, y);
            if (x < screen.x1 && verdict->expected[at] == finding->expected.polygon &&
                verdict->shown[at] == finding->shown.polygon)
                continue;
            const zp_vec2 from = place(camera, (zp_vec2){start, y});
            if (x > start)
                cairo_rectangle(camera->cr, from.x, from.y, (x - start) * camera->zoom,
                                camera->zoom);
            start = x + 1;
        }
    zp_set_color(camera->cr, ZP_THEME_INK);
    cairo_fill(camera->cr);
}

static void draw_crossing(const close_up *camera)
{
    const zp_view_projection *projection = &camera->diagram->view.projection;
    const double em = camera->diagram->em;
    zp_vec3 from = zp_to_eye_space(projection, camera->diagram->finding->crossing[0]);
    zp_vec3 to = zp_to_eye_space(projection, camera->diagram->finding->crossing[1]);
    if (!zp_clip_segment(projection, &from, &to))
        return;
    const zp_vec2 start = place(camera, zp_to_screen(projection, from)),
                  end = place(camera, zp_to_screen(projection, to));
    zp_stroke_line(camera->cr, start, end, 0.4 * em, 0, ZP_THEME_PAPER);
    zp_stroke_line(camera->cr, start, end, 0.22 * em, 0.5 * em, ZP_THEME_INK);
}

/* Towards the corner that is farthest from the wrong pixel, so that it hides none of that. */
static void label_face(const close_up *camera, const zp_diagram_face *face, zp_vec2 wrong_pixel)
{
    const double count = face->piece.point_count, em = camera->diagram->em;
    zp_vec2 middle = {0, 0}, far = wrong_pixel;
    for (size_t i = 0; i < face->piece.point_count; i++) {
        const zp_vec2 at =
            place(camera, zp_piece_points(&camera->diagram->outlines, &face->piece)[i]);
        middle = (zp_vec2){middle.x + at.x / count, middle.y + at.y / count};
        if (hypot(at.x - wrong_pixel.x, at.y - wrong_pixel.y) >
            hypot(far.x - wrong_pixel.x, far.y - wrong_pixel.y))
            far = at;
    }
    const double share = camera->diagram->finding->ring ? 0 : 0.65;
    const zp_vec2 at = zp_between(middle, far, share);
    zp_draw_disc(
        camera->cr,
        (zp_vec2){ZP_CLAMP(at.x, em, camera->size.x - em), ZP_CLAMP(at.y, em, camera->size.y - em)},
        em, face->letter, face->color);
}

static void draw_labels(const close_up *camera)
{
    const zp_diagram *diagram = camera->diagram;
    const zp_finding *finding = diagram->finding;
    const zp_vec2 wrong_pixel = place(camera, (zp_vec2){finding->x + 0.5, finding->y + 0.5});
    for (size_t i = 0; i < diagram->count; i++)
        label_face(camera, &diagram->faces[i], wrong_pixel);
    if (!finding->ring)
        zp_draw_disc(camera->cr, wrong_pixel, 0.3 * diagram->em, "", ZP_THEME_PAPER);
    for (size_t i = 0; finding->ring && !camera->as_drawn && i < diagram->count; i++) {
        const zp_ring_step *step = zp_diagram_step(diagram, i);
        zp_draw_disc(camera->cr, place(camera, (zp_vec2){step->x + 0.5, step->y + 0.5}),
                     0.8 * diagram->em, zp_count_text(i + 1).text, ZP_THEME_PAPER);
    }
}

/* The whole picture, small, with a frame round the part that is enlarged. */
static void draw_locator(const close_up *camera, const zp_image *picture)
{
    const double scale = 0.24, line = camera->diagram->em / 12;
    const zp_area whole = {0, 0, round(scale * camera->size.x), round(scale * camera->size.y)};
    zp_fill_area(camera->cr, whole, ZP_THEME_PAPER);
    zp_draw_image(camera->cr, picture, whole);
    zp_draw_frame(camera->cr, whole, line, ZP_THEME_MUTED);
    const zp_area part = {scale * camera->corner.x, scale * camera->corner.y,
                          whole.width / camera->zoom, whole.height / camera->zoom};
    zp_draw_frame(camera->cr, part, 3 * line, ZP_THEME_PAPER);
    zp_draw_frame(camera->cr, part, 1.5 * line, ZP_THEME_INK);
}

static bool paint(cairo_t *cr, const zp_diagram *diagram, bool as_drawn, zp_error *error)
{
    const zp_image *picture = diagram->explanation->verdict->image;
    zp_image *faded = zp_faded_copy(picture, diagram->view.desc.background, error);
    if (!faded)
        return false;
    close_up camera = {cr, diagram, as_drawn, .size = {picture->width, picture->height}};
    fit_camera(&camera);
    const zp_vec2 origin = place(&camera, (zp_vec2){0, 0});
    zp_draw_image(
        cr, faded,
        (zp_area){origin.x, origin.y, camera.size.x * camera.zoom, camera.size.y * camera.zoom});
    zp_image_destroy(faded);

    const bool by_pixel = as_drawn && diagram->finding->cause > ZP_CAUSE_SORT_KEY;
    camera.as_drawn &= !by_pixel;
    for (size_t i = 0; i < diagram->count; i++)
        draw_face(&camera, &diagram->faces[i]);
    for (size_t i = 0; i < diagram->count; i++)
        if (!outline_other_parts(&camera, &diagram->faces[i], error))
            return false;
    if (by_pixel)
        mark_lost_pixels(&camera);
    if (diagram->finding->cause == ZP_CAUSE_INTERSECTION)
        draw_crossing(&camera);
    if (as_drawn && camera.zoom > 1)
        draw_locator(&camera, picture);
    draw_labels(&camera);
    return true;
}

bool zp_paint_as_drawn(cairo_t *cr, const zp_diagram *diagram, zp_error *error)
{
    return paint(cr, diagram, true, error);
}

bool zp_paint_as_right(cairo_t *cr, const zp_diagram *diagram, zp_error *error)
{
    return paint(cr, diagram, false, error);
}
