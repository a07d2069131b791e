#include "support/bsp_checks.h"
#include "backends/bsp_build.h"

#include "support/testing.h"

zp_bsp *build_tree(const zp_scene *scene, int threads)
{
    zp_error error;
    zp_bsp *tree = zp_bsp_build(scene, &(zp_renderer_desc){.threads = threads}, NULL, &error);
    assert_ok(tree, error);
    return tree;
}

static const uint32_t *ring_of(const zp_bsp *tree, size_t fragment)
{
    return &tree->corners.items[tree->fragments.items[fragment].first_corner];
}

static zp_vec3 corner_of(const zp_bsp *tree, size_t fragment, size_t corner)
{
    const size_t count = tree->fragments.items[fragment].corner_count;
    return tree->positions.items[ring_of(tree, fragment)[corner < count ? corner : 0]];
}

static zp_vec3 normal_of(const zp_bsp *tree, size_t fragment)
{
    return zp_ring_normal(tree->positions.items, ring_of(tree, fragment),
                          tree->fragments.items[fragment].corner_count);
}

/* The plane of a node above, and which way from it everything below must lie. */
typedef struct wall {
    const struct wall *outer;
    const zp_plane *plane;
    double side;
} wall;

typedef struct audit {
    const zp_bsp *tree;
    double tolerance;
    size_t nodes, fragments, depth;
} audit;

static void check_place(const audit *seen, size_t fragment, const zp_plane *own, const wall *walls)
{
    for (size_t i = 0; i < seen->tree->fragments.items[fragment].corner_count; i++) {
        const zp_vec3 corner = corner_of(seen->tree, fragment, i);
        if (fabs(zp_plane_distance(own, corner)) > seen->tolerance)
            fail_msg("fragment %zu is off its node's plane", fragment);
        for (const wall *above = walls; above; above = above->outer)
            if (above->side * zp_plane_distance(above->plane, corner) < -seen->tolerance)
                fail_msg("fragment %zu is on the wrong side of a plane above it", fragment);
    }
}

static void check_subtree(audit *seen, uint32_t id, const wall *walls, size_t depth)
{
    if (id == ZP_NONE)
        return;
    const zp_bsp_node *node = &seen->tree->nodes.items[id];
    const uint32_t *polygon_of = seen->tree->polygon_of.items;
    assert_int_equal(id, seen->nodes++);
    assert_int_equal(node->first_fragment, seen->fragments);
    assert_near(zp_length(node->plane.normal), 1, 1e-12);
    for (size_t i = 0; i < node->fragment_count; i++, seen->fragments++) {
        assert_true(i == 0 || polygon_of[seen->fragments - 1] <= polygon_of[seen->fragments]);
        check_place(seen, seen->fragments, &node->plane, walls);
    }
    seen->depth = ZP_MAX(seen->depth, depth);
    check_subtree(seen, node->front, &(wall){walls, &node->plane, 1}, depth + 1);
    check_subtree(seen, node->back, &(wall){walls, &node->plane, -1}, depth + 1);
}

/* Areas are added as vectors, so a fragment that is wound the wrong way shows too. */
static void check_areas(const zp_scene *scene, const zp_bsp *tree)
{
    zp_vec3 *sums = must_allocate(scene->polygons.count + 1, sizeof *sums);
    for (size_t i = 0; i < tree->fragments.count; i++) {
        const uint32_t polygon = tree->polygon_of.items[i];
        assert_in_range(tree->fragments.items[i].corner_count, 3, ZP_MAX_POLYGON_CORNERS);
        assert_int_equal(tree->fragments.items[i].flags, scene->polygons.items[polygon].flags);
        sums[polygon] = zp_add(sums[polygon], normal_of(tree, i));
    }
    for (size_t i = 0; i < scene->polygons.count; i++) {
        const zp_vec3 whole = zp_polygon_normal(scene, &scene->polygons.items[i]);
        assert_near(zp_length(zp_sub(sums[i], whole)), 0, 1e-5 * zp_length(whole));
    }
    free(sums);
}

void check_tree(const zp_scene *scene, const zp_bsp *tree)
{
    audit seen = {.tree = tree, .tolerance = 8e-6 * zp_box_radius(&scene->bounds)};
    check_subtree(&seen, tree->nodes.count ? 0 : ZP_NONE, NULL, 1);
    assert_int_equal(seen.nodes, tree->nodes.count);
    assert_int_equal(seen.fragments, tree->fragments.count);
    assert_int_equal(seen.depth, tree->depth);
    check_areas(scene, tree);
}

static int compare_sides(const void *first, const void *second)
{
    const uint64_t *a = first, *b = second;
    return (*a > *b) - (*a < *b);
}

void check_tree_is_closed(const zp_bsp *tree)
{
    const size_t count = tree->corners.count;
    uint64_t *forwards = must_allocate(2 * count, sizeof *forwards), *backwards = forwards + count;
    for (size_t fragment = 0, at = 0; fragment < tree->fragments.count; fragment++) {
        const size_t corners = tree->fragments.items[fragment].corner_count;
        const uint32_t *ring = ring_of(tree, fragment);
        for (size_t i = 0; i < corners; i++, at++) {
            const uint64_t from = ring[i], to = ring[(i + 1) % corners];
            assert_int_not_equal(from, to);
            forwards[at] = from << 32 | to;
            backwards[at] = to << 32 | from;
        }
    }
    qsort(forwards, count, sizeof *forwards, compare_sides);
    qsort(backwards, count, sizeof *backwards, compare_sides);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(forwards[i], backwards[i]);
    free(forwards);
}

/* Counts the sides that cross a half-plane from the ray. */
static bool covers(const zp_bsp *tree, size_t fragment, zp_vec3 eye, zp_vec3 ray)
{
    const zp_vec3 right = zp_unit(zp_cross(ray, (zp_vec3){0.3, 0.5, 0.7}));
    const zp_vec3 up = zp_cross(right, zp_unit(ray));
    bool inside = false;
    for (size_t i = 0; i < tree->fragments.items[fragment].corner_count; i++) {
        const zp_vec3 a = zp_sub(corner_of(tree, fragment, i), eye);
        const zp_vec3 b = zp_sub(corner_of(tree, fragment, i + 1), eye);
        const double from = zp_dot(a, up), to = zp_dot(b, up);
        if ((from > 0) != (to > 0) && zp_dot(zp_lerp(a, b, from / (from - to)), right) > 0)
            inside = !inside;
    }
    const zp_vec3 normal = normal_of(tree, fragment);
    const double distance = zp_dot(normal, zp_sub(corner_of(tree, fragment, 0), eye));
    return inside && distance / zp_dot(normal, ray) > 0;
}

static uint32_t subtree_shows(const zp_bsp *tree, uint32_t id, zp_vec3 eye, zp_vec3 ray)
{
    if (id == ZP_NONE)
        return ZP_NONE;
    const zp_bsp_node *node = &tree->nodes.items[id];
    const bool eye_in_front = zp_plane_distance(&node->plane, eye) > 0;
    uint32_t shown = subtree_shows(tree, eye_in_front ? node->front : node->back, eye, ray);
    for (size_t i = node->fragment_count; shown == ZP_NONE && i > 0; i--)
        if (covers(tree, node->first_fragment + i - 1, eye, ray))
            shown = tree->polygon_of.items[node->first_fragment + i - 1];
    return shown != ZP_NONE
               ? shown
               : subtree_shows(tree, eye_in_front ? node->back : node->front, eye, ray);
}

uint32_t tree_shows(const zp_bsp *tree, zp_vec3 eye, zp_vec3 point)
{
    return subtree_shows(tree, tree->nodes.count ? 0 : ZP_NONE, eye, zp_sub(point, eye));
}
