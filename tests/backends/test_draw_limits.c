/* Stopping a back end part of the way through a frame. */
#include "support/pictures.h"

enum { SIDE = 40, PIXELS = SIDE * SIDE, CENTER = SIDE / 2 * SIDE + SIDE / 2, CARDS = 3 };

static const zp_color colors[CARDS] = {0xffff0000, 0xff00ff00, 0xff0000ff};
static const zp_view_desc from_above = {.width = SIDE,
                                        .height = SIDE,
                                        .camera = {.eye = {0, 0, 9}, .ortho_height = 4},
                                        .light = {.mode = ZP_UNLIT}};

/* In the middle, at the top, and at the bottom of a pile. */
static zp_scene *three_cards(void)
{
    static const double heights[CARDS] = {0, 1, -1};
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);
    assert_ok(scene, error);
    for (size_t i = 0; i < CARDS; i++) {
        const double z = heights[i];
        const zp_vec3 corners[] = {{-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z}};
        assert_ok(zp_scene_add_polygon(scene, corners, 4, colors[i], &error), error);
    }
    return scene;
}

static void expect_steps(const char *backend, const uint32_t taken[CARDS],
                         const uint32_t shown[CARDS])
{
    zp_scene *scene = three_cards();
    zp_view_desc view = from_above;
    view.edges = true;
    for (version v = {.scene = scene, .choice = ALL_BACKENDS, .only = backend}; next_version(&v);)
        for (size_t count = 0; count <= CARDS; count++) {
            uint32_t pixels[PIXELS], polygons[PIXELS];
            zp_image image = {SIDE, SIDE, SIDE, pixels};
            zp_draw_limit limit = {.after = count};
            const zp_target target = {.image = &image, .polygons = polygons, .limit = &limit};
            zp_error error;
            assert_ok(zp_renderer_draw(v.renderer, &view, &target, &error), error);
            assert_int_equal(limit.total, CARDS);
            assert_int_equal(limit.last_polygon, count ? taken[count - 1] : ZP_NONE);
            assert_int_equal(polygons[CENTER], count ? shown[count - 1] : ZP_NONE);
            assert_int_equal(pixels[CENTER], count ? colors[shown[count - 1]] : 0xffffffff);
        }
    zp_scene_destroy(scene);
}

static void each_back_end_stops_in_its_own_order(void **state)
{
    (void)state;
    expect_steps("painter", (uint32_t[]){2, 0, 1}, (uint32_t[]){2, 0, 1});
    expect_steps("bsp", (uint32_t[]){2, 0, 1}, (uint32_t[]){2, 0, 1});
    expect_steps("zbuffer", (uint32_t[]){0, 1, 2}, (uint32_t[]){0, 1, 1});
    expect_steps("sbuffer", (uint32_t[]){0, 1, 2}, (uint32_t[]){0, 1, 1});
    expect_steps("raycast", (uint32_t[]){0, 1, 2}, (uint32_t[]){0, 1, 1});
    expect_steps("cbuffer", (uint32_t[]){1, 0, 2}, (uint32_t[]){1, 1, 1});
}

static void the_last_outline_is_in_pixels(void **state)
{
    (void)state;
    zp_scene *scene = three_cards();
    zp_renderer *renderer = renderer_for(scene, "painter", false);
    uint32_t pixels[PIXELS];
    zp_image image = {SIDE, SIDE, SIDE, pixels};
    for (int with_image = 0; with_image < 2; with_image++) {
        zp_draw_limit limit = {.after = SIZE_MAX};
        const zp_target target = {.image = with_image ? &image : NULL, .limit = &limit};
        zp_error error;
        assert_ok(zp_renderer_draw(renderer, &from_above, &target, &error), error);
        assert_int_equal(limit.total, CARDS);
        assert_int_equal(limit.corner_count, 4);
        assert_near(limit.corners[0].x, 10, 1e-9);
        assert_near(limit.corners[0].y, 30, 1e-9);
    }
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_back_end_stops_in_its_own_order),
        cmocka_unit_test(the_last_outline_is_in_pixels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
