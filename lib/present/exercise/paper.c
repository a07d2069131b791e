#include "present/exercise/paper.h"

enum { NUMBER_ROOM = 20, NAME_ROOM = 12, MOST_LINES = 20, LINE_PITCH = 22 };

/* 1, 2 or 5 times a power of ten. It is 1 for any grid of a few squares. */
static double grid_step(double span)
{
    if (span >= 3 && span <= MOST_LINES)
        return 1;
    const double least = span / (0.7 * MOST_LINES), power = pow(10, floor(log10(least)));
    return power * (least <= power ? 1 : least <= 2 * power ? 2 : least <= 5 * power ? 5 : 10);
}

zp_paper_grid zp_fit_paper_grid(zp_extent extent, zp_area area)
{
    const double step = grid_step(fmax(extent.high.x - extent.low.x, extent.high.y - extent.low.y));
    extent = (zp_extent){{step * floor(extent.low.x / step), step * floor(extent.low.y / step)},
                         {step * ceil(extent.high.x / step), step * ceil(extent.high.y / step)}};
    const zp_vec2 size = zp_sub_2d(extent.high, extent.low);
    const double scale = fmin((area.width - NUMBER_ROOM - NAME_ROOM) / size.x,
                              (area.height - 2 * NAME_ROOM) / size.y);
    return (zp_paper_grid){
        extent, {area.x + NUMBER_ROOM, area.y + NAME_ROOM + scale * size.y}, scale, step};
}

void zp_draw_paper_grid(cairo_t *cr, const zp_paper_grid *grid, bool cells)
{
    const zp_vec2 low = grid->origin, high = zp_on_paper(grid, grid->extent.high);
    const double pitch = grid->step * grid->scale, size = fmin(7.5, 0.62 * pitch);
    const double shift = cells ? pitch / 2 : 0;
    const int columns = (int)lround((high.x - low.x) / pitch),
              rows = (int)lround((low.y - high.y) / pitch);
    for (int i = 0; i <= columns; i++) {
        const double x = low.x + i * pitch;
        zp_stroke_line(cr, (zp_vec2){x, low.y}, (zp_vec2){x, high.y}, 0.5, 0, ZP_GRID_GRAY);
        if (i < columns || !cells)
            zp_write(cr, zp_paper_number(grid->extent.low.x + i * grid->step).text, x + shift,
                     low.y + 7, zp_paper_text(size, ZP_ALIGN_CENTER));
    }
    for (int i = 0; i <= rows; i++) {
        const double y = low.y - i * pitch;
        zp_stroke_line(cr, (zp_vec2){low.x, y}, (zp_vec2){high.x, y}, 0.5, 0, ZP_GRID_GRAY);
        if (i < rows || !cells)
            zp_write(cr, zp_paper_number(grid->extent.low.y + i * grid->step).text, low.x - 4,
                     y - shift, zp_paper_text(size, ZP_ALIGN_RIGHT));
    }
    zp_stroke_line(cr, low, (zp_vec2){high.x + 3, low.y}, 0.6, 0, ZP_PENCIL);
    zp_stroke_line(cr, low, (zp_vec2){low.x, high.y - 3}, 0.6, 0, ZP_PENCIL);
    zp_write(cr, "x", high.x + 5, low.y - 1, zp_paper_text(8, ZP_ALIGN_LEFT));
    zp_write(cr, "y", low.x, high.y - 9, zp_paper_text(8, ZP_ALIGN_CENTER));
}

void zp_trace_on_paper(cairo_t *cr, const zp_paper_grid *grid, const zp_vec2 *points, size_t count)
{
    cairo_new_sub_path(cr);
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 point = zp_on_paper(grid, points[i]);
        cairo_line_to(cr, point.x, point.y);
    }
    cairo_close_path(cr);
}

/* The slides' arrow, at the size of print. */
void zp_draw_thin_arrow(cairo_t *cr, zp_vec2 from, zp_vec2 to)
{
    const double shrink = 0.33;
    cairo_save(cr);
    cairo_scale(cr, shrink, shrink);
    zp_draw_arrow(cr, (zp_vec2){from.x / shrink, from.y / shrink},
                  (zp_vec2){to.x / shrink, to.y / shrink}, ZP_BLACK);
    cairo_restore(cr);
}

void zp_draw_fitted_text(cairo_t *cr, const char *text, zp_area area, zp_text_style style)
{
    style.max_lines = INT16_MAX;
    while (style.size > 4 && zp_measure_text(cr, text, area.width, &style).y > area.height)
        style.size -= 0.5;
    zp_draw_text(cr, text, area.x, area.y, area.width, &style);
}

void zp_draw_written_answer(cairo_t *cr, const char *solution, double height)
{
    for (int y = LINE_PITCH; !solution && y <= height; y += LINE_PITCH)
        zp_stroke_line(cr, (zp_vec2){0, y}, (zp_vec2){ZP_FIGURE_WIDTH, y}, 0.5, 0, ZP_PENCIL);
    if (solution)
        zp_draw_fitted_text(cr, solution, (zp_area){0, 6, ZP_FIGURE_WIDTH, height - 6},
                            zp_paper_bold(11, ZP_ALIGN_LEFT));
}
