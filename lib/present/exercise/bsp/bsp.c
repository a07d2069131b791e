#include "present/exercise/bsp/bsp.h"

#include "present/write/json.h"

static void append_point(zp_plan_point point, zp_string *text)
{
    const zp_vec2 position = zp_plan_position(point);
    zp_string_append(text, "(%s, %s)", zp_paper_number(position.x).text,
                     zp_paper_number(position.y).text);
}

static void append_givens(const zp_exercise *exercise, zp_string *text)
{
    const zp_plan *plan = &exercise->bsp.plan;
    for (size_t i = 0; i < plan->count; i++) {
        zp_string_append(text, "%s: ", plan->walls[i].name);
        append_point(plan->walls[i].from, text);
        zp_string_append(text, " to ");
        append_point(plan->walls[i].to, text);
        zp_string_append(text, "\n");
    }
    zp_string_append(text, "Eye: ");
    append_point(plan->eye, text);
    zp_string_append(text, "\n");
}

void zp_append_node_name(const zp_bsp_exercise *bsp, const zp_plan_node *node, zp_string *text)
{
    for (size_t i = 0; i < node->piece_count; i++)
        zp_string_append(text, "%s%s", i > 0 ? "+" : "", bsp->pieces[node->first_piece + i].name);
}

static void append_tree(const zp_bsp_exercise *bsp, int index, zp_string *text)
{
    if (index == ZP_EMPTY_CELL) {
        zp_string_append(text, "-");
        return;
    }
    const zp_plan_node *node = &bsp->nodes[index];
    zp_append_node_name(bsp, node, text);
    if (node->front == ZP_EMPTY_CELL && node->back == ZP_EMPTY_CELL)
        return;
    zp_string_append(text, "(");
    append_tree(bsp, node->front, text);
    zp_string_append(text, ", ");
    append_tree(bsp, node->back, text);
    zp_string_append(text, ")");
}

static void append_solution(const zp_exercise *exercise, size_t question, zp_string *text)
{
    const zp_bsp_exercise *bsp = &exercise->bsp;
    if (question == ZP_TREE_QUESTION)
        append_tree(bsp, 0, text);
    for (size_t i = 0; question == ZP_WALL_ORDER_QUESTION && i < bsp->piece_count; i++)
        zp_string_append(text, "%s%s", i > 0 ? ", " : "", bsp->pieces[bsp->order[i]].name);
}

static json_t *piece_json(const zp_plan *plan, const zp_wall_piece *piece)
{
    const zp_wall *wall = &plan->walls[piece->wall];
    return json_pack("{so so so}", "name", zp_json_string(piece->name), "from",
                     zp_paper_point_json(zp_point_along(wall, piece->start)), "to",
                     zp_paper_point_json(zp_point_along(wall, piece->end)));
}

static json_t *tree_json(const zp_bsp_exercise *bsp, int index)
{
    if (index == ZP_EMPTY_CELL)
        return json_null();
    const zp_plan_node *node = &bsp->nodes[index];
    json_t *pieces = json_array();
    for (size_t i = 0; i < node->piece_count; i++)
        pieces =
            zp_json_append(pieces, piece_json(&bsp->plan, &bsp->pieces[node->first_piece + i]));
    return json_pack("{so so so}", "pieces", pieces, "front", tree_json(bsp, node->front), "back",
                     tree_json(bsp, node->back));
}

static json_t *bsp_json(const zp_exercise *exercise)
{
    const zp_bsp_exercise *bsp = &exercise->bsp;
    const zp_piece_list whole = zp_whole_walls(&bsp->plan);
    json_t *walls = json_array(), *order = json_array();
    for (size_t i = 0; i < whole.count; i++)
        walls = zp_json_append(walls, piece_json(&bsp->plan, &whole.items[i]));
    for (size_t i = 0; i < bsp->piece_count; i++)
        order = zp_json_append(order, zp_json_string(bsp->pieces[bsp->order[i]].name));
    return json_pack("{so so so so so}", "walls", walls, "eye",
                     zp_paper_point_json(zp_plan_position(bsp->plan.eye)), "cuts",
                     zp_json_count(bsp->cuts), "order", order, "tree", tree_json(bsp, 0));
}

const zp_exercise_type zp_bsp_exercise_type = {
    .words =
        {"BSP tree",
         "These walls are seen from above. Each arrow shows a wall's front, which is on the right "
         "as you go from its first point to its second. A splitter's line goes on for ever, but "
         "cuts only the walls in its own part of the tree. A wall X that is cut becomes Xf, in "
         "front of the splitter, and Xb, behind it; both keep X's place in the list. A wall that "
         "only touches the line is not cut, and one that lies along it joins the splitter's node.",
         {{"tree",
           "Build the BSP tree. In each part, take as the splitter the wall or piece that comes "
           "first "
           "in the list. Put the front subtree on the left.",
           "each node as Name(front, back), with - for an empty side, as in P(Q(-, Rf), Rb)", NULL},
          {"order", "Walk the tree from the eye, and list the walls and pieces from back to front.",
           "the names, the farthest first", NULL}}},
    .append_givens = append_givens,
    .append_solution = append_solution,
    .json = bsp_json,
    .check = zp_check_bsp,
    .draw_figure = zp_draw_bsp_figure,
    .draw_answer = zp_draw_bsp_answer,
    .figure_height = ZP_PLAN_HEIGHT,
    .answer_heights = {ZP_TREE_HEIGHT, ZP_WALL_ORDER_HEIGHT},
};
