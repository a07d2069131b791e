/* Log-log charts. Lengths are in `em`, the size of their text. */
#include <stdio.h>
#include <zpaint/chart.h>

#include "core/base/error.h"
#include "core/base/sort.h"
#include "core/base/vec.h"
#include "present/figure/annotate.h"
#include "present/text/numbers.h"

/* In powers of ten. */
typedef struct extent {
    double low, high;
} extent;

typedef struct plot {
    const zp_chart *chart;
    zp_area area;
    extent x, y;
    double em;
} plot;

enum { GUIDE_COUNT = 3, MAX_ENTRIES = ZP_MAX_CHART_SERIES + GUIDE_COUNT };

/* The names to the right of the plot, each with the height at which its line ends. */
typedef struct legend {
    size_t count;
    zp_ranked places[MAX_ENTRIES];
    const char *labels[MAX_ENTRIES];
    const zp_chart_series *series[MAX_ENTRIES]; /* NULL for a guide */
} legend;

static void add_entry(legend *names, const char *label, const zp_chart_series *series, double y)
{
    names->places[names->count] = (zp_ranked){y, (uint32_t)names->count};
    names->labels[names->count] = label;
    names->series[names->count++] = series;
}

static bool is_shown(const zp_chart_point *point)
{
    return point->x > 0 && point->y > 0 && isfinite(point->x + point->y);
}

static void include(extent *range, double value)
{
    if (value > 0 && isfinite(value))
        *range = (extent){fmin(range->low, log10(value)), fmax(range->high, log10(value))};
}

/* Wide enough for two ticks, so that the scale can be read. */
static extent with_margin(extent range)
{
    if (range.low > range.high)
        return (extent){0, 1};
    const double span = range.high - range.low, margin = fmax(0.05 * span, (0.8 - span) / 2);
    return (extent){range.low - margin, range.high + margin};
}

static bool has_guides(const zp_chart *chart)
{
    return chart->guides && !chart->categories;
}

static void find_extents(plot *self)
{
    extent x = {INFINITY, -INFINITY}, y = x;
    for (size_t i = 0; i < self->chart->series_count; i++) {
        const zp_chart_series *series = &self->chart->series[i];
        for (size_t j = 0; j < series->count; j++) {
            if (!is_shown(&series->points[j]))
                continue;
            include(&x, series->points[j].x);
            include(&y, series->points[j].y);
            include(&y, series->points[j].low);
            include(&y, series->points[j].high);
            if (has_guides(self->chart))
                include(&y, series->points[j].x);
        }
    }
    self->x = with_margin(x);
    self->y = with_margin(y);
}

static double share_of(extent range, double value)
{
    return (log10(value) - range.low) / (range.high - range.low);
}

static double place_x(const plot *self, double x)
{
    const zp_chart *chart = self->chart;
    return self->area.x + self->area.width * (chart->categories
                                                  ? (x - 0.5) / (double)chart->category_count
                                                  : share_of(self->x, x));
}

static double place_y(const plot *self, double y)
{
    return self->area.y + self->area.height * (1 - share_of(self->y, y));
}

/* 0.02, 500, 10k, 2M */
static zp_number_text short_number(double value)
{
    static const char *const suffixes[] = {"", "k", "M", "G"};
    const int thousands = (int)ZP_CLAMP(floor(log10(value) / 3 + 1e-9), 0, 3);
    value /= pow(1000, thousands);
    zp_number_text text;
    snprintf(text.text, sizeof text.text, "%.24s%s", zp_tick_text(value, value).text,
             suffixes[thousands]);
    return text;
}

static void draw_tick(cairo_t *cr, const plot *self, bool on_x, double value, bool labelled)
{
    const zp_area area = self->area;
    const double em = self->em, bottom = area.y + area.height;
    const double at = floor(on_x ? place_x(self, value) : place_y(self, value)) + 0.5;
    zp_stroke_line(cr, on_x ? (zp_vec2){at, area.y} : (zp_vec2){area.x, at},
                   on_x ? (zp_vec2){at, bottom} : (zp_vec2){area.x + area.width, at}, 1, 0,
                   labelled ? ZP_THEME_RULE : ZP_THEME_SHADE);
    const zp_text_style style = {
        .size = em, .color = ZP_THEME_MUTED, .align = on_x ? ZP_ALIGN_CENTER : ZP_ALIGN_RIGHT};
    if (labelled)
        zp_draw_text(cr, short_number(value).text, on_x ? at : area.x - 0.4 * em,
                     on_x ? bottom + 0.2 * em : at - ZP_LINE_HEIGHT * em / 2, 0, &style);
}

/* Powers of ten get a label, and so do 2 and 5 where there is room. */
static void draw_grid(cairo_t *cr, const plot *self, bool on_x, bool labelled)
{
    const extent range = on_x ? self->x : self->y;
    const double decade = (on_x ? self->area.width : self->area.height) / (range.high - range.low);
    const double room = (on_x ? 3 : 1.4) * self->em;
    const int decades_a_label = (int)ceil(room / decade);
    for (int power = (int)floor(range.low); power <= range.high; power++) {
        for (int digit = 1; digit < 10; digit++) {
            const double value = digit * pow(10, power), share = share_of(range, value);
            const bool has_label = digit == 1 ? power % decades_a_label == 0
                                              : (digit == 2 || digit == 5) && 0.3 * decade > room;
            if (share >= 0 && share <= 1 && has_label == labelled)
                draw_tick(cr, self, on_x, value, labelled);
        }
    }
}

static void draw_categories(cairo_t *cr, const plot *self)
{
    const zp_area area = self->area;
    const double width = area.width / (double)self->chart->category_count;
    const zp_text_style style = {.size = self->em,
                                 .color = ZP_THEME_MUTED,
                                 .align = ZP_ALIGN_CENTER,
                                 .max_lines = 2,
                                 .shrink = true};
    for (size_t i = 0; i < self->chart->category_count; i++) {
        const double left = area.x + width * (double)i, bottom = area.y + area.height;
        zp_stroke_line(cr, (zp_vec2){left, area.y}, (zp_vec2){left, bottom}, 1, 0, ZP_THEME_RULE);
        zp_draw_text(cr, self->chart->categories[i], left, bottom + 0.2 * self->em, width, &style);
    }
}

static void draw_axes(cairo_t *cr, const plot *self)
{
    const zp_chart *chart = self->chart;
    for (int labelled = 0; labelled < 2; labelled++) {
        draw_grid(cr, self, false, labelled);
        if (!chart->categories)
            draw_grid(cr, self, true, labelled);
    }
    if (chart->categories)
        draw_categories(cr, self);
    zp_draw_frame(cr, self->area, 1, ZP_THEME_MUTED);

    const zp_text_style style = {.size = self->em, .align = ZP_ALIGN_CENTER, .shrink = true};
    zp_draw_text(cr, chart->x_label, self->area.x, chart->height - 1.7 * self->em, self->area.width,
                 &style);
    zp_write_upwards(cr, chart->y_label, 0.3 * self->em, self->area.y + self->area.height,
                     self->area.height, &style);
}

static void stroke_dotted(cairo_t *cr, double em)
{
    zp_set_color(cr, ZP_THEME_MUTED);
    cairo_set_line_width(cr, 0.09 * em);
    cairo_set_dash(cr, (double[]){0.09 * em, 0.18 * em}, 2, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);
}

/* A guide that leaves the plot at the top is named there, and any other beside the series. */
static void draw_guides(cairo_t *cr, const plot *self, legend *names)
{
    enum { STEPS = 400 };
    static const char *const guides[GUIDE_COUNT] = {"n", "n log n", "n²"};
    for (size_t guide = 0; guide < GUIDE_COUNT; guide++) {
        zp_vec2 end = {0, 0};
        int last_step = -1;
        for (int step = 0; step <= STEPS; step++) {
            const double n = pow(10, self->x.low + (self->x.high - self->x.low) * step / STEPS);
            const double y = n * (double[]){1, log2(n), n}[guide], share = share_of(self->y, y);
            if (!(share >= 0 && share <= 1))
                continue;
            end = (zp_vec2){place_x(self, n), place_y(self, y)};
            cairo_line_to(cr, end.x, end.y);
            last_step = step;
        }
        stroke_dotted(cr, self->em);
        const zp_text_style style = {
            .size = self->em, .color = ZP_THEME_MUTED, .align = ZP_ALIGN_CENTER};
        if (last_step == STEPS)
            add_entry(names, guides[guide], NULL, end.y);
        else if (last_step >= 0)
            zp_draw_text(cr, guides[guide], end.x, self->area.y - 1.25 * self->em, 0, &style);
    }
}

static void draw_marker(cairo_t *cr, const zp_chart_series *series, zp_vec2 at, double em)
{
    static const struct {
        int corners;
        double turn, radius;
    } shapes[] = {{20, 0, 0.24}, {4, 0.25, 0.31}, {3, 0, 0.34},   {4, 0, 0.31},
                  {3, 1, 0.34},  {3, 0.5, 0.34},  {3, 1.5, 0.34}, {5, 0, 0.3}};
    const size_t kind = (unsigned)series->marker % (sizeof shapes / sizeof *shapes);
    for (int i = 0; i < shapes[kind].corners; i++) {
        const double angle = M_PI * (shapes[kind].turn + 2.0 * i / shapes[kind].corners);
        cairo_line_to(cr, at.x + shapes[kind].radius * em * sin(angle),
                      at.y - shapes[kind].radius * em * cos(angle));
    }
    cairo_close_path(cr);
    zp_fill_and_stroke(cr, series->dashed ? ZP_THEME_PAPER : series->color, 0.1 * em,
                       series->color);
}

/* Within a category, the series stand side by side. */
static zp_vec2 place_point(const plot *self, size_t series, const zp_chart_point *point)
{
    const double aside = 0.8 * (((double)series + 0.5) / (double)self->chart->series_count - 0.5);
    return (zp_vec2){place_x(self, point->x + (self->chart->categories ? aside : 0)),
                     place_y(self, point->y)};
}

static void draw_series(cairo_t *cr, const plot *self, size_t index)
{
    const zp_chart_series *series = &self->chart->series[index];
    const double em = self->em;
    for (size_t i = 0; !self->chart->categories && i < series->count; i++) {
        const zp_vec2 at = place_point(self, index, &series->points[i]);
        if (is_shown(&series->points[i]))
            cairo_line_to(cr, at.x, at.y);
        else
            cairo_new_sub_path(cr);
    }
    zp_set_color(cr, series->color);
    cairo_set_line_width(cr, (series->dashed ? 0.11 : 0.15) * em);
    cairo_set_dash(cr, (double[]){0.4 * em, 0.25 * em}, series->dashed ? 2 : 0, 0);
    cairo_stroke(cr);
    cairo_set_dash(cr, NULL, 0, 0);

    for (size_t i = 0; i < series->count; i++) {
        const zp_chart_point *point = &series->points[i];
        if (!is_shown(point))
            continue;
        const zp_vec2 at = place_point(self, index, point);
        if (point->low > 0 && point->high > point->low)
            zp_stroke_line(cr, (zp_vec2){at.x, place_y(self, point->low)},
                           (zp_vec2){at.x, place_y(self, point->high)}, 0.1 * em, 0, series->color);
        draw_marker(cr, series, at, em);
    }
}

static double end_of_line(const plot *self, const zp_chart_series *series)
{
    for (size_t i = series->count; i-- > 0;)
        if (is_shown(&series->points[i]))
            return place_y(self, series->points[i].y);
    return self->area.y + self->area.height;
}

/* Each is as near to the end of its line as the others let it be. */
static void draw_labels(cairo_t *cr, const plot *self, legend *names)
{
    const size_t count = names->count;
    const double em = self->em, step = fmin(1.2 * em, self->area.height / (double)count);
    zp_ranked *places = names->places;
    zp_sort_ranked(places, count);
    for (size_t i = 1; i < count; i++)
        places[i].value = fmax(places[i].value, places[i - 1].value + step);

    const double x = self->area.x + self->area.width + 0.8 * em, text_x = x + 0.6 * em;
    double lowest = self->area.y + self->area.height;
    for (size_t i = count; i-- > 0;) {
        const zp_chart_series *series = names->series[places[i].item];
        const zp_text_style style = {
            .size = step / 1.2, .color = series ? 0 : ZP_THEME_MUTED, .shrink = true};
        const double y = fmin(places[i].value, lowest);
        if (series) {
            draw_marker(cr, series, (zp_vec2){x, y}, em);
        } else {
            cairo_move_to(cr, x - 0.45 * em, y);
            cairo_line_to(cr, x + 0.45 * em, y);
            stroke_dotted(cr, em);
        }
        zp_draw_text(cr, names->labels[places[i].item], text_x, y - ZP_LINE_HEIGHT * style.size / 2,
                     self->chart->width - text_x, &style);
        lowest = y - step;
    }
}

bool zp_paint_chart(cairo_t *cr, const void *user, zp_error *error)
{
    const zp_chart *chart = user;
    const double em = chart->font_size;
    if (chart->series_count > ZP_MAX_CHART_SERIES || (chart->categories && !chart->category_count))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a chart has at most %d series, and categories need a count",
                       ZP_MAX_CHART_SERIES);
    if (!(em > 0 && chart->width >= 12 * em && chart->height >= 8 * em))
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a chart must be at least 12 by 8 font sizes");

    double widest = has_guides(chart) ? 3.5 * em : 0;
    for (size_t i = 0; i < chart->series_count; i++)
        widest = fmax(
            widest, zp_measure_text(cr, chart->series[i].label, 0, &(zp_text_style){.size = em}).x);
    const double left = round(4.6 * em), top = round((has_guides(chart) ? 1.4 : 1) * em),
                 bottom = round(3.3 * em);
    const double right = round(fmin(widest + 1.9 * em, 0.45 * chart->width));
    plot self = {
        chart, {left, top, chart->width - left - right, chart->height - top - bottom}, .em = em};
    find_extents(&self);

    cairo_save(cr);
    cairo_new_path(cr);
    cairo_set_line_join(cr, CAIRO_LINE_JOIN_ROUND);
    draw_axes(cr, &self);
    legend names = {0};
    if (has_guides(chart))
        draw_guides(cr, &self, &names);
    for (size_t i = 0; i < chart->series_count; i++) {
        const zp_chart_series *series = &chart->series[i];
        draw_series(cr, &self, i);
        add_entry(&names, series->label, series, end_of_line(&self, series));
    }
    draw_labels(cr, &self, &names);
    cairo_restore(cr);
    return zp_cairo_check(cr, error);
}
