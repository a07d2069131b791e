/* A scene's objects, textures and settings, and questions about it. */
#include "core/scene/scene.h"

#include "core/base/color.h"
#include "core/base/image.h"
#include "core/base/sort.h"

static bool last_object_is_empty(const zp_scene *scene)
{
    if (scene->objects.count == 0)
        return false;
    const zp_object *last = &scene->objects.items[scene->objects.count - 1];
    return last->first_face == scene->face_count && last->first_mark == scene->marks.count;
}

bool zp_scene_begin_object(zp_scene *scene, const char *name, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_RESERVE(scene->objects, scene->objects.count + 1, error))
        return false;
    char *copy = zp_copy_text(name ? name : "", error);
    if (!copy)
        return false;
    if (last_object_is_empty(scene)) {
        const zp_object *replaced = &scene->objects.items[--scene->objects.count];
        free(replaced->name);
        free(replaced->rest);
    }
    scene->objects.items[scene->objects.count++] = (zp_object){
        .name = copy,
        .first_face = (uint32_t)scene->face_count,
        .first_polygon = (uint32_t)scene->polygons.count,
        .first_mark = (uint32_t)scene->marks.count,
        .bounds = zp_box_empty(),
        .pose = zp_transform_identity(),
    };
    return true;
}

zp_object *zp_scene_edit_object(zp_scene *scene, zp_error *error)
{
    /* An object that has moved has a fixed rest pose, so it takes no more. */
    const size_t count = scene->objects.count;
    if ((count == 0 || scene->objects.items[count - 1].rest) &&
        !zp_scene_begin_object(scene, NULL, error))
        return NULL;
    scene->revision++;
    return &scene->objects.items[scene->objects.count - 1];
}

bool zp_scene_check_vertices(const zp_scene *scene, const uint32_t *vertices, size_t count,
                             zp_error *error)
{
    if (count > 0 && !vertices)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "the list of %zu vertices is NULL", count);
    for (size_t i = 0; i < count; i++)
        if (vertices[i] >= scene->positions.count)
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no vertex %u; the scene has %zu",
                           vertices[i], scene->positions.count);
    return true;
}

bool zp_scene_add_texture(zp_scene *scene, const zp_image *image, uint32_t *texture,
                          zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !zp_check_image(image, error))
        return false;
    if (image->width > ZP_MAX_IMAGE_SIDE || image->height > ZP_MAX_IMAGE_SIDE)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "a texture is at most %d pixels a side",
                       ZP_MAX_IMAGE_SIDE);
    if (!ZP_RESERVE(scene->textures, scene->textures.count + 1, error))
        return false;
    zp_image *copy = zp_image_create(image->width, image->height, error);
    if (!copy)
        return false;

    uint32_t in_all = ZP_WHITE;
    for (size_t y = 0; y < (size_t)image->height; y++)
        for (size_t x = 0; x < (size_t)image->width; x++)
            in_all &= copy->pixels[y * copy->stride + x] = image->pixels[y * image->stride + x];
    scene->textures.items[scene->textures.count++] =
        (zp_texture){.image = copy, .translucent = zp_channel(in_all, ZP_ALPHA_SHIFT) != 0xff};
    *texture = (uint32_t)scene->textures.count;
    return true;
}

void zp_scene_set_ties(zp_scene *scene, zp_ties ties)
{
    if (!scene)
        return;
    ties = ties == ZP_TIES_EXACT ? ties : ZP_TIES_ROUNDING;
    scene->revision += ties != scene->ties;
    scene->ties = ties;
}

bool zp_scene_set_caption(zp_scene *scene, const char *caption, zp_error *error)
{
    char *copy = zp_copy_text(caption, error);
    if (!copy)
        return false;
    free(scene->caption);
    scene->caption = copy;
    return true;
}

const char *zp_scene_caption(const zp_scene *scene)
{
    return scene && scene->caption ? scene->caption : "";
}

zp_scene_info zp_scene_get_info(const zp_scene *scene)
{
    if (!scene)
        return (zp_scene_info){.bounds = zp_box_empty()};
    return (zp_scene_info){
        .objects = scene->objects.count - last_object_is_empty(scene),
        .vertices = scene->positions.count,
        .faces = scene->face_count,
        .polygons = scene->polygons.count,
        .triangles = scene->triangle_count,
        .lines = scene->mark_counts[ZP_MARK_SEGMENT],
        .points = scene->mark_counts[ZP_MARK_POINT],
        .labels = scene->mark_counts[ZP_MARK_LABEL],
        .billboards = scene->mark_counts[ZP_MARK_BILLBOARD],
        .textures = scene->textures.count,
        .translucent_polygons = scene->translucent_count,
        .bounds = scene->bounds,
    };
}

zp_object_info zp_scene_get_object(const zp_scene *scene, uint32_t object)
{
    if (!scene || object >= scene->objects.count)
        return (zp_object_info){.name = "",
                                .first_face = ZP_NONE,
                                .first_polygon = ZP_NONE,
                                .bounds = zp_box_empty(),
                                .pose = zp_transform_identity()};
    const zp_object *own = &scene->objects.items[object];
    const bool last = object + 1 == scene->objects.count;
    const uint32_t face_end = last ? (uint32_t)scene->face_count : own[1].first_face;
    const uint32_t polygon_end = last ? (uint32_t)scene->polygons.count : own[1].first_polygon;
    return (zp_object_info){
        .name = own->name,
        .first_face = own->first_face,
        .face_count = face_end - own->first_face,
        .first_polygon = own->first_polygon,
        .polygon_count = polygon_end - own->first_polygon,
        .bounds = own->bounds,
        .pose = own->pose,
    };
}

uint32_t zp_scene_object_of(const zp_scene *scene, uint32_t polygon)
{
    const zp_object *objects = scene->objects.items;
    return (uint32_t)zp_last_start(&objects->first_polygon, sizeof *objects, scene->objects.count,
                                   polygon);
}

zp_polygon_info zp_scene_get_polygon(const zp_scene *scene, uint32_t polygon)
{
    if (!scene || polygon >= scene->polygons.count)
        return (zp_polygon_info){.object = ZP_NONE, .face = ZP_NONE};
    const zp_polygon *own = &scene->polygons.items[polygon];
    const zp_line_run *run = scene->line_runs.items;
    run += zp_last_start(&run->first_face, sizeof *run, scene->line_runs.count, own->face);
    return (zp_polygon_info){
        .object = zp_scene_object_of(scene, polygon),
        .face = own->face,
        .line = run->first_line + (own->face - run->first_face) * run->step,
        .corner_count = own->corner_count,
        .color = own->color,
        .translucent = own->flags & ZP_POLYGON_TRANSLUCENT,
    };
}

zp_vec3 zp_scene_polygon_corner(const zp_scene *scene, uint32_t polygon, uint32_t corner)
{
    if (!scene || polygon >= scene->polygons.count ||
        corner >= scene->polygons.items[polygon].corner_count)
        return (zp_vec3){NAN, NAN, NAN};
    const uint32_t *vertices = zp_polygon_vertices(scene, &scene->polygons.items[polygon]);
    return scene->positions.items[vertices[corner]];
}
