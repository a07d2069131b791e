#include "multiview_sheet.h"

#include "backends/renderer.h"
#include "core/base/color.h"
#include "core/base/image.h"
#include "names.h"
#include "option_table.h"
#include "text.h"
#include "vector/drawing/drawing.h"

bool check_sheet_options(const command_options *options, zp_error *error)
{
    if (!wants_sheet(options))
        return !options->from.first_angle ||
               USAGE_ERROR(error,
                           "--first-angle needs a list after --from, such as front,top,left");
    if (options->command->id != FOR_RENDER)
        return USAGE_ERROR(error, "%s takes one view after --from; render draws a sheet of several",
                           options->command->name);
    static const char for_one_view[] = "target|fov|near|far|zoom|zoom-at|depth-map|overdraw-map";
    const char *name;
    for (size_t i = 0; (name = choice_at(for_one_view, i)); i++)
        if (typed_value(options, name))
            return USAGE_ERROR(error, "--%s is for one view, not a sheet of several", name);
    return options->frames == 0 ||
           USAGE_ERROR(error, "a turntable is of one view, not a sheet of several");
}

static bool lay_out(const command_options *options, const zp_scene *scene, zp_view_desc sheet,
                    zp_placed_view *placed, zp_error *error)
{
    sheet.camera = options->view.camera;
    sheet.rotate = options->view.rotate;
    return zp_lay_out_views(scene, &sheet, &options->from, placed, error);
}

bool draw_sheet_in_pixels(const command_options *options, const zp_renderer *renderer,
                          const zp_view_desc *sheet, const zp_target *target, zp_error *error)
{
    const zp_image *image = target->image;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++)
            *zp_image_at(image, x, y) = zp_premultiply(sheet->background);
    zp_placed_view placed[ZP_FROM_ISO];
    bool ok = lay_out(options, zp_renderer_scene(renderer), *sheet, placed, error);
    for (size_t i = 0; ok && i < options->from.count; i++) {
        const zp_view_desc *view = &placed[i].view;
        zp_image part = {view->width, view->height, image->stride,
                         zp_image_at(image, placed[i].x, placed[i].y)};
        ok = zp_renderer_draw(renderer, view, &(zp_target){.image = &part}, error);
    }
    return ok;
}

zp_drawing *draw_sheet_in_paths(const command_options *options, const zp_renderer *renderer,
                                const zp_view_desc *sheet, const zp_drawing_desc *desc,
                                zp_error *error)
{
    zp_placed_view placed[ZP_FROM_ISO];
    if (!lay_out(options, zp_renderer_scene(renderer), *sheet, placed, error))
        return NULL;
    return zp_drawing_of_views(renderer, sheet, placed, options->from.count, desc, error);
}

json_t *sheet_json(const command_options *options, const zp_scene *scene, const zp_view_desc *sheet)
{
    zp_placed_view placed[ZP_FROM_ISO];
    json_t *views = lay_out(options, scene, *sheet, placed, NULL) ? json_array() : NULL;
    for (size_t i = 0; views && i < options->from.count; i++) {
        const char *name =
            choice_at(find_option("from")->value, options->from.items[i] - ZP_FROM_FRONT);
        views = zp_json_append(views, zp_json_join(json_pack("{ss si si}", "from", name, "x",
                                                             placed[i].x, "y", placed[i].y),
                                                   camera_json(&placed[i].view)));
    }
    return views;
}
