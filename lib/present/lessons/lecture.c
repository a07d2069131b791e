#include "present/lessons/lecture.h"

#include "core/demos/demos.h"

static int total_minutes(const zp_lecture *lecture)
{
    int total = 0;
    for (size_t i = 0; i < lecture->part_count; i++)
        total += lecture->parts[i]->minutes[lecture->length];
    return total;
}

static void draw_contents(const zp_slide *slide)
{
    static const zp_column columns[] = {
        {"part", 10, 470, ZP_ALIGN_LEFT}, {"minutes", 490, 90, ZP_ALIGN_RIGHT}, {0}};
    const zp_lecture *lecture = slide->context;
    zp_set_heading(slide, "%zu parts, in %d minutes", lecture->part_count, total_minutes(lecture));
    zp_table table = zp_begin_table(slide, columns, 0, lecture->part_count);
    for (size_t i = 0; i < lecture->part_count; i++) {
        const zp_lecture_part *part = lecture->parts[i];
        const zp_number_text number = zp_count_text(i + 1),
                             minutes = zp_count_text((size_t)part->minutes[lecture->length]);
        zp_add_row(&table, &(zp_row){number.text, .cells = {part->title, minutes.text}});
    }
}

/* Returns where the next one may start. */
static double write_paragraph(const zp_slide *slide, const char *text, double top, bool bold)
{
    enum { MARGIN = 28 };
    const zp_text_style style = {.size = 25, .bold = bold, .max_lines = 7};
    zp_say(slide, "%s", text);
    return top + MARGIN +
           zp_draw_text(slide->cr, text, MARGIN, top + MARGIN, ZP_PANE_WIDTH - 2 * MARGIN, &style);
}

static void draw_question(const zp_slide *slide)
{
    const zp_lecture_part *part = slide->context;
    zp_set_heading(slide, "A question");
    write_paragraph(slide, part->question, 0, true);
}

static void draw_answer(const zp_slide *slide)
{
    const zp_lecture_part *part = slide->context;
    zp_set_heading(slide, "The answer");
    write_paragraph(slide, part->answer, write_paragraph(slide, part->question, 0, true), false);
}

static bool record_part(zp_lecture *lecture, const zp_lecture_part *part, zp_lesson_desc desc,
                        zp_error *error)
{
    const size_t index = lecture->part_count++;
    zp_scene *scene = lecture->scenes[index] = zp_scene_create(error);
    lecture->parts[index] = part;
    desc.topic = part->topic;
    desc.title = zp_text_format(&lecture->texts, "%zu. %s", index + 1, part->title);
    desc.max_steps = part->max_steps[lecture->length];
    desc.view.cull_back = part->cull_back;
    desc.view.naive_transparency = part->naive_transparency;
    if (scene && zp_scene_load_demo(scene, part->demo, 0, 0, error))
        lecture->lessons[index] = zp_lesson_create(scene, &desc, error);
    return lecture->lessons[index] != NULL;
}

static bool add_first_slide(zp_lecture *lecture, zp_error *error)
{
    const zp_slide_content slide = {
        .lesson = lecture->lessons[0],
        .title = lecture->deck.title,
        .part = "what is in front?",
        .subtitle = "",
        .section = "Contents",
        .caption =
            "A scene is a list of polygons in no special order, and each pixel must show the "
            "nearest of them: this lecture is about the ways to find it.",
        .panes = {zp_draw_right_picture, draw_contents},
        .context = lecture,
    };
    return ZP_PUSH(lecture->deck.slides, slide, error);
}

static bool add_part_slides(zp_lecture *lecture, size_t index, zp_error *error)
{
    const zp_lesson *lesson = lecture->lessons[index];
    zp_slide_content slide = {0};
    for (size_t step = 0; step < lesson->steps.count; step++) {
        if (!zp_get_slide_content(lesson, step, &slide, error))
            return false;
        slide.section = slide.subtitle;
        if (!ZP_PUSH(lecture->deck.slides, slide, error))
            return false;
    }
    if (lecture->parts[index]->picture)
        slide.panes[0] = lecture->parts[index]->picture;
    slide.part = "the point";
    slide.caption = lecture->parts[index]->point;
    slide.code = NULL;
    slide.line = 0;
    slide.context = lecture->parts[index];
    slide.panes[1] = draw_question;
    if (!ZP_PUSH(lecture->deck.slides, slide, error))
        return false;
    slide.panes[1] = draw_answer;
    slide.ends_lesson = true;
    return ZP_PUSH(lecture->deck.slides, slide, error);
}

bool zp_lecture_init(zp_lecture *lecture, zp_lecture_length length, const zp_lesson_desc *common,
                     zp_error *error)
{
    *lecture = (zp_lecture){.deck.title = "Hidden surfaces", .length = length};
    for (const zp_lecture_part *part = zp_lecture_parts; part->title; part++)
        if (part->minutes[length] > 0 && !record_part(lecture, part, *common, error))
            return false;
    bool ok = add_first_slide(lecture, error);
    for (size_t i = 0; ok && i < lecture->part_count; i++)
        ok = add_part_slides(lecture, i, error);
    for (size_t i = 0; i < lecture->deck.slides.count; i++) {
        lecture->deck.slides.items[i].number = i + 1;
        lecture->deck.slides.items[i].count = lecture->deck.slides.count;
    }
    return ok && (!lecture->texts.failed || ZP_OUT_OF_MEMORY(error));
}

void zp_lecture_free(zp_lecture *lecture)
{
    for (size_t i = 0; i < lecture->part_count; i++) {
        zp_lesson_destroy(lecture->lessons[i]);
        zp_scene_destroy(lecture->scenes[i]);
    }
    free(lecture->deck.slides.items);
    zp_text_release(&lecture->texts, NULL);
}
