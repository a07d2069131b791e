#include "vector/drawing/ink.h"

#include "core/base/color.h"
#include "core/view/sprites.h"
#include "vector/drawing/tint.h"

#define WIDEST_THIN 2.5f /* pixels; it would show if a wider line were judged by its centre */

zp_color zp_ink_color(zp_inker *inker, const zp_cell *cell, uint32_t layers, zp_color color,
                      zp_vec2 point)
{
    const zp_sight *sight = inker->sight;
    const zp_tint glass = zp_layers_tint(sight, cell, 0, layers, point);
    if (glass.channel[ZP_ALPHA] >= 255 * (1 - ZP_LEAST_CLEARNESS))
        return 0;
    if (sight->desc.flatten && !zp_color_is_opaque(color)) {
        inker->drawing->info.laid_on_white |=
            layers == cell->layer_count && !zp_color_is_opaque(sight->view.desc.background);
        const zp_tint behind = zp_cell_tint(sight, cell, layers, point);
        return zp_tint_color(zp_tint_over(glass, zp_tint_over(zp_tint_of(color), behind)));
    }
    /* The fill under it has the glass in it already, so its own alpha stays as it is. */
    const zp_color tinted = zp_tint_color(zp_tint_over(glass, zp_tint_of(color | 0xff000000)));
    return tinted & (color | 0xffffff);
}

static bool make_label(zp_inker *inker, const zp_mark *mark, const zp_sprite *sprite, zp_dab *dab,
                       zp_error *error)
{
    const zp_view *view = &inker->sight->view;
    zp_drawing *drawing = inker->drawing;
    const char *text = &view->scene->label_text.items[mark->content];
    const size_t size = strlen(text) + 1;
    if (!ZP_RESERVE(drawing->text, drawing->text.count + size, error))
        return false;
    memcpy(&drawing->text.items[drawing->text.count], text, size);

    const zp_vec3 anchor =
        zp_to_eye_space(&view->projection, view->scene->positions.items[mark->from]);
    dab->from = dab->to = zp_to_screen(&view->projection, anchor); /* the sprite's is rounded */
    dab->reach = (zp_vec2){sprite->half_width, sprite->half_height};
    dab->item.kind = ZP_ITEM_LABEL;
    dab->item.size = (float)zp_label_size(view, mark);
    dab->item.content = (uint32_t)drawing->text.count;
    drawing->text.count += size;
    return true;
}

static bool ink_mark(zp_inker *inker, uint32_t shape, zp_error *error)
{
    const zp_sight *sight = inker->sight;
    const zp_sprite *sprite = zp_view_sprite(&sight->view, shape);
    const zp_mark *mark = &sight->view.scene->marks.items[sprite->mark];
    zp_pen pen = {sprite->from, sprite->to,    sprite->from_nearness,  sprite->to_nearness,
                  NULL,         sprite->color, 2 * sprite->half_width, 0};
    zp_depth_plane depth = zp_sprite_depth(sprite);
    if (sight->ranks) {
        depth = (zp_depth_plane){.c = sight->ranks[shape], .limit = INFINITY};
        pen.from_nearness = pen.to_nearness = depth.c;
    }

    const bool thin = mark->kind == ZP_MARK_SEGMENT && pen.width <= WIDEST_THIN;
    if (mark->kind == ZP_MARK_SEGMENT && !zp_ink_line(inker, &pen, thin, error))
        return false;
    if (thin || mark->kind == ZP_MARK_BILLBOARD)
        return true;
    zp_dab dab = zp_dab_of(&pen, 0, 1, pen.color);
    return (mark->kind != ZP_MARK_LABEL || make_label(inker, mark, sprite, &dab, error)) &&
           zp_ink_area(inker, &dab, &depth, error);
}

static bool ink_marks(zp_inker *inker, zp_error *error)
{
    const zp_view *view = &inker->sight->view;
    for (uint32_t shape = view->polygon_count; shape < zp_view_shape_count(view); shape++)
        if (zp_view_sprite(view, shape)->mark != ZP_NONE && !ink_mark(inker, shape, error))
            return false;
    return true;
}

static void free_inker(zp_inker *inker)
{
    zp_cell_index_free(&inker->index);
    free(inker->planes);
    free(inker->dabs.items);
    free(inker->dashes.items);
    free(inker->nearby.items);
    free(inker->stretches.items);
    free(inker->breaks.items);
    free(inker->colors.items);
    free(inker->corners.items);
    free(inker->parts.items);
    free(inker->order.items);
    zp_path_builder_free(&inker->builder);
}

bool zp_add_ink(const zp_sight *sight, zp_drawing *drawing, zp_error *error)
{
    const bool edges = sight->edges || sight->desc.line_art || sight->hides_nothing;
    if (!edges && sight->view.sprites.count == 0)
        return true;
    zp_inker inker = {.sight = sight, .drawing = drawing};
    const bool ok = zp_cell_index_build(&inker.index, &sight->map, error) &&
                    (!edges || zp_ink_edges(&inker, error)) && ink_marks(&inker, error) &&
                    zp_stack_dabs(&inker, &inker.dashes, error) &&
                    zp_stack_dabs(&inker, &inker.dabs, error);
    free_inker(&inker);
    return ok;
}
