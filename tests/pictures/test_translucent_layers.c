/* Translucent faces are blended in depth order at each pixel. */
#include "core/base/color.h"
#include "core/scene/scene.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static zp_scene *crossing_panes(void)
{
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, zp_color_rgba(1, 0, 0, 0.5));
    stage_ramp(scene, (zp_vec2){2, 1}, -0.5, zp_color_rgba(0, 0, 1, 0.5));
    return scene;
}

static void crossing_panes_blend_each_way_round(void **state)
{
    (void)state;
    zp_scene *scene = crossing_panes();
    zp_view_desc view = view_from_top(100, 60, 3);
    for (view.samples = 1; view.samples <= 16; view.samples *= 4)
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            for (int x = 10; x < 90; x++)
                expect_color(image, x, 30, x < 50 ? 0xff8040bf : 0xffbf4080, 2, v.name);
            assert_int_equal(wrong_pixels_of(v.renderer, &view), 0);
            zp_image_destroy(image);
        }
    zp_scene_destroy(scene);
}

static void panes_blended_out_of_order_count_as_wrong(void **state)
{
    (void)state;
    zp_scene *scene = crossing_panes();
    zp_view_desc view = view_from_top(100, 60, 3);
    for (version v = {.scene = scene, .only = "painter"}; next_version(&v);)
        assert_int_equal(wrong_pixels_of(v.renderer, &view), 40 * 40);

    view.naive_transparency = true;
    for (version v = {.scene = scene, .only = "zbuffer"}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        expect_color(image, 30, 30, 0xff8040bf, 2, v.name);
        expect_color(image, 70, 30, 0xffff8080, 2, v.name); /* the blue pane is lost */
        assert_int_equal(wrong_pixels_of(v.renderer, &view), 40 * 40);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

static void expect_blend_as_cast(const zp_scene *scene, const zp_view_desc *view, unsigned seed)
{
    enum { TOLERANCE = 4 }; /* each layer is rounded to bytes */
    ray_caster *caster = ray_caster_create(scene, view);
    uint32_t *expected = must_allocate(pixels_in(view), sizeof *expected);
    for (int y = 0; y < view->height; y++)
        for (int x = 0; x < view->width; x++)
            expected[y * view->width + x] = cast_color(scene, caster, x + 0.5, y + 0.5);

    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, view);
        const char *who = describe("seed %u, %s", seed, v.name);
        for (int i = 0; i < view->width * view->height; i++) {
            const int x = i % view->width, y = i / view->width;
            if (color_distance(pixel_at(image, x, y), expected[i]) > TOLERANCE &&
                ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.02))
                expect_color(image, x, y, expected[i], TOLERANCE, who);
        }
        if (wrong_pixels_of(v.renderer, view))
            fail_msg("%s: %zu wrong pixels", who, wrong_pixels_of(v.renderer, view));
        zp_image_destroy(image);
    }
    free(expected);
    ray_caster_destroy(caster);
}

static void random_panes_blend_as_rays_meet_them(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 18; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed, .translucent = true});
        const zp_view_desc view = random_view(seed);
        expect_blend_as_cast(scene, &view, seed);
        zp_scene_destroy(scene);
    }
}

static void hundreds_of_layers_are_all_blended_in_order(void **state)
{
    (void)state;
    enum { LAYERS = 307, STRIDE = 113 }; /* primes, so that the heights come shuffled */
    zp_scene *scene = stage_empty();
    for (int i = 0; i < LAYERS; i++) {
        const zp_vec3 lift = {0, 0, (double)(i * STRIDE % LAYERS) / LAYERS};
        zp_scene_set_placement(scene, zp_transform_translation(lift));
        stage_ramp(scene, (zp_vec2){1, 1}, 0.1,
                   (zp_palette_color((size_t)i) & 0xffffff) | 0x50000000);
    }
    const zp_view_desc view = view_from_top(20, 20, 2.5);
    expect_blend_as_cast(scene, &view, 0);

    zp_error error;
    const zp_target wanted = {.layers = zp_layers_create(20, 20, &error)};
    assert_ok(wanted.layers, error);
    for (version v = {.scene = scene}; next_version(&v);) {
        assert_ok(zp_renderer_draw(v.renderer, &view, &wanted, &error), error);
        uint32_t nearest_first[LAYERS];
        assert_int_equal(zp_layers_at(wanted.layers, 9, 9, nearest_first, LAYERS), LAYERS);
        for (uint32_t i = 0; i < LAYERS; i++)
            assert_int_equal(nearest_first[i] * STRIDE % LAYERS, LAYERS - 1 - i);
    }
    zp_layers_destroy(wanted.layers);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_panes_blend_each_way_round),
        cmocka_unit_test(panes_blended_out_of_order_count_as_wrong),
        cmocka_unit_test(random_panes_blend_as_rays_meet_them),
        cmocka_unit_test(hundreds_of_layers_are_all_blended_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
