/* Finding the wrong pixels of one frame. */
#ifndef ZP_ANALYSIS_COMPARE_MISTAKES_H
#define ZP_ANALYSIS_COMPARE_MISTAKES_H

#include <zpaint/compare.h>

#include "analysis/compare/truth.h"

/* The verdict's `backend` drew `shown` and `layers`, which is NULL if the truth's are. Sets
 * `wrong_pixels`, and `expected` unless that is NULL. */
bool zp_find_mistakes(const zp_truth *truth, const zp_layers *layers, zp_verdict *verdict,
                      zp_error *error);

/* The right picture with its edges snapped as a painter's are, which is the one that it can aim at.
 * That is the z-buffer's if `truth` finds no fault in it, and otherwise the rays' own. Free
 * `snapped` even after a failure. */
bool zp_snap_truth(const zp_truth *truth, zp_truth *snapped, zp_error *error);

#endif
