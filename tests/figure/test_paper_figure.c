/* The comparison as a figure for a paper, looked at with Poppler. */
#include <string.h>

#include "present/figure/error_map.h"
#include "support/drawings.h"

#define PAPER "zpaint compare demo:cycle -b painter,zbuffer --no-times"
#define POINTS_A_MM (72 / 25.4)

static zp_vec2 page_size(const char *path)
{
    char *rest;
    const double width =
        strtod(shell_ok("pdfinfo %s | awk '/^Page size/ {print $3, $5}'", path), &rest);
    return (zp_vec2){width, strtod(rest, NULL)};
}

static long images_in(const char *path)
{
    return strtol(shell_ok("pdfimages -list %s | tail -n +3 | wc -l", path), NULL, 10);
}

static void a_column_figure_has_its_width_and_no_image(void **state)
{
    (void)state;
    static const char *const ways[] = {"--bare --maps none --insets 1", "--insets 2",
                                       "--maps wrong --insets 1", "--sort-keys --maps wrong --bare",
                                       "-b cbuffer,sbuffer,raycast,wireframe --insets 1"};
    for (size_t i = 0; i < ZP_COUNT_OF(ways); i++) {
        shell_ok(PAPER " --width 85mm %s -o a.pdf", ways[i]);
        assert_near(page_size("a.pdf").x, 85 * POINTS_A_MM, 0.001);
        assert_int_equal(images_in("a.pdf"), 0);
    }
    /* pdfTeX warns of a later version, and of two figures on a page that each have a group. */
    assert_contains(shell_ok("head -c 8 a.pdf"), "%PDF-1.5");
    assert_int_equal(shell_run("grep -a -A1 '^   /Contents ' a.pdf | grep /Group")->status, 1);

    shell_ok(PAPER " --size 40x30mm -o a.pdf");
    assert_in_range(page_size("a.pdf").x / POINTS_A_MM, 80, 83);
}

static void type_in_a_column_is_whole_and_over_seven_points(void **state)
{
    (void)state;
    shell_ok("zpaint compare demo:cycle --width 85mm --cull back -o a.pdf");
    const char *text = shell_ok("pdftotext -raw a.pdf - | tr '\\n' ' '");
    assert_null(strstr(text, "…"));
    assert_contains(text, "BSP painter, back faces culled");
    assert_contains(text, "tuned");
    /* A line of DejaVu Sans is 1.164 times its size. */
    const char *least =
        shell_ok("pdftotext -bbox a.pdf - | awk -F '\"' '/<word/ {print $8 - $4}' | "
                 "sort -n | head -1");
    assert_true(strtod(least, NULL) / 1.164 > 7);
}

static void bare_leaves_the_names_and_maps_leaves_those_asked_for(void **state)
{
    (void)state;
    static const char *const cases[][2] = {
        {"--bare", "Painter Z-buffer"},
        {"--bare --maps wrong", "Painter Its wrong pixels Z-buffer"},
        {"--bare --sort-key none --depth-bits 9 --naive-transparency",
         "Painter, file order Z-buffer, 9-bit depth, naive transparency"},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        shell_ok(PAPER " --width 170mm %s -o a.pdf", cases[i][0]);
        assert_string_equal(shell_ok("pdftotext -raw a.pdf - | tr -d '\\f' | xargs printf ' %%s' | "
                                     "cut -c 2- | tr -d '\\n'"),
                            cases[i][1]);
    }
    assert_contains(shell_ok(PAPER " --depth-bits 9"), "zbuffer, as set: 9-bit depth");
    shell_ok(PAPER " --maps none -o a.png");
    assert_int_equal(count_color_in_png("a.png", zp_cause_color(ZP_CAUSE_CYCLE)), 0);
}

static void a_map_of_paths_marks_the_pixels_that_were_counted(void **state)
{
    (void)state;
    json_t *result = shell_json(PAPER " --width 600 --bare --maps wrong --json -o a.svg");
    const double wrong = json_number_at(result, "backends.painter.wrong_pixels");
    json_decref(result);
    assert_true(wrong > 100);
    assert_int_equal(count_in_file("a.svg", "<image"), 0);
    shell_ok("rsvg-convert a.svg -o a.png");
    assert_near((double)count_color_in_png("a.png", zp_cause_color(ZP_CAUSE_CYCLE)), wrong, 0);

    /* At a scale that puts the rows' borders inside pixels, no seam shows along them. */
    shell_ok("rsvg-convert --zoom 2.37 a.svg -o a.png");
    assert_near((double)count_color_in_png("a.png", zp_cause_color(ZP_CAUSE_CYCLE)),
                2.37 * 2.37 * wrong, 0.7 * wrong);
}

/* A red strip, a fifth of a pixel wide, covers no pixel's centre until it is magnified. */
static void an_inset_shows_what_is_smaller_than_a_pixel(void **state)
{
    (void)state;
    folder_write("a.json", "{\"version\": 1, \"objects\": [{\"color\": \"#f00\", \"polygon\": "
                           "[[0,-90,0], [0.2,-90,0], [0.2,90,0], [0,90,0]]}]}");
    const char *run = "zpaint compare a.json -b zbuffer --eye 0,0,9 --target 0,0,0 --up 0,1,0 "
                      "--ortho 100 --size 200x100 --samples 1 --light none --maps none --bare";
    shell_ok("%s -o a.png", run);
    assert_int_equal(count_color_in_png("a.png", 0xffff0000), 0);
    static const char *const places[] = {"100,50", "0,30,0"};
    for (size_t i = 0; i < ZP_COUNT_OF(places); i++) {
        shell_ok("%s --inset-at %s --inset-zoom 50 -o a.png", run, places[i]);
        assert_in_range(count_color_in_png("a.png", 0xffff0000), 10 * 96, 10 * 100);
    }
    shell_fails(2, "outside the picture", "%s --inset-at 300,50 -o a.png", run);
}

/* Seen alone, that part of the ring has a right order, and no cycle to blame. */
static void an_inset_keeps_the_order_and_causes_of_the_whole(void **state)
{
    (void)state;
    const char *run = "zpaint compare demo:cycle -b zbuffer --best-order --size 200x125 --bare "
                      "--maps wrong";
    shell_ok("%s -o a.png && %s --insets 1 -o b.png", run, run);
    const zp_color cycle = zp_cause_color(ZP_CAUSE_CYCLE);
    assert_true(count_color_in_png("b.png", cycle) > 8 * count_color_in_png("a.png", cycle));
    assert_int_equal(count_color_in_png("b.png", zp_cause_color(ZP_CAUSE_SORT_KEY)), 0);
}

static void maps_of_the_wrong_fill_the_width_whoever_is_wrong(void **state)
{
    (void)state;
    static const struct {
        const char *arguments;
        int columns;
    } cases[] = {{"cards -b painter,zbuffer", 2},
                 {"cycle -b painter,zbuffer", 3},
                 {"z-fight -b bsp,zbuffer", 3}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        json_t *result = shell_json("zpaint compare demo:%s --width 85mm --dpi 100 --maps wrong "
                                    "--no-times --json -o a.png",
                                    cases[i].arguments);
        assert_near(json_number_at(result, "view.width"), 85 / 25.4 * 100 / cases[i].columns, 8);
        json_decref(result);
    }
}

static void printed_options_redraw_a_panel_and_bad_widths_are_refused(void **state)
{
    (void)state;
    json_t *figure = shell_json(PAPER " --width 85mm --maps wrong --json -o a.pdf");
    json_t *again =
        shell_json(PAPER " --json %s",
                   json_string_value(json_object_get(json_object_get(figure, "view"), "options")));
    assert_true(
        json_equal(json_object_get(figure, "backends"), json_object_get(again, "backends")));
    json_decref(figure);
    json_decref(again);
    shell_fails(2, "as in 85mm", PAPER " --width 85 -o a.pdf");
    shell_fails(2, "expected a length", PAPER " --width 85x60mm -o a.pdf");
    shell_fails(2, "--width", PAPER " --width 1e9mm -o a.pdf");
    shell_fails(2, "frame to frame", PAPER " --maps wrong --frames 2 -o a.gif");
}

static void smooth_light_on_a_fine_mesh_needs_no_gradients(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_sphere(scene, 160, 80, 0xff3070e0);
    const zp_view_desc view = {.width = 200, .height = 200, .shading = ZP_SHADING_GOURAUD};
    const zp_drawing_info info = info_of(scene, &view, (zp_drawing_desc){0});
    assert_int_equal(info.gradients, 0);
    assert_in_range(info.paths, 20, 100);
    assert_in_range(info.points, 1000, 4 * info.visible_faces);

    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    zp_image *expected = picture_of(renderer, &view);
    for (viewer which = 0; which <= PDF_VIEWER; which++) {
        save_for_viewer(scene, &view, which);
        zp_image *image = seen_in_viewer(which, 1);
        for (int y = 50; y < 150; y++)
            for (int x = 50; x < 150; x++)
                expect_color(image, x, y, pixel_at(expected, x, y), 8, viewer_file(which));
        zp_image_destroy(image);
    }
    zp_image_destroy(expected);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(a_column_figure_has_its_width_and_no_image),
        test_in_folder(type_in_a_column_is_whole_and_over_seven_points),
        test_in_folder(bare_leaves_the_names_and_maps_leaves_those_asked_for),
        test_in_folder(a_map_of_paths_marks_the_pixels_that_were_counted),
        test_in_folder(an_inset_shows_what_is_smaller_than_a_pixel),
        test_in_folder(an_inset_keeps_the_order_and_causes_of_the_whole),
        test_in_folder(maps_of_the_wrong_fill_the_width_whoever_is_wrong),
        test_in_folder(printed_options_redraw_a_panel_and_bad_widths_are_refused),
        test_in_folder(smooth_light_on_a_fine_mesh_needs_no_gradients),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
