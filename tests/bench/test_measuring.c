/* What zp_measure counts and reports. Nothing here depends on how long anything takes. */
#include <string.h>
#include <sys/mman.h>

#include "analysis/measure/measure.h"
#include "core/base/vec.h"
#include "support/pictures.h"

enum { HOARD_BYTES = 48 << 20 };

static int builds, pictures;

/* A student's painter: file order, after a build that takes much memory and gives it back. */
static bool prepare_lavishly(const zp_scene *scene, const zp_renderer_desc *desc, void **state,
                             zp_build_stats *stats, zp_error *error)
{
    (void)scene, (void)desc, (void)state, (void)stats, (void)error;
    void *hoard =
        mmap(NULL, HOARD_BYTES, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    assert_true(hoard != MAP_FAILED);
    memset(hoard, 1, HOARD_BYTES);
    builds++;
    return munmap(hoard, HOARD_BYTES) == 0;
}

static bool order_as_given(const void *state, const zp_view *view, zp_draw_list *list,
                           zp_error *error)
{
    (void)state;
    pictures++;
    bool ok = true;
    for (uint32_t shape = 0; ok && shape < zp_view_shape_count(view); shape++)
        ok = zp_draw_list_add(list, view, shape, error);
    return ok;
}

static const zp_backend students = {
    .name = "mine", .title = "Mine", .prepare = prepare_lavishly, .order = order_as_given};

static zp_measurement measure(zp_scene *scene, const zp_measure_desc *desc)
{
    zp_measurement result;
    zp_error error;
    assert_ok(zp_measure(scene, desc, &result, &error), error);
    return result;
}

/* The left half is given first and is nearer, and the whole sheet second. */
static zp_scene *stage_two_sheets(void)
{
    zp_scene *scene = stage_empty();
    STAGE_POLYGON(scene, RED, {-1, -1, 1}, {0, -1, 1}, {0, 1, 1}, {-1, 1, 1});
    STAGE_POLYGON(scene, BLUE, {-1, -1, 0}, {1, -1, 0}, {1, 1, 0}, {-1, 1, 0});
    return scene;
}

static void an_outside_back_end_gets_a_warm_up_and_exactly_its_frames(void **state)
{
    (void)state;
    zp_scene *scene = stage_two_sheets();
    builds = pictures = 0;
    const zp_measurement result = measure(
        scene, &(zp_measure_desc){
                   {.backend = &students}, {.width = 40, .height = 40}, 6, .times_only = true});
    assert_int_equal(builds, 1);
    assert_int_equal(pictures, ZP_WARM_UP_FRAMES + 6);
    assert_int_equal(result.frames, 6);
    assert_int_equal(result.view.samples, 1);
    assert_false(result.judged);

    const zp_frame_stats *frame = &result.frame;
    assert_true(result.frame_ms.min <= result.frame_ms.median);
    assert_true(frame->transform_ms + frame->order_ms + frame->fill_ms <= result.frame_ms.median);
    assert_true(result.cairo_ms > 0 && result.cairo_ms == frame->fill_ms);
    zp_scene_destroy(scene);
}

static void the_counts_are_those_of_arithmetic(void **state)
{
    (void)state;
    const struct {
        const zp_backend *backend;
        double overdraw;
        size_t wrong_pixels;
    } cases[] = {{&students, 1.5, 800},
                 {zp_backend_named("painter"), 1.5, 0},
                 {zp_backend_named("zbuffer"), 1, 0},
                 {zp_backend_named("cbuffer"), 1, 0}};
    zp_scene *scene = stage_two_sheets();
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        const zp_measurement result = measure(
            scene, &(zp_measure_desc){
                       {.backend = cases[i].backend}, view_from_top(80, 40, 2), .frames = 1});
        assert_int_equal(result.triangles, 4);
        assert_int_equal(result.covered_pixels, 1600);
        assert_int_equal(result.wrong_pixels, cases[i].wrong_pixels);
        assert_near(result.overdraw, cases[i].overdraw, 1e-12);
        assert_int_equal(result.cairo_ms > 0, i < 2);
    }
    zp_scene_destroy(scene);
}

static void a_peak_belongs_to_the_back_end_that_caused_it(void **state)
{
    (void)state;
    zp_scene *scene = stage_two_sheets();
    zp_measure_desc desc = {
        {.backend = &students}, view_from_top(40, 40, 2), 1, .times_only = true};
    const zp_measurement lavish = measure(scene, &desc);
    desc.renderer.backend = NULL;
    const zp_measurement thrifty = measure(scene, &desc);
    zp_scene_destroy(scene);
    if (lavish.peak_bytes == 0)
        skip();
    assert_near((double)lavish.backend_bytes, HOARD_BYTES, 0.25 * HOARD_BYTES);
    assert_true(thrifty.backend_bytes < HOARD_BYTES / 4);
    assert_true(thrifty.peak_bytes + HOARD_BYTES / 2 < thrifty.earlier_peak_bytes);
}

static void a_refusal_is_a_result_and_a_bad_view_an_error(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:layers");
    zp_measure_desc desc = {.renderer = {zp_backend_named("bsp"), .fragment_budget = 30}};
    zp_measurement result = measure(scene, &desc);
    assert_int_equal(result.refusal.status, ZP_ERROR_LIMIT);
    assert_int_equal(result.frames, 0);

    zp_error error;
    desc.view.samples = 3;
    assert_false(zp_measure(scene, &desc, &result, &error));
    assert_int_equal(error.status, ZP_ERROR_ARGUMENT);
    zp_scene_destroy(scene);
}

static void sampled_overdraw_is_close_to_the_full_count(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:soup:3000");
    zp_view_desc view = {.width = 400, .height = 300, .samples = 1};
    zp_error error;
    assert_ok(zp_view_resolve(scene, &view, &error), error);
    for (size_t i = 0; i < 2; i++) {
        zp_renderer *renderer = renderer_for(scene, i ? "painter" : "zbuffer", false);
        double counted, sampled;
        assert_ok(zp_count_overdraw(renderer, &view, &counted, &error), error);
        assert_ok(zp_sample_overdraw(renderer, &view, &sampled, &error), error);
        assert_true(counted > 1.5);
        assert_near(sampled, counted, 0.03 * counted);
        zp_renderer_destroy(renderer);
    }
    zp_scene_destroy(scene);
}

static void spreads_ignore_an_outlier(void **state)
{
    (void)state;
    const zp_spread spread = zp_spread_of((double[]){4, 900, 1, 3, 2}, 5);
    assert_memory_equal(&spread, (&(zp_spread){1, 2, 3, 4, 900}), sizeof spread);
    assert_near(zp_spread_of((double[]){8, 2}, 2).median, 5, 0);
}

static void growth_is_fitted_past_the_fixed_cost(void **state)
{
    (void)state;
    zp_vec2 points[8];
    for (int i = 0; i < 8; i++)
        points[i] = (zp_vec2){pow(10, i), 1000 + 3 * pow(10, 1.5 * i)};
    points[7].y = 0; /* refused */
    const zp_growth growth = zp_fit_growth(points, 8);
    assert_near(growth.exponent, 1.5, 0.005);
    assert_near(growth.r_squared, 1, 1e-4);
    assert_near(growth.from_x, 1000, 0);
    assert_true(isnan(zp_fit_growth(points, 1).exponent));
}

static void a_crossover_needs_a_real_lead(void **state)
{
    (void)state;
    const zp_vec2 linear[] = {{1, 30}, {10, 300}, {100, 3000}};
    const zp_vec2 square[] = {{1, 1}, {10, 100}, {100, 10000}};
    const zp_crossover found = zp_find_crossover(linear, square, 3);
    assert_near(found.x, 30, 1e-9);
    assert_true(found.first_lower);
    const zp_vec2 jittery[] = {{1, 31}, {10, 295}, {100, 3050}};
    assert_true(isnan(zp_find_crossover(linear, jittery, 3).x));
}

static void a_build_is_repaid_by_whole_frames_or_never(void **state)
{
    (void)state;
    const zp_measurement tree = {.build.build_ms = 101, .frame_ms.median = 2};
    const zp_measurement sorter = {.build.build_ms = 1, .frame_ms.median = 5};
    assert_near(zp_payback_frames(&tree, &sorter), 34, 0);
    assert_true(isinf(zp_payback_frames(&sorter, &tree)));
    assert_near(zp_payback_frames(&(zp_measurement){.frame_ms.median = 1}, &tree), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_outside_back_end_gets_a_warm_up_and_exactly_its_frames),
        cmocka_unit_test(the_counts_are_those_of_arithmetic),
        cmocka_unit_test(a_peak_belongs_to_the_back_end_that_caused_it),
        cmocka_unit_test(a_refusal_is_a_result_and_a_bad_view_an_error),
        cmocka_unit_test(sampled_overdraw_is_close_to_the_full_count),
        cmocka_unit_test(spreads_ignore_an_outlier),
        cmocka_unit_test(growth_is_fitted_past_the_fixed_cost),
        cmocka_unit_test(a_crossover_needs_a_real_lead),
        cmocka_unit_test(a_build_is_repaid_by_whole_frames_or_never),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
