/* A sketch in the picture's own pixels, whose depth a function gives. */
#include "vector/sketch/overlay.h"

zp_image *zp_paint_window(const zp_overlay_job *job, cairo_matrix_t to_screen, zp_rect window,
                          zp_error *error)
{
    zp_image *image = zp_image_create(window.x1 - window.x0, window.y1 - window.y0, error);
    if (!image)
        return NULL;
    to_screen.x0 -= window.x0;
    to_screen.y0 -= window.y0;
    pthread_mutex_lock(job->lock);
    const bool ok = zp_paint_sketch(job->sketch, &to_screen, image, error);
    pthread_mutex_unlock(job->lock);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}

/* Anti-aliasing colours samples whose centres are just outside the outline, where a function such
 * as a ball's may have no value. Dropping them would fray the edge, and any fixed depth would leave
 * a halo. So they borrow the depth of the closest place that has one. */
static double depth_near(const zp_overlay_job *job, int x, int y)
{
    static const zp_vec2 steps[] = {{0, 0},     {0.5, 0},    {-0.5, 0},   {0, 0.5},     {0, -0.5},
                                    {0.5, 0.5}, {-0.5, 0.5}, {0.5, -0.5}, {-0.5, -0.5}, {1, 0},
                                    {-1, 0},    {0, 1},      {0, -1}};
    const zp_sketch *sketch = job->sketch;
    const double scale = job->view->scale;
    double depth = NAN;
    for (size_t i = 0; isnan(depth) && i < ZP_COUNT_OF(steps); i++)
        depth = sketch->depth((x + 0.5 + steps[i].x) / scale, (y + 0.5 + steps[i].y) / scale,
                              sketch->user);
    return depth;
}

bool zp_overlay_from_depths(zp_overlay_job *job, zp_error *error)
{
    const zp_view_projection *projection = &job->view->projection;
    const zp_rect area = job->area;
    const cairo_matrix_t to_samples = {.xx = job->view->scale, .yy = job->view->scale};
    zp_image *image = zp_paint_window(job, to_samples, area, error);
    if (!image)
        return false;

    pthread_mutex_lock(job->lock);
    for (int y = area.y0; y < area.y1; y++) {
        for (int x = area.x0; x < area.x1; x++) {
            const uint32_t color = image->pixels[zp_rect_index(area, image->stride, x, y)];
            const double depth = color ? depth_near(job, x, y) : NAN;
            if (!zp_is_in_clip_range(projection, depth))
                continue;
            /* The lift keeps it in front of a face that it lies on. */
            const double nearness = zp_nearness(projection, depth);
            zp_overlay_put(job, x, y, color, nearness + zp_least_lift(job->view, nearness));
        }
    }
    pthread_mutex_unlock(job->lock);
    zp_image_destroy(image);
    return true;
}
