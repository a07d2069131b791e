/* Laying a figure out and drawing it. Lengths are in `em`, the size of its plain text. */
#include <math.h>

#include "core/base/context.h"
#include "core/base/vec.h"
#include "present/figure/layout.h"
#include "present/figure/text.h"

enum { CAIRO_MAX_SIDE = 32767 };

static const double slide_aspect = 16.0 / 9;
static const double smallest_em = 11; /* pixels */
static const double ems_across_slide = 96;

/* In em. Labels need room even over a tiny panel, but less if they wrap or are only names. */
static const double narrowest_cell = 17, narrowest_short_cell = 7;

enum { MOST_WRAPPED_LINES = 4 };

typedef struct figure_layout {
    double em, margin, gap;
    size_t columns, rows;
    double cell_width, content_width;
    zp_vec2 size,
        offset; /* of the content, when padding makes the figure 16:9 or fills its width */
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

/* Text that is 20 pixels high when the figure fills a 1920x1080 slide. */
static double font_size_of(const zp_figure_desc *desc, size_t columns, size_t rows)
{
    if (desc->font_size > 0)
        return desc->font_size;
    const double suited = desc->width > 0 ? desc->width / ems_across_slide
                                          : 20 / (1012.5 * zp_slide_fit(desc, columns, rows));
    return fmax(round(suited), smallest_em);
}

static double frame_thickness(double em)
{
    return ceil(em / 24);
}

/* All that does not depend on the figure's texts. */
static figure_layout space_out(const zp_figure_desc *desc, size_t columns, size_t rows)
{
    const double em = font_size_of(desc, columns, rows);
    figure_layout layout = {.em = em, .columns = columns, .rows = rows};
    layout.margin = desc->for_print ? frame_thickness(em) : round(1.8 * em);
    layout.gap = round((desc->for_print ? 0.6 : 1.2) * em);
    const double narrowest = desc->for_print || desc->bare ? narrowest_short_cell : narrowest_cell;
    layout.cell_width = fmax(desc->panel_width, ceil(narrowest * em));
    return layout;
}

/* The width that the columns share, with a gap after each. */
static double room_in(const zp_figure_desc *desc, const figure_layout *layout)
{
    return desc->width - 2 * layout->margin + layout->gap;
}

size_t zp_most_columns(const zp_figure_desc *desc)
{
    zp_figure_desc labels_only = *desc;
    labels_only.panel_width = 0;
    const figure_layout layout = space_out(&labels_only, 1, 1);
    return (size_t)fmax(room_in(desc, &layout) / (layout.cell_width + layout.gap), 1);
}

int zp_column_width(const zp_figure_desc *desc)
{
    const figure_layout layout = space_out(desc, 1, 1);
    return (int)fmax(room_in(desc, &layout) / desc->columns - layout.gap, 1);
}

double zp_figure_font_size(const zp_sheet *figure)
{
    const size_t columns = column_count(figure);
    return font_size_of(&figure->desc, columns, row_count(figure, columns));
}

/* On a slide it is one line, which shrinks to fit. In print, type keeps its size. */
static zp_text_style fitted(zp_text_style style, bool for_print)
{
    style.shrink = !for_print;
    style.max_lines = for_print ? MOST_WRAPPED_LINES : 1;
    return style;
}

/* These two return where they end. */
static double draw_header(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout)
{
    const bool for_print = figure->desc.for_print;
    const double em = layout->em, x = layout->margin, width = layout->content_width;
    const zp_text_style title =
        fitted((zp_text_style){.size = (for_print ? 1.2 : 1.5) * em, .bold = true}, for_print);
    const zp_text_style caption = {.size = em, .color = ZP_THEME_MUTED, .max_lines = 4};
    double y = for_print ? 0 : round(1.1 * em);
    y += zp_draw_text(cr, figure->desc.title, x, y, width, &title);
    y += zp_draw_text(cr, figure->desc.caption, x, y, width, &caption);
    return round(y + (*figure->desc.title || *figure->desc.caption ? 0.7 * em : 0));
}

static double draw_footer(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout,
                          double y)
{
    const double x = layout->margin, width = layout->content_width, size = 0.9 * layout->em;
    if (!figure->desc.for_print || figure->bar.label || figure->keys.count > 0)
        y += round(0.7 * layout->em);
    if (figure->bar.label)
        y += zp_draw_color_bar(cr, &figure->bar, x, y, fmin(width, 40 * size), size);
    y += zp_draw_legend(cr, figure->keys.items, figure->keys.count, x, y, width, size);
    return round(y + (figure->desc.for_print ? layout->margin : 0.7 * layout->em));
}

/* Returns its height. */
static double draw_label(cairo_t *cr, const zp_panel *panel, zp_area area, double em,
                         bool for_print)
{
    const zp_text_style title = {
        .size = (for_print ? 1 : 1.1) * em, .color = panel->title_color, .bold = true};
    const zp_text_style note = {.size = 0.9 * em, .color = ZP_THEME_MUTED};
    const zp_text_style styles[] = {fitted(title, for_print), fitted(note, for_print)};
    const double title_height =
        zp_draw_text(cr, panel->title, area.x, area.y, area.width, &styles[0]);
    const double top = for_print ? title_height : 1.4 * em;
    const double note_height =
        zp_draw_text(cr, panel->note, area.x, area.y + top, area.width, &styles[1]);
    if (for_print)
        return title_height > 0 ? top + note_height + 0.2 * em : 0;
    return em * (panel->note ? ZP_LABEL_HEIGHT : panel->title ? 1.7 : 0);
}

static double left_of(const figure_layout *layout, size_t panel)
{
    return layout->margin + (double)(panel % layout->columns) * (layout->cell_width + layout->gap);
}

/* Draws a row's labels at `y`, and returns where its panels start. */
static double draw_labels(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout,
                          size_t row, double y)
{
    double height = 0;
    for (size_t i = row * layout->columns;
         i < (row + 1) * layout->columns && i < figure->panels.count; i++) {
        const zp_area area = {left_of(layout, i), y, layout->cell_width, 0};
        height = fmax(height, draw_label(cr, &figure->panels.items[i], area, layout->em,
                                         figure->desc.for_print));
    }
    return y + round(height);
}

/* Draws all of the figure's text, and its panels too if `with_panels`. */
static bool draw_content(cairo_t *cr, const zp_sheet *figure, const figure_layout *layout,
                         bool with_panels, double *height, zp_error *error)
{
    const zp_figure_desc *desc = &figure->desc;
    const double row_gap = desc->for_print ? layout->gap : round(0.7 * layout->em);
    double y = draw_header(cr, figure, layout);
    for (size_t i = 0; i < layout->rows * layout->columns; i++) {
        if (i % layout->columns == 0)
            y = draw_labels(cr, figure, layout, i / layout->columns,
                            i > 0 ? y + desc->panel_height + row_gap : y);
        const zp_area area = {left_of(layout, i), y, desc->panel_width, desc->panel_height};
        if (with_panels && i < figure->panels.count &&
            !zp_draw_panel_content(cr, &figure->panels.items[i], area, layout->em, error))
            return false;
    }
    *height = draw_footer(cr, figure, layout, y + desc->panel_height);
    return zp_cairo_check(cr, error);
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

static bool lay_out(const zp_sheet *figure, figure_layout *layout, zp_error *error)
{
    const zp_figure_desc *desc = &figure->desc;
    const size_t columns = column_count(figure);
    *layout = space_out(desc, columns, row_count(figure, columns));
    if (desc->width > 0)
        layout->cell_width = ZP_MAX(zp_column_width(desc), desc->panel_width);
    layout->content_width = (double)columns * (layout->cell_width + layout->gap) - layout->gap;
    layout->size.x = layout->content_width + 2 * layout->margin;

    /* Wrapped text is measured by drawing it off the edge of one pixel. */
    uint32_t pixel = 0;
    cairo_t *scratch = zp_image_context(&(zp_image){1, 1, 1, &pixel});
    const bool ok = draw_content(scratch, figure, layout, false, &layout->size.y, error);
    cairo_destroy(scratch);

    if (desc->width > layout->size.x) {
        layout->offset.x = floor((desc->width - layout->size.x) / 2);
        layout->size.x = desc->width;
    } else if (desc->width == 0 && !desc->for_print) {
        pad_to_slide(layout);
    }
    return ok;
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
    if (!panel->frameless)
        zp_draw_frame(cr, area, frame_thickness(em), ZP_THEME_RULE);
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
    draw_label(cr, panel, (zp_area){x, y, width, 0}, em, false);
}

zp_vec2 zp_sheet_size(const zp_sheet *figure)
{
    figure_layout layout;
    return figure && lay_out(figure, &layout, NULL) ? layout.size : (zp_vec2){0, 0};
}

static bool draw_figure(const zp_sheet *figure, figure_layout layout, cairo_t *cr, zp_error *error)
{
    cairo_save(cr);
    zp_fill_area(cr, (zp_area){0, 0, layout.size.x, layout.size.y}, ZP_THEME_PAPER);
    cairo_translate(cr, layout.offset.x, layout.offset.y);
    const bool ok = draw_content(cr, figure, &layout, true, &layout.size.y, error);
    cairo_restore(cr);
    return ok;
}

bool zp_sheet_draw(const zp_sheet *figure, cairo_t *cr, zp_error *error)
{
    figure_layout layout;
    return ZP_GIVEN(figure, error) && ZP_GIVEN(cr, error) && lay_out(figure, &layout, error) &&
           draw_figure(figure, layout, cr, error);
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
    figure_layout layout;
    if (!ZP_GIVEN(figure, error) || !lay_out(figure, &layout, error))
        return NULL;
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
