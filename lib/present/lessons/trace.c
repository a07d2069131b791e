/* A lesson as an answer key. */
#include "present/lessons/publish.h"

enum { TRACE_VERSION = 1 };

static json_t *describe_code(const zp_lesson *lesson)
{
    json_t *parts = json_object();
    for (size_t i = 0; i < lesson->steps.count; i++) {
        const zp_step *step = &lesson->steps.items[i];
        const char *title = zp_step_action(lesson, step)->part->title;
        if (!json_object_get(parts, title))
            parts = zp_json_set(parts, title, zp_describe_code(zp_step_code(lesson, step)));
    }
    return parts;
}

static json_t *describe_lesson(const zp_lesson *lesson)
{
    return json_pack("{si ss ss so so}", "version", TRACE_VERSION, "lesson", lesson->type->name,
                     "title", lesson->type->title, "scene", zp_json_string(lesson->desc.title),
                     "pseudocode", describe_code(lesson));
}

static json_t *describe_step(const zp_lesson *lesson, size_t index)
{
    const zp_step *step = &lesson->steps.items[index];
    const zp_action *action = zp_step_action(lesson, step);
    return json_pack("{sI ss ss ss si sb}", "step", (json_int_t)index + 1, "part",
                     action->part->title, "action", action->name, "caption", step->caption, "line",
                     action->line, "mistake", action->is_mistake);
}

static json_t *describe_polygons(const zp_lesson *lesson)
{
    json_t *names = json_array();
    for (uint32_t i = 0; i < lesson->scene->polygons.count && i < ZP_MAX_LISTED; i++) {
        zp_text_arena texts = {0};
        const char *name = zp_polygon_name(&texts, lesson->scene, i, ZP_WHOLE_NAME);
        names = zp_json_append(names, json_pack("{sI so}", "polygon", i + 1LL, "name",
                                                texts.failed ? NULL : zp_json_string(name)));
        zp_text_release(&texts, NULL);
    }
    return names;
}

char *zp_lesson_trace(const zp_lesson *lesson, zp_error *error)
{
    if (!ZP_GIVEN(lesson, error))
        return NULL;
    json_t *steps = json_array();
    for (size_t i = 0; i < lesson->steps.count; i++)
        steps = zp_json_append(
            steps, zp_json_join(describe_step(lesson, i),
                                lesson->type->describe(lesson, &lesson->steps.items[i])));
    json_t *trace = zp_json_join(describe_lesson(lesson),
                                 json_pack("{sI so so}", "polygon_count",
                                           (json_int_t)lesson->scene->polygons.count, "polygons",
                                           describe_polygons(lesson), "steps", steps));
    char *text = zp_json_text(trace, JSON_COMPACT, error);
    json_decref(trace);
    return text;
}
