/* Finding the wrong pixels of one frame. */
#ifndef ZP_ANALYSIS_COMPARE_MISTAKES_H
#define ZP_ANALYSIS_COMPARE_MISTAKES_H

#include <zpaint/compare.h>

#include "analysis/compare/truth.h"

/* The verdict's `backend` drew `shown` and `layers`, which is NULL if the truth's are. Sets
 * `wrong_pixels`, and `expected` unless that is NULL. */
bool zp_find_mistakes(const zp_truth *truth, const zp_layers *layers, zp_verdict *verdict,
                      zp_error *error);

#endif
