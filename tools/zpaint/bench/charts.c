/* The report as a sheet of log-log charts. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/findings.h"
#include "outputs.h"
#include "present/figure/layout.h"
#include "present/figure/text.h"
#include "terminal.h"

enum { SMALL_CHART_WIDTH = 600, SMALL_CHART_HEIGHT = 375 };

/* In the order of --charts' choices. */
typedef enum chart_kind {
    CHART_FRAME,
    CHART_ORDER,
    CHART_FILL,
    CHART_COUNTS,
    CHART_SAMPLES,
    CHART_FRAGMENTS,
    CHART_BUILD,
    CHART_MEMORY,
    CHART_KINDS,
} chart_kind;

static const struct {
    const char *title, *axis;
    double unit;
    bench_quantity first, last;
} kinds[CHART_KINDS] = {
    [CHART_FRAME] = {"Frame", "median frame, ms", 1, FRAME_TIME, FRAME_TIME},
    [CHART_ORDER] = {"Sort or walk", "order stage, ms", 1, ORDER_TIME, ORDER_TIME},
    [CHART_FILL] = {"Fill", "fill stage, ms", 1, FILL_TIME, FILL_TIME},
    [CHART_COUNTS] = {"Steps", "count, in a build and a frame", 1, COMPARISONS, DEPTH_TESTS},
    [CHART_SAMPLES] = {"Samples written", "by the plain algorithm", 1, SAMPLES_WRITTEN,
                       SAMPLES_WRITTEN},
    [CHART_FRAGMENTS] = {"Fragments", "polygons after cutting", 1, FRAGMENTS, FRAGMENTS},
    [CHART_BUILD] = {"Build", "build, ms", 1, BUILD_TIME, BUILD_TIME},
    [CHART_MEMORY] = {"Memory", "peak beyond the scene, MB", 1e6, BACKEND_MEMORY, BACKEND_MEMORY},
};

/* A chart, and the memory that it points to. */
typedef struct chart_plan {
    const bench_study *study;
    chart_kind kind;
    zp_chart chart;
    zp_chart_point *points;
    const char **categories;
    bool lacks_slopes;
} chart_plan;

/* A back end looks the same in every chart. */
static int style_of(const zp_backend *backend)
{
    int index = 0;
    while (zp_backend_at((size_t)index) && zp_backend_at((size_t)index) != backend)
        index++;
    return index;
}

/* "painter, tuned", or for a count, which is the plain algorithm's, "painter, comparisons" */
static const char *series_name(const chart_plan *plan, size_t which, bench_quantity quantity)
{
    const bench_study *study = plan->study;
    const variant *own = &study->variants[which];
    const bool stands_for_both = quantity == FRAGMENTS && which + 1 < study->variant_count &&
                                 follows_its_twin(study, which + 1) &&
                                 !has_series(study, which + 1, quantity);
    if (quantity == SAMPLES_WRITTEN || stands_for_both)
        return own->backend->name;
    return format_text("%s, %s", own->backend->name,
                       quantity > FRAGMENTS ? quantities[quantity].words
                                            : zp_version_name(own->textbook));
}

static void add_series(chart_plan *plan, size_t which, bench_quantity quantity)
{
    static const zp_color colors[] = {ZP_THEME_WRONG, 0xff009e73,     ZP_THEME_RIGHT, 0xffcc79a7,
                                      0xffe69f00,     ZP_THEME_MUTED, 0xff56b4e9,     0xff5b2a86};
    const bench_study *study = plan->study;
    const bool swept = study->axis != AXIS_SCENES;
    zp_chart_point *points = &plan->points[plan->chart.series_count * study->case_count];
    bool refusals = false;
    for (size_t i = 0; i < study->case_count; i++) {
        const zp_measurement *result = &study->cases[i].results[which];
        const zp_spread spread = quantity == FRAME_TIME ? result->frame_ms : (zp_spread){0};
        const zp_reading reading = reading_of(&study->cases[i], which, quantity);
        points[i] =
            (zp_chart_point){swept ? reading.x : (double)i + 1, reading.y / kinds[plan->kind].unit,
                             spread.lower_quartile, spread.upper_quartile};
        refusals |= is_refused(result);
    }
    const zp_slope slope =
        swept ? slope_of(study, which, quantity) : (zp_slope){ZP_NOTHING_TO_FIND, .decimals = 0};
    plan->lacks_slopes |= slope.support == ZP_TOO_BUSY;

    const variant *own = &study->variants[which];
    const int style = style_of(own->backend);
    plan->chart.series[plan->chart.series_count++] = (zp_chart_series){
        .label = format_text("%s%s %s", series_name(plan, which, quantity), refusals ? "*" : "",
                             slope.support == ZP_SUPPORTED ? slope_text(&slope) : ""),
        .color = colors[(size_t)style % ZP_COUNT_OF(colors)],
        .marker = plan->kind == CHART_COUNTS ? (int)(quantity - COMPARISONS) : style,
        .dashed = own->textbook && quantity <= FRAGMENTS,
        .points = points,
        .count = study->case_count};
}

/* "demo:city:10000" reads "city 10000", and a file loses its folder. */
static const char *category_name(const char *scene)
{
    const bool demo = strncmp(scene, "demo:", 5) == 0;
    const char *slash = strrchr(scene, '/');
    const char *start = demo ? scene + 5 : slash ? slash + 1 : scene;
    const char *colon = demo ? strchr(start, ':') : NULL;
    return colon ? format_text("%.*s %s", (int)(colon - start), start, colon + 1) : start;
}

/* What does not vary in the study, and what is missing from the chart. */
static const char *chart_note(const chart_plan *plan)
{
    const bench_study *study = plan->study;
    const zp_measurement *first = &study->cases[0].results[0];
    scratch_text note = EMPTY_TEXT;
    if (study->axis == AXIS_DEPTH)
        append_text(&note, "%s, ", counted(first->triangles, "triangle"));
    else if (study->axis != AXIS_SCENES)
        append_text(&note, "%s, ", study->subject);
    if (study->axis != AXIS_RESOLUTION)
        append_text(&note, "%dx%d, ", first->view.width, first->view.height);
    append_text(&note, "%s%s%s", counted((size_t)first->view.samples, "sample"),
                plan->lacks_slopes ? "; too busy for some slopes" : "",
                study->has_refusals ? "; * refused where it has no point" : "");
    return note.text;
}

static bool add_chart(zp_sheet *sheet, chart_plan *plan, zp_error *error)
{
    const bench_study *study = plan->study;
    zp_chart *chart = &plan->chart;
    plan->points = calloc(study->case_count * ZP_MAX_CHART_SERIES, sizeof *plan->points);
    plan->categories = calloc(study->case_count, sizeof *plan->categories);
    if (!plan->points || !plan->categories)
        return ZP_OUT_OF_MEMORY(error);

    chart->x_label = axes[study->axis].unit;
    chart->y_label = kinds[plan->kind].axis;
    chart->guides = counts_triangles(study->axis) &&
                    (plan->kind == CHART_COUNTS || plan->kind == CHART_FRAGMENTS);
    for (size_t i = 0; study->axis == AXIS_SCENES && i < study->case_count; i++) {
        plan->categories[chart->category_count++] = category_name(study->cases[i].scene);
        chart->categories = plan->categories;
    }
    for (size_t i = 0; i < study->variant_count; i++)
        for (bench_quantity own = kinds[plan->kind].first; own <= kinds[plan->kind].last; own++)
            if (has_series(study, i, own) && chart->series_count < ZP_MAX_CHART_SERIES)
                add_series(plan, i, own);
    const char *title = format_text("%s by %s", kinds[plan->kind].title,
                                    study->axis == AXIS_SCENES ? "scene" : chart->x_label);
    const zp_panel panel = {
        .title = title, .note = chart_note(plan), .paint = zp_paint_chart, .user = chart};
    return zp_figure_add_panel(sheet, &panel, error);
}

/* What a study shows best: much if it is `alone` on the sheet, and else a chart or three. */
static unsigned usual_charts(bench_axis axis, bool alone)
{
    enum {
        FRAME = 1 << CHART_FRAME,
        STAGES = 1 << CHART_ORDER | 1 << CHART_FILL,
        COUNTS = 1 << CHART_COUNTS,
        CUTTING = 1 << CHART_FRAGMENTS | 1 << CHART_BUILD,
    };
    switch (axis) {
    case AXIS_TRIANGLES:
        return FRAME | CUTTING | (alone ? STAGES | COUNTS : 0);
    case AXIS_DETAIL:
        return COUNTS | (alone ? FRAME | STAGES | CUTTING : 1 << CHART_ORDER);
    case AXIS_SCENES:
        return FRAME | (alone ? 1 << CHART_ORDER | COUNTS | CUTTING | 1 << CHART_MEMORY : 0);
    case AXIS_THREADS:
        return FRAME;
    default:
        return FRAME | (alone ? 1 << CHART_SAMPLES : 0);
    }
}

static bool has_chart(const bench_study *study, chart_kind kind)
{
    bool any = kind == CHART_FRAME;
    for (size_t i = 0; i < study->variant_count; i++)
        for (bench_quantity own = kinds[kind].first; own <= kinds[kind].last; own++)
            any |= has_series(study, i, own);
    return any;
}

static size_t plan_charts(const bench_report *report, chart_plan *plans)
{
    const unsigned chosen = report->options->bench.charts;
    unsigned drawn = 0;
    size_t count = 0;
    for (const bench_study *study = report->studies; study < report->studies + report->study_count;
         study++) {
        const unsigned wanted =
            chosen ? chosen : usual_charts(study->axis, report->study_count == 1);
        for (chart_kind kind = 0; kind < CHART_KINDS; kind++) {
            if (wanted >> kind & 1 && has_chart(study, kind)) {
                plans[count++] = (chart_plan){study, .kind = kind};
                drawn |= 1u << kind;
            }
        }
    }
    for (chart_kind kind = 0; count > 0 && kind < CHART_KINDS; kind++)
        if ((chosen & ~drawn) >> kind & 1)
            print_warning("there is no chart of %s: nothing of the kind was measured",
                          quantities[kinds[kind].first].words);
    return count;
}

static const char *caption_of(const bench_report *report, const chart_plan *plans, size_t count)
{
    bool timed = false, bars = false, slopes = false;
    for (size_t i = 0; i < count; i++) {
        timed |= kinds[plans[i].kind].first <= BACKEND_MEMORY;
        bars |= plans[i].kind == CHART_FRAME;
        slopes |= plans[i].study->axis != AXIS_SCENES;
    }
    scratch_text caption = EMPTY_TEXT;
    if (timed && *versions_text(report, " "))
        append_text(&caption, "%s ", versions_text(report, " "));
    if (timed && is_noisy(report))
        append_text(&caption, "The machine was too busy for these times to be trusted. ");
    append_text(&caption, "%s%s%s. Command: %s",
                bars ? "Bars span the middle half of the frames. " : "",
                slopes ? "A slope is that of a line's right-hand half. " : "",
                timed ? machine_text(report->options) : "Counts are the same on every machine",
                command_text(report->options));
    return caption.text;
}

static zp_sheet *make_sheet(const bench_report *report, chart_plan *plans, size_t count,
                            zp_error *error)
{
    const command_options *options = report->options;
    const bool one_subject = options->title || options->scene_count == 1 ||
                             (options->bench.together && options->scene_count > 0);
    const int enlarged = count == 1 ? 2 : 1;
    const zp_figure_desc desc = {
        .title = one_subject ? scenes_title(options) : "Hidden-surface removal, measured",
        .caption = caption_of(report, plans, count),
        .panel_width = enlarged * SMALL_CHART_WIDTH,
        .panel_height = enlarged * SMALL_CHART_HEIGHT,
        .columns = count == 4 ? 2 : (int)fmin((double)count, 3),
        .font_size = 18,
    };
    zp_sheet *sheet = zp_figure_create(&desc, error);
    bool ok = sheet != NULL;
    for (size_t i = 0; ok && i < count; i++) {
        plans[i].chart = (zp_chart){
            .width = desc.panel_width, .height = desc.panel_height, .font_size = 10 + 5 * enlarged};
        ok = add_chart(sheet, &plans[i], error);
    }
    return zp_figure_finish(sheet, ok, error);
}

bool save_report_charts(const bench_report *report, zp_error *error)
{
    const command_options *options = report->options;
    chart_plan *plans = calloc(CHART_KINDS * report->study_count, sizeof *plans);
    const size_t count = plans ? plan_charts(report, plans) : 0;
    const bool ok =
        (plans || ZP_OUT_OF_MEMORY(error)) &&
        (count > 0 ||
         USAGE_ERROR(
             error,
             "--charts: nothing of the kind was measured with these back ends and options")) &&
        save_sheet(options, make_sheet(report, plans, count, error), options->output,
                   options->format, error);
    for (size_t i = 0; i < count; i++) {
        free(plans[i].points);
        free(plans[i].categories);
    }
    free(plans);
    return ok;
}
