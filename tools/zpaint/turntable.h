/* --frames for render and compare: numbered files, or one animation. */
#ifndef ZPAINT_TURNTABLE_H
#define ZPAINT_TURNTABLE_H

#include "options.h"

/* Afterwards, `frames` is above 0 for a turntable, as it is for any GIF or WebP. */
bool resolve_turntable(command_options *options, zp_error *error);

/* In `options`, the output is this frame's and `json` is off. `view` is resolved. */
typedef bool frame_function(const command_options *options, const zp_view_desc *view, void *user,
                            zp_error *error);

/* Turns once round the scene from `view`, which is not resolved. */
bool run_turntable(const command_options *options, const zp_scene *scene, const zp_view_desc *view,
                   frame_function *draw, void *user, zp_error *error);

#endif
