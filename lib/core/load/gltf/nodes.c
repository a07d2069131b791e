/* The tree of nodes, which places meshes: once, as many instances, or by the joints of a skin. */
#include "core/load/gltf/gltf.h"

/* A matrix is stored column by column. */
static zp_transform from_matrix(const double *m)
{
    return (zp_transform){
        {{m[0], m[4], m[8], m[12]}, {m[1], m[5], m[9], m[13]}, {m[2], m[6], m[10], m[14]}}};
}

/* Scales, turns by a quaternion, and moves. */
static zp_transform from_parts(const double *move, const double *turn, const double *scale)
{
    const double x = turn[0], y = turn[1], z = turn[2], w = turn[3];
    const double norm = x * x + y * y + z * z + w * w, s = norm > 0 ? 2 / norm : 0;
    zp_transform result = {{
        {1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w), move[0]},
        {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w), move[1]},
        {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y), move[2]},
    }};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            result.m[row][column] *= scale[column];
    return result;
}

static bool place(zp_gltf *gltf, const zp_json *node, const zp_gltf_node *parent)
{
    double matrix[16] = {0}, move[3] = {0}, turn[4] = {0, 0, 0, 1}, scale[3] = {1, 1, 1};
    const zp_json visibility = zp_gltf_extension(node, "KHR_node_visibility");
    bool visible = true;
    if (!zp_gltf_get_numbers(node, "matrix", matrix, 16) ||
        !zp_gltf_get_numbers(node, "translation", move, 3) ||
        !zp_gltf_get_numbers(node, "rotation", turn, 4) ||
        !zp_gltf_get_numbers(node, "scale", scale, 3) ||
        !zp_json_get_flag(&visibility, "visible", &visible))
        return false;
    const zp_transform own = json_object_get(node->value, "matrix") ? from_matrix(matrix)
                                                                    : from_parts(move, turn, scale);
    zp_gltf_node *placed = &gltf->placed_nodes[node->index];
    placed->world = parent ? zp_transform_then(own, parent->world) : own;
    placed->visible = visible && (!parent || parent->visible);
    placed->placed = true;
    return true;
}

static bool note_children(zp_gltf *gltf, const zp_json *node)
{
    const zp_json children = zp_json_member(node, "children");
    for (size_t i = 0; i < zp_gltf_count(&children); i++) {
        const zp_json child = zp_json_item(&children, i);
        uint32_t index;
        if (!zp_json_index(&child, zp_gltf_count(&gltf->nodes), &index))
            return false;
        if (gltf->placed_nodes[index].has_parent)
            return ZP_JSON_FAIL(&child, "node %u has a parent already", index);
        gltf->placed_nodes[index].has_parent = true;
    }
    return true;
}

typedef bool visitor(zp_gltf *gltf, const zp_json *node, const zp_gltf_node *parent);

/* Depth first, without recursion, as a file can nest its nodes as deep as it likes. */
static bool walk(zp_gltf *gltf, size_t root, visitor *visit)
{
    struct step {
        size_t node;
        const zp_gltf_node *parent;
    };
    ZP_ARRAY(struct step) stack = {0};
    bool succeeded = ZP_PUSH(stack, ((struct step){root, NULL}), gltf->loader->error);
    while (succeeded && stack.count > 0) {
        const struct step step = stack.items[--stack.count];
        const zp_json node = zp_json_item(&gltf->nodes, step.node);
        const json_t *children = json_object_get(node.value, "children");
        succeeded = visit(gltf, &node, step.parent) &&
                    ZP_RESERVE(stack, stack.count + json_array_size(children), gltf->loader->error);
        for (size_t i = json_array_size(children); succeeded && i-- > 0;)
            stack.items[stack.count++] =
                (struct step){(size_t)json_number_value(json_array_get(children, i)),
                              &gltf->placed_nodes[step.node]};
    }
    free(stack.items);
    return succeeded;
}

static bool place_all(zp_gltf *gltf)
{
    const size_t count = zp_gltf_count(&gltf->nodes);
    for (size_t i = 0; i < count; i++) {
        const zp_json node = zp_json_item(&gltf->nodes, i);
        if (!note_children(gltf, &node))
            return false;
    }
    for (size_t i = 0; i < count; i++)
        if (!gltf->placed_nodes[i].has_parent && !walk(gltf, i, place))
            return false;
    for (size_t i = 0; i < count; i++)
        if (!gltf->placed_nodes[i].placed)
            return ZP_BAD_INPUT(gltf->loader, "nodes[%zu]: its parents form a loop", i);
    return true;
}

/* Each takes a vertex from the mesh into the world. The caller frees them, even after a failure. */
static bool pose_joints(zp_gltf *gltf, const zp_json *skin, zp_transform **joints, size_t *count)
{
    const zp_json list = zp_json_member(skin, "joints");
    zp_gltf_array binds = {0};
    bool succeeded = zp_json_list(&list, 1, count) &&
                     zp_gltf_read_array(gltf, skin, "inverseBindMatrices", 16, 0, &binds) &&
                     (!binds.values || binds.count >= *count ||
                      ZP_JSON_FAIL(skin, "it has fewer inverseBindMatrices than joints"));
    *joints = succeeded ? zp_alloc(*count, sizeof **joints, gltf->loader->error) : NULL;
    succeeded = *joints != NULL;
    for (size_t i = 0; succeeded && i < *count; i++) {
        const zp_json joint = zp_json_item(&list, i);
        uint32_t node;
        succeeded = zp_json_index(&joint, zp_gltf_count(&gltf->nodes), &node);
        if (succeeded)
            (*joints)[i] = zp_transform_then(binds.values ? from_matrix(&binds.values[16 * i])
                                                          : zp_transform_identity(),
                                             gltf->placed_nodes[node].world);
    }
    free(binds.values);
    return succeeded;
}

static bool add_mesh(zp_gltf *gltf, const zp_json *mesh, const zp_gltf_pose *pose)
{
    const zp_json primitives = zp_json_member(mesh, "primitives");
    for (size_t i = 0; i < zp_gltf_count(&primitives); i++) {
        const zp_json primitive = zp_json_item(&primitives, i);
        if (!zp_gltf_add_primitive(gltf, &primitive, pose))
            return false;
    }
    return true;
}

static const double *item_or(const zp_gltf_array *array, size_t index, const double *otherwise)
{
    return array->values ? &array->values[index * array->width] : otherwise;
}

static bool add_instances(zp_gltf *gltf, const zp_json *instancing, const zp_json *mesh,
                          zp_gltf_pose pose)
{
    const zp_json attributes = zp_json_member(instancing, "attributes");
    zp_gltf_array moves = {0}, turns = {0}, scales = {0};
    bool succeeded = zp_gltf_read_array(gltf, &attributes, "TRANSLATION", 3, 0, &moves) &&
                     zp_gltf_read_array(gltf, &attributes, "ROTATION", 4, moves.count, &turns) &&
                     zp_gltf_read_array(gltf, &attributes, "SCALE", 3,
                                        ZP_MAX(moves.count, turns.count), &scales);
    const size_t count = ZP_MAX(moves.count, ZP_MAX(turns.count, scales.count));
    if (succeeded &&
        ((moves.values && moves.count < count) || (turns.values && turns.count < count)))
        succeeded = ZP_JSON_FAIL(&attributes, "they differ in length");
    if (succeeded && count == 0)
        succeeded = add_mesh(gltf, mesh, &pose);
    const zp_transform world = pose.placement;
    for (size_t i = 0; succeeded && i < count; i++) {
        const zp_transform own = from_parts(item_or(&moves, i, (double[]){0, 0, 0}),
                                            item_or(&turns, i, (double[]){0, 0, 0, 1}),
                                            item_or(&scales, i, (double[]){1, 1, 1}));
        pose.placement = zp_transform_then(own, world);
        succeeded = add_mesh(gltf, mesh, &pose);
    }
    free(moves.values);
    free(turns.values);
    free(scales.values);
    return succeeded;
}

static bool add_node(zp_gltf *gltf, const zp_json *node, const zp_gltf_node *parent)
{
    (void)parent;
    zp_json mesh, skin;
    if (!zp_gltf_find(&gltf->meshes, node, "mesh", &mesh) ||
        !zp_gltf_find(&gltf->skins, node, "skin", &skin))
        return false;
    if (!mesh.value || !gltf->placed_nodes[node->index].visible)
        return true;

    char number[32];
    snprintf(number, sizeof number, "nodes[%zu]", node->index);
    const char *name = json_string_value(json_object_get(node->value, "name"));
    const json_t *weights = json_object_get(node->value, "weights");
    zp_gltf_pose pose = {
        .name = name && *name ? name : number,
        .placement = gltf->placed_nodes[node->index].world,
        .morph_weights = weights ? weights : json_object_get(mesh.value, "weights"),
    };
    zp_transform *joints = NULL;
    bool succeeded = !skin.value || pose_joints(gltf, &skin, &joints, &pose.joint_count);
    pose.joints = joints;
    const zp_json instancing = zp_gltf_extension(node, "EXT_mesh_gpu_instancing");
    succeeded = succeeded && add_instances(gltf, &instancing, &mesh, pose);
    free(joints);
    return succeeded;
}

/* The first copy of a mesh is checked as it is read, which finds a false count too. */
static bool count_copies(zp_gltf *gltf, const zp_json *node, const zp_gltf_node *parent)
{
    (void)parent;
    zp_json mesh;
    if (!zp_gltf_find(&gltf->meshes, node, "mesh", &mesh))
        return false;
    if (!mesh.value || !gltf->placed_nodes[node->index].visible)
        return true;
    json_t *attributes =
        json_object_get(zp_gltf_extension(node, "EXT_mesh_gpu_instancing").value, "attributes");
    const double instances =
        zp_gltf_stated_count(gltf, json_object_iter_value(json_object_iter(attributes)));
    zp_gltf_mesh_tally *tally = &gltf->mesh_tallies[mesh.index];
    const double copies = fmax(instances, 1) - !tally->used;
    if (!tally->used)
        *tally = (zp_gltf_mesh_tally){true, zp_gltf_stated_size(gltf, mesh.value)};
    zp_load_size_add(&gltf->copies, &tally->size, copies);
    return zp_load_check_size(gltf->loader, &gltf->copies);
}

/* The scene that the file chooses, or else its first; with no scenes, all of its nodes. */
static bool walk_scene(zp_gltf *gltf, const zp_json *root, visitor *visit)
{
    if (zp_gltf_count(&gltf->scenes) == 0) {
        for (size_t i = 0; i < zp_gltf_count(&gltf->nodes); i++)
            if (!gltf->placed_nodes[i].has_parent && !walk(gltf, i, visit))
                return false;
        return true;
    }
    zp_json scene;
    if (!zp_gltf_find(&gltf->scenes, root, "scene", &scene))
        return false;
    if (!scene.value)
        scene = zp_json_item(&gltf->scenes, 0);
    const zp_json roots = zp_json_member(&scene, "nodes");
    for (size_t i = 0; i < zp_gltf_count(&roots); i++) {
        const zp_json item = zp_json_item(&roots, i);
        uint32_t index;
        if (!zp_json_index(&item, zp_gltf_count(&gltf->nodes), &index) || !walk(gltf, index, visit))
            return false;
    }
    return true;
}

bool zp_gltf_add_scene(zp_gltf *gltf, const zp_json *root)
{
    gltf->copies = zp_load_size_of(gltf->loader->scene);
    gltf->mesh_tallies = zp_alloc_zeroed(zp_gltf_count(&gltf->meshes), sizeof *gltf->mesh_tallies,
                                         gltf->loader->error);
    const bool counted =
        gltf->mesh_tallies && place_all(gltf) && walk_scene(gltf, root, count_copies);
    free(gltf->mesh_tallies);
    return counted && walk_scene(gltf, root, add_node);
}
