/* An exercise for people: its words, its sheet and key, and the checking of a typed answer. */
#ifndef ZP_PRESENT_EXERCISE_EXERCISE_H
#define ZP_PRESENT_EXERCISE_EXERCISE_H

#include <jansson.h>

#include <zpaint/context.h>

#include "analysis/exercise/exercise.h"
#include "core/base/text.h"

enum { ZP_MAX_QUESTIONS = 3 };

typedef struct zp_question {
    const char *label; /* that starts its part of a typed answer; NULL past the last */
    const char *text;
    const char *form;         /* how to type it */
    const char *other_labels; /* with blanks between them, or NULL */
} zp_question;

typedef struct zp_exercise_words {
    const char *title, *rules;
    zp_question questions[ZP_MAX_QUESTIONS + 1];
} zp_exercise_words;

const zp_exercise_words *zp_words_for_exercise(zp_exercise_kind kind);

/* Each appends lines of plain text. The givens are what the figure shows. The key is an answer that
 * zp_check_answer accepts. */
void zp_append_givens(const zp_exercise *exercise, zp_string *text);
void zp_append_exercise_text(const zp_exercise *exercise, bool key, zp_string *text);

/* The exercise and its solution. */
json_t *zp_exercise_json(const zp_exercise *exercise);

typedef struct zp_answer_verdict {
    bool right;         /* as far as it goes */
    char message[1024]; /* the first mistake, or what is right and what is not answered */
} zp_answer_verdict;

/* Fails only for want of memory. */
bool zp_check_answer(const zp_exercise *exercise, const char *answer, zp_answer_verdict *verdict,
                     zp_error *error);

/* In points. What is drawn on an A4 page also fits on US Letter. */
enum { ZP_SHEET_WIDTH = 595, ZP_SHEET_HEIGHT = 842, ZP_FIGURE_WIDTH = 505 };
double zp_exercise_figure_height(zp_exercise_kind kind);

/* In black, white and greys. A key is the same sheet, filled in. */
bool zp_draw_exercise_sheet(cairo_t *cr, const zp_exercise *exercise, bool key, zp_error *error);
bool zp_draw_exercise_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_error *error);

#endif
