/* The edges that a face draws as part of its own colour. */
#ifndef ZP_CORE_VIEW_STROKES_H
#define ZP_CORE_VIEW_STROKES_H

#include "core/view/view.h"

enum { ZP_STROKES = 4 };

/* A few edges on the screen, in samples from an origin near them. */
typedef struct zp_strokes {
    int count;
    int origin_x, origin_y;
    float x[ZP_STROKES], y[ZP_STROKES];   /* where each starts */
    float dx[ZP_STROKES], dy[ZP_STROKES]; /* from there to its end */
    float per_square[ZP_STROKES];         /* one over its length squared */
} zp_strokes;

/* Goes through the edges of a polygon's face that may run over it. Start from zp_strokes_of. */
typedef struct zp_stroke_cursor {
    uint32_t polygon, last_polygon, corner;
} zp_stroke_cursor;

zp_stroke_cursor zp_strokes_of(const zp_view *view, uint32_t polygon);

static inline bool zp_strokes_left(const zp_stroke_cursor *cursor)
{
    return cursor->polygon <= cursor->last_polygon;
}

/* Gives the next few, which may be none. */
void zp_next_strokes(const zp_view *view, zp_stroke_cursor *cursor, zp_strokes *strokes);

/* The samples of `within` that strokes of this radius may touch. */
zp_rect zp_strokes_bounds(const zp_strokes *strokes, float radius, zp_rect within);

#endif
