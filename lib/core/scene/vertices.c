#include "core/scene/vertices.h"

#include <string.h>

static bool is_exact(const zp_rounding *rounding)
{
    return zp_is_zero(rounding->step) && rounding->digits == 0 && !rounding->single_precision;
}

/* By Cramer's rule. */
static void invert_placement(zp_vertex_run *run)
{
    const zp_transform *by = &run->placement;
    const double determinant = run->placed ? zp_transform_determinant(by) : 0;
    run->invertible = determinant != 0;
    for (int i = 0; run->invertible && i < 3; i++)
        run->inverse_rows[i] = zp_scale(
            zp_cross(zp_transform_column(by, (i + 1) % 3), zp_transform_column(by, (i + 2) % 3)),
            1 / determinant);
}

bool zp_begin_vertex_run(zp_scene *scene, uint32_t moved_object, zp_error *error)
{
    zp_vertex_run run = {.first_vertex = (uint32_t)scene->positions.count,
                         .moved_object = moved_object,
                         .placement = scene->placement,
                         .placed = scene->placement_moves};
    scene->run_is_open = moved_object == ZP_NONE;
    while (scene->vertex_runs.count > 0) {
        const zp_vertex_run *last = &scene->vertex_runs.items[scene->vertex_runs.count - 1];
        if (last->first_vertex < run.first_vertex) {
            if (moved_object == ZP_NONE && last->moved_object == ZP_NONE &&
                is_exact(&last->rounding) && zp_same_transform(&last->placement, &run.placement))
                return true;
            break;
        }
        scene->vertex_runs.count--; /* it holds no vertex */
    }
    invert_placement(&run);
    const bool begun = ZP_PUSH(scene->vertex_runs, run, error);
    scene->run_is_open &= begun;
    return begun;
}

/* Makes `vertex` the first of a run, and gives that run. */
static bool split_run(zp_scene *scene, uint32_t vertex, size_t *at, zp_error *error)
{
    *at = zp_vertex_run_of(scene, vertex);
    if (scene->vertex_runs.items[*at].first_vertex == vertex)
        return true;
    if (!ZP_RESERVE(scene->vertex_runs, scene->vertex_runs.count + 1, error))
        return false;
    zp_vertex_run *run = &scene->vertex_runs.items[*at];
    memmove(run + 1, run, (scene->vertex_runs.count++ - (*at)++) * sizeof *run);
    run[1].first_vertex = vertex;
    return true;
}

bool zp_scene_set_rounding(zp_scene *scene, uint32_t first_vertex, zp_rounding rounding,
                           zp_error *error)
{
    if (!ZP_GIVEN(scene, error))
        return false;
    const zp_vec3 step = rounding.step;
    if (!zp_in_range(step) || step.x < 0 || step.y < 0 || step.z < 0 || rounding.digits < 0)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a rounding's step and digits must be numbers, and not negative");
    if (first_vertex > scene->positions.count)
        return zp_scene_check_vertices(scene, &first_vertex, 1, error);
    if (first_vertex == scene->positions.count)
        return true;
    size_t kept;
    if (!split_run(scene, first_vertex, &kept, error))
        return false;

    /* Runs that now agree are joined, so that a reader may say this after every few vertices. */
    zp_vertex_run *runs = scene->vertex_runs.items;
    runs[kept].rounding = rounding;
    for (size_t i = kept + 1; i < scene->vertex_runs.count; i++) {
        if (runs[i].moved_object != runs[kept].moved_object ||
            !zp_same_transform(&runs[i].placement, &runs[kept].placement))
            runs[++kept] = runs[i];
        runs[kept].rounding = rounding;
    }
    scene->vertex_runs.count = kept + 1;
    scene->run_is_open = false;
    scene->any_rounded |= !is_exact(&rounding);
    scene->revision++;
    return true;
}

void zp_scene_set_placement(zp_scene *scene, zp_transform placement)
{
    const zp_transform identity = zp_transform_identity();
    scene->placement = placement;
    scene->run_is_open = false;
    scene->placement_mirrors = zp_transform_determinant(&placement) < 0;
    scene->placement_moves = !zp_same_transform(&placement, &identity);
}

bool zp_scene_add_vertices(zp_scene *scene, const zp_vec3 *positions, size_t count, uint32_t *first,
                           zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !(count == 0 || ZP_GIVEN(positions, error)))
        return false;
    const size_t before = scene->positions.count, most = 3 * (size_t)ZP_MAX_TRIANGLES;
    if (before > most || count > most - before)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "a scene holds at most %zu vertices", most);
    if (!ZP_RESERVE(scene->positions, before + count, error) ||
        (!scene->run_is_open && !zp_begin_vertex_run(scene, ZP_NONE, error)))
        return false;

    for (size_t i = 0; i < count; i++) {
        const zp_vec3 placed = scene->placement_moves
                                   ? zp_transform_point(&scene->placement, positions[i])
                                   : positions[i];
        if (!zp_in_range(placed))
            return ZP_FAIL(error, ZP_ERROR_INPUT,
                           "a coordinate is not a number, or is beyond the limit of 1e30");
        scene->positions.items[before + i] = placed;
    }
    scene->positions.count += count;
    scene->revision++;
    if (first)
        *first = (uint32_t)before;
    return true;
}
