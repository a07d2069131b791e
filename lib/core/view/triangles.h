/* A view as shaded triangles on the screen: what a simple rasterizer would be handed. */
#ifndef ZP_CORE_VIEW_TRIANGLES_H
#define ZP_CORE_VIEW_TRIANGLES_H

#include "core/view/paint.h"

typedef struct zp_screen_vertex {
    zp_vec2 position;
    double depth;
    zp_rgba color;
} zp_screen_vertex;

typedef struct zp_screen_triangle {
    zp_screen_vertex vertices[3];
    uint32_t polygon;
} zp_screen_triangle;

typedef ZP_ARRAY(zp_screen_triangle) zp_screen_triangles;

/* Appends each polygon's fan in file order, after culling. It is clipped to the near and far
 * planes, and to the picture with `margin` round it. A triangle seen edge-on is kept. */
bool zp_view_triangles(const zp_view *view, double margin, zp_screen_triangles *list,
                       zp_error *error);

#endif
