/* Outlines only, with nothing hidden: the picture before any of the algorithms. */
#include "algorithms/algorithms.h"

/* For a back end that hides nothing, the view makes a line of every edge. Those shapes come after
 * the polygons, which are left out. */
bool zp_wireframe_order(const zp_view *view, zp_draw_list *list, zp_error *error)
{
    return zp_draw_list_add_sprites(list, view, error);
}
