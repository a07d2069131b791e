/* The built-in back ends. To add one, declare it here and give it a row in table.c. */
#ifndef ZP_BACKENDS_BACKENDS_H
#define ZP_BACKENDS_BACKENDS_H

#include <zpaint/backend.h>

#include "core/scene/tables.h"

extern const zp_backend zp_painter_backend;
extern const zp_backend zp_newell_backend;
extern const zp_backend zp_bsp_backend;
extern const zp_backend zp_zbuffer_backend;
extern const zp_backend zp_cbuffer_backend;
extern const zp_backend zp_sbuffer_backend;
extern const zp_backend zp_raycast_backend;
extern const zp_backend zp_wireframe_backend;

/* What a search for a back end gives when there is none. NULL would mean the default in a desc. */
extern const zp_backend zp_unknown_backend;

/* Whether a renderer can be made with it. */
bool zp_check_backend(const zp_backend *backend, zp_error *error);
bool zp_is_built_in(const zp_backend *backend);
/* Does the algorithm itself build something once a scene? What the others prepare is set-up. */
bool zp_has_build_step(const zp_backend *backend);

/* Counts one of the scene's tables as part of a renderer's build. */
static inline void zp_add_table_cost(zp_build_stats *stats, const zp_table_cost *cost)
{
    stats->build_ms += cost->ms;
    stats->bytes += cost->bytes;
}

/* A `prepare` whose state is the scene's clusters, or NULL for a textbook version. */
bool zp_prepare_clusters(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                         zp_build_stats *stats, zp_error *error);

#endif
