#include "core/raster/scan.h"

typedef struct quotient {
    int64_t whole, rest; /* 0 <= rest < divisor */
} quotient;

static quotient divide(int64_t dividend, int64_t divisor)
{
    const int64_t whole = dividend / divisor, rest = dividend % divisor;
    return rest < 0 ? (quotient){whole - 1, rest + divisor} : (quotient){whole, rest};
}

/* Steps down an edge, and widens each row's span to the first sample that is right of the edge.
 * The arithmetic is exact, so two polygons that share the edge agree on every sample. */
static void walk_edge(zp_fixed one, zp_fixed other, zp_fill_rule rule, int first_row, int end_row,
                      zp_span *rows)
{
    const zp_fixed top = one.y < other.y ? one : other, bottom = one.y < other.y ? other : one;
    const int from = ZP_MAX(zp_sample_from(top.y), first_row);
    const int to = ZP_MIN(zp_sample_from(bottom.y), end_row);
    if (from >= to)
        return;

    const int64_t dx = bottom.x - top.x, dy = bottom.y - top.y, unit = dy * ZP_SUBSAMPLES;
    const int64_t round_up = rule == ZP_RULE_TOP_LEFT ? unit - 1 : unit;
    quotient x = divide(top.x * dy + ((int64_t)from * ZP_SUBSAMPLES - top.y) * dx + round_up, unit);
    const quotient step = divide(dx * ZP_SUBSAMPLES, unit);
    for (int y = from; y < to; y++) {
        zp_span *span = &rows[y - first_row];
        span->x0 = ZP_MIN(span->x0, (int)x.whole);
        span->x1 = ZP_MAX(span->x1, (int)x.whole);
        const bool carry = x.rest + step.rest >= unit;
        x = (quotient){x.whole + step.whole + carry, x.rest + step.rest - (carry ? unit : 0)};
    }
}

size_t zp_scan_outline(const zp_vec2 *points, size_t count, zp_fill_rule rule, zp_rect area,
                       zp_span *spans)
{
    int first_row = area.y1, end_row = area.y0;
    for (size_t i = 0; i < count; i++) {
        const int row = zp_sample_from(zp_to_grid(points[i], rule).y);
        first_row = ZP_MIN(first_row, ZP_MAX(row, area.y0));
        end_row = ZP_MAX(end_row, ZP_MIN(row, area.y1));
    }
    if (first_row >= end_row)
        return 0;
    for (int y = first_row; y < end_row; y++)
        spans[y - first_row] = (zp_span){y, INT32_MAX, INT32_MIN};

    zp_fixed previous = zp_to_grid(points[count - 1], rule);
    for (size_t i = 0; i < count; i++) {
        const zp_fixed corner = zp_to_grid(points[i], rule);
        walk_edge(previous, corner, rule, first_row, end_row, spans);
        /* The canvas fills the whole fan. */
        if (rule != ZP_RULE_TOP_LEFT && i >= 2 && i + 1 < count)
            walk_edge(zp_to_grid(points[0], rule), corner, rule, first_row, end_row, spans);
        previous = corner;
    }

    size_t kept = 0;
    for (int row = 0; row < end_row - first_row; row++) {
        const zp_span span = {spans[row].y, ZP_MAX(spans[row].x0, area.x0),
                              ZP_MIN(spans[row].x1, area.x1)};
        if (span.x0 < span.x1)
            spans[kept++] = span;
    }
    return kept;
}

zp_rect zp_spans_bounds(const zp_span *spans, size_t count)
{
    zp_rect bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < count; i++)
        bounds =
            zp_rect_union(bounds, (zp_rect){spans[i].x0, spans[i].y, spans[i].x1, spans[i].y + 1});
    return bounds;
}
