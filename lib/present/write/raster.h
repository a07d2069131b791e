/* The image encoders, and the byte order that they share. */
#ifndef ZP_PRESENT_WRITE_RASTER_H
#define ZP_PRESENT_WRITE_RASTER_H

#include <arpa/inet.h>
#include <string.h>

#include <zpaint/write.h>

static inline void zp_store_big_endian(uint32_t value, uint8_t *bytes)
{
    const uint32_t ordered = htonl(value);
    memcpy(bytes, &ordered, sizeof ordered);
}

/* Both write four bytes a pixel at most. zp_pack_rgb lays the pixels over white, and spills one
 * byte past the last. */
void zp_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *bytes);
void zp_pack_rgba(const uint32_t *pixels, size_t count, uint8_t *bytes);

bool zp_encode_png(const zp_image *image, double dpi, FILE *stream, zp_error *error);

/* As zp_image_save. The caller checks the stream for errors. */
bool zp_image_encode(const zp_image *image, FILE *stream, const zp_encode_desc *desc,
                     zp_error *error);

/* The smallest part of `image` that holds every pixel which is not `background`, or all of a blank
 * image. It shares the pixels, so it is not to be destroyed. */
zp_image zp_image_crop(const zp_image *image, zp_color background);

#endif
