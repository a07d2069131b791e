/* The pixels of an image. */
#ifndef ZP_CORE_BASE_IMAGE_H
#define ZP_CORE_BASE_IMAGE_H

#include <zpaint/base.h>

static inline uint32_t *zp_image_at(const zp_image *image, int x, int y)
{
    return &image->pixels[(size_t)y * image->stride + (size_t)x];
}

/* For an image that a caller may have filled in. */
bool zp_check_image(const zp_image *image, zp_error *error);

/* To transparent. What lies between its rows is left alone. */
void zp_image_clear(const zp_image *image);

#endif
