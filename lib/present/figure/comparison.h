/* What can be known of a comparison's figure before the comparison is made. These functions do not
 * look at `desc->comparison`. */
#ifndef ZP_PRESENT_FIGURE_COMPARISON_H
#define ZP_PRESENT_FIGURE_COMPARISON_H

#include <zpaint/figure.h>

typedef struct zp_backend_counts {
    size_t all, wrong; /* the second have some wrong pixel */
} zp_backend_counts;

zp_backend_counts zp_count_backends(const zp_comparison *comparison, size_t refusal_count);

/* False if the panels alone are too large for zp_sheet_render. */
bool zp_comparison_figure_fits(const zp_comparison_sheet_desc *desc, const zp_view_desc *view,
                               zp_backend_counts counts, zp_error *error);

/* The width of the pictures that fill `desc->width`. */
int zp_comparison_panel_width(const zp_comparison_sheet_desc *desc, zp_backend_counts counts);

#endif
