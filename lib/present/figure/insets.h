/* Magnified views of the regions with most wrong pixels. */
#ifndef ZP_PRESENT_FIGURE_INSETS_H
#define ZP_PRESENT_FIGURE_INSETS_H

#include <zpaint/figure.h>

#include "core/base/rect.h"
#include "present/figure/layout.h"

typedef struct zp_insets {
    zp_rect regions[ZP_MAX_INSETS]; /* the worst first; they do not overlap */
    int count, columns, gap;
} zp_insets;

/* The same regions serve every back end. There are fewer than `wanted` if they hold every error. */
bool zp_choose_insets(const zp_comparison *comparison, int wanted, zp_insets *insets,
                      zp_error *error);

/* Each region of the picture over that of the map, on which the regions are then marked. */
bool zp_make_inset_panel(const zp_insets *insets, const zp_image *picture, zp_image *map,
                         zp_panel *panel, zp_error *error);

#endif
