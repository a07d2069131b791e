/* The painter's lesson: the keys, the sort, each polygon painted, and where it goes wrong. */
#include "present/lessons/painter/lesson.h"

#include <string.h>

#include "analysis/compare/judge.h"
#include "core/raster/scan.h"

enum { MAX_KEY_STEPS = 5, PIXELS = ZP_PANE_WIDTH * ZP_PANE_HEIGHT };

static const char *const painting_code[] = {
    "for each polygon:",
    "    key = one depth for all of it",
    "sort the list by key, farthest first",
    "for each polygon in the list:",
    "    paint it over whatever is there",
    "show the picture",
    NULL,
};

static const zp_part painting = {"sort, then paint", painting_code};

static const zp_action actions[] = {
    [ZP_PAINTER_START] = {"start", &painting, 1, false},
    [ZP_PAINTER_KEY] = {"key", &painting, 2, false},
    [ZP_PAINTER_SORT] = {"sort", &painting, 3, false},
    [ZP_PAINTER_PAINT] = {"paint", &painting, 5, false},
    [ZP_PAINTER_MISTAKE] = {"mistake", &painting, 5, true},
    [ZP_PAINTER_RESULT] = {"result", &painting, 6, false},
};

static void on_key(void *user, uint32_t shape, double key)
{
    const zp_lesson *lesson = user;
    ((zp_painter_record *)lesson->state)->keys[shape] = key;
}

/* Follows the painter pixel by pixel, to see where a polygon lands on a nearer one. */
typedef struct order_checker {
    zp_judge judge;
    size_t painted;
    uint32_t nearest[PIXELS]; /* of the polygons painted so far */
    bool wrong[PIXELS];
    zp_span spans[ZP_PANE_HEIGHT];
} order_checker;

/* Returns how many pixels the next polygon wrongly covers, and gives a polygon that it hides there.
 */
static size_t check_next(order_checker *checker, const zp_viewpoint *from, uint32_t *overpainted)
{
    const zp_piece *piece = &from->list.pieces.items[checker->painted++];
    const bool shows_through = zp_view_is_translucent(&from->view, piece->shape);
    const size_t rows = zp_scan_outline(zp_piece_points(&from->list, piece), piece->point_count,
                                        ZP_RULE_TOP_LEFT, from->view.screen, checker->spans);
    size_t wrong_count = 0, votes = 0;
    for (const zp_span *span = checker->spans; span < &checker->spans[rows]; span++) {
        for (int x = span->x0; x < span->x1; x++) {
            const int at = span->y * ZP_PANE_WIDTH + x;
            const uint32_t under = checker->nearest[at];
            const bool is_behind = zp_is_in_front(&checker->judge, under, piece->shape, x, span->y);
            checker->wrong[at] = is_behind || (shows_through && checker->wrong[at]);
            if (!is_behind) {
                checker->nearest[at] = piece->shape;
                continue;
            }
            wrong_count++;
            if (votes == 0) /* Boyer and Moore's majority vote */
                *overpainted = under;
            votes = under == *overpainted ? votes + 1 : votes - 1;
        }
    }
    return wrong_count;
}

/* For the step that is added next. */
static size_t record_wrong_region(zp_lesson *lesson, const order_checker *checker)
{
    zp_painter_record *record = lesson->state;
    zp_wrong_region region = {.first_span = record->wrong_spans.count};
    for (int y = 0; y < ZP_PANE_HEIGHT; y++) {
        for (int x = 0; x < ZP_PANE_WIDTH; x++) {
            const int start = x;
            while (x < ZP_PANE_WIDTH && checker->wrong[y * ZP_PANE_WIDTH + x])
                x++;
            if (x > start)
                ZP_RECORD(lesson, record->wrong_spans, ((zp_span){y, start, x}));
            region.pixels += (size_t)(x - start);
        }
    }
    region.span_count = record->wrong_spans.count - region.first_span;
    record->region[lesson->steps.count] = region;
    return region.pixels;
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
                      zp_polygon_number(polygon).text,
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

static void add_paint_step(zp_lesson *lesson, const order_checker *checker, size_t first)
{
    const zp_painter_record *record = lesson->state;
    const size_t end = checker->painted, before = record->region[lesson->steps.count - 1].pixels;
    const size_t wrong = record_wrong_region(lesson, checker);
    const uint32_t last = record->sorted.items[end - 1];
    const char *what = "";
    if (end - first == 1)
        zp_text_append(&lesson->texts, &what, "Polygon %s, %s, is painted %s",
                       zp_polygon_number(last).text,
                       zp_polygon_name(&lesson->texts, lesson->scene, last, ZP_WHOLE_NAME),
                       first == 0 ? "first" : "over whatever is there");
    else if (first == 0)
        zp_text_append(&lesson->texts, &what, "The first %s are painted",
                       zp_counted(&lesson->texts, end, "polygon"));
    else
        zp_text_append(&lesson->texts, &what, "The next %s are painted, which makes %s of %s",
                       zp_counted(&lesson->texts, end - first, "polygon"), zp_count_text(end).text,
                       zp_count_text(record->sorted.count).text);
    if (wrong != before && wrong == 0)
        zp_text_append(&lesson->texts, &what, ", and the mistakes are covered up");
    else if (wrong != before && end - 1 != record->mistake)
        zp_text_append(&lesson->texts, &what, ", and the wrong pixels %s to %s",
                       wrong > before ? "grow" : "shrink", zp_count_text(wrong).text);
    zp_lesson_add(lesson, (zp_step){ZP_PAINTER_PAINT, first, end, .shown = end}, "%s.", what);
}

static void add_mistake_step(zp_lesson *lesson, const order_checker *checker)
{
    const zp_painter_record *record = lesson->state;
    const zp_view *view = &lesson->viewpoints[0].view;
    const uint32_t painted_last = record->sorted.items[record->mistake];
    const zp_number_text over = zp_polygon_number(painted_last),
                         under = zp_polygon_number(record->overpainted);
    const zp_number_text late = zp_depth_text(view, record->keys[painted_last]);
    const zp_number_text early = zp_depth_text(view, record->keys[record->overpainted]);
    const char *why =
        zp_text_format(&lesson->texts, "its key is nearer (%s against %s)", late.text, early.text);
    if (view->desc.sort_key == ZP_SORT_NONE)
        why = "it comes later in the file";
    else if (strcmp(late.text, early.text) == 0)
        why =
            zp_text_format(&lesson->texts, "it is sorted later, with both keys near %s", late.text);
    const size_t end = record->mistake + 1;
    zp_lesson_add(lesson, (zp_step){ZP_PAINTER_MISTAKE, record->mistake, end, .shown = end},
                  "Here it goes wrong: polygon %s covers %s because %s, but on the %s marked it "
                  "belongs behind.",
                  over.text, under.text, why,
                  zp_counted(&lesson->texts, record_wrong_region(lesson, checker), "pixel"));
}

/* A group ends early at the first mistake, so that it gets a slide of its own. */
static void add_paint_steps(zp_lesson *lesson, order_checker *checker)
{
    enum { OTHER_STEPS = 3 }; /* the group that is cut short, the mistake and the result */
    zp_painter_record *record = lesson->state;
    const size_t count = record->sorted.count;
    const size_t room = (size_t)lesson->desc.max_steps - lesson->steps.count - OTHER_STEPS;
    record->mistake = ZP_EVERYTHING;
    memset(checker->nearest, 0xff, sizeof checker->nearest);
    for (size_t place = 0, first = 0; place < count; place++) {
        uint32_t overpainted = ZP_NONE;
        const bool goes_wrong = check_next(checker, &lesson->viewpoints[0], &overpainted) > 0 &&
                                record->mistake == ZP_EVERYTHING;
        if (goes_wrong) {
            record->mistake = place;
            record->overpainted = overpainted;
        }
        if (goes_wrong || zp_ends_group(place, count, zp_group_count(count, room))) {
            add_paint_step(lesson, checker, first);
            first = checker->painted;
        }
        if (goes_wrong)
            add_mistake_step(lesson, checker);
    }
}

/* As compare judges it. */
static zp_comparison *judge_picture(zp_lesson *lesson)
{
    const zp_renderer_desc desc = {zp_backend_named("painter"),
                                   .threads = lesson->desc.renderer.threads};
    zp_renderer *painter = zp_renderer_create(lesson->scene, &desc, &lesson->error);
    const zp_compare_desc question = {&(const zp_renderer *){painter}, 1, *zp_lesson_view(lesson),
                                      .counts_only = true};
    zp_comparison *comparison = painter ? zp_compare(&question, &lesson->error) : NULL;
    zp_renderer_destroy(painter);
    return comparison;
}

static void add_result_step(zp_lesson *lesson)
{
    zp_painter_record *record = lesson->state;
    const zp_step step = {ZP_PAINTER_RESULT, .shown = ZP_EVERYTHING};
    zp_comparison *comparison = judge_picture(lesson);
    if (!comparison)
        return;
    const zp_verdict *verdict = comparison->verdicts;
    const size_t wrong = record->region[lesson->steps.count].pixels = verdict->wrong_pixels;
    zp_cause main_cause = ZP_CAUSE_NONE;
    for (zp_cause cause = ZP_CAUSE_INTERSECTION; cause < ZP_CAUSE_COUNT; cause++)
        if (verdict->cause_pixels[cause] > verdict->cause_pixels[main_cause])
            main_cause = cause;

    if (wrong > 0)
        zp_lesson_add(lesson, step, "The picture is wrong on %s, %s of those covered, %s%s %s.",
                      zp_counted(&lesson->texts, wrong, "pixel"),
                      zp_share_text(wrong, comparison->covered_pixels).text,
                      verdict->cause_pixels[main_cause] < wrong ? "mostly " : "",
                      main_cause == ZP_CAUSE_SORT_KEY ? "where" : "because",
                      zp_cause_meaning(main_cause));
    else if (record->mistake != ZP_EVERYTHING)
        zp_lesson_add(lesson, step,
                      "The picture is right, but only because later polygons hid the mistakes.");
    else
        zp_lesson_add(
            lesson, step,
            "The picture is right: from this eye, no polygon was painted over a nearer one.");
    zp_comparison_destroy(comparison);
}

static void record_painter(zp_lesson *lesson)
{
    zp_painter_record *record = lesson->state;
    zp_viewpoint *from = &lesson->viewpoints[0];
    const size_t polygons = lesson->scene->polygons.count;
    const zp_tracer tracer = {lesson, .keyed = on_key};
    record->keys = zp_alloc(polygons, sizeof *record->keys, &lesson->error);
    if (!record->keys ||
        !zp_lesson_init_view(lesson, from, zp_lesson_picture_view(lesson), &tracer))
        return;
    for (uint32_t polygon = 0; polygon < polygons; polygon++)
        if (from->places[polygon] != ZP_NONE)
            ZP_RECORD(lesson, record->file_order, polygon);
    for (size_t i = 0; i < from->list.pieces.count; i++)
        ZP_RECORD(lesson, record->sorted, from->list.pieces.items[i].shape);

    order_checker *checker = zp_alloc_zeroed(1, sizeof *checker, &lesson->error);
    if (!checker)
        return;
    checker->judge.view = &from->view;
    zp_lesson_add(lesson, (zp_step){.action = ZP_PAINTER_START},
                  "The painter has %s, and must find an order in which nearer ones are painted "
                  "over farther ones.",
                  zp_counted(&lesson->texts, record->sorted.count, "polygon"));
    if (!zp_lesson_failed(lesson)) {
        add_key_steps(lesson);
        add_paint_steps(lesson, checker);
        add_result_step(lesson);
    }
    zp_judge_free(&checker->judge);
    free(checker);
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
    json_t *overpainted =
        step->action == ZP_PAINTER_MISTAKE ? json_integer(record->overpainted + 1LL) : json_null();
    return zp_json_drop_nulls(
        json_pack("{sI so sI so}", "count", (json_int_t)(end - step->first), "polygons",
                  describe_polygons(record, order, step->first, end), "wrong_pixels",
                  (json_int_t)zp_wrong_region_after(lesson, step)->pixels, "covers", overpainted));
}

static void release(void *state)
{
    zp_painter_record *record = state;
    free(record->keys);
    free(record->file_order.items);
    free(record->sorted.items);
    free(record->wrong_spans.items);
}

const zp_lesson_type zp_painter_lesson = {
    .name = "painter",
    .title = "The painter's algorithm",
    .actions = actions,
    .state_size = sizeof(zp_painter_record),
    .record = record_painter,
    .release = release,
    .draw = zp_draw_painter_step,
    .describe = describe,
};
