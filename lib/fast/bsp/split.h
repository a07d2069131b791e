/* Classifying and splitting a fragment, with as little arithmetic and memory as will do. */
#ifndef ZP_FAST_BSP_SPLIT_H
#define ZP_FAST_BSP_SPLIT_H

#include "fast/bsp/job.h"

static inline zp_side zp_fast_classify(const zp_fragment *fragment, const zp_splitter *splitter)
{
    if (fragment == splitter->fragment)
        return ZP_COPLANAR;
    const zp_thick_plane plane = zp_thick_plane_for(splitter, fragment);
    return (zp_side)((plane.highest > plane.thickness) * ZP_FRONT |
                     (plane.lowest < -plane.thickness) * ZP_BACK);
}

/* `fragment` must span `splitter`, and is freed. */
bool zp_fast_split(zp_bsp_worker *worker, zp_fragment *fragment, const zp_splitter *splitter,
                   zp_fragment **front, zp_fragment **back);

#endif
