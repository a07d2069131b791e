/* What the figures that show error maps have in common. */
#ifndef ZP_PRESENT_FIGURE_ERROR_MAP_H
#define ZP_PRESENT_FIGURE_ERROR_MAP_H

#include <zpaint/figure.h>

bool zp_add_error_map_keys(zp_sheet *sheet, const zp_comparison *comparison, zp_error *error);

/* Those that the view invites are listed even with no pixels, so that a legend holds still. */
bool zp_is_cause_listed(const zp_comparison *comparison, zp_cause cause);

void zp_title_panel(zp_panel *panel, const zp_backend *backend);
zp_image *zp_faded_copy(const zp_image *picture, zp_color background, zp_error *error);

#endif
