/* Pictures that other programs wrote. */
#ifndef ZP_CORE_LOAD_PICTURE_H
#define ZP_CORE_LOAD_PICTURE_H

#include <zpaint/base.h>

/* PNG, JPEG, BMP or PPM, binary or plain, known by its content. What is not one of those, or is
 * damaged, is a ZP_ERROR_INPUT whose message has "it" for the picture. */
zp_image *zp_decode_picture(const void *bytes, size_t size, zp_error *error);

/* From the header alone. False if there is none that can be read. */
bool zp_picture_size(const void *bytes, size_t size, int *width, int *height);

/* For a BMP or JPEG with this size in its header. stb_image would make up the missing rows. */
bool zp_picture_is_cut_short(const void *bytes, size_t size, int width, int height);

#endif
