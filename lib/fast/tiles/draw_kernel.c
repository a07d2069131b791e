/* Draws a tile's clusters and sprites. */
#include "core/view/sprites.h"
#include "fast/tiles/fill.h"
#include "fast/tiles/fill_sliver.h"
#include "fast/tiles/fill_tiny.h"

/* Samples past the picture's edge are nearest of all, so they never keep a cluster from hiding. */
static void close_off(zp_tile *tile, zp_rect outside)
{
    if (zp_rect_is_empty(outside))
        return;
    zp_expand_stamps(tile, outside);
    for (int y = outside.y0; y < outside.y1; y++)
        for (int x = outside.x0; x < outside.x1; x++)
            tile->depth[zp_stamp_at(x, y) + y % ZP_STAMP_SIDE * ZP_STAMP_SIDE + x % ZP_STAMP_SIDE] =
                INFINITY;
}

static void clear(zp_tile *tile)
{
    const zp_tile_depth far = {0, 0, -INFINITY, -INFINITY, 0};
    tile->compressed.count = tile->unbounded_samples = 0;
    tile->last_plane = ZP_NONE;
    zp_add_compressed(tile, &(zp_fill_values){far, ZP_NONE, tile->raster->view->background});
    for (int stamp = 0; stamp < ZP_TILE_STAMPS; stamp++) {
        tile->farthest[stamp] = tile->nearest[stamp] = -INFINITY;
        tile->owners[stamp] = 0;
    }
    const zp_rect own = zp_tile_own_area(tile), stamps = zp_whole_stamps(own);
    close_off(tile, (zp_rect){own.x1, 0, stamps.x1, stamps.y1});
    close_off(tile, (zp_rect){0, own.y1, stamps.x1, stamps.y1});
}

static zp_tile_depth in_tile(const zp_tile *tile, zp_depth_plane plane)
{
    const double corner =
        plane.a * (tile->area.x0 + 0.5) + plane.b * (tile->area.y0 + 0.5) + plane.c;
    const float a = (float)plane.a, b = (float)plane.b, c = (float)corner;
    const float least = tile->raster->view->projection.perspective ? 0 : 1;
    return (zp_tile_depth){a, b, c, (float)plane.limit,
                           tile->raster->priorities ? 0 : zp_depth_epsilon(a, b, c, least)};
}

static zp_tile_depth depth_of(zp_tile *tile, uint32_t id)
{
    return in_tile(tile, zp_setup_depth(&tile->setup, id));
}

/* Tightens the limit to the nearest that the plane comes within a rectangle. */
static float nearest_within(const zp_tile_depth *depth, zp_rect rect)
{
    const float x = (float)(depth->a > 0 ? rect.x1 - 1 : rect.x0),
                y = (float)(depth->b > 0 ? rect.y1 - 1 : rect.y0);
    const float nearest = depth->a * x + (depth->b * y + depth->c);
    return ZP_MIN(nearest + depth->epsilon, depth->limit);
}

static void draw_triangle(zp_tile *tile, const zp_triangle *triangle, bool translucent)
{
    zp_sliver sliver;
    if (!translucent && zp_find_sliver(&triangle->edges, &sliver))
        zp_fill_sliver(tile, triangle, &sliver);
    else if (zp_tile_hides(tile, triangle->bounds,
                           nearest_within(&triangle->values.depth, triangle->bounds)))
        return;
    else if (translucent)
        tile->failed |= !ZP_PUSH(tile->translucent, *triangle, tile->error);
    else
        zp_fill_triangle(tile, triangle);
}

static void draw_screen_triangles(zp_tile *tile, const zp_screen_triangle *triangles, size_t count,
                                  bool translucent)
{
    const zp_rect area = tile->area;
    for (const zp_screen_triangle *given = triangles; given < triangles + count; given++) {
        const zp_rect bounds = zp_rect_intersect(given->bounds, area);
        zp_edge_set unused;
        if (zp_rect_is_empty(bounds) ||
            zp_edges_in_block(&given->edges, bounds, &unused) == ZP_OUTSIDE)
            continue;
        const zp_shape_setup *shape = &given->shape;
        zp_triangle triangle = {given->edges,
                                zp_rect_moved(bounds, -area.x0, -area.y0),
                                {in_tile(tile, shape->depth), shape->id, shape->color},
                                shape->deferred};
        for (int k = 0; k < 3; k++)
            triangle.edges.value[k] +=
                (int64_t)given->edges.a[k] * area.x0 + (int64_t)given->edges.b[k] * area.y0;
        draw_triangle(tile, &triangle, translucent);
    }
}

static void draw_from_batch(zp_tile *tile, const zp_batch *batch, int i, uint32_t id,
                            uint32_t color, bool translucent)
{
    zp_triangle triangle = {.bounds = zp_batch_rect(batch, i),
                            .values = {zp_batch_depth(batch, i), id, color},
                            .deferred = tile->shading_deferred};
    zp_fixed corners[3];
    for (int k = 0; k < 3; k++)
        corners[k] = (zp_fixed){batch->x[k][i], batch->y[k][i]};
    if (zp_find_wide_edges(corners, tile->raster->rule, &triangle.edges))
        draw_triangle(tile, &triangle, translucent);
}

static unsigned without_back_faces(const zp_raster *raster, const uint32_t *ids, unsigned triangles)
{
    for (unsigned left = triangles; left; left &= left - 1) {
        const uint32_t id = ids[__builtin_ctz(left)];
        if (!zp_view_sees_front(raster->view, raster->polygon_of ? raster->polygon_of[id] : id))
            triangles ^= left & -left;
    }
    return triangles;
}

static void set_plane(zp_batch *batch, int i, zp_tile_depth depth)
{
    batch->a[i] = depth.a;
    batch->b[i] = depth.b;
    batch->c[i] = depth.c;
    batch->epsilon[i] = depth.epsilon;
}

/* Triangles in a shared plane take their depth from it, not from their corners. */
static void share_planes(zp_tile *tile, const uint32_t *ids, unsigned triangles, zp_batch *batch)
{
    const zp_view *view = tile->raster->view;
    for (; triangles; triangles &= triangles - 1) {
        const int i = __builtin_ctz(triangles);
        const uint32_t plane = view->planes->plane_of[ids[i]];
        if (plane == ZP_NONE)
            continue;
        if (tile->last_plane != plane)
            tile->last_depth = depth_of(tile, ids[i]);
        tile->last_plane = plane;
        set_plane(batch, i, tile->last_depth);
        batch->limit[i] = (float)zp_nearness_limit(&view->projection, batch->limit[i],
                                                   view->planes->planes[plane].misfit);
    }
}

/* Takes and returns a bit for each triangle that may cover a sample. */
static unsigned set_up(zp_tile *tile, const zp_cluster *cluster, int first, unsigned triangles,
                       zp_batch *batch)
{
    const zp_raster *raster = tile->raster;
    const zp_view *view = raster->view;
    const zp_rect own = zp_tile_own_area(tile);
    const uint32_t *ids = &cluster->polygons[first];
    zp_batch_gather(batch, raster->mesh.positions, cluster, first);
    if (view->projection.perspective)
        zp_batch_project(batch, &view->projection, true, raster->rule, tile->area);
    else
        zp_batch_project(batch, &view->projection, false, raster->rule, tile->area);
    zp_batch_bound(batch, raster->rule, own.x1, own.y1);
    triangles &= zp_batch_bits(batch->drawn);
    if (view->desc.cull_back)
        triangles = without_back_faces(raster, ids, triangles);
    if (!triangles)
        return 0;

    zp_batch_find_edges(batch, raster->rule);
    if (raster->priorities) {
        for (int i = 0; i < ZP_BATCH; i++) {
            batch->a[i] = batch->b[i] = batch->epsilon[i] = 0;
            batch->c[i] = batch->limit[i] = raster->priorities[ids[i]];
        }
        return triangles;
    }
    zp_batch_find_depth(batch, &view->projection);
    const unsigned slivers = zp_batch_bits(batch->sliver);
    for (unsigned left = triangles & slivers; left; left &= left - 1)
        set_plane(batch, __builtin_ctz(left), depth_of(tile, ids[__builtin_ctz(left)]));
    if (view->planes->count > 0)
        share_planes(tile, ids, triangles, batch);
    return triangles;
}

static void draw_cluster(zp_tile *tile, const zp_cluster *cluster, const zp_cluster_info *info)
{
    for (int first = 0; first < info->count; first += ZP_BATCH) {
        zp_batch batch;
        const uint32_t *ids = &cluster->polygons[first], *colors = &cluster->colors[first];
        const unsigned used = (1u << ZP_MIN(info->count - first, ZP_BATCH)) - 1;
        const unsigned triangles = set_up(tile, cluster, first, used, &batch);
        const unsigned tiny = info->translucent ? 0 : triangles & zp_batch_bits(batch.tiny);
        if (tiny)
            zp_fill_tiny(tile, &batch, tiny, ids, colors);
        for (unsigned left = triangles ^ tiny; left; left &= left - 1) {
            const int i = __builtin_ctz(left);
            draw_from_batch(tile, &batch, i, ids[i], colors[i], info->translucent);
        }
    }
}

static bool is_hidden(const zp_tile *tile, zp_rect bounds, float nearest)
{
    const zp_rect part = zp_rect_intersect(bounds, tile->area);
    return zp_rect_is_empty(part) ||
           zp_tile_hides(tile, zp_rect_moved(part, -tile->area.x0, -tile->area.y0), nearest);
}

static void draw_large_cluster(zp_tile *tile, uint32_t index, float nearest)
{
    const zp_screen_cluster *cluster = zp_set_up_cluster(&tile->setup, index, tile->error);
    tile->failed |= !cluster;
    if (cluster && !is_hidden(tile, cluster->bounds, nearest))
        draw_screen_triangles(tile, &tile->setup.triangles.items[cluster->triangles.begin],
                              cluster->triangles.end - cluster->triangles.begin,
                              tile->raster->clusters->infos[index].translucent);
}

static void draw_sprite(zp_tile *tile, size_t index)
{
    const zp_view *view = tile->raster->view;
    zp_screen_triangle triangles[ZP_MAX_SPRITE_CORNERS];
    const size_t count =
        zp_set_up_sprite(tile->raster, view->polygon_count + (uint32_t)index, triangles);
    draw_screen_triangles(tile, triangles, count, view->sprites.items[index].translucent);
}

ZP_INLINE void prefetch_bytes(const void *start, size_t size)
{
    for (size_t byte = 0; byte < size; byte += 64)
        __builtin_prefetch((const char *)start + byte);
}

ZP_INLINE void prefetch_cluster(const zp_clusters *clusters, uint32_t item)
{
    __builtin_prefetch(&clusters->infos[item]);
    prefetch_bytes(&clusters->items[item], sizeof(zp_cluster));
}

/* Inline, or the compiler drops a call that seems to do nothing. */
ZP_INLINE void prefetch_vertices(const zp_raster *raster, uint32_t item)
{
    const zp_cluster *cluster = &raster->clusters->items[item];
    const int count = raster->clusters->infos[item].count;
    for (int slot = 0; slot < count; slot++) {
        __builtin_prefetch(&raster->mesh.positions[cluster->vertices[0][slot]].x);
        __builtin_prefetch(&raster->mesh.positions[cluster->vertices[2][slot]].z);
        if (raster->priorities)
            __builtin_prefetch(&raster->priorities[cluster->polygons[slot]]);
        else if (raster->view->planes->count > 0)
            __builtin_prefetch(&raster->view->planes->plane_of[cluster->polygons[slot]]);
    }
}

/* An item that may show waits two turns while its triangles, then their vertices, are fetched. */
void ZP_KERNEL(zp_tile_draw)(zp_tile *tile, const zp_tile_work *work)
{
    enum { FITS_IN_CACHE = 1000 }; /* clusters */
    const zp_clusters *clusters = tile->raster->clusters;
    const bool worth_waiting = clusters->count > FITS_IN_CACHE;
    uint32_t fetching = ZP_NONE, fetched = ZP_NONE;
    clear(tile);
    for (size_t i = 0; i < work->item_count + 2; i++) {
        uint32_t item = i < work->item_count ? work->items[i].item : ZP_NONE;
        if (i + 8 < work->item_count)
            __builtin_prefetch(&work->bounds[work->items[i + 8].item]);
        if (item != ZP_NONE && is_hidden(tile, work->bounds[item], work->nearest[item]))
            continue;
        if (item < clusters->count && work->large[item]) {
            draw_large_cluster(tile, item, work->nearest[item]);
            continue;
        }
        if (worth_waiting) {
            if (item < clusters->count)
                prefetch_cluster(clusters, item);
            else if (item != ZP_NONE)
                prefetch_bytes(&tile->raster->view->sprites.items[item - clusters->count],
                               sizeof(zp_sprite));
            if (fetching < clusters->count)
                prefetch_vertices(tile->raster, fetching);
            const uint32_t ready = fetched;
            fetched = fetching;
            fetching = item;
            item = ready;
        }
        if (item < clusters->count)
            draw_cluster(tile, &clusters->items[item], &clusters->infos[item]);
        else if (item != ZP_NONE)
            draw_sprite(tile, item - clusters->count);
    }
}
