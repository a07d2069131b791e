/* Magnified views of a comparison: which regions, and drawing them. */
#ifndef ZP_PRESENT_FIGURE_INSETS_H
#define ZP_PRESENT_FIGURE_INSETS_H

#include "present/figure/verdict_picture.h"

/* The same regions serve every back end. Magnified, they fill a grid in a panel of their own. */
typedef struct zp_insets {
    zp_area regions[ZP_MAX_INSETS]; /* any chosen one, and then the worst; they do not overlap */
    int count;
    double zoom;
    int columns;
    zp_vec2 size; /* of one, magnified */
} zp_insets;

/* With `paired`, there is room for each region's error map under its picture. There are fewer
 * regions than `desc` asks for if they hold every error. */
bool zp_choose_insets(const zp_comparison_sheet_desc *desc, bool paired, zp_insets *insets,
                      zp_error *error);

/* `em` is the size of the figure's text. `pictures` are one, or two if they are paired. */
bool zp_draw_insets(cairo_t *cr, const zp_insets *insets, const zp_verdict_picture *pictures,
                    size_t picture_count, double em, zp_error *error);
/* Frames the regions on the whole picture. */
void zp_mark_insets(cairo_t *cr, const zp_insets *insets, double em);

#endif
