/* Labels and points have a size in pixels, and a fitted view has room for it. */
#include "core/base/random.h"
#include "present/write/raster.h"
#include "support/pictures.h"

/* What is drawn of `scene`; only its size is of use. */
static zp_image drawn_part(const zp_scene *scene, const zp_view_desc *view, bool *touches_border)
{
    zp_renderer *renderer = renderer_for(scene, "zbuffer", false);
    zp_image *image = picture_of(renderer, view);
    const zp_image inside = {image->width - 2, image->height - 2, image->stride,
                             image->pixels + image->stride + 1};
    *touches_border = count_color(image, WHITE) - count_color(&inside, WHITE) !=
                      2 * (size_t)(image->width + inside.height);
    zp_image drawn = zp_image_crop(image, WHITE);
    drawn.pixels = NULL;
    zp_image_destroy(image);
    zp_renderer_destroy(renderer);
    return drawn;
}

static void fitted_view_holds_whole_labels_and_points(void **state)
{
    (void)state;
    zp_random random = {7};
    for (int i = 0; i < 12; i++) {
        zp_scene *scene = stage_empty();
        zp_error error;
        stage_box(scene, (zp_vec3){-0.2, -0.2, -0.2}, (zp_vec3){0.2, 0.2, 0.2}, GREEN);
        for (int mark = 0; mark < 3; mark++) {
            const zp_vec3 at = zp_random_direction(&random);
            const uint32_t vertex = stage_vertices(scene, (zp_vec3[]){at, zp_scale(at, -1)}, 2);
            assert_ok(zp_scene_add_label(scene, vertex, "a long label", BLACK, 18, &error), error);
            assert_ok(zp_scene_add_point(scene, vertex + 1, RED, 40, &error), error);
        }
        const zp_view_desc view = {.width = i % 3 ? 200 : 300,
                                   .height = i % 3 ? 300 : 160,
                                   .samples = 1,
                                   .camera.projection = i % 2 ? ZP_PARALLEL : ZP_PERSPECTIVE};
        bool touches_border;
        const zp_image drawn = drawn_part(scene, &view, &touches_border);
        if (touches_border || (drawn.width < 0.9 * view.width && drawn.height < 0.9 * view.height))
            fail_msg("view %d: %dx%d pixels are drawn", i, drawn.width, drawn.height);
        zp_scene_destroy(scene);
    }
}

static zp_image drawn_label(const char *text)
{
    zp_scene *scene = stage_empty();
    zp_error error;
    const uint32_t origin = stage_vertices(scene, &(zp_vec3){0, 0, 0}, 1);
    assert_ok(zp_scene_add_label(scene, origin, text, BLACK, 20, &error), error);
    bool touches_border;
    const zp_image drawn =
        drawn_part(scene, &(zp_view_desc){.width = 200, .height = 120}, &touches_border);
    assert_false(touches_border);
    zp_scene_destroy(scene);
    return drawn;
}

static void line_breaks_in_a_label_start_new_lines(void **state)
{
    (void)state;
    const zp_image one = drawn_label("HHHH"), three = drawn_label("HH\nHHHH\r\nH");
    assert_int_equal(three.width, one.width);
    assert_in_range(three.height - one.height, 47, 49);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(fitted_view_holds_whole_labels_and_points),
        cmocka_unit_test(line_breaks_in_a_label_start_new_lines),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
