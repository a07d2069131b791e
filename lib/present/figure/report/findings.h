/* A verdict's worst mistakes, for the report's script. */
#ifndef ZP_PRESENT_FIGURE_REPORT_FINDINGS_H
#define ZP_PRESENT_FIGURE_REPORT_FINDINGS_H

#include <jansson.h>

#include "analysis/compare/tally.h"

/* Each has its sentences, its faces' outlines, and which of the verdict's `pairs` are part of it.
 */
json_t *zp_findings_json(const zp_comparison *comparison, size_t verdict, const zp_tallies *pairs,
                         zp_error *error);

#endif
