/* The scan line, stretched across a pane. */
#ifndef ZP_PRESENT_LESSONS_SPANS_AXIS_H
#define ZP_PRESENT_LESSONS_SPANS_AXIS_H

#include "present/lessons/spans/scan_line.h"

enum { ZP_AXIS_MARGIN = 12, ZP_CHART_TOP = 34 };

/* Pixels `from` up to `to` of the line fill the pane's width. */
typedef struct zp_line_axis {
    const zp_slide *slide;
    const zp_scan_line *line;
    const zp_view *view;
    const zp_insertion *subject; /* the step's one span, or NULL */
    int from, to;
    bool is_close_up;
} zp_line_axis;

static inline double zp_axis_x(const zp_line_axis *axis, double x)
{
    return ZP_AXIS_MARGIN +
           (ZP_PANE_WIDTH - 2 * ZP_AXIS_MARGIN) * (x - axis->from) / (axis->to - axis->from);
}

static inline bool zp_is_on_axis(const zp_line_axis *axis, zp_span span)
{
    return span.x1 > axis->from && span.x0 < axis->to;
}

/* The depths along the line, from the top of the chart down to `bottom`. */
void zp_draw_slice(const zp_line_axis *axis, double bottom);

#endif
