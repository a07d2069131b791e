/* The two sides of a sheet of metal may be closer than rounding can explain, and yet each must show
 * from its own side. They are known by facing opposite ways, and being joined through the mesh. */
#include "core/scene/ties/sets.h"

#include "core/base/union_find.h"

/* A polygon of a set that has some facing each way. */
typedef struct member {
    uint32_t leader, component, polygon;
    bool reversed; /* it faces away from its leader */
} member;

typedef ZP_ARRAY(member) member_list;

static bool faces_away(const zp_scene *scene, uint32_t polygon, uint32_t other)
{
    return zp_dot(zp_polygon_normal(scene, &scene->polygons.items[polygon]),
                  zp_polygon_normal(scene, &scene->polygons.items[other])) < 0;
}

/* Flags the leaders of the sets that may hold a thin solid. Level faces that tie have no gap, which
 * spares the many boxes that stand on floors. */
static bool flag_two_sided_sets(const zp_scene *scene, zp_polygon_list polygons,
                                const uint32_t *leaders, bool *flags)
{
    bool any = false;
    for (size_t i = 0; i < polygons.count; i++) {
        const uint32_t polygon = zp_listed(polygons, i), leader = leaders[polygon];
        if (leader != polygon && !flags[leader] && faces_away(scene, polygon, leader) &&
            !(zp_polygon_is_level(scene, polygon) && zp_polygon_is_level(scene, leader)))
            any = flags[leader] = true;
    }
    return any;
}

/* A forest over the vertices, with one tree for each connected component of the mesh. */
static uint32_t *find_components(const zp_scene *scene, const zp_welds *welds, zp_error *error)
{
    uint32_t *parents = zp_alloc(scene->positions.count, sizeof *parents, error);
    if (!parents)
        return NULL;
    for (size_t i = 0; i < scene->positions.count; i++)
        parents[i] = welds->first_at[i];
    for (size_t i = 0; i < scene->polygons.count; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        const uint32_t *vertices = zp_polygon_vertices(scene, polygon);
        for (uint32_t k = 1; k < polygon->corner_count; k++)
            zp_union_sets(parents, vertices[0], vertices[k]);
    }
    return parents;
}

static int by_set_and_component(const void *left, const void *right)
{
    const member *a = left, *b = right;
    return a->leader != b->leader ? ZP_COMPARE(a->leader, b->leader)
                                  : ZP_COMPARE(a->component, b->component);
}

/* Both ways, and with a vertex that only one way uses. A face that is merely two-sided has no such
 * vertex, even if its two sides were cut into triangles differently. `uses` has a 0 for each
 * vertex, before and after. */
static bool is_solid(const zp_scene *scene, const zp_welds *welds, const member *members,
                     size_t count, uint8_t *uses)
{
    enum { BOTH_WAYS = 3 };
    unsigned ways = 0;
    bool any_one_way = false;
    for (int clearing = 0; clearing < 2; clearing++) {
        for (const member *own = members; own < members + count; own++) {
            const zp_polygon *polygon = &scene->polygons.items[own->polygon];
            ways |= 1u << own->reversed;
            for (uint32_t k = 0; k < polygon->corner_count; k++) {
                uint8_t *use = &uses[welds->first_at[zp_polygon_vertices(scene, polygon)[k]]];
                any_one_way |= clearing && *use != 0 && *use != BOTH_WAYS;
                *use = clearing ? 0 : (uint8_t)(*use | 1u << own->reversed);
            }
        }
    }
    return ways == BOTH_WAYS && any_one_way;
}

static bool mark_sides(const zp_scene *scene, const zp_welds *welds, member_list *members,
                       bool *is_side, zp_error *error)
{
    uint8_t *uses = zp_alloc_zeroed(scene->positions.count, sizeof *uses, error);
    if (!uses)
        return false;
    member *items = members->items;
    qsort(items, members->count, sizeof *items, by_set_and_component);
    for (size_t first = 0, end = 0; first < members->count; first = end) {
        while (end < members->count && by_set_and_component(&items[first], &items[end]) == 0)
            end++;
        const bool solid = is_solid(scene, welds, &items[first], end - first, uses);
        for (size_t i = first; i < end; i++)
            is_side[items[i].polygon] = solid;
    }
    free(uses);
    return true;
}

bool zp_find_thin_solids(const zp_scene *scene, zp_polygon_list polygons, const uint32_t *leaders,
                         zp_thin_solids *found, int threads, zp_error *error)
{
    if (!scene->any_rounded || scene->ties == ZP_TIES_EXACT)
        return true;
    bool *flags = found->is_side = zp_alloc_zeroed(scene->polygons.count, sizeof *flags, error);
    if (!flags || !flag_two_sided_sets(scene, polygons, leaders, flags))
        return flags != NULL;

    const zp_welds *welds = zp_scene_welds(scene, threads, error);
    uint32_t *components = welds ? find_components(scene, welds, error) : NULL;
    member_list members = {0};
    bool ok = components && ZP_RESERVE(members, 1, error);
    for (size_t i = 0; ok && i < polygons.count; i++) {
        const uint32_t polygon = zp_listed(polygons, i), leader = leaders[polygon];
        if (!flags[leader])
            continue;
        const uint32_t vertex = *zp_polygon_vertices(scene, &scene->polygons.items[polygon]);
        const member own = {leader, zp_find_root(components, vertex), polygon,
                            faces_away(scene, polygon, leader)};
        ok = ZP_PUSH(members, own, error) && ZP_PUSH(found->involved, polygon, error);
    }
    /* Every flag is a member's, so none is left. */
    ok = ok && mark_sides(scene, welds, &members, found->is_side, error);
    free(members.items);
    free(components);
    return ok;
}
