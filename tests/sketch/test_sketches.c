/* Cairo drawing with depth, against the same shapes as polygons and against arithmetic. */
#include "core/base/color.h"
#include "core/base/context.h"
#include "core/base/random.h"
#include "present/figure/text.h"
#include "support/pictures.h"
#include "support/shell.h"

static bool paint_all(cairo_t *cr, const void *color, zp_error *error)
{
    zp_set_color(cr, *(const zp_color *)color);
    cairo_paint(cr);
    return zp_cairo_check(cr, error);
}

static const zp_color red = RED, blue = BLUE, black = BLACK, half_red = 0x80ff0000;

/* From -reach to reach in x and y, reading rightly from above. */
static zp_sketch_plane level_plane(double reach, double z)
{
    return (zp_sketch_plane){{-reach, reach, z}, {1, 0, 0}, {0, -1, 0}, 2 * reach, 2 * reach};
}

static zp_image *render(const zp_scene *scene, const zp_view_desc *view, const zp_sketch *sketches,
                        size_t count)
{
    zp_error error;
    zp_image *image = zp_render_with_sketches(scene, view, sketches, count, &error);
    assert_ok(image, error);
    return image;
}

static size_t pixels_apart(zp_image *a, zp_image *b, int tolerance)
{
    const size_t count = count_pixels_apart(a, b, tolerance);
    zp_image_destroy(a);
    zp_image_destroy(b);
    return count;
}

enum { BOARD_SIDE = 40, FIELD_SIDE = 4 };

static bool is_dark_field(int column, int row)
{
    return (column + 2 * row) % 3 == 0; /* unlike its mirror image */
}

static bool paint_board(cairo_t *cr, const void *unused, zp_error *error)
{
    (void)unused;
    for (int row = 0; row < BOARD_SIDE / FIELD_SIDE; row++)
        for (int column = 0; column < BOARD_SIDE / FIELD_SIDE; column++)
            if (is_dark_field(column, row))
                cairo_rectangle(cr, column * FIELD_SIDE, row * FIELD_SIDE, FIELD_SIDE, FIELD_SIDE);
    cairo_fill(cr);
    return zp_cairo_check(cr, error);
}

static void stage_board(zp_scene *scene)
{
    for (int row = 0; row < BOARD_SIDE / FIELD_SIDE; row++) {
        for (int column = 0; column < BOARD_SIDE / FIELD_SIDE; column++) {
            const double x = column * FIELD_SIDE - BOARD_SIDE / 2.0, side = FIELD_SIDE;
            const double y = BOARD_SIDE / 2.0 - row * FIELD_SIDE;
            if (is_dark_field(column, row))
                STAGE_POLYGON(scene, BLACK, {x, y, 0}, {x, y - side, 0}, {x + side, y - side, 0},
                              {x + side, y, 0});
        }
    }
}

static void a_plane_in_perspective_matches_the_same_polygons(void **state)
{
    (void)state;
    zp_scene *bare = stage_empty(), *modelled = stage_empty();
    stage_box(bare, (zp_vec3){-2, -1, -1}, (zp_vec3){1, 2, 2}, RED);
    stage_box(modelled, (zp_vec3){-2, -1, -1}, (zp_vec3){1, 2, 2}, RED);
    stage_board(modelled);
    const zp_sketch board = {.paint = paint_board, .plane = level_plane(BOARD_SIDE / 2.0, 0)};

    for (unsigned seed = 1; seed <= 10; seed++) {
        /* Most eyes are low over or under the board, so that it runs behind them. */
        zp_random random = {seed};
        zp_vec3 eye = zp_scale(zp_random_direction(&random), 15);
        eye.z *= seed % 3 ? 0.1 : 1;
        zp_view_desc view = view_from_eye(150, 90, eye, (zp_vec3){0, 0, 0}, 70);
        view.samples = 16;
        view.camera.up = zp_random_direction(&random);
        view.camera.far = seed % 2 ? 0 : 22;
        if (seed % 5 == 0) {
            view.camera.fov = 0;
            view.camera.projection = ZP_PARALLEL;
            view.camera.ortho_height = 30;
        }
        /* An edge's pixels may be a row of samples apart, a quarter of their colour. */
        const size_t apart =
            pixels_apart(render(bare, &view, &board, 1), render(modelled, &view, NULL, 0), 64);
        if (apart > 0)
            fail_msg("seed %u: %zu pixels differ", seed, apart);
    }
    zp_scene_destroy(bare);
    zp_scene_destroy(modelled);
}

static double ten_away(double x, double y, const void *unused)
{
    (void)x, (void)y, (void)unused;
    return 10;
}

static zp_view_desc view_from_ten_above(int width, int height, double ortho_height)
{
    zp_view_desc view = view_from_top(width, height, ortho_height);
    view.camera.eye = (zp_vec3){0, 0, 10};
    view.camera.has_eye = view.camera.has_target = true;
    view.samples = 16;
    return view;
}

static void depth_is_tested_at_every_sample(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){3, 3}, 0.5, BLUE);
    /* With an odd width, they cross in the middle of a pixel. */
    const zp_view_desc view = view_from_ten_above(81, 40, 2);
    const zp_sketch sketches[] = {{paint_all, &red, level_plane(3, 0), NULL},
                                  {.paint = paint_all, .user = &red, .depth = ten_away}};
    for (size_t i = 0; i < ZP_COUNT_OF(sketches); i++) {
        zp_image *image = render(scene, &view, &sketches[i], 1);
        assert_int_equal(count_color(image, RED), 40 * 40);
        assert_int_equal(count_color(image, BLUE), 40 * 40);
        expect_color(image, 10, 20, RED, 0, "above the ramp");
        expect_color(image, 40, 20, 0xff800080, 1, "the crossing");
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

static zp_vec3 to_six_decimals(zp_vec3 point)
{
    return (zp_vec3){round(point.x * 1e6) / 1e6, round(point.y * 1e6) / 1e6,
                     round(point.z * 1e6) / 1e6};
}

static zp_sketch_plane turned_plane(const zp_transform *turn, double reach)
{
    const zp_sketch_plane flat = level_plane(reach, 0);
    return (zp_sketch_plane){to_six_decimals(zp_transform_point(turn, flat.origin)),
                             to_six_decimals(zp_transform_direction(turn, flat.right)),
                             to_six_decimals(zp_transform_direction(turn, flat.down)), flat.width,
                             flat.height};
}

static void sketches_on_a_wall_cover_it_in_their_order(void **state)
{
    (void)state;
    size_t red_pixels = 0;
    for (unsigned seed = 1; seed <= 30; seed++) {
        zp_random random = {seed};
        const zp_transform turn = zp_transform_rotation(zp_random_direction(&random), seed * 37.0);
        zp_vec3 wall[] = {{-2, -2, 0}, {2, -2, 0}, {2, 2, 0}, {-2, 2, 0}};
        for (int i = 0; i < 4; i++)
            wall[i] = to_six_decimals(zp_transform_point(&turn, wall[i]));
        zp_scene *scene = stage_empty(), *empty = stage_empty();
        stage_face(scene, wall, 4, (zp_face_desc){.color = seed % 2 ? WHITE : 0x80ffffff});

        const zp_view_desc view = view_from_eye(48, 48, (zp_vec3){0, -5, 1}, (zp_vec3){0}, 40);
        const zp_sketch both[] = {{paint_all, &blue, turned_plane(&turn, 0.7), NULL},
                                  {paint_all, &red, turned_plane(&turn, 1.5), NULL}};
        zp_image *actual = render(scene, &view, both, 2),
                 *alone = render(empty, &view, &both[1], 1);
        if (count_color(actual, RED) != count_color(alone, RED))
            fail_msg("seed %u: %zu red pixels, not %zu", seed, count_color(actual, RED),
                     count_color(alone, RED));
        red_pixels += count_color(actual, RED);
        zp_image_destroy(actual);
        zp_image_destroy(alone);
        zp_scene_destroy(scene);
        zp_scene_destroy(empty);
    }
    assert_true(red_pixels > 10000);
}

static void sketches_and_glass_blend_in_depth_order(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){3, 3}, 0.5, 0x800000ff);
    const zp_view_desc view = view_from_ten_above(40, 20, 2);
    zp_image *image =
        render(scene, &view, &(zp_sketch){paint_all, &half_red, level_plane(3, 0), NULL}, 1);
    expect_color(image, 5, 10, 0xffbf4080, 2, "red over blue");
    expect_color(image, 35, 10, 0xff8040bf, 2, "blue over red");
    zp_image_destroy(image);
    zp_scene_destroy(scene);
}

enum { BALL_CENTER = 32, BALL_RADIUS = 20 };

static bool paint_disc(cairo_t *cr, const void *unused, zp_error *error)
{
    (void)unused;
    cairo_arc(cr, BALL_CENTER, BALL_CENTER, BALL_RADIUS, 0, 2 * M_PI);
    cairo_fill(cr);
    return zp_cairo_check(cr, error);
}

/* NAN outside the disc. */
static double ball_depth(double x, double y, const void *unused)
{
    (void)unused;
    return 9 - sqrt(1 - pow(hypot(x - BALL_CENTER, y - BALL_CENTER) / BALL_RADIUS, 2));
}

static void an_outline_is_smooth_and_has_no_halo(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){3, 3}, 0, WHITE);
    const zp_sketch ball_first[] = {{.paint = paint_disc, .depth = ball_depth},
                                    {paint_all, &black, level_plane(3, 0.5), NULL}};
    for (int samples = 1; samples <= 16; samples *= 4) {
        zp_view_desc view = view_from_ten_above(64, 64, 2);
        view.samples = samples;
        zp_image *image = render(scene, &view, ball_first, 2);
        assert_int_equal(count_color(image, BLACK), 64 * 64);
        zp_image_destroy(image);

        image = render(scene, &view, ball_first, 1);
        double ink = 0;
        for (int i = 0; i < 64 * 64; i++)
            ink += 1 - zp_channel(pixel_at(image, i % 64, i >> 6), ZP_RED_SHIFT) / 255.0;
        assert_near(ink, M_PI * BALL_RADIUS * BALL_RADIUS, 4);
        const zp_sketch flat = {.paint = paint_disc, .depth = ten_away};
        assert_int_equal(pixels_apart(image, render(scene, &view, &flat, 1), 0), 0);
    }
    zp_scene_destroy(scene);
}

static void threads_change_nothing_and_the_rest_is_the_plain_picture(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:glass");
    zp_view_desc view = {.width = 200, .height = 130, .edges = true, .threads = 1};
    const zp_sketch board = {.paint = paint_board,
                             .plane = {{-2, 2, 0.3}, {0.1, 0, 0}, {0, -0.1, 0}, 40, 40}};
    zp_image *alone = render(scene, &view, &board, 1);
    view.threads = 3;
    view.simd = ZP_SIMD_OFF;
    assert_int_equal(pixels_apart(alone, render(scene, &view, &board, 1), 0), 0);

    /* So faint that only the redrawing of every tile could show. */
    const zp_sketch faint = {
        .paint = paint_all, .user = &(zp_color){0x01ffffff}, .depth = ten_away};
    zp_renderer *zbuffer = renderer_for(scene, "zbuffer", false);
    assert_true(pixels_apart(render(scene, &view, &faint, 1), picture_of(zbuffer, &view), 2) < 10);
    zp_renderer_destroy(zbuffer);
    zp_scene_destroy(scene);
}

/* Red, but for a blue top left quarter. */
static bool paint_flag(cairo_t *cr, const void *opaque, zp_error *error)
{
    if (opaque && !paint_all(cr, &red, error))
        return false;
    zp_fill_area(cr, (zp_area){0, 0, 1, 1}, BLUE);
    return true;
}

static void every_back_end_orders_a_sketch_that_is_a_shape(void **state)
{
    (void)state;
    for (int opaque = 0; opaque < 2; opaque++) {
        zp_scene *scene = stage_empty();
        zp_error error;
        const zp_sketch flag = {paint_flag, opaque ? "yes" : NULL, level_plane(1, 0), NULL};
        STAGE_POLYGON(scene, GREEN, {-2, -0.2, 1}, {2, -0.2, 1}, {2, 0.2, 1}, {-2, 0.2, 1});
        assert_ok(zp_scene_add_sketch(scene, &flag, 16, &error), error);
        STAGE_POLYGON(scene, GREY, {-2, -2, -1}, {2, -2, -1}, {2, 2, -1}, {-2, 2, -1});
        assert_int_equal(zp_scene_get_info(scene).translucent_polygons, !opaque);

        zp_view_desc view = view_from_top(80, 80, 2);
        view.cull_back = true;
        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            expect_color(image, 0, 0, BLUE, 1, v.name);
            expect_color(image, 79, 0, opaque ? RED : GREY, 1, v.name);
            expect_color(image, 0, 79, opaque ? RED : GREY, 1, v.name);
            expect_color(image, 10, 36, GREEN, 0, v.name);
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

static void points_project_as_arithmetic_says(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cross");
    zp_view_desc view = view_from_eye(200, 100, (zp_vec3){0, -4, 0}, (zp_vec3){0}, 90);
    view.samples = 16;
    zp_vec3 point = {1, 1, 2};
    assert_true(zp_project_points(scene, &view, &point, 1, NULL));
    assert_near(point.x, 100 + 50 * 1 / 5.0, 1e-9);
    assert_near(point.y, 50 - 50 * 2 / 5.0, 1e-9);
    assert_near(point.z, 5, 1e-9);
    zp_scene_destroy(scene);
}

static bool paint_wrongly(cairo_t *cr, const void *unused, zp_error *error)
{
    (void)unused, (void)error;
    cairo_restore(cr);
    return true;
}

static void faults_are_named_and_an_edge_on_plane_is_none(void **state)
{
    (void)state;
    const struct {
        zp_sketch sketch;
        const char *phrase;
    } faults[] = {
        {{.plane = level_plane(1, 0)}, "`paint`"},
        {{.paint = paint_disc}, "width"},
        {{.paint = paint_disc, .plane = {{0}, {1, 0, 0}, {2, 0, 0}, 1, 1}}, "span a plane"},
        {{.paint = paint_disc, .plane = level_plane(1, NAN)}, "numbers"},
        {{.paint = paint_wrongly, .plane = level_plane(1, 0)}, "cairo_restore"},
    };
    zp_scene *scene = stage_source("demo:cross");
    const size_t faces = zp_scene_get_info(scene).faces;
    zp_view_desc view = view_from_top(32, 32, 3);
    zp_error error;
    for (size_t i = 0; i < ZP_COUNT_OF(faults); i++) {
        assert_null(zp_render_with_sketches(scene, &view, &faults[i].sketch, 1, &error));
        assert_contains(error.message, faults[i].phrase);
        assert_false(zp_scene_add_sketch(scene, &faults[i].sketch, 0, NULL));
    }
    assert_false(zp_scene_add_sketch(scene, &(zp_sketch){.paint = paint_disc, .depth = ten_away}, 0,
                                     &error));
    assert_int_equal(zp_scene_get_info(scene).faces, faces);

    view = view_from_eye(32, 32, (zp_vec3){0, -3, 0}, (zp_vec3){0}, 60);
    const zp_sketch level = {paint_all, &red, level_plane(5, 0), NULL};
    assert_int_equal(
        pixels_apart(render(scene, &view, &level, 1), render(scene, &view, NULL, 0), 0), 0);
    zp_scene_destroy(scene);
}

static void the_example_has_a_route_that_buildings_interrupt(void **state)
{
    (void)state;
    shell_ok("'%s/../tests/examples/city_map' map.png", ZP_BIN_DIR);
    zp_image *image = folder_read_png("map.png");
    int stretches = 0;
    bool was_on_route = false;
    for (int x = 0; x < image->width; x++) {
        bool on_route = false;
        for (int y = 0; y < image->height; y++)
            on_route |= color_distance(pixel_at(image, x, y), ZP_THEME_WRONG) < 20;
        stretches += on_route && !was_on_route;
        was_on_route = on_route;
    }
    assert_int_equal(stretches, 3);
    assert_true(count_color(image, BLACK) > 200); /* the name on the wall */
    zp_image_destroy(image);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plane_in_perspective_matches_the_same_polygons),
        cmocka_unit_test(depth_is_tested_at_every_sample),
        cmocka_unit_test(sketches_on_a_wall_cover_it_in_their_order),
        cmocka_unit_test(sketches_and_glass_blend_in_depth_order),
        cmocka_unit_test(an_outline_is_smooth_and_has_no_halo),
        cmocka_unit_test(threads_change_nothing_and_the_rest_is_the_plain_picture),
        cmocka_unit_test(every_back_end_orders_a_sketch_that_is_a_shape),
        cmocka_unit_test(points_project_as_arithmetic_says),
        cmocka_unit_test(faults_are_named_and_an_edge_on_plane_is_none),
        test_in_folder(the_example_has_a_route_that_buildings_interrupt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
