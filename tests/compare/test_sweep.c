/* Sweeps and turntables. */
#include "analysis/sweep.h"
#include "core/base/random.h"
#include "core/view/orbit.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

static const zp_view_desc small_view = {.width = 96, .height = 64};

static zp_sweep *sweep_of(const zp_renderer *renderer, zp_view_desc view, size_t views)
{
    zp_error error;
    zp_sweep *sweep = zp_sweep_run(&(zp_sweep_desc){renderer, view, .views = views}, &error);
    assert_ok(sweep, error);
    return sweep;
}

static size_t wrong_from(const zp_renderer *renderer, const zp_orbit *orbit, zp_bearing bearing)
{
    zp_view_desc view = zp_orbit_view(orbit, bearing);
    view.threads = 1;
    return wrong_pixels_of(renderer, &view);
}

static void no_random_view_is_much_worse_than_the_worst(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= 4; seed++) {
        zp_scene *scene = random_scene(
            &(random_scene_desc){.seed = seed, .objects = 5, .translucent = seed == 4});
        zp_renderer *painter = renderer_for(scene, "painter", false);
        zp_sweep *sweep = sweep_of(painter, small_view, 1200);
        const zp_sweep_view *worst = &sweep->views[sweep->worst];
        assert_true(worst->wrong_pixels > 0);
        assert_in_range(sweep->view_count, 1000, 1200);
        assert_int_equal(wrong_from(painter, &sweep->orbit, worst->bearing), worst->wrong_pixels);

        zp_random random = {seed};
        for (int i = 0; i < 300; i++) {
            const zp_bearing bearing = {zp_random_between(&random, -180, 180),
                                        asin(zp_random_between(&random, -1, 1)) * 180 / M_PI};
            const size_t wrong = wrong_from(painter, &sweep->orbit, bearing);
            if (100 * wrong > 103 * worst->wrong_pixels)
                fail_msg("seed %d: %zu against %zu", (int)seed, wrong, worst->wrong_pixels);
        }
        zp_sweep_destroy(sweep);
        zp_renderer_destroy(painter);
        zp_scene_destroy(scene);
    }
}

static void the_grid_is_even_and_threads_change_nothing(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:planes");
    zp_renderer *painter = renderer_for(scene, "painter", false);
    zp_view_desc view = small_view;
    view.threads = 1;
    zp_sweep *one = sweep_of(painter, view, 400);
    view.threads = 3;
    zp_sweep *three = sweep_of(painter, view, 400);
    assert_int_equal(one->view_count, three->view_count);
    assert_memory_equal(one->views, three->views, one->view_count * sizeof *one->views);

    size_t high = 0; /* a quarter of a sphere is above 30 degrees */
    for (size_t i = 0; i < one->grid_count; i++) {
        assert_ptr_equal(zp_sweep_cell(one, one->views[i].bearing), &one->views[i]);
        high += one->views[i].bearing.elevation > 30;
    }
    assert_near((double)high / (double)one->grid_count, 0.25, 0.05);
    zp_sweep_destroy(one);
    zp_sweep_destroy(three);
    zp_renderer_destroy(painter);
    zp_scene_destroy(scene);
}

/* The z-buffer judges these views, by runs of pixels; `compare` uses rays, pixel by pixel. */
static void the_grid_has_the_counts_that_rays_find(void **state)
{
    (void)state;
    static const char *const sources[] = {"demo:planes", "demo:sphere:3000", "demo:city:300"};
    for (size_t n = 0; n < ZP_COUNT_OF(sources); n++) {
        zp_scene *scene = stage_source(sources[n]);
        zp_renderer *painter = renderer_for(scene, "painter", false);
        zp_sweep *sweep = sweep_of(painter, small_view, 80);
        for (size_t i = 0; i < sweep->grid_count; i++) {
            const size_t by_rays = wrong_from(painter, &sweep->orbit, sweep->views[i].bearing);
            assert_near((double)sweep->views[i].wrong_pixels, (double)by_rays,
                        0.03 * (double)by_rays);
        }
        zp_sweep_destroy(sweep);
        zp_renderer_destroy(painter);
        zp_scene_destroy(scene);
    }
}

static bool stop_half_way(void *user, const char *task, double done)
{
    (void)task;
    double *last = user;
    assert_true(done >= *last);
    *last = done;
    return done < 0.5;
}

static void a_sweep_shows_progress_and_can_be_cancelled(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cross");
    zp_renderer *painter = renderer_for(scene, "painter", false);
    double last = 0;
    zp_sweep_desc desc = {painter, small_view, 200,
                          .listener = {.progress = stop_half_way, .user = &last}};
    desc.view.threads = 1;
    zp_error error;
    assert_null(zp_sweep_run(&desc, &error));
    assert_int_equal(error.status, ZP_ERROR_CANCELLED);
    assert_near(last, 0.5, 0.01);
    zp_renderer_destroy(painter);
    zp_scene_destroy(scene);
}

/* The largest share of the way from the picture's centre to its edge that a corner reaches. */
static double filled_share(const zp_scene *scene, const zp_view_desc *view)
{
    ray_caster *caster = ray_caster_create(scene, view);
    double share = 0;
    for (uint32_t polygon = 0; polygon < zp_scene_get_info(scene).polygons; polygon++)
        for (uint32_t i = 0; i < zp_scene_get_polygon(scene, polygon).corner_count; i++) {
            const zp_vec2 at =
                ray_caster_project(caster, zp_scene_polygon_corner(scene, polygon, i));
            share = fmax(share,
                         fmax(fabs(2 * at.x / view->width - 1), fabs(2 * at.y / view->height - 1)));
        }
    ray_caster_destroy(caster);
    return share;
}

static void expect_snug_fit(const zp_scene *scene, const zp_view_desc *view)
{
    enum { FRAMES = 24 };
    zp_orbit turntable, all_round;
    zp_error error;
    assert_ok(zp_orbit_turntable(scene, view, FRAMES, &turntable, &error) &&
                  zp_orbit_all_round(scene, view, &all_round, &error),
              error);
    double fullest = 0;
    for (int frame = 0; frame < FRAMES; frame++) {
        const zp_view_desc turned = zp_turntable_view(&turntable, frame, FRAMES);
        const zp_view_desc swept =
            zp_orbit_view(&all_round, (zp_bearing){37.0 * frame, 7.0 * frame - 80});
        fullest = fmax(fullest, filled_share(scene, &turned));
        assert_true(filled_share(scene, &swept) < 1);
        assert_near(zp_length(zp_sub(turned.camera.eye, turned.camera.target)), turntable.distance,
                    1e-4);
    }
    assert_near(fullest, 0.9, 0.02);
}

static void a_long_scene_fits_every_frame(void **state)
{
    (void)state;
    zp_scene *scene = stage_empty();
    stage_box(scene, (zp_vec3){500000, 5400000, 0}, (zp_vec3){500001, 5400001, 12}, GREY);
    const zp_camera end_on = {.direction = {0, 0.1, 1}},
                    parallel = {.direction = {0, 0.1, 1}, .projection = ZP_PARALLEL};
    expect_snug_fit(scene, &(zp_view_desc){96, 64, .camera = end_on});
    expect_snug_fit(scene, &(zp_view_desc){40, 90, .camera = end_on});
    expect_snug_fit(scene, &(zp_view_desc){40, 90, .camera = parallel});
    zp_scene_destroy(scene);
}

static void a_given_eye_turns_about_its_target(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:cycle");
    const zp_view_desc view = view_from_eye(96, 64, (zp_vec3){1, -1, 2}, (zp_vec3){1, 1, 0}, 50);
    zp_orbit orbit;
    zp_error error;
    assert_ok(zp_orbit_turntable(scene, &view, 4, &orbit, &error), error);
    assert_near(orbit.start.azimuth, 0, 1e-9);
    assert_near(orbit.start.elevation, 45, 1e-9);
    const zp_vec3 eyes[] = {{1, -1, 2}, {3, 1, 2}, {1, 3, 2}, {-1, 1, 2}};
    for (int frame = 0; frame < 4; frame++)
        assert_true(zp_equal(zp_turntable_view(&orbit, frame, 4).camera.eye, eyes[frame]));
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_random_view_is_much_worse_than_the_worst),
        cmocka_unit_test(the_grid_is_even_and_threads_change_nothing),
        cmocka_unit_test(the_grid_has_the_counts_that_rays_find),
        cmocka_unit_test(a_sweep_shows_progress_and_can_be_cancelled),
        cmocka_unit_test(a_long_scene_fits_every_frame),
        cmocka_unit_test(a_given_eye_turns_about_its_target),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
