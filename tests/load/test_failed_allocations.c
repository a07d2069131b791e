/* Loading and drawing, when memory runs out. */
#include "binary_samples.h"
#include "support/allocations.h"

static uint64_t load(const void *source, zp_error *error)
{
    zp_scene *scene = zp_scene_open(source, error);
    if (!scene)
        return 0;
    const zp_scene_info info = zp_scene_get_info(scene);
    zp_scene_destroy(scene);
    return 1 + info.triangles + 1000 * (info.lines + info.points + 1000 * info.textures);
}

static void loading_survives(void **state)
{
    (void)state;
    folder_write("units.tri", "0 0 0 1 0 0\n1 0 0 0 1 0\n0 1 0 0 0 1\n");
    folder_write("hut.json",
                 "{\"version\": 1, \"objects\": [{\"model\": \"" SAMPLES "hut.obj\"}]}");
    folder_write(
        "huts.json",
        "{\"version\": 1, \"objects\": [{\"model\": \"hut.json\"}, {\"model\": \"hut.json\"}]}");
    const char *const sources[] = {
        SAMPLES "pair.csv",
        SAMPLES "roof.off",
        SAMPLES "yard.dxf",
        SAMPLES "bracket.3mf",
        SAMPLES "town.city.json",
        SAMPLES "everything.json",
        SAMPLES "village.json",
        ZP_SOURCE_DIR "/tests/cases/formats/skin_ushort.gltf",
        ZP_SOURCE_DIR "/tests/cases/formats/percent_buffer.gltf",
        ZP_SOURCE_DIR "/tests/cases/formats/webp_required.gltf",
        "units.tri",
        "huts.json",
        save_blob("a.ply", binary_tent(true, "\n", true)),
        save_blob("a.stl", binary_wedge("", 2, 0)),
        "demo:city:200",
        "demo:spheres:200",
    };
    for (size_t i = 0; i < ZP_COUNT_OF(sources); i++)
        fail_each_allocation(sources[i], load, sources[i]);
}

typedef struct drawing_job {
    const char *source;
    zp_renderer_desc renderer;
    zp_view_desc view;
} drawing_job;

static uint64_t draw(const void *data, zp_error *error)
{
    const drawing_job *job = data;
    zp_scene *scene = open_unfailing(job->source);
    zp_renderer *renderer = zp_renderer_create(scene, &job->renderer, error);
    const uint64_t digest = renderer ? digest_image(zp_render(renderer, &job->view, error)) : 0;
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return digest;
}

static void draw_with_each_back_end(const char *source, zp_view_desc view)
{
    drawing_job job = {source, {.threads = view.threads}, view};
    for (size_t i = 0; (job.renderer.backend = zp_backend_at(i)); i++)
        for (int textbook = 0; textbook < 2; textbook++) {
            char name[64];
            snprintf(name, sizeof name, "%s%s", job.renderer.backend->name,
                     textbook ? " (textbook)" : "");
            job.renderer.textbook = textbook;
            fail_each_allocation(name, draw, &job);
        }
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

static const zp_sketch square = {
    paint_black, NULL, {{-1, 1, 0}, {1, 0, 0}, {0, -1, 0}, 2, 2}, NULL};

static uint64_t draw_with_sketch(const void *sketch, zp_error *error)
{
    zp_scene *scene = open_unfailing("demo:glass");
    const zp_view_desc view = {32, 24, 4, .threads = 1};
    const uint64_t digest = digest_image(zp_render_with_sketches(scene, &view, sketch, 1, error));
    zp_scene_destroy(scene);
    return digest;
}

static uint64_t add_sketch(const void *sketch, zp_error *error)
{
    zp_scene *scene = zp_scene_create(error);
    const bool added = scene && zp_scene_add_sketch(scene, sketch, 8, error);
    const uint64_t digest = added ? zp_scene_get_info(scene).triangles : 0;
    zp_scene_destroy(scene);
    return digest;
}

static void sketching_survives(void **state)
{
    (void)state;
    fail_each_allocation("drawing", draw_with_sketch, &square);
    fail_each_allocation("adding", add_sketch, &square);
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
