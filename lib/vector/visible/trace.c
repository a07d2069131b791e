/* Joins the segments of outlines end to end, and leaves out the points where a path goes straight
 * on.
 *
 * End 2 * i is where segment i starts, and 2 * i + 1 where it ends. A hash table gives the first
 * start at each point, and `links` the next. */
#include <string.h>

#include "vector/visible/paths.h"

#define STRAIGHT 1.5 /* 256ths of a pixel: what rounding can do to points on one line */

static const uint32_t USED = 1; /* as a segment's `line`, which has done its job by now */

static zp_point point_of(const zp_path_builder *builder, uint32_t end)
{
    const zp_segment *segment = &builder->segments.items[end / 2];
    return end % 2 ? segment->to : segment->from;
}

static uint32_t *slot_of(const zp_path_builder *builder, zp_point point)
{
    const uint64_t both = (uint64_t)(uint32_t)point.x << 32 | (uint32_t)point.y;
    for (size_t at = (size_t)((both ^ both >> 29) * 0x9e3779b97f4a7c15u >> 32);; at++) {
        uint32_t *slot = &builder->slots.items[at & (builder->slots.count - 1)];
        if (*slot == ZP_NONE || zp_same_point(point_of(builder, *slot), point))
            return slot;
    }
}

static bool index_starts(zp_path_builder *builder, zp_error *error)
{
    const size_t count = builder->segments.count;
    size_t size = 8;
    while (size < 2 * count)
        size *= 2;
    if (!ZP_RESERVE(builder->slots, size, error) || !ZP_RESERVE(builder->links, 2 * count, error) ||
        !ZP_RESERVE(builder->chain, 2 * count + 2, error))
        return false;
    builder->slots.count = size;
    memset(builder->slots.items, 0xff, size * sizeof *builder->slots.items);
    for (uint32_t end = 0; end < 2 * count; end += 2) {
        uint32_t *slot = slot_of(builder, point_of(builder, end));
        builder->segments.items[end / 2].line = !USED;
        builder->links.items[end] = *slot;
        *slot = end;
    }
    return true;
}

static bool is_used(const zp_path_builder *builder, uint32_t end)
{
    return builder->segments.items[end / 2].line == USED;
}

/* The first end at a point that is not used yet, or ZP_NONE. */
static uint32_t free_end(zp_path_builder *builder, zp_point point)
{
    uint32_t *slot = slot_of(builder, point);
    if (*slot == ZP_NONE)
        return ZP_NONE;
    while (is_used(builder, *slot) && builder->links.items[*slot] != ZP_NONE)
        *slot = builder->links.items[*slot];
    return is_used(builder, *slot) ? ZP_NONE : *slot;
}

/* Fills `chain`, and stops as soon as it is back. */
static void follow(zp_path_builder *builder, uint32_t end)
{
    zp_point *chain = builder->chain.items;
    size_t count = 0;
    chain[count++] = point_of(builder, end);
    while (end != ZP_NONE) {
        builder->segments.items[end / 2].line = USED;
        const zp_point point = chain[count++] = point_of(builder, end ^ 1);
        end = zp_same_point(point, chain[0]) ? ZP_NONE : free_end(builder, point);
    }
    builder->chain.count = count;
}

/* The last point that one straight line from the first can reach, passing all those between. Each
 * point narrows the range of slopes that such a line may have (Sklansky and Gonzalez, 1980). */
static size_t straight_reach(const zp_point *points, size_t count)
{
    zp_vec2 axis = {0, 0};
    double low = -INFINITY, high = INFINITY, farthest = 0;
    for (size_t i = 1; i < count; i++) {
        const double x = points[i].x - points[0].x, y = points[i].y - points[0].y;
        if (farthest == 0) {
            const double length = sqrt(x * x + y * y);
            if (length <= STRAIGHT)
                continue;
            axis = (zp_vec2){x / length, y / length};
        }
        const double along = x * axis.x + y * axis.y, across = y * axis.x - x * axis.y;
        if (along <= 0 || along < farthest - STRAIGHT || across < low * along ||
            across > high * along)
            return i - 1;
        low = ZP_MAX(low, (across - STRAIGHT) / along);
        high = ZP_MIN(high, (across + STRAIGHT) / along);
        farthest = ZP_MAX(farthest, along);
    }
    return count - 1;
}

/* Turns a closed chain so that it starts at a true corner: the one that is farthest up and left. */
static const zp_point *start_at_corner(zp_point *chain, size_t count)
{
    size_t first = 0;
    for (size_t i = 1; i < count; i++)
        if (chain[i].x * 1.0 + chain[i].y * 0.83 < chain[first].x * 1.0 + chain[first].y * 0.83)
            first = i;
    memcpy(&chain[count], &chain[1], first * sizeof *chain);
    return &chain[first];
}

bool zp_keep_chain(zp_path_builder *builder, bool outline, zp_path_store *store, zp_error *error)
{
    const size_t count = builder->chain.count;
    const bool closed = zp_same_point(builder->chain.items[0], builder->chain.items[count - 1]);
    const zp_point *chain =
        closed ? start_at_corner(builder->chain.items, count) : builder->chain.items;
    if (store->points.count + count > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "too many corners for one vector figure");
    if (!ZP_RESERVE(store->points, store->points.count + count, error))
        return false;

    zp_subpath run = {.first = (uint32_t)store->points.count};
    zp_point *kept = &store->points.items[run.first];
    for (size_t i = 0; i + 1 < count; i += straight_reach(&chain[i], count - i))
        kept[run.count++] = chain[i];
    run.closed = closed && run.count >= 3;
    if (!run.closed && outline)
        return true;
    if (!run.closed)
        kept[run.count++] = chain[count - 1];
    store->points.count += run.count;
    return ZP_PUSH(store->runs, run, error);
}

bool zp_trace_outlines(zp_path_builder *builder, zp_path_store *store, zp_path *path,
                       zp_error *error)
{
    const size_t end_count = 2 * builder->segments.count;
    path->first_run = (uint32_t)store->runs.count;
    bool ok = index_starts(builder, error);
    for (uint32_t end = 0; ok && end < end_count; end += 2)
        if (!is_used(builder, end)) {
            follow(builder, end);
            ok = zp_keep_chain(builder, true, store, error);
        }
    path->run_count = (uint32_t)store->runs.count - path->first_run;
    builder->segments.count = 0;
    return ok;
}
