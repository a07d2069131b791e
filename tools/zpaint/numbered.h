/* Names for a series of files, such as frame-%03d.png. */
#ifndef ZPAINT_NUMBERED_H
#define ZPAINT_NUMBERED_H

#include "text.h"

/* Whether the path holds %d, or %0Nd with one digit N. Any other % is part of the name. */
bool is_numbered(const char *path);
/* With `number` in the place of the last of those. */
const char *numbered_path(const char *path, size_t number);

#endif
