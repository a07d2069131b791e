/* Laying a figure out and drawing it. Lengths are in `em`, the size of its plain text. */
#include <math.h>

#include "core/base/context.h"
#include "core/base/vec.h"
#include "present/figure/layout.h"
#include "present/figure/text.h"

enum { CAIRO_MAX_SIDE = 32767 };

static const double slide_aspect = 16.0 / 9;
static const double smallest_em = 11;    /* pixels */
static const double narrowest_cell = 17; /* em: labels need room even over a tiny panel */

typedef struct figure_layout {
    double em, margin, gap;
    size_t columns;
    double cell_width, label_height, row_height;
    double content_width, grid_top, footer_top;
    zp_vec2 size, offset; /* of the content, when padding makes the figure 16:9 */
    bool failed;          /* there was no memory to measure its text */
} figure_layout;

double zp_slide_fit(const zp_figure_desc *desc, size_t columns, size_t rows)
{
    /* The height allows for labels and the header. */
    const double width = (double)columns * desc->panel_width;
    const double height = (double)rows * desc->panel_height * 1.35;
    return fmin(slide_aspect / width, 1 / height);
}

static size_t row_count(const zp_sheet *figure, size_t columns)
{
    return ZP_MAX((figure->panels.count + columns - 1) / columns, 1);
}

static size_t column_count(const zp_sheet *figure)
{
    if (figure->desc.columns > 0)
        return (size_t)figure->desc.columns;
    size_t best = 1;
    for (size_t columns = 2; columns <= figure->panels.count; columns++)
        if (zp_slide_fit(&figure->desc, columns, row_count(figure, columns)) >
            zp_slide_fit(&figure->desc, best, row_count(figure, best)))
            best = columns;
    return best;
}

static double draw_header(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout)
{
    const double em = layout->em, x = layout->margin, width = layout->content_width;
    const zp_text_style title = {.size = 1.5 * em, .bold = true, .shrink = true};
    const zp_text_style caption = {.size = em, .color = ZP_THEME_MUTED, .max_lines = 4};
    double y = round(1.1 * em);
    y += zp_draw_text(cr, figure->desc.title, x, y, width, &title);
    y += zp_draw_text(cr, figure->desc.caption, x, y, width, &caption);
    return round(y + (*figure->desc.title || *figure->desc.caption ? 0.7 * em : 0));
}

static double draw_footer(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout)
{
    const double x = layout->margin, width = layout->content_width, size = 0.9 * layout->em;
    double y = layout->footer_top;
    if (figure->bar.label)
        y += zp_draw_color_bar(cr, &figure->bar, x, y, fmin(width, 40 * size), size);
    y += zp_draw_legend(cr, figure->keys.items, figure->keys.count, x, y, width, size);
    return round(y + 0.7 * layout->em);
}

static double label_height(const zp_sheet *figure, double em)
{
    bool titles = false, notes = false;
    for (size_t i = 0; i < figure->panels.count; i++) {
        titles |= figure->panels.items[i].title != NULL;
        notes |= figure->panels.items[i].note != NULL;
    }
    return round(em * (notes ? ZP_LABEL_HEIGHT : titles ? 1.7 : 0));
}

/* A figure that is nearly a slide becomes exactly one. */
static void pad_to_slide(figure_layout *layout)
{
    const zp_vec2 size = layout->size;
    const double unit = ceil(fmax(size.x / 16, size.y / 9));
    if (16 * unit * 9 * unit > 1.08 * size.x * size.y)
        return;
    layout->size = (zp_vec2){16 * unit, 9 * unit};
    layout->offset = (zp_vec2){floor((16 * unit - size.x) / 2), floor((9 * unit - size.y) / 2)};
}

static figure_layout lay_out(const zp_sheet *figure)
{
    const zp_figure_desc *desc = &figure->desc;
    const size_t columns = column_count(figure), rows = row_count(figure, columns);
    /* Text that is 20 pixels high when the figure fills a 1920x1080 slide. */
    const double suited = round(20 / (1012.5 * zp_slide_fit(desc, columns, rows)));
    const double em = desc->font_size > 0 ? desc->font_size : fmax(suited, smallest_em);

    figure_layout layout = {.em = em, .columns = columns};
    layout.margin = round(1.8 * em);
    layout.gap = round(1.2 * em);
    layout.cell_width = fmax(desc->panel_width, ceil(narrowest_cell * em));
    layout.content_width = (double)columns * (layout.cell_width + layout.gap) - layout.gap;
    layout.label_height = label_height(figure, em);
    layout.row_height = layout.label_height + desc->panel_height + round(0.7 * em);

    /* Wrapped text is measured by drawing it off the edge of one pixel. */
    uint32_t pixel = 0;
    cairo_t *scratch = zp_image_context(&(zp_image){1, 1, 1, &pixel});
    layout.grid_top = draw_header(scratch, figure, &layout);
    layout.footer_top = layout.grid_top + (double)rows * layout.row_height;
    layout.size =
        (zp_vec2){layout.content_width + 2 * layout.margin, draw_footer(scratch, figure, &layout)};
    layout.failed = cairo_status(scratch) == CAIRO_STATUS_NO_MEMORY;
    cairo_destroy(scratch);
    pad_to_slide(&layout);
    return layout;
}

static zp_area panel_area(const zp_sheet *figure, const figure_layout *layout, size_t index)
{
    const size_t column = index % layout->columns, row = index / layout->columns;
    return (zp_area){layout->margin + (double)column * (layout->cell_width + layout->gap),
                     layout->grid_top + (double)row * layout->row_height + layout->label_height,
                     figure->desc.panel_width, figure->desc.panel_height};
}

static void draw_message(cairo_t *cr, const char *message, zp_area area, double em)
{
    const zp_text_style style = {.size = 0.9 * em,
                                 .color = ZP_THEME_MUTED,
                                 .align = ZP_ALIGN_CENTER,
                                 .max_lines = (int)(area.height / (ZP_LINE_HEIGHT * em))};
    const double width = 0.85 * area.width, height = zp_measure_text(cr, message, width, &style).y;
    zp_fill_area(cr, area, ZP_THEME_SHADE);
    zp_draw_text(cr, message, (area.width - width) / 2, (area.height - height) / 2, width, &style);
}

bool zp_draw_panel_content(cairo_t *cr, const zp_panel *panel, zp_area area, double em,
                           zp_error *error)
{
    if (!panel->paint && !panel->image && !panel->message)
        return true;
    zp_draw_frame(cr, area, ceil(em / 24), ZP_THEME_RULE);
    const zp_area inside = {0, 0, area.width, area.height};
    bool ok = true;
    cairo_save(cr);
    cairo_translate(cr, area.x, area.y);
    cairo_rectangle(cr, 0, 0, area.width, area.height);
    cairo_clip(cr);
    if (panel->paint)
        ok = panel->paint(cr, panel->user, error);
    else if (panel->image)
        zp_draw_image(cr, panel->image, inside);
    else
        draw_message(cr, panel->message, inside, em);
    cairo_restore(cr);
    return ok;
}

void zp_draw_panel_label(cairo_t *cr, const zp_panel *panel, double x, double y, double width,
                         double em)
{
    const zp_text_style title = {
        .size = 1.1 * em, .color = panel->title_color, .bold = true, .shrink = true};
    const zp_text_style note = {.size = 0.9 * em, .color = ZP_THEME_MUTED, .shrink = true};
    zp_draw_text(cr, panel->title, x, y, width, &title);
    zp_draw_text(cr, panel->note, x, y + 1.4 * em, width, &note);
}

zp_vec2 zp_sheet_size(const zp_sheet *figure)
{
    const figure_layout layout = figure ? lay_out(figure) : (figure_layout){.failed = true};
    return layout.failed ? (zp_vec2){0, 0} : layout.size;
}

static bool draw_figure(const zp_sheet *figure, figure_layout layout, cairo_t *cr, zp_error *error)
{
    if (layout.failed)
        return ZP_OUT_OF_MEMORY(error);
    cairo_save(cr);
    zp_fill_area(cr, (zp_area){0, 0, layout.size.x, layout.size.y}, ZP_THEME_PAPER);
    cairo_translate(cr, layout.offset.x, layout.offset.y);
    draw_header(cr, figure, &layout);
    draw_footer(cr, figure, &layout);
    bool ok = true;
    for (size_t i = 0; ok && i < figure->panels.count; i++) {
        const zp_panel *panel = &figure->panels.items[i];
        const zp_area area = panel_area(figure, &layout, i);
        zp_draw_panel_label(cr, panel, area.x, area.y - layout.label_height, layout.cell_width,
                            layout.em);
        ok = zp_draw_panel_content(cr, panel, area, layout.em, error);
    }
    cairo_restore(cr);
    return ok && zp_cairo_check(cr, error);
}

bool zp_sheet_draw(const zp_sheet *figure, cairo_t *cr, zp_error *error)
{
    return ZP_GIVEN(figure, error) && ZP_GIVEN(cr, error) &&
           draw_figure(figure, lay_out(figure), cr, error);
}

bool zp_check_figure_size(zp_vec2 size, zp_error *error)
{
    return (size.x <= CAIRO_MAX_SIDE && size.y <= CAIRO_MAX_SIDE) ||
           ZP_FAIL(error, ZP_ERROR_LIMIT,
                   "the figure would be at least %.0fx%.0f pixels, and the limit is %d a side",
                   size.x, size.y, CAIRO_MAX_SIDE);
}

zp_image *zp_sheet_render(const zp_sheet *figure, zp_error *error)
{
    if (!ZP_GIVEN(figure, error))
        return NULL;
    const figure_layout layout = lay_out(figure);
    const zp_vec2 size = layout.size;
    if (!zp_check_figure_size(size, error))
        return NULL;
    zp_image *image = zp_image_create((int)size.x, (int)size.y, error);
    if (!image)
        return NULL;
    cairo_t *cr = zp_image_context(image);
    const bool ok = draw_figure(figure, layout, cr, error);
    cairo_destroy(cr);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}
