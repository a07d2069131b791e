#include "core/load/obj/opacity_map.h"

#include "core/base/color.h"
#include "core/base/text.h"
#include "core/load/texture.h"

/* The pixel of `image` under the middle of pixel (x, y) of `grid`; white if there is no image. */
static uint32_t pixel_under(const zp_image *image, const zp_image *grid, int x, int y)
{
    if (!image)
        return ZP_WHITE;
    const size_t column = (size_t)((x + 0.5) * image->width / grid->width);
    const size_t row = (size_t)((y + 0.5) * image->height / grid->height);
    return image->pixels[row * image->stride + column];
}

/* `channel` is the letter of -imfchan: m is the matte, or alpha, and l the luminance. */
static uint32_t opacity_of(uint32_t pixel, char channel)
{
    const zp_color color = zp_unpremultiply(pixel);
    const uint32_t red = zp_channel(color, ZP_RED_SHIFT), green = zp_channel(color, ZP_GREEN_SHIFT),
                   blue = zp_channel(color, ZP_BLUE_SHIFT);
    switch (channel) {
    case 'r':
        return red;
    case 'g':
        return green;
    case 'b':
        return blue;
    case 'm':
        return zp_channel(pixel, ZP_ALPHA_SHIFT);
    default:
        return (299 * red + 587 * green + 114 * blue + 500) / 1000;
    }
}

static size_t pixel_count(const zp_image *image)
{
    return image ? (size_t)image->width * (size_t)image->height : 0;
}

/* Either may be NULL. The result is as fine as the finer. */
static bool add_product(zp_loader *loader, const zp_image *colors, const zp_image *mask,
                        char channel, zp_sampler sampler, uint32_t *texture)
{
    const zp_image *finer = pixel_count(mask) > pixel_count(colors) ? mask : colors;
    if (!finer)
        return true;
    zp_image *product = zp_image_create(finer->width, finer->height, loader->error);
    if (!product)
        return false;
    for (int y = 0; y < product->height; y++)
        for (int x = 0; x < product->width; x++)
            product->pixels[(size_t)y * product->stride + (size_t)x] =
                zp_pixel_scale(pixel_under(colors, product, x, y),
                               opacity_of(pixel_under(mask, product, x, y), channel));
    const bool added = zp_load_texture_image(loader, product, sampler, texture);
    zp_image_destroy(product);
    return added;
}

/* The two images are read into a scene of their own, so that only their product is kept. */
static bool read_and_multiply(zp_loader *loader, const zp_material *material, zp_sampler sampler,
                              uint32_t *texture, bool *colored)
{
    const zp_map *diffuse = &material->diffuse_map, *opacity = &material->opacity_map;
    zp_loader images = zp_loader_within(loader, loader->path);
    images.line = loader->line;
    images.keeps_own_textures = true;
    images.scene = zp_scene_create(loader->error);
    uint32_t colors = 0, mask = 0;
    /* Where the mask says how opaque it is, the diffuse image's own alpha would count twice. */
    bool succeeded =
        images.scene && zp_load_texture_file(&images, opacity->path, (zp_texture_rule){0}, &mask) &&
        (!diffuse->path ||
         zp_load_texture_file(&images, diffuse->path,
                              (zp_texture_rule){.mode = mask ? ZP_ALPHA_OPAQUE : ZP_ALPHA_BLEND},
                              &colors));
    if (succeeded) {
        const zp_texture *read = images.scene->textures.items;
        char channel = opacity->channel;
        if (!channel && mask && read[mask - 1].translucent)
            channel = 'm';
        succeeded = add_product(loader, colors ? read[colors - 1].image : NULL,
                                mask ? read[mask - 1].image : NULL, channel, sampler, texture);
    }
    *colored = colors != 0;
    zp_scene_destroy(images.scene);
    zp_loader_close(&images, true);
    return succeeded;
}

bool zp_load_masked_texture(zp_loader *loader, const zp_material *material, zp_sampler sampler,
                            uint32_t *texture, bool *colored)
{
    /* Many materials may share the pair. It is remembered as twice the texture, plus `colored`. */
    const char *diffuse = material->diffuse_map.path;
    zp_string key = {0};
    zp_string_append(&key, "masked %d %d %s\n%s", sampler.wrap_u, material->opacity_map.channel,
                     material->opacity_map.path, diffuse ? diffuse : "");
    if (key.failed)
        return ZP_OUT_OF_MEMORY(loader->error);
    const json_t *earlier = json_object_get(loader->textures, key.chars);
    *texture = (uint32_t)(json_integer_value(earlier) / 2);
    *colored = json_integer_value(earlier) % 2 != 0;
    const bool succeeded =
        earlier || (read_and_multiply(loader, material, sampler, texture, colored) &&
                    zp_remember(loader, &loader->textures, key.chars, key.length,
                                2 * (size_t)*texture + *colored));
    zp_string_clear(&key);
    return succeeded;
}
