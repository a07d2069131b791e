/* Options that a command takes, but that do nothing with the back ends or output chosen. */
#ifndef ZPAINT_UNUSED_OPTIONS_H
#define ZPAINT_UNUSED_OPTIONS_H

#include "options.h"

/* One warning for each. The options have been settled. */
void warn_of_unused_options(const command_options *options);

#endif
