/* What colour a shape has: light, vertex colours, texture and edges. Back ends decide which shape
 * owns a sample; this decides what it looks like there, from the whole shape, so no cut can show.
 */
#ifndef ZP_CORE_VIEW_PAINT_H
#define ZP_CORE_VIEW_PAINT_H

#include "core/base/simd.h"
#include "core/view/view.h"

/* True if every polygon is simply its own colour. */
bool zp_view_is_plain(const zp_view *view);

/* True, with the colour (not premultiplied), if the shape has one colour but for its edges. */
bool zp_shape_color(const zp_view *view, uint32_t shape, zp_color *color);

/* The same, but false for a polygon that draws edges. */
static inline bool zp_shape_is_flat(const zp_view *view, uint32_t shape, zp_color *color)
{
    return (!view->desc.edges || shape >= view->polygon_count) &&
           zp_shape_color(view, shape, color);
}

/* Red, green, blue and alpha from 0 to 255, lit, and not premultiplied. */
typedef struct zp_rgba {
    float channel[4]; /* blue first: channel i is the byte at shift 8 * i */
} zp_rgba;

/* a * x + b * y + c, with x and y counted in samples from an origin near the shape. */
typedef struct zp_gradient {
    float a, b, c;
} zp_gradient;

/* The colours over one triangle of a polygon's fan, or over a sprite. Corners 1 and 2 have the
 * weights weight[i] / total, which is perspective-correct (Olano and Greer, 1997). */
typedef struct zp_paint {
    int origin_x, origin_y;
    zp_gradient weight[2], total;
    zp_rgba colors[3];
    zp_float2 uvs[3];
    const zp_image *texture; /* or NULL */
    zp_sampler sampler;
    bool one_color; /* all of `colors` are equal */
    bool opaque;    /* as far as `colors` go */
    bool front;     /* is seen, and so `total` is negative */
    double light;   /* of the whole polygon: its brightness or, if that varies, its lit side */
} zp_paint;

/* One of its gradients, at a point on the screen. */
static inline double zp_paint_value_at(const zp_paint *paint, const zp_gradient *gradient,
                                       zp_vec2 point)
{
    return gradient->a * (point.x - paint->origin_x - 0.5) +
           gradient->b * (point.y - paint->origin_y - 0.5) + gradient->c;
}

/* NULL unless the shape is a polygon that shows a texture. */
const zp_texture *zp_polygon_texture(const zp_view *view, uint32_t shape);

uint32_t zp_paint_triangle_count(const zp_view *view, uint32_t shape);
void zp_paint_triangle(const zp_view *view, uint32_t shape, uint32_t triangle, zp_paint *paint);
/* The same, when `paint` holds another triangle of this polygon. It is quick for any fan. */
void zp_paint_sibling(const zp_view *view, uint32_t shape, uint32_t triangle, zp_paint *paint);

/* The columns of `rows` that the triangle's wedge of the fan comes near. The first and the last
 * wedge are open at their outer side. */
zp_rect zp_wedge_bounds(const zp_paint *paint, bool first, bool last, zp_rect rows);

/* Start to fetch what shading will read of a shape: first its record, and a while later the rest.
 */
ZP_INLINE void zp_prefetch_shape(const zp_view *view, uint32_t shape)
{
    if (shape < view->polygon_count)
        __builtin_prefetch(&view->scene->polygons.items[shape]);
}

ZP_INLINE void zp_prefetch_corners(const zp_view *view, uint32_t shape)
{
    if (shape >= view->polygon_count)
        return;
    const uint32_t corner = view->scene->polygons.items[shape].first_corner;
    __builtin_prefetch(&view->scene->corners.items[corner]);
    if (view->scene->polygons.items[shape].flags & ZP_POLYGON_TEXTURED) {
        __builtin_prefetch(&view->scene->corner_uvs.items[corner + 1]);
        __builtin_prefetch(&view->scene->polygon_textures.items[shape]);
    }
    if (view->normals) {
        __builtin_prefetch(&view->normals->of_corner[corner]);
        __builtin_prefetch(&view->normals->of_corner[corner + 2].z);
    }
}

/* Where one texture is still to be looked up. Small triangles leave most lanes of a stamp idle, so
 * they write only their tint and coordinates, and the look-ups are then made for whole stamps. */
typedef struct zp_texture_plan {
    const zp_image *texture;
    float *u, *v; /* laid out like the colours */
} zp_texture_plan;

/* Samples to be coloured. They are either spans, in an array that holds `area` row by row with
 * room for ZP_MAX_LANES more at its end; or whole stamps, in one that holds `area` stamp by stamp.
 */
typedef struct zp_samples {
    uint32_t *colors;
    zp_rect area;
    size_t stride; /* from one row of samples, or of stamps, to the next */

    zp_rect bounds;       /* of the spans or stamps */
    const zp_span *spans; /* top first; NULL for stamps */
    size_t span_count;
    const uint32_t *owners; /* like `colors`: only samples that hold the shape count; or NULL */
    const zp_texture_plan *later; /* or NULL; only for stamps, and without edges */
} zp_samples;

/* Writes a shape's premultiplied colours. */
typedef void zp_shade_kernel(const zp_view *view, uint32_t shape, const zp_samples *samples);
ZP_DECLARE_KERNEL(zp_shade_kernel, zp_shade);

#endif
