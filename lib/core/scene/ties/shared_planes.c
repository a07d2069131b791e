/* Gives one plane to each set of polygons that overlap in it, so that their depths tie exactly. */
#include "core/scene/moves.h"
#include "core/scene/tables/cache.h"
#include "core/scene/ties/sets.h"

typedef struct plane_table {
    zp_shared_planes shared;
    ZP_ARRAY(zp_shared_plane) planes;
} plane_table;

static bool add_plane(plane_table *table, zp_shared_plane plane, const uint32_t *members,
                      size_t count, zp_error *error)
{
    for (size_t i = 0; i < count; i++)
        table->shared.plane_of[members[i]] = (uint32_t)table->planes.count;
    table->shared.largest_misfit = fmax(table->shared.largest_misfit, plane.misfit);
    return ZP_PUSH(table->planes, plane, error);
}

static bool share_in_set(plane_table *table, const zp_scene *scene, uint32_t *members, size_t count,
                         zp_error *error)
{
    if (count < 2)
        return true;
    zp_shared_plane plane;
    if (zp_find_set_plane(scene, members, count, 2, &plane))
        return add_plane(table, plane, members, count, error);
    const size_t half = zp_divide_set(scene, members, count);
    return share_in_set(table, scene, members, half, error) &&
           share_in_set(table, scene, members + half, count - half, error);
}

/* Where the run of equal values that starts at `first` ends. */
static size_t end_of_run(const uint32_t *values, size_t first, size_t count)
{
    size_t end = first;
    while (end < count && values[end] == values[first])
        end++;
    return end;
}

/* Sets that touch get one plane if it suits them all. Otherwise rounding would decide along their
 * seam, as where a decal's diagonal lies over its wall's. */
static bool share_in_groups(plane_table *table, const zp_scene *scene, const zp_tie_sets *sets,
                            zp_error *error)
{
    bool ok = true;
    for (size_t first = 0, end; ok && first < sets->count; first = end) {
        end = end_of_run(sets->groups, first, sets->count);
        zp_shared_plane plane;
        if (sets->sets[first] != sets->sets[end - 1] &&
            zp_find_set_plane(scene, &sets->polygons[first], end - first, 1, &plane)) {
            ok = add_plane(table, plane, &sets->polygons[first], end - first, error);
            continue;
        }
        for (size_t at = first, next; ok && at < end; at = next) {
            next = end_of_run(sets->sets, at, end);
            ok = share_in_set(table, scene, &sets->polygons[at], next - at, error);
        }
    }
    return ok;
}

/* Compares `polygons` with each other, and adds the planes that they share. */
static bool share_among(plane_table *table, const zp_scene *scene, zp_polygon_list polygons,
                        int threads, zp_error *error)
{
    zp_tie_sets sets = {0};
    bool ok = zp_find_tie_sets(scene, polygons, table->shared.plane_of, &sets, threads, error);
    for (size_t i = 0; i < polygons.count; i++)
        table->shared.plane_of[zp_listed(polygons, i)] = ZP_NONE;
    ok = ok && share_in_groups(table, scene, &sets, error);
    free(sets.polygons);

    table->shared.planes = table->planes.items;
    table->shared.count = table->planes.count;
    table->shared.cost.bytes =
        scene->polygons.count * sizeof(uint32_t) + table->planes.count * sizeof(zp_shared_plane);
    return ok;
}

static void destroy(void *erased)
{
    plane_table *table = erased;
    free(table->shared.plane_of);
    free(table->planes.items);
    free(table);
}

static void *build(const zp_scene *scene, int threads, zp_error *error)
{
    plane_table *table = zp_alloc_zeroed(1, sizeof *table, error);
    if (!table)
        return NULL;
    const zp_polygon_list all = {NULL, scene->polygons.count};
    table->shared.plane_of = zp_alloc(all.count, sizeof(uint32_t), error);
    if (table->shared.plane_of && share_among(table, scene, all, threads, error))
        return table;
    destroy(table);
    return NULL;
}

/* Lists, in order, the polygons that moved objects reach. Their own are among them. */
static bool list_reached(const zp_scene *scene, const zp_index_array *moved,
                         zp_index_array *reached)
{
    double margin = 0;
    for (size_t i = 0; i < moved->count; i++)
        margin = fmax(margin, 2 * ZP_WIDEST_TIE *
                                  zp_box_radius(&scene->objects.items[moved->items[i]].bounds));
    for (size_t i = 0; i < scene->objects.count; i++) {
        const zp_box zone = zp_reach_of_moved(scene, moved, scene->objects.items[i].bounds, margin);
        if (!zp_list_polygons_in(scene, i, &zone, reached, NULL))
            return false;
    }
    return true;
}

/* Drops the planes of the `reached` polygons, and lists those with all that shared them. */
static bool drop_planes(plane_table *table, const zp_scene *scene, const zp_index_array *reached,
                        zp_index_array *loose)
{
    uint32_t *plane_of = table->shared.plane_of;
    uint32_t *renumbered = zp_alloc_zeroed(table->planes.count, sizeof *renumbered, NULL);
    if (!renumbered)
        return false;
    for (size_t i = 0; i < reached->count; i++)
        if (plane_of[reached->items[i]] != ZP_NONE)
            renumbered[plane_of[reached->items[i]]] = ZP_NONE;
    uint32_t kept = 0;
    for (size_t plane = 0; plane < table->planes.count; plane++) {
        if (renumbered[plane] != ZP_NONE) {
            table->planes.items[kept] = table->planes.items[plane];
            renumbered[plane] = kept++;
        }
    }
    table->planes.count = kept;

    bool ok = true;
    for (uint32_t polygon = 0, next = 0; ok && polygon < scene->polygons.count; polygon++) {
        bool is_loose = next < reached->count && reached->items[next] == polygon;
        next += is_loose;
        if (plane_of[polygon] != ZP_NONE) {
            plane_of[polygon] = renumbered[plane_of[polygon]];
            is_loose = plane_of[polygon] == ZP_NONE;
        }
        ok = !is_loose || ZP_PUSH(*loose, polygon, NULL);
    }
    free(renumbered);
    return ok;
}

static bool follow(void *erased, const zp_scene *scene, uint64_t since, int threads)
{
    plane_table *table = erased;
    zp_index_array moved = {0}, reached = {0}, loose = {0};
    const bool ok =
        zp_list_few_moved(scene, since, &moved) && list_reached(scene, &moved, &reached) &&
        drop_planes(table, scene, &reached, &loose) &&
        share_among(table, scene, (zp_polygon_list){loose.items, loose.count}, threads, NULL);
    free(moved.items);
    free(reached.items);
    free(loose.items);
    return ok;
}

const zp_shared_planes *zp_scene_shared_planes(const zp_scene *scene, int threads, zp_error *error)
{
    static const zp_table_kind kind = {ZP_TABLE_SHARED_PLANES, build, follow, destroy};
    return zp_scene_table(scene, &kind, threads, error);
}

zp_plane zp_polygon_plane(const zp_scene *scene, const zp_shared_planes *shared, uint32_t polygon)
{
    const uint32_t plane = shared->plane_of[polygon];
    return plane != ZP_NONE ? shared->planes[plane].plane : zp_own_plane(scene, polygon);
}

double zp_polygon_misfit(const zp_scene *scene, const zp_shared_planes *shared, uint32_t polygon)
{
    const zp_plane plane = zp_polygon_plane(scene, shared, polygon);
    return zp_plane_misfit(scene, &plane, polygon);
}

bool zp_scene_polygon_plane(const zp_scene *scene, uint32_t polygon, zp_plane *plane,
                            zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(plane, error))
        return false;
    if (polygon >= scene->polygons.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no polygon %u; the scene has %zu",
                       polygon, scene->polygons.count);
    const zp_shared_planes *shared = zp_scene_shared_planes(scene, 0, error);
    if (shared)
        *plane = zp_polygon_plane(scene, shared, polygon);
    return shared != NULL;
}
