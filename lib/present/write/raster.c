#include "present/write/raster.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/memory.h"
#include "present/write/format.h"
#include "present/write/output.h"

static void store_rgba(zp_color color, uint8_t *bytes)
{
    zp_store_big_endian(color << 8 | color >> ZP_ALPHA_SHIFT, bytes);
}

void zp_pack_rgb(const uint32_t *pixels, size_t count, uint8_t *bytes)
{
    /* Over white, each channel gains what the alpha lacks. */
    for (size_t i = 0; i < count; i++)
        store_rgba(pixels[i] + (~pixels[i] >> ZP_ALPHA_SHIFT) * 0x010101, &bytes[3 * i]);
}

void zp_pack_rgba(const uint32_t *pixels, size_t count, uint8_t *bytes)
{
    for (size_t i = 0; i < count; i++)
        store_rgba(zp_color_is_opaque(pixels[i]) ? pixels[i] : zp_unpremultiply(pixels[i]),
                   &bytes[4 * i]);
}

static bool encode_ppm(const zp_image *image, FILE *stream, zp_error *error)
{
    const size_t width = (size_t)image->width;
    uint8_t *row = zp_alloc(width, 4, error);
    if (!row)
        return false;
    fprintf(stream, "P6\n%d %d\n255\n", image->width, image->height);
    for (size_t y = 0; y < (size_t)image->height && !ferror(stream); y++) {
        zp_pack_rgb(&image->pixels[y * image->stride], width, row);
        fwrite(row, 3, width, stream);
    }
    free(row);
    return true;
}

bool zp_image_encode(const zp_image *image, FILE *stream, const zp_encode_desc *desc,
                     zp_error *error)
{
    if (!zp_check_image(image, error) || !ZP_GIVEN(stream, error))
        return false;
    const zp_format format = desc && desc->format ? desc->format : ZP_FORMAT_PNG;
    if (format == ZP_FORMAT_PNG)
        return zp_encode_png(image, desc ? desc->dpi : 0, stream, error);
    if (format == ZP_FORMAT_PPM)
        return encode_ppm(image, stream, error);
    return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "an image is written as png or ppm, not %s",
                   zp_format_name(format));
}

bool zp_image_save(const zp_image *image, const char *path, const zp_encode_desc *desc,
                   zp_error *error)
{
    if (!zp_check_image(image, error) || !ZP_GIVEN(path, error))
        return false;
    zp_encode_desc chosen = desc ? *desc : (zp_encode_desc){0};
    if (!chosen.format)
        chosen.format = zp_format_of(path);
    if (!chosen.format)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "%s: an image's name ends in .png or .ppm", path);

    zp_output *output = zp_output_open(path, error);
    if (output && zp_image_encode(image, zp_output_stream(output), &chosen, error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}
