/* What to tell a student about a graded picture. */
#ifndef ZP_PRESENT_GRADE_WORDS_H
#define ZP_PRESENT_GRADE_WORDS_H

#include "analysis/grade/grade.h"

typedef struct zp_bug_words {
    const char *name;  /* as in JSON: no_depth_test */
    const char *title; /* starts in lower case */
    const char *symptom, *advice;
} zp_bug_words;

const zp_bug_words *zp_words_for_bug(zp_bug bug);

#endif
