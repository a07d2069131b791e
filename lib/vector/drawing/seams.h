/* Strokes under the borders between the undercoat's tones. */
#ifndef ZP_VECTOR_DRAWING_SEAMS_H
#define ZP_VECTOR_DRAWING_SEAMS_H

#include "vector/drawing/fills.h"

/* The pixels where such a stroke could stick out from under the faces. Start from {0}. */
typedef struct zp_shore {
    uint8_t *bits;
    int width, height;
} zp_shore;

/* `bare` is all that no opaque fill covers. Free the shore even after a failure. */
bool zp_shore_find(zp_shore *shore, zp_filler *filler, zp_region bare, zp_error *error);
void zp_shore_free(zp_shore *shore);

/* Adds a stroke along a fill's half of its borders; its neighbours see to the rest. */
bool zp_add_seams(zp_filler *filler, const zp_shore *shore, const zp_item *fill, zp_error *error);

#endif
