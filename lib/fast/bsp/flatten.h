/* A BSP tree as the threads grow it, and its flattening into the arrays of a zp_bsp. */
#ifndef ZP_FAST_BSP_FLATTEN_H
#define ZP_FAST_BSP_FLATTEN_H

#include "fast/bsp/job.h"

/* All that is kept of a fragment once it has found its node: see zp_write_outline. */
typedef struct zp_build_outline {
    struct zp_build_outline *next;
    uint32_t words[];
} zp_build_outline;

typedef struct zp_build_node {
    zp_plane plane;
    struct zp_build_node *front, *back;
    zp_build_outline *first, *last;
} zp_build_node;

/* A node with no fragments or children yet. NULL is a failure. */
zp_build_node *zp_build_node_create(zp_bsp_worker *worker, const zp_plane *plane);

/* Puts `fragment` after those that the node has, and frees it. */
bool zp_build_node_store(zp_bsp_worker *worker, zp_build_node *node, zp_fragment *fragment);

/* `root` is NULL for an empty scene. A failure is in the job's `error`. */
zp_bsp *zp_bsp_flatten(zp_bsp_job *job, const zp_build_node *root);

#endif
