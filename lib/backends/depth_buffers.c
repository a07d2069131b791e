/* The z-buffer, whose tuned version is the tiled rasteriser, and the S-buffer. */
#include "algorithms/algorithms.h"
#include "backends/backends.h"
#include "fast/tiles/tiles.h"

/* The state is the scene's clusters, or NULL for the textbook version. */
static bool draw_zbuffer(const void *state, const zp_view *view, const zp_target *target,
                         zp_error *error)
{
    const bool naive = view->desc.naive_transparency && view->scene->translucent_count > 0;
    if (!state || naive || view->desc.depth_bits > 0 || target->overdraw || target->limit)
        return zp_draw_all_in_bands(view, target, zp_zbuffer_draw_band, NULL, error);
    const zp_raster raster = {
        .view = view, .mesh = zp_scene_mesh(view->scene), .clusters = state, .target = target};
    return zp_rasterize(&raster, error);
}

const zp_backend zp_zbuffer_backend = {
    .name = "zbuffer",
    .title = "Z-buffer",
    .has_zbuffer = true,
    .compares_depths = true,
    .prepare = zp_prepare_clusters,
    .draw = draw_zbuffer,
};

static bool draw_sbuffer(const void *state, const zp_view *view, const zp_target *target,
                         zp_error *error)
{
    (void)state;
    return zp_draw_all_in_bands(view, target, zp_sbuffer_draw_band, NULL, error);
}

const zp_backend zp_sbuffer_backend = {
    .name = "sbuffer",
    .title = "S-buffer",
    .compares_depths = true,
    .draw = draw_sbuffer,
};
