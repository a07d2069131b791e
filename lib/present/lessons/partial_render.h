/* The picture part of the way through. It keeps its samples, so each step draws only the pieces
 * that it adds, and a whole lesson costs about one frame. */
#ifndef ZP_PRESENT_LESSONS_PARTIAL_RENDER_H
#define ZP_PRESENT_LESSONS_PARTIAL_RENDER_H

#include "present/lessons/lesson.h"

/* Start from {0}. */
typedef struct zp_partial_render {
    const zp_lesson *lesson;
    zp_view view;
    zp_draw_list list;
    size_t done; /* pieces of the list */
    struct zp_render_tile *tiles;
    size_t tile_count;
    zp_image *image; /* NULL until it has begun */
} zp_partial_render;

/* `desc` is resolved. A failure leaves it as if freed. */
bool zp_partial_render_begin(zp_partial_render *render, const zp_lesson *lesson,
                             const zp_view_desc *desc, zp_error *error);
/* To the first `shown` polygons; going back starts again. An algorithm that has a `fill` gets only
 * as far as its first pass: it leaves out lines, labels and any translucent faces that wait. */
bool zp_partial_render_advance(zp_partial_render *render, size_t shown, zp_error *error);
void zp_partial_render_free(zp_partial_render *render);

/* Gives each pixel of `image`, which has the picture's size, a colour for what a z-buffer holds
 * there: the first of `ramp` at the distance `nearest`, the last at `farthest`, or else white. */
void zp_partial_render_depths(const zp_partial_render *render, double nearest, double farthest,
                              const zp_color *ramp, size_t ramp_size, zp_image *image);

#endif
