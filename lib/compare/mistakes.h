/* Finding the wrong pixels of one frame. */
#ifndef ZP_COMPARE_MISTAKES_H
#define ZP_COMPARE_MISTAKES_H

#include <zpaint/compare.h>

#include "compare/truth.h"

/* The verdict's `backend` drew `shown` and `layers`, which is NULL if the truth's are. Sets
 * `wrong_pixels`, and `expected` unless that is NULL. */
bool zp_find_mistakes(const zp_truth *truth, const zp_layers *layers, zp_verdict *verdict,
                      zp_error *error);

/* Where rounding leaves a choice of polygons, takes the one that scan conversion gives. That is the
 * picture which a painter can aim at. */
bool zp_snap_truth(zp_truth *truth, zp_error *error);

#endif
