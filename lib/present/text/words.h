/* Putting names and sentences together. */
#ifndef ZP_PRESENT_TEXT_WORDS_H
#define ZP_PRESENT_TEXT_WORDS_H

#include <zpaint/explain.h>

#include "core/base/error.h"

/* The polygons of the face that `polygon` is part of. */
typedef struct zp_parts {
    uint32_t first, count;
} zp_parts;

zp_parts zp_parts_of(const zp_scene *scene, uint32_t polygon);

/* What does not fit is left off. */
void zp_words_add(zp_words *words, const char *format, ...) ZP_PRINTF(2);

zp_words zp_object_words(const zp_scene *scene, uint32_t object);
/* As in: sort key. */
const char *zp_cause_title(zp_cause cause);
/* `depth` with as few digits as tell it from `other`. */
zp_words zp_depth_words(double depth, double other);

#endif
