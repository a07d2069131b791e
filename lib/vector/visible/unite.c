/* The outline of cells that do not overlap is the sum of their edges, where two that run opposite
 * ways cancel. Along each line, that is a matter of counting the edges that start and end. As many
 * edges leave each point as reach it, however the points were rounded, so outlines always close. */
#include "vector/visible/paths.h"

enum { FEW_ENDS = 24, MAX_RECENT_BITS = 13 };

/* Where edges on one line start and end. */
typedef struct zp_edge_end {
    zp_point point;
    uint32_t line;
    int32_t change; /* the starts less the ends */
} zp_edge_end;

typedef struct zp_placed_end {
    int64_t position; /* along its line */
    const zp_edge_end *end;
} zp_placed_end;

bool zp_path_builder_add_segment(zp_path_builder *builder, zp_point from, zp_point to,
                                 zp_error *error)
{
    const zp_segment segment = {from, to, 0};
    return ZP_PUSH(builder->segments, segment, error);
}

bool zp_path_builder_add_convex(zp_path_builder *builder, const zp_corner *corners, size_t count,
                                zp_error *error)
{
    if (!ZP_RESERVE(builder->segments, builder->segments.count + count, error))
        return false;
    if (count == 0)
        return true;
    zp_segment *edge = &builder->segments.items[builder->segments.count];
    zp_point from = zp_point_at(corners[0].at);
    for (size_t i = 0; i < count; i++) {
        const zp_point to = zp_point_at(corners[i + 1 < count ? i + 1 : 0].at);
        *edge = (zp_segment){from, to, corners[i].line};
        edge += !zp_same_point(from, to);
        from = to;
    }
    builder->segments.count = (size_t)(edge - builder->segments.items);
    return true;
}

/* Most ends cancel with one that came shortly before, so they meet in a small table, and only what
 * is pushed out of it or left in it has to be sorted. Returns where the next of those goes. */
static inline zp_edge_end *offer_end(zp_edge_end *recent, int bits, zp_edge_end end,
                                     zp_edge_end *left)
{
    const uint32_t hash =
        ((uint32_t)end.point.x * 0x9e3779b1u ^ (uint32_t)end.point.y * 0x85ebca77u) +
        end.line * 0xc2b2ae3du;
    zp_edge_end *slot = &recent[hash >> (32 - bits)];
    const bool same =
        (slot->line == end.line) & (slot->point.x == end.point.x) & (slot->point.y == end.point.y);
    *left = *slot;
    end.change += same * left->change;
    *slot = end;
    return left + (!same & (left->change != 0));
}

static bool list_ends(zp_path_builder *builder, zp_error *error)
{
    const size_t count = builder->segments.count;
    int bits = 4;
    while (bits < MAX_RECENT_BITS && (size_t)1 << bits < 2 * count)
        bits++;
    const size_t size = (size_t)1 << bits;
    if (!ZP_RESERVE(builder->ends, size + 2 * count + 1, error))
        return false;
    zp_edge_end *recent = &builder->ends.items[2 * count + 1], *left = builder->ends.items;
    memset(recent, 0, size * sizeof *recent);
    for (size_t i = 0; i < count; i++) {
        const zp_segment *edge = &builder->segments.items[i];
        left = offer_end(recent, bits, (zp_edge_end){edge->from, edge->line, 1}, left);
        left = offer_end(recent, bits, (zp_edge_end){edge->to, edge->line, -1}, left);
    }
    for (size_t i = 0; i < size; i++) {
        *left = recent[i];
        left += recent[i].change != 0;
    }
    builder->ends.count = (size_t)(left - builder->ends.items);
    return true;
}

static int by_position(const void *left, const void *right)
{
    const zp_placed_end *a = left, *b = right;
    return ZP_COMPARE(a->position, b->position);
}

static void sort_ends(zp_placed_end *ends, size_t count)
{
    if (count > FEW_ENDS) {
        qsort(ends, count, sizeof *ends, by_position);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const zp_placed_end moving = ends[i];
        size_t at = i;
        for (; at > 0 && ends[at - 1].position > moving.position; at--)
            ends[at] = ends[at - 1];
        ends[at] = moving;
    }
}

static void place_ends(zp_path_builder *builder, const zp_keyed *order, size_t count)
{
    const zp_edge_end *ends = builder->ends.items;
    const zp_point first = ends[order->item].point;
    int64_t steepness = 0;
    for (size_t i = 1; i < count; i++) {
        const zp_point point = ends[order[i].item].point;
        steepness += abs(point.y - first.y) - abs(point.x - first.x);
    }
    for (size_t i = 0; i < count; i++) {
        const zp_edge_end *end = &ends[order[i].item];
        const int64_t along = steepness > 0 ? end->point.y : end->point.x;
        const int64_t across = steepness > 0 ? end->point.x : end->point.y;
        builder->placed.items[i] = (zp_placed_end){along * ((int64_t)1 << 32) + across, end};
    }
    sort_ends(builder->placed.items, count);
}

/* Appends the edges that some ends on one line stand for. */
static bool sum_line(zp_path_builder *builder, const zp_keyed *order, size_t count, zp_error *error)
{
    if (!ZP_RESERVE(builder->placed, count, error))
        return false;
    place_ends(builder, order, count);

    const zp_placed_end *ends = builder->placed.items;
    zp_point start = ends[0].end->point;
    int running = 0, next = 0;
    for (size_t i = 0; i < count; i++) {
        next += ends[i].end->change;
        if (next == running || (i + 1 < count && ends[i + 1].position == ends[i].position))
            continue;
        const zp_point end = ends[i].end->point;
        const zp_segment edge = {running > 0 ? start : end, running > 0 ? end : start, order->key};
        for (int copy = 0; copy < abs(running); copy++)
            if (!ZP_PUSH(builder->segments, edge, error))
                return false;
        start = end;
        running = next;
    }
    return true;
}

bool zp_path_builder_unite(zp_path_builder *builder, zp_error *error)
{
    if (!list_ends(builder, error) || !ZP_RESERVE(builder->order, 2 * builder->ends.count, error))
        return false;
    const size_t count = builder->ends.count;
    zp_keyed *order = builder->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (zp_keyed){builder->ends.items[i].line, i};
    zp_sort_keyed(order, order + count, count);

    builder->segments.count = 0;
    for (size_t first = 0, end; first < count; first = end) {
        end = zp_keyed_run_end(order, first, count);
        if (!sum_line(builder, &order[first], end - first, error))
            return false;
    }
    return true;
}

void zp_path_builder_free(zp_path_builder *builder)
{
    free(builder->segments.items);
    free(builder->placed.items);
    free(builder->order.items);
    free(builder->ends.items);
    free(builder->slots.items);
    free(builder->links.items);
    free(builder->chain.items);
}
