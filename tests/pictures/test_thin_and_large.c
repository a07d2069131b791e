/* The tuned rasteriser has paths of its own for slivers and for triangles that span many tiles.
 * Pictures here are several tiles across, and end in the middle of a stamp. */
#include "core/base/random.h"
#include "core/base/simd.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static zp_color random_color(zp_random *random)
{
    return 0xff000000 | zp_random_below(random, 0xffffff);
}

/* From far less than a pixel wide to a few, so that it is a mix of both kinds. */
static void add_twisted_fan(zp_scene *scene, zp_random *random)
{
    const zp_vec3 hub = zp_random_point(random, 1.5), step = zp_random_direction(random);
    zp_vec3 from = zp_random_point(random, 1.5);
    for (int i = 0; i < 40; i++) {
        const zp_vec3 way = zp_add(step, zp_random_point(random, 0.5));
        const zp_vec3 to = zp_add_scaled(from, way, pow(10, zp_random_between(random, -3.5, -1.5)));
        STAGE_POLYGON(scene, random_color(random), hub, from, to);
        from = to;
    }
}

static zp_scene *slivers_among_walls(uint64_t seed)
{
    zp_random random = {seed};
    zp_scene *scene = stage_empty();
    for (int i = 0; i < 6; i++)
        add_twisted_fan(scene, &random);
    for (int i = 0; i < 4; i++) {
        const double reach = i == 0 ? 30 : 2;
        const zp_vec3 a = zp_random_point(&random, reach), b = zp_random_point(&random, reach);
        STAGE_POLYGON(scene, random_color(&random), a, b, zp_random_point(&random, reach));
    }
    return scene;
}

static zp_view_desc large_view(uint64_t seed)
{
    zp_view_desc view = random_view(seed);
    view.width = 510 + (int)(seed % 4);
    view.height = 259 + (int)(seed % 3);
    view.light.mode = seed % 2 ? ZP_LIT : ZP_UNLIT;
    return view;
}

static void every_kernel_draws_the_textbook_picture(void **state)
{
    (void)state;
    static const char *const backends[] = {"zbuffer", "painter"};
    for (unsigned seed = 1; seed <= 12; seed++) {
        zp_scene *scene = slivers_among_walls(seed);
        zp_view_desc view = large_view(seed);
        for (size_t i = 0; i < ZP_COUNT_OF(backends); i++) {
            zp_renderer *textbook = renderer_for(scene, backends[i], true);
            zp_renderer *tuned = renderer_for(scene, backends[i], false);
            zp_image *expected = picture_of(textbook, &view);
            for (int simd = ZP_SIMD_BEST; simd <= ZP_SIMD_AVX512; simd++) {
                view.simd = zp_simd_available((zp_simd)simd) ? (zp_simd)simd : ZP_SIMD_BEST;
                zp_image *image = picture_of(tuned, &view);
                const size_t apart = count_pixels_apart(image, expected, 0);
                if (apart > 0)
                    fail_msg("seed %u, %s, %s: %zu pixels differ", seed, backends[i],
                             zp_simd_name(view.simd), apart);
                zp_image_destroy(image);
            }
            zp_image_destroy(expected);
            zp_renderer_destroy(textbook);
            zp_renderer_destroy(tuned);
        }
        zp_scene_destroy(scene);
    }
}

static zp_color color_by_place(double x, double y)
{
    return zp_color_rgba((x + 1) / 2, (y + 1) / 2, 0.5, 1);
}

/* Its colours are linear in x and y, so every way of cutting it up must give them. */
static void a_polygon_of_many_corners_is_shaded_all_over(void **state)
{
    (void)state;
    enum { CORNERS = 700, SIDE = 300 };
    zp_vec3 corners[CORNERS];
    zp_color colors[CORNERS];
    for (int i = 0; i < CORNERS; i++) {
        corners[i] = (zp_vec3){cos(2 * M_PI * i / CORNERS), sin(2 * M_PI * i / CORNERS), 0};
        colors[i] = color_by_place(corners[i].x, corners[i].y);
    }
    zp_scene *scene = stage_empty();
    stage_face(scene, corners, CORNERS, (zp_face_desc){.colors = colors});
    for (int side = -1; side <= 1; side += 2) {
        const zp_view_desc view = {SIDE, SIDE, .samples = 1, .light.mode = ZP_UNLIT,
                                   .camera = {.eye = {0, 0, 5 * side},
                                              .up = {0, 1, 0},
                                              .projection = ZP_PARALLEL,
                                              .ortho_height = 2}};
        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
            zp_image *image = picture_of(v.renderer, &view);
            for (int row = 0; row < SIDE; row++) {
                for (int column = 0; column < SIDE; column++) {
                    const double x = side * ((column + 0.5) * 2 / SIDE - 1),
                                 y = 1 - (row + 0.5) * 2 / SIDE;
                    if (hypot(x, y) < 0.99)
                        expect_color(image, column, row, color_by_place(x, y), 2, v.name);
                }
            }
            zp_image_destroy(image);
        }
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kernel_draws_the_textbook_picture),
        cmocka_unit_test(a_polygon_of_many_corners_is_shaded_all_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
