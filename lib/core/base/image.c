#include "core/base/image.h"

#include <string.h>

#include "core/base/memory.h"

static bool check_size(int width, int height, zp_error *error)
{
    return (width >= 1 && height >= 1) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT, "an image cannot be %dx%d pixels", width, height);
}

bool zp_check_image(const zp_image *image, zp_error *error)
{
    if (!image)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the image is NULL; did an earlier call fail?");
    if (!check_size(image->width, image->height, error))
        return false;
    return (image->pixels && image->stride >= (size_t)image->width) ||
           ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                   "the image needs pixels, and a stride of its width or more");
}

zp_image *zp_image_create(int width, int height, zp_error *error)
{
    if (!check_size(width, height, error))
        return NULL;
    zp_image *image = zp_alloc(1, sizeof *image, error);
    uint32_t *pixels = zp_alloc_aligned((size_t)width * (size_t)height, sizeof *pixels, error);
    if (!image || !pixels) {
        free(image);
        free(pixels);
        return NULL;
    }
    *image = (zp_image){width, height, (size_t)width, pixels};
    return image;
}

void zp_image_destroy(zp_image *image)
{
    if (image)
        free(image->pixels);
    free(image);
}

void zp_image_clear(const zp_image *image)
{
    for (int y = 0; y < image->height; y++)
        memset(zp_image_at(image, 0, y), 0, (size_t)image->width * sizeof *image->pixels);
}
