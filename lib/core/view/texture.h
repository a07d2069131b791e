/* Looking up a texture, for kernels. */
#ifndef ZP_CORE_VIEW_TEXTURE_H
#define ZP_CORE_VIEW_TEXTURE_H

#include "core/base/lanes.h"
#include "core/scene/scene.h"

/* The two texels around a repeating coordinate, and the second one's share of 256. */
typedef struct zp_texel_pair {
    zp_i32v first, second;
    zp_u16v share;
} zp_texel_pair;

ZP_INLINE zp_texel_pair zp_texels_at(zp_f32v coordinate, int size)
{
    coordinate = zp_f32v_clamp(coordinate, -0x1p22f, 0x1p22f);
    const zp_f32v nearest_whole = coordinate + 0x1.8p23f - 0x1.8p23f;
    const zp_i32v period = zp_i32v_all(size * 256), zero = {0};
    zp_i32v place =
        zp_truncate((coordinate - nearest_whole + 1) * (float)(size * 256) + 0.5f) - 128;
    place -= (zp_i32v)zp_select(zp_i32v_above(period, place), (zp_u32v)zero, (zp_u32v)period);

    const zp_i32v first = place >> 8, next = first + 1;
    const zp_u32v share = (zp_u32v)place & 0xff;
    return (zp_texel_pair){
        first,
        (zp_i32v)zp_select(zp_i32v_equal(next, zp_i32v_all(size)), (zp_u32v)zero, (zp_u32v)next),
        (zp_u16v)(share | share << 16)};
}

/* The repeating coordinate that shows the same. It keeps half a texel from each border, so that
 * nothing of the far side is mixed in. */
ZP_INLINE zp_f32v zp_wrapped(zp_f32v coordinate, zp_wrap wrap, int size)
{
    if (wrap == ZP_WRAP_REPEAT)
        return coordinate;
    if (wrap == ZP_WRAP_MIRROR) {
        const zp_f32v nearest_even = coordinate + 0x1.8p24f - 0x1.8p24f;
        coordinate = zp_f32v_max(coordinate - nearest_even, nearest_even - coordinate);
    }
    const float half_texel = 0.5f / (float)size;
    return zp_f32v_clamp(coordinate, half_texel, 1 - half_texel);
}

ZP_INLINE zp_u32v zp_mix_texels(zp_u32v first, zp_u32v second, zp_u16v share)
{
    const zp_u16v rest = 256 - share;
    return zp_join_channels(
        (zp_low_channels(first) * rest + zp_low_channels(second) * share + 128) >> 8,
        (zp_high_channels(first) * rest + zp_high_channels(second) * share + 128) >> 8);
}

/* Multiplied by `tint`. */
ZP_INLINE zp_u32v zp_texture_at(const zp_image *image, zp_sampler sampler, zp_f32v u, zp_f32v v,
                                zp_u32v tint)
{
    if (sampler.wrap_u | sampler.wrap_v) {
        u = zp_wrapped(u, sampler.wrap_u, image->width);
        v = zp_wrapped(v, sampler.wrap_v, image->height);
    }
    zp_texel_pair x = zp_texels_at(u, image->width), y = zp_texels_at(-v, image->height);
    if (sampler.filter == ZP_FILTER_NEAREST) { /* each share is rounded to 0 or 256 */
        x.share = (x.share + 128) & 256;
        y.share = (y.share + 128) & 256;
    }
    const zp_i32v upper = y.first * (int32_t)image->stride,
                  lower = y.second * (int32_t)image->stride;
    const zp_u32v texel =
        zp_mix_texels(zp_mix_texels(zp_gather(image->pixels, upper + x.first),
                                    zp_gather(image->pixels, upper + x.second), x.share),
                      zp_mix_texels(zp_gather(image->pixels, lower + x.first),
                                    zp_gather(image->pixels, lower + x.second), x.share),
                      y.share);
    return zp_join_channels(zp_channel_product(zp_low_channels(texel), zp_low_channels(tint)),
                            zp_channel_product(zp_high_channels(texel), zp_high_channels(tint)));
}

#endif
