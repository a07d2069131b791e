/* Two polygons that are about parallel: whether one is over the other, and how far above it. */
#ifndef ZP_CORE_SCENE_TIES_OVERLAP_H
#define ZP_CORE_SCENE_TIES_OVERLAP_H

#include "core/scene/scene.h"

/* To overlap by no more than `margin` is only to touch, unless that is much of either. With a
 * negative margin, to come that close is to overlap. */
bool zp_polygons_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double margin);

/* The largest distance between their planes where they overlap, or come within `reach`. Once that
 * is known to be within `enough`, any value up to `enough` may be returned. */
double zp_gap_over_overlap(const zp_scene *scene, uint32_t polygon, uint32_t other, double reach,
                           double enough);

#endif
