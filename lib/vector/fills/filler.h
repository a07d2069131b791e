/* What the steps from the cells of a map to filled paths share. fills.c runs them. */
#ifndef ZP_VECTOR_FILLS_FILLER_H
#define ZP_VECTOR_FILLS_FILLER_H

#include "vector/drawing/drawing.h"
#include "vector/drawing/visible_set.h"

/* Cells that are painted together. The keys are the caller's. */
typedef struct zp_region {
    const zp_keyed *cells;
    size_t count;
} zp_region;

typedef struct zp_filler {
    const zp_visible_set *visible;
    zp_drawing *drawing;
    zp_transparency_group *group; /* the one in hand */
    zp_path_builder builder;
    zp_corner_array corners;
    zp_color *colors; /* of each cell, or the mean if it varies there; 0 where nothing is filled */
} zp_filler;

static inline const zp_cell *zp_region_cell(const zp_filler *filler, zp_region region, size_t i)
{
    return &filler->visible->map.cells.items[region.cells[i].item];
}

/* As it is painted, which in a transparency group is opaque. */
zp_rgba zp_fill_color(const zp_filler *filler, const zp_cell *cell, zp_vec2 point);

/* Appends the outline of a region to the drawing's paths. */
bool zp_trace_region(zp_filler *filler, zp_region region, zp_path *path, zp_error *error);

/* Appends one path, or a few if it is huge, in the colour that is the cells' key. */
bool zp_add_flat(zp_filler *filler, zp_region region, zp_item_array *items, zp_error *error);
bool zp_cells_look_alike(const zp_visible_set *visible, const zp_cell *a, const zp_cell *b);
/* The same for cells that look alike. */
uint32_t zp_hash_layers(const zp_visible_set *visible, const zp_cell *cell);

bool zp_add_fills(const zp_visible_set *visible, zp_drawing *drawing, zp_error *error);

/* For cells with the same layers. False in `*varies` if one colour will do: it adds nothing then.
 * Either way it notes their mean colour. */
bool zp_add_gradients(zp_filler *filler, zp_region region, bool *varies, zp_error *error);
/* Whether a cell shows smooth light on a small, opaque triangle of one material. */
bool zp_suits_bands(const zp_visible_set *visible, const zp_cell *cell);
/* For all such cells. It notes their colours too. */
bool zp_add_bands(zp_filler *filler, zp_region region, zp_error *error);
/* For all the cells that show a texture; it sorts them, with room for as many again after them. */
bool zp_add_images(zp_filler *filler, zp_keyed *cells, size_t count, zp_error *error);
/* Adds transparency groups to the drawing, and gives each cell the alpha of its own. */
void zp_choose_groups(const zp_visible_set *visible, zp_drawing *drawing, uint8_t *alphas);
bool zp_add_undercoat(zp_filler *filler, zp_error *error);

/* The pixels where a stroke under a border between two tones could stick out from under the faces.
 */
typedef struct zp_silhouette_mask {
    uint8_t *bits;
    int width, height;
} zp_silhouette_mask;

/* `bare` is all that no opaque fill covers. Free `bits` even after a failure. */
bool zp_silhouette_mask_init(zp_silhouette_mask *mask, zp_filler *filler, zp_region bare,
                             zp_error *error);

/* Adds a stroke along a fill's half of its borders; its neighbours see to the rest. */
bool zp_add_seams(zp_filler *filler, const zp_silhouette_mask *mask, const zp_item *fill,
                  zp_error *error);

#endif
