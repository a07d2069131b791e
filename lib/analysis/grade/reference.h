/* What a right picture of a view may show at each pixel, under any convention. */
#ifndef ZP_ANALYSIS_GRADE_REFERENCE_H
#define ZP_ANALYSIS_GRADE_REFERENCE_H

#include "analysis/grade/triangle_grid.h"

typedef struct zp_pixel {
    uint16_t x, y;
} zp_pixel;

typedef ZP_ARRAY(zp_pixel) zp_pixel_list;

/* Copies at most `count`, spread evenly and in no pattern that a picture could share, and returns
 * how many. `sample` may be the list's own items. */
size_t zp_sample_pixels(const zp_pixel_list *list, size_t count, zp_pixel *sample);

static inline void zp_thin_out(zp_pixel_list *list, size_t count)
{
    list->count = zp_sample_pixels(list, count, list->items);
}

typedef struct zp_reference {
    zp_triangle_grid grid;
    zp_image *exact;       /* at pixel centres; 0 is the background */
    zp_color_box *allowed; /* for each pixel */

    /* Samples of the picture, from which a program's conventions are read. */
    zp_pixel_list near_edges;
    zp_pixel_list smooth;     /* near an edge but clear of it, where JPEG rings */
    zp_pixel_list background; /* clear of every face if there are such, or else merely uncovered */
    zp_pixel_list crossings;
} zp_reference;

/* `desc` is resolved. Free it even after a failure. */
bool zp_reference_init(zp_reference *reference, const zp_scene *scene, const zp_view_desc *desc,
                       zp_error *error);
void zp_reference_free(zp_reference *reference);

static inline size_t zp_pixel_index(const zp_reference *reference, int x, int y)
{
    return (size_t)y * (size_t)reference->grid.width + (size_t)x;
}

#endif
