/* Magnifying part of a picture. The camera stays as it is, and so does every sort key. */
#ifndef ZP_CORE_VIEW_ZOOM_H
#define ZP_CORE_VIEW_ZOOM_H

#include <zpaint/context.h>

#include "core/view/view.h"

#define ZP_MAX_ZOOM 1e6

/* `desc` has a resolved camera. */
bool zp_check_zoom(const zp_view_desc *desc, zp_error *error);

/* What comes to the middle of such a view's picture, as in zp_zoom's `offset`. */
zp_vec2 zp_zoom_offset(const zp_view_desc *desc);

/* The view that shows `area` of a resolved view's picture, at `scale` times its size. Lines and
 * labels keep their size in pixels. */
zp_view_desc zp_view_of_area(const zp_view_desc *desc, zp_area area, double scale);

#endif
