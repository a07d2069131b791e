/* The results of a class. `rows` is an array of what zp_graded_picture_json gives. */
#ifndef ZPAINT_GRADE_CLASS_RESULTS_H
#define ZPAINT_GRADE_CLASS_RESULTS_H

#include <jansson.h>
#include <stdio.h>

void print_class_table(const char *title, const json_t *rows);
void write_class_csv(const json_t *rows, FILE *stream);
void write_class_html(const json_t *rows, FILE *stream);

#endif
