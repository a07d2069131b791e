/* What the figures that show error maps have in common. */
#ifndef ZP_PRESENT_FIGURE_ERROR_MAP_H
#define ZP_PRESENT_FIGURE_ERROR_MAP_H

#include <zpaint/figure.h>

#include "core/base/rect.h"
#include "present/figure/layout.h"

bool zp_add_error_map_keys(zp_sheet *figure, const zp_comparison *comparison, zp_error *error);

/* Those that the view invites are listed even with no pixels, so that a legend holds still. */
bool zp_is_cause_listed(const zp_comparison *comparison, zp_cause cause);

const char *zp_backend_title(const zp_backend *backend);
zp_image *zp_faded_copy(const zp_image *picture, zp_color background, zp_error *error);

zp_color zp_cause_color(zp_cause cause);

/* The wrong pixels, in their causes' colours, over a faded copy of the verdict's image. Lone ones
 * get a pale halo. */
zp_image *zp_error_map(const zp_comparison *comparison, const zp_verdict *verdict, zp_error *error);
/* That map, which the panel owns, under its counts; or a message if the verdict has none. */
bool zp_error_panel(const zp_comparison *comparison, const zp_verdict *verdict,
                    zp_text_arena *texts, zp_panel *panel, zp_error *error);
/* The legend of all of a comparison's maps. Returns how many keys it has. */
enum { ZP_MAX_ERROR_KEYS = ZP_CAUSE_COUNT + 1 };
size_t zp_error_map_keys(const zp_comparison *comparison, zp_legend_key keys[ZP_MAX_ERROR_KEYS]);

/* insets.c: magnified views of the regions with most wrong pixels */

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
