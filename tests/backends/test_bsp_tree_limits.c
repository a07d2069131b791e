/* The build on scenes that defeat a plain one, and its budget, progress and cancellation. */
#include <pthread.h>
#include <string.h>

#include "backends/bsp_build.h"
#include "core/demos/demos.h"
#include "support/bsp_checks.h"
#include "support/staging.h"

enum { SMALL_STACK = 256 * 1024, MANY = 4000 };

static void *build_alone(void *scene)
{
    return zp_bsp_build(scene, &(zp_renderer_desc){.threads = 1}, NULL, NULL);
}

/* Destroys `scene`. */
static void check_stays_small(zp_scene *scene, double fragments_per_polygon)
{
    pthread_attr_t attributes;
    pthread_t thread;
    void *built;
    assert_int_equal(pthread_attr_init(&attributes), 0);
    assert_int_equal(pthread_attr_setstacksize(&attributes, SMALL_STACK), 0);
    assert_int_equal(pthread_create(&thread, &attributes, build_alone, scene), 0);
    assert_int_equal(pthread_join(thread, &built), 0);
    pthread_attr_destroy(&attributes);

    zp_bsp *tree = built;
    assert_ok(tree, (zp_error){.message = "the build failed"});
    check_tree(scene, tree);
    const double polygons = (double)scene->polygons.count;
    assert_in_range(tree->depth, 1, (size_t)(8 * log2(polygons)));
    assert_in_range(tree->fragments.count, 1, (size_t)(fragments_per_polygon * polygons));
    zp_bsp_destroy(tree);
    zp_scene_destroy(scene);
}

/* Whatever is added lines up with no axis. */
static zp_scene *tilted_scene(void)
{
    zp_scene *scene = stage_empty();
    zp_scene_set_placement(scene, zp_transform_rotation((zp_vec3){1, 2, 3}, 41));
    return scene;
}

static zp_vec3 on_rim(int step, double z)
{
    const double angle = 2 * M_PI * (step % MANY) / MANY;
    return (zp_vec3){cos(angle), sin(angle), z};
}

static void a_convex_mesh_makes_no_chain(void **state)
{
    (void)state;
    zp_scene *upright = stage_empty(), *tilted = tilted_scene();
    stage_sphere(upright, 256, 128, RED);
    check_stays_small(upright, 1.1);
    stage_sphere(tilted, 96, 48, RED);
    check_stays_small(tilted, 1.5);
}

static void nor_do_slivers_round_an_axis(void **state)
{
    (void)state;
    zp_scene *cone = tilted_scene(), *cylinder = tilted_scene(), *pencil = tilted_scene();
    for (int i = 0; i < MANY; i++) {
        STAGE_POLYGON(cone, RED, on_rim(i, 0), on_rim(i + 1, 0), {0, 0, 2});
        STAGE_POLYGON(cylinder, RED, on_rim(i, 0), on_rim(i + 1, 0), on_rim(i + 1, 2),
                      on_rim(i, 2));
        STAGE_POLYGON(pencil, RED, {0, 0, 0}, {0, 0, 1}, on_rim(i, 0.5));
    }
    check_stays_small(cone, 1.1);
    check_stays_small(cylinder, 1.1);
    check_stays_small(pencil, 1);
}

static void nor_do_faces_in_a_stack(void **state)
{
    (void)state;
    zp_scene *parallel = tilted_scene(), *identical = tilted_scene();
    for (int i = 0; i < MANY; i++) {
        STAGE_POLYGON(parallel, RED, {0, 0, i}, {MANY, 0, i}, {0, MANY, i});
        STAGE_POLYGON(identical, RED, {0, 0, 0}, {1, 0, 0}, {0, 1, 0});
    }
    check_stays_small(parallel, 1);
    check_stays_small(identical, 1);
}

static void nor_do_nested_shells(void **state)
{
    (void)state;
    zp_scene *scene = tilted_scene();
    const zp_transform tilt = scene->placement;
    for (int i = 0; i < 100; i++) {
        const zp_vec3 size = zp_scale((zp_vec3){1, 1, 1}, 1 + i / 50.0);
        zp_scene_set_placement(scene, zp_transform_then(zp_transform_scaling(size), tilt));
        stage_sphere(scene, 10, 5, RED);
    }
    check_stays_small(scene, 3);
}

static zp_scene *crossing_layers(void)
{
    zp_error error;
    zp_scene *scene = stage_empty();
    assert_ok(zp_scene_load_demo(scene, "layers", 260, 0, &error), error);
    return scene;
}

static void the_budget_is_exact_on_any_number_of_threads(void **state)
{
    (void)state;
    zp_scene *scene = crossing_layers();
    zp_bsp *tree = build_tree(scene, 1);
    const size_t needed = tree->fragments.count;
    zp_bsp_destroy(tree);

    for (int threads = 1; threads <= 4; threads += 3) {
        const size_t budgets[] = {1, needed / 10, needed - 1, needed};
        for (size_t i = 0; i < ZP_COUNT_OF(budgets); i++) {
            zp_error error = {0};
            const zp_renderer_desc desc = {.threads = threads, .fragment_budget = budgets[i]};
            tree = zp_bsp_build(scene, &desc, NULL, &error);
            assert_int_equal(tree != NULL, budgets[i] == needed);
            assert_int_equal(error.status, tree ? ZP_OK : ZP_ERROR_LIMIT);
            assert_true(tree ||
                        (strstr(error.message, "fragments") && strstr(error.message, "zbuffer")));
            zp_bsp_destroy(tree);
        }
    }
    zp_scene_destroy(scene);
}

typedef struct watcher {
    int calls, cancel_at;
    double done;
    bool went_back;
} watcher;

static bool watch(void *user, const char *task, double done)
{
    (void)task;
    watcher *seen = user;
    seen->went_back |= done < seen->done;
    seen->done = done;
    return ++seen->calls != seen->cancel_at;
}

static zp_status build_watched(const zp_scene *scene, int threads, watcher *seen)
{
    zp_error error = {0};
    const zp_renderer_desc desc = {.threads = threads, .listener = {watch, .user = seen}};
    zp_bsp *tree = zp_bsp_build(scene, &desc, NULL, &error);
    assert_int_equal(tree != NULL, error.status == ZP_OK);
    zp_bsp_destroy(tree);
    return error.status;
}

static void progress_rises_to_one_and_the_listener_can_cancel(void **state)
{
    (void)state;
    zp_scene *scene = crossing_layers();
    for (int threads = 1; threads <= 4; threads += 3) {
        watcher seen = {0};
        assert_int_equal(build_watched(scene, threads, &seen), ZP_OK);
        assert_true(seen.calls >= (threads == 1 ? 6 : 3));
        assert_false(seen.went_back);
        assert_near(seen.done, 1, 0);

        for (int call = 1; call <= 3; call++) {
            seen = (watcher){.cancel_at = call};
            assert_int_equal(build_watched(scene, threads, &seen), ZP_ERROR_CANCELLED);
            assert_int_equal(seen.calls, call);
        }
    }
    zp_scene_destroy(scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_convex_mesh_makes_no_chain),
        cmocka_unit_test(nor_do_slivers_round_an_axis),
        cmocka_unit_test(nor_do_faces_in_a_stack),
        cmocka_unit_test(nor_do_nested_shells),
        cmocka_unit_test(the_budget_is_exact_on_any_number_of_threads),
        cmocka_unit_test(progress_rises_to_one_and_the_listener_can_cancel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
