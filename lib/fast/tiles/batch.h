/* Setting up sixteen triangles that need no clipping side by side. Each loop is plain C over
 * arrays, which the compiler turns into vector code. Part of draw_kernel.c. */
#ifndef ZP_FAST_TILES_BATCH_H
#define ZP_FAST_TILES_BATCH_H

#include "fast/tiles/edges.h"

enum {
    ZP_BATCH = 16,
    ZP_TINY_STAMPS = 4, /* a triangle is tiny if it is within this many, both ways */
    ZP_SMALL_EXTENT = 40 * ZP_SUBSAMPLES, /* and no more than this beyond the tile too */
};

typedef int32_t zp_batch_ints[ZP_BATCH];
typedef float zp_batch_floats[ZP_BATCH];

/* All in the tile's own coordinates. */
typedef struct zp_batch {
    _Alignas(64) double position[3][3][ZP_BATCH]; /* corner, axis */
    zp_batch_ints x[3], y[3];                     /* on the grid */
    zp_batch_floats exact_x[3], exact_y[3];       /* before rounding, from the first corner */
    zp_batch_floats first_x, first_y, nearness[3];

    zp_batch_ints x0, y0, x1, y1;                      /* the samples that it may cover */
    zp_batch_ints drawn, tiny;                         /* flags */
    zp_batch_ints edge_a[3], edge_b[3], edge_value[3]; /* if tiny */
    zp_batch_ints edge_pair[3];                        /* a and b, for zp_dot_pairs */
    zp_batch_ints first_corner, first_stamp;           /* see zp_visit */
    zp_batch_floats a, b, c, limit, epsilon;
    zp_batch_ints sliver; /* so thin that floats cannot find its plane */
} zp_batch;

ZP_INLINE void zp_batch_gather(zp_batch *restrict batch, const zp_vec3 *restrict positions,
                               const zp_cluster *restrict cluster, int first)
{
    for (int corner = 0; corner < 3; corner++) {
        const uint32_t *vertices = &cluster->vertices[corner][first];
        zp_gather_points(positions, vertices, ZP_BATCH, batch->position[corner][0],
                         batch->position[corner][1], batch->position[corner][2]);
    }
}

ZP_INLINE void zp_batch_project(zp_batch *restrict batch, const zp_view_projection *restrict given,
                                bool perspective, zp_fill_rule rule, zp_rect area)
{
    zp_view_projection projection = *given;
    projection.perspective = perspective;
    for (int i = 0; i < ZP_BATCH; i++) {
        zp_vec2 first = {0, 0};
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const zp_vec3 eye = zp_to_eye_space(&projection, (zp_vec3){batch->position[k][0][i],
                                                                       batch->position[k][1][i],
                                                                       batch->position[k][2][i]});
            const zp_vec2 point = zp_to_screen(&projection, eye);
            const zp_fixed fixed = zp_to_grid(point, rule);
            first = k == 0 ? point : first;
            batch->x[k][i] = fixed.x - area.x0 * ZP_SUBSAMPLES;
            batch->y[k][i] = fixed.y - area.y0 * ZP_SUBSAMPLES;
            batch->exact_x[k][i] = (float)(point.x - first.x);
            batch->exact_y[k][i] = (float)(point.y - first.y);
            batch->nearness[k][i] = (float)zp_nearness(&projection, eye.z);
        }
        batch->first_x[i] = (float)(first.x - (area.x0 + 0.5));
        batch->first_y[i] = (float)(first.y - (area.y0 + 0.5));
    }
}

#define ZP_LEAST(of, i) ZP_MIN((of)[0][i], ZP_MIN((of)[1][i], (of)[2][i]))
#define ZP_GREATEST(of, i) ZP_MAX((of)[0][i], ZP_MAX((of)[1][i], (of)[2][i]))

ZP_INLINE unsigned zp_batch_bits(const zp_batch_ints flags)
{
    unsigned bits = 0;
    for (int i = 0; i < ZP_BATCH; i += ZP_LANES)
        bits |= zp_mask_bits(zp_i32v_above(zp_i32v_load(&flags[i]), zp_i32v_all(0))) << i;
    return bits;
}

ZP_INLINE zp_tile_depth zp_batch_depth(const zp_batch *batch, int i)
{
    return (zp_tile_depth){batch->a[i], batch->b[i], batch->c[i], batch->limit[i],
                           batch->epsilon[i]};
}

ZP_INLINE zp_rect zp_batch_rect(const zp_batch *batch, int i)
{
    return (zp_rect){batch->x0[i], batch->y0[i], batch->x1[i], batch->y1[i]};
}

ZP_INLINE void zp_batch_bound(zp_batch *restrict batch, zp_fill_rule rule, int width, int height)
{
    const int32_t ties_go_left = rule != ZP_RULE_TOP_LEFT;
    for (int i = 0; i < ZP_BATCH; i++) {
        const int32_t left = ZP_LEAST(batch->x, i), right = ZP_GREATEST(batch->x, i);
        const int32_t top = ZP_LEAST(batch->y, i), bottom = ZP_GREATEST(batch->y, i);
        const int32_t x0 = batch->x0[i] = ZP_MAX(zp_sample_from(left + ties_go_left), 0);
        const int32_t x1 = batch->x1[i] = ZP_MIN(zp_sample_from(right + ties_go_left), width);
        const int32_t y0 = batch->y0[i] = ZP_MAX(zp_sample_from(top), 0);
        const int32_t y1 = batch->y1[i] = ZP_MIN(zp_sample_from(bottom), height);
        batch->drawn[i] = (x0 < x1) & (y0 < y1);
        batch->tiny[i] = (right - left < ZP_SMALL_EXTENT) & (bottom - top < ZP_SMALL_EXTENT) &
                         (x1 - (x0 & -ZP_STAMP_SIDE) <= ZP_TINY_STAMPS * ZP_STAMP_SIDE) &
                         (y1 - (y0 & -ZP_STAMP_SIDE) <= ZP_TINY_STAMPS * ZP_STAMP_SIDE);
    }
}

/* As zp_find_wide_edges. For all but tiny triangles it wraps, and is not used. */
ZP_INLINE void zp_batch_find_edges(zp_batch *restrict batch, zp_fill_rule rule)
{
    for (int i = 0; i < ZP_BATCH; i++) {
        const uint32_t left = (uint32_t)batch->x0[i], top = (uint32_t)batch->y0[i];
        uint32_t x[3], y[3];
        for (int k = 0; k < 3; k++) {
            x[k] = (uint32_t)batch->x[k][i] - left * ZP_SUBSAMPLES;
            y[k] = (uint32_t)batch->y[k][i] - top * ZP_SUBSAMPLES;
        }
        batch->first_corner[i] =
            zp_pair_of(batch->x0[i] & -ZP_STAMP_SIDE, batch->y0[i] & -ZP_STAMP_SIDE);
        batch->first_stamp[i] = zp_stamp_of(batch->x0[i], batch->y0[i]);
        const int32_t area =
            (int32_t)((x[1] - x[0]) * (y[2] - y[0]) - (x[2] - x[0]) * (y[1] - y[0]));
#pragma GCC unroll 3
        for (int k = 0; k < 3; k++) {
            const int next = k == 2 ? 0 : k + 1;
            const uint32_t a = area < 0 ? y[next] - y[k] : y[k] - y[next];
            const uint32_t b = area < 0 ? x[k] - x[next] : x[next] - x[k];
            const uint32_t ties = (uint32_t)zp_edge_keeps_ties((int32_t)a, (int32_t)b, rule);
            batch->edge_a[k][i] = (int32_t)a;
            batch->edge_b[k][i] = (int32_t)b;
            batch->edge_pair[k][i] = zp_pair_of((int32_t)a, (int32_t)b);
            const int32_t near_by = (int32_t)(ties - 1 - a * x[k] - b * y[k]) >> ZP_SUBSAMPLE_BITS;
            batch->edge_value[k][i] = (int32_t)((uint32_t)near_by - a * left - b * top);
        }
    }
}

/* The plane through the three corners, precise enough for triangles of a few tiles. */
ZP_INLINE void zp_batch_find_depth(zp_batch *restrict batch,
                                   const zp_view_projection *restrict projection)
{
    const float least = projection->perspective ? 0 : 1;
    for (int i = 0; i < ZP_BATCH; i++) {
        const float x1 = batch->exact_x[1][i], y1 = batch->exact_y[1][i];
        const float x2 = batch->exact_x[2][i], y2 = batch->exact_y[2][i];
        const float z0 = batch->nearness[0][i];
        const float z1 = batch->nearness[1][i] - z0, z2 = batch->nearness[2][i] - z0;
        const float area = x1 * y2 - x2 * y1;
        const float per_area = fabsf(area) > 1e-9f ? 1 / area : 0;
        const float a = batch->a[i] = (z1 * y2 - z2 * y1) * per_area;
        const float b = batch->b[i] = (z2 * x1 - z1 * x2) * per_area;
        const float c = batch->c[i] = z0 - (a * batch->first_x[i] + b * batch->first_y[i]);
        const float nearest = ZP_GREATEST(batch->nearness, i), size = fabsf(nearest) + least;
        const float extent = (fabsf(x1) + fabsf(x2)) * (fabsf(y1) + fabsf(y2));
        batch->limit[i] = nearest + ZP_FLOAT_ERROR * size;
        batch->epsilon[i] = zp_depth_epsilon(a, b, c, least);
        batch->sliver[i] = (fabsf(z1) + fabsf(z2)) * extent > 8 * size * fabsf(area);
    }
}

#endif
