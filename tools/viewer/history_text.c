/* A pixel's history: the faces over it, each with a letter, and what each back end made of them. */
#include <math.h>

#include "present/figure/text.h"
#include "present/text/numbers.h"
#include "present/text/words.h"
#include "sidebar.h"

enum { NEAREST_LISTED = 4, MAX_LISTED = NEAREST_LISTED + 3 };

/* Of many faces, the nearest few and those that some back end shows. */
typedef struct face_list {
    const zp_pixel_history *history;
    size_t faces[MAX_LISTED], count;
} face_list;

static face_list list_faces(const zp_pixel_history *history)
{
    face_list list = {.history = history};
    for (size_t face = 0; face < history->face_count && list.count < MAX_LISTED; face++) {
        bool listed = face < NEAREST_LISTED;
        for (size_t i = 0; i < history->report_count; i++)
            listed |= history->reports[i].turns &&
                      history->reports[i].shown == history->faces[face].polygon;
        if (listed)
            list.faces[list.count++] = face;
    }
    return list;
}

static char letter_of(size_t listed)
{
    return (char)('A' + listed);
}

/* Enough that faces which are not in one plane get different numbers. */
static int digits_for(const zp_pixel_history *history)
{
    enum { MIN_DIGITS = 3, MAX_DIGITS = 7 };
    int digits = MIN_DIGITS;
    for (size_t i = 1; i < history->face_count && i < NEAREST_LISTED; i++) {
        const double depth = history->faces[i].depth, gap = depth - history->faces[i - 1].depth;
        if (gap > 0)
            digits = (int)fmin(fmax(digits, log10(fabs(depth) / gap) + 2), MAX_DIGITS);
    }
    return digits;
}

static void add_faces(sidebar_text *text, const zp_scene *scene, const face_list *list)
{
    const zp_pixel_history *history = list->history;
    const int digits = digits_for(history);
    for (size_t i = 0; i < list->count; i++) {
        const zp_pixel_face *face = &history->faces[list->faces[i]];
        add_row(text,
                (sidebar_row){format_text("%c", letter_of(i)), polygon_name(scene, face->polygon),
                              .starts_group = i == 0, .lines = 2});
        add_row(text, (sidebar_row){.text = format_text("depth %#.*g · key %#.*g", digits,
                                                        face->depth, digits, face->sort_key),
                                    .muted = true});
    }
    if (list->count < history->face_count)
        add_row(text, (sidebar_row){
                          .text = format_text(
                              "and %s more", zp_count_text(history->face_count - list->count).text),
                          .muted = true});
}

/* As in "C, A, B". */
static const char *order_of(const face_list *list, const zp_pixel_report *report)
{
    scratch_text order = EMPTY_TEXT;
    for (size_t after = 0;;) {
        size_t next = list->count, turn = SIZE_MAX;
        for (size_t i = 0; i < list->count; i++) {
            const size_t number = report->turns[list->faces[i]].number;
            if (number > after && number < turn) {
                next = i;
                turn = number;
            }
        }
        if (next == list->count)
            return order.text;
        append_text(&order, "%s%c", after > 0 ? ", " : "", letter_of(next));
        after = turn;
    }
}

static const char *outcome_of(const face_list *list, const zp_pixel_report *report)
{
    scratch_text outcome = EMPTY_TEXT;
    for (size_t i = 0; i < list->count; i++)
        if (report->turns[list->faces[i]].fate != ZP_FATE_HIDDEN)
            append_text(&outcome, "%s%c", *outcome.text ? " + " : "", letter_of(i));
    return *outcome.text ? outcome.text : "none of these";
}

static void add_report(sidebar_text *text, const face_list *list, const zp_pixel_report *report)
{
    const bool wrong = report->expected != ZP_NONE;
    const sidebar_row heading = {
        format_text("%s is %s", report->backend->title, wrong ? "wrong" : "right"),
        .color = wrong ? ZP_THEME_WRONG : ZP_THEME_RIGHT, .starts_group = true};
    add_row(text, heading);

    const char *order = order_of(list, report);
    add_row(text, (sidebar_row){.text = format_text("%s%s%sshows %s", *order ? "takes " : "", order,
                                                    *order ? "; " : "", outcome_of(list, report)),
                                .lines = 2});
    if (wrong)
        add_row(text, (sidebar_row){.text = format_text("%s: %s", zp_cause_title(report->cause),
                                                        zp_cause_meaning(report->cause)),
                                    .muted = true,
                                    .lines = 4});
}

sidebar_text history_text(const viewer *shown)
{
    const zp_pixel_history *history = shown->pictures.history;
    sidebar_text text = {.lead_width = 1.3};
    const sidebar_row heading = {format_text("Pixel %d,%d", shown->pick.x, shown->pick.y),
                                 .value = "Esc closes"};
    add_row(&text, heading);
    if (!history)
        return text;
    if (history->face_count == 0) {
        add_row(&text, (sidebar_row){.starts_group = true, .text = "No face is over it."});
        return text;
    }
    const face_list list = list_faces(history);
    add_faces(&text, shown->live.scene, &list);
    for (size_t i = 0; i < history->report_count; i++)
        if (history->reports[i].turns)
            add_report(&text, &list, &history->reports[i]);
    return text;
}
