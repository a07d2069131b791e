#include "core/raster/layers.h"

#include <pthread.h>
#include <string.h>

#include "core/base/memory.h"

enum { MAX_LAYERS = 200000000 }; /* of all pixels together */

typedef struct layer {
    uint32_t polygon, next;
} layer;

struct zp_layers {
    int width, height;
    uint32_t *heads; /* for each pixel, its last layer, or ZP_NONE */
    ZP_ARRAY(layer) all;
    zp_error failure;
    pthread_mutex_t lock;
};

zp_layers *zp_layers_create(int width, int height, zp_error *error)
{
    if (width < 1 || height < 1 || width > ZP_MAX_IMAGE_SIDE || height > ZP_MAX_IMAGE_SIDE) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "layers cannot be %dx%d pixels", width, height);
        return NULL;
    }
    zp_layers *layers = zp_alloc(1, sizeof *layers, error);
    uint32_t *heads = zp_alloc((size_t)width * (size_t)height, sizeof *heads, error);
    if (!layers || !heads) {
        free(layers);
        free(heads);
        return NULL;
    }
    *layers = (zp_layers){.width = width, .height = height, .heads = heads};
    pthread_mutex_init(&layers->lock, NULL);
    zp_layers_begin(layers, width, height, error);
    return layers;
}

void zp_layers_destroy(zp_layers *layers)
{
    if (!layers)
        return;
    pthread_mutex_destroy(&layers->lock);
    free(layers->heads);
    free(layers->all.items);
    free(layers);
}

bool zp_layers_begin(zp_layers *layers, int width, int height, zp_error *error)
{
    if (width != layers->width || height != layers->height)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the layers are not of the view's size");
    memset(layers->heads, 0xff, (size_t)width * (size_t)height * sizeof *layers->heads);
    layers->all.count = 0;
    layers->failure.status = ZP_OK;
    return true;
}

bool zp_layers_end(const zp_layers *layers, zp_error *error)
{
    return layers->failure.status == ZP_OK ||
           ZP_FAIL(error, layers->failure.status, "%s", layers->failure.message);
}

static bool make_room(zp_layers *layers)
{
    if (layers->all.count > MAX_LAYERS)
        return ZP_FAIL(&layers->failure, ZP_ERROR_LIMIT,
                       "more than %d translucent layers in all to compare; use a smaller picture",
                       MAX_LAYERS);
    return ZP_RESERVE(layers->all, layers->all.count + ZP_LAYER_BATCH, &layers->failure);
}

void zp_layer_log_flush(zp_layer_log *log)
{
    zp_layers *layers = log->layers;
    if (log->count == 0)
        return;
    pthread_mutex_lock(&layers->lock);
    const int count = layers->failure.status == ZP_OK && make_room(layers) ? log->count : 0;
    for (int i = 0; i < count; i++) {
        uint32_t *head = &layers->heads[log->entries[i].y * layers->width + log->entries[i].x];
        layers->all.items[layers->all.count] = (layer){log->entries[i].polygon, *head};
        *head = log->entries[i].polygon == ZP_NONE ? ZP_NONE : (uint32_t)layers->all.count++;
    }
    pthread_mutex_unlock(&layers->lock);
    log->count = 0;
}

size_t zp_layers_at(const zp_layers *layers, int x, int y, uint32_t *polygons, size_t capacity)
{
    if (!layers || x < 0 || y < 0 || x >= layers->width || y >= layers->height)
        return 0;
    size_t count = 0;
    for (uint32_t at = layers->heads[y * layers->width + x]; at != ZP_NONE; count++) {
        if (count < capacity)
            polygons[count] = layers->all.items[at].polygon;
        at = layers->all.items[at].next;
    }
    return count;
}
