/* Labels in any language, and their anchors, offsets, fonts and depth. */
#include "present/write/raster.h"
#include "support/pictures.h"
#include "support/shell.h"

enum { WIDTH = 400, HEIGHT = 200, FONT_SIZE = 40 };

static zp_image *picture_of_label(zp_label_desc label)
{
    zp_scene *scene = stage_empty();
    label.color = BLACK;
    label.font_size = FONT_SIZE;
    assert_true(zp_scene_add_styled_label(scene, stage_vertices(scene, &(zp_vec3){0, 0, 0}, 1),
                                          &label, NULL));
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    const zp_view_desc view = view_from_top(WIDTH, HEIGHT, 2);
    zp_image *image = picture_of(renderer, &view);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return image;
}

static zp_rect ink_in(const zp_image *image)
{
    const zp_image ink = zp_image_crop(image, WHITE);
    const int start = (int)(ink.pixels - image->pixels), stride = (int)image->stride;
    return (zp_rect){start % stride, start / stride, start % stride + ink.width,
                     start / stride + ink.height};
}

static zp_rect ink_of(zp_label_desc label)
{
    zp_image *image = picture_of_label(label);
    const zp_rect ink = ink_in(image);
    zp_image_destroy(image);
    return ink;
}

/* Lamed and alef are the only tall letters here, and each comes first. */
static void hebrew_and_arabic_start_on_the_right(void **state)
{
    (void)state;
    static const char *const words[] = {"\u05dc\u05d7\u05d7\u05dd", "\u0627\u0633\u0633\u0628"};
    for (size_t i = 0; i < ZP_COUNT_OF(words); i++) {
        zp_image *image = picture_of_label((zp_label_desc){.text = words[i]});
        const zp_rect ink = ink_in(image);
        const zp_rect tallest = ink_in(&(zp_image){WIDTH, ink.y0 + 3, WIDTH, image->pixels});
        assert_true(tallest.x0 > WIDTH / 2 + (ink.x1 - ink.x0) / 6);
        zp_image_destroy(image);
    }
}

static void arabic_letters_are_joined(void **state)
{
    (void)state;
    zp_image *image = picture_of_label((zp_label_desc){.text = "\u0628\u0628\u0628\u0628"});
    const zp_rect ink = ink_in(image);
    for (int x = ink.x0 + 2; x < ink.x1 - 2; x++)
        assert_true(count_color(&(zp_image){1, HEIGHT, WIDTH, &image->pixels[x]}, BLACK) > 0);
    zp_image_destroy(image);
}

/* The sign for "one" is a level stroke, which the box of a missing letter is not. */
static void japanese_comes_from_another_font(void **state)
{
    (void)state;
    const zp_rect ink = ink_of((zp_label_desc){.text = "\u4e00"});
    assert_in_range(ink.x1 - ink.x0, 0.7 * FONT_SIZE, FONT_SIZE);
    assert_in_range(ink.y1 - ink.y0, 1, FONT_SIZE / 4);
}

static void a_pdf_reader_finds_each_language_as_written(void **state)
{
    (void)state;
    static const char *const words[] = {"東京", "שלום", "مرحبا", "Ωμέγα", "Привет"};
    for (size_t i = 0; i < ZP_COUNT_OF(words); i++) {
        folder_write("a.json", describe("{\"version\": 1, \"objects\": [{\"label\": \"%s\", "
                                        "\"at\": [0, 0, 0], \"font_size\": 30}]}",
                                        words[i]));
        assert_contains(shell_ok("zpaint render a.json -o a.pdf && pdftotext a.pdf -"), words[i]);
    }
}

static void the_anchor_is_at_the_vertex_and_the_offset_moves_it(void **state)
{
    (void)state;
    static const double across[] = {0.5, 0, 1, 0.5, 0.5, 0, 1, 0, 1};
    static const double down[] = {0.5, 0.5, 0.5, 0, 1, 0, 0, 1, 1};
    for (zp_anchor anchor = 0; anchor <= ZP_ANCHOR_BOTTOM_RIGHT; anchor++) {
        const zp_rect ink =
            ink_of((zp_label_desc){.text = "HHH\nH", .anchor = anchor, .offset = {30, 10}});
        assert_near(ink.x0 + across[anchor] * (ink.x1 - ink.x0), WIDTH / 2.0 + 30, 1);
        assert_near(ink.y0 + down[anchor] * (ink.y1 - ink.y0), HEIGHT / 2.0 - 10, 1);
    }
}

static void the_font_is_used_if_it_is_installed(void **state)
{
    (void)state;
    const zp_rect plain = ink_of((zp_label_desc){.text = "iiiiii"});
    const zp_rect mono = ink_of((zp_label_desc){.text = "iiiiii", .font = "DejaVu Sans Mono"});
    const zp_rect unknown = ink_of((zp_label_desc){.text = "iiiiii", .font = "No Such \xff"});
    const zp_rect bold = ink_of((zp_label_desc){.text = "iiiiii", .bold = true});
    const zp_rect italic = ink_of((zp_label_desc){.text = "iiiiii", .italic = true});
    assert_near(mono.x1 - mono.x0, 6 * 0.6 * FONT_SIZE, 8);
    assert_memory_equal(&unknown, &plain, sizeof plain);
    assert_true(bold.x1 > plain.x1 + 3 && italic.x1 > plain.x1 + 1);
}

static void write_covered_label(const char *keys)
{
    folder_write("a.json",
                 describe("{\"version\": 1, \"objects\": [{\"label\": \"HH\", \"at\": [0, 0, -1], "
                          "\"color\": \"#f00\", \"font_size\": 40, %s}, {\"polygon\": "
                          "[[-9,-9,0], [9,-9,0], [0,9,0]], \"color\": \"#fff\"}]}",
                          keys));
}

#define FROM_ABOVE "a.json --eye 0,0,5 --target 0,0,0 --up 0,1,0 --light none --size 200x100"

static void nothing_hides_a_label_that_is_on_top(void **state)
{
    (void)state;
    static const char *const ways[] = {"painter", "bsp",     "zbuffer",           "raycast",
                                       "cbuffer", "sbuffer", "zbuffer --textbook"};
    write_covered_label("\"on_top\": false");
    shell_ok("zpaint render " FROM_ABOVE " -o a.png");
    assert_int_equal(count_color_in_png("a.png", 0xffff0000), 0);

    write_covered_label("\"on_top\": true, \"anchor\": \"bottom-left\", \"offset\": [5, 9]");
    for (size_t i = 0; i < ZP_COUNT_OF(ways); i++) {
        shell_ok("zpaint render " FROM_ABOVE " -b %s -o a.png", ways[i]);
        assert_in_range(count_color_in_png("a.png", 0xffff0000), 300, 700);
        shell_ok("zpaint render " FROM_ABOVE " -b %s -o a.svg && rsvg-convert a.svg -o b.png",
                 ways[i]);
        assert_in_range(count_color_in_png("b.png", 0xffff0000), 300, 700);
    }
    write_covered_label("\"anchor\": \"middle\"");
    shell_fails(1, "objects[0].anchor: expected", "zpaint render a.json -o a.png");
}

/* The floor comes nearer down the picture, which is where the text goes. */
static void the_face_that_a_label_lies_on_does_not_hide_it(void **state)
{
    (void)state;
    size_t red[2];
    for (int on_top = 0; on_top < 2; on_top++) {
        folder_write("a.json",
                     describe("{\"version\": 1, \"objects\": [{\"polygon\": [[-9,-9,0], [9,-9,0], "
                              "[0,9,0]]}, {\"label\": \"HH\", \"at\": [0, 0, 0], \"on_top\": %s, "
                              "\"color\": \"#f00\", \"font_size\": 20, \"offset\": [0, -25]}]}",
                              on_top ? "true" : "false"));
        shell_ok("zpaint render a.json --eye 0,-5,3 --target 0,0,0 --size 200x100 -o a.png");
        red[on_top] = count_color_in_png("a.png", 0xffff0000);
    }
    assert_true(red[0] > 20);
    assert_int_equal(red[0], red[1]);
}

static void a_run_without_text_does_not_load_pango(void **state)
{
    (void)state;
    const char *count = "LD_DEBUG=files zpaint render demo:%s -o a.png 2>&1 | grep -c libpango";
    assert_string_equal(shell_run("%s", describe(count, "cards"))->out, "0\n");
    assert_string_not_equal(shell_run("%s", describe(count, "labels"))->out, "0\n");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hebrew_and_arabic_start_on_the_right),
        cmocka_unit_test(arabic_letters_are_joined),
        cmocka_unit_test(japanese_comes_from_another_font),
        test_in_folder(a_pdf_reader_finds_each_language_as_written),
        cmocka_unit_test(the_anchor_is_at_the_vertex_and_the_offset_moves_it),
        cmocka_unit_test(the_font_is_used_if_it_is_installed),
        test_in_folder(nothing_hides_a_label_that_is_on_top),
        test_in_folder(the_face_that_a_label_lies_on_does_not_hide_it),
        test_in_folder(a_run_without_text_does_not_load_pango),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
