/* Sheets of several standard views. */
#include <math.h>

#include "core/base/vec2.h"
#include "support/drawings.h"

/* Each pair of a 4 x 2 x 1 box's sides has its own colour. */
static void write_box(void)
{
    folder_write(
        "box.json",
        "{\"version\": 1, \"light\": \"none\", \"camera\": {\"eye\": [9, 9, 9], \"up\": [0, 0, 1]},"
        "\"objects\": [{\"mesh\": [[0,0,0], [4,0,0], [4,2,0], [0,2,0], [0,0,1], [4,0,1], [4,2,1], "
        "[0,2,1]],"
        "\"faces\": [[0,1,5,4], [2,3,7,6], [4,5,6,7], [3,2,1,0], [1,2,6,5], [3,0,4,7]],"
        "\"face_colors\": [\"#f00\", \"#f00\", \"#0f0\", \"#0f0\", \"#00f\", \"#00f\"]}]}");
}

static zp_extent extent_of_color(const zp_image *image, zp_color color)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (pixel_at(image, x, y) == color)
                zp_extent_include(&extent, (zp_vec2){x, y});
    return extent;
}

static void expect_three_views(const char *path, double scale, bool first_angle)
{
    zp_image *image = folder_read_png(path);
    const zp_extent front = extent_of_color(image, RED), top = extent_of_color(image, GREEN),
                    right = extent_of_color(image, BLUE);
    if (scale == 0)
        scale = (front.high.x - front.low.x + 1) / 4;
    assert_true(scale > 40);
    assert_near(front.high.x - front.low.x + 1, 4 * scale, 2);
    assert_near(front.high.y - front.low.y + 1, scale, 2);
    assert_near(top.high.y - top.low.y + 1, 2 * scale, 2);
    assert_near(right.high.x - right.low.x + 1, 2 * scale, 2);
    assert_true(top.low.x == front.low.x && top.high.x == front.high.x);
    assert_true(right.low.y == front.low.y && right.high.y == front.high.y);
    assert_true(first_angle ? top.low.y > front.high.y : top.high.y < front.low.y);
    assert_true(first_angle ? right.high.x < front.low.x : right.low.x > front.high.x);
    zp_image_destroy(image);
}

static void views_line_up_at_one_scale_in_pixels_and_in_paths(void **state)
{
    (void)state;
    write_box();
#define SHEET "zpaint render box.json --from front,top,right --size 501x333 "
    shell_ok(SHEET "-o a.png && " SHEET "--first-angle -o b.png && " SHEET "--ortho 6.66 -o c.png");
    shell_ok(SHEET "-o d.svg && rsvg-convert d.svg -o d.png");
    expect_three_views("a.png", 0, false);
    expect_three_views("b.png", 0, true);
    expect_three_views("c.png", 50, false);
    expect_three_views("d.png", 0, false);
}

static void no_two_of_seven_views_overlap(void **state)
{
    (void)state;
    write_box();
    json_t *result =
        shell_json("zpaint render box.json --from iso,front,back,left,right,top,bottom "
                   "--line-art --crop -o a.pdf --json");
    const json_t *views = json_object_get(result, "views");
    zp_extent areas[7];
    assert_int_equal(json_array_size(views), 7);
    for (size_t i = 0; i < 7; i++) {
        const json_t *view = json_array_get(views, i);
        const zp_vec2 corner = {json_number_at(view, "x"), json_number_at(view, "y")};
        areas[i] = (zp_extent){corner,
                               {corner.x + json_number_at(view, "width") - 1,
                                corner.y + json_number_at(view, "height") - 1}};
        assert_true(corner.x >= 0 && corner.y >= 0 && areas[i].high.x < 1280 &&
                    areas[i].high.y < 720);
        assert_near(json_number_at(view, "ortho") / json_number_at(view, "height"),
                    json_number_at(result, "views.0.ortho") /
                        json_number_at(result, "views.0.height"),
                    1e-12);
        for (size_t k = 0; k < i; k++)
            assert_false(zp_extents_meet(&areas[i], &areas[k]));
    }
    assert_int_equal(json_number_at(result, "paths"), 7);
    json_decref(result);
}

static void printed_options_redraw_a_sheet(void **state)
{
    (void)state;
    json_t *result =
        shell_json("zpaint render demo:cross --from top,iso --first-angle --rotate 0,0,30 "
                   "--up 0,1,0 --size 60x40mm --line-art --outline-width 2 -o a.svg --json");
    shell_ok("zpaint render demo:cross %s -o b.svg && cmp a.svg b.svg",
             json_string_value(json_object_get(json_object_get(result, "view"), "options")));
    json_decref(result);
}

static void what_a_sheet_cannot_do_is_refused(void **state)
{
    (void)state;
    write_box();
    shell_fails(2, "for one view", SHEET "--zoom 2 -o a.png");
    shell_fails(2, "turntable", SHEET "-o a.gif");
    shell_fails(2, "scene units high", SHEET "--ortho 1 -o a.png");
    shell_fails(2, "too few", "zpaint render box.json --from front,right,back --size 2x2 -o a.png");
    shell_fails(2, "named twice", "zpaint render box.json --from top,top -o a.png");
    shell_fails(2, "needs a list", "zpaint render box.json --from top --first-angle -o a.png");
    shell_fails(2, "takes one view", "zpaint compare box.json --from top,front");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(views_line_up_at_one_scale_in_pixels_and_in_paths),
        test_in_folder(no_two_of_seven_views_overlap),
        test_in_folder(printed_options_redraw_a_sheet),
        test_in_folder(what_a_sheet_cannot_do_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
