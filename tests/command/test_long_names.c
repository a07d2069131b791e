/* Names of 5,000 bytes reach every text output whole, and no figure or sentence breaks on them. */
#include <stdlib.h>
#include <string.h>

#include "core/base/context.h"
#include "present/figure/text.h"
#include "support/loading.h"
#include "support/shell.h"

enum { NAME_BYTES = 5000 };

static char long_name[NAME_BYTES + 1];

/* Two triangles that cross, both with a name of two-byte characters that ends in "END". */
static void write_scene(void)
{
    long_name[0] = 'x';
    for (size_t i = 1; i + 3 < NAME_BYTES; i += 2) {
        long_name[i] = '\xc3';
        long_name[i + 1] = '\xbc';
    }
    memcpy(&long_name[NAME_BYTES - 3], "END", 4);
    FILE *file = fopen("a.obj", "w");
    assert_non_null(file);
    fprintf(file,
            "v -1 0 -1\nv 1 0 1\nv 0 2 0\nv -1 0 1\nv 1 0 -1\no 1%s\nf 1 2 3\no 2%s\nf 4 5 3\n",
            long_name, long_name);
    assert_int_equal(fclose(file), 0);
}

static void text_outputs_hold_the_whole_name(void **state)
{
    (void)state;
    write_scene();
    assert_contains(shell_ok("zpaint explain a.obj --size 200x150"), long_name);

    json_t *explained = shell_json("zpaint explain a.obj --size 200x150 --json");
    const json_t *finding = json_array_get(json_object_get(explained, "findings"), 0);
    const char *what = json_string_value(json_object_get(finding, "what"));
    assert_non_null(what);
    assert_contains(what, long_name);
    assert_contains(&what[2 * (size_t)NAME_BYTES], "which is nearer");
    json_decref(explained);

    static const char *const commands[] = {"compare -o out.html", "steps -o out.html",
                                           "steps -b zbuffer -o out.json"};
    for (size_t i = 0; i < ZP_COUNT_OF(commands); i++) {
        shell_ok("zpaint %s a.obj --size 200x150", commands[i]);
        char *text = folder_read(strstr(commands[i], "out."), NULL);
        const char *end = strstr(text, "END\\\" (line 7)");
        assert_true(end && end - text > NAME_BYTES);
        free(text);
    }
    shell_ok("zpaint explain a.obj --size 200x150 -o a.png");
    shell_ok("zpaint steps a.obj --size 200x150 -o a.pdf");
}

static void words_by_value_shorten_the_name_and_keep_the_rest(void **state)
{
    (void)state;
    write_scene();
    zp_scene *scene = load_file("a.obj");
    assert_contains(zp_polygon_words(scene, 0).text, "üü…\" (line 7)");
    zp_scene_destroy(scene);
}

static void a_figure_lays_out_text_of_any_length(void **state)
{
    (void)state;
    char text[NAME_BYTES + 1] = "";
    memset(text, 'm', NAME_BYTES);
    cairo_t *cr = zp_image_context(&(zp_image){1, 1, 1, (uint32_t[]){0}});
    const zp_text_style style = {.size = 10, .max_lines = NAME_BYTES};
    const double letter = zp_measure_text(cr, "m", 0, &style).x;
    assert_near(zp_measure_text(cr, text, 0, &style).x, NAME_BYTES * letter, letter / 2);
    assert_near(zp_measure_text(cr, text, 50.5 * letter, &style).y,
                NAME_BYTES / 50.0 * 10 * ZP_LINE_HEIGHT, 1e-6);
    cairo_destroy(cr);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(text_outputs_hold_the_whole_name),
        test_in_folder(words_by_value_shorten_the_name_and_keep_the_rest),
        cmocka_unit_test(a_figure_lays_out_text_of_any_length),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
