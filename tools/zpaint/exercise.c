/* zpaint exercise */
#include <errno.h>
#include <string.h>

#include "core/base/context.h"
#include "core/load/text/text.h"
#include "help.h"
#include "json.h"
#include "names.h"
#include "option_table.h"
#include "outputs.h"
#include "present/exercise/exercise.h"
#include "present/write/format.h"
#include "present/write/output.h"
#include "scenes.h"
#include "terminal.h"
#include "unused_options.h"
#include "used_files.h"

#define SHEET_FORMATS (RASTER_FORMATS | VECTOR_FORMATS | FORMAT(TXT) | FORMAT(JSON))

enum { POINTS_AN_INCH = 72, SHEET_DPI = 300, MAX_ANSWER_BYTES = 1 << 16 };

typedef struct exercise_set {
    const command_options *options;
    zp_exercise_desc desc; /* of the first; the seeds of the others follow */
    zp_plan plan;
    zp_scene *scene;
    size_t count;
} exercise_set;

static zp_exercise *create_exercise(const exercise_set *set, size_t index, zp_error *error)
{
    zp_exercise_desc desc = set->desc;
    desc.seed += (uint32_t)index;
    return zp_exercise_create(&desc, error);
}

/* ---- What it is made from ---- */

static bool is_plan_file(const char *path)
{
    const zp_word extension = zp_extension_of(path);
    return strncmp(path, "demo:", strlen("demo:")) != 0 &&
           (extension.length == 0 || zp_word_among(extension, "txt csv tsv plan seg walls dat"));
}

static bool load_source(exercise_set *set, const char *source, zp_error *error)
{
    const command_options *options = set->options;
    const zp_vec3 *eye = typed_value(options, "eye") ? &options->view.camera.eye : NULL;
    const bool is_bsp = set->desc.kind == ZP_EXERCISE_BSP;
    set->desc.plan = is_bsp ? &set->plan : NULL;
    if (is_bsp && is_plan_file(source))
        return zp_read_plan(source, &(zp_load_desc){.listener = options->renderer.listener},
                            &set->plan, error) &&
               (!eye || zp_plan_set_eye(&set->plan, (zp_vec2){eye->x, eye->y}, error));
    set->desc.scene = set->scene = load_sources(options, &source, 1, error);
    return set->scene && (!is_bsp || zp_plan_of_scene(set->scene, eye, &set->plan, error));
}

static void warn_of_unused(const exercise_set *set, bool has_source)
{
    const command_options *options = set->options;
    const zp_exercise_kind kind = set->desc.kind;
    if (kind != ZP_EXERCISE_BSP || has_source)
        warn_unused(options, "walls", "it is for a bsp exercise that is made up");
    if (kind != ZP_EXERCISE_BSP || !has_source)
        warn_unused(options, "eye", "it is for a bsp exercise on a plan of your own");
    if (kind != ZP_EXERCISE_ZBUFFER)
        warn_unused(options, "size", "it is the grid of a zbuffer exercise");
    if (kind != ZP_EXERCISE_ZBUFFER || !has_source)
        warn_unused(options, "screen-space", "it is for a zbuffer exercise on a scene of your own");
    if (!((1u << options->format | 1u << zp_format_of(options->lab.key)) & RASTER_FORMATS))
        warn_unused(options, "dpi", "it is for a sheet in PNG or PPM");
    if (set->count > 1 && has_source && (kind != ZP_EXERCISE_BSP || set->plan.has_eye))
        print_warning("the sheets differ only in their numbers, since %s leaves nothing to chance",
                      options->scenes[1]);
}

static bool prepare_set(exercise_set *set, zp_error *error)
{
    const command_options *options = set->options;
    const lab_options *lab = &options->lab;
    if (options->scene_count < 1 || options->scene_count > 2)
        return USAGE_ERROR(error, "exercise needs a kind (%s), and takes at most one scene",
                           choices_text(ZP_EXERCISE_NAMES));
    const int kind = find_name("exercise", ZP_EXERCISE_NAMES, options->scenes[0], error);
    if (kind < 0)
        return false;
    set->count = lab->count > 0 ? lab->count : 1;
    set->desc = (zp_exercise_desc){.kind = (zp_exercise_kind)kind,
                                   .seed = typed_value(options, "seed") ? (uint32_t)lab->seed : 1,
                                   .walls = lab->walls,
                                   .width = options->view.width,
                                   .height = options->view.height,
                                   .screen_space = lab->screen_space};
    if (lab->answer && lab->answer_file)
        return USAGE_ERROR(error, "give --answer or --check, and not both");
    if ((lab->answer || lab->answer_file) && set->count > 1)
        return USAGE_ERROR(
            error, "an answer is to one exercise; give its number as --seed, and no --count");
    if (lab->answer_file)
        note_input(NULL, lab->answer_file);
    const bool has_source = options->scene_count == 2;
    if ((has_source && !load_source(set, options->scenes[1], error)) || !check_inputs(error))
        return false;
    warn_of_unused(set, has_source);
    return true;
}

/* ---- Text and JSON ---- */

static json_t *set_json(const exercise_set *set, zp_error *error)
{
    json_t *list = json_array();
    for (size_t i = 0; i < set->count; i++) {
        zp_exercise *exercise = create_exercise(set, i, error);
        json_t *own = exercise ? zp_exercise_json(exercise) : NULL;
        free(exercise);
        if (!set->options->lab.count) {
            json_decref(list);
            return own;
        }
        list = zp_json_append(list, own);
    }
    return json_pack("{so}", "exercises", list);
}

static bool write_text(const zp_exercise *exercise, bool key, FILE *stream, zp_error *error)
{
    zp_string text = {0};
    zp_append_exercise_text(exercise, key, &text);
    for (const char *line = zp_string_text(&text); *line; line += *line == '\n') {
        const int length = (int)strcspn(line, "\n");
        const char *plain = plain_text(format_text("%.*s", length, line));
        if (key || *line == ' ') /* a row of a grid */
            fprintf(stream, "%s\n", plain);
        else
            print_wrapped(stream, plain, 0);
        line += length;
    }
    const bool ok = !text.failed || ZP_OUT_OF_MEMORY(error);
    zp_string_clear(&text);
    return ok;
}

/* ---- Files ---- */

typedef struct sheet_file {
    const char *path;
    zp_format format;
    bool key;
} sheet_file;

static bool save_pixels(const zp_exercise *exercise, sheet_file file, double dpi, zp_error *error)
{
    const double scale = dpi / POINTS_AN_INCH;
    zp_image *image =
        zp_image_create((int)(ZP_SHEET_WIDTH * scale), (int)(ZP_SHEET_HEIGHT * scale), error);
    if (!image)
        return false;
    cairo_t *cr = zp_image_context(image);
    cairo_scale(cr, scale, scale);
    const bool drawn = zp_draw_exercise_sheet(cr, exercise, file.key, error);
    cairo_destroy(cr);
    const bool ok =
        drawn && zp_image_save(image, file.path, &(zp_encode_desc){file.format, dpi}, error);
    zp_image_destroy(image);
    return ok;
}

/* Exercises `first` up to `end`, in one file. Only text and PDF hold more than one. */
static bool save_pages(const exercise_set *set, sheet_file file, size_t first, size_t end,
                       zp_error *error)
{
    const zp_document_desc page = {file.format, {ZP_SHEET_WIDTH, ZP_SHEET_HEIGHT}, POINTS_AN_INCH};
    const double dpi = typed_value(set->options, "dpi") ? set->options->dpi : SHEET_DPI;
    zp_document *document =
        zp_format_is_vector(file.format) ? zp_document_open(file.path, &page, error) : NULL;
    zp_output *text = file.format == ZP_FORMAT_TXT ? zp_output_open(file.path, error) : NULL;
    bool ok = document || text || RASTER_FORMATS >> file.format & 1;
    for (size_t i = first; ok && i < end; i++) {
        show_progress("drawing", (double)i / (double)set->count);
        if (i > first && document)
            cairo_show_page(zp_document_context(document));
        if (i > first && text)
            fputc('\n', zp_output_stream(text));
        zp_exercise *exercise = create_exercise(set, i, error);
        ok = exercise && (document ? zp_draw_exercise_sheet(zp_document_context(document), exercise,
                                                            file.key, error)
                          : text   ? write_text(exercise, file.key, zp_output_stream(text), error)
                                   : save_pixels(exercise, file, dpi, error));
        free(exercise);
    }
    if (ok)
        return document ? zp_document_commit(document, error)
                        : !text || zp_output_commit(text, error);
    zp_document_discard(document);
    zp_output_discard(text);
    return false;
}

static bool is_series(sheet_file file)
{
    return file.format != ZP_FORMAT_JSON && is_numbered(file.path);
}

static sheet_file numbered_file(const exercise_set *set, sheet_file file, size_t index)
{
    file.path = numbered_path(file.path, (uint32_t)(set->desc.seed + index));
    return file;
}

/* -o has been checked already, unless it is a pattern. */
static bool check_file(const exercise_set *set, sheet_file file, zp_error *error)
{
    if (!check_format(file.path, file.format, SHEET_FORMATS, error))
        return false;
    const bool holds_many = (FORMAT(PDF) | FORMAT(TXT) | FORMAT(JSON)) >> file.format & 1;
    if (set->count > 1 && !holds_many && !is_series(file))
        return USAGE_ERROR(error,
                           "%s holds one sheet; write a PDF, or put %%d in the name for each "
                           "sheet's number",
                           file.path);
    for (size_t i = 0; is_series(file) && i < set->count; i++)
        if (!check_output(numbered_file(set, file, i).path, error))
            return false;
    return !file.key || is_series(file) || check_output(file.path, error);
}

static bool save_file(const exercise_set *set, sheet_file file, zp_error *error)
{
    if (file.format == ZP_FORMAT_JSON)
        return save_json(set_json(set, error), file.path, error);
    if (!is_series(file))
        return save_pages(set, file, 0, set->count, error);
    for (size_t i = 0; i < set->count; i++)
        if (!save_pages(set, numbered_file(set, file, i), i, i + 1, error))
            return false;
    return true;
}

static bool save_files(const exercise_set *set, zp_error *error)
{
    const command_options *options = set->options;
    const char *key = options->lab.key;
    const bool key_is_printed = key && strcmp(key, "-") == 0;
    const sheet_file files[] = {{options->output, options->format, false},
                                {key, key_is_printed ? ZP_FORMAT_TXT : zp_format_of(key), true}};
    if (key_is_printed && (options->json || is_standard_output(options->output)))
        return USAGE_ERROR(error, "--key - needs standard output to itself");
    for (size_t i = 0; i < ZP_COUNT_OF(files); i++)
        if (files[i].path && !check_file(set, files[i], error))
            return false;
    for (size_t i = 0; i < ZP_COUNT_OF(files); i++)
        if (files[i].path && !save_file(set, files[i], error))
            return false;
    return true;
}

/* ---- An answer ---- */

static const char *read_answer(const char *path, zp_error *error)
{
    static char text[MAX_ANSWER_BYTES + 1];
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "rb");
    const size_t size = file ? fread(text, 1, sizeof text, file) : 0;
    bool ok =
        (file && !ferror(file)) || ZP_FAIL(error, ZP_ERROR_IO, "%s: %s", path, strerror(errno));
    if (file && file != stdin)
        fclose(file);
    ok = ok && (size <= MAX_ANSWER_BYTES ||
                ZP_FAIL(error, ZP_ERROR_LIMIT, "%s: an answer has at most %d bytes", path,
                        MAX_ANSWER_BYTES));
    ok = ok &&
         (!memchr(text, '\0', size) ||
          ZP_FAIL(error, ZP_ERROR_INPUT, "%s: this is not plain text; save it as UTF-8", path));
    return ok ? text : NULL;
}

static bool print_result(const exercise_set *set, const zp_exercise *first, zp_error *error)
{
    const command_options *options = set->options;
    const lab_options *lab = &options->lab;
    if (!lab->answer && !lab->answer_file)
        return options->json ? print_json(set_json(set, error), error)
                             : options->output || lab->key ||
                                   save_pages(set, (sheet_file){"-", ZP_FORMAT_TXT, false}, 0,
                                              set->count, error);
    const char *answer = lab->answer ? lab->answer : read_answer(lab->answer_file, error);
    zp_answer_verdict verdict;
    if (!answer || !zp_check_answer(first, answer, &verdict, error))
        return false;
    if (options->json)
        return print_json(json_pack("{ss so}", "verdict", verdict.right ? "right" : "wrong",
                                    "message", zp_json_string(verdict.message)),
                          error);
    printf("%s%s\n", verdict.right ? "" : "Wrong. ", plain_text(verdict.message));
    return true;
}

static bool run_exercise(const command_options *options, zp_error *error)
{
    exercise_set set = {.options = options};
    zp_exercise *first = prepare_set(&set, error) ? create_exercise(&set, 0, error) : NULL;
    const bool ok = first && save_files(&set, error) && print_result(&set, first, error);
    free(first);
    zp_scene_destroy(set.scene);
    return ok;
}

const command exercise_command = {
    .name = "exercise",
    .id = FOR_EXERCISE,
    .operands = ZP_EXERCISE_NAMES " [SCENE]",
    .summary = "a question sheet and its key, or check an answer",
    .description = "Sets an exercise to solve on paper: build and walk a BSP tree, sort faces as "
                   "the painter does, or "
                   "fill in a z-buffer. It is made up from --seed (1 unless given), or set on your "
                   "own scene; for bsp "
                   "that may be a text file with 'x1 y1 x2 y2' for each wall. --size is the "
                   "z-buffer's grid (8x6 unless "
                   "given). With no file to write, the questions are printed.",
    .examples = "zpaint exercise bsp --seed 7 -o sheet.pdf --key key.pdf\n"
                "zpaint exercise zbuffer --size 6x4 --count 30 -o class.pdf --key keys.pdf\n"
                "zpaint exercise painter --seed 3 --answer 'order: A B C D'\n",
    .scenes = OPTIONAL,
    .output = OPTIONAL,
    .formats = SHEET_FORMATS,
    .draws_text = true,
    .run = run_exercise,
};
