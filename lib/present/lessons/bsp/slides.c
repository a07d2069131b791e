/* The BSP lesson's slides: the scene on the left, and the tree on the right. */
#include "present/lessons/bsp/lesson.h"

void zp_draw_build_space(const zp_slide *slide)
{
    const zp_bsp_record *record = slide->lesson->state;
    if (zp_has_plan(slide->lesson)) {
        zp_set_heading(slide, "Plan; ▲ points to the front");
        zp_draw_plan(slide, ZP_PANE_WIDTH);
    } else {
        zp_set_heading(slide, record->has_names ? "The polygons, seen through" : "The polygons");
        zp_draw_cell(slide);
    }
    if (slide->step->action != ZP_BUILD_SORT)
        return;
    zp_add_key(slide, zp_side_color(slide, ZP_FRONT), "front");
    zp_add_key(slide, zp_side_color(slide, ZP_BACK), "back");
    if (record->has_names && zp_current_node(slide)->counts[ZP_SPANNING] > 0)
        zp_add_key(slide, zp_side_color(slide, ZP_SPANNING), "both");
}

void zp_draw_build_tree(const zp_slide *slide)
{
    zp_set_heading(slide, "The tree");
    zp_draw_tree(slide, 0);
}

static void name_fragments(const zp_slide *slide, const zp_viewpoint *from)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_draw_list *list = &from->list;
    const size_t painted = slide->step->shown;
    const bool paints = zp_walk_action(slide->step) == ZP_WALK_PAINT;
    const uint32_t own = paints ? slide->lesson->tree->nodes.items[shown->node].first_fragment : 0;
    const uint32_t own_end = paints ? own + zp_painted_at_once(slide->lesson, shown) : 0;

    zp_outline_rest(slide, from, painted, true);
    for (uint32_t fragment = own; fragment < own_end; fragment++)
        if (from->places[fragment] != ZP_NONE)
            zp_outline_piece(slide->cr, list, from->places[fragment]);

    zp_label_placer placer = {slide, list, .count = 0};
    for (size_t i = painted; i-- > 0;) {
        const uint32_t fragment = list->pieces.items[i].fragment;
        const bool is_new = fragment >= own && fragment < own_end;
        const zp_boxed_label label = {record->named[record->name_of[fragment]].name,
                                      is_new ? ZP_THEME_INK : 0, false};
        zp_label_piece(&placer, i, label, i + 1, painted, is_new);
    }
}

void zp_draw_walk_picture(const zp_slide *slide)
{
    const zp_bsp_record *record = slide->lesson->state;
    const int eye = zp_step_eye(slide->step);
    const zp_viewpoint *from = &slide->lesson->viewpoints[eye];
    zp_set_heading(slide, eye ? "From the second eye" : "From the eye");
    if (slide->step->shown > 0) {
        zp_show_picture(slide, from, slide->step->shown);
    } else {
        zp_show_true_picture(slide, from);
        zp_fade_picture(slide, 0.85);
        zp_say(slide, "It is faint, since nothing has been painted yet.");
    }
    if (zp_walk_action(slide->step) == ZP_WALK_SIDE)
        zp_draw_splitter(slide, from, zp_current_node(slide));
    if (record->has_names)
        name_fragments(slide, from);
}

void zp_draw_walk_tree(const zp_slide *slide)
{
    enum { PLAN_WIDTH = 310 };
    const bool with_plan = zp_has_plan(slide->lesson) && zp_tree_fits(slide->lesson, PLAN_WIDTH);
    zp_set_heading(slide, with_plan ? "Plan, and the tree with #ranks" : "The tree, with #ranks");
    zp_draw_tree(slide, with_plan ? PLAN_WIDTH : 0);
    if (!with_plan)
        return;
    zp_fill_area(slide->cr, (zp_area){PLAN_WIDTH, 0, 1, ZP_PANE_HEIGHT}, ZP_THEME_RULE);
    zp_draw_plan(slide, PLAN_WIDTH);
}

void zp_draw_from_first_eye(const zp_slide *slide)
{
    zp_set_heading(slide, "From the first eye");
    zp_show_picture(slide, &slide->lesson->viewpoints[0], ZP_EVERYTHING);
}

void zp_draw_from_second_eye(const zp_slide *slide)
{
    zp_set_heading(slide, "From the second eye");
    zp_show_picture(slide, &slide->lesson->viewpoints[1], ZP_EVERYTHING);
}
