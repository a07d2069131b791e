#include "present/lessons/picture_cache.h"

zp_picture_cache *zp_picture_cache_create(zp_error *error)
{
    zp_picture_cache *cache = zp_alloc(1, sizeof *cache, error);
    if (cache)
        *cache = (zp_picture_cache){.lock = PTHREAD_MUTEX_INITIALIZER};
    return cache;
}

void zp_picture_cache_clear(zp_picture_cache *cache)
{
    for (size_t i = 0; i < ZP_MAX_VIEWPOINTS; i++) {
        zp_viewpoint_pictures *pictures = &cache->viewpoints[i];
        zp_partial_render_free(&pictures->partial);
        zp_image_destroy(pictures->finished);
        zp_image_destroy(pictures->right);
        zp_image_destroy(pictures->last_whole);
        pictures->finished = pictures->right = pictures->last_whole = NULL;
    }
    for (size_t i = 0; i < ZP_KEPT_IMAGES; i++) {
        zp_image_destroy(cache->kept[i].image);
        cache->kept[i].image = NULL;
    }
}

void zp_picture_cache_destroy(zp_picture_cache *cache)
{
    if (!cache)
        return;
    zp_picture_cache_clear(cache);
    zp_renderer_destroy(cache->zbuffer);
    zp_renderer_destroy(cache->bsp);
    pthread_mutex_destroy(&cache->lock);
    free(cache);
}

zp_picture_cache *zp_cache_for(const zp_slide *slide)
{
    zp_picture_cache *cache = slide->lesson->pictures;
    if (cache->resolution != slide->resolution || cache->for_pixels != zp_draws_pixels(slide))
        zp_picture_cache_clear(cache);
    cache->resolution = slide->resolution;
    cache->for_pixels = zp_draws_pixels(slide);
    return cache;
}

zp_kept_image *zp_kept_image_of(const zp_slide *slide, size_t index)
{
    return &zp_cache_for(slide)->kept[index];
}
