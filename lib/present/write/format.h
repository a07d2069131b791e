/* The formats that can be written. */
#ifndef ZP_PRESENT_WRITE_FORMAT_H
#define ZP_PRESENT_WRITE_FORMAT_H

#include <zpaint/write.h>

/* From a name such as "png", or from a path's extension, in any letter case. */
zp_format zp_format_named(const char *name);
zp_format zp_format_of(const char *path);
const char *zp_format_name(zp_format format);
bool zp_format_is_vector(zp_format format);
bool zp_format_is_animated(zp_format format);

#endif
