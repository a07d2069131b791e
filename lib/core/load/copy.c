#include "core/load/copy.h"

#include <string.h>

#include "core/base/color.h"
#include "core/scene/outline/outline.h"
#include "core/scene/ranges.h"
#include "core/scene/vertices.h"

/* An original's objects are called "model" and "model/part". */
static const char ORIGINAL_NAME[] = "model";

bool zp_read_original(zp_loader *parent, const char *path, zp_original *original)
{
    zp_loader loader = zp_loader_within(parent, path);
    loader.recoloring = (zp_recoloring){.alpha = 1};
    loader.name = ORIGINAL_NAME;
    loader.scene = original->scene = zp_scene_create(parent->error);
    if (!loader.scene)
        return false;
    loader.scene->textures = parent->scene->textures;
    const bool succeeded = parent->load_model(&loader);
    parent->scene->textures = loader.scene->textures;
    memset(&loader.scene->textures, 0, sizeof loader.scene->textures);
    original->hints = loader.hints;
    original->view_is_guessed = loader.view_is_guessed;
    return succeeded;
}

static bool keeps_angles(const zp_transform *placement)
{
    const zp_vec3 first = zp_transform_column(placement, 0);
    const double square = zp_dot(first, first);
    double flaw = 0;
    for (int i = 0; i < 3; i++) {
        const zp_vec3 axis = zp_transform_column(placement, i);
        flaw += fabs(zp_dot(axis, axis) - square) +
                fabs(zp_dot(axis, zp_transform_column(placement, (i + 1) % 3)));
    }
    return flaw <= 1e-12 * square;
}

bool zp_original_suits(const zp_original *original, const zp_transform *placement)
{
    const zp_scene *model = original->scene;
    const bool all_triangles =
        model->corners.count == 3 * model->polygons.count && !(model->any_flags & ZP_POLYGON_PART);
    return zp_transform_determinant(placement) > 0 && (all_triangles || keeps_angles(placement));
}

typedef struct copier {
    zp_loader *loader;
    const zp_scene *model;
    uint32_t first_vertex, first_face; /* of the copy */
} copier;

static bool copy_vertices(const copier *copy)
{
    zp_scene *scene = copy->loader->scene;
    zp_error *error = copy->loader->error;
    const zp_scene *model = copy->model;
    const zp_transform placement = scene->placement;
    for (size_t i = 0; i < model->vertex_runs.count; i++) {
        const zp_vertex_run *run = &model->vertex_runs.items[i];
        const size_t end =
            i + 1 < model->vertex_runs.count ? run[1].first_vertex : model->positions.count;
        /* The run records the whole way from the file's numbers, part of which they have come. */
        zp_scene_set_placement(scene, zp_transform_then(run->placement, placement));
        const bool begun = zp_begin_vertex_run(scene, ZP_NONE, error);
        zp_scene_set_placement(scene, placement);
        scene->run_is_open = begun;
        uint32_t first;
        if (!begun ||
            !zp_scene_add_vertices(scene, &model->positions.items[run->first_vertex],
                                   end - run->first_vertex, &first, error) ||
            !zp_scene_set_rounding(scene, first, run->rounding, error))
            return false;
    }
    return true;
}

/* A polygon that is tiny beside its distance from the origin may lose its corners to rounding. */
static bool has_collapsed(const zp_vec3 *positions, const uint32_t *ring, uint32_t count)
{
    bool has_area = false;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        if (zp_equal(positions[ring[before]], positions[ring[i]]))
            return true;
        has_area = has_area || (i > 1 && zp_spans_area(positions[ring[0]], positions[ring[before]],
                                                       positions[ring[i]]));
    }
    return !has_area;
}

/* Fills in the polygon's corners, and returns its flags for them. */
static unsigned copy_corners(const copier *copy, const zp_polygon *source, const zp_polygon *to)
{
    const zp_scene *model = copy->model;
    zp_scene *scene = copy->loader->scene;
    unsigned flags = zp_color_is_opaque(to->color) ? 0 : ZP_POLYGON_TRANSLUCENT;
    for (uint32_t i = 0; i < source->corner_count; i++) {
        const size_t from = source->first_corner + i, at = to->first_corner + i;
        scene->corners.items[at] = copy->first_vertex + model->corners.items[from];
        if (source->flags & ZP_POLYGON_COLORS) {
            const zp_color color = zp_load_recolor(copy->loader, model->corner_colors.items[from]);
            scene->corner_colors.items[at] = color;
            flags |= (color != to->color ? ZP_POLYGON_COLORS : 0) |
                     (zp_color_is_opaque(color) ? 0 : ZP_POLYGON_TRANSLUCENT);
        }
        if (source->flags & ZP_POLYGON_NORMALS)
            scene->corner_normals.items[at] = zp_narrow(zp_transform_normal(
                &scene->placement, zp_widen(model->corner_normals.items[from])));
        if (source->flags & ZP_POLYGON_TEXTURED)
            scene->corner_uvs.items[at] = model->corner_uvs.items[from];
        if (source->flags & ZP_POLYGON_PART)
            scene->corner_diagonals.items[at] = model->corner_diagonals.items[from];
    }
    return flags;
}

static bool copy_polygon(const copier *copy, uint32_t polygon, zp_box *bounds)
{
    zp_scene *scene = copy->loader->scene;
    const zp_polygon *source = &copy->model->polygons.items[polygon];
    if (!zp_scene_reserve_polygon(scene, source->flags, source->corner_count, copy->loader->error))
        return false;
    zp_polygon own = {.first_corner = (uint32_t)scene->corners.count,
                      .corner_count = source->corner_count,
                      .face = copy->first_face + source->face,
                      .color = zp_load_recolor(copy->loader, source->color)};
    unsigned flags = copy_corners(copy, source, &own) |
                     (source->flags & (ZP_POLYGON_NORMALS | ZP_POLYGON_SMOOTH | ZP_POLYGON_PART));
    if (source->flags & ZP_POLYGON_TEXTURED && !copy->loader->recoloring.color) {
        const uint32_t texture = copy->model->polygon_textures.items[polygon];
        scene->polygon_textures.items[scene->polygons.count] = texture;
        flags |= zp_texture_flags(scene, texture);
    }
    own.flags = (uint16_t)flags;

    const uint32_t *ring = zp_polygon_vertices(scene, &own);
    const zp_box box = zp_vertex_bounds(scene->positions.items, ring, own.corner_count);
    zp_box_include_box(bounds, &box);
    if (has_collapsed(scene->positions.items, ring, own.corner_count))
        return true;
    scene->polygons.items[scene->polygons.count++] = own;
    scene->corners.count += own.corner_count;
    zp_scene_note_polygon(scene, &own);
    return true;
}

/* Models have segments and points only. */
static bool copy_mark(const copier *copy, const zp_mark *mark)
{
    const uint32_t ends[2] = {copy->first_vertex + mark->from, copy->first_vertex + mark->to};
    const size_t count = mark->kind == ZP_MARK_SEGMENT ? 2 : 1;
    return zp_load_line(copy->loader,
                        &(zp_face_desc){.vertices = ends, .count = count, .color = mark->color});
}

static bool copy_object(const copier *copy, uint32_t index)
{
    zp_loader *loader = copy->loader;
    zp_scene *scene = loader->scene;
    const zp_object_info source = zp_scene_get_object(copy->model, index);
    const char *part = strchr(source.name, '/'); /* without one, the object has been begun */
    if (part && !zp_load_object(loader, part + 1, strlen(part + 1)))
        return false;
    zp_object *object = zp_scene_edit_object(scene, loader->error);
    if (!object)
        return false;
    for (uint32_t i = 0; i < source.polygon_count; i++)
        if (!copy_polygon(copy, source.first_polygon + i, &object->bounds))
            return false;
    scene->face_count += source.face_count;
    zp_box_include_box(&scene->bounds, &object->bounds);

    const zp_range marks = zp_object_marks(copy->model, index);
    for (uint32_t i = marks.begin; i < marks.end; i++)
        if (!copy_mark(copy, &copy->model->marks.items[i]))
            return false;
    return true;
}

bool zp_load_copy(zp_loader *loader, const zp_original *original)
{
    zp_scene *scene = loader->scene;
    const zp_scene *model = original->scene;
    const copier copy = {loader, model, (uint32_t)scene->positions.count,
                         (uint32_t)scene->face_count};
    if (!zp_scene_check_room(scene, ZP_MAX(model->triangle_count, model->face_count),
                             loader->error) ||
        !copy_vertices(&copy))
        return false;
    for (size_t i = 0; i < model->line_runs.count; i++) {
        zp_line_run run = model->line_runs.items[i];
        run.first_face += copy.first_face;
        if (!ZP_PUSH(scene->line_runs, run, loader->error))
            return false;
    }
    for (uint32_t i = 0; i < model->objects.count; i++)
        if (!copy_object(&copy, i))
            return false;
    scene->triangle_count += model->triangle_count;
    loader->hints = original->hints;
    return !original->view_is_guessed || zp_load_guess_view(loader);
}
