#include <zpaint/write.h>

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/vec.h"
#include "present/write/raster.h"

zp_image zp_image_crop(const zp_image *image, zp_color background)
{
    if (!zp_check_image(image, NULL))
        return (zp_image){0};
    const uint32_t blank = zp_premultiply(background ? background : ZP_WHITE);
    int left = image->width, right = -1, top = image->height, bottom = -1;
    for (int y = 0; y < image->height; y++) {
        const uint32_t *row = &image->pixels[(size_t)y * image->stride];
        int first = 0, last = image->width - 1;
        while (first <= last && row[first] == blank)
            first++;
        if (first > last)
            continue;
        while (row[last] == blank)
            last--;
        left = ZP_MIN(left, first);
        right = ZP_MAX(right, last);
        top = ZP_MIN(top, y);
        bottom = y;
    }
    if (bottom < 0)
        return *image;
    return (zp_image){right - left + 1, bottom - top + 1, image->stride,
                      zp_image_at(image, left, top)};
}
