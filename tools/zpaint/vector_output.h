/* Pictures as paths, for render and compare. */
#ifndef ZPAINT_VECTOR_OUTPUT_H
#define ZPAINT_VECTOR_OUTPUT_H

#include "options.h"

/* True if render's picture comes from paths, unless its back end has only pixels to give. */
bool wants_paths(const command_options *options);

/* Writes render's output. `info` gets what is in it. */
bool render_paths(const command_options *options, const zp_renderer *renderer,
                  const zp_view_desc *view, zp_drawing_info *info, zp_error *error);

typedef struct vector_panel {
    const command_options *options;
    const zp_renderer *renderer;
    const zp_view_desc *view;
} vector_panel;

/* A zp_paint_function for a vector_panel. */
bool paint_vector_panel(cairo_t *cr, const void *user, zp_error *error);

#endif
