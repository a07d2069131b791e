/* The lessons of both span buffers, which follow one scan line. */
#include "algorithms/algorithms.h"
#include "backends/bsp_build.h"
#include "present/lessons/spans/scan_line.h"

static const char *const covering_code[] = {
    "for each span, front to back (BSP order):",
    "    clip it against the covered runs",
    "    if nothing is left: reject it",
    "    else: draw what is left,",
    "          and merge it into the covered runs",
    "show the picture",
    NULL,
};

static const zp_part covering = {"one scan line", covering_code, zp_draw_lines_so_far,
                                 zp_draw_scan_line};

static const zp_action cbuffer_actions[] = {
    [ZP_LINE_START] = {"start", &covering, .line = 1},
    [ZP_LINE_COMPARE] = {"clip", &covering, .line = 2},
    [ZP_LINE_REJECT] = {"reject", &covering, .line = 3},
    [ZP_LINE_INSERT] = {"draw", &covering, .line = 4},
    [ZP_LINE_CUT] = {"merge", &covering, .line = 5},
    [ZP_LINE_GROUP] = {"group", &covering, .line = 1},
    [ZP_LINE_RESULT] = {"result", &covering, .line = 6},
};

static const char *const depth_testing_code[] = {
    "for each span, in any order:",
    "    compare depths with the runs it overlaps",
    "    where two cross: cut both there",
    "    if it is hidden everywhere: reject it",
    "    clip, split or drop the runs behind it",
    "    insert its visible parts",
    "draw each run, once",
    NULL,
};

static const zp_part depth_testing = {"one scan line", depth_testing_code, zp_draw_lines_so_far,
                                      zp_draw_scan_line};

static const zp_action sbuffer_actions[] = {
    [ZP_LINE_START] = {"start", &depth_testing, .line = 1},
    [ZP_LINE_COMPARE] = {"compare", &depth_testing, .line = 2},
    [ZP_LINE_CROSS] = {"cross", &depth_testing, .line = 3},
    [ZP_LINE_REJECT] = {"reject", &depth_testing, .line = 4},
    [ZP_LINE_CUT] = {"replace", &depth_testing, .line = 5},
    [ZP_LINE_INSERT] = {"insert", &depth_testing, .line = 6},
    [ZP_LINE_GROUP] = {"group", &depth_testing, .line = 1},
    [ZP_LINE_RESULT] = {"result", &depth_testing, .line = 7},
};

static zp_step step_for(const zp_lesson *lesson, int action, size_t index)
{
    const zp_scan_line *line = lesson->state;
    const size_t place = line->insertions.items[index].place;
    const size_t turn =
        zp_is_cbuffer(lesson) ? lesson->viewpoints[0].list.pieces.count - 1 - place : place;
    zp_step step = {action, index, index + 1, .shown = turn};
    step.shown += zp_line_is_changed(&step);
    return step;
}

static const char *span_words(zp_lesson *lesson, const zp_insertion *insertion)
{
    return zp_text_format(&lesson->texts, "A span of polygon %s, from x = %d to %d,",
                          zp_polygon_label(lesson, insertion->polygon).text, insertion->span.x0,
                          insertion->span.x1);
}

static void add_cbuffer_steps(zp_lesson *lesson, size_t index)
{
    const zp_insertion *insertion = &((const zp_scan_line *)lesson->state)->insertions.items[index];
    const unsigned outcomes = insertion->outcomes;
    const char *span = span_words(lesson, insertion),
               *runs = zp_counted(&lesson->texts, insertion->run_count, "covered run");
    const bool whole = !(outcomes & (ZP_SPAN_CLIPPED | ZP_SPAN_SPLIT));
    if (outcomes & ZP_SPAN_REJECTED) {
        zp_lesson_add(lesson, step_for(lesson, ZP_LINE_REJECT, index),
                      "%s lies within a covered run, so it is rejected and no pixel is touched.",
                      span);
        return;
    }
    const zp_step clip = step_for(lesson, ZP_LINE_COMPARE, index);
    if (outcomes & ZP_SPAN_SPLIT)
        zp_lesson_add(lesson, clip,
                      "%s reaches past both ends of a covered run, so it is split into %s.", span,
                      zp_counted(&lesson->texts, insertion->part_count, "part"));
    else if (!whole)
        zp_lesson_add(lesson, clip, "%s is clipped where the line is covered already.", span);

    const char *subject = whole ? span : "What is left";
    if (!insertion->opaque)
        zp_lesson_add(
            lesson, step_for(lesson, ZP_LINE_INSERT, index),
            "%s is translucent, so it covers nothing and is kept to be blended at the end.",
            subject);
    else if (outcomes & ZP_SPAN_MERGED)
        zp_lesson_add(
            lesson, step_for(lesson, ZP_LINE_CUT, index),
            "%s is drawn, and joins the covered runs that it touches, so the line has %s.", subject,
            runs);
    else
        zp_lesson_add(lesson, step_for(lesson, ZP_LINE_INSERT, index),
                      "%s touches nothing, so it is drawn whole and the line has %s.", subject,
                      runs);
}

/* The polygons whose runs a span meets, where it is kept or else where it is lost; NULL if none. */
static const char *polygons_met(zp_lesson *lesson, size_t index, bool where_kept)
{
    const zp_scan_line *line = lesson->state;
    const zp_insertion *own = &line->insertions.items[index];
    const zp_owners before = zp_line_owners(line, index), after = zp_line_owners(line, index + 1);
    uint32_t polygons[ZP_PANE_WIDTH];
    size_t count = 0;
    for (int x = own->span.x0; x < own->span.x1; x++) {
        bool is_new = before.at[x] != ZP_NONE && (after.at[x] == own->polygon) == where_kept;
        for (size_t i = 0; is_new && i < count; i++)
            is_new = polygons[i] != before.at[x];
        if (is_new)
            polygons[count++] = before.at[x];
    }
    return count > 0 ? zp_polygon_list(&lesson->texts, lesson, polygons, count) : NULL;
}

static void add_crossing_step(zp_lesson *lesson, const char *span, size_t index)
{
    const zp_crossings all = zp_find_crossings(lesson->state, index);
    const char *where = "";
    for (size_t i = 0; i < all.count && all.count <= ZP_MAX_CROSSINGS / 2; i++)
        zp_text_append(&lesson->texts, &where, "%s%s at x = %d", zp_list_separator(i, all.count),
                       zp_polygon_list(&lesson->texts, lesson, &all.polygons[i], 1), all.x[i]);
    zp_lesson_add(lesson, step_for(lesson, ZP_LINE_CROSS, index),
                  "%s crosses %s, so it is cut there, and only the nearer side of %s is kept.",
                  span, *where ? where : zp_counted(&lesson->texts, all.count, "run"),
                  all.count == 1 ? "the crossing" : "each crossing");
}

/* False if the span meets no run. */
static bool add_comparison_step(zp_lesson *lesson, const zp_insertion *insertion, size_t index)
{
    const char *span = span_words(lesson, insertion);
    const char *covered = polygons_met(lesson, index, true),
               *hiding = polygons_met(lesson, index, false);
    const zp_step step = step_for(lesson, ZP_LINE_COMPARE, index);
    if (insertion->outcomes & ZP_SPAN_CROSSED)
        add_crossing_step(lesson, span, index);
    else if (covered && hiding)
        zp_lesson_add(lesson, step, "%s covers %s, but is behind %s.", span, covered, hiding);
    else if (covered)
        zp_lesson_add(lesson, step,
                      "%s is at least as near as %s, so it covers all that it overlaps.", span,
                      covered);
    else if (hiding)
        zp_lesson_add(lesson, step, "%s is behind %s wherever they overlap, so it is %s.", span,
                      hiding, insertion->outcomes & ZP_SPAN_SPLIT ? "split" : "clipped");
    return covered || hiding;
}

/* "clipped or dropped" */
static const char *fates_of_runs(zp_lesson *lesson, unsigned outcomes)
{
    static const struct {
        zp_outcome outcome;
        const char *word;
    } fates[] = {
        {ZP_RUN_CLIPPED, "clipped"}, {ZP_RUN_SPLIT, "split in two"}, {ZP_RUN_DROPPED, "dropped"}};
    const char *words = "";
    for (size_t i = 0; i < ZP_COUNT_OF(fates); i++)
        if (outcomes & fates[i].outcome)
            zp_text_append(&lesson->texts, &words, "%s%s", *words ? " or " : "", fates[i].word);
    return words;
}

static void add_sbuffer_steps(zp_lesson *lesson, size_t index)
{
    const zp_insertion *insertion = &((const zp_scan_line *)lesson->state)->insertions.items[index];
    const char *span = span_words(lesson, insertion),
               *runs = zp_counted(&lesson->texts, insertion->run_count, "run");
    const zp_number_text number = zp_polygon_label(lesson, insertion->polygon);
    const zp_step insert = step_for(lesson, ZP_LINE_INSERT, index);
    if (insertion->outcomes & ZP_SPAN_REJECTED) {
        zp_lesson_add(lesson, step_for(lesson, ZP_LINE_REJECT, index),
                      "%s is behind every run that it overlaps, so it is rejected.", span);
        return;
    }
    if (!add_comparison_step(lesson, insertion, index)) {
        zp_lesson_add(lesson, insert, "%s overlaps no run, so it is inserted whole.", span);
        return;
    }
    if (!*fates_of_runs(lesson, insertion->outcomes))
        zp_lesson_add(lesson, insert,
                      "What is left of polygon %s is inserted, and the line has %s.", number.text,
                      runs);
    else
        zp_lesson_add(lesson, step_for(lesson, ZP_LINE_CUT, index),
                      "The visible part of polygon %s is inserted, and the runs that it covers are "
                      "%s, so the line has %s.",
                      number.text, fates_of_runs(lesson, insertion->outcomes), runs);
}

static void add_group_step(zp_lesson *lesson, size_t first, size_t end)
{
    const zp_scan_line *line = lesson->state;
    size_t rejected = 0;
    for (size_t i = first; i < end; i++)
        rejected += line->insertions.items[i].part_count == 0;
    zp_step step = step_for(lesson, ZP_LINE_GROUP, end - 1);
    step.first = first;
    zp_lesson_add(lesson, step, "Of the next %s, %s %s rejected, and the line then has %s.",
                  zp_counted(&lesson->texts, end - first, "span"),
                  rejected ? zp_count_text(rejected).text : "none", rejected > 1 ? "are" : "is",
                  zp_counted(&lesson->texts, line->insertions.items[end - 1].run_count,
                             zp_is_cbuffer(lesson) ? "covered run" : "run"));
}

static void add_steps(zp_lesson *lesson, size_t first, size_t end)
{
    if (end - first > 1)
        add_group_step(lesson, first, end);
    else if (end > first)
        (zp_is_cbuffer(lesson) ? add_cbuffer_steps : add_sbuffer_steps)(lesson, first);
}

/* Among many spans, the first to show something new is shown by itself. That takes two steps, and
 * up to two more for the group that it cuts short. */
static void add_span_steps(zp_lesson *lesson)
{
    const zp_scan_line *line = lesson->state;
    const size_t count = line->insertions.count, room = (size_t)lesson->desc.max_steps - 2;
    const size_t groups = 2 * count <= room ? count : ZP_MIN(count, room / 6);
    size_t spare = (room - 2 * groups) / 4, first = 0;
    unsigned seen = 0;
    for (size_t i = 0; i < count; i++) {
        const unsigned outcomes = line->insertions.items[i].outcomes;
        const bool is_new = spare > 0 && (i == 0 || outcomes & ~seen);
        if (is_new) {
            add_steps(lesson, first, i);
            first = i;
            seen |= outcomes;
            spare--;
        }
        if (is_new || zp_ends_group(i, count, groups)) {
            add_steps(lesson, first, i + 1);
            first = i + 1;
        }
    }
}

static void add_result_step(zp_lesson *lesson)
{
    const zp_scan_line *line = lesson->state;
    const size_t count = line->insertions.count;
    const zp_step step = {ZP_LINE_RESULT, count, count, .shown = ZP_EVERYTHING};
    const char *spans = zp_counted(&lesson->texts, count, "span");
    const char *runs =
        zp_counted(&lesson->texts, count ? line->insertions.items[count - 1].run_count : 0, "run");
    const char *translucent =
        zp_defers_translucent(lesson) ? "; translucent faces are blended over them last" : "";
    zp_lesson_add(
        lesson, step,
        zp_is_cbuffer(lesson)
            ? "After %s the line holds %s, no depth was compared, and no pixel was drawn twice%s."
            : "From %s the line keeps %s, and only now are pixels drawn, each of them once%s.",
        spans, runs, translucent);
}

static void record_spans(zp_lesson *lesson)
{
    const zp_scan_line *line = lesson->state;
    if (zp_is_cbuffer(lesson))
        lesson->tree = zp_bsp_build(lesson->scene, &lesson->desc.renderer, NULL, &lesson->error);
    if (zp_lesson_failed(lesson) ||
        !zp_lesson_init_view(lesson, &lesson->viewpoints[0], zp_lesson_picture_view(lesson), NULL))
        return;
    zp_record_scan_line(lesson);
    if (zp_lesson_failed(lesson))
        return;
    zp_lesson_add(lesson, (zp_step){.action = ZP_LINE_START},
                  "Each %s that meets scan line %d gives a span, and in place of a depth for each "
                  "pixel the line keeps %s.",
                  zp_is_cbuffer(lesson) ? "fragment of a BSP tree" : "polygon", line->y + 1,
                  zp_is_cbuffer(lesson) ? "only the runs that are covered"
                                        : "a list of the nearest runs");
    add_span_steps(lesson);
    add_result_step(lesson);
}

static json_t *describe_insertion(const zp_scan_line *line, const zp_insertion *insertion)
{
    static const char *const names[ZP_OUTCOMES] = {"rejected",  "clipped",    "split",
                                                   "merged",    "crossed",    "run_clipped",
                                                   "run_split", "run_dropped"};
    json_t *parts = json_array(), *outcomes = json_array();
    for (size_t i = 0; i < insertion->part_count; i++) {
        const zp_span part = line->parts.items[insertion->first_part + i];
        parts = zp_json_append(parts, json_pack("[ii]", part.x0, part.x1));
    }
    for (int i = 0; i < ZP_OUTCOMES; i++)
        if (insertion->outcomes >> i & 1)
            outcomes = zp_json_append(outcomes, json_string(names[i]));
    return json_pack("{sI s[ii] so so}", "polygon", insertion->polygon + 1LL, "x",
                     insertion->span.x0, insertion->span.x1, "kept", parts, "outcomes", outcomes);
}

static json_t *describe_runs(const zp_owners *owners, bool coverage_only)
{
    json_t *runs = json_array();
    for (int x = 0, end; x < ZP_PANE_WIDTH; x = end) {
        end = zp_run_end(owners, x, coverage_only);
        if (owners->at[x] != ZP_NONE)
            runs = zp_json_append(
                runs, zp_json_drop_nulls(json_pack(
                          "{s[ii] so}", "x", x, end, "polygon",
                          coverage_only ? json_null() : json_integer(owners->at[x] + 1LL))));
    }
    return runs;
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const zp_scan_line *line = lesson->state;
    const zp_owners owners =
        zp_line_owners(line, zp_line_is_changed(step) ? step->end : step->first);
    json_t *spans = json_array();
    for (size_t i = step->first; i < step->end && i - step->first < ZP_MAX_LISTED; i++)
        spans = zp_json_append(spans, describe_insertion(line, &line->insertions.items[i]));
    return zp_json_drop_nulls(
        json_pack("{si sI so so so}", "scan_line", line->y + 1, "count",
                  (json_int_t)(step->end - step->first), "spans", spans, "runs",
                  describe_runs(&owners, false), "covered",
                  zp_is_cbuffer(lesson) ? describe_runs(&owners, true) : json_null()));
}

const zp_lesson_type zp_cbuffer_lesson = {
    .name = "cbuffer",
    .title = "The C-buffer",
    .demo = "planes",
    .backend = "cbuffer",
    .actions = cbuffer_actions,
    .state_size = sizeof(zp_scan_line),
    .follows_scan_line = true,
    .fill = zp_cbuffer_draw_band,
    .reads_backwards = true,
    .record = record_spans,
    .describe = describe,
};

const zp_lesson_type zp_sbuffer_lesson = {
    .name = "sbuffer",
    .title = "The S-buffer",
    .demo = "planes",
    .backend = "sbuffer",
    .actions = sbuffer_actions,
    .state_size = sizeof(zp_scan_line),
    .follows_scan_line = true,
    .fill = zp_sbuffer_draw_band,
    .record = record_spans,
    .describe = describe,
};
