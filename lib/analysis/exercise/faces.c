#include "analysis/exercise/faces.h"

#include "core/scene/scene.h"

double zp_face_inset(const zp_paper_face *face, zp_vec2 point)
{
    double inset = INFINITY;
    for (size_t i = 0; i < face->count; i++) {
        const zp_vec2 from = face->corners[i], to = face->corners[(i + 1) % face->count];
        inset = fmin(inset, zp_twice_area(from, to, point) / zp_distance_2d(from, to));
    }
    return inset;
}

zp_extent zp_faces_extent(const zp_paper_faces *faces)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < faces->count; i++)
        for (size_t j = 0; j < faces->items[i].count; j++)
            zp_extent_include(&extent, faces->items[i].corners[j]);
    return extent;
}

bool zp_faces_of_scene(const zp_scene *scene, zp_paper_faces *faces, zp_error *error)
{
    faces->count = 0;
    for (uint32_t i = 0; i < scene->polygons.count; i++) {
        const zp_polygon *polygon = &scene->polygons.items[i];
        const zp_vec3 normal = zp_polygon_normal(scene, polygon),
                      first = zp_first_corner(scene, polygon);
        const uint32_t count = polygon->corner_count;
        if (fabs(normal.z) <= ZP_PAPER_EPSILON * zp_length(normal))
            continue;
        if (faces->count == ZP_MAX_PAPER_FACES || count > ZP_MAX_PAPER_CORNERS)
            return ZP_FAIL(error, ZP_ERROR_LIMIT,
                           "a scene to solve on paper has at most %d faces, of at most %d corners",
                           ZP_MAX_PAPER_FACES, ZP_MAX_PAPER_CORNERS);
        zp_paper_face *face = &faces->items[faces->count++];
        *face = (zp_paper_face){.count = count,
                                .depth = {-normal.x / normal.z, -normal.y / normal.z,
                                          zp_dot(normal, first) / normal.z}};
        for (uint32_t j = 0; j < count; j++) {
            const zp_vec3 corner =
                zp_scene_polygon_corner(scene, i, normal.z > 0 ? j : (count - j) % count);
            face->corners[j] = (zp_vec2){corner.x, corner.y};
        }
    }
    return faces->count > 0 ||
           ZP_FAIL(error, ZP_ERROR_INPUT, "seen down the z axis, the scene shows no face");
}

zp_paper_face zp_rectangle_face(zp_extent extent)
{
    return (zp_paper_face){
        {extent.low, {extent.high.x, extent.low.y}, extent.high, {extent.low.x, extent.high.y}},
        .count = 4};
}

static zp_interval random_run(zp_random *random, int least, int side)
{
    const uint32_t length = (uint32_t)least + zp_random_below(random, (uint32_t)(side - least + 1));
    const uint32_t start = zp_random_below(random, (uint32_t)side - length + 1);
    return (zp_interval){start, start + length};
}

zp_paper_face zp_random_face(zp_random *random, int least_side, int width, int height)
{
    const zp_interval across = random_run(random, least_side, width);
    const zp_interval up = random_run(random, least_side, height);
    zp_paper_face face =
        zp_rectangle_face((zp_extent){{across.start, up.start}, {across.end, up.end}});
    const size_t dropped = zp_random_below(random, 8);
    for (size_t i = dropped; i < 3; i++)
        face.corners[i] = face.corners[i + 1];
    face.count -= dropped < 4;
    return face;
}

void zp_tilt_at_random(zp_paper_face *face, int highest, zp_random *random)
{
    face->depth = (zp_half_plane){.a = (double)zp_random_below(random, 3) - 1};
    face->depth.b = (double)zp_random_below(random, 3) - 1;
    double farthest = INFINITY;
    for (size_t i = 0; i < face->count; i++)
        farthest = fmin(farthest, zp_face_depth(face, face->corners[i]));
    face->depth.c = 1 + zp_random_below(random, (uint32_t)highest) - farthest;
}
