/* The ray casting back end, against the tests' own brute-force caster and against arithmetic. */
#include "core/base/vec.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

/* Neither caster rounds an edge, so nothing has to be allowed for. `expected` is freed. */
static void expect_exactly(const zp_scene *scene, const zp_view_desc *view, uint32_t *expected,
                           const char *what)
{
    for (version v = {.scene = scene, .only = "raycast"}; next_version(&v);) {
        uint32_t *shown = polygons_shown(v.renderer, view);
        const size_t differing = count_unequal(shown, expected, pixels_in(view));
        if (differing > 0)
            fail_msg("%s, %s: %zu pixels differ", what, v.name, differing);
        free(shown);
    }
    free(expected);
}

static uint32_t *by_brute_force(const zp_scene *scene, const zp_view_desc *view)
{
    ray_caster *caster = ray_caster_create(scene, view);
    uint32_t *polygons = ray_caster_polygons(caster);
    ray_caster_destroy(caster);
    return polygons;
}

static void every_pixel_is_as_brute_force_finds_it(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 30; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const zp_view_desc view = random_view(seed);
        expect_exactly(scene, &view, by_brute_force(scene, &view), describe("seed %d", (int)seed));
        zp_scene_destroy(scene);
    }
}

static void packets_draw_the_bytes_of_single_rays(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 18; seed++) {
        zp_scene *scene = random_scene(
            &(random_scene_desc){.seed = seed, .translucent = seed > 6, .decorated = true});
        zp_view_desc view = random_view(seed);
        view.samples = seed % 2 ? 4 : 1;
        view.edges = seed % 4 == 0;
        view.threads = 3;
        zp_image *pictures[2] = {NULL, NULL};
        for (version v = {.scene = scene, .only = "raycast"}; next_version(&v);)
            pictures[v.textbook] = picture_of(v.renderer, &view);
        assert_int_equal(count_pixels_apart(pictures[0], pictures[1], 0), 0);
        zp_image_destroy(pictures[0]);
        zp_image_destroy(pictures[1]);
        zp_scene_destroy(scene);
    }
}

static void expect_one_layer_everywhere(zp_scene *scene, const zp_view_desc *view)
{
    zp_error error;
    const zp_target target = {.layers = zp_layers_create(view->width, view->height, &error),
                              .overdraw = must_allocate(pixels_in(view), sizeof(uint16_t))};
    for (version v = {.scene = scene, .only = "raycast"}; next_version(&v);) {
        assert_ok(zp_renderer_draw(v.renderer, view, &target, &error), error);
        for (int at = 0; at < view->width * view->height; at++) {
            assert_int_equal(
                zp_layers_at(target.layers, at % view->width, at / view->width, NULL, 0), 1);
            assert_int_equal(target.overdraw[at], 1);
        }
    }
    zp_layers_destroy(target.layers);
    free(target.overdraw);
    zp_scene_destroy(scene);
}

/* Glass shows a ray that hits both faces as well as one that hits neither. Every ray here runs
 * through a corner or along an edge, exactly or but for rounding. */
static void a_ray_along_an_edge_hits_exactly_one_face(void **state)
{
    (void)state;
    const zp_color glass = 0x80ff0000;
    const zp_view_desc parallel = view_from_top(21, 21, 2.1);
    zp_view_desc perspective = view_from_eye(21, 21, (zp_vec3){0, 0, 1.05}, (zp_vec3){0}, 90);
    perspective.camera.up = (zp_vec3){0, 1, 0};
    for (int i = 0; i < 2; i++) {
        zp_scene *scene = stage_empty();
        for (int cell = 0; cell < 12 * 12; cell++) {
            const int column = cell % 12 - 6, row = cell / 12 - 6;
            const double x0 = column * .2, x1 = (column + 1) * .2, y0 = row * .2,
                         y1 = (row + 1) * .2;
            STAGE_POLYGON(scene, glass, {x0, y0, 0}, {x1, y0, 0}, {x1, y1, 0});
            STAGE_POLYGON(scene, glass, {x0, y0, 0}, {x0, y1, 0}, {x1, y1, 0});
        }
        expect_one_layer_everywhere(scene, i ? &perspective : &parallel);
    }
    zp_scene *globe = stage_empty();
    stage_sphere(globe, 16, 8, glass);
    const zp_view_desc inside = view_from_eye(41, 41, (zp_vec3){0}, (zp_vec3){1, 0, 0}, 170);
    expect_one_layer_everywhere(globe, &inside);
}

static void a_huge_or_distant_face_changes_no_pixel_of_the_subject(void **state)
{
    (void)state;
    const double far = 1e12;
    const zp_view_desc view = view_from_eye(61, 45, (zp_vec3){5, -6, 4}, (zp_vec3){0}, 35);
    for (uint64_t seed = 1; seed <= 9; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        uint32_t *alone = by_brute_force(scene, &view);
        const uint32_t added = (uint32_t)zp_scene_get_info(scene).polygons;
        zp_scene_set_ties(scene, ZP_TIES_EXACT);
        if (seed % 3 == 0)
            STAGE_POLYGON(scene, GREY, {-far, -far, -9}, {far, -far, -9}, {0, far, -9});
        else if (seed % 3 == 1)
            stage_box(scene, (zp_vec3){-far, -far, -far}, (zp_vec3){far, far, far}, GREY);
        else
            STAGE_POLYGON(scene, GREY, {far, 0, 0}, {far, 1, 0}, {far, 0, 1});
        for (version v = {.scene = scene, .only = "raycast"}; next_version(&v);) {
            uint32_t *shown = polygons_shown(v.renderer, &view);
            for (size_t at = 0; at < pixels_in(&view); at++)
                if (alone[at] != ZP_NONE || seed % 3 == 2)
                    assert_int_equal(shown[at], alone[at]);
                else
                    assert_in_range(shown[at], added, added + 5);
            free(shown);
        }
        free(alone);
        zp_scene_destroy(scene);
    }
}

/* The hierarchy is built first, so it has to follow. */
static void objects_may_move_to_map_coordinates(void **state)
{
    (void)state;
    const zp_vec3 way = {85000, 4460000, 30}, eye = {5, -6, 4};
    const zp_view_desc here = view_from_eye(61, 45, eye, (zp_vec3){0}, 35);
    const zp_view_desc there = view_from_eye(61, 45, zp_add(eye, way), way, 35);
    for (uint64_t seed = 1; seed <= 5; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        expect_exactly(scene, &here, by_brute_force(scene, &here), "before");
        uint32_t *expected = by_brute_force(scene, &here);
        zp_error error;
        for (uint32_t i = 0; i < zp_scene_get_info(scene).objects; i++)
            assert_ok(zp_scene_move_object(scene, i, zp_transform_translation(way), &error), error);
        expect_exactly(scene, &there, expected, "after");
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pixel_is_as_brute_force_finds_it),
        cmocka_unit_test(packets_draw_the_bytes_of_single_rays),
        cmocka_unit_test(a_ray_along_an_edge_hits_exactly_one_face),
        cmocka_unit_test(a_huge_or_distant_face_changes_no_pixel_of_the_subject),
        cmocka_unit_test(objects_may_move_to_map_coordinates),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
