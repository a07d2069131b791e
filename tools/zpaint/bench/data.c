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
#include "newell_results.h"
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

static json_t *sizes_json(const zp_measurement *result)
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

static json_t *counts_json(const bench_case *row, size_t which)
{
    const bool known = row->counted[which];
    json_t *counts = json_object();
    for (bench_quantity quantity = COMPARISONS; quantity < QUANTITY_COUNT; quantity++)
        counts = zp_json_set(counts, quantities[quantity].key,
                             known ? json_integer((json_int_t)reading_of(row, which, quantity).y)
                                   : json_null());
    return zp_json_set(counts, "build_plane_tests",
                       known ? json_integer((json_int_t)row->counts[which].build_plane_tests)
                             : json_null());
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

static json_t *result_json(const bench_study *study, const bench_case *row, size_t which)
{
    const zp_measurement *result = &row->results[which];
    const zp_view_desc *view = &result->view;
    const bool swept = study->axis != AXIS_SCENES, refused = is_refused(result);
    json_t *object = json_pack(
        "{so so sb ss? so so si si si si ss so}", "scene", zp_json_string(row->scene), "backend",
        zp_json_string(result->backend->name), "textbook", result->textbook, "sweep",
        swept ? axes[study->axis].name : NULL, "x", count_or_null(swept, (size_t)row->x),
        "triangles", zp_json_count(result->triangles), "width", view->width, "height", view->height,
        "samples", view->samples, "threads", view->threads, "simd", zp_simd_name(view->simd),
        "refused", refused ? zp_json_string(result->refusal.message) : json_null());
    json_t *figures = zp_json_join(times_json(result), sizes_json(result));
    json_t *newell = newell_json(&result->frame.newell);
    figures = zp_json_join(
        figures,
        json_pack("{so so so so}", "setup_ms", milliseconds_json(result->setup_ms), "uncertainty",
                  zp_json_number(result->frame_uncertainty), "counts", counts_json(row, which),
                  "newell", is_newell(result->backend) ? newell : nulled(newell)));
    object = zp_json_set(object, "version", json_string(zp_version_name(result->textbook)));
    return zp_json_join(object, refused ? nulled(figures) : figures);
}

static json_t *results_json(const bench_report *report)
{
    json_t *results = json_array();
    for (size_t i = 0; i < report->study_count; i++) {
        const bench_study *study = &report->studies[i];
        for (const bench_case *row = study->cases; row < study->cases + study->case_count; row++)
            for (size_t j = 0; j < study->variant_count; j++)
                results = zp_json_append(results, result_json(study, row, j));
    }
    return results;
}

static json_t *growth_json(zp_slope slope)
{
    if (slope.support == ZP_NOTHING_TO_FIND)
        return json_null();
    const bool supported = slope.support == ZP_SUPPORTED;
    return json_pack("{so so so ss?}", "exponent", zp_json_number(slope.growth.exponent),
                     "r_squared", zp_json_number(slope.growth.r_squared), "from_x",
                     zp_json_count((size_t)slope.growth.from_x), "unsupported",
                     supported ? NULL : support_word(slope.support));
}

/* A pay-back that never comes is null. */
static json_t *estimate_json(const char *key, const zp_estimate *estimate)
{
    const bool known = isfinite(estimate->value);
    return json_pack("{so so so}", key, count_or_null(known, known ? (size_t)estimate->value : 0),
                     "low", count_or_null(known, known ? (size_t)estimate->low : 0), "high",
                     count_or_null(known, known ? (size_t)estimate->high : 0));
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
        json_t *fits = variant_json(&study->variants[i]);
        for (bench_quantity quantity = 0; quantity < QUANTITY_COUNT; quantity++)
            fits = zp_json_set(fits, quantities[quantity].key,
                               growth_json(slope_of(study, i, quantity)));
        rates = zp_json_append(rates, fits);
    }
    rivalry change;
    for (size_t cursor = 0; next_crossover(study, &cursor, &change);) {
        if (change.estimate.support != ZP_SUPPORTED)
            continue;
        json_t *pair = zp_json_set(variant_json(&study->variants[change.first]), "overtakes",
                                   zp_json_string(study->variants[change.second].backend->name));
        crossovers =
            zp_json_append(crossovers, zp_json_join(pair, estimate_json("x", &change.estimate)));
    }
    return json_pack("{ss so ss so so}", "sweep", axes[study->axis].name, "scene",
                     zp_json_string(study->subject), "unit", axes[study->axis].unit, "growth",
                     rates, "crossovers", crossovers);
}

static json_t *with_paybacks(json_t *paybacks, const bench_study *study, const bench_case *row)
{
    rivalry found;
    for (size_t cursor = 0; next_payback(study, row, &cursor, &found);) {
        if (found.estimate.support != ZP_SUPPORTED)
            continue;
        json_t *pair =
            zp_json_join(variant_json(&study->variants[found.first]),
                         json_pack("{so so}", "scene", zp_json_string(row->scene), "against",
                                   zp_json_string(study->variants[found.second].backend->name)));
        paybacks =
            zp_json_append(paybacks, zp_json_join(pair, estimate_json("frames", &found.estimate)));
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
        if (study->axis != AXIS_SCENES && !counts_triangles(study->axis))
            continue;
        for (size_t j = 0; j < study->case_count; j++)
            paybacks = with_paybacks(paybacks, study, &study->cases[j]);
    }
    return zp_json_join(
        origin_json(report->options),
        json_pack("{si sb si so so so so}", "threads",
                  zp_thread_count(report->options->view.threads), "busy", is_noisy(report),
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
