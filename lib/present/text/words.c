#include "present/text/words.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "core/scene/scene.h"

enum { LONGEST_NAME = 60 }; /* bytes */

static const struct {
    const char *name, *title, *meaning;
} causes[ZP_CAUSE_COUNT] = {
    [ZP_CAUSE_NONE] = {"none", "right", "the face shown is the nearest"},
    [ZP_CAUSE_INTERSECTION] = {"intersection", "intersection", "faces pass through each other"},
    [ZP_CAUSE_CYCLE] = {"cycle", "cycle", "faces overlap in a ring"},
    [ZP_CAUSE_SORT_KEY] = {"sort_key", "sort key", "a better order would be right"},
    [ZP_CAUSE_PRECISION] = {"depth_precision", "depth precision", "depths too close to tell apart"},
    [ZP_CAUSE_BLENDING] = {"blend_order", "blend order", "translucent faces out of order"},
    [ZP_CAUSE_COVERAGE] = {"coverage", "coverage", "a face is missing or out of place"},
    [ZP_CAUSE_FARTHER_FACE] = {"farther_face", "farther face",
                               "the face behind won by a wide margin"},
};

const char *zp_cause_name(zp_cause cause)
{
    return (unsigned)cause < ZP_CAUSE_COUNT ? causes[cause].name : "unknown";
}

const char *zp_cause_title(zp_cause cause)
{
    return (unsigned)cause < ZP_CAUSE_COUNT ? causes[cause].title : "unknown";
}

const char *zp_cause_meaning(zp_cause cause)
{
    return (unsigned)cause < ZP_CAUSE_COUNT ? causes[cause].meaning : "unknown";
}

void zp_words_add(zp_words *words, const char *format, ...)
{
    const size_t used = strlen(words->text);
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(&words->text[used], sizeof words->text - used, format, arguments);
    va_end(arguments);
}

zp_words zp_depth_words(double depth, double other)
{
    enum { FEWEST_DIGITS = 4, MAX_DIGITS = 9 };
    const double size = fmax(fabs(depth), fabs(other));
    const double needed = ceil(log10(size / fabs(depth - other))) + 2;
    const double whole = fmin(floor(log10(size)) + 1, MAX_DIGITS); /* 12345 is not 1.234e+04 */
    const double digits = fmax(needed <= MAX_DIGITS + 2 ? needed : 0, fmax(whole, FEWEST_DIGITS));
    zp_words words = {0};
    zp_words_add(&words, "%.*g", (int)digits, depth);
    return words;
}

zp_words zp_object_words(const zp_scene *scene, uint32_t object)
{
    if (object == ZP_NONE)
        return (zp_words){"the background"};
    zp_words words = {0};
    const char *name = zp_scene_get_object(scene, object).name;
    int length = (int)strnlen(name, LONGEST_NAME);
    while (length > 0 && (name[length] & 0xc0) == 0x80) /* in the middle of a character */
        length--;
    if (*name)
        zp_words_add(&words, "\"%.*s%s\"", length, name, name[length] ? "…" : "");
    else
        zp_words_add(&words, "object %u", object + 1);
    return words;
}

zp_parts zp_parts_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *all = scene->polygons.items;
    uint32_t first = polygon, end = polygon + 1;
    while (first > 0 && all[first - 1].face == all[polygon].face)
        first--;
    while (end < scene->polygons.count && all[end].face == all[polygon].face)
        end++;
    return (zp_parts){first, end - first};
}

zp_words zp_polygon_words(const zp_scene *scene, uint32_t polygon)
{
    if (polygon == ZP_NONE)
        return zp_object_words(scene, ZP_NONE);
    const zp_polygon_info info = zp_scene_get_polygon(scene, polygon);
    if (info.face == ZP_NONE)
        return (zp_words){"a polygon that is not in the scene"};
    const zp_object_info object = zp_scene_get_object(scene, info.object);
    zp_words words = {0};
    const zp_parts parts = zp_parts_of(scene, polygon);
    if (parts.count > 1)
        zp_words_add(&words, "part %u/%u of ", polygon - parts.first + 1, parts.count);
    if (object.face_count > 1)
        zp_words_add(&words, "face %u of ", info.face - object.first_face + 1);
    zp_words_add(&words, "%s", zp_object_words(scene, info.object).text);
    if (info.line > 0)
        zp_words_add(&words, " (line %u)", info.line);
    return words;
}
