/* The report as a sheet of log-log charts. */
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "bench/findings.h"
#include "outputs.h"
#include "present/figure/layout.h"
#include "present/figure/text.h"

enum { CHARTS_A_STUDY = 3, SMALL_CHART_WIDTH = 600, SMALL_CHART_HEIGHT = 375 };

/* A chart, and the memory that it points to. */
typedef struct chart_plan {
    const bench_study *study;
    bench_quantity quantity;
    zp_chart chart;
    zp_chart_point *points;
    const char **categories;
} chart_plan;

static const struct {
    const char *title, *axis;
    double unit;
} quantities[] = {
    [FRAME_TIME] = {"Frame", "median frame, ms", 1},
    [BUILD_TIME] = {"Build", "build, ms", 1},
    [BACKEND_MEMORY] = {"Memory", "peak beyond the scene, MB", 1e6},
};

/* A back end looks the same in every chart. */
static int style_of(const zp_backend *backend)
{
    int index = 0;
    while (zp_backend_at((size_t)index) && zp_backend_at((size_t)index) != backend)
        index++;
    return index;
}

static void fill_series(const chart_plan *plan, size_t which, zp_chart_point *points,
                        zp_chart_series *series)
{
    static const zp_color colors[] = {ZP_THEME_WRONG, 0xff009e73,     ZP_THEME_RIGHT, 0xffcc79a7,
                                      0xffe69f00,     ZP_THEME_MUTED, 0xff56b4e9};
    const bench_study *study = plan->study;
    const bool swept = study->axis != AXIS_SCENES;
    bool refusals = false;
    for (size_t i = 0; i < study->case_count; i++) {
        const zp_measurement *result = &study->cases[i].results[which];
        const zp_spread spread = plan->quantity == FRAME_TIME ? result->frame_ms : (zp_spread){0};
        points[i] =
            (zp_chart_point){swept ? study->cases[i].x : (double)i + 1,
                             quantity_of(result, plan->quantity) / quantities[plan->quantity].unit,
                             spread.lower_quartile, spread.upper_quartile};
        refusals |= is_refused(result);
    }
    const variant *own = &study->variants[which];
    const int style = style_of(own->backend);
    *series = (zp_chart_series){.color = colors[(size_t)style % ZP_COUNT_OF(colors)],
                                .marker = style,
                                .dashed = own->textbook,
                                .points = points,
                                .count = study->case_count};
    const double exponent = swept ? growth_of(study, which, plan->quantity).exponent : NAN;
    series->label = format_text("%s%s%s", own->backend->name, refusals ? "*" : "",
                                isnan(exponent) ? "" : format_text(" %.2f", exponent));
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

/* What does not vary in the study, and whether any back end refused. */
static const char *study_note(const bench_study *study)
{
    const zp_view_desc *view = &study->cases[0].results[0].view;
    return format_text(
        "%s%s%s%s", study->axis == AXIS_SCENES ? "" : format_text("%s, ", study->subject),
        study->axis == AXIS_RESOLUTION ? "" : format_text("%dx%d, ", view->width, view->height),
        counted((size_t)view->samples, "sample"),
        study->has_refusals ? "; * refused where it has no point" : "");
}

static bool add_chart(zp_sheet *sheet, chart_plan *plan, zp_error *error)
{
    const bench_study *study = plan->study;
    zp_chart *chart = &plan->chart;
    plan->points = calloc(study->case_count * study->variant_count, sizeof *plan->points);
    plan->categories = calloc(study->case_count, sizeof *plan->categories);
    if (!plan->points || !plan->categories)
        return ZP_OUT_OF_MEMORY(error);

    chart->x_label = axes[study->axis].unit;
    chart->y_label = quantities[plan->quantity].axis;
    for (size_t i = 0; study->axis == AXIS_SCENES && i < study->case_count; i++) {
        plan->categories[chart->category_count++] = category_name(study->cases[i].scene);
        chart->categories = plan->categories;
    }
    for (size_t i = 0; i < study->variant_count; i++)
        if (plan->quantity != BUILD_TIME || has_build(study, i))
            fill_series(plan, i, &plan->points[i * study->case_count],
                        &chart->series[chart->series_count++]);
    const char *title = format_text("%s by %s", quantities[plan->quantity].title,
                                    study->axis == AXIS_SCENES ? "scene" : chart->x_label);
    const zp_panel panel = {
        .title = title, .note = study_note(study), .paint = zp_paint_chart, .user = chart};
    return zp_figure_add_panel(sheet, &panel, error);
}

/* Frames always; builds where the triangles vary; memory too, if there is no other study. */
static size_t plan_charts(const bench_report *report, chart_plan *plans)
{
    size_t count = 0;
    for (const bench_study *study = report->studies; study < report->studies + report->study_count;
         study++) {
        const bool alone = report->study_count == 1;
        const bool builds = study->axis == AXIS_TRIANGLES || (alone && study->axis == AXIS_SCENES);
        bool any_build = false;
        for (size_t i = 0; i < study->variant_count; i++)
            any_build |= has_build(study, i);
        plans[count++] = (chart_plan){study, .quantity = FRAME_TIME};
        if (builds && any_build)
            plans[count++] = (chart_plan){study, .quantity = BUILD_TIME};
        if (builds && alone)
            plans[count++] = (chart_plan){study, .quantity = BACKEND_MEMORY};
    }
    return count;
}

static const char *caption_of(const bench_report *report)
{
    bool sweeps = false, textbook = false;
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        sweeps |= study->axis != AXIS_SCENES;
        textbook |= study->variants[study->variant_count - 1].textbook;
    }
    return format_text("Bars span the middle half of the frames%s. %s%s%s. Command: %s",
                       is_noisy(report) ? ", which varied as on a busy machine" : "",
                       textbook ? "Hollow marks are the textbook versions. " : "",
                       sweeps ? "Beside each name is its slope at the right-hand end. " : "",
                       machine_text(report->options), command_text(report->options));
}

static zp_sheet *make_sheet(const bench_report *report, chart_plan *plans, size_t count,
                            zp_error *error)
{
    const command_options *options = report->options;
    const bool one_subject = options->title || options->scene_count == 1 ||
                             (options->bench.together && options->scene_count > 0);
    const int enlarged = count == 1 ? 2 : 1;
    const zp_figure_desc desc = {
        .title = one_subject ? scenes_title(options) : "Hidden-surface removal, timed",
        .caption = caption_of(report),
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
    chart_plan *plans = calloc(CHARTS_A_STUDY * report->study_count, sizeof *plans);
    const size_t count = plans ? plan_charts(report, plans) : 0;
    const bool ok = (count > 0 || ZP_OUT_OF_MEMORY(error)) &&
                    save_sheet(options, make_sheet(report, plans, count, error), options->output,
                               options->format, error);
    for (size_t i = 0; i < count; i++) {
        free(plans[i].points);
        free(plans[i].categories);
    }
    free(plans);
    return ok;
}
