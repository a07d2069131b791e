/* The figures, from comparisons made up so that every wrong pixel is known. */
#include <math.h>
#include <string.h>

#include "core/base/color.h"
#include "present/figure/error_map.h"
#include "present/figure/heat_map.h"
#include "present/figure/text.h"
#include "support/pictures.h"
#include "support/testing.h"

enum { MAX_VERDICTS = 6 };

static const zp_backend some_backend = {.name = "some", .title = "Some back end"};

typedef struct made_comparison {
    zp_comparison comparison;
    zp_verdict verdicts[MAX_VERDICTS];
    zp_scene *scene;
} made_comparison;

/* Verdict i is all of palette colour i, with its middle pixel wrong. */
static void make_comparison(made_comparison *made, size_t count, int width, int height)
{
    zp_error error;
    const size_t pixels = (size_t)width * (size_t)height;
    made->scene = zp_scene_create(&error);
    assert_ok(made->scene, error);
    made->comparison = (zp_comparison){.scene = made->scene,
                                       .view = {.width = width, .height = height},
                                       .covered_pixels = pixels,
                                       .verdict_count = count,
                                       .verdicts = made->verdicts};
    for (size_t i = 0; i < count; i++) {
        zp_verdict *verdict = &made->verdicts[i];
        *verdict = (zp_verdict){.backend = &some_backend,
                                .image = zp_image_create(width, height, &error),
                                .expected = malloc(pixels * sizeof(uint32_t)),
                                .wrong_pixels = 1};
        assert_ok(verdict->image && verdict->expected, error);
        for (size_t pixel = 0; pixel < pixels; pixel++) {
            verdict->image->pixels[pixel] = zp_palette_color(i);
            verdict->expected[pixel] = ZP_NONE;
        }
        verdict->expected[height / 2 * width + width / 2] = 0;
    }
}

static void free_comparison(made_comparison *made)
{
    for (size_t i = 0; i < made->comparison.verdict_count; i++) {
        zp_image_destroy(made->verdicts[i].image);
        free(made->verdicts[i].expected);
    }
    zp_scene_destroy(made->scene);
}

static zp_image *render_figure(const zp_comparison_sheet_desc *desc)
{
    zp_error error;
    zp_sheet *sheet = zp_comparison_sheet(desc, &error);
    assert_ok(sheet, error);
    zp_image *figure = zp_sheet_render(sheet, &error);
    zp_sheet_destroy(sheet);
    assert_ok(figure, error);
    return figure;
}

static void every_picture_appears_whole_and_unscaled(void **state)
{
    (void)state;
    static const int sizes[][2] = {{1, 1}, {201, 97}, {30, 400}};
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++)
        for (size_t count = 1; count <= MAX_VERDICTS; count++) {
            made_comparison made;
            make_comparison(&made, count, sizes[i][0], sizes[i][1]);
            zp_image *figure = render_figure(
                &(zp_comparison_sheet_desc){.comparison = &made.comparison, .title = "\xff title"});
            for (size_t verdict = 0; verdict < count; verdict++)
                assert_int_equal(count_color(figure, zp_palette_color(verdict)),
                                 sizes[i][0] * sizes[i][1]);
            zp_image_destroy(figure);
            free_comparison(&made);
        }
}

static void the_usual_figure_is_a_slide_even_with_a_refusal(void **state)
{
    (void)state;
    made_comparison made;
    make_comparison(&made, 2, ZP_PANEL_WIDTH, ZP_PANEL_HEIGHT);
    const zp_refusal refusal = {&some_backend, 1, {ZP_ERROR_LIMIT, "too many fragments"}};
    zp_image *figure = render_figure(&(zp_comparison_sheet_desc){.comparison = &made.comparison,
                                                                 .title = "title",
                                                                 .refusals = &refusal,
                                                                 .refusal_count = 1});
    assert_int_equal(figure->width, 1920);
    assert_int_equal(figure->height, 1080);
    const uint32_t *row = &figure->pixels[200 * figure->stride];
    assert_int_equal(row[320], zp_palette_color(0));
    assert_int_equal(row[960], ZP_THEME_SHADE);
    assert_int_equal(row[1600], zp_palette_color(1));
    zp_image_destroy(figure);
    free_comparison(&made);
}

static void a_lone_wrong_pixel_gets_a_halo_and_a_region_none(void **state)
{
    (void)state;
    enum { SIDE = 40, PIXELS = SIDE * SIDE, HALF = PIXELS / 2 + SIDE };
    made_comparison made;
    make_comparison(&made, 1, SIDE, SIDE);
    zp_image *map = zp_error_map(&made.comparison, &made.verdicts[0], NULL);
    const uint32_t pale = map->pixels[0];
    assert_int_equal(count_color(map, ZP_THEME_WRONG), 1);
    assert_in_range(PIXELS - count_color(map, pale), 9, 49);
    zp_image_destroy(map);

    memset(made.verdicts[0].expected, 0, HALF * sizeof(uint32_t));
    map = zp_error_map(&made.comparison, &made.verdicts[0], NULL);
    assert_int_equal(count_color(map, ZP_THEME_WRONG), HALF);
    assert_int_equal(count_color(map, pale), PIXELS - HALF);
    zp_image_destroy(map);
    free_comparison(&made);
}

static double luma(zp_color color)
{
    return 0.2126 * zp_channel(color, ZP_RED_SHIFT) + 0.7152 * zp_channel(color, ZP_GREEN_SHIFT) +
           0.0722 * zp_channel(color, ZP_BLUE_SHIFT);
}

static void the_ramp_reads_in_grey(void **state)
{
    (void)state;
    for (int i = 0; i < 20; i++)
        assert_true(luma(zp_ramp_color((i + 1) / 20.0)) > luma(zp_ramp_color(i / 20.0)) + 5);
}

static void heat_maps_span_their_scales(void **state)
{
    (void)state;
    zp_color_bar bar;
    zp_image *map = zp_depth_map((const float[]){2, 6, INFINITY}, 3, 1, &bar, NULL);
    const uint32_t expected[] = {zp_ramp_color(1), zp_ramp_color(0), ZP_THEME_PAPER};
    assert_memory_equal(map->pixels, expected, sizeof expected);
    assert_true(bar.from == 6 && bar.to == 2);
    zp_image_destroy(map);

    map = zp_overdraw_map((const uint16_t[]){5, 1, 0}, 3, 1, &bar, NULL);
    assert_memory_equal(map->pixels, expected, sizeof expected);
    assert_true(bar.from == 1 && bar.to == 5 && bar.steps == 5);
    zp_image_destroy(map);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_picture_appears_whole_and_unscaled),
        cmocka_unit_test(the_usual_figure_is_a_slide_even_with_a_refusal),
        cmocka_unit_test(a_lone_wrong_pixel_gets_a_halo_and_a_region_none),
        cmocka_unit_test(the_ramp_reads_in_grey),
        cmocka_unit_test(heat_maps_span_their_scales),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
