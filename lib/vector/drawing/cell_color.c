#include "vector/drawing/cell_color.h"

#include <string.h>

#include "core/base/color.h"

static zp_premultiplied unpack_pixel(uint32_t pixel)
{
    return (zp_premultiplied){{(float)zp_channel(pixel, 0), (float)zp_channel(pixel, 8),
                               (float)zp_channel(pixel, 16), (float)zp_channel(pixel, 24)}};
}

static zp_premultiplied times_alpha(zp_premultiplied color)
{
    const float alpha = color.channel[ZP_ALPHA] / 255;
    return (zp_premultiplied){color.channel * (zp_channels){alpha, alpha, alpha, 1}};
}

zp_premultiplied zp_premultiplied_of(zp_color color)
{
    return times_alpha(unpack_pixel(color));
}

zp_premultiplied zp_composite_over(zp_premultiplied above, zp_premultiplied below)
{
    const float through = 1 - above.channel[ZP_ALPHA] / 255;
    return (zp_premultiplied){above.channel + through * below.channel};
}

zp_rgba zp_straight_rgba(zp_premultiplied color)
{
    const float alpha = color.channel[ZP_ALPHA], factor = alpha > 0 ? 255 / alpha : 0;
    return (zp_rgba){
        {color.channel[0] * factor, color.channel[1] * factor, color.channel[2] * factor, alpha}};
}

zp_color zp_rgba_color(zp_rgba rgba)
{
    zp_color color = 0;
    for (int i = 0; i < ZP_CHANNELS; i++)
        color |= (uint32_t)(ZP_CLAMP(rgba.channel[i], 0, 255) + 0.5f) << 8 * i;
    return color;
}

zp_vec2 zp_cell_depth_rate(const zp_visible_set *visible, const zp_cell *cell, zp_vec2 point)
{
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t index = zp_cell_layer(visible, cell, i)->paint;
        if (index == ZP_NONE)
            continue;
        const zp_paint *paint = &visible->paints.items[index];
        const double total = zp_paint_value_at(paint, &paint->total, point);
        if (total != 0)
            return (zp_vec2){paint->total.a / total, paint->total.b / total};
    }
    return (zp_vec2){0, 0};
}

static float mix(const float weights[2], float first, float second, float third)
{
    return first + weights[0] * (second - first) + weights[1] * (third - first);
}

/* The first of the two texels round a repeating coordinate; `share` gets the second one's. */
static size_t texel_before(double coordinate, int size, float *share)
{
    const double place = (coordinate - floor(coordinate)) * size + size - 0.5;
    const size_t before = place > 0 ? (size_t)place : 0;
    *share = (float)(place - (double)before);
    return before;
}

/* The repeating coordinate that shows the same; see zp_wrapped. */
static double wrapped(double coordinate, zp_wrap wrap, int size)
{
    if (wrap == ZP_WRAP_REPEAT)
        return coordinate;
    if (wrap == ZP_WRAP_MIRROR)
        coordinate = fabs(remainder(coordinate, 2));
    return ZP_CLAMP(coordinate, 0.5 / size, 1 - 0.5 / size);
}

static zp_premultiplied sample_texture(const zp_image *image, zp_sampler sampler, double u,
                                       double v)
{
    float right, down;
    const size_t x = texel_before(wrapped(u, sampler.wrap_u, image->width), image->width, &right);
    const size_t y = texel_before(-wrapped(v, sampler.wrap_v, image->height), image->height, &down);
    if (sampler.filter == ZP_FILTER_NEAREST) {
        right = roundf(right);
        down = roundf(down);
    }
    const size_t columns[] = {x % (size_t)image->width, (x + 1) % (size_t)image->width};
    zp_premultiplied sum = {{0}};
    for (size_t j = 0; j < 2; j++) {
        const uint32_t *row = &image->pixels[(y + j) % (size_t)image->height * image->stride];
        const zp_premultiplied first = unpack_pixel(row[columns[0]]),
                               second = unpack_pixel(row[columns[1]]);
        sum.channel +=
            (j ? down : 1 - down) * (first.channel + right * (second.channel - first.channel));
    }
    return sum;
}

/* To the range from 0 to 255. A comparison gives a mask of bits for each channel. */
static zp_premultiplied clamped(zp_channels value)
{
    typedef __typeof__(value > 0) mask;
    const zp_channels most = {255, 255, 255, 255};
    const mask within = (value > 0) & (value < most), above = value >= most;
    return (zp_premultiplied){(zp_channels)(((mask)value & within) | ((mask)most & above))};
}

static zp_premultiplied paint_color(const zp_paint *paint, zp_vec2 point)
{
    const double total = zp_paint_value_at(paint, &paint->total, point);
    float weights[2];
    for (int i = 0; i < 2; i++) { /* held, for a face that is seen edge-on */
        const double weight =
            total != 0 ? zp_paint_value_at(paint, &paint->weight[i], point) / total : 0;
        weights[i] = (float)ZP_CLAMP(weight, -1, 2);
    }
    zp_channels corners[3];
    memcpy(corners, paint->colors, sizeof corners);
    zp_premultiplied color =
        times_alpha(clamped(corners[0] + weights[0] * (corners[1] - corners[0]) +
                            weights[1] * (corners[2] - corners[0])));
    if (paint->texture) {
        const zp_float2 *uvs = paint->uvs;
        const zp_premultiplied texel = sample_texture(paint->texture, paint->sampler,
                                                      mix(weights, uvs[0].x, uvs[1].x, uvs[2].x),
                                                      mix(weights, uvs[0].y, uvs[1].y, uvs[2].y));
        color.channel *= texel.channel * (1.0f / 255);
    }
    return color;
}

zp_premultiplied zp_layers_color(const zp_visible_set *visible, const zp_cell *cell, uint32_t first,
                                 uint32_t end, zp_vec2 point)
{
    zp_premultiplied color = {{0}};
    for (uint32_t i = first; i < end && color.channel[ZP_ALPHA] < 255; i++) {
        const zp_surface *surface = zp_cell_layer(visible, cell, i);
        color = zp_composite_over(color,
                                  surface->paint == ZP_NONE
                                      ? zp_premultiplied_of(surface->color)
                                      : paint_color(&visible->paints.items[surface->paint], point));
    }
    return color;
}

zp_premultiplied zp_cell_color(const zp_visible_set *visible, const zp_cell *cell, uint32_t first,
                               zp_vec2 point)
{
    const uint32_t end = visible->desc.line_art ? 0 : cell->layer_count;
    const zp_premultiplied color = zp_layers_color(visible, cell, first, end, point);
    const uint32_t background = visible->view.background;
    if (visible->desc.flatten)
        return zp_composite_over(color, unpack_pixel(zp_pixel_over(background, ZP_WHITE)));
    return zp_channel(background, ZP_ALPHA_SHIFT) == 255
               ? zp_composite_over(color, unpack_pixel(background))
               : color;
}
