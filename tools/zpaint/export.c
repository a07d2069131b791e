/* zpaint export */
#include "present/write/export.h"
#include "core/scene/scene.h"
#include "outputs.h"
#include "present/write/output.h"
#include "scenes.h"
#include "terminal.h"
#include "unused_options.h"

/* A projected file is a picture to be drawn, so it has the light. Any other is a model, which gets
 * light only if that is asked for. */
static zp_view_desc view_to_export(const command_options *options)
{
    zp_view_desc view = options->view;
    const bool light_given = view.light.mode != ZP_LIGHTING_DEFAULT || view.light.has_ambient ||
                             view.light.one_sided || view.shading != ZP_SHADING_DEFAULT;
    if (!options->lab.project && !light_given)
        view.light.mode = ZP_UNLIT;
    if (!options->lab.project && view.light.mode == ZP_UNLIT)
        warn_unused(options, "eye|target|up|fov|ortho|rotate|from", "it needs --project");
    if (!options->lab.project)
        warn_unused(options, "near|far|cull|size", "it needs --project");
    return view;
}

static void warn_of_losses(const command_options *options, const zp_scene *scene)
{
    if (scene->any_flags & ZP_POLYGON_TEXTURED && options->view.coloring == ZP_COLOR_FILE)
        print_warning("textures are left out; --color face gives each face a colour");
    if (scene->marks.count > 0)
        print_warning("lines, points, labels and billboards are left out");
    if (scene->translucent_count > 0 && options->format == ZP_FORMAT_OBJ)
        print_warning("translucent faces become opaque; a triangle list keeps their alpha");
}

static bool export_scene(const command_options *options, const zp_scene *scene, zp_error *error)
{
    const zp_view_desc view = view_to_export(options);
    const zp_export_desc desc = {options->format, options->lab.project, options->lab.y_down};
    warn_of_losses(options, scene);
    zp_output *output = zp_output_open(options->output, error);
    size_t triangles;
    if (output &&
        zp_export_scene(scene, &view, &desc, zp_output_stream(output), &triangles, error) &&
        (triangles > 0 || ZP_FAIL(error, ZP_ERROR_INPUT, "there are no faces %sto export",
                                  desc.project ? "in view " : "")))
        return zp_output_commit(output, error);
    zp_output_discard(output);
    return false;
}

static bool run_export(const command_options *options, zp_error *error)
{
    if (options->lab.y_down && !options->lab.project)
        return USAGE_ERROR(error, "--y-down needs --project");
    /* Here --y-down is about the output, and not about the scene. */
    command_options loading = *options;
    loading.lab.screen_space = loading.lab.y_down = false;
    zp_scene *scene = load_scenes(&loading, NULL, error);
    const bool ok = scene && export_scene(options, scene, error);
    zp_scene_destroy(scene);
    return ok;
}

const command export_command = {
    .name = "export",
    .id = FOR_EXPORT,
    .summary = "the scene as a triangle list or OBJ",
    .description =
        "Writes the scenes' faces as triangles, with 'x y z r g b' for each vertex, for a "
        "student's "
        "program to draw. With --project it writes what the camera sees, clipped and lit, in the "
        "pixels of --size (1280x720 unless given), as --screen-space reads them.",
    .examples = "zpaint export demo:soup:12 --seed 7 -o soup.tri\n"
                "zpaint export demo:city --project --size 640x480 -o city.tri\n"
                "zpaint export demo:knot -o knot.obj\n",
    .scenes = REQUIRED,
    .output = REQUIRED,
    .formats = FORMAT(TRI) | FORMAT(TXT) | FORMAT(CSV) | FORMAT(OBJ),
    .width = 1280,
    .height = 720,
    .run = run_export,
};
