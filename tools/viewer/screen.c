#include "screen.h"

#include <math.h>

#include "core/scene/scene.h"
#include "hash.h"
#include "present/figure/annotate.h"
#include "present/text/numbers.h"
#include "sidebar.h"

typedef struct screen_context {
    screen *screen;
    const viewer *shown;
    const window_layout *layout;
    double em;
    cairo_t *cr;
    size_t next_part;
} screen_context;

/* False if the next part shows this already. Otherwise it is cleared, and drawing is kept to it. */
static bool begin_part(screen_context *context, zp_area area, uint64_t content)
{
    uint64_t *known = &context->screen->parts[context->next_part++];
    if (*known == content)
        return false;
    *known = content;
    cairo_reset_clip(context->cr);
    cairo_rectangle(context->cr, area.x, area.y, area.width, area.height);
    cairo_clip(context->cr);
    zp_fill_area(context->cr, area, ZP_THEME_PAPER);
    return true;
}

static void draw_problem(const screen_context *context, zp_area area)
{
    const double em = context->em;
    const zp_text_style style = {
        .size = 0.95 * em, .color = ZP_THEME_PAPER, .max_lines = 2, .shrink = true};
    const char *text = zp_string_text(&context->shown->problem);
    const double width = area.width - em,
                 height = zp_measure_text(context->cr, text, width, &style).y;
    area.height -= round(0.3 * em);
    zp_fill_area(context->cr, area,
                 0xffa33a00); /* darker than a wrong pixel, for white to read on */
    zp_draw_text(context->cr, text, area.x + em / 2, area.y + (area.height - height) / 2, width,
                 &style);
}

static void draw_header(screen_context *context)
{
    const char *title = zp_string_text(&context->shown->title),
               *problem = zp_string_text(&context->shown->problem);
    const char *caption =
        context->shown->hides_caption ? "" : zp_scene_caption(context->shown->live.scene);
    const zp_area area = context->layout->header;
    if (!begin_part(context, area,
                    hash_text(hash_text(hash_text(HASH_START, title), caption), problem)))
        return;
    if (*problem) {
        draw_problem(context, area);
        return;
    }
    const double below =
        zp_draw_text(context->cr, title, area.x, area.y, area.width,
                     &(zp_text_style){.size = 1.3 * context->em, .bold = true, .shrink = true});
    zp_draw_text(context->cr, caption, area.x, area.y + below, area.width,
                 &(zp_text_style){.size = context->em, .color = ZP_THEME_MUTED, .shrink = true});
}

static void draw_label(screen_context *context, const zp_panel *panel, zp_area below)
{
    /* It stops short of the panel's frame. */
    const double height = context->layout->label_height;
    const zp_area area = {below.x, below.y - height, below.width, height - ceil(context->em / 24)};
    const uint64_t content = hash_text(hash_text(HASH_START, panel->title), panel->note);
    if (begin_part(context, area, hash_number(content, panel->title_color)))
        zp_draw_panel_label(context->cr, panel, area.x, area.y, area.width, context->em);
}

/* The polygon that was drawn last, and the pixel that was picked. */
static void draw_marks(const screen_context *context, const zp_draw_limit *limit, zp_area area)
{
    cairo_t *cr = context->cr;
    const double em = context->em, halo = 0.28 * em, width = 0.12 * em;
    const picked_pixel pick = context->shown->pick;
    cairo_rectangle(cr, area.x, area.y, area.width, area.height);
    cairo_clip(cr);
    if (limit->corner_count > 0 && limit->after <= limit->total) {
        for (size_t i = 0; i < limit->corner_count; i++)
            cairo_line_to(cr, area.x + limit->corners[i].x, area.y + limit->corners[i].y);
        cairo_close_path(cr);
        zp_stroke_with_halo(cr, halo, width, ZP_THEME_INK);
    }
    if (pick.is_set) {
        zp_trace_circle(cr, (zp_vec2){area.x + pick.x + 0.5, area.y + pick.y + 0.5}, 0.45 * em);
        zp_stroke_with_halo(cr, halo, width, ZP_THEME_INK);
    }
}

static bool draw_panel(screen_context *context, const zp_panel *panel, const zp_draw_limit *limit,
                       zp_area area, zp_error *error)
{
    draw_label(context, panel, area);
    cairo_reset_clip(context->cr);
    if (!panel->image || context->shown->pictures.request.view.background >> 24 != 0xff)
        zp_fill_area(context->cr, area, ZP_THEME_PAPER);
    if (!zp_draw_panel_content(context->cr, panel, area, context->em, error))
        return false;
    if (panel->image)
        draw_marks(context, limit, area);
    return true;
}

static bool draw_panels(screen_context *context, zp_error *error)
{
    const window_layout *layout = context->layout;
    for (size_t i = 0; i < layout->pair_count; i++) {
        const panel_pair *pair = &context->shown->pictures.pairs[i];
        if (!draw_panel(context, &pair->picture, &pair->limit, layout->pictures[i], error) ||
            (layout->has_maps &&
             !draw_panel(context, &pair->map, &pair->limit, layout->maps[i], error)))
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
            keys[i - 1].label = keys[i - 1].short_label;
    zp_draw_legend(cr, keys, count, area.x + 1, area.y, area.width, size);
}

static void draw_legend(screen_context *context)
{
    const pictures *shown = &context->shown->pictures;
    const zp_area area = context->layout->legend;
    const double size = 0.9 * context->em;
    zp_legend_key keys[ZP_MAX_ERROR_KEYS];
    const size_t count = pictures_keys(shown, keys);
    uint64_t content = HASH_START;
    for (size_t i = 0; i < count; i++)
        content = hash_text(content, keys[i].label);
    if (shown->heat)
        content = hash_bytes(hash_text(content, shown->bar.label),
                             (double[]){shown->bar.from, shown->bar.to}, 2 * sizeof(double));
    if (!begin_part(context, area, content))
        return;
    if (shown->heat) /* the numbers at its ends reach past them */
        zp_draw_color_bar(context->cr, &shown->bar, area.x + 2 * size, area.y,
                          fmin(area.width - 4 * size, 40 * size), size);
    draw_keys(context->cr, keys, count, area, size);
}

static void draw_slider(screen_context *context)
{
    const zp_area area = context->layout->slider, track = slider_track(context->layout);
    const scrubber *scrub = &context->shown->scrub;
    const double share = fmin((double)scrub->drawn / ((double)scrub->total + 1), 1);
    const double filled = round(share * track.width), em = context->em;
    const bool finished = scrub->drawn == ALL_POLYGONS;
    if (!begin_part(context, area,
                    hash_number(hash_number(HASH_START, finished), (uint64_t)filled)))
        return;
    const zp_color color = finished ? ZP_THEME_MUTED : ZP_THEME_RIGHT;
    const double thickness = round(0.25 * em), top = round(area.y + (area.height - thickness) / 2);
    zp_draw_text(context->cr, "Drawing", area.x, area.y + 0.1 * em, 0,
                 &(zp_text_style){.size = 0.9 * em, .color = ZP_THEME_MUTED});
    zp_fill_area(context->cr, (zp_area){track.x, top, track.width, thickness}, ZP_THEME_RULE);
    zp_fill_area(context->cr, (zp_area){track.x, top, finished ? 0 : filled, thickness}, color);
    zp_draw_dot(context->cr, (zp_vec2){track.x + filled, top + thickness / 2}, 0.45 * em, color);
}

static void draw_status(screen_context *context)
{
    const viewer *shown = context->shown;
    const zp_area row = context->layout->status;
    const double split = round(fmax(row.width - 12 * context->em, 0));
    const zp_area left = {row.x, row.y, split, row.height};
    const zp_area right = {row.x + split, row.y, row.width - split, row.height};

    const bool has_notice = *zp_string_text(&shown->notice);
    const char *news = has_notice ? zp_string_text(&shown->notice) : settings_summary(shown);
    zp_text_style style = {.size = 0.9 * context->em, .color = ZP_THEME_MUTED, .shrink = true};
    if (begin_part(context, left, hash_text(HASH_START, news)))
        zp_draw_text(context->cr, news, left.x, left.y, left.width,
                     &(zp_text_style){style.size, has_notice ? ZP_THEME_RIGHT : ZP_THEME_MUTED,
                                      .bold = has_notice, .shrink = true});

    const char *cost = format_text("%s frame %s", shown->pictures.request.draft ? "quick" : "whole",
                                   zp_time_text(shown->frame_ms).text);
    style.align = ZP_ALIGN_RIGHT;
    if (begin_part(context, right, hash_text(HASH_START, cost)))
        zp_draw_text(context->cr, cost, right.x, right.y, right.width, &style);
}

/* With the keys hidden there is no room for a history. Making room would move the pixel, so the
 * history lies over the panels that are farthest from the click. */
static bool history_floats(const viewer *shown)
{
    return shown->pick.is_set && !shown->settings.shows_keys;
}

static zp_area floating_area(const screen_context *context, const sidebar_text *text)
{
    const zp_area top = context->layout->header, bottom = context->layout->legend;
    const double width = context->layout->sidebar.width;
    const double height = fmin(sidebar_height(context->cr, text, width, context->em),
                               bottom.y - top.y - top.height - round(context->em / 2));
    const bool on_left = context->shown->picked_at.x > top.x + top.width / 2;
    return (zp_area){on_left ? top.x : top.x + top.width - width,
                     bottom.y - round(context->em / 2) - height, width, height};
}

static void draw_sidebar(screen_context *context)
{
    const viewer *shown = context->shown;
    if (!shown->pick.is_set && !shown->settings.shows_keys)
        return;
    const sidebar_text text = shown->pick.is_set ? history_text(shown) : keys_text(shown);
    const zp_area area =
        history_floats(shown) ? floating_area(context, &text) : context->layout->sidebar;
    if (begin_part(context, area, hash_sidebar(&text)))
        draw_sidebar_text(context->cr, &text, area, context->em);
    cairo_reset_clip(context->cr);
    if (history_floats(shown))
        zp_draw_frame(context->cr, area, ceil(context->em / 12), ZP_THEME_MUTED);
}

static bool fit_image(screen *self, window_size size, zp_error *error)
{
    if (self->image && self->image->width == size.width && self->image->height == size.height)
        return true;
    zp_image_destroy(self->image);
    *self = (screen){.image = zp_image_create(size.width, size.height, error)};
    return self->image != NULL;
}

static void clear_if_rearranged(const screen_context *context)
{
    const viewer *shown = context->shown;
    screen *self = context->screen;
    /* A panel with nothing in it has no frame. */
    uint64_t layout = hash_number(HASH_START, shown->layout_revision);
    for (size_t i = 0; i < context->layout->pair_count; i++)
        layout = hash_number(layout, shown->pictures.pairs[i].verdict != NULL);
    if (self->layout == layout && !history_floats(shown))
        return;
    *self = (screen){.image = self->image, .layout = history_floats(shown) ? 0 : layout};
    zp_set_color(context->cr, ZP_THEME_PAPER);
    cairo_paint(context->cr);
}

bool draw_screen(screen *self, viewer *shown, zp_error *error)
{
    shown->stale = FRESH;
    if (!fit_image(self, shown->size, error))
        return false;
    screen_context context = {
        self, shown, &shown->layout, shown->layout.em, zp_image_context(self->image), 0};
    clear_if_rearranged(&context);
    bool ok = draw_panels(&context, error);
    draw_header(&context);
    draw_legend(&context);
    draw_slider(&context);
    draw_status(&context);
    draw_sidebar(&context);
    ok = ok && zp_cairo_check(context.cr, error);
    cairo_destroy(context.cr);
    return ok;
}
