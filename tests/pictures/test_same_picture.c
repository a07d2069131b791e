/* What must not change a picture. */
#include <pthread.h>

#include "core/base/random.h"
#include "core/base/simd.h"
#include "support/pictures.h"
#include "support/random_scenes.h"

enum { OBJECTS = 12 };

/* Each bit of the seed turns on a feature. */
static zp_scene *varied_scene(unsigned seed, zp_view_desc *view)
{
    *view = random_view(seed);
    view->width += 100;
    view->height += 60;
    view->samples = 1 << 2 * (seed % 3);
    view->light.mode = ZP_LIT;
    view->edges = seed & 4;
    view->dash_hidden = seed % 8 == 5;
    return random_scene(&(random_scene_desc){seed, OBJECTS, seed & 2, seed & 1, NULL});
}

static void expect_picture(const zp_renderer *renderer, const zp_view_desc *view,
                           const zp_image *expected, size_t may_differ, const char *who)
{
    zp_image *image = picture_of(renderer, view);
    const size_t apart = count_pixels_apart(image, expected, may_differ ? 1 : 0);
    if (apart > may_differ)
        fail_msg("%s: %zu pixels differ", who, apart);
    zp_image_destroy(image);
}

static void expect_same_bytes_however_run(const zp_scene *scene, zp_view_desc view, unsigned seed)
{
    for (version v = {.scene = scene, .choice = ALL_BACKENDS}; next_version(&v);) {
        if (v.textbook && seed % 3)
            continue;
        view.threads = 1;
        view.simd = ZP_SIMD_OFF;
        zp_image *expected = picture_of(v.renderer, &view);
        for (int simd = ZP_SIMD_BEST; simd <= ZP_SIMD_AVX512; simd++) {
            view.simd = (zp_simd)simd;
            view.threads = 1 + (simd * 3 + 4) % 7;
            if (zp_simd_available(view.simd))
                expect_picture(v.renderer, &view, expected, 0,
                               describe("seed %u, %s, %d threads, SIMD %s", seed, v.name,
                                        view.threads, zp_simd_name(view.simd)));
        }
        zp_image_destroy(expected);
    }
}

static void threads_and_instruction_sets_change_no_byte(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 8; seed++) {
        zp_view_desc view;
        zp_scene *scene = varied_scene(seed, &view);
        expect_same_bytes_however_run(scene, view, seed);
        zp_scene_destroy(scene);
    }
    zp_scene *scene = stage_source("demo:spheres:10k");
    expect_same_bytes_however_run(scene, (zp_view_desc){200, 150, .samples = 1}, 10);
    zp_scene_destroy(scene);
}

static void tree_is_the_same_whatever_threads_built_it(void **state)
{
    (void)state;
    zp_scene *scene = stage_source("demo:city:10k");
    const zp_view_desc view = {200, 150, .samples = 1};
    zp_renderer *renderers[2];
    for (int i = 0; i < 2; i++) {
        zp_error error;
        const zp_renderer_desc desc = {zp_backend_named("bsp"), .threads = 1 + 4 * i};
        renderers[i] = zp_renderer_create(scene, &desc, &error);
        assert_ok(renderers[i], error);
    }
    zp_image *expected = picture_of(renderers[0], &view);
    expect_picture(renderers[1], &view, expected, 0, "5 threads");
    zp_image_destroy(expected);
    zp_renderer_destroy(renderers[0]);
    zp_renderer_destroy(renderers[1]);
    zp_scene_destroy(scene);
}

static void expect_textbook_faces(const zp_scene *scene, const zp_view_desc *view, const char *what)
{
    for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
        if (!v.textbook)
            continue;
        zp_renderer *tuned = renderer_for(scene, v.backend->name, false);
        uint32_t *expected = polygons_shown(v.renderer, view), *shown = polygons_shown(tuned, view);
        /* Where faces cross or are clipped, a depth may round either way. */
        const size_t apart = count_unequal(expected, shown, pixels_in(view));
        if (apart > 2)
            fail_msg("%s, %s: %zu polygons differ", what, v.backend->name, apart);
        zp_image *image = picture_of(v.renderer, view);
        expect_picture(tuned, view, image, v.backend->order ? 0 : 2, what);
        zp_image_destroy(image);
        free(expected);
        free(shown);
        zp_renderer_destroy(tuned);
    }
}

static void tuned_versions_show_the_faces_that_textbook_ones_do(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 24; seed++) {
        zp_scene *scene = random_scene(&(random_scene_desc){.seed = seed});
        const zp_view_desc view = random_view(seed);
        expect_textbook_faces(scene, &view, describe("seed %u", seed));
        zp_scene_destroy(scene);
    }
    static const char *const sources[] = {"demo:spheres:5k", "demo:city:5k", "demo:soup:2k"};
    for (unsigned i = 0; i < ZP_COUNT_OF(sources); i++) {
        zp_scene *scene = stage_source(sources[i]);
        const zp_view_desc view = random_view(i);
        expect_textbook_faces(scene, &view, sources[i]);
        zp_scene_destroy(scene);
    }
}

static zp_view_desc carried(zp_view_desc view, const zp_transform *map, double scale)
{
    zp_camera *camera = &view.camera;
    camera->eye = zp_transform_point(map, camera->eye);
    camera->target = zp_transform_point(map, camera->target);
    camera->up = zp_unit(zp_transform_direction(map, camera->up));
    camera->ortho_height *= scale;
    camera->near *= scale;
    camera->far *= scale;
    return view;
}

/* Each back end draws `scene` as it draws `model`, but for a few samples on edges. */
static void expect_like_model(const version *v, const zp_view_desc *view, const zp_scene *model,
                              const zp_view_desc *model_view, unsigned seed)
{
    zp_renderer *twin = renderer_for(model, v->backend->name, v->textbook);
    zp_image *expected = picture_of(twin, model_view);
    expect_picture(v->renderer, view, expected, v->backend->cuts_polygons ? 8 : 2,
                   describe("seed %u, %s", seed, v->name));
    zp_image_destroy(expected);
    zp_renderer_destroy(twin);
}

static void moving_turning_and_scaling_scene_and_camera_changes_nothing(void **state)
{
    (void)state;
    static const double scales[] = {1, 1e-9, 1e12, 0.003, 7};
    for (unsigned seed = 1; seed <= 15; seed++) {
        zp_random random = {seed};
        const double scale = scales[seed % ZP_COUNT_OF(scales)];
        zp_transform map = zp_transform_rotation_xyz(zp_random_point(&random, 180));
        map = zp_transform_then(
            map, zp_transform_translation(zp_random_point(&random, seed % 2 ? 1e6 : 1)));
        map = zp_transform_then(map, zp_transform_scaling((zp_vec3){scale, scale, scale}));
        zp_transform placements[OBJECTS];
        for (int i = 0; i < OBJECTS; i++)
            placements[i] = map;

        zp_scene *model = random_scene(&(random_scene_desc){seed, OBJECTS, .placements = NULL});
        zp_scene *scene =
            random_scene(&(random_scene_desc){seed, OBJECTS, .placements = placements});
        zp_view_desc model_view = random_view(seed);
        model_view.light.mode = ZP_LIT;
        const zp_view_desc view = carried(model_view, &map, scale);
        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);)
            expect_like_model(&v, &view, model, &model_view, seed);
        zp_scene_destroy(model);
        zp_scene_destroy(scene);
    }
}

static void moved_objects_look_as_if_they_were_built_there(void **state)
{
    (void)state;
    for (unsigned seed = 1; seed <= 6; seed++) {
        zp_random random = {seed};
        zp_transform poses[OBJECTS];
        for (int i = 0; i < OBJECTS; i++)
            poses[i] = zp_transform_identity();
        const random_scene_desc desc = {seed, OBJECTS, .decorated = seed & 1, .placements = poses};
        zp_scene *scene = random_scene(&desc);
        zp_view_desc view = random_view(seed);
        view.light.mode = ZP_LIT;

        for (version v = {.scene = scene, .choice = HIDING_BACKENDS}; next_version(&v);) {
            zp_image_destroy(picture_of(v.renderer, &view)); /* so that it has something stale */
            zp_error error;
            for (int move = 0; move < 4; move++) {
                const uint32_t object = zp_random_below(&random, OBJECTS);
                const zp_transform turn = zp_transform_rotation_xyz(zp_random_point(&random, 180));
                poses[object] =
                    zp_transform_then(turn, zp_transform_translation(zp_random_point(&random, 1)));
                assert_ok(zp_scene_move_object(scene, object, poses[object], &error), error);
            }
            assert_ok(zp_renderer_update(v.renderer, &error), error);
            zp_scene *model = random_scene(&desc);
            expect_like_model(&v, &view, model, &view, seed);
            zp_scene_destroy(model);
        }
        zp_scene_destroy(scene);
    }
}

typedef struct job {
    const zp_scene *scene;
    const zp_backend *backend;
    const zp_renderer *shared; /* NULL: it prepares its own */
    zp_view_desc view;
    zp_image *image;
} job;

static void *run_job(void *argument)
{
    job *own = argument;
    zp_renderer *prepared =
        own->shared
            ? NULL
            : zp_renderer_create(own->scene, &(zp_renderer_desc){.backend = own->backend}, NULL);
    if (own->shared || prepared)
        own->image = zp_render(prepared ? prepared : own->shared, &own->view, NULL);
    zp_renderer_destroy(prepared);
    return NULL;
}

static void expect_jobs_agree_with_a_lone_run(job jobs[2], const zp_scene *lone_scene)
{
    pthread_t threads[2];
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_job, &jobs[i]), 0);
    for (int i = 0; i < 2; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
    for (int i = 0; i < 2; i++) {
        assert_non_null(jobs[i].image);
        zp_renderer *lone = renderer_for(lone_scene, jobs[i].backend->name, false);
        expect_picture(lone, &jobs[i].view, jobs[i].image, 0, jobs[i].backend->name);
        zp_renderer_destroy(lone);
        zp_image_destroy(jobs[i].image);
    }
}

static void two_threads_may_share_a_scene_or_a_renderer(void **state)
{
    (void)state;
    const zp_view_desc front = {160, 120, .samples = 4};
    const zp_view_desc side = {120, 160, .samples = 1, .rotate = {0, 90, 0}, .edges = true};
    zp_scene *lone_scene = stage_source("demo:spheres:1500");
    const zp_backend *backend;
    for (size_t i = 0; (backend = zp_backend_at(i)); i++) {
        zp_scene *scene = stage_source("demo:spheres:1500"); /* fresh, so both want its tables */
        const zp_backend *other = zp_backend_at(i + 1) ? zp_backend_at(i + 1) : zp_backend_at(0);
        expect_jobs_agree_with_a_lone_run(
            (job[]){{scene, backend, .view = front}, {scene, other, .view = side}}, lone_scene);

        zp_renderer *shared = renderer_for(scene, backend->name, false);
        expect_jobs_agree_with_a_lone_run((job[]){{scene, backend, shared, .view = front},
                                                  {scene, backend, shared, .view = side}},
                                          lone_scene);
        zp_renderer_destroy(shared);
        zp_scene_destroy(scene);
    }
    zp_scene_destroy(lone_scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_and_instruction_sets_change_no_byte),
        cmocka_unit_test(tree_is_the_same_whatever_threads_built_it),
        cmocka_unit_test(tuned_versions_show_the_faces_that_textbook_ones_do),
        cmocka_unit_test(moving_turning_and_scaling_scene_and_camera_changes_nothing),
        cmocka_unit_test(moved_objects_look_as_if_they_were_built_there),
        cmocka_unit_test(two_threads_may_share_a_scene_or_a_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
