/* The bookkeeping of the plain BSP build: memory, limits and progress. See algorithms.h. */
#ifndef ZP_CORE_BSP_TREE_BUILDER_H
#define ZP_CORE_BSP_TREE_BUILDER_H

#include "core/bsp_tree/finish.h"
#include "core/bsp_tree/pieces.h"

typedef struct zp_bsp_builder {
    zp_bsp *tree;
    zp_fragment_list polygons;
    const struct zp_tracer *tracer; /* or NULL */
    zp_error *error;

    zp_bsp_source source;
    zp_pool pool;
    zp_bsp_outlines outlines;
    size_t fragment_count, stored_count;
    double reported;
} zp_bsp_builder;

/* Call zp_bsp_builder_end even if this fails. That gives the finished tree if all went `ok`. */
bool zp_bsp_builder_begin(zp_bsp_builder *builder, const zp_scene *scene,
                          const zp_renderer_desc *desc, zp_error *error);
zp_bsp *zp_bsp_builder_end(zp_bsp_builder *builder, bool ok);

bool zp_bsp_add_node(zp_bsp_builder *builder, zp_plane plane, size_t depth, uint32_t *id);
bool zp_bsp_store(zp_bsp_builder *builder, zp_fragment *fragment);
zp_fragment *zp_bsp_new_part(zp_bsp_builder *builder, const zp_fragment *whole);
void zp_bsp_free_fragment(zp_bsp_builder *builder, zp_fragment *fragment);
bool zp_bsp_new_vertex(zp_bsp_builder *builder, zp_vertex from, zp_vertex to, double t,
                       zp_vertex *vertex);

bool zp_bsp_append(zp_bsp_builder *builder, zp_fragment_list *list, zp_fragment *fragment);
/* Leaves it empty. */
void zp_bsp_free_list(zp_fragment_list *list);

#endif
