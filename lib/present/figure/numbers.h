/* Numbers on a scale. */
#ifndef ZP_PRESENT_FIGURE_NUMBERS_H
#define ZP_PRESENT_FIGURE_NUMBERS_H

#include <zpaint/figure.h>

/* With just the digits that tell apart ticks which are `step` from each other. */
zp_number_text zp_tick_text(double value, double step);

#endif
