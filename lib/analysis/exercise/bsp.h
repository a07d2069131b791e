/* The BSP tree of a floor plan, in exact arithmetic, with the names that a student would write. */
#ifndef ZP_ANALYSIS_EXERCISE_BSP_H
#define ZP_ANALYSIS_EXERCISE_BSP_H

#include "analysis/exercise/plan.h"

/* Each wall is cut at most once by each other, whichever splitters are chosen. */
enum { ZP_MAX_WALL_PIECES = ZP_MAX_WALLS * ZP_MAX_WALLS };

/* How far along a wall, from 0 to 1. The denominator is positive. */
typedef struct zp_fraction {
    int64_t numerator, denominator;
} zp_fraction;

typedef struct zp_wall_piece {
    char name[ZP_MAX_WALL_NAME + ZP_MAX_WALLS];
    size_t wall;
    zp_fraction start, end;
} zp_wall_piece;

/* At most one piece of each wall lies in a cell of the tree. They are in the order of the walls. */
typedef struct zp_piece_list {
    zp_wall_piece items[ZP_MAX_WALLS];
    size_t count;
} zp_piece_list;

zp_piece_list zp_whole_walls(const zp_plan *plan);
zp_vec2 zp_point_along(const zp_wall *wall, zp_fraction fraction);

typedef struct zp_partition {
    zp_piece_list on; /* the splitter, and then the others on its line */
    zp_piece_list front, back;
    size_t cuts;
} zp_partition;

/* A piece that is cut adds f and b to its name. One that only touches the line is not cut. */
void zp_partition_cell(const zp_plan *plan, const zp_piece_list *cell, size_t splitter,
                       zp_partition *parts);

/* Is some length of `far` behind `near`, seen from the plan's eye? */
bool zp_piece_hides(const zp_plan *plan, const zp_wall_piece *near, const zp_wall_piece *far);

enum { ZP_EMPTY_CELL = -1 };

typedef struct zp_plan_node {
    size_t first_piece, piece_count;
    int front, back; /* nodes, or ZP_EMPTY_CELL */
} zp_plan_node;

typedef struct zp_bsp_exercise {
    zp_plan plan;
    zp_plan_node nodes[ZP_MAX_WALL_PIECES]; /* the root first */
    zp_wall_piece pieces[ZP_MAX_WALL_PIECES];
    size_t order[ZP_MAX_WALL_PIECES]; /* of the pieces, from back to front */
    size_t node_count, piece_count, cuts;
} zp_bsp_exercise;

/* Fills in all but the plan. Each cell's splitter is the first piece in it. */
void zp_solve_bsp(zp_bsp_exercise *bsp);

#endif
