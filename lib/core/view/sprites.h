/* Lines, points, labels and billboards, turned to face the camera. A sprite is a flat convex shape
 * with a depth plane, so every back end orders it like a polygon.
 *
 * A face draws the inner half of its own edges as part of its colour (see paint.h). Only an edge
 * with nothing beyond it, on a silhouette or a rim, needs a sprite for the outer half. */
#ifndef ZP_CORE_VIEW_SPRITES_H
#define ZP_CORE_VIEW_SPRITES_H

#include "core/view/view.h"

enum { ZP_MAX_SPRITE_CORNERS = 28 };

#define ZP_DASH_NEARNESS 1e30
#define ZP_TOP_LABEL_NEARNESS 2e30

typedef enum zp_sprite_kind {
    ZP_SPRITE_MARK,
    ZP_SPRITE_EDGE,
    /* A line is dashed over the whole picture. Where it shows anyway, the dashes vanish in it.
     */
    ZP_SPRITE_DASH,
} zp_sprite_kind;

/* A direction from one end of a segment, in which all beyond that end is cut off; or zero. */
typedef struct zp_cut {
    float x, y;
} zp_cut;

/* A segment with round ends, or an upright rectangle around `from`. */
typedef struct zp_sprite {
    zp_vec2 from, to;
    double from_nearness, to_nearness;
    const zp_image *texture; /* of a rectangle, or NULL */
    float half_width;
    float half_height; /* 0 unless it is a rectangle */
    zp_cut from_cut, to_cut;
    zp_color color;
    uint32_t mark;    /* or ZP_NONE */
    uint32_t polygon; /* whose edge it is, or ZP_NONE */
    uint8_t kind;     /* a zp_sprite_kind */
    uint8_t filter;   /* a zp_filter, for its texture */
    bool translucent;
} zp_sprite;

/* Whether it is drawn over every face, wherever it is in the scene. */
static inline bool zp_sprite_is_on_top(const zp_sprite *sprite)
{
    return sprite->from_nearness >= ZP_DASH_NEARNESS;
}

static inline const zp_sprite *zp_view_sprite(const zp_view *view, uint32_t shape)
{
    return &view->sprites.items[shape - view->polygon_count];
}

size_t zp_sprite_outline(const zp_sprite *sprite, zp_vec2 outline[ZP_MAX_SPRITE_CORNERS]);
zp_rect zp_sprite_bounds(const zp_sprite *sprite, zp_rect within);
zp_depth_plane zp_sprite_depth(const zp_sprite *sprite);
/* Cuts two segments where one leads into the other, so that no sample is blended twice. */
void zp_sprite_join(zp_sprite *before, zp_sprite *after);

/* `needs` is a set of zp_view_need. */
bool zp_view_make_sprites(zp_view *view, unsigned needs, zp_error *error);

/* How far a line, point or label goes from its vertices, in pixels each way. */
zp_vec2 zp_measure_mark(const zp_scene *scene, const zp_view_desc *desc, const zp_mark *mark);

/* A label mark's text and style, with its font size filled in. */
zp_label_desc zp_label_of(const zp_scene *scene, const zp_view_desc *desc, const zp_mark *mark);

#endif
