/* A texture that a scene file spells out, one character a cell. */
#include "core/base/color.h"
#include "core/load/json/scene_shapes.h"
#include "core/load/texture.h"

enum { MAX_CELLS = 1024, SHARP_SIDE = 256, CHARACTERS = 128 };

static bool read_legend(const zp_json *colors, zp_color legend[CHARACTERS])
{
    if (!json_is_object(colors->value))
        return ZP_JSON_FAIL(colors, "expected an object such as {\"a\": \"#ff0000\"}");
    legend[' '] = ZP_TRANSPARENT;
    for (void *it = json_object_iter(colors->value); it;
         it = json_object_iter_next(colors->value, it)) {
        const zp_json color = zp_json_member(colors, json_object_iter_key(it));
        if (!color.key[0] || color.key[1])
            return ZP_JSON_FAIL(&color, "a key here is one ASCII character");
        if (!zp_json_color(&color, &legend[color.key[0] & (CHARACTERS - 1)]))
            return false;
    }
    return true;
}

static bool check_rows(const zp_json *pattern, size_t width, const zp_color legend[CHARACTERS])
{
    for (size_t y = 0; y < json_array_size(pattern->value); y++) {
        const zp_json row = zp_json_item(pattern, y);
        if (width == 0 || json_string_length(row.value) != width)
            return ZP_JSON_FAIL(&row, "expected text, of the same length in every row");
        for (size_t x = 0; x < width; x++) {
            const unsigned char cell = (unsigned char)json_string_value(row.value)[x];
            if (cell >= CHARACTERS || !legend[cell])
                return ZP_JSON_FAIL(&row, "character %zu is not in \"colors\"", x + 1);
        }
    }
    return true;
}

static bool paint_pattern(const zp_json *at, uint32_t *texture)
{
    const zp_json pattern = zp_json_member(at, "pattern"), colors = zp_json_member(at, "colors");
    const size_t width = json_string_length(json_array_get(pattern.value, 0));
    zp_color legend[CHARACTERS] = {0};
    size_t height;
    int repeat = 1;
    if (!zp_json_check_keys(at, "pattern colors repeat", "") ||
        !zp_json_list(&pattern, 1, &height) || !read_legend(&colors, legend) ||
        !check_rows(&pattern, width, legend) ||
        !zp_json_get_whole(at, "repeat", 1, MAX_CELLS, &repeat))
        return false;
    const size_t cells = ZP_MAX(width, height) * (size_t)repeat;
    if (cells == 0 || cells > MAX_CELLS)
        return ZP_JSON_FAIL(at, "a pattern is at most %d cells a side, repeats included",
                            MAX_CELLS);

    /* Several pixels to a cell keep its edges sharp under filtering. */
    const size_t zoom = (SHARP_SIDE + cells - 1) / cells;
    zp_loader *loader = at->loader;
    zp_image *image =
        zp_image_create((int)(width * zoom) * repeat, (int)(height * zoom) * repeat, loader->error);
    if (!image)
        return false;
    for (size_t y = 0; y < (size_t)image->height; y++) {
        const char *row = json_string_value(json_array_get(pattern.value, y / zoom % height));
        for (size_t x = 0; x < (size_t)image->width; x++)
            image->pixels[y * image->stride + x] =
                zp_premultiply(legend[(unsigned char)row[x / zoom % width]]);
    }
    const bool added = zp_load_texture_image(loader, image, (zp_sampler){0}, texture);
    zp_image_destroy(image);
    return added;
}

bool zp_add_pattern_texture(const zp_json *at, uint32_t *texture)
{
    zp_loader *loader = at->loader;
    char *key = json_dumps(at->value, JSON_COMPACT | JSON_ENCODE_ANY);
    if (!key)
        return ZP_OUT_OF_MEMORY(loader->error);
    const bool succeeded = zp_recall_texture(loader, key, texture) ||
                           (paint_pattern(at, texture) && zp_share_texture(loader, key, *texture));
    free(key);
    return succeeded;
}
