/* What the figures that show error maps have in common. */
#ifndef ZP_PRESENT_FIGURE_ERROR_MAP_H
#define ZP_PRESENT_FIGURE_ERROR_MAP_H

#include <zpaint/figure.h>

#include "core/base/rect.h"
#include "present/figure/layout.h"
#include "present/text/verdicts.h"

/* In print, only for the causes that occur. */
bool zp_add_error_map_keys(zp_sheet *figure, const zp_comparison *comparison, zp_error *error);

/* Those that the view invites are listed even with no pixels, so that a legend holds still. */
bool zp_is_cause_listed(const zp_comparison *comparison, zp_cause cause);

/* Pale grey; the background fades to white, whatever its lightness. */
uint32_t zp_faded_pixel(uint32_t pixel, zp_color background);
zp_image *zp_faded_copy(const zp_image *picture, zp_color background, zp_error *error);

zp_color zp_cause_color(zp_cause cause);

/* The wrong pixels, in their causes' colours, over a faded copy of the verdict's image. Lone ones
 * get a pale halo. */
zp_image *zp_error_map(const zp_comparison *comparison, const zp_verdict *verdict, zp_error *error);
/* Only the wrong pixels and their halos, on an image of the view's size. */
void zp_mark_wrong_pixels(zp_image *map, const zp_verdict *verdict);
/* A panel with the counts that go over that map, or with a message if the verdict has none. */
zp_panel zp_error_panel_label(const zp_comparison *comparison, const zp_verdict *verdict,
                              zp_text_arena *texts);
/* The same with the map, which the panel owns. */
bool zp_error_panel(const zp_comparison *comparison, const zp_verdict *verdict,
                    zp_text_arena *texts, zp_panel *panel, zp_error *error);
/* The legend of all of a comparison's maps. Returns how many keys it has. */
enum { ZP_MAX_ERROR_KEYS = ZP_CAUSE_COUNT + 1 };
size_t zp_error_map_keys(const zp_comparison *comparison, zp_legend_key keys[ZP_MAX_ERROR_KEYS]);

#endif
