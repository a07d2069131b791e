/* zpaint bench, as typed. */
#include <string.h>

#include "core/base/context.h"
#include "present/figure/text.h"
#include "support/pictures.h"
#include "support/shell.h"

#define BRIEFLY "--size 64x36 --frames 1"

static const json_t *result_at(const json_t *report, size_t index)
{
    return json_array_get(json_object_get(report, "results"), index);
}

static const char *text_at(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static void it_runs_just_what_is_named(void **state)
{
    (void)state;
    json_t *report = shell_json("zpaint bench demo:cross demo:soup:50 -b painter,bsp --size 64x36 "
                                "--frames 4 --threads 1 --json");
    json_t *compared = shell_json("zpaint compare demo:soup:50 --size 64x36 --json");
    assert_int_equal(json_array_size(json_object_get(report, "results")), 4);
    assert_string_equal(text_at(result_at(report, 2), "scene"), "demo:soup:50");
    assert_string_equal(text_at(result_at(report, 3), "backend"), "bsp");
    assert_near(json_number_at(report, "results.2.triangles"), 50, 0);
    assert_near(json_number_at(report, "results.2.frames"), 4, 0);
    assert_near(json_number_at(report, "results.2.wrong_pixels"),
                json_number_at(compared, "backends.painter.wrong_pixels"), 0);
    assert_near(json_number_at(report, "results.3.fragments"),
                json_number_at(compared, "backends.bsp.fragments"), 0);
    static const char *const positive[] = {"build_ms",   "frame_ms", "stages_ms.fill", "cairo_ms",
                                           "peak_bytes", "overdraw", "tree_depth"};
    for (size_t i = 0; i < ZP_COUNT_OF(positive); i++)
        assert_true(json_number_at(result_at(report, 3), positive[i]) > 0);
    assert_contains(text_at(report, "command"), "zpaint bench demo:cross demo:soup:50 -b");
    assert_near(json_number_at(report, "threads"), 1, 0);
    assert_string_equal(text_at(result_at(report, 3), "version"), "tuned");
    assert_near(json_number_at(report, "results.1.counts.cuts"), 1, 0);
    assert_near(json_number_at(report, "results.0.counts.comparisons"), 1, 0);
    json_decref(report);
    json_decref(compared);

    report = shell_json("zpaint bench demo:soup:50 demo:layers:7 --together -b zbuffer "
                        "--with-textbook --json " BRIEFLY);
    assert_near(json_number_at(report, "results.1.triangles"), 57, 0);
    assert_true(json_is_true(json_object_get(result_at(report, 1), "textbook")));
    json_decref(report);
}

static void each_sweep_varies_its_own_quantity(void **state)
{
    (void)state;
    static const struct {
        const char *sweep, *key;
        double last;
    } sweeps[] = {{"triangles", "triangles", 9},
                  {"resolution", "width", 16},
                  {"depth", "overdraw", 9},
                  {"threads", "threads", 9}};
    for (size_t i = 0; i < ZP_COUNT_OF(sweeps); i++) {
        json_t *report =
            shell_json("zpaint bench demo:soup -b painter --sweep %s --at 2,5,9 --json " BRIEFLY,
                       sweeps[i].sweep);
        assert_near(json_number_at(result_at(report, 2), sweeps[i].key), sweeps[i].last, 0);
        assert_true(json_number_at(report, "sweeps.0.growth.0.frame.from_x") > 0);
        json_decref(report);
    }
}

static void the_stacks_change_one_thing_at_a_time(void **state)
{
    (void)state;
    json_t *depth = shell_json("zpaint bench -b zbuffer --sweep depth --at 1,3,7 --json " BRIEFLY);
    json_t *detail =
        shell_json("zpaint bench -b painter --sweep detail --at 8,90,1000 --json " BRIEFLY);
    for (size_t i = 0; i < 3; i++) {
        assert_near(json_number_at(result_at(depth, i), "triangles"), 7 * 32, 0);
        assert_near(json_number_at(result_at(depth, i), "counts.depth_tests"),
                    json_number_at(result_at(depth, i), "x") * 64 * 36, 0);
        assert_near(json_number_at(result_at(detail, i), "triangles"), ((double[]){8, 90, 1000})[i],
                    0);
        assert_near(json_number_at(result_at(detail, i), "counts.samples_written"), 4 * 64 * 36, 0);
        assert_near(json_number_at(result_at(detail, i), "wrong_pixels"), 0, 0);
    }
    assert_near(json_number_at(depth, "sweeps.0.growth.0.depth_tests.exponent"), 1, 0);
    json_decref(depth);
    json_decref(detail);
}

static void both_versions_are_shown_and_named(void **state)
{
    (void)state;
    const char *table = shell_ok("zpaint bench demo:cross " BRIEFLY);
    static const char *const phrases[] = {"painter tuned ", "painter textbook ",
                                          "zbuffer textbook ", "skips painting all that is hidden",
                                          "plane tests"};
    for (size_t i = 0; i < ZP_COUNT_OF(phrases); i++)
        assert_contains(table, phrases[i]);

    json_t *report = shell_json("zpaint bench demo:cross --json " BRIEFLY);
    assert_int_equal(json_array_size(json_object_get(report, "results")), 6);
    assert_string_equal(text_at(result_at(report, 5), "version"), "textbook");
    assert_near(json_number_at(report, "results.5.setup_ms"),
                json_number_at(report, "results.5.build_ms"), 0); /* a z-buffer builds nothing */
    json_decref(report);

    assert_contains(shell_ok("zpaint compare demo:cross --size 32x24"), " tuned\n");
    assert_contains(shell_ok("zpaint compare demo:cross --size 32x24 --textbook --json"),
                    "\"version\": \"textbook\"");
}

/* One frame has no spread to go by. */
static void one_frame_supports_no_slope_and_no_payback(void **state)
{
    (void)state;
    const char *line = "zpaint bench demo:soup --sweep triangles --at 10,40,160 " BRIEFLY;
    assert_contains(shell_ok("%s", line), "three frames or more");
    json_t *report = shell_json("%s --json", line);
    const json_t *growth = json_array_get(
        json_object_get(json_array_get(json_object_get(report, "sweeps"), 0), "growth"), 0);
    assert_true(json_is_null(json_object_get(json_object_get(growth, "frame"), "exponent")));
    assert_string_equal(text_at(json_object_get(growth, "frame"), "unsupported"), "few frames");
    assert_true(json_number_at(growth, "comparisons.exponent") > 1);
    assert_int_equal(json_array_size(json_object_get(report, "paybacks")), 0);
    json_decref(report);
}

static void charts_can_be_chosen(void **state)
{
    (void)state;
    const char *line = "zpaint bench --sweep detail --at 10,100 -o a.png " BRIEFLY;
    int heights[2];
    for (int i = 0; i < 2; i++) {
        shell_ok("%s --charts %s", line, i ? "counts,order,fill,samples" : "counts,order");
        zp_image *image = folder_read_png("a.png");
        heights[i] = image->height;
        zp_image_destroy(image);
    }
    assert_true(heights[1] > heights[0] + 300);
    shell_fails(2, "nothing of the kind", "%s --charts build -b zbuffer", line);
}

/* The series is y = n, and so covers the first guide. */
static void guides_are_drawn_where_their_functions_are(void **state)
{
    (void)state;
    const zp_chart_point points[] = {{10, 10, 0, 0}, {1e4, 1e4, 0, 0}};
    zp_chart chart = {400,
                      300,
                      12,
                      .series_count = 1,
                      .series = {{"a long label", .color = RED, .points = points, .count = 2}},
                      .guides = true};
    zp_image *image = zp_image_create(400, 300, NULL);
    cairo_t *cr = zp_image_context(image);
    zp_fill_area(cr, (zp_area){0, 0, 400, 300}, WHITE);
    assert_true(zp_paint_chart(cr, &chart, NULL));
    cairo_destroy(cr);

    /* In each column, dark dots lie above the series, where n log n and n squared are, and not
     * below. */
    size_t dots[2] = {0, 0};
    for (int x = 70; x < 150; x++) {
        bool below = false;
        for (int y = 25; y < 250; y++) {
            const uint32_t color = pixel_at(image, x, y);
            below |= color_distance(color, RED) < 100;
            dots[below] += color_distance(color, ZP_THEME_MUTED) < 80;
        }
    }
    assert_true(dots[0] > 20 && dots[1] < dots[0] / 10);
    zp_image_destroy(image);
}

static void a_refused_tree_is_a_row_that_says_so(void **state)
{
    (void)state;
    const char *line =
        "zpaint bench demo:layers -b painter,bsp,zbuffer --fragment-budget 30 " BRIEFLY;
    assert_contains(shell_ok("%s", line), "refused: ");
    json_t *report = shell_json("%s --json", line);
    assert_contains(text_at(result_at(report, 1), "refused"), "fragments");
    assert_true(json_is_null(json_object_get(result_at(report, 1), "frame_ms")));
    assert_true(json_number_at(report, "results.2.frame_ms") > 0);
    json_decref(report);
    shell_ok("%s --sweep triangles --at 3,24 -o chart.png", line);
}

static size_t count_cells(const char *line)
{
    size_t cells = 1;
    for (bool quoted = false; *line != '\n'; line++) {
        quoted ^= *line == '"';
        cells += *line == ',' && !quoted;
    }
    return cells;
}

static void a_csv_file_has_even_rows_and_no_formula(void **state)
{
    (void)state;
    folder_write("=a,\"b\".tri", "0 0 0 255 0 0\n1 0 0 255 0 0\n0 1 0 255 0 0\n");
    const char *csv = shell_ok("zpaint bench '=a,\"b\".tri' demo:layers --fragment-budget 30 "
                               "-o - --format csv " BRIEFLY);
    assert_contains(csv, "\n\"'=a,\"\"b\"\".tri\",\"painter\",");
    assert_contains(csv, ",cpu,");
    size_t lines = 0;
    for (const char *line = csv; *line; line = strchr(line, '\n') + 1, lines++)
        assert_int_equal(count_cells(line), count_cells(csv));
    assert_int_equal(lines, 1 + 12);
}

static void charts_come_in_every_format(void **state)
{
    (void)state;
    const char *line = "zpaint bench demo:soup:100 --sweep triangles,threads " BRIEFLY;
    shell_ok("%s -o chart.png", line);
    zp_image *image = folder_read_png("chart.png");
    assert_true(count_color(image, ZP_THEME_RIGHT) > 100);
    zp_image_destroy(image);

    const char *svg = shell_ok("%s -o - --format svg", line);
    assert_contains(svg, "<path");
    assert_null(strstr(svg, "<image"));
    assert_contains(shell_ok("%s -o - --format pdf", line), "%PDF");
}

static void a_power_law_is_a_straight_line(void **state)
{
    (void)state;
    const zp_chart_point points[] = {
        {1, 1, 0, 0}, {2, 4, 0, 0}, {300, 9e4, 0, 0}, {1e4, 1e8, 0, 0}};
    const zp_chart chart = {400, 300, 12, .series_count = 1,
                            .series = {{.color = RED, .points = points, .count = 4}}};
    zp_image *image = zp_image_create(400, 300, NULL);
    cairo_t *cr = zp_image_context(image);
    zp_fill_area(cr, (zp_area){0, 0, 400, 300}, WHITE);
    assert_true(zp_paint_chart(cr, &chart, NULL));
    cairo_destroy(cr);

    double heights[3] = {0};
    for (int i = 0; i < 3; i++)
        for (int y = 0; y < 300; y++)
            if (color_distance(pixel_at(image, 120 + 100 * i, y), RED) < 60)
                heights[i] = 300 - y;
    assert_true(heights[0] > 0 && heights[1] > heights[0] + 50);
    assert_near(heights[2] - heights[1], heights[1] - heights[0], 2);
    zp_image_destroy(image);
}

static void wrong_sweeps_are_refused_at_once(void **state)
{
    (void)state;
    shell_fails(2, "takes a size", "zpaint bench demo:cross --sweep triangles");
    shell_fails(2, "did you mean 'threads'", "zpaint bench --sweep depth,thread");
    shell_fails(2, "one --sweep", "zpaint bench --at 1,2");
    shell_fails(2, "larger", "zpaint bench --sweep depth --at 4,2");
    shell_fails(2, "ends at 256", "zpaint bench --sweep threads --at 1,300");
    shell_fails(1, "missing.obj", "zpaint bench demo:cross missing.obj -o out.csv " BRIEFLY);
    assert_int_equal(folder_entry_count(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_runs_just_what_is_named),
        cmocka_unit_test(each_sweep_varies_its_own_quantity),
        cmocka_unit_test(the_stacks_change_one_thing_at_a_time),
        cmocka_unit_test(both_versions_are_shown_and_named),
        cmocka_unit_test(one_frame_supports_no_slope_and_no_payback),
        test_in_folder(charts_can_be_chosen),
        cmocka_unit_test(guides_are_drawn_where_their_functions_are),
        test_in_folder(a_refused_tree_is_a_row_that_says_so),
        test_in_folder(a_csv_file_has_even_rows_and_no_formula),
        test_in_folder(charts_come_in_every_format),
        cmocka_unit_test(a_power_law_is_a_straight_line),
        test_in_folder(wrong_sweeps_are_refused_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
