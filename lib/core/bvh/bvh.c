/* Building the hierarchy from the top down.
 *
 * A polygon's box is six numbers, and a node is halved in the one that varies most. That sets the
 * large apart from the small as well as the left from the right, so a huge ground or a distant
 * triangle costs a level or two and spoils no other box. */
#include "core/bvh/bvh.h"

#include "core/scene/ranges.h"
#include "core/scene/rounding.h"
#include "core/scene/tables/cache.h"
#include "core/scene/tables/coplanar.h"

enum {
    LEAF_SIZE = 8,
    MAX_UNEVEN_DEPTH = 64, /* below this, nodes are halved by count, which bounds the recursion */
    BOX_SIDES = 6,
};

typedef struct entry {
    double sides[BOX_SIDES];
    uint32_t polygon;
} entry;

/* Returns how many entries go to the first child, and puts those first. */
static uint32_t partition(entry *entries, uint32_t count)
{
    entry low = entries[0], high = entries[0];
    for (uint32_t i = 1; i < count; i++)
        for (int side = 0; side < BOX_SIDES; side++) {
            low.sides[side] = ZP_MIN(low.sides[side], entries[i].sides[side]);
            high.sides[side] = ZP_MAX(high.sides[side], entries[i].sides[side]);
        }
    int widest = 0;
    for (int side = 1; side < BOX_SIDES; side++)
        if (high.sides[side] - low.sides[side] > high.sides[widest] - low.sides[widest])
            widest = side;

    const double middle = (low.sides[widest] + high.sides[widest]) / 2;
    uint32_t before = 0;
    for (uint32_t i = 0; i < count; i++)
        if (entries[i].sides[widest] < middle) {
            const entry moved = entries[i];
            entries[i] = entries[before];
            entries[before++] = moved;
        }
    return before > 0 ? before : count / 2;
}

static bool split(zp_bvh *bvh, entry *entries, size_t index, int depth, zp_error *error)
{
    const uint32_t first = bvh->nodes.items[index].first, count = bvh->nodes.items[index].count;
    if (count <= LEAF_SIZE)
        return true;
    const uint32_t before =
        depth < MAX_UNEVEN_DEPTH ? partition(&entries[first], count) : count / 2;
    const size_t children = bvh->nodes.count;
    if (!ZP_RESERVE(bvh->nodes, children + 2, error))
        return false;
    zp_bvh_node *nodes = bvh->nodes.items;
    nodes[index] = (zp_bvh_node){.first = (uint32_t)children};
    nodes[children] = (zp_bvh_node){.first = first, .count = before};
    nodes[children + 1] = (zp_bvh_node){.first = first + before, .count = count - before};
    bvh->nodes.count += 2;
    return split(bvh, entries, children, depth + 1, error) &&
           split(bvh, entries, children + 1, depth + 1, error);
}

/* A shared plane may be held by a distant point, and distances from it round accordingly. */
static double misfit_of(const zp_scene *scene, const zp_shared_planes *planes, uint32_t polygon)
{
    const zp_plane plane = zp_polygon_plane(scene, planes, polygon);
    const zp_vec3 way =
        zp_sub(plane.point, zp_first_corner(scene, &scene->polygons.items[polygon]));
    const zp_vec3 terms = {plane.normal.x * way.x, plane.normal.y * way.y, plane.normal.z * way.z};
    return zp_plane_misfit(scene, &plane, polygon) +
           ZP_ARITHMETIC_ERROR * zp_largest_magnitude(terms);
}

static void include(zp_bvh_node *node, zp_box box, double misfit)
{
    zp_box_include_box(&node->box, &box);
    node->misfit = ZP_MAX(node->misfit, misfit);
}

/* Children come after their parent, so going backwards finds them done. */
static bool fit_boxes(zp_bvh *bvh, const zp_scene *scene, int threads, zp_error *error)
{
    const zp_shared_planes *planes = zp_scene_shared_planes(scene, threads, error);
    if (!planes)
        return false;
    for (uint32_t polygon = 0; polygon < scene->polygons.count; polygon++)
        bvh->misfits[polygon] = misfit_of(scene, planes, polygon);
    for (size_t index = bvh->nodes.count; index-- > 0;) {
        zp_bvh_node *node = &bvh->nodes.items[index];
        node->box = zp_box_empty();
        node->misfit = 0;
        for (uint32_t i = node->first; i < node->first + node->count; i++)
            include(node, zp_polygon_bounds(scene, bvh->polygons[i]),
                    bvh->misfits[bvh->polygons[i]]);
        for (uint32_t i = node->first; node->count == 0 && i < node->first + 2; i++)
            include(node, bvh->nodes.items[i].box, bvh->nodes.items[i].misfit);
    }
    return true;
}

static bool arrange(zp_bvh *bvh, const zp_scene *scene, zp_error *error)
{
    const uint32_t count = (uint32_t)scene->polygons.count;
    entry *entries = zp_alloc(count, sizeof *entries, error);
    if (!entries)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const zp_box box = zp_polygon_bounds(scene, i);
        entries[i] = (entry){{box.min.x, box.min.y, box.min.z, box.max.x, box.max.y, box.max.z}, i};
    }
    const bool ok = count == 0 || (ZP_PUSH(bvh->nodes, ((zp_bvh_node){.count = count}), error) &&
                                   split(bvh, entries, 0, 0, error));
    for (uint32_t i = 0; i < count; i++)
        bvh->polygons[i] = entries[i].polygon;
    free(entries);
    return ok;
}

static void destroy(void *table)
{
    zp_bvh *bvh = table;
    free(bvh->nodes.items);
    free(bvh->polygons);
    free(bvh->misfits);
    free(bvh);
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    const size_t count = scene->polygons.count;
    zp_bvh *bvh = zp_alloc_zeroed(1, sizeof *bvh, error);
    if (!bvh)
        return NULL;
    bvh->polygons = zp_alloc(count, sizeof *bvh->polygons, error);
    bvh->misfits = zp_alloc(count, sizeof *bvh->misfits, error);
    if (!bvh->polygons || !bvh->misfits || !arrange(bvh, scene, error) ||
        !fit_boxes(bvh, scene, threads, error)) {
        destroy(bvh);
        return NULL;
    }
    bvh->cost.bytes = bvh->nodes.count * sizeof(zp_bvh_node) +
                      count * (sizeof *bvh->polygons + sizeof *bvh->misfits);
    return bvh;
}

/* Moved polygons stay in their leaves. */
static bool follow(void *table, const zp_scene *scene, uint64_t since, int threads)
{
    (void)since;
    return fit_boxes(table, scene, threads, NULL);
}

const zp_bvh *zp_scene_bvh(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_BVH, build, follow, destroy};
    return zp_scene_table(scene, &kind, threads, error);
}
