/* Drawing with every version of the back ends, and reading what they drew. */
#ifndef ZP_TESTS_PICTURES_H
#define ZP_TESTS_PICTURES_H

#include "support/ray_caster.h"
#include "support/staging.h"

typedef enum backend_choice {
    EXACT_BACKENDS,  /* those that must show the nearest face */
    HIDING_BACKENDS, /* and the average-z painter */
    ALL_BACKENDS,    /* and the wireframe */
} backend_choice;

/* A back end, tuned or textbook, prepared for a scene. Loop like this:
 *
 *     for (version v = {.scene = scene}; next_version(&v);)
 */
typedef struct version {
    const zp_scene *scene;
    backend_choice choice;
    const char *only; /* NULL, or the name of the one back end that is wanted */

    size_t next;
    zp_renderer *renderer;
    const zp_backend *backend;
    bool textbook;
    char name[48];
} version;

bool next_version(version *current);

zp_renderer *renderer_for(const zp_scene *scene, const char *backend, bool textbook);
zp_image *picture_of(const zp_renderer *renderer, const zp_view_desc *view);
/* For each pixel. `view` gives the size, and the caller frees the result. */
uint32_t *polygons_shown(const zp_renderer *renderer, const zp_view_desc *view);
zp_frame_stats frame_stats_of(const zp_renderer *renderer, const zp_view_desc *view);
/* The verdict of zp_compare on one renderer. */
size_t wrong_pixels_of(const zp_renderer *renderer, const zp_view_desc *view);

size_t pixels_in(const zp_view_desc *view);
size_t count_equal(const uint32_t *values, size_t count, uint32_t value);
size_t count_unequal(const uint32_t *a, const uint32_t *b, size_t count);

uint32_t pixel_at(const zp_image *image, double x, double y);
size_t count_color(const zp_image *image, uint32_t color);
size_t count_color_in_png(const char *path, uint32_t color);
int color_distance(uint32_t a, uint32_t b); /* in the channel that differs most */
size_t count_pixels_apart(const zp_image *a, const zp_image *b, int tolerance);

/* `who` leads the message. */
void expect_color(const zp_image *image, double x, double y, uint32_t color, int tolerance,
                  const char *who);

/* Fails unless every version that `versions` chooses shows the polygons that `caster` finds, but
 * for the rounding of edges. */
void expect_polygons_as_cast(version versions, const zp_view_desc *view, const ray_caster *caster,
                             const char *what);
/* The same, for the nearest polygons and every exact back end. */
void expect_nearest_polygons(const zp_scene *scene, const zp_view_desc *view, const char *what);

/* Blends the plain colours of the polygons that a ray meets, over white. */
uint32_t cast_color(const zp_scene *scene, const ray_caster *caster, double x, double y);

/* Formats a short text, which lasts until the next call. */
const char *describe(const char *format, ...) ZP_PRINTF(1);

#endif
