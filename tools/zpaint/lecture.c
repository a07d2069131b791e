/* zpaint lecture */
#include "present/lessons/lecture.h"
#include "outputs.h"
#include "slides.h"

static bool run_lecture(const command_options *options, zp_error *error)
{
    if (!check_slide_options(options, error))
        return false;
    const zp_lesson_desc common = {.renderer = options->renderer, .view = options->view};
    const zp_lecture_length length = options->steps.minutes == 50 ? ZP_LECTURE_50 : ZP_LECTURE_90;
    zp_lecture lecture;
    const bool ok = zp_lecture_init(&lecture, length, &common, error) &&
                    save_deck(options, &lecture.deck, error);
    zp_lecture_free(&lecture);
    return ok;
}

const command lecture_command = {
    .name = "lecture",
    .id = FOR_LECTURE,
    .summary = "every lesson, as one deck of slides",
    .description = "Writes a whole lecture on hidden surfaces: each lesson of steps on the demo "
                   "that suits it, with a question for the class after each. A pdf is a deck with "
                   "a bookmark for each part, and html is one page that works offline. A png or "
                   "svg is numbered for each slide.",
    .examples = "zpaint lecture -o lecture.pdf\n"
                "zpaint lecture --minutes 50 -o lecture.html\n",
    .output = REQUIRED,
    .formats = SLIDE_FORMATS | FORMAT(PDF) | FORMAT(HTML),
    .width = ZP_SLIDE_WIDTH,
    .height = ZP_SLIDE_HEIGHT,
    .draws_text = true,
    .run = run_lecture,
};
