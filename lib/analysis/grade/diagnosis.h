/* Finding the buggy z-buffer that would have drawn a wrong picture. */
#ifndef ZP_ANALYSIS_GRADE_DIAGNOSIS_H
#define ZP_ANALYSIS_GRADE_DIAGNOSIS_H

#include "analysis/grade/evidence.h"

/* Where a buggy z-buffer draws what no right one could. */
typedef struct zp_symptoms {
    bool known; /* they are found when first needed */
    zp_pixel_list sample;
    double pixels; /* about how many there are in all */
} zp_symptoms;

/* Those of one reference. */
typedef struct zp_candidates {
    zp_buggy_zbuffers zbuffers;
    zp_symptoms *symptoms; /* of each */
} zp_candidates;

/* Free them even after a failure. */
bool zp_candidates_init(zp_candidates *candidates, const zp_triangle_grid *grid, zp_error *error);
void zp_candidates_free(zp_candidates *candidates);

/* Sets the grade's `bug` and `also_fits`. The bug is ZP_BUG_UNKNOWN if no z-buffer fits. */
bool zp_diagnose(zp_candidates *candidates, const zp_marking *marking, const zp_evidence *evidence,
                 bool screen_space, zp_grade *grade, zp_error *error);

#endif
