/* Writing a file whole or not at all. */
#ifndef ZP_PRESENT_WRITE_OUTPUT_H
#define ZP_PRESENT_WRITE_OUTPUT_H

#include <stdio.h>

#include <cairo.h>
#include <zpaint/base.h>

/* A file that takes its name only once it is complete. Until then a failure, a signal or a crash
 * leaves nothing behind, and an existing file as it was. The new file keeps the old one's
 * permissions, and a symbolic link is followed. A pipe, a device and "-" (standard output) are
 * written directly. */
typedef struct zp_output zp_output;

zp_output *zp_output_open(const char *path, zp_error *error);
/* Do not close it. Writes need no checks, since committing reports any that failed. */
FILE *zp_output_stream(zp_output *output);
/* A cairo_write_func_t whose closure is a zp_output. */
cairo_status_t zp_output_write(void *closure, const unsigned char *bytes, unsigned count);

/* Both free `output`, also on failure. */
bool zp_output_commit(zp_output *output, zp_error *error);
void zp_output_discard(zp_output *output); /* accepts NULL */

/* Whether `path` could be written; ask before long work. It changes nothing. */
bool zp_output_check(const char *path, zp_error *error);

#endif
