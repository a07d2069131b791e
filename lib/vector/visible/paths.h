/* From loose edges to paths: uniting cells, and joining segments end to end. */
#ifndef ZP_VECTOR_VISIBLE_PATHS_H
#define ZP_VECTOR_VISIBLE_PATHS_H

#include "core/base/sort.h"
#include "core/view/view.h"
#include "vector/visible/convex.h"

/* In 256ths of a pixel, as Cairo keeps them. Points that round alike are the same point. */
typedef struct zp_point {
    int32_t x, y;
} zp_point;

static inline zp_point zp_point_at(zp_vec2 position)
{
    return (zp_point){zp_snap(position.x), zp_snap(position.y)};
}

static inline zp_vec2 zp_point_position(zp_point point)
{
    return (zp_vec2){(double)point.x / ZP_SUBSAMPLES, (double)point.y / ZP_SUBSAMPLES};
}

static inline bool zp_same_point(zp_point a, zp_point b)
{
    return a.x == b.x && a.y == b.y;
}

/* A run of points that are joined by straight lines. */
typedef struct zp_subpath {
    uint32_t first, count;
    bool closed;
} zp_subpath;

/* A path is some consecutive runs in a store of them. */
typedef struct zp_path {
    uint32_t first_run, run_count;
} zp_path;

typedef struct zp_path_store {
    ZP_ARRAY(zp_point) points;
    ZP_ARRAY(zp_subpath) runs;
} zp_path_store;

bool zp_path_store_append(zp_path_store *store, const zp_path_store *more, zp_error *error);

/* The index wraps round. */
static inline zp_vec2 zp_subpath_point(const zp_path_store *store, const zp_subpath *run,
                                       uint32_t index)
{
    return zp_point_position(store->points.items[run->first + index % run->count]);
}

typedef struct zp_segment {
    zp_point from, to;
    uint32_t line; /* as in zp_corner */
} zp_segment;

/* Collects segments for one path, and keeps its memory for the next. Start from {0}. */
typedef struct zp_path_builder {
    ZP_ARRAY(zp_segment) segments;
    ZP_ARRAY(zp_keyed) order;
    ZP_ARRAY(struct zp_edge_end) ends;
    ZP_ARRAY(struct zp_placed_end) placed;
    zp_index_array slots, links;
    ZP_ARRAY(zp_point) chain;
} zp_path_builder;

void zp_path_builder_free(zp_path_builder *builder);

bool zp_path_builder_add_segment(zp_path_builder *builder, zp_point from, zp_point to,
                                 zp_error *error);
bool zp_path_builder_add_convex(zp_path_builder *builder, const zp_corner *corners, size_t count,
                                zp_error *error);

/* Takes away whatever two of the outlines that were added have in common. */
bool zp_path_builder_unite(zp_path_builder *builder, zp_error *error);

/* Follows united outlines round, for the non-zero fill rule. It appends a path, which may have no
 * runs, and empties the builder. */
bool zp_trace_outlines(zp_path_builder *builder, zp_path_store *store, zp_path *path,
                       zp_error *error);

/* Appends `chain` as a run, less the points where it goes straight on. An `outline` that encloses
 * nothing is left out. The chain needs room for twice its points. */
bool zp_keep_chain(zp_path_builder *builder, bool outline, zp_path_store *store, zp_error *error);

#endif
