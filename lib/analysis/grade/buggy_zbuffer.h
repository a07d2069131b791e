/* A z-buffer with a classic mistake in it, which draws one point at a time. */
#ifndef ZP_ANALYSIS_GRADE_BUGGY_ZBUFFER_H
#define ZP_ANALYSIS_GRADE_BUGGY_ZBUFFER_H

#include "analysis/grade/grade.h"
#include "analysis/grade/triangle_grid.h"

/* The ways in which one bug is written. */
typedef enum zp_bug_form {
    ZP_FORM_ONLY,

    /* Which one value a triangle's depth or colour is given. */
    ZP_FORM_MEAN,
    ZP_FORM_FIRST_VERTEX,
    ZP_FORM_SECOND_VERTEX,
    ZP_FORM_THIRD_VERTEX,
    ZP_FORM_TOP_VERTEX,
    ZP_FORM_BOTTOM_VERTEX,
    ZP_FORM_NEAREST_VERTEX,
    ZP_FORM_FARTHEST_VERTEX,
    ZP_FORM_MEAN_NEARNESS,
    ZP_FORM_POLYGON_MEAN,

    /* Which depth a span keeps. */
    ZP_FORM_SPAN_START,
    ZP_FORM_CLIPPED_SPAN_START,
    ZP_FORM_SPAN_MIDDLE,
    ZP_FORM_SPAN_END,

    /* How a depth becomes a whole number. */
    ZP_FORM_TRUNCATED,
    ZP_FORM_FLOORED,
    ZP_FORM_NEARNESS_FLOORED,
} zp_bug_form;

typedef struct zp_buggy_zbuffer {
    zp_bug bug;
    zp_bug_form form;
    /* Its buffer holds (origin - depth) / unit, or in one form (nearness - origin) / unit. */
    double origin, unit;
    bool first_wins;  /* of two faces at one depth */
    uint8_t order[3]; /* the channel from which each is taken, if they are swapped */
} zp_buggy_zbuffer;

typedef ZP_ARRAY(zp_buggy_zbuffer) zp_buggy_zbuffers;

/* Appends every one that could change a picture of the grid, in the order of zp_bug. */
bool zp_list_buggy_zbuffers(const zp_triangle_grid *grid, zp_buggy_zbuffers *list, zp_error *error);

/* What it draws at a point that is within ZP_MAX_REACH of the cell's pixel. */
zp_color_box zp_draw_buggy_point(const zp_buggy_zbuffer *zbuffer, const zp_triangle_grid *grid,
                                 zp_grid_cell cell, zp_vec2 point);

static inline double zp_depth_of_nearness(const zp_view_projection *projection, double nearness)
{
    return projection->perspective
               ? projection->reference_depth / nearness
               : projection->reference_depth - nearness / projection->nearness_per_unit;
}

#endif
