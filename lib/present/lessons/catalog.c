/* The table of lessons. */
#include <string.h>

#include "present/lessons/lesson.h"

extern const zp_lesson_type zp_painter_lesson, zp_culling_lesson, zp_newell_lesson, zp_bsp_lesson,
    zp_zbuffer_lesson, zp_raycast_lesson, zp_precision_lesson, zp_cbuffer_lesson, zp_sbuffer_lesson;

const zp_lesson_type *const zp_lesson_types[] = {
    &zp_painter_lesson,   &zp_culling_lesson,
    &zp_newell_lesson,    &zp_bsp_lesson,
    &zp_zbuffer_lesson,   &zp_raycast_lesson,
    &zp_precision_lesson, &zp_cbuffer_lesson,
    &zp_sbuffer_lesson,   NULL,
};

static void refuse_topic(const char *topic, zp_error *error)
{
    zp_string names = {0};
    for (size_t i = 0; zp_lesson_types[i]; i++)
        zp_string_append(&names, "%s%s", i > 0 ? ", " : "", zp_lesson_types[i]->name);
    zp_error_set(error, ZP_ERROR_ARGUMENT, "there is no lesson on %.64s; the lessons are %s", topic,
                 zp_string_text(&names));
    zp_string_clear(&names);
}

const zp_lesson_type *zp_find_lesson_type(const zp_lesson_desc *desc, zp_error *error)
{
    const zp_backend *backend = desc->renderer.backend;
    const char *topic = desc->topic ? desc->topic : backend ? backend->name : "painter";
    const zp_lesson_type *const *type = zp_lesson_types;
    while (*type && !(topic && strcmp((*type)->name, topic) == 0))
        type++;
    if (*type && (!backend || backend == zp_backend_named((*type)->backend)))
        return *type;
    if (*type && desc->topic)
        zp_error_set(error, ZP_ERROR_ARGUMENT, "the %s lesson shows the back end %s, and no other",
                     topic, (*type)->backend);
    else
        refuse_topic(topic ? topic : "that", error);
    return NULL;
}
