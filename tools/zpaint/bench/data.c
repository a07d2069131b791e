/* The report as JSON, and its results as CSV. */
#include <math.h>
#include <string.h>

#include "analysis/measure/machine.h"
#include "bench/findings.h"
#include "core/base/platform.h"
#include "core/base/simd.h"
#include "core/base/system.h"
#include "core/base/vec.h"
#include "csv.h"
#include "present/write/output.h"
#include "terminal.h"

static json_t *times_json(const zp_measurement *result)
{
    const zp_spread *times = &result->frame_ms;
    const zp_frame_stats *frame = &result->frame;
    json_t *stages =
        json_pack("{so so so}", "transform", milliseconds_json(frame->transform_ms), "order",
                  milliseconds_json(frame->order_ms), "fill", milliseconds_json(frame->fill_ms));
    json_t *spread =
        json_pack("{so so so so}", "min", milliseconds_json(times->min), "q1",
                  milliseconds_json(times->lower_quartile), "q3",
                  milliseconds_json(times->upper_quartile), "max", milliseconds_json(times->max));
    return json_pack("{si so so so so so so}", "frames", result->frames, "build_ms",
                     milliseconds_json(result->build.build_ms), "frame_ms",
                     milliseconds_json(times->median), "spread_ms", spread, "stages_ms", stages,
                     "cairo_ms", milliseconds_json(result->cairo_ms), "algorithm_ms",
                     milliseconds_json(times->median - result->cairo_ms));
}

static json_t *counts_json(const zp_measurement *result)
{
    const bool tree = result->build.nodes > 0, memory = result->peak_bytes > 0;
    const struct {
        const char *key;
        bool known;
        size_t count;
    } counts[] = {
        {"peak_bytes", memory, result->peak_bytes},
        {"backend_bytes", memory, result->backend_bytes},
        {"fragments", true, result->build.fragments},
        {"tree_nodes", tree, result->build.nodes},
        {"tree_depth", tree, result->build.tree_depth},
        {"pieces_filled", true, result->frame.pieces_filled},
        {"samples_written", !result->backend->order, result->frame.samples_written},
        {"spans", result->frame.spans > 0, result->frame.spans},
        {"span_bytes", result->frame.spans > 0, result->frame.span_bytes},
        {"covered_pixels", result->judged, result->covered_pixels},
        {"wrong_pixels", result->judged, result->wrong_pixels},
    };
    json_t *object = json_object();
    for (size_t i = 0; i < ZP_COUNT_OF(counts); i++)
        object =
            zp_json_set(object, counts[i].key, count_or_null(counts[i].known, counts[i].count));
    object = zp_json_set(object, "overdraw", zp_json_number(result->overdraw));
    return zp_json_set(object, "overdraw_sampled", json_boolean(result->overdraw_sampled));
}

/* A refused row keeps every key, so that all rows have the same columns. */
static json_t *nulled(json_t *object)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (json_is_object(value))
            nulled(value);
        else
            json_object_set_new(object, key, json_null());
    }
    return object;
}

static json_t *result_json(const bench_study *study, const bench_case *row,
                           const zp_measurement *result)
{
    const zp_view_desc *view = &result->view;
    const bool swept = study->axis != AXIS_SCENES, refused = is_refused(result);
    json_t *object = json_pack(
        "{so so sb ss? so so si si si si ss so}", "scene", zp_json_string(row->scene), "backend",
        zp_json_string(result->backend->name), "textbook", result->textbook, "sweep",
        swept ? axes[study->axis].name : NULL, "x", count_or_null(swept, (size_t)row->x),
        "triangles", zp_json_count(result->triangles), "width", view->width, "height", view->height,
        "samples", view->samples, "threads", view->threads, "simd", zp_simd_name(view->simd),
        "refused", refused ? zp_json_string(result->refusal.message) : json_null());
    json_t *figures = zp_json_join(times_json(result), counts_json(result));
    return zp_json_join(object, refused ? nulled(figures) : figures);
}

static json_t *results_json(const bench_report *report)
{
    json_t *results = json_array();
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        for (const bench_case *row = study->cases; row < study->cases + study->case_count; row++)
            for (size_t j = 0; j < study->variant_count; j++)
                results = zp_json_append(results, result_json(study, row, &row->results[j]));
    }
    return results;
}

static json_t *growth_json(zp_growth growth)
{
    if (isnan(growth.exponent))
        return json_null();
    return json_pack("{so so so}", "exponent", zp_json_number(growth.exponent), "r_squared",
                     zp_json_number(growth.r_squared), "from_x",
                     zp_json_count((size_t)growth.from_x));
}

static json_t *variant_json(const variant *which)
{
    return json_pack("{so sb}", "backend", zp_json_string(which->backend->name), "textbook",
                     which->textbook);
}

static json_t *sweep_json(const bench_study *study)
{
    json_t *rates = json_array(), *crossovers = json_array();
    for (size_t i = 0; i < study->variant_count; i++) {
        json_t *fits = json_pack(
            "{so so so}", "frame", growth_json(growth_of(study, i, FRAME_TIME)), "build",
            has_build(study, i) ? growth_json(growth_of(study, i, BUILD_TIME)) : json_null(),
            "memory", growth_json(growth_of(study, i, BACKEND_MEMORY)));
        rates = zp_json_append(rates, zp_json_join(variant_json(&study->variants[i]), fits));
    }
    crossover_point change;
    for (size_t cursor = 0; next_crossover(study, &cursor, &change);) {
        json_t *where = json_pack("{so so}", "overtakes",
                                  zp_json_string(study->variants[change.loser].backend->name), "x",
                                  zp_json_number(change.x));
        crossovers = zp_json_append(
            crossovers, zp_json_join(variant_json(&study->variants[change.winner]), where));
    }
    return json_pack("{ss so ss so so}", "sweep", axes[study->axis].name, "scene",
                     zp_json_string(study->subject), "unit", axes[study->axis].unit, "growth",
                     rates, "crossovers", crossovers);
}

static json_t *with_paybacks(json_t *paybacks, const bench_study *study, const bench_case *row)
{
    payback found;
    for (size_t cursor = 0; next_payback(study, row, &cursor, &found);) {
        json_t *against =
            json_pack("{so so so}", "scene", zp_json_string(row->scene), "against",
                      zp_json_string(study->variants[found.other].backend->name), "frames",
                      isinf(found.frames) ? json_null() : zp_json_count((size_t)found.frames));
        paybacks = zp_json_append(
            paybacks, zp_json_join(variant_json(&study->variants[found.builder]), against));
    }
    return paybacks;
}

static json_t *origin_json(const command_options *options)
{
    const zp_machine machine = zp_describe_machine();
    json_t *versions =
        json_pack("{ss ss ss so}", "zpaint", zp_version(), "cairo", machine.cairo_version,
                  "compiler", machine.compiler, "system", zp_json_string(machine.system));
    return json_pack("{so so sb so}", "command", zp_json_string(command_text(options)), "cpu",
                     zp_json_string(machine.cpu), "optimized", machine.optimized, "versions",
                     versions);
}

json_t *report_json(const bench_report *report)
{
    json_t *sweeps = json_array(), *paybacks = json_array();
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        if (study->axis != AXIS_SCENES)
            sweeps = zp_json_append(sweeps, sweep_json(study));
        if (study->axis != AXIS_SCENES && study->axis != AXIS_TRIANGLES)
            continue;
        for (size_t j = 0; j < study->case_count; j++)
            paybacks = with_paybacks(paybacks, study, &study->cases[j]);
    }
    return zp_json_join(
        origin_json(report->options),
        json_pack("{si si so so so so}", "threads", zp_thread_count(report->options->view.threads),
                  "warm_up_frames", ZP_WARM_UP_FRAMES, "process_peak_bytes",
                  zp_json_count(ZP_MAX(report->peak_bytes, zp_peak_bytes())), "results",
                  results_json(report), "sweeps", sweeps, "paybacks", paybacks));
}

/* Writes the keys if `heading`, else the values. Those within "stages_ms" become "stages_ms.fill".
 */
static void write_csv_cells(FILE *stream, json_t *object, const char *within, bool heading,
                            size_t *column)
{
    const char *key;
    json_t *value;
    json_object_foreach(object, key, value)
    {
        if (json_is_object(value)) {
            write_csv_cells(stream, value, key, heading, column);
            continue;
        }
        if ((*column)++ > 0)
            fputc(',', stream);
        if (heading)
            fprintf(stream, "%s%s%s", within, *within ? "." : "", key);
        else if (json_is_string(value))
            write_csv_text(stream, json_string_value(value));
        else if (!json_is_null(value))
            json_dumpf(value, stream, JSON_ENCODE_ANY | JSON_REAL_PRECISION(7));
    }
}

static void write_csv_line(FILE *stream, json_t *result, json_t *origin, bool heading)
{
    size_t column = 0;
    write_csv_cells(stream, result, "", heading, &column);
    write_csv_cells(stream, origin, "", heading, &column);
    fputc('\n', stream);
}

bool save_report_csv(const bench_report *report, const char *path, zp_error *error)
{
    json_t *results = results_json(report), *origin = origin_json(report->options);
    const bool made = (results && origin) || ZP_OUT_OF_MEMORY(error);
    zp_output *output = made ? zp_output_open(path, error) : NULL;
    for (size_t i = 0; output && i < json_array_size(results); i++) {
        if (i == 0)
            write_csv_line(zp_output_stream(output), json_array_get(results, i), origin, true);
        write_csv_line(zp_output_stream(output), json_array_get(results, i), origin, false);
    }
    json_decref(results);
    json_decref(origin);
    return output && zp_output_commit(output, error);
}
