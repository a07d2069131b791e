/* Planning the studies, and measuring their cases. */
#include "bench/study.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "core/base/system.h"
#include "core/base/vec.h"
#include "core/demos/demos.h"
#include "terminal.h"

enum {
    SWEEP_BUDGET_MS = 120,
    LARGEST_SWEPT_DEMO = 100000,
    DETAIL_LAYERS = 4,
    TRIANGLES_A_LAYER = 32,       /* at the last step of the depth sweep */
    MAX_POLYGONS_RERUN = 2000000, /* to count the work of a tuned version alone */
};

static const char *const suite_scenes[] = {"demo:spheres:10000", "demo:city:10000",
                                           "demo:surfaces:10000", "demo:soup:10000"};
/* Few triangles let the cost of pixels show, and many give threads something to share. */
static const char *const default_subjects[] = {[AXIS_TRIANGLES] = "demo:city",
                                               [AXIS_RESOLUTION] = "demo:city:1000",
                                               [AXIS_DEPTH] = "",
                                               [AXIS_THREADS] = "demo:city:100000",
                                               [AXIS_DETAIL] = ""};

const axis_info axes[] = {
    [AXIS_TRIANGLES] = {"triangles", "triangles", ZP_MAX_TRIANGLES},
    [AXIS_RESOLUTION] = {"resolution", "pixels", ZP_MAX_IMAGE_SIDE},
    [AXIS_DEPTH] = {"depth", "layers", MAX_STACKED_LAYERS},
    [AXIS_THREADS] = {"threads", "threads", ZP_MAX_THREADS},
    [AXIS_DETAIL] = {"detail", "triangles", ZP_MAX_TRIANGLES},
    [AXIS_SCENES] = {"", "", 0},
};

const char *variant_name(const variant *which)
{
    return format_text("%s %s", which->backend->name, zp_version_name(which->textbook));
}

/* Sources that are drawn together. */
typedef struct subject {
    const char *const *sources;
    size_t count;
} subject;

typedef struct subject_list {
    const char *const *sources;
    size_t count, sources_each;
} subject_list;

static subject subject_at(const subject_list *list, size_t index)
{
    return (subject){&list->sources[index * list->sources_each], list->sources_each};
}

static const char *subject_name(subject drawn)
{
    scratch_text name = EMPTY_TEXT;
    for (size_t i = 0; i < drawn.count; i++)
        append_text(&name, "%s%s", i > 0 ? " + " : "", drawn.sources[i]);
    return name.text;
}

static bool is_suite(const command_options *options)
{
    return options->scene_count == 0 && options->bench.sweeps == 0;
}

/* The textbook versions use one thread, so a sweep over threads has them only if told to. */
static void list_variants(const command_options *options, bench_study *study)
{
    const backend_list backends = chosen_backends(options);
    const bool both = options->bench.with_textbook ||
                      (options->backends.count == 0 && !options->renderer.textbook &&
                       study->axis != AXIS_THREADS);
    for (size_t i = 0; i < backends.count; i++) {
        if (both || !options->renderer.textbook)
            study->variants[study->variant_count++] = (variant){backends.items[i], false};
        if (both || options->renderer.textbook)
            study->variants[study->variant_count++] = (variant){backends.items[i], true};
    }
}

static bench_study *begin_study(bench_report *report, bench_axis axis, size_t case_count,
                                zp_error *error)
{
    bench_study *study = &report->studies[report->study_count++];
    *study = (bench_study){.axis = axis,
                           .subject = "",
                           .case_count = case_count,
                           .cases = zp_alloc_zeroed(case_count, sizeof *study->cases, error)};
    list_variants(report->options, study);
    return study->cases ? study : NULL;
}

/* Both versions of a back end get the counts of one run. One that is past a limit stays unknown. */
static bool count_case(const bench_study *study, bench_case *row, const zp_scene *scene,
                       zp_measure_desc desc, zp_error *error)
{
    const bool affordable = zp_scene_get_info(scene).polygons <= MAX_POLYGONS_RERUN;
    for (size_t i = study->variant_count; i-- > 0;) {
        desc.renderer.backend = study->variants[i].backend;
        if (i + 1 < study->variant_count && follows_its_twin(study, i + 1)) {
            row->counted[i] = row->counted[i + 1];
            row->counts[i] = row->counts[i + 1];
        } else if (!is_refused(&row->results[i]) && (affordable || study->variants[i].textbook)) {
            zp_counts counts;
            row->counted[i] = zp_count_work(scene, &desc, &counts, error);
            if (row->counted[i])
                row->counts[i] = counts;
            else if (!is_refusal(error))
                return false;
        }
    }
    return true;
}

static bool measure_case(bench_report *report, bench_study *study, size_t index, zp_scene *scene,
                         const zp_view_desc *view, zp_error *error)
{
    const command_options *options = report->options;
    zp_measure_desc desc = {.renderer = options->renderer,
                            .view = *view,
                            .frames = options->frames,
                            .times_only = options->bench.times_only};
    if (study->axis != AXIS_SCENES || is_suite(options))
        desc.budget_ms = SWEEP_BUDGET_MS;
    desc.renderer.threads = view->threads;
    desc.renderer.listener.progress = NULL;

    const char *task =
        format_text("timing %s", study->axis == AXIS_SCENES ? "scenes" : axes[study->axis].name);
    for (size_t i = 0; i < study->variant_count; i++) {
        show_progress(task, (double)(index * study->variant_count + i) /
                                (double)(study->case_count * study->variant_count));
        desc.renderer.backend = study->variants[i].backend;
        desc.renderer.textbook = study->variants[i].textbook;
        zp_measurement *result = &study->cases[index].results[i];
        if (!zp_measure(scene, &desc, result, error))
            return false;
        study->has_refusals |= is_refused(result);
        report->peak_bytes =
            ZP_MAX(report->peak_bytes, ZP_MAX(result->earlier_peak_bytes, result->peak_bytes));
    }
    return desc.times_only || study->axis == AXIS_THREADS ||
           count_case(study, &study->cases[index], scene, desc, error);
}

static bool study_scenes(bench_report *report, const subject_list *list, zp_error *error)
{
    const command_options *options = report->options;
    bench_study *study = begin_study(report, AXIS_SCENES, list->count, error);
    bool ok = study != NULL;
    for (size_t i = 0; ok && i < list->count; i++) {
        const subject drawn = subject_at(list, i);
        study->cases[i].scene = subject_name(drawn);
        zp_scene *scene = load_sources(options, drawn.sources, drawn.count, error);
        ok = scene && measure_case(report, study, i, scene, &options->view, error);
        zp_scene_destroy(scene);
    }
    return ok;
}

/* The demo that `source` names, if it comes in any size, and the size given or else 0. */
static const zp_demo_info *sized_demo(const char *source, double *triangles)
{
    const zp_demo_info *demo = zp_demo_at(demo_index(source));
    if (!demo || demo->default_triangles == 0)
        return NULL;
    const char *colon = strchr(strchr(source, ':') + 1, ':');
    size_t size = 0;
    const bool valid = !colon || zp_read_demo_size(colon + 1, &size);
    *triangles = (double)size;
    return valid ? demo : NULL;
}

/* `count` steps that rise by `factor` to end at `last`, but for those under `lowest`. */
static sweep_steps steps_up_to(double last, double factor, int count, double lowest)
{
    sweep_steps steps = {0};
    for (int back = count - 1; back >= 0; back--)
        if (back == 0 || last / pow(factor, back) >= lowest)
            steps.items[steps.count++] = round(last / pow(factor, back));
    return steps;
}

static sweep_steps doublings_up_to(int last)
{
    sweep_steps steps = {0};
    for (int step = 1; step < last; step *= 2)
        steps.items[steps.count++] = step;
    steps.items[steps.count++] = last;
    return steps;
}

static sweep_steps choose_steps(const command_options *options, bench_axis axis, double triangles)
{
    if (options->bench.steps.count > 0)
        return options->bench.steps;
    switch (axis) {
    case AXIS_TRIANGLES:
        return steps_up_to(triangles > 0 ? triangles : LARGEST_SWEPT_DEMO, sqrt(10), 7, 10);
    case AXIS_DETAIL:
        return steps_up_to(LARGEST_SWEPT_DEMO, sqrt(10), 7, 10);
    case AXIS_RESOLUTION:
        return steps_up_to(fmin(2.0 * options->view.height, ZP_MAX_IMAGE_SIDE / 2.0), 2, 5, 2);
    case AXIS_DEPTH:
        return doublings_up_to(64);
    default:
        return doublings_up_to(zp_thread_count(options->view.threads));
    }
}

/* A step of resolution is a height, and the picture keeps its shape. */
static double apply_step(bench_axis axis, double step, const zp_scene *scene, zp_view_desc *view)
{
    if (has_own_scene(axis)) {
        view->camera = (zp_camera){0}; /* the stack's own, which sees every layer whole */
        view->rotate = (zp_vec3){0, 0, 0};
    }
    switch (axis) {
    case AXIS_TRIANGLES:
    case AXIS_DETAIL:
        return (double)zp_scene_get_info(scene).triangles;
    case AXIS_RESOLUTION:
        view->width = (int)fmax(round(step * view->width / view->height), 1);
        view->height = (int)step;
        return (double)view->width * view->height;
    case AXIS_THREADS:
        view->threads = (int)step;
        return step;
    default:
        return step;
    }
}

/* Keeps `scene` if the step leaves it as it is. */
static zp_scene *scene_for_step(const command_options *options, bench_study *study, size_t index,
                                subject drawn, const sweep_steps *steps, zp_scene *scene,
                                zp_error *error)
{
    const double step = steps->items[index], last_step = steps->items[steps->count - 1];
    const char **name = &study->cases[index].scene;
    *name = study->subject;
    if (study->axis != AXIS_TRIANGLES && !has_own_scene(study->axis))
        return scene ? scene : load_sources(options, drawn.sources, drawn.count, error);
    zp_scene_destroy(scene);
    *name = format_text("%s:%.0f", study->subject, step);
    const double aspect = (double)options->view.width / options->view.height;
    if (study->axis == AXIS_DEPTH)
        return create_stack(
            &(stack_desc){(size_t)step, TRIANGLES_A_LAYER * (size_t)last_step, aspect, false},
            error);
    if (study->axis == AXIS_DETAIL)
        return create_stack(&(stack_desc){DETAIL_LAYERS, (size_t)step, aspect, true}, error);
    return load_sources(options, name, 1, error);
}

static bool study_sweep(bench_report *report, bench_axis axis, subject drawn, zp_error *error)
{
    const command_options *options = report->options;
    double triangles = 0;
    const zp_demo_info *demo = sized_demo(drawn.sources[0], &triangles);
    const sweep_steps steps = choose_steps(options, axis, triangles);
    bench_study *study = begin_study(report, axis, steps.count, error);
    if (!study)
        return false;
    if (has_own_scene(axis))
        study->subject = axis == AXIS_DEPTH ? "stack" : "four layers";
    else if (axis == AXIS_TRIANGLES && demo)
        study->subject = format_text("demo:%s", demo->name);
    else
        study->subject = subject_name(drawn);

    zp_scene *scene = NULL;
    bool ok = true;
    for (size_t i = 0; ok && i < steps.count; i++) {
        zp_view_desc view = options->view;
        scene = scene_for_step(options, study, i, drawn, &steps, scene, error);
        if (scene)
            study->cases[i].x = apply_step(axis, steps.items[i], scene, &view);
        ok = scene && measure_case(report, study, i, scene, &view, error);
    }
    zp_scene_destroy(scene);
    return ok;
}

static bool check_sweeps(const bench_options *bench, const subject_list *list, zp_error *error)
{
    const sweep_steps *steps = &bench->steps;
    if (steps->count > 0 && __builtin_popcount(bench->sweeps) != 1)
        return USAGE_ERROR(error, "--at gives the steps of one --sweep");
    if (steps->count > 0 &&
        steps->items[steps->count - 1] > axes[__builtin_ctz(bench->sweeps)].largest)
        return USAGE_ERROR(error, "--at: this sweep ends at %.0f",
                           axes[__builtin_ctz(bench->sweeps)].largest);
    double triangles;
    for (size_t i = 0; bench->sweeps >> AXIS_TRIANGLES & 1 && i < list->count; i++)
        if (list->sources_each > 1 || !sized_demo(list->sources[i], &triangles))
            return USAGE_ERROR(error,
                               "--sweep triangles needs a demo that takes a size, such as "
                               "demo:spheres or demo:soup:100k, but got '%s'",
                               subject_name(subject_at(list, i)));
    return true;
}

/* The first back end to run would otherwise pay for the process's threads and pages of code. */
static bool warm_up_process(const command_options *options, zp_error *error)
{
    const backend_list backends = chosen_backends(options);
    zp_measure_desc desc = {.view = {.width = 64,
                                     .height = 64,
                                     .threads = options->view.threads,
                                     .simd = options->view.simd},
                            .frames = 1};
    zp_scene *scene = zp_scene_open("demo:sphere:100", error);
    bool ok = scene != NULL;
    for (size_t i = 0; ok && i < backends.count; i++) {
        desc.renderer.backend = backends.items[i];
        ok = zp_measure(scene, &desc, &(zp_measurement){0}, error);
    }
    zp_scene_destroy(scene);
    return ok;
}

static bool study_sweeps(bench_report *report, const subject_list *given, zp_error *error)
{
    const unsigned sweeps = is_suite(report->options) ? ~0u : report->options->bench.sweeps;
    bool ok = true;
    for (bench_axis axis = 0; axis < AXIS_SCENES; axis++) {
        const subject_list usual = {&default_subjects[axis], 1, 1};
        const subject_list *list = given->count > 0 && !has_own_scene(axis) ? given : &usual;
        for (size_t i = 0; ok && sweeps >> axis & 1 && i < list->count; i++)
            ok = study_sweep(report, axis, subject_at(list, i), error);
    }
    return ok;
}

bool run_studies(const command_options *options, bench_report *report, zp_error *error)
{
    const subject_list suite = {suite_scenes, ZP_COUNT_OF(suite_scenes), 1};
    subject_list given = {options->scenes, options->scene_count, 1};
    if (options->bench.together && given.count > 0)
        given = (subject_list){options->scenes, 1, options->scene_count};

    *report = (bench_report){
        options, calloc(AXIS_SCENES * (given.count + 1) + 1, sizeof(bench_study)), 0, 0};
    return (report->studies || ZP_OUT_OF_MEMORY(error)) &&
           check_sweeps(&options->bench, &given, error) && warm_up_process(options, error) &&
           (options->bench.sweeps ||
            study_scenes(report, given.count > 0 ? &given : &suite, error)) &&
           study_sweeps(report, &given, error);
}

void free_report(bench_report *report)
{
    for (size_t i = 0; i < report->study_count; i++)
        free(report->studies[i].cases);
    free(report->studies);
}
