#include "core/load/json/scene_shapes.h"

#include <string.h>

#include "core/base/color.h"
#include "core/load/json/scene_models.h"
#include "core/load/shapes.h"

#define MAX_PIXELS 1000.0 /* of a line's width or a label's font */
enum { MAX_SEGMENTS = 1024, SOLID_SEGMENTS = 32, CIRCLE_SEGMENTS = 128 };

/* Passes on the result of a call into the scene, whose errors know no place. */
static bool added(const zp_json *at, bool succeeded)
{
    if (!succeeded)
        zp_json_blame(at);
    return succeeded;
}

/* A texture is shown as it is unless a colour is given. */
static zp_color face_color(const zp_inherited *from)
{
    return !from->color && from->texture ? ZP_WHITE : from->color;
}

static zp_finish finish_of(const zp_loader *loader, const zp_inherited *from)
{
    return (zp_finish){.color = zp_load_recolor(loader, face_color(from)),
                       .texture = loader->recoloring.color ? 0 : from->texture};
}

static bool add_vertex(const zp_json *at, uint32_t *vertex)
{
    zp_vec3 position;
    return zp_json_point(at, &position) &&
           added(at,
                 zp_scene_add_vertices(at->loader->scene, &position, 1, vertex, at->loader->error));
}

static bool add_vertices(const zp_json *list, size_t least, zp_index_array *vertices)
{
    size_t count;
    if (!zp_json_list(list, least, &count))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json point = zp_json_item(list, i);
        uint32_t vertex;
        if (!add_vertex(&point, &vertex) || !ZP_PUSH(*vertices, vertex, list->loader->error))
            return false;
    }
    return true;
}

static bool check_one_each(const zp_json *list, size_t count, const char *what)
{
    return !list->value || json_array_size(list->value) == count ||
           ZP_JSON_FAIL(list, "expected a list of %zu: one for each %s", count, what);
}

/* Leaves `color` as it was if there is no such list. */
static bool color_from(const zp_json *list, size_t index, zp_color *color)
{
    const zp_json item = zp_json_item(list, index);
    return !list->value || zp_json_color(&item, color);
}

/* The vertices of a polygon or mesh, and what the file says about each. */
typedef struct surface {
    zp_index_array vertices;
    zp_json colors, uvs;
} surface;

static surface surface_of(const zp_json *object)
{
    return (surface){.colors = zp_json_member(object, "colors"),
                     .uvs = zp_json_member(object, "uvs")};
}

static bool check_surface(const surface *own)
{
    return check_one_each(&own->colors, own->vertices.count, "point") &&
           check_one_each(&own->uvs, own->vertices.count, "point");
}

static bool set_corner(surface *own, size_t corner, size_t point)
{
    const zp_corners *corners = &own->uvs.loader->corners;
    const zp_json uv = zp_json_item(&own->uvs, point);
    double numbers[2] = {corner == 1 || corner == 2, corner >= 2};
    if (!color_from(&own->colors, point, &corners->colors[corner]) ||
        (own->uvs.value && !zp_json_numbers(&uv, numbers, 2)))
        return false;
    corners->vertices[corner] = own->vertices.items[point];
    corners->uvs[corner] = (zp_vec2){numbers[0], numbers[1]};
    return true;
}

static bool add_face(const zp_json *at, const surface *own, const zp_inherited *from,
                     zp_face_desc face)
{
    if (from->textured && !own->uvs.value && face.count > 4)
        return ZP_JSON_FAIL(at, "a textured face with more than four corners needs \"uvs\"");
    const zp_corners *corners = &at->loader->corners;
    face.vertices = corners->vertices;
    face.colors = own->colors.value ? corners->colors : NULL;
    face.uvs = from->texture ? corners->uvs : NULL;
    face.texture = from->texture;
    return added(at, zp_load_face(at->loader, &face));
}

static bool add_polygon(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_error *error = object->loader->error;
    const zp_json holes = zp_json_member(object, "holes");
    surface own = surface_of(object);
    size_t hole_count = 0;
    if (holes.value && !zp_json_list(&holes, 0, &hole_count))
        return false;
    size_t *starts = zp_alloc(hole_count, sizeof *starts, error);
    bool fine = starts && add_vertices(shape, 3, &own.vertices);
    for (size_t i = 0; fine && i < hole_count; i++) {
        const zp_json hole = zp_json_item(&holes, i);
        starts[i] = own.vertices.count;
        fine = add_vertices(&hole, 3, &own.vertices);
    }
    fine = fine && check_surface(&own) && zp_load_corners(object->loader, own.vertices.count);
    for (size_t i = 0; fine && i < own.vertices.count; i++)
        fine = set_corner(&own, i, i);
    fine = fine && add_face(shape, &own, from,
                            (zp_face_desc){.count = own.vertices.count,
                                           .hole_starts = starts,
                                           .hole_count = hole_count,
                                           .color = face_color(from)});
    free(starts);
    free(own.vertices.items);
    return fine;
}

static bool gather_mesh_face(const zp_json *face, surface *own, size_t *count)
{
    if (!zp_json_list(face, 3, count) || !zp_load_corners(face->loader, *count))
        return false;
    for (size_t i = 0; i < *count; i++) {
        const zp_json corner = zp_json_item(face, i);
        uint32_t point;
        if (!zp_json_index(&corner, own->vertices.count, &point) || !set_corner(own, i, point))
            return false;
    }
    return true;
}

static bool add_mesh(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    const zp_json faces = zp_json_member(object, "faces");
    const zp_json face_colors = zp_json_member(object, "face_colors");
    surface own = surface_of(object);
    zp_face_desc desc = {.color = face_color(from)};
    size_t count = 0;
    if (face_colors.value && own.colors.value)
        return ZP_JSON_FAIL(object, "a mesh has \"colors\" or \"face_colors\", but not both");
    bool fine = add_vertices(shape, 3, &own.vertices) && check_surface(&own) &&
                zp_json_list(&faces, 1, &count) && check_one_each(&face_colors, count, "face") &&
                zp_json_get_flag(object, "smooth", &desc.smooth);
    for (size_t i = 0; fine && i < count; i++) {
        const zp_json face = zp_json_item(&faces, i);
        fine = gather_mesh_face(&face, &own, &desc.count) &&
               color_from(&face_colors, i, &desc.color) && add_face(&face, &own, from, desc);
    }
    free(own.vertices.items);
    return fine;
}

static bool read_two_points(const zp_json *at, zp_vec3 points[2])
{
    const zp_json first = zp_json_item(at, 0), second = zp_json_item(at, 1);
    if (json_array_size(at->value) != 2)
        return ZP_JSON_FAIL(at, "expected two points, such as [[0, 0, 0], [1, 1, 1]]");
    return zp_json_point(&first, &points[0]) && zp_json_point(&second, &points[1]);
}

static bool add_box(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    zp_vec3 corners[2];
    if (!read_two_points(shape, corners))
        return false;
    zp_box box = {corners[0], corners[0]};
    zp_box_include(&box, corners[1]);
    return added(shape, zp_shape_box(loader->scene, box, finish_of(loader, from), loader->error));
}

typedef struct roundness {
    double radius;
    int segments;
    zp_finish finish;
} roundness;

static bool read_roundness(const zp_json *object, const zp_inherited *from, int usual_segments,
                           roundness *round)
{
    bool smooth = true;
    *round = (roundness){1, usual_segments, finish_of(object->loader, from)};
    if (!zp_json_get_flag(object, "smooth", &smooth))
        return false;
    round->finish.faceted = !smooth;
    return zp_json_get_positive(object, "radius", &round->radius) &&
           zp_json_get_whole(object, "segments", 3, MAX_SEGMENTS, &round->segments);
}

static bool add_sphere(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    zp_vec3 center;
    roundness round;
    if (!zp_json_point(shape, &center) || !read_roundness(object, from, SOLID_SEGMENTS, &round))
        return false;
    const uint32_t segments = (uint32_t)round.segments;
    return added(shape, zp_shape_sphere(loader->scene, center, round.radius, segments,
                                        (segments + 1) / 2, round.finish, loader->error));
}

static bool add_cylinder_or_cone(const zp_json *object, const zp_json *shape,
                                 const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    zp_vec3 ends[2];
    roundness round;
    if (!read_two_points(shape, ends) || !read_roundness(object, from, SOLID_SEGMENTS, &round))
        return false;
    if (zp_equal(ends[0], ends[1]))
        return ZP_JSON_FAIL(shape, "the two ends are the same point");
    const double radii[2] = {round.radius, strcmp(shape->key, "cone") == 0 ? 0 : round.radius};
    return added(shape, zp_shape_cylinder(loader->scene, ends, radii, (uint32_t)round.segments,
                                          round.finish, loader->error));
}

static bool join_up(const zp_json *object, const zp_inherited *from, zp_index_array *vertices,
                    bool closed)
{
    zp_loader *loader = object->loader;
    const uint32_t start = vertices->count ? vertices->items[0] : ZP_NONE;
    double width = 0;
    return zp_json_get_number(object, "width", 0, MAX_PIXELS, &width) &&
           (!closed || ZP_PUSH(*vertices, start, loader->error)) &&
           added(object,
                 zp_scene_add_line(loader->scene, vertices->items, vertices->count,
                                   zp_load_recolor(loader, from->color), width, loader->error));
}

static bool add_line(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_index_array vertices = {0};
    bool closed = false;
    const bool fine = zp_json_get_flag(object, "closed", &closed) &&
                      add_vertices(shape, 2, &vertices) && join_up(object, from, &vertices, closed);
    free(vertices.items);
    return fine;
}

static bool add_circle(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    zp_vec3 center, axis = ZP_Z_UP, across[2];
    roundness round;
    if (!zp_json_point(shape, &center) || !zp_json_get_direction(object, "axis", &axis) ||
        !read_roundness(object, from, CIRCLE_SEGMENTS, &round))
        return false;
    zp_shape_frame(axis, &across[0], &across[1]);

    zp_index_array vertices = {0};
    bool fine = true;
    for (int i = 0; fine && i < round.segments; i++) {
        const double angle = 2 * M_PI * i / round.segments;
        const zp_vec3 spoke = zp_add_scaled(zp_scale(across[0], cos(angle)), across[1], sin(angle));
        const zp_vec3 at = zp_add_scaled(center, spoke, round.radius);
        uint32_t vertex;
        fine = added(shape, zp_scene_add_vertices(loader->scene, &at, 1, &vertex, loader->error)) &&
               ZP_PUSH(vertices, vertex, loader->error);
    }
    fine = fine && join_up(object, from, &vertices, true);
    free(vertices.items);
    return fine;
}

static bool add_dot(const zp_json *object, const zp_json *at, zp_color color)
{
    zp_loader *loader = object->loader;
    uint32_t vertex;
    double width = 0;
    return zp_json_get_number(object, "width", 0, MAX_PIXELS, &width) && add_vertex(at, &vertex) &&
           added(at, zp_scene_add_point(loader->scene, vertex, zp_load_recolor(loader, color),
                                        width, loader->error));
}

static bool add_point(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    return add_dot(object, shape, from->color);
}

static bool add_points(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    const zp_json colors = zp_json_member(object, "colors");
    size_t count;
    if (!zp_json_list(shape, 1, &count) || !check_one_each(&colors, count, "point"))
        return false;
    for (size_t i = 0; i < count; i++) {
        const zp_json point = zp_json_item(shape, i);
        zp_color color = from->color;
        if (!color_from(&colors, i, &color) || !add_dot(object, &point, color))
            return false;
    }
    return true;
}

static bool get_anchor(const zp_json *object, zp_anchor *anchor)
{
    static const char *const names[] = {"center",    "left",        "right",
                                        "top",       "bottom",      "top-left",
                                        "top-right", "bottom-left", "bottom-right"};
    const zp_json at = zp_json_member(object, "anchor");
    for (size_t i = 0; i < ZP_COUNT_OF(names); i++)
        if (zp_json_is(&at, names[i])) {
            *anchor = (zp_anchor)i;
            return true;
        }
    return !at.value || ZP_JSON_FAIL(&at, "expected \"center\", a side such as \"left\" or "
                                          "\"top\", or a corner such as \"bottom-right\"");
}

static bool get_label_style(const zp_json *object, zp_label_desc *label)
{
    const zp_json offset = zp_json_member(object, "offset");
    double pixels[2] = {0, 0};
    if (offset.value && !zp_json_numbers(&offset, pixels, 2))
        return false;
    label->offset = (zp_vec2){pixels[0], pixels[1]};
    return zp_json_get_number(object, "font_size", 0, MAX_PIXELS, &label->font_size) &&
           zp_json_get_text(object, "font", &label->font) &&
           zp_json_get_flag(object, "bold", &label->bold) &&
           zp_json_get_flag(object, "italic", &label->italic) &&
           zp_json_get_flag(object, "on_top", &label->on_top) && get_anchor(object, &label->anchor);
}

static bool add_label(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    const zp_json at = zp_json_member(object, "at");
    zp_label_desc label = {.text = "", .color = zp_load_recolor(loader, from->color)};
    uint32_t vertex;
    return zp_json_get_text(object, shape->key, &label.text) && add_vertex(&at, &vertex) &&
           get_label_style(object, &label) &&
           added(shape, zp_scene_add_styled_label(loader->scene, vertex, &label, loader->error));
}

static bool add_billboard(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    const zp_json size = zp_json_member(object, "size");
    const zp_finish finish = finish_of(loader, from);
    double sides[2] = {1, 1};
    uint32_t vertex;
    if (size.value && !zp_json_numbers(&size, sides, 2))
        return false;
    if (sides[0] <= 0 || sides[1] <= 0)
        return ZP_JSON_FAIL(&size, "expected a width and a height above 0");
    return add_vertex(shape, &vertex) &&
           added(shape, zp_scene_add_billboard(loader->scene, vertex, (zp_vec2){sides[0], sides[1]},
                                               finish.color, finish.texture, loader->error));
}

/* A scene file that names no up axis takes that of the first model that it leaves upright. */
static void adopt_up(zp_camera *camera, const zp_transform *placement, zp_vec3 up)
{
    if (zp_is_zero(camera->up) &&
        zp_dot(zp_unit(zp_transform_direction(placement, up)), up) > 0.999)
        camera->up = up;
}

static bool add_model(const zp_json *object, const zp_json *shape, const zp_inherited *from)
{
    zp_loader *loader = object->loader;
    const char *name = "";
    if (json_object_get(object->value, "texture"))
        return ZP_JSON_FAIL(object, "a model brings its own textures, so takes no \"texture\"");
    char *path =
        zp_json_get_text(object, shape->key, &name) ? zp_loader_resolve(loader, name) : NULL;
    if (!path)
        return false;
    zp_loader model = zp_loader_within(loader, path);
    zp_named_file *known = zp_named_file_at(loader, path);
    if (known)
        known->built = true;
    model.known = known;
    model.name = from->name;
    if (!model.recoloring.color)
        model.recoloring.color = from->color;
    const bool fine = added(shape, loader->load_model(&model));
    adopt_up(&loader->hints.camera, &from->placement, model.hints.camera.up);
    free(path);
    return fine;
}

static double length_of(const json_t *object, const char *key)
{
    return (double)json_array_size(json_object_get(object, key));
}

/* Over a list of rings: their corners, and `more` for each. */
static double count_corners(const json_t *rings, double more)
{
    double sum = 0;
    for (size_t i = 0; i < json_array_size(rings); i++)
        sum += fmax((double)json_array_size(json_array_get(rings, i)) + more, 0);
    return sum;
}

static double segments_of(const json_t *object, double usual)
{
    const double given = json_number_value(json_object_get(object, "segments"));
    return given >= 3 && given <= MAX_SEGMENTS ? given : usual;
}

zp_load_size zp_size_of_shape(const json_t *object)
{
    const double round = segments_of(object, SOLID_SEGMENTS);
    const struct {
        const char *key;
        zp_load_size size;
    } simple[] = {
        {"box", {.triangles = 12}},
        {"sphere", {.triangles = 2 * round * (ceil(round / 2) - 1)}},
        {"cylinder", {.triangles = 4 * round - 4}},
        {"cone", {.triangles = 2 * round - 2}},
        {"circle", {.marks = segments_of(object, CIRCLE_SEGMENTS)}},
        {"point", {.marks = 1}},
        {"label", {.marks = 1}},
        {"billboard", {.marks = 1}},
    };
    for (size_t i = 0; i < ZP_COUNT_OF(simple); i++)
        if (json_object_get(object, simple[i].key))
            return simple[i].size;
    return (zp_load_size){
        .vertices = length_of(object, "mesh"),
        .triangles = fmax(length_of(object, "polygon") - 2, 0) +
                     count_corners(json_object_get(object, "holes"), 2) +
                     count_corners(json_object_get(object, "faces"), -2),
        .marks = fmax(length_of(object, "line") - 1, 0) + length_of(object, "points"),
    };
}

const zp_shape_kind *zp_shape_kind_at(size_t index)
{
    static const zp_shape_kind kinds[] = {
        {"model", "model", add_model},
        {"polygon", "polygon holes colors uvs", add_polygon},
        {"mesh", "mesh faces colors face_colors uvs smooth", add_mesh},
        {"box", "box", add_box},
        {"sphere", "sphere radius segments smooth", add_sphere},
        {"cylinder", "cylinder radius segments smooth", add_cylinder_or_cone},
        {"cone", "cone radius segments smooth", add_cylinder_or_cone},
        {"line", "line width closed", add_line},
        {"circle", "circle radius axis segments width", add_circle},
        {"point", "point width", add_point},
        {"points", "points width colors", add_points},
        {"label", "label at font_size font bold italic anchor offset on_top", add_label},
        {"billboard", "billboard size", add_billboard},
    };
    return index < ZP_COUNT_OF(kinds) ? &kinds[index] : NULL;
}
