/* Reading an answer as a student types it. */
#ifndef ZP_PRESENT_EXERCISE_ANSWER_H
#define ZP_PRESENT_EXERCISE_ANSWER_H

#include <stdio.h>

#include "core/load/text/text.h"
#include "present/exercise/exercise.h"

/* Cuts `text` up at the labels of the questions, and gives each its part, or NULL. Comments go, and
 * typeset dashes and arrows become plain. */
void zp_split_answer(char *text, const zp_question *questions, const char **parts);

/* Each first skips blanks and line ends, and then moves `at` past what it takes. */
bool zp_answer_has(const char **at, const char *any_of);
/* It is empty if no name comes next. */
zp_word zp_answer_name(const char **at);
bool zp_answer_number(const char **at, double *number);

/* Skips to the next name, or with `numbers` to the next name or number. False at the end. */
bool zp_answer_continues(const char **at, bool numbers);

/* The face that a word names, or `count` if there is none. */
size_t zp_face_named(zp_word word, size_t count);

/* A number that is worked out by hand is right if it rounds to the same tenth. */
#define ZP_ANSWER_TOLERANCE 0.051

#endif
