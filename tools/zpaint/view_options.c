#include "view_options.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "multiview_sheet.h"
#include "names.h"
#include "terminal.h"

/* With the fewest digits that read back as the same number. */
static const char *exact_text(double number)
{
    for (int precision = DBL_DIG;; precision++) {
        const char *digits = format_text("%.*g", precision, number + 0.0);
        if (precision == DBL_DECIMAL_DIG || strtod(digits, NULL) == number)
            return digits;
    }
}

static const char *vector_text(zp_vec3 vector)
{
    return format_text("%s,%s,%s", exact_text(vector.x), exact_text(vector.y),
                       exact_text(vector.z));
}

/* `size` is as typed, or NULL for the view's pixels. */
static scratch_text size_text(const zp_view_desc *view, const char *size)
{
    scratch_text text = EMPTY_TEXT;
    append_text(&text, "--size");
    append_shell_word(&text, size ? size : format_text("%dx%d", view->width, view->height));
    return text;
}

static scratch_text size_and_camera(const zp_view_desc *view, const char *size)
{
    const zp_camera *camera = &view->camera;
    scratch_text text = size_text(view, size);
    append_text(&text, " --eye %s --target %s --up %s", vector_text(camera->eye),
                vector_text(camera->target), vector_text(camera->up));
    if (camera->projection == ZP_PARALLEL)
        append_text(&text, " --ortho %s", exact_text(camera->ortho_height));
    else
        append_text(&text, " --fov %s", exact_text(camera->fov));
    if (camera->near != 0)
        append_text(&text, " --near %s", exact_text(camera->near));
    if (camera->far > 0 && isfinite(camera->far))
        append_text(&text, " --far %s", exact_text(camera->far));
    return text;
}

static bool is_repeated(const option_spec *spec)
{
    return (spec->commands & FOR_RENDER) && !spec->not_repeated;
}

/* `value` is as in `typed`: "" for a flag, and NULL to leave the option out. */
static void append_option(scratch_text *to, const option_spec *spec, const char *value)
{
    if (value)
        append_text(to, " --%s", spec->name);
    if (value && spec->value)
        append_shell_word(to, value);
}

/* NULL if it is in pixels. */
static const char *size_on_paper(const command_options *options, const zp_view_desc *view)
{
    if (!options->size.physical)
        return NULL;
    if (options->figure.width.width == 0)
        return typed_value(options, "size");
    return format_text("%.6gx%.6gin", view->width / options->dpi, view->height / options->dpi);
}

/* A sheet has no one camera, so what laid it out is repeated. */
static scratch_text size_and_views(const command_options *options, const zp_view_desc *view)
{
    scratch_text text = size_text(view, size_on_paper(options, view));
    const char *name;
    for (size_t i = 0; (name = choice_at("from|up|ortho|rotate", i)); i++)
        append_option(&text, find_option(name), typed_value(options, name));
    return text;
}

const char *redraw_options_text(const command_options *options, const zp_view_desc *view)
{
    scratch_text text = EMPTY_TEXT;
    if (options->lab.screen_space)
        append_text(&text, "--size %dx%d", view->width, view->height);
    else if (wants_sheet(options))
        text = size_and_views(options, view);
    else
        text = size_and_camera(view, size_on_paper(options, view));
    for (size_t i = 0; option_table[i].name; i++)
        if (is_repeated(&option_table[i]))
            append_option(&text, &option_table[i], options->typed[i]);
    /* compare draws a picture for each back end, and its options serve for any of them. */
    if (options->backends.count == 1 && options->command->id != FOR_COMPARE)
        append_text(&text, " -b %s", options->backends.items[0]->name);
    return text.text;
}

size_t view_offset(const option_spec *spec)
{
    return spec->field - offsetof(command_options, view);
}

const char *view_value(const option_spec *spec, const zp_view_desc *view)
{
    const void *field = (const char *)view + view_offset(spec);
    const zp_light *light = field;
    if (spec->kind == VALUE_FLAG)
        return *(const bool *)field ? "" : NULL;
    if (spec->kind == VALUE_SWITCH)
        return choice_at(spec->value, *(const bool *)field);
    if (spec->kind == VALUE_CHOICE)
        return choice_at(spec->value, *(const unsigned *)field);
    if (spec->kind == VALUE_LISTED_INTEGER || spec->kind == VALUE_DEPTH_BITS)
        return *(const int *)field > 0 ? format_text("%d", *(const int *)field) : "full";
    if (spec->kind == VALUE_LIGHT)
        return light->mode == ZP_UNLIT ? "none" : vector_text(light->direction);
    if (spec->kind == VALUE_AMBIENT)
        return exact_text(light->ambient);
    if (spec->kind != VALUE_COLOR)
        return exact_text(*(const double *)field);
    const uint32_t rgb = *(const zp_color *)field & 0xffffff,
                   alpha = *(const zp_color *)field >> 24;
    return alpha == 0xff ? format_text("#%06x", rgb) : format_text("#%06x%02x", rgb, alpha);
}

/* The style that the scene has where no option is given, or that another option brings with it. */
static zp_view_desc default_style(const zp_scene *scene, const zp_view_desc *view)
{
    zp_view_desc plain = {.width = view->width, .height = view->height, .camera = view->camera};
    zp_view_desc with_background = plain;
    with_background.background = view->background;
    if (zp_view_resolve(scene, &plain, NULL) && zp_view_resolve(scene, &with_background, NULL))
        plain.edge_color = with_background.edge_color;
    if (view->shading == ZP_SHADING_GOURAUD && view->light.mode == ZP_UNLIT)
        plain.light.mode = ZP_LIT; /* as --shading gouraud alone would make it */
    return plain;
}

const char *view_options_text(const command_options *options, const zp_scene *scene,
                              const zp_view_desc *view)
{
    const zp_view_desc plain = default_style(scene, view);
    scratch_text text = size_and_camera(view, NULL);
    for (const option_spec *spec = option_table; spec->name; spec++) {
        if (!is_repeated(spec))
            continue;
        if (view_offset(spec) >= sizeof *view) {
            append_option(&text, spec, typed_value(options, spec->name));
            continue;
        }
        const char *value = view_value(spec, view), *default_value = view_value(spec, &plain);
        if (value && (!default_value || strcmp(value, default_value) != 0))
            append_option(&text, spec, value);
    }
    return text.text;
}

/* What a terminal must not be sent is left for the shell's printf to make. */
static void append_escaped_word(scratch_text *to, const char *word)
{
    size_t length = strlen(word);
    while (length > 0 && word[length - 1] == '\n') /* which $() would drop */
        length--;
    append_text(to, "%s\"$(printf '", *to->text ? " " : "");
    for (size_t i = 0; i < length; i++) {
        const unsigned char byte = (unsigned char)word[i];
        const bool plain = byte >= ' ' && byte <= '~' && !strchr("%'-\\", byte);
        append_text(to, plain ? "%c" : "\\%03o", byte);
    }
    append_text(to, "')%s\"", &word[length]);
}

void append_shell_word(scratch_text *to, const char *word)
{
    if (strcmp(plain_text(word), word) != 0) {
        append_escaped_word(to, word);
        return;
    }
    static const char safe[] =
        "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789%+,-./:=@_";
    const char *quote = *word && word[strspn(word, safe)] == '\0' ? "" : "'";
    append_text(to, "%s%s", *to->text ? " " : "", quote);
    for (; *word; word++) {
        if (*word == '\'')
            append_text(to, "'\\''");
        else
            append_text(to, "%c", *word);
    }
    append_text(to, "%s", quote);
}

const char *command_text(const command_options *options)
{
    scratch_text text = EMPTY_TEXT;
    append_text(&text, "zpaint");
    for (int i = 1; i < options->argc; i++)
        append_shell_word(&text, options->argv[i]);
    return text.text;
}
