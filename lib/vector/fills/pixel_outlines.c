#include "vector/fills/pixel_outlines.h"

#include "core/base/image.h"
#include "vector/drawing/drawing.h"

static bool has_color(const zp_image *image, int x, int y, uint32_t color)
{
    return x >= 0 && y >= 0 && x < image->width && y < image->height &&
           *zp_image_at(image, x, y) == color;
}

/* Those that it does not share with a pixel of its colour, clockwise from the top. */
static bool add_sides(zp_path_builder *builder, const zp_image *image, int x, int y,
                      zp_error *error)
{
    static const int beyond[4][2] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}};
    const zp_vec2 corners[] = {{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}, {x, y}};
    for (int i = 0; i < 4; i++)
        if (!has_color(image, x + beyond[i][0], y + beyond[i][1], *zp_image_at(image, x, y)) &&
            !zp_path_builder_add_segment(builder, zp_point_at(corners[i]),
                                         zp_point_at(corners[i + 1]), error))
            return false;
    return true;
}

static bool add_color(zp_drawing *drawing, zp_path_builder *builder, const zp_image *image,
                      uint32_t color, zp_error *error)
{
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (has_color(image, x, y, color) && !add_sides(builder, image, x, y, error))
                return false;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (has_color(image, x, y, color))
                *zp_image_at(image, x, y) = 0;
    zp_item item = {.kind = ZP_ITEM_FILL, .color = color};
    return zp_trace_outlines(builder, &drawing->paths, &item.path, error) &&
           zp_add_item(&drawing->strokes, item, error);
}

bool zp_drawing_add_pixels(zp_drawing *drawing, const zp_image *image, zp_error *error)
{
    zp_path_builder builder = {0};
    bool ok = true;
    for (int y = 0; ok && y < image->height; y++)
        for (int x = 0; ok && x < image->width; x++)
            if (*zp_image_at(image, x, y) != 0)
                ok = add_color(drawing, &builder, image, *zp_image_at(image, x, y), error);
    zp_path_builder_free(&builder);
    return ok;
}
