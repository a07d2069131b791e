#include "core/raster/a_buffer.h"

#include <string.h>

#include "core/view/trace.h"

typedef struct fragment {
    double nearness;
    uint32_t shape, color;
    uint32_t next; /* the one added before it, or ZP_NONE */
} fragment;

/* A translucent piece, and what is known of it for all rows. */
typedef struct translucent_piece {
    const zp_piece *piece;
    zp_rect bounds;
    zp_depth_plane depth;
} translucent_piece;

typedef struct a_buffer {
    zp_band *band;
    zp_row_reader *read_row;
    const void *context;
    zp_depth_format format;
    ZP_ARRAY(translucent_piece) pieces;
    zp_backdrop *opaque; /* for each sample of the row */
    uint32_t *heads;
    ZP_ARRAY(fragment) fragments;
    ZP_ARRAY(fragment) sorted;
} a_buffer;

static bool find_pieces(a_buffer *row, zp_error *error)
{
    const zp_band *band = row->band;
    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(band, i);
        if (!zp_view_is_translucent(band->view, piece->shape))
            continue;
        const translucent_piece found = {
            piece,
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, band->area),
            zp_view_depth_plane(band->view, piece->shape)};
        if (!ZP_PUSH(row->pieces, found, error))
            return false;
    }
    return true;
}

static bool add_piece(a_buffer *row, const translucent_piece *glass, int y, zp_error *error)
{
    zp_band *band = row->band;
    const uint32_t shape = glass->piece->shape;
    if (y < glass->bounds.y0 || y >= glass->bounds.y1 ||
        zp_band_scan(band, glass->piece, (zp_rect){band->area.x0, y, band->area.x1, y + 1}) == 0)
        return true;
    const zp_span span = band->spans[0];
    if (!ZP_RESERVE(row->fragments, row->fragments.count + (size_t)(span.x1 - span.x0), error))
        return false;
    zp_band_shade(band, shape, &span, 1);
    ZP_TRACE(band->view, depths_compared, span.x1 - span.x0);

    for (int x = span.x0; x < span.x1; x++) {
        const int column = x - band->area.x0;
        const zp_backdrop *behind = &row->opaque[column];
        const double nearness =
            zp_quantize(row->format, zp_depth_at(&glass->depth, x + 0.5, y + 0.5));
        const double lead = nearness - behind->nearness;
        if (behind->shape != ZP_NONE && (shape > behind->shape ? lead < 0 : lead <= 0))
            continue;
        const uint32_t color = zp_band_shade_at(band, x, y);
        row->fragments.items[row->fragments.count] =
            (fragment){nearness, shape, color, row->heads[column]};
        row->heads[column] = (uint32_t)row->fragments.count++;
    }
    return true;
}

static bool add_overlay(a_buffer *row, size_t index, int y, zp_error *error)
{
    const zp_band *band = row->band;
    const zp_overlay *overlay = &row->band->overlays->items[index];
    const size_t width = zp_rect_width(band->area), first = zp_band_index(band, band->area.x0, y);
    const uint32_t shape = zp_view_shape_count(band->view) + (uint32_t)index;
    if (!ZP_RESERVE(row->fragments, row->fragments.count + width, error))
        return false;
    for (size_t column = 0, at = first; column < width; column++, at++) {
        if (!overlay->colors[at] || overlay->nearness[at] < row->opaque[column].nearness)
            continue;
        row->fragments.items[row->fragments.count] =
            (fragment){overlay->nearness[at], shape, overlay->colors[at], row->heads[column]};
        row->heads[column] = (uint32_t)row->fragments.count++;
    }
    return true;
}

static int far_first(const void *left, const void *right)
{
    const fragment *a = left, *b = right;
    if (a->nearness != b->nearness)
        return a->nearness < b->nearness ? -1 : 1;
    return ZP_COMPARE(a->shape, b->shape);
}

static bool blend_sample(a_buffer *row, int x, int y, zp_error *error)
{
    row->sorted.count = 0;
    for (uint32_t at = row->heads[x - row->band->area.x0]; at != ZP_NONE;
         at = row->fragments.items[at].next)
        if (!ZP_PUSH(row->sorted, row->fragments.items[at], error))
            return false;
    if (row->sorted.count > 1)
        qsort(row->sorted.items, row->sorted.count, sizeof(fragment), far_first);
    for (size_t i = 0; i < row->sorted.count; i++)
        zp_band_blend_within(row->band, row->sorted.items[i].shape, x, y,
                             row->sorted.items[i].color);
    return true;
}

static bool blend_row(a_buffer *row, int y, zp_error *error)
{
    const zp_rect area = row->band->area;
    row->read_row(row->context, row->band, y, row->opaque);
    row->fragments.count = 0;
    for (int x = area.x0; x < area.x1; x++)
        row->heads[x - area.x0] = ZP_NONE;
    for (size_t i = 0; i < row->pieces.count; i++)
        if (!add_piece(row, &row->pieces.items[i], y, error))
            return false;
    for (size_t i = 0; row->band->overlays && i < row->band->overlays->count; i++)
        if (!add_overlay(row, i, y, error))
            return false;
    for (int x = area.x0; row->fragments.count > 0 && x < area.x1; x++)
        if (!blend_sample(row, x, y, error))
            return false;
    return true;
}

bool zp_blend_in_depth_order(zp_band *band, zp_row_reader *read_row, const void *context,
                             zp_depth_format format, zp_error *error)
{
    const size_t width = zp_rect_width(band->area);
    a_buffer row = {
        .band = band,
        .read_row = read_row,
        .context = context,
        .format = format,
        .opaque = zp_alloc(width, sizeof *row.opaque, error),
        .heads = zp_alloc(width, sizeof *row.heads, error),
    };
    bool ok = row.opaque && row.heads && find_pieces(&row, error);
    for (int y = band->area.y0; ok && (row.pieces.count > 0 || band->overlays) && y < band->area.y1;
         y++)
        ok = blend_row(&row, y, error);
    free(row.opaque);
    free(row.heads);
    free(row.pieces.items);
    free(row.fragments.items);
    free(row.sorted.items);
    return ok;
}

static void copy_row(const void *zbuffer, const zp_band *band, int y, zp_backdrop *row)
{
    const zp_backdrop *samples = zbuffer;
    memcpy(row, &samples[zp_band_index(band, band->area.x0, y)],
           zp_rect_width(band->area) * sizeof *row);
}

bool zp_blend_translucent(zp_band *band, const zp_backdrop *zbuffer, zp_depth_format format,
                          zp_error *error)
{
    return zp_blend_in_depth_order(band, copy_row, zbuffer, format, error);
}

bool zp_band_blend_translucent(zp_band *band, const zp_backdrop *backdrop, zp_error *error)
{
    if (!ZP_GIVEN(backdrop, error))
        return false;
    return zp_blend_translucent(band, backdrop, (zp_depth_format){0}, error);
}
