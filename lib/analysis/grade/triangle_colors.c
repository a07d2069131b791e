/* The colours of a triangle of the grid. */
#include "analysis/grade/triangle_grid.h"

uint32_t zp_blend_vertices(const zp_grid_triangle *triangle, const double weights[3])
{
    uint32_t color = 0xff000000;
    for (int c = 0; c < 3; c++) {
        double value = 0.5;
        for (int i = 0; i < 3; i++)
            value += weights[i] * triangle->vertices[i].color.channel[c];
        color |= (uint32_t)ZP_CLAMP(value, 0, 255) << 8 * c;
    }
    return color;
}

/* False beyond the horizon of the triangle's plane, where it has no colour. */
static bool find_weights(const zp_grid_triangle *triangle, zp_vec2 point, bool perspective,
                         double weights[3])
{
    double total = 0;
    for (int i = 0; i < 3; i++) {
        weights[i] = zp_weight_at(triangle, i, point);
        if (perspective)
            weights[i] /= triangle->vertices[i].depth;
        total += weights[i];
    }
    for (int i = 0; i < 3; i++)
        weights[i] = total > 0 ? weights[i] / total : i == 0;
    return total > 0;
}

uint32_t zp_triangle_color(const zp_triangle_grid *grid, const zp_grid_triangle *triangle,
                           zp_vec2 point)
{
    double weights[3] = {1, 0, 0};
    if (!triangle->one_color)
        find_weights(triangle, point, grid->projection.perspective, weights);
    return zp_blend_vertices(triangle, weights);
}

zp_color_box zp_triangle_colors(const zp_triangle_grid *grid, const zp_grid_triangle *triangle,
                                zp_vec2 point, double reach)
{
    if (triangle->one_color || triangle->edge_on)
        return triangle->colors;
    /* Over a square, each channel is least and most at a corner. That may be outside the triangle,
     * where a program with a generous edge rule carries its colours on too. */
    zp_color_box box = ZP_EMPTY_COLOR_BOX;
    for (int corner = 0; corner < (reach > 0 ? 4 : 1); corner++)
        for (int corrected = 0; corrected <= grid->projection.perspective; corrected++) {
            const zp_vec2 at = {point.x + (corner & 1 ? reach : -reach),
                                point.y + (corner & 2 ? reach : -reach)};
            double weights[3];
            if (!find_weights(triangle, at, corrected, weights))
                return triangle->colors;
            const zp_color_box color = zp_color_box_of(zp_blend_vertices(triangle, weights));
            zp_color_box_include(&box, &color);
        }
    return box;
}

zp_color_box zp_triangle_colors_near(const zp_triangle_grid *grid, uint32_t index, zp_vec2 point)
{
    const zp_grid_triangle *triangle = &grid->triangles.items[index];
    return zp_inset_of(triangle, point) < -ZP_MAX_REACH
               ? ZP_EMPTY_COLOR_BOX
               : zp_triangle_colors(grid, triangle, point, ZP_MAX_REACH);
}
