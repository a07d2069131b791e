/* The XML of a 3MF model part: the core specification, and the colours and textures of the
 * materials extension. */
#include "core/load/3mf/model.h"

#include <expat.h>

#include "core/base/color.h"
#include "core/base/text.h"
#include "core/load/texture.h"

enum { MAX_NESTING = 32 };

typedef struct parser {
    zp_loader *loader;
    const zp_zip *zip;
    zp_3mf_model *model;
    XML_Parser xml;
    bool failed, warned_of_mixtures;
    const char **attributes; /* of the element in hand: name, value, name, value ... */
    zp_notation_tally *tally;
    json_t *objects, *textures, *groups; /* from an id to an index */
    ZP_ARRAY(zp_3mf_span) spans;         /* each group's properties */
    uint32_t group_texture;
    uint32_t object_property;
    const json_t *object_group;
    double build_size;
} parser;

static const char *without_prefix(const char *name)
{
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static const char *text_or(const parser *own, const char *name, const char *otherwise)
{
    for (const char **pair = own->attributes; *pair; pair += 2)
        if (strcmp(*pair, name) == 0)
            return pair[1];
    return otherwise;
}

static bool get_numbers(const parser *own, const char *name, double *values, int count)
{
    const char *at = text_or(own, name, "");
    for (int i = 0; at && i < count; i++)
        at = zp_parse_number(zp_skip_blanks(at), &values[i]);
    return (at && !*zp_skip_blanks(at)) || ZP_BAD_INPUT(own->loader, "\"%s\" must be %d number%s",
                                                        name, count, count > 1 ? "s" : "");
}

static bool get_index(const parser *own, const char *name, zp_3mf_span among, uint32_t *index)
{
    double value = 0;
    if (!get_numbers(own, name, &value, 1))
        return false;
    if (!zp_is_index(value, among.count))
        return ZP_BAD_INPUT(own->loader, "\"%s\" is %.15g, but there are %zu, numbered from 0",
                            name, value, among.count);
    *index = (uint32_t)(among.first + (size_t)value);
    return true;
}

static bool define(const parser *own, json_t **table, size_t index)
{
    const char *id = text_or(own, "id", "");
    return zp_remember(own->loader, table, id, strlen(id), index);
}

static const json_t *referred_to(const parser *own, const json_t *table, const char *name)
{
    const char *id = text_or(own, name, "");
    const json_t *index = json_object_get(table, id);
    if (!index)
        zp_error_set(own->loader->error, ZP_ERROR_INPUT,
                     "%s \"%.40s\" names nothing that came before", name, id);
    return index;
}

static bool refuse_extension(const parser *own, const char *name)
{
    return ZP_BAD_INPUT(
        own->loader, "3MF's extension \"%.100s\" is not supported; export STL or plain 3MF", name);
}

/* The required extensions are listed by their namespaces' prefixes. */
static bool read_model(parser *own)
{
    for (const char *at = zp_skip_blanks(text_or(own, "requiredextensions", ""));
         !zp_ends_line(*at);) {
        const zp_word prefix = zp_take_word(&at);
        char name[64];
        snprintf(name, sizeof name, "xmlns:%.*s", ZP_QUOTE(prefix));
        const char *space = text_or(own, name, name);
        if (!strstr(space, "/material/") && !strstr(space, "/production/"))
            return refuse_extension(own, space);
    }
    return true;
}

static bool read_group(parser *own)
{
    const zp_3mf_span span = {own->model->properties.count, 0};
    own->group_texture = 0;
    return define(own, &own->groups, own->spans.count) &&
           ZP_PUSH(own->spans, span, own->loader->error);
}

static bool add_property(parser *own, zp_3mf_property property)
{
    if (own->spans.count == 0)
        return ZP_BAD_INPUT(own->loader, "a colour or a texture coordinate is in no group");
    own->spans.items[own->spans.count - 1].count++;
    return ZP_PUSH(own->model->properties, property, own->loader->error);
}

static bool read_color(parser *own)
{
    const char *text = text_or(own, "color", text_or(own, "displaycolor", NULL));
    zp_3mf_property property = {0};
    if (text && !zp_color_parse(text, &property.color))
        return ZP_BAD_INPUT(own->loader, "\"%.40s\" is not a colour", text);
    return add_property(own, property);
}

static bool read_mixture(parser *own)
{
    if (!own->warned_of_mixtures)
        zp_loader_warn(own->loader,
                       "composite materials and multiproperties are drawn without their colours");
    own->warned_of_mixtures = true;
    return add_property(own, (zp_3mf_property){0});
}

static uint8_t wrap_of(const parser *own, const char *name)
{
    const char *style = text_or(own, name, "wrap");
    return strcmp(style, "wrap") == 0     ? ZP_WRAP_REPEAT
           : strcmp(style, "mirror") == 0 ? ZP_WRAP_MIRROR
                                          : ZP_WRAP_CLAMP;
}

static bool read_texture(parser *own)
{
    const char *path = text_or(own, "path", "");
    const bool nearest = strcmp(text_or(own, "filter", ""), "nearest") == 0;
    const zp_texture_rule rule = {.sampler = {wrap_of(own, "tilestyleu"),
                                              wrap_of(own, "tilestylev"),
                                              nearest ? ZP_FILTER_NEAREST : ZP_FILTER_LINEAR}};
    for (size_t i = 0; i < own->zip->members.count; i++) {
        const zp_zip_member *member = &own->zip->members.items[i];
        if (!zp_word_is(member->name, path + (*path == '/')))
            continue;
        char *bytes = zp_zip_unpack(own->zip, member);
        uint32_t texture = 0;
        const bool ok =
            bytes && zp_load_texture_bytes(own->loader, path, bytes, member->size, rule, &texture);
        free(bytes);
        return ok && define(own, &own->textures, texture);
    }
    zp_loader_warn(own->loader, "drawing without the texture \"%.100s\", which is missing", path);
    return define(own, &own->textures, 0);
}

static bool read_texture_group(parser *own)
{
    const json_t *texture = referred_to(own, own->textures, "texid");
    if (!texture || !read_group(own))
        return false;
    own->group_texture = (uint32_t)json_integer_value(texture);
    return true;
}

static bool read_texture_coordinate(parser *own)
{
    zp_3mf_property property = {own->group_texture ? ZP_WHITE : 0, own->group_texture, {0, 0}};
    return get_numbers(own, "u", &property.uv.x, 1) && get_numbers(own, "v", &property.uv.y, 1) &&
           add_property(own, property);
}

static bool get_property(const parser *own, const json_t *group, const char *name,
                         uint32_t *property)
{
    return get_index(own, name, own->spans.items[json_integer_value(group)], property);
}

static bool read_object(parser *own)
{
    zp_3mf_model *model = own->model;
    zp_3mf_object object = {.vertices = {model->vertices.count, 0},
                            .triangles = {model->triangles.count, 0},
                            .components = {model->components.count, 0},
                            .size = 1};
    char numbered[64];
    snprintf(numbered, sizeof numbered, "Object_%s", text_or(own, "id", ""));
    const char *name = text_or(own, "name", numbered);
    memcpy(object.name, name, zp_character_start(name, strnlen(name, sizeof object.name - 1)));
    own->object_property = 0;
    own->object_group = json_object_get(own->groups, text_or(own, "pid", ""));
    if (own->object_group && text_or(own, "pindex", NULL) &&
        !get_property(own, own->object_group, "pindex", &own->object_property))
        return false;
    return define(own, &own->objects, model->objects.count) &&
           ZP_PUSH(model->objects, object, own->loader->error);
}

static zp_3mf_object *current_object(const parser *own)
{
    if (own->model->objects.count > 0 && own->model->items.count == 0)
        return &own->model->objects.items[own->model->objects.count - 1];
    zp_error_set(own->loader->error, ZP_ERROR_INPUT,
                 "a vertex, triangle or component is in no object");
    return NULL;
}

static bool read_vertex(parser *own)
{
    static const char *const names[] = {"x", "y", "z"};
    zp_3mf_object *object = current_object(own);
    if (!object)
        return false;
    double at[3] = {0};
    for (int i = 0; i < 3; i++) {
        if (!get_numbers(own, names[i], &at[i], 1))
            return false;
        if (!isfinite(at[i]))
            return ZP_BAD_INPUT(own->loader, "a coordinate is too large");
        zp_tally_position(own->tally, (zp_vec3){at[i], 0, 0}, text_or(own, names[i], ""));
    }
    const zp_vec3 vertex = {at[0], at[1], at[2]};
    object->vertices.count++;
    object->size++;
    return ZP_PUSH(own->model->vertices, vertex, own->loader->error);
}

/* Without p1 a triangle takes its object's property, and without p2 and p3 it is all p1. */
static bool read_triangle(parser *own)
{
    static const char *const vertices[] = {"v1", "v2", "v3"}, *const properties[] = {"p1", "p2",
                                                                                     "p3"};
    zp_3mf_object *object = current_object(own);
    if (!object)
        return false;
    const json_t *group = own->object_group;
    if (text_or(own, "pid", NULL)) {
        group = referred_to(own, own->groups, "pid");
        if (!group)
            return false;
    }
    const bool has_own = group && text_or(own, "p1", NULL);
    zp_3mf_triangle triangle = {.properties = {own->object_property}};
    for (int i = 0; i < 3; i++) {
        triangle.properties[i] = triangle.properties[0];
        if (!get_index(own, vertices[i], (zp_3mf_span){0, object->vertices.count},
                       &triangle.vertices[i]) ||
            (has_own && text_or(own, properties[i], NULL) &&
             !get_property(own, group, properties[i], &triangle.properties[i])))
            return false;
    }
    object->triangles.count++;
    object->size++;
    return ZP_PUSH(own->model->triangles, triangle, own->loader->error);
}

/* Adds its object's size to `size`. 3MF's matrix multiplies a row, so it comes transposed. */
static bool get_instance(const parser *own, zp_3mf_instance *instance, double *size)
{
    const json_t *index = referred_to(own, own->objects, "objectid");
    double numbers[12] = {1, 0, 0, 0, 1, 0, 0, 0, 1};
    if (!index || (text_or(own, "transform", NULL) && !get_numbers(own, "transform", numbers, 12)))
        return false;
    instance->object = (size_t)json_integer_value(index);
    for (int i = 0; i < 12; i++)
        instance->transform.m[i % 3][i / 3] = numbers[i];
    *size += own->model->objects.items[instance->object].size;
    return *size <= 2.0 * ZP_MAX_TRIANGLES ||
           ZP_FAIL(own->loader->error, ZP_ERROR_LIMIT,
                   "the copies of objects are past the limit of %d triangles", ZP_MAX_TRIANGLES);
}

static bool read_component(parser *own)
{
    zp_3mf_object *object = current_object(own);
    zp_3mf_instance component;
    if (!object || !get_instance(own, &component, &object->size))
        return false;
    const zp_3mf_object *inner = &own->model->objects.items[component.object];
    if (inner == object || inner->height >= MAX_NESTING)
        return ZP_FAIL(own->loader->error, ZP_ERROR_LIMIT,
                       "an object holds itself, or objects are nested past the limit of %d",
                       MAX_NESTING);
    object->height = ZP_MAX(object->height, inner->height + 1);
    object->components.count++;
    return ZP_PUSH(own->model->components, component, own->loader->error);
}

static bool read_item(parser *own)
{
    zp_3mf_instance item;
    return get_instance(own, &item, &own->build_size) &&
           ZP_PUSH(own->model->items, item, own->loader->error);
}

static bool read_element(parser *own, const char *name)
{
    static const struct {
        const char *name;
        bool (*read)(parser *own);
    } readers[] = {
        {"triangle", read_triangle},
        {"vertex", read_vertex},
        {"model", read_model},
        {"object", read_object},
        {"component", read_component},
        {"item", read_item},
        {"basematerials", read_group},
        {"base", read_color},
        {"colorgroup", read_group},
        {"color", read_color},
        {"texture2d", read_texture},
        {"texture2dgroup", read_texture_group},
        {"tex2coord", read_texture_coordinate},
        {"compositematerials", read_group},
        {"composite", read_mixture},
        {"multiproperties", read_group},
        {"multi", read_mixture},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(readers); i++)
        if (strcmp(name, readers[i].name) == 0)
            return readers[i].read(own);
    return !zp_word_among(
               zp_word_at(name),
               "beamlattice booleanshape displacementmesh levelset slicestack mirrormesh") ||
           refuse_extension(own, name);
}

static void on_element(void *state, const char *name, const char **attributes)
{
    parser *own = state;
    own->attributes = attributes;
    if (own->failed || read_element(own, without_prefix(name)))
        return;
    own->failed = true;
    XML_StopParser(own->xml, XML_FALSE);
}

static bool parse_text(parser *own, const zp_zip_member *part, const char *text)
{
    enum { BLOCK = 1 << 20 };
    XML_SetUserData(own->xml, own);
    XML_SetStartElementHandler(own->xml, on_element);
    for (size_t done = 0; done < part->size; done += BLOCK) {
        const size_t size = ZP_MIN(part->size - done, BLOCK);
        if (XML_Parse(own->xml, text + done, (int)size, done + size == part->size) !=
            XML_STATUS_OK) {
            if (!own->failed)
                zp_error_set(own->loader->error, ZP_ERROR_INPUT, "bad XML: %s",
                             XML_ErrorString(XML_GetErrorCode(own->xml)));
            zp_error_prefix(own->loader->error, "%.*s:%lu", ZP_QUOTE(part->name),
                            (unsigned long)XML_GetCurrentLineNumber(own->xml));
            return false;
        }
        if (!zp_loader_progress(own->loader, (uint64_t)((double)done / (double)part->size *
                                                        (double)own->loader->size)))
            return false;
    }
    own->model->rounding = zp_usual_rounding(own->tally);
    return true;
}

bool zp_3mf_parse(const zp_zip *zip, const zp_zip_member *part, zp_3mf_model *model)
{
    zp_error *error = zip->loader->error;
    parser own = {.loader = zip->loader,
                  .zip = zip,
                  .model = model,
                  .xml = XML_ParserCreate(NULL),
                  .tally = zp_notation_tally_create(error)};
    char *text = own.tally ? zp_zip_unpack(zip, part) : NULL;
    const zp_3mf_property none = {0};
    const bool ok = text && (own.xml || ZP_OUT_OF_MEMORY(error)) &&
                    ZP_PUSH(model->properties, none, error) && parse_text(&own, part, text);
    free(text);
    free(own.tally);
    free(own.spans.items);
    json_decref(own.objects);
    json_decref(own.textures);
    json_decref(own.groups);
    XML_ParserFree(own.xml);
    return ok;
}
