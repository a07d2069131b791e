/* The sweep's figure: a heat map over azimuth and elevation, and the worst view. */
#include "analysis/sweep.h"
#include "present/figure/annotate.h"
#include "present/figure/error_map.h"
#include "present/text/numbers.h"

enum { MAP_WIDTH = 720, MAP_HEIGHT = 360 }; /* half a degree a pixel */

static zp_vec2 place_of(zp_bearing bearing, zp_area map)
{
    return (zp_vec2){map.x + map.width * (bearing.azimuth + 180) / 360,
                     map.y + map.height * (90 - bearing.elevation) / 180};
}

static zp_color heat_of(const zp_sweep *sweep, const zp_sweep_view *view)
{
    const size_t most = sweep->views[sweep->worst].wrong_pixels;
    return zp_ramp_color(most ? (double)view->wrong_pixels / (double)most : 0);
}

static bool draw_cells(cairo_t *cr, const zp_sweep *sweep, zp_area map, zp_error *error)
{
    zp_image *cells = zp_image_create(MAP_WIDTH, MAP_HEIGHT, error);
    if (!cells)
        return false;
    for (size_t y = 0; y < MAP_HEIGHT; y++)
        for (size_t x = 0; x < MAP_WIDTH; x++) {
            const zp_bearing bearing = {360 * ((double)x + 0.5) / MAP_WIDTH - 180,
                                        90 - 180 * ((double)y + 0.5) / MAP_HEIGHT};
            cells->pixels[y * cells->stride + x] = heat_of(sweep, zp_sweep_cell(sweep, bearing));
        }
    zp_draw_image(cr, cells, map);
    zp_image_destroy(cells);
    return true;
}

static void draw_axes(cairo_t *cr, zp_area map, double em)
{
    zp_text_style style = {.size = em, .color = ZP_THEME_MUTED, .align = ZP_ALIGN_CENTER};
    zp_number_text label;
    for (int azimuth = -180; azimuth <= 180; azimuth += 90) {
        const zp_vec2 at = place_of((zp_bearing){azimuth, -90}, map);
        snprintf(label.text, sizeof label.text, "%d°", azimuth);
        zp_fill_area(cr, (zp_area){round(at.x - 0.5), at.y, 1, em / 4}, ZP_THEME_MUTED);
        zp_draw_text(cr, label.text, at.x, at.y + em / 4, 0, &style);
    }
    zp_draw_text(cr, "azimuth", map.x, map.y + map.height + 1.4 * em, map.width, &style);
    zp_write_upwards(cr, "elevation", map.x - 4 * em, map.y + map.height, map.height, &style);
    style.align = ZP_ALIGN_RIGHT;
    for (int elevation = -90; elevation <= 90; elevation += 45) {
        const zp_vec2 at = place_of((zp_bearing){-180, elevation}, map);
        snprintf(label.text, sizeof label.text, "%d°", elevation);
        zp_fill_area(cr, (zp_area){at.x - em / 4, round(at.y - 0.5), em / 4, 1}, ZP_THEME_MUTED);
        zp_draw_text(cr, label.text, at.x - em / 2, at.y - 0.65 * em, 0, &style);
    }
}

static bool paint_heat_map(cairo_t *cr, const void *user, zp_error *error)
{
    const zp_sweep *sweep = user;
    const double width = sweep->orbit.view.width, height = sweep->orbit.view.height;
    const double em = fmin(width / 42, height / 24);
    const zp_area map = {round(4.4 * em), round(em), round(width - 6.4 * em),
                         round(height - 4 * em)};
    if (!draw_cells(cr, sweep, map, error))
        return false;
    for (size_t i = sweep->grid_count; i < sweep->view_count; i++) {
        const zp_vec2 at = place_of(sweep->views[i].bearing, map);
        zp_fill_area(cr, (zp_area){at.x - em / 16, at.y - em / 16, em / 8, em / 8},
                     heat_of(sweep, &sweep->views[i]));
    }
    draw_axes(cr, map, em);
    if (sweep->views[sweep->worst].wrong_pixels > 0) {
        zp_trace_circle(cr, place_of(sweep->views[sweep->worst].bearing, map), 0.7 * em);
        zp_stroke_with_halo(cr, 0.32 * em, 0.14 * em, ZP_THEME_INK);
    }
    return true;
}

static bool add_panels(zp_sheet *figure, const zp_sweep_sheet_desc *desc, zp_error *error)
{
    const zp_sweep *sweep = desc->sweep;
    const zp_sweep_view *worst = &sweep->views[sweep->worst];
    zp_panel panel = {
        .title = "Wrong pixels from every direction", .paint = paint_heat_map, .user = sweep};
    panel.note =
        zp_text_format(&figure->texts, "%s views; %s", zp_count_text(sweep->view_count).text,
                       worst->wrong_pixels ? "the ring marks the worst" : "none has a wrong pixel");
    bool ok = zp_figure_add_panel(figure, &panel, error) &&
              zp_error_panel(desc->worst, desc->worst->verdicts, &figure->texts, &panel, error) &&
              zp_figure_add_panel(figure, &panel, error);
    for (size_t i = 0; ok && i < desc->worst->verdict_count; i++) {
        const zp_verdict *verdict = &desc->worst->verdicts[i];
        panel = (zp_panel){zp_verdict_title(&figure->texts, desc->worst, verdict),
                           .image = verdict->image};
        panel.note =
            zp_text_format(&figure->texts, "the worst view: azimuth %.1f°, elevation %.1f°",
                           worst->bearing.azimuth, worst->bearing.elevation);
        ok = zp_figure_add_panel(figure, &panel, error);
    }
    figure->bar = (zp_color_bar){"wrong pixels in a view", .to = (double)worst->wrong_pixels};
    return ok;
}

zp_sheet *zp_sweep_sheet(const zp_sweep_sheet_desc *desc, zp_error *error)
{
    if (!ZP_GIVEN(desc, error) || !ZP_GIVEN(desc->sweep, error) || !ZP_GIVEN(desc->worst, error))
        return NULL;
    const zp_view_desc *view = &desc->sweep->orbit.view;
    const zp_figure_desc layout = {
        desc->title, desc->caption, view->width, view->height, 2, .font_size = desc->font_size};
    zp_sheet *figure = zp_figure_create(&layout, error);
    const bool ok = figure && add_panels(figure, desc, error) &&
                    zp_add_error_map_keys(figure, desc->worst, error);
    return zp_figure_finish(figure, ok, error);
}
