/* What the z-buffer's lesson records. Its second viewpoint is a grid of a few large pixels, where a
 * step's `first` and `end` count tests. At full size they are places in the list. */
#ifndef ZP_PRESENT_LESSONS_ZBUFFER_LESSON_H
#define ZP_PRESENT_LESSONS_ZBUFFER_LESSON_H

#include "present/lessons/slide.h"

enum { ZP_GRID_COLUMNS = 14, ZP_GRID_ROWS = 10, ZP_GRID_CELLS = ZP_GRID_COLUMNS * ZP_GRID_ROWS };

enum {
    ZP_GRID_CLEAR,
    ZP_GRID_TEST,
    ZP_GRID_WRITE,
    ZP_ZBUFFER_DRAW,
    ZP_ZBUFFER_RESULT,
    ZP_NAIVE_RESULT, /* beside the right picture */
};

typedef struct zp_depth_test {
    uint32_t polygon;
    uint16_t cell;
    bool passed;
    double depth; /* grows away from the eye: the distance, or with few bits the level */
} zp_depth_test;

typedef struct zp_test_tally {
    size_t passed, failed;
} zp_test_tally;

typedef struct zp_zbuffer_record {
    ZP_ARRAY(zp_depth_test) tests; /* on the grid */
    zp_test_tally *tallies;        /* at full size, for each place in the list */
    double nearest, farthest;      /* of all the depths tested */
    double nearest_distance, farthest_distance;
    const char *code[ZP_MAX_CODE_LINES];
} zp_zbuffer_record;

/* A cell of the grid's depth buffer during a step. */
typedef struct zp_grid_cell {
    const zp_depth_test *before, *after; /* the tests that left their depth there, or NULL */
    const zp_depth_test *tried;          /* the nearest of the step's, or NULL */
} zp_grid_cell;

void zp_read_grid(const zp_lesson *lesson, const zp_step *step, zp_grid_cell cells[ZP_GRID_CELLS]);

/* A longer whole number would not fit in a cell. */
static inline bool zp_shows_levels(const zp_view *view)
{
    return view->desc.depth_bits > 0 && view->desc.depth_bits <= 16;
}

zp_pane_drawer zp_draw_color_grid, zp_draw_depth_grid, zp_draw_color_buffer, zp_draw_depth_buffer;

#endif
