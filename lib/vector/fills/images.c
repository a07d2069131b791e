/* No vector format can map a texture in perspective, so each textured object becomes an image of
 * how it looks, finer than the picture, inside its exact outline. */
#include "core/base/color.h"
#include "core/base/parallel.h"
#include "vector/drawing/cell_color.h"
#include "vector/fills/filler.h"

#define FINEST 3.0      /* texels along a pixel */
#define MAX_TEXELS 12e6 /* in all the images together */
#define MARGIN 2.0      /* texels that are coloured beyond the outline, for a viewer to filter */

enum { ROWS_A_JOB = 32 };

static uint32_t owner_of(const zp_visible_set *visible, const zp_cell *cell)
{
    const zp_scene *scene = visible->view.scene;
    const uint32_t shape = zp_cell_layer(visible, cell, 0)->shape;
    return shape < visible->view.polygon_count ? zp_scene_object_of(scene, shape)
                                               : (uint32_t)scene->objects.count;
}

static zp_extent extent_of(const zp_filler *filler, zp_region region)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        for (uint32_t k = 0; k < cell->outline.count; k++)
            zp_extent_include(&extent, zp_cell_corners(&filler->visible->map, cell)[k].at);
    }
    return extent;
}

/* Colours the texels of one row whose centres are within `margin` of a cell. */
static void shade_row(const zp_visible_set *visible, const zp_cell *cell,
                      const zp_placed_image *placed, int row, double margin)
{
    const zp_image *image = placed->image;
    const zp_area area = placed->area;
    const double texel = area.width / image->width, y = area.y + (row + 0.5) * texel;
    const zp_corner *corners = zp_cell_corners(&visible->map, cell);
    zp_interval span = {0, 1};
    if (!zp_convex_trim(corners, cell->outline.count, margin, (zp_vec2){area.x, y},
                        (zp_vec2){area.x + area.width, y}, &span))
        return;
    uint32_t *pixels = &image->pixels[(size_t)row * image->stride];
    for (int x = (int)ceil(span.start * image->width - 0.5); x + 0.5 <= span.end * image->width;
         x++) {
        if (margin > ZP_ON_LINE && pixels[x] != 0)
            continue;
        const zp_premultiplied color =
            zp_cell_color(visible, cell, 0, (zp_vec2){area.x + (x + 0.5) * texel, y});
        pixels[x] = zp_rgba_color(
            (zp_rgba){{color.channel[0], color.channel[1], color.channel[2], color.channel[3]}});
    }
}

static void shade_rows(const zp_filler *filler, zp_region region, const zp_placed_image *placed,
                       int first_row, int end_row)
{
    const zp_visible_set *visible = filler->visible;
    const zp_image *image = placed->image;
    const double texel = placed->area.width / image->width;
    uint32_t *pixels = &image->pixels[(size_t)first_row * image->stride];
    const size_t count = (size_t)(end_row - first_row) * image->stride;
    memset(pixels, 0, count * sizeof *pixels);

    for (int pass = 0; pass < 2; pass++)
        for (size_t i = 0; i < region.count; i++) {
            const zp_cell *cell = zp_region_cell(filler, region, i);
            const double margin = pass ? MARGIN * texel : ZP_ON_LINE;
            const zp_extent extent = zp_extent_grown(
                zp_convex_extent(zp_cell_corners(&visible->map, cell), cell->outline.count),
                margin);
            const double top = ceil((extent.low.y - placed->area.y) / texel - 0.5);
            const double bottom = (extent.high.y - placed->area.y) / texel - 0.5;
            for (int row = (int)ZP_MAX(top, first_row); row < end_row && row <= bottom; row++)
                shade_row(visible, cell, placed, row, margin);
        }
    /* An image with no alpha is smaller, and EPS can hold no other. */
    if (visible->desc.flatten || zp_color_is_opaque(visible->view.desc.background))
        for (size_t i = 0; i < count; i++)
            pixels[i] = pixels[i] ? pixels[i] : ZP_WHITE;
}

static void note_colors(zp_filler *filler, zp_region region)
{
    const zp_visible_set *visible = filler->visible;
    for (size_t i = 0; i < region.count; i++) {
        const zp_cell *cell = zp_region_cell(filler, region, i);
        const zp_vec2 middle = zp_cell_middle(&visible->map, cell);
        /* Of the last layer, since a picture that lies over it is often clear round its border. */
        const uint32_t last = cell->layer_count - 1;
        const uint32_t paint = zp_cell_layer(visible, cell, 0)->paint;
        const bool overlaid = paint != ZP_NONE && visible->paints.items[paint].texture;
        if (!zp_view_is_translucent(&visible->view, zp_cell_layer(visible, cell, last)->shape))
            filler->colors[region.cells[i].item] =
                zp_straight_color(zp_cell_color(visible, cell, overlaid ? last : 0, middle));
    }
}

typedef struct shading {
    const zp_filler *filler;
    zp_region region;
    const zp_placed_image *placed;
} shading;

static bool shade_share(void *context, zp_share *share)
{
    const shading *job = context;
    do
        shade_rows(job->filler, job->region, job->placed, (int)share->next, (int)share->end);
    while (zp_take_chunk(share));
    return true;
}

static bool add_image(zp_filler *filler, zp_region region, double resolution, zp_error *error)
{
    zp_drawing *drawing = filler->drawing;
    zp_item item = {.kind = ZP_ITEM_IMAGE, .content = (uint32_t)drawing->images.count};
    if (!zp_trace_region(filler, region, &item.path, error) ||
        !ZP_RESERVE(drawing->images, drawing->images.count + 1, error))
        return false;
    if (item.path.run_count == 0)
        return true;

    const zp_extent extent = extent_of(filler, region);
    const double left = floor(extent.low.x) - 1, top = floor(extent.low.y) - 1;
    const int width = (int)ceil((ceil(extent.high.x) + 1 - left) * resolution);
    const int height = (int)ceil((ceil(extent.high.y) + 1 - top) * resolution);
    const zp_placed_image placed = {zp_image_create(width, height, error),
                                    {left, top, width / resolution, height / resolution}};
    if (!placed.image)
        return false;
    drawing->images.items[drawing->images.count++] = placed;
    zp_parallel_for(height > 4 * ROWS_A_JOB ? filler->visible->view.threads : 1, (size_t)height,
                    ROWS_A_JOB, shade_share, &(shading){filler, region, &placed}, NULL);
    note_colors(filler, region);
    return zp_add_item(&filler->group->passes[ZP_FILLS], item, error);
}

bool zp_add_images(zp_filler *filler, zp_keyed *cells, size_t count, zp_error *error)
{
    const zp_visible_set *visible = filler->visible;
    for (size_t i = 0; i < count; i++)
        cells[i].key = owner_of(visible, &visible->map.cells.items[cells[i].item]);
    zp_sort_keyed(cells, cells + count, count);

    double pixels = 1;
    for (size_t first = 0, end; first < count; first = end) {
        end = zp_keyed_run_end(cells, first, count);
        const zp_extent extent = extent_of(filler, (zp_region){&cells[first], end - first});
        pixels += (extent.high.x - extent.low.x) * (extent.high.y - extent.low.y);
    }
    const double side = ZP_MAX(visible->view.desc.width, visible->view.desc.height);
    const double resolution =
        fmin(fmin(FINEST, sqrt(MAX_TEXELS / pixels)), (ZP_MAX_IMAGE_SIDE - 1) / (side + 4));
    for (size_t first = 0, end; first < count; first = end) {
        end = zp_keyed_run_end(cells, first, count);
        if (!add_image(filler, (zp_region){&cells[first], end - first}, resolution, error))
            return false;
    }
    return true;
}
