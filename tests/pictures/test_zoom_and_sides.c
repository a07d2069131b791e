/* Zoomed views, and the standard views from each side. */
#include "core/base/image.h"
#include "core/view/zoom.h"
#include "support/pictures.h"
#include "support/random_scenes.h"
#include "support/shell.h"

/* Counts the pixels that show something. */
static size_t expect_area(const zp_scene *scene, zp_view_desc whole, zp_area area, double scale)
{
    zp_error error;
    assert_ok(zp_view_resolve(scene, &whole, &error), error);
    const zp_view_desc part = zp_view_of_area(&whole, area, scale);
    size_t covered = 0;
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        ray_caster *caster = ray_caster_create(scene, &whole);
        if (!v.backend->compares_depths)
            ray_caster_act_as_painter(caster, ZP_SORT_AVERAGE);
        uint32_t *polygons = polygons_shown(v.renderer, &part);
        for (int y = 0; y < part.height; y += 3)
            for (int x = 0; x < part.width; x += 3) {
                const zp_vec2 at = {area.x + (x + 0.5) / scale, area.y + (y + 0.5) / scale};
                const uint32_t expected = ray_caster_front_hit(caster, at.x, at.y).polygon;
                covered += expected != ZP_NONE;
                if (polygons[y * part.width + x] != expected &&
                    ray_caster_is_clear_cut(caster, at.x, at.y, 0.05 / scale))
                    fail_msg("%s: wrong at %d,%d at scale %g", v.name, x, y, scale);
            }
        free(polygons);
        ray_caster_destroy(caster);
    }
    return covered;
}

static void a_zoomed_area_shows_what_rays_through_that_area_hit(void **state)
{
    (void)state;
    size_t covered = 0;
    for (uint64_t seed = 1; seed <= 8; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        zp_view_desc whole = view_from_eye(120, 90, (zp_vec3){6, -5, 4}, (zp_vec3){0, 0, 0}, 30);
        if (seed % 2)
            whole.camera.projection = ZP_PARALLEL;
        covered += expect_area(scene, whole, (zp_area){35, 40, 20, 25}, 3);
        covered += expect_area(scene, whole, (zp_area){70, 33, 0.006, 0.004}, 1e4);
        zp_scene_destroy(scene);
    }
    assert_true(covered > 5000);
}

static void a_point_that_is_zoomed_on_comes_to_the_middle(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){0, 0, 0}, (zp_vec3){9, 9, 1}, GREY);
    stage_box(scene, (zp_vec3){8, 1, 2}, (zp_vec3){8.01, 1.01, 2.01}, RED);
    for (zp_standard_view side = ZP_FROM_DEFAULT; side <= ZP_FROM_FRONT; side++) {
        zp_view_desc view = {101, 61, .camera = {.up = {0, 0, 1}, .from = side}};
        view.light.mode = ZP_UNLIT;
        view.zoom = (zp_zoom){.factor = 100, .point = {8.005, 1.005, 2.005}, .has_point = true};
        zp_error error;
        zp_renderer *renderer = zp_renderer_create(scene, NULL, &error);
        zp_image *image = picture_of(renderer, &view);
        expect_color(image, 50, 30, RED, 0, "the middle");
        assert_in_range(count_color(image, RED), 9, 200);
        zp_image_destroy(image);
        zp_renderer_destroy(renderer);
    }
    zp_scene_destroy(scene);
}

static void each_side_has_its_direction_whatever_the_scene_suggests(void **state)
{
    (void)state;
    static const struct {
        const char *options;
        double towards_eye[3], up[3];
    } cases[] = {
        {"front --up 0,0,1", {0, -1, 0}, {0, 0, 1}}, {"back --up 0,0,1", {0, 1, 0}, {0, 0, 1}},
        {"left --up 0,0,1", {-1, 0, 0}, {0, 0, 1}},  {"right --up 0,0,1", {1, 0, 0}, {0, 0, 1}},
        {"top --up 0,0,1", {0, 0, 1}, {0, 1, 0}},    {"bottom --up 0,0,1", {0, 0, -1}, {0, -1, 0}},
        {"iso --up 0,0,1", {1, -1, 1}, {0, 0, 1}},   {"front --up 0,1,0", {0, 0, 1}, {0, 1, 0}},
        {"top --up 0,1,0", {0, 1, 0}, {0, 0, -1}},   {"iso --up 0,1,0", {1, 1, 1}, {0, 1, 0}},
    };
    static const char *const keys[][3] = {{"view.eye.0", "view.target.0", "view.up.0"},
                                          {"view.eye.1", "view.target.1", "view.up.1"},
                                          {"view.eye.2", "view.target.2", "view.up.2"}};
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        json_t *result = shell_json(
            "zpaint render demo:cross --size 40x30 --json -o a.png --from %s", cases[i].options);
        double offset[3], largest = 0;
        for (int k = 0; k < 3; k++) {
            offset[k] = json_number_at(result, keys[k][0]) - json_number_at(result, keys[k][1]);
            largest = fmax(largest, fabs(offset[k]));
        }
        for (int k = 0; k < 3; k++) {
            assert_near(offset[k] / largest, cases[i].towards_eye[k], 1e-12);
            assert_near(json_number_at(result, keys[k][2]), cases[i].up[k], 1e-12);
        }
        assert_true(json_number_at(result, "view.ortho") > 0);
        json_decref(result);
    }
}

static void printed_options_redraw_a_zoomed_view(void **state)
{
    (void)state;
    static const char *const cases[] = {"--zoom 3", "--zoom 3 --zoom-at 20,30.5",
                                        "--from iso --zoom 2 --zoom-at 0.3,0,0.2"};
    shell_ok("zpaint render demo:cross --size 64x48 -o a.png");
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        json_t *result = shell_json(
            "mv a.png before.png; zpaint render demo:cross --size 64x48 %s -o a.png --json",
            cases[i]);
        shell_ok(
            "zpaint render demo:cross %s -o b.png && cmp a.png b.png && ! cmp a.png before.png",
            json_string_value(json_object_get(json_object_get(result, "view"), "options")));
        json_decref(result);
    }
}

static void impossible_views_are_refused(void **state)
{
    (void)state;
    shell_fails(2, "give only one", "zpaint render demo:cross --from top --eye 1,2,3 -o a.png");
    shell_fails(2, "behind the eye",
                "zpaint render demo:cross --eye 0,0,5 --target 0,0,0 --up 0,1,0 --fov 30 "
                "--zoom 2 --zoom-at 0,0,9 -o a.png");
    shell_fails(2, "X,Y,Z", "zpaint render demo:cross --zoom-at 1 -o a.png");
    shell_fails(2, "did you mean", "zpaint render demo:cross --from fornt -o a.png");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_zoomed_area_shows_what_rays_through_that_area_hit),
        cmocka_unit_test(a_point_that_is_zoomed_on_comes_to_the_middle),
        cmocka_unit_test(each_side_has_its_direction_whatever_the_scene_suggests),
        cmocka_unit_test(printed_options_redraw_a_zoomed_view),
        cmocka_unit_test(impossible_views_are_refused),
    };
    return cmocka_run_group_tests(tests, folder_enter, folder_leave);
}
