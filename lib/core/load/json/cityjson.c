/* CityJSON 1.0 to 2.0, and its text sequences: a header followed by one feature a line. */
#include "core/load/json/cityjson.h"
#include "core/load/text/text.h"

#define UNKNOWN_OBJECT_COLOR 0xffbdb8b0u

typedef struct city_reader {
    zp_loader *loader;
    bool warned_of_appearance;
    size_t later_instances; /* at most, after the first document */

    /* Of the latest header. */
    zp_json header, library;
    zp_vec3 scale, translate;
    bool has_transform;
    zp_notation_tally *tally; /* of the vertices, if there is no transform */
    zp_json templates, template_vertices;
    zp_rounding template_rounding;

    /* Of the file or feature being read. */
    zp_json objects, vertices;
    uint32_t first_vertex;
    zp_rounding rounding;

    zp_index_array corners;
    ZP_ARRAY(size_t) hole_starts;
} city_reader;

typedef struct geometry {
    zp_city_primitive primitive;
    const json_t *surfaces; /* semantic */
    zp_color color;
    const zp_rounding *instance; /* of its vertices; NULL unless it is a template's */
} geometry;

static bool read_position(const city_reader *reader, size_t index, zp_vec3 *position)
{
    const zp_json at = zp_json_item(&reader->vertices, index);
    const zp_vec3 scale = reader->scale;
    zp_vec3 stored;
    if (!zp_json_point(&at, &stored))
        return false;
    *position = zp_add((zp_vec3){stored.x * scale.x, stored.y * scale.y, stored.z * scale.z},
                       reader->translate);
    return true;
}

static bool add_vertices(city_reader *reader)
{
    size_t count;
    if (!zp_json_list(&reader->vertices, 0, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        zp_vec3 position;
        if (!read_position(reader, i, &position) ||
            !zp_scene_add_vertices(reader->loader->scene, &position, 1,
                                   i ? NULL : &reader->first_vertex, reader->loader->error))
            return false;
        if (!reader->has_transform)
            zp_tally_position(reader->tally, position, NULL);
    }
    const zp_vec3 scale = reader->scale;
    reader->rounding = reader->has_transform
                           ? (zp_rounding){.step = {fabs(scale.x), fabs(scale.y), fabs(scale.z)}}
                           : zp_usual_rounding(reader->tally);
    return count == 0 || zp_scene_set_rounding(reader->loader->scene, reader->first_vertex,
                                               reader->rounding, reader->loader->error);
}

static bool add_corner(city_reader *reader, const geometry *own, const zp_json *at)
{
    zp_loader *loader = reader->loader;
    const zp_json *vertices = own->instance ? &reader->template_vertices : &reader->vertices;
    uint32_t index;
    if (!zp_json_index(at, json_array_size(vertices->value), &index))
        return false;
    uint32_t vertex = reader->first_vertex + index;
    if (own->instance) {
        const zp_json point = zp_json_item(vertices, index);
        zp_vec3 position;
        if (!zp_json_point(&point, &position) ||
            !zp_scene_add_vertices(loader->scene, &position, 1, &vertex, loader->error) ||
            !zp_scene_set_rounding(loader->scene, vertex, *own->instance, loader->error))
            return false;
    }
    return ZP_PUSH(reader->corners, vertex, loader->error);
}

static bool add_ring(city_reader *reader, const geometry *own, const zp_json *ring)
{
    size_t count;
    if (!zp_json_list(ring, 0, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json corner = zp_json_item(ring, i);
        if (!add_corner(reader, own, &corner))
            return false;
    }
    return true;
}

/* The first ring is the outline, and any others are holes. */
static bool add_surface(city_reader *reader, const geometry *own, const zp_json *rings,
                        zp_color color)
{
    size_t count;
    if (!zp_json_list(rings, 0, &count))
        return false;
    reader->hole_starts.count = 0;
    for (size_t i = 0; i < count; i++) {
        const zp_json ring = zp_json_item(rings, i);
        if ((i > 0 &&
             !ZP_PUSH(reader->hole_starts, reader->corners.count, reader->loader->error)) ||
            !add_ring(reader, own, &ring))
            return false;
    }
    return reader->corners.count == 0 ||
           zp_load_face(reader->loader, &(zp_face_desc){.vertices = reader->corners.items,
                                                        .count = reader->corners.count,
                                                        .hole_starts = reader->hole_starts.items,
                                                        .hole_count = reader->hole_starts.count,
                                                        .color = color});
}

static bool add_primitive(city_reader *reader, const geometry *own, const zp_json *at,
                          const json_t *semantic)
{
    const json_t *surface = zp_json_item_named_by(own->surfaces, semantic);
    const zp_color color = zp_city_color(zp_city_type(surface), own->color);
    zp_index_array *corners = &reader->corners;
    corners->count = 0;
    if (own->primitive == ZP_CITY_SURFACE)
        return add_surface(reader, own, at, color);
    if (own->primitive == ZP_CITY_POINT)
        return add_corner(reader, own, at) &&
               zp_load_point(reader->loader, corners->items[0], color);
    return add_ring(reader, own, at) &&
           (corners->count < 2 ||
            zp_load_line(reader->loader, &(zp_face_desc){.vertices = corners->items,
                                                         .count = corners->count,
                                                         .color = color}));
}

/* Solids are lists of shells, which are lists of surfaces. The semantic values nest alike. */
static bool add_boundaries(city_reader *reader, const geometry *own, const zp_json *at,
                           const json_t *semantic, int depth)
{
    if (depth == 0)
        return add_primitive(reader, own, at, semantic);
    size_t count;
    if (!zp_json_list(at, 0, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json item = zp_json_item(at, i);
        if (!add_boundaries(reader, own, &item, json_array_get(semantic, i), depth - 1))
            return false;
    }
    return true;
}

static bool add_geometry(city_reader *reader, const zp_json *at, zp_color color,
                         const zp_rounding *instance)
{
    const zp_json type = zp_json_member(at, "type"), boundaries = zp_json_member(at, "boundaries");
    const json_t *semantics = json_object_get(at->value, "semantics");
    const zp_city_kind *kind = zp_city_kind_of(at->value);
    if (!kind)
        return ZP_JSON_FAIL(&type, "not a kind of geometry that CityJSON has here");
    const geometry own = {kind->primitive, json_object_get(semantics, "surfaces"), color, instance};
    return add_boundaries(reader, &own, &boundaries, json_object_get(semantics, "values"),
                          kind->depth);
}

/* The anchor's rounding moves the whole instance. It is added to the template's own, along the
 * template's axes: the rows of the inverse matrix say how far. */
static zp_rounding instance_rounding(const city_reader *reader, const zp_transform *instance)
{
    const double volume = fabs(zp_transform_determinant(instance));
    double steps[3] = {0};
    for (int axis = 0; axis < 3 && volume > 0; axis++) {
        const zp_vec3 row = zp_cross(zp_transform_column(instance, (axis + 1) % 3),
                                     zp_transform_column(instance, (axis + 2) % 3));
        steps[axis] =
            fmin(zp_dot((zp_vec3){fabs(row.x), fabs(row.y), fabs(row.z)}, reader->rounding.step) /
                     volume,
                 ZP_MAX_COORDINATE / 2);
    }
    zp_rounding rounding = reader->template_rounding;
    rounding.step = zp_add(rounding.step, (zp_vec3){steps[0], steps[1], steps[2]});
    return rounding;
}

/* The template is transformed by a matrix, given row by row, and then moved to a vertex. */
static bool add_instance(city_reader *reader, const zp_json *at, zp_color color)
{
    const zp_json number = zp_json_member(at, "template");
    const zp_json matrix = zp_json_member(at, "transformationMatrix");
    const zp_json boundaries = zp_json_member(at, "boundaries");
    const zp_json anchor = zp_json_item(&boundaries, 0);
    uint32_t template_index, vertex;
    double numbers[16];
    zp_vec3 origin;
    if (!zp_json_index(&number, json_array_size(reader->templates.value), &template_index) ||
        !zp_json_index(&anchor, json_array_size(reader->vertices.value), &vertex) ||
        !read_position(reader, vertex, &origin) || !zp_json_numbers(&matrix, numbers, 16))
        return false;
    zp_transform instance;
    memcpy(instance.m, numbers, sizeof instance.m);
    instance = zp_transform_then(instance, zp_transform_translation(origin));
    const zp_json template = zp_json_item(&reader->templates, template_index);
    const zp_rounding rounding = instance_rounding(reader, &instance);
    zp_scene *scene = reader->loader->scene;
    const zp_transform outer = scene->placement;
    zp_scene_set_placement(scene, zp_transform_then(instance, outer));
    const bool added = add_geometry(reader, &template, color, &rounding);
    zp_scene_set_placement(scene, outer);
    return added;
}

static bool add_object(city_reader *reader, const zp_json *object)
{
    const zp_json shapes = zp_json_member(object, "geometry");
    const zp_color color = zp_city_color(zp_city_type(object->value), UNKNOWN_OBJECT_COLOR);
    const json_t *templates = reader->templates.value;
    const double level = zp_city_drawn_level(templates, reader->objects.value, object->value);
    size_t count;
    if (!shapes.value || json_is_null(shapes.value) || isnan(level))
        return true;
    if (!zp_json_list(&shapes, 0, &count) ||
        !zp_load_object(reader->loader, object->key, strlen(object->key)))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json shape = zp_json_item(&shapes, i), type = zp_json_member(&shape, "type");
        if (zp_city_level_of_detail(templates, shape.value) == level &&
            !(zp_json_is(&type, "GeometryInstance") ? add_instance(reader, &shape, color)
                                                    : add_geometry(reader, &shape, color, NULL)))
            return false;
    }
    return true;
}

static void warn_of_appearance(city_reader *reader, const json_t *root)
{
    const json_t *appearance = json_object_get(root, "appearance");
    if (reader->warned_of_appearance ||
        (json_array_size(json_object_get(appearance, "materials")) == 0 &&
         json_array_size(json_object_get(appearance, "textures")) == 0))
        return;
    zp_loader_warn(reader->loader,
                   "materials and textures are not read; colouring by the kind of surface");
    reader->warned_of_appearance = true;
}

static bool add_objects(city_reader *reader, const zp_json *root)
{
    reader->vertices = zp_json_member(root, "vertices");
    reader->objects = zp_json_member(root, "CityObjects");
    json_t *objects = reader->objects.value;
    if (!json_is_object(objects))
        return ZP_JSON_FAIL(&reader->objects, "expected an object, in { }");
    warn_of_appearance(reader, root->value);
    if (!add_vertices(reader))
        return false;
    for (void *it = json_object_iter(objects); it; it = json_object_iter_next(objects, it)) {
        const zp_json object = zp_json_member(&reader->objects, json_object_iter_key(it));
        if (!add_object(reader, &object))
            return false;
    }
    return true;
}

static bool read_header(city_reader *reader, const zp_json *root)
{
    const zp_json version = zp_json_member(root, "version");
    const char *number = json_string_value(version.value);
    if (number && (number[0] < '1' || number[0] > '2' || zp_is_digit(number[1])))
        return ZP_JSON_FAIL(&version, "zpaint reads CityJSON 1.0 to 2.0, not %.20s", number);

    const zp_json type = zp_json_member(root, "type");
    if (zp_json_is(&type, "CityJSONFeature"))
        return ZP_JSON_FAIL(root,
                            "a CityJSON feature needs the header line that has its transform");

    const zp_json transform = zp_json_member(root, "transform");
    const zp_json scale = zp_json_member(&transform, "scale");
    const zp_json translate = zp_json_member(&transform, "translate");
    reader->scale = (zp_vec3){1, 1, 1};
    reader->translate = (zp_vec3){0, 0, 0};
    reader->has_transform = transform.value != NULL;
    return !transform.value ||
           (zp_json_point(&scale, &reader->scale) && zp_json_point(&translate, &reader->translate));
}

/* Templates have no transform: their vertices are plain text. */
static bool find_template_rounding(city_reader *reader)
{
    zp_notation_tally *tally = zp_notation_tally_create(reader->loader->error);
    bool sound = tally != NULL;
    for (size_t i = 0; sound && i < json_array_size(reader->template_vertices.value); i++) {
        const zp_json point = zp_json_item(&reader->template_vertices, i);
        zp_vec3 position;
        sound = zp_json_point(&point, &position);
        if (sound)
            zp_tally_position(tally, position, NULL);
    }
    if (sound)
        reader->template_rounding = zp_usual_rounding(tally);
    free(tally);
    return sound;
}

/* Its transform and templates hold until the next header. */
static bool begin_sequence(city_reader *reader, json_t *header, const zp_json_text *rest)
{
    json_decref(reader->header.value);
    reader->header = (zp_json){.loader = reader->loader, .value = json_incref(header)};
    reader->library = zp_json_member(&reader->header, "geometry-templates");
    reader->templates = zp_json_member(&reader->library, "templates");
    reader->template_vertices = zp_json_member(&reader->library, "vertices-templates");
    return read_header(reader, &reader->header) && find_template_rounding(reader) &&
           zp_city_check_size(&reader->header, reader->templates.value, *rest,
                              reader->later_instances);
}

/* Features, and the headers of any further sequences that were joined to the first. */
static bool add_later_documents(city_reader *reader, zp_json_text *text)
{
    while (zp_json_has_more(text)) {
        const size_t start = text->offset;
        const zp_json root = {.loader = reader->loader,
                              .value = zp_json_parse_past_attributes(text)};
        if (!root.value)
            return false;
        const zp_json type = zp_json_member(&root, "type");
        const bool added =
            (!zp_json_is(&type, "CityJSON") || begin_sequence(reader, root.value, text)) &&
            add_objects(reader, &root);
        json_decref(root.value);
        if (!added) {
            reader->loader->line = zp_json_line_at(text, start);
            return false;
        }
    }
    return true;
}

bool zp_read_cityjson(const zp_json *root, zp_json_text *rest)
{
    city_reader reader = {.loader = root->loader,
                          .later_instances = zp_city_count_instances(rest),
                          .tally = zp_notation_tally_create(root->loader->error)};
    zp_load_suggest_map_view(root->loader);
    const bool succeeded = reader.tally && begin_sequence(&reader, root->value, rest) &&
                           add_objects(&reader, root) && add_later_documents(&reader, rest);
    json_decref(reader.header.value);
    free(reader.tally);
    free(reader.corners.items);
    free(reader.hole_starts.items);
    return succeeded;
}
