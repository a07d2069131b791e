/* The tuned z-buffer is the tile rasteriser, run on the scene's own clusters. */
#include "algorithms/zbuffer.h"

#include "backends/backends.h"
#include "fast/tiles/tiles.h"

/* The state is the scene's clusters, or NULL for the textbook version. */
static bool draw(const void *state, const zp_view *view, const zp_target *target, zp_error *error)
{
    const bool naive = view->desc.naive_transparency && view->scene->translucent_count > 0;
    if (!state || naive || view->desc.depth_bits > 0 || target->overdraw || target->stop)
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
    .draw = draw,
};
