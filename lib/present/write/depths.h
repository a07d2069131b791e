/* Depth buffers as raw numbers. */
#ifndef ZP_PRESENT_WRITE_DEPTHS_H
#define ZP_PRESENT_WRITE_DEPTHS_H

#include <zpaint/write.h>

/* `depths` has the top row first. `format` is PFM, or CSV with a line for each row. */
bool zp_save_depths(const float *depths, int width, int height, const char *path, zp_format format,
                    zp_error *error);

#endif
