/* One tile's buffers, and the kernels that work on them. */
#ifndef ZP_FAST_TILES_TILE_H
#define ZP_FAST_TILES_TILE_H

#include "core/base/simd.h"
#include "core/base/sort.h"
#include "core/raster/layers.h"
#include "fast/tiles/triangle_setup.h"

enum {
    ZP_TILE_SIDE = 1 << ZP_TILE_BITS,
    /* From one row of stamps to the next. The spare stamp keeps rows out of one cache set. */
    ZP_STAMP_STRIDE = ZP_TILE_SIDE / 4 + 1,
    ZP_TILE_STAMPS = ZP_STAMP_STRIDE * ZP_TILE_SIDE / 4,
    ZP_TILE_STRIDE = 16 * ZP_STAMP_STRIDE,
    ZP_TILE_SAMPLES = 16 * ZP_TILE_STAMPS,
    ZP_STRIP_ROWS = 8, /* translucent layers are stacked this many rows at a time */
    ZP_STRIP_SAMPLES = ZP_TILE_STRIDE * ZP_STRIP_ROWS / 4,
};

/* Nearness over a tile: a * x + (b * y + c), with x and y in samples from its corner. */
typedef struct zp_tile_depth {
    float a, b, c, limit;
    float epsilon; /* against a nearness this close, floats cannot tell which is in front */
} zp_tile_depth;

/* A parallel view's nearness passes through 0, and its errors do not: there `least` is 1. */
static inline float zp_depth_epsilon(float a, float b, float c, float least)
{
    return ZP_FLOAT_ERROR * ((fabsf(c) + least) + ZP_TILE_SIDE * (fabsf(a) + fabsf(b)));
}

/* What a triangle writes where it wins. */
typedef struct zp_fill_values {
    zp_tile_depth depth;
    uint32_t id, color;
} zp_fill_values;

/* In the tile's own coordinates. */
typedef struct zp_triangle {
    zp_wide_edges edges;
    zp_rect bounds;
    zp_fill_values values;
    bool deferred; /* it asks to be shaded later */
} zp_triangle;

/* What every stamp holds that one triangle has taken whole. */
typedef struct zp_compressed_stamp {
    uint32_t ids[16], colors[16];
    zp_tile_depth depth;
} zp_compressed_stamp;

/* A shape that took some samples within `bounds`, and is coloured if it keeps them. */
typedef struct zp_shading_request {
    uint32_t shape;
    uint8_t x0, y0, x1, y1;
} zp_shading_request;

static inline zp_rect zp_request_bounds(zp_shading_request request)
{
    return (zp_rect){request.x0, request.y0, request.x1, request.y1};
}

/* What a translucent triangle puts on one stamp. */
typedef struct zp_stamp_layer {
    float nearness[ZP_MAX_LANES];
    uint32_t colors[ZP_MAX_LANES];
    int32_t shapes[ZP_MAX_LANES]; /* -1 where it is hidden or does not reach */
} zp_stamp_layer;

typedef struct zp_tile {
    /* Stamp by stamp, row by row. Only expanded stamps are set; see stamps.h. */
    _Alignas(64) float depth[ZP_TILE_SAMPLES];
    uint32_t ids[ZP_TILE_SAMPLES];
    uint32_t colors[ZP_TILE_SAMPLES];
    float texture_u[ZP_TILE_SAMPLES], texture_v[ZP_TILE_SAMPLES]; /* see zp_texture_plan */

    const zp_raster *raster;
    zp_rect area; /* on the screen */
    bool plain;   /* the clusters' colours are final */
    bool shading_deferred;
    size_t samples_written;
    size_t unbounded_samples; /* written by slivers, which leave `farthest` as it was */
    uint32_t last_plane;      /* neighbours often share one */
    zp_tile_depth last_depth;
    float blend_epsilons[ZP_STRIP_SAMPLES / 16]; /* for each stamp, the largest of its layers' */
    zp_triangle_setup setup;
    zp_error *error;
    bool failed; /* to grow an array; checked once a tile */

    /* For each stamp, and one vector more. */
    float farthest[ZP_TILE_STAMPS + ZP_MAX_LANES];
    float nearest[ZP_TILE_STAMPS + ZP_MAX_LANES];   /* INFINITY once it is expanded */
    uint32_t owners[ZP_TILE_STAMPS + ZP_MAX_LANES]; /* until then, its entry in `compressed` */

    ZP_ARRAY(zp_compressed_stamp) compressed;
    ZP_ARRAY(zp_shading_request) requests;
    ZP_ARRAY(zp_triangle) translucent; /* put off until the opaque ones are drawn */
    ZP_ARRAY(zp_stamp_layer) stamp_layers;
    ZP_ARRAY(zp_keyed) layer_order;
    ZP_ARRAY(zp_keyed) sort_spare;
    zp_layer_log log;
} zp_tile;

/* Where a cluster is on the screen; `bounds` is apart, for binning. */
typedef struct zp_tile_work {
    const zp_rect *bounds; /* of the clusters, then of the sprites */
    const float *nearest;  /* no sample of the cluster or sprite is nearer */
    const bool *large;     /* the cluster spans many tiles, or needs clipping */
    const zp_keyed *items; /* indices into these, in drawing order */
    size_t item_count;
} zp_tile_work;

/* Clears the tile, and draws every opaque triangle. `compressed` has room for one entry. */
typedef void zp_tile_draw_kernel(zp_tile *tile, const zp_tile_work *work);
ZP_DECLARE_KERNEL(zp_tile_draw_kernel, zp_tile_draw);

typedef void zp_tile_kernel(zp_tile *tile);
ZP_DECLARE_KERNEL(zp_tile_kernel, zp_tile_shade);  /* drops lost requests, and colours the rest */
ZP_DECLARE_KERNEL(zp_tile_kernel, zp_tile_blend);  /* the translucent triangles */
ZP_DECLARE_KERNEL(zp_tile_kernel, zp_tile_output); /* into the target */

/* The depth test, for samples that floats cannot decide. Each bit of `samples` stands for one,
 * from `at` on within its stamp; those at which `shape` beats `rival` are returned. */
unsigned zp_tile_test_exactly(zp_tile *tile, uint32_t shape, uint32_t rival, size_t at,
                              unsigned samples);

static inline zp_rect zp_tile_own_area(const zp_tile *tile)
{
    return zp_rect_moved(tile->area, -tile->area.x0, -tile->area.y0);
}

/* The number of the stamp that holds a sample, and the place of that stamp's first sample. */
static inline int zp_stamp_of(int x, int y)
{
    return (y >> 2) * ZP_STAMP_STRIDE + (x >> 2);
}

static inline int zp_stamp_at(int x, int y)
{
    return zp_stamp_of(x, y) * 16;
}

#endif
