/* Numbers as text. */
#ifndef ZP_PRESENT_TEXT_NUMBERS_H
#define ZP_PRESENT_TEXT_NUMBERS_H

#include <zpaint/base.h>

/* A number as people read it. Use it in place: printf("%s", zp_count_text(n).text). */
typedef struct zp_number_text {
    char text[32];
} zp_number_text;

zp_number_text zp_count_text(size_t count);              /* 12,345 */
zp_number_text zp_share_text(size_t part, size_t whole); /* 4.2%; 0% and 100% only if exact */
zp_number_text zp_time_text(double milliseconds);        /* 0.42 ms, 1.3 s */

/* With just the digits that tell apart ticks which are `step` from each other. */
zp_number_text zp_tick_text(double value, double step);
/* With as few digits as tell it from `other`. */
zp_number_text zp_distinct_text(double value, double other);

#endif
