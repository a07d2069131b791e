/* A sketch as an overlay layer: its colour and nearness at each sample of one tile. */
#ifndef ZP_VECTOR_SKETCH_OVERLAY_H
#define ZP_VECTOR_SKETCH_OVERLAY_H

#include <pthread.h>

#include "core/raster/bands.h"
#include "core/view/lift.h"
#include "vector/sketch/sketch.h"

typedef struct zp_overlay_job {
    const zp_view *view;
    const zp_sketch *sketch;
    double offset;         /* see zp_planar_offset */
    pthread_mutex_t *lock; /* held while the sketch's functions run */
    zp_rect area;
    zp_overlay overlay; /* its colours start as 0 */
    bool painted;       /* some no longer are */
} zp_overlay_job;

/* The samples that a planar sketch may reach. */
zp_rect zp_planar_bounds(const zp_view *view, const zp_sketch_plane *plane);

/* How far rounding has put a planar sketch behind the faces that it lies on. */
double zp_planar_offset(const zp_view *view, const zp_sketch_plane *plane);

bool zp_overlay_from_plane(zp_overlay_job *job, zp_error *error);
bool zp_overlay_from_depths(zp_overlay_job *job, zp_error *error);

/* Paints the samples of `window` into a new image. `to_screen` maps to samples. */
zp_image *zp_paint_window(const zp_overlay_job *job, cairo_matrix_t to_screen, zp_rect window,
                          zp_error *error);

static inline bool zp_is_in_clip_range(const zp_view_projection *projection, double depth)
{
    return isfinite(depth) && depth >= projection->near && depth <= projection->far;
}

static inline void zp_overlay_put(zp_overlay_job *job, int x, int y, uint32_t color,
                                  double nearness)
{
    const size_t at = zp_rect_index(job->area, zp_rect_width(job->area), x, y);
    job->overlay.colors[at] = color;
    job->overlay.nearness[at] = nearness;
    job->painted = true;
}

#endif
