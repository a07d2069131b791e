/* A finding's faces from the camera, over the faded picture and enlarged if they are small. */
#include "core/base/vec2.h"
#include "core/view/clip.h"
#include "present/figure/error_map.h"
#include "present/figure/explanation/exhibit.h"
#include "present/figure/numbers.h"
#include "present/figure/text.h"
#include "present/text/words.h"

#define MAX_ZOOM 60.0
#define LEAST_ZOOM 1.8 /* less is not worth losing the whole picture for */

typedef struct close_up {
    cairo_t *cr;
    const zp_exhibit *exhibit;
    bool as_drawn;
    zp_vec2 size, corner; /* of the picture; the point of it that is at the panel's top left */
    double zoom;
} close_up;

static zp_vec2 place(const close_up *shot, zp_vec2 point)
{
    return (zp_vec2){(point.x - shot->corner.x) * shot->zoom,
                     (point.y - shot->corner.y) * shot->zoom};
}

static void aim(close_up *shot)
{
    const zp_draw_list *outlines = &shot->exhibit->outlines;
    const zp_rect screen = shot->exhibit->view.screen;
    const zp_rect all = outlines->points.count ? zp_outline_bounds(outlines->points.items,
                                                                   outlines->points.count, screen)
                                               : screen;
    const double zoom =
        0.8 * fmin(shot->size.x / (all.x1 - all.x0 + 1), shot->size.y / (all.y1 - all.y0 + 1));
    shot->zoom = zoom < LEAST_ZOOM ? 1 : fmin(zoom, MAX_ZOOM);
    if (shot->zoom > 1)
        shot->corner = (zp_vec2){(all.x0 + all.x1 - shot->size.x / shot->zoom) / 2,
                                 (all.y0 + all.y1 - shot->size.y / shot->zoom) / 2};
}

static double lead_at(const zp_depth_plane *lead, zp_vec2 point)
{
    return lead->a * point.x + lead->b * point.y + lead->c;
}

static void add_corner(const close_up *shot, zp_vec2 point)
{
    const zp_vec2 at = place(shot, point);
    cairo_line_to(shot->cr, at.x, at.y);
}

/* Adds the part of the face where `lead` is positive to the path. */
static void trace_part(const close_up *shot, const zp_exhibit_face *face, zp_depth_plane lead)
{
    const size_t count = face->piece.point_count;
    cairo_new_sub_path(shot->cr);
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 *points = zp_piece_points(&shot->exhibit->outlines, &face->piece);
        const zp_vec2 from = points[i], to = points[(i + 1) % count];
        const double before = lead_at(&lead, from), after = lead_at(&lead, to);
        if (before > 0)
            add_corner(shot, from);
        if ((before > 0) != (after > 0)) {
            const double t = before / (before - after);
            add_corner(shot, zp_between(from, to, t));
        }
    }
    cairo_close_path(shot->cr);
}

static zp_depth_plane everywhere_if(bool condition)
{
    return (zp_depth_plane){.c = condition ? 1 : -1};
}

/* Positive where `upper` is in front. */
static zp_depth_plane true_lead(const zp_exhibit_face *upper, const zp_exhibit_face *lower)
{
    const zp_depth_plane lead = {upper->depth.a - lower->depth.a, upper->depth.b - lower->depth.b,
                                 upper->depth.c - lower->depth.c, 0};
    const bool tie = lead.a == 0 && lead.b == 0 && lead.c == 0;
    return tie ? everywhere_if(upper->suspect.polygon > lower->suspect.polygon) : lead;
}

/* Of a back end with no order, all that is known is that the first face is shown. */
static bool is_drawn_later(const zp_exhibit_face *upper, const zp_exhibit_face *lower)
{
    return upper->suspect.turn != lower->suspect.turn ? upper->suspect.turn > lower->suspect.turn
                                                      : upper < lower;
}

static void clip_to_visible(const close_up *shot, const zp_exhibit_face *face)
{
    const zp_exhibit *exhibit = shot->exhibit;
    cairo_set_fill_rule(shot->cr, CAIRO_FILL_RULE_EVEN_ODD);
    for (const zp_exhibit_face *other = exhibit->faces; other < exhibit->faces + exhibit->count;
         other++) {
        if (other == face)
            continue;
        cairo_rectangle(shot->cr, 0, 0, shot->size.x, shot->size.y);
        trace_part(shot, other,
                   shot->as_drawn ? everywhere_if(is_drawn_later(other, face))
                                  : true_lead(other, face));
        cairo_clip(shot->cr);
    }
}

/* Within the clip, where a face that was drawn earlier is in front of this one. */
static void hatch_mistakes(const close_up *shot, const zp_exhibit_face *face)
{
    const zp_exhibit *exhibit = shot->exhibit;
    const double step = exhibit->em / 2;
    for (const zp_exhibit_face *other = exhibit->faces; other < exhibit->faces + exhibit->count;
         other++) {
        if (other == face || !is_drawn_later(face, other))
            continue;
        cairo_save(shot->cr);
        trace_part(shot, other, true_lead(other, face));
        cairo_clip(shot->cr);
        for (int i = 0; i * step < shot->size.x + shot->size.y; i++) {
            cairo_move_to(shot->cr, i * step, 0);
            cairo_rel_line_to(shot->cr, -shot->size.y, shot->size.y);
        }
        cairo_set_line_width(shot->cr, step / 3);
        zp_set_color(shot->cr, ZP_THEME_PAPER);
        cairo_stroke_preserve(shot->cr);
        cairo_set_line_width(shot->cr, step / 7);
        zp_set_color(shot->cr, ZP_THEME_INK);
        cairo_stroke(shot->cr);
        cairo_restore(shot->cr);
    }
}

static void draw_face(const close_up *shot, const zp_exhibit_face *face)
{
    cairo_t *cr = shot->cr;
    cairo_save(cr);
    clip_to_visible(shot, face);
    trace_part(shot, face, everywhere_if(true));
    zp_set_color(cr, face->color);
    cairo_fill_preserve(cr);
    cairo_set_line_width(cr, shot->exhibit->em / 12);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    zp_set_color(cr, ZP_THEME_INK);
    cairo_stroke_preserve(cr);
    cairo_clip(cr);
    if (shot->as_drawn && shot->exhibit->finding->cause <= ZP_CAUSE_SORT_KEY)
        hatch_mistakes(shot, face);
    cairo_restore(cr);
}

/* The rest of a concave or bent face, which a painter sorts on its own, is only outlined. */
static bool outline_other_parts(const close_up *shot, const zp_exhibit_face *face, zp_error *error)
{
    const zp_view *view = &shot->exhibit->view;
    const zp_parts parts = zp_parts_of(view->scene, face->suspect.polygon);
    zp_draw_list list = {0};
    bool ok = true;
    for (uint32_t part = parts.first; ok && part < parts.first + parts.count; part++)
        ok = part == face->suspect.polygon || zp_draw_list_add(&list, view, part, error);
    for (size_t i = 0; i < list.pieces.count; i++) {
        cairo_new_sub_path(shot->cr);
        for (size_t j = 0; j < list.pieces.items[i].point_count; j++)
            add_corner(shot, zp_piece_points(&list, &list.pieces.items[i])[j]);
        cairo_close_path(shot->cr);
    }
    zp_draw_list_free(&list);
    cairo_set_line_width(shot->cr, shot->exhibit->em / 12);
    cairo_set_line_join(shot->cr, CAIRO_LINE_JOIN_ROUND);
    zp_set_color(shot->cr, face->color);
    cairo_stroke(shot->cr);
    return ok;
}

/* A back end that decides at each pixel may be wrong on any part of the overlap. */
static void mark_lost_pixels(const close_up *shot)
{
    const zp_finding *finding = shot->exhibit->finding;
    const zp_verdict *verdict = shot->exhibit->explanation->verdict;
    const zp_rect screen = shot->exhibit->view.screen;
    for (int y = 0; y < screen.y1; y++)
        for (int x = 0, start = 0; x <= screen.x1; x++) {
            const size_t at = zp_rect_index(screen, zp_rect_width(screen), x, y);
            if (x < screen.x1 && verdict->expected[at] == finding->expected.polygon &&
                verdict->shown[at] == finding->shown.polygon)
                continue;
            const zp_vec2 from = place(shot, (zp_vec2){start, y});
            if (x > start)
                cairo_rectangle(shot->cr, from.x, from.y, (x - start) * shot->zoom, shot->zoom);
            start = x + 1;
        }
    zp_set_color(shot->cr, ZP_THEME_INK);
    cairo_fill(shot->cr);
}

static void draw_crossing(const close_up *shot)
{
    const zp_view_projection *projection = &shot->exhibit->view.projection;
    const double em = shot->exhibit->em;
    zp_vec3 from = zp_to_eye_space(projection, shot->exhibit->finding->crossing[0]);
    zp_vec3 to = zp_to_eye_space(projection, shot->exhibit->finding->crossing[1]);
    if (!zp_clip_segment(projection, &from, &to))
        return;
    const zp_vec2 start = place(shot, zp_to_screen(projection, from)),
                  end = place(shot, zp_to_screen(projection, to));
    zp_stroke_line(shot->cr, start, end, 0.4 * em, 0, ZP_THEME_PAPER);
    zp_stroke_line(shot->cr, start, end, 0.22 * em, 0.5 * em, ZP_THEME_INK);
}

/* Towards the corner that is farthest from the trouble, so that it hides none of that. */
static void label_face(const close_up *shot, const zp_exhibit_face *face, zp_vec2 trouble)
{
    const double count = face->piece.point_count, em = shot->exhibit->em;
    zp_vec2 middle = {0, 0}, far = trouble;
    for (size_t i = 0; i < face->piece.point_count; i++) {
        const zp_vec2 at = place(shot, zp_piece_points(&shot->exhibit->outlines, &face->piece)[i]);
        middle = (zp_vec2){middle.x + at.x / count, middle.y + at.y / count};
        if (hypot(at.x - trouble.x, at.y - trouble.y) > hypot(far.x - trouble.x, far.y - trouble.y))
            far = at;
    }
    const double share = shot->exhibit->finding->ring ? 0 : 0.65;
    const zp_vec2 at = zp_between(middle, far, share);
    zp_draw_disc(
        shot->cr,
        (zp_vec2){ZP_CLAMP(at.x, em, shot->size.x - em), ZP_CLAMP(at.y, em, shot->size.y - em)}, em,
        face->letter, face->color);
}

static void draw_labels(const close_up *shot)
{
    const zp_exhibit *exhibit = shot->exhibit;
    const zp_finding *finding = exhibit->finding;
    const zp_vec2 trouble = place(shot, (zp_vec2){finding->x + 0.5, finding->y + 0.5});
    for (size_t i = 0; i < exhibit->count; i++)
        label_face(shot, &exhibit->faces[i], trouble);
    if (!finding->ring)
        zp_draw_disc(shot->cr, trouble, 0.3 * exhibit->em, "", ZP_THEME_PAPER);
    for (size_t i = 0; finding->ring && !shot->as_drawn && i < exhibit->count; i++) {
        const zp_ring_step *step = zp_exhibit_step(exhibit, i);
        zp_draw_disc(shot->cr, place(shot, (zp_vec2){step->x + 0.5, step->y + 0.5}),
                     0.8 * exhibit->em, zp_count_text(i + 1).text, ZP_THEME_PAPER);
    }
}

/* The whole picture, small, with a frame round the part that is enlarged. */
static void draw_locator(const close_up *shot, const zp_image *picture)
{
    const double scale = 0.24, line = shot->exhibit->em / 12;
    const zp_area whole = {0, 0, round(scale * shot->size.x), round(scale * shot->size.y)};
    zp_fill_area(shot->cr, whole, ZP_THEME_PAPER);
    zp_draw_image(shot->cr, picture, whole);
    zp_draw_frame(shot->cr, whole, line, ZP_THEME_MUTED);
    const zp_area part = {scale * shot->corner.x, scale * shot->corner.y, whole.width / shot->zoom,
                          whole.height / shot->zoom};
    zp_draw_frame(shot->cr, part, 3 * line, ZP_THEME_PAPER);
    zp_draw_frame(shot->cr, part, 1.5 * line, ZP_THEME_INK);
}

static bool paint(cairo_t *cr, const zp_exhibit *exhibit, bool as_drawn, zp_error *error)
{
    const zp_image *picture = exhibit->explanation->verdict->image;
    zp_image *faded = zp_faded_copy(picture, exhibit->view.desc.background, error);
    if (!faded)
        return false;
    close_up shot = {cr, exhibit, as_drawn, .size = {picture->width, picture->height}};
    aim(&shot);
    const zp_vec2 origin = place(&shot, (zp_vec2){0, 0});
    zp_draw_image(cr, faded,
                  (zp_area){origin.x, origin.y, shot.size.x * shot.zoom, shot.size.y * shot.zoom});
    zp_image_destroy(faded);

    const bool by_pixel = as_drawn && exhibit->finding->cause > ZP_CAUSE_SORT_KEY;
    shot.as_drawn &= !by_pixel;
    for (size_t i = 0; i < exhibit->count; i++)
        draw_face(&shot, &exhibit->faces[i]);
    for (size_t i = 0; i < exhibit->count; i++)
        if (!outline_other_parts(&shot, &exhibit->faces[i], error))
            return false;
    if (by_pixel)
        mark_lost_pixels(&shot);
    if (exhibit->finding->cause == ZP_CAUSE_INTERSECTION)
        draw_crossing(&shot);
    if (as_drawn && shot.zoom > 1)
        draw_locator(&shot, picture);
    draw_labels(&shot);
    return true;
}

bool zp_paint_as_drawn(cairo_t *cr, const zp_exhibit *exhibit, zp_error *error)
{
    return paint(cr, exhibit, true, error);
}

bool zp_paint_as_right(cairo_t *cr, const zp_exhibit *exhibit, zp_error *error)
{
    return paint(cr, exhibit, false, error);
}
