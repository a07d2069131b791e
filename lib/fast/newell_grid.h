/* A shortcut for Newell's algorithm, nearly all of whose tests are of pieces that are far apart on
 * the screen. A grid lists the pieces over each of its cells, so that P meets only its neighbours.
 * The order and the cuts are the plain version's. */
#ifndef ZP_FAST_NEWELL_GRID_H
#define ZP_FAST_NEWELL_GRID_H

#include "algorithms/newell.h"

/* zp_newell_resolve, with that shortcut if the list is long. */
bool zp_newell_resolve_by_grid(zp_newell *list, zp_draw_list *order);

#endif
