/* Hidden-surface removal within one tile of the screen. */
#ifndef ZP_VECTOR_VISIBLE_BEAMS_H
#define ZP_VECTOR_VISIBLE_BEAMS_H

#include "vector/visible/beam_tree.h"

/* Appends the cells of a four-cornered tile to `map`. `pieces` lists the nearest first. */
bool zp_beams_trace(zp_beams *beams, const zp_corner tile[4], const uint32_t *pieces, size_t count,
                    zp_map *map, zp_error *error);

#endif
