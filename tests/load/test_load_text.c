/* Numbers, and the line scanner that every text format goes through. */
#include <locale.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "core/base/random.h"
#include "core/load/loader.h"
#include "core/load/text/scan_number.h"
#include "support/loading.h"
#include "support/shell.h"

static void expect_as_strtod(const char *text)
{
    char padded[128] = "", *end;
    snprintf(padded, sizeof padded - ZP_SCAN_PADDING, "%s", text);
    const double expected = strtod(padded, &end);
    double slow = NAN, quick = NAN;
    if (zp_parse_number(padded, &slow) != end || zp_scan_number(padded, &quick) != end ||
        slow != expected || quick != expected)
        fail_msg("%s gave %a and %a, not %a", text, slow, quick, expected);
}

static void numbers_are_rounded_as_strtod_rounds_them(void **state)
{
    (void)state;
    const char *hard =
        "0 -0 .5 -.5 5. +1 1e3 1E-3 1e 1e+ 2.5.1 1e400 1e-400 4.9e-324 "
        "9007199254740993 9007199254740992.5 0.00000000000000000000001 "
        "18446744073709551616 1.00000000000000011102230246251565404236316680908203125 "
        "123456789012345678901234567890 1e99999999999999999999";
    for (char text[100]; *hard;) {
        const zp_word word = zp_take_word(&hard);
        snprintf(text, sizeof text, "%.*s", (int)word.length, word.text);
        expect_as_strtod(text);
    }
    zp_random random = {1};
    for (int i = 0; i < 100000; i++) {
        const double value = zp_random_between(&random, -1, 1) * pow(10, i % 23 - 10);
        const int digits = (int)zp_random_below(&random, 20);
        char text[100];
        snprintf(text, sizeof text, i % 2 ? "%.*f" : "%.*g", digits, value);
        expect_as_strtod(text);

        /* Nearly half way between two doubles, where rounding twice goes wrong. */
        snprintf(text, sizeof text, "%.19Lg", ((long double)value + nextafter(value, 0)) / 2);
        expect_as_strtod(text);
    }
}

static void words_are_not_numbers(void **state)
{
    (void)state;
    static const char words[][16] = {"", "-", ".", "-.", "e5", "nan", "inf", "x1", " 1"};
    for (size_t i = 0; i < ZP_COUNT_OF(words); i++) {
        double value;
        assert_null(zp_parse_number(words[i], &value));
        assert_null(zp_scan_number(words[i], &value));
    }
}

static void the_locale_changes_nothing(void **state)
{
    (void)state;
    folder_write("comma", "LC_NUMERIC\ndecimal_point \",\"\nthousands_sep \".\"\ngrouping 3\n"
                          "END LC_NUMERIC\n");
    shell_run("localedef -c -i ./comma ./xx_XX");
    char *folder = realpath(".", NULL);
    setenv("LOCPATH", folder ? folder : ".", 1);
    free(folder);
    const bool available = setlocale(LC_NUMERIC, "xx_XX") && strtod("0,5", NULL) == 0.5;
    unsetenv("LOCPATH");
    if (!available)
        skip();

    zp_scene *list = load_text("a.tri", "0 0 0\n1.50000000000000000000001 0 0\n0 2.5e-30 0.25\n");
    zp_scene *json =
        load_text("a.json", "{\"version\": 1, \"objects\": [{\"point\": [0.5, 1, 2]}]}");
    setlocale(LC_NUMERIC, "C");
    expect_bounds(list, (zp_vec3){0, 0, 0}, (zp_vec3){1.5, 0, 0.25});
    expect_bounds(json, (zp_vec3){0.5, 1, 2}, (zp_vec3){0.5, 1, 2});
    zp_scene_destroy(list);
    zp_scene_destroy(json);
}

enum { LONG_FILE_TRIANGLES = 30000 };

/* Several blocks long, with lines of many lengths, so that a block may end anywhere in one. */
static void write_long_list(const char *line_end, const char *last_line)
{
    FILE *file = fopen("long.tri", "wb");
    assert_non_null(file);
    for (int i = 0; i < 3 * LONG_FILE_TRIANGLES; i++)
        fprintf(file, "%d %d %*d%s", i, i % 3 == 1, 1 + i % 29, i % 7, line_end);
    fputs(last_line, file);
    fclose(file);
}

static void long_files_keep_every_line_and_its_number(void **state)
{
    (void)state;
    static const char *const line_ends[] = {"\n", "\r\n", "\r"};
    for (int run = 0; run < 3; run++) {
        write_long_list(line_ends[run], "");
        zp_scene *scene = stage_empty();
        zp_error error;
        assert_ok(
            zp_scene_load_file(scene, "long.tri", &(zp_load_desc){.threads = run + 1}, &error),
            error);
        expect_counts(scene, LONG_FILE_TRIANGLES, LONG_FILE_TRIANGLES, 0, 0);
        for (uint32_t i = 0; i < LONG_FILE_TRIANGLES; i++) {
            assert_int_equal(zp_scene_get_polygon(scene, i).line, 3 * i + 1);
            assert_true(zp_equal(zp_scene_polygon_corner(scene, i, 1),
                                 (zp_vec3){3 * i + 1, 1, (3 * i + 1) % 7}));
        }
        zp_scene_destroy(scene);
    }
    write_long_list("\r\n", "1 2 three");
    expect_file_refused("long.tri", "long.tri:90001:", "\"three\"");
}

static void a_line_may_be_longer_than_a_block(void **state)
{
    (void)state;
    write_formatted("wide.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 %*d 3\nf 3 2 1", 1500000, 2);
    zp_scene *scene = load_file("wide.obj");
    expect_counts(scene, 2, 2, 0, 0);
    zp_scene_destroy(scene);
}

static void an_endless_line_is_refused(void **state)
{
    (void)state;
    folder_write("a.tri", "0 0 0\n1 0 0\n0 1 0\n");
    assert_int_equal(truncate("a.tri", 1 << 30), 0);
    expect_file_refused("a.tri", "a.tri:4:", "limit of 64 MiB");
}

static void utf16_is_refused_with_advice(void **state)
{
    (void)state;
    static const char *const names[] = {"a.tri", "a.obj", "a.stl", "a.off", "a.ply", "a.json"};
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++) {
        write_bytes(names[i],
                    "\xff\xfe"
                    "1\0 \0"
                    "2\0\n\0",
                    10);
        expect_file_refused(names[i], names[i], "UTF-8");
    }
}

static bool stop_half_way(void *user, const char *task, double done)
{
    double *latest = user;
    assert_true(*task && done >= *latest && done <= 1);
    *latest = done;
    return done < 0.4;
}

static void a_listener_sees_progress_and_can_cancel(void **state)
{
    (void)state;
    write_long_list("\n", "");
    double latest = 0;
    const zp_load_desc desc = {.listener = {.progress = stop_half_way, .user = &latest}};
    zp_scene *scene = stage_empty();
    zp_error error;
    assert_false(zp_scene_load_file(scene, "long.tri", &desc, &error));
    assert_int_equal(error.status, ZP_ERROR_CANCELLED);
    assert_true(latest >= 0.4 && latest < 0.9);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_are_rounded_as_strtod_rounds_them),
        cmocka_unit_test(words_are_not_numbers),
        test_in_folder(the_locale_changes_nothing),
        test_in_folder(long_files_keep_every_line_and_its_number),
        test_in_folder(a_line_may_be_longer_than_a_block),
        test_in_folder(an_endless_line_is_refused),
        test_in_folder(utf16_is_refused_with_advice),
        test_in_folder(a_listener_sees_progress_and_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
