/* The page saves no animations, so it leaves out their encoders. */
#include "core/base/error.h"
#include "present/write/animation.h"

static void *refuse(int width, int height, FILE *stream, zp_error *error)
{
    (void)width;
    (void)height;
    (void)stream;
    zp_error_set(error, ZP_ERROR_ARGUMENT, "a GIF or a WebP cannot be written in a browser");
    return NULL;
}

const zp_animation_codec zp_gif_codec = {ZP_MAX_IMAGE_SIDE, .begin = refuse};
const zp_animation_codec zp_webp_codec = {ZP_MAX_IMAGE_SIDE, .begin = refuse};
