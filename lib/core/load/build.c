/* The readers' way into the scene. */
#include <limits.h>
#include <string.h>

#include "core/base/color.h"
#include "core/base/text.h"
#include "core/load/loader.h"
#include "core/scene/scene.h"

bool zp_load_object(zp_loader *loader, const char *name, size_t length)
{
    zp_string whole = {0};
    if (loader->name && name != loader->name)
        zp_string_append(&whole, "%s/", loader->name);
    zp_string_append(&whole, "%.*s", (int)ZP_MIN(length, INT_MAX), name);
    if (!whole.failed)
        zp_make_printable(whole.chars); /* names end up in JSON and captions */
    const bool ok = (!whole.failed || ZP_OUT_OF_MEMORY(loader->error)) && zp_load_flush(loader) &&
                    zp_scene_begin_object(loader->scene, whole.chars, loader->error);
    zp_string_clear(&whole);
    return ok;
}

double zp_linear_to_srgb(double light)
{
    return light <= 0.0031308 ? 12.92 * light : 1.055 * pow(light, 1 / 2.4) - 0.055;
}

zp_color zp_color_faded(zp_color color, double opacity)
{
    const uint32_t alpha = (uint32_t)lround(zp_channel(color, ZP_ALPHA_SHIFT) * opacity);
    return alpha ? alpha << ZP_ALPHA_SHIFT | (color & 0xffffff) : ZP_TRANSPARENT;
}

zp_color zp_load_recolor(const zp_loader *loader, zp_color color)
{
    if (loader->recoloring.color)
        color = loader->recoloring.color;
    if (loader->recoloring.alpha == 1)
        return color;
    return zp_color_faded(color ? color : zp_palette_color(0), loader->recoloring.alpha);
}

static bool is_recolored(const zp_loader *loader)
{
    return loader->recoloring.color || loader->recoloring.alpha != 1;
}

/* The four arrays share one allocation, widest items first. */
zp_corners *zp_load_corners(zp_loader *loader, size_t count)
{
    zp_corners *corners = &loader->corners;
    if (corners->normals && count <= corners->capacity)
        return corners;
    const size_t capacity = count + count / 2 + 8;
    const size_t each = sizeof(zp_vec3) + sizeof(zp_vec2) + sizeof(uint32_t) + sizeof(zp_color);
    zp_vec3 *normals = zp_alloc(capacity, each, loader->error);
    if (!normals)
        return NULL;
    free(corners->normals);
    zp_vec2 *uvs = (zp_vec2 *)(void *)(normals + capacity);
    uint32_t *vertices = (uint32_t *)(void *)(uvs + capacity);
    *corners = (zp_corners){vertices, vertices + capacity, normals, uvs, capacity};
    return corners;
}

static void recolor_face(zp_loader *loader, zp_face_desc *face)
{
    face->color = zp_load_recolor(loader, face->color);
    if (loader->recoloring.color) {
        face->colors = NULL;
        face->uvs = NULL;
        face->texture = 0;
    }
    for (size_t i = 0; face->colors && i < face->count; i++)
        loader->corners.colors[i] = zp_load_recolor(loader, face->colors[i]);
}

bool zp_load_flush(zp_loader *loader)
{
    const size_t count = loader->batched;
    loader->batched = 0;
    for (size_t i = 0; is_recolored(loader) && i < count; i++)
        for (size_t j = 0; j < 3; j++)
            loader->batch[i].colors[j] = zp_load_recolor(loader, loader->batch[i].colors[j]);
    return count == 0 || zp_scene_add_triangles(loader->scene, loader->batch, count, loader->error);
}

bool zp_load_face(zp_loader *loader, const zp_face_desc *face)
{
    if ((loader->batched > 0 && !zp_load_flush(loader)) || !zp_load_state_rounding(loader, false))
        return false;
    zp_face_desc placed = *face;
    if (!placed.line && loader->line <= UINT32_MAX)
        placed.line = (uint32_t)loader->line;
    if (is_recolored(loader))
        recolor_face(loader, &placed);
    return zp_scene_add_face(loader->scene, &placed, loader->error);
}

bool zp_load_skips_face(zp_loader *loader, const zp_face_desc *face)
{
    for (size_t i = 0; i < face->count; i++)
        if (face->vertices[i] == ZP_NONE) {
            loader->missing_faces++;
            return true;
        }
    return false;
}

bool zp_load_line(zp_loader *loader, const zp_face_desc *path)
{
    const zp_color color = path->colors ? path->colors[0] : path->color;
    if (path->count == 1)
        return zp_load_point(loader, path->vertices[0], color);
    for (size_t start = 0, end = 0; start < path->count; start = ++end) {
        while (end < path->count && path->vertices[end] != ZP_NONE)
            end++;
        if (end - start > 1 &&
            !zp_scene_add_line(loader->scene, path->vertices + start, end - start,
                               zp_load_recolor(loader, color), 0, loader->error))
            return false;
    }
    return true;
}

bool zp_load_point(zp_loader *loader, uint32_t vertex, zp_color color)
{
    return vertex == ZP_NONE ||
           zp_scene_add_point(loader->scene, vertex, zp_load_recolor(loader, color), 0,
                              loader->error);
}

zp_load_size zp_load_size_of(const zp_scene *scene)
{
    return (zp_load_size){.vertices = (double)scene->positions.count,
                          .triangles = (double)scene->triangle_count,
                          .marks = (double)scene->marks.count};
}

void zp_load_size_add(zp_load_size *sum, const zp_load_size *size, double copies)
{
    sum->vertices += copies * size->vertices;
    sum->triangles += copies * size->triangles;
    sum->marks += copies * size->marks;
    sum->files += copies * size->files;
}

bool zp_load_check_size(const zp_loader *loader, const zp_load_size *size)
{
    const struct {
        double count, limit;
        const char *what;
    } limits[] = {{size->triangles, ZP_MAX_TRIANGLES, "triangles"},
                  {size->marks, ZP_MAX_TRIANGLES, "segments, points, labels and billboards"},
                  {size->vertices, 3.0 * ZP_MAX_TRIANGLES, "vertices"}};
    for (size_t i = 0; i < ZP_COUNT_OF(limits); i++)
        if (limits[i].count > limits[i].limit)
            return ZP_FAIL(loader->error, ZP_ERROR_LIMIT,
                           "with all its copies, the scene is past the limit of %.0f %s",
                           limits[i].limit, limits[i].what);
    return size->files <= ZP_MAX_FILES ||
           ZP_FAIL(loader->error, ZP_ERROR_LIMIT, "a scene may name at most %d files",
                   ZP_MAX_FILES);
}

bool zp_load_expect(zp_loader *loader, uint64_t vertices, uint64_t faces)
{
    zp_scene *scene = loader->scene;
    if (faces > ZP_MAX_TRIANGLES || vertices > 3 * (uint64_t)ZP_MAX_TRIANGLES)
        return ZP_FAIL(loader->error, ZP_ERROR_LIMIT, "the file is past the limit of %d triangles",
                       ZP_MAX_TRIANGLES);
    return ZP_RESERVE(scene->positions, scene->positions.count + (size_t)vertices, loader->error) &&
           zp_scene_reserve_triangles(scene, (size_t)faces, loader->error);
}
