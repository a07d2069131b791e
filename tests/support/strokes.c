#include "support/strokes.h"

#include <math.h>

/* Also counts the runs in `sum`. The caller frees the items. */
static ink_segments segments_in(const zp_drawing *drawing, zp_item_kind kind, ink *sum)
{
    ink_segments all = {0};
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        const zp_item *item = &drawing->strokes.items[i];
        for (uint32_t k = 0; item->kind == kind && k < item->path.run_count; k++) {
            const zp_subpath *run = &drawing->paths.runs.items[item->path.first_run + k];
            const zp_point *points = &drawing->paths.points.items[run->first];
            sum->runs++;
            sum->closed_runs += run->closed;
            for (uint32_t at = 0; at + !run->closed < run->count; at++) {
                const ink_segment own = {zp_point_position(points[at]),
                                         zp_point_position(points[(at + 1) % run->count])};
                assert_true(ZP_PUSH(all, own, NULL));
            }
        }
    }
    return all;
}

ink_segments segments_of(const zp_drawing *drawing, zp_item_kind kind)
{
    return segments_in(drawing, kind, &(ink){0});
}

double distance_to_segments(const ink_segments *all, zp_vec2 point)
{
    double nearest = INFINITY;
    for (size_t i = 0; i < all->count; i++)
        nearest =
            fmin(nearest, zp_distance_to_segment(point, all->items[i].from, all->items[i].to));
    return nearest;
}

ink ink_in(const zp_drawing *drawing, zp_item_kind kind)
{
    ink sum = {0};
    const ink_segments all = segments_in(drawing, kind, &sum);
    for (; sum.segments < all.count; sum.segments++)
        sum.length += zp_distance_2d(all.items[sum.segments].from, all.items[sum.segments].to);
    free(all.items);
    return sum;
}

ink strokes_of(const zp_scene *scene, const char *backend, const zp_view_desc *view,
               zp_drawing_desc desc)
{
    zp_drawing *drawing = drawing_of(scene, backend, view, desc);
    const ink strokes = ink_in(drawing, ZP_ITEM_STROKE);
    zp_drawing_destroy(drawing);
    return strokes;
}

double distance_to_strokes(const zp_drawing *drawing, zp_vec2 point)
{
    const ink_segments all = segments_of(drawing, ZP_ITEM_STROKE);
    const double nearest = distance_to_segments(&all, point);
    free(all.items);
    return nearest;
}

double farthest_stroke(const zp_drawing *drawing, const zp_drawing *other)
{
    const ink_segments all = segments_of(drawing, ZP_ITEM_STROKE);
    double farthest = 0;
    for (size_t i = 0; i < all.count; i++)
        for (int half = 0; half <= 2; half++)
            farthest =
                fmax(farthest, distance_to_strokes(other, zp_between(all.items[i].from,
                                                                     all.items[i].to, half / 2.0)));
    free(all.items);
    return farthest;
}

bool next_vector_version(version *current)
{
    while (next_version(current))
        if (!current->textbook && zp_can_draw_paths(current->backend, &(zp_view_desc){0}))
            return true;
    return false;
}

void expect_line_as_cast(zp_scene *scene, const zp_view_desc *view, const zp_vec3 ends[2], int seed,
                         line_check *check)
{
    const zp_vec3 eye = view->camera.eye, forward = zp_unit(zp_sub(view->camera.target, eye));
    stage_line(scene, ends, 2, BLACK, 0.1);
    ray_caster *caster = ray_caster_create(scene, view);
    zp_drawing *drawing = drawing_of(scene, "bsp", view, (zp_drawing_desc){0});
    for (int step = 1; step < check->steps; step++) {
        const zp_vec3 point = zp_lerp(ends[0], ends[1], (double)step / check->steps);
        const zp_vec2 at = ray_caster_project(caster, point);
        const ray_hit hit = ray_caster_front_hit(caster, at.x, at.y);
        const double lead =
            hit.polygon == ZP_NONE ? -1 : zp_dot(zp_sub(point, eye), forward) - hit.depth;
        if (fabs(lead) < check->least_lead ||
            (check->clearance > 0 &&
             !ray_caster_is_clear_cut(caster, at.x, at.y, check->clearance)))
            continue;
        (*(lead > 0 ? &check->hidden : &check->shown))++;
        if ((distance_to_strokes(drawing, at) > 0.015) != (lead > 0))
            fail_msg("seed %d: wrong at %g, %g", seed, at.x, at.y);
    }
    zp_drawing_destroy(drawing);
    ray_caster_destroy(caster);
}
