/* Finding the wrong pixels of a lesson's picture, and marking them. */
#ifndef ZP_PRESENT_LESSONS_WRONG_PIXELS_H
#define ZP_PRESENT_LESSONS_WRONG_PIXELS_H

#include "present/lessons/slide.h"

/* The lesson owns the spans. */
typedef struct zp_wrong_region {
    const zp_span *spans;
    size_t span_count, pixels;
} zp_wrong_region;

/* The finished picture of the lesson's back end, as `compare` judges it. */
typedef struct zp_judgement {
    zp_wrong_region wrong;
    const uint32_t *rightly_shown; /* for each pixel, its polygon if that is right; or ZP_NONE */
    size_t covered_pixels;
    zp_cause main_cause; /* only if it was asked for */
    bool has_one_cause;
} zp_judgement;

zp_judgement zp_judge_picture(zp_lesson *lesson, const zp_viewpoint *from, bool find_causes);

/* Follows a painter piece by piece, to see where one lands on a nearer polygon. */
typedef struct zp_order_checker zp_order_checker;

/* It excuses what the `finished` picture was excused, such as the rounding of edges, so that its
 * count ends where that one is. NULL if this fails, or the lesson has failed already. */
zp_order_checker *zp_order_checker_create(zp_lesson *lesson, const zp_viewpoint *from,
                                          const zp_judgement *finished);
void zp_order_checker_destroy(zp_order_checker *checker);
/* Paints the list's next piece. True if it hides something nearer. */
bool zp_check_next_piece(zp_order_checker *checker);
zp_wrong_region zp_wrong_so_far(const zp_order_checker *checker);

/* The polygons that are wrongly hidden, in file order. The lesson owns them. */
typedef struct zp_hidden_polygons {
    const uint32_t *polygons;
    size_t count;
    uint32_t most; /* the one that loses most pixels */
} zp_hidden_polygons;

zp_hidden_polygons zp_hidden_so_far(const zp_order_checker *checker);

/* Over a picture, with a key. The placer's labels then keep off a region that is small. */
void zp_mark_wrong_region(zp_label_placer *placer, const zp_wrong_region *region);

#endif
