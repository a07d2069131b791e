#include "core/view/label.h"

#include "core/base/context.h"
#include "core/base/image.h"
#include "core/base/typeset.h"
#include "core/view/sprites.h"

/* In font sizes. A label's top is that of a capital, and its bottom the last baseline. */
#define CAPITAL_HEIGHT 0.72
#define LINE_PITCH 1.2

/* How far across the text, and down it, each anchor is. */
static const zp_vec2 anchor_shares[] = {
    [ZP_ANCHOR_CENTER] = {0.5, 0.5},   [ZP_ANCHOR_LEFT] = {0, 0.5},
    [ZP_ANCHOR_RIGHT] = {1, 0.5},      [ZP_ANCHOR_TOP] = {0.5, 0},
    [ZP_ANCHOR_BOTTOM] = {0.5, 1},     [ZP_ANCHOR_TOP_LEFT] = {0, 0},
    [ZP_ANCHOR_TOP_RIGHT] = {1, 0},    [ZP_ANCHOR_BOTTOM_LEFT] = {0, 1},
    [ZP_ANCHOR_BOTTOM_RIGHT] = {1, 1},
};

static zp_text_block block_of(const zp_label_desc *label)
{
    return (zp_text_block){.text = label->text,
                           .family = label->font,
                           .bold = label->bold,
                           .italic = label->italic,
                           .size = label->font_size,
                           .line_pitch = LINE_PITCH * label->font_size,
                           .align = (zp_align)(2 * anchor_shares[label->anchor].x)};
}

/* In pixels from the vertex. */
typedef struct placement {
    zp_vec2 origin; /* of the block */
    zp_extent ink;
} placement;

static placement place(const zp_label_desc *label)
{
    const zp_text_block block = block_of(label);
    const zp_text_metrics metrics = zp_typeset(NULL, &block, (zp_vec2){0, 0});
    const zp_extent ink = metrics.ink;
    const zp_vec2 share = anchor_shares[label->anchor];
    const double capital = CAPITAL_HEIGHT * block.size;
    const double height = capital + (metrics.line_count - 1) * block.line_pitch;
    const zp_vec2 origin = {label->offset.x - zp_between(ink.low, ink.high, share.x).x,
                            -label->offset.y + capital - share.y * height};
    return (placement){origin, {zp_add_2d(origin, ink.low), zp_add_2d(origin, ink.high)}};
}

zp_extent zp_label_ink(const zp_label_desc *label)
{
    return place(label).ink;
}

void zp_show_label(cairo_t *cr, const zp_label_desc *label, zp_vec2 middle)
{
    const placement own = place(label);
    const zp_vec2 vertex = zp_sub_2d(middle, zp_between(own.ink.low, own.ink.high, 0.5));
    const zp_text_block block = block_of(label);
    zp_typeset(cr, &block, zp_add_2d(vertex, own.origin));
}

static const zp_image *draw_texture(zp_view *view, const zp_label_desc *label, zp_rect pixels,
                                    zp_vec2 origin, zp_error *error)
{
    zp_image *image = ZP_RESERVE(view->labels, view->labels.count + 1, error)
                          ? zp_image_create(pixels.x1 - pixels.x0, pixels.y1 - pixels.y0, error)
                          : NULL;
    if (!image)
        return NULL;
    view->labels.items[view->labels.count++] = image;
    zp_image_clear(image);

    zp_text_block block = block_of(label);
    block.as_outlines = true;
    cairo_t *cr = zp_image_context(image);
    cairo_set_source_rgb(cr, 1, 1, 1);
    zp_typeset(cr, &block, zp_sub_2d(origin, (zp_vec2){pixels.x0, pixels.y0}));
    const bool ok = zp_cairo_check(cr, error);
    cairo_destroy(cr);
    return ok ? image : NULL;
}

/* Cairo anti-aliases the letters, so the texture needs only one texel for each pixel. */
bool zp_view_draw_label(zp_view *view, const zp_label_desc *label, zp_sprite *sprite,
                        zp_error *error)
{
    const int scale = view->scale;
    const zp_vec2 vertex = {sprite->from.x / scale, sprite->from.y / scale};
    const placement own = place(label);
    const zp_extent ink = zp_extent_grown(own.ink, 1);
    const zp_rect pixels =
        zp_rect_around(zp_add_2d(vertex, ink.low), zp_add_2d(vertex, ink.high),
                       (zp_rect){0, 0, view->screen.x1 / scale, view->screen.y1 / scale});
    if (zp_rect_is_empty(pixels))
        return true;

    sprite->from = sprite->to =
        (zp_vec2){(pixels.x0 + pixels.x1) * scale / 2.0, (pixels.y0 + pixels.y1) * scale / 2.0};
    sprite->half_width = (float)((pixels.x1 - pixels.x0) * scale) / 2;
    sprite->half_height = (float)((pixels.y1 - pixels.y0) * scale) / 2;
    sprite->translucent = true;
    sprite->filter = ZP_FILTER_NEAREST;
    sprite->texture = draw_texture(view, label, pixels, zp_add_2d(vertex, own.origin), error);
    return sprite->texture;
}
