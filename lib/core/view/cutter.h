/* Cutting pieces in two on the screen, without cracks.
 *
 * A cut puts a new vertex on an edge. The polygon on the other side of that edge must get it too,
 * or the two would be rounded to the sample grid differently, and the background would show through
 * the T-junction. So a cutter remembers where each edge was divided. */
#ifndef ZP_CORE_VIEW_CUTTER_H
#define ZP_CORE_VIEW_CUTTER_H

#include "core/view/draw_list.h"

typedef struct zp_divided_edge {
    zp_vec2 from, to, at;
} zp_divided_edge;

/* Start from {0}. */
typedef struct zp_cutter {
    zp_draw_list outlines; /* holds the vertices of all pieces and parts */
    ZP_ARRAY(zp_divided_edge) edges;
    uint32_t *slots; /* a hash table of their numbers + 1 */
    size_t slot_count;
    ZP_ARRAY(zp_vec2) ring, ends; /* scratch */
} zp_cutter;

/* Cuts a piece of `outlines` along a line: parts[0] is where the half plane is negative. A vertex
 * whose value is within `thickness` of 0 goes to both parts. */
bool zp_cut_piece(zp_cutter *cutter, zp_piece whole, zp_half_plane line, double thickness,
                  zp_piece parts[2], zp_error *error);

/* Appends a piece of `outlines` to `list`, with the vertices that cuts have put on its edges. */
bool zp_cutter_copy(zp_cutter *cutter, zp_piece piece, zp_draw_list *list, zp_error *error);

void zp_cutter_free(zp_cutter *cutter);

#endif
