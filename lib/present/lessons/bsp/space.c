/* The cell that is being divided, in perspective. The finished tree's own order paints it: its
 * fragments are filled without seams, so a cut shows only once it has been made. */
#include "present/lessons/bsp/lesson.h"

static zp_range range_of(const zp_lesson *lesson, const zp_shown_node *shown)
{
    const uint32_t first = lesson->tree->nodes.items[shown->node].first_fragment;
    return (zp_range){first, first + shown->fragment_count};
}

static zp_side side_of(const zp_lesson *lesson, const zp_shown_node *shown, uint32_t fragment)
{
    const zp_bsp_node *nodes = lesson->tree->nodes.items, *node = &nodes[shown->node];
    if (fragment < node->first_fragment + node->fragment_count)
        return ZP_COPLANAR;
    return node->back != ZP_NONE && fragment >= nodes[node->back].first_fragment ? ZP_BACK
                                                                                 : ZP_FRONT;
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
static zp_color color_in_cell(const zp_slide *slide, const zp_view *view, const zp_piece *piece)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = &record->shown_nodes[slide->step->first];
    const int action = slide->step->action;
    if (record->has_names)
        return zp_with_alpha(zp_polygon_swatch(view, piece->shape), 0.6);
    if (action != ZP_BUILD_SORT && action != ZP_BUILD_CUT)
        return zp_polygon_swatch(view, piece->shape);
    const zp_color side = zp_side_color(side_of(slide->lesson, shown, piece->fragment));
    return shaded(view, piece->shape, zp_pixel_over(zp_pixel_scale(side, 200), ZP_WHITE));
}

/* What is outside the cell goes underneath, so that it hides nothing. */
static void fill_fragments(const zp_slide *slide, const zp_view *view, const zp_draw_list *list)
{
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_range cell = shown ? range_of(slide->lesson, shown) : (zp_range){0, ZP_NONE};
    const zp_slide_overlay overlay = zp_begin_overlay(slide);
    cairo_t *cr = overlay.cr;
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    for (int in_cell = 0; in_cell < 2; in_cell++) {
        for (size_t i = 0; i < list->pieces.count; i++) {
            const zp_piece *piece = &list->pieces.items[i];
            if (zp_range_holds(cell, piece->fragment) != in_cell)
                continue;
            zp_set_color(cr, in_cell ? color_in_cell(slide, view, piece) : ZP_THEME_SHADE);
            zp_trace_piece(cr, list, i);
            cairo_fill(cr);
        }
    }
    zp_end_overlay(slide, overlay);
}

/* The build knows no eye. */
static zp_view without_culling(const zp_viewpoint *from)
{
    zp_view view = from->view;
    view.desc.cull_back = false;
    return view;
}

static void project(const zp_slide *slide, const zp_view *view, const zp_vec3 *corners,
                    size_t count, uint32_t name, zp_draw_list *list)
{
    uint32_t *ring = zp_alloc(count, sizeof *ring, slide->error);
    for (uint32_t i = 0; ring && i < count; i++)
        ring[i] = i;
    const zp_mesh mesh = {corners, ring, &(zp_polygon){.corner_count = (uint16_t)count}, 1};
    if (ring)
        zp_draw_list_add_fragment(list, view, &mesh, 0, name, slide->error);
    free(ring);
}

/* As far as it lies in its cell, and in a box a little larger than the scene. */
static zp_section splitter_section(const zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_box *bounds = &lesson->scene->bounds;
    const double radius = zp_box_radius(bounds);
    zp_section section =
        zp_square_in(zp_splitting_plane(lesson, shown), zp_box_center(bounds), 2 * radius);
    for (int axis = 0; axis < 3; axis++) {
        const zp_vec3 along = {axis == 0, axis == 1, axis == 2};
        zp_keep_side(&section, &(zp_plane){along, zp_add_scaled(bounds->min, along, -radius / 16)},
                     ZP_FRONT);
        zp_keep_side(&section, &(zp_plane){along, zp_add_scaled(bounds->max, along, radius / 16)},
                     ZP_BACK);
    }
    zp_keep_cell(&section, lesson, shown);
    return section;
}

void zp_draw_splitter(const zp_slide *slide, const zp_viewpoint *from, const zp_shown_node *shown)
{
    const zp_view view = without_culling(from);
    const zp_section section = splitter_section(slide->lesson, shown);
    zp_draw_list list = {0};
    project(slide, &view, section.corners, section.count, 0, &list);
    if (list.pieces.count > 0) {
        zp_trace_piece(slide->cr, &list, 0);
        zp_set_color(slide->cr, zp_with_alpha(ZP_THEME_MUTED, 0.1));
        cairo_fill_preserve(slide->cr);
        zp_stroke(slide->cr, 2, ZP_THEME_INK, true);
    }
    zp_draw_list_free(&list);
}

static void draw_named_pieces(const zp_slide *slide, const zp_view *view)
{
    const zp_bsp_record *record = slide->lesson->state;
    zp_draw_list list = {0};
    size_t outside_count = 0;
    for (int in_cell = 0; in_cell < 2; in_cell++) {
        outside_count = list.pieces.count;
        for (uint32_t name = 0; name < record->name_count; name++) {
            const zp_named_fragment *piece = &record->named[name];
            if (zp_piece_exists(slide, name) && zp_piece_is_in_cell(slide, name) == in_cell)
                project(slide, view, &record->corners.items[piece->first_corner],
                        piece->corner_count, name, &list);
        }
    }
    for (size_t i = 0; i < list.pieces.count; i++) {
        const zp_color side = zp_piece_label(slide, list.pieces.items[i].shape).fill;
        zp_trace_piece(slide->cr, &list, i);
        zp_stroke(slide->cr, side ? 3 : 1.2,
                  side                ? side
                  : i < outside_count ? ZP_THEME_RULE
                                      : ZP_THEME_MUTED,
                  false);
    }
    zp_label_placer placer = {slide->cr, &list, .count = 0};
    for (size_t i = outside_count; i < list.pieces.count; i++)
        zp_label_piece(&placer, i, zp_piece_label(slide, list.pieces.items[i].shape), outside_count,
                       list.pieces.count, true);
    zp_draw_list_free(&list);
}

void zp_draw_cell(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_view view = without_culling(from);
    zp_draw_list all = {0};
    const bool culled = from->view.desc.cull_back;
    if (!culled || zp_bsp_order(slide->lesson->tree, &view, &all, slide->error))
        fill_fragments(slide, &view, culled ? &all : &from->list);
    if (shown && shown->is_divided)
        zp_draw_splitter(slide, from, shown);
    if (((const zp_bsp_record *)slide->lesson->state)->has_names)
        draw_named_pieces(slide, &view);
    zp_draw_list_free(&all);
}
