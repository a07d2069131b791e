/* A primitive is the part of a mesh that has one material. It becomes an object of the scene. */
#include <float.h>
#include <string.h>

#include "core/load/gltf/gltf.h"
#include "core/load/text/text.h"

typedef enum topology {
    POINTS,
    LINES,
    LINE_LOOP,
    LINE_STRIP,
    TRIANGLES,
    TRIANGLE_STRIP,
    TRIANGLE_FAN
} topology;

typedef struct primitive {
    zp_gltf *gltf;
    const zp_json *source;
    const zp_gltf_pose *pose;
    zp_json attributes;
    zp_gltf_material material;
    zp_gltf_array positions, normals, uvs, colors, indices;
    zp_transform placement;
    zp_rounding rounding;
    zp_color color, *vertex_colors;
    uint32_t first_vertex;
} primitive;

static double *item_of(const zp_gltf_array *array, size_t index)
{
    return &array->values[index * array->width];
}

static zp_vec3 vector_of(const zp_gltf_array *array, size_t index)
{
    const double *item = item_of(array, index);
    return (zp_vec3){item[0], item[1], item[2]};
}

/* With its morph targets added, each by its weight. */
static bool read_attribute(primitive *part, const char *name, size_t width, zp_gltf_array *array)
{
    if (!zp_gltf_read_array(part->gltf, &part->attributes, name, width, part->positions.count,
                            array))
        return false;
    const zp_json targets = zp_json_member(part->source, "targets");
    bool succeeded = true;
    for (size_t i = 0; succeeded && array->count > 0 && i < zp_gltf_count(&targets); i++) {
        const double weight = json_number_value(json_array_get(part->pose->morph_weights, i));
        const zp_json target = zp_json_item(&targets, i);
        zp_gltf_array shifts = {0};
        succeeded = weight == 0 ||
                    zp_gltf_read_array(part->gltf, &target, name, width, array->count, &shifts);
        for (size_t v = 0; succeeded && v < shifts.count; v++)
            for (size_t j = 0; j < ZP_MIN(array->width, shifts.width); j++)
                item_of(array, v)[j] += weight * item_of(&shifts, v)[j];
        free(shifts.values);
    }
    return succeeded;
}

/* Sums each vertex's joints, four to a set, by their weights. */
static bool blend_joints(primitive *part, zp_transform *blends, double *totals)
{
    bool succeeded = true, more = true;
    for (int set = 0; succeeded && more; set++) {
        char joints_name[32], weights_name[32];
        snprintf(joints_name, sizeof joints_name, "JOINTS_%d", set);
        snprintf(weights_name, sizeof weights_name, "WEIGHTS_%d", set);
        zp_gltf_array joints = {0}, weights = {0};
        succeeded = read_attribute(part, joints_name, 4, &joints) &&
                    read_attribute(part, weights_name, 4, &weights);
        more = joints.values && weights.values;
        for (size_t i = 0; succeeded && more && i < 4 * joints.count; i++) {
            const size_t v = i / 4;
            const double joint = item_of(&joints, v)[i % 4], weight = item_of(&weights, v)[i % 4];
            if (!(weight > 0))
                continue;
            succeeded = zp_is_index(joint, part->pose->joint_count) ||
                        ZP_JSON_FAIL(&part->attributes, "joint %.15g is out of range", joint);
            totals[v] += weight;
            for (int j = 0; succeeded && j < 12; j++)
                blends[v].m[j / 4][j % 4] +=
                    weight * part->pose->joints[(size_t)joint].m[j / 4][j % 4];
        }
        free(joints.values);
        free(weights.values);
    }
    return succeeded;
}

/* Each vertex has its own transform, so no placement can carry its rounding. `steps` is widened to
 * cover that rounding once `blend` has stretched and turned it. */
static void pose_vertex(primitive *part, size_t v, const zp_transform *blend, double steps[3])
{
    double *position = item_of(&part->positions, v);
    for (int to = 0; to < 3; to++) {
        double step = 0;
        for (int from = 0; from < 3; from++)
            step += fabs(blend->m[to][from]) *
                    fmax(part->rounding.step.x, FLT_EPSILON * fabs(position[from]));
        steps[to] = fmax(steps[to], step);
    }
    const zp_vec3 moved = zp_transform_point(blend, vector_of(&part->positions, v));
    memcpy(position, &moved, sizeof moved);
    if (part->normals.values) {
        const zp_vec3 normal = zp_transform_normal(blend, vector_of(&part->normals, v));
        memcpy(item_of(&part->normals, v), &normal, sizeof normal);
    }
}

/* A skinned vertex goes where its joints take it, wherever the mesh's own node is. */
static bool apply_skin(primitive *part)
{
    const size_t count = part->positions.count;
    zp_error *error = part->gltf->loader->error;
    zp_transform *blends = zp_alloc_zeroed(count, sizeof *blends, error);
    double *totals = zp_alloc_zeroed(count, sizeof *totals, error), steps[3] = {0};
    const bool succeeded = blends && totals && blend_joints(part, blends, totals);
    for (size_t v = 0; succeeded && v < count; v++) {
        for (int j = 0; totals[v] > 0 && j < 12; j++)
            blends[v].m[j / 4][j % 4] /= totals[v];
        pose_vertex(part, v, totals[v] > 0 ? &blends[v] : &part->placement, steps);
    }
    part->placement = zp_transform_identity();
    part->rounding = (zp_rounding){.step = {steps[0], steps[1], steps[2]}};
    free(blends);
    free(totals);
    return succeeded;
}

static bool color_vertices(primitive *part)
{
    const zp_gltf_material *material = &part->material;
    if (material->has_color)
        part->color = zp_gltf_color(material, (double[]){1, 1, 1, 1});
    if (!part->colors.values)
        return true;
    part->vertex_colors = zp_alloc(part->colors.count, sizeof(zp_color), part->gltf->loader->error);
    bool fades = false;
    for (size_t v = 0; part->vertex_colors && v < part->colors.count; v++) {
        const double *own = item_of(&part->colors, v);
        const double alpha = part->colors.width > 3 ? own[3] : 1;
        part->vertex_colors[v] = zp_gltf_color(material, (double[]){own[0], own[1], own[2], alpha});
        fades |= material->cutoff > 0 && alpha < 1;
    }
    if (fades)
        zp_loader_warn(part->gltf->loader,
                       "%.80s: the alpha mask is applied at its vertices, and fades between them",
                       part->pose->name);
    return part->vertex_colors != NULL;
}

/* Whole numbers that stay small are a model built on a grid, as of voxels, and are exact. */
static double quantization_step(const zp_gltf_array *positions)
{
    enum { FEWEST_STEPS = 1000 };
    for (size_t i = 0; positions->step > 0 && i < positions->count * positions->width; i++)
        if (fabs(positions->values[i]) >= FEWEST_STEPS * positions->step)
            return positions->step;
    return 0;
}

static bool read_vertices(primitive *part)
{
    char uv_name[32];
    snprintf(uv_name, sizeof uv_name, "TEXCOORD_%d", part->material.uv_set);
    if (!read_attribute(part, "NORMAL", 3, &part->normals) ||
        !read_attribute(part, "COLOR_0", 3, &part->colors) ||
        (part->material.texture && !read_attribute(part, uv_name, 2, &part->uvs)))
        return false;
    if (part->material.texture && !part->uvs.values)
        zp_loader_warn(part->gltf->loader, "%.80s has no %s; drawing it without its texture",
                       part->pose->name, uv_name);
    const double step = quantization_step(&part->positions);
    part->rounding = (zp_rounding){.step = {step, step, step}, .single_precision = step == 0};
    return color_vertices(part) && (!part->pose->joints || apply_skin(part));
}

static bool add_vertices(primitive *part)
{
    zp_loader *loader = part->gltf->loader;
    for (size_t v = 0; v < part->positions.count; v++) {
        const zp_vec3 position = vector_of(&part->positions, v);
        if (!zp_scene_add_vertices(loader->scene, &position, 1, v ? NULL : &part->first_vertex,
                                   loader->error))
            return false;
    }
    return zp_scene_set_rounding(loader->scene, part->first_vertex, part->rounding, loader->error);
}

/* In glTF the origin of a texture is its top left corner. */
static zp_vec2 uv_of(const primitive *part, size_t vertex)
{
    const double *uv = item_of(&part->uvs, vertex);
    const double(*m)[3] = part->material.uv_transform;
    return (zp_vec2){m[0][0] * uv[0] + m[0][1] * uv[1] + m[0][2],
                     1 - (m[1][0] * uv[0] + m[1][1] * uv[1] + m[1][2])};
}

/* A point, a line or a triangle. `places` are in the list of indices. */
static bool add_element(primitive *part, const size_t *places, size_t count)
{
    zp_loader *loader = part->gltf->loader;
    const zp_corners *corners = zp_load_corners(loader, count);
    if (!corners)
        return false;
    for (size_t i = 0; i < count; i++) {
        const double index =
            part->indices.values ? *item_of(&part->indices, places[i]) : (double)places[i];
        if (!zp_is_index(index, part->positions.count))
            return ZP_JSON_FAIL(part->source,
                                "vertex %.15g is out of range: there are %zu, numbered from 0",
                                index, part->positions.count);
        const size_t v = (size_t)index;
        corners->vertices[i] = part->first_vertex + (uint32_t)v;
        if (part->vertex_colors)
            corners->colors[i] = part->vertex_colors[v];
        if (part->normals.values)
            corners->normals[i] = vector_of(&part->normals, v);
        if (part->uvs.values)
            corners->uvs[i] = uv_of(part, v);
    }
    const zp_face_desc face = {
        .vertices = corners->vertices,
        .count = count,
        .color = part->color,
        .colors = part->vertex_colors ? corners->colors : NULL,
        .normals = part->normals.values ? corners->normals : NULL,
        .uvs = part->uvs.values ? corners->uvs : NULL,
        .texture = part->uvs.values ? part->material.texture : 0,
    };
    return count > 2 ? zp_load_face(loader, &face) : zp_load_line(loader, &face);
}

static bool add_elements(primitive *part)
{
    int mode = TRIANGLES;
    if (!zp_json_get_whole(part->source, "mode", POINTS, TRIANGLE_FAN, &mode) ||
        !zp_gltf_read_array(part->gltf, part->source, "indices", 1, 0, &part->indices))
        return false;
    const size_t count = part->indices.values ? part->indices.count : part->positions.count;
    const size_t corners = mode == POINTS ? 1 : mode < TRIANGLES ? 2 : 3;
    const size_t stride = mode == LINES || mode == TRIANGLES ? corners : 1;
    if (count % stride != 0)
        return ZP_JSON_FAIL(part->source,
                            "the number of vertices does not make whole triangles or lines");
    for (size_t i = 0; i + corners <= count; i += stride) {
        const size_t turned = mode == TRIANGLE_STRIP && i % 2;
        const size_t places[] = {mode == TRIANGLE_FAN ? 0 : i + turned, i + 1 - turned, i + 2};
        if (!add_element(part, places, corners))
            return false;
    }
    return mode != LINE_LOOP || count < 2 || add_element(part, (size_t[]){count - 1, 0}, 2);
}

static bool add_object(primitive *part)
{
    zp_loader *loader = part->gltf->loader;
    const zp_transform outer = loader->scene->placement;
    zp_scene_set_placement(loader->scene, zp_transform_then(part->placement, outer));
    const char *name = part->pose->name;
    const bool added =
        zp_load_object(loader, name, strlen(name)) && add_vertices(part) && add_elements(part);
    zp_scene_set_placement(loader->scene, outer);
    if (!added && loader->error->status != ZP_ERROR_MEMORY)
        zp_error_prefix(loader->error, "%.80s", name);
    return added;
}

double zp_gltf_stated_count(const zp_gltf *gltf, const json_t *index)
{
    const json_t *accessor = zp_json_item_named_by(gltf->accessors.value, index);
    return fmax(json_number_value(json_object_get(accessor, "count")), 0);
}

zp_load_size zp_gltf_stated_size(const zp_gltf *gltf, const json_t *mesh)
{
    zp_load_size size = {0};
    const json_t *list = json_object_get(mesh, "primitives");
    for (size_t i = 0; i < json_array_size(list); i++) {
        const json_t *part = json_array_get(list, i);
        const json_t *indices = json_object_get(part, "indices");
        const json_t *positions = json_object_get(json_object_get(part, "attributes"), "POSITION");
        const json_t *given_mode = json_object_get(part, "mode");
        const double mode = given_mode ? json_number_value(given_mode) : TRIANGLES;
        const double count = zp_gltf_stated_count(gltf, indices ? indices : positions);
        size.vertices += zp_gltf_stated_count(gltf, positions);
        if (mode >= TRIANGLES)
            size.triangles += mode == TRIANGLES ? count / 3 : fmax(count - 2, 0);
        else
            size.marks += mode == LINES ? count / 2 : count;
    }
    return size;
}

bool zp_gltf_add_primitive(zp_gltf *gltf, const zp_json *source, const zp_gltf_pose *pose)
{
    primitive part = {gltf, source, pose, zp_json_member(source, "attributes"),
                      .placement = pose->placement};
    const bool succeeded =
        zp_loader_progress(gltf->loader, gltf->loader->size) &&
        read_attribute(&part, "POSITION", 3, &part.positions) &&
        (part.positions.count == 0 || (zp_gltf_material_of(gltf, source, &part.material) &&
                                       read_vertices(&part) && add_object(&part)));
    free(part.positions.values);
    free(part.normals.values);
    free(part.uvs.values);
    free(part.colors.values);
    free(part.indices.values);
    free(part.vertex_colors);
    return succeeded;
}
