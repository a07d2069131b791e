/* Putting names and sentences together. */
#ifndef ZP_PRESENT_TEXT_WORDS_H
#define ZP_PRESENT_TEXT_WORDS_H

#include <zpaint/explain.h>

#include "core/base/text.h"
#include "core/scene/ranges.h"
#include "present/text/numbers.h"

/* The polygons of the face that `polygon` is part of. */
zp_range zp_parts_of(const zp_scene *scene, uint32_t polygon);

/* As in: sort key. */
const char *zp_cause_title(zp_cause cause);
/* The title, a colon and the meaning. */
const char *zp_cause_definition(zp_cause cause);

/* "1 run" or "1,200 runs" */
const char *zp_counted(zp_text_arena *texts, size_t count, const char *noun);

/* An object's name ends in an ellipsis past `name_limit` bytes. The short limit is for where room
 * is fixed and the rest of the sentence must stay in sight. */
#define ZP_WHOLE_NAME SIZE_MAX
#define ZP_SHORT_NAME 60

/* As in: face 3 of "roof" (line 41). ZP_NONE is "the background". */
const char *zp_polygon_name(zp_text_arena *texts, const zp_scene *scene, uint32_t polygon,
                            size_t name_limit);
const char *zp_object_name(zp_text_arena *texts, const zp_scene *scene, uint32_t object,
                           size_t name_limit);

typedef struct zp_sentences {
    const char *what, *why, *fix;
} zp_sentences;

zp_sentences zp_finding_sentences(zp_text_arena *texts, const zp_explanation *explanation,
                                  const zp_finding *finding, size_t name_limit);

/* "textbook" or "tuned": the word that goes with every time that is shown. */
static inline const char *zp_version_name(bool textbook)
{
    return textbook ? "textbook" : "tuned";
}

#endif
