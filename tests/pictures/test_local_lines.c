/* What is seen of a line, a point, a label or an edge depends on what is near it and on the camera,
 * and not on the rest of the scene or on where it all is. */
#include <math.h>

#include "core/base/random.h"
#include "support/random_scenes.h"
#include "support/strokes.h"

enum { OBJECTS = 6 };

typedef enum setting { GROUND, DOME, STRAY_TRIANGLE, MAP, SETTING_COUNT, ALONE } setting;

static const zp_vec3 on_map = {585030.15, 5445989.24, 17};

/* What is added is as white as the background, and has no edge in view. */
static zp_scene *subject_in(setting where, uint64_t seed, double size)
{
    zp_transform placements[OBJECTS];
    for (int i = 0; i < OBJECTS; i++)
        placements[i] = zp_transform_translation(where == MAP ? on_map : (zp_vec3){0, 0, 0});
    zp_scene *scene = random_scene(&(random_scene_desc){seed, OBJECTS, false, true, placements});
    zp_scene_set_placement(scene, placements[0]);

    /* A block with a decal and a line on its lid, and a line just under that. */
    stage_box(scene, (zp_vec3){0.5, 0.5, 0}, (zp_vec3){2, 2, 2}, GREY);
    STAGE_POLYGON(scene, GREEN, {1, 1, 2}, {1.5, 1, 2}, {1, 1.5, 2});
    stage_line(scene, (zp_vec3[]){{0.6, 0.7, 2}, {1.9, 1.2, 2}}, 2, RED, 3);
    stage_line(scene, (zp_vec3[]){{0.8, 1.7, 1.85}, {1.7, 1.6, 1.85}}, 2, BLUE, 1);

    const double r = size;
    if (where == GROUND)
        STAGE_POLYGON(scene, WHITE, {-r, -r, -6}, {r, -r, -6}, {r, r, -6}, {-r, r, -6});
    else if (where == DOME)
        stage_box(scene, (zp_vec3){-4 * r, -4 * r, -r}, (zp_vec3){4 * r, 4 * r, r}, WHITE);
    else if (where == STRAY_TRIANGLE)
        STAGE_POLYGON(scene, WHITE, {r, 2 * r, r}, {2 * r, r, r}, {2 * r, 2 * r, 1.5 * r});
    return scene;
}

static zp_view_desc view_in(setting where, uint64_t seed)
{
    const double angle = zp_random_between(&(zp_random){seed}, 0, 2 * M_PI);
    const zp_vec3 target = where == MAP ? on_map : (zp_vec3){0, 0, 0};
    const zp_vec3 eye = zp_add(target, (zp_vec3){7 * cos(angle), 7 * sin(angle), 9});
    zp_view_desc view = view_from_eye(121, 101, eye, target, 30);
    view.camera.projection = seed % 3 ? ZP_PERSPECTIVE : ZP_PARALLEL;
    view.camera.ortho_height = seed % 3 ? 0 : 6;
    view.edges = true;
    return view;
}

typedef void comparison(const version *alone, const zp_scene *scene, const zp_view_desc views[2],
                        const char *who);

static void compare_in_all_settings(comparison *expect_the_same)
{
    for (uint64_t seed = 1; seed <= 12; seed++) {
        zp_scene *alone = subject_in(ALONE, seed, 0);
        for (setting where = 0; where < SETTING_COUNT; where++) {
            zp_scene *scene = subject_in(where, seed, 4 * pow(10, (double)ZP_MAX(seed, 2)));
            const zp_view_desc *views =
                (zp_view_desc[]){view_in(ALONE, seed), view_in(where, seed)};
            for (version v = {.scene = alone}; next_version(&v);)
                expect_the_same(&v, scene, views,
                                describe("seed %d, setting %d, %s", (int)seed, where, v.name));
            zp_scene_destroy(scene);
        }
        zp_scene_destroy(alone);
    }
}

static void expect_same_pixels(const version *alone, const zp_scene *scene,
                               const zp_view_desc views[2], const char *who)
{
    zp_renderer *renderer = renderer_for(scene, alone->backend->name, alone->textbook);
    zp_image *before = picture_of(alone->renderer, &views[0]),
             *after = picture_of(renderer, &views[1]);
    const size_t apart = count_pixels_apart(before, after, 2);
    if (apart > 0)
        fail_msg("%s: %zu pixels changed", who, apart);
    zp_image_destroy(before);
    zp_image_destroy(after);
    zp_renderer_destroy(renderer);
}

static void expect_same_strokes(const version *alone, const zp_scene *scene,
                                const zp_view_desc views[2], const char *who)
{
    if (alone->textbook || !zp_can_draw_paths(alone->backend, views))
        return;
    for (int art = 0; art < 2; art++) {
        zp_drawing *drawings[2];
        for (int i = 0; i < 2; i++) {
            zp_view_desc view = views[i];
            view.edges = !art;
            drawings[i] = drawing_of(i ? scene : alone->scene, alone->backend->name, &view,
                                     (zp_drawing_desc){.line_art = art});
        }
        const double length = ink_in(drawings[0], ZP_ITEM_STROKE).length;
        const double gain = ink_in(drawings[1], ZP_ITEM_STROKE).length - length;
        const double apart = fmax(farthest_stroke(drawings[0], drawings[1]),
                                  farthest_stroke(drawings[1], drawings[0]));
        if (length < 100 || fabs(gain) > 0.1 || apart > 0.05)
            fail_msg("%s, style %d: %g pixels of ink gain %g, and move by %g", who, art, length,
                     gain, apart);
        zp_drawing_destroy(drawings[0]);
        zp_drawing_destroy(drawings[1]);
    }
}

static void no_pixel_depends_on_the_setting(void **state)
{
    (void)state;
    compare_in_all_settings(expect_same_pixels);
}

static void no_stroke_depends_on_the_setting(void **state)
{
    (void)state;
    compare_in_all_settings(expect_same_strokes);
}

/* From so far away, a float cannot tell the two lines' depths apart. */
static void lines_cross_rightly_under_a_long_lens(void **state)
{
    (void)state;
    for (int red_on_top = 0; red_on_top < 2; red_on_top++) {
        const double z = red_on_top ? 0.5 : -0.5, distance = 1e9;
        zp_scene *scene = stage_empty();
        stage_line(scene, (zp_vec3[]){{-1, 0, z}, {1, 0, z}}, 2, RED, 5);
        stage_line(scene, (zp_vec3[]){{0, -1, -z}, {0, 1, -z}}, 2, BLUE, 5);
        const zp_view_desc view = view_from_eye(60, 60, (zp_vec3){0, -1e-2 * distance, distance},
                                                (zp_vec3){0, 0, 0}, 200 / distance);
        const uint32_t top = red_on_top ? RED : BLUE;
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            expect_color(image, 30, 30, top, 0, v.name);
            zp_image_destroy(image);
        }
        for (version v = {.scene = scene}; next_vector_version(&v);) {
            zp_drawing *drawing = drawing_of(scene, v.backend->name, &view, (zp_drawing_desc){0});
            zp_image *image = drawn_by_cairo(drawing, 1, CAIRO_ANTIALIAS_NONE);
            expect_color(image, 30, 30, top, 0, describe("%s, as paths", v.name));
            zp_image_destroy(image);
            zp_drawing_destroy(drawing);
        }
        zp_scene_destroy(scene);
    }
}

/* Of a slope through the origin, as a file with three decimals would have it. */
static zp_vec3 rounded_point(zp_vec2 slope, double x, double y, double above)
{
    const double z = slope.x * x + slope.y * y + above;
    return (zp_vec3){round(1000 * x) / 1000, round(1000 * y) / 1000, round(1000 * z) / 1000};
}

static zp_scene *rounded_slope(uint64_t seed, zp_vec2 *slope)
{
    const zp_vec3 random = zp_random_point(&(zp_random){seed}, 0.6);
    *slope = (zp_vec2){random.x, random.y};
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, GREY, rounded_point(*slope, -1.03, -0.71, 0),
                  rounded_point(*slope, 1.17, -0.93, 0), rounded_point(*slope, 0.11, 1.39, 0));
    return scene;
}

static void declare_three_decimals(zp_scene *scene)
{
    zp_error error;
    assert_ok(zp_scene_set_rounding(scene, 0, (zp_rounding){.step = {1e-3, 1e-3, 1e-3}}, &error),
              error);
}

/* A pixel is about a twentieth of the last decimal. */
static zp_view_desc close_up(uint64_t seed)
{
    zp_view_desc view = view_from_eye(100, 200, (zp_vec3){0, -0.4, 1}, (zp_vec3){0, 0, 0}, 0.5);
    view.camera.projection = seed % 2 ? ZP_PERSPECTIVE : ZP_PARALLEL;
    view.camera.ortho_height = seed % 2 ? 0 : 0.01;
    return view;
}

static int columns_with(const zp_image *image, uint32_t color)
{
    int count = 0;
    for (int x = 0; x < image->width; x++)
        count +=
            count_color(&(zp_image){1, image->height, image->stride, &image->pixels[x]}, color) > 0;
    return count;
}

static void a_line_on_a_rounded_face_shows_and_one_under_it_does_not(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        zp_vec2 slope;
        zp_scene *scene = rounded_slope(seed, &slope);
        for (int i = 0; i < 2; i++) {
            const zp_vec3 ends[] = {rounded_point(slope, -0.313, 0, -0.005 * i),
                                    rounded_point(slope, 0.377, 0, -0.005 * i)};
            stage_line(scene, ends, 2, i ? BLUE : RED, 2);
        }
        declare_three_decimals(scene);
        const zp_view_desc view = close_up(seed);
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            assert_int_equal(columns_with(image, RED), 100);
            assert_int_equal(count_color(image, BLUE), 0);
            zp_image_destroy(image);
        }
        for (version v = {.scene = scene}; next_vector_version(&v);)
            assert_near(strokes_of(scene, v.backend->name, &view, (zp_drawing_desc){0}).length, 102,
                        2.1);
        zp_scene_destroy(scene);
    }
}

static void the_foot_of_a_rounded_wall_is_stroked_unless_it_is_buried(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 32; seed++) {
        const double foot = seed > 16 ? -0.005 : 0;
        zp_vec2 slope;
        zp_scene *scene = rounded_slope(seed, &slope);
        STAGE_POLYGON(scene, RED, rounded_point(slope, -0.313, 0, foot),
                      rounded_point(slope, 0.377, 0, foot), {0, 0, 0.5});
        declare_three_decimals(scene);
        zp_view_desc view = close_up(seed);
        view.edges = true;
        for (version v = {.scene = scene}; next_vector_version(&v);)
            assert_near(strokes_of(scene, v.backend->name, &view, (zp_drawing_desc){0}).length,
                        foot < 0 ? 0 : 102, 2.1);
        zp_scene_destroy(scene);
    }
}

static bool paint_red(cairo_t *cr, const void *user, zp_error *error)
{
    (void)user;
    (void)error;
    cairo_set_source_rgb(cr, 1, 0, 0);
    cairo_paint(cr);
    return true;
}

static void a_sketch_covers_a_rounded_face_unless_it_is_buried(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 16; seed++) {
        const bool buried = seed > 12;
        zp_vec2 slope;
        zp_scene *scene = rounded_slope(seed, &slope);
        declare_three_decimals(scene);
        const zp_sketch sketch = {
            .paint = paint_red,
            .plane = {.origin = {-0.1, 0.1, 0.1 * (slope.y - slope.x) - 0.005 * buried},
                      .right = {1, 0, slope.x},
                      .down = {0, -1, -slope.y},
                      .width = 0.2,
                      .height = 0.2}};
        const zp_view_desc view = close_up(seed);
        zp_error error;
        zp_image *image = zp_render_with_sketches(scene, &view, &sketch, 1, &error);
        assert_ok(image, error);
        assert_int_equal(count_color(image, buried ? GREY : RED), pixels_in(&view));
        zp_image_destroy(image);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_pixel_depends_on_the_setting),
        cmocka_unit_test(no_stroke_depends_on_the_setting),
        cmocka_unit_test(lines_cross_rightly_under_a_long_lens),
        cmocka_unit_test(a_line_on_a_rounded_face_shows_and_one_under_it_does_not),
        cmocka_unit_test(the_foot_of_a_rounded_wall_is_stroked_unless_it_is_buried),
        cmocka_unit_test(a_sketch_covers_a_rounded_face_unless_it_is_buried),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
