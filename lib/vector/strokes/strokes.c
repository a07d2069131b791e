/* A drawing's strokes and text: first its edges, then the scene's own marks. */
#include "core/view/label.h"
#include "core/view/sprites.h"
#include "vector/strokes/stroker.h"

#define WIDEST_THIN 2.5f /* pixels; it would show if a wider line were judged by its centre */

static bool make_label(zp_stroker *stroker, const zp_mark *mark, zp_visible_segment *segment,
                       zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    zp_drawing *drawing = stroker->drawing;
    const zp_label_desc label = zp_label_of(view->scene, &view->desc, mark);
    const zp_extent ink = zp_label_ink(&label);
    const zp_vec3 vertex =
        zp_to_eye_space(&view->projection, view->scene->positions.items[mark->from]);
    segment->from = segment->to =
        zp_add_2d(zp_to_screen(&view->projection, vertex), zp_between(ink.low, ink.high, 0.5));
    segment->reach = (zp_vec2){(ink.high.x - ink.low.x) / 2, (ink.high.y - ink.low.y) / 2};
    segment->item.kind = ZP_ITEM_LABEL;
    segment->item.size = (float)label.font_size;
    segment->item.content = (uint32_t)drawing->labels.count;
    return zp_label_list_add(&drawing->labels, &label, error);
}

static bool stroke_mark(zp_stroker *stroker, uint32_t shape, zp_error *error)
{
    const zp_visible_set *visible = stroker->visible;
    const zp_sprite *sprite = zp_view_sprite(&visible->view, shape);
    const zp_mark *mark = &visible->view.scene->marks.items[sprite->mark];
    const bool thin = mark->kind == ZP_MARK_SEGMENT && 2 * sprite->half_width <= WIDEST_THIN;
    zp_screen_line line = {.from = sprite->from,
                           .to = sprite->to,
                           .from_nearness = sprite->from_nearness,
                           .to_nearness = sprite->to_nearness,
                           .style = {sprite->color, 2 * sprite->half_width},
                           .role = {.solid = thin, .dashed = true}};
    zp_depth_plane depth = zp_sprite_depth(sprite);
    if (visible->ranks) {
        depth = (zp_depth_plane){.c = visible->ranks[shape], .limit = INFINITY};
        line.from_nearness = line.to_nearness = depth.c;
    }

    if (mark->kind == ZP_MARK_SEGMENT && !zp_stroke_thin(stroker, &line, error))
        return false;
    if (thin || mark->kind == ZP_MARK_BILLBOARD)
        return true;
    zp_visible_segment segment = zp_visible_part(&line, 0, 1, sprite->color);
    return (mark->kind != ZP_MARK_LABEL || make_label(stroker, mark, &segment, error)) &&
           zp_stroke_wide(stroker, &segment, &depth, error);
}

static bool stroke_marks(zp_stroker *stroker, zp_error *error)
{
    const zp_view *view = &stroker->visible->view;
    for (uint32_t shape = view->polygon_count; shape < zp_view_shape_count(view); shape++)
        if (zp_view_sprite(view, shape)->mark != ZP_NONE && !stroke_mark(stroker, shape, error))
            return false;
    return true;
}

bool zp_add_strokes(const zp_visible_set *visible, zp_drawing *drawing, zp_error *error)
{
    const bool edges = visible->edges || visible->desc.line_art || visible->hides_nothing;
    if (!edges && visible->view.sprites.count == 0)
        return true;
    zp_stroker stroker = {.visible = visible, .drawing = drawing};
    const bool ok =
        zp_cell_index_build(&stroker.index, &visible->map, visible->view.threads, error) &&
        (!edges || zp_stroke_edges(&stroker, error)) && stroke_marks(&stroker, error) &&
        zp_merge_coincident(&stroker.segments, error) && zp_add_stroke_items(&stroker, error);
    free(stroker.index.cells);
    free(stroker.index.boxes);
    free(stroker.planes);
    free(stroker.occluders);
    free(stroker.exposed.items);
    free(stroker.segments.items);
    zp_line_rule_free(&stroker.rule);
    free(stroker.flanks.items);
    free(stroker.nearby.items);
    free(stroker.line_parts.items);
    free(stroker.breaks.items);
    free(stroker.colors.items);
    free(stroker.corners.items);
    free(stroker.parts.items);
    free(stroker.order.items);
    zp_path_builder_free(&stroker.builder);
    return ok;
}
