/* A mesh from the child process. Assimp passes on whatever a file says, so it is all checked. */
#include <string.h>

#include "core/load/assimp/wire.h"

typedef struct received {
    zp_loader *loader;
    const zp_wire_mesh *mesh;
    const zp_wire_vertex *vertices;
    uint32_t first_vertex, texture;
} received;

static bool add_face(received *from, const uint32_t *indices, uint32_t count)
{
    const zp_wire_mesh *mesh = from->mesh;
    zp_loader *loader = from->loader;
    const zp_corners *corners = zp_load_corners(loader, count);
    if (!corners)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        if (indices[i] >= mesh->vertex_count)
            return ZP_BAD_INPUT(loader, "there is no vertex %u: the mesh has %u, numbered from 0",
                                indices[i], mesh->vertex_count);
        const zp_wire_vertex *vertex = &from->vertices[indices[i]];
        corners->vertices[i] = from->first_vertex + indices[i];
        corners->colors[i] = vertex->color;
        corners->normals[i] = (zp_vec3){vertex->normal[0], vertex->normal[1], vertex->normal[2]};
        corners->uvs[i] = (zp_vec2){vertex->uv[0], vertex->uv[1]};
    }
    const zp_face_desc face = {
        .vertices = corners->vertices,
        .count = count,
        .color = from->texture && count > 2 ? mesh->textured_color : mesh->color,
        .colors = mesh->has_colors ? corners->colors : NULL,
        .normals = mesh->has_normals ? corners->normals : NULL,
        .uvs = from->texture ? corners->uvs : NULL,
        .texture = from->texture,
    };
    return count > 2 ? zp_load_face(loader, &face) : zp_load_line(loader, &face);
}

static bool add_mesh(received *from, const uint32_t *faces, const uint32_t *end)
{
    zp_loader *loader = from->loader;
    for (uint32_t i = 0; i < from->mesh->vertex_count; i++)
        if (!zp_scene_add_vertices(loader->scene, &from->vertices[i].position, 1,
                                   i ? NULL : &from->first_vertex, loader->error))
            return false;
    const zp_rounding rounding = {from->mesh->step, from->mesh->digits,
                                  from->mesh->single_precision};
    if (from->mesh->vertex_count > 0 &&
        !zp_scene_set_rounding(loader->scene, from->first_vertex, rounding, loader->error))
        return false;
    for (; faces < end && *faces < (size_t)(end - faces); faces += 1 + *faces)
        if (*faces > 0 && !add_face(from, faces + 1, *faces))
            return false;
    return true;
}

bool zp_receive_mesh(zp_loader *loader, const void *message, size_t size,
                     const zp_index_array *textures)
{
    const zp_wire_mesh *mesh = message;
    if (size < sizeof *mesh ||
        (size - sizeof *mesh) / sizeof(zp_wire_vertex) < mesh->vertex_count ||
        mesh->texture > textures->count)
        return ZP_BAD_INPUT(loader, "Assimp made no sense of the file");
    received from = {loader, mesh, (const zp_wire_vertex *)(mesh + 1),
                     .texture = mesh->texture ? textures->items[mesh->texture - 1] : 0};
    const uint32_t *faces = (const uint32_t *)(from.vertices + mesh->vertex_count);
    const size_t name_length = strnlen(mesh->name, sizeof mesh->name);

    const zp_transform outer = loader->scene->placement;
    zp_scene_set_placement(loader->scene, zp_transform_then(mesh->placement, outer));
    const bool added = zp_load_object(loader, mesh->name, name_length) &&
                       add_mesh(&from, faces, (const uint32_t *)message + size / sizeof *faces);
    zp_scene_set_placement(loader->scene, outer);
    if (!added && name_length > 0)
        zp_error_prefix(loader->error, "%.*s", (int)name_length, mesh->name);
    return added;
}
