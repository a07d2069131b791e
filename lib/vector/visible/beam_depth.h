/* For pieces that come in no true order: stacking them by depth, as a z-buffer would at every
 * point of a leaf. */
#ifndef ZP_VECTOR_VISIBLE_BEAM_DEPTH_H
#define ZP_VECTOR_VISIBLE_BEAM_DEPTH_H

#include "vector/visible/beam_tree.h"

/* True if all over a leaf, its stack hides whatever is no nearer than `depth`. */
bool zp_beam_hides(const zp_beams *beams, const zp_beam *leaf, const zp_depth_plane *depth);

/* Puts a piece that covers a leaf in its place in the stack, and cuts where that place changes. */
bool zp_beam_interleave(zp_beams *beams, uint32_t leaf, uint32_t piece, zp_error *error);

#endif
