/* The tessellator cannot be stopped once it runs, and a tangle of n edges has about n² crossings.
 * So a large face is looked over first, and refused if it would take more than seconds. */
#include "core/base/sort.h"
#include "core/base/vec2.h"
#include "core/scene/outline/outline.h"

enum {
    ALWAYS_QUICK = 256, /* corners */
    MAX_CORNERS = 250000,
    MAX_CROSSINGS = 100000,
    MAX_STEPS = 400000000, /* pairs of edges that a sweep line meets together */
    STEPS_A_TOUCH = 20,
};

typedef struct edge {
    zp_vec2 left, right;
} edge;

static edge edge_from(const zp_outline *outline, uint32_t corner)
{
    const zp_outline_corner *from = &outline->corners[corner];
    const zp_vec2 a = from->flat, b = outline->corners[from->next].flat;
    return a.x <= b.x ? (edge){a, b} : (edge){b, a};
}

/* Negative if the ends of `other` lie on both sides of `line`, and zero if one is on it. */
static double straddle(const edge *line, const edge *other)
{
    return zp_twice_area(line->left, line->right, other->left) *
           zp_twice_area(line->left, line->right, other->right);
}

/* `edges` are sorted by their left ends. */
static bool sweep(const edge *edges, uint32_t count, bool *uncrossed, zp_error *error)
{
    size_t steps = 0, crossings = 0;
    for (const edge *a = edges; a < edges + count; a++) {
        for (const edge *b = a + 1; b < edges + count && b->left.x <= a->right.x; b++) {
            const double apart = straddle(a, b) > 0 ? 1 : ZP_MAX(straddle(a, b), straddle(b, a));
            crossings += apart < 0;
            steps += apart == 0 ? STEPS_A_TOUCH : 1;
        }
        if (crossings > MAX_CROSSINGS)
            return ZP_FAIL(error, ZP_ERROR_LIMIT, "a face may cross itself at most %d times",
                           MAX_CROSSINGS);
        if (steps > MAX_STEPS)
            return ZP_FAIL(error, ZP_ERROR_LIMIT,
                           "a face of %u corners doubles back too often to be cut into triangles; "
                           "split it into smaller faces",
                           count);
    }
    *uncrossed = crossings == 0;
    return true;
}

bool zp_outline_check_limits(const zp_outline *outline, bool *uncrossed, zp_error *error)
{
    *uncrossed = false;
    const uint32_t count = outline->count;
    if (count <= ALWAYS_QUICK)
        return true;
    if (count > MAX_CORNERS)
        return ZP_FAIL(error, ZP_ERROR_LIMIT,
                       "a face that is not convex has at most %d corners, not %u", MAX_CORNERS,
                       count);
    zp_keyed *order = zp_alloc(2 * (size_t)count, sizeof *order, error);
    edge *edges = zp_alloc(count, sizeof *edges, error);
    bool ok = order && edges;
    if (ok) {
        for (uint32_t i = 0; i < count; i++)
            order[i] = (zp_keyed){zp_float_key((float)edge_from(outline, i).left.x), i};
        zp_sort_keyed(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            edges[i] = edge_from(outline, order[i].item);
        ok = sweep(edges, count, uncrossed, error);
    }
    free(order);
    free(edges);
    return ok;
}
