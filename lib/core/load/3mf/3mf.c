/* 3MF: finds the model in the archive, and adds the items of its build to the scene. */
#include "core/load/3mf/model.h"

static const zp_zip_member *find_model_part(const zp_zip *zip)
{
    static const char ending[] = ".model";
    const size_t length = strlen(ending);
    const zp_zip_member *part = NULL;
    for (size_t i = 0; i < zip->members.count; i++) {
        const zp_word name = zip->members.items[i].name;
        if (name.length < length ||
            !zp_word_is((zp_word){name.text + name.length - length, length}, ending))
            continue;
        if (part) {
            zp_error_set(zip->loader->error, ZP_ERROR_INPUT,
                         "3MF's production extension, which keeps objects in several "
                         "model parts, is not supported; export STL or plain 3MF");
            return NULL;
        }
        part = &zip->members.items[i];
    }
    if (!part)
        zp_error_set(zip->loader->error, ZP_ERROR_INPUT, "the archive holds no 3D model");
    return part;
}

static bool add_triangle(zp_loader *loader, const zp_3mf_model *model,
                         const zp_3mf_triangle *triangle, uint32_t first_vertex)
{
    const zp_corners *corners = zp_load_corners(loader, 3);
    if (!corners)
        return false;
    const zp_3mf_property *first = &model->properties.items[triangle->properties[0]];
    zp_face_desc face = {.vertices = corners->vertices,
                         .count = 3,
                         .color = first->color,
                         .texture = first->texture,
                         .uvs = first->texture ? corners->uvs : NULL};
    for (int i = 0; i < 3; i++) {
        const zp_3mf_property *property = &model->properties.items[triangle->properties[i]];
        corners->vertices[i] = first_vertex + triangle->vertices[i];
        corners->colors[i] = property->color;
        corners->uvs[i] = property->uv;
        if (property->color != first->color)
            face.colors = corners->colors;
    }
    return zp_load_face(loader, &face);
}

static bool add_mesh(zp_loader *loader, const zp_3mf_model *model, const zp_3mf_object *object)
{
    uint32_t first;
    bool ok = zp_load_object(loader, object->name, strlen(object->name)) &&
              zp_scene_add_vertices(loader->scene, model->vertices.items + object->vertices.first,
                                    object->vertices.count, &first, loader->error) &&
              zp_scene_set_rounding(loader->scene, first, model->rounding, loader->error);
    for (size_t i = 0; ok && i < object->triangles.count; i++)
        ok = add_triangle(loader, model, &model->triangles.items[object->triangles.first + i],
                          first);
    return ok && zp_loader_progress(loader, loader->size);
}

static bool add_instance(zp_loader *loader, const zp_3mf_model *model,
                         const zp_3mf_instance *instance)
{
    const zp_3mf_object *object = &model->objects.items[instance->object];
    const zp_transform outer = loader->scene->placement;
    zp_scene_set_placement(loader->scene, zp_transform_then(instance->transform, outer));
    bool ok = object->triangles.count == 0 || add_mesh(loader, model, object);
    for (size_t i = 0; ok && i < object->components.count; i++)
        ok = add_instance(loader, model, &model->components.items[object->components.first + i]);
    zp_scene_set_placement(loader->scene, outer);
    return ok;
}

bool zp_read_3mf(zp_loader *loader)
{
    zp_zip zip = {.loader = loader};
    zp_3mf_model model = {0};
    const zp_zip_member *part = zp_zip_open(&zip) ? find_model_part(&zip) : NULL;
    bool ok = part && zp_3mf_parse(&zip, part, &model);
    zp_zip_free(&zip);
    for (size_t i = 0; ok && i < model.items.count; i++)
        ok = add_instance(loader, &model, &model.items.items[i]);
    loader->hints.camera.up = ZP_Z_UP;

    free(model.vertices.items);
    free(model.triangles.items);
    free(model.properties.items);
    free(model.objects.items);
    free(model.components.items);
    free(model.items.items);
    return ok;
}
