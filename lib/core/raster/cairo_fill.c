/* Cairo's own anti-aliasing leaves a seam between neighbouring faces, so it is off. Smooth edges
 * come from more samples, as in every other back end. */
#include "core/raster/cairo_fill.h"

#include <string.h>

#include "core/base/context.h"
#include "core/base/system.h"
#include "core/raster/scan.h"
#include "core/view/paint.h"

static cairo_surface_t *wrap(uint32_t *samples, zp_rect area, size_t stride)
{
    return zp_image_surface(&(zp_image){area.x1 - area.x0, area.y1 - area.y0, stride, samples});
}

void zp_canvas_open_shades(zp_canvas *canvas)
{
    zp_band *band = canvas->band;
    if (!canvas->shades) {
        const size_t width = zp_rect_width(band->area);
        memset(band->shades, 0, width * zp_rect_height(band->area) * sizeof *band->shades);
        canvas->shade_surface = wrap(band->shades, band->area, width);
        canvas->shades = cairo_pattern_create_for_surface(canvas->shade_surface);
        cairo_pattern_set_filter(canvas->shades, CAIRO_FILTER_NEAREST);
    }
    cairo_surface_flush(canvas->shade_surface);
    cairo_surface_flush(cairo_get_target(canvas->cr));
}

void zp_canvas_use_shades(const zp_canvas *canvas)
{
    cairo_surface_mark_dirty(canvas->shade_surface);
    cairo_set_source(canvas->cr, canvas->shades);
}

size_t zp_canvas_shade_piece(const zp_canvas *canvas, const zp_piece *piece)
{
    zp_band *band = canvas->band;
    const size_t count = zp_scan_outline(zp_piece_points(band->list, piece), piece->point_count,
                                         canvas->rule, band->area, band->spans);
    zp_band_shade(band, piece->shape, band->spans, count);
    return count;
}

static void trace_outline(const zp_canvas *canvas, const zp_vec2 *points, size_t count)
{
    const zp_rect area = canvas->band->area;
    for (size_t i = 0; i < count; i++) {
        const zp_fixed corner = zp_for_cairo(points[i], canvas->rule);
        (i == 0 ? cairo_move_to : cairo_line_to)(canvas->cr,
                                                 (double)corner.x / ZP_SUBSAMPLES - area.x0,
                                                 (double)corner.y / ZP_SUBSAMPLES - area.y0);
    }
}

static int64_t fan_area(const zp_canvas *canvas, const zp_vec2 *points, size_t last)
{
    const zp_fixed a = zp_for_cairo(points[0], canvas->rule);
    const zp_fixed b = zp_for_cairo(points[last - 1], canvas->rule);
    const zp_fixed c = zp_for_cairo(points[last], canvas->rule);
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

/* Rounding can dent an outline by a hair. The rasteriser covers a polygon's whole fan, dents and
 * all, so they are filled here too: twice, in case the outline crosses itself there. */
static void trace_dents(const zp_canvas *canvas, const zp_vec2 *points, size_t count)
{
    int64_t whole = 0;
    for (size_t i = 2; i < count; i++)
        whole += fan_area(canvas, points, i);
    for (size_t i = 2; i < count; i++) {
        const int64_t part = fan_area(canvas, points, i);
        const zp_vec2 twice[] = {points[0], points[i], points[i - 1],
                                 points[0], points[i], points[i - 1]};
        if (whole >= 0 ? part < 0 : part > 0)
            trace_outline(canvas, twice, ZP_COUNT_OF(twice));
    }
}

void zp_canvas_trace_piece(const zp_canvas *canvas, const zp_piece *piece, bool translucent)
{
    const zp_vec2 *points = zp_piece_points(canvas->band->list, piece);
    trace_outline(canvas, points, piece->point_count);
    if (piece->point_count > 3 && !translucent)
        trace_dents(canvas, points, piece->point_count);
}

void zp_canvas_fill_piece(zp_canvas *canvas, const zp_piece *piece)
{
    const zp_view *view = canvas->band->view;
    const bool translucent = zp_view_is_translucent(view, piece->shape);
    zp_color color;
    if (!translucent && zp_shape_is_flat(view, piece->shape, &color)) {
        zp_set_color(canvas->cr, color);
    } else {
        zp_canvas_open_shades(canvas);
        zp_canvas_shade_piece(canvas, piece);
        zp_canvas_use_shades(canvas);
    }
    cairo_set_operator(canvas->cr, translucent ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE);
    zp_canvas_trace_piece(canvas, piece, translucent);
    cairo_fill(canvas->cr);
}

zp_canvas zp_canvas_begin(zp_band *band)
{
    cairo_surface_t *surface = wrap(band->colors, band->area, band->stride);
    const zp_canvas canvas = {
        .band = band, .cr = cairo_create(surface), .rule = zp_cairo_rule(band->view)};
    cairo_surface_destroy(surface);
    cairo_set_antialias(canvas.cr, CAIRO_ANTIALIAS_NONE);
    return canvas;
}

bool zp_canvas_end(zp_canvas *canvas, zp_error *error)
{
    cairo_surface_flush(cairo_get_target(canvas->cr));
    const bool ok = zp_cairo_check(canvas->cr, error);
    cairo_destroy(canvas->cr);
    cairo_pattern_destroy(canvas->shades);
    cairo_surface_destroy(canvas->shade_surface);
    return ok;
}

bool zp_fill_each_piece(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    zp_canvas canvas = zp_canvas_begin(band);
    for (size_t i = 0; i < band->piece_count; i++)
        zp_canvas_fill_piece(&canvas, zp_band_piece(band, i));
    return zp_canvas_end(&canvas, error);
}

static bool replay_band(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    (void)error;
    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(band, i);
        const size_t count = zp_band_scan(band, piece, band->area);
        for (size_t row = 0; row < count; row++)
            zp_band_write(band, piece->shape, band->spans[row]);
    }
    return true;
}

bool zp_canvas_paint(const zp_view *view, const zp_draw_list *list, const zp_target *target,
                     zp_band_drawer *fill, const void *context, zp_error *error)
{
    const double start = zp_now_ms();
    zp_target maps = *target;
    maps.image = NULL;
    if (target->image &&
        !zp_draw_in_bands(view, list, &(zp_target){.image = target->image}, fill, context, error))
        return false;
    if ((maps.polygons || maps.overdraw || maps.layers) &&
        !zp_draw_in_bands(view, list, &maps, replay_band, NULL, error))
        return false;
    if (target->stats) {
        target->stats->fill_ms += zp_now_ms() - start;
        target->stats->pieces_filled += list->pieces.count;
    }
    return true;
}
