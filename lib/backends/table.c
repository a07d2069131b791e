#include <string.h>

#include "backends/backends.h"

static const zp_backend *const backends[] = {
    &zp_painter_backend, &zp_bsp_backend,       &zp_zbuffer_backend, &zp_cbuffer_backend,
    &zp_sbuffer_backend, &zp_wireframe_backend, &zp_raycast_backend, &zp_newell_backend,
};
enum { BACKEND_COUNT = sizeof backends / sizeof(zp_backend *) };

const zp_backend *zp_backend_at(size_t index)
{
    return index < BACKEND_COUNT ? backends[index] : NULL;
}

const zp_backend zp_unknown_backend = {.name = "an unknown back end"};

bool zp_check_backend(const zp_backend *backend, zp_error *error)
{
    if (backend != &zp_unknown_backend)
        return (backend->name && (backend->order || backend->draw)) ||
               ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a back end needs a `name`, and `order` or `draw`");
    zp_error_set(error, ZP_ERROR_ARGUMENT, "there is no such back end; the names are %s",
                 backends[0]->name);
    for (size_t i = 1; error && i < BACKEND_COUNT; i++)
        zp_error_set(error, ZP_ERROR_ARGUMENT, "%s, %s", error->message, backends[i]->name);
    return false;
}

bool zp_is_built_in(const zp_backend *backend)
{
    for (size_t i = 0; i < BACKEND_COUNT; i++)
        if (backends[i] == backend)
            return true;
    return false;
}

bool zp_has_build_step(const zp_backend *backend)
{
    if (zp_is_built_in(backend) || backend->prepare == zp_painter_backend.prepare)
        return backend == &zp_bsp_backend || backend == &zp_cbuffer_backend ||
               backend == &zp_raycast_backend;
    return backend->prepare != NULL;
}

bool zp_backend_exists(const char *name)
{
    return zp_backend_named(name) != &zp_unknown_backend;
}

const zp_backend *zp_backend_named(const char *name)
{
    for (size_t i = 0; name && i < BACKEND_COUNT; i++)
        if (strcmp(backends[i]->name, name) == 0)
            return backends[i];
    return &zp_unknown_backend;
}
