/* Repairing T-junctions. A vertex that a split puts on one side of an edge lands a little off that
 * edge once it is rounded to the screen, and the background shows through. So every fragment along
 * the edge is given the vertex too. */
#ifndef ZP_CORE_BSP_TREE_T_JUNCTIONS_H
#define ZP_CORE_BSP_TREE_T_JUNCTIONS_H

#include "core/bsp_tree/tree.h"

/* A vertex that a split made, between two others. Number n has the id n + the scene's count. */
typedef struct zp_split_vertex {
    zp_vec3 position;
    uint32_t from, to; /* both ZP_NONE if the number was not used */
} zp_split_vertex;

typedef struct zp_edge_index zp_edge_index;

/* Borrows `splits`, and changes them. It adds to the positions of `tree` as they are asked for. */
zp_edge_index *zp_edge_index_create(const zp_scene *scene, zp_split_vertex *splits, size_t count,
                                    zp_bsp *tree, int threads, zp_error *error);
void zp_edge_index_destroy(zp_edge_index *index); /* accepts NULL */

zp_vec3 zp_edge_index_position(const zp_edge_index *index, uint32_t vertex);

/* The tree's number for a vertex. They are handed out in order of first use. */
uint32_t zp_edge_index_number(zp_edge_index *index, uint32_t vertex);

/* Appends the tree's numbers for `start`, and for all vertices between it and `end`. */
bool zp_edge_index_follow(zp_edge_index *index, uint32_t start, uint32_t end,
                          zp_index_array *corners, zp_error *error);

#endif
