/* An explanation in sentences, and a pixel's history as a table. */
#include <math.h>
#include <string.h>

#include "help.h"
#include "present/text/numbers.h"
#include "present/text/words.h"
#include "results.h"
#include "terminal.h"
#include "view_options.h"

enum { INDENT = 3 };

static void print_paragraph(const char *words)
{
    printf("%*s", INDENT, "");
    print_wrapped(stdout, plain_text(words), INDENT);
}

static void print_findings(const zp_explanation *explanation)
{
    for (size_t i = 0; i < explanation->finding_count; i++) {
        const zp_finding *finding = &explanation->findings[i];
        const zp_sentences words = finding_sentences(explanation, finding);
        const char *heading = format_text("%zu. %s: %s", i + 1, counted(finding->pixels, "pixel"),
                                          zp_cause_title(finding->cause));
        printf("\n%s\n", styled(stdout, STYLE_BOLD, heading));
        print_paragraph(words.what);
        print_paragraph(words.why);
        print_paragraph(format_text("Fix: %s", words.fix));
    }
}

/* In a fine mesh no one pair of faces matters much, but a pair of objects may. */
static void print_rest(const zp_explanation *explanation)
{
    const zp_scene *scene = explanation->comparison->scene;
    size_t rest = explanation->verdict->wrong_pixels;
    for (size_t i = 0; i < explanation->finding_count; i++)
        rest -= explanation->findings[i].pixels;
    if (rest == 0)
        return;
    printf("\nOther pairs lose the remaining %s; --top N lists more. The worst objects:\n",
           zp_count_text(rest).text);
    for (size_t i = 0; i < explanation->object_finding_count; i++) {
        const zp_object_finding *lost = &explanation->object_findings[i];
        printf("%10s  %s: %s over %s\n", zp_count_text(lost->pixels).text,
               zp_cause_title(lost->cause), plain_text(object_name(scene, lost->shown)),
               lost->shown == lost->expected ? "itself"
                                             : plain_text(object_name(scene, lost->expected)));
    }
}

static void print_summary(const zp_explanation *explanation)
{
    const zp_verdict *verdict = explanation->verdict;
    const size_t covered = explanation->comparison->covered_pixels;
    if (verdict->wrong_pixels == 0) {
        printf("%s is right on all %s covered pixels.\n", verdict->backend->name,
               zp_count_text(covered).text);
        return;
    }
    printf("%s is wrong on %s of %s covered pixels (%s), from %s of faces.\nBy cause: %s.\n",
           verdict->backend->name, zp_count_text(verdict->wrong_pixels).text,
           zp_count_text(covered).text, zp_share_text(verdict->wrong_pixels, covered).text,
           counted(explanation->pair_count, "pair"), causes_text(verdict));
}

static const char *turn_text(const zp_pixel_report *report, size_t face)
{
    static const char *const fates[] = {"hidden", "SHOWN", "BLENDED"};
    if (!report->turns)
        return "-";
    const zp_pixel_turn turn = report->turns[face];
    return turn.number > 0
               ? format_text("%zu/%zu %s", turn.number, report->turn_count, fates[turn.fate])
               : fates[turn.fate];
}

static void print_faces(const zp_scene *scene, const zp_pixel_history *history)
{
    int widths[MAX_BACKENDS];
    const char *heading = format_text("%11s %11s", "depth", "sort key");
    for (size_t i = 0; i < history->report_count; i++) {
        widths[i] = (int)strlen(history->reports[i].backend->name);
        for (size_t face = 0; face < history->face_count; face++)
            widths[i] = (int)fmax(widths[i], (double)strlen(turn_text(&history->reports[i], face)));
        heading = format_text("%s  %-*s", heading, widths[i], history->reports[i].backend->name);
    }
    puts(styled(stdout, STYLE_BOLD, format_text("%s  face", heading)));
    for (size_t face = 0; face < history->face_count; face++) {
        printf("%11.7g %11.7g", history->faces[face].depth, history->faces[face].sort_key);
        for (size_t i = 0; i < history->report_count; i++)
            printf("  %-*s", widths[i], turn_text(&history->reports[i], face));
        printf("  %s\n", plain_text(polygon_name(scene, history->faces[face].polygon)));
    }
    puts("Under a back end, N/M is when it draws the face: as number N of its M pieces.");
}

static void print_history(const zp_scene *scene, const zp_pixel_history *history)
{
    printf("pixel %d,%d is under ", history->x, history->y);
    if (history->face_count == 0) {
        puts("no face.");
    } else {
        printf("%zu face%s.\n", history->face_count,
               history->face_count == 1 ? "" : "s, the nearest first");
        print_faces(scene, history);
    }
    for (size_t i = 0; i < history->report_count; i++) {
        const zp_pixel_report *report = &history->reports[i];
        if (report->expected != ZP_NONE)
            printf("%s is wrong here: %s.\n", report->backend->name, zp_cause_title(report->cause));
        else if (report->turns)
            printf("%s is right here.\n", report->backend->name);
    }
}

void print_explanation(const explain_results *results)
{
    const zp_explanation *explanation = results->explanation;
    clear_progress();
    printf("%s: ", plain_text(scenes_title(results->options)));
    if (results->history)
        print_history(explanation->comparison->scene, results->history);
    else
        print_summary(explanation);
    print_findings(explanation);
    if (!results->history)
        print_rest(explanation);
    if (results->options->explain.worst_view)
        printf("\nThe worst view:\n  %s\n",
               redraw_options_text(results->options, &explanation->comparison->view));
}
