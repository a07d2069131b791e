/* Cairo's own anti-aliasing leaves a seam between neighbouring faces, so it is off. Smooth edges
 * come from more samples, as in every other back end. */
#include "core/raster/cairo_fill.h"

#include <string.h>

#include "core/base/context.h"
#include "core/base/system.h"
#include "core/raster/resolve.h"
#include "core/raster/scan.h"
#include "core/view/paint.h"
#include "fast/cairo_batches.h"
#include "fast/tiles/tiles.h"

enum { WORTH_BATCHES = 300 }; /* pieces in a band */

typedef struct brush {
    zp_band *band;
    cairo_t *cr;
    zp_fill_rule rule;
    cairo_surface_t *shade_surface; /* band->shades, once a piece has needed them */
    cairo_pattern_t *shades;
} brush;

static cairo_surface_t *wrap(uint32_t *samples, zp_rect area, size_t stride)
{
    return zp_image_surface(&(zp_image){area.x1 - area.x0, area.y1 - area.y0, stride, samples});
}

/* Cairo has no perspective-correct gradient, so smooth colour reaches it as an image, and so do
 * the colours of a batch. Change band->shades only between these two calls. */
static void open_shades(brush *tool)
{
    zp_band *band = tool->band;
    if (!tool->shades) {
        const size_t width = zp_rect_width(band->area);
        memset(band->shades, 0, width * zp_rect_height(band->area) * sizeof *band->shades);
        tool->shade_surface = wrap(band->shades, band->area, width);
        tool->shades = cairo_pattern_create_for_surface(tool->shade_surface);
        cairo_pattern_set_filter(tool->shades, CAIRO_FILTER_NEAREST);
    }
    cairo_surface_flush(tool->shade_surface);
}

static void use_shades(const brush *tool)
{
    cairo_surface_mark_dirty(tool->shade_surface);
    cairo_set_source(tool->cr, tool->shades);
}

static void shade_piece(const brush *tool, const zp_piece *piece)
{
    zp_band *band = tool->band;
    const size_t count = zp_scan_outline(zp_piece_points(band->list, piece), piece->point_count,
                                         tool->rule, band->area, band->spans);
    zp_band_shade(band, piece->shape, band->spans, count);
}

static void trace_outline(const brush *tool, const zp_vec2 *points, size_t count)
{
    const zp_rect area = tool->band->area;
    for (size_t i = 0; i < count; i++) {
        const zp_fixed corner = zp_for_cairo(points[i], tool->rule);
        (i == 0 ? cairo_move_to : cairo_line_to)(tool->cr,
                                                 (double)corner.x / ZP_SUBSAMPLES - area.x0,
                                                 (double)corner.y / ZP_SUBSAMPLES - area.y0);
    }
}

static int64_t fan_area(const brush *tool, const zp_vec2 *points, size_t last)
{
    const zp_fixed a = zp_for_cairo(points[0], tool->rule);
    const zp_fixed b = zp_for_cairo(points[last - 1], tool->rule);
    const zp_fixed c = zp_for_cairo(points[last], tool->rule);
    return (int64_t)(b.x - a.x) * (c.y - a.y) - (int64_t)(c.x - a.x) * (b.y - a.y);
}

/* Rounding can dent an outline by a hair. The rasteriser covers a polygon's whole fan, dents and
 * all, so they are filled here too: twice, in case the outline crosses itself there. */
static void trace_dents(const brush *tool, const zp_vec2 *points, size_t count)
{
    int64_t whole = 0;
    for (size_t i = 2; i < count; i++)
        whole += fan_area(tool, points, i);
    for (size_t i = 2; i < count; i++) {
        const int64_t part = fan_area(tool, points, i);
        const zp_vec2 twice[] = {points[0], points[i], points[i - 1],
                                 points[0], points[i], points[i - 1]};
        if (whole >= 0 ? part < 0 : part > 0)
            trace_outline(tool, twice, ZP_COUNT_OF(twice));
    }
}

static void trace_piece(const brush *tool, const zp_piece *piece, bool translucent)
{
    const zp_vec2 *points = zp_piece_points(tool->band->list, piece);
    trace_outline(tool, points, piece->point_count);
    if (piece->point_count > 3 && !translucent)
        trace_dents(tool, points, piece->point_count);
}

static void fill_piece(brush *tool, const zp_piece *piece)
{
    const zp_view *view = tool->band->view;
    const bool translucent = zp_view_is_translucent(view, piece->shape);
    zp_color color;
    if (!translucent && zp_shape_is_flat(view, piece->shape, &color)) {
        zp_set_color(tool->cr, color);
    } else {
        open_shades(tool);
        shade_piece(tool, piece);
        use_shades(tool);
    }
    cairo_set_operator(tool->cr, translucent ? CAIRO_OPERATOR_OVER : CAIRO_OPERATOR_SOURCE);
    trace_piece(tool, piece, translucent);
    cairo_fill(tool->cr);
}

/* Each piece's colour goes into its own box of the source image, and Cairo cuts out the shapes. */
static void fill_together(brush *tool, const zp_batches *batches, size_t first, size_t end)
{
    zp_band *band = tool->band;
    zp_fill_kernel *const fill_box = ZP_PICK_KERNEL(band->view->simd, zp_fill);
    open_shades(tool);
    for (size_t i = first; i < end; i++) {
        const uint32_t item = batches->order[i].item;
        const zp_piece *piece = zp_band_piece(band, item);
        zp_color color;
        if (zp_shape_is_flat(band->view, piece->shape, &color))
            fill_box(band->shades, zp_rect_width(band->area),
                     zp_rect_moved(batches->bounds[item], -band->area.x0, -band->area.y0), color);
        else
            shade_piece(tool, piece);
        trace_piece(tool, piece, false);
    }
    use_shades(tool);
    cairo_set_operator(tool->cr, CAIRO_OPERATOR_SOURCE);
    cairo_fill(tool->cr);
}

static bool fill_in_batches(brush *tool, zp_error *error)
{
    const zp_band *band = tool->band;
    zp_batches batches;
    const bool ok = zp_find_batches(band, &batches, error);
    for (size_t first = 0, end = 1; ok && first < band->piece_count; first = end++) {
        const uint32_t key = batches.order[first].key;
        while (zp_batch_is_joint(key) && end < band->piece_count && batches.order[end].key == key)
            end++;
        if (end - first > 1)
            fill_together(tool, &batches, first, end);
        else
            fill_piece(tool, zp_band_piece(band, batches.order[first].item));
    }
    zp_batches_free(&batches);
    return ok;
}

static bool paint_pieces(zp_band *band, bool may_batch, zp_error *error)
{
    cairo_surface_t *surface = wrap(band->colors, band->area, band->stride);
    brush tool = {.band = band, .cr = cairo_create(surface), .rule = zp_cairo_rule(band->view)};
    cairo_set_antialias(tool.cr, CAIRO_ANTIALIAS_NONE);
    const bool batched = may_batch && band->piece_count > WORTH_BATCHES;
    const bool ok = !batched || fill_in_batches(&tool, error);
    for (size_t i = 0; !batched && i < band->piece_count; i++) {
        zp_band_prefetch(band, i);
        fill_piece(&tool, zp_band_piece(band, i));
    }
    cairo_surface_flush(surface);

    const cairo_status_t status = cairo_status(tool.cr);
    cairo_destroy(tool.cr);
    cairo_pattern_destroy(tool.shades);
    cairo_surface_destroy(tool.shade_surface);
    cairo_surface_destroy(surface);
    if (!ok)
        return false;
    return status == CAIRO_STATUS_SUCCESS ||
           ZP_FAIL(error, zp_status_of_failure(status, ZP_ERROR_ARGUMENT), "Cairo: %s",
                   cairo_status_to_string(status));
}

/* A large polygon often shows in only a few of the bands that it crosses. */
static bool paint_band(zp_band *band, const void *context, zp_error *error)
{
    const zp_shortcuts *shortcuts = context;
    if (!shortcuts->shown || band->piece_count > WORTH_BATCHES)
        return paint_pieces(band, shortcuts->batch, error);

    const unsigned rows = zp_row_bit(band->area.y0) | zp_row_bit(band->area.y1 - 1);
    uint32_t showing[WORTH_BATCHES];
    size_t count = 0;
    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(band, i);
        if (piece->fragment == ZP_NONE || zp_view_is_translucent(band->view, piece->shape) ||
            atomic_load_explicit(&shortcuts->shown[piece->fragment], memory_order_relaxed) & rows)
            showing[count++] = band->pieces[i];
    }
    zp_band fewer = *band;
    fewer.pieces = showing;
    fewer.piece_count = count;
    return paint_pieces(&fewer, false, error);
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
                     const zp_shortcuts *shortcuts, zp_error *error)
{
    const double start = zp_now_ms();
    zp_target facts = *target;
    facts.image = NULL;
    if (target->image && !zp_draw_in_bands(view, list, &(zp_target){.image = target->image},
                                           paint_band, shortcuts, error))
        return false;
    if ((facts.polygons || facts.overdraw || facts.layers) &&
        !zp_draw_in_bands(view, list, &facts, replay_band, NULL, error))
        return false;
    if (target->stats) {
        target->stats->fill_ms += zp_now_ms() - start;
        target->stats->pieces_filled += list->pieces.count;
    }
    return true;
}
