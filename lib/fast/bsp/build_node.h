/* A BSP tree as the threads grow it, and its laying out as the flat arrays of a zp_bsp. */
#ifndef ZP_FAST_BSP_BUILD_NODE_H
#define ZP_FAST_BSP_BUILD_NODE_H

#include "core/bsp_tree/tree.h"
#include "fast/bsp/fragment.h"

/* All that is kept of a fragment once it has found its node. */
typedef struct zp_bsp_outline {
    struct zp_bsp_outline *next;
    uint32_t polygon, corner_count;
    zp_bsp_joint joints[];
} zp_bsp_outline;

typedef struct zp_bsp_draft {
    zp_plane plane;
    struct zp_bsp_draft *front, *back;
    zp_bsp_outline *first, *last;
} zp_bsp_draft;

/* A node with no fragments or children yet. NULL is a failure. */
zp_bsp_draft *zp_bsp_draft_create(zp_bsp_worker *worker, const zp_plane *plane);

/* Puts `fragment` after those that the node has, and releases it. */
bool zp_bsp_draft_keep(zp_bsp_worker *worker, zp_bsp_draft *node, zp_bsp_fragment *fragment);

/* `root` is NULL for an empty scene. A failure is in the job's `error`. */
zp_bsp *zp_bsp_lay_out(zp_bsp_job *job, const zp_bsp_draft *root);

#endif
