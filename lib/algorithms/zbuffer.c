/* The z-buffer (Catmull, 1974). Beside its colour, each sample keeps the depth of the nearest thing
 * drawn there so far, and a new sample is written only if it is at least as near. So polygons may
 * come in any order, and may pass through each other.
 *
 * Depth is stored as nearness, which is linear on the screen even in perspective. Along a span it
 * therefore changes by the same step from each sample to the next. */
#include "algorithms/zbuffer.h"

#include "core/raster/a_buffer.h"
#include "core/view/trace.h"

/* If the eye is in the scene, fixed-point depth starts at this share of the far distance. */
#define NEAREST_SHARE 1e-4

/* Fixed-point depth: `levels` equal steps of nearness, from the far plane to the near one. */
typedef struct depth_format {
    double far, levels_per_unit, levels; /* 0 levels: full precision */
} depth_format;

typedef struct zbuffer {
    zp_band *band;
    depth_format format;
    zp_backdrop *cells;
} zbuffer;

/* Where no clip distance is given, the scene's own range stands in. */
static depth_format choose_format(const zp_view *view)
{
    const zp_camera *camera = &view->desc.camera;
    if (view->desc.depth_bits <= 0)
        return (depth_format){0, 0, 0};
    const double far = isfinite(view->projection.far) ? view->projection.far : view->farthest_depth;
    const double least = view->projection.perspective ? far * NEAREST_SHARE : -INFINITY;
    const double near =
        camera->near != 0 ? view->projection.near : ZP_MAX(view->nearest_depth, least);
    const double range = zp_nearness(&view->projection, near) - zp_nearness(&view->projection, far);
    const double levels = ldexp(1, view->desc.depth_bits) - 1;
    return (depth_format){zp_nearness(&view->projection, far), range > 0 ? levels / range : 0,
                          levels};
}

static double stored(const void *context, double nearness)
{
    const depth_format *format = &((const zbuffer *)context)->format;
    if (format->levels == 0)
        return nearness;
    const double level = floor((nearness - format->far) * format->levels_per_unit + 0.5);
    return ZP_CLAMP(level, 0, format->levels);
}

double zp_zbuffer_level(const zp_view *view, double depth)
{
    return stored(&(zbuffer){.format = choose_format(view)}, zp_nearness(&view->projection, depth));
}

static void draw_span(zbuffer *buffer, uint32_t shape, const zp_depth_plane *plane, zp_span span)
{
    zp_backdrop *cell = &buffer->cells[zp_band_index(buffer->band, span.x0, span.y)];
    zp_span passed = {span.y, span.x0, span.x0}; /* written a run at a time */

    for (int x = span.x0; x < span.x1; x++, cell++) {
        const double nearness = zp_depth_at(plane, x + 0.5, span.y + 0.5);
        const double depth = stored(buffer, nearness);
        const bool passes = depth >= cell->nearness; /* on a tie, the later shape wins */
        ZP_TRACE(buffer->band->view, tested, shape, x, span.y, nearness, depth, passes);
        if (passes) {
            *cell = (zp_backdrop){depth, shape};
            passed.x1 = x + 1;
            continue;
        }
        if (passed.x0 < passed.x1)
            zp_band_write(buffer->band, shape, passed);
        passed.x0 = passed.x1 = x + 1;
    }
    if (passed.x0 < passed.x1)
        zp_band_write(buffer->band, shape, passed);
}

static void draw_piece(zbuffer *buffer, size_t index)
{
    const zp_scanned_piece piece = zp_band_scan_piece(buffer->band, index);
    for (size_t i = 0; i < piece.span_count; i++)
        draw_span(buffer, piece.shape, &piece.depth, piece.spans[i]);
}

static void copy_row(const void *context, const zp_band *band, int y, zp_backdrop *row)
{
    zp_copy_backdrop_row(((const zbuffer *)context)->cells, band, y, row);
}

/* One depth for each sample cannot hold several translucent layers. Drawn naively, each hides what
 * comes later from behind it. So they wait until the opaque shapes are done. */
bool zp_zbuffer_draw_band(zp_band *band, const void *veils, zp_error *error)
{
    const size_t size = zp_rect_width(band->area) * zp_rect_height(band->area);
    const bool naive = band->view->desc.naive_transparency;
    zbuffer buffer = {band, choose_format(band->view), zp_alloc(size, sizeof *buffer.cells, error)};
    if (!buffer.cells)
        return false;
    for (size_t i = 0; i < size; i++)
        buffer.cells[i] = (zp_backdrop){-INFINITY, ZP_NONE};

    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(band, i);
        if (naive || !zp_view_is_translucent(band->view, piece->shape))
            draw_piece(&buffer, i);
    }
    const bool ok = naive || zp_blend_in_depth_order(
                                 band, &(zp_stack_rules){copy_row, stored, &buffer, veils}, error);
    free(buffer.cells);
    return ok;
}
