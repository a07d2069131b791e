/* What is seen of a subject depends on the subject and the camera, and on nothing else. */
#include "core/base/random.h"
#include "core/scene/scene.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

/* Faces that cross, a rounded decal on a wall, and a sign just in front of that. */
static zp_scene *subject(unsigned seed, zp_vec3 offset)
{
    enum { OBJECTS = 6 };
    zp_transform placements[OBJECTS];
    for (int i = 0; i < OBJECTS; i++)
        placements[i] = zp_transform_translation(offset);
    zp_scene *scene = random_scene(
        &(random_scene_desc){.seed = seed, .objects = OBJECTS, .placements = placements});
    zp_scene_set_placement(scene, placements[0]);

    zp_random random = {seed};
    const zp_transform turn = zp_transform_rotation_xyz(zp_random_point(&random, 180));
    const zp_rounding six_decimals = {.step = {1e-6, 1e-6, 1e-6}};
    static const zp_vec3 reaches[] = {{0.4, 0.5, 1e-5}, {1.5, 1.2, 0}, {0.8, 0.7, 0}};
    for (size_t i = 0; i < ZP_COUNT_OF(reaches); i++) {
        const zp_vec3 r = reaches[i];
        zp_vec3 corners[] = {{-r.x, -r.y, r.z}, {r.x, -r.y, r.z}, r, {-r.x, r.y, r.z}};
        for (int k = 0; k < 4; k++)
            corners[k] = zp_transform_point(&turn, corners[k]);
        stage_rounded(scene, corners, 4, six_decimals, (zp_color[]){RED, GREEN, BLUE}[i]);
    }
    return scene;
}

typedef enum surroundings { GROUND, SLOPE, DOME, STRAY, SURROUNDINGS_COUNT } surroundings;

/* All are farther than the subject from any eye that random_view gives. */
static void surround(zp_scene *scene, surroundings kind, double size)
{
    const double z = -40;
    zp_scene_set_placement(scene,
                           zp_transform_scaling((zp_vec3){size, size, kind >= DOME ? size : 1}));
    if (kind == GROUND)
        STAGE_POLYGON(scene, GREY, {-1, -1, z}, {1, -1, z}, {1, 1, z}, {-1, 1, z});
    else if (kind == SLOPE)
        STAGE_POLYGON(scene, GREY, {-1, -1, z - size / 7}, {1, -1, z + size / 7}, {0, 1, z});
    else if (kind == DOME)
        stage_sphere(scene, 12, 8, GREY);
    else
        STAGE_POLYGON(scene, GREY, {1, 0.5, 0}, {1, 0.6, 0.1}, {1.1, 0.5, 0.3});
}

/* A cut rounds an edge a little differently, so a back end that cuts may differ along edges. */
static void expect_same_subject(const version *v, const zp_view_desc *view, const uint32_t *shown,
                                const uint32_t *alone, uint32_t count, bool edges_may_move,
                                const ray_caster *caster, const char *what)
{
    for (int i = 0; i < view->width * view->height; i++) {
        const uint32_t polygon = shown[i] < count ? shown[i] : ZP_NONE;
        const int x = i % view->width, y = i / view->width;
        if (polygon != alone[i] &&
            !(edges_may_move && !ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.02)))
            fail_msg("%s, %s: pixel %d,%d shows %d, not %d", what, v->name, x, y, (int)polygon,
                     (int)alone[i]);
    }
}

static void vast_surroundings_change_no_pixel_of_the_subject(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 96; seed++) {
        const surroundings kind = (surroundings)(seed / 6 % SURROUNDINGS_COUNT);
        const double size = (double[]){4e3, 4e6, 4e9, 4e12}[seed / 24];
        const zp_view_desc view = random_view(seed);
        zp_scene *alone = subject(seed, (zp_vec3){0}), *among = subject(seed, (zp_vec3){0});
        surround(among, kind, size);
        ray_caster *caster = ray_caster_create(alone, &view);
        for (version v = {.scene = among}; next_version(&v);) {
            zp_renderer *renderer = renderer_for(alone, v.backend->name, v.textbook);
            uint32_t *expected = polygons_shown(renderer, &view),
                     *shown = polygons_shown(v.renderer, &view);
            expect_same_subject(&v, &view, shown, expected, (uint32_t)alone->polygons.count,
                                v.backend->cuts_polygons, caster, describe("seed %u", seed));
            if (wrong_pixels_of(v.renderer, &view) != 0)
                fail_msg("seed %u, %s: pixels are called wrong", seed, v.name);
            free(expected);
            free(shown);
            zp_renderer_destroy(renderer);
        }
        ray_caster_destroy(caster);
        zp_scene_destroy(alone);
        zp_scene_destroy(among);
    }
}

/* The subject stands in the ground, so that planes through its faces cut that. */
static void vast_ground_meets_the_subject_where_a_small_one_does(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 30; seed++) {
        zp_scene *scenes[2];
        for (int i = 0; i < 2; i++) {
            scenes[i] =
                random_scene(&(random_scene_desc){.seed = seed, .objects = seed % 2 ? 4 : 30});
            const double r = i ? 4e12 : 400, z = -0.3;
            STAGE_POLYGON(scenes[i], GREY, {-r, -r, z}, {r, -r, z}, {r, r, z}, {-r, r, z});
        }
        const zp_view_desc view = view_from_eye(200, 150, (zp_vec3){3, -4, 5}, (zp_vec3){0}, 30);
        ray_caster *caster = ray_caster_create(scenes[0], &view);
        expect_polygons_as_cast((version){.scene = scenes[1]}, &view, caster,
                                describe("seed %u", seed));
        ray_caster_destroy(caster);
        for (int i = 0; i < 2; i++)
            zp_scene_destroy(scenes[i]);
    }
}

/* The coordinates lose nine digits, which can move an edge past a centre that it all but meets. */
static void map_coordinates_change_no_pixel(void **state)
{
    (void)state;
    const zp_vec3 offset = {512345, 6771000, 350};
    for (unsigned seed = 0; seed < 36; seed++) {
        const zp_view_desc view = random_view(seed);
        zp_view_desc moved = view;
        moved.camera.eye = zp_add(view.camera.eye, offset);
        moved.camera.target = zp_add(view.camera.target, offset);
        zp_scene *home = subject(seed, (zp_vec3){0}), *away = subject(seed, offset);
        ray_caster *caster = ray_caster_create(home, &view);
        for (version v = {.scene = away}; next_version(&v);) {
            zp_renderer *renderer = renderer_for(home, v.backend->name, v.textbook);
            uint32_t *expected = polygons_shown(renderer, &view),
                     *shown = polygons_shown(v.renderer, &moved);
            expect_same_subject(&v, &view, shown, expected, ZP_NONE, true, caster,
                                describe("seed %u", seed));
            if (!v.backend->cuts_polygons)
                assert_in_range(count_unequal(shown, expected, pixels_in(&view)), 0, 1);
            free(expected);
            free(shown);
            zp_renderer_destroy(renderer);
        }
        ray_caster_destroy(caster);
        zp_scene_destroy(home);
        zp_scene_destroy(away);
    }
}

/* Rounding alone would say on which side of it the eye is. */
static void wall_through_the_eye_fills_no_half_of_the_picture(void **state)
{
    (void)state;
    for (unsigned seed = 0; seed < 40; seed++) {
        zp_random random = {seed};
        const zp_transform turn = zp_transform_rotation_xyz(zp_random_point(&random, 180));
        zp_scene *scene = stage_empty();
        zp_scene_set_placement(scene, turn);
        stage_ramp(scene, (zp_vec2){5e3, 7e3}, 0, RED);
        const zp_view_desc view =
            view_from_eye(32, 32, zp_transform_point(&turn, (zp_vec3){1, 2, 0}),
                          zp_transform_point(&turn, (zp_vec3){3, 1, 0.1}), 60);
        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            if (count_color(image, RED) != 0)
                fail_msg("seed %u, %s: %zu pixels show it", seed, v.name, count_color(image, RED));
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vast_surroundings_change_no_pixel_of_the_subject),
        cmocka_unit_test(vast_ground_meets_the_subject_where_a_small_one_does),
        cmocka_unit_test(map_coordinates_change_no_pixel),
        cmocka_unit_test(wall_through_the_eye_fills_no_half_of_the_picture),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
