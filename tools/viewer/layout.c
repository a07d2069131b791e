#include "layout.h"

#include <math.h>

static const double smallest_em = 12, sidebar_width = 16.5, narrowest_panel = 10; /* em */
static const double panel_gap = 0.6;                                              /* em */
static const double liked_aspect = 1.25, widest_aspect = 2;

/* 17 pixels at 1280x720. A projector shows the window at one size, however many pixels it has. */
static double em_for(window_size size)
{
    const double suited = fmin(sqrt((double)size.width * size.height) / 56, size.height / 40.0);
    return round(fmax(fmin(suited, size.width / 56.0), smallest_em * size.density));
}

static zp_area take_top(zp_area *rest, double height)
{
    const zp_area taken = {rest->x, rest->y, rest->width, round(height)};
    rest->y += taken.height;
    rest->height -= taken.height;
    return taken;
}

static zp_area take_bottom(zp_area *rest, double height)
{
    rest->height -= round(height);
    return (zp_area){rest->x, rest->y + rest->height, rest->width, round(height)};
}

typedef struct grid {
    size_t across; /* pairs in a row */
    bool stacked;  /* a map is under its picture, not beside it */
    size_t columns, rows;
    zp_vec2 panel;
} grid;

static grid make_grid(const window_layout *layout, zp_area room, size_t across, bool stacked)
{
    const double gap = round(panel_gap * layout->em);
    grid made = {across, stacked, across, (layout->pair_count + across - 1) / across, {0, 0}};
    if (layout->has_maps)
        *(stacked ? &made.rows : &made.columns) *= 2;
    const double width = (room.width + gap) / (double)made.columns - gap;
    const double height = room.height / (double)made.rows - layout->label_height - gap;
    /* The camera's field is vertical, so a tall panel would cut off the scene's sides. */
    made.panel = (zp_vec2){fmax(floor(fmin(width, widest_aspect * height)), 1),
                           fmax(floor(fmin(height, width)), 1)};
    return made;
}

static double merit(const grid *tried, double em)
{
    const double size = fmin(tried->panel.x / liked_aspect, tried->panel.y);
    return size * fmin(tried->panel.x / (narrowest_panel * em), 1);
}

/* One row of pictures compares best, so another grid must be clearly larger. */
static grid choose_grid(const window_layout *layout, zp_area room)
{
    grid best = make_grid(layout, room, layout->pair_count, true);
    double best_merit = (layout->pair_count > 1 ? 1.2 : 1) * merit(&best, layout->em);
    for (size_t across = 1; across <= layout->pair_count; across++)
        for (int stacked = 0; stacked < 2; stacked++) {
            const grid tried = make_grid(layout, room, across, stacked);
            if (merit(&tried, layout->em) > best_merit) {
                best = tried;
                best_merit = merit(&tried, layout->em);
            }
        }
    return best;
}

static void place_panels(window_layout *layout, zp_area room)
{
    const grid chosen = choose_grid(layout, room);
    const double gap = round(panel_gap * layout->em);
    const zp_vec2 step = {chosen.panel.x + gap, chosen.panel.y + layout->label_height + gap};
    const double left = room.x + floor((room.width + gap - (double)chosen.columns * step.x) / 2);
    const double top = room.y + fmax(floor((room.height - (double)chosen.rows * step.y) / 2), 0);
    const zp_vec2 to_map = {layout->has_maps && !chosen.stacked ? step.x : 0,
                            layout->has_maps && chosen.stacked ? step.y : 0};
    for (size_t i = 0; i < layout->pair_count; i++) {
        const size_t column = i % chosen.across, row = i / chosen.across;
        const zp_area at = {left + (double)column * (step.x + to_map.x),
                            top + (double)row * (step.y + to_map.y) + layout->label_height,
                            chosen.panel.x, chosen.panel.y};
        layout->pictures[i] = at;
        layout->maps[i] = (zp_area){at.x + to_map.x, at.y + to_map.y, at.width, at.height};
    }
}

window_layout lay_out_window(window_size size, size_t pair_count, map_kind map, bool with_sidebar)
{
    static const double legend_heights[] = {
        [MAP_NONE] = 0, [MAP_ERRORS] = 1.4, [MAP_DEPTH] = 3.7, [MAP_OVERDRAW] = 3.7};
    const double em = em_for(size), margin = round(0.8 * em), side = round(sidebar_width * em);
    window_layout layout = {.em = em,
                            .label_height = round(ZP_LABEL_HEIGHT * em),
                            .sidebar = {size.width - side, 0, side, size.height},
                            .pair_count = pair_count,
                            .has_maps = map != MAP_NONE};
    zp_area rest = {margin, round(margin / 2), size.width - 2 * margin - (with_sidebar ? side : 0),
                    size.height - margin};
    layout.header = take_top(&rest, 3.3 * em);
    layout.status = take_bottom(&rest, 1.4 * em);
    layout.slider = take_bottom(&rest, 1.5 * em);
    layout.legend = take_bottom(&rest, legend_heights[map] * em);
    place_panels(&layout, rest);
    return layout;
}

window_layout lay_out_one_panel(window_size size)
{
    enum { PAGE_EM = 16 };
    return (window_layout){.em = PAGE_EM * size.density,
                           .pair_count = 1,
                           .pictures = {{0, 0, size.width, size.height}}};
}

bool area_contains(zp_area area, zp_vec2 point)
{
    return point.x >= area.x && point.x < area.x + area.width && point.y >= area.y &&
           point.y < area.y + area.height;
}

const zp_area *panel_at(const window_layout *layout, zp_vec2 point)
{
    for (size_t i = 0; i < layout->pair_count; i++) {
        if (area_contains(layout->pictures[i], point))
            return &layout->pictures[i];
        if (area_contains(layout->maps[i], point))
            return &layout->maps[i];
    }
    return NULL;
}

zp_area slider_track(const window_layout *layout)
{
    const zp_area row = layout->slider;
    const double left = round(4.8 * layout->em), right = round(0.6 * layout->em);
    return (zp_area){row.x + left, row.y, fmax(row.width - left - right, 1), row.height};
}
