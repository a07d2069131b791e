/* Assimp's tree of nodes, sent as meshes in the pose that the file gives them. */
#include "core/load/assimp/child/child.h"

#include <float.h>
#include <string.h>

#include "core/base/color.h"
#include "core/load/text/text.h"

typedef struct sender {
    zp_child *child;
    zp_material *materials;
    bool root_is_ours; /* Assimp made up the root's transform, to turn the file y-up */
    json_t *nodes;     /* from a name to its node's address; null if several share it */
    zp_rounding rounding;
    size_t hidden; /* meshes left out */
} sender;

static zp_vec3 widen(struct aiVector3D v)
{
    return (zp_vec3){v.x, v.y, v.z};
}

static zp_transform transform_of(const struct aiMatrix4x4 *m)
{
    return (zp_transform){
        {{m->a1, m->a2, m->a3, m->a4}, {m->b1, m->b2, m->b3, m->b4}, {m->c1, m->c2, m->c3, m->c4}}};
}

static zp_transform placement_of(const sender *from, const struct aiNode *node)
{
    zp_transform placement = zp_transform_identity();
    for (; node && (node->mParent || !from->root_is_ours); node = node->mParent)
        placement = zp_transform_then(placement, transform_of(&node->mTransformation));
    return placement;
}

static void apply_morphs(const struct aiMesh *mesh, zp_wire_vertex *vertices)
{
    for (unsigned i = 0; i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *target = mesh->mAnimMeshes[i];
        if (target->mWeight == 0 || !target->mVertices ||
            target->mNumVertices != mesh->mNumVertices)
            continue;
        for (unsigned v = 0; v < mesh->mNumVertices; v++)
            vertices[v].position = zp_add_scaled(
                vertices[v].position,
                zp_sub(widen(target->mVertices[v]), widen(mesh->mVertices[v])), target->mWeight);
    }
}

static void index_nodes(sender *from, const struct aiNode *node)
{
    const bool shared = json_object_get(from->nodes, node->mName.data) != NULL;
    json_object_set_new_nocheck(from->nodes, node->mName.data,
                                shared ? json_null()
                                       : json_stringn_nocheck((const char *)&node, sizeof(void *)));
    for (unsigned i = 0; i < node->mNumChildren; i++)
        index_nodes(from, node->mChildren[i]);
}

static zp_transform bone_pose(sender *from, const struct aiBone *bone)
{
    if (!from->nodes) {
        from->nodes = json_object();
        index_nodes(from, from->child->scene->mRootNode);
    }
    const char *address = json_string_value(json_object_get(from->nodes, bone->mName.data));
    if (!address)
        zp_child_fail(from->child, "a skin's joints must each have a name of their own");
    if (bone->mOffsetMatrix.d4 == 0) /* Assimp takes a missing matrix for zeros */
        zp_child_fail(from->child, "a skin without a bind shape matrix is not supported");
    const struct aiNode *node;
    memcpy(&node, address, sizeof(void *));
    return zp_transform_then(transform_of(&bone->mOffsetMatrix), placement_of(from, node));
}

/* Each joint has its own transform, so no placement can carry a skinned vertex's rounding. This
 * widens `step` to cover that rounding once `pose` has stretched and turned it. */
static void cover_posed_rounding(zp_vec3 *step, const zp_wire_mesh *head, const zp_transform *pose,
                                 zp_vec3 position)
{
    const double share = head->digits > 0 ? 10 / zp_powers_of_ten[head->digits] : 0;
    double posed[3] = {0};
    for (int from = 0; from < 3; from++) {
        const double size = fabs(zp_component(position, from));
        const double own = fmax(zp_component(head->step, from), share * size) + FLT_EPSILON * size;
        for (int to = 0; to < 3; to++)
            posed[to] += fabs(pose->m[to][from]) * own;
    }
    *step = (zp_vec3){fmax(step->x, posed[0]), fmax(step->y, posed[1]), fmax(step->z, posed[2])};
}

/* A skinned vertex goes where its joints take it, wherever the mesh's own node is. */
static void apply_skin(sender *from, const struct aiMesh *mesh, zp_wire_mesh *head,
                       zp_wire_vertex *vertices)
{
    struct blend {
        zp_vec3 position, normal;
        double weight;
    } *blends = zp_child_alloc(from->child, mesh->mNumVertices, sizeof *blends);
    zp_vec3 step = {0, 0, 0};

    for (unsigned i = 0; i < mesh->mNumBones; i++) {
        const struct aiBone *bone = mesh->mBones[i];
        const zp_transform pose = bone_pose(from, bone);
        for (unsigned j = 0; j < bone->mNumWeights; j++) {
            const unsigned v = bone->mWeights[j].mVertexId;
            const double weight = bone->mWeights[j].mWeight;
            if (v >= mesh->mNumVertices)
                zp_child_fail(from->child, "a joint moves a vertex that does not exist");
            if (weight > 0)
                cover_posed_rounding(&step, head, &pose, vertices[v].position);
            blends[v].weight += weight;
            blends[v].position = zp_add_scaled(
                blends[v].position, zp_transform_point(&pose, vertices[v].position), weight);
            if (mesh->mNormals)
                blends[v].normal = zp_add_scaled(
                    blends[v].normal, zp_transform_normal(&pose, widen(mesh->mNormals[v])), weight);
        }
    }
    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        const struct blend *blend = &blends[v];
        if (!(blend->weight > 0))
            cover_posed_rounding(&step, head, &head->placement, vertices[v].position);
        vertices[v].position = blend->weight > 0
                                   ? zp_scale(blend->position, 1 / blend->weight)
                                   : zp_transform_point(&head->placement, vertices[v].position);
        const float normal[3] = {(float)blend->normal.x, (float)blend->normal.y,
                                 (float)blend->normal.z};
        memcpy(vertices[v].normal, normal, sizeof normal);
    }
    head->placement = zp_transform_identity();
    head->step = step;
    head->digits = 0;
    head->single_precision = false; /* it was posed in doubles */
    free(blends);
}

static void fill_vertices(const zp_child *child, const struct aiMesh *mesh,
                          const zp_material *material, zp_wire_vertex *vertices)
{
    const struct aiVector3D *normals = mesh->mNormals,
                            *uvs = mesh->mTextureCoords[material->uv_set];
    const struct aiColor4D *colors = mesh->mColors[0];
    bool has_alpha = false; /* Assimp leaves it 0 where a file has only red, green and blue */
    for (unsigned v = 0; colors && v < mesh->mNumVertices; v++)
        has_alpha |= colors[v].a > 0;

    for (unsigned v = 0; v < mesh->mNumVertices; v++) {
        zp_wire_vertex *vertex = &vertices[v];
        vertex->position = widen(mesh->mVertices[v]);
        if (normals)
            memcpy(vertex->normal, (float[]){normals[v].x, normals[v].y, normals[v].z},
                   sizeof vertex->normal);
        if (uvs)
            memcpy(vertex->uv, (float[]){uvs[v].x, uvs[v].y}, sizeof vertex->uv);
        if (colors) {
            struct aiColor4D color = colors[v];
            color.a = has_alpha ? color.a : 1;
            vertex->color = zp_material_color(child, material, &color);
        }
    }
}

static void send_parts(zp_child *child, const struct aiMesh *mesh, const zp_wire_mesh *head,
                       const zp_wire_vertex *vertices)
{
    size_t words = mesh->mNumFaces;
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        words += mesh->mFaces[i].mNumIndices;
    uint32_t *faces = zp_child_alloc(child, words, sizeof *faces), *at = faces;
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        *at++ = mesh->mFaces[i].mNumIndices;
        for (unsigned j = 0; j < mesh->mFaces[i].mNumIndices; j++)
            *at++ = mesh->mFaces[i].mIndices[j];
    }
    zp_send(child, ZP_MESSAGE_MESH, head, sizeof *head,
            mesh->mNumVertices * sizeof *vertices + words * sizeof *faces);
    fwrite(vertices, sizeof *vertices, mesh->mNumVertices, child->pipe);
    fwrite(faces, sizeof *faces, words, child->pipe);
    free(faces);
}

static void send_mesh(sender *from, const struct aiNode *node, const struct aiMesh *mesh)
{
    zp_child *child = from->child;
    const bool gltf = child->import->gltf.version != 0;
    if (!mesh->mVertices || mesh->mNumVertices == 0)
        return;
    if (mesh->mMaterialIndex >= child->scene->mNumMaterials)
        zp_child_fail(child, "a mesh has a material that does not exist");
    zp_material *material = &from->materials[mesh->mMaterialIndex];
    if (!material->known)
        *material = zp_material_of(child, mesh->mMaterialIndex);

    /* Outside glTF, a texture takes the place of the colour. */
    const zp_color color = zp_material_color(child, material, NULL);
    const double grid = child->import->gltf.draco ? zp_draco_step(mesh) : 0;
    zp_wire_mesh head = {
        .placement = placement_of(from, node),
        .step = zp_add(from->rounding.step, (zp_vec3){grid, grid, grid}),
        .digits = from->rounding.digits,
        .single_precision = true,
        .vertex_count = mesh->mNumVertices,
        .has_normals = mesh->mNormals != NULL,
        .has_colors = mesh->mColors[0] != NULL,
        .texture = mesh->mTextureCoords[material->uv_set] ? material->texture : 0,
        .color = material->has_color ? color : 0,
        .textured_color = gltf ? color : color | (ZP_WHITE >> 8),
    };
    snprintf(head.name, sizeof head.name, "%s",
             *zp_node_name(node) ? zp_node_name(node) : mesh->mName.data);

    zp_wire_vertex *vertices = zp_child_alloc(child, head.vertex_count, sizeof *vertices);
    fill_vertices(child, mesh, material, vertices);
    if (gltf) /* elsewhere Assimp's weights are not those of the pose */
        apply_morphs(mesh, vertices);
    if (mesh->mNumBones > 0)
        apply_skin(from, mesh, &head, vertices);
    send_parts(child, mesh, &head, vertices);
    free(vertices);
}

static void send_node(sender *from, const struct aiNode *node)
{
    const struct aiScene *scene = from->child->scene;
    for (unsigned i = 0; i < node->mNumMeshes; i++) {
        if (node->mMeshes[i] >= scene->mNumMeshes)
            zp_child_fail(from->child, "a node has a mesh that does not exist");
        if (zp_node_is_hidden(node))
            from->hidden++;
        else
            send_mesh(from, node, scene->mMeshes[node->mMeshes[i]]);
    }
    for (unsigned i = 0; i < node->mNumChildren; i++)
        send_node(from, node->mChildren[i]);
}

static int32_t setting(const struct aiScene *scene, const char *key, int32_t otherwise)
{
    const struct aiMetadata *settings = scene->mMetaData;
    for (unsigned i = 0; settings && i < settings->mNumProperties; i++)
        if (strcmp(settings->mKeys[i].data, key) == 0 && settings->mValues[i].mType == AI_INT32)
            return *(const int32_t *)settings->mValues[i].mData;
    return otherwise;
}

static zp_vec3 way_up(const struct aiScene *scene, zp_word extension)
{
    const struct aiMatrix4x4 *root = &scene->mRootNode->mTransformation;
    const zp_vec3 becomes_y = zp_unit((zp_vec3){root->b1, root->b2, root->b3});
    if (zp_word_among(extension, "dae zae 3ds") && zp_in_range(becomes_y))
        return becomes_y;
    const int32_t axis = setting(scene, "UpAxis", zp_word_is(extension, "amf") ? 2 : 1);
    const double sign = setting(scene, "UpAxisSign", 1) < 0 ? -1 : 1;
    return (zp_vec3){axis == 0 ? sign : 0, axis == 1 ? sign : 0, axis == 2 ? sign : 0};
}

zp_vec3 zp_send_meshes(zp_child *child)
{
    const struct aiScene *scene = child->scene;
    if (!scene->mRootNode)
        return ZP_Y_UP;
    const zp_word extension = zp_extension_of(child->import->path);
    sender from = {child,
                   zp_child_alloc(child, scene->mNumMaterials, sizeof(zp_material)),
                   zp_word_among(extension, "dae zae 3ds fbx"),
                   NULL,
                   zp_text_rounding(child),
                   0};
    child->embedded_sent = json_object();
    send_node(&from, scene->mRootNode);
    char warning[64];
    snprintf(warning, sizeof warning, "left out: %zu hidden mesh%s", from.hidden,
             from.hidden == 1 ? "" : "es");
    if (from.hidden > 0)
        zp_send_text(child, ZP_MESSAGE_WARNING, warning);
    free(from.materials);
    return way_up(scene, extension);
}
