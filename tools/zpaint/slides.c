#include "slides.h"

#include <cairo-pdf.h>
#include <string.h>
#include <sys/stat.h>

#include "core/base/parallel.h"
#include "core/base/system.h"
#include "outputs.h"
#include "present/lessons/publish.h"
#include "present/write/output.h"
#include "terminal.h"

/* The steps that get a slide: the one after --step, or all. */
typedef struct slide_range {
    size_t first, end;
} slide_range;

static void show_slide_progress(slide_range range, size_t step)
{
    show_progress("drawing the steps",
                  (double)(step - range.first) / (double)(range.end - range.first));
}

/* Without a %d in it, "slide.png" stands for "slide-01.png" and so on. */
static const char *slide_pattern(const command_options *options, size_t count)
{
    const char *path = options->output, *slash = strrchr(path, '/');
    const char *dot = strrchr(slash ? slash : path, '.'), *end = dot ? dot : strchr(path, '\0');
    if (is_numbered(path))
        return path;
    return format_text("%.*s-%%0%dd%s", (int)(end - path), path, count < 100 ? 2 : 3, end);
}

static zp_vec2 page_size(const command_options *options)
{
    const double units_per_point = options->dpi / 72;
    return (zp_vec2){options->page_size.x * units_per_point,
                     options->page_size.y * units_per_point};
}

/* A slide that is waiting to be written: as pixels, or for a PDF as a recording. */
typedef struct drawn_slide {
    zp_image *image;
    cairo_surface_t *recording;
} drawn_slide;

/* Compressing a slide takes about as long as drawing one, so the two go on at once. */
typedef struct pipeline {
    const command_options *options;
    const zp_deck *deck;
    slide_range range;
    zp_document *pdf;    /* NULL if each slide is a file */
    const char *pattern; /* of those files; NULL if -o is the one name */
    size_t step;         /* that is being drawn, while the one before is written */
    drawn_slide next, last;
    bool drawn, written;
    zp_error draw_error, write_error;
} pipeline;

static const char *slide_path(const pipeline *work, size_t step)
{
    return work->pattern ? numbered_path(work->pattern, step + 1) : work->options->output;
}

static bool save_svg(const pipeline *work, zp_error *error)
{
    zp_document *document = open_document(work->options, slide_path(work, work->step),
                                          ZP_FORMAT_SVG, page_size(work->options), error);
    if (document &&
        zp_draw_slide(&work->deck->slides.items[work->step], zp_document_context(document), error))
        return zp_document_commit(document, error);
    zp_document_discard(document);
    return false;
}

/* An SVG is written as it is drawn. */
static bool draw_next(pipeline *work, zp_error *error)
{
    const zp_slide_content *slide = &work->deck->slides.items[work->step];
    if (work->options->format == ZP_FORMAT_SVG)
        return save_svg(work, error);
    if (!work->pdf)
        return (work->next.image = zp_slide_image(slide, error)) != NULL;
    const zp_vec2 size = page_size(work->options);
    work->next.recording = cairo_recording_surface_create(
        CAIRO_CONTENT_COLOR_ALPHA, &(cairo_rectangle_t){0, 0, size.x, size.y});
    cairo_t *cr = cairo_create(work->next.recording);
    const bool ok = zp_draw_slide(slide, cr, error);
    cairo_destroy(cr);
    return ok;
}

static void add_page(const pipeline *work, size_t step)
{
    const zp_slide_content *slide = &work->deck->slides.items[step];
    cairo_t *cr = zp_document_context(work->pdf);
    cairo_set_source_surface(cr, work->last.recording, 0, 0);
    cairo_paint(cr);
    if (step == work->range.first || strcmp(slide->section, slide[-1].section) != 0)
        cairo_pdf_surface_add_outline(cairo_get_target(cr), CAIRO_PDF_OUTLINE_ROOT, slide->section,
                                      format_text("page=%zu", step - work->range.first + 1), 0);
    cairo_show_page(cr);
}

static void release(drawn_slide *slide)
{
    zp_image_destroy(slide->image);
    cairo_surface_destroy(slide->recording);
    *slide = (drawn_slide){NULL, NULL};
}

static void write_last(pipeline *work)
{
    if (work->last.recording)
        add_page(work, work->step - 1);
    else if (work->last.image)
        work->written =
            save_image(work->options, work->last.image, slide_path(work, work->step - 1),
                       work->options->format, &work->write_error);
    release(&work->last);
}

/* A loop of two items. Drawing stays on the calling thread, since each thread has fonts of its own.
 * If no helper has taken the other item by the end of that, the caller does. */
static bool take_turn(void *context, zp_share *share)
{
    pipeline *work = context;
    if (share->thread == 0 && work->step < work->range.end)
        work->drawn = draw_next(work, &work->draw_error);
    if (share->thread != 0 || zp_take_chunk(share))
        write_last(work);
    return true;
}

static bool run_pipeline(pipeline *work, zp_error *error)
{
    const int threads = ZP_MIN(zp_thread_count(work->options->view.threads), 2);
    work->drawn = work->written = true;
    for (work->step = work->range.first;
         work->step <= work->range.end && work->drawn && work->written; work->step++) {
        show_slide_progress(work->range, work->step);
        zp_parallel_for(threads, 2, 1, take_turn, work, NULL);
        work->last = work->next;
        work->next = (drawn_slide){NULL, NULL};
    }
    release(&work->last);
    if (!work->drawn || !work->written)
        *error = work->written ? work->draw_error : work->write_error;
    return work->drawn && work->written;
}

static bool save_pdf(pipeline *work, zp_error *error)
{
    const command_options *options = work->options;
    work->pdf = open_document(options, options->output, ZP_FORMAT_PDF, page_size(options), error);
    if (work->pdf && run_pipeline(work, error))
        return zp_document_commit(work->pdf, error);
    zp_document_discard(work->pdf);
    return false;
}

static bool save_series(pipeline *work, zp_error *error)
{
    const command_options *options = work->options;
    if (!options->steps.only_step || is_numbered(options->output))
        work->pattern = slide_pattern(options, work->range.end);
    for (size_t step = work->range.first; work->pattern && step < work->range.end; step++)
        if (!check_output(slide_path(work, step), error))
            return false;
    return run_pipeline(work, error);
}

static bool save_player(const command_options *options, const zp_deck *deck, zp_error *error)
{
    zp_output *output = zp_output_open(options->output, error);
    if (output &&
        zp_write_player(deck, &options->renderer.listener, zp_output_stream(output), error))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

bool save_deck(const command_options *options, const zp_deck *deck, zp_error *error)
{
    const size_t count = deck->slides.count, only = (size_t)options->steps.only_step;
    if (only > count)
        return USAGE_ERROR(error, "--step: there are only %zu steps", count);
    const slide_range range = only ? (slide_range){only - 1, only} : (slide_range){0, count};
    pipeline work = {options, deck, .range = range};
    const bool ok = options->format == ZP_FORMAT_HTML  ? save_player(options, deck, error)
                    : options->format == ZP_FORMAT_PDF ? save_pdf(&work, error)
                                                       : save_series(&work, error);
    if (ok && !only && work.pattern)
        print_hint("%zu steps, in %s to %s", count, slide_path(&work, 0),
                   slide_path(&work, count - 1));
    else if (ok && !only)
        print_hint("%zu steps, in %s", count, options->output);
    return ok;
}

bool check_slide_options(const command_options *options, zp_error *error)
{
    const bool is_image = SLIDE_FORMATS >> options->format & 1;
    if (options->steps.only_step && !is_image && options->format != ZP_FORMAT_PDF)
        return USAGE_ERROR(error,
                           "--step picks one slide, so the format must be png, ppm, svg or pdf");
    /* Numbers cannot be worked into the name of a pipe or a device. */
    struct stat status;
    const bool is_stream = is_standard_output(options->output) ||
                           (stat(options->output, &status) == 0 && !S_ISREG(status.st_mode));
    if (!options->steps.only_step && is_image && is_stream)
        return USAGE_ERROR(
            error, "each step is a file of its own; name the files, or pick one with --step");
    return true;
}
