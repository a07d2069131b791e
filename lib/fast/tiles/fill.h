/* Filling an opaque triangle of any size. Its stamps are classified a vector at a time: outside or
 * hidden, taken whole, or to be tested sample by sample. Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_FILL_H
#define ZP_FAST_TILES_FILL_H

#include "fast/tiles/depth_test.h"
#include "fast/tiles/edges.h"

/* A block has 64 stamps, so that a set of them is one word, and a loop over it one branch. */
enum {
    ZP_BLOCK_COLUMNS = ZP_LANES > 8 ? ZP_LANES : 8,
    ZP_BLOCK_WIDTH = ZP_BLOCK_COLUMNS * ZP_STAMP_SIDE,
    ZP_BLOCK_HEIGHT = 64 / ZP_BLOCK_COLUMNS * ZP_STAMP_SIDE,
};

typedef struct zp_stamp_classes {
    uint64_t to_test, compressed; /* the second as they were before */
    unsigned taken;               /* a count */
} zp_stamp_classes;

/* Gives the stamps that it takes whole to the next entry of `compressed`. */
ZP_INLINE zp_stamp_classes zp_classify_stamps(zp_tile *restrict tile, zp_rect block,
                                              const zp_edge_set *edges, const zp_tile_depth *depth)
{
    enum { LAST = ZP_STAMP_SIDE - 1 };
    const zp_u32v owner = zp_u32v_all((uint32_t)tile->compressed.count);
    zp_stamp_classes classes = {0, 0, 0};
    for (int column = 0; column < ZP_BLOCK_COLUMNS; column += ZP_LANES) {
        if (block.x0 + column * ZP_STAMP_SIDE >= block.x1)
            break;
        const zp_i32v across = (zp_lane_numbers() + column) * ZP_STAMP_SIDE;
        const zp_mask within = zp_i32v_above(zp_i32v_all(block.x1 - block.x0), across);
        /* Each function at the sample of each stamp where it is greatest, and least. */
        zp_i32v best[3], worst[3];
        for (int k = 0; k < 3; k++) {
            const int32_t a = edges->a[k], b = edges->b[k];
            best[k] = a * across + (edges->value[k] + LAST * (ZP_MAX(a, 0) + ZP_MAX(b, 0)));
            worst[k] = best[k] - LAST * (abs(a) + abs(b));
        }
        const zp_f32v x = zp_to_float(across + block.x0);
        const float near_x = depth->a > 0 ? LAST : 0, near_y = depth->b > 0 ? LAST : 0;

        for (int y = block.y0, bit = column; y < block.y1;
             y += ZP_STAMP_SIDE, bit += ZP_BLOCK_COLUMNS) {
            const int stamp = zp_stamp_of(block.x0, y) + column;
            const zp_f32v near =
                zp_tile_depth_at(depth, x + near_x, zp_f32v_all((float)y + near_y));
            const zp_f32v far = zp_tile_depth_at(depth, x + (LAST - near_x),
                                                 zp_f32v_all((float)y + (LAST - near_y)));
            const zp_f32v old_near = zp_f32v_load(&tile->nearest[stamp]);
            const zp_f32v old_far = zp_f32v_load(&tile->farthest[stamp]);
            const zp_mask may_show = within & zp_edges_cover(best) &
                                     (zp_mask)~zp_f32v_above(old_far, near + depth->epsilon);
            const zp_mask whole =
                within & zp_edges_cover(worst) & zp_f32v_above(far - depth->epsilon, old_near);
            zp_store_where(whole, &tile->nearest[stamp], (zp_u32v)near);
            zp_store_where(whole, &tile->farthest[stamp], (zp_u32v)far);
            zp_store_where(whole, &tile->owners[stamp], owner);
            classes.taken += zp_mask_count(whole);
            classes.to_test |= (uint64_t)zp_mask_bits(may_show & (zp_mask)~whole) << bit;
            classes.compressed |=
                (uint64_t)zp_mask_bits(zp_f32v_above(zp_f32v_all(INFINITY), old_near)) << bit;
            for (int k = 0; k < 3; k++) {
                best[k] += edges->b[k] * ZP_STAMP_SIDE;
                worst[k] += edges->b[k] * ZP_STAMP_SIDE;
            }
        }
    }
    return classes;
}

/* A stamp that one polygon has whole needs no depths to meet another in its plane: the later wins.
 * So a decal or a two-sided face expands only the stamps along its edges. */
static __attribute__((noinline)) void zp_settle_ties(zp_tile *tile, zp_rect block,
                                                     const zp_edge_set *edges, uint32_t id,
                                                     zp_stamp_classes *classes)
{
    const zp_view *view = tile->raster->view;
    const uint32_t *plane_of = view->planes->plane_of;
    int32_t worst[3];
    for (int k = 0; k < 3; k++)
        worst[k] = edges->value[k] +
                   (ZP_STAMP_SIDE - 1) * (ZP_MIN(edges->a[k], 0) + ZP_MIN(edges->b[k], 0));
    for (uint64_t left = classes->to_test & classes->compressed; left; left &= left - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(left);
        const int x = (int)(bit % ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE;
        const int y = (int)(bit / ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE;
        uint32_t *owner = &tile->owners[zp_stamp_of(block.x0 + x, block.y0 + y)];
        const uint32_t rival = tile->compressed.items[*owner].ids[0];
        if (rival >= view->polygon_count || plane_of[rival] != plane_of[id])
            continue;
        if (id > rival) {
            int32_t signs = 0;
            for (int k = 0; k < 3; k++)
                signs |= worst[k] + edges->a[k] * x + edges->b[k] * y;
            if (signs < 0)
                continue;
            *owner = (uint32_t)tile->compressed.count;
            classes->taken++;
        }
        classes->to_test ^= left & -left;
    }
}

/* Returns how many samples it won. */
ZP_INLINE unsigned zp_test_stamps(zp_tile *tile, zp_rect block, const zp_edge_set *edges,
                                  zp_stamp_classes classes, const zp_fill_values *values,
                                  bool colored)
{
    for (uint64_t left = classes.to_test & classes.compressed; left; left &= left - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(left);
        zp_expand_stamp(tile, block.x0 + (int)(bit % ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE,
                        block.y0 + (int)(bit / ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE);
    }
    zp_i32v first[ZP_STAMP_VECTORS][3];
    for (int i = 0; i < ZP_STAMP_VECTORS; i++)
        zp_edges_at(edges, i * ZP_LANES, first[i]);

    unsigned won = 0;
    for (uint64_t left = classes.to_test; left; left &= left - 1) {
        const unsigned bit = (unsigned)__builtin_ctzll(left);
        const int x = (int)(bit % ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE;
        const int y = (int)(bit / ZP_BLOCK_COLUMNS) * ZP_STAMP_SIDE;
        zp_mask covered[ZP_STAMP_VECTORS];
        zp_f32v nearness[ZP_STAMP_VECTORS];
        for (int i = 0; i < ZP_STAMP_VECTORS; i++) {
            zp_i32v own[3];
            for (int k = 0; k < 3; k++)
                own[k] = first[i][k] + (edges->a[k] * x + edges->b[k] * y);
            covered[i] = zp_edges_cover(own);
            nearness[i] =
                zp_depth_in_stamp(&values->depth, block.x0 + x, block.y0 + y, i * ZP_LANES);
        }
        won += zp_keep_nearest(tile, (size_t)zp_stamp_of(block.x0 + x, block.y0 + y), covered,
                               nearness, values, colored);
    }
    return won;
}

static __attribute__((noinline)) void zp_fill_triangle(zp_tile *tile, const zp_triangle *triangle)
{
    const zp_fill_values values = triangle->values;
    const zp_rect all = zp_whole_stamps(triangle->bounds);
    const bool colored = !triangle->deferred && tile->raster->target->image;
    if (!ZP_RESERVE(tile->compressed, tile->compressed.count + 1, tile->error)) {
        tile->failed = true;
        return;
    }
    const zp_view *view = tile->raster->view;
    const bool may_tie = !tile->raster->priorities && view->planes->count > 0 &&
                         values.id < view->polygon_count &&
                         view->planes->plane_of[values.id] != ZP_NONE;
    unsigned won = 0, taken = 0;
    for (int y = all.y0; y < all.y1; y += ZP_BLOCK_HEIGHT) {
        for (int x = all.x0; x < all.x1; x += ZP_BLOCK_WIDTH) {
            const zp_rect full = {x, y, x + ZP_BLOCK_WIDTH, y + ZP_BLOCK_HEIGHT};
            const zp_rect block = {x, y, ZP_MIN(full.x1, all.x1), ZP_MIN(full.y1, all.y1)};
            zp_edge_set edges;
            if (zp_edges_in_block(&triangle->edges, full, &edges) == ZP_OUTSIDE)
                continue;
            zp_stamp_classes classes = zp_classify_stamps(tile, block, &edges, &values.depth);
            if (may_tie)
                zp_settle_ties(tile, block, &edges, values.id, &classes);
            taken += classes.taken;
            if (classes.to_test)
                won += zp_test_stamps(tile, block, &edges, classes, &values, colored);
        }
    }
    if (taken > 0)
        zp_add_compressed(tile, &values);
    tile->samples_written += won + taken * ZP_STAMP_SIZE;
    if (triangle->deferred && won + taken > 0)
        zp_request_shading(tile, values.id, all);
}

#endif
