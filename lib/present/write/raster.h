/* The image encoders, and the byte order that they share. */
#ifndef ZP_PRESENT_WRITE_RASTER_H
#define ZP_PRESENT_WRITE_RASTER_H

#include <zpaint/write.h>

/* Both write four bytes a pixel at most. zp_pack_rgb lays the pixels over white, and spills one
 * byte past the last. */
void zp_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *bytes);
void zp_pack_rgba(const uint32_t *pixels, size_t count, uint8_t *bytes);

bool zp_encode_png(const zp_image *image, double dpi, FILE *stream, zp_error *error);

#endif
