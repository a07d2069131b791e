#include "core/raster/depth_format.h"

/* If the eye is in the scene, fixed-point depth starts at this share of the far distance. */
#define NEAREST_SHARE 1e-4

/* Where no clip distance is given, the scene's own range stands in. */
zp_depth_format zp_depth_format_of(const zp_view *view)
{
    const zp_view_projection *projection = &view->projection;
    if (view->desc.depth_bits <= 0)
        return (zp_depth_format){0, 0, 0};
    const double far = isfinite(projection->far) ? projection->far : view->farthest_depth;
    const double least = projection->perspective ? far * NEAREST_SHARE : -INFINITY;
    const double near =
        view->desc.camera.near != 0 ? projection->near : ZP_MAX(view->nearest_depth, least);
    const double range = zp_nearness(projection, near) - zp_nearness(projection, far);
    const double levels = ldexp(1, view->desc.depth_bits) - 1;
    return (zp_depth_format){zp_nearness(projection, far), range > 0 ? levels / range : 0, levels};
}
