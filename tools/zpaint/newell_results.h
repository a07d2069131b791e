/* What Newell's algorithm did in a frame, for people and for scripts. */
#ifndef ZPAINT_NEWELL_RESULTS_H
#define ZPAINT_NEWELL_RESULTS_H

#include "json.h"

bool is_newell(const zp_backend *backend);

/* "pairs settled: 3 apart in x, ...; 2 swaps, 1 cut" */
const char *newell_text(const zp_newell_stats *stats);
/* "settled_by", "swaps" and "cuts" */
json_t *newell_json(const zp_newell_stats *stats);

#endif
