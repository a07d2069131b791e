#include "core/load/shapes.h"

#include "core/base/memory.h"
#include "core/base/vec.h"

bool zp_shape_box(zp_scene *scene, zp_box box, zp_finish finish, zp_error *error)
{
    static const uint32_t sides[6][4] = {{2, 0, 4, 6}, {1, 3, 7, 5}, {0, 1, 5, 4},
                                         {3, 2, 6, 7}, {2, 3, 1, 0}, {4, 5, 7, 6}};
    static const zp_vec2 uvs[4] = {{0, 0}, {1, 0}, {1, 1}, {0, 1}};
    zp_vec3 corners[8];
    for (int i = 0; i < 8; i++)
        corners[i] = zp_box_corner(&box, i);
    uint32_t first;
    if (!zp_scene_add_vertices(scene, corners, 8, &first, error))
        return false;

    for (int side = 0; side < 6; side++) {
        const uint32_t *at = sides[side];
        const zp_face_desc face = {
            .vertices = (uint32_t[]){first + at[0], first + at[1], first + at[2], first + at[3]},
            .count = 4,
            .color = finish.color,
            .uvs = finish.texture ? uvs : NULL,
            .texture = finish.texture,
        };
        if (!zp_scene_add_face(scene, &face, error))
            return false;
    }
    return true;
}

void zp_shape_frame(zp_vec3 axis, zp_vec3 *first, zp_vec3 *second)
{
    const zp_vec3 along = zp_unit(axis);
    const zp_vec3 aside = fabs(along.y) < 0.9 ? (zp_vec3){0, 1, 0} : (zp_vec3){0, 0, -1};
    *first = zp_unit(zp_cross(aside, along));
    *second = zp_cross(along, *first);
}

/* A surface of revolution is a row of circles about one axis, joined by bands of faces. */
typedef struct lathe {
    zp_scene *scene;
    zp_vec3 across[2], axis;
    uint32_t segments;
    zp_finish finish;
    zp_error *error;
} lathe;

typedef struct circle {
    zp_vec3 center;
    double radius;
    zp_vec2 normal; /* away from the axis, and along it */
    double v;       /* texture coordinate */
    uint32_t first; /* its vertices; just one if it has no radius */
} circle;

static zp_vec3 spoke(const lathe *tool, uint32_t segment)
{
    const double angle = 2 * M_PI * (segment % tool->segments) / tool->segments;
    return zp_add_scaled(zp_scale(tool->across[0], cos(angle)), tool->across[1], sin(angle));
}

static bool add_circle(const lathe *tool, circle *ring)
{
    for (uint32_t i = 0; i < (ring->radius > 0 ? tool->segments : 1); i++) {
        const zp_vec3 at = zp_add_scaled(ring->center, spoke(tool, i), ring->radius);
        if (!zp_scene_add_vertices(tool->scene, &at, 1, i == 0 ? &ring->first : NULL, tool->error))
            return false;
    }
    return true;
}

static bool add_band(const lathe *tool, const circle *low, const circle *high)
{
    for (uint32_t segment = 0; segment < tool->segments; segment++) {
        uint32_t vertices[4];
        zp_vec3 normals[4];
        zp_vec2 uvs[4];
        size_t count = 0;
        for (uint32_t corner = 0; corner < 4; corner++) {
            const circle *ring = corner < 2 ? low : high;
            const uint32_t step = segment + (corner == 1 || corner == 2);
            if (ring->radius == 0 && step != segment)
                continue;
            vertices[count] = ring->first + (ring->radius > 0 ? step % tool->segments : 0);
            normals[count] = zp_add_scaled(zp_scale(spoke(tool, step), ring->normal.x), tool->axis,
                                           ring->normal.y);
            uvs[count++] = (zp_vec2){(double)step / tool->segments, ring->v};
        }
        const zp_face_desc face = {
            .vertices = vertices,
            .count = count,
            .color = tool->finish.color,
            .normals = tool->finish.faceted ? NULL : normals,
            .uvs = tool->finish.texture ? uvs : NULL,
            .texture = tool->finish.texture,
        };
        if (!zp_scene_add_face(tool->scene, &face, tool->error))
            return false;
    }
    return true;
}

bool zp_shape_sphere(zp_scene *scene, zp_vec3 center, double radius, uint32_t segments,
                     uint32_t bands, zp_finish finish, zp_error *error)
{
    const lathe tool = {scene, {{1, 0, 0}, {0, 1, 0}}, {0, 0, 1}, segments, finish, error};
    circle below = {0};
    for (uint32_t i = 0; i <= bands; i++) {
        const double share = (double)i / bands;
        const zp_vec2 normal = {i % bands ? sin(M_PI * share) : 0, -cos(M_PI * share)};
        circle ring = {zp_add_scaled(center, tool.axis, radius * normal.y), radius * normal.x,
                       normal, share, 0};
        if (!add_circle(&tool, &ring) || (i > 0 && !add_band(&tool, &below, &ring)))
            return false;
        below = ring;
    }
    return true;
}

static bool add_cap(const lathe *tool, const circle *ring, bool faces_back)
{
    if (ring->radius == 0)
        return true;
    uint32_t *vertices = zp_alloc(tool->segments, sizeof *vertices, tool->error);
    if (!vertices)
        return false;
    for (uint32_t i = 0; i < tool->segments; i++)
        vertices[i] = ring->first + (faces_back ? tool->segments - 1 - i : i);
    const zp_face_desc face = {
        .vertices = vertices, .count = tool->segments, .color = tool->finish.color};
    const bool added = zp_scene_add_face(tool->scene, &face, tool->error);
    free(vertices);
    return added;
}

bool zp_shape_cylinder(zp_scene *scene, const zp_vec3 ends[2], const double radii[2],
                       uint32_t segments, zp_finish finish, zp_error *error)
{
    const zp_vec3 axis = zp_sub(ends[1], ends[0]);
    lathe tool = {scene, .axis = zp_unit(axis), segments, finish, error};
    zp_shape_frame(axis, &tool.across[0], &tool.across[1]);

    const zp_vec3 slope = zp_unit((zp_vec3){zp_length(axis), radii[0] - radii[1], 0});
    circle base = {ends[0], radii[0], {slope.x, slope.y}, 0, 0};
    circle top = {ends[1], radii[1], {slope.x, slope.y}, 1, 0};
    return add_circle(&tool, &base) && add_circle(&tool, &top) && add_band(&tool, &base, &top) &&
           add_cap(&tool, &base, true) && add_cap(&tool, &top, false);
}
