/* Some bugs only move the lines where faces cross by a pixel or two, as a convention may. But if a
 * buggy z-buffer draws a picture to the very pixel, and a right one does not, that is no chance. */
#ifndef ZP_ANALYSIS_GRADE_EXACT_MATCH_H
#define ZP_ANALYSIS_GRADE_EXACT_MATCH_H

#include "analysis/grade/buggy_zbuffer.h"
#include "analysis/grade/marking.h"

/* For a picture that is within the reference's tolerances. If one of `zbuffers` matches it, this
 * sets `bug` and marks the pixels at which a right z-buffer differs. */
bool zp_match_exactly(const zp_buggy_zbuffers *zbuffers, zp_marking *marking, zp_bug *bug,
                      zp_error *error);

#endif
