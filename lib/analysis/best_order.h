/* The best order depends on the picture that it is found for. */
#ifndef ZP_ANALYSIS_BEST_ORDER_H
#define ZP_ANALYSIS_BEST_ORDER_H

#include "backends/renderer.h"

/* A renderer that draws a part of `whole` as `renderer` draws it there. It borrows both, and is not
 * to be destroyed. */
zp_renderer zp_renderer_for_detail(const zp_renderer *renderer, const zp_view_desc *whole);

#endif
