/* Options that a command takes, but that do nothing with the back ends, output or scene. */
#ifndef ZPAINT_UNUSED_OPTIONS_H
#define ZPAINT_UNUSED_OPTIONS_H

#include "options.h"

/* One warning for each. The options have been resolved. */
void warn_of_unused_options(const command_options *options);
/* The same for those that find nothing to act on in this scene. */
void warn_of_options_unused_in(const command_options *options, const zp_scene *scene);

/* Warns of those of the options "a|b" that were given, each only once. Call it on the main thread.
 */
void warn_unused(const command_options *options, const char *names, const char *reason);

#endif
