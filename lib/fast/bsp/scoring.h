/* Counting what several splitters would do to a list of fragments, all in one pass. Most of a
 * build's arithmetic is here. */
#ifndef ZP_FAST_BSP_SCORING_H
#define ZP_FAST_BSP_SCORING_H

#include "core/base/simd.h"
#include "fast/bsp/split.h"

enum { ZP_CANDIDATES_AT_ONCE = 8 };

typedef struct zp_side_counts {
    double front, back, on, spanning;
} zp_side_counts;

/* Both arrays have ZP_CANDIDATES_AT_ONCE entries. A fragment that barely touches a splitter may be
 * counted on another side than zp_fast_classify puts it. */
typedef void zp_count_sides_kernel(const zp_fragment_list *list, const zp_splitter *splitters,
                                   zp_side_counts *counts);
ZP_DECLARE_KERNEL(zp_count_sides_kernel, zp_count_sides);

#endif
