/* The z-buffer's lesson: first every test on a small grid, then both buffers at full size. */
#include "present/lessons/zbuffer/lesson.h"

#include <string.h>

#include "algorithms/algorithms.h"
#include "core/raster/depth_format.h"

/* They share the lesson's own pseudocode. */
static const zp_part on_the_grid = {"on a small grid", NULL, zp_draw_color_grid,
                                    zp_draw_depth_grid};
static const zp_part at_full_size = {"at full size", NULL, zp_draw_color_buffer,
                                     zp_draw_depth_buffer};

static const zp_action actions[] = {
    [ZP_GRID_CLEAR] = {"clear", &on_the_grid, .line = 1},
    [ZP_GRID_TEST] = {"test", &on_the_grid, .line = 5},
    [ZP_GRID_WRITE] = {"write", &on_the_grid, .line = 6},
    [ZP_ZBUFFER_DRAW] = {"draw", &at_full_size, .line = 2},
    [ZP_ZBUFFER_RESULT] = {"result", &at_full_size, .line = 7},
    [ZP_NAIVE_RESULT] = {"result", &at_full_size, .line = 7, .right = zp_draw_right_picture},
};

/* Its fourth line says how the numbers on the grid come about. */
static void write_code(zp_lesson *lesson, const zp_view *view)
{
    static const char *const finding_depth[2][2] = {
        {"        d = z, which is linear on the screen", "        d = z, rounded to a level"},
        {"        interpolate 1/z, and let d = z",
         "        d = 1/z, rounded to a level (0 is near)"}};
    const char *const code[] = {
        "depth = infinity everywhere",
        "for each polygon, in any order:",
        "    for each pixel that it covers:",
        finding_depth[view->projection.perspective][view->desc.depth_bits > 0],
        "        if d <= depth[pixel]:",
        "            store d and its colour there",
        "show the colour buffer",
    };
    zp_zbuffer_record *record = lesson->state;
    memcpy((void *)record->code, (const void *)code, sizeof code);
    lesson->code = record->code;
}

typedef struct recorder {
    zp_lesson *lesson;
    const zp_view *view;
    zp_depth_format format;
} recorder;

static double record_depth(const recorder *self, double stored)
{
    zp_zbuffer_record *record = self->lesson->state;
    const double distance = zp_view_eye_depth(self->view, zp_dequantize(self->format, stored));
    const double depth = zp_shows_levels(self->view) ? self->format.levels - stored : distance;
    record->nearest = ZP_MIN(record->nearest, depth);
    record->farthest = ZP_MAX(record->farthest, depth);
    record->nearest_distance = ZP_MIN(record->nearest_distance, distance);
    record->farthest_distance = ZP_MAX(record->farthest_distance, distance);
    return depth;
}

static void on_grid_test(void *user, uint32_t shape, int x, int y, double nearness, double stored,
                         bool passed)
{
    (void)nearness;
    const recorder *self = user;
    zp_zbuffer_record *record = self->lesson->state;
    const zp_depth_test test = {shape, (uint16_t)(y * ZP_GRID_COLUMNS + x), passed,
                                record_depth(self, stored)};
    ZP_RECORD(self->lesson, record->tests, test);
}

static void on_full_size_test(void *user, uint32_t shape, int x, int y, double nearness,
                              double stored, bool passed)
{
    (void)x, (void)y, (void)nearness;
    const recorder *self = user;
    const zp_zbuffer_record *record = self->lesson->state;
    zp_test_tally *tally = &record->tallies[self->lesson->viewpoints[0].places[shape]];
    ++*(passed ? &tally->passed : &tally->failed);
    record_depth(self, stored);
}

static bool record_tests(zp_lesson *lesson, const zp_viewpoint *from, zp_tracer tracer)
{
    tracer.user = &(recorder){lesson, &from->view, zp_depth_format_of(&from->view)};
    return zp_lesson_trace_fill(lesson, from, &tracer);
}

void zp_read_grid(const zp_lesson *lesson, const zp_step *step, zp_grid_cell cells[ZP_GRID_CELLS])
{
    const zp_zbuffer_record *record = lesson->state;
    for (int i = 0; i < ZP_GRID_CELLS; i++)
        cells[i] = (zp_grid_cell){0};
    for (size_t i = 0; i < step->end; i++) {
        const zp_depth_test *test = &record->tests.items[i];
        zp_grid_cell *cell = &cells[test->cell];
        if (test->passed)
            cell->after = test;
        if (test->passed && i < step->first)
            cell->before = test;
        if (i >= step->first && (test->passed || !cell->tried ||
                                 (!cell->tried->passed && test->depth < cell->tried->depth)))
            cell->tried = test;
    }
}

static zp_test_tally tally_of(const zp_lesson *lesson, const zp_step *step)
{
    const zp_zbuffer_record *record = lesson->state;
    zp_test_tally sum = {0, 0};
    for (size_t i = step->first; i < step->end; i++) {
        const bool on_grid = step->action < ZP_ZBUFFER_DRAW;
        sum.passed += on_grid ? record->tests.items[i].passed : record->tallies[i].passed;
        sum.failed += on_grid ? !record->tests.items[i].passed : record->tallies[i].failed;
    }
    return sum;
}

/* Whether translucent polygons write their depth, as if they hid what is behind them. */
static bool is_naive(const zp_lesson *lesson)
{
    return lesson->scene->translucent_count > 0 && !zp_defers_translucent(lesson);
}

/* "Polygon 2, its name, covers 40 cells: 30 pass the test, and 10 fail" */
static const char *outcome(zp_lesson *lesson, const zp_step *step, size_t polygons, uint32_t last,
                           const char *unit)
{
    const zp_test_tally tally = tally_of(lesson, step);
    zp_text_arena *texts = &lesson->texts;
    const char *tests =
        zp_counted(texts, tally.passed + tally.failed, polygons == 1 ? unit : "test");
    const char *subject =
        polygons == 1
            ? zp_text_format(texts, "Polygon %s covers", zp_polygon_in_full(texts, lesson, last))
            : zp_text_format(texts, "The %s %s make", step->first == 0 ? "first" : "next",
                             zp_counted(texts, polygons, "polygon"));
    if (tally.failed == 0 || tally.passed == 0)
        return zp_text_format(texts, "%s %s, %s", subject, tests,
                              tally.failed ? "but something nearer is always there, so all fail"
                                           : "and nothing nearer is there, so all pass");
    return zp_text_format(
        texts, "%s %s: %s pass%s, and %s fail%s because something nearer is there%s", subject,
        tests, zp_count_text(tally.passed).text, tally.passed == 1 ? "es" : "",
        zp_count_text(tally.failed).text, tally.failed == 1 ? "s" : "",
        is_naive(lesson) ? ", even if that is translucent" : "");
}

/* What the slide does not show by itself. */
static const char *remark_on(zp_lesson *lesson, const zp_step *step, size_t polygons)
{
    const zp_zbuffer_record *record = lesson->state;
    const double rounding = 1e-9 * (record->farthest - record->nearest);
    zp_grid_cell cells[ZP_GRID_CELLS];
    zp_read_grid(lesson, step, cells);
    size_t ties = 0;
    for (const zp_grid_cell *cell = cells; cell < &cells[ZP_GRID_CELLS]; cell++)
        ties += cell->tried && cell->before &&
                fabs(cell->tried->depth - cell->before->depth) <= rounding;
    if (polygons > 1)
        return " (where they overlap, only the nearest is shown)";
    return ties == 0 ? ""
                     : zp_text_format(&lesson->texts,
                                      "; in %s the depths tie, and the later polygon wins",
                                      zp_counted(&lesson->texts, ties, "cell"));
}

static void add_grid_group(zp_lesson *lesson, size_t first, size_t end, size_t polygons)
{
    const zp_zbuffer_record *record = lesson->state;
    const uint32_t *places = lesson->viewpoints[1].places,
                   last = record->tests.items[end - 1].polygon;
    zp_step step = {ZP_GRID_TEST, first, end, .shown = places[record->tests.items[first].polygon]};
    zp_lesson_add(lesson, step, "%s%s.", outcome(lesson, &step, polygons, last, "cell"),
                  remark_on(lesson, &step, polygons));

    const zp_test_tally tally = tally_of(lesson, &step);
    step.action = ZP_GRID_WRITE;
    step.shown = places[last] + 1;
    if (tally.passed > 0)
        zp_lesson_add(
            lesson, step, "Each cell that passed takes the new depth and the new colour%s%s.",
            is_naive(lesson) ? ", which for a translucent polygon is blended over the old one" : "",
            tally.failed > 0 ? "; each that failed keeps what it had" : "");
}

static bool ends_polygon(const zp_zbuffer_record *record, size_t test)
{
    return test + 1 == record->tests.count ||
           record->tests.items[test + 1].polygon != record->tests.items[test].polygon;
}

static bool was_tested(const zp_zbuffer_record *record, size_t place)
{
    return record->tallies[place].passed + record->tallies[place].failed > 0;
}

static void add_full_size_group(zp_lesson *lesson, size_t first, size_t end, size_t polygons)
{
    const uint32_t last = lesson->viewpoints[0].list.pieces.items[end - 1].shape;
    const zp_step step = {ZP_ZBUFFER_DRAW, polygons == 1 ? end - 1 : first, end, .shown = end};
    zp_lesson_add(lesson, step, "%s.", outcome(lesson, &step, polygons, last, "pixel"));
}

/* Puts the polygons among `count` tests or places into at most `room` groups. */
static void add_groups(zp_lesson *lesson, size_t count, size_t room,
                       bool (*is_polygon)(const zp_zbuffer_record *record, size_t index),
                       void (*add_group)(zp_lesson *lesson, size_t first, size_t end,
                                         size_t polygons))
{
    size_t total = 0;
    for (size_t i = 0; i < count; i++)
        total += is_polygon(lesson->state, i);
    for (size_t i = 0, first = 0, seen = 0, grouped = 0; i < count; i++) {
        if (!is_polygon(lesson->state, i) ||
            !zp_ends_group(seen++, total, zp_group_count(total, room)))
            continue;
        add_group(lesson, first, i + 1, seen - grouped);
        first = i + 1;
        grouped = seen;
    }
}

static void add_result_step(zp_lesson *lesson)
{
    const zp_view_desc *view = zp_lesson_view(lesson);
    const zp_step step = {is_naive(lesson) ? ZP_NAIVE_RESULT : ZP_ZBUFFER_RESULT, 0,
                          lesson->viewpoints[0].list.pieces.count, .shown = ZP_EVERYTHING};
    const zp_test_tally tally = tally_of(lesson, &step);
    const char *conclusion = "each pixel shows the nearest face, and nothing was sorted or cut";
    if (zp_defers_translucent(lesson))
        conclusion = "the translucent polygons, which one depth a pixel cannot hold, are blended "
                     "from far to near";
    else if (is_naive(lesson))
        conclusion =
            "whatever was drawn after a translucent polygon, and lies behind it, is missing";
    else if (view->depth_bits > 0)
        conclusion = zp_text_format(&lesson->texts,
                                    "each pixel shows the nearest face, unless %d bits give two "
                                    "faces the same depth, when the later wins",
                                    view->depth_bits);
    zp_lesson_add(lesson, step, "After %s and %s, %s.",
                  zp_counted(&lesson->texts, tally.passed + tally.failed, "test"),
                  zp_counted(&lesson->texts, tally.passed, "write"), conclusion);
}

static void record_zbuffer(zp_lesson *lesson)
{
    zp_zbuffer_record *record = lesson->state;
    zp_viewpoint *full = &lesson->viewpoints[0], *grid = &lesson->viewpoints[1];
    if (!zp_lesson_init_view(lesson, full, zp_lesson_picture_view(lesson), NULL))
        return;
    zp_view_desc small = full->view.desc;
    small.width = ZP_GRID_COLUMNS;
    small.height = ZP_GRID_ROWS;
    small.samples = 1;
    small.edges = false;
    record->nearest = record->nearest_distance = INFINITY;
    record->farthest = record->farthest_distance = -INFINITY;
    record->tallies = zp_lesson_alloc(lesson, full->list.pieces.count, sizeof(zp_test_tally));
    if (!record->tallies || !zp_lesson_init_view(lesson, grid, small, NULL) ||
        !record_tests(lesson, grid, (zp_tracer){.tested = on_grid_test}) ||
        !record_tests(lesson, full, (zp_tracer){.tested = on_full_size_test}))
        return;

    write_code(lesson, &full->view);
    const size_t room = ((size_t)lesson->desc.max_steps - 2) / 3; /* a polygon takes three steps */
    zp_lesson_add(lesson, (zp_step){.action = ZP_GRID_CLEAR},
                  "Beside its colour, each of these %d×%d pixels keeps a depth, which starts "
                  "farther away than anything.",
                  ZP_GRID_COLUMNS, ZP_GRID_ROWS);
    add_groups(lesson, record->tests.count, room, ends_polygon, add_grid_group);
    add_groups(lesson, full->list.pieces.count, room, was_tested, add_full_size_group);
    add_result_step(lesson);
}

/* Row by row. A cell that is still clear is null, and so is one that the step does not test. */
static json_t *describe_grid(const zp_lesson *lesson, const zp_step *step, bool verdicts)
{
    zp_grid_cell cells[ZP_GRID_CELLS];
    zp_read_grid(lesson, step, cells);
    json_t *rows = json_array();
    for (int y = 0; y < ZP_GRID_ROWS; y++) {
        json_t *row = json_array();
        for (int x = 0; x < ZP_GRID_COLUMNS; x++) {
            const zp_grid_cell *cell = &cells[y * ZP_GRID_COLUMNS + x];
            const zp_depth_test *held = step->action == ZP_GRID_WRITE ? cell->after : cell->before;
            const zp_depth_test *test = verdicts ? cell->tried : held;
            row = zp_json_append(
                row, !test      ? json_null()
                     : verdicts ? json_pack("{sf sb}", "depth", test->depth, "passed", test->passed)
                                : json_pack("{sf sI}", "depth", test->depth, "polygon",
                                            test->polygon + 1LL));
        }
        rows = zp_json_append(rows, row);
    }
    return rows;
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const zp_zbuffer_record *record = lesson->state;
    const zp_test_tally tally = tally_of(lesson, step);
    const bool on_grid = step->action < ZP_ZBUFFER_DRAW, any = step->first < step->end;
    json_t *last = json_null();
    if (any && step->action < ZP_ZBUFFER_RESULT)
        last = json_integer(
            1LL + (on_grid ? record->tests.items[step->end - 1].polygon
                           : lesson->viewpoints[0].list.pieces.items[step->end - 1].shape));
    return zp_json_drop_nulls(
        json_pack("{so sI sI so so}", "last_polygon", last, "passed", (json_int_t)tally.passed,
                  "failed", (json_int_t)tally.failed, "buffer",
                  on_grid ? describe_grid(lesson, step, false) : json_null(), "tests",
                  step->action == ZP_GRID_TEST ? describe_grid(lesson, step, true) : json_null()));
}

const zp_lesson_type zp_zbuffer_lesson = {
    .name = "zbuffer",
    .title = "The z-buffer",
    .demo = "cross",
    .backend = "zbuffer",
    .actions = actions,
    .state_size = sizeof(zp_zbuffer_record),
    .fill = zp_zbuffer_draw_band,
    .record = record_zbuffer,
    .describe = describe,
};
