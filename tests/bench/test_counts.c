/* What the plain algorithms do, against scenes that are worked out on paper. */
#include <math.h>

#include "analysis/measure/measure.h"
#include "support/pictures.h"

static zp_counts counts_of(const zp_scene *scene, const char *backend, zp_view_desc view)
{
    const zp_measure_desc desc = {{zp_backend_named(backend), .splitter = "first"}, .view = view};
    zp_counts counts;
    zp_error error;
    assert_ok(zp_count_work(scene, &desc, &counts, &error), error);
    return counts;
}

static void expect_counts(const zp_scene *scene, const char *backend, zp_counts expected)
{
    const zp_counts actual = counts_of(scene, backend, view_from_top(40, 40, 4));
    print_message("%s\n", backend);
    assert_int_equal(actual.comparisons, expected.comparisons);
    assert_int_equal(actual.plane_tests, expected.plane_tests);
    assert_int_equal(actual.cuts, expected.cuts);
    assert_int_equal(actual.depth_tests, expected.depth_tests);
    assert_int_equal(actual.samples_written, expected.samples_written);
    assert_int_equal(actual.build_plane_tests, expected.build_plane_tests);
}

static void stage_card(zp_scene *scene, double left, double right, double z, zp_color color)
{
    STAGE_POLYGON(scene, color, {left, -1, z}, {right, -1, z}, {right, 1, z}, {left, 1, z});
}

/* Three cards, 20 rows high. In the file: the middle one, 20 wide; the nearest, over its left half;
 * and the farthest, 30 wide. */
static void three_cards(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_card(scene, -1, 1, 0, RED);
    stage_card(scene, -1, 0, 1, GREEN);
    stage_card(scene, -1, 2, -1, BLUE);

    /* The last two are compared, and then the first with each. */
    expect_counts(scene, "painter", (zp_counts){.comparisons = 3, .samples_written = 1200});
    /* Their depths are apart, so no pair needs a test. */
    expect_counts(scene, "newell", (zp_counts){.comparisons = 3, .samples_written = 1200});
    /* Two cards against the first, and the eye against three nodes. */
    expect_counts(scene, "bsp",
                  (zp_counts){.plane_tests = 5, .samples_written = 1200, .build_plane_tests = 2});
    expect_counts(scene, "cbuffer",
                  (zp_counts){.plane_tests = 5, .samples_written = 600, .build_plane_tests = 2});
    /* The farthest passes only where it sticks out. */
    expect_counts(scene, "zbuffer", (zp_counts){.depth_tests = 1200, .samples_written = 800});
    /* On each row, the second span meets one run and the third two. */
    expect_counts(scene, "sbuffer", (zp_counts){.depth_tests = 60, .samples_written = 600});

    const zp_counts rays = counts_of(scene, "raycast", view_from_top(40, 40, 4));
    assert_true(rays.comparisons >= 1600); /* each ray meets the root */
    assert_in_range(rays.plane_tests, 600, 3 * 600);
    assert_in_range(rays.depth_tests, 600, 1200);
    assert_int_equal(rays.samples_written, 600);
    zp_scene_destroy(scene);
}

/* Two ramps over the same 20 by 20 pixels, which cross down the middle. */
static void two_ramps_that_cross(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){1, 1}, 1, RED);
    stage_ramp(scene, (zp_vec2){1, 1}, -0.5, BLUE);

    /* Blue against red's plane, and the eye against red's and those of blue's two parts. */
    expect_counts(
        scene, "bsp",
        (zp_counts){.plane_tests = 4, .cuts = 1, .samples_written = 800, .build_plane_tests = 1});
    expect_counts(scene, "zbuffer", (zp_counts){.depth_tests = 800, .samples_written = 600});

    /* One comparison sorts red first. Red fails against blue and blue against red, at two plane
     * tests each, so blue is cut. Red fails against the part behind it (2), which passes against
     * red by test 3 (1) and against the other part by test 1 (0). Red then passes against that
     * other part by test 4 (2). */
    expect_counts(
        scene, "newell",
        (zp_counts){.comparisons = 1 + 6, .plane_tests = 9, .cuts = 1, .samples_written = 800});
    zp_scene_destroy(scene);
}

static void glass_and_extra_samples_are_counted(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_card(scene, -1, 1, 0, RED);
    stage_card(scene, 0, 1, -1, 0x80008000);
    zp_view_desc view = view_from_top(40, 40, 4);
    view.samples = 4;
    const zp_counts counts = counts_of(scene, "zbuffer", view);
    assert_int_equal(counts.depth_tests, 4 * 600);
    assert_int_equal(counts.samples_written, 4 * 400);
    assert_int_equal(counts_of(scene, "painter", view).samples_written, 4 * 600);
    zp_scene_destroy(scene);
}

/* On keys in a random order, merge sort makes n log2 n - 1.25 n comparisons on average. */
static void the_painters_comparisons_follow_n_log_n(void **state)
{
    (void)state;
    for (size_t n = 500; n <= 32000; n *= 4) {
        zp_scene *scene = stage_source(describe("demo:soup:%zu", n));
        const zp_counts counts =
            counts_of(scene, "painter", (zp_view_desc){.width = 16, .height = 16});
        assert_near((double)counts.comparisons / (double)n, log2((double)n) - 1.25, 0.1);
        zp_scene_destroy(scene);
    }
}

static void counts_do_not_depend_on_threads_or_vector_code(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:city:600");
    for (size_t i = 0; zp_backend_at(i); i++) {
        const zp_measure_desc descs[] = {
            {{zp_backend_at(i), .threads = 1},
             .view = {.width = 60, .height = 200, .threads = 1, .simd = ZP_SIMD_OFF}},
            {{zp_backend_at(i), .threads = 5}, .view = {.width = 60, .height = 200, .threads = 5}}};
        zp_counts counts[2];
        zp_error error;
        for (size_t k = 0; k < 2; k++)
            assert_ok(zp_count_work(scene, &descs[k], &counts[k], &error), error);
        assert_true(counts[0].samples_written > 0);
        assert_memory_equal(&counts[0], &counts[1], sizeof counts[0]);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(three_cards),
        cmocka_unit_test(two_ramps_that_cross),
        cmocka_unit_test(glass_and_extra_samples_are_counted),
        cmocka_unit_test(the_painters_comparisons_follow_n_log_n),
        cmocka_unit_test(counts_do_not_depend_on_threads_or_vector_code),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
