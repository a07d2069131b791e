/* Lossless WebP, through libwebp. It holds the packed frames until the end. */
#include <math.h>

#include <webp/encode.h>
#include <webp/mux.h>

#include "core/base/color.h"
#include "core/base/memory.h"
#include "present/write/animation.h"

enum { EFFORT = 1 }; /* of 9; more is several times slower and little smaller on drawings */

typedef struct webp_file {
    FILE *stream;
    WebPAnimEncoder *encoder;
    WebPConfig config;
    WebPPicture picture;
    int end_ms;
} webp_file;

static bool fail(const webp_file *file, zp_error *error)
{
    return ZP_FAIL(error, ZP_ERROR_LIMIT, "cannot make the WebP: %s",
                   WebPAnimEncoderGetError(file->encoder));
}

static bool end(void *state, bool keep, zp_error *error)
{
    webp_file *file = state;
    WebPData data = {0};
    const bool ok = !keep ||
                    (WebPAnimEncoderAdd(file->encoder, NULL, file->end_ms, NULL) &&
                     WebPAnimEncoderAssemble(file->encoder, &data)) ||
                    fail(file, error);
    if (data.bytes)
        fwrite(data.bytes, 1, data.size, file->stream);
    WebPDataClear(&data);
    WebPPictureFree(&file->picture);
    WebPAnimEncoderDelete(file->encoder);
    free(file);
    return ok;
}

static void *begin(int width, int height, FILE *stream, zp_error *error)
{
    webp_file *file = zp_alloc_zeroed(1, sizeof *file, error);
    if (!file)
        return NULL;
    file->stream = stream;
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) && WebPConfigInit(&file->config) &&
        WebPConfigLosslessPreset(&file->config, EFFORT) && WebPPictureInit(&file->picture)) {
        file->picture.use_argb = 1;
        file->picture.width = width;
        file->picture.height = height;
        file->encoder = WebPAnimEncoderNew(width, height, &options);
    }
    if ((file->encoder && WebPPictureAlloc(&file->picture)) || ZP_OUT_OF_MEMORY(error))
        return file;
    end(file, false, NULL);
    return NULL;
}

static bool add(void *state, const zp_image *frame, double start, double finish, zp_error *error)
{
    webp_file *file = state;
    if (finish * 1000 > INT32_MAX)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "the animation is too long for a WebP");
    for (size_t y = 0; y < (size_t)frame->height; y++) {
        const uint32_t *from = &frame->pixels[y * frame->stride];
        uint32_t *to = &file->picture.argb[y * (size_t)file->picture.argb_stride];
        for (int x = 0; x < frame->width; x++)
            to[x] = zp_color_is_opaque(from[x]) ? from[x] : zp_unpremultiply(from[x]);
    }
    file->end_ms = (int)round(finish * 1000);
    return WebPAnimEncoderAdd(file->encoder, &file->picture, (int)round(start * 1000),
                              &file->config) ||
           fail(file, error);
}

const zp_animation_codec zp_webp_codec = {WEBP_MAX_DIMENSION, begin, add, end};
