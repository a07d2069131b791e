/* Charts and diagrams within a pane. */
#include "present/lessons/slide.h"

enum { MAX_TICKS = 6, TICK_LENGTH = 5 };

static const zp_text_style tick_style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};

/* A range that is a single value has it in the middle. */
static double share_of(double value, double from, double to)
{
    return from != to ? (value - from) / (to - from) : 0.5;
}

zp_vec2 zp_plot_point(const zp_plot *plot, double x, double y)
{
    const double across = plot->log_x ? share_of(log(x), log(plot->from.x), log(plot->to.x))
                                      : share_of(x, plot->from.x, plot->to.x);
    const double up = share_of(y, plot->from.y, plot->to.y);
    return (zp_vec2){plot->area.x + plot->area.width * across,
                     plot->area.y + plot->area.height * (1 - up)};
}

static void draw_tick(const zp_plot *plot, bool on_x, double value, double step)
{
    cairo_t *cr = plot->slide->cr;
    const zp_area area = plot->area;
    const zp_vec2 at = on_x ? (zp_vec2){zp_plot_point(plot, value, 0).x, area.y + area.height}
                            : (zp_vec2){area.x, zp_plot_point(plot, plot->from.x, value).y};
    const zp_vec2 end = {at.x - (on_x ? 0 : TICK_LENGTH), at.y + (on_x ? TICK_LENGTH : 0)};
    zp_text_style style = tick_style;
    style.align = on_x ? ZP_ALIGN_CENTER : ZP_ALIGN_RIGHT;
    zp_stroke_line(cr, at, end, 1, 0, ZP_THEME_MUTED);
    zp_write(cr, zp_tick_text(value, step).text, end.x - (on_x ? 0 : 3), end.y + (on_x ? 11 : 0),
             style);
}

/* At the multiples of 1, 2 or 5 times a power of ten. */
static void draw_even_ticks(const zp_plot *plot, bool on_x, double from, double to)
{
    const double low = fmin(from, to), high = fmax(from, to);
    const double least = (high > low ? high - low : fmax(fabs(low), 1)) / MAX_TICKS;
    const double power = pow(10, floor(log10(least))), ratio = least / power;
    const double step = power * (ratio > 5 ? 10 : ratio > 2 ? 5 : 2);
    for (int i = 0; i <= MAX_TICKS && (ceil(low / step) + i) * step <= high; i++)
        draw_tick(plot, on_x, (ceil(low / step) + i) * step, step);
}

static void draw_decades(const zp_plot *plot)
{
    const int first = (int)ceil(log10(plot->from.x)), last = (int)floor(log10(plot->to.x));
    if (last <= first)
        draw_even_ticks(plot, true, plot->from.x, plot->to.x);
    for (int power = first; first < last && power <= last; power += 1 + (last - first) / MAX_TICKS)
        draw_tick(plot, true, pow(10, power), pow(10, power));
}

void zp_draw_axes(const zp_plot *plot, const char *x_title, const char *y_title)
{
    cairo_t *cr = plot->slide->cr;
    const zp_area area = plot->area;
    cairo_move_to(cr, area.x, area.y);
    cairo_rel_line_to(cr, 0, area.height);
    cairo_rel_line_to(cr, area.width, 0);
    zp_stroke(cr, 1, ZP_THEME_MUTED, false);
    if (plot->log_x)
        draw_decades(plot);
    else
        draw_even_ticks(plot, true, plot->from.x, plot->to.x);
    draw_even_ticks(plot, false, plot->from.y, plot->to.y);

    zp_text_style style = tick_style;
    style.align = ZP_ALIGN_CENTER;
    zp_write(cr, x_title, area.x + area.width / 2, area.y + area.height + 38, style);
    zp_write_upwards(cr, y_title, 4, area.y + area.height, area.height, &style);
}

void zp_trace_graph(const zp_plot *plot, double (*function)(const void *context, double x),
                    const void *context, double from, double to)
{
    enum { POINTS = 600 };
    cairo_new_sub_path(plot->slide->cr);
    for (int i = 0; i <= POINTS; i++) {
        const double share = (double)i / POINTS;
        const double x = plot->log_x ? from * pow(to / from, share) : from + (to - from) * share;
        const zp_vec2 at = zp_plot_point(plot, x, function(context, x));
        cairo_line_to(plot->slide->cr, at.x, at.y);
    }
}

void zp_draw_range(const zp_plot *plot, double from, double to, double y, zp_color color)
{
    const double left = zp_plot_point(plot, from, 0).x, right = zp_plot_point(plot, to, 0).x;
    const zp_area bar = {left - 1, y - 8, right - left + 2, 16};
    zp_fill_area(plot->slide->cr, bar, color);
    zp_draw_frame(plot->slide->cr, bar, 1, ZP_THEME_MUTED);
}
