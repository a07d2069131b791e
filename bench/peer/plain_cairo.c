/* The painter that anyone would write first: project, qsort, and one fill for each triangle, with
 * no anti-aliasing. It does not clip, and drops a triangle that crosses the near plane. */
#include <cairo.h>
#include <stdlib.h>

#include "peer.h"

typedef struct ranked {
    float depth;
    uint32_t triangle;
} ranked;

typedef struct outline {
    float x[3], y[3];
} outline;

typedef struct easel {
    cairo_t *cr;
    outline *outlines;
    ranked *order;
} easel;

static float clip_coordinate(const job *work, const float position[3], int row)
{
    return work->to_clip[0][row] * position[0] + work->to_clip[1][row] * position[1] +
           work->to_clip[2][row] * position[2] + work->to_clip[3][row];
}

static bool project(const job *work, const vertex corners[3], outline *into, float *depth)
{
    bool beyond_near = true;
    *depth = 0;
    for (int i = 0; i < 3; i++) {
        const float *position = corners[i].position, w = clip_coordinate(work, position, 3);
        into->x[i] = (float)work->width / 2 * (1 + clip_coordinate(work, position, 0) / w);
        into->y[i] = (float)work->height / 2 * (1 - clip_coordinate(work, position, 1) / w);
        beyond_near &= clip_coordinate(work, position, 2) >= -w;
        *depth += w;
    }
    return beyond_near;
}

static int deepest_first(const void *left, const void *right)
{
    const ranked *a = left, *b = right;
    return (a->depth < b->depth) - (a->depth > b->depth);
}

static void draw_frame(const job *work, void *state)
{
    const easel *own = state;
    size_t count = 0;
    for (size_t i = 0; i < work->scene.triangle_count; i++) {
        own->order[count].triangle = (uint32_t)i;
        count += project(work, &work->scene.vertices[3 * i], &own->outlines[i],
                         &own->order[count].depth);
    }
    qsort(own->order, count, sizeof *own->order, deepest_first);

    cairo_set_source_rgb(own->cr, 1, 1, 1);
    cairo_paint(own->cr);
    for (const ranked *next = own->order; next < own->order + count; next++) {
        const uint8_t *color = work->scene.vertices[3 * (size_t)next->triangle].color;
        const outline *shape = &own->outlines[next->triangle];
        cairo_set_source_rgb(own->cr, color[0] / 255.0, color[1] / 255.0, color[2] / 255.0);
        for (int i = 0; i < 3; i++)
            cairo_line_to(own->cr, shape->x[i], shape->y[i]);
        cairo_fill(own->cr);
    }
    cairo_surface_flush(cairo_get_target(own->cr));
}

void run_plain_cairo(const job *work)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, work->width, work->height);
    easel own = {cairo_create(surface), allocate(work->scene.triangle_count, sizeof(outline)),
                 allocate(work->scene.triangle_count, sizeof(ranked))};
    cairo_set_antialias(own.cr, CAIRO_ANTIALIAS_NONE);
    time_frames(work, draw_frame, &own);
    if (cairo_status(own.cr) != CAIRO_STATUS_SUCCESS)
        fail(cairo_status_to_string(cairo_status(own.cr)));
    save_picture(work, (const uint32_t *)cairo_image_surface_get_data(surface),
                 cairo_image_surface_get_stride(surface) / 4);
    cairo_destroy(own.cr);
    cairo_surface_destroy(surface);
    free(own.outlines);
    free(own.order);
}
