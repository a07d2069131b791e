/* Colours a shape's samples, ZP_LANES at a time. */
#include "core/base/color.h"
#include "core/base/lanes.h"
#include "core/view/paint.h"
#include "core/view/strokes.h"
#include "core/view/texture.h"

typedef enum pass_kind {
    FLAT,
    SMOOTH,
    TEXTURED,
    TEXTURED_LATER,
    STROKES,
    FLAT_WITH_STROKES
} pass_kind;

/* One visit to every sample: a shape's colour, and then its edges. */
typedef struct pass {
    uint32_t color, edge_color; /* premultiplied: of a flat shape, and of edges */
    zp_paint paint;
    bool follows; /* an earlier triangle of the fan keeps what lies before this one's first side */
    zp_strokes strokes;
    float radius;
} pass;

ZP_INLINE zp_f32v evaluate(const zp_gradient *gradient, zp_f32v x, zp_f32v y)
{
    return gradient->a * x + (gradient->b * y + gradient->c);
}

ZP_INLINE zp_f32v mix(float first, float second, float third, const zp_f32v weights[2])
{
    return first + weights[0] * (second - first) + weights[1] * (third - first);
}

ZP_INLINE zp_u32v corner_mix(const zp_paint *paint, const zp_f32v weights[2])
{
    const zp_rgba *colors = paint->colors;
    zp_f32v channels[4];
    for (int i = 0; i < 3; i++)
        channels[i] = zp_f32v_clamp(
            mix(colors[0].channel[i], colors[1].channel[i], colors[2].channel[i], weights), 0, 255);
    channels[3] = zp_f32v_all(255);
    if (!paint->opaque) {
        channels[3] = zp_f32v_clamp(
            mix(colors[0].channel[3], colors[1].channel[3], colors[2].channel[3], weights), 0, 255);
        for (int i = 0; i < 3; i++)
            channels[i] *= channels[3] * (1.0f / 255);
    }
    zp_u32v pixels = {0};
    for (int i = 0; i < 4; i++)
        pixels |= (zp_u32v)zp_truncate(channels[i] + 0.5f) << 8 * i;
    return pixels;
}

ZP_INLINE zp_mask on_strokes(const pass *job, zp_i32v column, zp_i32v row)
{
    const zp_strokes *edges = &job->strokes;
    const zp_f32v own_x = zp_to_float(column - edges->origin_x),
                  own_y = zp_to_float(row - edges->origin_y);
    zp_f32v nearest = zp_f32v_all(INFINITY);
    for (int i = 0; i < edges->count; i++) {
        zp_f32v x = own_x - edges->x[i], y = own_y - edges->y[i];
        const zp_f32v along =
            zp_f32v_clamp((x * edges->dx[i] + y * edges->dy[i]) * edges->per_square[i], 0, 1);
        x -= along * edges->dx[i];
        y -= along * edges->dy[i];
        nearest = zp_f32v_min(x * x + y * y, nearest);
    }
    return zp_f32v_above(zp_f32v_all(job->radius * job->radius), nearest);
}

ZP_INLINE void shade_lanes(pass_kind kind, const pass *job, zp_i32v column, zp_i32v row,
                           zp_mask mask, const zp_samples *samples, size_t at)
{
    uint32_t *colors = &samples->colors[at];
    zp_u32v color = zp_u32v_all(job->color);
    if (kind == STROKES) {
        mask &= on_strokes(job, column, row);
        color = zp_pixels_over(zp_u32v_all(job->edge_color), zp_u32v_load(colors));
    } else if (kind == FLAT_WITH_STROKES) {
        color = zp_select(on_strokes(job, column, row),
                          zp_u32v_all(zp_pixel_over(job->edge_color, job->color)), color);
    } else if (kind != FLAT) {
        const zp_paint *paint = &job->paint;
        const zp_f32v x = zp_to_float(column - paint->origin_x),
                      y = zp_to_float(row - paint->origin_y);
        const zp_f32v per_total = 1 / evaluate(&paint->total, x, y);
        const zp_f32v third = evaluate(&paint->weight[1], x, y) * per_total;
        if (job->follows)
            mask &= zp_f32v_above(third, zp_f32v_all(0));
        const zp_f32v weights[2] = {
            zp_f32v_clamp(evaluate(&paint->weight[0], x, y) * per_total, 0, 1),
            zp_f32v_clamp(third, 0, 1)};
        if (kind == SMOOTH || !paint->one_color)
            color = corner_mix(paint, weights);
        const zp_float2 *uvs = paint->uvs;
        const zp_f32v u = mix(uvs[0].x, uvs[1].x, uvs[2].x, weights),
                      v = mix(uvs[0].y, uvs[1].y, uvs[2].y, weights);
        if (kind == TEXTURED) {
            color = zp_texture_at(paint->texture, paint->sampler, u, v, color);
        } else if (kind == TEXTURED_LATER) {
            zp_store_where(mask, &samples->later->u[at], (zp_u32v)u);
            zp_store_where(mask, &samples->later->v[at], (zp_u32v)v);
        }
    }
    zp_store_where(mask, colors, color);
}

ZP_INLINE void shade_spans(pass_kind kind, const pass *job, const zp_samples *samples,
                           zp_rect bounds)
{
    for (size_t i = 0; i < samples->span_count; i++) {
        const zp_span span = samples->spans[i];
        if (span.y < bounds.y0 || span.y >= bounds.y1)
            continue;
        const int end = ZP_MIN(span.x1, bounds.x1);
        for (int x = ZP_MAX(span.x0, bounds.x0); x < end; x += ZP_LANES) {
            const zp_i32v column = zp_lane_numbers() + x;
            shade_lanes(kind, job, column, zp_i32v_all(span.y),
                        zp_i32v_above(zp_i32v_all(end), column), samples,
                        zp_rect_index(samples->area, samples->stride, x, span.y));
        }
    }
}

ZP_INLINE void shade_stamps(pass_kind kind, const pass *job, uint32_t shape,
                            const zp_samples *samples, zp_rect bounds)
{
    const zp_i32v owner = zp_i32v_all((int32_t)shape);
    for (int y = bounds.y0 & -ZP_STAMP_SIDE; y < bounds.y1; y += ZP_STAMP_SIDE) {
        const size_t row = (size_t)(y - samples->area.y0) / ZP_STAMP_SIDE * samples->stride;
        for (int x = bounds.x0 & -ZP_STAMP_SIDE; x < bounds.x1; x += ZP_STAMP_SIDE) {
            for (int lane = 0; lane < ZP_STAMP_SIZE; lane += ZP_LANES) {
                const size_t at = row + (size_t)((x - samples->area.x0) * ZP_STAMP_SIDE + lane);
                const zp_mask mask = samples->owners
                                         ? zp_i32v_equal(zp_i32v_load(&samples->owners[at]), owner)
                                         : zp_mask_all();
                if (kind == FLAT || zp_mask_any(mask))
                    shade_lanes(kind, job, zp_stamp_columns(lane) + x, zp_stamp_rows(lane) + y,
                                mask, samples, at);
            }
        }
    }
}

ZP_INLINE void run_pass(pass_kind kind, const pass *job, uint32_t shape, const zp_samples *samples,
                        zp_rect bounds)
{
    if (samples->spans)
        shade_spans(kind, job, samples, bounds);
    else
        shade_stamps(kind, job, shape, samples, bounds);
}

static void shade_part(const pass *restrict job, uint32_t shape, const zp_samples *restrict samples,
                       zp_rect bounds)
{
    if (job->paint.texture && samples->later && job->paint.texture == samples->later->texture)
        shade_stamps(TEXTURED_LATER, job, shape, samples, bounds);
    else if (job->paint.texture)
        run_pass(TEXTURED, job, shape, samples, bounds);
    else
        run_pass(SMOOTH, job, shape, samples, bounds);
}

/* In a large fan each triangle visits only its wedge, or the work would grow with their number. */
static void shade_wedge(const pass *job, uint32_t shape, const zp_samples *samples, bool last)
{
    enum { STRIP_ROWS = 2 * ZP_STAMP_SIDE };
    const zp_rect all = zp_wedge_bounds(&job->paint, !job->follows, last, samples->bounds);
    for (int y = all.y0 & -STRIP_ROWS; all.x0 < all.x1 && y < all.y1; y += STRIP_ROWS) {
        const zp_rect rows = zp_rect_intersect((zp_rect){all.x0, y, all.x1, y + STRIP_ROWS}, all);
        const zp_rect strip = zp_wedge_bounds(&job->paint, !job->follows, last, rows);
        if (!zp_rect_is_empty(strip))
            shade_part(job, shape, samples, strip);
    }
}

ZP_INLINE void shade_smoothly(const zp_view *view, uint32_t shape, const zp_samples *samples,
                              pass *job)
{
    enum { LARGE_FAN = 4 };
    const uint32_t triangles = zp_paint_triangle_count(view, shape);
    for (uint32_t triangle = 0; triangle < triangles; triangle++) {
        job->follows = triangle > 0;
        (job->follows ? zp_paint_sibling : zp_paint_triangle)(view, shape, triangle, &job->paint);
        if (job->paint.texture && job->paint.one_color)
            job->color = corner_mix(&job->paint, (zp_f32v[2]){{0}, {0}})[0];
        if (triangles > LARGE_FAN)
            shade_wedge(job, shape, samples, triangle + 1 == triangles);
        else
            shade_part(job, shape, samples, samples->bounds);
    }
}

/* A flat polygon gets its colour in the same pass as its first edges. */
ZP_INLINE void shade_edges(const zp_view *view, uint32_t polygon, bool flat,
                           const zp_samples *samples, pass *job)
{
    job->edge_color = zp_premultiply(view->desc.edge_color);
    job->radius = (float)(view->desc.line_width * view->scale / 2);
    zp_stroke_cursor cursor = zp_strokes_of(view, polygon);
    for (bool first = true; zp_strokes_left(&cursor); first = false) {
        zp_next_strokes(view, &cursor, &job->strokes);
        if (first && flat)
            run_pass(FLAT_WITH_STROKES, job, polygon, samples, samples->bounds);
        else if (job->strokes.count > 0)
            run_pass(STROKES, job, polygon, samples,
                     first ? samples->bounds
                           : zp_strokes_bounds(&job->strokes, job->radius, samples->bounds));
    }
}

void ZP_KERNEL(zp_shade)(const zp_view *view, uint32_t shape, const zp_samples *given)
{
    const zp_samples samples = *given; /* a copy, which no store to `colors` can change */
    pass job;
    zp_color color = 0;
    const bool flat = zp_shape_color(view, shape, &color);
    job.color = zp_premultiply(color);
    if (!flat)
        shade_smoothly(view, shape, &samples, &job);
    if (view->desc.edges && shape < view->polygon_count)
        shade_edges(view, shape, flat, &samples, &job);
    else if (flat)
        run_pass(FLAT, &job, shape, &samples, samples.bounds);
}
