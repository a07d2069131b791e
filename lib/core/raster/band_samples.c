/* What a back end does within one band: scan a piece, shade it and write its samples. */
#include <string.h>

#include "core/raster/bands.h"
#include "core/raster/scan.h"
#include "core/view/paint.h"

size_t zp_band_scan(zp_band *band, const zp_piece *piece, zp_rect area)
{
    return zp_scan_outline(zp_piece_points(band->list, piece), piece->point_count, ZP_RULE_TOP_LEFT,
                           area, band->spans);
}

void zp_band_shade(zp_band *band, uint32_t shape, const zp_span *spans, size_t count)
{
    if (!band->colors || count == 0)
        return;
    const zp_samples samples = {
        .colors = band->shades,
        .area = band->area,
        .stride = zp_rect_width(band->area),
        .bounds = zp_spans_bounds(spans, count),
        .spans = spans,
        .span_count = count,
    };
    ZP_PICK_KERNEL(band->view->simd, zp_shade)(band->view, shape, &samples);
}

zp_rect zp_band_area(const zp_band *band)
{
    return band->area;
}

size_t zp_band_piece_count(const zp_band *band)
{
    return band->piece_count;
}

zp_scanned_piece zp_band_scan_piece(zp_band *band, size_t index)
{
    if (index >= band->piece_count) {
        band->misuse = "scanned a piece that its band does not have";
        return (zp_scanned_piece){.shape = ZP_NONE, .spans = band->spans};
    }
    const zp_piece *piece = zp_band_piece(band, index);
    zp_scanned_piece scanned = {
        .shape = piece->shape,
        .translucent = zp_view_is_translucent(band->view, piece->shape),
        .spans = band->spans,
        .span_count = zp_band_scan(band, piece, band->area),
    };
    if (scanned.span_count > 0)
        scanned.depth = zp_view_depth_plane(band->view, piece->shape);
    zp_band_shade(band, piece->shape, scanned.spans, scanned.span_count);
    return scanned;
}

static bool holds_span(const zp_band *band, zp_span span)
{
    const zp_rect area = band->area;
    return span.y >= area.y0 && span.y < area.y1 && span.x0 >= area.x0 && span.x0 <= span.x1 &&
           span.x1 <= area.x1;
}

static bool holds_sample(const zp_band *band, int x, int y)
{
    return x < band->area.x1 && holds_span(band, (zp_span){y, x, x});
}

static bool check_write(zp_band *band, uint32_t shape, bool within)
{
    if (!within)
        band->misuse = "wrote outside its band";
    else if (shape >= band->view->polygon_count && shape >= zp_view_shape_count(band->view))
        band->misuse = "wrote a shape that the view does not have";
    return !band->misuse;
}

uint32_t zp_band_color(const zp_band *band, int x, int y)
{
    return holds_sample(band, x, y) ? zp_band_shade_at(band, x, y) : 0;
}

static size_t pixel_index(const zp_band *band, int x, int y)
{
    return zp_rect_index(band->view->screen, zp_rect_width(band->view->screen), x, y);
}

static void count_write(zp_band *band, int x, int y)
{
    uint16_t *writes = &band->target->overdraw[pixel_index(band, x, y)];
    if (*writes < UINT16_MAX)
        ++*writes;
}

void zp_band_blend_within(zp_band *band, uint32_t shape, int x, int y, uint32_t color)
{
    if (band->colors) {
        uint32_t *sample = &band->colors[zp_rect_index(band->area, band->stride, x, y)];
        *sample = zp_pixel_over(color, *sample);
    }
    if (band->target->overdraw)
        count_write(band, x, y);
    if (band->target->layers)
        zp_layer_log_add(&band->log, x, y, shape);
    band->counts.samples_written++;
}

void zp_band_blend(zp_band *band, uint32_t shape, int x, int y, uint32_t color)
{
    if (check_write(band, shape, holds_sample(band, x, y)))
        zp_band_blend_within(band, shape, x, y, color);
}

void zp_band_write(zp_band *band, uint32_t shape, zp_span span)
{
    if (!check_write(band, shape, holds_span(band, span)))
        return;
    const zp_target *target = band->target;
    if (zp_view_is_translucent(band->view, shape)) {
        for (int x = span.x0; x < span.x1; x++)
            zp_band_blend_within(band, shape, x, span.y, zp_band_shade_at(band, x, span.y));
        return;
    }
    const size_t length = (size_t)(span.x1 - span.x0);
    if (band->colors)
        memcpy(&band->colors[zp_rect_index(band->area, band->stride, span.x0, span.y)],
               &band->shades[zp_band_index(band, span.x0, span.y)], length * sizeof *band->colors);
    for (int x = span.x0; target->polygons && x < span.x1; x++)
        target->polygons[pixel_index(band, x, span.y)] = shape;
    for (int x = span.x0; target->overdraw && x < span.x1; x++)
        count_write(band, x, span.y);
    for (int x = span.x0; target->layers && x < span.x1; x++)
        zp_layer_log_add(&band->log, x, span.y, ZP_NONE);
    band->counts.samples_written += length;
}
