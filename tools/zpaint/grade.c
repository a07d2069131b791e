/* zpaint grade */
#include <errno.h>
#include <string.h>
#include <sys/stat.h>

#include "grade/class_results.h"
#include "grade/pictures.h"
#include "json.h"
#include "outputs.h"
#include "present/grade/feedback.h"
#include "present/write/output.h"
#include "scenes.h"
#include "terminal.h"

typedef struct grading {
    command_options options; /* with the scene alone, and the size that is graded */
    path_list pictures;
    path_list pages; /* for --feedback, one for each picture */
    zp_grader *grader;
    json_t *rows;
    FILE *sections; /* for -o FILE.html, whose table comes before them */
    char *sections_text;
    size_t sections_size;
} grading;

static const char *title_of(const grading *job)
{
    const command_options *options = &job->options;
    return options->title ? options->title
                          : format_text("%s at %dx%d", scenes_title(options), options->view.width,
                                        options->view.height);
}

/* ---- A page for each picture ---- */

/* The length of the folder that all the paths start with. */
static size_t common_folder_length(const path_list *paths)
{
    size_t length = strlen(paths->items[0]);
    for (size_t i = 0; i < paths->count; i++)
        while (length > 0 && (paths->items[0][length - 1] != '/' ||
                              strncmp(paths->items[0], paths->items[i], length) != 0))
            length--;
    return length;
}

/* class/ada/out.png gets ada-out.png.html, and a number if that is taken. */
static bool name_pages(grading *job, zp_error *error)
{
    const char *folder = job->options.lab.feedback;
    if (mkdir(folder, 0777) != 0 && errno != EEXIST)
        return ZP_FAIL(error, ZP_ERROR_IO, "%s: cannot make the folder: %s", folder,
                       strerror(errno));
    const size_t skipped = common_folder_length(&job->pictures);
    json_t *taken = json_object();
    bool ok = true;
    for (size_t i = 0; ok && i < job->pictures.count; i++) {
        scratch_text name = EMPTY_TEXT;
        const char *path = job->pictures.items[i] + skipped;
        for (path += strspn(path, "./"); *path; path++)
            append_text(&name, "%c", *path == '/' ? '-' : *path);
        while (json_object_get(taken, name.text))
            append_text(&name, "-%zu", i + 1);
        const char *page = format_text("%s/%s.html", folder, name.text);
        ok = (json_object_set_new_nocheck(taken, name.text, json_true()) == 0 ||
              ZP_OUT_OF_MEMORY(error)) &&
             check_output(page, error) && ZP_PUSH(job->pages, page, error);
    }
    json_decref(taken);
    return ok;
}

static bool save_page(const grading *job, const zp_graded_picture *graded, const char *path,
                      zp_error *error)
{
    zp_output *output = zp_output_open(path, error);
    if (!output)
        return false;
    zp_write_feedback_head(title_of(job), zp_output_stream(output));
    if (zp_write_feedback(graded, zp_output_stream(output), error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

/* ---- The class ---- */

static bool grade_picture(grading *job, size_t index, zp_error *error)
{
    zp_error problem = {0};
    zp_graded_picture graded = {job->pictures.items[index], job->grader,
                                .problem = problem.message};
    size_t size;
    char *bytes = read_picture_file(graded.name, &size, &problem);
    zp_image *picture =
        bytes ? zp_grade_file(job->grader, bytes, size, &graded.grade, &problem) : NULL;
    free(bytes);
    graded.picture = picture;
    job->rows = zp_json_append(job->rows, zp_graded_picture_json(&graded));
    const bool ok =
        ((job->rows && problem.status != ZP_ERROR_MEMORY) || ZP_OUT_OF_MEMORY(error)) &&
        (!job->sections || zp_write_feedback(&graded, job->sections, error)) &&
        (job->pages.count == 0 || save_page(job, &graded, job->pages.items[index], error));
    zp_image_destroy(picture);
    return ok;
}

static json_t *results_json(const grading *job)
{
    const command_options *options = &job->options;
    return json_pack("{so si si sO}", "scenes", scenes_json(options), "width", options->view.width,
                     "height", options->view.height, "pictures", job->rows);
}

static bool save_results(const grading *job, zp_error *error)
{
    const command_options *options = &job->options;
    if (options->format == ZP_FORMAT_JSON)
        return save_json(results_json(job), options->output, error);
    if (job->sections && (fflush(job->sections) != 0 || ferror(job->sections)))
        return ZP_OUT_OF_MEMORY(error);
    zp_output *output = zp_output_open(options->output, error);
    if (!output)
        return false;
    FILE *stream = zp_output_stream(output);
    if (job->sections) {
        zp_write_feedback_head(title_of(job), stream);
        if (job->pictures.count > 1)
            write_class_html(job->rows, stream);
        fwrite(job->sections_text, 1, job->sections_size, stream);
    } else {
        write_class_csv(job->rows, stream);
    }
    return zp_output_commit(output, error);
}

static bool grade_class(grading *job, zp_error *error)
{
    const command_options *options = &job->options;
    if (options->lab.feedback && !name_pages(job, error))
        return false;
    if (options->format == ZP_FORMAT_HTML) {
        job->sections = open_memstream(&job->sections_text, &job->sections_size);
        if (!job->sections)
            return ZP_OUT_OF_MEMORY(error);
    }
    for (size_t i = 0; i < job->pictures.count; i++) {
        show_progress("grading", (double)i / (double)job->pictures.count);
        if (!grade_picture(job, i, error))
            return false;
    }
    if (options->output && !save_results(job, error))
        return false;
    if (options->json)
        return print_json(results_json(job), error);
    if (!is_standard_output(options->output))
        print_class_table(title_of(job), job->rows);
    return true;
}

static bool run_grade(const command_options *given, zp_error *error)
{
    if (given->scene_count < 2)
        return USAGE_ERROR(error,
                           "grade needs a scene, and then pictures of it or folders of them");
    grading job = {*given, .rows = json_array()};
    command_options *options = &job.options;
    options->scene_count = 1;
    bool ok = list_pictures(&given->scenes[1], given->scene_count - 1, &job.pictures, error) &&
              (job.pictures.count > 0 ||
               ZP_FAIL(error, ZP_ERROR_INPUT, "there are no pictures to grade"));
    if (ok && options->size.width == 0)
        commonest_size(&job.pictures, &options->view.width, &options->view.height);

    zp_scene *scene = ok ? load_scenes(options, NULL, error) : NULL;
    if (scene)
        job.grader = zp_grader_create(scene, &options->view, options->lab.screen_space, error);
    ok = job.grader && grade_class(&job, error);
    if (job.sections)
        fclose(job.sections);
    free(job.sections_text);
    json_decref(job.rows);
    zp_grader_destroy(job.grader);
    zp_scene_destroy(scene);
    free(job.pages.items);
    free(job.pictures.items);
    return ok;
}

const command grade_command = {
    .name = "grade",
    .id = FOR_GRADE,
    .operands = "SCENE PICTURE...",
    .summary = "judge pictures that any program drew, and name the bug",
    .description =
        "Marks the pixels of each PICTURE that show the wrong face, and names the classic z-buffer "
        "bug that explains them. A PICTURE is a PNG, JPEG, BMP or PPM file, or a folder of them. "
        "Sampling, edge rules, rounding, the background, anti-aliasing, JPEG noise and a shift of "
        "a "
        "pixel are forgiven. Without --size, the size is the one that most of the pictures have.",
    .examples = "zpaint render demo:soup -b painter --size 640x480 -o mine.png\n"
                "zpaint grade demo:soup mine.png -o feedback.html\n",
    .scenes = REQUIRED,
    .output = OPTIONAL,
    .formats = FORMAT(CSV) | FORMAT(JSON) | FORMAT(HTML),
    .width = 640,
    .height = 480,
    .run = run_grade,
};
