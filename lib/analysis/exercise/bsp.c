#include "analysis/exercise/bsp.h"

#include <stdlib.h>
#include <string.h>

#include "core/base/clipping.h"

__extension__ typedef __int128 wide_integer;

zp_piece_list zp_whole_walls(const zp_plan *plan)
{
    zp_piece_list list = {.count = plan->count};
    for (size_t i = 0; i < plan->count; i++) {
        list.items[i] = (zp_wall_piece){.wall = i, .start = {0, 1}, .end = {1, 1}};
        memcpy(list.items[i].name, plan->walls[i].name, sizeof plan->walls[i].name);
    }
    return list;
}

zp_vec2 zp_point_along(const zp_wall *wall, zp_fraction fraction)
{
    const double numerator = (double)fraction.numerator, denominator = (double)fraction.denominator;
    const zp_plan_point from = wall->from, to = wall->to;
    return (zp_vec2){
        ((double)from.x + (double)(to.x - from.x) * numerator / denominator) / ZP_PLAN_UNIT,
        ((double)from.y + (double)(to.y - from.y) * numerator / denominator) / ZP_PLAN_UNIT};
}

/* The sign, part of the way along a wall, of what is `at_from` and `at_to` at its ends. */
static int sign_at(int64_t at_from, int64_t at_to, zp_fraction fraction)
{
    const wide_integer value = (wide_integer)at_from * fraction.denominator +
                               (wide_integer)(at_to - at_from) * fraction.numerator;
    return (value > 0) - (value < 0);
}

static void add_piece(zp_piece_list *list, zp_wall_piece piece, char suffix)
{
    piece.name[strlen(piece.name)] = suffix;
    list->items[list->count++] = piece;
}

void zp_partition_cell(const zp_plan *plan, const zp_piece_list *cell, size_t splitter,
                       zp_partition *parts)
{
    const zp_wall *line = &plan->walls[cell->items[splitter].wall];
    parts->on.count = parts->front.count = parts->back.count = parts->cuts = 0;
    add_piece(&parts->on, cell->items[splitter], '\0');
    for (size_t i = 0; i < cell->count; i++) {
        zp_wall_piece first = cell->items[i], second = first;
        const int64_t at_from = zp_wall_side(line, plan->walls[first.wall].from);
        const int64_t at_to = zp_wall_side(line, plan->walls[first.wall].to);
        const int start = sign_at(at_from, at_to, first.start),
                  end = sign_at(at_from, at_to, first.end);
        if (start * end < 0) {
            first.end = second.start = (zp_fraction){llabs(at_from), llabs(at_from - at_to)};
            add_piece(&parts->front, start > 0 ? first : second, 'f');
            add_piece(&parts->back, start > 0 ? second : first, 'b');
            parts->cuts++;
        } else if (start + end != 0) {
            add_piece(start + end > 0 ? &parts->front : &parts->back, first, '\0');
        } else if (i != splitter) {
            add_piece(&parts->on, first, '\0');
        }
    }
}

bool zp_piece_hides(const zp_plan *plan, const zp_wall_piece *near, const zp_wall_piece *far)
{
    const zp_wall *wall = &plan->walls[near->wall], *other = &plan->walls[far->wall];
    const int64_t eye_side = zp_wall_side(wall, plan->eye);
    const bool in_line = zp_wall_side(wall, other->from) == 0 && zp_wall_side(wall, other->to) == 0;
    if (eye_side == 0 || zp_wall_side(other, plan->eye) == 0 || in_line)
        return false;

    /* The shadow is the eye's triangle with the piece, carried on beyond the piece. */
    const zp_vec2 eye = zp_plan_position(plan->eye);
    const zp_vec2 start = zp_point_along(wall, near->start), end = zp_point_along(wall, near->end);
    const zp_vec2 from = zp_point_along(other, far->start), to = zp_point_along(other, far->end);
    const zp_vec2 borders[3][2] = {{start, end}, {start, eye}, {eye, end}};
    const double sign = eye_side > 0 ? 1 : -1;
    zp_interval shadowed = {0, 1};
    for (int i = 0; i < 3; i++)
        zp_interval_keep_positive(&shadowed,
                                  sign * zp_twice_area(borders[i][0], borders[i][1], from),
                                  sign * zp_twice_area(borders[i][0], borders[i][1], to));
    return shadowed.end - shadowed.start > 1e-9;
}

static int build(zp_bsp_exercise *bsp, const zp_piece_list *cell)
{
    if (cell->count == 0)
        return ZP_EMPTY_CELL;
    zp_partition parts;
    zp_partition_cell(&bsp->plan, cell, 0, &parts);
    bsp->cuts += parts.cuts;

    zp_plan_node *node = &bsp->nodes[bsp->node_count++];
    *node = (zp_plan_node){.first_piece = bsp->piece_count, .piece_count = parts.on.count};
    for (size_t i = 0; i < parts.on.count; i++)
        bsp->pieces[bsp->piece_count++] = parts.on.items[i];
    node->front = build(bsp, &parts.front);
    node->back = build(bsp, &parts.back);
    return (int)(node - bsp->nodes);
}

static size_t *list_back_to_front(const zp_bsp_exercise *bsp, int index, size_t *order)
{
    if (index == ZP_EMPTY_CELL)
        return order;
    const zp_plan_node *node = &bsp->nodes[index];
    const zp_wall *wall = &bsp->plan.walls[bsp->pieces[node->first_piece].wall];
    const bool eye_in_front = zp_wall_side(wall, bsp->plan.eye) > 0;
    order = list_back_to_front(bsp, eye_in_front ? node->back : node->front, order);
    for (size_t i = 0; i < node->piece_count; i++)
        *order++ = node->first_piece + i;
    return list_back_to_front(bsp, eye_in_front ? node->front : node->back, order);
}

void zp_solve_bsp(zp_bsp_exercise *bsp)
{
    bsp->node_count = bsp->piece_count = bsp->cuts = 0;
    const zp_piece_list walls = zp_whole_walls(&bsp->plan);
    list_back_to_front(bsp, build(bsp, &walls), bsp->order);
}
