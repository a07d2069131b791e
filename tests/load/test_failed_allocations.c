/* Fails each of the library's allocations in turn. The linker sends them here: see
 * tests/CMakeLists.txt. Under the sanitizers this also finds what an error path leaks. */
#include <stdatomic.h>

#include "binary_samples.h"
#include "core/base/random.h"

void *real_malloc(size_t size) __asm__("__real_malloc");
void *real_calloc(size_t count, size_t size) __asm__("__real_calloc");
void *real_realloc(void *memory, size_t size) __asm__("__real_realloc");
void *real_aligned_alloc(size_t alignment, size_t size) __asm__("__real_aligned_alloc");
void *failing_malloc(size_t size) __asm__("__wrap_malloc");
void *failing_calloc(size_t count, size_t size) __asm__("__wrap_calloc");
void *failing_realloc(void *memory, size_t size) __asm__("__wrap_realloc");
void *failing_aligned_alloc(size_t alignment, size_t size) __asm__("__wrap_aligned_alloc");

static atomic_long countdown; /* the allocation that takes this from 1 to 0 fails */

static bool fails(void)
{
    return atomic_fetch_sub(&countdown, 1) == 1;
}

void *failing_malloc(size_t size)
{
    return fails() ? NULL : real_malloc(size);
}

void *failing_calloc(size_t count, size_t size)
{
    return fails() ? NULL : real_calloc(count, size);
}

void *failing_realloc(void *memory, size_t size)
{
    return fails() ? NULL : real_realloc(memory, size);
}

void *failing_aligned_alloc(size_t alignment, size_t size)
{
    return fails() ? NULL : real_aligned_alloc(alignment, size);
}

typedef struct job {
    const char *source;
    zp_renderer_desc renderer; /* with no back end, the source is only loaded */
    zp_view_desc view;
    const zp_sketch *sketch; /* may be NULL */
} job;

static uint64_t digest_of_picture(const job *work, const zp_scene *scene, zp_error *error)
{
    zp_renderer *renderer = zp_renderer_create(scene, &work->renderer, error);
    zp_image *image = NULL;
    if (renderer)
        image = work->sketch ? zp_render_with_sketches(scene, &work->view, work->sketch, 1, error)
                             : zp_render(renderer, &work->view, error);
    uint64_t digest = image != NULL;
    for (size_t y = 0; image && y < (size_t)image->height; y++)
        for (size_t x = 0; x < (size_t)image->width; x++)
            digest = zp_mix_bits(digest + image->pixels[y * image->stride + x]);
    zp_image_destroy(image);
    zp_renderer_destroy(renderer);
    return digest;
}

/* A digest of the result, or 0 on failure. Allocation `n` fails: of drawing, or else of loading. */
static uint64_t run(const job *work, long n, zp_error *error)
{
    countdown = work->renderer.backend ? 0 : n;
    zp_scene *scene = zp_scene_open(work->source, error);
    uint64_t digest = 0;
    if (scene && work->renderer.backend) {
        countdown = n;
        digest = digest_of_picture(work, scene, error);
    } else if (scene) {
        const zp_scene_info info = zp_scene_get_info(scene);
        digest = 1 + info.triangles + 1000 * (info.lines + info.points + 1000 * info.textures);
    }
    zp_scene_destroy(scene);
    return digest;
}

/* The work may do without the memory, but must then give the same result. */
static void fail_each_allocation(const job *work)
{
    const char *backend = work->renderer.backend ? work->renderer.backend->name : "loading";
    zp_error error = {0};
    const uint64_t expected = run(work, 0, &error);
    assert_ok(expected, error);
    long failures = 0;
    for (long n = 1; countdown <= 0; n++) {
        error = (zp_error){0};
        const uint64_t digest = run(work, n, &error);
        failures += digest == 0;
        if (digest ? digest != expected : error.status != ZP_ERROR_MEMORY) {
            countdown = 0;
            fail_msg("%s, %s%s, allocation %ld: %s", work->source, backend,
                     work->renderer.textbook ? " (textbook)" : "", n,
                     digest ? "a different result" : error.message);
        }
    }
    countdown = 0;
    assert_true(failures > 0);
}

static void loading_survives(void **state)
{
    (void)state;
    folder_write("units.tri", "0 0 0 1 0 0\n1 0 0 0 1 0\n0 1 0 0 0 1\n");
    const char *const sources[] = {
        SAMPLES "pair.csv",
        SAMPLES "roof.off",
        SAMPLES "town.city.json",
        SAMPLES "everything.json",
        SAMPLES "village.json",
        "units.tri",
        save_blob("a.ply", binary_tent(true, "\n", true)),
        save_blob("a.stl", binary_wedge("", 2, 0)),
        "demo:city:200",
        "demo:spheres:200",
    };
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++)
        fail_each_allocation(&(job){.source = sources[i]});
}

static void draw_with_each_back_end(const char *source, zp_view_desc view)
{
    const zp_backend *backend;
    for (size_t i = 0; (backend = zp_backend_at(i)); i++)
        for (int textbook = 0; textbook < 2; textbook++)
            fail_each_allocation(
                &(job){source,
                       {.backend = backend, .textbook = textbook, .threads = view.threads},
                       view,
                       NULL});
}

static void drawing_every_kind_of_shape_survives(void **state)
{
    (void)state;
    draw_with_each_back_end(
        SAMPLES "everything.json",
        (zp_view_desc){32, 24, 4, .edges = true, .dash_hidden = true, .threads = 1});
}

static void drawing_on_two_threads_survives(void **state)
{
    (void)state;
    draw_with_each_back_end("demo:city:200", (zp_view_desc){80, 70, 1, .threads = 2});
}

static bool paint_black(cairo_t *cr, const void *unused, zp_error *error)
{
    (void)unused;
    cairo_paint(cr);
    return zp_cairo_check(cr, error);
}

static void sketching_survives(void **state)
{
    (void)state;
    const zp_sketch sheet = {paint_black, NULL, {{-1, 1, 0}, {1, 0, 0}, {0, -1, 0}, 2, 2}, NULL};
    fail_each_allocation(&(job){
        "demo:glass", {.backend = zp_backend_named("zbuffer")}, {32, 24, 4, .threads = 1}, &sheet});
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        test_in_folder(loading_survives),
        cmocka_unit_test(drawing_every_kind_of_shape_survives),
        cmocka_unit_test(drawing_on_two_threads_survives),
        cmocka_unit_test(sketching_survives),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
