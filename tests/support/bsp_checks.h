/* What must hold of any BSP tree, checked from the finished arrays alone. */
#ifndef ZP_TESTS_BSP_CHECKS_H
#define ZP_TESTS_BSP_CHECKS_H

#include "core/bsp_tree/tree.h"

zp_bsp *build_tree(const zp_scene *scene, int threads);

/* Nodes are in pre-order and own every fragment once. Each fragment lies in its node's plane and on
 * the right side of every plane above, and a polygon's fragments add up to it. */
void check_tree(const zp_scene *scene, const zp_bsp *tree);

/* Every side of a fragment is met by one that runs the other way between the same two vertices. */
void check_tree_is_closed(const zp_bsp *tree);

/* The polygon that a painter who follows the tree leaves on top, on the ray from `eye` through
 * `point`; or ZP_NONE. */
uint32_t tree_shows(const zp_bsp *tree, zp_vec3 eye, zp_vec3 point);

#endif
