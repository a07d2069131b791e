/* A chequered floor that runs into the distance, and two brick walls that cross on it. */
#include "core/base/image.h"
#include "core/base/random.h"
#include "core/demos/generators.h"

enum { TEXTURE_SIDE = 256 };

static uint32_t chequer_texel(int x, int y)
{
    return (x < TEXTURE_SIDE / 2) == (y < TEXTURE_SIDE / 2) ? 0xfff4f1e8 : 0xff56606e;
}

/* Pale, since each wall's colour tints it. */
static uint32_t brick_texel(int x, int y)
{
    const int height = TEXTURE_SIDE / 8, width = TEXTURE_SIDE / 4, joint = 4;
    const int course = y / height, along = (x + course % 2 * width / 2) % TEXTURE_SIDE;
    if (y % height < joint || along % width < joint)
        return 0xff707070;
    const int brick = course * 4 + along / width;
    return 0xff000000 | 0x010101 * (uint32_t)(255 - zp_mix_bits((uint64_t)brick) % 44);
}

static bool add_texture(zp_scene *scene, uint32_t (*texel)(int x, int y), uint32_t *texture,
                        zp_error *error)
{
    zp_image *image = zp_image_create(TEXTURE_SIDE, TEXTURE_SIDE, error);
    if (!image)
        return false;
    for (int y = 0; y < TEXTURE_SIDE; y++)
        for (int x = 0; x < TEXTURE_SIDE; x++)
            *zp_image_at(image, x, y) = texel(x, y);
    const bool ok = zp_scene_add_texture(scene, image, texture, error);
    zp_image_destroy(image);
    return ok;
}

typedef struct rectangle {
    const char *name;
    zp_vec3 corner, across, up;
    zp_color color;
} rectangle;

/* One copy of the texture covers a square of side `tile`. */
static bool add_rectangle(zp_scene *scene, const rectangle *shape, uint32_t texture, double tile,
                          zp_error *error)
{
    const zp_vec3 right = zp_add(shape->corner, shape->across);
    const zp_vec3 corners[] = {shape->corner, right, zp_add(right, shape->up),
                               zp_add(shape->corner, shape->up)};
    const double u = zp_length(shape->across) / tile, v = zp_length(shape->up) / tile;
    uint32_t first;
    if (!zp_scene_begin_object(scene, shape->name, error) ||
        !zp_scene_add_vertices(scene, corners, 4, &first, error))
        return false;
    const zp_face_desc face = {.vertices = (uint32_t[]){first, first + 1, first + 2, first + 3},
                               .count = 4,
                               .color = shape->color,
                               .uvs = (zp_vec2[]){{0, 0}, {u, 0}, {u, v}, {0, v}},
                               .texture = texture};
    return zp_scene_add_face(scene, &face, error);
}

bool zp_generate_textured(zp_scene *scene, size_t triangles, zp_error *error)
{
    (void)triangles;
    static const rectangle
        floor = {"chequered floor", {-0.75, -0.3, 1}, {1.5, 0, 0}, {0, 0, -2}, 0xffffffff},
        blue = {"blue wall", {-0.7, -0.3, 0.6}, {1.3, 0, -1.2}, {0, 0.65, 0}, 0xff56b4e9},
        orange = {"orange wall", {-0.55, -0.3, -0.7}, {1.2, 0, 1.4}, {0, 0.5, 0}, 0xfff5ad28};
    uint32_t chequer, brick;
    return add_texture(scene, chequer_texel, &chequer, error) &&
           add_texture(scene, brick_texel, &brick, error) &&
           add_rectangle(scene, &floor, chequer, 0.5, error) &&
           add_rectangle(scene, &blue, brick, 0.6, error) &&
           add_rectangle(scene, &orange, brick, 0.6, error);
}
