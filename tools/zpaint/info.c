/* zpaint info */
#include "command.h"
#include "present/text/numbers.h"
#include "results.h"
#include "terminal.h"

enum { MAX_OBJECTS_LISTED = 10 };

typedef struct scene_counts {
    struct {
        const char *name;
        size_t count;
    } items[11];
} scene_counts;

static scene_counts counts_of(const zp_scene_info *info)
{
    return (scene_counts){{
        {"objects", info->objects},
        {"vertices", info->vertices},
        {"faces", info->faces},
        {"triangles", info->triangles},
        {"polygons", info->polygons},
        {"translucent", info->translucent_polygons},
        {"lines", info->lines},
        {"points", info->points},
        {"labels", info->labels},
        {"billboards", info->billboards},
        {"textures", info->textures},
    }};
}

static json_t *bounds_json(const zp_box *box)
{
    if (zp_box_is_empty(box))
        return json_null();
    return json_pack("{so so}", "min", zp_json_vector(box->min), "max", zp_json_vector(box->max));
}

static json_t *objects_json(const zp_scene *scene, size_t count)
{
    json_t *list = json_array();
    for (uint32_t i = 0; i < count; i++) {
        const zp_object_info object = zp_scene_get_object(scene, i);
        list = zp_json_append(list, json_pack("{so so}", "name", zp_json_string(object.name),
                                              "faces", zp_json_count(object.face_count)));
    }
    return list;
}

static json_t *info_json(const command_options *options, const zp_scene *scene,
                         const zp_tie_info *ties)
{
    const zp_scene_info info = zp_scene_get_info(scene);
    const scene_counts counts = counts_of(&info);
    json_t *result = json_pack("{so so}", "scenes", scenes_json(options), "caption",
                               zp_json_string(zp_scene_caption(scene)));
    for (size_t i = 0; i < ZP_COUNT_OF(counts.items); i++)
        result = zp_json_set(result, counts.items[i].name, zp_json_count(counts.items[i].count));
    result = zp_json_set(result, "bounds", bounds_json(&info.bounds));
    result = zp_json_set(result, "ties", ties_json(ties));
    return zp_json_set(result, "object_list", objects_json(scene, info.objects));
}

static void print_text_row(const char *name, const char *text)
{
    printf("%-12s %s\n", name, plain_text(text));
}

static void print_point_row(const char *name, zp_vec3 point)
{
    printf("%-12s %.10g, %.10g, %.10g\n", name, point.x, point.y, point.z);
}

static void print_objects(const zp_scene *scene, size_t count)
{
    for (uint32_t i = 0; i < count && i < MAX_OBJECTS_LISTED; i++) {
        const zp_object_info object = zp_scene_get_object(scene, i);
        print_text_row(i == 0 ? "names" : "",
                       format_text("%s (%s)", *object.name ? object.name : "unnamed",
                                   counted(object.face_count, "face")));
    }
    if (count > MAX_OBJECTS_LISTED)
        printf("%-12s and %s more\n", "", zp_count_text(count - MAX_OBJECTS_LISTED).text);
}

static void print_info(const command_options *options, const zp_scene *scene,
                       const zp_tie_info *ties)
{
    const zp_scene_info info = zp_scene_get_info(scene);
    const scene_counts counts = counts_of(&info);
    clear_progress();
    print_text_row("scene", scenes_title(options));
    if (*zp_scene_caption(scene))
        print_text_row("caption", zp_scene_caption(scene));
    for (size_t i = 0; i < ZP_COUNT_OF(counts.items); i++)
        if (counts.items[i].count > 0)
            print_text_row(counts.items[i].name, zp_count_text(counts.items[i].count).text);
    if (!zp_box_is_empty(&info.bounds)) {
        print_point_row("min", info.bounds.min);
        print_point_row("max", info.bounds.max);
    }
    print_text_row("ties", ties_text(ties));
    print_objects(scene, info.objects);
}

static bool run_info(const command_options *options, zp_error *error)
{
    zp_scene *scene = load_scenes(options, NULL, error);
    if (!scene)
        return false;
    zp_tie_info ties;
    bool ok = zp_scene_get_ties(scene, &ties, error);
    if (ok && options->json)
        ok = print_json(info_json(options, scene, &ties), error);
    else if (ok)
        print_info(options, scene, &ties);
    zp_scene_destroy(scene);
    return ok;
}

const command info_command = {
    .name = "info",
    .id = FOR_INFO,
    .summary = "what was read",
    .description = "Counts what the scenes hold, and gives the bounds of what is drawn in the "
                   "file's own coordinates. Faces are polygons as the file gave them; polygons are "
                   "the convex pieces that back ends draw.",
    .examples = "zpaint info demo:city\n"
                "zpaint info demo:knot:5000 --json\n",
    .scenes = REQUIRED,
    .run = run_info,
};
