/* Saving images and animations. A file takes its name only once it is complete, so a failure leaves
 * an existing one as it was. The path "-" is standard output. */
#ifndef ZPAINT_WRITE_H
#define ZPAINT_WRITE_H

#include <stdio.h>

#include <cairo.h>
#include <zpaint/base.h>

ZP_BEGIN_API

typedef enum zp_format {
    ZP_FORMAT_UNKNOWN,
    ZP_FORMAT_PNG,
    ZP_FORMAT_PPM,
    ZP_FORMAT_SVG,
    ZP_FORMAT_PDF,
    ZP_FORMAT_EPS,
    ZP_FORMAT_GIF,
    ZP_FORMAT_WEBP,
    ZP_FORMAT_HTML,
    ZP_FORMAT_JSON,
    ZP_FORMAT_CSV,
    ZP_FORMAT_TRI,
    ZP_FORMAT_TXT,
    ZP_FORMAT_OBJ,
    ZP_FORMAT_PFM,
    ZP_FORMAT_COUNT,
} zp_format;

typedef struct zp_encode_desc {
    zp_format format; /* PNG or PPM; 0: from the path when saving, else PNG */
    double dpi;       /* recorded in a PNG; 0: none */
} zp_encode_desc;

/* A PNG has alpha only if some pixel needs it. A PPM has none, so the image is laid over white.
 * `desc` may be NULL. */
bool zp_image_save(const zp_image *image, const char *path, const zp_encode_desc *desc,
                   zp_error *error);

/* A looping animation. A WebP is lossless. A GIF has 256 colours a frame,
 * and is laid over white. */
typedef struct zp_animation zp_animation;

typedef struct zp_animation_desc {
    zp_format format;         /* GIF or WEBP; 0: from the path */
    double frames_per_second; /* up to 50; 0: 20 */
} zp_animation_desc;

/* `desc` may be NULL. */
zp_animation *zp_animation_open(const char *path, const zp_animation_desc *desc, zp_error *error);
/* The first frame sets the size; a later one is cut to it, or padded with white. */
bool zp_animation_add(zp_animation *animation, const zp_image *frame, zp_error *error);
/* Both free `animation`, also on failure. */
bool zp_animation_commit(zp_animation *animation, zp_error *error);
void zp_animation_discard(zp_animation *animation); /* accepts NULL */

ZP_END_API

#endif
