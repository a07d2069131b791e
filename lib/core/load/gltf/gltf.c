/* A glTF file, text or binary, and the references between its lists. */
#include "core/load/gltf/gltf.h"

#include "core/load/assimp/wire.h"
#include "core/load/bytes.h"

enum { GLB_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8 };

bool zp_gltf_need(const zp_json *list, const zp_json *object, const char *key, zp_json *item)
{
    const zp_json reference = zp_json_member(object, key);
    uint32_t index;
    if (!zp_json_index(&reference, zp_gltf_count(list), &index))
        return false;
    *item = zp_json_item(list, index);
    return true;
}

bool zp_gltf_find(const zp_json *list, const zp_json *object, const char *key, zp_json *item)
{
    *item = zp_json_member(object, key);
    return !item->value || zp_gltf_need(list, object, key, item);
}

bool zp_gltf_get_numbers(const zp_json *object, const char *key, double *numbers, size_t count)
{
    const zp_json member = zp_json_member(object, key);
    return !member.value || zp_json_numbers(&member, numbers, count);
}

zp_json zp_gltf_extension(const zp_json *object, const char *name)
{
    json_t *extensions = json_object_get(object->value, "extensions");
    return (zp_json){object->loader, json_object_get(extensions, name), object, name, 0};
}

/* These are read, or change only the look of a surface. */
static bool can_be_required(const char *extension)
{
    static const char *const starts[] = {
        "KHR_materials_",        "KHR_texture_",        "EXT_texture_",
        "KHR_lights_",           "KHR_techniques_",     "KHR_draco_mesh_compression",
        "KHR_mesh_quantization", "KHR_node_visibility", "EXT_mesh_gpu_instancing"};
    for (size_t i = 0; i < ZP_COUNT_OF(starts); i++)
        if (strncmp(extension, starts[i], strlen(starts[i])) == 0)
            return true;
    return false;
}

static bool check_extensions(const zp_json *root)
{
    const json_t *required = json_object_get(root->value, "extensionsRequired");
    for (size_t i = 0; i < json_array_size(required); i++) {
        const char *name = json_string_value(json_array_get(required, i));
        if (name && !can_be_required(name))
            return ZP_BAD_INPUT(
                root->loader, "the glTF extension %.80s is not supported; export without it", name);
    }
    return true;
}

static bool read_document(const zp_json *root, zp_gltf_bytes binary_chunk)
{
    zp_error *error = root->loader->error;
    zp_gltf gltf = {
        .loader = root->loader,
        .accessors = zp_json_member(root, "accessors"),
        .buffers = zp_json_member(root, "buffers"),
        .views = zp_json_member(root, "bufferViews"),
        .images = zp_json_member(root, "images"),
        .materials = zp_json_member(root, "materials"),
        .meshes = zp_json_member(root, "meshes"),
        .nodes = zp_json_member(root, "nodes"),
        .samplers = zp_json_member(root, "samplers"),
        .scenes = zp_json_member(root, "scenes"),
        .skins = zp_json_member(root, "skins"),
        .textures = zp_json_member(root, "textures"),
        .binary_chunk = binary_chunk,
    };
    const size_t buffers = zp_gltf_count(&gltf.buffers);
    gltf.buffer_bytes = zp_alloc_zeroed(buffers, sizeof *gltf.buffer_bytes, error);
    gltf.known_materials =
        zp_alloc_zeroed(zp_gltf_count(&gltf.materials), sizeof *gltf.known_materials, error);
    gltf.placed_nodes =
        zp_alloc_zeroed(zp_gltf_count(&gltf.nodes), sizeof *gltf.placed_nodes, error);
    gltf.loader->hints.camera.up = ZP_Y_UP;
    const bool succeeded = gltf.buffer_bytes && gltf.known_materials && gltf.placed_nodes &&
                           zp_gltf_add_scene(&gltf, root);
    for (size_t i = 0; gltf.buffer_bytes && i < buffers; i++)
        free(gltf.buffer_bytes[i].at);
    free(gltf.buffer_bytes);
    free(gltf.known_materials);
    free(gltf.placed_nodes);
    json_decref(gltf.embedded);
    return succeeded;
}

/* Takes the chunk of a binary file that starts `rest`. */
static bool take_chunk(zp_gltf_bytes *rest, zp_gltf_bytes *chunk)
{
    if (rest->size < CHUNK_HEADER_BYTES ||
        zp_u32_at(rest->at, false) > rest->size - CHUNK_HEADER_BYTES)
        return false;
    *chunk = (zp_gltf_bytes){rest->at + CHUNK_HEADER_BYTES, zp_u32_at(rest->at, false)};
    *rest = (zp_gltf_bytes){chunk->at + chunk->size, rest->size - CHUNK_HEADER_BYTES - chunk->size};
    return true;
}

/* A binary file has a header, its JSON and perhaps a buffer; a text file is only JSON. */
static bool find_chunks(zp_loader *loader, zp_gltf_bytes file, zp_gltf_bytes *json,
                        zp_gltf_bytes *binary)
{
    *json = file;
    if (file.size < 4 || memcmp(file.at, "glTF", 4) != 0)
        return true;
    if (file.size >= GLB_HEADER_BYTES && zp_u32_at(file.at + 8, false) <= file.size) {
        zp_gltf_bytes rest = {file.at + GLB_HEADER_BYTES, file.size - GLB_HEADER_BYTES};
        if (take_chunk(&rest, json)) {
            if (rest.size >= CHUNK_HEADER_BYTES && memcmp(rest.at + 4, "BIN", 4) == 0)
                take_chunk(&rest, binary);
            return true;
        }
    }
    loader->byte = file.size;
    return ZP_BAD_INPUT(loader, "the file is cut short: its header says that there is more");
}

static bool read_root(const zp_json *root, zp_gltf_bytes binary_chunk)
{
    if (!json_is_object(json_object_get(root->value, "asset")) &&
        !json_object_get(root->value, "meshes"))
        return ZP_BAD_INPUT(root->loader, "this is not glTF: it has no \"asset\"");
    if (!check_extensions(root))
        return false;
    return zp_gltf_needs_assimp(root->value) ? zp_read_gltf_with_assimp(root->loader, root->value)
                                             : read_document(root, binary_chunk);
}

bool zp_read_gltf(zp_loader *loader)
{
    zp_gltf_bytes file = {0}, json, binary = {0};
    file.at = (unsigned char *)zp_loader_read_all(loader, &file.size);
    json_t *root = NULL;
    if (file.at && find_chunks(loader, file, &json, &binary))
        root = zp_json_parse(
            &(zp_json_text){.loader = loader, .bytes = (char *)json.at, .size = json.size});
    const bool succeeded = root && read_root(&(zp_json){.loader = loader, .value = root}, binary);
    json_decref(root);
    free(file.at);
    return succeeded;
}
