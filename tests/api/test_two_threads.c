/* Threads that share one scene, and one renderer. They start together on a new scene, so that they
 * also race to build its tables. `.ci/run races` runs this under ThreadSanitizer. */
#include <pthread.h>

#include "support/pictures.h"

typedef struct task {
    const zp_scene *scene;
    const zp_backend *backend;
    const zp_renderer *shared; /* or NULL, to make its own */
    zp_view_desc view;
    zp_image *image;
    zp_error error;
} task;

static void draw_task(task *mine)
{
    const zp_renderer_desc desc = {.backend = mine->backend, .threads = mine->view.threads};
    zp_renderer *own = mine->shared ? NULL : zp_renderer_create(mine->scene, &desc, &mine->error);
    const zp_renderer *renderer = own ? own : mine->shared;
    const zp_compare_desc contest = {&renderer, 1, mine->view, .counts_only = true};
    zp_comparison *comparison = renderer ? zp_compare(&contest, &mine->error) : NULL;
    mine->image = comparison ? zp_render(renderer, &mine->view, &mine->error) : NULL;
    zp_comparison_destroy(comparison);
    zp_renderer_destroy(own);
}

static pthread_barrier_t start;

static void *start_and_draw(void *mine)
{
    pthread_barrier_wait(&start);
    draw_task(mine);
    return NULL;
}

static void draw_together(task tasks[2])
{
    pthread_t second;
    pthread_barrier_init(&start, NULL, 2);
    assert_int_equal(pthread_create(&second, NULL, start_and_draw, &tasks[1]), 0);
    start_and_draw(&tasks[0]);
    pthread_join(second, NULL);
    pthread_barrier_destroy(&start);

    for (int i = 0; i < 2; i++) {
        assert_ok(tasks[i].image, tasks[i].error);
        zp_renderer *alone = renderer_for(tasks[i].scene, tasks[i].backend->name, false);
        zp_image *expected = picture_of(alone, &tasks[i].view);
        assert_int_equal(count_pixels_apart(tasks[i].image, expected, 0), 0);
        zp_image_destroy(expected);
        zp_image_destroy(tasks[i].image);
        zp_renderer_destroy(alone);
    }
}

/* Between them, these need every table: planes, clusters, smooth normals and edges. */
static zp_scene *new_scene(void)
{
    static const char *const sources[] = {"demo:knot:600", "demo:decal", "demo:glass",
                                          "demo:labels"};
    zp_error error;
    zp_scene *scene = zp_scene_create(&error);
    for (size_t i = 0; i < sizeof sources / sizeof *sources; i++)
        assert_ok(scene && zp_scene_load(scene, sources[i], NULL, &error), error);
    return scene;
}

static zp_view_desc view_on(int threads)
{
    return (zp_view_desc){.width = 96,
                          .height = 64,
                          .samples = 4,
                          .shading = ZP_SHADING_GOURAUD,
                          .edges = true,
                          .dash_hidden = threads == 1,
                          .threads = threads};
}

static void two_renderers_share_a_new_scene(void **state)
{
    (void)state;
    for (size_t i = 0; zp_backend_at(i); i++) {
        const zp_backend *next = zp_backend_at(zp_backend_at(i + 1) ? i + 1 : 0);
        for (int threads = 1; threads <= 2; threads++) {
            zp_scene *scene = new_scene();
            const task first = {scene, zp_backend_at(i), .view = view_on(threads)};
            task second = first;
            second.backend = threads == 1 ? first.backend : next;
            draw_together((task[]){first, second});
            zp_scene_destroy(scene);
        }
    }
}

static void two_threads_share_a_renderer(void **state)
{
    (void)state;
    for (size_t i = 0; zp_backend_at(i); i++) {
        zp_scene *scene = new_scene();
        zp_renderer *shared = renderer_for(scene, zp_backend_at(i)->name, false);
        const task first = {scene, zp_backend_at(i), shared, .view = view_on(2)};
        task second = first;
        second.view.rotate.y = 40;
        draw_together((task[]){first, second});
        zp_renderer_destroy(shared);
        zp_scene_destroy(scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_renderers_share_a_new_scene),
        cmocka_unit_test(two_threads_share_a_renderer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
