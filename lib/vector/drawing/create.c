/* From a view to a drawing: what is visible, then its fills, then its strokes. */
#include "core/base/color.h"
#include "vector/fills/filler.h"
#include "vector/strokes/stroker.h"

static void measure_items(zp_drawing *drawing, const zp_item_array *items, zp_extent *all)
{
    for (size_t n = 0; n < items->count; n++) {
        const zp_item *item = &items->items[n];
        for (uint32_t i = 0; i < item->path.run_count; i++) {
            const zp_subpath *run = &drawing->paths.runs.items[item->path.first_run + i];
            drawing->info.points += run->count;
            for (uint32_t k = 0; k < run->count; k++)
                zp_extent_include(all, zp_subpath_point(&drawing->paths, run, k));
        }
        drawing->info.gradients += item->kind == ZP_ITEM_GRADIENT;
        drawing->info.images += item->kind == ZP_ITEM_IMAGE;
    }
    drawing->info.paths += items->count;
}

static void measure(zp_drawing *drawing)
{
    zp_drawing_info *info = &drawing->info;
    zp_extent all = drawing->stroke_extent;
    info->points = info->gradients = info->images = 0;
    info->paths = zp_channel(drawing->background, ZP_ALPHA_SHIFT) > 0;
    for (size_t i = 0; i < drawing->group_count; i++)
        for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
            measure_items(drawing, &drawing->groups[i].passes[pass], &all);
    measure_items(drawing, &drawing->strokes, &all);
    for (size_t i = 0; i < drawing->views.count; i++) {
        const zp_drawing_info *part = &drawing->views.items[i].drawing->info;
        info->visible_faces += part->visible_faces;
        info->paths += part->paths;
        info->points += part->points;
        info->gradients += part->gradients;
        info->images += part->images;
        info->laid_on_white |= part->laid_on_white;
    }

    const double left = fmax(floor(all.low.x), 0), right = fmin(ceil(all.high.x), info->width);
    const double top = fmax(floor(all.low.y), 0), bottom = fmin(ceil(all.high.y), info->height);
    info->bounds = left < right && top < bottom ? (zp_area){left, top, right - left, bottom - top}
                                                : (zp_area){0, 0, info->width, info->height};
}

static bool fill_in(zp_drawing *drawing, const zp_visible_set *visible, zp_error *error)
{
    const zp_view_desc *view = &visible->view.desc;
    const uint32_t alpha = zp_channel(view->background, ZP_ALPHA_SHIFT);
    *drawing = (zp_drawing){
        .info = {.width = view->width,
                 .height = view->height,
                 .visible_faces = visible->visible_faces},
        .background = view->background,
        .flattened = visible->desc.flatten,
        .stroke_extent = ZP_NO_EXTENT,
    };
    if (visible->desc.flatten && alpha > 0 && alpha < 255) {
        drawing->background = zp_pixel_over(visible->view.background, ZP_WHITE);
        drawing->info.laid_on_white = true;
    }
    if ((!visible->desc.line_art && !zp_add_fills(visible, drawing, error)) ||
        !zp_add_strokes(visible, drawing, error))
        return false;
    measure(drawing);
    return true;
}

zp_drawing *zp_drawing_create(const zp_renderer *renderer, const zp_view_desc *view,
                              const zp_drawing_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(renderer, error))
        return NULL;
    const zp_drawing_desc wanted = desc ? *desc : (zp_drawing_desc){0};
    if (!(wanted.crease_angle >= 0 && wanted.crease_angle <= 180)) {
        zp_error_set(error, ZP_ERROR_ARGUMENT, "crease_angle must be from 0 to 180 degrees");
        return NULL;
    }
    zp_visible_set visible;
    zp_drawing *drawing = zp_visible_set_init(&visible, renderer, view, &wanted, error)
                              ? zp_alloc_zeroed(1, sizeof *drawing, error)
                              : NULL;
    if (drawing && !fill_in(drawing, &visible, error)) {
        zp_drawing_destroy(drawing);
        drawing = NULL;
    }
    zp_visible_set_free(&visible);
    return drawing;
}

/* The sheet takes over its background. */
static void add_view(zp_drawing *sheet, zp_placed_drawing placed)
{
    zp_drawing *view = placed.drawing;
    sheet->background = view->background;
    view->background = 0;
    measure(view);
    const zp_area box = view->info.bounds;
    zp_extent_include(&sheet->stroke_extent, (zp_vec2){placed.x + box.x, placed.y + box.y});
    zp_extent_include(&sheet->stroke_extent,
                      (zp_vec2){placed.x + box.x + box.width, placed.y + box.y + box.height});
    sheet->views.items[sheet->views.count++] = placed;
}

zp_drawing *zp_drawing_of_views(const zp_renderer *renderer, const zp_view_desc *sheet,
                                const zp_placed_view *views, size_t count,
                                const zp_drawing_desc *desc, zp_error *error)
{
    zp_drawing *all = zp_alloc_zeroed(1, sizeof *all, error);
    if (!all)
        return NULL;
    *all = (zp_drawing){.info = {.width = sheet->width, .height = sheet->height},
                        .flattened = desc->flatten,
                        .stroke_extent = ZP_NO_EXTENT};
    bool ok = ZP_RESERVE(all->views, count, error);
    for (size_t i = 0; ok && i < count; i++) {
        zp_drawing *view = zp_drawing_create(renderer, &views[i].view, desc, error);
        ok = view != NULL;
        if (ok)
            add_view(all, (zp_placed_drawing){view, views[i].x, views[i].y});
    }
    if (!ok) {
        zp_drawing_destroy(all);
        return NULL;
    }
    measure(all);
    return all;
}

void zp_drawing_destroy(zp_drawing *drawing)
{
    if (!drawing)
        return;
    for (size_t i = 0; i < drawing->group_count; i++)
        for (int pass = 0; pass < ZP_PASS_COUNT; pass++)
            free(drawing->groups[i].passes[pass].items);
    free(drawing->strokes.items);
    for (size_t i = 0; i < drawing->images.count; i++)
        zp_image_destroy(drawing->images.items[i].image);
    free(drawing->paths.points.items);
    free(drawing->paths.runs.items);
    free(drawing->gradients.items);
    free(drawing->images.items);
    zp_label_list_free(&drawing->labels);
    for (size_t i = 0; i < drawing->views.count; i++)
        zp_drawing_destroy(drawing->views.items[i].drawing);
    free(drawing->views.items);
    free(drawing);
}

zp_drawing_info zp_drawing_get_info(const zp_drawing *drawing)
{
    return drawing ? drawing->info : (zp_drawing_info){0};
}
