/* A physically based material, reduced to one colour and one texture. */
#include <limits.h>
#include <string.h>

#include "core/load/gltf/gltf.h"
#include "core/load/texture.h"

/* Glass shows by its reflections, which are not drawn, so it keeps some opacity. */
#define GLASS_OPACITY 0.25
/* A base colour that hardly shows beside what is emitted. */
#define DARK 0.01

static double number_in(const zp_json *object, const char *key, double otherwise)
{
    const json_t *member = json_object_get(object->value, key);
    return json_is_number(member) ? json_number_value(member) : otherwise;
}

static uint8_t wrap_of(const zp_json *sampler, const char *key)
{
    const double mode = number_in(sampler, key, 0);
    return mode == ZP_GLTF_CLAMP    ? ZP_WRAP_CLAMP
           : mode == ZP_GLTF_MIRROR ? ZP_WRAP_MIRROR
                                    : ZP_WRAP_REPEAT;
}

static bool load_embedded(zp_gltf *gltf, const zp_json *image, const char *uri,
                          zp_texture_rule rule, uint32_t *texture)
{
    char key[96], name[32];
    snprintf(key, sizeof key, "%zu %u %a %d %d %d", image->index, (unsigned)rule.mode, rule.cutoff,
             rule.sampler.wrap_u, rule.sampler.wrap_v, rule.sampler.filter);
    const json_t *earlier = json_object_get(gltf->embedded, key);
    *texture = (uint32_t)json_integer_value(earlier);
    if (earlier)
        return true;

    snprintf(name, sizeof name, "images[%zu]", image->index);
    zp_json view;
    zp_gltf_bytes bytes = {0};
    const bool succeeded =
        (uri ? zp_gltf_read_uri(image, uri, &bytes)
             : zp_gltf_need(&gltf->views, image, "bufferView", &view) &&
                   zp_gltf_view_bytes(gltf, &view, &bytes)) &&
        zp_load_texture_bytes(gltf->loader, name, bytes.at, bytes.size, rule, texture) &&
        zp_remember(gltf->loader, &gltf->embedded, key, strlen(key), *texture);
    if (uri)
        free(bytes.at);
    return succeeded;
}

static bool load_texture(zp_gltf *gltf, const zp_json *source, zp_texture_rule rule,
                         uint32_t *texture)
{
    const zp_json webp = zp_gltf_extension(source, "EXT_texture_webp");
    zp_json sampler, image;
    if (!zp_gltf_find(&gltf->samplers, source, "sampler", &sampler) ||
        !zp_gltf_find(&gltf->images, json_object_get(source->value, "source") ? source : &webp,
                      "source", &image))
        return false;
    if (!image.value) {
        const char *extension =
            json_object_iter_key(json_object_iter(json_object_get(source->value, "extensions")));
        zp_loader_warn(gltf->loader, "textures[%zu] needs %.80s; drawing without it", source->index,
                       extension ? extension : "an image");
        return true;
    }
    const bool nearest = number_in(&sampler, "magFilter", 0) == ZP_GLTF_NEAREST;
    rule.sampler = (zp_sampler){wrap_of(&sampler, "wrapS"), wrap_of(&sampler, "wrapT"),
                                nearest ? ZP_FILTER_NEAREST : ZP_FILTER_LINEAR};
    const char *uri = NULL;
    if (!zp_json_get_text(&image, "uri", &uri))
        return false;
    if (!uri || zp_gltf_is_data_uri(uri))
        return load_embedded(gltf, &image, uri, rule, texture);
    char *path = zp_gltf_uri_to_path(uri, gltf->loader->error);
    const bool succeeded = path && zp_load_texture_file(gltf->loader, path, rule, texture);
    free(path);
    return succeeded;
}

/* A texture transform scales, turns and then moves the coordinates, and may choose another set. */
static bool use_texture(zp_gltf *gltf, const zp_json *use, zp_texture_rule rule,
                        zp_gltf_material *material)
{
    if (!use->value)
        return true;
    const zp_json transform = zp_gltf_extension(use, "KHR_texture_transform");
    double offset[2] = {0, 0}, scale[2] = {1, 1};
    zp_json source;
    if (!zp_gltf_need(&gltf->textures, use, "index", &source) ||
        !zp_json_get_whole(use, "texCoord", 0, INT_MAX, &material->uv_set) ||
        !zp_json_get_whole(&transform, "texCoord", 0, INT_MAX, &material->uv_set) ||
        !zp_gltf_get_numbers(&transform, "offset", offset, 2) ||
        !zp_gltf_get_numbers(&transform, "scale", scale, 2))
        return false;
    const double angle = number_in(&transform, "rotation", 0);
    const double rows[2][3] = {{cos(angle) * scale[0], sin(angle) * scale[1], offset[0]},
                               {-sin(angle) * scale[0], cos(angle) * scale[1], offset[1]}};
    memcpy(material->uv_transform, rows, sizeof rows);
    return load_texture(gltf, &source, rule, &material->texture);
}

static zp_texture_rule read_alpha(const zp_json *source, zp_gltf_material *material)
{
    const zp_json mode = zp_json_member(source, "alphaMode");
    material->blends = zp_json_is(&mode, "BLEND");
    if (!zp_json_is(&mode, "MASK"))
        return (zp_texture_rule){.mode = material->blends ? ZP_ALPHA_BLEND : ZP_ALPHA_OPAQUE};
    /* A mask applies to the product of the colour's alpha and the texture's. */
    material->cutoff = number_in(source, "alphaCutoff", 0.5);
    return (zp_texture_rule){.mode = ZP_ALPHA_MASK,
                             .cutoff = material->cutoff / fmax(material->base[3], 1e-9)};
}

static double opacity_of(const zp_json *source, const zp_json *surface)
{
    const zp_json glass = zp_gltf_extension(source, "KHR_materials_transmission");
    const double metal = json_object_get(surface->value, "metallicRoughnessTexture")
                             ? 0
                             : number_in(surface, "metallicFactor", 1);
    const double passed = number_in(&glass, "transmissionFactor", 0) * (1 - metal);
    if (passed > 0 && json_object_get(glass.value, "transmissionTexture"))
        zp_loader_warn(source->loader, "materials[%zu]: drawing without its transmissionTexture",
                       source->index);
    return 1 - (1 - GLASS_OPACITY) * ZP_CLAMP(passed, 0, 1);
}

static double brightest(const double rgb[3])
{
    return fmax(rgb[0], fmax(rgb[1], rgb[2]));
}

static bool read_emission(const zp_json *source, double emission[3])
{
    if (zp_gltf_extension(source, "KHR_materials_unlit").value)
        return true;
    if (!zp_gltf_get_numbers(source, "emissiveFactor", emission, 3))
        return false;
    const zp_json strength = zp_gltf_extension(source, "KHR_materials_emissive_strength");
    for (int i = 0; i < 3; i++)
        emission[i] *= number_in(&strength, "emissiveStrength", 1);
    return true;
}

static bool read_material(zp_gltf *gltf, const zp_json *source, zp_gltf_material *material)
{
    const zp_json glossy = zp_gltf_extension(source, "KHR_materials_pbrSpecularGlossiness");
    const zp_json surface = glossy.value ? glossy : zp_json_member(source, "pbrMetallicRoughness");
    const zp_json base_map = zp_json_member(&surface,
                                            glossy.value ? "diffuseTexture" : "baseColorTexture"),
                  emission_map = zp_json_member(source, "emissiveTexture");
    if (!zp_gltf_get_numbers(&surface, glossy.value ? "diffuseFactor" : "baseColorFactor",
                             material->base, 4) ||
        !read_emission(source, material->emission))
        return false;
    material->known = material->has_color = true;
    material->opacity = opacity_of(source, &surface);
    const zp_texture_rule rule = read_alpha(source, material);

    /* A face has one texture, which multiplies its colour. So emission can be added to the base
     * only if neither has a texture or both have the same; or it can replace a dark base. */
    if (brightest(material->emission) > 0 && !json_equal(base_map.value, emission_map.value) &&
        (base_map.value || emission_map.value)) {
        if (brightest(material->base) <= DARK && (!base_map.value || rule.mode == ZP_ALPHA_OPAQUE))
            return use_texture(gltf, &emission_map, (zp_texture_rule){.mode = ZP_ALPHA_OPAQUE},
                               material);
        zp_loader_warn(gltf->loader, "materials[%zu]: drawing its base colour without its emission",
                       source->index);
        memset(material->emission, 0, sizeof material->emission);
    }
    return use_texture(gltf, &base_map, rule, material);
}

bool zp_gltf_material_of(zp_gltf *gltf, const zp_json *primitive, zp_gltf_material *material)
{
    *material = (zp_gltf_material){.base = {1, 1, 1, 1}, .opacity = 1};
    zp_json source;
    if (!zp_gltf_find(&gltf->materials, primitive, "material", &source))
        return false;
    if (!source.value)
        return true;
    zp_gltf_material *known = &gltf->known_materials[source.index];
    if (!known->known) {
        *known = *material;
        if (!read_material(gltf, &source, known))
            return false;
    }
    *material = *known;
    return true;
}

zp_color zp_gltf_color(const zp_gltf_material *material, const double rgba[4])
{
    double rgb[3], alpha = material->base[3] * rgba[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = zp_linear_to_srgb(material->base[i] * rgba[i] + material->emission[i]);
    if (!material->blends)
        alpha = !(alpha < material->cutoff);
    return zp_color_rgba(rgb[0], rgb[1], rgb[2], alpha * material->opacity);
}
