/* Sweeping with the command line's settings. */
#include "scenes.h"

zp_sweep *sweep_with(const command_options *options, const zp_renderer *renderer, zp_error *error)
{
    const zp_sweep_desc desc = {renderer, options->view, options->explain.views,
                                options->renderer.listener};
    return zp_sweep_run(&desc, error);
}

zp_view_desc worst_view_of(const zp_sweep *sweep)
{
    const zp_sweep_view *worst = &sweep->views[sweep->worst];
    return zp_orbit_view(&sweep->orbit, worst->bearing);
}

bool choose_view(const command_options *options, const zp_scene *scene, zp_view_desc *view,
                 zp_error *error)
{
    *view = options->view;
    if (!options->explain.worst_view)
        return true;
    zp_renderer *painter = create_renderer(options, scene, zp_backend_named("painter"), error);
    zp_sweep *sweep = painter ? sweep_with(options, painter, error) : NULL;
    const bool ok = sweep != NULL;
    if (ok)
        *view = worst_view_of(sweep);
    zp_sweep_destroy(sweep);
    zp_renderer_destroy(painter);
    return ok;
}
