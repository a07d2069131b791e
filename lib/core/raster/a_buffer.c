#include "core/raster/a_buffer.h"

#include <string.h>

typedef struct fragment {
    double nearness;
    uint32_t shape, color;
    uint32_t below; /* the one stacked before it, or ZP_NONE */
} fragment;

/* A translucent piece, and what is known of it for all rows. */
typedef struct pane {
    const zp_piece *piece;
    zp_rect bounds;
    zp_depth_plane depth;
} pane;

typedef struct stacks {
    zp_band *band;
    const zp_stack_rules *rules;
    ZP_ARRAY(pane) panes;
    zp_backdrop *backdrop; /* for each sample of the row */
    uint32_t *tops;
    ZP_ARRAY(fragment) fragments;
    ZP_ARRAY(fragment) sorted;
} stacks;

static bool find_panes(stacks *row, zp_error *error)
{
    const zp_band *band = row->band;
    for (size_t i = 0; i < band->piece_count; i++) {
        const zp_piece *piece = zp_band_piece(band, i);
        if (!zp_view_is_translucent(band->view, piece->shape))
            continue;
        const pane found = {
            piece,
            zp_outline_bounds(zp_piece_points(band->list, piece), piece->point_count, band->area),
            zp_view_depth_plane(band->view, piece->shape)};
        if (!ZP_PUSH(row->panes, found, error))
            return false;
    }
    return true;
}

static bool stack_pane(stacks *row, const pane *glass, int y, zp_error *error)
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

    for (int x = span.x0; x < span.x1; x++) {
        const int column = x - band->area.x0;
        const zp_backdrop *behind = &row->backdrop[column];
        double nearness = zp_depth_at(&glass->depth, x + 0.5, y + 0.5);
        if (row->rules->stored)
            nearness = row->rules->stored(row->rules->context, nearness);
        const double lead = nearness - behind->nearness;
        if (behind->shape != ZP_NONE && (shape > behind->shape ? lead < 0 : lead <= 0))
            continue;
        const uint32_t color = zp_band_shade_at(band, x, y);
        row->fragments.items[row->fragments.count] =
            (fragment){nearness, shape, color, row->tops[column]};
        row->tops[column] = (uint32_t)row->fragments.count++;
    }
    return true;
}

static bool stack_veil(stacks *row, size_t index, int y, zp_error *error)
{
    const zp_band *band = row->band;
    const zp_veil *veil = &row->rules->veils->items[index];
    const size_t width = zp_rect_width(band->area), first = zp_band_index(band, band->area.x0, y);
    const uint32_t shape = zp_view_shape_count(band->view) + (uint32_t)index;
    if (!ZP_RESERVE(row->fragments, row->fragments.count + width, error))
        return false;
    for (size_t column = 0, at = first; column < width; column++, at++) {
        if (!veil->colors[at] || veil->nearness[at] < row->backdrop[column].nearness)
            continue;
        row->fragments.items[row->fragments.count] =
            (fragment){veil->nearness[at], shape, veil->colors[at], row->tops[column]};
        row->tops[column] = (uint32_t)row->fragments.count++;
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

static bool blend_stack(stacks *row, int x, int y, zp_error *error)
{
    row->sorted.count = 0;
    for (uint32_t at = row->tops[x - row->band->area.x0]; at != ZP_NONE;
         at = row->fragments.items[at].below)
        if (!ZP_PUSH(row->sorted, row->fragments.items[at], error))
            return false;
    if (row->sorted.count > 1)
        qsort(row->sorted.items, row->sorted.count, sizeof(fragment), far_first);
    for (size_t i = 0; i < row->sorted.count; i++)
        zp_band_blend_within(row->band, row->sorted.items[i].shape, x, y,
                             row->sorted.items[i].color);
    return true;
}

static bool blend_row(stacks *row, int y, zp_error *error)
{
    const zp_rect area = row->band->area;
    row->rules->backdrop(row->rules->context, row->band, y, row->backdrop);
    row->fragments.count = 0;
    for (int x = area.x0; x < area.x1; x++)
        row->tops[x - area.x0] = ZP_NONE;
    for (size_t i = 0; i < row->panes.count; i++)
        if (!stack_pane(row, &row->panes.items[i], y, error))
            return false;
    for (size_t i = 0; row->rules->veils && i < row->rules->veils->count; i++)
        if (!stack_veil(row, i, y, error))
            return false;
    for (int x = area.x0; row->fragments.count > 0 && x < area.x1; x++)
        if (!blend_stack(row, x, y, error))
            return false;
    return true;
}

bool zp_blend_in_depth_order(zp_band *band, const zp_stack_rules *rules, zp_error *error)
{
    const size_t width = zp_rect_width(band->area);
    stacks row = {
        .band = band,
        .rules = rules,
        .backdrop = zp_alloc(width, sizeof *row.backdrop, error),
        .tops = zp_alloc(width, sizeof *row.tops, error),
    };
    bool ok = row.backdrop && row.tops && find_panes(&row, error);
    for (int y = band->area.y0; ok && (row.panes.count > 0 || rules->veils) && y < band->area.y1;
         y++)
        ok = blend_row(&row, y, error);
    free(row.backdrop);
    free(row.tops);
    free(row.panes.items);
    free(row.fragments.items);
    free(row.sorted.items);
    return ok;
}

void zp_copy_backdrop_row(const void *backdrop, const zp_band *band, int y, zp_backdrop *row)
{
    const zp_backdrop *cells = backdrop;
    memcpy(row, &cells[zp_band_index(band, band->area.x0, y)],
           zp_rect_width(band->area) * sizeof *row);
}

bool zp_band_blend_translucent(zp_band *band, const zp_backdrop *backdrop, zp_error *error)
{
    if (!ZP_GIVEN(backdrop, error))
        return false;
    return zp_blend_in_depth_order(
        band, &(zp_stack_rules){zp_copy_backdrop_row, NULL, backdrop, NULL}, error);
}
