/* The painter's lesson: the keys, the sort, each polygon painted, and where it goes wrong. */
#include "present/lessons/painter/lesson.h"

#include <string.h>

#include "algorithms/algorithms.h"

enum { MAX_KEY_STEPS = 5 };

static const char *const painting_code[] = {
    "for each polygon:",
    "    key = one depth for all of it",
    "sort the list by key, farthest first",
    "for each polygon in the list:",
    "    paint it over whatever is there",
    "show the picture",
    NULL,
};

static const zp_part painting = {"sort, then paint", painting_code, zp_draw_painters_canvas,
                                 zp_draw_painters_list};

static const zp_action actions[] = {
    [ZP_PAINTER_START] = {"start", &painting, .line = 1, .left = zp_draw_painters_goal},
    [ZP_PAINTER_KEY] = {"key", &painting, .line = 2},
    [ZP_PAINTER_SORT] = {"sort", &painting, .line = 3},
    [ZP_PAINTER_PAINT] = {"paint", &painting, .line = 5},
    [ZP_PAINTER_PAINT_WRONGLY] = {"paint", &painting, .line = 5, .right = zp_draw_right_picture},
    [ZP_PAINTER_MISTAKE] = {"mistake", &painting, .line = 5, .is_mistake = true},
    [ZP_PAINTER_RESULT] = {"result", &painting, .line = 6, .left = zp_draw_finished_picture,
                           .right = zp_draw_right_picture},
};

static void on_key(void *user, uint32_t shape, double key)
{
    const zp_lesson *lesson = user;
    ((zp_painter_record *)lesson->state)->keys[shape] = key;
}

static void add_key_steps(zp_lesson *lesson)
{
    static const char *const meanings[] = {
        [ZP_SORT_AVERAGE] = "the average depth of its corners",
        [ZP_SORT_NEAREST] = "the depth of its nearest corner",
        [ZP_SORT_FARTHEST] = "the depth of its farthest corner",
    };
    const zp_painter_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[0].view;
    const size_t count = record->file_order.count;
    const zp_sort_key key = view->desc.sort_key;
    if (key == ZP_SORT_NONE) {
        zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_SORT},
                      "With no key there is nothing to sort by, so the list stays as in the file.");
        return;
    }

    const size_t singly = count <= MAX_KEY_STEPS ? count : 1;
    for (size_t i = 0; i < singly; i++) {
        const uint32_t polygon = record->file_order.items[i];
        zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_KEY, .first = i, .end = i + 1},
                      "Polygon %s runs from depth %s to %s, but its key is one number: %s, %s.",
                      zp_polygon_label(lesson, polygon).text,
                      zp_depth_text(view, zp_view_sort_key(view, polygon, ZP_SORT_NEAREST)).text,
                      zp_depth_text(view, zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST)).text,
                      zp_depth_text(view, record->keys[polygon]).text, meanings[key]);
    }
    if (singly < count)
        zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_KEY, .first = singly, .end = count},
                      "Each of the other %s polygons gets its key in the same way.",
                      zp_count_text(count - singly).text);
    zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_SORT},
                  "The list is sorted by key, farthest first; only where two bars overlap can "
                  "that order be wrong.");
}

static const char *what_is_painted(zp_lesson *lesson, size_t first, size_t end)
{
    const zp_painter_record *record = lesson->state;
    zp_text_arena *texts = &lesson->texts;
    if (end - first == 1)
        return zp_text_format(texts, "Polygon %s is painted %s",
                              zp_polygon_in_full(texts, lesson, record->sorted.items[first]),
                              first == 0 ? "first" : "over whatever is there");
    if (first == 0)
        return zp_text_format(texts, "The first %s are painted", zp_counted(texts, end, "polygon"));
    return zp_text_format(texts, "The next %s are painted, which makes %s of %s",
                          zp_counted(texts, end - first, "polygon"), zp_count_text(end).text,
                          zp_count_text(record->sorted.count).text);
}

static void add_paint_step(zp_lesson *lesson, zp_step step, zp_wrong_region wrong)
{
    zp_painter_record *record = lesson->state;
    const size_t before = record->wrong[lesson->steps.count - 1].pixels;
    const char *words = what_is_painted(lesson, step.first, step.end);
    if (step.action == ZP_PAINTER_PAINT_WRONGLY)
        zp_text_append(&lesson->texts, &words,
                       "; now compare the canvas with the right picture, and find the mistake");
    else if (wrong.pixels != before && wrong.pixels == 0)
        zp_text_append(&lesson->texts, &words, ", and the mistakes are covered up");
    else if (wrong.pixels != before)
        zp_text_append(&lesson->texts, &words, ", and the count of wrong pixels %s to %s",
                       wrong.pixels > before ? "rises" : "falls", zp_count_text(wrong.pixels).text);
    record->wrong[lesson->steps.count] = wrong;
    zp_lesson_add(lesson, step, "%s.", words);
}

static void add_mistake_step(zp_lesson *lesson, size_t place, zp_wrong_region wrong)
{
    zp_painter_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[0].view;
    const uint32_t painted_last = record->sorted.items[place];
    const zp_number_text late = zp_depth_text(view, record->keys[painted_last]);
    const zp_number_text early = zp_depth_text(view, record->keys[record->overpainted.most]);
    const char *why =
        zp_text_format(&lesson->texts, "its key is nearer (%s against %s)", late.text, early.text);
    if (view->desc.sort_key == ZP_SORT_NONE)
        why = "it comes later in the file";
    else if (record->overpainted.count > 1)
        why = zp_text_format(&lesson->texts, "its key, %s, sorts it after them", late.text);
    else if (strcmp(late.text, early.text) == 0)
        why =
            zp_text_format(&lesson->texts, "it is sorted later, with both keys near %s", late.text);
    record->wrong[lesson->steps.count] = wrong;
    zp_lesson_add(lesson, (zp_step){ZP_PAINTER_MISTAKE, place, place + 1, .shown = place + 1},
                  "Here it goes wrong: polygon %s covers %s because %s, but on the %s marked it "
                  "belongs behind.",
                  zp_polygon_label(lesson, painted_last).text,
                  zp_polygon_list(&lesson->texts, lesson, record->overpainted.polygons,
                                  record->overpainted.count),
                  why, zp_counted(&lesson->texts, wrong.pixels, "pixel"));
}

/* A group ends early at the first mistake, so that it gets a slide of its own. */
static void add_paint_steps(zp_lesson *lesson, zp_order_checker *checker)
{
    enum { OTHER_STEPS = 3 }; /* the group that is cut short, the mistake and the result */
    zp_painter_record *record = lesson->state;
    const size_t count = record->sorted.count;
    const size_t groups = zp_group_count(count, zp_steps_left(lesson, OTHER_STEPS));
    for (size_t place = 0, first = 0; place < count && !zp_lesson_failed(lesson); place++) {
        const bool goes_wrong = zp_check_next_piece(checker) && record->overpainted.count == 0;
        if (!goes_wrong && !zp_ends_group(place, count, groups))
            continue;
        const zp_wrong_region wrong = zp_wrong_so_far(checker);
        const int action = goes_wrong ? ZP_PAINTER_PAINT_WRONGLY : ZP_PAINTER_PAINT;
        add_paint_step(lesson, (zp_step){action, first, place + 1, .shown = place + 1}, wrong);
        first = place + 1;
        if (goes_wrong) {
            record->overpainted = zp_hidden_so_far(checker);
            add_mistake_step(lesson, place, wrong);
        }
    }
}

static void add_result_step(zp_lesson *lesson, zp_judgement judged)
{
    zp_painter_record *record = lesson->state;
    const zp_step step = {ZP_PAINTER_RESULT, .shown = ZP_EVERYTHING};
    const size_t wrong = judged.wrong.pixels;
    record->wrong[lesson->steps.count] = judged.wrong;
    if (wrong > 0)
        zp_lesson_add(
            lesson, step, "The picture is wrong on %s, %s of those covered, %s%s %s.",
            zp_counted(&lesson->texts, wrong, "pixel"),
            zp_share_text(wrong, judged.covered_pixels).text, judged.has_one_cause ? "" : "mostly ",
            judged.main_cause == ZP_CAUSE_SORT_KEY ? "because the keys mislead:" : "because",
            zp_cause_meaning(judged.main_cause));
    else if (record->overpainted.count > 0)
        zp_lesson_add(lesson, step,
                      "The picture is right, but only because later polygons hid the mistakes.");
    else
        zp_lesson_add(
            lesson, step,
            "The picture is right: from this eye, no polygon was painted over a nearer one.");
}

static void record_painter(zp_lesson *lesson)
{
    zp_painter_record *record = lesson->state;
    zp_viewpoint *from = &lesson->viewpoints[0];
    const size_t polygons = lesson->scene->polygons.count;
    const zp_tracer tracer = {lesson, .keyed = on_key};
    record->keys = zp_lesson_alloc(lesson, polygons, sizeof *record->keys);
    if (!record->keys ||
        !zp_lesson_init_view(lesson, from, zp_lesson_picture_view(lesson), &tracer))
        return;
    for (uint32_t polygon = 0; polygon < polygons; polygon++)
        if (from->places[polygon] != ZP_NONE)
            ZP_RECORD(lesson, record->file_order, polygon);
    for (size_t i = 0; i < from->list.pieces.count; i++)
        ZP_RECORD(lesson, record->sorted, from->list.pieces.items[i].shape);

    zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_START},
                  "To get this picture from its %s, the painter must find an order in which "
                  "nearer ones are painted over farther ones.",
                  zp_counted(&lesson->texts, record->sorted.count, "polygon"));
    const zp_judgement judged = zp_judge_picture(lesson, from, true);
    zp_order_checker *checker = zp_order_checker_create(lesson, from, &judged);
    if (!checker)
        return;
    add_key_steps(lesson);
    add_paint_steps(lesson, checker);
    add_result_step(lesson, judged);
    zp_order_checker_destroy(checker);
}

static json_t *describe_polygons(const zp_painter_record *record, const zp_index_array *order,
                                 size_t first, size_t end)
{
    json_t *polygons = json_array();
    for (size_t i = first; i < end && i - first < ZP_MAX_LISTED; i++)
        polygons = zp_json_append(polygons, json_pack("{sI sf}", "polygon", order->items[i] + 1LL,
                                                      "key", record->keys[order->items[i]]));
    return polygons;
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const zp_painter_record *record = lesson->state;
    const bool is_sorted = step->action > ZP_PAINTER_KEY;
    const size_t end = step->action == ZP_PAINTER_SORT ? record->sorted.count : step->end;
    const zp_index_array *order = is_sorted ? &record->sorted : &record->file_order;
    json_t *overpainted = step->action == ZP_PAINTER_MISTAKE
                              ? json_integer(record->overpainted.most + 1LL)
                              : json_null();
    return zp_json_drop_nulls(
        json_pack("{sI so sI so}", "count", (json_int_t)(end - step->first), "polygons",
                  describe_polygons(record, order, step->first, end), "wrong_pixels",
                  (json_int_t)zp_wrong_region_after(lesson, step)->pixels, "covers", overpainted));
}

const zp_lesson_type zp_painter_lesson = {
    .name = "painter",
    .title = "The painter's algorithm",
    .demo = "cycle",
    .backend = "painter",
    .actions = actions,
    .state_size = sizeof(zp_painter_record),
    .order = zp_painter_order,
    .record = record_painter,
    .describe = describe,
};
