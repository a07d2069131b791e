#include "fast/tiles/triangle_setup.h"

#include <string.h>

#include "core/base/color.h"
#include "core/base/sort.h"
#include "core/view/clip.h"
#include "core/view/paint.h"
#include "core/view/sprites.h"

enum { MAX_KEPT_TRIANGLES = 1 << 19, MAX_CLIPPED_CORNERS = 3 + ZP_CLIP_PLANES };

void zp_triangle_setup_free(zp_triangle_setup *setup)
{
    free(setup->cluster_after);
    free(setup->clusters.items);
    free(setup->triangles.items);
}

zp_depth_plane zp_setup_depth(zp_triangle_setup *setup, uint32_t shape)
{
    const size_t slot = shape % ZP_COUNT_OF(setup->depths);
    if (setup->depths[slot].shape_after != shape + 1) {
        setup->depths[slot].shape_after = shape + 1;
        setup->depths[slot].depth = zp_view_depth_plane(setup->raster->view, shape);
    }
    return setup->depths[slot].depth;
}

static zp_shape_setup set_up_shape(const zp_raster *raster, uint32_t id)
{
    zp_shape_setup shape = {.id = id, .deferred = raster->visible};
    if (raster->priorities) {
        shape.depth = (zp_depth_plane){0, 0, raster->priorities[id], raster->priorities[id]};
        return shape;
    }
    shape.depth = zp_view_depth_plane(raster->view, id);
    if (raster->target->image) {
        shape.deferred = !zp_shape_is_flat(raster->view, id, &shape.color);
        shape.color = zp_premultiply(shape.color);
    }
    return shape;
}

/* Writes those of an outline's fan that may cover a sample, but for their shape. */
static size_t set_up_fan(const zp_raster *raster, const zp_vec2 *points, size_t count,
                         zp_screen_triangle *triangles)
{
    size_t kept = 0;
    zp_fixed corners[3] = {{0, 0}};
    for (size_t i = 0; i < count; i++) {
        corners[1] = corners[2];
        corners[i ? 2 : 0] = zp_to_grid(points[i], raster->rule);
        if (i < 2)
            continue;
        zp_rect bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
        for (int k = 0; k < 3; k++)
            bounds = zp_rect_union(
                bounds, (zp_rect){zp_sample_from(corners[k].x), zp_sample_from(corners[k].y),
                                  zp_sample_from(corners[k].x + 1), zp_sample_from(corners[k].y)});
        zp_screen_triangle *next = &triangles[kept];
        next->bounds = zp_rect_intersect(bounds, raster->view->screen);
        kept += !zp_rect_is_empty(next->bounds) &&
                zp_find_wide_edges(corners, raster->rule, &next->edges);
    }
    return kept;
}

size_t zp_set_up_sprite(const zp_raster *raster, uint32_t shape, zp_screen_triangle *triangles)
{
    zp_vec2 outline[ZP_MAX_SPRITE_CORNERS];
    const size_t corners = zp_sprite_outline(zp_view_sprite(raster->view, shape), outline);
    const size_t count = set_up_fan(raster, outline, corners, triangles);
    for (size_t i = 0; i < count; i++)
        triangles[i].shape = i ? triangles[0].shape : set_up_shape(raster, shape);
    return count;
}

/* Makes it `setup->last`. False if it is not drawn. */
static bool turn_to_polygon(zp_triangle_setup *setup, uint32_t id, bool clipped)
{
    const zp_raster *raster = setup->raster;
    const uint32_t polygon = raster->polygon_of ? raster->polygon_of[id] : id;
    if (setup->last.shape_after != id + 1) {
        setup->last.shape_after = id + 1;
        setup->last.setup = set_up_shape(raster, id);
        setup->last.culled =
            raster->view->desc.cull_back && !zp_view_sees_front(raster->view, polygon);
        setup->last.edge_on_known = false;
    }
    if (clipped && !setup->last.edge_on_known) {
        setup->last.edge_on = zp_view_sees_edge_on(raster->view, polygon);
        setup->last.edge_on_known = true;
    }
    return !setup->last.culled && !(clipped && setup->last.edge_on);
}

/* `triangle` is in eye space. There is room for all that clipping may make of it. */
static void add_triangle(zp_triangle_setup *setup, const zp_vec3 triangle[3], uint32_t id)
{
    const zp_view_projection *projection = &setup->raster->view->projection;
    zp_vec3 corners[MAX_CLIPPED_CORNERS], spare[MAX_CLIPPED_CORNERS];
    bool clipped = false;
    for (int k = 0; k < 3; k++) {
        corners[k] = triangle[k];
        clipped |= zp_needs_clipping(projection, corners[k]);
    }
    const size_t corner_count =
        clipped ? zp_clip_polygon(projection, corners, spare, 3, MAX_CLIPPED_CORNERS) : 3;
    zp_vec2 points[MAX_CLIPPED_CORNERS];
    for (size_t i = 0; i < corner_count; i++)
        points[i] = zp_to_screen(projection, corners[i]);

    zp_screen_triangle *added = &setup->triangles.items[setup->triangles.count];
    const size_t count = set_up_fan(setup->raster, points, corner_count, added);
    if (count == 0 || !turn_to_polygon(setup, id, clipped))
        return;
    for (size_t i = 0; i < count; i++)
        added[i].shape = setup->last.setup;
    setup->triangles.count += count;
}

static zp_screen_cluster add_cluster(zp_triangle_setup *setup, uint32_t index)
{
    const zp_raster *raster = setup->raster;
    const zp_cluster *cluster = &raster->clusters->items[index];
    const uint32_t count = raster->clusters->infos[index].count;
    zp_vec3 corners[ZP_CLUSTER_SIZE][3];
    zp_keyed near_first[2 * ZP_CLUSTER_SIZE];
    for (uint32_t slot = 0; slot < count; slot++) {
        zp_vec3 *own = corners[slot];
        for (int k = 0; k < 3; k++)
            own[k] = zp_to_eye_space(&raster->view->projection,
                                     raster->mesh.positions[cluster->vertices[k][slot]]);
        const float depth = raster->priorities ? -raster->priorities[cluster->polygons[slot]]
                                               : (float)(own[0].z + own[1].z + own[2].z);
        near_first[slot] = (zp_keyed){zp_float_key(depth), slot};
    }
    zp_sort_keyed(near_first, near_first + count, count);

    const uint32_t first = (uint32_t)setup->triangles.count;
    for (uint32_t i = 0; i < count; i++)
        add_triangle(setup, corners[near_first[i].item], cluster->polygons[near_first[i].item]);
    zp_screen_cluster added = {{0, 0, 0, 0}, {first, (uint32_t)setup->triangles.count}};
    for (uint32_t i = first; i < added.triangles.end; i++) {
        const zp_rect own = setup->triangles.items[i].bounds;
        added.bounds = i > first ? zp_rect_union(added.bounds, own) : own;
    }
    return added;
}

const zp_screen_cluster *zp_set_up_cluster(zp_triangle_setup *setup, uint32_t cluster,
                                           zp_error *error)
{
    if (setup->cluster_after && setup->cluster_after[cluster] > 0)
        return &setup->clusters.items[setup->cluster_after[cluster] - 1];
    if (!setup->cluster_after || setup->triangles.count > MAX_KEPT_TRIANGLES) {
        free(setup->cluster_after);
        setup->cluster_after =
            zp_alloc_zeroed(setup->raster->clusters->count, sizeof *setup->cluster_after, error);
        setup->clusters.count = setup->triangles.count = 0;
    }
    const size_t most = setup->triangles.count + (size_t)ZP_CLUSTER_SIZE * MAX_CLIPPED_CORNERS;
    if (!setup->cluster_after || !ZP_RESERVE(setup->triangles, most, error) ||
        !ZP_PUSH(setup->clusters, add_cluster(setup, cluster), error))
        return NULL;
    setup->cluster_after[cluster] = (uint32_t)setup->clusters.count;
    return &setup->clusters.items[setup->clusters.count - 1];
}
