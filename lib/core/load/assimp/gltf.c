/* Assimp reads glTF 1, and files with Draco compression. This is a look at such a file first, for
 * what Assimp would get wrong without a word. */
#include "core/load/assimp/wire.h"

#include <string.h>

#include "core/load/json/json.h"

enum { GL_FLOAT_TYPE = 5126 };

static bool uses(const json_t *root, const char *extension)
{
    const json_t *used = json_object_get(root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        if (name && strcmp(name, extension) == 0)
            return true;
    }
    return false;
}

static const json_t *item_of(const json_t *root, const char *list, const json_t *index)
{
    return zp_json_item_named_by(json_object_get(root, list), index);
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
}

static bool refuse(zp_loader *loader, const char *feature)
{
    return ZP_BAD_INPUT(
        loader, "%s cannot be read together with Draco compression; export without that", feature);
}

static bool check_geometry(zp_loader *loader, const json_t *root)
{
    static const char *const dropped[] = {"EXT_mesh_gpu_instancing", "KHR_mesh_quantization"};
    for (size_t i = 0; i < ZP_COUNT_OF(dropped); i++)
        if (uses(root, dropped[i]))
            return refuse(loader, dropped[i]);
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *weights = json_object_get(node, "weights");
        const json_t *mesh = item_of(root, "meshes", json_object_get(node, "mesh"));
        const json_t *skin = item_of(root, "skins", json_object_get(node, "skin"));
        const json_t *visibility =
            json_object_get(json_object_get(node, "extensions"), "KHR_node_visibility");
        if (json_is_false(json_object_get(visibility, "visible")))
            return refuse(loader, "KHR_node_visibility");
        if (weights && !json_equal(weights, json_object_get(mesh, "weights")))
            return refuse(loader, "morph weights on a node");
        if (skin && !json_object_get(skin, "inverseBindMatrices"))
            return refuse(loader, "a skin without inverseBindMatrices");
    }
    return true;
}

static void warn_of(const zp_loader *loader, const char *feature)
{
    zp_loader_warn(loader, "with Draco compression, %s may be drawn wrongly", feature);
}

static void warn_of_the_rest(const zp_loader *loader, const json_t *root)
{
    static const char *const extensions[] = {"KHR_texture_transform", "EXT_texture_webp",
                                             "KHR_materials_transmission"};
    for (size_t i = 0; i < ZP_COUNT_OF(extensions); i++)
        if (uses(root, extensions[i]))
            warn_of(loader, extensions[i]);
    if (json_array_size(json_object_get(root, "skins")) > 0)
        warn_of(loader, "skins");
    const json_t *materials = json_object_get(root, "materials");
    bool emits = false;
    for (size_t i = 0; i < json_array_size(materials); i++) {
        const json_t *factor = json_object_get(json_array_get(materials, i), "emissiveFactor");
        for (size_t j = 0; j < json_array_size(factor); j++)
            emits |= json_number_value(json_array_get(factor, j)) > 0;
    }
    if (emits)
        warn_of(loader, "emission");
}

/* Assimp makes room for an accessor before it finds that the data is not there. */
static bool check_accessors(zp_loader *loader, const json_t *root)
{
    const json_t *accessors = json_object_get(root, "accessors");
    for (size_t i = 0; i < json_array_size(accessors); i++) {
        const json_t *accessor = json_array_get(accessors, i);
        const json_t *view = item_of(root, "bufferViews", json_object_get(accessor, "bufferView"));
        if (view && number_in(accessor, "count") > number_in(view, "byteLength"))
            return ZP_BAD_INPUT(loader, "accessors[%zu]: %.15g bytes cannot hold %.15g items", i,
                                number_in(view, "byteLength"), number_in(accessor, "count"));
    }
    return true;
}

static bool has_packed_uvs(const json_t *root)
{
    const json_t *meshes = json_object_get(root, "meshes");
    for (size_t i = 0; i < json_array_size(meshes); i++) {
        const json_t *parts = json_object_get(json_array_get(meshes, i), "primitives");
        for (size_t j = 0; j < json_array_size(parts); j++) {
            const json_t *attributes = json_object_get(json_array_get(parts, j), "attributes");
            for (char name[] = "TEXCOORD_0"; json_object_get(attributes, name);
                 name[sizeof name - 2]++) {
                const json_t *uvs = item_of(root, "accessors", json_object_get(attributes, name));
                if (number_in(uvs, "componentType") != GL_FLOAT_TYPE)
                    return true;
            }
        }
    }
    return false;
}

static bool is_version_1(const json_t *root)
{
    return json_is_object(json_object_get(root, "meshes"));
}

bool zp_gltf_needs_assimp(const json_t *root)
{
    return is_version_1(root) || uses(root, "KHR_draco_mesh_compression");
}

bool zp_inspect_gltf(zp_loader *loader, const json_t *root, zp_gltf_info *info)
{
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++)
        info->buffer_bytes += fmax(number_in(json_array_get(buffers, i), "byteLength"), 0);
    info->version = is_version_1(root) ? 1 : 2;
    info->draco = info->version == 2;
    if (!check_geometry(loader, root) || !check_accessors(loader, root))
        return false;
    warn_of_the_rest(loader, root);
    info->packed_uvs = has_packed_uvs(root) && json_object_get(root, "textures");
    if (info->packed_uvs)
        zp_loader_warn(loader, "with Draco compression, texture coordinates must be floats; "
                               "drawing without textures");
    return true;
}
