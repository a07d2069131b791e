#include "present/text/words.h"

#include <stdio.h>
#include <string.h>

#include "core/scene/scene.h"

#define CAUSE(name, title, meaning)              \
    {                                            \
        name, title, meaning, title ": " meaning \
    }

static const struct {
    const char *name, *title, *meaning, *definition;
} causes[ZP_CAUSE_COUNT] = {
    [ZP_CAUSE_NONE] = CAUSE("none", "right", "the face shown is the nearest"),
    [ZP_CAUSE_INTERSECTION] =
        CAUSE("intersection", "intersection", "faces pass through each other"),
    [ZP_CAUSE_CYCLE] = CAUSE("cycle", "cycle", "faces overlap in a ring"),
    [ZP_CAUSE_SORT_KEY] = CAUSE("sort_key", "sort key", "a better order would be right"),
    [ZP_CAUSE_PRECISION] =
        CAUSE("depth_precision", "depth precision", "depths too close to tell apart"),
    [ZP_CAUSE_BLENDING] = CAUSE("blend_order", "blend order", "translucent faces out of order"),
    [ZP_CAUSE_COVERAGE] = CAUSE("coverage", "coverage", "a face is missing or out of place"),
    [ZP_CAUSE_FARTHER_FACE] =
        CAUSE("farther_face", "farther face", "the face behind won by a wide margin"),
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

const char *zp_cause_definition(zp_cause cause)
{
    return causes[cause].definition;
}

const char *zp_counted(zp_text_arena *texts, size_t count, const char *noun)
{
    return zp_text_format(texts, "%s %s%s", zp_count_text(count).text, noun, count == 1 ? "" : "s");
}

const char *zp_object_name(zp_text_arena *texts, const zp_scene *scene, uint32_t object,
                           size_t name_limit)
{
    if (object == ZP_NONE)
        return "the background";
    const char *name = zp_scene_get_object(scene, object).name;
    if (!*name)
        return zp_text_format(texts, "object %u", object + 1);
    if (strlen(name) <= name_limit)
        return zp_text_format(texts, "\"%s\"", name);
    return zp_text_format(texts, "\"%.*s…\"", (int)zp_character_start(name, name_limit), name);
}

zp_range zp_parts_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_polygon *all = scene->polygons.items;
    uint32_t first = polygon, end = polygon + 1;
    while (first > 0 && all[first - 1].face == all[polygon].face)
        first--;
    while (end < scene->polygons.count && all[end].face == all[polygon].face)
        end++;
    return (zp_range){first, end};
}

const char *zp_polygon_name(zp_text_arena *texts, const zp_scene *scene, uint32_t polygon,
                            size_t name_limit)
{
    if (polygon == ZP_NONE)
        return "the background";
    const zp_polygon_info info = zp_scene_get_polygon(scene, polygon);
    if (info.face == ZP_NONE)
        return "a polygon that is not in the scene";
    const zp_object_info object = zp_scene_get_object(scene, info.object);
    const zp_range parts = zp_parts_of(scene, polygon);
    const char *name = "";
    if (parts.end - parts.begin > 1)
        zp_text_append(texts, &name, "part %u/%u of ", polygon - parts.begin + 1,
                       parts.end - parts.begin);
    if (object.face_count > 1)
        zp_text_append(texts, &name, "face %u of ", info.face - object.first_face + 1);
    zp_text_append(texts, &name, "%s", zp_object_name(texts, scene, info.object, name_limit));
    if (info.line > 0)
        zp_text_append(texts, &name, " (line %u)", info.line);
    return name;
}

/* With short names, the longest sentences fit. */
static zp_words by_value(const zp_text_arena *texts, const char *text)
{
    zp_words words;
    snprintf(words.text, sizeof words.text, "%s", texts->failed ? "" : text);
    return words;
}

zp_words zp_polygon_words(const zp_scene *scene, uint32_t polygon)
{
    zp_text_arena texts = {0};
    const zp_words words = by_value(&texts, zp_polygon_name(&texts, scene, polygon, ZP_SHORT_NAME));
    zp_text_release(&texts, NULL);
    return words;
}

zp_finding_words zp_describe_finding(const zp_explanation *explanation, const zp_finding *finding)
{
    zp_text_arena texts = {0};
    const zp_sentences all = zp_finding_sentences(&texts, explanation, finding, ZP_SHORT_NAME);
    const zp_finding_words words = {by_value(&texts, all.what), by_value(&texts, all.why),
                                    by_value(&texts, all.fix)};
    zp_text_release(&texts, NULL);
    return words;
}
