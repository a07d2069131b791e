/* Dashes for the hidden edges of a mesh, drawn straight into a finished picture. A sprite for each
 * dash would cost tens of frames. */
#ifndef ZP_FAST_DASHED_EDGES_H
#define ZP_FAST_DASHED_EDGES_H

#include "core/view/view.h"

/* False if the dashes would vanish in any edge that shows, so that all edges may get them. */
bool zp_dashes_need_depths(const zp_view *view);

/* `depths` are as in zp_target, or NULL if they are not needed. */
bool zp_dash_hidden_edges(const zp_view *view, const float *depths, const zp_image *image,
                          zp_error *error);

#endif
