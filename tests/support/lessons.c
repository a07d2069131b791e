#include "support/lessons.h"

#include <string.h>

#include "present/lessons/publish.h"

size_t lesson_count(void)
{
    size_t count = 0;
    while (zp_lesson_types[count])
        count++;
    return count;
}

const char *lesson_name(size_t index)
{
    const size_t count = lesson_count();
    return count > 0 ? zp_lesson_types[index % count]->name : NULL;
}

zp_lesson *lesson_on(const zp_scene *scene, const char *name, zp_lesson_desc desc)
{
    zp_error error;
    desc.topic = name;
    zp_lesson *lesson = zp_lesson_create(scene, &desc, &error);
    assert_ok(lesson, error);
    return lesson;
}

json_t *steps_of(const zp_lesson *lesson)
{
    zp_error error;
    char *text = zp_lesson_trace(lesson, &error);
    assert_ok(text, error);
    json_t *trace = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
    json_t *steps = json_incref(json_object_get(trace, "steps"));
    assert_int_equal(json_array_size(steps), zp_lesson_step_count(lesson));
    json_decref(trace);
    free(text);
    return steps;
}

json_t *slide_data(const zp_lesson *lesson, const json_t *step)
{
    zp_error error;
    json_t *slide = zp_describe_slide(lesson, (size_t)json_number_at(step, "step") - 1, &error);
    assert_ok(slide, error);
    return slide;
}

const char *panel_text(const json_t *slide, size_t side)
{
    static char all[1 << 14];
    const json_t *lines =
        json_object_get(json_array_get(json_object_get(slide, "panels"), side), "text");
    size_t length = 0;
    all[0] = '\0';
    for (size_t i = 0; i < json_array_size(lines) && length < sizeof all; i++)
        length += (size_t)snprintf(&all[length], sizeof all - length, "%s\n",
                                   json_string_value(json_array_get(lines, i)));
    return all;
}

zp_image *slide_image(const zp_lesson *lesson, const json_t *step)
{
    zp_error error;
    zp_image *slide = zp_lesson_slide(lesson, (size_t)json_number_at(step, "step") - 1, &error);
    assert_ok(slide, error);
    return slide;
}

const char *caption_of(const json_t *step)
{
    assert_non_null(step);
    return json_string_value(json_object_get(step, "caption"));
}

zp_image picture_in_slide(const zp_image *slide)
{
    return (zp_image){ZP_SLIDE_PICTURE_WIDTH, ZP_SLIDE_PICTURE_HEIGHT, slide->stride,
                      &slide->pixels[ZP_SLIDE_PICTURE_Y * slide->stride + ZP_SLIDE_PICTURE_X]};
}

const json_t *find_step(const json_t *steps, const char *action, size_t skip)
{
    for (size_t i = 0; i < json_array_size(steps); i++) {
        const json_t *step = json_array_get(steps, i);
        if (strcmp(json_string_value(json_object_get(step, "action")), action) == 0 && skip-- == 0)
            return step;
    }
    return NULL;
}

const json_t *last_step(const json_t *steps)
{
    return json_array_get(steps, json_array_size(steps) - 1);
}

void assert_member(const json_t *object, const char *key, const char *expected)
{
    char text[1024] = "";
    json_dumpb(json_object_get(object, key), text, sizeof text - 1, JSON_COMPACT | JSON_ENCODE_ANY);
    for (char *quote = text; (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_string_equal(text, expected);
}
