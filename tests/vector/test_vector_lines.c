/* Edges, lines, points and labels in drawings. */
#include <math.h>

#include "support/drawings.h"
#include "support/random_scenes.h"
#include "support/strokes.h"

static const zp_drawing_desc usual = {0}, line_art = {.line_art = true};

static zp_image *seen(const zp_scene *scene, const char *backend, const zp_view_desc *view)
{
    zp_drawing *drawing = drawing_of(scene, backend, view, usual);
    zp_image *image = drawn_by_cairo(drawing, 1, CAIRO_ANTIALIAS_DEFAULT);
    zp_drawing_destroy(drawing);
    return image;
}

static void a_cube_has_nine_solid_edges_and_three_dashed(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){1, 1, 1}, GREY);
    zp_view_desc view = view_from_eye(300, 300, (zp_vec3){4, 3, 2.5}, (zp_vec3){0.5, 0.5, 0.5}, 30);
    view.edges = view.dash_hidden = true;
    static const char *const backends[] = {"bsp", "zbuffer", "painter"};
    for (size_t i = 0; i < 2 * ZP_COUNT_OF(backends); i++) {
        view.cull_back = i % 2;
        zp_drawing *drawing = drawing_of(scene, backends[i / 2], &view, usual);
        assert_int_equal(ink_in(drawing, ZP_ITEM_STROKE).segments, 9);
        assert_true(ink_in(drawing, ZP_ITEM_STROKE).runs <= 3);
        assert_int_equal(ink_in(drawing, ZP_ITEM_DASHES).segments, 3);
        zp_drawing_destroy(drawing);
    }
    view.cull_back = false;
    assert_int_equal(strokes_of(scene, "wireframe", &view, usual).segments, 12);
    zp_scene_destroy(scene);
}

static void lines_show_where_no_ray_meets_a_face_first(void **state)
{
    (void)state;
    const zp_vec3 eye = {6, -5, 4};
    const zp_view_desc view = view_from_eye(300, 300, eye, (zp_vec3){0, 0, 0}, 45);
    line_check check = {.steps = 200, .least_lead = 0.05, .clearance = 0.1};
    for (uint64_t seed = 1; seed <= 30; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const zp_vec3 ends[] = {{-2, sin((double)seed), -1}, {2, 1, cos((double)seed)}};
        expect_line_as_cast(scene, &view, ends, (int)seed, &check);
        zp_scene_destroy(scene);
    }
    assert_true(check.shown > 500 && check.hidden > 500);
}

static void a_ring_goes_behind_its_planet_as_one_path(void **state)
{
    (void)state;
    enum { STEPS = 360 };
    zp_scene *scene = stage_empty();
    stage_sphere(scene, 64, 32, GREY);
    zp_vec3 ring[STEPS + 1];
    for (int i = 0; i <= STEPS; i++)
        ring[i] = (zp_vec3){1.5 * cos(zp_radians(i % STEPS)), 1.5 * sin(zp_radians(i % STEPS)), 0};
    stage_line(scene, ring, STEPS + 1, RED, 1);
    const zp_vec3 eye = {0, -9 * cos(zp_radians(20)), 9 * sin(zp_radians(20))};
    zp_view_desc view = view_from_eye(400, 400, eye, (zp_vec3){0, 0, 0}, 0);
    view.camera.ortho_height = 4;
    view.camera.projection = ZP_PARALLEL;
    view.dash_hidden = true;

    zp_drawing *drawing = drawing_of(scene, "bsp", &view, usual);
    assert_int_equal(ink_in(drawing, ZP_ITEM_STROKE).runs, 1);
    assert_int_equal(ink_in(drawing, ZP_ITEM_DASHES).runs, 1);
    /* 75 degrees of an ellipse with half axes of 150 and 51 pixels. */
    assert_near(ink_in(drawing, ZP_ITEM_DASHES).length, 184, 2);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void a_wide_line_on_a_slope_keeps_its_width(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 2}, 0.5, WHITE);
    stage_line(scene, (zp_vec3[]){{-2, 0, -1}, {2, 0, 1}}, 2, BLACK, 3);
    const zp_view_desc view = view_from_eye(300, 300, (zp_vec3){4, -5, 6}, (zp_vec3){0, 0, 0}, 45);
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, usual);
    assert_int_equal(drawing->strokes.count, 1);
    assert_int_equal(drawing->strokes.items[0].clip.run_count, 0);
    assert_near(drawing->strokes.items[0].size, 3, 0);
    zp_drawing_destroy(drawing);
    zp_scene_destroy(scene);
}

static void points_and_labels_are_cut_where_a_face_hides_them(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1, 1}, 0, GREY);
    const zp_vec3 places[] = {{-0.5, 0, 1}, {0.5, 0, -1}, {1, 0.5, -1}, {-1, 0.6, -1}};
    const zp_color colors[] = {RED, GREEN, BLUE};
    const uint32_t first = stage_vertices(scene, places, 4);
    zp_error error;
    for (uint32_t i = 0; i < 3; i++)
        assert_ok(zp_scene_add_label(scene, first + i, "HH", colors[i], 30, &error), error);
    assert_ok(zp_scene_add_point(scene, first + 3, BLACK, 20, &error), error);

    const zp_view_desc view = view_from_top(400, 400, 4);
    zp_image *image = seen(scene, "bsp", &view);
    const zp_image left = {300, 400, image->stride, image->pixels};
    assert_true(count_color(image, RED) > 100);
    assert_int_equal(count_color(image, GREEN), 0);
    assert_true(count_color(image, BLUE) > 50);
    assert_int_equal(count_color(&left, BLUE), 0);
    expect_color(image, 98, 140, BLACK, 0, "beside the face");
    expect_color(image, 101, 140, GREY, 0, "behind the face");
    zp_image_destroy(image);
    zp_scene_destroy(scene);
}

static void lines_that_twist_round_each_other_take_turns_on_top(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_line(scene, (zp_vec3[]){{-2, 0, -1}, {2, 0, 1}}, 2, RED, 6);
    stage_line(scene, (zp_vec3[]){{-1, -1, 0}, {-1, 1, 0}, {1, 1, 0}, {1, -1, 0}}, 4, BLUE, 6);
    const zp_view_desc view = view_from_top(400, 400, 4);
    zp_image *image = seen(scene, "bsp", &view);
    expect_color(image, 100, 200, BLUE, 0, "left");
    expect_color(image, 300, 200, RED, 0, "right");
    zp_image_destroy(image);
    zp_scene_destroy(scene);
}

static void a_decal_covers_the_edges_under_it(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, GREY, {-2, -2, 0}, {0, -2, 0}, {0, 2, 0}, {-2, 2, 0});
    STAGE_POLYGON(scene, GREY, {0, -2, 0}, {2, -2, 0}, {2, 2, 0}, {0, 2, 0});
    stage_ramp(scene, (zp_vec2){1, 1}, 0, RED);
    zp_view_desc view = view_from_top(500, 500, 5);
    view.edges = true;
    for (version v = {.scene = scene}; next_vector_version(&v);)
        assert_near(strokes_of(scene, v.backend->name, &view, usual).length, 1600 + 800 + 200, 0.1);
    view = view_from_eye(500, 500, (zp_vec3){3, -4, 7}, (zp_vec3){0, 0, 0}, 50);
    view.edges = true;
    for (version v = {.scene = scene}; next_vector_version(&v);) {
        zp_drawing *drawing = drawing_of(scene, v.backend->name, &view, usual);
        assert_true(distance_to_strokes(drawing, (zp_vec2){250, 250}) > 40);
        zp_drawing_destroy(drawing);
    }
    zp_scene_destroy(scene);
}

static void an_edge_behind_glass_ends_under_one_in_front(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, GREY, {0, -1, -1}, {1, -1, -1}, {1, 1, -1}, {0, 1, -1});
    stage_ramp(scene, (zp_vec2){1.5, 1.5}, 0, 0x80ff0000);
    STAGE_POLYGON(scene, GREY, {-1, 0, 1}, {1, 0, 1}, {1, 1, 1}, {-1, 1, 1});
    zp_view_desc view = view_from_top(400, 400, 4);
    view.edges = true;
    view.edge_color = BLACK;
    view.line_width = 6;
    zp_image *image = seen(scene, "bsp", &view);
    expect_color(image, 200, 201, BLACK, 0, "where they meet");
    expect_color(image, 200, 250, 0xff800000, 1, "behind the glass");
    zp_image_destroy(image);
    zp_scene_destroy(scene);
}

static void line_art_of_a_sphere_is_one_closed_outline(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_sphere(scene, 48, 24, GREY);
    const zp_view_desc view = view_from_eye(400, 400, (zp_vec3){3, -4, 2}, (zp_vec3){0, 0, 0}, 30);
    zp_drawing *drawing = drawing_of(scene, "bsp", &view, line_art);
    const ink outline = ink_in(drawing, ZP_ITEM_STROKE);
    assert_int_equal(drawing->group_count, 0);
    assert_int_equal(outline.runs, 1);
    assert_int_equal(outline.closed_runs, 1);
    assert_near(outline.length, 2 * M_PI * 200 / tan(zp_radians(15)) / sqrt(28), 5);
    zp_drawing_destroy(drawing);

    const zp_drawing_desc facets = {.line_art = true, .crease_angle = 3};
    assert_true(strokes_of(scene, "bsp", &view, facets).length > 5 * outline.length);
    zp_scene_destroy(scene);
}

static void line_art_draws_where_faces_cross(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 1, RED);
    stage_ramp(scene, (zp_vec2){1, 0.5}, -1, BLUE);
    const zp_view_desc view = view_from_top(500, 300, 3);
    /* One whole rim, half of the other, and the crossing, which closes that half. */
    assert_near(strokes_of(scene, "bsp", &view, line_art).length, 1200 + 300 + 100, 0.5);
    assert_near(strokes_of(scene, "zbuffer", &view, line_art).length, 1200 + 300 + 100, 0.5);
    zp_scene_destroy(scene);
}

static void line_art_follows_a_silhouette_across_a_bent_face(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, GREY, {0, 0, 0}, {1, 0, 0.4}, {1, 1, 0}, {0, 1, 0.4});
    size_t folded = 0;
    for (int turn = 5; turn < 360; turn += 10) {
        const zp_vec3 eye = {9 * cos(zp_radians(turn)), 9 * sin(zp_radians(turn)), 1};
        const zp_view_desc view = view_from_eye(300, 300, eye, (zp_vec3){0.5, 0.5, 0.2}, 15);
        zp_drawing *drawing = drawing_of(scene, "bsp", &view, line_art);
        folded += ink_in(drawing, ZP_ITEM_STROKE).segments > 4;
        const zp_drawing_info info = zp_drawing_get_info(drawing);
        ray_caster *caster = ray_caster_create(scene, &view);
        const double x = info.bounds.x + info.bounds.width / 2;
        for (int y = 1; y < 300; y++)
            if ((ray_caster_front_hit(caster, x, y).polygon == ZP_NONE) !=
                (ray_caster_front_hit(caster, x, y - 1).polygon == ZP_NONE))
                assert_true(distance_to_strokes(drawing, (zp_vec2){x, y}) <= 1.01);
        ray_caster_destroy(caster);
        zp_drawing_destroy(drawing);
    }
    assert_true(folded > 0);
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cube_has_nine_solid_edges_and_three_dashed),
        cmocka_unit_test(lines_show_where_no_ray_meets_a_face_first),
        cmocka_unit_test(a_ring_goes_behind_its_planet_as_one_path),
        cmocka_unit_test(a_wide_line_on_a_slope_keeps_its_width),
        cmocka_unit_test(points_and_labels_are_cut_where_a_face_hides_them),
        cmocka_unit_test(lines_that_twist_round_each_other_take_turns_on_top),
        cmocka_unit_test(a_decal_covers_the_edges_under_it),
        cmocka_unit_test(an_edge_behind_glass_ends_under_one_in_front),
        cmocka_unit_test(line_art_of_a_sphere_is_one_closed_outline),
        cmocka_unit_test(line_art_draws_where_faces_cross),
        cmocka_unit_test(line_art_follows_a_silhouette_across_a_bent_face),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
