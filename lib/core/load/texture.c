#include "core/load/texture.h"

#include <inttypes.h>
#include <limits.h>
#include <stb_image.h>
#include <string.h>
#include <webp/decode.h>

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/random.h"
#include "core/base/text.h"
#include "core/load/picture.h"

static json_t **shared_textures(zp_loader *loader)
{
    while (loader->parent && !loader->keeps_own_textures)
        loader = loader->parent;
    return &loader->shared_textures;
}

bool zp_recall_texture(zp_loader *loader, const char *key, uint32_t *texture)
{
    const json_t *earlier = json_object_get(*shared_textures(loader), key);
    *texture = (uint32_t)json_integer_value(earlier);
    return earlier != NULL;
}

bool zp_share_texture(zp_loader *loader, const char *key, uint32_t texture)
{
    return zp_remember(loader, shared_textures(loader), key, strlen(key), texture);
}

static uint64_t hash_pixels(const zp_image *image)
{
    uint64_t hash = 0;
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = zp_image_at(image, 0, y);
        for (int x = 0; x < image->width; x++)
            hash = hash * 0x9e3779b97f4a7c15 + row[x];
        hash = zp_mix_bits(hash);
    }
    return hash;
}

/* They are of one size. */
static bool same_pixels(const zp_image *a, const zp_image *b)
{
    for (int y = 0; y < a->height; y++)
        if (memcmp(zp_image_at(a, 0, y), zp_image_at(b, 0, y),
                   (size_t)a->width * sizeof *a->pixels) != 0)
            return false;
    return true;
}

bool zp_load_texture_image(zp_loader *loader, const zp_image *image, zp_sampler sampler,
                           uint32_t *texture)
{
    zp_scene *scene = loader->scene;
    char key[96];
    snprintf(key, sizeof key, "pixels %d %d %d %d %d %" PRIx64, image->width, image->height,
             sampler.wrap_u, sampler.wrap_v, sampler.filter, hash_pixels(image));
    if (zp_recall_texture(loader, key, texture) &&
        same_pixels(image, scene->textures.items[*texture - 1].image))
        return true;
    if (!zp_scene_add_texture(scene, image, texture, loader->error))
        return false;
    scene->textures.items[*texture - 1].sampler = sampler;
    return zp_share_texture(loader, key, *texture);
}

static uint32_t to_pixel(const stbi_uc *rgba, zp_texture_rule rule)
{
    uint32_t alpha = rgba[3];
    if (rule.mode != ZP_ALPHA_BLEND)
        alpha = rule.mode == ZP_ALPHA_OPAQUE || alpha >= rule.cutoff * 255 ? 0xff : 0;
    return zp_premultiply(alpha << ZP_ALPHA_SHIFT | (uint32_t)rgba[0] << ZP_RED_SHIFT |
                          (uint32_t)rgba[1] << ZP_GREEN_SHIFT | rgba[2]);
}

/* A TGA header counts the bits of alpha, and with none a pixel's fourth byte is padding. Some
 * programs forget to count them, so an alpha that varies is believed. */
static bool alpha_is_padding(const unsigned char *file, size_t size, const stbi_uc *rgba,
                             size_t pixels)
{
    enum { COLOR_MAP_TYPE = 1, DESCRIPTOR = 17, ALPHA_BITS = 0x0f };
    /* The other formats have a signature where TGA has 0 or 1. */
    if (size <= DESCRIPTOR || file[COLOR_MAP_TYPE] > 1 || (file[DESCRIPTOR] & ALPHA_BITS) != 0)
        return false;
    for (size_t i = 1; i < pixels; i++)
        if (rgba[4 * i + 3] != rgba[3])
            return false;
    return true;
}

static bool go_on_without(const zp_loader *loader, const char *name, const char *cause)
{
    zp_loader_warn(loader, "texture \"%s\" %s; drawing without it", name, cause);
    return true;
}

bool zp_load_texture_bytes(zp_loader *loader, const char *name, const void *bytes, size_t size,
                           zp_texture_rule rule, uint32_t *texture)
{
    *texture = 0;
    int width, height;
    const bool webp = WebPGetInfo(bytes, size, &width, &height);
    if (size > INT_MAX || !(webp || stbi_info_from_memory(bytes, (int)size, &width, &height, NULL)))
        return go_on_without(loader, name, "is not a PNG, JPEG, WebP, BMP or TGA image");
    if (width > ZP_MAX_IMAGE_SIDE || height > ZP_MAX_IMAGE_SIDE)
        return ZP_FAIL(loader->error, ZP_ERROR_LIMIT,
                       "texture \"%s\" is %dx%d pixels; the limit is %d a side", name, width,
                       height, ZP_MAX_IMAGE_SIDE);
    if (zp_picture_is_cut_short(bytes, size, width, height))
        return go_on_without(loader, name, "is damaged");

    void (*const release)(void *) = webp ? WebPFree : stbi_image_free;
    stbi_uc *rgba = webp ? WebPDecodeRGBA(bytes, size, NULL, NULL)
                         : stbi_load_from_memory(bytes, (int)size, &width, &height, NULL, 4);
    const char *reason = rgba || webp ? NULL : stbi_failure_reason();
    if (reason && strcmp(reason, "outofmem") == 0)
        return ZP_OUT_OF_MEMORY(loader->error);
    if (!rgba || width < 1 || height < 1) {
        release(rgba);
        return go_on_without(loader, name, "is damaged");
    }
    if (alpha_is_padding(bytes, size, rgba, (size_t)width * (size_t)height))
        rule.mode = ZP_ALPHA_OPAQUE;
    const zp_image image = {width, height, (size_t)width, (uint32_t *)(void *)rgba};
    for (size_t i = 0; i < (size_t)width * (size_t)height; i++)
        image.pixels[i] = to_pixel(rgba + 4 * i, rule);
    const bool added = zp_load_texture_image(loader, &image, rule.sampler, texture);
    release(rgba);
    return added;
}

typedef struct rule_key {
    char text[64];
} rule_key;

static rule_key key_of(zp_texture_rule rule)
{
    rule_key key;
    snprintf(key.text, sizeof key.text, "%u %a %d %d %d", (unsigned)rule.mode, rule.cutoff,
             rule.sampler.wrap_u, rule.sampler.wrap_v, rule.sampler.filter);
    return key;
}

static bool read_image(zp_loader *loader, const char *name, zp_texture_rule rule, uint32_t *texture)
{
    char *path;
    if (!zp_loader_find(loader, name, &path))
        return false;
    if (!path)
        return go_on_without(loader, name, "is missing");

    zp_loader image = zp_loader_within(loader, path);
    const bool opened = zp_loader_open(&image);
    char key[128];
    snprintf(key, sizeof key, "file %ju %ju %s", (uintmax_t)image.device, (uintmax_t)image.inode,
             key_of(rule).text);
    const bool known = opened && zp_recall_texture(loader, key, texture);
    size_t size = 0;
    char *bytes = opened && !known ? zp_loader_read_all(&image, &size) : NULL;
    bool succeeded = zp_loader_close(&image, known || bytes);
    if (bytes)
        succeeded = zp_load_texture_bytes(loader, name, bytes, size, rule, texture) &&
                    zp_share_texture(loader, key, *texture);
    else if (!known && loader->error->status == ZP_ERROR_IO)
        succeeded = go_on_without(loader, name, "cannot be read");
    free(bytes);
    free(path);
    return succeeded;
}

bool zp_load_texture_file(zp_loader *loader, const char *name, zp_texture_rule rule,
                          uint32_t *texture)
{
    zp_string key = {0};
    zp_string_append(&key, "%s %s", key_of(rule).text, name);
    if (key.failed)
        return ZP_OUT_OF_MEMORY(loader->error);
    const json_t *earlier = json_object_get(loader->textures, key.chars);
    *texture = (uint32_t)json_integer_value(earlier);
    const bool succeeded =
        earlier || (read_image(loader, name, rule, texture) &&
                    zp_remember(loader, &loader->textures, key.chars, key.length, *texture));
    zp_string_clear(&key);
    return succeeded;
}
