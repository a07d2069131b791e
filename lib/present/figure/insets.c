/* Magnified views of the regions with most wrong pixels. */
#include "core/base/image.h"
#include "present/figure/annotate.h"
#include "present/figure/error_map.h"
#include "present/text/numbers.h"

enum { ZOOM = 4 }; /* as the panel's note says */

/* A summed-area table (Crow, 1984): entry (x, y) counts the wrong pixels above and left of it. */
typedef struct error_sums {
    uint32_t *entries;
    zp_rect corners;
} error_sums;

static uint32_t *sum_at(const error_sums *sums, int x, int y)
{
    return &sums->entries[zp_rect_index(sums->corners, zp_rect_width(sums->corners), x, y)];
}

static bool is_wrong_in_any(const zp_comparison *comparison, size_t pixel)
{
    for (size_t i = 0; i < comparison->verdict_count; i++)
        if (comparison->verdicts[i].expected && comparison->verdicts[i].expected[pixel] != ZP_NONE)
            return true;
    return false;
}

static void add_up(const zp_comparison *comparison, const error_sums *sums)
{
    size_t pixel = 0;
    for (int y = 1; y < sums->corners.y1; y++) {
        uint32_t in_row = 0;
        for (int x = 1; x < sums->corners.x1; x++) {
            in_row += is_wrong_in_any(comparison, pixel++);
            *sum_at(sums, x, y) = *sum_at(sums, x, y - 1) + in_row;
        }
    }
}

static uint32_t wrong_within(const error_sums *sums, zp_rect area)
{
    return *sum_at(sums, area.x1, area.y1) - *sum_at(sums, area.x0, area.y1) -
           *sum_at(sums, area.x1, area.y0) + *sum_at(sums, area.x0, area.y0);
}

static bool is_free(const zp_insets *insets, zp_rect area)
{
    for (int i = 0; i < insets->count; i++)
        if (!zp_rect_is_empty(zp_rect_intersect(area, insets->regions[i])))
            return false;
    return true;
}

/* The middle counts again, so that a small cluster of errors is centred. Inside a large one there
 * is nothing to see, so past two thirds, more wrong pixels make a region less worth showing. */
static size_t worth_of(const error_sums *sums, zp_rect area)
{
    const int x = (area.x1 - area.x0) / 3, y = (area.y1 - area.y0) / 3;
    const size_t pixels = zp_rect_width(area) * zp_rect_height(area),
                 wrong = wrong_within(sums, area);
    const zp_rect middle = {area.x0 + x, area.y0 + y, area.x1 - x, area.y1 - y};
    return ZP_MIN(wrong, 2 * (pixels - wrong)) + wrong_within(sums, middle);
}

static bool add_worst(zp_insets *insets, const error_sums *sums, int width, int height)
{
    size_t most = 0;
    for (int y = 0; y + height < sums->corners.y1; y++)
        for (int x = 0; x + width < sums->corners.x1; x++) {
            const zp_rect area = {x, y, x + width, y + height};
            const size_t worth = worth_of(sums, area);
            if (worth > most && is_free(insets, area)) {
                most = worth;
                insets->regions[insets->count] = area;
            }
        }
    insets->count += most > 0;
    return most > 0;
}

bool zp_choose_insets(const zp_comparison *comparison, int wanted, zp_insets *insets,
                      zp_error *error)
{
    const int width = comparison->view.width, height = comparison->view.height;
    *insets = (zp_insets){.columns = ZP_MIN(wanted, ZP_MAX_INSETS), .gap = width / 100};
    const error_sums sums = {
        zp_alloc_zeroed(((size_t)width + 1) * ((size_t)height + 1), sizeof *sums.entries, error),
        {0, 0, width + 1, height + 1}};
    if (!sums.entries)
        return false;
    add_up(comparison, &sums);
    const int across = ((width + insets->gap) / insets->columns - insets->gap) / ZOOM;
    const int down = (height - insets->gap) / 2 / ZOOM;
    for (bool found = true; found && insets->count < insets->columns;)
        found = add_worst(insets, &sums, ZP_MAX(across, 1), ZP_MAX(down, 1));
    free(sums.entries);
    return true;
}

static void magnify(cairo_t *cr, const zp_image *image, zp_rect region, zp_area area)
{
    const zp_image part = {region.x1 - region.x0, region.y1 - region.y0, image->stride,
                           zp_image_at(image, region.x0, region.y0)};
    zp_draw_image(cr, &part, area);
}

static bool draw_insets(const zp_insets *insets, const zp_image *picture, zp_image *map,
                        zp_image *panel, zp_error *error)
{
    const double size = ZP_MAX(11, round(panel->height / 28.0));
    cairo_t *cr = zp_image_context(panel), *on_map = zp_image_context(map);
    zp_fill_area(cr, (zp_area){0, 0, panel->width, panel->height}, ZP_THEME_PAPER);
    for (int i = 0; i < 2 * insets->count; i++) {
        const int index = i / 2;
        const zp_rect region = insets->regions[index];
        const double width = (region.x1 - region.x0) * ZOOM,
                     height = (region.y1 - region.y0) * ZOOM;
        const zp_area area = {
            round(index * (panel->width - width) / ZP_MAX(insets->columns - 1, 1)),
            i % 2 ? panel->height - height : 0, width, height};
        magnify(cr, i % 2 ? map : picture, region, area);
        zp_draw_tabbed_frame(cr, area, zp_count_text((size_t)index + 1).text, size);
    }
    for (int i = 0; i < insets->count; i++) {
        const zp_rect at = insets->regions[i];
        zp_draw_tabbed_frame(on_map, (zp_area){at.x0, at.y0, at.x1 - at.x0, at.y1 - at.y0},
                             zp_count_text((size_t)i + 1).text, size);
    }
    const bool ok = zp_cairo_check(cr, error) && zp_cairo_check(on_map, error);
    cairo_destroy(cr);
    cairo_destroy(on_map);
    return ok;
}

bool zp_make_inset_panel(const zp_insets *insets, const zp_image *picture, zp_image *map,
                         zp_panel *panel, zp_error *error)
{
    *panel = (zp_panel){.title = "Worst regions", .message = "No pixel is wrong."};
    if (insets->count == 0)
        return true;
    panel->note = "picture and error map, magnified 4 times";
    panel->image = zp_image_create(map->width, map->height, error);
    panel->owns_image = true;
    return panel->image && draw_insets(insets, picture, map, panel->image, error);
}
