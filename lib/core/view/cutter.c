#include "core/view/cutter.h"

#include <string.h>

#include "core/base/convex_outline.h"
#include "core/base/random.h"

static bool is_same(zp_vec2 a, zp_vec2 b)
{
    return a.x == b.x && a.y == b.y;
}

static uint64_t hash_of(zp_vec2 point)
{
    uint64_t bits[2];
    memcpy(bits, (double[]){point.x + 0.0, point.y + 0.0}, sizeof bits); /* -0 becomes 0 */
    return zp_mix_bits(zp_mix_bits(bits[0]) ^ bits[1]);
}

/* The slot of the edge between two vertices, in either direction; or the empty one for it. */
static uint32_t *find_slot(const zp_cutter *cutter, zp_vec2 a, zp_vec2 b)
{
    for (uint64_t probe = hash_of(a) + hash_of(b);; probe++) {
        uint32_t *slot = &cutter->slots[probe & (cutter->slot_count - 1)];
        if (*slot == 0)
            return slot;
        const zp_divided_edge *edge = &cutter->edges.items[*slot - 1];
        if ((is_same(edge->from, a) && is_same(edge->to, b)) ||
            (is_same(edge->from, b) && is_same(edge->to, a)))
            return slot;
    }
}

static bool grow_table(zp_cutter *cutter, zp_error *error)
{
    const size_t count = ZP_MAX(2 * cutter->slot_count, 64);
    uint32_t *slots = zp_alloc_zeroed(count, sizeof *slots, error);
    if (!slots)
        return false;
    free(cutter->slots);
    cutter->slots = slots;
    cutter->slot_count = count;
    for (uint32_t i = 0; i < cutter->edges.count; i++)
        *find_slot(cutter, cutter->edges.items[i].from, cutter->edges.items[i].to) = i + 1;
    return true;
}

static bool remember(zp_cutter *cutter, zp_divided_edge edge, zp_error *error)
{
    if (is_same(edge.at, edge.from) || is_same(edge.at, edge.to))
        return true;
    if ((2 * cutter->edges.count >= cutter->slot_count && !grow_table(cutter, error)) ||
        !ZP_PUSH(cutter->edges, edge, error))
        return false;
    *find_slot(cutter, edge.from, edge.to) = (uint32_t)cutter->edges.count;
    return true;
}

/* Appends to `ring` the vertices of an edge, all but its last. Both halves of a divided edge may be
 * divided again; `ends` is the stack of the vertices that are still to be reached. */
static bool follow_edge(zp_cutter *cutter, zp_vec2 from, zp_vec2 to, zp_error *error)
{
    bool ok = ZP_PUSH(cutter->ends, to, error);
    while (ok && cutter->ends.count > 0) {
        const zp_vec2 end = cutter->ends.items[cutter->ends.count - 1];
        const uint32_t divided = cutter->slots ? *find_slot(cutter, from, end) : 0;
        if (divided) {
            ok = ZP_PUSH(cutter->ends, cutter->edges.items[divided - 1].at, error);
        } else {
            ok = ZP_PUSH(cutter->ring, from, error);
            from = end;
            cutter->ends.count--;
        }
    }
    return ok;
}

static bool fill_ring(zp_cutter *cutter, zp_piece piece, zp_error *error)
{
    const zp_vec2 *points = zp_piece_points(&cutter->outlines, &piece);
    cutter->ring.count = 0;
    for (size_t i = 0; i < piece.point_count; i++)
        if (!follow_edge(cutter, points[i], points[(i + 1) % piece.point_count], error))
            return false;
    return true;
}

static double thick_value(zp_half_plane line, double thickness, zp_vec2 point)
{
    const double value = zp_half_plane_at(line, point);
    return fabs(value) > thickness ? value : 0;
}

/* Both parts get the very same crossings: see zp_clip_edge. */
static bool keep_side(zp_cutter *cutter, zp_half_plane line, double thickness, double sign,
                      zp_piece *part, zp_error *error)
{
    zp_draw_list *outlines = &cutter->outlines;
    const size_t count = cutter->ring.count, first = outlines->points.count;
    if (first + 2 * count > UINT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "the cuts have made too many vertices");
    if (!ZP_RESERVE(outlines->points, first + 2 * count, error))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 from = cutter->ring.items[i], to = cutter->ring.items[(i + 1) % count];
        const zp_clip_step step = zp_clip_edge(sign * thick_value(line, thickness, from),
                                               sign * thick_value(line, thickness, to));
        if (step.keeps_start)
            outlines->points.items[outlines->points.count++] = from;
        if (!step.crosses)
            continue;
        const zp_divided_edge edge = {from, to, zp_between(from, to, step.t)};
        outlines->points.items[outlines->points.count++] = edge.at;
        if (sign > 0 && !remember(cutter, edge, error))
            return false;
    }
    part->first_point = (uint32_t)first;
    part->point_count = (uint32_t)(outlines->points.count - first);
    return true;
}

bool zp_cut_piece(zp_cutter *cutter, zp_piece whole, zp_half_plane line, double thickness,
                  zp_piece parts[2], zp_error *error)
{
    parts[0] = parts[1] = whole;
    return fill_ring(cutter, whole, error) &&
           keep_side(cutter, line, thickness, -1, &parts[0], error) &&
           keep_side(cutter, line, thickness, 1, &parts[1], error);
}

bool zp_cutter_copy(zp_cutter *cutter, zp_piece piece, zp_draw_list *list, zp_error *error)
{
    return fill_ring(cutter, piece, error) &&
           zp_draw_list_add_outline(list, piece.shape, cutter->ring.items, cutter->ring.count,
                                    error);
}

void zp_cutter_free(zp_cutter *cutter)
{
    zp_draw_list_free(&cutter->outlines);
    free(cutter->edges.items);
    free(cutter->slots);
    free(cutter->ring.items);
    free(cutter->ends.items);
}
