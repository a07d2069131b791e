/* What the painter's lesson records. A step's `first` and `end` are places in the sorted list,
 * which is the first viewpoint's; while keys are found, they are places in the file's order. */
#ifndef ZP_PRESENT_LESSONS_PAINTER_LESSON_H
#define ZP_PRESENT_LESSONS_PAINTER_LESSON_H

#include "present/lessons/slide.h"

enum {
    ZP_PAINTER_START,
    ZP_PAINTER_KEY,
    ZP_PAINTER_SORT,
    ZP_PAINTER_PAINT,
    ZP_PAINTER_MISTAKE,
    ZP_PAINTER_RESULT
};

/* The pixels that are wrong after a step. */
typedef struct zp_wrong_region {
    size_t first_span, span_count;
    size_t pixels;
} zp_wrong_region;

typedef struct zp_painter_record {
    double *keys;              /* for each polygon */
    zp_index_array file_order; /* of the polygons in the list */
    zp_index_array sorted;

    size_t mistake; /* the first place in the list that covers something nearer; or ZP_EVERYTHING */
    uint32_t overpainted; /* the polygon that it covers most wrongly */
    ZP_ARRAY(zp_span) wrong_spans;
    zp_wrong_region region[ZP_MAX_STEPS]; /* for each step */
} zp_painter_record;

static inline const zp_wrong_region *zp_wrong_region_after(const zp_lesson *lesson,
                                                           const zp_step *step)
{
    return &((const zp_painter_record *)lesson->state)->region[step - lesson->steps.items];
}

void zp_draw_painter_step(const zp_slide *slide);

#endif
