#include "support/strokes.h"

#include <math.h>

typedef struct segment {
    zp_vec2 from, to;
} segment;

typedef ZP_ARRAY(segment) segment_array;

/* Also counts the runs in `sum`. The caller frees the items. */
static segment_array segments_in(const zp_drawing *drawing, zp_item_kind kind, ink *sum)
{
    segment_array all = {0};
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        const zp_item *item = &drawing->strokes.items[i];
        for (uint32_t k = 0; item->kind == kind && k < item->path.run_count; k++) {
            const zp_subpath *run = &drawing->paths.runs.items[item->path.first_run + k];
            const zp_point *points = &drawing->paths.points.items[run->first];
            sum->runs++;
            sum->closed_runs += run->closed;
            for (uint32_t at = 0; at + !run->closed < run->count; at++) {
                const segment own = {zp_point_position(points[at]),
                                     zp_point_position(points[(at + 1) % run->count])};
                assert_true(ZP_PUSH(all, own, NULL));
            }
        }
    }
    return all;
}

ink ink_in(const zp_drawing *drawing, zp_item_kind kind)
{
    ink sum = {0};
    const segment_array all = segments_in(drawing, kind, &sum);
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
    const segment_array all = segments_in(drawing, ZP_ITEM_STROKE, &(ink){0});
    double nearest = INFINITY;
    for (size_t i = 0; i < all.count; i++) {
        const zp_vec2 a = all.items[i].from, b = all.items[i].to, run = zp_sub_2d(b, a);
        const double t = zp_dot_2d(zp_sub_2d(point, a), run) / fmax(zp_dot_2d(run, run), 1e-18);
        nearest = fmin(nearest, zp_distance_2d(point, zp_between(a, b, ZP_CLAMP(t, 0, 1))));
    }
    free(all.items);
    return nearest;
}

double farthest_stroke(const zp_drawing *drawing, const zp_drawing *other)
{
    const segment_array all = segments_in(drawing, ZP_ITEM_STROKE, &(ink){0});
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
