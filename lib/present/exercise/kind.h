/* What each kind of exercise supplies, and what they share. */
#ifndef ZP_PRESENT_EXERCISE_KIND_H
#define ZP_PRESENT_EXERCISE_KIND_H

#include "present/exercise/answer.h"
#include "present/exercise/exercise.h"
#include "present/text/numbers.h"

typedef struct zp_exercise_type {
    zp_exercise_words words;
    void (*append_givens)(const zp_exercise *exercise, zp_string *text);
    void (*append_solution)(const zp_exercise *exercise, size_t question, zp_string *text);
    json_t *(*json)(const zp_exercise *exercise);
    /* `parts` has the text for each question, or NULL. False at the first mistake. A
     * right answer may leave a remark as the message. */
    bool (*check)(const zp_exercise *exercise, const char *const *parts,
                  zp_answer_verdict *verdict);

    /* These draw from the origin. The room for each is given in points. */
    void (*draw_figure)(cairo_t *cr, const zp_exercise *exercise, bool key, zp_text_arena *texts);
    void (*draw_answer)(cairo_t *cr, const zp_exercise *exercise, size_t question, bool key,
                        zp_text_arena *texts);
    double figure_height, answer_heights[ZP_MAX_QUESTIONS];
} zp_exercise_type;

extern const zp_exercise_type zp_bsp_exercise_type, zp_painter_exercise_type,
    zp_zbuffer_exercise_type;
const zp_exercise_type *zp_type_of_exercise(zp_exercise_kind kind);

/* Moves it into the arena. */
const char *zp_text_of_string(zp_text_arena *texts, zp_string *string);
/* The solution to one question, as it would be typed. */
const char *zp_solution_text(zp_text_arena *texts, const zp_exercise *exercise, size_t question);

void zp_set_verdict_message(zp_answer_verdict *verdict, const char *format, ...) ZP_PRINTF(2);
/* Sets the message, and is false. */
#define ZP_MISTAKE(...) (zp_set_verdict_message(__VA_ARGS__), false)

/* With at most three decimals. */
zp_number_text zp_paper_number(double value);
/* "z = 3 + x - 2y" */
void zp_append_formula(zp_half_plane depth, zp_string *text);
/* Whole if it is; a point is an array. */
json_t *zp_paper_number_json(double value);
json_t *zp_paper_point_json(zp_vec2 point);
json_t *zp_face_name_json(size_t face);
/* Each has a name and its vertices. */
json_t *zp_paper_faces_json(const zp_paper_faces *faces);

#endif
