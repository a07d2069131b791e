#include "vector/drawing/tint.h"

#include "core/base/color.h"

static zp_tint pixel_tint(uint32_t pixel)
{
    zp_tint tint;
    for (int i = 0; i < ZP_CHANNELS; i++)
        tint.channel[i] = (float)zp_channel(pixel, 8 * i);
    return tint;
}

static zp_tint times_alpha(zp_tint tint)
{
    for (int i = 0; i < ZP_ALPHA; i++)
        tint.channel[i] *= tint.channel[ZP_ALPHA] / 255;
    return tint;
}

zp_tint zp_tint_of(zp_color color)
{
    return times_alpha(pixel_tint(color));
}

zp_tint zp_tint_over(zp_tint above, zp_tint below)
{
    const float through = 1 - above.channel[ZP_ALPHA] / 255;
    for (int i = 0; i < ZP_CHANNELS; i++)
        above.channel[i] += through * below.channel[i];
    return above;
}

zp_rgba zp_tint_rgba(zp_tint tint)
{
    const float alpha = tint.channel[ZP_ALPHA], factor = alpha > 0 ? 255 / alpha : 0;
    return (zp_rgba){
        {tint.channel[0] * factor, tint.channel[1] * factor, tint.channel[2] * factor, alpha}};
}

zp_color zp_rgba_color(zp_rgba rgba)
{
    zp_color color = 0;
    for (int i = 0; i < ZP_CHANNELS; i++)
        color |= (uint32_t)(ZP_CLAMP(rgba.channel[i], 0, 255) + 0.5f) << 8 * i;
    return color;
}

static double value_at(const zp_paint *paint, const zp_gradient *gradient, zp_vec2 point)
{
    return gradient->a * (point.x - paint->origin_x - 0.5) +
           gradient->b * (point.y - paint->origin_y - 0.5) + gradient->c;
}

zp_line zp_paint_last_side(const zp_paint *paint, zp_vec2 nearby)
{
    const zp_gradient *weight = &paint->weight[0];
    const zp_line line =
        zp_line_where_zero(weight->a, weight->b, value_at(paint, weight, (zp_vec2){0, 0}), 0);
    return value_at(paint, &paint->total, nearby) < 0 ? zp_line_reversed(line) : line;
}

zp_vec2 zp_cell_recession(const zp_sight *sight, const zp_cell *cell, zp_vec2 point)
{
    for (uint32_t i = 0; i < cell->layer_count; i++) {
        const uint32_t index = zp_cell_layer(sight, cell, i)->paint;
        if (index == ZP_NONE)
            continue;
        const zp_paint *paint = &sight->paints.items[index];
        const double total = value_at(paint, &paint->total, point);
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

static zp_tint texture_tint(const zp_image *image, double u, double v)
{
    float right, down;
    const size_t x = texel_before(u, image->width, &right);
    const size_t y = texel_before(-v, image->height, &down);
    const size_t columns[] = {x % (size_t)image->width, (x + 1) % (size_t)image->width};
    zp_tint sum = {{0}};
    for (size_t j = 0; j < 2; j++) {
        const uint32_t *row = &image->pixels[(y + j) % (size_t)image->height * image->stride];
        const zp_tint first = pixel_tint(row[columns[0]]), second = pixel_tint(row[columns[1]]);
        for (int i = 0; i < ZP_CHANNELS; i++)
            sum.channel[i] += (j ? down : 1 - down) *
                              (first.channel[i] + right * (second.channel[i] - first.channel[i]));
    }
    return sum;
}

static zp_tint paint_tint(const zp_paint *paint, zp_vec2 point)
{
    const double total = value_at(paint, &paint->total, point);
    float weights[2];
    for (int i = 0; i < 2; i++) { /* held, for a face that is seen edge-on */
        const double weight = total != 0 ? value_at(paint, &paint->weight[i], point) / total : 0;
        weights[i] = (float)ZP_CLAMP(weight, -1, 2);
    }
    const zp_rgba *colors = paint->colors;
    zp_tint tint;
    for (int i = 0; i < ZP_CHANNELS; i++) {
        const float value =
            mix(weights, colors[0].channel[i], colors[1].channel[i], colors[2].channel[i]);
        tint.channel[i] = ZP_CLAMP(value, 0, 255);
    }
    tint = times_alpha(tint);
    if (paint->texture) {
        const zp_float2 *uvs = paint->uvs;
        const zp_tint texel =
            texture_tint(paint->texture, mix(weights, uvs[0].x, uvs[1].x, uvs[2].x),
                         mix(weights, uvs[0].y, uvs[1].y, uvs[2].y));
        for (int i = 0; i < ZP_CHANNELS; i++)
            tint.channel[i] *= texel.channel[i] * (1.0f / 255);
    }
    return tint;
}

zp_tint zp_layers_tint(const zp_sight *sight, const zp_cell *cell, uint32_t first, uint32_t end,
                       zp_vec2 point)
{
    zp_tint tint = {{0}};
    for (uint32_t i = first; i < end && tint.channel[ZP_ALPHA] < 255; i++) {
        const zp_surface *surface = zp_cell_layer(sight, cell, i);
        tint = zp_tint_over(tint, surface->paint == ZP_NONE
                                      ? zp_tint_of(surface->color)
                                      : paint_tint(&sight->paints.items[surface->paint], point));
    }
    return tint;
}

zp_tint zp_cell_tint(const zp_sight *sight, const zp_cell *cell, uint32_t first, zp_vec2 point)
{
    const uint32_t end = sight->desc.line_art ? 0 : cell->layer_count;
    const zp_tint tint = zp_layers_tint(sight, cell, first, end, point);
    const uint32_t background = sight->view.background;
    if (sight->desc.flatten)
        return zp_tint_over(tint, pixel_tint(zp_pixel_over(background, ZP_WHITE)));
    return zp_channel(background, ZP_ALPHA_SHIFT) == 255
               ? zp_tint_over(tint, pixel_tint(background))
               : tint;
}
