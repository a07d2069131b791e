#include <string.h>

#include "backends/backends.h"

static const zp_backend *const backends[] = {
    &zp_painter_backend, &zp_bsp_backend,       &zp_zbuffer_backend, &zp_cbuffer_backend,
    &zp_sbuffer_backend, &zp_wireframe_backend, &zp_raycast_backend,
};
enum { BACKEND_COUNT = sizeof backends / sizeof(zp_backend *) };

const zp_backend *zp_backend_at(size_t index)
{
    return index < BACKEND_COUNT ? backends[index] : NULL;
}

const zp_backend *zp_backend_named(const char *name)
{
    for (size_t i = 0; i < BACKEND_COUNT; i++)
        if (strcmp(backends[i]->name, name) == 0)
            return backends[i];
    return NULL;
}
