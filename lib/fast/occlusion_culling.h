/* The tuned way to paint, for any painter that can give each polygon a priority.
 *
 * A call to Cairo costs far more than finding out whether it is needed. So the rasteriser first
 * finds the polygons that nothing of a higher priority will cover, and only those are sorted and
 * filled. The picture is the same as if all had been. */
#ifndef ZP_FAST_OCCLUSION_CULLING_H
#define ZP_FAST_OCCLUSION_CULLING_H

#include "core/view/draw_list.h"
#include "fast/clusters.h"

typedef struct zp_ranking {
    zp_mesh mesh;
    const zp_clusters *clusters;
    const uint32_t *polygon_of; /* for each polygon of the mesh, the scene's; NULL: the same */
    const float *priorities;    /* the highest is painted last, and of equals the later */

    /* Pieces of sprites, which go after polygons of the same priority. */
    const zp_draw_list *extras;
    const float *extra_priorities;
} zp_ranking;

/* Fills the target's `image` and `polygons`. */
bool zp_paint_ranked(const zp_view *view, const zp_ranking *ranking, const zp_target *target,
                     zp_error *error);

#endif
