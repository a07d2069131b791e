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
