/* A back end, prepared for one scene. */
#ifndef ZP_BACKENDS_RENDERER_H
#define ZP_BACKENDS_RENDERER_H

#include "core/view/view.h"

struct zp_renderer {
    const zp_scene *scene;
    zp_renderer_desc desc;
    void *state;
    bool prepared;
    uint64_t revision; /* of the scene, when it was */
    zp_build_stats stats;
};

/* Sets up the view that this renderer draws with. `desc` is resolved; what the back end
 * needs is added to `needs`. Free the view even after a failure. */
bool zp_renderer_begin_view(const zp_renderer *renderer, const zp_view_desc *desc, unsigned needs,
                            zp_view *view, zp_error *error);

const zp_backend *zp_renderer_backend(const zp_renderer *renderer);
const zp_scene *zp_renderer_scene(const zp_renderer *renderer);

#endif
