/* What the plan and the see-through view both need: the build's state at a step, and its cells. */
#ifndef ZP_PRESENT_LESSONS_BSP_CELLS_H
#define ZP_PRESENT_LESSONS_BSP_CELLS_H

#include "present/lessons/bsp/lesson.h"

/* Whether the piece has been made, and not yet cut, at the slide's step. */
bool zp_piece_exists(const zp_slide *slide, uint32_t name);
/* Whether it is in the cell that is being divided. With no such cell, all are. */
bool zp_piece_is_in_cell(const zp_slide *slide, uint32_t name);
/* Its name, in the colour of its side once that is known. */
zp_boxed_label zp_piece_label(const zp_slide *slide, uint32_t name);

/* A convex polygon in space. There is room for a square cut by a box and by every shown node's
 * plane. */
typedef struct zp_section {
    zp_vec3 corners[ZP_MAX_SHOWN_NODES + 12];
    size_t count;
} zp_section;

/* A square in `plane`, around the point nearest to `center`. */
zp_section zp_square_in(const zp_plane *plane, zp_vec3 center, double reach);
void zp_keep_side(zp_section *section, const zp_plane *plane, zp_side side);
/* Keeps what lies in the shown node's cell. */
void zp_keep_cell(zp_section *section, const zp_lesson *lesson, const zp_shown_node *shown);

static inline const zp_plane *zp_splitting_plane(const zp_lesson *lesson,
                                                 const zp_shown_node *shown)
{
    return &lesson->tree->nodes.items[shown->node].plane;
}

#endif
