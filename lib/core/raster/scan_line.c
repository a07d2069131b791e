#include "core/raster/scan_line.h"

#include <string.h>

zp_run_line *zp_lines_create(const zp_band *band, zp_error *error)
{
    return zp_alloc_zeroed(zp_rect_height(band->area), sizeof(zp_run_line), error);
}

void zp_lines_destroy(zp_run_line *lines, zp_band *band)
{
    for (size_t row = 0; lines && row < zp_rect_height(band->area); row++) {
        band->counts.span_bytes += lines[row].peak_runs * sizeof(zp_run);
        free(lines[row].runs.items);
    }
    free(lines);
}

bool zp_line_replace(zp_run_line *line, size_t first, size_t end, const zp_run *runs, size_t count,
                     zp_error *error)
{
    const size_t after = line->runs.count - end, total = first + count + after;
    if (!ZP_RESERVE(line->runs, total, error))
        return false;
    zp_run *own = line->runs.items;
    if (first + count != end)
        memmove(&own[first + count], &own[end], after * sizeof *own);
    for (size_t i = 0; i < count; i++)
        own[first + i] = runs[i];
    line->runs.count = total;
    line->peak_runs = ZP_MAX(line->peak_runs, total);
    return true;
}

void zp_write_spans(zp_band *band, uint32_t shape, const zp_span *spans, size_t count)
{
    zp_band_shade(band, shape, spans, count);
    for (size_t i = 0; i < count; i++)
        zp_band_write(band, shape, spans[i]);
    band->counts.spans += count;
}
