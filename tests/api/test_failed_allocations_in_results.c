/* What is made of a scene besides its picture, when memory runs out. */
#include <math.h>
#include <string.h>

#include "core/base/context.h"
#include "core/base/memory.h"
#include "support/allocations.h"
#include "support/drawings.h"

enum { BACKENDS = 4 };
static const zp_view_desc small_view = {48, 36, 1, .threads = 1};
static const char *const kinds_of_mistake[] = {"demo:cycle", "demo:cross", "demo:glass"};

/* What the jobs start from. */
typedef struct inputs {
    zp_scene *scene;
    zp_renderer *renderers[BACKENDS];
    zp_comparison *comparison;
    zp_explanation *explanation; /* of the painter */
    zp_sweep *sweep;
} inputs;

static zp_comparison *compare(const inputs *from, zp_error *error)
{
    return zp_compare(&(zp_compare_desc){(const zp_renderer *const *)from->renderers, BACKENDS,
                                         .view = small_view},
                      error);
}

static zp_sweep *sweep(const inputs *from, zp_error *error)
{
    return zp_sweep_run(&(zp_sweep_desc){from->renderers[0], small_view, .views = 8}, error);
}

static void fail_with(const char *source, job_function *run)
{
    zp_error error;
    inputs from = {.scene = stage_source(source)};
    const zp_backend *backends[BACKENDS] = {zp_backend_named("painter"), zp_backend_named("bsp"),
                                            zp_backend_named("zbuffer"), zp_backend_best_order()};
    for (size_t i = 0; i < BACKENDS; i++) {
        const zp_renderer_desc desc = {.backend = backends[i], .threads = 1};
        assert_ok(from.renderers[i] = zp_renderer_create(from.scene, &desc, &error), error);
    }
    assert_ok(from.comparison = compare(&from, &error), error);
    from.explanation = zp_explain(&(zp_explain_desc){.comparison = from.comparison}, &error);
    assert_ok(from.explanation, error);
    assert_ok(from.sweep = sweep(&from, &error), error);

    fail_each_call_stack(source, run, &from);

    zp_sweep_destroy(from.sweep);
    zp_explanation_destroy(from.explanation);
    zp_comparison_destroy(from.comparison);
    for (size_t i = 0; i < BACKENDS; i++)
        zp_renderer_destroy(from.renderers[i]);
    zp_scene_destroy(from.scene);
}

static void fail_with_each_kind_of_mistake(job_function *run)
{
    for (size_t i = 0; i < ZP_COUNT_OF(kinds_of_mistake); i++)
        fail_with(kinds_of_mistake[i], run);
}

static uint64_t add_number(uint64_t digest, size_t number)
{
    return digest_bytes(digest, &number, sizeof number);
}

/* Removes the file. A failure must have left none. */
static uint64_t digest_file(bool written, const char *path)
{
    FILE *file = fopen(path, "rb");
    assert_int_equal(file != NULL, written);
    if (!file)
        return 0;
    uint64_t digest = 0;
    char block[4096];
    for (size_t size; (size = fread(block, 1, sizeof block, file)) > 0;)
        digest = digest_bytes(digest, block, size);
    fclose(file);
    remove(path);
    return digest;
}

static uint64_t digest_page(bool written, FILE *page)
{
    fclose(page);
    const uint64_t digest = digest_file(true, "page.html");
    return written ? digest : 0;
}

static uint64_t run_comparison(const void *from, zp_error *error)
{
    zp_comparison *comparison = compare(from, error);
    uint64_t digest = 0;
    for (size_t i = 0; comparison && i < comparison->verdict_count; i++)
        digest = digest_bytes(digest, comparison->verdicts[i].causes, pixels_in(&small_view));
    zp_comparison_destroy(comparison);
    return digest;
}

static uint64_t run_explanation(const void *job, zp_error *error)
{
    const inputs *from = job;
    zp_explanation *explanation =
        zp_explain(&(zp_explain_desc){.comparison = from->comparison}, error);
    uint64_t digest = explanation != NULL;
    for (size_t i = 0; explanation && i < explanation->finding_count; i++)
        digest = add_number(add_number(digest, explanation->findings[i].pixels),
                            explanation->findings[i].ring_length);
    zp_explanation_destroy(explanation);
    return digest;
}

static uint64_t run_pixel_history(const void *job, zp_error *error)
{
    const inputs *from = job;
    zp_pixel_history *history = zp_explain_pixel(from->comparison, 22, 20, error);
    uint64_t digest = history != NULL;
    for (size_t i = 0; history && i < history->report_count; i++)
        for (size_t k = 0; k < history->face_count; k++)
            digest = add_number(digest, history->reports[i].turns[k].number);
    zp_pixel_history_destroy(history);
    return digest;
}

static uint64_t run_sweep(const void *from, zp_error *error)
{
    zp_sweep *result = sweep(from, error);
    const uint64_t digest =
        result ? digest_bytes(0, result->views, result->view_count * sizeof *result->views) : 0;
    zp_sweep_destroy(result);
    return digest;
}

static uint64_t run_measurement(const void *job, zp_error *error)
{
    const inputs *from = job;
    const zp_measure_desc desc = {
        {.backend = zp_backend_named("painter"), .threads = 1}, small_view, .frames = 1};
    zp_measurement result;
    if (!zp_measure(from->scene, &desc, &result, error))
        return 0;
    /* A measurement goes on, and says what it lacks. */
    *error = result.refusal.status ? result.refusal : (zp_error){.status = ZP_ERROR_MEMORY};
    if (result.refusal.status || !result.judged || isnan(result.overdraw))
        return 0;
    return digest_bytes(result.wrong_pixels, &result.overdraw, sizeof result.overdraw);
}

static void analysis_survives(void **state)
{
    (void)state;
    fail_with_each_kind_of_mistake(run_comparison);
    fail_with_each_kind_of_mistake(run_explanation);
    fail_with_each_kind_of_mistake(run_pixel_history);
    fail_with("demo:cycle", run_sweep);
    fail_with("demo:cycle", run_measurement);
}

static uint64_t digest_figure(zp_sheet *figure, zp_error *error)
{
    const uint64_t digest = figure ? digest_image(zp_sheet_render(figure, error)) : 0;
    zp_sheet_destroy(figure);
    return digest;
}

static uint64_t run_comparison_figure(const void *job, zp_error *error)
{
    const inputs *from = job;
    const zp_comparison_sheet_desc desc = {from->comparison, "Title", .font_size = 6,
                                           .hide_times = true, .insets = 1};
    return digest_figure(zp_comparison_sheet(&desc, error), error);
}

static uint64_t run_explanation_figure(const void *job, zp_error *error)
{
    const inputs *from = job;
    const zp_explanation_sheet_desc desc = {from->explanation, "Title", 1, .font_size = 6};
    return digest_figure(zp_explanation_sheet(&desc, error), error);
}

static uint64_t run_sweep_figure(const void *job, zp_error *error)
{
    const inputs *from = job;
    const zp_sweep_sheet_desc desc = {from->sweep, from->comparison, "Title", "Caption", 6};
    return digest_figure(zp_sweep_sheet(&desc, error), error);
}

static uint64_t run_report(const void *job, zp_error *error)
{
    const inputs *from = job;
    const zp_report_desc desc = {from->comparison, "Title", .hide_times = true};
    FILE *page = fopen("page.html", "w");
    return digest_page(zp_write_report(&desc, page, error), page);
}

static void figures_survive(void **state)
{
    (void)state;
    fail_with("demo:cycle", run_comparison_figure);
    fail_with_each_kind_of_mistake(run_explanation_figure);
    fail_with("demo:cycle", run_sweep_figure);
    fail_with("demo:cycle", run_report);
}

typedef struct drawing_job {
    const zp_renderer *renderer;
    zp_view_desc view;
    zp_drawing_desc desc;
    const char *path;
} drawing_job;

static uint64_t run_drawing(const void *data, zp_error *error)
{
    const drawing_job *job = data;
    zp_drawing *drawing = zp_drawing_create(job->renderer, &job->view, &job->desc, error);
    const bool saved = drawing && zp_drawing_save(drawing, job->path, NULL, error);
    zp_drawing_destroy(drawing);
    return digest_file(saved, job->path);
}

static void vector_drawings_survive(void **state)
{
    (void)state;
    static const struct {
        const char *source, *backend, *path;
        zp_drawing_desc desc;
    } cases[] = {
        {ZP_SOURCE_DIR "/tests/load/samples/everything.json", "bsp", "a.svg", {0}},
        {"demo:soup:30", "painter", "a.pdf", {0}},
        {"demo:soup:30", "zbuffer", "a.svg", {0}},
        {"demo:spheres:100", "bsp", "a.svg", {.line_art = true}},
        {"demo:glass", "zbuffer", "a.eps", {.flatten = true}},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(cases); i++) {
        zp_scene *scene = stage_source(cases[i].source);
        zp_renderer *renderer = renderer_for(scene, cases[i].backend, false);
        drawing_job job = {renderer, small_view, cases[i].desc, cases[i].path};
        job.view.edges = job.view.dash_hidden = i == 0;
        job.view.shading = ZP_SHADING_GOURAUD;
        fail_each_call_stack(cases[i].source, run_drawing, &job);
        zp_renderer_destroy(renderer);
        zp_scene_destroy(scene);
    }
}

typedef struct lesson_job {
    const zp_scene *scene;
    zp_lesson_desc desc;
    const zp_lesson *lesson;
} lesson_job;

static uint64_t run_trace(const void *data, zp_error *error)
{
    const lesson_job *job = data;
    zp_lesson *lesson = zp_lesson_create(job->scene, &job->desc, error);
    char *trace = lesson ? zp_lesson_trace(lesson, error) : NULL;
    const uint64_t digest = trace ? digest_bytes(0, trace, strlen(trace)) : 0;
    free(trace);
    zp_lesson_destroy(lesson);
    return digest;
}

static uint64_t run_slides(const void *data, zp_error *error)
{
    const lesson_job *job = data;
    uint64_t digest = 0;
    for (size_t step = 0; step < zp_lesson_step_count(job->lesson); step += 4) {
        const uint64_t slide = digest_image(zp_lesson_slide(job->lesson, step, error));
        if (!slide)
            return 0;
        digest = add_number(digest, slide);
    }
    return digest;
}

static uint64_t run_player(const void *data, zp_error *error)
{
    const lesson_job *job = data;
    FILE *page = fopen("page.html", "w");
    return digest_page(zp_lesson_write_player(job->lesson, page, error), page);
}

static void lessons_survive(void **state)
{
    (void)state;
    static const char *const topics[] = {"painter", "bsp",     "zbuffer", "cbuffer",
                                         "sbuffer", "culling", "raycast", "precision"};
    zp_scene *scene = stage_source("demo:cycle");
    for (size_t i = 0; i < ZP_COUNT_OF(topics); i++) {
        lesson_job job = {scene, .desc = {{.threads = 1},
                                          {320, 180, 1, .threads = 1},
                                          .max_steps = ZP_MIN_STEPS,
                                          .topic = topics[i]}};
        zp_error error;
        zp_lesson *lesson = zp_lesson_create(scene, &job.desc, &error);
        assert_ok(job.lesson = lesson, error);
        fail_each_call_stack(topics[i], run_trace, &job);
        if (i < 5) /* the later ones draw with the same parts */
            fail_each_call_stack(topics[i], run_slides, &job);
        if (i == 0)
            fail_each_call_stack(topics[i], run_player, &job);
        zp_lesson_destroy(lesson);
    }
    zp_scene_destroy(scene);
}

static uint32_t pixels[] = {RED, GREEN, BLUE, 0x80000080};
static const zp_image four_pixels = {2, 2, 2, pixels};

static uint64_t run_image(const void *path, zp_error *error)
{
    return digest_file(zp_image_save(&four_pixels, path, NULL, error), path);
}

static uint64_t run_animation(const void *path, zp_error *error)
{
    zp_animation *animation = zp_animation_open(path, NULL, error);
    if (animation && zp_animation_add(animation, &four_pixels, error) &&
        zp_animation_add(animation, &(zp_image){1, 2, 2, pixels}, error))
        return digest_file(zp_animation_commit(animation, error), path);
    zp_animation_discard(animation);
    return digest_file(false, path);
}

static uint64_t run_document(const void *path, zp_error *error)
{
    zp_document *document = zp_document_open(path, &(zp_document_desc){.size = {9, 9}}, error);
    if (document)
        zp_draw_image(zp_document_context(document), &four_pixels, (zp_area){1, 1, 4, 4});
    return digest_file(document && zp_document_commit(document, error), path);
}

static void writers_survive(void **state)
{
    (void)state;
    static const struct {
        const char *path;
        job_function *run;
    } writers[] = {{"a.png", run_image},      {"a.ppm", run_image},    {"a.gif", run_animation},
                   {"a.webp", run_animation}, {"a.svg", run_document}, {"a.pdf", run_document},
                   {"a.eps", run_document}};
    for (size_t i = 0; i < ZP_COUNT_OF(writers); i++)
        fail_each_allocation(writers[i].path, writers[i].run, writers[i].path);
    assert_int_equal(folder_entry_count(), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(analysis_survives),     test_in_folder(figures_survive),
        test_in_folder(vector_drawings_survive), test_in_folder(lessons_survive),
        test_in_folder(writers_survive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
