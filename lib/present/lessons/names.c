/* What captions and labels call polygons. */
#include <string.h>

#include "present/lessons/lesson.h"

/* As in A, b or W12. A cut piece adds a small f or b, so a longer name has no small letter. */
static bool is_short_name(const char *name)
{
    const size_t length = strlen(name);
    return length >= 1 && length <= 3 && (name[0] | 0x20) >= 'a' && (name[0] | 0x20) <= 'z' &&
           strspn(&name[1], "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789") == length - 1;
}

static const char *object_name(const zp_scene *scene, uint32_t polygon)
{
    return zp_scene_get_object(scene, zp_scene_object_of(scene, polygon)).name;
}

bool zp_names_suit_labels(const zp_scene *scene)
{
    enum { MAX_POLYGONS = 64 };
    if (scene->polygons.count > MAX_POLYGONS)
        return false;
    for (uint32_t polygon = 0; polygon < scene->polygons.count; polygon++) {
        const char *name = object_name(scene, polygon);
        if (!is_short_name(name))
            return false;
        for (uint32_t earlier = 0; earlier < polygon; earlier++)
            if (strcmp(name, object_name(scene, earlier)) == 0)
                return false;
    }
    return true;
}

const char *zp_polygon_object(const zp_lesson *lesson, uint32_t polygon)
{
    return object_name(lesson->scene, polygon);
}

zp_number_text zp_polygon_label(const zp_lesson *lesson, uint32_t polygon)
{
    zp_number_text label = zp_count_text((size_t)polygon + 1);
    if (lesson->uses_object_names)
        snprintf(label.text, sizeof label.text, "%s", zp_polygon_object(lesson, polygon));
    return label;
}

const char *zp_polygon_in_full(zp_text_arena *texts, const zp_lesson *lesson, uint32_t polygon)
{
    const zp_number_text label = zp_polygon_label(lesson, polygon);
    if (lesson->uses_object_names)
        return zp_text_format(texts, "%s", label.text);
    return zp_text_format(texts, "%s, %s,", label.text,
                          zp_polygon_name(texts, lesson->scene, polygon, ZP_WHOLE_NAME));
}

const char *zp_polygon_list(zp_text_arena *texts, const zp_lesson *lesson, const uint32_t *polygons,
                            size_t count)
{
    if (count == 0 || count > ZP_MAX_SPELLED_OUT)
        return zp_counted(texts, count, "polygon");
    const char *words = count == 1 ? "polygon " : "polygons ";
    for (size_t i = 0; i < count; i++)
        zp_text_append(texts, &words, "%s%s", zp_list_separator(i, count),
                       zp_polygon_label(lesson, polygons[i]).text);
    return words;
}

zp_number_text zp_depth_text(const zp_view *view, double depth)
{
    const double range = view->farthest_depth - view->nearest_depth;
    const double size = range > 0 ? range : ZP_MAX(fabs(depth), 1e-30);
    return zp_tick_text(depth, pow(10, floor(log10(size / 100))));
}
