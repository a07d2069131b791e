/* zpaint render */
#include <stdlib.h>

#include "backends/renderer.h"
#include "core/base/image.h"
#include "json.h"
#include "multiview_sheet.h"
#include "outputs.h"
#include "present/figure/heat_map.h"
#include "present/figure/layout.h"
#include "present/figure/text.h"
#include "present/write/depths.h"
#include "present/write/format.h"
#include "present/write/raster.h"
#include "scenes.h"
#include "terminal.h"
#include "turntable.h"
#include "unused_options.h"
#include "vector/drawing/visible_set.h"
#include "vector_output.h"

/* In screen space they become the scene's own z, which is what a student's buffer holds. */
static bool save_raw_depths(const command_options *options, const zp_view_desc *view, float *depths,
                            zp_error *error)
{
    for (size_t i = 0; options->lab.screen_space && i < (size_t)view->width * (size_t)view->height;
         i++)
        depths[i] = (float)(view->camera.eye.z - depths[i]);
    return zp_save_depths(depths, view->width, view->height, options->depth_map,
                          zp_format_of(options->depth_map), error);
}

/* Of the depths or else of the overdraw, if it is asked for. */
static bool save_map(const command_options *options, const zp_backend *backend,
                     const zp_target *target, bool of_depth, zp_error *error)
{
    const char *path = of_depth ? options->depth_map : options->overdraw_map;
    if (!path)
        return true;
    const int width = target->image->width, height = target->image->height;
    const zp_figure_desc desc = {.title = of_depth ? "Depth" : "Overdraw",
                                 .caption =
                                     format_text("%s · %s", scenes_title(options), backend->title),
                                 .panel_width = width,
                                 .panel_height = height,
                                 .font_size = options->view.font_size};
    zp_sheet *sheet = zp_figure_create(&desc, error);
    if (!sheet)
        return false;
    zp_image *map = of_depth ? zp_depth_map(target->depths, width, height, &sheet->bar, error)
                             : zp_overdraw_map(target->overdraw, width, height, &sheet->bar, error);
    const zp_legend_key key = {ZP_THEME_PAPER, .label = "nothing drawn"};
    const bool ok =
        map && zp_figure_add_panel(sheet, &(zp_panel){.image = map, .owns_image = true}, error) &&
        zp_figure_add_keys(sheet, &key, 1, error);
    return save_sheet(options, zp_figure_finish(sheet, ok, error), path, zp_format_of(path), error);
}

static bool is_blank(const zp_image *image, zp_color background)
{
    const uint32_t blank = background >> 24 == 0 ? 0 : background;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            if (*zp_image_at(image, x, y) != blank)
                return false;
    return true;
}

/* The maps, and the picture unless it has been written as paths. */
static bool render_raster(const command_options *options, const zp_renderer *renderer,
                          const zp_view_desc *view, bool maps_only, zp_error *error)
{
    const size_t pixels = (size_t)view->width * (size_t)view->height;
    zp_target target = {
        .image = zp_image_create(view->width, view->height, error),
        .depths = options->depth_map ? malloc(pixels * sizeof *target.depths) : NULL,
        .overdraw = options->overdraw_map ? malloc(pixels * sizeof *target.overdraw) : NULL,
    };
    const bool raw_depths =
        options->depth_map && RAW_DEPTH_FORMATS >> zp_format_of(options->depth_map) & 1;
    const bool has_room = target.image && (target.depths || !options->depth_map) &&
                          (target.overdraw || !options->overdraw_map);
    bool ok =
        (has_room || ZP_OUT_OF_MEMORY(error)) &&
        (wants_sheet(options) ? draw_sheet_in_pixels(options, renderer, view, &target, error)
                              : zp_renderer_draw(renderer, view, &target, error)) &&
        (raw_depths ? save_raw_depths(options, view, target.depths, error)
                    : save_map(options, zp_renderer_backend(renderer), &target, true, error)) &&
        save_map(options, zp_renderer_backend(renderer), &target, false, error);
    if (ok && !maps_only) {
        const zp_image picture =
            options->crop ? zp_image_crop(target.image, view->background) : *target.image;
        ok = save_image(options, &picture, options->output, options->format, error);
        if (ok && options->frames == 0 && is_blank(&picture, view->background))
            print_warning("the picture shows only the background; check the camera, --near, --far, "
                          "--cull and --background");
    }
    zp_image_destroy(target.image);
    free(target.depths);
    free(target.overdraw);
    return ok;
}

static bool render_view(const command_options *options, const zp_renderer *renderer,
                        const zp_view_desc *view, zp_error *error)
{
    const zp_backend *backend = zp_renderer_backend(renderer);
    const bool paths =
        options->drawing.line_art || (wants_paths(options) && zp_can_draw_paths(backend, view));
    if (paths)
        warn_unused(options, "samples", "paths have no samples");
    zp_drawing_info info;
    command_options raster_options = *options;
    zp_view_desc raster_view = *view;
    resolve_for_pixels(&raster_options, &raster_view);
    if (((!paths || options->depth_map || options->overdraw_map) &&
         !render_raster(&raster_options, renderer, &raster_view, paths, error)) ||
        (paths && !render_paths(options, renderer, view, &info, error)))
        return false;
    if (wants_paths(options) && !paths)
        print_warning(
            "%s holds an image, since the faults of this %s are in its pixels; -b bsp gives paths",
            options->output, backend->name);
    if (!options->json)
        return true;
    json_t *result = json_pack("{ss so}", "backend", backend->name, "view",
                               view_json(options, paths ? view : &raster_view));
    if (wants_sheet(options))
        result = zp_json_join(result, json_pack("{so}", "views",
                                                sheet_json(options, zp_renderer_scene(renderer),
                                                           paths ? view : &raster_view)));
    if (paths)
        result = zp_json_join(
            result, json_pack("{so so so so so}", "visible_faces",
                              zp_json_count(info.visible_faces), "paths", zp_json_count(info.paths),
                              "points", zp_json_count(info.points), "gradients",
                              zp_json_count(info.gradients), "images", zp_json_count(info.images)));
    return print_json(result, error);
}

typedef struct turntable_job {
    const zp_renderer *renderer;
    json_t *frames; /* NULL once memory has run out */
} turntable_job;

static bool render_frame(const command_options *options, const zp_view_desc *view, void *user,
                         zp_error *error)
{
    turntable_job *job = user;
    job->frames =
        zp_json_append(job->frames, json_pack("{so so}", "file", zp_json_string(options->output),
                                              "view", view_json(options, view)));
    return render_view(options, job->renderer, view, error);
}

static bool render_views(const command_options *options, const zp_renderer *renderer,
                         zp_view_desc view, zp_error *error)
{
    const zp_scene *scene = zp_renderer_scene(renderer);
    if (options->frames == 0)
        return zp_view_resolve(scene, &view, error) && render_view(options, renderer, &view, error);
    turntable_job job = {renderer, json_array()};
    const bool ok = run_turntable(options, scene, &view, render_frame, &job, error) &&
                    (!options->json ||
                     print_json(json_pack("{ss sO}", "backend", zp_renderer_backend(renderer)->name,
                                          "frames", job.frames),
                                error));
    json_decref(job.frames);
    return ok;
}

/* Comparing depths gives the same paths as a BSP tree, so a tree that would be large is left out,
 * unless an option is about it. */
static zp_renderer *prepare_for_paths(const zp_scene *scene, zp_renderer_desc desc,
                                      zp_view_desc *view, zp_error *error)
{
    enum { MANY_POLYGONS = 20000 };
    const bool has_budget = desc.fragment_budget > 0;
    if (has_budget || desc.splitter || desc.textbook || !desc.order_only ||
        zp_scene_get_info(scene).polygons <= MANY_POLYGONS) {
        desc.backend = zp_backend_named("bsp");
        if (!has_budget)
            desc.fragment_budget = zp_modest_fragment_budget(scene);
        zp_renderer *renderer = zp_renderer_create(scene, &desc, error);
        if (renderer || has_budget || error->status != ZP_ERROR_LIMIT)
            return renderer;
    }
    view->depth_bits = ZP_FULL_DEPTH;
    view->naive_transparency = false;
    desc.backend = zp_backend_named("zbuffer");
    return zp_renderer_create(scene, &desc, error);
}

static zp_renderer *prepare_renderer(const command_options *options, const zp_scene *scene,
                                     zp_view_desc *view, zp_error *error)
{
    zp_renderer_desc desc = options->renderer;
    desc.order_only = wants_paths(options) && !options->depth_map && !options->overdraw_map;
    if (options->backends.count > 0)
        desc.backend = options->backends.items[0];
    else if (wants_paths(options))
        return prepare_for_paths(scene, desc, view, error);
    return zp_renderer_create(scene, &desc, error);
}

static bool run_render(const command_options *options, zp_error *error)
{
    zp_view_desc view;
    zp_scene *scene = load_scenes(options, &view, error);
    zp_renderer *renderer = scene && choose_view(options, scene, &view, error)
                                ? prepare_renderer(options, scene, &view, error)
                                : NULL;
    const bool ok = renderer && render_views(options, renderer, view, error);
    zp_renderer_destroy(renderer);
    zp_scene_destroy(scene);
    return ok;
}

const command render_command = {
    .name = "render",
    .id = FOR_RENDER,
    .summary = "one back end, the bare picture",
    .description =
        "Draws the scenes with one back end, at 1280x720 unless --size is given. Unless -b "
        "names another, that is the z-buffer, or the BSP painter for SVG, PDF and EPS.",
    .examples = "zpaint render demo:knot -o knot.png\n"
                "zpaint render demo:cross -b painter --edges --rotate 0,20,0 -o cross.png\n"
                "zpaint render demo:city --size 85x60mm --crop --background none -o city.png\n"
                "zpaint render demo:knot --size 85x60mm --crop -o knot.pdf\n"
                "zpaint render demo:planes -b painter --size 480x360 --frames 36 -o turn.gif\n"
                "zpaint render demo:city --line-art -o city.svg\n"
                "zpaint render demo:spheres -o spheres.png --depth-map depth.png\n",
    .scenes = REQUIRED,
    .output = REQUIRED,
    .formats = RASTER_FORMATS | VECTOR_FORMATS | ANIMATED_FORMATS,
    .width = 1280,
    .height = 720,
    .run = run_render,
};
