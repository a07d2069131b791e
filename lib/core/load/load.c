/* Picking a reader, and what happens before and after any of them. */
#include <string.h>

#include "core/base/error.h"
#include "core/load/json/scene_models.h"
#include "core/load/text/text.h"

static const struct {
    const char *extensions;
    zp_reader *read;
} formats[] = {
    {"tri txt csv tsv", zp_read_triangle_list},
    {"obj", zp_read_obj},
    {"ply", zp_read_ply},
    {"stl", zp_read_stl},
    {"off coff noff", zp_read_off},
    {"dxf", zp_read_dxf},
    {ZP_JSON_EXTENSIONS, zp_read_json},
    {"gltf glb vrm", zp_read_gltf},
    {"3mf", zp_read_3mf},
    {"fbx dae zae amf 3ds x3d ifc lwo ac ase ms3d x", zp_read_with_assimp},
};

static const char *base_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

static zp_reader *reader_for(const char *path)
{
    for (size_t i = 0; i < ZP_COUNT_OF(formats); i++)
        if (zp_word_among(zp_extension_of(path), formats[i].extensions))
            return formats[i].read;
    return NULL;
}

static bool read_known_scene_file(zp_loader *loader)
{
    return zp_read_scene_file(&(zp_json){.loader = loader, .value = loader->known->scene_file});
}

static bool copy_known_model(zp_loader *loader)
{
    return zp_load_copy(loader, &loader->known->original);
}

static zp_reader *quickest_reader(const zp_loader *loader)
{
    const zp_named_file *known = loader->known;
    if (known && known->scene_file)
        return read_known_scene_file;
    if (known && known->original.scene &&
        zp_original_suits(&known->original, &loader->scene->placement))
        return copy_known_model;
    return reader_for(loader->path);
}

bool zp_needs_assimp(const char *path)
{
    return reader_for(path) == zp_read_with_assimp;
}

const char *zp_format_extensions(size_t index)
{
    return index < ZP_COUNT_OF(formats) ? formats[index].extensions : NULL;
}

static size_t count_shapes(const zp_scene *scene)
{
    const zp_scene_info info = zp_scene_get_info(scene);
    return info.faces + info.lines + info.points + info.labels + info.billboards;
}

static bool read_model(zp_loader *loader, zp_reader *read)
{
    const size_t shapes_before = count_shapes(loader->scene);
    const zp_transform placement = loader->scene->placement;
    const char *name = loader->name ? loader->name : base_name(loader->path);
    if (loader->size == 0 && loader->file != stdin)
        return ZP_BAD_INPUT(loader, "the file is empty");
    const bool succeeded = zp_load_object(loader, name, strlen(name)) && read(loader) &&
                           zp_load_flush(loader) && zp_load_state_rounding(loader, true);
    zp_scene_set_placement(loader->scene, placement);
    if (!succeeded)
        return false;

    loader->line = loader->byte = 0;
    if (loader->missing_vertices > 0)
        zp_loader_warn(
            loader, "leaving out %zu %s with a coordinate that is not a number, and %zu %s",
            loader->missing_vertices, loader->missing_vertices == 1 ? "vertex" : "vertices",
            loader->missing_faces, loader->missing_faces == 1 ? "face" : "faces");
    if (count_shapes(loader->scene) == shapes_before)
        return ZP_BAD_INPUT(loader, "there is nothing to draw: no faces, lines or points");
    if (shapes_before == 0 && !loader->parent)
        loader->scene->hints = loader->hints;
    return zp_loader_progress(loader, loader->size);
}

static bool load_model(zp_loader *loader)
{
    zp_reader *read = quickest_reader(loader);
    bool succeeded = zp_loader_open(loader);
    if (succeeded && !read)
        succeeded = ZP_BAD_INPUT(loader, "the extension names no known format; zpaint reads .obj, "
                                         ".ply, .stl, .off, .json, .gltf, .glb, .fbx, .dae, .3mf "
                                         "and triangle lists (.tri, .txt, .csv), among others");
    return zp_loader_close(loader, succeeded && read_model(loader, read));
}

static zp_loader outermost(zp_scene *scene, const char *path, const zp_load_desc *desc,
                           zp_error *error)
{
    return (zp_loader){.scene = scene,
                       .desc = desc ? *desc : (zp_load_desc){.threads = 0},
                       .error = error,
                       .recoloring = {.alpha = 1},
                       .path = path,
                       .load_model = load_model};
}

bool zp_scene_load_file(zp_scene *scene, const char *path, const zp_load_desc *desc,
                        zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(path, error))
        return false;
    zp_error unwanted;
    zp_loader loader = outermost(scene, path, desc, error ? error : &unwanted);
    if (strcmp(path, "-") != 0)
        return load_model(&loader);
    loader.path = "standard input";
    loader.file = stdin;
    return zp_loader_close(&loader, read_model(&loader, zp_read_triangle_list));
}

bool zp_load_bytes(zp_scene *scene, const char *name, const void *bytes, size_t size,
                   zp_reader *read, const zp_load_desc *desc, zp_error *error)
{
    zp_error unwanted;
    zp_loader loader = outermost(scene, name, desc, error ? error : &unwanted);
    loader.size = size;
    loader.file = size ? fmemopen((void *)bytes, size, "rb") : NULL;
    if (size && !loader.file)
        return ZP_OUT_OF_MEMORY(error);
    return zp_loader_close(&loader, read_model(&loader, read));
}
