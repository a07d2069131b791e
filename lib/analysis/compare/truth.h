/* The right picture: what a ray finds through each pixel's centre. */
#ifndef ZP_ANALYSIS_COMPARE_TRUTH_H
#define ZP_ANALYSIS_COMPARE_TRUTH_H

#include "core/view/view.h"

typedef struct zp_truth {
    bool draft; /* the z-buffer stands in for the rays, which is quicker and proves less */
    zp_renderer *renderer;
    zp_view view;      /* with one sample a pixel, and shared planes */
    uint32_t *nearest; /* for each pixel, the nearest opaque polygon, or ZP_NONE */
    zp_layers *layers; /* the translucent ones in front of that; NULL if the scene has none */
} zp_truth;

/* `desc` is resolved. Start from {0} or {.draft = true}, and free it even after a failure. Finding
 * the truth again, of the same scene at the same size, reuses its memory. */
bool zp_truth_find(zp_truth *truth, const zp_scene *scene, const zp_view_desc *desc,
                   zp_error *error);
void zp_truth_free(zp_truth *truth);

size_t zp_truth_covered_pixels(const zp_truth *truth);

static inline size_t zp_pixel_count(const zp_view_desc *view)
{
    return (size_t)view->width * (size_t)view->height;
}

static inline size_t zp_pixel_index(const zp_view_desc *view, int x, int y)
{
    return (size_t)y * (size_t)view->width + (size_t)x;
}

bool zp_check_pixel(const zp_view_desc *view, int x, int y, zp_error *error);

/* A pixel's fragment list, as in an A-buffer: its polygons, the last drawn first, down to the
 * opaque one or ZP_NONE. */
typedef zp_index_array zp_pixel_fragments;

/* `layers` may be NULL. */
bool zp_pixel_fragments_read(zp_pixel_fragments *fragments, const zp_layers *layers,
                             uint32_t opaque, int x, int y, zp_error *error);
bool zp_pixel_fragments_holds(const zp_pixel_fragments *fragments, uint32_t polygon);

#endif
