#include "support/pictures.h"
#include "support/random_scenes.h"

static const char *const span_backends[] = {"cbuffer", "sbuffer"};

static zp_frame_stats stats_of(const zp_scene *scene, const char *backend, zp_view_desc view)
{
    zp_renderer *renderer = renderer_for(scene, backend, false);
    const zp_frame_stats stats = frame_stats_of(renderer, &view);
    zp_renderer_destroy(renderer);
    return stats;
}

static void an_opaque_pixel_is_written_once(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 40; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const zp_view_desc view = random_view(seed);
        const size_t size = pixels_in(&view);
        uint32_t *polygons = must_allocate(size, sizeof *polygons);
        uint16_t *writes = must_allocate(size, sizeof *writes);
        zp_renderer *renderer = renderer_for(scene, span_backends[seed % 2], false);
        zp_frame_stats stats;
        const zp_target target = {.polygons = polygons, .overdraw = writes, .stats = &stats};
        zp_error error;
        assert_ok(zp_renderer_draw(renderer, &view, &target, &error), error);

        for (size_t i = 0; i < size; i++)
            if (writes[i] != (polygons[i] != ZP_NONE))
                fail_msg("seed %d: pixel %zu is written %d times", (int)seed, i, writes[i]);
        assert_int_equal(stats.samples_written, size - count_equal(polygons, size, ZP_NONE));
        zp_renderer_destroy(renderer);
        free(writes);
        free(polygons);
        zp_scene_destroy(scene);
    }
}

static void the_sbuffer_draws_the_zbuffers_picture(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 60; seed++) {
        zp_scene *scene = random_scene(
            &(random_scene_desc){.seed = seed, .translucent = seed % 2, .decorated = true});
        zp_view_desc view = random_view(seed);
        view.edges = view.dash_hidden = seed % 7 < 2;
        zp_renderer *spans = renderer_for(scene, "sbuffer", true);
        zp_renderer *depths = renderer_for(scene, "zbuffer", true);
        zp_image *actual = picture_of(spans, &view), *expected = picture_of(depths, &view);
        if (count_pixels_apart(actual, expected, 0) != 0)
            fail_msg("seed %d: the pictures differ", (int)seed);
        zp_image_destroy(actual);
        zp_image_destroy(expected);
        zp_renderer_destroy(spans);
        zp_renderer_destroy(depths);
        zp_scene_destroy(scene);
    }
}

/* On each of 20 rows the card splits the floor in two. Coverage is one run, but owners are three.
 */
static void spans_and_their_memory_are_counted(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_ramp(scene, (zp_vec2){2, 1}, 0, RED);
    STAGE_POLYGON(scene, BLUE, {-1, -1, 1}, {1, -1, 1}, {1, 1, 1}, {-1, 1, 1});
    const zp_view_desc view = view_from_top(60, 40, 4);
    const zp_frame_stats coverage = stats_of(scene, "cbuffer", view);
    const zp_frame_stats owners = stats_of(scene, "sbuffer", view);
    assert_int_equal(coverage.spans, 3 * 20);
    assert_int_equal(owners.spans, 3 * 20);
    assert_true(coverage.span_bytes > 0);
    assert_int_equal(owners.span_bytes, 3 * coverage.span_bytes);
    zp_scene_destroy(scene);
}

static void counts_do_not_depend_on_threads(void **state)
{
    (void)state;
    zp_scene *scene = random_scene(&(random_scene_desc){.seed = 3, .translucent = true});
    for (size_t i = 0; i < ZP_COUNT_OF(span_backends); i++) {
        zp_view_desc view = {.width = 300, .height = 600, .threads = 1};
        const zp_frame_stats one = stats_of(scene, span_backends[i], view);
        view.threads = 5;
        const zp_frame_stats five = stats_of(scene, span_backends[i], view);
        assert_true(one.spans > 0);
        assert_int_equal(one.spans, five.spans);
        assert_int_equal(one.span_bytes, five.span_bytes);
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_opaque_pixel_is_written_once),
        cmocka_unit_test(the_sbuffer_draws_the_zbuffers_picture),
        cmocka_unit_test(spans_and_their_memory_are_counted),
        cmocka_unit_test(counts_do_not_depend_on_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
