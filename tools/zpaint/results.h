/* What `compare` and `explain` found, for people and for scripts. */
#ifndef ZPAINT_RESULTS_H
#define ZPAINT_RESULTS_H

#include "core/scene/scene.h"
#include "json.h"
#include "scenes.h"

typedef struct compare_results {
    const command_options *options;
    renderer_set *set;
    zp_comparison *comparison;
    const zp_tie_info *ties;
} compare_results;

/* "1,200 intersection, 34 cycle" */
const char *causes_text(const zp_verdict *verdict);
/* The painter's three causes, and any other that has pixels. */
json_t *causes_json(const zp_verdict *verdict);

/* "12 faces, across gaps of up to 0.0005" */
const char *ties_text(const zp_tie_info *ties);
json_t *ties_json(const zp_tie_info *ties);

void print_comparison_table(const compare_results *results);
json_t *comparison_json(const compare_results *results);
bool save_comparison_csv(const compare_results *results, const char *path, zp_error *error);

typedef struct explain_results {
    const command_options *options;
    const zp_explanation *explanation;
    const zp_pixel_history *history; /* NULL without --pixel */
} explain_results;

void print_explanation(const explain_results *results);
json_t *explanation_json(const explain_results *results);

#endif
