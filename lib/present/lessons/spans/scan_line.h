/* One scan line of a span buffer, as it was recorded. */
#ifndef ZP_PRESENT_LESSONS_SPANS_SCAN_LINE_H
#define ZP_PRESENT_LESSONS_SPANS_SCAN_LINE_H

#include "present/lessons/slide.h"

/* What happened when a span met the line. */
typedef enum zp_outcome {
    ZP_SPAN_REJECTED = 1 << 0,
    ZP_SPAN_CLIPPED = 1 << 1, /* it lost an end */
    ZP_SPAN_SPLIT = 1 << 2,
    ZP_SPAN_MERGED = 1 << 3,
    ZP_SPAN_CROSSED = 1 << 4, /* this one and the rest happen only in the S-buffer */
    ZP_RUN_CLIPPED = 1 << 5,
    ZP_RUN_SPLIT = 1 << 6,
    ZP_RUN_DROPPED = 1 << 7,
} zp_outcome;

enum { ZP_OUTCOMES = 8 };

typedef struct zp_insertion {
    uint32_t polygon;
    uint32_t place; /* in the viewpoint's list */
    zp_span span;
    bool opaque;
    size_t first_part, part_count; /* what is left of it */
    size_t run_count;              /* of the line, afterwards */

    unsigned outcomes;
    int narrowest; /* of the stretches that it is cut into, or cuts other runs into */
} zp_insertion;

typedef struct zp_scan_line {
    int y;
    ZP_ARRAY(zp_insertion) insertions;
    ZP_ARRAY(zp_span) parts;
} zp_scan_line;

/* The lesson's state is the zp_scan_line, and its first viewpoint is set up. */
void zp_record_scan_line(zp_lesson *lesson);

/* Whose each pixel of the line is, or ZP_NONE. */
typedef struct zp_owners {
    uint32_t at[ZP_PANE_WIDTH];
} zp_owners;

/* After so many insertions. */
zp_owners zp_line_owners(const zp_scan_line *line, size_t insertions);
/* Where the run that has pixel `x` ends. Coverage alone does not tell one owner from another. */
int zp_run_end(const zp_owners *owners, int x, bool coverage_only);

/* A step's `first` and `end` count insertions. Each of the two lessons has its own table of these.
 */
enum {
    ZP_LINE_START,
    ZP_LINE_COMPARE,
    ZP_LINE_CROSS,
    ZP_LINE_REJECT,
    ZP_LINE_INSERT,
    ZP_LINE_CUT,
    ZP_LINE_GROUP,
    ZP_LINE_RESULT
};

/* False while the step's span is only being looked at. */
static inline bool zp_line_is_changed(const zp_step *step)
{
    return step->action != ZP_LINE_COMPARE && step->action != ZP_LINE_CROSS;
}

/* The C-buffer has a tree, and takes its spans from the front to the back. */
static inline bool zp_is_cbuffer(const zp_lesson *lesson)
{
    return lesson->type->reads_backwards;
}

enum { ZP_MAX_CROSSINGS = ZP_MAX_SPELLED_OUT };

/* Where a part of a span ends in the middle of both that span and an old run. */
typedef struct zp_crossings {
    int x[ZP_MAX_CROSSINGS]; /* the first so many */
    uint32_t polygons[ZP_MAX_CROSSINGS];
    size_t count;
} zp_crossings;

zp_crossings zp_find_crossings(const zp_scan_line *line, size_t insertion);

zp_pane_drawer zp_draw_lines_so_far, zp_draw_scan_line;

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
