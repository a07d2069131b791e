/* Choosing the plane by which a node divides its fragments. Any choice gives a right order; a good
 * one gives few cuts and a shallow tree. */
#ifndef ZP_FAST_BSP_SPLITTER_H
#define ZP_FAST_BSP_SPLITTER_H

#include "fast/bsp/list.h"

/* `list` is not empty. Each side of the splitter gets fewer fragments than `list` has, so the build
 * ends. The choice depends on the list alone. */
zp_bsp_splitter zp_bsp_choose_splitter(const zp_bsp_job *job, const zp_bsp_list *list);

#endif
