/* Changing every colour of a finished drawing. */
#ifndef ZP_VECTOR_FILLS_RECOLOR_H
#define ZP_VECTOR_FILLS_RECOLOR_H

#include <zpaint/vector.h>

/* From a premultiplied pixel to an opaque one. */
typedef uint32_t zp_recolor_function(uint32_t pixel, const void *user);

void zp_drawing_recolor(zp_drawing *drawing, zp_recolor_function *recolor, const void *user);

#endif
