/* Adding faces to a scene. */
#include "core/base/color.h"
#include "core/scene/outline/outline.h"
#include "core/scene/triangles.h"

bool zp_scene_check_room(const zp_scene *scene, size_t triangles, zp_error *error)
{
    return (triangles <= ZP_MAX_TRIANGLES &&
            scene->triangle_count + triangles <= ZP_MAX_TRIANGLES &&
            scene->face_count < ZP_MAX_TRIANGLES) ||
           ZP_FAIL(error, ZP_ERROR_LIMIT, "a scene holds at most %d triangles", ZP_MAX_TRIANGLES);
}

static bool check_face(const zp_scene *scene, const zp_face_desc *face, zp_error *error)
{
    if (!zp_scene_check_room(scene, ZP_MAX(face->count, 2) - 2, error))
        return false;
    if (face->texture > scene->textures.count)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "there is no texture %u", face->texture);
    if (face->texture && !face->uvs)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a textured face needs texture coordinates");
    if (face->hole_count > 0 && !face->hole_starts)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a face with holes needs `hole_starts`");
    for (size_t i = 0; i < face->hole_count; i++)
        if (face->hole_starts[i] > face->count ||
            (i > 0 && face->hole_starts[i] < face->hole_starts[i - 1]))
            return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                           "a face's holes must start in order, within its %zu corners",
                           face->count);
    return zp_scene_check_vertices(scene, face->vertices, face->count, error);
}

/* Room for one more run has been made. */
static inline void record_line(zp_scene *scene, uint32_t line)
{
    const uint32_t face = (uint32_t)scene->face_count;
    if (scene->line_runs.count > 0) {
        zp_line_run *run = &scene->line_runs.items[scene->line_runs.count - 1];
        if (face == run->first_face + 1)
            run->step = line - run->first_line;
        if (line == run->first_line + (face - run->first_face) * run->step)
            return;
    }
    scene->line_runs.items[scene->line_runs.count++] = (zp_line_run){face, line, 0};
}

static float finite_or_zero(double value)
{
    return fabs(value) <= ZP_MAX_COORDINATE ? (float)value : 0;
}

/* Of length 1, or zero if it is of no use. */
static zp_float3 place_normal(const zp_scene *scene, zp_vec3 normal)
{
    if (!zp_in_range(normal))
        return (zp_float3){0, 0, 0};
    return zp_narrow(scene->placement_moves ? zp_transform_normal(&scene->placement, normal)
                                            : zp_unit(normal));
}

static void read_corner(const zp_scene *scene, const zp_face_desc *face, size_t i,
                        zp_outline_corner *corner)
{
    corner->vertex = face->vertices[i];
    corner->position = scene->positions.items[corner->vertex];
    corner->color = face->colors && face->colors[i] ? face->colors[i] : face->color;
    corner->normal = face->normals ? place_normal(scene, face->normals[i]) : (zp_float3){0, 0, 0};
    corner->uv = face->texture
                     ? (zp_float2){finite_or_zero(face->uvs[i].x), finite_or_zero(face->uvs[i].y)}
                     : (zp_float2){0, 0};
}

/* How many corners are left of a ring that runs round the same loop several times. */
static uint32_t one_lap(const zp_outline_corner *ring, uint32_t count)
{
    uint32_t lap = 1;
    while (lap < count && !zp_equal(ring[lap].position, ring[0].position))
        lap++;
    for (uint32_t i = lap; i < count; i++)
        if (!zp_equal(ring[i].position, ring[i - lap].position))
            return count;
    return lap < count && count % lap == 0 ? lap : count;
}

/* Appends the face's corners from `begin` up to `end`, unless they are too few for a ring. */
static void read_ring(zp_outline *outline, const zp_face_desc *face, size_t begin, size_t end)
{
    zp_outline_corner *ring = &outline->corners[outline->count];
    uint32_t count = 0;
    for (size_t i = begin; i < end; i++) {
        /* A mirrored ring keeps its first corner, and so its fan. */
        const bool backwards = outline->scene->placement_mirrors && i > begin;
        read_corner(outline->scene, face, backwards ? begin + end - i : i, &ring[count]);
        ring[count].next = outline->count + count + 1;
        count += count == 0 || !zp_equal(ring[count].position, ring[count - 1].position);
    }
    if (count > 1 && zp_equal(ring[count - 1].position, ring[0].position))
        count--;
    count = one_lap(ring, count);
    if (count < 3)
        return;
    ring[count - 1].next = outline->count;
    outline->count += count;
}

static void read_rings(zp_outline *outline, const zp_face_desc *face)
{
    for (size_t ring = 0; ring <= face->hole_count; ring++) {
        read_ring(outline, face, ring > 0 ? face->hole_starts[ring - 1] : 0,
                  ring < face->hole_count ? face->hole_starts[ring] : face->count);
        if (ring == 0)
            outline->outer_count = outline->count;
    }
}

/* A colour from the palette is only known when drawing, so it cannot be blended with others. */
static void fill_missing_colors(zp_outline *outline)
{
    zp_color given = 0;
    for (uint32_t i = 0; i < outline->count && !given; i++)
        given = outline->corners[i].color;
    for (uint32_t i = 0; i < outline->count; i++)
        if (!outline->corners[i].color)
            outline->corners[i].color = given;
}

static unsigned shading_flags(const zp_outline *outline, const zp_face_desc *face)
{
    bool all_own = true;
    for (uint32_t i = 0; i < outline->count; i++) {
        const zp_vec3 normal = zp_widen(outline->corners[i].normal);
        if (zp_is_zero(normal))
            return face->smooth ? ZP_POLYGON_SMOOTH : 0;
        const zp_vec3 tilt = zp_cross(normal, outline->normal);
        all_own &= zp_dot(tilt, tilt) < 1e-7; /* as normals written with four decimals are */
    }
    return all_own ? 0 : ZP_POLYGON_NORMALS | ZP_POLYGON_SMOOTH;
}

unsigned zp_texture_flags(const zp_scene *scene, uint32_t texture)
{
    if (!texture)
        return 0;
    const bool translucent = scene->textures.items[texture - 1].translucent;
    return ZP_POLYGON_TEXTURED | (translucent ? ZP_POLYGON_TRANSLUCENT : 0);
}

static bool add_outline(zp_scene *scene, const zp_face_desc *face, zp_outline_corner *corners,
                        zp_error *error)
{
    zp_outline outline = {.scene = scene, .corners = corners, .texture = face->texture};
    read_rings(&outline, face);
    const zp_outline_shape shape = zp_outline_classify(&outline);
    if (shape == ZP_OUTLINE_EMPTY)
        return true;
    if (face->colors)
        fill_missing_colors(&outline);
    outline.flags = shading_flags(&outline, face) | zp_texture_flags(scene, face->texture);
    return shape == ZP_OUTLINE_CONVEX ? zp_outline_add_convex(&outline, error)
           : shape == ZP_OUTLINE_BENT ? zp_outline_add_fan(&outline, error)
                                      : zp_outline_tessellate(&outline, error);
}

static bool add_any_face(zp_scene *scene, const zp_face_desc *face, zp_error *error)
{
    zp_outline_corner few[ZP_FEW_CORNERS];
    zp_outline_corner *corners =
        face->count <= ZP_FEW_CORNERS ? few : zp_alloc(face->count, sizeof *corners, error);
    if (!corners)
        return false;
    const size_t positions_before = scene->positions.count, corners_before = scene->corners.count;
    const size_t polygons_before = scene->polygons.count;
    const bool added = add_outline(scene, face, corners, error);
    if (!added) {
        scene->positions.count = positions_before;
        scene->corners.count = corners_before;
        scene->polygons.count = polygons_before;
    }
    if (corners != few)
        free(corners);
    return added;
}

static bool has_colors(const zp_plain_triangle *triangle)
{
    return triangle->colors[0] != triangle->colors[1] || triangle->colors[0] != triangle->colors[2];
}

/* What add_any_face would do, for the faces that large scenes are made of. */
static inline void add_plain_triangle(zp_scene *scene, const zp_plain_triangle *triangle,
                                      zp_box *bounds)
{
    const int second = scene->placement_mirrors ? 2 : 1;
    const uint32_t a = triangle->vertices[0], b = triangle->vertices[second],
                   c = triangle->vertices[3 - second];
    const zp_vec3 *positions = scene->positions.items;
    zp_box_include(bounds, positions[a]);
    zp_box_include(bounds, positions[b]);
    zp_box_include(bounds, positions[c]);
    if (!zp_spans_area(positions[a], positions[b], positions[c]))
        return;

    const size_t first = scene->corners.count;
    const zp_color *colors = triangle->colors;
    const bool translucent =
        colors[0] && zp_channel(colors[0] & colors[1] & colors[2], ZP_ALPHA_SHIFT) != 0xff;
    if (has_colors(triangle)) {
        scene->corner_colors.items[first] = colors[0];
        scene->corner_colors.items[first + 1] = colors[second];
        scene->corner_colors.items[first + 2] = colors[3 - second];
    }
    const unsigned flags = (triangle->smooth ? ZP_POLYGON_SMOOTH : 0) |
                           (has_colors(triangle) ? ZP_POLYGON_COLORS : 0) |
                           (translucent ? ZP_POLYGON_TRANSLUCENT : 0);
    scene->polygons.items[scene->polygons.count++] = (zp_polygon){
        .first_corner = (uint32_t)first,
        .corner_count = 3,
        .flags = (uint16_t)flags,
        .face = (uint32_t)scene->face_count,
        .color = colors[0],
    };
    scene->corners.items[first] = a;
    scene->corners.items[first + 1] = b;
    scene->corners.items[first + 2] = c;
    scene->corners.count += 3;
    scene->translucent_count += translucent;
    scene->any_flags |= flags;
    scene->any_uncolored |= colors[0] == 0;
}

bool zp_scene_reserve_triangles(zp_scene *scene, size_t count, zp_error *error)
{
    return ZP_RESERVE(scene->corners, scene->corners.count + 3 * count, error) &&
           ZP_RESERVE(scene->polygons, scene->polygons.count + count, error);
}

bool zp_scene_add_triangles(zp_scene *scene, const zp_plain_triangle *triangles, size_t count,
                            zp_error *error)
{
    bool any_colors = false;
    for (size_t i = 0; i < count; i++)
        any_colors |= has_colors(&triangles[i]);
    if (!zp_scene_check_room(scene, count, error) ||
        !zp_scene_reserve_triangles(scene, count, error) ||
        (any_colors &&
         !ZP_RESERVE(scene->corner_colors, scene->corners.count + 3 * count, error)) ||
        !ZP_RESERVE(scene->line_runs, scene->line_runs.count + count, error))
        return false;
    zp_object *object = zp_scene_edit_object(scene, error);
    if (!object)
        return false;
    zp_box bounds = object->bounds;
    for (size_t i = 0; i < count; i++) {
        add_plain_triangle(scene, &triangles[i], &bounds);
        record_line(scene, triangles[i].line);
        scene->face_count++;
    }
    scene->triangle_count += count;
    object->bounds = bounds;
    zp_box_include_box(&scene->bounds, &bounds);
    return true;
}

void zp_scene_note_polygon(zp_scene *scene, const zp_polygon *polygon)
{
    scene->translucent_count += (polygon->flags & ZP_POLYGON_TRANSLUCENT) != 0;
    scene->any_flags |= polygon->flags;
    scene->any_uncolored |= polygon->color == 0;
}

static void count_face(zp_scene *scene, const zp_face_desc *face, size_t first_polygon)
{
    if (first_polygon == scene->polygons.count && face->count > 2)
        scene->triangle_count += face->count - 2;
    for (size_t i = first_polygon; i < scene->polygons.count; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        scene->triangle_count += polygon->corner_count - 2u;
        zp_scene_note_polygon(scene, polygon);
    }
    record_line(scene, face->line);
    scene->face_count++;
}

bool zp_scene_add_face(zp_scene *scene, const zp_face_desc *face, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(face, error) || !check_face(scene, face, error))
        return false;
    if (zp_is_plain_triangle(face)) {
        const zp_plain_triangle triangle = zp_plain_triangle_of(face);
        return zp_scene_add_triangles(scene, &triangle, 1, error);
    }
    if (!ZP_RESERVE(scene->line_runs, scene->line_runs.count + 1, error))
        return false;
    zp_object *object = zp_scene_edit_object(scene, error);
    const size_t first_polygon = scene->polygons.count;
    if (!object || !add_any_face(scene, face, error))
        return false;
    zp_box bounds = object->bounds;
    for (size_t i = 0; i < face->count; i++)
        zp_box_include(&bounds, scene->positions.items[face->vertices[i]]);
    object->bounds = bounds;
    zp_box_include_box(&scene->bounds, &bounds);
    count_face(scene, face, first_polygon);
    return true;
}

bool zp_scene_add_polygon(zp_scene *scene, const zp_vec3 *corners, size_t count, zp_color color,
                          zp_error *error)
{
    uint32_t first, few[ZP_FEW_CORNERS];
    if (!zp_scene_add_vertices(scene, corners, count, &first, error))
        return false;
    uint32_t *vertices = count <= ZP_FEW_CORNERS ? few : zp_alloc(count, sizeof *vertices, error);
    for (uint32_t i = 0; vertices && i < count; i++)
        vertices[i] = first + i;
    const zp_face_desc face = {.vertices = vertices, .count = count, .color = color};
    const bool added = vertices && zp_scene_add_face(scene, &face, error);
    if (!added)
        scene->positions.count = first;
    if (vertices != few)
        free(vertices);
    return added;
}
