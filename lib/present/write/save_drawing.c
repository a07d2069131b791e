/* A drawing as an SVG, PDF or EPS file. */
#include <math.h>

#include "present/write/format.h"
#include "present/write/svg_fills.h"
#include "vector/drawing/drawing.h"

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
    cairo_t *cr = zp_document_context(document);
    cairo_translate(cr, -area.x, -area.y);
    const bool writes_fills = format == ZP_FORMAT_SVG && zp_can_write_svg_fills(drawing);
    if (writes_fills)
        zp_document_begin_with_fills(document, drawing);
    if (zp_drawing_draw_parts(drawing, !writes_fills, cr, error))
        return zp_document_commit(document, error);
    zp_document_discard(document);
    return false;
}
