#include "core/base/color.h"
#include "core/base/lanes.h"
#include "core/raster/resolve.h"

/* Two channels are summed at once, each in its own 16 bits. */
ZP_INLINE void average_row(const uint32_t *restrict samples, size_t stride, size_t scale,
                           uint32_t *restrict pixels, size_t count)
{
    const uint32_t pair = 0x00ff00ff, shift = scale == 4 ? 4 : 2, half = 0x00010001u << (shift - 1);
    for (size_t x = 0; x < count; x++) {
        uint32_t low = half, high = half;
        for (size_t row = 0; row < scale; row++) {
            for (size_t column = 0; column < scale; column++) {
                const uint32_t sample = samples[row * stride + x * scale + column];
                low += sample & pair;
                high += sample >> 8 & pair;
            }
        }
        pixels[x] = (low >> shift & pair) | (high >> shift & pair) << 8;
    }
}

void ZP_KERNEL(zp_resolve)(const uint32_t *samples, size_t stride, zp_rect area, int scale,
                           zp_image *image)
{
    const size_t count = zp_rect_width(area) / (size_t)scale;
    for (int y = area.y0; y < area.y1; y += scale, samples += stride * (size_t)scale) {
        uint32_t *pixels =
            &image->pixels[(size_t)(y / scale) * image->stride + (size_t)(area.x0 / scale)];
        if (scale == 4)
            average_row(samples, stride, 4, pixels, count);
        else if (scale == 2)
            average_row(samples, stride, 2, pixels, count);
        else
            memcpy(pixels, samples, count * sizeof *pixels);
    }
}

/* The last run overlaps the one before, so that no row needs a loop over what is left. */
ZP_INLINE void fill_in_runs(uint32_t *values, size_t stride, zp_rect area, uint32_t value, int run)
{
    const zp_u32v all = zp_u32v_all(value);
    for (int y = area.y0; y < area.y1; y++) {
        uint32_t *row = &values[(size_t)y * stride];
        for (int x = area.x0; x < area.x1 - run; x += run)
            memcpy(&row[x], &all, (size_t)run * sizeof value);
        memcpy(&row[area.x1 - run], &all, (size_t)run * sizeof value);
    }
}

void ZP_KERNEL(zp_fill)(uint32_t *values, size_t stride, zp_rect area, uint32_t value)
{
    enum { SHORT_RUN = ZP_LANES < 4 ? ZP_LANES : 4 };
    const int width = area.x1 - area.x0;
    if (width >= 2 * ZP_LANES)
        /* NOLINTNEXTLINE(bugprone-branch-clone): they are alike only with one lane */
        fill_in_runs(values, stride, area, value, ZP_LANES);
    else if (width >= SHORT_RUN)
        fill_in_runs(values, stride, area, value, SHORT_RUN);
    else if (width > 0)
        fill_in_runs(values, stride, area, value, 1);
}

void ZP_KERNEL(zp_underlay)(uint32_t *above, size_t stride, const uint32_t *below,
                            size_t below_stride, zp_rect area)
{
    for (int y = area.y0; y < area.y1; y++) {
        uint32_t *row = &above[(size_t)y * stride];
        const uint32_t *under = &below[(size_t)y * below_stride];
        int x = area.x0;
        for (; x < area.x1 && (size_t)x + ZP_LANES <= stride; x += ZP_LANES)
            zp_store_where(zp_i32v_above(zp_i32v_all(area.x1 - x), zp_lane_numbers()), &row[x],
                           zp_pixels_over(zp_u32v_load(&row[x]), zp_u32v_load(&under[x])));
        for (; x < area.x1; x++)
            row[x] = zp_pixel_over(row[x], under[x]);
    }
}
