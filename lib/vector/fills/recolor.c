#include "vector/fills/recolor.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "vector/drawing/drawing.h"

static void recolor_items(zp_item_array *items, zp_recolor_function *recolor, const void *user)
{
    for (size_t i = 0; i < items->count; i++)
        items->items[i].color = recolor(zp_premultiply(items->items[i].color), user);
}

void zp_drawing_recolor(zp_drawing *drawing, zp_recolor_function *recolor, const void *user)
{
    drawing->background = recolor(zp_premultiply(drawing->background), user);
    for (size_t i = 0; i < drawing->group_count; i++)
        for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
            recolor_items(&drawing->groups[i].passes[pass], recolor, user);
    recolor_items(&drawing->strokes, recolor, user);
    for (size_t i = 0; i < drawing->gradients.count; i++) {
        zp_color *colors = drawing->gradients.items[i].colors;
        for (int end = 0; end < 2; end++)
            colors[end] = recolor(zp_premultiply(colors[end]), user);
    }
    for (size_t i = 0; i < drawing->images.count; i++) {
        const zp_image *image = drawing->images.items[i].image;
        for (int y = 0; y < image->height; y++)
            for (int x = 0; x < image->width; x++)
                *zp_image_at(image, x, y) = recolor(*zp_image_at(image, x, y), user);
    }
}
