/* The edges that give a body its shape: rims, silhouettes, creases, and borders between colours. */
#ifndef ZP_VECTOR_STROKES_FEATURE_EDGES_H
#define ZP_VECTOR_STROKES_FEATURE_EDGES_H

#include "core/base/clipping.h"
#include "vector/strokes/wings.h"

/* Part of the segment between two vertices, with all the polygons that meet there. */
typedef struct zp_winged_edge {
    uint32_t ends[2];
    zp_interval part;
    const uint32_t *polygons;
    size_t polygon_count;
    zp_line_role role;
} zp_winged_edge;

typedef bool zp_edge_visitor(void *user, const zp_winged_edge *edge, zp_error *error);

/* Where edges of the mesh overlap, each is visited. */
bool zp_visit_feature_edges(const zp_line_rule *rule, zp_edge_visitor *visit, void *user,
                            zp_error *error);

#endif
