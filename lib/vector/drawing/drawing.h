/* What a drawing holds: items, to be painted in order. */
#ifndef ZP_VECTOR_DRAWING_DRAWING_H
#define ZP_VECTOR_DRAWING_DRAWING_H

#include <zpaint/vector.h>

#include "core/scene/labels.h"
#include "core/view/multiview.h"
#include "vector/visible/paths.h"

/* XML parsers refuse an attribute of ten million bytes. */
enum { ZP_MAX_EDGES_A_PATH = 200000 };

typedef enum zp_item_kind {
    ZP_ITEM_FILL,
    ZP_ITEM_GRADIENT,
    ZP_ITEM_IMAGE,
    ZP_ITEM_STROKE,
    ZP_ITEM_DASHES,
    ZP_ITEM_LABEL, /* its path is one point: the middle of its ink */
} zp_item_kind;

typedef struct zp_item {
    zp_item_kind kind;
    zp_color color;
    zp_path path;
    zp_path clip;     /* with no runs, there is none */
    float size;       /* a stroke's width or a label's font size */
    uint32_t content; /* which gradient, image or label */
} zp_item;

typedef ZP_ARRAY(zp_item) zp_item_array;

typedef struct zp_linear_gradient {
    zp_vec2 ends[2];
    zp_color colors[2];
} zp_linear_gradient;

typedef struct zp_placed_image {
    zp_image *image;
    zp_area area;
} zp_placed_image;

/* In painting order. See fills/undercoat.c. */
typedef enum zp_fill_pass {
    ZP_SEAMS,
    ZP_UNDERCOAT,
    ZP_SMOOTH_UNDERCOAT,
    ZP_FILLS,
    ZP_PASS_COUNT
} zp_fill_pass;

enum { ZP_OPAQUE_ALPHA = 255, ZP_MAX_GROUPS = 16 };

/* Items that are painted as a group, which has an alpha of its own. See
 * fills/transparency_groups.c. */
typedef struct zp_transparency_group {
    uint8_t alpha;
    zp_item_array passes[ZP_PASS_COUNT];
} zp_transparency_group;

typedef struct zp_placed_drawing {
    zp_drawing *drawing;
    int x, y;
} zp_placed_drawing;

struct zp_drawing {
    zp_drawing_info info;
    zp_color background;
    bool flattened;
    zp_extent stroke_extent; /* with their widths */

    zp_transparency_group groups[ZP_MAX_GROUPS]; /* no two overlap; the first is opaque */
    size_t group_count;
    zp_item_array strokes;
    zp_path_store paths;
    ZP_ARRAY(zp_linear_gradient) gradients;
    ZP_ARRAY(zp_placed_image) images;
    zp_label_list labels;
    ZP_ARRAY(zp_placed_drawing) views; /* of a sheet, which has only a background of its own */
};

/* `sheet` is resolved, and gives the size and the background. */
zp_drawing *zp_drawing_of_views(const zp_renderer *renderer, const zp_view_desc *sheet,
                                const zp_placed_view *views, size_t count,
                                const zp_drawing_desc *desc, zp_error *error);

/* The strokes, and `with_fills` all that is under them. */
bool zp_drawing_draw_parts(const zp_drawing *drawing, bool with_fills, cairo_t *cr,
                           zp_error *error);

/* Leaves out an item whose path is empty. */
static inline bool zp_add_item(zp_item_array *items, zp_item item, zp_error *error)
{
    return item.path.run_count == 0 || ZP_PUSH(*items, item, error);
}

#endif
