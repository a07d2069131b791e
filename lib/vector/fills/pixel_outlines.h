/* An image of a few flat colours, as paths. */
#ifndef ZP_VECTOR_FILLS_PIXEL_OUTLINES_H
#define ZP_VECTOR_FILLS_PIXEL_OUTLINES_H

#include <zpaint/vector.h>

/* Adds a path round the pixels of each colour, over all else in the drawing. Pixels are opaque or
 * clear, and are all clear afterwards. */
bool zp_drawing_add_pixels(zp_drawing *drawing, const zp_image *image, zp_error *error);

#endif
