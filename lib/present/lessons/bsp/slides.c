/* The BSP lesson's slides: the scene on the left, and the tree on the right. */
#include "present/lessons/bsp/lesson.h"

static const zp_legend_key side_keys[] = {
    {ZP_FRONT_COLOR, .label = "front"}, {ZP_BACK_COLOR, .label = "back"}, {0}};

static void draw_build(const zp_slide *slide)
{
    static const zp_legend_key all_keys[] = {{ZP_FRONT_COLOR, .label = "front"},
                                             {ZP_BACK_COLOR, .label = "back"},
                                             {ZP_SPANNING_COLOR, .label = "spanning"},
                                             {0}};
    const zp_lesson *lesson = slide->lesson;
    const bool has_plan = zp_has_plan(lesson),
               has_names = ((const zp_bsp_record *)lesson->state)->has_names;
    const int action = slide->step->action;
    if (action == ZP_BUILD_START) {
        zp_enter_pane(slide, ZP_LEFT, "The scene", NULL);
        zp_show_picture(slide, &lesson->viewpoints[0], ZP_EVERYTHING);
    } else {
        zp_enter_pane(slide, ZP_RIGHT, "The tree", side_keys);
        zp_draw_tree(slide, 0);
    }
    zp_enter_pane(slide, action == ZP_BUILD_START ? ZP_RIGHT : ZP_LEFT,
                  has_plan    ? "Plan view"
                  : has_names ? "The polygons, seen through"
                              : "The polygons",
                  action == ZP_BUILD_SORT && has_names ? all_keys : NULL);
    if (has_plan)
        zp_draw_plan(slide, ZP_PANE_WIDTH);
    else
        zp_draw_cell(slide);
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

    for (size_t i = painted; i < list->pieces.count; i++) {
        zp_trace_piece(slide->cr, list, i);
        zp_stroke(slide->cr, 1, zp_with_alpha(from->view.desc.edge_color, 0.45), true);
    }
    for (uint32_t fragment = own; fragment < own_end; fragment++)
        if (from->places[fragment] != ZP_NONE)
            zp_outline_piece(slide->cr, list, from->places[fragment]);

    zp_label_placer placer = {slide->cr, list, .count = 0};
    for (size_t i = painted; i-- > 0;) {
        const uint32_t fragment = list->pieces.items[i].fragment;
        const bool is_new = fragment >= own && fragment < own_end;
        const zp_boxed_label label = {record->named[record->name_of[fragment]].name,
                                      is_new ? ZP_THEME_INK : 0, false};
        zp_label_piece(&placer, i, label, i + 1, painted, is_new);
    }
}

static void draw_walk(const zp_slide *slide)
{
    enum { PLAN_WIDTH = 280 };
    const zp_bsp_record *record = slide->lesson->state;
    const int eye = zp_step_eye(slide->step);
    const zp_viewpoint *from = &slide->lesson->viewpoints[eye];
    zp_enter_pane(slide, ZP_LEFT, eye ? "From the second eye" : "From the eye", NULL);
    const size_t painted = slide->step->shown;
    zp_show_picture(slide, from, painted > 0 ? painted : ZP_EVERYTHING);
    if (painted == 0)
        zp_fade_picture(slide, 0.85);
    if (zp_walk_action(slide->step) == ZP_WALK_SIDE)
        zp_draw_splitter(slide, from, zp_current_node(slide));
    if (record->has_names)
        name_fragments(slide, from);

    const bool with_plan = zp_has_plan(slide->lesson) && zp_tree_fits(slide->lesson, PLAN_WIDTH);
    zp_enter_pane(slide, ZP_RIGHT,
                  with_plan ? "Plan, and the tree with #ranks" : "The tree, with #ranks",
                  side_keys);
    zp_draw_tree(slide, with_plan ? PLAN_WIDTH : 0);
    if (!with_plan)
        return;
    zp_fill_area(slide->cr, (zp_area){PLAN_WIDTH, 0, 1, ZP_PANE_HEIGHT}, ZP_THEME_RULE);
    zp_draw_plan(slide, PLAN_WIDTH);
}

void zp_draw_bsp_step(const zp_slide *slide)
{
    if (slide->step->action != ZP_BSP_RESULT) {
        (slide->step->action < ZP_FIRST_WALK ? draw_build : draw_walk)(slide);
        return;
    }
    zp_enter_pane(slide, ZP_LEFT, "From the first eye", NULL);
    zp_show_picture(slide, &slide->lesson->viewpoints[0], ZP_EVERYTHING);
    zp_enter_pane(slide, ZP_RIGHT, "From the second eye", NULL);
    zp_show_picture(slide, &slide->lesson->viewpoints[1], ZP_EVERYTHING);
}
