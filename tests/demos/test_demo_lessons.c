/* Each demo shows what its lesson says. */
#include "core/demos/demos.h"
#include "core/scene/scene.h"
#include "support/pictures.h"

static const zp_view_desc small_view = {.width = 200, .height = 150, .samples = 1};

static size_t wrong_pixels_in(const zp_scene *scene, const char *backend, const zp_view_desc *view)
{
    zp_renderer *renderer = renderer_for(scene, backend, false);
    const size_t wrong = wrong_pixels_of(renderer, view);
    zp_renderer_destroy(renderer);
    return wrong;
}

static void exact_back_ends_make_no_mistake_in_any_demo(void **state)
{
    (void)state;
    const zp_demo_info *demo;
    for (size_t i = 0; (demo = zp_demo_at(i)); i++) {
        zp_scene *scene = stage_source(describe("demo:%s", demo->name));
        for (version v = {.scene = scene}; next_version(&v);) {
            if (scene->hints.depth_bits && v.backend == zp_backend_named("zbuffer"))
                continue;
            const size_t wrong = wrong_pixels_of(v.renderer, &small_view);
            if (wrong)
                fail_msg("%s, %s: %zu wrong pixels", demo->name, v.name, wrong);
        }
        zp_scene_destroy(scene);
    }
}

static void demos_match_the_ray_caster(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:planes",   "demo:decal",       "demo:floor-plan",
                                          "demo:city:400", "demo:spheres:400", "demo:layers"};
    const zp_view_desc view = {.width = 96, .height = 72, .samples = 1};
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++) {
        zp_scene *scene = stage_source(sources[i]);
        expect_nearest_polygons(scene, &view, sources[i]);
        zp_scene_destroy(scene);
    }
}

static void painter_fails_plainly_where_a_demo_says_so(void **state)
{
    (void)state;
    static const char *const names[] = {"cross",    "cycle", "planes",  "wrong-key",
                                        "decal",    "glass", "spheres", "city",
                                        "surfaces", "soup",  "layers"};
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++) {
        zp_scene *scene = stage_source(describe("demo:%s", names[i]));
        const size_t wrong = wrong_pixels_in(scene, "painter", &small_view);
        if (wrong < 100)
            fail_msg("%s: only %zu wrong pixels", names[i], wrong);
        zp_scene_destroy(scene);
    }
}

static void cards_need_sorting_and_nothing_more(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cards");
    zp_view_desc view = small_view;
    assert_int_equal(wrong_pixels_in(scene, "painter", &view), 0);
    view.sort_key = ZP_SORT_NONE;
    assert_true(wrong_pixels_in(scene, "painter", &view) > 500);
    zp_scene_destroy(scene);
}

static void floor_plan_makes_a_small_tree_with_a_cut_or_two(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:floor-plan");
    const size_t walls = zp_scene_get_info(scene).polygons;
    for (version v = {.scene = scene, .only = "bsp"}; next_version(&v);)
        assert_in_range(zp_renderer_stats(v.renderer).fragments, walls + 1, walls + 2);
    zp_scene_destroy(scene);
}

static void few_depth_bits_bring_z_fighting_back(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:z-fight");
    zp_scene_hints hints = scene->hints;
    hints.depth_bits = 0;
    scene->hints = hints;
    for (version v = {.scene = scene, .only = "zbuffer"}; next_version(&v);) {
        zp_view_desc view = small_view;
        view.camera.near = 1e-9;
        assert_int_equal(wrong_pixels_of(v.renderer, &view), 0);
        uint32_t *shown = polygons_shown(v.renderer, &view);
        const size_t poster = count_equal(shown, pixels_in(&view), 0);
        free(shown);

        view.depth_bits = 16;
        view.camera.near = hints.camera.near;
        assert_in_range(wrong_pixels_of(v.renderer, &view), poster / 5, poster * 4 / 5);
        view.camera.near = 1; /* the usual cure */
        assert_int_equal(wrong_pixels_of(v.renderer, &view), 0);
    }
    zp_scene_destroy(scene);
}

/* Only faces that look away from the eye catch this light. */
static void sphere_lit_from_behind_is_black_in_the_right_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:sphere");
    zp_view_desc view = small_view;
    view.light = (zp_light){ZP_LIT, {0, 0, -1}, .has_ambient = true, .one_sided = true};
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        assert_true(count_color(image, BLACK) > pixels_in(&view) / 4);
        assert_int_equal(count_color(image, BLACK) + count_color(image, WHITE), pixels_in(&view));
        zp_image_destroy(image);
    }
    view.sort_key = ZP_SORT_NONE;
    for (version v = {.scene = scene, .only = "painter"}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        const size_t lit = pixels_in(&view) - count_color(image, BLACK) - count_color(image, WHITE);
        assert_true(lit > pixels_in(&view) / 10);
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(exact_back_ends_make_no_mistake_in_any_demo),
        cmocka_unit_test(demos_match_the_ray_caster),
        cmocka_unit_test(painter_fails_plainly_where_a_demo_says_so),
        cmocka_unit_test(cards_need_sorting_and_nothing_more),
        cmocka_unit_test(floor_plan_makes_a_small_tree_with_a_cut_or_two),
        cmocka_unit_test(few_depth_bits_bring_z_fighting_back),
        cmocka_unit_test(sphere_lit_from_behind_is_black_in_the_right_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
