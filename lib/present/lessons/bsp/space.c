/* The cell that is being divided, in perspective. The finished tree's own order paints it: its
 * fragments are filled without seams, so a cut shows only once it has been made. */
#include "core/base/image.h"
#include "core/raster/scan.h"
#include "present/lessons/bsp/lesson.h"

/* The fragments that the step is about. */
static zp_range cell_range(const zp_slide *slide)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_side called = zp_called_side(record, slide->step);
    const zp_shown_node *shown = zp_current_node(slide);
    if (!shown)
        return (zp_range){0, ZP_NONE};
    if (called != ZP_COPLANAR)
        shown = zp_shown_child(record, shown, called);
    const uint32_t first = shown ? slide->lesson->tree->nodes.items[shown->node].first_fragment : 0;
    return (zp_range){first, first + (shown ? shown->fragment_count : 0)};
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
    if (action != ZP_BUILD_SORT && action != ZP_BUILD_CUT)
        return zp_polygon_swatch(view, piece->shape);
    const zp_color side = zp_side_color(slide, side_of(slide->lesson, shown, piece->fragment));
    return shaded(view, piece->shape, zp_pixel_over(zp_pixel_scale(side, 230), ZP_WHITE));
}

/* What is outside the cell goes underneath, so that it hides nothing. */
static void fill_few_fragments(const zp_slide *slide, const zp_view *view, const zp_draw_list *list)
{
    cairo_t *cr = slide->cr;
    cairo_save(cr);
    cairo_set_antialias(cr, CAIRO_ANTIALIAS_NONE);
    for (int in_cell = 0; in_cell < 2; in_cell++) {
        for (size_t i = 0; i < list->pieces.count; i++) {
            const zp_piece *piece = &list->pieces.items[i];
            if (zp_range_holds(cell_range(slide), piece->fragment) != in_cell)
                continue;
            zp_set_color(cr, in_cell ? zp_with_alpha(zp_polygon_swatch(view, piece->shape), 0.6)
                                     : ZP_THEME_SHADE);
            zp_trace_piece(cr, list, i);
            cairo_fill(cr);
        }
    }
    cairo_restore(cr);
}

static void scan_piece(const zp_draw_list *list, uint32_t place, zp_vec2 *points, zp_span *spans,
                       zp_image *image)
{
    const zp_piece *piece = &list->pieces.items[place];
    const zp_vec2 scale = {(double)image->width / ZP_PANE_WIDTH,
                           (double)image->height / ZP_PANE_HEIGHT};
    for (uint32_t i = 0; i < piece->point_count; i++)
        points[i] = (zp_vec2){zp_piece_points(list, piece)[i].x * scale.x,
                              zp_piece_points(list, piece)[i].y * scale.y};
    const size_t rows = zp_scan_outline(points, piece->point_count, ZP_RULE_TOP_LEFT,
                                        (zp_rect){0, 0, image->width, image->height}, spans);
    for (const zp_span *span = spans; span < &spans[rows]; span++)
        for (int x = span->x0; x < span->x1; x++)
            *zp_image_at(image, x, span->y) = place + 1;
}

/* An image that holds, for each pixel, the place + 1 of the last piece there that is in `cell`. */
static zp_image *scan_cell(const zp_slide *slide, const zp_draw_list *list, zp_range cell)
{
    zp_image *image = zp_create_pane_image(slide);
    zp_span *spans = image ? zp_alloc((size_t)image->height, sizeof *spans, slide->error) : NULL;
    ZP_ARRAY(zp_vec2) points = {0};
    bool ok = spans != NULL;
    for (uint32_t place = 0; ok && place < list->pieces.count; place++) {
        const zp_piece *piece = &list->pieces.items[place];
        ok = ZP_RESERVE(points, piece->point_count, slide->error);
        if (ok && zp_range_holds(cell, piece->fragment))
            scan_piece(list, place, points.items, spans, image);
    }
    free(points.items);
    free(spans);
    if (ok)
        return image;
    zp_image_destroy(image);
    return NULL;
}

/* Several steps in a row show one cell, and all show the whole scene's outline behind it. */
static const zp_image *cell_map(const zp_slide *slide, const zp_draw_list *list, zp_range cell)
{
    const bool is_all = cell.begin == 0 && cell.end >= slide->lesson->tree->fragments.count;
    zp_kept_image *kept = zp_kept_image_of(slide, is_all);
    const uint64_t key = is_all ? 0 : (uint64_t)cell.begin << 32 | cell.end;
    if (!kept->image || kept->key != key) {
        zp_image_destroy(kept->image);
        *kept = (zp_kept_image){scan_cell(slide, list, cell), key};
    }
    return kept->image;
}

static void fill_many_fragments(const zp_slide *slide, const zp_view *view,
                                const zp_draw_list *list)
{
    const zp_image *all = cell_map(slide, list, (zp_range){0, ZP_NONE});
    const zp_image *cell = cell_map(slide, list, cell_range(slide));
    zp_image *image = all && cell ? zp_create_pane_image(slide) : NULL;
    zp_color *colors = zp_alloc_zeroed(list->pieces.count, sizeof *colors, slide->error);
    for (int y = 0; image && colors && y < image->height; y++) {
        for (int x = 0; x < image->width; x++) {
            const uint32_t owner = *zp_image_at(cell, x, y);
            if (owner && !colors[owner - 1])
                colors[owner - 1] = color_in_cell(slide, view, &list->pieces.items[owner - 1]);
            *zp_image_at(image, x, y) = owner                     ? colors[owner - 1]
                                        : *zp_image_at(all, x, y) ? ZP_THEME_SHADE
                                                                  : ZP_THEME_PAPER;
        }
    }
    zp_show_image(slide, image, ZP_THEME_PAPER);
    zp_image_destroy(image);
    free(colors);
}

/* The build knows no eye. */
static zp_view without_culling(const zp_viewpoint *from)
{
    zp_view view = from->view;
    view.desc.cull_back = false;
    return view;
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
    zp_draw_list_add_part(&list, &view, 0, section.corners, section.count, slide->error);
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
    uint32_t names[ZP_MAX_NAMES] = {0}; /* of the pieces in the list */
    size_t outside_count = 0;
    for (int in_cell = 0; in_cell < 2; in_cell++) {
        outside_count = list.pieces.count;
        for (uint32_t name = 0; name < record->name_count; name++) {
            const zp_named_fragment *piece = &record->named[name];
            if (!zp_piece_exists(slide, name) || zp_piece_is_in_cell(slide, name) != in_cell)
                continue;
            names[list.pieces.count] = name; /* unless it is out of view */
            zp_draw_list_add_part(&list, view, piece->polygon,
                                  &record->corners.items[piece->first_corner], piece->corner_count,
                                  slide->error);
        }
    }
    for (size_t i = 0; i < list.pieces.count; i++) {
        const zp_color side = zp_piece_label(slide, names[i]).fill;
        zp_trace_piece(slide->cr, &list, i);
        if (side)
            zp_stroke_with_rim(slide->cr, 3, side);
        else
            zp_stroke(slide->cr, 1.2, i < outside_count ? ZP_THEME_RULE : ZP_THEME_MUTED, false);
    }
    zp_label_placer placer = {slide, &list, .count = 0};
    for (size_t i = outside_count; i < list.pieces.count; i++)
        zp_label_piece(&placer, i, zp_piece_label(slide, names[i]), outside_count,
                       list.pieces.count, true);
    zp_draw_list_free(&list);
}

void zp_draw_cell(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_view view = without_culling(from);
    const bool has_names = ((const zp_bsp_record *)slide->lesson->state)->has_names;
    zp_draw_list all = {0};
    const bool culled = from->view.desc.cull_back;
    if (!culled || zp_bsp_order(slide->lesson->tree, &view, &all, slide->error))
        (has_names ? fill_few_fragments : fill_many_fragments)(slide, &view,
                                                               culled ? &all : &from->list);
    if (shown && shown->is_divided)
        zp_draw_splitter(slide, from, shown);
    if (has_names)
        draw_named_pieces(slide, &view);
    zp_say_cell(slide);
    zp_draw_list_free(&all);
}
