/* Outlines only, with nothing hidden: the picture before any of the algorithms. */
#include "backends/backends.h"
#include "core/view/draw_list.h"

/* For a back end that hides nothing, the view makes a sprite of every edge. */
static bool order(const void *state, const zp_view *view, zp_draw_list *list, zp_error *error)
{
    (void)state;
    return zp_draw_list_add_sprites(list, view, error);
}

const zp_backend zp_wireframe_backend = {
    .name = "wireframe",
    .title = "Wireframe",
    .hides_nothing = true,
    .order = order,
};
