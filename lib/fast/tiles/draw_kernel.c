/* Draws a tile's clusters and sprites. */
#include "core/base/color.h"
#include "core/view/sprites.h"
#include "fast/tiles/fill_tiny.h"

static zp_rect own_area(const zp_tile *tile)
{
    return (zp_rect){0, 0, tile->area.x1 - tile->area.x0, tile->area.y1 - tile->area.y0};
}

/* Samples past the picture's edge are nearest of all, so they never keep a cluster from hiding. */
static void clear(zp_tile *tile)
{
    const zp_rect own = own_area(tile);
    const zp_u32v background = zp_u32v_all(tile->raster->view->background);
    const zp_u32v far = (zp_u32v)zp_f32v_all(-INFINITY), near = (zp_u32v)zp_f32v_all(INFINITY);
    const bool colored = tile->raster->target->image;
    for (int y = 0; y < own.y1; y += ZP_STAMP_SIDE) {
        for (int x = 0; x < own.x1; x += ZP_STAMP_SIDE) {
            for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
                const int at = zp_stamp_at(x, y) + lane;
                const zp_mask seen =
                    zp_i32v_above(zp_i32v_all(own.x1 - x), zp_stamp_columns(lane)) &
                    zp_i32v_above(zp_i32v_all(own.y1 - y), zp_stamp_rows(lane));
                zp_u32v_store(&tile->depth[at], zp_select(seen, far, near));
                zp_u32v_store(&tile->ids[at], zp_u32v_all(ZP_NONE));
                if (colored)
                    zp_u32v_store(&tile->colors[at], background);
            }
        }
    }
}

static zp_tile_depth in_tile(const zp_tile *tile, zp_depth_plane plane)
{
    const double corner =
        plane.a * (tile->area.x0 + 0.5) + plane.b * (tile->area.y0 + 0.5) + plane.c;
    const float a = (float)plane.a, b = (float)plane.b, c = (float)corner;
    return (zp_tile_depth){
        a, b, c, (float)plane.limit,
        zp_depth_epsilon(a, b, c, tile->raster->view->projection.perspective ? 0.0f : 1.0f)};
}

static zp_tile_depth depth_of(const zp_tile *tile, uint32_t id)
{
    const float *priorities = tile->raster->priorities;
    if (priorities)
        return (zp_tile_depth){0, 0, priorities[id], priorities[id], 0};
    return in_tile(tile, zp_view_depth_plane(tile->raster->view, id));
}

/* Tightens the limit to the nearest that the plane comes over some stamps. */
static float nearest_within(const zp_tile_depth *depth, zp_rect rect)
{
    const float x = (float)(depth->a > 0 ? rect.x1 - 1 : rect.x0),
                y = (float)(depth->b > 0 ? rect.y1 - 1 : rect.y0);
    const float nearest = depth->a * x + (depth->b * y + depth->c);
    return ZP_MIN(nearest + depth->epsilon, depth->limit);
}

static void draw_triangle(zp_tile *tile, const zp_triangle *triangle, bool translucent)
{
    if (zp_tile_hides(tile, triangle->bounds, nearest_within(&triangle->depth, triangle->bounds)))
        return;
    if (translucent)
        tile->failed |= !ZP_PUSH(tile->translucent, *triangle, tile->error);
    else
        zp_fill_triangle(tile, triangle);
}

static void draw_outline(zp_tile *tile, const zp_vec2 *points, size_t count, uint32_t id,
                         uint32_t color, bool translucent)
{
    zp_triangle triangle = {.depth = depth_of(tile, id), .id = id, .color = color};
    zp_fixed *corners = triangle.corners;
    for (size_t i = 0; i < count; i++) {
        const zp_fixed point = zp_to_grid(points[i], tile->raster->rule);
        corners[1] = corners[2];
        corners[i ? 2 : 0] = (zp_fixed){point.x - tile->area.x0 * ZP_SUBSAMPLES,
                                        point.y - tile->area.y0 * ZP_SUBSAMPLES};
        if (i < 2)
            continue;
        zp_rect bounds = {INT32_MAX, INT32_MAX, INT32_MIN, INT32_MIN};
        for (int k = 0; k < 3; k++)
            bounds = zp_rect_union(
                bounds, (zp_rect){zp_sample_from(corners[k].x), zp_sample_from(corners[k].y),
                                  zp_sample_from(corners[k].x + 1), zp_sample_from(corners[k].y)});
        triangle.bounds = zp_rect_intersect(bounds, own_area(tile));
        if (!zp_rect_is_empty(triangle.bounds))
            draw_triangle(tile, &triangle, translucent);
    }
}

static void draw_clipped(zp_tile *tile, const zp_cluster *cluster, int slot, bool translucent)
{
    enum { ROOM = 3 + ZP_CLIP_PLANES };
    const zp_view_projection *projection = &tile->raster->view->projection;
    zp_vec3 corners[ROOM], spare[ROOM];
    zp_vec2 points[ROOM];
    for (int k = 0; k < 3; k++)
        corners[k] =
            zp_to_eye_space(projection, tile->raster->mesh.positions[cluster->vertices[k][slot]]);
    const size_t count = zp_clip_polygon(projection, corners, spare, 3, ROOM);
    for (size_t i = 0; i < count; i++)
        points[i] = zp_to_screen(projection, corners[i]);
    const uint32_t id = cluster->polygons[slot], *polygon_of = tile->raster->polygon_of;
    if (count > 0 && !zp_view_sees_edge_on(tile->raster->view, polygon_of ? polygon_of[id] : id))
        draw_outline(tile, points, count, id, cluster->colors[slot], translucent);
}

ZP_INLINE void draw_small(zp_tile *tile, const zp_batch *batch, int i, uint32_t id, uint32_t color)
{
    const zp_rect rect = zp_batch_rect(batch, i);
    zp_edge_set edges;
    for (int k = 0; k < 3; k++) {
        edges.a[k] = batch->edge_a[k][i];
        edges.b[k] = batch->edge_b[k][i];
        edges.value[k] = batch->edge_value[k][i];
    }
    const zp_fill_values source = {zp_batch_depth(batch, i), id, color};
    zp_tile_record(tile, id, rect, zp_fill_stamps(tile, rect, &edges, NULL, &source));
}

static void draw_one(zp_tile *tile, const zp_batch *batch, const zp_cluster *cluster, int slot,
                     bool translucent)
{
    const int i = slot % ZP_BATCH;
    const uint32_t id = cluster->polygons[slot], color = cluster->colors[slot];
    const zp_rect bounds = {batch->x0[i], batch->y0[i], batch->x1[i], batch->y1[i]};
    if (batch->clipped[i]) {
        draw_clipped(tile, cluster, slot, translucent);
        return;
    }
    if (zp_tile_hides(tile, bounds, batch->limit[i]))
        return;
    if (batch->small[i] && !translucent) {
        draw_small(tile, batch, i, id, color);
        return;
    }
    zp_triangle triangle = {.depth =
                                batch->small[i] ? zp_batch_depth(batch, i) : depth_of(tile, id),
                            .bounds = bounds,
                            .id = id,
                            .color = color};
    for (int k = 0; k < 3; k++)
        triangle.corners[k] = (zp_fixed){batch->x[k][i], batch->y[k][i]};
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
    const zp_rect own = own_area(tile);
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
    const unsigned slivers = zp_batch_bits(batch->sliver) & zp_batch_bits(batch->small);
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
        const unsigned used = (1u << ZP_MIN(info->count - first, ZP_BATCH)) - 1;
        const unsigned triangles = set_up(tile, cluster, first, used, &batch);
        const unsigned tiny = info->translucent ? 0 : triangles & zp_batch_bits(batch.tiny);
        if (tiny)
            zp_fill_tiny(tile, &batch, tiny, &cluster->polygons[first], &cluster->colors[first]);
        for (unsigned left = triangles ^ tiny; left; left &= left - 1)
            draw_one(tile, &batch, cluster, first + __builtin_ctz(left), info->translucent);
    }
}

static void draw_sprite(zp_tile *tile, size_t index)
{
    const zp_view *view = tile->raster->view;
    const zp_sprite *sprite = &view->sprites.items[index];
    zp_vec2 outline[ZP_MAX_SPRITE_CORNERS];
    const size_t count = zp_sprite_outline(sprite, outline);
    draw_outline(tile, outline, count, view->polygon_count + (uint32_t)index, sprite->color,
                 sprite->translucent);
}

static bool is_hidden(const zp_tile *tile, const zp_tile_work *work, uint32_t item)
{
    const zp_rect part = zp_rect_intersect(work->bounds[item], tile->area);
    return zp_tile_hides(tile, zp_rect_moved(part, -tile->area.x0, -tile->area.y0),
                         work->nearest[item]);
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
    tile->last_plane = ZP_NONE;
    for (size_t i = 0; i < work->item_count + 2; i++) {
        uint32_t item = i < work->item_count ? work->items[i].item : ZP_NONE;
        if (i + 8 < work->item_count)
            __builtin_prefetch(&work->bounds[work->items[i + 8].item]);
        if (item != ZP_NONE && is_hidden(tile, work, item))
            continue;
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
