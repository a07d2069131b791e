/* Causes in compare, and the explain and sweep commands, as a user runs them. */
#include <math.h>
#include <string.h>

#include "present/figure/error_map.h"
#include "support/pictures.h"
#include "support/shell.h"

static const char *text_at(const json_t *root, const char *outer, const char *inner)
{
    const char *text = json_string_value(json_object_get(json_object_get(root, outer), inner));
    assert_non_null(text);
    return text;
}

static double wrong_pixels_by(const char *arguments)
{
    json_t *result = shell_json("zpaint compare -b painter --no-times --json %s", arguments);
    const double wrong = json_number_at(result, "backends.painter.wrong_pixels");
    json_decref(result);
    return wrong;
}

static void every_back_ends_causes_add_up(void **state)
{
    (void)state;
    const char *const cases[] = {"demo:city:600 --sort-keys --best-order -b painter,bsp",
                                 "demo:z-fight",
                                 "demo:glass --naive-transparency -b painter,zbuffer,sbuffer"};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        json_t *result = shell_json("zpaint compare %s --size 200x125 --no-times --json", cases[i]),
               *verdict, *count;
        const char *name, *cause;
        json_object_foreach(json_object_get(result, "backends"), name, verdict)
        {
            json_int_t sum = 0;
            json_object_foreach(json_object_get(verdict, "causes"), cause, count) sum +=
                json_integer_value(count);
            assert_int_equal(sum, json_number_at(verdict, "wrong_pixels"));
            assert_true(json_number_at(verdict, "causes.intersection") +
                            json_number_at(verdict, "causes.cycle") +
                            json_number_at(verdict, "causes.sort_key") ==
                        (strcmp(name, "zbuffer") ? (double)sum : 0));
        }
        json_decref(result);
    }
}

static void sort_keys_stand_side_by_side(void **state)
{
    (void)state;
    json_t *all =
        shell_json("zpaint compare demo:wrong-key --size 200x125 --sort-keys --best-order --json");
    assert_true(json_number_at(all, "backends.painter-average.wrong_pixels") ==
                wrong_pixels_by("demo:wrong-key --size 200x125"));
    assert_true(json_number_at(all, "backends.painter-farthest.wrong_pixels") ==
                wrong_pixels_by("demo:wrong-key --size 200x125 --sort-key farthest"));
    assert_true(json_number_at(all, "backends.best-order.wrong_pixels") == 0);
    json_decref(all);
}

static void the_figure_shows_causes_and_magnifies_them(void **state)
{
    (void)state;
    const char *const run = "zpaint compare demo:cycle -b painter --size 300x200 --font-size 12";
    const size_t wrong = (size_t)wrong_pixels_by("demo:cycle --size 300x200");
    shell_ok("%s -o plain.png && %s --insets 2 -o insets.png", run, run);
    const size_t swatch = count_color_in_png("plain.png", zp_cause_color(ZP_CAUSE_SORT_KEY));
    assert_in_range(swatch, 50, 200);
    assert_int_equal(count_color_in_png("plain.png", zp_cause_color(ZP_CAUSE_CYCLE)),
                     wrong + swatch);
    assert_true(count_color_in_png("insets.png", zp_cause_color(ZP_CAUSE_CYCLE)) > 8 * wrong);
}

static void write_floor_and_card(void)
{
    folder_write(
        "room.obj",
        "o floor\nv -4 -4 0\nv 4 -4 0\nv 4 4 0\nv -4 4 0\nf 1 2 3 4\n"
        "o card\x1b[2J\nv -1 2 .2\nv 1 2 .2\nv 1 3 .2\nv 0 2.5 .2\nv -1 3 .2\nf 5 6 7 8 9\n");
}

#define ROOM "room.obj --eye 0,-9,6 --target 0,2.25,.2 --up 0,0,1 --fov 30 --size 301x201"

static void explain_names_faces_and_adds_up_their_parts(void **state)
{
    (void)state;
    write_floor_and_card();
    const char *text = shell_ok("zpaint explain " ROOM " -o why.png | tr -s '\\n ' ' '");
    assert_contains(text, "\"floor\" (line 6) is shown over part ");
    assert_contains(text, "(line 13)");
    assert_contains(text, "sorted in parts");
    assert_contains(text, "--sort-key farthest or none puts this pair");
    assert_null(strchr(text, '\x1b'));

    json_t *result = shell_json("zpaint explain " ROOM " --json");
    assert_int_equal(json_array_size(json_object_get(result, "findings")), 1);
    assert_true(json_number_at(result, "findings.0.pixels") == wrong_pixels_by(ROOM));
    assert_near(json_number_at(result, "findings.0.shown.sort_key"),
                (9 * 11.25 + 6 * 5.8) / hypot(11.25, 5.8), 1e-9);
    json_decref(result);
}

static void explain_traces_a_pixel(void **state)
{
    (void)state;
    write_floor_and_card();
    json_t *result = shell_json("zpaint explain " ROOM " --pixel 150,100 --json");
    assert_near(json_number_at(result, "pixel.faces.0.depth"), hypot(11.25, 5.8), 1e-6);
    assert_near(json_number_at(result, "pixel.faces.1.depth"), hypot(11.25, 5.8) * 6 / 5.8, 1e-6);
    assert_true(json_number_at(result, "pixel.backends.painter.faces.1.turn") == 4);
    assert_true(json_number_at(result, "pixel.backends.zbuffer.faces.1.turn") == 1);
    json_decref(result);

    const char *text = shell_ok("zpaint explain " ROOM " --pixel 150,100");
    assert_contains(text, "painter is wrong here: sort key");
    assert_contains(text, "bsp is right here");
    assert_contains(shell_ok("zpaint explain " ROOM " --pixel 0,0 -o none.png"), "under no face");
    shell_fails(2, "outside the picture", "zpaint explain " ROOM " --pixel 301,0");
    shell_fails(2, "a column and a row", "zpaint explain " ROOM " --pixel 1.5,2");
    shell_fails(2, "hides nothing", "zpaint explain " ROOM " -b wireframe");
}

static void expect_worst_view_to_repeat(const char *scene)
{
    json_t *sweep =
        shell_json("zpaint sweep %s --size 120x80 --views 150 --json -o views.csv", scene);
    const double wrong = json_number_at(sweep, "worst.wrong_pixels");
    const size_t count = json_array_size(json_object_get(sweep, "views"));
    assert_true(wrong > 0);
    for (size_t i = 0; i < count; i++)
        assert_true(json_number_at(sweep, describe("views.%zu.wrong_pixels", i)) <= wrong);
    assert_int_equal(strtol(shell_ok("wc -l <views.csv"), NULL, 10), count + 1);

    char line[1024];
    snprintf(line, sizeof line, "%.*s %s", (int)strcspn(scene, " "), scene,
             text_at(sweep, "worst", "options"));
    assert_true(wrong_pixels_by(line) == wrong);
    if (!strchr(scene, ' ')) { /* the projection is the usual one, so it need not be given */
        char *projection = strstr(line, strstr(line, "--fov") ? "--fov" : "--ortho");
        *projection = '\0';
        assert_true(wrong_pixels_by(line) == wrong);
    }
    assert_true(wrong_pixels_by(describe("%s --size 120x80 --views 150 --worst-view", scene)) ==
                wrong);
    json_decref(sweep);
}

static void the_worst_view_repeats_in_compare(void **state)
{
    (void)state;
    expect_worst_view_to_repeat("demo:wrong-key");
    expect_worst_view_to_repeat("demo:glass --sort-key nearest --rotate 20,30,0");
    expect_worst_view_to_repeat("demo:city:300 --ortho 9 --cull back");
    folder_write("crossing.tri", "0 0 0\n9 0 0\n0 9 0\n1 1 -2\n8 2 3\n5 8 1\n");
    expect_worst_view_to_repeat("crossing.tri"); /* parallel, with no height of its own */
}

static void a_sweep_is_drawn_also_when_nothing_is_wrong(void **state)
{
    (void)state;
    shell_ok("zpaint sweep demo:cycle --size 300x200 --views 100 -o some.png");
    assert_true(count_color_in_png("some.png", zp_ramp_color(0)) > 1000);
    assert_true(count_color_in_png("some.png", zp_cause_color(ZP_CAUSE_CYCLE)) > 200);
    assert_contains(shell_ok("zpaint sweep demo:cycle -b bsp --size 90x60 --views 50 -o none.png"),
                    "No view has a wrong pixel");
    shell_fails(2, "--views needs --worst-view", "zpaint compare demo:cycle --views 50");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_back_ends_causes_add_up),
        test_in_folder(sort_keys_stand_side_by_side),
        test_in_folder(the_figure_shows_causes_and_magnifies_them),
        test_in_folder(explain_names_faces_and_adds_up_their_parts),
        test_in_folder(explain_traces_a_pixel),
        test_in_folder(the_worst_view_repeats_in_compare),
        test_in_folder(a_sweep_is_drawn_also_when_nothing_is_wrong),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
