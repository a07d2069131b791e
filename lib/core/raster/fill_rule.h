/* Which samples a polygon covers: those whose centres are inside it, once its corners are rounded
 * to 1/256 of a sample. A centre on an edge goes to the polygon below it or to its right. */
#ifndef ZP_CORE_RASTER_FILL_RULE_H
#define ZP_CORE_RASTER_FILL_RULE_H

#include "core/view/view.h"

/* Without anti-aliasing, Cairo tests a point 1/256 above and to the right of the centre, and ties
 * go left. Knowing this, a painter can leave out exactly the polygons that would not show. */
typedef enum zp_fill_rule {
    ZP_RULE_TOP_LEFT,
    ZP_RULE_CAIRO,
    ZP_RULE_CAIRO_CENTERED, /* outlines are moved to make up for it */
} zp_fill_rule;

enum {
    ZP_HALF_SAMPLE = ZP_SUBSAMPLES / 2,
    ZP_CAIRO_SAMPLE_X = ZP_HALF_SAMPLE + 1,
    ZP_CAIRO_SAMPLE_Y = ZP_HALF_SAMPLE - 1,
};

typedef struct zp_fixed {
    int32_t x, y; /* in 1/256 of a sample */
} zp_fixed;

/* An exact back end should cover the z-buffer's samples. A mere sort is left to look as it does in
 * any program that draws it with Cairo. */
static inline zp_fill_rule zp_cairo_rule(const zp_view *view)
{
    return view->planes ? ZP_RULE_CAIRO_CENTERED : ZP_RULE_CAIRO;
}

/* A corner as Cairo is given it. */
static inline zp_fixed zp_for_cairo(zp_vec2 point, zp_fill_rule rule)
{
    const int32_t centered = rule == ZP_RULE_CAIRO_CENTERED;
    const int32_t x = zp_snap(point.x), y = zp_snap(point.y) - centered;
    /* Corners in line with the samples stay, so that their many exact ties still go right. */
    const int32_t right = centered & ((x & (ZP_HALF_SAMPLE - 1)) != 0);
    /* Cairo starts an edge at a corner that is level with a row of centres, but follows it 1/256
     * higher, which throws a nearly level edge far to the side. So no corner is left there. */
    const int32_t up = (y & (ZP_SUBSAMPLES - 1)) == ZP_HALF_SAMPLE;
    return (zp_fixed){x + right, y - up};
}

/* Rounds a corner, and shifts it so that sample (i, j) is tested at exactly (256 i, 256 j). */
static inline zp_fixed zp_to_grid(zp_vec2 point, zp_fill_rule rule)
{
    const zp_fixed given = zp_for_cairo(point, rule);
    const bool own = rule == ZP_RULE_TOP_LEFT;
    return (zp_fixed){own ? zp_snap(point.x) - ZP_HALF_SAMPLE : given.x - ZP_CAIRO_SAMPLE_X,
                      own ? zp_snap(point.y) - ZP_HALF_SAMPLE : given.y - ZP_CAIRO_SAMPLE_Y};
}

/* The first sample at or after a grid coordinate. */
static inline int32_t zp_sample_from(int32_t coordinate)
{
    return (coordinate + ZP_SUBSAMPLES - 1) >> ZP_SUBSAMPLE_BITS;
}

#endif
