/* Mending T-junctions. A point cut into one side of an edge lands a little off that edge once it is
 * rounded to the screen, and the background shows through. So every fragment along the edge is
 * given the point as a corner too. */
#ifndef ZP_CORE_BSP_TREE_T_JUNCTIONS_H
#define ZP_CORE_BSP_TREE_T_JUNCTIONS_H

#include "core/bsp_tree/tree.h"
#include "fast/bsp/fragment.h"

typedef struct zp_bsp_mender zp_bsp_mender;

/* For a job that has made all its cuts. The mender adds to the positions of `tree`. */
zp_bsp_mender *zp_bsp_mender_create(const zp_bsp_job *job, zp_bsp *tree, zp_error *error);
void zp_bsp_mender_destroy(zp_bsp_mender *mender); /* accepts NULL */

zp_vec3 zp_bsp_mender_position(const zp_bsp_mender *mender, uint32_t vertex);

/* The tree's number for one of the job's vertices. They are handed out in order of first use. */
uint32_t zp_bsp_mender_number(zp_bsp_mender *mender, uint32_t vertex);

/* Appends the tree's numbers for `start` and for all points between it and the vertex `end`. */
bool zp_bsp_mend_side(zp_bsp_mender *mender, const zp_bsp_joint *start, uint32_t end,
                      zp_index_array *corners, zp_error *error);

#endif
