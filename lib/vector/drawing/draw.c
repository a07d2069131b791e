/* Hands a drawing's items to Cairo. */
#include "core/base/color.h"
#include "core/base/context.h"
#include "core/base/error.h"
#include "core/view/label.h"
#include "core/view/line_styles.h"
#include "vector/drawing/drawing.h"

static void trace_path(cairo_t *cr, const zp_path_store *store, zp_path path)
{
    for (uint32_t i = 0; i < path.run_count; i++) {
        const zp_subpath *run = &store->runs.items[path.first_run + i];
        for (uint32_t k = 0; k < run->count; k++) {
            const zp_vec2 at = zp_subpath_point(store, run, k);
            (k == 0 ? cairo_move_to : cairo_line_to)(cr, at.x, at.y);
        }
        if (run->closed)
            cairo_close_path(cr);
    }
}

static void set_gradient(cairo_t *cr, const zp_linear_gradient *gradient)
{
    const zp_vec2 *ends = gradient->ends;
    cairo_pattern_t *pattern =
        cairo_pattern_create_linear(ends[0].x, ends[0].y, ends[1].x, ends[1].y);
    for (int end = 0; end < 2; end++) {
        const zp_color color = gradient->colors[end];
        cairo_pattern_add_color_stop_rgba(pattern, end, zp_normalized_channel(color, ZP_RED_SHIFT),
                                          zp_normalized_channel(color, ZP_GREEN_SHIFT),
                                          zp_normalized_channel(color, ZP_BLUE_SHIFT),
                                          zp_normalized_channel(color, ZP_ALPHA_SHIFT));
    }
    cairo_set_source(cr, pattern);
    cairo_pattern_destroy(pattern);
}

static void fill_with_image(cairo_t *cr, const zp_placed_image *placed)
{
    /* Poppler stretches an image by a whole pixel if it ends exactly on one. */
    const double inset = 1.0 / 128;
    const zp_area area = placed->area;
    cairo_save(cr);
    cairo_clip(cr);
    zp_draw_image(
        cr, placed->image,
        (zp_area){area.x + inset, area.y + inset, area.width - 2 * inset, area.height - 2 * inset});
    cairo_restore(cr);
}

static void stroke(cairo_t *cr, const zp_item *item)
{
    const bool dashed = item->kind == ZP_ITEM_DASHES;
    const double unit = zp_dash_unit(item->size);
    const double dashes[] = {ZP_DASH_LENGTH * unit, (ZP_DASH_PERIOD - ZP_DASH_LENGTH) * unit};
    cairo_set_dash(cr, dashes, dashed ? 2 : 0, 0);
    cairo_set_line_cap(cr, dashed ? CAIRO_LINE_CAP_BUTT : CAIRO_LINE_CAP_ROUND);
    cairo_set_line_width(cr, item->size);
    cairo_stroke(cr);
}

static void write_label(cairo_t *cr, const zp_label_desc *label)
{
    zp_vec2 middle;
    cairo_get_current_point(cr, &middle.x, &middle.y);
    cairo_new_path(cr);
    zp_show_label(cr, label, middle);
}

static void draw_item(cairo_t *cr, const zp_drawing *drawing, const zp_item *item)
{
    trace_path(cr, &drawing->paths, item->path);
    if (item->kind == ZP_ITEM_GRADIENT)
        set_gradient(cr, &drawing->gradients.items[item->content]);
    else
        zp_set_color(cr, item->color);

    switch (item->kind) {
    case ZP_ITEM_FILL:
    case ZP_ITEM_GRADIENT:
        cairo_fill(cr);
        break;
    case ZP_ITEM_IMAGE:
        fill_with_image(cr, &drawing->images.items[item->content]);
        break;
    case ZP_ITEM_STROKE:
    case ZP_ITEM_DASHES:
        stroke(cr, item);
        break;
    case ZP_ITEM_LABEL:
        write_label(cr, &drawing->labels.items[item->content]);
        break;
    }
}

static void draw_items(cairo_t *cr, const zp_drawing *drawing, const zp_item_array *items)
{
    for (size_t i = 0; i < items->count; i++) {
        const zp_item *item = &items->items[i];
        if (item->clip.run_count > 0) {
            cairo_save(cr);
            trace_path(cr, &drawing->paths, item->clip);
            cairo_clip(cr);
        }
        draw_item(cr, drawing, item);
        if (item->clip.run_count > 0)
            cairo_restore(cr);
    }
}

static void draw_group(cairo_t *cr, const zp_drawing *drawing, const zp_transparency_group *group)
{
    if (group->alpha != ZP_OPAQUE_ALPHA)
        cairo_push_group(cr);
    for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
        draw_items(cr, drawing, &group->passes[pass]);
    if (group->alpha != ZP_OPAQUE_ALPHA) {
        cairo_pop_group_to_source(cr);
        cairo_paint_with_alpha(cr, group->alpha / 255.0);
    }
}

bool zp_drawing_draw_parts(const zp_drawing *drawing, bool with_fills, cairo_t *cr, zp_error *error)
{
    const zp_area picture = {0, 0, drawing->info.width, drawing->info.height};
    cairo_new_path(cr);
    cairo_save(cr);
    cairo_set_fill_rule(cr, CAIRO_FILL_RULE_WINDING);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    if (with_fills && zp_channel(drawing->background, ZP_ALPHA_SHIFT) > 0)
        zp_fill_area(cr, picture, drawing->background);

    for (size_t i = 0; with_fills && i < drawing->group_count; i++)
        draw_group(cr, drawing, &drawing->groups[i]);
    cairo_rectangle(cr, 0, 0, picture.width, picture.height);
    cairo_clip(cr); /* only strokes can reach outside */
    draw_items(cr, drawing, &drawing->strokes);
    bool ok = true;
    for (size_t i = 0; ok && i < drawing->views.count; i++) {
        const zp_placed_drawing *view = &drawing->views.items[i];
        cairo_save(cr);
        cairo_translate(cr, view->x, view->y);
        ok = zp_drawing_draw_parts(view->drawing, true, cr, error);
        cairo_restore(cr);
    }
    cairo_restore(cr);
    return ok && zp_cairo_check(cr, error);
}

bool zp_drawing_draw(const zp_drawing *drawing, cairo_t *cr, zp_error *error)
{
    return ZP_GIVEN(drawing, error) && ZP_GIVEN(cr, error) &&
           zp_drawing_draw_parts(drawing, true, cr, error);
}
