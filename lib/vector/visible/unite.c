/* The outline of cells that do not overlap is the sum of their edges, where two that run opposite
 * ways cancel. Along each line, that is a matter of counting the edges that start and end. As many
 * edges leave each point as reach it, however the points were rounded, so outlines always close. */
#include "vector/visible/paths.h"

enum { FEW_ENDS = 24 };

/* An end of an edge, on its line. */
typedef struct zp_edge_end {
    int64_t position;
    zp_point point;
    int change; /* in the number of edges that run forwards */
} zp_edge_end;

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
    for (size_t i = 0; i < count; i++) {
        const zp_segment edge = {zp_point_at(corners[i].at),
                                 zp_point_at(corners[i + 1 < count ? i + 1 : 0].at),
                                 corners[i].line};
        if (!zp_same_point(edge.from, edge.to))
            builder->segments.items[builder->segments.count++] = edge;
    }
    return true;
}

static int by_position(const void *left, const void *right)
{
    const zp_edge_end *a = left, *b = right;
    return ZP_COMPARE(a->position, b->position);
}

static void sort_ends(zp_edge_end *ends, size_t count)
{
    if (count > FEW_ENDS) {
        qsort(ends, count, sizeof *ends, by_position);
        return;
    }
    for (size_t i = 1; i < count; i++) {
        const zp_edge_end moving = ends[i];
        size_t at = i;
        for (; at > 0 && ends[at - 1].position > moving.position; at--)
            ends[at] = ends[at - 1];
        ends[at] = moving;
    }
}

static zp_edge_end end_at(zp_point point, bool steep, int change)
{
    const int64_t along = steep ? point.y : point.x, across = steep ? point.x : point.y;
    return (zp_edge_end){along * ((int64_t)1 << 32) + across, point, change};
}

static void list_ends(zp_path_builder *builder, const zp_keyed *edges, size_t count)
{
    int64_t steepness = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_segment *edge = &builder->segments.items[edges[i].item];
        steepness += abs(edge->to.y - edge->from.y) - abs(edge->to.x - edge->from.x);
    }
    for (size_t i = 0; i < count; i++) {
        const zp_segment *edge = &builder->segments.items[edges[i].item];
        builder->ends.items[2 * i] = end_at(edge->from, steepness > 0, 1);
        builder->ends.items[2 * i + 1] = end_at(edge->to, steepness > 0, -1);
    }
    sort_ends(builder->ends.items, 2 * count);
}

/* Appends to `spare` what is left of some edges on one line. */
static bool sum_line(zp_path_builder *builder, const zp_keyed *edges, size_t count, zp_error *error)
{
    if (count == 1)
        return ZP_PUSH(builder->spare, builder->segments.items[edges->item], error);
    if (!ZP_RESERVE(builder->ends, 2 * count, error))
        return false;
    list_ends(builder, edges, count);

    const zp_edge_end *ends = builder->ends.items;
    zp_point start = ends[0].point;
    int running = 0, next = 0;
    for (size_t i = 0; i < 2 * count; i++) {
        next += ends[i].change;
        if (next == running || (i + 1 < 2 * count && ends[i + 1].position == ends[i].position))
            continue;
        const zp_point end = ends[i].point;
        const zp_segment edge = {running > 0 ? start : end, running > 0 ? end : start, edges->key};
        for (int copy = 0; copy < abs(running); copy++)
            if (!ZP_PUSH(builder->spare, edge, error))
                return false;
        start = end;
        running = next;
    }
    return true;
}

bool zp_path_builder_unite(zp_path_builder *builder, zp_error *error)
{
    const size_t count = builder->segments.count;
    if (!ZP_RESERVE(builder->order, 2 * count, error))
        return false;
    zp_keyed *order = builder->order.items;
    for (uint32_t i = 0; i < count; i++)
        order[i] = (zp_keyed){builder->segments.items[i].line, i};
    zp_sort_keyed(order, order + count, count);

    builder->spare.count = 0;
    for (size_t first = 0, end; first < count; first = end) {
        end = zp_keyed_run_end(order, first, count);
        if (!sum_line(builder, &order[first], end - first, error))
            return false;
    }
    const __typeof__(builder->spare) united = builder->spare;
    builder->spare = builder->segments;
    builder->segments = united;
    return true;
}

void zp_path_builder_free(zp_path_builder *builder)
{
    free(builder->segments.items);
    free(builder->spare.items);
    free(builder->order.items);
    free(builder->ends.items);
    free(builder->slots.items);
    free(builder->links.items);
    free(builder->chain.items);
}
