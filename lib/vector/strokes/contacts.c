/* An edge that lies on another face, as the foot of a wall does on the ground, is not hidden by it,
 * whichever way their corners were rounded. */
#include "core/scene/rounding.h"
#include "core/scene/tables/coplanar.h"
#include "core/scene/tables/lies_on.h"
#include "core/view/lift.h"
#include "vector/strokes/stroker.h"

#define PARALLEL 0.99     /* a cosine */
#define LEAST_MARGIN 0.02 /* pixels */
#define WIDEST_MARGIN 1.0

bool zp_find_surface_planes(zp_stroker *stroker, zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    const size_t count = stroker->visible->surfaces.count;
    stroker->planes = zp_alloc_zeroed(count, sizeof *stroker->planes, error);
    for (size_t i = 0; stroker->planes && i < count; i++) {
        const uint32_t shape = stroker->visible->surfaces.items[i].shape;
        if (shape >= view->polygon_count)
            continue;
        const zp_plane plane = zp_own_plane(view->scene, shape);
        const zp_plane_error own = zp_polygon_plane_error(view->scene, shape, plane.normal);
        stroker->planes[i] = (zp_surface_plane){plane, 2 * own.rounding + own.arithmetic +
                                                           zp_view_misfit(view, shape)};
    }
    return stroker->planes != NULL;
}

double zp_rounding_margin(const zp_view *view, double error, double nearness)
{
    const double depth = view->projection.perspective ? zp_view_eye_depth(view, nearness) : 1;
    return fmin(LEAST_MARGIN + 2 * error * view->focal / depth, WIDEST_MARGIN);
}

double zp_surface_depth_error(const zp_stroker *stroker, const zp_surface *surface, double nearness)
{
    const zp_surface_plane *own = zp_plane_of_surface(stroker, surface);
    return zp_lift_across(&stroker->visible->view.projection, &own->plane, own->error, nearness);
}

static bool shares_plane(const zp_view *view, const zp_winged_edge *edge, uint32_t polygon)
{
    const uint32_t plane = view->planes ? view->planes->plane_of[polygon] : ZP_NONE;
    for (size_t i = 0; plane != ZP_NONE && i < edge->polygon_count; i++)
        if (view->planes->plane_of[edge->polygons[i]] == plane)
            return true;
    return false;
}

static bool has_parallel_face(const zp_scene *scene, const zp_winged_edge *edge, zp_vec3 normal)
{
    for (size_t i = 0; i < edge->polygon_count; i++)
        if (fabs(zp_dot(zp_own_plane(scene, edge->polygons[i]).normal, normal)) > PARALLEL)
            return true;
    return false;
}

bool zp_edge_lies_on(const zp_stroker *stroker, const zp_screen_line *line,
                     const zp_surface *surface, double nearness, double lead)
{
    const zp_view *view = &stroker->visible->view;
    const zp_scene *scene = view->scene;
    if (!line->edge || !stroker->planes || surface->shape >= view->polygon_count)
        return false;
    if (shares_plane(view, line->edge, surface->shape))
        return true;
    const zp_surface_plane *own = zp_plane_of_surface(stroker, surface);
    const double most = own->error + line->error;
    if (lead > zp_lift_across(&view->projection, &own->plane, most, nearness))
        return false;

    /* A face along the surface that does not tie with it is truly behind, as a thin solid's back
     * is. So is whatever lies beyond a surface that is seen nearly edge-on. */
    const uint32_t *ends = line->edge->ends;
    const zp_vec3 normal = own->plane.normal;
    const zp_vec3 run = zp_sub(scene->positions.items[ends[1]], scene->positions.items[ends[0]]);
    if (fabs(zp_dot(run, normal)) > ZP_STEEPEST_CONTACT * zp_length(run) ||
        has_parallel_face(scene, line->edge, normal) ||
        zp_view_eye_depth(view, nearness) >
            zp_view_sort_key(view, surface->shape, ZP_SORT_FARTHEST) + most)
        return false;
    const double gap = zp_contact_error(scene, surface->shape, normal, ends) +
                       zp_view_misfit(view, surface->shape);
    return lead <= zp_lift_across(&view->projection, &own->plane, gap, nearness);
}
