/* Recording the translucent polygons that a back end blends over each pixel. */
#ifndef ZP_CORE_RASTER_LAYERS_H
#define ZP_CORE_RASTER_LAYERS_H

#include <zpaint/render.h>

enum { ZP_LAYER_BATCH = 512 };

/* One thread's log, handed over in batches. Start from {.layers = layers}. */
typedef struct zp_layer_log {
    zp_layers *layers;
    int count;
    struct {
        uint16_t x, y;
        uint32_t polygon;
    } entries[ZP_LAYER_BATCH];
} zp_layer_log;

void zp_layer_log_flush(zp_layer_log *log);

/* `polygon` was blended over the pixel. ZP_NONE: something opaque has replaced all its layers. */
static inline void zp_layer_log_add(zp_layer_log *log, int x, int y, uint32_t polygon)
{
    log->entries[log->count].x = (uint16_t)x;
    log->entries[log->count].y = (uint16_t)y;
    log->entries[log->count].polygon = polygon;
    if (++log->count == ZP_LAYER_BATCH)
        zp_layer_log_flush(log);
}

/* Before and after a frame. The second tells whether all the entries were kept. */
bool zp_layers_begin(zp_layers *layers, int width, int height, zp_error *error);
bool zp_layers_end(const zp_layers *layers, zp_error *error);

#endif
