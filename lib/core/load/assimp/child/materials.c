/* Colour, opacity and texture from Assimp's materials. */
#include "core/load/assimp/child/child.h"

#include <assimp/GltfMaterial.h>
#include <string.h>

#include "core/load/gltf/gltf.h"
#include "core/load/text/text.h"

static bool get_floats(const zp_child *child, const struct aiMaterial *material, const char *key,
                       unsigned type, unsigned index, double *values, unsigned most)
{
    ai_real found[4];
    unsigned count = most;
    if (child->material_floats(material, key, type, index, found, &count) != aiReturn_SUCCESS)
        return false;
    for (unsigned i = 0; i < ZP_MIN(count, most); i++)
        values[i] = found[i];
    return true;
}

static const char *after_last_slash(const char *path)
{
    const char *name = path + strlen(path);
    while (name > path && name[-1] != '/' && name[-1] != '\\')
        name--;
    return name;
}

/* An image inside the file goes by "*" and its number, or by the name that it once had. */
static unsigned find_embedded(const struct aiScene *scene, const char *name)
{
    if (name[0] == '*')
        return (unsigned)strtoul(name + 1, NULL, 10);
    unsigned index = 0;
    while (index < scene->mNumTextures &&
           strcmp(after_last_slash(scene->mTextures[index]->mFilename.data),
                  after_last_slash(name)) != 0)
        index++;
    return index;
}

static uint32_t send_texture(zp_child *child, char *name, zp_texture_rule rule)
{
    const unsigned index = find_embedded(child->scene, name);
    if (index >= child->scene->mNumTextures) {
        if (child->import->gltf.version)
            zp_gltf_decode_uri(name);
        zp_send(child, ZP_MESSAGE_TEXTURE_NAME, &rule, sizeof rule, strlen(name));
        fputs(name, child->pipe);
        return ++child->textures_sent;
    }
    const struct aiTexture *image = child->scene->mTextures[index];
    if (image->mHeight != 0) {
        zp_send_text(child, ZP_MESSAGE_WARNING, "drawing without a texture that is raw pixels");
        return 0;
    }
    char key[96];
    snprintf(key, sizeof key, "%u %u %a %d %d %d", index, (unsigned)rule.mode, rule.cutoff,
             rule.sampler.wrap_u, rule.sampler.wrap_v, rule.sampler.filter);
    const json_t *earlier = json_object_get(child->embedded_sent, key);
    if (earlier)
        return (uint32_t)json_integer_value(earlier);
    zp_send(child, ZP_MESSAGE_TEXTURE_FILE, &rule, sizeof rule, image->mWidth);
    fwrite(image->pcData, 1, image->mWidth, child->pipe);
    json_object_set_new(child->embedded_sent, key, json_integer(++child->textures_sent));
    return child->textures_sent;
}

static void read_alpha(const zp_child *child, const struct aiMaterial *source,
                       zp_material *material)
{
    struct aiString mode;
    if (child->material_string(source, AI_MATKEY_GLTF_ALPHAMODE, &mode) == aiReturn_SUCCESS) {
        material->alpha.mode = strcmp(mode.data, "BLEND") == 0  ? ZP_ALPHA_BLEND
                               : strcmp(mode.data, "MASK") == 0 ? ZP_ALPHA_MASK
                                                                : ZP_ALPHA_OPAQUE;
        material->alpha.cutoff = 0.5;
        get_floats(child, source, AI_MATKEY_GLTF_ALPHACUTOFF, &material->alpha.cutoff, 1);
        return;
    }
    /* In FBX and Collada an opacity of 0 is nearly always an exporter's transparency of 0. */
    double opacity = 1;
    get_floats(child, source, AI_MATKEY_OPACITY, &opacity, 1);
    material->rgba[3] = opacity > 0 && opacity < 1 ? opacity
                        : material->rgba[3] > 0    ? material->rgba[3]
                                                   : 1;
}

static uint8_t wrap_of(int mode)
{
    return mode == aiTextureMapMode_Clamp    ? ZP_WRAP_CLAMP
           : mode == aiTextureMapMode_Mirror ? ZP_WRAP_MIRROR
                                             : ZP_WRAP_REPEAT;
}

static zp_sampler gltf_sampler(const zp_child *child, const struct aiMaterial *source)
{
    int u = aiTextureMapMode_Wrap, v = aiTextureMapMode_Wrap, filter = 0;
    child->material_integers(source, AI_MATKEY_MAPPINGMODE_U_DIFFUSE(0), &u, NULL);
    child->material_integers(source, AI_MATKEY_MAPPINGMODE_V_DIFFUSE(0), &v, NULL);
    child->material_integers(source, AI_MATKEY_GLTF_MAPPINGFILTER_MAG(aiTextureType_DIFFUSE, 0),
                             &filter, NULL);
    return (zp_sampler){wrap_of(u), wrap_of(v),
                        filter == ZP_GLTF_NEAREST ? ZP_FILTER_NEAREST : ZP_FILTER_LINEAR};
}

static bool is_stand_in(const zp_child *child, unsigned index)
{
    struct aiString name;
    if (child->import->gltf.version == 2)
        return index + 1 == child->scene->mNumMaterials;
    return child->material_string(child->scene->mMaterials[index], AI_MATKEY_NAME, &name) ==
               aiReturn_SUCCESS &&
           strcmp(name.data, AI_DEFAULT_MATERIAL_NAME) == 0;
}

zp_material zp_material_of(zp_child *child, unsigned index)
{
    const struct aiMaterial *source = child->scene->mMaterials[index];
    zp_material material = {.known = true, .rgba = {1, 1, 1, 1}};
    material.has_color = !is_stand_in(child, index) &&
                         get_floats(child, source, AI_MATKEY_COLOR_DIFFUSE, material.rgba, 4);
    /* Collada's <constant> has only an emission, and Assimp makes up a grey diffuse colour. */
    int shading = 0;
    child->material_integers(source, AI_MATKEY_SHADING_MODEL, &shading, NULL);
    const bool constant = shading == aiShadingMode_NoShading &&
                          zp_word_among(zp_extension_of(child->import->path), "dae zae");
    if (constant)
        get_floats(child, source, AI_MATKEY_COLOR_EMISSIVE, material.rgba, 3);
    const unsigned map = constant ? aiTextureType_EMISSIVE : aiTextureType_DIFFUSE;
    read_alpha(child, source, &material);

    struct aiString name;
    if (child->import->gltf.packed_uvs ||
        child->material_string(source, AI_MATKEY_TEXTURE(map, 0), &name) != aiReturn_SUCCESS ||
        name.length == 0)
        return material;
    int uv_set = 0;
    child->material_integers(source, AI_MATKEY_UVWSRC(map, 0), &uv_set, NULL);
    material.uv_set = uv_set > 0 && uv_set < AI_MAX_NUMBER_OF_TEXTURECOORDS ? (uint32_t)uv_set : 0;

    /* A mask applies to the product of the colour's alpha and the texture's. */
    zp_texture_rule rule = material.alpha;
    if (rule.mode == ZP_ALPHA_MASK)
        rule.cutoff /= fmax(material.rgba[3], 1e-9);
    if (child->import->gltf.version == 2)
        rule.sampler = gltf_sampler(child, source);
    material.texture = send_texture(child, name.data, rule);
    return material;
}

/* glTF gives linear light, and multiplies by a vertex's colour. Elsewhere that replaces. */
zp_color zp_material_color(const zp_child *child, const zp_material *material,
                           const struct aiColor4D *vertex)
{
    const bool gltf = child->import->gltf.version == 2;
    const double own[4] = {vertex ? vertex->r : 1, vertex ? vertex->g : 1, vertex ? vertex->b : 1,
                           vertex ? vertex->a : 1};
    double rgb[3], alpha = material->rgba[3] * own[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = gltf     ? zp_linear_to_srgb(material->rgba[i] * own[i])
                 : vertex ? own[i]
                          : material->rgba[i];
    if (material->alpha.mode != ZP_ALPHA_BLEND)
        alpha = material->alpha.mode == ZP_ALPHA_OPAQUE || alpha >= material->alpha.cutoff;
    return zp_color_rgba(rgb[0], rgb[1], rgb[2], alpha);
}
