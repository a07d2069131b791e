/* The programs in docs/examples. */
#include <string.h>

#include "support/pictures.h"
#include "support/shell.h"

#define EXAMPLE(name) "'" ZP_BIN_DIR "/../tests/examples/" name "'"

static void the_first_picture_is_the_commands(void **state)
{
    (void)state;
    shell_ok(
        EXAMPLE("first_picture") " && zpaint render demo:cycle --size 800x600 --edges -o a.png");
    assert_true(folder_files_match("first.png", "a.png"));
    shell_fails(1, "absent.obj", EXAMPLE("first_picture") " absent.obj");
}

static void the_cairo_page_holds_paths_of_two_different_pictures(void **state)
{
    (void)state;
    shell_ok(EXAMPLE("cairo_context") " && ! grep -a /Subtype./Image page.pdf");
    shell_ok("pdftoppm -r 72 -png -singlefile page.pdf page");
    zp_image *page = folder_read_png("page.png");
    const zp_image left = {200, 200, page->stride, page->pixels};
    const zp_image right = {200, 200, page->stride, page->pixels + 200};
    assert_in_range(count_color(&left, 0xffffffff), 10000, 35000);
    assert_int_equal(count_color(&left, 0xffffffff) / 500, count_color(&right, 0xffffffff) / 500);
    assert_true(count_pixels_apart(&left, &right, 16) > 1000);
    zp_image_destroy(page);
}

static void own_back_ends_are_compared_explained_and_timed(void **state)
{
    (void)state;
    const char *report = shell_ok(EXAMPLE("own_backend") " && test -s own.png");
    assert_null(strstr(report, "my-painter: 0 wrong"));
    assert_contains(report, "in a ring\nmy-zbuffer: 0 wrong pixels\nbsp: 0 wrong pixels\n");
    assert_contains(report, " ms a frame\nmy-zbuffer: ");
}

static void own_bsp_is_right_where_a_painter_cannot_be(void **state)
{
    (void)state;
    static const char *const demos[] = {"cycle", "cross", "decal", "soup:200", "city:300"};
    for (size_t i = 0; i < ZP_COUNT_OF(demos); i++)
        assert_contains(shell_ok(EXAMPLE("own_bsp") " demo:%s && test -s own-bsp.png", demos[i]),
                        " nodes, 0 wrong pixels");
    shell_fails(1, "absent.obj", EXAMPLE("own_bsp") " absent.obj");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(the_first_picture_is_the_commands),
        test_in_folder(the_cairo_page_holds_paths_of_two_different_pictures),
        test_in_folder(own_back_ends_are_compared_explained_and_timed),
        test_in_folder(own_bsp_is_right_where_a_painter_cannot_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
