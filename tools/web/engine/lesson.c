/* A lesson on the scene and the view that are shown, a slide at a time. */
#include "present/lessons/lesson.h"
#include "calls.h"
#include "present/lessons/publish.h"
#include "text.h"

static zp_lesson *lesson;

void close_lesson(void)
{
    zp_lesson_destroy(lesson);
    lesson = NULL;
}

/* Returns how many steps it has. */
json_t *open_lesson(json_t *arguments, zp_error *error)
{
    const viewer *shown = open_viewer(error);
    if (!shown)
        return NULL;
    zp_lesson_desc desc = {.renderer = shown->options->renderer,
                           .view = shown->settings.style,
                           .topic = json_string_value(json_object_get(arguments, "topic"))};
    desc.view.camera = viewer_view(shown).camera;
    desc.view.rotate = (zp_vec3){0, 0, 0};
    close_lesson();
    lesson = zp_lesson_create(shown->live.scene, &desc, error);
    return lesson ? zp_json_count(zp_lesson_step_count(lesson)) : NULL;
}

json_t *lesson_slide(json_t *arguments, zp_error *error)
{
    const double step = json_number_value(json_object_get(arguments, "step"));
    if (lesson && step >= 0 && step < (double)zp_lesson_step_count(lesson))
        return zp_describe_slide(lesson, (size_t)step, error);
    zp_error_set(error, ZP_ERROR_ARGUMENT, "the lesson has no step %g", step + 1);
    return NULL;
}
