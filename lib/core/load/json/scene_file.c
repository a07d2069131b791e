/* A scene file's view and its tree of objects; see docs/scene-files.md. */
#include <string.h>

#include "core/load/json/scene_models.h"
#include "core/load/json/scene_shapes.h"
#include "core/load/texture.h"

enum { VERSION = 1 };

static bool read_camera(const zp_json *at, zp_camera *camera)
{
    int projection = 0;
    if (!zp_json_check_keys(at, "eye target up direction projection fov ortho_height near far",
                            "") ||
        !zp_json_get_point(at, "eye", &camera->eye) ||
        !zp_json_get_point(at, "target", &camera->target) ||
        !zp_json_get_direction(at, "up", &camera->up) ||
        !zp_json_get_direction(at, "direction", &camera->direction) ||
        !zp_json_get_either(at, "projection", "perspective", "parallel", &projection) ||
        !zp_json_get_number(at, "fov", 0.001, 179, &camera->fov) ||
        !zp_json_get_positive(at, "ortho_height", &camera->ortho_height) ||
        !zp_json_get_number(at, "near", 0, ZP_MAX_COORDINATE, &camera->near) ||
        !zp_json_get_positive(at, "far", &camera->far))
        return false;
    camera->projection = (zp_projection)projection;
    camera->has_eye = json_object_get(at->value, "eye") != NULL;
    camera->has_target = json_object_get(at->value, "target") != NULL;

    if ((camera->fov > 0 || projection == ZP_PERSPECTIVE) &&
        (camera->ortho_height > 0 || projection == ZP_PARALLEL))
        return ZP_JSON_FAIL(at, "a camera is perspective, with \"fov\", or parallel, with "
                                "\"ortho_height\", but not both");
    if (camera->has_eye && camera->has_target && zp_equal(camera->eye, camera->target))
        return ZP_JSON_FAIL(at, "the eye is at the target");
    if (camera->far > 0 && camera->far <= camera->near)
        return ZP_JSON_FAIL(at, "\"far\" must be beyond \"near\"");
    return true;
}

static bool read_light(const zp_json *at, zp_light *light)
{
    light->mode = zp_json_is(at, "none") ? ZP_UNLIT : ZP_LIT;
    light->has_ambient = json_object_get(at->value, "ambient") != NULL;
    return light->mode == ZP_UNLIT || (zp_json_check_keys(at, "direction ambient one_sided", "") &&
                                       zp_json_get_direction(at, "direction", &light->direction) &&
                                       zp_json_get_number(at, "ambient", 0, 1, &light->ambient) &&
                                       zp_json_get_flag(at, "one_sided", &light->one_sided));
}

static bool read_hints(const zp_json *root, zp_scene_hints *hints)
{
    const zp_json camera = zp_json_member(root, "camera"), light = zp_json_member(root, "light");
    const zp_json background = zp_json_member(root, "background");
    if (zp_json_is(&background, "none"))
        hints->background = ZP_TRANSPARENT;
    else if (background.value && !zp_json_color(&background, &hints->background))
        return false;

    int shading = 0;
    if (!zp_json_get_either(root, "shading", "flat", "gouraud", &shading))
        return false;
    hints->shading = (zp_shading)shading;
    return (!camera.value || read_camera(&camera, &hints->camera)) &&
           (!light.value || read_light(&light, &hints->light)) &&
           zp_json_get_whole(root, "depth_bits", 1, 32, &hints->depth_bits);
}

static bool read_scale(const zp_json *at, zp_transform *scale)
{
    const double all = json_number_value(at->value);
    zp_vec3 factors = {all, all, all};
    if (!json_is_number(at->value) && !zp_json_point(at, &factors))
        return false;
    *scale = zp_transform_scaling(factors);
    return true;
}

static bool read_rotation(const zp_json *at, zp_transform *rotation)
{
    zp_vec3 vector = {0};
    double degrees = NAN;
    if (!json_is_object(at->value)) {
        if (!zp_json_point(at, &vector))
            return false;
        *rotation = zp_transform_rotation_xyz(vector);
        return true;
    }
    if (!zp_json_check_keys(at, "axis degrees", "") ||
        !zp_json_get_direction(at, "axis", &vector) ||
        !zp_json_get_number(at, "degrees", -1e9, 1e9, &degrees))
        return false;
    if (zp_is_zero(vector) || isnan(degrees))
        return ZP_JSON_FAIL(at, "needs both \"axis\" and \"degrees\"");
    *rotation = zp_transform_rotation(vector, degrees);
    return true;
}

static bool read_translation(const zp_json *at, zp_transform *translation)
{
    zp_vec3 offset;
    if (!zp_json_point(at, &offset))
        return false;
    *translation = zp_transform_translation(offset);
    return true;
}

static bool read_matrix(const zp_json *at, zp_transform *matrix)
{
    size_t rows;
    if (!zp_json_list(at, 3, &rows))
        return false;
    double last[4] = {0, 0, 0, 1};
    for (size_t i = 0; i < rows; i++) {
        const zp_json row = zp_json_item(at, i);
        if (!zp_json_numbers(&row, i < 3 ? matrix->m[i] : last, 4))
            return false;
    }
    return (rows <= 4 && last[0] == 0 && last[1] == 0 && last[2] == 0 && last[3] == 1) ||
           ZP_JSON_FAIL(at, "only [0, 0, 0, 1] may follow the first three rows");
}

/* Puts the object's own transform before the one that it inherits. */
static bool read_placement(const zp_json *object, zp_transform *placement)
{
    static const struct {
        const char *key;
        bool (*read)(const zp_json *at, zp_transform *step);
    } last_to_first[] = {{"matrix", read_matrix},
                         {"translate", read_translation},
                         {"rotate", read_rotation},
                         {"scale", read_scale}};
    for (size_t i = 0; i < ZP_COUNT_OF(last_to_first); i++) {
        const zp_json at = zp_json_member(object, last_to_first[i].key);
        zp_transform step;
        if (!at.value)
            continue;
        if (!last_to_first[i].read(&at, &step))
            return false;
        *placement = zp_transform_then(step, *placement);
    }
    return true;
}

static bool read_texture(const zp_json *at, uint32_t *texture)
{
    const char *name = json_string_value(at->value);
    return name ? zp_load_texture_file(at->loader, name, (zp_texture_rule){0}, texture)
                : zp_add_pattern_texture(at, texture);
}

/* Finds the object's shape, if it has one, and checks its keys. */
static bool identify(const zp_json *object, const zp_shape_kind **found)
{
    char all_shapes[160] = "";
    const zp_shape_kind *kind;
    *found = NULL;
    for (size_t i = 0; (kind = zp_shape_kind_at(i)); i++) {
        const size_t used = strlen(all_shapes);
        if (!*found)
            snprintf(all_shapes + used, sizeof all_shapes - used, "%s%s", i ? " " : "", kind->key);
        if (!json_object_get(object->value, kind->key))
            continue;
        if (*found)
            return ZP_JSON_FAIL(object, "an object has one shape, not both \"%s\" and \"%s\"",
                                (*found)->key, kind->key);
        *found = kind;
    }
    return zp_json_check_keys(object, *found ? (*found)->keys : all_shapes,
                              "name scale rotate translate matrix color alpha texture objects");
}

static bool add_shape(const zp_json *object, const zp_shape_kind *kind, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    const zp_json shape = zp_json_member(object, kind->key);
    const char *name = from->name ? from->name : kind->key;
    zp_scene_set_placement(loader->scene, from->placement);
    return zp_load_object(loader, name, strlen(name)) && kind->add(object, &shape, from);
}

static bool read_objects(const zp_json *holder, const zp_inherited *from, int depth);

static bool read_object(const zp_json *object, zp_inherited own, int depth)
{
    const zp_json color = zp_json_member(object, "color");
    const zp_json texture = zp_json_member(object, "texture");
    const zp_shape_kind *kind;
    double alpha = 1;
    if (!identify(object, &kind) || !zp_json_get_text(object, "name", &own.name) ||
        !read_placement(object, &own.placement) ||
        !zp_json_get_number(object, "alpha", 0, 1, &alpha) ||
        (color.value && !zp_json_color(&color, &own.color)) ||
        (texture.value && !read_texture(&texture, &own.texture)))
        return false;
    own.textured |= texture.value != NULL;

    zp_recoloring *recoloring = &object->loader->recoloring;
    const zp_recoloring outer = *recoloring;
    recoloring->alpha *= alpha;
    const bool succeeded =
        (!kind || add_shape(object, kind, &own)) &&
        (!json_object_get(object->value, "objects") || read_objects(object, &own, depth));
    *recoloring = outer;
    return succeeded;
}

static bool read_objects(const zp_json *holder, const zp_inherited *from, int depth)
{
    const zp_json list = zp_json_member(holder, "objects");
    size_t count;
    if (depth == ZP_MAX_OBJECT_DEPTH)
        return ZP_FAIL(holder->loader->error, ZP_ERROR_LIMIT,
                       "objects are nested more than %d deep", ZP_MAX_OBJECT_DEPTH);
    if (!zp_json_list(&list, 0, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json object = zp_json_item(&list, i);
        if (!read_object(&object, *from, depth + 1))
            return false;
    }
    return true;
}

static bool check_version(const zp_json *root)
{
    const zp_json version = zp_json_member(root, "version");
    if (!version.value)
        return ZP_JSON_FAIL(root, "this is neither a scene file, which has \"version\": 1, nor "
                                  "CityJSON, which has \"type\": \"CityJSON\"");
    return json_number_value(version.value) == VERSION ||
           ZP_JSON_FAIL(&version,
                        "this zpaint reads scene files of version %d only, written as a number",
                        VERSION);
}

bool zp_read_scene_file(const zp_json *root)
{
    zp_loader *loader = root->loader;
    const bool first = !loader->parent && zp_scene_get_info(loader->scene).objects == 0;
    const char *caption = NULL;
    if (!check_version(root) ||
        !zp_json_check_keys(
            root, "version caption camera light shading background depth_bits objects", "") ||
        !read_hints(root, &loader->hints) || !zp_json_get_text(root, "caption", &caption) ||
        (caption && first && !zp_scene_set_caption(loader->scene, caption, loader->error)))
        return false;

    const zp_inherited top = {.name = loader->name, .placement = loader->scene->placement};
    const bool surveyed = loader->known && loader->known->surveyed;
    return (surveyed || zp_survey_scene_file(root)) && read_objects(root, &top, 0);
}
