#include "vector/drawing/drawing.h"

#include "core/base/color.h"
#include "present/write/format.h"
#include "vector/drawing/fills.h"
#include "vector/drawing/ink.h"

static void measure_item(zp_drawing *drawing, const zp_item *item, zp_extent *all)
{
    for (uint32_t i = 0; i < item->path.run_count; i++) {
        const zp_subpath *run = &drawing->paths.runs.items[item->path.first_run + i];
        drawing->info.points += run->count;
        for (uint32_t k = 0; k < run->count; k++)
            zp_extent_include(all, zp_point_position(drawing->paths.points.items[run->first + k]));
    }
    drawing->info.paths++;
    drawing->info.gradients += item->kind == ZP_ITEM_GRADIENT;
    drawing->info.images += item->kind == ZP_ITEM_IMAGE;
}

static void measure_items(zp_drawing *drawing, const zp_item_array *items, zp_extent *all)
{
    for (size_t i = 0; i < items->count; i++)
        measure_item(drawing, &items->items[i], all);
}

static void measure(zp_drawing *drawing)
{
    zp_drawing_info *info = &drawing->info;
    zp_extent all = drawing->ink_extent;
    info->paths = zp_channel(drawing->background, ZP_ALPHA_SHIFT) > 0;
    for (size_t i = 0; i < drawing->veil_count; i++)
        for (int coat = 0; coat < ZP_COAT_COUNT; coat++)
            measure_items(drawing, &drawing->veils[i].coats[coat], &all);
    measure_items(drawing, &drawing->ink, &all);

    const double left = fmax(floor(all.low.x), 0), right = fmin(ceil(all.high.x), info->width);
    const double top = fmax(floor(all.low.y), 0), bottom = fmin(ceil(all.high.y), info->height);
    info->bounds = left < right && top < bottom ? (zp_area){left, top, right - left, bottom - top}
                                                : (zp_area){0, 0, info->width, info->height};
}

static bool fill_in(zp_drawing *drawing, const zp_sight *sight, zp_error *error)
{
    const zp_view_desc *view = &sight->view.desc;
    const uint32_t alpha = zp_channel(view->background, ZP_ALPHA_SHIFT);
    *drawing = (zp_drawing){
        .info = {.width = view->width,
                 .height = view->height,
                 .visible_faces = sight->visible_faces},
        .background = view->background,
        .flattened = sight->desc.flatten,
        .ink_extent = ZP_NO_EXTENT,
    };
    if (sight->desc.flatten && alpha > 0 && alpha < 255) {
        drawing->background = zp_pixel_over(sight->view.background, ZP_WHITE);
        drawing->info.laid_on_white = true;
    }
    if ((!sight->desc.line_art && !zp_add_fills(sight, drawing, error)) ||
        !zp_add_ink(sight, drawing, error))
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
    zp_sight sight;
    zp_drawing *drawing = zp_sight_init(&sight, renderer, view, &wanted, error)
                              ? zp_alloc_zeroed(1, sizeof *drawing, error)
                              : NULL;
    if (drawing && !fill_in(drawing, &sight, error)) {
        zp_drawing_destroy(drawing);
        drawing = NULL;
    }
    zp_sight_free(&sight);
    return drawing;
}

void zp_drawing_destroy(zp_drawing *drawing)
{
    if (!drawing)
        return;
    for (size_t i = 0; i < drawing->veil_count; i++)
        for (int coat = 0; coat < ZP_COAT_COUNT; coat++)
            free(drawing->veils[i].coats[coat].items);
    free(drawing->ink.items);
    for (size_t i = 0; i < drawing->images.count; i++)
        zp_image_destroy(drawing->images.items[i].image);
    zp_path_store_free(&drawing->paths);
    free(drawing->gradients.items);
    free(drawing->images.items);
    free(drawing->text.items);
    free(drawing);
}

zp_drawing_info zp_drawing_get_info(const zp_drawing *drawing)
{
    if (!drawing)
        return (zp_drawing_info){0};
    return drawing->info;
}

bool zp_drawing_save(const zp_drawing *drawing, const char *path, const zp_page_desc *page,
                     zp_error *error)
{
    if (!ZP_GIVEN(drawing, error) || !ZP_GIVEN(path, error))
        return false;
    const zp_page_desc wanted = page ? *page : (zp_page_desc){0};
    const zp_drawing_info *info = &drawing->info;
    const zp_format format = wanted.format ? wanted.format : zp_format_of(path);
    if (format == ZP_FORMAT_EPS && !drawing->flattened)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "%s: EPS has no alpha, so make the drawing with `flatten`", path);

    /* Whole pixels may have a slightly different shape from the page. They then cover it. */
    const double scale = fmax(wanted.size.x / info->width, wanted.size.y / info->height);
    zp_area area = {0, 0, info->width, info->height};
    if (wanted.crop) {
        area = info->bounds;
    } else if (scale > 0) {
        area = (zp_area){0, 0, wanted.size.x / scale, wanted.size.y / scale};
        area.x = (info->width - area.width) / 2;
        area.y = (info->height - area.height) / 2;
    }
    const zp_document_desc desc = {format, {area.width, area.height}, scale != 0 ? 72 / scale : 0};
    zp_document *document = zp_document_open(path, &desc, error);
    if (!document)
        return false;
    cairo_translate(zp_document_context(document), -area.x, -area.y);
    if (zp_drawing_draw(drawing, zp_document_context(document), error))
        return zp_document_commit(document, error);
    zp_document_discard(document);
    return false;
}
