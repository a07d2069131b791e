/* A graded picture as HTML, with the evidence, and as JSON. */
#ifndef ZP_PRESENT_GRADE_FEEDBACK_H
#define ZP_PRESENT_GRADE_FEEDBACK_H

#include <jansson.h>
#include <stdio.h>

#include "analysis/grade/grade.h"

/* The picture that `grader` graded last. */
typedef struct zp_graded_picture {
    const char *name;
    const zp_grader *grader;
    const zp_image *picture; /* NULL if it could not be graded */
    const char *problem;     /* why not */
    zp_grade grade;
} zp_graded_picture;

json_t *zp_graded_picture_json(const zp_graded_picture *graded);

/* The start of a page, for sections to follow. */
void zp_write_feedback_head(const char *title, FILE *stream);
/* One <section class="feedback">, which holds no script. */
bool zp_write_feedback(const zp_graded_picture *graded, FILE *stream, zp_error *error);

#endif
