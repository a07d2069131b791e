#include "core/view/draw_list.h"

#include <string.h>

#include "core/base/parallel.h"
#include "core/view/clip.h"
#include "core/view/sprites.h"

zp_rect zp_outline_bounds(const zp_vec2 *points, size_t count, zp_rect within)
{
    const zp_extent extent = zp_extent_of(points, count);
    return zp_rect_around(extent.low, extent.high, within);
}

/* Where the next piece's points go. */
static zp_vec2 *room_for(zp_draw_list *list, size_t count, zp_error *error)
{
    if (list->points.count + count > UINT32_MAX) {
        zp_error_set(error, ZP_ERROR_LIMIT, "too many corners for one list");
        return NULL;
    }
    if (!ZP_RESERVE(list->points, list->points.count + count, error) ||
        !ZP_RESERVE(list->pieces, list->pieces.count + 1, error))
        return NULL;
    return &list->points.items[list->points.count];
}

static void keep_piece(zp_draw_list *list, uint32_t shape, uint32_t fragment, size_t count)
{
    if (count < 3)
        return;
    list->pieces.items[list->pieces.count++] =
        (zp_piece){shape, fragment, (uint32_t)list->points.count, (uint32_t)count};
    list->points.count += count;
}

static bool add_clipped(zp_draw_list *list, const zp_view_projection *projection,
                        const zp_vec3 *positions, const uint32_t *ring, zp_piece piece,
                        zp_error *error)
{
    /* Corners in a row along a clip plane may cross it at every step. */
    const size_t capacity = 2 * (size_t)piece.point_count + ZP_CLIP_PLANES;
    zp_vec3 *corners = zp_alloc(2 * capacity, sizeof *corners, error);
    zp_vec2 *points = corners ? room_for(list, capacity, error) : NULL;
    if (points) {
        for (size_t i = 0; i < piece.point_count; i++)
            corners[i] = zp_to_eye_space(projection, positions[ring ? ring[i] : i]);
        const size_t count =
            zp_clip_polygon(projection, corners, corners + capacity, piece.point_count, capacity);
        for (size_t i = 0; i < count; i++)
            points[i] = zp_to_screen(projection, corners[i]);
        keep_piece(list, piece.shape, piece.fragment, count);
    }
    free(corners);
    return points != NULL;
}

/* Without a `ring` of their numbers, the positions are taken as they come. */
static bool add_ring(zp_draw_list *list, const zp_view *view, const zp_vec3 *positions,
                     const uint32_t *ring, zp_piece piece, zp_error *error)
{
    if (view->desc.cull_back && !zp_view_sees_front(view, piece.shape))
        return true;
    zp_vec2 *points = room_for(list, piece.point_count, error);
    if (!points)
        return false;
    for (size_t i = 0; i < piece.point_count; i++) {
        const zp_vec3 corner = zp_to_eye_space(&view->projection, positions[ring ? ring[i] : i]);
        if (zp_needs_clipping(&view->projection, corner))
            return zp_view_sees_edge_on(view, piece.shape) ||
                   add_clipped(list, &view->projection, positions, ring, piece, error);
        points[i] = zp_to_screen(&view->projection, corner);
    }
    keep_piece(list, piece.shape, piece.fragment, piece.point_count);
    return true;
}

bool zp_draw_list_add_fragment(zp_draw_list *list, const zp_view *view, const zp_mesh *mesh,
                               uint32_t fragment, uint32_t polygon, zp_error *error)
{
    const zp_polygon *own = &mesh->polygons[fragment];
    return add_ring(list, view, mesh->positions, &mesh->corners[own->first_corner],
                    (zp_piece){polygon, fragment, 0, own->corner_count}, error);
}

bool zp_draw_list_add_part(zp_draw_list *list, const zp_view *view, uint32_t polygon,
                           const zp_vec3 *vertices, size_t count, zp_error *error)
{
    if (polygon >= view->polygon_count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no polygon %u; the scene has %u",
                       polygon, view->polygon_count);
    bool valid = vertices && count <= UINT16_MAX;
    for (size_t i = 0; valid && i < count; i++)
        valid = zp_in_range(vertices[i]);
    if (!valid)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a part needs at most %d vertices, whose numbers are within 1e30",
                       UINT16_MAX);
    return count < 3 || add_ring(list, view, vertices, NULL,
                                 (zp_piece){polygon, ZP_NONE, 0, (uint32_t)count}, error);
}

bool zp_draw_list_add_outline(zp_draw_list *list, uint32_t shape, const zp_vec2 *points,
                              size_t count, zp_error *error)
{
    zp_vec2 *copy = room_for(list, count, error);
    if (!copy)
        return false;
    memcpy(copy, points, count * sizeof *points);
    keep_piece(list, shape, ZP_NONE, count);
    return true;
}

bool zp_draw_list_add(zp_draw_list *list, const zp_view *view, uint32_t shape, zp_error *error)
{
    if (shape >= zp_view_shape_count(view))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no shape %u; the view has %u", shape,
                       zp_view_shape_count(view));
    if (shape >= view->polygon_count) {
        zp_vec2 outline[ZP_MAX_SPRITE_CORNERS];
        const size_t count = zp_sprite_outline(zp_view_sprite(view, shape), outline);
        return zp_draw_list_add_outline(list, shape, outline, count, error);
    }
    const zp_scene *scene = view->scene;
    const zp_polygon *polygon = &scene->polygons.items[shape];
    return add_ring(list, view, scene->positions.items, zp_polygon_vertices(scene, polygon),
                    (zp_piece){shape, ZP_NONE, 0, polygon->corner_count}, error);
}

static bool add_range(zp_draw_list *list, const zp_view *view, uint32_t first, size_t count,
                      zp_error *error)
{
    for (uint32_t i = 0; i < count; i++)
        if (!zp_draw_list_add(list, view, first + i, error))
            return false;
    return true;
}

bool zp_draw_list_add_sprites(zp_draw_list *list, const zp_view *view, zp_error *error)
{
    return add_range(list, view, view->polygon_count, view->sprites.count, error);
}

bool zp_draw_list_add_all(zp_draw_list *list, const zp_view *view, zp_error *error)
{
    for (uint32_t i = 0; i < view->scene->objects.count; i++) {
        const zp_object_info object = zp_scene_get_object(view->scene, i);
        if (object.polygon_count > 0 && zp_view_may_see(view, &object.bounds) &&
            !add_range(list, view, object.first_polygon, object.polygon_count, error))
            return false;
    }
    return zp_draw_list_add_sprites(list, view, error);
}

static bool append(zp_draw_list *list, const zp_draw_list *more, zp_error *error)
{
    if (more->pieces.count == 0)
        return true;
    zp_vec2 *points = room_for(list, more->points.count, error);
    if (!points || !ZP_RESERVE(list->pieces, list->pieces.count + more->pieces.count, error))
        return false;
    memcpy(points, more->points.items, more->points.count * sizeof *points);
    for (size_t i = 0; i < more->pieces.count; i++) {
        zp_piece piece = more->pieces.items[i];
        piece.first_point += (uint32_t)list->points.count;
        list->pieces.items[list->pieces.count++] = piece;
    }
    list->points.count += more->points.count;
    return true;
}

/* The first part goes straight into `list`. */
typedef struct building {
    zp_list_builder *build;
    const void *context;
    uint64_t count, part_count;
    zp_draw_list *list, *parts;
} building;

static bool build_parts(void *context, zp_share *share)
{
    const building *job = context;
    bool ok = true;
    for (size_t part; ok && zp_next_item(share, &part);) {
        zp_draw_list own = {0}; /* apart from the others, which share a cache line */
        ok = job->build(job->context, (size_t)(job->count * part / job->part_count),
                        (size_t)(job->count * (part + 1) / job->part_count),
                        part ? &own : job->list, share->error);
        job->parts[part] = own;
    }
    return ok;
}

bool zp_draw_list_build(zp_draw_list *list, const zp_view *view, size_t count,
                        zp_list_builder *build, const void *context, zp_error *error)
{
    enum { ITEMS_A_THREAD = 2000 };
    const size_t shares = ZP_MIN((size_t)view->threads, count / ITEMS_A_THREAD + 1);
    if (!ZP_RESERVE(list->pieces, list->pieces.count + count, error) ||
        !ZP_RESERVE(list->points, list->points.count + 3 * count, error))
        return false;

    zp_draw_list *parts = zp_alloc_zeroed(shares, sizeof *parts, error);
    bool ok =
        parts && zp_parallel_for(view->threads, shares, 1, build_parts,
                                 &(building){build, context, count, shares, list, parts}, error);
    for (size_t i = 1; parts && i < shares; i++) {
        ok = ok && append(list, &parts[i], error);
        zp_draw_list_free(&parts[i]);
    }
    free(parts);
    return ok;
}

void zp_draw_list_free(zp_draw_list *list)
{
    free(list->pieces.items);
    free(list->points.items);
    *list = (zp_draw_list){0};
}
