/* A look at a glTF file before Assimp gets it, for what Assimp would get wrong without a word. */
#include "core/load/assimp/wire.h"

#include <inttypes.h>

#include "core/load/bytes.h"
#include "core/load/json/json.h"
#include "core/load/text/text.h"

enum { GLB_HEADER_BYTES = 20, GL_FLOAT_TYPE = 5126 };

/* These change only the look of a surface, or Assimp reads them or says that it cannot. */
static bool can_be_required(const char *extension)
{
    static const char *const starts[] = {"KHR_materials_",  "KHR_texture_",
                                         "EXT_texture_",    "KHR_lights_",
                                         "KHR_techniques_", "KHR_draco_mesh_compression"};
    for (size_t i = 0; i < ZP_COUNT_OF(starts); i++)
        if (strncmp(extension, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool refuse_extension(zp_loader *loader, const char *name)
{
    return ZP_BAD_INPUT(loader, "the glTF extension %.80s is not supported; export without it",
                        name);
}

static bool check_extensions(zp_loader *loader, const json_t *root)
{
    const json_t *required = json_object_get(root, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !can_be_required(name))
            return refuse_extension(loader, name);
    }
    return true;
}

static bool check_nodes(zp_loader *loader, const json_t *root)
{
    static const char *const dropped[] = {"EXT_mesh_gpu_instancing", "KHR_node_visibility"};
    const json_t *nodes = json_object_get(root, "nodes");
    for (size_t i = 0; i < json_array_size(nodes); i++) {
        const json_t *node = json_array_get(nodes, i), *weights = json_object_get(node, "weights");
        for (size_t j = 0; j < ZP_COUNT_OF(dropped); j++)
            if (json_object_get(json_object_get(node, "extensions"), dropped[j]))
                return refuse_extension(loader, dropped[j]);
        for (size_t j = 0; j < json_array_size(weights); j++)
            if (json_number_value(json_array_get(weights, j)) != 0)
                return ZP_BAD_INPUT(loader,
                                    "nodes[%zu]: morph weights on a node are not supported; apply "
                                    "them before exporting",
                                    i);
    }
    return true;
}

static bool check_skins(zp_loader *loader, const json_t *root)
{
    const json_t *skins = json_object_get(root, "skins");
    for (size_t i = 0; i < json_array_size(skins); i++)
        if (!json_object_get(json_array_get(skins, i), "inverseBindMatrices"))
            return ZP_BAD_INPUT(
                loader, "skins[%zu]: a skin without inverseBindMatrices is not supported", i);
    return true;
}

static const json_t *item_of(const json_t *root, const char *list, const json_t *index)
{
    return zp_json_item_named_by(json_object_get(root, list), index);
}

static double number_in(const json_t *object, const char *key)
{
    return json_number_value(json_object_get(object, key));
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
            const json_t *uvs =
                item_of(root, "accessors", json_object_get(attributes, "TEXCOORD_0"));
            if (uvs && number_in(uvs, "componentType") != GL_FLOAT_TYPE)
                return true;
        }
    }
    return false;
}

static bool inspect(zp_loader *loader, const json_t *root, zp_gltf_info *info)
{
    const json_t *buffers = json_object_get(root, "buffers");
    for (size_t i = 0; i < json_array_size(buffers); i++)
        info->buffer_bytes += fmax(number_in(json_array_get(buffers, i), "byteLength"), 0);
    info->version = json_is_object(json_object_get(root, "meshes")) ? 1 : 2;
    const json_t *used = json_object_get(root, "extensionsUsed");
    for (size_t i = 0; i < json_array_size(used); i++) {
        const char *name = json_string_value(json_array_get(used, i));
        info->draco |= name && strcmp(name, "KHR_draco_mesh_compression") == 0;
    }
    info->packed_uvs = has_packed_uvs(root) && json_object_get(root, "textures");
    if (info->packed_uvs)
        zp_loader_warn(loader, "texture coordinates that are not floats are not supported; "
                               "drawing without textures");
    return check_extensions(loader, root) && check_nodes(loader, root) &&
           check_skins(loader, root) && check_accessors(loader, root);
}

/* A binary file has its JSON after a header; a text file is nothing else. */
static bool find_json(zp_loader *loader, uint64_t *length)
{
    unsigned char header[GLB_HEADER_BYTES];
    size_t got;
    if (!zp_loader_read(loader, header, sizeof header, &got))
        return false;
    *length = loader->size;
    if (got < 4 || memcmp(header, "glTF", 4) != 0) {
        rewind(loader->file);
        return true;
    }
    if (got < sizeof header || zp_u32_at(header + 8, false) > loader->size ||
        zp_u32_at(header + 12, false) > loader->size - sizeof header) {
        loader->byte = loader->size;
        return ZP_BAD_INPUT(loader, "the file is cut short: its header says that there is more");
    }
    *length = zp_u32_at(header + 12, false);
    return true;
}

bool zp_inspect_gltf(zp_loader *loader, zp_gltf_info *info)
{
    uint64_t length;
    if (!find_json(loader, &length))
        return false;
    zp_json_text text = {.loader = loader};
    char *bytes = zp_alloc(length, 1, loader->error);
    text.bytes = bytes;
    json_t *root =
        bytes && zp_loader_read(loader, bytes, length, &text.size) ? zp_json_parse(&text) : NULL;
    const bool succeeded = root && inspect(loader, root, info);
    json_decref(root);
    free(bytes);
    return succeeded;
}
