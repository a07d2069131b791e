/* Reducing a picture to a table of colours. */
#ifndef ZP_PRESENT_WRITE_PALETTE_H
#define ZP_PRESENT_WRITE_PALETTE_H

#include <zpaint/base.h>

enum { ZP_PALETTE_SIZE = 256 };

typedef struct zp_palette {
    uint8_t colors[ZP_PALETTE_SIZE][3]; /* red, green, blue */
    size_t count;
} zp_palette;

/* Lays `image` over white. `indices` gets an entry of the palette for each pixel, row by row. */
bool zp_make_palette(const zp_image *image, zp_palette *palette, uint8_t *indices, zp_error *error);

#endif
