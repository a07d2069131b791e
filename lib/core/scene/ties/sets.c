#include "core/scene/ties/sets.h"

#include "core/base/sort.h"
#include "core/base/union_find.h"

static zp_polygon_list list_of(const zp_index_array *array)
{
    return (zp_polygon_list){array->items, array->count};
}

/* Lists the polygons that are not alone in their set, keyed by its leader. */
static zp_keyed *list_tied(const zp_scene *scene, zp_polygon_list polygons, const uint32_t *leaders,
                           size_t *count, zp_error *error)
{
    bool *followed = zp_alloc_zeroed(scene->polygons.count, sizeof *followed, error);
    if (!followed)
        return NULL;
    *count = 0;
    for (size_t i = 0; i < polygons.count; i++) {
        const uint32_t polygon = zp_listed(polygons, i), leader = leaders[polygon];
        if (leader != polygon) {
            *count += followed[leader] ? 1 : 2;
            followed[leader] = true;
        }
    }
    zp_keyed *tied = zp_alloc(2 * *count, sizeof *tied, error);
    for (size_t i = 0, at = 0; tied && at < *count; i++) {
        const uint32_t polygon = zp_listed(polygons, i);
        if (followed[leaders[polygon]])
            tied[at++] = (zp_keyed){leaders[polygon], polygon};
    }
    free(followed);
    return tied;
}

/* Level sets need no group, since their planes agree exactly. */
static bool find_groups(zp_tie_rule rule, const zp_keyed *tied, size_t count, uint32_t *leaders,
                        int threads, zp_error *error)
{
    zp_index_array sloping = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        if (!zp_polygon_is_level(rule.scene, tied[i].item) ||
            !zp_polygon_is_level(rule.scene, tied[i].key))
            ok = ZP_PUSH(sloping, tied[i].item, error);
    rule.touching = true;
    ok = ok && zp_find_ties(&rule, list_of(&sloping), leaders, threads, error);
    free(sloping.items);
    for (size_t i = 0; ok && i < count; i++)
        zp_union_sets(leaders, tied[i].key, tied[i].item);
    return ok;
}

static bool sort_into(zp_tie_sets *found, zp_keyed *tied, size_t count, uint32_t *leaders,
                      zp_error *error)
{
    uint32_t *all = zp_alloc(3 * count, sizeof *all, error);
    if (!all)
        return false;
    *found = (zp_tie_sets){all, all + count, all + 2 * count, count};
    zp_sort_keyed(tied, tied + count, count);
    for (size_t i = 0; i < count; i++)
        found->groups[i] = zp_find_root(leaders, tied[i].item);
    for (size_t i = 0; i < count; i++) {
        leaders[tied[i].item] = tied[i].key;
        tied[i].key = found->groups[i];
    }
    zp_sort_keyed(tied, tied + count, count);
    for (size_t i = 0; i < count; i++) {
        found->polygons[i] = tied[i].item;
        found->sets[i] = leaders[tied[i].item];
        found->groups[i] = tied[i].key;
    }
    return true;
}

/* Thin solids are only sought among what would otherwise tie, which is then searched again. */
bool zp_find_tie_sets(const zp_scene *scene, zp_polygon_list polygons, uint32_t *scratch,
                      zp_tie_sets *found, int threads, zp_error *error)
{
    zp_thin_solids thin = {0};
    zp_tie_rule rule = {.scene = scene};
    bool ok = zp_find_ties(&rule, polygons, scratch, threads, error) &&
              zp_find_thin_solids(scene, polygons, scratch, &thin, threads, error);
    rule.thin_sides = thin.is_side;
    ok = ok && zp_find_ties(&rule, list_of(&thin.involved), scratch, threads, error);

    size_t count = 0;
    zp_keyed *tied = ok ? list_tied(scene, polygons, scratch, &count, error) : NULL;
    ok = tied && find_groups(rule, tied, count, scratch, threads, error) &&
         sort_into(found, tied, count, scratch, error);
    free(tied);
    free(thin.is_side);
    free(thin.involved.items);
    return ok;
}
