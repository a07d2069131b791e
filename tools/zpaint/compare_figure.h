/* The figure of `zpaint compare`, and the size of its panels. */
#ifndef ZPAINT_COMPARE_FIGURE_H
#define ZPAINT_COMPARE_FIGURE_H

#include "results.h"

/* Turns --width into the size of a panel, which has the shape of the view so far. */
bool resolve_figure_width(command_options *options, zp_error *error);
/* Ask before any long work. */
bool comparison_figure_fits(const command_options *options, zp_error *error);

/* True if these results need panels of another size to fill --width. It then resizes `view`. */
bool refit_panels(const compare_results *results, bool may_grow, zp_view_desc *view);

bool save_comparison_figure(const compare_results *results, zp_error *error);

#endif
