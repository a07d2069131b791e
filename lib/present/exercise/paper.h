/* What the sheets draw with: squared paper with axes, and lines to write on. Lengths are points. */
#ifndef ZP_PRESENT_EXERCISE_PAPER_H
#define ZP_PRESENT_EXERCISE_PAPER_H

#include "present/exercise/kind.h"
#include "present/figure/annotate.h"

#define ZP_BLACK 0xff000000u
#define ZP_PENCIL 0xff707070u
#define ZP_GRID_GRAY 0xffc4c4c4u
#define ZP_SHADING 0x1a000000u /* the grid shows through it */

static inline zp_text_style zp_paper_text(double size, zp_align align)
{
    return (zp_text_style){.size = size, .color = ZP_BLACK, .align = align};
}

static inline zp_text_style zp_paper_bold(double size, zp_align align)
{
    return (zp_text_style){.size = size, .color = ZP_BLACK, .bold = true, .align = align};
}

typedef struct zp_paper_grid {
    zp_extent extent;
    zp_vec2 origin; /* where the extent's low corner is on the page */
    double scale, step;
} zp_paper_grid;

/* As large as fits in `area` with its numbers, at the top left. */
zp_paper_grid zp_fit_paper_grid(zp_extent extent, zp_area area);

static inline zp_vec2 zp_on_paper(const zp_paper_grid *grid, zp_vec2 point)
{
    return (zp_vec2){grid->origin.x + (point.x - grid->extent.low.x) * grid->scale,
                     grid->origin.y - (point.y - grid->extent.low.y) * grid->scale};
}

/* With `cells`, the numbers are those of the columns and rows, and not of the lines. */
void zp_draw_paper_grid(cairo_t *cr, const zp_paper_grid *grid, bool cells);
void zp_trace_on_paper(cairo_t *cr, const zp_paper_grid *grid, const zp_vec2 *points, size_t count);
void zp_draw_thin_arrow(cairo_t *cr, zp_vec2 from, zp_vec2 to);

/* Wrapped, and made smaller if it must be. */
void zp_draw_fitted_text(cairo_t *cr, const char *text, zp_area area, zp_text_style style);
/* Ruled lines that fill `height`, or in a key the solution in their place. */
void zp_draw_written_answer(cairo_t *cr, const char *solution, double height);

#endif
