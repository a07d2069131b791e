/* Noncharacters, controls and broken UTF-8 in labels and names never stop a drawing. */
#include "support/pictures.h"
#include "support/shell.h"

#define ODD "a\\uffff\\ufffe\\ufdd0\\udbff\\udfff\\u0001\\u001b\\u007f\\u009bz"

static void every_command_and_format_draws_them(void **state)
{
    (void)state;
    folder_write("a.json", "{\"version\": 1, \"caption\": \"" ODD "\", \"objects\": ["
                           "{\"name\": \"" ODD "\", \"polygon\": [[-1,0,-1], [1,0,1], [0,2,0]]},"
                           "{\"name\": \"" ODD "\", \"polygon\": [[-1,0,1], [1,0,-1], [0,2,0]]},"
                           "{\"label\": \"" ODD "\", \"at\": [0, 1, 2]}]}");
    static const char *const commands[] = {"render -o a.png",
                                           "render -o a.svg",
                                           "render -o a.pdf",
                                           "render -o a.eps",
                                           "render --frames 2 -o a.gif",
                                           "compare -o a.png",
                                           "compare -o b.svg",
                                           "compare -o a.pdf",
                                           "compare -o a.eps",
                                           "compare -o a.html",
                                           "explain -o a.pdf",
                                           "steps -o a.pdf"};
    for (size_t i = 0; i < ZP_COUNT_OF(commands); i++)
        shell_ok("zpaint %s a.json --size 200x150", commands[i]);
    shell_ok("rsvg-convert a.svg -o a.png && rsvg-convert b.svg -o b.png");
}

static zp_image *picture_of_label(const char *text)
{
    zp_scene *scene = stage_empty();
    assert_true(zp_scene_add_label(scene, stage_vertices(scene, &(zp_vec3){0, 0, 0}, 1), text,
                                   BLACK, 20, NULL));
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    const zp_view_desc view = view_from_top(160, 80, 2);
    zp_image *image = picture_of(renderer, &view);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return image;
}

static void a_label_shows_a_mark_or_a_space_for_them(void **state)
{
    (void)state;
    static const char *const pairs[][2] = {{"x\xffy", "x\xef\xbf\xbdy"},
                                           {"x\xef\xbf\xbfy", "x\xef\xbf\xbdy"},
                                           {"x\ty\xc2\x9bz\rw", "x y z w"},
                                           {"x\r\ny", "x\ny"}};
    for (size_t i = 0; i < ZP_COUNT_OF(pairs); i++) {
        zp_image *odd = picture_of_label(pairs[i][0]), *plain = picture_of_label(pairs[i][1]);
        assert_true(count_color(odd, WHITE) < (size_t)160 * 80);
        assert_int_equal(count_pixels_apart(odd, plain, 0), 0);
        zp_image_destroy(odd);
        zp_image_destroy(plain);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(every_command_and_format_draws_them),
        cmocka_unit_test(a_label_shows_a_mark_or_a_space_for_them),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
