#include "present/figure/verdict_picture.h"

#include "analysis/best_order.h"
#include "core/base/context.h"
#include "core/base/image.h"
#include "core/view/zoom.h"
#include "present/figure/error_map.h"
#include "vector/fills/pixel_outlines.h"
#include "vector/fills/recolor.h"

static bool draw_image(cairo_t *cr, const zp_verdict_picture *picture, zp_error *error)
{
    const zp_view_desc *view = &picture->comparison->view;
    const zp_area area = {0, 0, view->width, view->height};
    if (!picture->is_map) {
        zp_draw_image(cr, picture->verdict->image, area);
        return true;
    }
    zp_image *map = zp_error_map(picture->comparison, picture->verdict, error);
    if (!map)
        return false;
    zp_draw_image(cr, map, area);
    zp_image_destroy(map);
    return true;
}

static uint32_t fade(uint32_t pixel, const void *view)
{
    return zp_faded_pixel(pixel, ((const zp_view_desc *)view)->background);
}

static bool turn_into_map(zp_drawing *drawing, const zp_verdict_picture *picture, zp_error *error)
{
    const zp_view_desc *view = &picture->comparison->view;
    zp_image *marks = zp_image_create(view->width, view->height, error);
    if (!marks)
        return false;
    zp_image_clear(marks);
    zp_mark_wrong_pixels(marks, picture->verdict);
    zp_drawing_recolor(drawing, fade, view);
    const bool ok = zp_drawing_add_pixels(drawing, marks, error);
    zp_image_destroy(marks);
    return ok;
}

static bool draw_paths(cairo_t *cr, const zp_verdict_picture *picture, zp_error *error)
{
    const zp_view_desc *view = &picture->comparison->view;
    zp_drawing_desc desc = *picture->paths;
    desc.flatten |= picture->is_map;
    zp_drawing *drawing = zp_drawing_create(picture->verdict->renderer, view, &desc, error);
    const bool ok = drawing && (!picture->is_map || turn_into_map(drawing, picture, error)) &&
                    zp_drawing_draw(drawing, cr, error);
    zp_drawing_destroy(drawing);
    return ok;
}

static bool is_paths(const zp_verdict_picture *picture)
{
    return picture->paths &&
           zp_can_draw_paths(picture->verdict->backend, &picture->comparison->view);
}

bool zp_draw_verdict_picture(cairo_t *cr, const zp_verdict_picture *picture, zp_error *error)
{
    return is_paths(picture) ? draw_paths(cr, picture, error) : draw_image(cr, picture, error);
}

/* The cause that the whole picture gives to a mistake at `place`: that of a pixel near it with the
 * same two polygons, or else of any wrong one. */
static zp_cause cause_near(const zp_verdict_picture *whole, zp_vec2 place, uint32_t shown,
                           uint32_t expected, zp_cause otherwise)
{
    const double reach = 2.5;
    const zp_verdict *verdict = whole->verdict;
    const zp_rect all = {0, 0, whole->comparison->view.width, whole->comparison->view.height};
    const zp_rect near = zp_rect_around((zp_vec2){place.x - reach, place.y - reach},
                                        (zp_vec2){place.x + reach, place.y + reach}, all);
    for (int y = near.y0; y < near.y1; y++)
        for (int x = near.x0; x < near.x1; x++) {
            const size_t at = zp_rect_index(all, zp_rect_width(all), x, y);
            if (verdict->expected[at] == expected && verdict->shown[at] == shown)
                return verdict->causes[at];
            if (verdict->expected[at] != ZP_NONE)
                otherwise = verdict->causes[at];
        }
    return otherwise;
}

/* A ring may reach outside the region, where a part alone would take it for a bad sort key. */
static void take_causes_from(const zp_verdict_picture *whole, zp_area region, double zoom,
                             const zp_comparison *detail)
{
    const zp_verdict *verdict = detail->verdicts;
    size_t at = 0;
    for (int y = 0; y < detail->view.height; y++)
        for (int x = 0; x < detail->view.width; x++, at++) {
            if (verdict->expected[at] == ZP_NONE)
                continue;
            const zp_vec2 place = {region.x + (x + 0.5) / zoom, region.y + (y + 0.5) / zoom};
            verdict->causes[at] = (uint8_t)cause_near(whole, place, verdict->shown[at],
                                                      verdict->expected[at], verdict->causes[at]);
        }
}

bool zp_draw_verdict_detail(cairo_t *cr, const zp_verdict_picture *picture, zp_area region,
                            double zoom, zp_error *error)
{
    const zp_view_desc *view = &picture->comparison->view;
    const zp_renderer renderer = zp_renderer_for_detail(picture->verdict->renderer, view);
    const bool has_causes = picture->is_map && picture->verdict->causes;
    const zp_compare_desc desc = {.renderers = &(const zp_renderer *){&renderer},
                                  .renderer_count = 1,
                                  .view = zp_view_of_area(view, region, zoom),
                                  .counts_only = is_paths(picture),
                                  .skip_causes = !has_causes,
                                  .draft = !picture->is_map};
    zp_comparison *detail = zp_compare(&desc, error);
    if (!detail)
        return false;
    if (has_causes && detail->verdicts->causes)
        take_causes_from(picture, region, zoom, detail);
    const zp_verdict_picture part = {detail, detail->verdicts, picture->is_map, picture->paths};
    const bool ok = zp_draw_verdict_picture(cr, &part, error);
    zp_comparison_destroy(detail);
    return ok;
}
