/* Gives one plane to each set of polygons that overlap in it, so that their depths tie exactly. */
#include "base/sort.h"
#include "scene/moves.h"
#include "scene/tables/cache.h"
#include "scene/tables/overlaps.h"
#include "scene/tables/rounding.h"

typedef struct plane_table {
    zp_shared_planes shared;
    ZP_ARRAY(zp_plane) planes;
} plane_table;

/* The plane of a set lies between its members' own, so they get more room than a pair does. */
static bool fits_all(const zp_scene *scene, const zp_plane *plane, zp_polygon_list set,
                     double scene_tolerance)
{
    double largest = 0, worst_excess = 0;
    for (size_t i = 0; i < set.count; i++) {
        const double tolerance = zp_polygon_tolerance(scene, set.items[i], scene_tolerance);
        const double excess = zp_plane_misfit(scene, plane, set.items[i]) - 4 * tolerance;
        largest = ZP_MAX(largest, tolerance);
        worst_excess = ZP_MAX(worst_excess, excess);
    }
    return worst_excess <= largest / 4;
}

static zp_vec3 center_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_box box = zp_polygon_bounds(scene, polygon);
    return zp_box_center(&box);
}

/* Cuts a set across its longest side, and returns how many members come before the cut. */
static size_t halve(const zp_scene *scene, uint32_t *members, size_t count)
{
    zp_box centers = zp_box_empty();
    for (size_t i = 0; i < count; i++)
        zp_box_include(&centers, center_of(scene, members[i]));
    const int axis = zp_main_axis(zp_sub(centers.max, centers.min));
    const double cut = zp_component(zp_box_center(&centers), axis);

    size_t before = 0;
    for (size_t i = 0; i < count; i++) {
        const uint32_t member = members[i];
        if (zp_component(center_of(scene, member), axis) < cut) {
            members[i] = members[before];
            members[before++] = member;
        }
    }
    return before > 0 && before < count ? before : count / 2;
}

/* Overlaps can chain round a curve, as between two meshes of one hill. No plane fits such a set, so
 * it is cut into compact pieces that one does fit. */
static bool share_plane(plane_table *table, const zp_scene *scene, uint32_t *members, size_t count,
                        zp_error *error)
{
    if (count < 2)
        return true;
    const zp_polygon_list set = {members, count};
    const zp_plane plane = zp_fit_plane(scene, &set, 1);
    if (!fits_all(scene, &plane, set, table->shared.tolerance)) {
        const size_t half = halve(scene, members, count);
        return share_plane(table, scene, members, half, error) &&
               share_plane(table, scene, members + half, count - half, error);
    }
    for (size_t i = 0; i < count; i++)
        table->shared.plane_of[members[i]] = (uint32_t)table->planes.count;
    return ZP_PUSH(table->planes, plane, error);
}

/* `followers` are keyed by their leaders, in order. */
static bool share_by_leader(plane_table *table, const zp_scene *scene, const zp_keyed *followers,
                            size_t count, zp_error *error)
{
    zp_index_array set = {0};
    bool ok = true;
    for (size_t i = 0; ok && i < count;) {
        const uint32_t leader = followers[i].key;
        set.count = 0;
        ok = ZP_PUSH(set, leader, error);
        for (; ok && i < count && followers[i].key == leader; i++)
            ok = ZP_PUSH(set, followers[i].item, error);
        ok = ok && share_plane(table, scene, set.items, set.count, error);
    }
    free(set.items);
    return ok;
}

/* Compares `polygons` with each other, and adds the planes that they share. */
static bool share_among(plane_table *table, const zp_scene *scene, zp_polygon_list polygons,
                        int threads, zp_error *error)
{
    uint32_t *leaders = table->shared.plane_of;
    if (!zp_find_overlaps(scene, polygons, table->shared.tolerance, leaders, threads, error))
        return false;
    size_t count = 0;
    for (size_t i = 0; i < polygons.count; i++)
        count += leaders[zp_listed(polygons, i)] != zp_listed(polygons, i);
    zp_keyed *followers = zp_alloc(2 * count, sizeof *followers, error);
    if (!followers)
        return false;
    for (size_t i = 0, at = 0; i < polygons.count; i++) {
        const uint32_t polygon = zp_listed(polygons, i);
        if (leaders[polygon] != polygon)
            followers[at++] = (zp_keyed){leaders[polygon], polygon};
        table->shared.plane_of[polygon] = ZP_NONE;
    }
    zp_sort_keyed(followers, followers + count, count);
    const bool ok = share_by_leader(table, scene, followers, count, error);
    free(followers);

    table->shared.planes = table->planes.items;
    table->shared.count = table->planes.count;
    table->shared.cost.bytes =
        scene->polygons.count * sizeof(uint32_t) + table->planes.count * sizeof(zp_plane);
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
    table->shared.tolerance = zp_plane_tolerance(scene);
    table->shared.plane_of = zp_alloc(all.count, sizeof(uint32_t), error);
    if (table->shared.plane_of && share_among(table, scene, all, threads, error))
        return table;
    destroy(table);
    return NULL;
}

/* Lists, in order, the polygons that moved objects reach. Their own are among them. */
static bool list_reached(const zp_scene *scene, const zp_index_array *moved, double margin,
                         zp_index_array *reached)
{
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
        zp_list_few_moved(scene, since, &moved) &&
        list_reached(scene, &moved, 4 * table->shared.tolerance, &reached) &&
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
    return plane != ZP_NONE ? shared->planes[plane] : zp_own_plane(scene, polygon);
}

double zp_polygon_misfit(const zp_scene *scene, const zp_shared_planes *shared, uint32_t polygon)
{
    const zp_plane plane = zp_polygon_plane(scene, shared, polygon);
    return zp_plane_misfit(scene, &plane, polygon);
}
