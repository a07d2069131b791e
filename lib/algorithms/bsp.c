/* Binary space partitioning (Fuchs, Kedem and Naylor, 1980).
 *
 * A plane divides space in two, and nothing on its far side can hide anything on the eye's side. So
 * choose a plane, put each polygon in front of it or behind it, split those that are on both sides,
 * and do the same on each side. That tree is built once. A walk of it then gives a right painting
 * order for any eye, and never compares a depth. */
#include "algorithms/algorithms.h"

/* Classify: on which side of a splitter is a fragment? */

static zp_side classify(const zp_fragment *fragment, const zp_splitter *splitter)
{
    /* Whatever rounding says, a splitter uses up its own fragment. That is why the build ends. */
    if (fragment == splitter->fragment)
        return ZP_COPLANAR;

    const zp_thick_plane plane = zp_thick_plane_for(splitter, fragment);
    bool any_in_front = false, any_behind = false;
    for (size_t i = 0; i < fragment->vertex_count; i++) {
        const double distance = zp_signed_distance(&plane, fragment->vertices[i]);
        any_in_front |= distance > 0;
        any_behind |= distance < 0;
    }
    if (any_in_front && any_behind)
        return ZP_SPANNING;
    return any_in_front ? ZP_FRONT : any_behind ? ZP_BACK : ZP_COPLANAR;
}

/* Choose: any splitter gives a right order. A good one gives few splits and a shallow tree. On a
 * convex mesh each face has all the others behind it, so both of these rules make the tree a list.
 */

zp_splitter zp_choose_first(const zp_fragment_list *list, const void *context)
{
    (void)context;
    return zp_splitter_along(list, 0);
}

/* The fragment whose plane splits fewest; of those, the one that divides the rest most evenly; and
 * of those, the first. It tries every pair, so it suits short lists. */
zp_splitter zp_choose_fewest_splits(const zp_fragment_list *list, const void *context)
{
    (void)context;
    size_t best = 0, fewest_splits = SIZE_MAX, best_larger_side = SIZE_MAX;
    for (size_t i = 0; i < list->count; i++) {
        const zp_splitter candidate = zp_splitter_along(list, i);
        size_t counts[ZP_SIDE_COUNT] = {0};
        for (size_t k = 0; k < list->count; k++)
            counts[classify(list->items[k], &candidate)]++;

        const size_t splits = counts[ZP_SPANNING];
        const size_t larger_side = ZP_MAX(counts[ZP_FRONT], counts[ZP_BACK]);
        if (splits < fewest_splits || (splits == fewest_splits && larger_side < best_larger_side)) {
            best = i;
            fewest_splits = splits;
            best_larger_side = larger_side;
        }
    }
    return zp_splitter_along(list, best);
}

/* Split: go once round a spanning fragment, and hand each vertex to the part on its side. A vertex
 * on the splitter goes to both parts, and so does a new one wherever an edge crosses it. */

static void add_vertex(zp_fragment *part, zp_vertex vertex)
{
    part->vertices[part->vertex_count++] = vertex;
}

/* Distance changes evenly along an edge, so it is 0 at the share t of the way. That is always
 * worked out from the end in front. The next polygon runs along this edge the other way, and so
 * rounds its crossing alike, which leaves no crack between the two. */
static bool find_crossing(zp_bsp_builder *builder, zp_vertex a, double a_distance, zp_vertex b,
                          double b_distance, zp_vertex *crossing)
{
    if (a_distance < 0)
        return find_crossing(builder, b, b_distance, a, a_distance, crossing);
    const double t = a_distance / (a_distance - b_distance);
    return zp_bsp_new_vertex(builder, a, b, t, crossing);
}

static bool split(zp_bsp_builder *builder, zp_fragment *whole, const zp_splitter *splitter,
                  zp_fragment_list *front, zp_fragment_list *back)
{
    zp_fragment *front_part = zp_bsp_new_part(builder, whole);
    zp_fragment *back_part = zp_bsp_new_part(builder, whole);
    if (!front_part || !back_part)
        return false;

    const zp_thick_plane plane = zp_thick_plane_for(splitter, whole);
    for (size_t i = 0; i < whole->vertex_count; i++) {
        const zp_vertex a = whole->vertices[i], b = whole->vertices[(i + 1) % whole->vertex_count];
        const double a_distance = zp_signed_distance(&plane, a);
        const double b_distance = zp_signed_distance(&plane, b);
        if (a_distance >= 0)
            add_vertex(front_part, a);
        if (a_distance <= 0)
            add_vertex(back_part, a);
        if (a_distance * b_distance < 0) { /* on opposite sides */
            zp_vertex crossing;
            if (!find_crossing(builder, a, a_distance, b, b_distance, &crossing))
                return false;
            add_vertex(front_part, crossing);
            add_vertex(back_part, crossing);
        }
    }
    ZP_TRACE(builder, split, front_part, back_part);
    zp_bsp_free_fragment(builder, whole);
    return zp_bsp_append(builder, front, front_part) && zp_bsp_append(builder, back, back_part);
}

/* Build: make a node for the splitter, and a subtree for each of its sides. */

/* The lists keep the scene order, and a part takes the place of its whole. So of two polygons
 * in one plane, the later is stored later, and is painted over the other. It is not inlined,
 * so that its variables take no room on the stack at every level of a deep tree. */
__attribute__((noinline)) static bool partition(zp_bsp_builder *builder,
                                                const zp_fragment_list *list,
                                                const zp_splitter *splitter,
                                                zp_fragment_list *front, zp_fragment_list *back)
{
    bool ok = true;
    for (size_t i = 0; ok && i < list->count; i++) {
        zp_fragment *fragment = list->items[i];
        const zp_side side = classify(fragment, splitter);
        ZP_TRACE(builder, classified, fragment, (int)side);
        if (side == ZP_COPLANAR)
            ok = zp_bsp_store(builder, fragment);
        else if (side == ZP_FRONT)
            ok = zp_bsp_append(builder, front, fragment);
        else if (side == ZP_BACK)
            ok = zp_bsp_append(builder, back, fragment);
        else
            ok = split(builder, fragment, splitter, front, back);
    }
    return ok;
}

/* Uses up `list`, and sets `root` to the number of the subtree's first node. The root is on
 * level 1. */
static bool build(zp_bsp_builder *builder, zp_splitter_rule rule, zp_fragment_list *list,
                  size_t level, uint32_t *root)
{
    *root = ZP_NONE;
    if (list->count == 0)
        return true;

    ZP_TRACE(builder, choosing, list);
    const zp_splitter splitter = rule.choose(list, rule.context);
    ZP_TRACE(builder, chosen, &splitter);

    zp_fragment_list front = {0}, back = {0};
    bool ok = zp_bsp_add_node(builder, splitter.plane, level, root) &&
              partition(builder, list, &splitter, &front, &back);
    zp_bsp_free_list(list);

    uint32_t front_root, back_root;
    ok = ok && build(builder, rule, &front, level + 1, &front_root) &&
         build(builder, rule, &back, level + 1, &back_root);
    if (ok) {
        builder->tree->nodes.items[*root].front = front_root;
        builder->tree->nodes.items[*root].back = back_root;
    }
    zp_bsp_free_list(&front); /* used up already, unless something failed */
    zp_bsp_free_list(&back);
    return ok;
}

bool zp_bsp_build_tree(zp_bsp_builder *builder, zp_splitter_rule rule)
{
    return build(builder, rule, &builder->polygons, 1, &builder->tree->root);
}

/* Walk: paint the far side of a node, then what lies in its plane, then the near side. Each call
 * is given how many fragments are in `order` so far, and returns the new count. */

static uint32_t walk(const zp_bsp *tree, uint32_t id, const zp_view *view, uint32_t *order,
                     uint32_t count)
{
    if (id == ZP_NONE)
        return count;

    const zp_bsp_node *node = &tree->nodes.items[id];
    const bool eye_in_front = zp_view_is_in_front_of(view, &node->plane);
    const uint32_t far_side = eye_in_front ? node->back : node->front;
    const uint32_t near_side = eye_in_front ? node->front : node->back;
    ZP_TRACE(view, entered, id, eye_in_front, count);

    count = walk(tree, far_side, view, order, count);
    ZP_TRACE(view, ranked, id, count);
    for (uint32_t i = 0; i < node->fragment_count; i++)
        order[count++] = node->first_fragment + i;
    return walk(tree, near_side, view, order, count);
}

void zp_bsp_walk(const zp_bsp *tree, const zp_view *view, uint32_t *order)
{
    walk(tree, tree->root, view, order, 0);
}

bool zp_bsp_order(const zp_bsp *tree, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    uint32_t *order = zp_alloc(tree->fragments.count, sizeof *order, error);
    if (!order)
        return false;
    zp_bsp_walk(tree, view, order);
    const bool ok = zp_bsp_list_pieces(tree, view, order, list, error);
    free(order);
    return ok;
}
