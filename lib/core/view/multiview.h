/* Several standard views of a scene on one sheet: at one scale, and in line with each other. */
#ifndef ZP_CORE_VIEW_MULTIVIEW_H
#define ZP_CORE_VIEW_MULTIVIEW_H

#include <zpaint/scene.h>

typedef struct zp_standard_views {
    zp_standard_view items[ZP_FROM_ISO]; /* each at most once */
    size_t count;
    /* A view goes on the far side of the front one, as in Europe, not on the side that it is from.
     */
    bool first_angle;
} zp_standard_views;

typedef struct zp_placed_view {
    zp_view_desc view; /* resolved */
    int x, y;          /* of its top left corner on the sheet */
} zp_placed_view;

/* Fills `placed` in the order of `views`. `sheet` is resolved but for its camera and `rotate`. Of
 * the camera, only `up` counts, and `ortho_height`, which is then that of the whole sheet. */
bool zp_lay_out_views(const zp_scene *scene, const zp_view_desc *sheet,
                      const zp_standard_views *views, zp_placed_view *placed, zp_error *error);

#endif
