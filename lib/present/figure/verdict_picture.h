/* Drawing what one back end made of a view: its picture or its error map, whole or magnified. */
#ifndef ZP_PRESENT_FIGURE_VERDICT_PICTURE_H
#define ZP_PRESENT_FIGURE_VERDICT_PICTURE_H

#include <zpaint/figure.h>

#include "core/base/rect.h"

typedef struct zp_verdict_picture {
    const zp_comparison *comparison;
    const zp_verdict *verdict;
    bool is_map;
    const zp_drawing_desc *paths; /* NULL: an image. So is a picture that has no paths. */
} zp_verdict_picture;

/* From (0, 0), with a pixel to a unit. */
bool zp_draw_verdict_picture(cairo_t *cr, const zp_verdict_picture *picture, zp_error *error);
/* The back end draws `region` again, `zoom` times as large, so no pixel is magnified. */
bool zp_draw_verdict_detail(cairo_t *cr, const zp_verdict_picture *picture, zp_area region,
                            double zoom, zp_error *error);

#endif
