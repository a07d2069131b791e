#include "vector/strokes/capsule_tree.h"

#include "core/base/sort.h"

enum { LEAF_SIZE = 4 };

/* Each item starts in the ball round the start of `bounds`, and ends in the ball round its end. */
typedef struct zp_capsule_node {
    zp_box box; /* is quicker to test, and tighter round short segments */
    zp_capsule bounds;
    double widest;         /* of the items' own radii */
    uint32_t first, count; /* in `items` */
    uint32_t children;     /* the first of two; 0 for a leaf */
    uint32_t parent, enabled_count;
} zp_capsule_node;

/* Parallel segments must run the same way. Few lie across this direction. */
static zp_capsule oriented(zp_capsule capsule)
{
    const bool forwards =
        zp_dot(zp_sub(capsule.to, capsule.from), (zp_vec3){0.81, 0.47, 0.35}) >= 0;
    return forwards ? capsule : (zp_capsule){capsule.to, capsule.from, capsule.radius};
}

static void bound_node(const zp_capsule_tree *tree, zp_capsule_node *node, zp_box ends[2])
{
    ends[0] = ends[1] = zp_box_empty();
    for (uint32_t i = 0; i < node->count; i++) {
        const zp_capsule own = oriented(tree->capsules[tree->items[node->first + i]]);
        zp_box_include(&ends[0], own.from);
        zp_box_include(&ends[1], own.to);
        node->widest = ZP_MAX(node->widest, own.radius);
    }
    node->box = ends[0];
    zp_box_include_box(&node->box, &ends[1]);
    node->box = zp_box_padded(node->box, node->widest);
    node->bounds =
        (zp_capsule){zp_box_center(&ends[0]), zp_box_center(&ends[1]),
                     node->widest + fmax(zp_box_radius(&ends[0]), zp_box_radius(&ends[1]))};
}

/* By the one of their six coordinates that varies most. */
static void sort_items(uint32_t *items, uint32_t count, const zp_capsule *capsules,
                       const zp_box ends[2], zp_keyed *order)
{
    const zp_vec3 sizes[] = {zp_sub(ends[0].max, ends[0].min), zp_sub(ends[1].max, ends[1].min)};
    const int end = zp_largest_magnitude(sizes[1]) > zp_largest_magnitude(sizes[0]);
    const int axis = zp_main_axis(sizes[end]);
    const double low = zp_component(ends[end].min, axis), size = zp_component(sizes[end], axis);
    if (size == 0)
        return;
    for (uint32_t i = 0; i < count; i++) {
        const zp_capsule own = oriented(capsules[items[i]]);
        const double share = (zp_component(end ? own.to : own.from, axis) - low) / size;
        order[i] = (zp_keyed){(uint32_t)(share * UINT16_MAX), items[i]};
    }
    zp_sort_keyed(order, order + count, count);
    for (uint32_t i = 0; i < count; i++)
        items[i] = order[i].item;
}

static bool finish_node(zp_capsule_tree *tree, uint32_t index, zp_keyed *order, zp_error *error)
{
    zp_capsule_node *node = &tree->nodes.items[index];
    zp_box ends[2];
    bound_node(tree, node, ends);
    const uint32_t first = node->first, count = node->count;
    node->enabled_count = tree->enabled[0] ? count : 0;
    if (count <= LEAF_SIZE) {
        for (uint32_t i = 0; i < count; i++)
            tree->leaf_of[tree->items[first + i]] = index;
        return true;
    }
    sort_items(&tree->items[first], count, tree->capsules, ends, order);
    node->children = (uint32_t)tree->nodes.count;
    const zp_capsule_node halves[] = {
        {.first = first, .count = count / 2, .parent = index},
        {.first = first + count / 2, .count = count - count / 2, .parent = index}};
    return ZP_PUSH(tree->nodes, halves[0], error) && ZP_PUSH(tree->nodes, halves[1], error);
}

bool zp_capsule_tree_build(zp_capsule_tree *tree, const zp_capsule *capsules, size_t count,
                           bool enabled, zp_error *error)
{
    *tree = (zp_capsule_tree){.capsules = capsules,
                              .items = zp_alloc(count, sizeof *tree->items, error),
                              .leaf_of = zp_alloc(count, sizeof *tree->leaf_of, error),
                              .enabled = zp_alloc(count, sizeof *tree->enabled, error)};
    zp_keyed *order = zp_alloc(2 * count, sizeof *order, error);
    const zp_capsule_node root = {.count = (uint32_t)count, .parent = ZP_NONE};
    bool ok =
        tree->items && tree->leaf_of && tree->enabled && order && ZP_PUSH(tree->nodes, root, error);
    for (uint32_t i = 0; ok && i < count; i++) {
        tree->items[i] = i;
        tree->enabled[i] = enabled;
    }
    for (uint32_t i = 0; ok && count > 0 && i < tree->nodes.count; i++)
        ok = finish_node(tree, i, order, error);
    free(order);
    return ok;
}

void zp_capsule_tree_free(zp_capsule_tree *tree)
{
    free(tree->items);
    free(tree->leaf_of);
    free(tree->enabled);
    free(tree->nodes.items);
}

void zp_capsule_tree_enable(zp_capsule_tree *tree, uint32_t item, bool enabled)
{
    if (tree->enabled[item] == enabled)
        return;
    tree->enabled[item] = enabled;
    for (uint32_t at = tree->leaf_of[item]; at != ZP_NONE; at = tree->nodes.items[at].parent)
        tree->nodes.items[at].enabled_count += enabled ? 1 : UINT32_MAX;
}

typedef struct segment_search {
    const zp_capsule_tree *tree;
    zp_box box;
    zp_vec3 from, direction;
    double length, sine;
    zp_index_array *found;
} segment_search;

/* Seen along the segment, the capsule must cover it, and must not be too long. */
static bool may_run_along(const segment_search *search, const zp_capsule *capsule, double widest)
{
    const double radius = capsule->radius;
    const zp_vec3 start = zp_sub(capsule->from, search->from),
                  run = zp_sub(capsule->to, capsule->from);
    const double first = zp_dot(start, search->direction), advance = zp_dot(run, search->direction);
    if (first + ZP_MAX(advance, 0) < -radius ||
        first + ZP_MIN(advance, 0) > search->length + radius)
        return false;

    const zp_vec3 offset = zp_add_scaled(start, search->direction, -first);
    const zp_vec3 drift = zp_add_scaled(run, search->direction, -advance);
    const double drift_squared = zp_dot(drift, drift);
    const double closest = drift_squared > 0 ? -zp_dot(offset, drift) / drift_squared : 0;
    const zp_vec3 gap = zp_add_scaled(offset, drift, ZP_CLAMP(closest, 0, 1));
    if (zp_dot(gap, gap) > radius * radius)
        return false;
    const double sine = search->sine + 2 * widest / search->length;
    const double allowed = 2 * radius + sine * (zp_length(run) + 2 * radius);
    return drift_squared <= allowed * allowed;
}

static bool collect(const segment_search *search, uint32_t index, zp_error *error)
{
    const zp_capsule_tree *tree = search->tree;
    const zp_capsule_node *node = &tree->nodes.items[index];
    if (node->enabled_count == 0 || !zp_boxes_meet(&search->box, &node->box) ||
        !may_run_along(search, &node->bounds, node->widest))
        return true;
    if (node->children)
        return collect(search, node->children, error) && collect(search, node->children + 1, error);
    for (uint32_t i = 0; i < node->count; i++) {
        const uint32_t item = tree->items[node->first + i];
        const zp_capsule *own = &tree->capsules[item];
        if (tree->enabled[item] && may_run_along(search, own, own->radius) &&
            !ZP_PUSH(*search->found, item, error))
            return false;
    }
    return true;
}

bool zp_capsules_along(const zp_capsule_tree *tree, zp_vec3 from, zp_vec3 to, double sine,
                       zp_index_array *found, zp_error *error)
{
    const zp_vec3 run = zp_sub(to, from);
    zp_box box = {from, from};
    zp_box_include(&box, to);
    const segment_search search = {tree, box, from, zp_unit(run), zp_length(run), sine, found};
    found->count = 0;
    return search.length == 0 || collect(&search, 0, error);
}

typedef struct point_search {
    const zp_capsule_tree *tree;
    zp_vec3 point;
    double distance;
    uint32_t nearest;
} point_search;

static double distance_to(const point_search *search, const zp_capsule *ball)
{
    return zp_length(zp_sub(ball->from, search->point)) - ball->radius;
}

static void find_nearest(point_search *search, uint32_t index)
{
    const zp_capsule_tree *tree = search->tree;
    const zp_capsule_node *nodes = tree->nodes.items, *node = &nodes[index];
    if (node->enabled_count == 0 || fmax(distance_to(search, &node->bounds), 0) >= search->distance)
        return;
    if (node->children) {
        const bool second_is_nearer = distance_to(search, &nodes[node->children + 1].bounds) <
                                      distance_to(search, &nodes[node->children].bounds);
        find_nearest(search, node->children + second_is_nearer);
        find_nearest(search, node->children + !second_is_nearer);
        return;
    }
    for (uint32_t i = 0; i < node->count; i++) {
        const uint32_t item = tree->items[node->first + i];
        const double distance = distance_to(search, &tree->capsules[item]);
        if (tree->enabled[item] && distance < search->distance) {
            search->distance = distance;
            search->nearest = item;
        }
    }
}

uint32_t zp_nearest_capsule(const zp_capsule_tree *tree, zp_vec3 point, double reach)
{
    point_search search = {tree, point, reach, ZP_NONE};
    find_nearest(&search, 0);
    return search.nearest;
}
