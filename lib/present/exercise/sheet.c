/* One page: a heading, the rules, the figure, and each question with room for its answer. */
#include "present/exercise/paper.h"

enum { MARGIN = (ZP_SHEET_WIDTH - ZP_FIGURE_WIDTH) / 2, GAP = 8, TEXT_SIZE = 10 };

/* Each moves the origin down past what it draws. */
static void draw_paragraph(cairo_t *cr, const char *text)
{
    zp_text_style style = zp_paper_text(TEXT_SIZE, ZP_ALIGN_LEFT);
    style.max_lines = INT16_MAX;
    cairo_translate(cr, 0, GAP + zp_draw_text(cr, text, 0, GAP, ZP_FIGURE_WIDTH, &style));
}

static void draw_heading(cairo_t *cr, const char *title, bool key)
{
    const double name_start = 0.66 * ZP_FIGURE_WIDTH;
    zp_write(cr, title, 0, 0, zp_paper_bold(15, ZP_ALIGN_LEFT));
    if (key) {
        zp_write(cr, "Key", ZP_FIGURE_WIDTH, 0, zp_paper_bold(15, ZP_ALIGN_RIGHT));
    } else {
        zp_write(cr, "Name", name_start - 4, 2, zp_paper_text(TEXT_SIZE, ZP_ALIGN_RIGHT));
        zp_stroke_line(cr, (zp_vec2){name_start, 7}, (zp_vec2){ZP_FIGURE_WIDTH, 7}, 0.5, 0,
                       ZP_PENCIL);
    }
    cairo_translate(cr, 0, GAP);
}

double zp_exercise_figure_height(zp_exercise_kind kind)
{
    return zp_type_of_exercise(kind)->figure_height;
}

bool zp_draw_exercise_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_error *error)
{
    zp_text_arena texts = {0};
    zp_type_of_exercise(exercise->kind)->draw_figure(cr, exercise, key, &texts);
    return zp_text_release(&texts, error) && zp_cairo_check(cr, error);
}

bool zp_draw_exercise_sheet(cairo_t *cr, const zp_exercise *exercise, bool key, zp_error *error)
{
    const zp_exercise_type *type = zp_type_of_exercise(exercise->kind);
    const zp_question *questions = type->words.questions;
    zp_text_arena texts = {0};
    cairo_save(cr);
    zp_fill_area(cr, (zp_area){0, 0, ZP_SHEET_WIDTH, ZP_SHEET_HEIGHT}, ZP_THEME_PAPER);
    cairo_translate(cr, MARGIN, MARGIN);
    draw_heading(cr, zp_text_format(&texts, "%s, no. %u", type->words.title, exercise->seed), key);
    draw_paragraph(cr, type->words.rules);
    cairo_translate(cr, 0, GAP);
    type->draw_figure(cr, exercise, key, &texts);
    cairo_translate(cr, 0, type->figure_height);
    for (size_t i = 0; questions[i].label; i++) {
        draw_paragraph(cr, zp_text_format(&texts, "%zu. %s", i + 1, questions[i].text));
        type->draw_answer(cr, exercise, i, key, &texts);
        cairo_translate(cr, 0, type->answer_heights[i]);
    }
    cairo_restore(cr);
    return zp_text_release(&texts, error) && zp_cairo_check(cr, error);
}
