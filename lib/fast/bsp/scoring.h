/* Counting what several splitters would do to a list of fragments, all in one pass. Most of a
 * build's arithmetic is here. */
#ifndef ZP_FAST_BSP_SCORING_H
#define ZP_FAST_BSP_SCORING_H

#include "fast/bsp/list.h"

enum { ZP_BSP_SURVEY_WIDTH = 8 };

typedef struct zp_bsp_tally {
    double front, back, on, spanning;
} zp_bsp_tally;

/* Both arrays have ZP_BSP_SURVEY_WIDTH entries. A fragment that barely touches a splitter may be
 * counted on another side than zp_bsp_classify puts it. */
void zp_bsp_survey(const zp_bsp_job *job, const zp_bsp_list *list, const zp_bsp_splitter *splitters,
                   zp_bsp_tally *tallies);

#endif
