/* The scan line, stretched across a panel. */
#ifndef ZP_PRESENT_LESSONS_SPANS_RULER_H
#define ZP_PRESENT_LESSONS_SPANS_RULER_H

#include "present/lessons/spans/scan_line.h"

enum { ZP_RULER_MARGIN = 12, ZP_CHART_TOP = 34 };

/* Pixels `from` up to `to` of the line fill the panel's width. */
typedef struct zp_ruler {
    const zp_stage *stage;
    const zp_scan_line *line;
    const zp_view *view;
    const zp_arrival *subject; /* the step's one span, or NULL */
    int from, to;
    bool is_close_up;
} zp_ruler;

static inline double zp_ruler_x(const zp_ruler *along, double x)
{
    return ZP_RULER_MARGIN +
           (ZP_WIDE - 2 * ZP_RULER_MARGIN) * (x - along->from) / (along->to - along->from);
}

static inline bool zp_is_in_sight(const zp_ruler *along, zp_span span)
{
    return span.x1 > along->from && span.x0 < along->to;
}

/* The depths along the line, from the top of the chart down to `bottom`. */
void zp_draw_slice(const zp_ruler *along, double bottom);

#endif
