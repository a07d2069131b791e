/* The tables, JSON and CSV of the real command. */
#include <string.h>

#include "core/demos/demos.h"
#include "support/shell.h"

/* Two quads that cross along x = 0. From above they cover 40x20 pixels, and each wins half. */
static const char crossing[] = "v -2 -1 -1\nv 2 -1 1\nv 2 1 1\nv -2 1 -1\nf 1 2 3 4\n"
                               "v -2 -1 1\nv 2 -1 -1\nv 2 1 -1\nv -2 1 1\nf 5 6 7 8\n";
static const char compare_crossing[] =
    "zpaint compare crossing.obj --eye 0,0,9 --target 0,0,0 --up 0,1,0 --ortho 4 --size 60x40";

static void compare_counts_the_wrong_half(void **state)
{
    (void)state;
    folder_write("crossing.obj", crossing);
    json_t *result = shell_json("%s --json -o figure.png", compare_crossing);
    assert_int_equal(json_number_at(result, "covered_pixels"), 800);
    assert_int_equal(json_number_at(result, "backends.painter.wrong_pixels"), 400);
    assert_int_equal(json_number_at(result, "backends.bsp.wrong_pixels"), 0);
    assert_int_equal(json_number_at(result, "backends.bsp.fragments"), 3);
    assert_int_equal(json_number_at(result, "backends.zbuffer.wrong_pixels"), 0);
    json_decref(result);

    const char *table = shell_ok("%s -b painter,wireframe", compare_crossing);
    assert_contains(table, "800 of 60x40 pixels covered");
    assert_contains(table, " 400    50.0% ");
    assert_int_equal(folder_entry_count(), 2);
}

static void compare_writes_json_and_csv_files(void **state)
{
    (void)state;
    folder_write("crossing.obj", crossing);
    shell_ok("%s --no-times -o a.json --json >b.json", compare_crossing);
    assert_true(folder_files_match("a.json", "b.json"));
    shell_ok("%s --no-times -b painter,bsp -o a.csv", compare_crossing);
    const char *rows = shell_ok("cut -d, -f1-4 a.csv");
    assert_string_equal(rows, "backend,wrong_pixels,covered_pixels,fragments\n"
                              "painter,400,800,2\nbsp,0,800,3\n");
}

static void a_refused_back_end_leaves_the_others(void **state)
{
    (void)state;
    static const char job[] = "demo:layers:40 --fragment-budget 50 --size 60x40 -o a.png";
    shell_fails(1, "fragments", "zpaint render -b bsp %s", job);
    shell_fails(1, "fragments", "zpaint compare -b bsp %s", job);
    assert_int_equal(folder_entry_count(), 0);

    json_t *result = shell_json("zpaint compare %s --json 2>messages", job);
    const char *reason = "";
    json_unpack(result, "{s{s{ss}}}", "backends", "bsp", "refused", &reason);
    assert_contains(reason, "fragments");
    assert_true(json_number_at(result, "backends.painter.wrong_pixels") > 0);
    json_decref(result);
    assert_contains(shell_ok("test -s a.png && cat messages"), "warning: bsp is left out");
}

static void the_printed_view_gives_the_same_picture(void **state)
{
    (void)state;
    static const char *const views[] = {
        "demo:city:400 --rotate 10,20,30",
        "demo:z-fight",
        "demo:cross --eye 0,0,0 --target 0,0,-1 --ortho 5 --near -9",
        "demo:cycle --ortho 7 --rotate 5,0,0 --light none --color face --samples 4 --cull back",
        "demo:sphere:200 --light 1,2,3 --ambient 0 --one-sided --shading flat",
        "demo:cross --background 10203080",
        "demo:planes --edges --edge-color f00 --hidden-lines dashed --line-width 2.5 --far 99",
        "demo:labels --font-size 7 --depth-bits 5 --near 0.5",
        "demo:glass --naive-transparency"};
    for (size_t i = 0; i < sizeof views / sizeof *views; i++) {
        json_t *result = shell_json("zpaint compare %s --size 90x70 -b zbuffer --json", views[i]);
        const char *options = "";
        json_unpack(result, "{s{ss}}", "view", "options", &options);
        shell_ok("zpaint render %s --size 90x70 -o a.ppm && zpaint render %.*s %s -o b.ppm",
                 views[i], (int)strcspn(views[i], " "), views[i], options);
        json_decref(result);
        assert_true(folder_files_match("a.ppm", "b.ppm"));
    }
}

static void a_parallel_view_may_start_at_or_behind_the_eye(void **state)
{
    (void)state;
    folder_write("crossing.obj", crossing);
    static const char from_within[] = "--eye 0,0,-2 --target 0,0,-3 --json";
    json_t *result = shell_json("%s %s --near 0", compare_crossing, from_within);
    assert_int_equal(json_number_at(result, "covered_pixels"), 0);
    json_decref(result);
    result = shell_json("%s %s --near -2.5", compare_crossing, from_within);
    assert_int_equal(json_number_at(result, "covered_pixels"), 800);
    json_decref(result);
}

static void a_blank_picture_is_written_with_a_warning(void **state)
{
    (void)state;
    static const char render[] = "zpaint render demo:cycle --size 40x30 -o a.png";
    assert_contains(shell_ok("%s --far 0.1 2>&1", render), "only the background");
    assert_contains(shell_ok("%s --near 999 --background none 2>&1", render),
                    "only the background");
    assert_int_equal(folder_entry_count(), 1);
    assert_string_equal(shell_ok("%s 2>&1", render), "");
}

static void info_counts_all_the_scenes(void **state)
{
    (void)state;
    folder_write("crossing.obj", crossing);
    json_t *info =
        shell_json("printf '0 0 0\\n7.5 0 0\\n0 1 0\\n' | zpaint info crossing.obj - --json");
    assert_int_equal(json_number_at(info, "faces"), 3);
    assert_int_equal(json_number_at(info, "triangles"), 5);
    assert_int_equal(json_number_at(info, "lines") + json_number_at(info, "points"), 0);
    assert_near(json_number_at(info, "bounds.min.0"), -2, 0);
    assert_near(json_number_at(info, "bounds.max.0"), 7.5, 0);
    json_decref(info);
}

static void any_name_is_safe_in_json_tables_and_figures(void **state)
{
    (void)state;
    folder_write("\"caf\xe9\033.obj", "o \"\\\xff\033[2J\nv 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    json_t *info = shell_json("zpaint info ./*.obj --json");
    assert_string_equal(json_string_value(json_array_get(json_object_get(info, "scenes"), 0)),
                        "./\"caf\xef\xbf\xbd\033.obj");
    json_decref(info);
    json_decref(shell_json("zpaint compare ./*.obj --size 30x20 -o a.png --json"));
    assert_null(strchr(shell_ok("zpaint info ./*.obj"), '\033'));
}

static void demos_lists_every_demo_on_one_line(void **state)
{
    (void)state;
    const char *line = shell_ok("zpaint demos");
    for (size_t i = 0; zp_demo_at(i); i++) {
        assert_ptr_equal(strstr(line, zp_demo_at(i)->name), line);
        line += strcspn(line, "\n") + 1;
    }
    assert_string_equal(line, "");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(compare_counts_the_wrong_half),
        test_in_folder(compare_writes_json_and_csv_files),
        test_in_folder(a_refused_back_end_leaves_the_others),
        test_in_folder(the_printed_view_gives_the_same_picture),
        test_in_folder(a_parallel_view_may_start_at_or_behind_the_eye),
        test_in_folder(a_blank_picture_is_written_with_a_warning),
        test_in_folder(info_counts_all_the_scenes),
        test_in_folder(any_name_is_safe_in_json_tables_and_figures),
        test_in_folder(demos_lists_every_demo_on_one_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
