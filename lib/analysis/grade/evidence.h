/* What a sample of a picture's wrong pixels show, and what can be read from that directly. */
#ifndef ZP_ANALYSIS_GRADE_EVIDENCE_H
#define ZP_ANALYSIS_GRADE_EVIDENCE_H

#include "analysis/grade/buggy_zbuffer.h"
#include "analysis/grade/marking.h"

enum { ZP_MAX_CLUES = 256 };

typedef struct zp_clue {
    zp_pixel pixel;
    const zp_grid_triangle *shown, *expected; /* NULL: the background */
    bool foreign;                             /* what is shown is not in the scene there */
} zp_clue;

typedef struct zp_evidence {
    zp_clue clues[ZP_MAX_CLUES];
    size_t count;
} zp_evidence;

/* Where no background should show, it also takes the marking's background from the wrong pixels. */
void zp_gather_evidence(zp_marking *marking, zp_evidence *evidence);

void zp_list_mixups(const zp_marking *marking, const zp_evidence *evidence, zp_grade *grade);

/* Thin lines along the seams of a surface, through which what is behind it shows. */
bool zp_shows_cracks(const zp_marking *marking, const zp_evidence *evidence);

/* A program chooses the origin and the unit of its depth. These two find the ones that would give
 * the evidence, and are false if there are none. */
bool zp_fit_cleared_depth(const zp_triangle_grid *grid, const zp_evidence *evidence,
                          zp_buggy_zbuffer *fitted);
/* `form` is ZP_FORM_FLOORED or ZP_FORM_NEARNESS_FLOORED. The evidence only says that the unit is
 * wider than some gaps, so each of several ranges above those gives a fit. */
enum { ZP_UNIT_RANGES = 4 };
bool zp_fit_truncated_depth(const zp_triangle_grid *grid, const zp_evidence *evidence,
                            zp_bug_form form, int range, zp_buggy_zbuffer *fitted);

#endif
