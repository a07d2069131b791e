/* From a scene's marks and edges to one view's sprites. */
#ifndef ZP_CORE_VIEW_MAKE_SPRITES_H
#define ZP_CORE_VIEW_MAKE_SPRITES_H

#include "core/view/sprites.h"

bool zp_view_make_sprites(zp_view *view, bool wireframe, zp_error *error);

/* How far a line, point or label goes from its vertices, in pixels each way. */
bool zp_measure_mark(const zp_scene *scene, const zp_view_desc *desc, const zp_mark *mark,
                     zp_vec2 *reach, zp_error *error);

double zp_label_size(const zp_view *view, const zp_mark *mark); /* in samples */

#endif
