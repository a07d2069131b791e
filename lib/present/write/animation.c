#include "present/write/animation.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/memory.h"
#include "present/write/format.h"
#include "present/write/output.h"

enum { DEFAULT_RATE = 20 };

struct zp_animation {
    const zp_animation_codec *codec;
    zp_output *output;
    double frames_per_second;
    size_t frame_count;
    zp_image *canvas; /* of the first frame's size */
    void *state;
};

zp_animation *zp_animation_open(const char *path, const zp_animation_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(path, error))
        return NULL;
    const zp_format format = desc && desc->format ? desc->format : zp_format_of(path);
    const double rate =
        desc && desc->frames_per_second != 0 ? desc->frames_per_second : DEFAULT_RATE;
    if (!zp_format_is_animated(format) || !(rate >= 0.01 && rate <= 50)) {
        zp_error_set(error, ZP_ERROR_ARGUMENT,
                     "%s: an animation is a gif or a webp, with 0.01 to 50 frames a second", path);
        return NULL;
    }
    zp_animation *animation = zp_alloc(1, sizeof *animation, error);
    if (!animation)
        return NULL;
    *animation = (zp_animation){.codec = format == ZP_FORMAT_GIF ? &zp_gif_codec : &zp_webp_codec,
                                .output = zp_output_open(path, error),
                                .frames_per_second = rate};
    if (animation->output)
        return animation;
    free(animation);
    return NULL;
}

static bool begin(zp_animation *animation, int width, int height, zp_error *error)
{
    const int limit = animation->codec->longest_side;
    if (width > limit || height > limit)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "%dx%d is past this format's limit of %d a side",
                       width, height, limit);
    zp_image_destroy(animation->canvas);
    animation->canvas = zp_image_create(width, height, error);
    if (animation->canvas)
        animation->state =
            animation->codec->begin(width, height, zp_output_stream(animation->output), error);
    return animation->state != NULL;
}

static const zp_image *fitted(const zp_image *frame, zp_image *canvas)
{
    if (frame->width == canvas->width && frame->height == canvas->height)
        return frame;
    for (size_t y = 0; y < (size_t)canvas->height; y++)
        for (size_t x = 0; x < (size_t)canvas->width; x++)
            canvas->pixels[y * canvas->stride + x] =
                x < (size_t)frame->width && y < (size_t)frame->height
                    ? frame->pixels[y * frame->stride + x]
                    : ZP_WHITE;
    return canvas;
}

bool zp_animation_add(zp_animation *animation, const zp_image *frame, zp_error *error)
{
    if (!ZP_GIVEN(animation, error) || !zp_check_image(frame, error))
        return false;
    if (!animation->state && !begin(animation, frame->width, frame->height, error))
        return false;
    const double number = (double)animation->frame_count++, rate = animation->frames_per_second;
    return animation->codec->add(animation->state, fitted(frame, animation->canvas), number / rate,
                                 (number + 1) / rate, error);
}

bool zp_animation_commit(zp_animation *animation, zp_error *error)
{
    if (!ZP_GIVEN(animation, error))
        return false;
    bool ok = animation->state
                  ? animation->codec->end(animation->state, true, error)
                  : ZP_FAIL(error, ZP_ERROR_ARGUMENT, "an animation needs at least one frame");
    animation->state = NULL;
    if (ok) {
        ok = zp_output_commit(animation->output, error);
        animation->output = NULL;
    }
    zp_animation_discard(animation);
    return ok;
}

void zp_animation_discard(zp_animation *animation)
{
    if (!animation)
        return;
    if (animation->state)
        animation->codec->end(animation->state, false, NULL);
    zp_output_discard(animation->output);
    zp_image_destroy(animation->canvas);
    free(animation);
}
