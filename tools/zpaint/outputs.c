#include "outputs.h"

#include <ctype.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/context.h"
#include "names.h"
#include "present/write/format.h"
#include "present/write/output.h"
#include "used_files.h"

const char *format_choices(unsigned formats)
{
    scratch_text names = EMPTY_TEXT;
    for (zp_format format = 0; format < ZP_FORMAT_COUNT; format++)
        if (formats >> format & 1)
            append_text(&names, "%s|", zp_format_name(format));
    return names.text;
}

const char *format_names(unsigned formats)
{
    return choices_text(format_choices(formats));
}

bool check_format(const char *path, zp_format format, unsigned formats, zp_error *error)
{
    return (formats >> format & 1) ||
           USAGE_ERROR(error, "%s: the format must be %s", path, format_names(formats));
}

bool is_standard_output(const char *path)
{
    struct stat named, out;
    return path &&
           (strcmp(path, "-") == 0 ||
            (stat(path, &named) == 0 && fstat(STDOUT_FILENO, &out) == 0 &&
             named.st_dev == out.st_dev && named.st_ino == out.st_ino && !S_ISCHR(out.st_mode)));
}

const char *numbered_path(const char *path, size_t number)
{
    const char *numbered = path;
    for (const char *at = strchr(path, '%'); at; at = strchr(at + 1, '%')) {
        const bool padded = at[1] == '0' && isdigit((unsigned char)at[2]) && at[3] == 'd';
        if (padded || at[1] == 'd')
            numbered = format_text("%.*s%0*zu%s", (int)(at - path), path, padded ? at[2] - '0' : 1,
                                   number, at + (padded ? 4 : 2));
    }
    return numbered;
}

bool is_numbered(const char *path)
{
    return numbered_path(path, 0) != path;
}

bool check_output(const char *path, zp_error *error)
{
    return claim_output(path, error) && zp_output_check(path, error);
}

/* Then -o is only a pattern, and the command checks each name once it knows them. */
static bool writes_series(const command_options *options)
{
    if (options->command->id == FOR_EXERCISE)
        return options->format != ZP_FORMAT_JSON && is_numbered(options->output);
    if (options->command->id & (FOR_STEPS | FOR_LECTURE))
        return (SLIDE_FORMATS >> options->format & 1) &&
               (!options->steps.only_step || is_numbered(options->output));
    return options->command->id != FOR_BENCH && options->frames > 0 &&
           !zp_format_is_animated(options->format);
}

static bool check_map(const char *path, unsigned more_formats, zp_error *error)
{
    return !path || (check_format(path, zp_format_of(path),
                                  RASTER_FORMATS | VECTOR_FORMATS | more_formats, error) &&
                     check_output(path, error));
}

bool check_outputs(const command_options *options, zp_error *error)
{
    if (!options->output)
        return true;
    for (size_t i = 0; i < options->scene_count; i++)
        note_input(NULL, options->scenes[i]);
    return (writes_series(options) ? zp_output_check : check_output)(options->output, error) &&
           check_map(options->depth_map, RAW_DEPTH_FORMATS, error) &&
           check_map(options->overdraw_map, 0, error);
}

bool is_in_points(const command_options *options, zp_format format)
{
    return format != ZP_FORMAT_SVG || options->size.physical || options->dpi != CSS_DPI;
}

zp_document *open_document(const command_options *options, const char *path, zp_format format,
                           zp_vec2 size, zp_error *error)
{
    const zp_document_desc desc = {format, size, is_in_points(options, format) ? options->dpi : 0};
    return zp_document_open(path, &desc, error);
}

bool save_image(const command_options *options, const zp_image *image, const char *path,
                zp_format format, zp_error *error)
{
    if (zp_format_is_animated(format))
        return zp_animation_add(options->animation, image, error);
    if (!zp_format_is_vector(format))
        return zp_image_save(image, path, &(zp_encode_desc){.format = format, .dpi = options->dpi},
                             error);
    const zp_vec2 size = {image->width, image->height};
    zp_document *document = open_document(options, path, format, size, error);
    if (document)
        zp_draw_image(zp_document_context(document), image, (zp_area){0, 0, size.x, size.y});
    return document && zp_document_commit(document, error);
}

bool save_sheet(const command_options *options, zp_sheet *sheet, const char *path, zp_format format,
                zp_error *error)
{
    if (sheet && zp_format_is_vector(format)) {
        zp_document *document = open_document(options, path, format, zp_sheet_size(sheet), error);
        const bool drawn = document && zp_sheet_draw(sheet, zp_document_context(document), error);
        if (!drawn)
            zp_document_discard(document);
        const bool saved = drawn && zp_document_commit(document, error);
        zp_sheet_destroy(sheet);
        return saved;
    }
    zp_image *image = sheet ? zp_sheet_render(sheet, error) : NULL;
    zp_sheet_destroy(sheet);
    const bool ok = image && save_image(options, image, path, format, error);
    zp_image_destroy(image);
    return ok;
}
