/* What the painter's lesson records. A step's `first` and `end` are places in the sorted list,
 * which is the first viewpoint's; while keys are found, they are places in the file's order. */
#ifndef ZP_PRESENT_LESSONS_PAINTER_LESSON_H
#define ZP_PRESENT_LESSONS_PAINTER_LESSON_H

#include "present/lessons/wrong_pixels.h"

enum {
    ZP_PAINTER_START,
    ZP_PAINTER_KEY,
    ZP_PAINTER_SORT,
    ZP_PAINTER_PAINT,
    ZP_PAINTER_PAINT_WRONGLY, /* the first mistake, not yet marked, for the class to find */
    ZP_PAINTER_MISTAKE,
    ZP_PAINTER_RESULT
};

typedef struct zp_painter_record {
    double *keys;              /* for each polygon */
    zp_index_array file_order; /* of the polygons in the list */
    zp_index_array sorted;

    zp_hidden_polygons overpainted;      /* by the first mistake; none if there is no mistake */
    zp_wrong_region wrong[ZP_MAX_STEPS]; /* after each step */
} zp_painter_record;

static inline const zp_wrong_region *zp_wrong_region_after(const zp_lesson *lesson,
                                                           const zp_step *step)
{
    return &((const zp_painter_record *)lesson->state)->wrong[step - lesson->steps.items];
}

zp_pane_drawer zp_draw_painters_goal, zp_draw_painters_canvas, zp_draw_painters_list;

#endif
