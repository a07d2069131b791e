/* The coverage buffer, or C-buffer. A BSP tree gives the polygons from front to
 * back, so whatever reaches a sample first is the nearest there. Each scan line only remembers
 * which runs of it are covered, and a new span is drawn in the gaps between them.
 *
 * No depth is compared, no sample is written twice, and once every line is full the rest of the
 * scene is skipped. */
#include "algorithms/algorithms.h"

#include "core/raster/scan_line.h"

/* A translucent piece, whose visible spans wait until what is behind them has been drawn. */
typedef struct deferred_piece {
    uint32_t shape;
    size_t first_span, span_count;
} deferred_piece;

typedef struct cbuffer {
    zp_band *band;
    zp_run_line *lines;
    size_t open_lines; /* not yet covered from end to end */
    zp_span_array visible;
    ZP_ARRAY(deferred_piece) deferred;
} cbuffer;

static bool is_full(const zp_run_line *line, zp_rect area)
{
    return line->runs.count == 1 && line->runs.items[0].x0 == area.x0 &&
           line->runs.items[0].x1 == area.x1;
}

static bool keep(cbuffer *buffer, zp_span part, zp_error *error)
{
    ZP_TRACE(buffer->band->view, kept, part);
    return ZP_PUSH(buffer->visible, part, error);
}

/* Keeps the parts of `span` that lie between the covered runs. If it is opaque, it then becomes one
 * run with all those that it touches. */
static bool add_span(cbuffer *buffer, uint32_t piece, zp_span span, bool opaque, zp_error *error)
{
    const zp_rect area = buffer->band->area;
    zp_run_line *line = &buffer->lines[span.y - area.y0];
    const size_t first = zp_line_find(line, span.x0 - 1), known = buffer->visible.count;
    zp_run merged = {span.x0, span.x1, ZP_NONE};
    size_t end = first;
    int x = span.x0;

    for (; end < line->runs.count && line->runs.items[end].x0 <= span.x1; end++) {
        const zp_run covered = line->runs.items[end];
        if (x < covered.x0 && !keep(buffer, (zp_span){span.y, x, covered.x0}, error))
            return false;
        x = covered.x1;
        merged.x0 = ZP_MIN(merged.x0, covered.x0);
        merged.x1 = ZP_MAX(merged.x1, covered.x1);
    }
    if (x < span.x1 && !keep(buffer, (zp_span){span.y, x, span.x1}, error))
        return false;

    if (opaque && buffer->visible.count > known) {
        if (!zp_line_replace(line, first, end, &merged, 1, error))
            return false;
        buffer->open_lines -= is_full(line, area);
    }
    ZP_TRACE(buffer->band->view, inserted, buffer->band, piece, span, line);
    return true;
}

static bool add_piece(cbuffer *buffer, uint32_t index, zp_error *error)
{
    zp_band *band = buffer->band;
    const zp_piece *piece = zp_band_piece(band, index);
    const bool opaque = !zp_view_is_translucent(band->view, piece->shape);
    const size_t rows = zp_band_scan(band, piece, band->area), first = buffer->visible.count;
    for (size_t row = 0; row < rows; row++)
        if (!add_span(buffer, index, band->spans[row], opaque, error))
            return false;

    const size_t count = buffer->visible.count - first;
    if (count == 0)
        return true;
    if (!opaque)
        return ZP_PUSH(buffer->deferred, ((deferred_piece){piece->shape, first, count}), error);
    zp_write_spans(band, piece->shape, &buffer->visible.items[first], count);
    buffer->visible.count = first;
    return true;
}

/* The band's pieces are in a painter's order, so they are taken from the last. */
bool zp_cbuffer_draw_band(zp_band *band, const void *context, zp_error *error)
{
    (void)context;
    cbuffer buffer = {band, zp_lines_create(band, error), .open_lines = zp_rect_height(band->area)};
    bool ok = buffer.lines != NULL;
    for (size_t i = band->piece_count; ok && i > 0 && buffer.open_lines > 0; i--)
        ok = add_piece(&buffer, (uint32_t)i - 1, error);

    for (size_t i = buffer.deferred.count; ok && i > 0; i--) {
        const deferred_piece *glass = &buffer.deferred.items[i - 1];
        zp_write_spans(band, glass->shape, &buffer.visible.items[glass->first_span],
                       glass->span_count);
    }
    band->counts.span_bytes += buffer.visible.count * sizeof(zp_span);
    zp_lines_destroy(buffer.lines, band);
    free(buffer.visible.items);
    free(buffer.deferred.items);
    return ok;
}
