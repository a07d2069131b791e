/* Outlines, edges and hidden edges have their own styles, in pixels as in paths. */
#include <math.h>

#include "support/strokes.h"

/* How much of a colour there is in a picture on white, in pixels. The others have none of its one
 * channel, so white is what all three have in common. */
static double amount_of(const zp_image *image, int shift)
{
    double sum = 0;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            const uint32_t pixel = pixel_at(image, x, y);
            const uint32_t white =
                ZP_MIN(ZP_MIN(pixel & 0xff, pixel >> 8 & 0xff), pixel >> 16 & 0xff);
            sum += ((pixel >> shift & 0xff) - white) / 255.0;
        }
    return sum;
}

static zp_view_desc styled(zp_view_desc view)
{
    view.samples = 16;
    view.edges = view.dash_hidden = true;
    view.edge_color = GREEN;
    view.line_width = 2;
    view.outline = (zp_line_style){RED, 4};
    view.hidden = (zp_line_style){BLUE, 1};
    return view;
}

/* `lengths` are those of the outlines, the other edges and the hidden ones. */
static void expect_ink(zp_image *image, const double lengths[3], const char *who)
{
    const double widths[] = {4, 2, 10.0 / 16};
    for (int i = 0; i < 3; i++) {
        const double amount = amount_of(image, 16 - 8 * i), expected = lengths[i] * widths[i];
        if (fabs(amount - expected) > 0.08 * expected + 4)
            fail_msg("%s: style %d covers %.0f pixels, not %.0f", who, i, amount, expected);
    }
    zp_image_destroy(image);
}

static void expect_ink_everywhere(const zp_scene *scene, const zp_view_desc *view,
                                  const double lengths[3])
{
    for (version v = {.scene = scene}; next_version(&v);)
        expect_ink(picture_of(v.renderer, view), lengths, v.name);
    for (int line_art = 0; line_art < 2; line_art++) {
        zp_view_desc own = *view;
        own.edges = !line_art;
        zp_drawing *drawing =
            drawing_of(scene, "bsp", &own, (zp_drawing_desc){.line_art = line_art});
        expect_ink(drawn_by_cairo(drawing, 1, CAIRO_ANTIALIAS_DEFAULT), lengths, "paths");
        zp_drawing_destroy(drawing);
    }
}

static void a_cube_has_six_outlines_three_edges_and_three_hidden(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1.3, 0.7}, WHITE);
    zp_view_desc view = styled(view_from_top(300, 300, 2));
    view.camera = (zp_camera){.from = ZP_FROM_ISO, .ortho_height = 2};
    const double three = 3 * sqrt(2.0 / 3) * 150;
    expect_ink_everywhere(scene, &view, (double[]){2 * three, three, three});
    zp_scene_destroy(scene);
}

static zp_scene *boxes_in_a_row(void)
{
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){-1.3, -1.3, -9}, (zp_vec3){1.3, 1.3, 0}, WHITE);
    for (int i = 1; i <= 4; i++)
        stage_box(scene, (zp_vec3){-0.803, -0.803, -2 * i}, (zp_vec3){0.803, 0.803, 1 - 2 * i},
                  WHITE);
    return scene;
}

static void coincident_hidden_edges_share_their_dashes_and_spare_visible_ones(void **state)
{
    (void)state;
    zp_scene *scene = boxes_in_a_row();
    const zp_view_desc view = styled(view_from_top(300, 300, 3));
    expect_ink_everywhere(scene, &view, (double[]){4 * 260, 0, 4 * 160.6});
    zp_scene_destroy(scene);
}

static void they_do_with_one_sample_and_one_colour_too(void **state)
{
    (void)state;
    zp_scene *scene = boxes_in_a_row();
    zp_view_desc view = view_from_top(300, 300, 3);
    view.edges = view.dash_hidden = true;
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        const zp_image inside = {240, 240, image->stride, &image->pixels[30 * image->stride + 30]};
        assert_near((double)(240 * 240UL - count_color(&inside, WHITE)), 4 * 160.6 * 10 / 16, 8);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_has_six_outlines_three_edges_and_three_hidden),
        cmocka_unit_test(coincident_hidden_edges_share_their_dashes_and_spare_visible_ones),
        cmocka_unit_test(they_do_with_one_sample_and_one_colour_too),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
