/* A view's triangles, set up so that any point of the picture can ask which of them are near it. */
#ifndef ZP_ANALYSIS_GRADE_TRIANGLE_GRID_H
#define ZP_ANALYSIS_GRADE_TRIANGLE_GRID_H

#include "analysis/grade/color_box.h"
#include "core/base/clipping.h"
#include "core/view/triangles.h"

/* Distances here are the larger of the steps in x and in y, so what is near a point is a square. */
#define ZP_MAX_REACH 3.0 /* pixels */

/* a * x + b * y + c */
typedef zp_half_plane zp_linear;

static inline double zp_linear_at(const zp_linear *function, zp_vec2 point)
{
    return function->a * point.x + function->b * point.y + function->c;
}

typedef struct zp_grid_triangle {
    zp_extent extent;
    zp_linear edges[3];      /* the distance inside the edge that is opposite each vertex */
    double weight_scales[3]; /* from that distance to the vertex's barycentric weight */
    zp_linear nearness;
    double nearness_error; /* from the file's rounding, and from single precision */
    double polygon_depth;  /* the mean of all its polygon's corners */
    const zp_screen_vertex *vertices;
    uint32_t polygon;
    zp_color_box colors;
    bool shared[3];    /* another triangle carries the surface on across that edge */
    bool edge_on;      /* it covers no point, though some programs draw it as a line */
    bool whole_pixels; /* rounding would move none of its vertices */
    bool one_color;
} zp_grid_triangle;

typedef struct zp_triangle_grid {
    int width, height;
    zp_view_projection projection;
    zp_screen_triangles source;
    ZP_ARRAY(zp_grid_triangle) triangles;
    size_t columns, fullest_cell;
    uint32_t *cell_starts, *entries;
} zp_triangle_grid;

/* Free it even after a failure. */
bool zp_triangle_grid_init(zp_triangle_grid *grid, const zp_view *view, zp_error *error);
void zp_triangle_grid_free(zp_triangle_grid *grid);

typedef struct zp_grid_cell {
    const uint32_t *items; /* triangles, in file order */
    size_t count;
} zp_grid_cell;

/* Holds every triangle within ZP_MAX_REACH of a pixel, and some more. */
zp_grid_cell zp_grid_cell_at(const zp_triangle_grid *grid, int x, int y);

static inline zp_vec2 zp_pixel_center(int x, int y)
{
    return (zp_vec2){x + 0.5, y + 0.5};
}

/* How far a point is inside a triangle; negative if it is outside. */
static inline double zp_inset_of(const zp_grid_triangle *triangle, zp_vec2 point)
{
    const zp_extent *extent = &triangle->extent;
    double inset = ZP_MIN(ZP_MIN(point.x - extent->low.x, extent->high.x - point.x),
                          ZP_MIN(point.y - extent->low.y, extent->high.y - point.y));
    for (int i = 0; i < 3 && inset >= -ZP_MAX_REACH; i++)
        inset = ZP_MIN(inset, zp_linear_at(&triangle->edges[i], point));
    return inset;
}

/* A point on a shared edge is covered by both triangles, whatever the rounding. */
static inline bool zp_covers(const zp_grid_triangle *triangle, zp_vec2 point)
{
    for (int i = 0; i < 3; i++)
        if (zp_linear_at(&triangle->edges[i], point) < -1e-7)
            return false;
    return !triangle->edge_on;
}

/* The barycentric weight of a vertex, on the screen. */
static inline double zp_weight_at(const zp_grid_triangle *triangle, int vertex, zp_vec2 point)
{
    return zp_linear_at(&triangle->edges[vertex], point) * triangle->weight_scales[vertex];
}

/* The colour at a point of the triangle, correct in perspective. */
uint32_t zp_triangle_color(const zp_triangle_grid *grid, const zp_grid_triangle *triangle,
                           zp_vec2 point);
/* All its colours within `reach` of a point, whether or not perspective is corrected for. */
zp_color_box zp_triangle_colors(const zp_triangle_grid *grid, const zp_grid_triangle *triangle,
                                zp_vec2 point, double reach);
/* Those within ZP_MAX_REACH, of the triangle with this index; none if it does not come so near. */
zp_color_box zp_triangle_colors_near(const zp_triangle_grid *grid, uint32_t index, zp_vec2 point);
/* A blend of its vertices' colours, by weights that add up to 1. */
uint32_t zp_blend_vertices(const zp_grid_triangle *triangle, const double weights[3]);

/* The nearest triangle over a pixel's centre, or NULL. Of two that tie, it is the later. */
const zp_grid_triangle *zp_nearest_triangle(const zp_triangle_grid *grid, int x, int y);

#endif
