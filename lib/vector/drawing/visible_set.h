/* What can be seen in one view: the map of cells, and the surfaces that show in them. */
#ifndef ZP_VECTOR_DRAWING_VISIBLE_SET_H
#define ZP_VECTOR_DRAWING_VISIBLE_SET_H

#include <zpaint/vector.h>

#include "core/view/paint.h"
#include "vector/visible/map.h"

enum { ZP_ALPHA = 3, ZP_CHANNELS }; /* of a zp_rgba */

/* A shape of one colour, or one triangle of a shape whose colour varies. */
typedef struct zp_surface {
    uint32_t shape;
    uint32_t paint;       /* in `paints`, or ZP_NONE if it has one colour */
    zp_color color;       /* then this one */
    zp_depth_plane depth; /* see zp_visible_set */
} zp_surface;

typedef struct zp_visible_set {
    zp_view view;
    zp_drawing_desc desc;
    bool edges, dash_hidden; /* as asked for; the view itself has neither */
    bool hides_nothing;

    zp_map map; /* its layers are surfaces */
    ZP_ARRAY(zp_surface) surfaces;
    ZP_ARRAY(zp_paint) paints;
    size_t visible_faces;

    /* For each shape, unless the back end compares depths. Its place in the painter's order then
     * stands in for its nearness, so that lines come out as wrongly as they do in pixels. */
    uint32_t *ranks;
} zp_visible_set;

/* Free it even after a failure. */
bool zp_visible_set_init(zp_visible_set *visible, const zp_renderer *renderer,
                         const zp_view_desc *view, const zp_drawing_desc *desc, zp_error *error);
void zp_visible_set_free(zp_visible_set *visible);

/* A BSP tree of more fragments than this is not worth building for one drawing. */
size_t zp_modest_fragment_budget(const zp_scene *scene);

static inline const zp_surface *zp_cell_layer(const zp_visible_set *visible, const zp_cell *cell,
                                              uint32_t layer)
{
    return &visible->surfaces.items[visible->map.layers.items[cell->first_layer + layer]];
}

/* Fills an empty `list`, in which a piece's `fragment` is the number of its triangle. It takes over
 * the points of `order`, so that only the pieces that are cut need new ones. */
bool zp_make_fill_pieces(const zp_view *view, bool colored, zp_draw_list *order, zp_draw_list *list,
                         zp_error *error);

#endif
