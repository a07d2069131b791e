/* A view as options to paste, which give the very same picture. */
#ifndef ZPAINT_VIEW_OPTIONS_H
#define ZPAINT_VIEW_OPTIONS_H

#include "option_table.h"
#include "text.h"

/* The size and camera of a resolved view, and every typed option that changes the picture. */
const char *redraw_options_text(const command_options *options, const zp_view_desc *view);
/* The same for a view that is no longer as it was typed, as in the window: its style is given as
 * far as it differs from the scene's own. */
const char *view_options_text(const command_options *options, const zp_scene *scene,
                              const zp_view_desc *view);

/* For an option that fills a field of the view: where that is, and the value that would fill it as
 * `view` has it. */
size_t view_offset(const option_spec *spec);
const char *view_value(const option_spec *spec, const zp_view_desc *view);

/* Appends a space, unless `to` is empty, and `word`, quoted for a shell if it needs to be. */
void append_shell_word(scratch_text *to, const char *word);
/* The command line, as it could be typed again. */
const char *command_text(const command_options *options);

#endif
