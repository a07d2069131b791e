/* Translucent samples, stacked up in any order and then blended from far to near: an A-buffer
 * (Carpenter, 1984). It takes one row at a time, so any number of layers fits. */
#ifndef ZP_CORE_RASTER_A_BUFFER_H
#define ZP_CORE_RASTER_A_BUFFER_H

#include "core/raster/bands.h"

/* A layer that is no shape of the scene: for each sample of a band, row by row, a premultiplied
 * colour and, unless that is 0, a nearness. On a tie it covers shapes and earlier veils. */
typedef struct zp_veil {
    uint32_t *colors;
    double *nearness;
} zp_veil;

typedef ZP_ARRAY(zp_veil) zp_veils;

typedef struct zp_stack_rules {
    /* Fills in one row of the band, which is what translucent samples must be in front of. */
    void (*backdrop)(const void *context, const zp_band *band, int y, zp_backdrop *row);
    /* What becomes of a nearness before it is compared; may be NULL. */
    double (*stored)(const void *context, double nearness);
    const void *context;
    const zp_veils *veils; /* may be NULL */
} zp_stack_rules;

/* A `backdrop` rule for an array that holds the band's area row by row. */
void zp_copy_backdrop_row(const void *backdrop, const zp_band *band, int y, zp_backdrop *row);

/* Blends all the band's translucent pieces over what it holds. */
bool zp_blend_in_depth_order(zp_band *band, const zp_stack_rules *rules, zp_error *error);

#endif
