#include "core/bsp_tree/source.h"

#include "core/bsp_tree/tree.h"
#include "core/scene/ranges.h"

enum {
    BASE_BUDGET = 6000000,
    BUDGET_PER_POLYGON = 12,
    LARGEST_BUDGET = 500000000, /* keeps the numbers of vertices and nodes within 32 bits */
};

bool zp_bsp_source_init(zp_bsp_source *source, const zp_scene *scene, const zp_renderer_desc *desc,
                        zp_error *error)
{
    const size_t count = scene->polygons.count;
    const uint64_t budget = desc->fragment_budget
                                ? desc->fragment_budget
                                : BASE_BUDGET + BUDGET_PER_POLYGON * (uint64_t)count;
    *source = (zp_bsp_source){scene, .budget = (size_t)ZP_MIN(budget, LARGEST_BUDGET),
                              .listener = &desc->listener};
    if (!zp_bsp_check_budget(source, count, error) || !zp_bsp_report(source, 0, 0, error))
        return false;
    source->shared = zp_scene_shared_planes(scene, desc->threads, error);
    source->welds = source->shared ? zp_scene_welds(scene, desc->threads, error) : NULL;
    source->planes = source->welds ? zp_alloc(count, sizeof *source->planes, error) : NULL;
    return source->planes != NULL;
}

zp_fragment *zp_bsp_whole_polygon(const zp_bsp_source *source, uint32_t polygon, zp_pool *pool,
                                  zp_error *error)
{
    const zp_scene *scene = source->scene;
    const zp_polygon *whole = &scene->polygons.items[polygon];
    const zp_box box = zp_polygon_bounds(scene, polygon);
    const bool tied = source->shared->plane_of[polygon] != ZP_NONE;
    zp_plane *plane = &source->planes[polygon];
    *plane = zp_polygon_plane(scene, source->shared, polygon);
    const zp_fragment head = {plane, polygon, (float)zp_box_radius(&box),
                              .fit = tied ? ZP_FIT_TIED : ZP_FIT_FLAT};
    zp_fragment *fragment = zp_fragment_like(pool, &head, whole->corner_count, error);

    const double flatness = zp_splitter_in(*plane, NULL, head.size).least_thickness;
    for (size_t i = 0; fragment && i < whole->corner_count; i++) {
        const uint32_t vertex = zp_polygon_vertices(scene, whole)[i];
        const zp_vec3 position = scene->positions.items[vertex];
        fragment->vertices[fragment->vertex_count++] =
            (zp_vertex){position, source->welds->first_at[vertex]};
        if (!tied && fabs(zp_plane_distance(plane, position)) > flatness)
            fragment->fit = ZP_FIT_BENT;
    }
    return fragment;
}

bool zp_bsp_check_budget(const zp_bsp_source *source, size_t fragment_count, zp_error *error)
{
    return fragment_count <= source->budget ||
           ZP_FAIL(
               error, ZP_ERROR_LIMIT,
               "the BSP tree of these %zu polygons needs more than its budget of %zu fragments; "
               "use the zbuffer back end, which cuts nothing, or raise the fragment budget",
               source->scene->polygons.count, source->budget);
}

bool zp_bsp_check_depth(size_t depth, zp_error *error)
{
    return depth <= ZP_BSP_MAX_DEPTH ||
           ZP_FAIL(
               error, ZP_ERROR_LIMIT,
               "the BSP tree would be over %d levels deep, as when the faces of a convex mesh are "
               "its only splitters; use the best splitter, or the zbuffer back end",
               ZP_BSP_MAX_DEPTH);
}

bool zp_bsp_check_vertex_count(size_t count, zp_error *error)
{
    return count < ZP_NONE ||
           ZP_FAIL(error, ZP_ERROR_LIMIT,
                   "the BSP tree's fragments have too many vertices; use zbuffer");
}

bool zp_bsp_report(const zp_bsp_source *source, double divided, double finished, zp_error *error)
{
    const double done = 0.75 * ZP_MIN(divided, 1) + 0.25 * ZP_MIN(finished, 1);
    return zp_report_progress(source->listener, "building the BSP tree", done, error);
}
