/* Moving an object. */
#include "core/scene/moves.h"

#include "core/base/sort.h"
#include "core/scene/tables/cache.h"
#include "core/scene/vertices.h"

/* Lists each vertex that the object uses, in order and once. */
static zp_keyed *list_vertices(const zp_scene *scene, zp_range corners, zp_range marks,
                               size_t *count, zp_error *error)
{
    const size_t uses = corners.end - corners.begin + 2 * (size_t)(marks.end - marks.begin);
    zp_keyed *used = zp_alloc_zeroed(2 * uses, sizeof *used, error), *next = used;
    if (!used)
        return NULL;
    for (uint32_t i = corners.begin; i < corners.end; i++)
        (next++)->key = scene->corners.items[i];
    for (uint32_t i = marks.begin; i < marks.end; i++) {
        (next++)->key = scene->marks.items[i].from;
        (next++)->key = scene->marks.items[i].to;
    }
    zp_sort_keyed(used, used + uses, uses);
    *count = 0;
    for (size_t i = 0; i < uses; i++)
        if (*count == 0 || used[i].key != used[*count - 1].key)
            used[(*count)++] = used[i];
    return used;
}

uint32_t zp_rest_copy_of(const zp_rest_pose *rest, uint32_t vertex)
{
    if (zp_range_holds(rest->copies, vertex))
        return vertex;
    const size_t count = rest->copies.end - rest->copies.begin;
    return rest->copies.begin +
           (uint32_t)zp_last_start(rest->originals, sizeof *rest->originals, count, vertex);
}

static bool any_given_normals(const zp_scene *scene, zp_range polygons)
{
    for (uint32_t i = polygons.begin; i < polygons.end; i++)
        if (scene->polygons.items[i].flags & ZP_POLYGON_NORMALS)
            return true;
    return false;
}

/* The corners of polygon `i` that have given normals: all or none. */
static zp_range corners_with_normals(const zp_scene *scene, uint32_t i)
{
    const bool given = scene->polygons.items[i].flags & ZP_POLYGON_NORMALS;
    return zp_corners_of(scene, (zp_range){i, i + given});
}

static zp_rest_pose *create_rest(zp_scene *scene, uint32_t object, zp_error *error)
{
    const zp_range polygons = zp_object_polygons(scene, object);
    const zp_range corners = zp_corners_of(scene, polygons);
    size_t count = 0;
    zp_keyed *used = list_vertices(scene, corners, zp_object_marks(scene, object), &count, error);
    const size_t normal_count =
        any_given_normals(scene, polygons) ? corners.end - corners.begin : 0;
    const size_t first = scene->positions.count;
    const size_t bytes =
        sizeof(zp_rest_pose) + count * sizeof(uint32_t) + normal_count * sizeof(zp_float3);
    zp_rest_pose *rest = used && ZP_RESERVE(scene->positions, first + count, error) &&
                                 zp_begin_vertex_run(scene, object, error)
                             ? zp_alloc_zeroed(bytes, 1, error)
                             : NULL;
    if (rest) {
        rest->copies = (zp_range){(uint32_t)first, (uint32_t)(first + count)};
        rest->originals = (uint32_t *)(rest + 1);
        rest->normals = normal_count ? (zp_float3 *)(rest->originals + count) : NULL;
        rest->bounds = scene->objects.items[object].bounds;
        for (size_t i = 0; i < count; i++)
            rest->originals[i] = used[i].key;
    }
    free(used);
    return rest;
}

static void take_copies(zp_scene *scene, uint32_t object, zp_rest_pose *rest)
{
    const zp_range polygons = zp_object_polygons(scene, object);
    const zp_range corners = zp_corners_of(scene, polygons), marks = zp_object_marks(scene, object);
    for (uint32_t i = corners.begin; i < corners.end; i++)
        scene->corners.items[i] = zp_rest_copy_of(rest, scene->corners.items[i]);
    for (uint32_t i = marks.begin; i < marks.end; i++) {
        zp_mark *mark = &scene->marks.items[i];
        mark->from = zp_rest_copy_of(rest, mark->from);
        mark->to = zp_rest_copy_of(rest, mark->to);
    }
    for (uint32_t i = polygons.begin; rest->normals && i < polygons.end; i++) {
        const zp_range given = corners_with_normals(scene, i);
        for (uint32_t corner = given.begin; corner < given.end; corner++)
            rest->normals[corner - corners.begin] = scene->corner_normals.items[corner];
    }
    scene->positions.count = rest->copies.end;
    scene->objects.items[object].rest = rest;
}

/* Reverses items `begin` up to `end` of an array. */
#define REVERSE(items, begin, end) reverse(&(items)[begin], (end) - (begin), sizeof *(items))

static void reverse(void *items, size_t count, size_t size)
{
    unsigned char *low = items, *high = low + (count - 1) * size;
    for (; low < high; low += size, high -= size) {
        for (size_t i = 0; i < size; i++) {
            const unsigned char byte = low[i];
            low[i] = high[i];
            high[i] = byte;
        }
    }
}

/* Each polygon keeps its first corner, and so its fan. */
static void reverse_polygons(zp_scene *scene, zp_range polygons, zp_rest_pose *rest)
{
    const uint32_t base = zp_corners_of(scene, polygons).begin;
    for (uint32_t i = polygons.begin; i < polygons.end; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        const uint32_t first = polygon->first_corner, end = first + polygon->corner_count;
        REVERSE(scene->corners.items, first + 1, end);
        if (polygon->flags & ZP_POLYGON_COLORS)
            REVERSE(scene->corner_colors.items, first + 1, end);
        if (polygon->flags & ZP_POLYGON_TEXTURED)
            REVERSE(scene->corner_uvs.items, first + 1, end);
        if (polygon->flags & ZP_POLYGON_PART)
            REVERSE(scene->corner_diagonals.items, first, end);
        if (rest->normals)
            REVERSE(rest->normals, first + 1 - base, end - base);
    }
}

static void turn_normals(zp_scene *scene, zp_range polygons, const zp_object *own)
{
    const uint32_t base = zp_corners_of(scene, polygons).begin;
    for (uint32_t i = polygons.begin; own->rest->normals && i < polygons.end; i++) {
        const zp_range given = corners_with_normals(scene, i);
        for (uint32_t corner = given.begin; corner < given.end; corner++)
            scene->corner_normals.items[corner] = zp_narrow(
                zp_transform_normal(&own->pose, zp_widen(own->rest->normals[corner - base])));
    }
}

/* Returns their bounds. */
static zp_box place_vertices(zp_scene *scene, uint32_t object)
{
    const zp_object *own = &scene->objects.items[object];
    const zp_range copies = own->rest->copies, marks = zp_object_marks(scene, object);
    zp_vec3 *positions = scene->positions.items;
    zp_box bounds = zp_box_empty();
    for (uint32_t i = copies.begin; i < copies.end; i++) {
        positions[i] =
            zp_transform_point(&own->pose, positions[own->rest->originals[i - copies.begin]]);
        zp_box_include(&bounds, positions[i]);
    }
    for (uint32_t i = marks.begin; i < marks.end; i++) {
        const zp_box box = zp_mark_bounds(scene, &scene->marks.items[i]);
        zp_box_include_box(&bounds, &box);
    }
    return bounds;
}

static void set_bounds(zp_scene *scene, zp_object *own, zp_box bounds)
{
    const zp_box was = own->bounds, *all = &scene->bounds;
    own->bounds = bounds;
    zp_box_include_box(&scene->bounds, &bounds);
    if (was.min.x > all->min.x && was.min.y > all->min.y && was.min.z > all->min.z &&
        was.max.x < all->max.x && was.max.y < all->max.y && was.max.z < all->max.z)
        return; /* it held up no side, so none can shrink */
    scene->bounds = zp_box_empty();
    for (size_t i = 0; i < scene->objects.count; i++)
        zp_box_include_box(&scene->bounds, &scene->objects.items[i].bounds);
}

static bool check_pose(const zp_object *own, const zp_transform *pose, zp_error *error)
{
    double stretch = 1;
    for (int i = 0; i < 3; i++) {
        const zp_vec3 row = {pose->m[i][0], pose->m[i][1], pose->m[i][2]};
        if (!zp_in_range(row) || !isfinite(pose->m[i][3]))
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "a pose holds a value that is not a number, or is beyond 1e30");
        stretch *= zp_length(row);
    }
    if (!(fabs(zp_transform_determinant(pose)) > 1e-12 * stretch))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a pose must not squash an object flat");

    const zp_box *bounds = own->rest ? &own->rest->bounds : &own->bounds;
    for (int i = 0; i < 8 && !zp_box_is_empty(bounds); i++)
        if (!zp_in_range(zp_transform_point(pose, zp_box_corner(bounds, i))))
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "a pose takes an object beyond the limit of 1e30");
    return true;
}

bool zp_scene_move_object(zp_scene *scene, uint32_t object, zp_transform pose, zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    if (object >= scene->objects.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no object %u; the scene has %zu", object,
                       zp_scene_get_info(scene).objects);
    zp_object *own = &scene->objects.items[object];
    if (!check_pose(own, &pose, error))
        return false;
    if (zp_same_transform(&own->pose, &pose))
        return true;
    zp_rest_pose *rest = own->rest ? own->rest : create_rest(scene, object, error);
    if (!rest)
        return false;

    rest->moved_at = zp_tables_note_move(scene);
    if (!own->rest) {
        take_copies(scene, object, rest);
        rest->copied_at = rest->moved_at;
    }
    const zp_range polygons = zp_object_polygons(scene, object);
    if (rest->mirrored != (zp_transform_determinant(&pose) < 0)) {
        reverse_polygons(scene, polygons, rest);
        rest->mirrored = !rest->mirrored;
        rest->mirrored_at = rest->moved_at;
    }
    own->pose = pose;
    turn_normals(scene, polygons, own);
    set_bounds(scene, own, place_vertices(scene, object));
    return true;
}

bool zp_same_mesh_since(const zp_scene *scene, uint64_t revision)
{
    for (size_t i = 0; i < scene->objects.count; i++) {
        const zp_rest_pose *rest = scene->objects.items[i].rest;
        if (rest && ZP_MAX(rest->copied_at, rest->mirrored_at) > revision)
            return false;
    }
    return true;
}

bool zp_keep_if_same_mesh(void *table, const zp_scene *scene, uint64_t since, int threads)
{
    (void)table;
    (void)threads;
    return zp_same_mesh_since(scene, since);
}

zp_box zp_reach_of_moved(const zp_scene *scene, const zp_index_array *moved, zp_box bounds,
                         double margin)
{
    zp_box reach = zp_box_empty();
    for (size_t i = 0; i < moved->count; i++) {
        const zp_box near = zp_box_padded(scene->objects.items[moved->items[i]].bounds, margin);
        if (zp_boxes_meet(&near, &bounds))
            zp_box_include_box(&reach, &near);
    }
    return reach;
}

bool zp_list_few_moved(const zp_scene *scene, uint64_t revision, zp_index_array *moved)
{
    for (uint32_t i = 0; i < scene->objects.count; i++)
        if (zp_moved_since(scene, i, revision) && !ZP_PUSH(*moved, i, NULL))
            return false;
    /* Each moved object is checked against every other. */
    const size_t affordable = 16 * (scene->polygons.count + scene->marks.count);
    return moved->count * scene->objects.count <= affordable;
}
