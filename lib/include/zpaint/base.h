/* Errors, vectors, colours and images. */
#ifndef ZPAINT_BASE_H
#define ZPAINT_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every public header stands between these: C linkage, and exported from the shared library. */
#ifdef __cplusplus
#define ZP_BEGIN_API \
    extern "C" {     \
    _Pragma("GCC visibility push(default)")
#define ZP_END_API                \
    _Pragma("GCC visibility pop") \
    }
#else
#define ZP_BEGIN_API _Pragma("GCC visibility push(default)")
#define ZP_END_API _Pragma("GCC visibility pop")
#endif

ZP_BEGIN_API

#define ZP_NONE UINT32_MAX /* no polygon, vertex or object */
#define ZP_MAX_TRIANGLES 200000000
#define ZP_MAX_IMAGE_SIDE 16384 /* pixels */
#define ZP_MAX_COORDINATE 1e30

const char *zp_version(void);

typedef enum zp_status {
    ZP_OK,
    ZP_ERROR_ARGUMENT, /* the caller asked for something impossible */
    ZP_ERROR_INPUT,    /* a file's content is broken or not supported */
    ZP_ERROR_IO,
    ZP_ERROR_LIMIT, /* past a stated limit */
    ZP_ERROR_MEMORY,
    ZP_ERROR_CANCELLED,
} zp_status;

typedef struct zp_error {
    zp_status status;
    char message[1024]; /* one line that names the cause */
} zp_error;

/* Hears of long work and of warnings, on one thread at a time. Any function may be NULL. */
typedef struct zp_listener {
    /* `done` runs from 0 to 1. Returning false cancels the work. */
    bool (*progress)(void *user, const char *task, double done);
    void (*warning)(void *user, const char *message);
    void *user;
    /* Before each file is read: a scene's own, and those that it names. */
    void (*opening)(void *user, const char *path);
} zp_listener;

typedef struct zp_vec2 {
    double x, y;
} zp_vec2;

typedef struct zp_vec3 {
    double x, y, z;
} zp_vec3;

typedef struct zp_box {
    zp_vec3 min, max; /* empty when min.x > max.x */
} zp_box;

/* Held by a point, not an offset, so that it stays precise in map coordinates. */
typedef struct zp_plane {
    zp_vec3 normal; /* of length 1, or zero for a polygon with no area */
    zp_vec3 point;
} zp_plane;

/* A rectangle and a run of samples. Upper bounds are not included. */
typedef struct zp_rect {
    int x0, y0, x1, y1;
} zp_rect;

typedef struct zp_span {
    int y, x0, x1;
} zp_span;

/* An affine map: row i gives coordinate i from (x, y, z, 1). */
typedef struct zp_transform {
    double m[3][4];
} zp_transform;

zp_transform zp_transform_identity(void);
zp_transform zp_transform_translation(zp_vec3 offset);
zp_transform zp_transform_scaling(zp_vec3 factors);
/* Counter-clockwise, seen from the tip of `axis`. */
zp_transform zp_transform_rotation(zp_vec3 axis, double degrees);
/* The map that applies `first`, then `second`. */
zp_transform zp_transform_then(zp_transform first, zp_transform second);

/* 0xAARRGGBB, not premultiplied. 0 means that no colour is given. */
typedef uint32_t zp_color;

#define ZP_TRANSPARENT 0x00ffffffu

/* From channels that run from 0 to 1, clamped. Never returns 0. */
zp_color zp_color_rgba(double red, double green, double blue, double alpha);

/* Premultiplied 0xAARRGGBB pixels, top row first, as in CAIRO_FORMAT_ARGB32. Fill in the struct to
 * wrap memory of your own. */
typedef struct zp_image {
    int width, height;
    size_t stride; /* pixels from one row to the next */
    uint32_t *pixels;
} zp_image;

/* The pixels are not cleared. */
zp_image *zp_image_create(int width, int height, zp_error *error);
void zp_image_destroy(zp_image *image); /* accepts NULL */

ZP_END_API

#endif
