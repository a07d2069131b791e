/* Faults that show in one pixel of many thousands, where rounding decides. */
#include "core/base/random.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static void expect_textbook_bytes(const zp_scene *scene, const zp_view_desc *view, const char *what)
{
    zp_renderer *tuned = renderer_for(scene, "bsp", false),
                *plain = renderer_for(scene, "bsp", true);
    zp_image *actual = picture_of(tuned, view), *expected = picture_of(plain, view);
    if (count_pixels_apart(actual, expected, 0) != 0)
        fail_msg("%s: %zu pixels differ", what, count_pixels_apart(actual, expected, 0));
    zp_image_destroy(actual);
    zp_image_destroy(expected);
    zp_renderer_destroy(tuned);
    zp_renderer_destroy(plain);
}

/* Corners in a row along a fragment's edge dent it once they are rounded. */
static void dented_fragments_hide_only_what_cairo_covers(void **state)
{
    (void)state;
    static const unsigned seeds[] = {100, 1082};
    for (size_t i = 0; i < ZP_COUNT_OF(seeds); i++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seeds[i]});
        const zp_view_desc view = random_view(seeds[i]);
        expect_textbook_bytes(scene, &view, describe("seed %u", seeds[i]));
        zp_scene_destroy(scene);
    }
}

/* Posts cut a floor and the rug on it along the same lines, which round a hair apart. */
static void cuts_through_a_decal_are_not_counted_as_mistakes(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    zp_random random = {7};
    stage_ramp(scene, (zp_vec2){4, 4}, 0, GREY);
    stage_ramp(scene, (zp_vec2){3, 3}, 0, RED);
    for (int i = 0; i < 150; i++) {
        const zp_vec3 a = zp_random_point(&random, 3), b = zp_add(a, zp_random_point(&random, 0.2));
        STAGE_POLYGON(scene, BLUE, {a.x, a.y, -0.1}, {b.x, b.y, -0.1}, {a.x, a.y, 0.1});
    }
    zp_renderer *bsp = renderer_for(scene, "bsp", false);
    for (int i = 0; i < 6; i++) {
        const zp_vec3 eye = zp_add((zp_vec3){0, 0, 9}, zp_random_point(&random, 4));
        const zp_view_desc view = view_from_eye(700, 500, eye, (zp_vec3){0, 0, 0}, 35);
        assert_int_equal(wrong_pixels_of(bsp, &view), 0);
    }
    zp_renderer_destroy(bsp);
    zp_scene_destroy(scene);
}

/* Cairo's own sample point would part them in one pixel of a few hundred here. */
static void bsp_painter_covers_the_samples_that_the_zbuffer_does(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:sphere:6k");
    const zp_view_desc view = {400, 400, 1, .light.mode = ZP_UNLIT, .coloring = ZP_COLOR_FACE};
    zp_renderer *bsp = renderer_for(scene, "bsp", false),
                *zbuffer = renderer_for(scene, "zbuffer", false);
    zp_image *actual = picture_of(bsp, &view), *expected = picture_of(zbuffer, &view);
    assert_in_range(count_pixels_apart(actual, expected, 0), 0, 20);
    zp_image_destroy(actual);
    zp_image_destroy(expected);
    zp_renderer_destroy(bsp);
    zp_renderer_destroy(zbuffer);
    zp_scene_destroy(scene);
}

/* An exporter's digits leave little for a scene that is small, or far from the origin. */
static void decal_is_whole_however_its_exporter_rounded(void **state)
{
    (void)state;
    static const struct {
        zp_rounding rounding;
        double scale, offset;
    } exports[] = {{{.digits = 6}, 1, 20},
                   {{.digits = 7}, 1, 1000},
                   {{.step = {1e-6, 1e-6, 1e-6}}, 0.01, 0},
                   {{.step = {1e-4, 1e-4, 1e-4}}, 1, 0},
                   {{.step = {1e-3, 1e-3, 1e-3}}, 1, 5e5},
                   {{.single_precision = true}, 1, 3000}};
    zp_random random = {3};
    for (size_t trial = 0; trial < 6 * ZP_COUNT_OF(exports); trial++) {
        const zp_rounding rounding = exports[trial % ZP_COUNT_OF(exports)].rounding;
        const double size = exports[trial % ZP_COUNT_OF(exports)].scale;
        const double offset = exports[trial % ZP_COUNT_OF(exports)].offset;
        const zp_transform place =
            zp_transform_then(zp_transform_rotation_xyz(zp_random_point(&random, 180)),
                              zp_transform_translation((zp_vec3){offset, offset, offset}));
        zp_scene *scene = stage_empty();
        for (int decal = 0; decal < 2; decal++) {
            const double reach = decal ? size : 4 * size;
            zp_vec3 at[4];
            for (int i = 0; i < 4; i++)
                at[i] = zp_transform_point(
                    &place, (zp_vec3){i & 1 ? reach : -reach, i & 2 ? reach : -reach, 0});
            stage_rounded(scene, (zp_vec3[]){at[0], at[1], at[3]}, 3, rounding, decal ? RED : BLUE);
            stage_rounded(scene, (zp_vec3[]){at[0], at[3], at[2]}, 3, rounding, decal ? RED : BLUE);
        }
        /* The decal fills this view. */
        const zp_view_desc view =
            view_from_eye(40, 40, zp_transform_point(&place, (zp_vec3){size, 0, 4 * size}),
                          zp_transform_point(&place, (zp_vec3){0, 0, 0}), 18);
        for (version v = {.scene = scene}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            if (count_color(image, RED) != pixels_in(&view))
                fail_msg("trial %zu, %s: %zu pixels show the decal", trial, v.name,
                         count_color(image, RED));
            zp_image_destroy(image);
        }
        zp_scene_destroy(scene);
    }
}

/* The longest edges that the guard band allows, in the widest picture. */
static void edges_of_any_length_cover_what_arithmetic_says(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, BLACK, {-1e6, -1e3, 0}, {1e6, 1e3, 0}, {0, -1e6, 0});
    zp_view_desc view = view_from_top(ZP_MAX_IMAGE_SIDE, 20, 20);
    view.samples = 16;
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        if (v.textbook)
            continue;
        zp_image *image = picture_of(v.renderer, &view);
        for (int x = 0; x < image->width; x += 97) {
            const double edge = 10 - (x - image->width / 2.0) / 1000;
            expect_color(image, x, edge - 1.1, WHITE, 0, v.name);
            expect_color(image, x, edge + 1.1, BLACK, 0, v.name);
        }
        zp_image_destroy(image);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(dented_fragments_hide_only_what_cairo_covers),
        cmocka_unit_test(cuts_through_a_decal_are_not_counted_as_mistakes),
        cmocka_unit_test(bsp_painter_covers_the_samples_that_the_zbuffer_does),
        cmocka_unit_test(decal_is_whole_however_its_exporter_rounded),
        cmocka_unit_test(edges_of_any_length_cover_what_arithmetic_says),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
