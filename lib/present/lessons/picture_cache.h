/* What one slide of a lesson leaves for the next, so that it need not be drawn again. */
#ifndef ZP_PRESENT_LESSONS_PICTURE_CACHE_H
#define ZP_PRESENT_LESSONS_PICTURE_CACHE_H

#include <pthread.h>

#include "present/lessons/partial_render.h"
#include "present/lessons/slide.h"

typedef struct zp_viewpoint_pictures {
    zp_partial_render partial;
    zp_image *finished, *right, *last_whole; /* each may be NULL */
} zp_viewpoint_pictures;

typedef struct zp_picture_cache {
    pthread_mutex_t lock; /* held while a pane is drawn, so that threads may share a lesson */
    double resolution;    /* of the images */
    bool for_pixels;      /* see zp_draws_pixels */
    zp_viewpoint_pictures viewpoints[ZP_MAX_VIEWPOINTS];
    zp_kept_image kept[ZP_KEPT_IMAGES];
    zp_renderer *zbuffer, *bsp; /* each NULL until it is needed */
} zp_picture_cache;

zp_picture_cache *zp_picture_cache_create(zp_error *error);
/* Frees the images. */
void zp_picture_cache_clear(zp_picture_cache *cache);
void zp_picture_cache_destroy(zp_picture_cache *cache); /* accepts NULL */

/* Without the images that were made for another kind of slide. */
zp_picture_cache *zp_cache_for(const zp_slide *slide);

#endif
