/* The parts of zp_bsp_exercise_type. */
#ifndef ZP_PRESENT_EXERCISE_BSP_BSP_H
#define ZP_PRESENT_EXERCISE_BSP_BSP_H

#include "present/exercise/kind.h"

enum { ZP_TREE_QUESTION, ZP_WALL_ORDER_QUESTION };
enum { ZP_PLAN_HEIGHT = 290, ZP_TREE_HEIGHT = 215, ZP_WALL_ORDER_HEIGHT = 46 };

/* "A", or "A+C" if C lies on A's line. */
void zp_append_node_name(const zp_bsp_exercise *bsp, const zp_plan_node *node, zp_string *text);

bool zp_check_bsp(const zp_exercise *exercise, const char *const *parts,
                  zp_answer_verdict *verdict);
void zp_draw_bsp_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_text_arena *texts);
void zp_draw_bsp_answer(cairo_t *cr, const zp_exercise *exercise, size_t question, bool key,
                        zp_text_arena *texts);

#endif
