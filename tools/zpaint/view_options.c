#include "view_options.h"

#include <float.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "terminal.h"
#include "values.h"

/* With the fewest digits that read back as the same number. */
static void append_exact(scratch_text *to, const char *before, double number)
{
    char digits[32];
    for (int precision = DBL_DIG; precision <= DBL_DECIMAL_DIG; precision++) {
        snprintf(digits, sizeof digits, "%.*g", precision, number + 0.0);
        if (strtod(digits, NULL) == number)
            break;
    }
    append_text(to, "%s%s", before, digits);
}

static void append_vector(scratch_text *to, const char *before, zp_vec3 vector)
{
    append_exact(to, before, vector.x);
    append_exact(to, ",", vector.y);
    append_exact(to, ",", vector.z);
}

/* `size` is as typed, or NULL for the view's pixels. */
static scratch_text camera_options_text(const zp_view_desc *view, const char *size)
{
    const zp_camera *camera = &view->camera;
    scratch_text text = EMPTY_TEXT;
    append_text(&text, "--size");
    if (size)
        append_shell_word(&text, size);
    else
        append_text(&text, " %dx%d", view->width, view->height);
    append_vector(&text, " --eye ", camera->eye);
    append_vector(&text, " --target ", camera->target);
    append_vector(&text, " --up ", camera->up);
    if (camera->projection == ZP_PARALLEL)
        append_exact(&text, " --ortho ", camera->ortho_height);
    else
        append_exact(&text, " --fov ", camera->fov);
    if (camera->near != 0)
        append_exact(&text, " --near ", camera->near);
    if (camera->far > 0 && isfinite(camera->far))
        append_exact(&text, " --far ", camera->far);
    return text;
}

static bool is_in_view(const option_spec *spec)
{
    const size_t start = offsetof(command_options, view);
    return spec->field >= start && spec->field < start + sizeof(zp_view_desc);
}

static void append_typed(scratch_text *to, const command_options *options, bool with_view)
{
    const option_spec *spec;
    for (size_t i = 0; (spec = option_at(i)); i++) {
        if (!options->typed[i] || !(spec->commands & FOR_RENDER) || spec->not_repeated ||
            (is_in_view(spec) && !with_view))
            continue;
        append_text(to, " --%s", spec->name);
        if (spec->value)
            append_shell_word(to, options->typed[i]);
    }
}

scratch_text redraw_options_text(const command_options *options, const zp_view_desc *view)
{
    scratch_text text =
        camera_options_text(view, options->size.physical ? typed_value(options, "size") : NULL);
    append_typed(&text, options, true);
    /* compare draws a picture for each back end, and its options serve for any of them. */
    if (options->backends.count == 1 && options->command->id != FOR_COMPARE)
        append_text(&text, " -b %s", options->backends.items[0]->name);
    return text;
}

static void append_flag(scratch_text *to, const char *option, bool set)
{
    if (set)
        append_text(to, " %s", option);
}

static void append_changed_choice(scratch_text *to, const char *name, unsigned value,
                                  unsigned usual)
{
    if (value != usual)
        append_text(to, " --%s %s", name, option_choice(name, value).text);
}

static void append_changed_color(scratch_text *to, const char *name, zp_color color, zp_color usual)
{
    if (color == usual)
        return;
    append_text(to, " --%s '#%06x", name, color & 0xffffff);
    if (color >> 24 != 0xff)
        append_text(to, "%02x", color >> 24);
    append_text(to, "'");
}

static void append_light(scratch_text *to, const zp_light *light, const zp_light *usual)
{
    const zp_vec3 a = light->direction, b = usual->direction;
    if (light->mode == ZP_UNLIT) {
        append_flag(to, "--light none", usual->mode != ZP_UNLIT);
        return;
    }
    if (usual->mode == ZP_UNLIT || a.x != b.x || a.y != b.y || a.z != b.z)
        append_vector(to, " --light ", a);
    if (light->ambient != usual->ambient)
        append_exact(to, " --ambient ", light->ambient);
    append_flag(to, "--one-sided", light->one_sided && !usual->one_sided);
}

scratch_text view_options_text(const command_options *options, const zp_scene *scene,
                               const zp_view_desc *view)
{
    zp_view_desc usual = {.width = view->width, .height = view->height, .camera = view->camera};
    if (!zp_view_resolve(scene, &usual, NULL))
        usual = (zp_view_desc){0};
    if (view->shading == ZP_SHADING_GOURAUD && view->light.mode == ZP_UNLIT)
        usual.light.mode = ZP_LIT; /* as --shading gouraud alone would make it */

    scratch_text text = camera_options_text(view, NULL);
    append_flag(&text, "--cull back", view->cull_back);
    append_light(&text, &view->light, &usual.light);
    append_changed_choice(&text, "shading", view->shading, usual.shading);
    append_changed_choice(&text, "color", view->coloring, usual.coloring);
    append_changed_color(&text, "background", view->background, usual.background);
    append_flag(&text, "--edges", view->edges);
    append_changed_color(&text, "edge-color", view->edge_color, usual.edge_color);
    append_flag(&text, "--hidden-lines dashed", view->dash_hidden);
    if (view->line_width != usual.line_width)
        append_exact(&text, " --line-width ", view->line_width);
    if (view->font_size != usual.font_size)
        append_exact(&text, " --font-size ", view->font_size);
    if (view->samples != usual.samples)
        append_text(&text, " --samples %d", view->samples);
    append_changed_choice(&text, "sort-key", view->sort_key, usual.sort_key);
    if (view->depth_bits > 0 && view->depth_bits != usual.depth_bits)
        append_text(&text, " --depth-bits %d", view->depth_bits);
    append_flag(&text, "--depth-bits full", view->depth_bits <= 0 && usual.depth_bits > 0);
    append_flag(&text, "--naive-transparency", view->naive_transparency);
    append_typed(&text, options, false);
    return text;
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
    if (strcmp(plain_text(word).text, word) != 0) {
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

scratch_text command_text(const command_options *options)
{
    scratch_text text = EMPTY_TEXT;
    append_text(&text, "zpaint");
    for (int i = 1; i < options->argc; i++)
        append_shell_word(&text, options->argv[i]);
    return text;
}
