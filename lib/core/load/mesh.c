#include "core/load/mesh.h"

#include "core/base/color.h"
#include "core/load/text/text.h"

struct zp_waiting_face {
    zp_mesh_face face; /* its numbers are the next in `waiting_numbers` */
    uint64_t line, byte;
};

/* Rounding takes some colours a little past 1. */
static bool runs_to_255(const zp_raw_color *color)
{
    return color->rgb[0] >= 2 || color->rgb[1] >= 2 || color->rgb[2] >= 2;
}

static bool has_fraction(const zp_raw_color *color)
{
    for (int i = 0; i < 3; i++)
        if (color->rgb[i] != 0 && color->rgb[i] != 1)
            return true;
    return false;
}

static void note_habits(zp_color_conventions *conventions, const zp_raw_color *color)
{
    if (runs_to_255(color))
        conventions->bytes = true;
    else
        conventions->fractions = conventions->fractions || has_fraction(color);
    conventions->opacity |= color->alpha > 0;
}

static zp_color resolve_color(const zp_color_conventions *conventions, const zp_raw_color *color)
{
    const bool bytes = conventions->bytes && (runs_to_255(color) || !conventions->fractions);
    const double unit = bytes ? 1 / 255.0 : 1;
    const double alpha = color->alpha >= 2 ? color->alpha / 255.0 : color->alpha;
    return zp_color_rgba(color->rgb[0] * unit, color->rgb[1] * unit, color->rgb[2] * unit,
                         conventions->opacity ? alpha : 1);
}

static bool add_position(zp_mesh_builder *mesh, const zp_mesh_vertex *vertex)
{
    zp_loader *loader = mesh->loader;
    const size_t index = mesh->vertex_count++;
    if (index == 0)
        mesh->first_vertex = (uint32_t)loader->scene->positions.count;
    uint32_t added;
    if (!zp_load_sample(loader, &vertex->position, vertex->line, &added))
        return false;
    if (loader->missing_vertices == 0)
        return true;
    for (size_t i = mesh->in_scene.count; i < index; i++)
        if (!ZP_PUSH(mesh->in_scene, mesh->first_vertex + (uint32_t)i, loader->error))
            return false;
    return ZP_PUSH(mesh->in_scene, added, loader->error);
}

static uint32_t scene_vertex(const zp_mesh_builder *mesh, uint32_t index)
{
    return mesh->in_scene.count ? mesh->in_scene.items[index] : mesh->first_vertex + index;
}

bool zp_mesh_add_vertex(zp_mesh_builder *mesh, const zp_mesh_vertex *vertex)
{
    zp_error *error = mesh->loader->error;
    if (vertex->color)
        note_habits(&mesh->vertex_conventions, vertex->color);
    return add_position(mesh, vertex) &&
           (!vertex->color || ZP_PUSH(mesh->raw_colors, *vertex->color, error)) &&
           (!vertex->normal || ZP_PUSH(mesh->normals, *vertex->normal, error)) &&
           (!vertex->uv || ZP_PUSH(mesh->uvs, *vertex->uv, error));
}

bool zp_mesh_end_vertices(zp_mesh_builder *mesh)
{
    mesh->vertices_ended = true;
    if (mesh->raw_colors.count == 0)
        return true;
    mesh->colors = zp_alloc(mesh->raw_colors.count, sizeof *mesh->colors, mesh->loader->error);
    if (!mesh->colors)
        return false;
    for (size_t i = 0; i < mesh->raw_colors.count; i++) {
        mesh->colors[i] = resolve_color(&mesh->vertex_conventions, &mesh->raw_colors.items[i]);
        mesh->colors_differ |= mesh->colors[i] != mesh->colors[0];
    }
    free(mesh->raw_colors.items);
    mesh->raw_colors.items = NULL;
    return true;
}

static bool gather_corners(zp_mesh_builder *mesh, const zp_mesh_face *face,
                           const zp_face_desc *desc)
{
    zp_corners *corners = &mesh->loader->corners;
    for (size_t i = 0; i < face->count; i++) {
        if (!zp_is_index(face->indices[i], mesh->vertex_count))
            return ZP_BAD_INPUT(mesh->loader,
                                "there is no vertex %.15g: the file has %zu, numbered from 0",
                                face->indices[i], mesh->vertex_count);
        const uint32_t index = (uint32_t)face->indices[i];
        corners->vertices[i] = scene_vertex(mesh, index);
        if (desc->colors)
            corners->colors[i] = mesh->colors[index];
        if (desc->normals)
            corners->normals[i] = mesh->normals.items[index];
        if (desc->uvs)
            corners->uvs[i] = face->uvs ? (zp_vec2){face->uvs[2 * i], face->uvs[2 * i + 1]}
                                        : mesh->uvs.items[index];
    }
    return true;
}

/* Exporters fill in colours that nobody chose. So a texture stands alone, and a face's colour
 * counts before its vertices' only if those are all alike. */
static bool draw_face(zp_mesh_builder *mesh, const zp_mesh_face *face)
{
    const zp_corners *corners = zp_load_corners(mesh->loader, face->count);
    if (!corners)
        return false;
    const bool textured = face->count > 2 && face->texture && (face->uvs || mesh->uvs.count);
    const zp_color color = textured ? ZP_WHITE
                           : face->has_raw_color
                               ? resolve_color(&mesh->face_conventions, &face->raw_color)
                               : face->color;
    const bool by_vertex =
        mesh->colors && !textured && (!color || (mesh->colors_differ && face->count > 2));
    const zp_face_desc desc = {
        .vertices = corners->vertices,
        .count = face->count,
        .color = color,
        .colors = by_vertex ? corners->colors : NULL,
        .normals = mesh->normals.count ? corners->normals : NULL,
        .uvs = textured ? corners->uvs : NULL,
        .texture = textured ? face->texture : 0,
        .line = (uint32_t)mesh->loader->line,
    };
    if (!gather_corners(mesh, face, &desc))
        return false;
    if (face->count < 3)
        return zp_load_line(mesh->loader, &desc);
    return (mesh->in_scene.count > 0 && zp_load_skips_face(mesh->loader, &desc)) ||
           zp_load_any_face(mesh->loader, &desc);
}

static bool draw_waiting(zp_mesh_builder *mesh)
{
    zp_loader *loader = mesh->loader;
    const uint64_t line = loader->line, byte = loader->byte;
    const double *numbers = mesh->waiting_numbers.items;
    for (size_t i = 0; i < mesh->waiting.count; i++) {
        zp_mesh_face face = mesh->waiting.items[i].face;
        face.indices = numbers;
        face.uvs = face.uvs ? numbers + face.count : NULL;
        numbers += face.uvs ? 3 * face.count : face.count;
        loader->line = mesh->waiting.items[i].line;
        loader->byte = mesh->waiting.items[i].byte;
        if (!draw_face(mesh, &face))
            return false;
    }
    mesh->waiting.count = mesh->waiting_numbers.count = 0;
    loader->line = line;
    loader->byte = byte;
    return true;
}

static bool keep_numbers(zp_mesh_builder *mesh, const double *numbers, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (!ZP_PUSH(mesh->waiting_numbers, numbers[i], mesh->loader->error))
            return false;
    return true;
}

bool zp_mesh_add_face(zp_mesh_builder *mesh, const zp_mesh_face *face)
{
    zp_loader *loader = mesh->loader;
    const zp_color_conventions *conventions = &mesh->face_conventions;
    if (face->count == 0) {
        mesh->empty_faces++;
        return true;
    }
    mesh->has_faces = true;
    if (face->has_raw_color)
        note_habits(&mesh->face_conventions, &face->raw_color);

    const bool known = (conventions->bytes || conventions->fractions) && conventions->opacity;
    if (mesh->vertices_ended && (known || (!face->has_raw_color && mesh->waiting.count == 0)))
        return (mesh->waiting.count == 0 || draw_waiting(mesh)) && draw_face(mesh, face);

    const struct zp_waiting_face waiting = {*face, loader->line, loader->byte};
    return ZP_PUSH(mesh->waiting, waiting, loader->error) &&
           keep_numbers(mesh, face->indices, face->count) &&
           (!face->uvs || keep_numbers(mesh, face->uvs, 2 * face->count));
}

bool zp_mesh_finish(zp_mesh_builder *mesh)
{
    mesh->loader->line = mesh->loader->byte = 0;
    if (mesh->empty_faces > 0)
        zp_loader_warn(mesh->loader, "leaving out %zu %s with no vertices", mesh->empty_faces,
                       mesh->empty_faces == 1 ? "face" : "faces");
    for (size_t i = 0; !mesh->has_faces && i < mesh->vertex_count; i++)
        if (!zp_load_point(mesh->loader, scene_vertex(mesh, (uint32_t)i),
                           mesh->colors ? mesh->colors[i] : 0))
            return false;
    return draw_waiting(mesh) && zp_load_guess_view(mesh->loader);
}

void zp_mesh_free(zp_mesh_builder *mesh)
{
    free(mesh->raw_colors.items);
    free(mesh->in_scene.items);
    free(mesh->colors);
    free(mesh->normals.items);
    free(mesh->uvs.items);
    free(mesh->waiting.items);
    free(mesh->waiting_numbers.items);
}
