#include "screen.h"

#include <math.h>

#include "core/base/context.h"
#include "core/scene/scene.h"
#include "hash.h"
#include "present/figure/numbers.h"
#include "present/figure/text.h"
#include "scrubbing.h"
#include "sidebar.h"

typedef struct screen_pen {
    screen *screen;
    const viewer *shown;
    const window_layout *layout;
    double em;
    cairo_t *cr;
    size_t next_part;
} screen_pen;

/* False if the next part shows this already. Otherwise it is cleared, and drawing is kept to it. */
static bool begin_part(screen_pen *pen, zp_area area, uint64_t content)
{
    uint64_t *known = &pen->screen->parts[pen->next_part++];
    if (*known == content)
        return false;
    *known = content;
    cairo_reset_clip(pen->cr);
    cairo_rectangle(pen->cr, area.x, area.y, area.width, area.height);
    cairo_clip(pen->cr);
    zp_fill_area(pen->cr, area, ZP_THEME_PAPER);
    return true;
}

static void draw_problem(const screen_pen *pen, zp_area area)
{
    const double em = pen->em;
    const zp_text_style style = {
        .size = 0.95 * em, .color = ZP_THEME_PAPER, .max_lines = 2, .shrink = true};
    const char *text = zp_string_text(&pen->shown->problem);
    const double width = area.width - em, height = zp_measure_text(pen->cr, text, width, &style).y;
    area.height -= round(0.3 * em);
    zp_fill_area(pen->cr, area, 0xffa33a00); /* darker than a wrong pixel, for white to read on */
    zp_draw_text(pen->cr, text, area.x + em / 2, area.y + (area.height - height) / 2, width,
                 &style);
}

static void draw_header(screen_pen *pen)
{
    const char *title = zp_string_text(&pen->shown->title),
               *problem = zp_string_text(&pen->shown->problem);
    const char *caption = zp_scene_caption(pen->shown->stage.scene);
    const zp_area area = pen->layout->header;
    if (!begin_part(pen, area,
                    hash_text(hash_text(hash_text(HASH_START, title), caption), problem)))
        return;
    if (*problem) {
        draw_problem(pen, area);
        return;
    }
    const double below =
        zp_draw_text(pen->cr, title, area.x, area.y, area.width,
                     &(zp_text_style){.size = 1.3 * pen->em, .bold = true, .shrink = true});
    zp_draw_text(pen->cr, caption, area.x, area.y + below, area.width,
                 &(zp_text_style){.size = pen->em, .color = ZP_THEME_MUTED, .shrink = true});
}

static void draw_label(screen_pen *pen, const zp_panel *panel, zp_area below)
{
    /* It stops short of the panel's frame. */
    const double height = pen->layout->label_height;
    const zp_area area = {below.x, below.y - height, below.width, height - ceil(pen->em / 24)};
    const uint64_t content = hash_text(hash_text(HASH_START, panel->title), panel->note);
    if (begin_part(pen, area, hash_number(content, panel->title_color)))
        zp_draw_panel_label(pen->cr, panel, area.x, area.y, area.width, pen->em);
}

/* Dark on light, so that it shows on any colour. */
static void stroke_mark(const screen_pen *pen)
{
    cairo_save(pen->cr);
    cairo_set_line_join(pen->cr, CAIRO_LINE_JOIN_ROUND);
    zp_set_color(pen->cr, ZP_THEME_PAPER);
    cairo_set_line_width(pen->cr, 0.28 * pen->em);
    cairo_stroke_preserve(pen->cr);
    zp_set_color(pen->cr, ZP_THEME_INK);
    cairo_set_line_width(pen->cr, 0.12 * pen->em);
    cairo_stroke(pen->cr);
    cairo_restore(pen->cr);
}

static void mark_last_polygon(const screen_pen *pen, const zp_stop *stop, zp_area area)
{
    if (stop->corner_count == 0 || stop->after > stop->total)
        return;
    for (size_t i = 0; i < stop->corner_count; i++)
        cairo_line_to(pen->cr, area.x + stop->corners[i].x, area.y + stop->corners[i].y);
    cairo_close_path(pen->cr);
    stroke_mark(pen);
}

static void mark_pick(const screen_pen *pen, zp_area area)
{
    const picked_pixel pick = pen->shown->pick;
    if (!pick.is_set)
        return;
    cairo_arc(pen->cr, area.x + pick.x + 0.5, area.y + pick.y + 0.5, 0.45 * pen->em, 0, 2 * M_PI);
    stroke_mark(pen);
}

static bool draw_panel(screen_pen *pen, const zp_panel *panel, const zp_stop *stop, zp_area area,
                       zp_error *error)
{
    draw_label(pen, panel, area);
    cairo_reset_clip(pen->cr);
    if (!panel->image || pen->shown->pictures.request.view.background >> 24 != 0xff)
        zp_fill_area(pen->cr, area, ZP_THEME_PAPER);
    if (!zp_draw_panel_content(pen->cr, panel, area, pen->em, error))
        return false;
    if (panel->image) {
        cairo_rectangle(pen->cr, area.x, area.y, area.width, area.height);
        cairo_clip(pen->cr);
        mark_last_polygon(pen, stop, area);
        mark_pick(pen, area);
    }
    return true;
}

static bool draw_panels(screen_pen *pen, zp_error *error)
{
    const window_layout *layout = pen->layout;
    for (size_t i = 0; i < layout->pair_count; i++) {
        const panel_pair *pair = &pen->shown->pictures.pairs[i];
        if (!draw_panel(pen, &pair->picture, &pair->stop, layout->pictures[i], error) ||
            (layout->has_maps && !draw_panel(pen, &pair->map, &pair->stop, layout->maps[i], error)))
            return false;
    }
    return true;
}

/* There is room for one row. Until they fit, keys lose what follows their colon, the last first. */
static void draw_keys(cairo_t *cr, zp_legend_key *keys, size_t count, zp_area area, double size)
{
    const double out_of_clip = area.y + 2 * area.height;
    for (size_t i = count; i > 0; i--)
        if (zp_draw_legend(cr, keys, count, 0, out_of_clip, area.width, size) > 2 * size)
            keys[i - 1].label[strcspn(keys[i - 1].label, ":")] = '\0';
    zp_draw_legend(cr, keys, count, area.x + 1, area.y, area.width, size);
}

static void draw_legend(screen_pen *pen)
{
    const pictures *shown = &pen->shown->pictures;
    const zp_area area = pen->layout->legend;
    const double size = 0.9 * pen->em;
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const size_t count = pictures_keys(shown, keys);
    uint64_t content = HASH_START;
    for (size_t i = 0; i < count; i++)
        content = hash_text(content, keys[i].label);
    if (shown->heat)
        content = hash_bytes(hash_text(content, shown->bar.label),
                             (double[]){shown->bar.from, shown->bar.to}, 2 * sizeof(double));
    if (!begin_part(pen, area, content))
        return;
    if (shown->heat) /* the numbers at its ends reach past them */
        zp_draw_color_bar(pen->cr, &shown->bar, area.x + 2 * size, area.y,
                          fmin(area.width - 4 * size, 40 * size), size);
    draw_keys(pen->cr, keys, count, area, size);
}

static void draw_slider(screen_pen *pen)
{
    const zp_area area = pen->layout->slider, track = slider_track(pen->layout);
    const double filled = round(scrub_share(&pen->shown->scrub) * track.width), em = pen->em;
    const bool finished = pen->shown->scrub.drawn == ALL_POLYGONS;
    if (!begin_part(pen, area, hash_number(hash_number(HASH_START, finished), (uint64_t)filled)))
        return;
    const zp_color color = finished ? ZP_THEME_MUTED : ZP_THEME_RIGHT;
    const double thickness = round(0.25 * em), top = round(area.y + (area.height - thickness) / 2);
    zp_draw_text(pen->cr, "Drawing", area.x, area.y + 0.1 * em, 0,
                 &(zp_text_style){.size = 0.9 * em, .color = ZP_THEME_MUTED});
    zp_fill_area(pen->cr, (zp_area){track.x, top, track.width, thickness}, ZP_THEME_RULE);
    zp_fill_area(pen->cr, (zp_area){track.x, top, finished ? 0 : filled, thickness}, color);
    cairo_arc(pen->cr, track.x + filled, top + thickness / 2, 0.45 * em, 0, 2 * M_PI);
    cairo_fill(pen->cr);
}

static void draw_status(screen_pen *pen)
{
    const viewer *shown = pen->shown;
    const zp_area row = pen->layout->status;
    const double split = round(fmax(row.width - 12 * pen->em, 0));
    const zp_area left = {row.x, row.y, split, row.height};
    const zp_area right = {row.x + split, row.y, row.width - split, row.height};

    const bool has_notice = *zp_string_text(&shown->notice);
    const char *news = has_notice ? zp_string_text(&shown->notice) : settings_summary(shown);
    zp_text_style style = {.size = 0.9 * pen->em, .color = ZP_THEME_MUTED, .shrink = true};
    if (begin_part(pen, left, hash_text(HASH_START, news)))
        zp_draw_text(pen->cr, news, left.x, left.y, left.width,
                     &(zp_text_style){style.size, has_notice ? ZP_THEME_RIGHT : ZP_THEME_MUTED,
                                      .bold = has_notice, .shrink = true});

    const char *cost = format_text("%s frame %s", shown->pictures.request.draft ? "quick" : "whole",
                                   zp_time_text(shown->frame_ms).text);
    style.align = ZP_ALIGN_RIGHT;
    if (begin_part(pen, right, hash_text(HASH_START, cost)))
        zp_draw_text(pen->cr, cost, right.x, right.y, right.width, &style);
}

/* With the keys hidden there is no room for a history. Making room would move the pixel, so the
 * history lies over the panels that are farthest from the click. */
static bool history_floats(const viewer *shown)
{
    return shown->pick.is_set && !shown->settings.shows_keys;
}

static zp_area floating_area(const screen_pen *pen, const sidebar_text *text)
{
    const zp_area top = pen->layout->header, bottom = pen->layout->legend;
    const double width = pen->layout->sidebar.width;
    const double height = fmin(sidebar_height(pen->cr, text, width, pen->em),
                               bottom.y - top.y - top.height - round(pen->em / 2));
    const bool on_left = pen->shown->picked_at.x > top.x + top.width / 2;
    return (zp_area){on_left ? top.x : top.x + top.width - width,
                     bottom.y - round(pen->em / 2) - height, width, height};
}

static void draw_sidebar(screen_pen *pen)
{
    const viewer *shown = pen->shown;
    if (!shown->pick.is_set && !shown->settings.shows_keys)
        return;
    const sidebar_text text = shown->pick.is_set ? history_text(shown) : keys_text(shown);
    const zp_area area = history_floats(shown) ? floating_area(pen, &text) : pen->layout->sidebar;
    if (begin_part(pen, area, hash_sidebar(&text)))
        draw_sidebar_text(pen->cr, &text, area, pen->em);
    cairo_reset_clip(pen->cr);
    if (history_floats(shown))
        zp_draw_frame(pen->cr, area, ceil(pen->em / 12), ZP_THEME_MUTED);
}

static bool fit_image(screen *own, window_size size, zp_error *error)
{
    if (own->image && own->image->width == size.width && own->image->height == size.height)
        return true;
    zp_image_destroy(own->image);
    *own = (screen){.image = zp_image_create(size.width, size.height, error)};
    return own->image != NULL;
}

static void clear_if_rearranged(const screen_pen *pen)
{
    const viewer *shown = pen->shown;
    screen *own = pen->screen;
    /* A panel with nothing in it has no frame. */
    uint64_t layout = hash_number(HASH_START, shown->layout_revision);
    for (size_t i = 0; i < pen->layout->pair_count; i++)
        layout = hash_number(layout, shown->pictures.pairs[i].verdict != NULL);
    if (own->layout == layout && !history_floats(shown))
        return;
    *own = (screen){.image = own->image, .layout = history_floats(shown) ? 0 : layout};
    zp_set_color(pen->cr, ZP_THEME_PAPER);
    cairo_paint(pen->cr);
}

bool draw_screen(screen *own, viewer *shown, zp_error *error)
{
    shown->stale = FRESH;
    if (!fit_image(own, shown->size, error))
        return false;
    screen_pen pen = {own, shown, &shown->layout, shown->layout.em, zp_image_context(own->image),
                      0};
    clear_if_rearranged(&pen);
    bool ok = draw_panels(&pen, error);
    draw_header(&pen);
    draw_legend(&pen);
    draw_slider(&pen);
    draw_status(&pen);
    draw_sidebar(&pen);
    ok = ok && zp_cairo_check(pen.cr, error);
    cairo_destroy(pen.cr);
    return ok;
}
