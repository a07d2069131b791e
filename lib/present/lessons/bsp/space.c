/* The cell that is being divided, in perspective. The finished tree's own order paints it: its
 * fragments are filled without seams, so a cut shows only once it has been made. */
#include "core/base/context.h"
#include "fast/bsp/walk.h"
#include "present/lessons/bsp/cells.h"

typedef struct fragment_range {
    uint32_t first, end;
} fragment_range;

static bool holds(fragment_range range, uint32_t fragment)
{
    return fragment >= range.first && fragment < range.end;
}

static fragment_range range_of(const zp_lesson *lesson, const zp_seat *seat)
{
    const uint32_t first = lesson->tree->nodes.items[seat->node].first_fragment;
    return (fragment_range){first, first + seat->fragment_count};
}

static zp_bsp_side side_of(const zp_lesson *lesson, const zp_seat *seat, uint32_t fragment)
{
    const zp_bsp_node *nodes = lesson->tree->nodes.items, *node = &nodes[seat->node];
    if (fragment < node->first_fragment + node->fragment_count)
        return ZP_BSP_ON;
    return node->back != ZP_NONE && fragment >= nodes[node->back].first_fragment ? ZP_BSP_BACK
                                                                                 : ZP_BSP_FRONT;
}

/* Lit from the eye. */
static zp_color shaded(const zp_view *view, uint32_t polygon, zp_color color)
{
    const zp_vec3 normal =
        zp_unit(zp_polygon_normal(view->scene, &view->scene->polygons.items[polygon]));
    const double light = 0.55 + 0.45 * fabs(zp_dot(normal, view->projection.forward));
    return zp_with_alpha(zp_pixel_scale(color, (uint32_t)(255 * light)), 1);
}

/* Without names, only colour can say which side a fragment goes to. */
static zp_color color_in_play(const zp_stage *stage, const zp_view *view, const zp_piece *piece)
{
    const zp_bsp_record *record = stage->lesson->state;
    const zp_seat *seat = &record->seats[stage->step->first];
    const int action = stage->step->action;
    if (record->has_names)
        return zp_with_alpha(zp_polygon_swatch(view, piece->shape), 0.6);
    if (action != ZP_BUILD_SORT && action != ZP_BUILD_CUT)
        return zp_polygon_swatch(view, piece->shape);
    const zp_color side = zp_side_color(side_of(stage->lesson, seat, piece->fragment));
    return shaded(view, piece->shape, zp_pixel_over(zp_pixel_scale(side, 200), ZP_WHITE));
}

/* What is out of play goes underneath, so that it hides nothing. */
static bool fill_fragments(const zp_stage *stage, const zp_view *view, const zp_draw_list *list)
{
    const zp_seat *seat = zp_current_seat(stage);
    const fragment_range cell = seat ? range_of(stage->lesson, seat) : (fragment_range){0, ZP_NONE};
    zp_image *image;
    cairo_t *cr = zp_begin_overlay(stage, &image);
    if (!cr)
        return false;
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    for (int in_play = 0; in_play < 2; in_play++) {
        for (size_t i = 0; i < list->pieces.count; i++) {
            const zp_piece *piece = &list->pieces.items[i];
            if (holds(cell, piece->fragment) != in_play)
                continue;
            zp_set_color(cr, in_play ? color_in_play(stage, view, piece) : ZP_THEME_SHADE);
            zp_trace_piece(cr, list, i);
            cairo_fill(cr);
        }
    }
    return zp_end_overlay(stage, cr, image);
}

/* The build knows no eye. */
static zp_view without_culling(const zp_viewpoint *from)
{
    zp_view view = from->view;
    view.desc.cull_back = false;
    return view;
}

static bool project(const zp_stage *stage, const zp_view *view, const zp_vec3 *corners,
                    size_t count, uint32_t name, zp_draw_list *list)
{
    uint32_t *ring = zp_alloc(count, sizeof *ring, stage->error);
    for (uint32_t i = 0; ring && i < count; i++)
        ring[i] = i;
    const zp_mesh mesh = {corners, ring, &(zp_polygon){.corner_count = (uint16_t)count}, 1};
    const bool ok = ring && zp_draw_list_add_fragment(list, view, &mesh, 0, name, stage->error);
    free(ring);
    return ok;
}

/* As far as it lies in its cell, and in a box a little larger than the scene. */
static zp_section splitter_section(const zp_lesson *lesson, const zp_seat *seat)
{
    const zp_box *bounds = &lesson->scene->bounds;
    const double radius = zp_box_radius(bounds);
    zp_section section =
        zp_square_in(zp_seat_plane(lesson, seat), zp_box_center(bounds), 2 * radius);
    for (int axis = 0; axis < 3; axis++) {
        const zp_vec3 along = {axis == 0, axis == 1, axis == 2};
        zp_keep_side(&section, &(zp_plane){along, zp_add_scaled(bounds->min, along, -radius / 16)},
                     ZP_BSP_FRONT);
        zp_keep_side(&section, &(zp_plane){along, zp_add_scaled(bounds->max, along, radius / 16)},
                     ZP_BSP_BACK);
    }
    zp_keep_cell(&section, lesson, seat);
    return section;
}

bool zp_draw_splitter(const zp_stage *stage, const zp_viewpoint *from, const zp_seat *seat)
{
    const zp_view view = without_culling(from);
    const zp_section section = splitter_section(stage->lesson, seat);
    zp_draw_list list = {0};
    const bool ok = project(stage, &view, section.corners, section.count, 0, &list);
    if (ok && list.pieces.count > 0) {
        zp_trace_piece(stage->cr, &list, 0);
        zp_set_color(stage->cr, zp_with_alpha(ZP_THEME_MUTED, 0.1));
        cairo_fill_preserve(stage->cr);
        zp_stroke_with(stage->cr, 2, ZP_THEME_INK, true);
    }
    zp_draw_list_free(&list);
    return ok;
}

static bool draw_named_pieces(const zp_stage *stage, const zp_view *view)
{
    const zp_bsp_record *record = stage->lesson->state;
    zp_draw_list list = {0};
    size_t idle_count = 0;
    bool ok = true;
    for (int in_play = 0; in_play < 2; in_play++) {
        idle_count = list.pieces.count;
        for (uint32_t name = 0; ok && name < record->name_count; name++) {
            const zp_named *piece = &record->named[name];
            if (zp_piece_exists(stage, name) && zp_piece_is_in_play(stage, name) == in_play)
                ok = project(stage, view, &record->corners.items[piece->first_corner],
                             piece->corner_count, name, &list);
        }
    }
    for (size_t i = 0; ok && i < list.pieces.count; i++) {
        const zp_color side = zp_piece_badge(stage, list.pieces.items[i].shape).fill;
        zp_trace_piece(stage->cr, &list, i);
        zp_stroke_with(stage->cr, side ? 3 : 1.2,
                       side             ? side
                       : i < idle_count ? ZP_THEME_RULE
                                        : ZP_THEME_MUTED,
                       false);
    }
    zp_labeller labeller = {stage->cr, &list, .count = 0};
    for (size_t i = idle_count; ok && i < list.pieces.count; i++)
        zp_label_piece(&labeller, i, zp_piece_badge(stage, list.pieces.items[i].shape), idle_count,
                       list.pieces.count, true);
    zp_draw_list_free(&list);
    return ok;
}

bool zp_draw_cell(const zp_stage *stage)
{
    const bool has_names = ((const zp_bsp_record *)stage->lesson->state)->has_names;
    const zp_viewpoint *from = &stage->lesson->viewpoints[0];
    const zp_seat *seat = zp_current_seat(stage);
    const zp_view view = without_culling(from);
    zp_draw_list all = {0};
    const bool culled = from->view.desc.cull_back;
    const bool ok = (!culled || zp_bsp_order(stage->lesson->tree, &view, &all, stage->error)) &&
                    fill_fragments(stage, &view, culled ? &all : &from->list) &&
                    (!seat || seat->last_node == seat->node || seat->is_subtree ||
                     zp_draw_splitter(stage, from, seat)) &&
                    (!has_names || draw_named_pieces(stage, &view));
    zp_draw_list_free(&all);
    return ok;
}
