/* Least squares gives each channel a slope. A linear gradient can follow them in one direction
 * only, so it takes the one in which they are steepest: their first principal component. */
#include "vector/fills/fit.h"

#include "core/base/vec2.h"

/* Each channel's value at `center`, and its change for each pixel across and down. */
typedef struct slopes {
    zp_vec2 center;
    double mean[ZP_CHANNELS];
    zp_vec2 slope[ZP_CHANNELS];
    zp_vec2 longest; /* the direction in which the points spread most */
} slopes;

typedef struct range {
    double low, high;
} range;

static zp_vec2 offset_of(const slopes *plane, const zp_color_sample *sample)
{
    return zp_sub_2d(sample->at, plane->center);
}

/* The unit eigenvector of a symmetric matrix that has the larger eigenvalue. */
static zp_vec2 main_axis(double xx, double xy, double yy)
{
    const double half = (xx - yy) / 2, root = sqrt(half * half + xy * xy);
    const zp_vec2 axis = half >= 0 ? (zp_vec2){half + root, xy} : (zp_vec2){xy, root - half};
    return zp_direction_2d(axis);
}

static slopes find_slopes(const zp_color_sample *samples, size_t count)
{
    slopes plane = {0};
    const double share = 1 / (double)count;
    for (size_t i = 0; i < count; i++) {
        plane.center.x += samples[i].at.x * share;
        plane.center.y += samples[i].at.y * share;
        for (int c = 0; c < ZP_CHANNELS; c++)
            plane.mean[c] += samples[i].color.channel[c] * share;
    }
    double xx = ZP_ON_LINE, xy = 0, yy = ZP_ON_LINE; /* not 0, so that a sliver has an answer */
    zp_vec2 sums[ZP_CHANNELS] = {0};
    for (size_t i = 0; i < count; i++) {
        const zp_vec2 offset = offset_of(&plane, &samples[i]);
        xx += offset.x * offset.x;
        xy += offset.x * offset.y;
        yy += offset.y * offset.y;
        for (int c = 0; c < ZP_CHANNELS; c++) {
            sums[c].x += offset.x * (samples[i].color.channel[c] - plane.mean[c]);
            sums[c].y += offset.y * (samples[i].color.channel[c] - plane.mean[c]);
        }
    }
    const double determinant = xx * yy - xy * xy;
    for (int c = 0; c < ZP_CHANNELS && determinant > 0; c++)
        plane.slope[c] = (zp_vec2){(yy * sums[c].x - xy * sums[c].y) / determinant,
                                   (xx * sums[c].y - xy * sums[c].x) / determinant};
    plane.longest = main_axis(xx, xy, yy);
    return plane;
}

static zp_vec2 steepest_direction(const slopes *plane)
{
    double xx = 0, xy = 0, yy = 0;
    for (int c = 0; c < ZP_CHANNELS; c++) {
        xx += plane->slope[c].x * plane->slope[c].x;
        xy += plane->slope[c].x * plane->slope[c].y;
        yy += plane->slope[c].y * plane->slope[c].y;
    }
    return main_axis(xx, xy, yy);
}

static void widen(range *span, double value)
{
    *span = (range){ZP_MIN(span->low, value), ZP_MAX(span->high, value)};
}

static range range_along(const slopes *plane, zp_vec2 axis, const zp_color_sample *samples,
                         size_t count)
{
    range span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        widen(&span, zp_dot_2d(offset_of(plane, &samples[i]), axis));
    return span;
}

/* What is left of a channel once `slope` is taken away. */
static range remainder_of(const slopes *plane, zp_vec2 slope, int channel,
                          const zp_color_sample *samples, size_t count)
{
    range span = {INFINITY, -INFINITY};
    for (size_t i = 0; i < count; i++)
        widen(&span,
              samples[i].color.channel[channel] - zp_dot_2d(slope, offset_of(plane, &samples[i])));
    return span;
}

static void fit_flat(zp_fit *fit, const zp_color_sample *samples, size_t count)
{
    zp_rgba middle;
    for (int c = 0; c < ZP_CHANNELS; c++) {
        const range span = remainder_of(&(slopes){0}, (zp_vec2){0, 0}, c, samples, count);
        middle.channel[c] = (float)(span.low + span.high) / 2;
        fit->flat_error = fmax(fit->flat_error, (span.high - span.low) / 2);
    }
    fit->middle = zp_rgba_color(middle);
}

/* Returns the error that would be left if the gradient could vary both ways. */
static double fit_along(zp_fit *fit, const slopes *plane, zp_vec2 axis,
                        const zp_color_sample *samples, size_t count)
{
    const range span = range_along(plane, axis, samples, count);
    const double ends[] = {span.low, fmax(span.high, span.low + 0.01)};
    zp_rgba colors[2];
    double bend = 0;
    for (int c = 0; c < ZP_CHANNELS; c++) {
        const double slope = zp_dot_2d(plane->slope[c], axis);
        const range rest =
            remainder_of(plane, (zp_vec2){axis.x * slope, axis.y * slope}, c, samples, count);
        const range bent = remainder_of(plane, plane->slope[c], c, samples, count);
        fit->gradient_error = fmax(fit->gradient_error, (rest.high - rest.low) / 2);
        bend = fmax(bend, (bent.high - bent.low) / 2);
        for (int end = 0; end < 2; end++)
            colors[end].channel[c] = (float)((rest.low + rest.high) / 2 + slope * ends[end]);
    }
    for (int end = 0; end < 2; end++) {
        fit->gradient.colors[end] = zp_rgba_color(colors[end]);
        fit->gradient.ends[end] =
            (zp_vec2){plane->center.x + axis.x * ends[end], plane->center.y + axis.y * ends[end]};
    }
    return bend;
}

/* Perspective bends colour as a surface recedes. Blending bends it in any direction. */
static zp_vec2 bend_direction(const slopes *plane, const zp_color_sample *samples, size_t count)
{
    const double noticeable = 0.03;
    const zp_vec2 depth_rate = samples[0].depth_rate;
    const range change = range_along(plane, depth_rate, samples, count);
    const double length = zp_length_2d(depth_rate);
    return change.high - change.low > noticeable
               ? (zp_vec2){depth_rate.x / length, depth_rate.y / length}
               : plane->longest;
}

zp_fit zp_fit_gradient(const zp_color_sample *samples, size_t count, double tolerance)
{
    zp_fit fit = {0};
    fit_flat(&fit, samples, count);
    if (fit.flat_error <= tolerance)
        return fit;

    const slopes plane = find_slopes(samples, count);
    const zp_vec2 axis = steepest_direction(&plane);
    const double bend = fit_along(&fit, &plane, axis, samples, count);

    /* Strips along the gradient mend a second slope; they do not mend a bend. */
    const zp_vec2 across = bend > fit.gradient_error / 2 ? bend_direction(&plane, samples, count)
                                                         : (zp_vec2){-axis.y, axis.x};
    const range span = range_along(&plane, across, samples, count);
    const double strips = fmax(ceil(fit.gradient_error / tolerance * 1.05), 2);
    const double position = span.low + (span.high - span.low) * floor(strips / 2) / strips;
    fit.cut = (zp_line){across.x, across.y, -zp_dot_2d(across, plane.center) - position, 0};
    fit.reach = (span.high - span.low) / 2;
    return fit;
}
