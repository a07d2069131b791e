/* Finding the wrong pixels of a lesson's picture, and marking them. */
#ifndef ZP_PRESENT_LESSONS_WRONG_PIXELS_H
#define ZP_PRESENT_LESSONS_WRONG_PIXELS_H

#include "present/lessons/slide.h"

/* The lesson owns the spans. */
typedef struct zp_wrong_region {
    const zp_span *spans;
    size_t span_count, pixels;
} zp_wrong_region;

/* Follows a painter piece by piece, to see where one lands on a nearer polygon. */
typedef struct zp_order_checker zp_order_checker;

/* NULL after a failure. */
zp_order_checker *zp_order_checker_create(zp_lesson *lesson, const zp_viewpoint *from);
void zp_order_checker_destroy(zp_order_checker *checker);
/* Paints the list's next piece. Returns the polygon that it wrongly hides most of, or ZP_NONE. */
uint32_t zp_check_next_piece(zp_order_checker *checker);
zp_wrong_region zp_wrong_so_far(const zp_order_checker *checker);

/* The finished picture of the lesson's back end, as `compare` judges it. */
typedef struct zp_judgement {
    zp_wrong_region wrong;
    size_t covered_pixels;
    zp_cause main_cause;
    bool has_one_cause;
} zp_judgement;

zp_judgement zp_judge_picture(zp_lesson *lesson, const zp_viewpoint *from);

/* Over a picture, with a key. The placer's labels then keep off a region that is small. */
void zp_mark_wrong_region(zp_label_placer *placer, const zp_wrong_region *region);

#endif
