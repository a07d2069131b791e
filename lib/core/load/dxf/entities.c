/* The faces, lines and points of DXF's entities. */
#include "core/load/dxf/dxf.h"

enum { ELEVATION = 38, THICKNESS = 39, RADIUS = 40, BULGE = 42, START_ANGLE = 50, END_ANGLE = 51 };
enum { CLOSED = 1, SMOOTHED = 4, IN_SPACE = 8, GRID = 16, CLOSED_ACROSS = 32, POLYFACE = 64 };
enum { CONTROL_POINT = 16, HAS_POSITION = 64, OF_POLYFACE = 128 }; /* a VERTEX's flags */

static const double full_turn = 6.283185307179586;

typedef struct shape {
    zp_dxf *dxf;
    const zp_dxf_group *entity;
    zp_color color, by_block;
    uint32_t first_vertex;
} shape;

static zp_vec3 extrusion_of(const zp_dxf_group *entity)
{
    const zp_vec3 given = zp_dxf_point(entity, ZP_DXF_EXTRUSION);
    return zp_largest_magnitude(given) > 0 ? zp_unit(given) : ZP_Z_UP;
}

/* The specification's "arbitrary axis algorithm". */
zp_transform zp_dxf_object_to_world(const zp_dxf_group *entity)
{
    const zp_vec3 z = extrusion_of(entity);
    const bool near_pole = fabs(z.x) < 1.0 / 64 && fabs(z.y) < 1.0 / 64;
    const zp_vec3 x = zp_unit(zp_cross(near_pole ? ZP_Y_UP : ZP_Z_UP, z)), y = zp_cross(z, x);
    return (zp_transform){{{x.x, y.x, z.x, 0}, {x.y, y.y, z.y, 0}, {x.z, y.z, z.z, 0}}};
}

static bool add_point(const shape *own, zp_vec3 point)
{
    return ZP_PUSH(own->dxf->points, point, own->dxf->loader->error);
}

static bool place_points(shape *own)
{
    const zp_dxf *dxf = own->dxf;
    zp_loader *loader = dxf->loader;
    return dxf->points.count == 0 ||
           (zp_scene_add_vertices(loader->scene, dxf->points.items, dxf->points.count,
                                  &own->first_vertex, loader->error) &&
            zp_scene_set_rounding(loader->scene, own->first_vertex, dxf->rounding, loader->error));
}

/* Two corners are a line, and one a point. They count from the entity's first point. */
static bool add_face(const shape *own, const uint32_t *indices, size_t count, zp_color color)
{
    zp_loader *loader = own->dxf->loader;
    const zp_vec3 *points = own->dxf->points.items;
    const zp_corners *corners = zp_load_corners(loader, count);
    if (!corners)
        return false;
    zp_face_desc face = {.vertices = corners->vertices, .color = color};
    for (size_t i = 0; i < count; i++) {
        if (indices[i] >= own->dxf->points.count)
            return ZP_BAD_INPUT(loader, "a face names a vertex that its mesh does not have");
        if (i == 0 || !zp_equal(points[indices[i]], points[indices[i - 1]]))
            corners->vertices[face.count++] = own->first_vertex + indices[i];
    }
    if (face.count == 0)
        return ZP_BAD_INPUT(loader, "a face has no vertices");
    return face.count > 2 ? zp_load_face(loader, &face) : zp_load_line(loader, &face);
}

static void leave_object_space(const shape *own)
{
    const zp_transform to_world = zp_dxf_object_to_world(own->entity);
    for (size_t i = 0; i < own->dxf->points.count; i++)
        own->dxf->points.items[i] = zp_transform_point(&to_world, own->dxf->points.items[i]);
}

/* A line through the points; or, if the entity has a thickness, a wall. */
static bool add_path(shape *own, bool closed)
{
    zp_loader *loader = own->dxf->loader;
    const uint32_t count = (uint32_t)own->dxf->points.count;
    if (count == 0)
        return zp_dxf_leave_out(own->dxf, zp_rest_of_line("empty polyline"));
    const double thickness = zp_dxf_number(own->entity, THICKNESS, 0);
    const zp_vec3 rise = zp_scale(extrusion_of(own->entity), thickness);
    for (uint32_t i = 0; thickness != 0 && i < count; i++)
        if (!add_point(own, zp_add(own->dxf->points.items[i], rise)))
            return false;
    if (!place_points(own))
        return false;
    if (thickness == 0) {
        const zp_corners *corners = zp_load_corners(loader, count + 1);
        for (uint32_t i = 0; corners && i <= count; i++)
            corners->vertices[i] = own->first_vertex + i % count;
        return corners && zp_load_line(loader, &(zp_face_desc){.vertices = corners->vertices,
                                                               .count = count + closed,
                                                               .color = own->color});
    }
    if (count == 1)
        return add_face(own, (uint32_t[]){0, 1}, 2, own->color);
    for (uint32_t i = 0; i + !closed < count; i++) {
        const uint32_t next = (i + 1) % count;
        if (!add_face(own, (uint32_t[]){i, next, count + next, count + i}, 4, own->color))
            return false;
    }
    return true;
}

static bool add_corners(const shape *own, int count)
{
    for (int i = 0; i < count; i++) {
        /* A triangle may omit its fourth corner. */
        const bool omitted = i == 3 && !zp_dxf_find(own->entity, ZP_DXF_POINT + i);
        if (!add_point(own, zp_dxf_point(own->entity, ZP_DXF_POINT + i - omitted)))
            return false;
    }
    return true;
}

static bool read_point(shape *own)
{
    return add_corners(own, 1) && add_path(own, false);
}

static bool read_line(shape *own)
{
    return add_corners(own, 2) && add_path(own, false);
}

static bool read_face(shape *own)
{
    return add_corners(own, 4) && place_points(own) &&
           add_face(own, (uint32_t[]){0, 1, 2, 3}, 4, own->color);
}

/* Its corners come in a zigzag. A thickness makes it a prism. */
static bool read_solid(shape *own)
{
    if (!add_corners(own, 4))
        return false;
    zp_vec3 *points = own->dxf->points.items;
    const zp_vec3 third = points[2];
    points[2] = points[3];
    points[3] = third;
    leave_object_space(own);
    if (zp_dxf_number(own->entity, THICKNESS, 0) == 0)
        return place_points(own) && add_face(own, (uint32_t[]){0, 1, 2, 3}, 4, own->color);
    return add_path(own, true) && add_face(own, (uint32_t[]){3, 2, 1, 0}, 4, own->color) &&
           add_face(own, (uint32_t[]){4, 5, 6, 7}, 4, own->color);
}

static zp_vec3 on_circle(zp_vec3 center, double radius, double angle)
{
    return (zp_vec3){center.x + radius * cos(angle), center.y + radius * sin(angle), center.z};
}

/* The points between an arc's ends. */
static bool add_arc(const shape *own, zp_vec3 center, double radius, double start, double sweep)
{
    const int segments = (int)ceil(fabs(sweep) / full_turn * ZP_DXF_CIRCLE_SEGMENTS);
    for (int i = 1; i < segments; i++)
        if (!add_point(own, on_circle(center, radius, start + sweep * i / segments)))
            return false;
    return true;
}

static bool read_arc(shape *own)
{
    const zp_vec3 center = zp_dxf_point(own->entity, ZP_DXF_POINT);
    const double radius = zp_dxf_number(own->entity, RADIUS, 0);
    const double from = fmod(zp_dxf_number(own->entity, START_ANGLE, 0), 360);
    const double degrees =
        fmod(fmod(zp_dxf_number(own->entity, END_ANGLE, 0), 360) - from + 720, 360);
    const bool closed = degrees == 0;
    const double start = from / 360 * full_turn,
                 sweep = closed ? full_turn : degrees / 360 * full_turn;
    if (!add_point(own, on_circle(center, radius, start)) ||
        !add_arc(own, center, radius, start, sweep) ||
        (!closed && !add_point(own, on_circle(center, radius, start + sweep))))
        return false;
    leave_object_space(own);
    return add_path(own, closed);
}

/* The arc from the last point to `to`. A bulge is the tangent of a quarter of its angle. */
static bool add_bulge(const shape *own, double bulge, zp_vec3 to)
{
    if (bulge == 0 || own->dxf->points.count == 0)
        return true;
    const zp_vec3 from = own->dxf->points.items[own->dxf->points.count - 1];
    const zp_vec3 chord = zp_sub(to, from);
    const zp_vec3 center = zp_add_scaled(zp_add_scaled(from, chord, 0.5), zp_cross(ZP_Z_UP, chord),
                                         (1 / bulge - bulge) / 4);
    const zp_vec3 spoke = zp_sub(from, center);
    return add_arc(own, center, hypot(spoke.x, spoke.y), atan2(spoke.y, spoke.x), 4 * atan(bulge));
}

static bool has_width(const zp_dxf_group *record)
{
    for (const zp_dxf_group *group = record + 1; group->code != ZP_DXF_TYPE; group++)
        if ((group->code == 40 || group->code == 41 || group->code == 43) && group->number != 0)
            return true;
    return false;
}

static bool end_flat_polyline(shape *own, double last_bulge, bool wide)
{
    const bool closed = zp_dxf_integer(own->entity, ZP_DXF_FLAGS, 0) & CLOSED;
    if (closed && own->dxf->points.count > 0 &&
        !add_bulge(own, last_bulge, own->dxf->points.items[0]))
        return false;
    leave_object_space(own);
    return add_path(own, closed) &&
           (!wide || zp_dxf_leave_out(own->dxf, zp_rest_of_line("polyline width")));
}

static bool read_light_polyline(shape *own)
{
    const double elevation = zp_dxf_number(own->entity, ELEVATION, 0);
    double bulge = 0;
    for (const zp_dxf_group *group = own->entity + 1; group->code != ZP_DXF_TYPE; group++) {
        if (group->code == BULGE)
            bulge = group->number;
        if (group->code != ZP_DXF_POINT)
            continue;
        const zp_vec3 point = {group->number, zp_dxf_number(group, ZP_DXF_POINT + 10, 0),
                               elevation};
        if (!add_bulge(own, bulge, point) || !add_point(own, point))
            return false;
        bulge = 0;
    }
    return end_flat_polyline(own, bulge, has_width(own->entity));
}

static bool is_face_record(const zp_dxf_group *vertex)
{
    return (zp_dxf_integer(vertex, ZP_DXF_FLAGS, 0) & (HAS_POSITION | OF_POLYFACE)) == OF_POLYFACE;
}

/* Corners count from 1, and are negated where the edge is not to be outlined. */
static bool add_polyface(const shape *own)
{
    enum { FIRST_CORNER = 71 };
    for (const zp_dxf_group *vertex = zp_dxf_next(own->entity); zp_dxf_is(vertex, "VERTEX");
         vertex = zp_dxf_next(vertex)) {
        if (!is_face_record(vertex))
            continue;
        zp_dxf_locate(own->dxf, vertex);
        uint32_t corners[4];
        size_t count = 0;
        for (int i = 0; i < 4; i++) {
            const int32_t number = abs(zp_dxf_integer(vertex, FIRST_CORNER + i, 0));
            if (number > 0)
                corners[count++] = (uint32_t)number - 1;
        }
        if (!add_face(own, corners, count, zp_dxf_color(vertex, own->color, own->by_block)))
            return false;
    }
    return true;
}

static bool add_grid(const shape *own, int32_t flags)
{
    enum { SIZE = 71, SMOOTHED_SIZE = 73 };
    const int code = flags & SMOOTHED ? SMOOTHED_SIZE : SIZE;
    const uint32_t rows = (uint32_t)zp_dxf_integer(own->entity, code, 0);
    const uint32_t columns = (uint32_t)zp_dxf_integer(own->entity, code + 1, 0);
    if (rows == 0 || columns == 0 || (uint64_t)rows * columns != own->dxf->points.count)
        return ZP_BAD_INPUT(own->dxf->loader, "a mesh of %u by %u vertices has %zu", rows, columns,
                            own->dxf->points.count);
    for (uint32_t row = 0; row + !(flags & CLOSED) < rows; row++)
        for (uint32_t column = 0; column + !(flags & CLOSED_ACROSS) < columns; column++) {
            const uint32_t here = row * columns, below = (row + 1) % rows * columns;
            const uint32_t next = (column + 1) % columns;
            const uint32_t corners[] = {here + column, below + column, below + next, here + next};
            if (!add_face(own, corners, 4, own->color))
                return false;
        }
    return true;
}

/* Its VERTEX records follow it. */
static bool read_polyline(shape *own)
{
    const int32_t flags = zp_dxf_integer(own->entity, ZP_DXF_FLAGS, 0);
    const bool flat = !(flags & (IN_SPACE | GRID | POLYFACE));
    const double elevation = zp_dxf_point(own->entity, ZP_DXF_POINT).z;
    double bulge = 0;
    bool wide = has_width(own->entity);
    for (const zp_dxf_group *vertex = zp_dxf_next(own->entity); zp_dxf_is(vertex, "VERTEX");
         vertex = zp_dxf_next(vertex)) {
        if (is_face_record(vertex) || zp_dxf_integer(vertex, ZP_DXF_FLAGS, 0) & CONTROL_POINT)
            continue;
        zp_vec3 point = zp_dxf_point(vertex, ZP_DXF_POINT);
        if (flat && elevation != 0)
            point.z = elevation;
        if (!add_bulge(own, bulge, point) || !add_point(own, point))
            return false;
        bulge = flat ? zp_dxf_number(vertex, BULGE, 0) : 0;
        wide |= has_width(vertex);
    }
    if (flat)
        return end_flat_polyline(own, bulge, wide);
    if (flags & (GRID | POLYFACE))
        return place_points(own) && (flags & POLYFACE ? add_polyface(own) : add_grid(own, flags));
    return add_path(own, flags & CLOSED);
}

/* The list has, for each face, a count and then that many indices. */
static bool add_face_list(const shape *own, const zp_dxf_group *head)
{
    enum { ITEM = 90 };
    zp_loader *loader = own->dxf->loader;
    zp_index_array list = {0};
    bool ok = true;
    for (const zp_dxf_group *item = head + 1; ok && (double)list.count < head->number; item++)
        ok = item->code == ITEM && zp_is_index(item->number, UINT32_MAX)
                 ? ZP_PUSH(list, (uint32_t)item->number, loader->error)
                 : ZP_BAD_INPUT(loader, "a MESH's list of faces is cut short or damaged");
    for (size_t i = 0; ok && i < list.count; i += 1 + (size_t)list.items[i])
        ok = list.items[i] < list.count - i
                 ? add_face(own, &list.items[i + 1], list.items[i], own->color)
                 : ZP_BAD_INPUT(loader, "a MESH's last face is cut short");
    free(list.items);
    return ok;
}

static bool read_mesh(shape *own)
{
    enum { SUBDIVISIONS = 91, VERTICES = 92, FACES = 93 };
    const zp_dxf_group *faces = zp_dxf_find(own->entity, FACES);
    if (!faces)
        return ZP_BAD_INPUT(own->dxf->loader, "a MESH has no list of faces");
    for (const zp_dxf_group *group = own->entity + 1; group < faces; group++)
        if (group->code == ZP_DXF_POINT && !add_point(own, zp_dxf_point(group - 1, ZP_DXF_POINT)))
            return false;
    if (zp_dxf_number(own->entity, VERTICES, 0) != (double)own->dxf->points.count)
        return ZP_BAD_INPUT(own->dxf->loader, "a MESH has not as many vertices as it says");
    return place_points(own) && add_face_list(own, faces) &&
           (zp_dxf_number(own->entity, SUBDIVISIONS, 0) == 0 ||
            zp_dxf_leave_out(own->dxf, zp_rest_of_line("MESH smoothing")));
}

bool zp_dxf_add_entity(zp_dxf *dxf, const zp_dxf_group *entity, zp_color color, zp_color by_block)
{
    static const struct {
        const char *types;
        bool (*read)(shape *own);
    } readers[] = {
        {"3DFACE", read_face},       {"LINE 3DLINE", read_line},
        {"POLYLINE", read_polyline}, {"LWPOLYLINE", read_light_polyline},
        {"MESH", read_mesh},         {"SOLID TRACE", read_solid},
        {"POINT", read_point},       {"CIRCLE ARC", read_arc},
    };
    dxf->points.count = 0;
    for (size_t i = 0; i < ZP_COUNT_OF(readers); i++)
        if (zp_dxf_is(entity, readers[i].types))
            return readers[i].read(&(shape){dxf, entity, color, by_block, 0});
    return zp_dxf_leave_out(dxf, zp_word_at(entity->text));
}
