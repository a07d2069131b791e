/* The linear gradient that comes closest to some coloured points. */
#ifndef ZP_VECTOR_FILLS_FIT_H
#define ZP_VECTOR_FILLS_FIT_H

#include "vector/drawing/cell_color.h"
#include "vector/drawing/drawing.h"

typedef struct zp_color_sample {
    zp_vec2 at;
    zp_rgba color;
    zp_vec2 depth_rate; /* the share by which the distance from the eye changes in a pixel */
} zp_color_sample;

/* Errors are in steps of 255, in the worst channel at the worst point. */
typedef struct zp_fit {
    zp_color middle; /* the best single colour */
    double flat_error;
    zp_linear_gradient gradient;
    double gradient_error;

    zp_line cut;  /* the one that would help most */
    double reach; /* of the points, to either side of it */
} zp_fit;

/* Only the first two members, unless the single colour is out by more than `tolerance`. */
zp_fit zp_fit_gradient(const zp_color_sample *samples, size_t count, double tolerance);

#endif
