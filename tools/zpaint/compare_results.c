/* The numbers of a comparison, for people and for scripts. */
#include "results.h"

#include <math.h>
#include <string.h>

#include "newell_results.h"
#include "present/text/numbers.h"
#include "present/text/verdicts.h"
#include "present/text/words.h"
#include "present/write/output.h"
#include "terminal.h"
#include "view_options.h"

static const char *row_text(const char *const cells[7], int name_width, bool times)
{
    return format_text("%-*s %13s %8s %12s%s\n", name_width, cells[0], cells[1], cells[2], cells[3],
                       times ? format_text(" %9s %9s  %s", cells[4], cells[5], cells[6]) : "");
}

static const char *verdict_row(const zp_verdict *verdict, size_t covered, int name_width,
                               bool times)
{
    const zp_number_text wrong = zp_count_text(verdict->wrong_pixels),
                         share = zp_share_text(verdict->wrong_pixels, covered);
    const bool judged = !verdict->backend->hides_nothing;
    return row_text((const char *[]){verdict->backend->name, judged ? wrong.text : "-",
                                     judged ? share.text : "-",
                                     zp_count_text(verdict->build.fragments).text,
                                     zp_time_text(verdict->build.build_ms).text,
                                     zp_time_text(verdict->frame.frame_ms).text,
                                     zp_version_name(verdict->textbook)},
                    name_width, times);
}

static void print_settings(const zp_comparison *comparison)
{
    zp_text_arena texts = {0};
    for (size_t i = 0; i < comparison->verdict_count; i++) {
        const zp_backend *backend = comparison->verdicts[i].backend;
        const char *settings = zp_settings_in_force(&texts, backend, &comparison->view);
        if (*settings)
            printf("%s, as set: %s\n", backend->name, settings);
    }
    zp_text_release(&texts, NULL);
}

void print_comparison_table(const compare_results *results)
{
    const zp_comparison *comparison = results->comparison;
    const bool times = !results->options->hide_times;
    int name_width = 10;
    for (size_t i = 0; i < comparison->verdict_count; i++)
        name_width = (int)fmax(name_width, (double)strlen(comparison->verdicts[i].backend->name));
    clear_progress();
    const char *title = plain_text(scenes_title(results->options));
    printf("%s%s%s of %dx%d pixels covered\n", title, *title ? ": " : "",
           zp_count_text(comparison->covered_pixels).text, comparison->view.width,
           comparison->view.height);
    const char *const headings[] = {"back end", "wrong pixels", "share",  "fragments",
                                    "set-up",   "frame",        "version"};
    fputs(styled(stdout, STYLE_BOLD, row_text(headings, name_width, times)), stdout);
    for (size_t i = 0; i < comparison->verdict_count; i++)
        fputs(verdict_row(&comparison->verdicts[i], comparison->covered_pixels, name_width, times),
              stdout);
    for (size_t i = 0; i < results->set->refusal_count; i++)
        fputs(row_text((const char *[]){results->set->refusals[i].backend->name, "refused", "-",
                                        "-", "-", "-", "-"},
                       name_width, times),
              stdout);
    print_settings(comparison);
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (comparison->verdicts[i].wrong_pixels > 0)
            printf("%s, by cause: %s\n", comparison->verdicts[i].backend->name,
                   causes_text(&comparison->verdicts[i]));
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (is_newell(comparison->verdicts[i].backend))
            printf("newell, %s\n", newell_text(&comparison->verdicts[i].frame.newell));
    if (results->ties->faces > 0)
        printf("Ties, which the later face wins: %s\n", ties_text(results->ties));
    if (results->options->explain.worst_view && results->options->frames == 0)
        printf("The worst view:\n  %s\n", redraw_options_text(results->options, &comparison->view));
}

const char *causes_text(const zp_verdict *verdict)
{
    scratch_text text = EMPTY_TEXT;
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        if (verdict->cause_pixels[cause] > 0)
            append_text(&text, "%s%s %s", *text.text ? ", " : "",
                        zp_count_text(verdict->cause_pixels[cause]).text, zp_cause_title(cause));
    return text.text;
}

json_t *causes_json(const zp_verdict *verdict)
{
    json_t *causes = json_object();
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        if (cause <= ZP_CAUSE_SORT_KEY || verdict->cause_pixels[cause] > 0)
            causes = zp_json_set(causes, zp_cause_name(cause),
                                 zp_json_count(verdict->cause_pixels[cause]));
    return causes;
}

const char *ties_text(const zp_tie_info *ties)
{
    const char *faces = counted(ties->faces, "face");
    if (ties->largest_gap > 0)
        return format_text("%s, across gaps of up to %.3g", faces, ties->largest_gap);
    return format_text("%s%s", faces, ties->faces > 0 ? ", with no gap" : "");
}

json_t *ties_json(const zp_tie_info *ties)
{
    return json_pack("{so so}", "faces", zp_json_count(ties->faces), "largest_gap",
                     zp_json_number(ties->largest_gap));
}

static json_t *verdict_json(const zp_verdict *verdict, bool times)
{
    json_t *result = json_pack(
        "{so so}", "wrong_pixels",
        verdict->backend->hides_nothing ? json_null() : zp_json_count(verdict->wrong_pixels),
        "fragments", zp_json_count(verdict->build.fragments));
    if (verdict->causes)
        result = zp_json_set(result, "causes", causes_json(verdict));
    if (verdict->build.nodes > 0)
        result = zp_json_set(result, "tree_depth", zp_json_count(verdict->build.tree_depth));
    if (is_newell(verdict->backend))
        result = zp_json_join(result, newell_json(&verdict->frame.newell));
    if (!times)
        return result;
    result = zp_json_set(result, "version", json_string(zp_version_name(verdict->textbook)));
    result = zp_json_set(result, "build_ms", milliseconds_json(verdict->build.build_ms));
    return zp_json_set(result, "frame_ms", milliseconds_json(verdict->frame.frame_ms));
}

json_t *comparison_json(const compare_results *results)
{
    const command_options *options = results->options;
    const zp_comparison *comparison = results->comparison;
    json_t *backends = json_object();
    for (size_t i = 0; i < comparison->verdict_count; i++)
        backends = zp_json_set(backends, comparison->verdicts[i].backend->name,
                               verdict_json(&comparison->verdicts[i], !options->hide_times));
    for (size_t i = 0; i < results->set->refusal_count; i++) {
        const zp_refusal *refusal = &results->set->refusals[i];
        backends =
            zp_json_set(backends, refusal->backend->name,
                        json_pack("{so}", "refused", zp_json_string(refusal->reason.message)));
    }
    json_t *result = json_pack("{so so so so}", "scenes", scenes_json(options), "view",
                               view_json(options, &comparison->view), "covered_pixels",
                               zp_json_count(comparison->covered_pixels), "backends", backends);
    result = zp_json_set(result, "ties", ties_json(results->ties));
    return options->hide_times
               ? result
               : zp_json_set(result, "causes_ms", milliseconds_json(comparison->causes_ms));
}

bool save_comparison_csv(const compare_results *results, const char *path, zp_error *error)
{
    const zp_comparison *comparison = results->comparison;
    const bool times = !results->options->hide_times;
    zp_output *output = zp_output_open(path, error);
    if (!output)
        return false;
    FILE *stream = zp_output_stream(output);
    fprintf(stream, "backend,wrong_pixels,covered_pixels,fragments%s",
            times ? ",build_ms,frame_ms" : "");
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        fprintf(stream, ",%s", zp_cause_name(cause));
    fputs(times ? ",version\n" : "\n", stream);
    for (size_t i = 0; i < comparison->verdict_count; i++) {
        const zp_verdict *verdict = &comparison->verdicts[i];
        fprintf(stream, "%s,", verdict->backend->name);
        if (!verdict->backend->hides_nothing)
            fprintf(stream, "%zu", verdict->wrong_pixels);
        fprintf(stream, ",%zu,%zu", comparison->covered_pixels, verdict->build.fragments);
        if (times)
            fprintf(stream, ",%.3f,%.3f", verdict->build.build_ms, verdict->frame.frame_ms);
        for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
            fprintf(stream, verdict->causes ? ",%zu" : ",", verdict->cause_pixels[cause]);
        if (times)
            fprintf(stream, ",%s", zp_version_name(verdict->textbook));
        fputc('\n', stream);
    }
    return zp_output_commit(output, error);
}
