/* The BSP lesson's slides: the scene on the left, and the tree on the right. */
#include "core/base/context.h"
#include "present/lessons/bsp/course.h"

static const zp_legend_key side_keys[] = {{ZP_FRONT_COLOR, "front"}, {ZP_BACK_COLOR, "back"}, {0}};

static bool draw_build(const zp_stage *stage)
{
    static const zp_legend_key all_keys[] = {
        {ZP_FRONT_COLOR, "front"}, {ZP_BACK_COLOR, "back"}, {ZP_SPANNING_COLOR, "spanning"}, {0}};
    const zp_lesson *lesson = stage->lesson;
    const bool has_plan = zp_has_plan(lesson),
               has_names = ((const zp_bsp_record *)lesson->state)->has_names;
    const int action = stage->step->action;
    if (action == ZP_BUILD_START) {
        zp_enter_panel(stage, ZP_LEFT, "The scene", NULL);
        if (!zp_show_picture(stage, &lesson->viewpoints[0], ZP_EVERYTHING))
            return false;
    } else {
        zp_enter_panel(stage, ZP_RIGHT, "The tree", side_keys);
        zp_draw_tree(stage, 0);
    }
    zp_enter_panel(stage, action == ZP_BUILD_START ? ZP_RIGHT : ZP_LEFT,
                   has_plan    ? "Plan view"
                   : has_names ? "The polygons, seen through"
                               : "The polygons",
                   action == ZP_BUILD_SORT && has_names ? all_keys : NULL);
    if (has_plan)
        zp_draw_plan(stage, ZP_WIDE);
    return has_plan || zp_draw_cell(stage);
}

static void name_fragments(const zp_stage *stage, const zp_viewpoint *from)
{
    const zp_bsp_record *record = stage->lesson->state;
    const zp_seat *seat = zp_current_seat(stage);
    const zp_draw_list *list = &from->list;
    const size_t shown = stage->step->shown;
    const bool paints = zp_walk_action(stage->step) == ZP_WALK_PAINT;
    const uint32_t own = paints ? stage->lesson->tree->nodes.items[seat->node].first_fragment : 0;
    const uint32_t own_end = paints ? own + zp_seat_size(stage->lesson, seat) : 0;

    for (size_t i = shown; i < list->pieces.count; i++) {
        zp_trace_piece(stage->cr, list, i);
        zp_stroke_with(stage->cr, 1, zp_with_alpha(from->view.desc.edge_color, 0.45), true);
    }
    for (uint32_t fragment = own; fragment < own_end; fragment++)
        if (from->places[fragment] != ZP_NONE)
            zp_outline_piece(stage->cr, list, from->places[fragment]);

    zp_labeller labeller = {stage->cr, list, .count = 0};
    for (size_t i = shown; i-- > 0;) {
        const uint32_t fragment = list->pieces.items[i].fragment;
        const bool is_new = fragment >= own && fragment < own_end;
        const zp_badge badge = {record->named[record->name_of[fragment]].name,
                                is_new ? ZP_THEME_INK : 0, false};
        zp_label_piece(&labeller, i, badge, i + 1, shown, is_new);
    }
}

static bool draw_walk(const zp_stage *stage)
{
    enum { PLAN_WIDTH = 280 };
    const zp_bsp_record *record = stage->lesson->state;
    const int eye = zp_step_eye(stage->step);
    const zp_viewpoint *from = &stage->lesson->viewpoints[eye];
    zp_enter_panel(stage, ZP_LEFT, eye ? "From the second eye" : "From the eye", NULL);
    const size_t shown = stage->step->shown;
    if (!zp_show_picture(stage, from, shown > 0 ? shown : ZP_EVERYTHING))
        return false;
    if (shown == 0)
        zp_fade_picture(stage, 0.85);
    if (zp_walk_action(stage->step) == ZP_WALK_SIDE &&
        !zp_draw_splitter(stage, from, zp_current_seat(stage)))
        return false;
    if (record->has_names)
        name_fragments(stage, from);

    const bool with_plan = zp_has_plan(stage->lesson) && zp_tree_fits(stage->lesson, PLAN_WIDTH);
    zp_enter_panel(stage, ZP_RIGHT,
                   with_plan ? "Plan, and the tree with #ranks" : "The tree, with #ranks",
                   side_keys);
    zp_draw_tree(stage, with_plan ? PLAN_WIDTH : 0);
    if (!with_plan)
        return true;
    zp_fill_area(stage->cr, (zp_area){PLAN_WIDTH, 0, 1, ZP_HIGH}, ZP_THEME_RULE);
    zp_draw_plan(stage, PLAN_WIDTH);
    return true;
}

static bool draw_result(const zp_stage *stage)
{
    zp_enter_panel(stage, ZP_LEFT, "From the first eye", NULL);
    if (!zp_show_picture(stage, &stage->lesson->viewpoints[0], ZP_EVERYTHING))
        return false;
    zp_enter_panel(stage, ZP_RIGHT, "From the second eye", NULL);
    return zp_show_picture(stage, &stage->lesson->viewpoints[1], ZP_EVERYTHING);
}

bool zp_draw_bsp_step(const zp_stage *stage)
{
    if (stage->step->action == ZP_BSP_RESULT)
        return draw_result(stage);
    return stage->step->action < ZP_FIRST_WALK ? draw_build(stage) : draw_walk(stage);
}
