/* The size in a demo's name. */
#ifndef ZP_CORE_DEMOS_SIZE_H
#define ZP_CORE_DEMOS_SIZE_H

#include <zpaint/base.h>

/* Reads "5000", "100k" or "2M". A size past every limit comes out as one that is still past it. */
bool zp_read_demo_size(const char *text, size_t *triangles);

#endif
