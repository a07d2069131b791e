/* Small scenes of the kinds that renderers are known to draw wrongly. z is up. */
#include <pthread.h>

#include "core/base/random.h"
#include "core/scene/scene.h"
#include "support/pictures.h"

static void expect_color_at_point(const zp_scene *scene, const zp_view_desc *view, zp_vec3 point,
                                  zp_color color)
{
    ray_caster *caster = ray_caster_create(scene, view);
    const zp_vec2 at = ray_caster_project(caster, point);
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, view);
        expect_color(image, at.x, at.y, color, 0, v.name);
        zp_image_destroy(image);
    }
    ray_caster_destroy(caster);
}

static void expect_painter_errors(const zp_scene *scene, const zp_view_desc *view, size_t fewest,
                                  size_t most)
{
    for (version v = {.scene = scene, .only = "painter"}; next_version(&v);)
        assert_in_range(wrong_pixels_of(v.renderer, view), fewest, most);
}

static void expect_area(const zp_scene *scene, const zp_view_desc *view, zp_color color,
                        size_t area)
{
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, view);
        if (count_color(image, color) != area)
            fail_msg("%s: %zu pixels of %08x, not %zu", v.name, count_color(image, color), color,
                     area);
        zp_image_destroy(image);
    }
}

static void crossing_surfaces_each_win_half(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0.5, RED);
    stage_ramp(scene, (zp_vec2){2, 1}, -0.5, BLUE);
    const zp_view_desc view = view_from_top(100, 60, 3);
    const size_t half = 1600; /* 40 x 40 pixels */
    expect_area(scene, &view, RED, half);
    expect_area(scene, &view, BLUE, half);
    expect_color_at_point(scene, &view, (zp_vec3){1, 0, 0}, RED);
    expect_painter_errors(scene, &view, half, half);
    zp_scene_destroy(scene);
}

static void each_strip_of_a_cycle_covers_the_next(void **state)
{
    (void)state;
    static const zp_color colors[] = {RED, GREEN, BLUE};
    zp_scene *scene = stage_empty();
    zp_vec3 crossings[3];
    for (int i = 0; i < 3; i++) {
        const zp_transform turn = zp_transform_rotation((zp_vec3){0, 0, 1}, 120 * i);
        zp_scene_set_placement(scene, turn);
        STAGE_POLYGON(scene, colors[i], {-3, -1.3, -0.5}, {3, -1.3, 0.5}, {3, -0.7, 0.5},
                      {-3, -0.7, -0.5});
        crossings[i] = zp_transform_point(&turn, (zp_vec3){sqrt(3), -1, 0});
    }
    zp_view_desc view = view_from_top(140, 140, 7);
    for (int i = 0; i < 3; i++)
        expect_color_at_point(scene, &view, crossings[i], colors[i]);
    expect_nearest_polygons(scene, &view, "cycle");

    const double overlap = 12 * 12 / sin(M_PI / 3); /* in pixels; one or two of three go wrong */
    for (int key = ZP_SORT_AVERAGE; key <= ZP_SORT_NONE; key++) {
        view.sort_key = (zp_sort_key)key;
        expect_painter_errors(scene, &view, (size_t)(0.9 * overlap), (size_t)(2.2 * overlap));
    }
    zp_scene_destroy(scene);
}

static void long_box_stays_before_a_small_one(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){-6, 0, 0}, (zp_vec3){6, 1, 1}, RED);
    stage_box(scene, (zp_vec3){3, 1.5, 0}, (zp_vec3){4, 2.5, 1}, BLUE);
    const zp_view_desc view =
        view_from_eye(160, 120, (zp_vec3){10, -7, 4}, (zp_vec3){3, 1, 0.5}, 30);
    expect_color_at_point(scene, &view, (zp_vec3){3.5, 1.5, 0.3}, RED);
    expect_color_at_point(scene, &view, (zp_vec3){3.5, 2, 1}, BLUE);
    expect_nearest_polygons(scene, &view, "boxes");
    expect_painter_errors(scene, &view, 100, 1000);
    zp_scene_destroy(scene);
}

/* As an exporter writes it: turned, and then rounded to six decimals. */
static void add_exported_rectangle(zp_scene *scene, const zp_transform *turn, zp_box rectangle,
                                   zp_color color)
{
    static const int order[] = {0, 1, 3, 2};
    zp_vec3 corners[4];
    for (int i = 0; i < 4; i++)
        corners[i] = zp_transform_point(turn, zp_box_corner(&rectangle, order[i]));
    stage_rounded(scene, corners, 4, (zp_rounding){.step = {1e-6, 1e-6, 1e-6}}, color);
}

static void expect_whole_card_on_floor(double height, zp_transform turn)
{
    const zp_box floor = {{-4, -4, 0}, {4, 4, 0}}, card = {{-0.5, 2, height}, {0.5, 3, height}};
    zp_view_desc view = view_from_eye(240, 180, zp_transform_point(&turn, (zp_vec3){0, -9, 6}),
                                      zp_transform_point(&turn, (zp_vec3){0, 1, 0}), 30);
    view.camera.up = zp_transform_direction(&turn, view.camera.up);

    zp_scene *alone = stage_empty();
    add_exported_rectangle(alone, &turn, card, RED);
    ray_caster *caster = ray_caster_create(alone, &view);
    zp_scene *scene = stage_empty();
    add_exported_rectangle(scene, &turn, floor, GREY);
    add_exported_rectangle(scene, &turn, card, RED);

    uint32_t *on_card = ray_caster_polygons(caster);
    const size_t area = count_equal(on_card, pixels_in(&view), 0);
    assert_true(area > 250);
    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        for (int i = 0; i < view.width * view.height; i++) {
            const int x = i % view.width, y = i / view.width;
            if (on_card[i] == 0 && !ray_caster_allows(caster, x, y, ZP_NONE))
                expect_color(image, x, y, RED, 0, v.name);
        }
        assert_int_equal(wrong_pixels_of(v.renderer, &view), 0);
        zp_image_destroy(image);
    }
    expect_painter_errors(scene, &view, area - 4, area + 4);
    free(on_card);
    ray_caster_destroy(caster);
    zp_scene_destroy(alone);
    zp_scene_destroy(scene);
}

static void card_over_a_floor_is_fully_visible(void **state)
{
    (void)state;
    expect_whole_card_on_floor(0.2, zp_transform_identity());
}

static void decal_has_no_speckle_at_any_tilt(void **state)
{
    (void)state;
    expect_whole_card_on_floor(0, zp_transform_identity());
    expect_whole_card_on_floor(0, zp_transform_rotation((zp_vec3){1, 2, 3}, 41));
    zp_random random = {1};
    for (int i = 0; i < 10; i++)
        expect_whole_card_on_floor(0, zp_transform_rotation_xyz(zp_random_point(&random, 180)));
}

static void *prepare_tree(void *scene)
{
    return zp_renderer_create(scene, &(zp_renderer_desc){zp_backend_named("bsp"), .threads = 1},
                              NULL);
}

/* No face's plane divides a convex mesh, so those planes alone would make the tree a list. */
static void convex_mesh_makes_a_shallow_tree_on_a_small_stack(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_sphere(scene, 256, 128, RED);

    pthread_attr_t small_stack;
    pthread_t thread;
    void *renderer = NULL;
    assert_int_equal(pthread_attr_init(&small_stack), 0);
    assert_int_equal(pthread_attr_setstacksize(&small_stack, (size_t)256 << 10), 0);
    assert_int_equal(pthread_create(&thread, &small_stack, prepare_tree, scene), 0);
    assert_int_equal(pthread_join(thread, &renderer), 0);
    pthread_attr_destroy(&small_stack);
    assert_non_null(renderer);

    /* Building takes about fragments x depth steps. */
    const zp_build_stats stats = zp_renderer_stats(renderer);
    assert_in_range(stats.fragments, 256 * 128, 2 * 256 * 128);
    assert_in_range(stats.tree_depth, 1, 200);
    const zp_view_desc view = view_from_eye(160, 120, (zp_vec3){3, 2, 2}, (zp_vec3){0, 0, 0}, 30);
    assert_int_equal(wrong_pixels_of(renderer, &view), 0);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

static void floor_under_the_eye_reaches_from_the_bottom_to_its_far_edge(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){50, 50}, 0, RED);
    zp_view_desc view = view_from_eye(100, 400, (zp_vec3){0, 0, 1.7}, (zp_vec3){0, 1, 1.7}, 60);
    view.camera.near = 0.1;
    /* The far edge is 0.059 of the half height below the middle, which is 11.8 rows. */
    expect_area(scene, &view, RED, (size_t)100 * (200 - 12));
    expect_color_at_point(scene, &view, (zp_vec3){0, 3, 0}, RED);
    zp_scene_destroy(scene);
}

static zp_scene *house_with_sign(zp_vec3 place, zp_view_desc *view)
{
    zp_scene *scene = stage_empty();
    zp_scene_set_placement(scene, zp_transform_translation(place));
    STAGE_POLYGON(scene, RED, {3, 10.2, 6}, {3, 10.2, 8}, {7, 10.2, 8}, {7, 10.2, 6});
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){10, 10, 10}, GREY);
    *view = view_from_eye(160, 120, zp_add(place, (zp_vec3){19, 33, 14}),
                          zp_add(place, (zp_vec3){5, 5, 5}), 35);
    return scene;
}

static void map_coordinates_give_the_same_picture(void **state)
{
    (void)state;
    zp_view_desc origin_view, map_view;
    zp_scene *at_origin = house_with_sign((zp_vec3){0, 0, 0}, &origin_view);
    zp_scene *on_map = house_with_sign((zp_vec3){500000, 5400000, 0}, &map_view);
    expect_color_at_point(on_map, &map_view, (zp_vec3){500005, 5400010.2, 7}, RED);
    origin_view.samples = map_view.samples = 16;
    origin_view.light.mode = map_view.light.mode = ZP_LIT;
    for (version v = {.scene = on_map, .choice = ALL_BACKENDS}; next_version(&v);) {
        zp_renderer *twin = renderer_for(at_origin, v.backend->name, v.textbook);
        zp_image *expected = picture_of(twin, &origin_view),
                 *image = picture_of(v.renderer, &map_view);
        assert_int_equal(count_pixels_apart(expected, image, 0), 0);
        zp_image_destroy(expected);
        zp_image_destroy(image);
        zp_renderer_destroy(twin);
    }
    zp_scene_destroy(at_origin);
    zp_scene_destroy(on_map);
}

static void notch_of_a_concave_face_is_empty(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {0, 0, 0}, {3, 0, 0}, {3, 3, 0}, {2, 3, 0}, {2, 1, 0}, {1, 1, 0},
                  {1, 3, 0}, {0, 3, 0}, {0, 0, 0});
    const zp_view_desc view = view_from_top(80, 80, 8);
    expect_area(scene, &view, RED, 700);
    expect_color_at_point(scene, &view, (zp_vec3){1.5, 2, 0}, WHITE);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_surfaces_each_win_half),
        cmocka_unit_test(each_strip_of_a_cycle_covers_the_next),
        cmocka_unit_test(long_box_stays_before_a_small_one),
        cmocka_unit_test(card_over_a_floor_is_fully_visible),
        cmocka_unit_test(decal_has_no_speckle_at_any_tilt),
        cmocka_unit_test(convex_mesh_makes_a_shallow_tree_on_a_small_stack),
        cmocka_unit_test(floor_under_the_eye_reaches_from_the_bottom_to_its_far_edge),
        cmocka_unit_test(map_coordinates_give_the_same_picture),
        cmocka_unit_test(notch_of_a_concave_face_is_empty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
