/* What a figure holds, and where it goes. */
#ifndef ZP_PRESENT_FIGURE_LAYOUT_H
#define ZP_PRESENT_FIGURE_LAYOUT_H

#include <zpaint/figure.h>

#include "core/base/text.h"
#include "present/figure/legend.h"

typedef struct zp_figure_desc {
    const char *title, *caption; /* copied; may be NULL */
    int panel_width, panel_height;
    int columns;      /* 0: as many as make the figure most like a 16:9 slide */
    double font_size; /* 0: suits the figure's size */
    int width;      /* of the whole figure, if its panels are no wider than zp_column_width; or 0 */
    bool for_print; /* no margins, and text wraps in place of shrinking */
    bool bare;      /* its labels are short, so it needs less room for them */
} zp_figure_desc;

/* It shows the first that it has of `paint`, `image` and `message`. With nothing at all, it is a
 * gap in the grid. */
typedef struct zp_panel {
    const char *title, *note; /* each of the three texts may be NULL */
    zp_paint_function *paint;
    const void *user;
    zp_image *image;
    zp_color title_color; /* 0: ink */
    bool owns_image;      /* the figure destroys it, even if adding the panel fails */
    bool frameless;
    const char *message;
} zp_panel;

/* For a layout of your own: a panel's title and note, which are ZP_LABEL_HEIGHT high, and what it
 * shows, with a frame round that. `em` is the size of plain text. */
#define ZP_LABEL_HEIGHT 2.85 /* em */
void zp_draw_panel_label(cairo_t *cr, const zp_panel *panel, double x, double y, double width,
                         double em);
bool zp_draw_panel_content(cairo_t *cr, const zp_panel *panel, zp_area area, double em,
                           zp_error *error);

zp_sheet *zp_figure_create(const zp_figure_desc *desc, zp_error *error);

/* Panels fill the grid row by row. Their texts, and those of keys, are borrowed. */
bool zp_figure_add_panel(zp_sheet *figure, const zp_panel *panel, zp_error *error);
bool zp_figure_add_keys(zp_sheet *figure, const zp_legend_key *keys, size_t count, zp_error *error);
/* Returns the figure if `ok` and none of its texts was lost. Otherwise it destroys it. */
zp_sheet *zp_figure_finish(zp_sheet *figure, bool ok, zp_error *error);

struct zp_sheet {
    zp_figure_desc desc;
    zp_text_arena texts; /* for texts that should last as long as the figure */
    void *paint_data;    /* freed with the figure */
    ZP_ARRAY(zp_panel) panels;
    ZP_ARRAY(zp_legend_key) keys;
    zp_color_bar bar; /* none, if it has no label */
};

/* How large a grid of the figure's panels comes out when it is scaled to fit a 16:9 slide. */
double zp_slide_fit(const zp_figure_desc *desc, size_t columns, size_t rows);

/* Whether Cairo can draw on an image of this size. */
bool zp_check_figure_size(zp_vec2 size, zp_error *error);

/* For a figure of a given `width`: how many columns leave room for their labels, and how wide each
 * of its `columns` is. */
size_t zp_most_columns(const zp_figure_desc *desc);
int zp_column_width(const zp_figure_desc *desc);

/* The size of its plain text, once it has all its panels. */
double zp_figure_font_size(const zp_sheet *figure);

#endif
