/* From the fragments as a build stored them to a tree that can be drawn. */
#ifndef ZP_CORE_BSP_TREE_FINISH_H
#define ZP_CORE_BSP_TREE_FINISH_H

#include "core/bsp_tree/source.h"
#include "core/bsp_tree/t_junctions.h"

typedef struct zp_bsp_outlines {
    /* For each fragment, node by node: its polygon, its count of vertices, and their ids. */
    zp_index_array stream;
    ZP_ARRAY(zp_split_vertex) splits;
} zp_bsp_outlines;

/* Writes those words, of which there are two more than it has vertices. */
static inline void zp_write_outline(const zp_fragment *fragment, uint32_t *words)
{
    *words++ = fragment->polygon;
    *words++ = fragment->vertex_count;
    for (size_t i = 0; i < fragment->vertex_count; i++)
        *words++ = fragment->vertices[i].id;
}

/* `tree` has its root, depth and nodes, and those their counts of fragments. This adds the rest. */
bool zp_bsp_finish(zp_bsp *tree, const zp_bsp_source *source, zp_bsp_outlines *outlines,
                   int threads, zp_error *error);

#endif
