/* Judging back ends against the nearest face along a ray through each pixel's centre. */
#ifndef ZPAINT_COMPARE_H
#define ZPAINT_COMPARE_H

#include <zpaint/render.h>

ZP_BEGIN_API

/* Why a pixel is wrong. It follows from the polygon shown and the one that should be. */
typedef enum zp_cause {
    ZP_CAUSE_NONE,
    /* Of a back end that puts polygons in order. */
    ZP_CAUSE_INTERSECTION, /* the two pass through each other, so one must be cut */
    ZP_CAUSE_CYCLE,        /* each must follow the other, by way of more: no order is right */
    ZP_CAUSE_SORT_KEY,     /* neither, so a better order would have been right */
    /* Of one that compares depths at each pixel. */
    ZP_CAUSE_PRECISION, /* the two are too close for a float, or for `depth_bits` */
    ZP_CAUSE_BLENDING,  /* translucent layers are out of order, or hide what is behind them */
    /* Of any. */
    ZP_CAUSE_COVERAGE, /* a polygon is left out, or drawn where it is not */
    /* Of one that compares depths. */
    ZP_CAUSE_FARTHER_FACE, /* it won by a margin that no lack of precision explains */
    ZP_CAUSE_COUNT,
} zp_cause;

/* As in JSON: "sort_key". */
const char *zp_cause_name(zp_cause cause);

/* A pixel is wrong when the face shown is not the nearest there, or its translucent layers are
 * blended out of order. Colours, anti-aliasing and the rounding of edges never count. */
typedef struct zp_verdict {
    const zp_renderer *renderer; /* borrowed */
    const zp_backend *backend;
    bool textbook;
    zp_build_stats build; /* its `fragments` include those that this frame has cut */
    zp_frame_stats frame; /* of `image` */
    zp_image *image;      /* NULL if only counts were asked for */

    size_t wrong_pixels;
    /* One entry for each pixel, row by row; NULL for a back end that hides nothing. */
    uint32_t *shown;    /* the polygon shown, or ZP_NONE; in a wrong blend, the one out of place */
    uint32_t *expected; /* in a wrong pixel, the polygon that belongs over `shown`; else ZP_NONE */
    uint8_t *causes;    /* a zp_cause; NULL also if causes were skipped */

    size_t cause_pixels[ZP_CAUSE_COUNT]; /* they add up to `wrong_pixels`, unless skipped */
} zp_verdict;

typedef struct zp_comparison {
    const zp_scene *scene;
    zp_view_desc view; /* resolved */
    size_t covered_pixels;
    uint32_t *nearest; /* for each pixel, the nearest opaque polygon, or ZP_NONE */
    size_t verdict_count;
    zp_verdict *verdicts; /* in the order of the renderers */
    double causes_ms;     /* the time that finding the causes took */
} zp_comparison;

typedef struct zp_compare_desc {
    const zp_renderer *const *renderers; /* all of one scene */
    size_t renderer_count;
    zp_view_desc view;
    bool counts_only; /* draw no images */
    bool skip_causes;
    bool draft; /* judge by the z-buffer in place of rays: quicker, for a view that is moving */
    bool warm_times; /* draw each image a few times, so that its time holds no start-up */
    size_t *failed;  /* NULL, or where to put the index of a renderer whose frame fails */
} zp_compare_desc;

zp_comparison *zp_compare(const zp_compare_desc *desc, zp_error *error);
void zp_comparison_destroy(zp_comparison *comparison); /* accepts NULL */

/* Two more painters to compare. The first sorts by `key`, whatever the view says. */
const zp_backend *zp_backend_sorting_by(zp_sort_key key);
/* This one looks at the right picture first, and takes its order of whole polygons from that. Only
 * intersections and cycles are left wrong. */
const zp_backend *zp_backend_best_order(void);

ZP_END_API

#endif
