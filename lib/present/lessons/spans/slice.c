/* The scan line's slice through the scene, seen from above with the eye at the bottom. */
#include "present/lessons/spans/scan_line.h"

typedef struct slice {
    const zp_line_axis *axis;
    double farthest, nearest; /* as nearness, in which a span is straight */
    double bottom;
} slice;

static double nearness_at(const zp_line_axis *axis, uint32_t polygon, int x)
{
    const zp_depth_plane plane = zp_view_depth_plane(axis->view, polygon);
    return zp_depth_at(&plane, x, axis->line->y + 0.5);
}

static void widen(slice *plot, uint32_t polygon, zp_span span)
{
    const zp_line_axis *axis = plot->axis;
    for (int end = 0; end < 2 && zp_is_on_axis(axis, span); end++) {
        const double nearness = nearness_at(
            axis, polygon, end ? ZP_MIN(span.x1, axis->to) : ZP_MAX(span.x0, axis->from));
        plot->farthest = fmin(plot->farthest, nearness);
        plot->nearest = fmax(plot->nearest, nearness);
    }
}

/* To all the line's spans, so that it stays still; in a close-up, to what is being compared. */
static void fit_slice(slice *plot)
{
    const zp_line_axis *axis = plot->axis;
    if (!axis->is_close_up) {
        for (size_t i = 0; i < axis->line->insertions.count; i++)
            widen(plot, axis->line->insertions.items[i].polygon,
                  axis->line->insertions.items[i].span);
        return;
    }
    const zp_owners owners = zp_line_owners(axis->line, axis->slide->step->first);
    widen(plot, axis->subject->polygon, axis->subject->span);
    for (int x = axis->from; x < axis->to; x++)
        if (owners.at[x] != ZP_NONE)
            widen(plot, owners.at[x], (zp_span){0, x, x + 1});
}

static zp_vec2 point_on(const slice *plot, uint32_t polygon, int x)
{
    const double top = ZP_CHART_TOP + 8, range = plot->nearest - plot->farthest;
    x = ZP_CLAMP(x, plot->axis->from, plot->axis->to);
    const double share =
        range > 0 ? (nearness_at(plot->axis, polygon, x) - plot->farthest) / range : 0.5;
    return (zp_vec2){zp_axis_x(plot->axis, x), top + (plot->bottom - top) * ZP_CLAMP(share, 0, 1)};
}

static void plot_span(const slice *plot, uint32_t polygon, zp_span span, bool lost)
{
    cairo_t *cr = plot->axis->slide->cr;
    if (!zp_is_on_axis(plot->axis, span))
        return;
    const zp_vec2 from = point_on(plot, polygon, span.x0), to = point_on(plot, polygon, span.x1);
    const zp_color color = zp_polygon_swatch(plot->axis->view, polygon);
    if (lost)
        zp_stroke_line(cr, from, to, 3, 8, color);
    else
        zp_draw_edge_on(cr, from, to, color);
}

static void plot_runs(const slice *plot, size_t insertions, bool lost)
{
    const zp_owners owners = zp_line_owners(plot->axis->line, insertions);
    for (int x = 0, end; x < ZP_PANE_WIDTH; x = end) {
        end = zp_run_end(&owners, x, false);
        if (owners.at[x] != ZP_NONE)
            plot_span(plot, owners.at[x], (zp_span){0, x, end}, lost);
    }
}

static void ring_crossings(const slice *plot, const zp_insertion *insertion)
{
    const zp_slide *slide = plot->axis->slide;
    const zp_crossings all = zp_find_crossings(plot->axis->line, slide->step->first);
    for (size_t i = 0; i < all.count && i < ZP_MAX_CROSSINGS; i++) {
        zp_trace_circle(slide->cr, point_on(plot, insertion->polygon, all.x[i]), 11);
        zp_stroke(slide->cr, 2.5, slide->lesson->marks.dark, false);
    }
}

void zp_draw_slice(const zp_line_axis *axis, double bottom)
{
    const zp_step *step = axis->slide->step;
    const zp_insertion *subject = axis->subject;
    slice plot = {axis, INFINITY, -INFINITY, bottom};
    fit_slice(&plot);

    for (size_t i = 0; step->action == ZP_LINE_START && i < axis->line->insertions.count; i++)
        plot_span(&plot, axis->line->insertions.items[i].polygon,
                  axis->line->insertions.items[i].span, true);
    if (subject) {
        plot_runs(&plot, step->first, true);
        plot_span(&plot, subject->polygon, subject->span, true);
    }
    plot_runs(&plot, zp_line_is_changed(step) ? step->end : step->first, false);
    if (subject && step->action == ZP_LINE_CROSS)
        ring_crossings(&plot, subject);
}
