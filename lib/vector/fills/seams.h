/* Strokes under the borders between the undercoat's tones. */
#ifndef ZP_VECTOR_FILLS_SEAMS_H
#define ZP_VECTOR_FILLS_SEAMS_H

#include "vector/fills/filler.h"

/* The pixels where such a stroke could stick out from under the faces. Start from {0}. */
typedef struct zp_silhouette_mask {
    uint8_t *bits;
    int width, height;
} zp_silhouette_mask;

/* `bare` is all that no opaque fill covers. Free the mask even after a failure. */
bool zp_silhouette_mask_init(zp_silhouette_mask *mask, zp_filler *filler, zp_region bare,
                             zp_error *error);
void zp_silhouette_mask_free(zp_silhouette_mask *mask);

/* Adds a stroke along a fill's half of its borders; its neighbours see to the rest. */
bool zp_add_seams(zp_filler *filler, const zp_silhouette_mask *mask, const zp_item *fill,
                  zp_error *error);

#endif
