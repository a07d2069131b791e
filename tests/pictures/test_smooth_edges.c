/* Anti-aliasing smooths every edge that is seen, and shows none that is not. */
#include "core/base/random.h"
#include "core/scene/scene.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static void expect_uniform_square(zp_color color, uint32_t lightest, uint32_t darkest)
{
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, color, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0});
    STAGE_POLYGON(scene, color, {-1, -1, 0}, {1, 1, 0}, {-1, 1, 0});
    zp_view_desc view = view_from_top(70, 70, 1.2);
    for (view.samples = 1; view.samples <= 16; view.samples *= 4)
        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);)
            for (int slant = 0; slant < 2; slant++) {
                view.camera.up.x = 0.3 * slant; /* without it, the diagonal runs through samples */
                zp_image *image = picture_of(v.renderer, &view);
                const uint32_t first = image->pixels[0];
                assert_in_range(first, darkest, lightest);
                if (count_color(image, first) != pixels_in(&view))
                    fail_msg("%s, %d samples: a seam shows", v.name, view.samples);
                zp_image_destroy(image);
            }
    zp_scene_destroy(scene);
}

static void opaque_square_has_no_seam(void **state)
{
    (void)state;
    expect_uniform_square(BLACK, BLACK, BLACK);
}

static void translucent_square_has_no_seam(void **state)
{
    (void)state;
    expect_uniform_square(zp_color_rgba(0, 0, 0, 0.5), 0xff808080, 0xff7f7f7f);
}

/* The spheres fill the picture, and their backs are culled, so any gap lets white through. */
static void meshes_that_cut_each_other_have_no_gaps(void **state)
{
    (void)state;
    zp_random random = {1};
    zp_scene *scene = stage_empty();
    for (int i = 0; i < 3; i++) {
        const zp_transform turn = zp_transform_rotation_xyz(zp_random_point(&random, 180));
        const zp_transform shift = zp_transform_translation(zp_random_point(&random, 0.1));
        zp_scene_set_placement(scene, zp_transform_then(turn, shift));
        stage_sphere(scene, 20, 10, BLACK);
    }
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);)
        for (int i = 0; i < 3; i++) {
            zp_view_desc view = view_from_eye(120, 120, (zp_vec3){4, i, 1}, (zp_vec3){0, 0, 0}, 14);
            view.samples = 16;
            view.cull_back = true;
            zp_image *image = picture_of(v.renderer, &view);
            if (count_color(image, BLACK) != pixels_in(&view))
                fail_msg("%s: %zu gaps", v.name, pixels_in(&view) - count_color(image, BLACK));
            zp_image_destroy(image);
        }
    zp_scene_destroy(scene);
}

static uint32_t mean_of_rays(const zp_scene *scene, const ray_caster *caster, int x, int y,
                             int side)
{
    zp_vec3 sum = {0, 0, 0};
    for (int j = 0; j < side; j++)
        for (int i = 0; i < side; i++) {
            const uint32_t color =
                cast_color(scene, caster, x + (i + 0.5) / side, y + (j + 0.5) / side);
            sum = zp_add(sum, (zp_vec3){color >> 16 & 255, color >> 8 & 255, color & 255});
        }
    const zp_vec3 mean = zp_scale(sum, 1.0 / (255 * side * side));
    return zp_color_rgba(mean.x, mean.y, mean.z, 1);
}

static void expect_mean_of_rays(const zp_scene *scene, zp_view_desc view, int side)
{
    view.samples = side * side;
    ray_caster *caster = ray_caster_create(scene, &view);
    const zp_image expected = {view.width, view.height, (size_t)view.width,
                               must_allocate(pixels_in(&view), sizeof(uint32_t))};
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++)
            expected.pixels[y * view.width + x] = mean_of_rays(scene, caster, x, y, side);

    for (version v = {.scene = scene}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        /* Rounding moves a sample across an edge now and then. */
        const size_t apart = count_pixels_apart(image, &expected, 3);
        if (apart > pixels_in(&view) / 100 ||
            count_pixels_apart(image, &expected, 3 + 2 * 255 / view.samples))
            fail_msg("%s, %d samples: %zu pixels differ", v.name, view.samples, apart);
        zp_image_destroy(image);
    }
    free(expected.pixels);
    ray_caster_destroy(caster);
}

/* The only edge in view is the one that neither face has. */
static void edge_where_faces_pierce_is_smooth(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 2}, 0.5, RED);
    stage_ramp(scene, (zp_vec2){2, 2}, -0.5, BLUE);
    zp_view_desc view = view_from_top(40, 40, 1);
    view.camera.up.x = 0.37;
    expect_mean_of_rays(scene, view, 2);
    expect_mean_of_rays(scene, view, 4);
    zp_scene_destroy(scene);
}

static void pixel_is_the_mean_of_its_samples(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 4; seed++) {
        const random_scene_desc desc = {.seed = seed, .objects = 8, .translucent = seed > 2};
        zp_scene *scene = random_scene(&desc);
        zp_view_desc view = random_view(seed);
        view.width = 71;
        view.height = 45;
        expect_mean_of_rays(scene, view, seed % 2 ? 4 : 2);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(opaque_square_has_no_seam),
        cmocka_unit_test(translucent_square_has_no_seam),
        cmocka_unit_test(meshes_that_cut_each_other_have_no_gaps),
        cmocka_unit_test(edge_where_faces_pierce_is_smooth),
        cmocka_unit_test(pixel_is_the_mean_of_its_samples),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
