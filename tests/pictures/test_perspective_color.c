/* Colours and textures follow the surface, not the screen, however a back end cuts it up. */
#include "core/base/random.h"
#include "support/pictures.h"

enum { TOLERANCE = 3, TEXTURE_SIDE = 256 };

/* It starts behind the eye and runs far ahead. */
static const zp_vec3 floor_corners[] = {{-10, -2, 0}, {10, -2, 0}, {0, 38, 0}};

/* How much each corner counts at a point of the floor. */
static zp_vec3 weights_at(zp_vec3 point)
{
    const double far = (point.y + 2) / 40;
    return (zp_vec3){(1 - far - point.x / 10) / 2, (1 - far + point.x / 10) / 2, far};
}

/* Small fins that stand through the floor, so that a BSP tree cuts it. */
static void add_fins(zp_scene *scene)
{
    zp_random random = {1};
    for (int i = 0; i < 12; i++) {
        const zp_vec3 place = zp_random_point(&random, 3), along = zp_random_point(&random, 0.3);
        const zp_vec3 foot = {place.x, place.y + 5, -0.2}, tip = {foot.x, foot.y, 0.1};
        STAGE_POLYGON(scene, BLACK, zp_add(foot, along), zp_sub(foot, along), tip);
    }
}

/* `color_at` gives 0 where it cannot tell. */
static void expect_floor(zp_scene *scene, zp_color (*color_at)(zp_vec3 point))
{
    add_fins(scene);
    const zp_view_desc view = view_from_eye(200, 150, (zp_vec3){1, 0, 1.5}, (zp_vec3){0, 4, 0}, 75);
    ray_caster *caster = ray_caster_create(scene, &view);
    uint32_t *expected = must_allocate(pixels_in(&view), sizeof *expected);
    for (int y = 0; y < view.height; y++)
        for (int x = 0; x < view.width; x++) {
            const ray_hit hit = ray_caster_front_hit(caster, x + 0.5, y + 0.5);
            expected[y * view.width + x] = hit.polygon == 0 ? color_at(hit.point) : 0;
        }

    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        zp_image *image = picture_of(v.renderer, &view);
        uint32_t *shown = polygons_shown(v.renderer, &view);
        size_t checked = 0;
        for (int i = 0; i < view.width * view.height; i++) {
            const int x = i % view.width, y = i / view.width;
            if (!expected[i] || shown[i] != 0)
                continue;
            checked++;
            if (color_distance(pixel_at(image, x, y), expected[i]) > TOLERANCE &&
                ray_caster_is_clear_cut(caster, x + 0.5, y + 0.5, 0.02))
                expect_color(image, x, y, expected[i], TOLERANCE, v.name);
        }
        assert_true(checked > pixels_in(&view) / 5);
        free(shown);
        zp_image_destroy(image);
    }
    free(expected);
    ray_caster_destroy(caster);
    zp_scene_destroy(scene);
}

static zp_color mix_of_primaries(zp_vec3 point)
{
    const zp_vec3 weights = weights_at(point);
    return zp_color_rgba(weights.x, weights.y, weights.z, 1);
}

static void corner_colors_are_mixed_in_space(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_face(scene, floor_corners, 3, (zp_face_desc){.colors = (zp_color[]){RED, GREEN, BLUE}});
    expect_floor(scene, mix_of_primaries);
}

/* Red grows to the right and green upwards, so a texel's colour tells its place. */
static uint32_t add_ramp_texture(zp_scene *scene)
{
    const zp_image image = {TEXTURE_SIDE, TEXTURE_SIDE, TEXTURE_SIDE,
                            must_allocate((size_t)TEXTURE_SIDE * TEXTURE_SIDE, sizeof(uint32_t))};
    for (uint32_t y = 0; y < TEXTURE_SIDE; y++)
        for (uint32_t x = 0; x < TEXTURE_SIDE; x++)
            image.pixels[y * TEXTURE_SIDE + x] = BLUE | x << 16 | (255 - y) << 8;
    zp_error error;
    uint32_t texture;
    assert_ok(zp_scene_add_texture(scene, &image, &texture, &error), error);
    free(image.pixels);
    return texture;
}

static zp_color tinted_ramp(zp_vec3 point)
{
    const zp_vec3 weights = weights_at(point);
    const double u = 3 * weights.y - 1, v = 4 * weights.z;
    const double red = u - floor(u), green = v - floor(v);
    const bool at_a_join = fabs(red - 0.5) > 0.45 || fabs(green - 0.5) > 0.42;
    return at_a_join || point.y > 12 ? 0 : zp_color_rgba(red, green, 0.4, 1);
}

static void texture_lies_on_the_surface_and_repeats(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    const zp_face_desc face = {.color = zp_color_rgba(1, 1, 0.4, 1),
                               .uvs = (zp_vec2[]){{-1, 0}, {2, 0}, {-1, 4}},
                               .texture = add_ramp_texture(scene)};
    stage_face(scene, floor_corners, 3, face);
    expect_floor(scene, tinted_ramp);
}

static void shaded_demos_look_alike_in_every_exact_back_end(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:spheres:800", "demo:textured"};
    const zp_view_desc view = {.width = 240, .height = 180, .samples = 1};
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++) {
        zp_scene *scene = stage_source(sources[i]);
        zp_renderer *zbuffer = renderer_for(scene, "zbuffer", true);
        zp_image *expected = picture_of(zbuffer, &view);
        const size_t covered = pixels_in(&view) - count_color(expected, WHITE);
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            const size_t apart = count_pixels_apart(image, expected, TOLERANCE);
            if (apart > covered * 3 / 1000)
                fail_msg("%s, %s: %zu of %zu pixels differ", sources[i], v.name, apart, covered);
            zp_image_destroy(image);
        }
        zp_image_destroy(expected);
        zp_renderer_destroy(zbuffer);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(corner_colors_are_mixed_in_space),
        cmocka_unit_test(texture_lies_on_the_surface_and_repeats),
        cmocka_unit_test(shaded_demos_look_alike_in_every_exact_back_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
