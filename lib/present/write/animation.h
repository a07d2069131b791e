/* What the animation formats have in common. */
#ifndef ZP_PRESENT_WRITE_ANIMATION_H
#define ZP_PRESENT_WRITE_ANIMATION_H

#include <zpaint/write.h>

typedef struct zp_animation_codec {
    int longest_side;
    /* NULL on failure. */
    void *(*begin)(int width, int height, FILE *stream, zp_error *error);
    /* The frame is shown from `start` to `end`, in seconds. */
    bool (*add)(void *state, const zp_image *frame, double start, double end, zp_error *error);
    /* Completes the file if `keep` is set, and frees `state` in any case. */
    bool (*end)(void *state, bool keep, zp_error *error);
} zp_animation_codec;

extern const zp_animation_codec zp_gif_codec, zp_webp_codec;

#endif
