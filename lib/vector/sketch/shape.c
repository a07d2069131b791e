/* A planar sketch as a textured face. */
#include <string.h>

#include "core/base/color.h"
#include "core/base/error.h"
#include "vector/sketch/sketch.h"

enum { USUAL_PIXELS = 1024, MAX_PIXELS = ZP_MAX_IMAGE_SIDE - 2 };

/* Textures repeat, so without a border each side would take on some colour of the opposite one. */
static void extend_into_border(const zp_image *image)
{
    const size_t width = (size_t)image->width, height = (size_t)image->height;
    for (size_t y = 1; y + 1 < height; y++) {
        uint32_t *row = &image->pixels[y * image->stride];
        row[0] = row[1];
        row[width - 1] = row[width - 2];
    }
    uint32_t *first = image->pixels, *last = &image->pixels[(height - 1) * image->stride];
    memcpy(first, first + image->stride, width * sizeof *first);
    memcpy(last, last - image->stride, width * sizeof *last);
}

/* `size` gets the texture's, without its border. */
static bool add_texture(zp_scene *scene, const zp_sketch *sketch, int pixels, zp_vec2 *size,
                        uint32_t *texture, zp_error *error)
{
    const zp_sketch_plane *plane = &sketch->plane;
    const double across = plane->width * zp_length(plane->right),
                 down = plane->height * zp_length(plane->down), longer = fmax(across, down);
    *size = (zp_vec2){ceil(across / longer * pixels), ceil(down / longer * pixels)};
    zp_image *image = zp_image_create((int)size->x + 2, (int)size->y + 2, error);
    if (!image)
        return false;

    const zp_image inside = {(int)size->x, (int)size->y, image->stride,
                             &image->pixels[image->stride + 1]};
    const cairo_matrix_t to_image = {.xx = size->x / plane->width, .yy = size->y / plane->height};
    bool ok = zp_paint_sketch(sketch, &to_image, &inside, error);
    if (ok)
        extend_into_border(image);
    ok = ok && zp_scene_add_texture(scene, image, texture, error);
    zp_image_destroy(image);
    return ok;
}

bool zp_scene_add_sketch(zp_scene *scene, const zp_sketch *sketch, int pixels, zp_error *error)
{
    if (!ZP_GIVEN(scene, error) || !ZP_GIVEN(sketch, error))
        return false;
    if (sketch->depth)
        return ZP_FAIL(
            error, ZP_ERROR_ARGUMENT,
            "only a sketch on a plane can join a scene; a depth function is for one view");
    if (pixels < 0 || pixels > MAX_PIXELS)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT,
                       "a sketch's texture has from 1 to %d pixels a side", MAX_PIXELS);
    zp_vec2 size, uvs[4];
    zp_face_desc face = {.count = 4, .uvs = uvs, .color = ZP_WHITE};
    if (!zp_check_sketch(sketch, error) ||
        !add_texture(scene, sketch, pixels ? pixels : USUAL_PIXELS, &size, &face.texture, error))
        return false;

    const zp_sketch_plane *plane = &sketch->plane;
    zp_vec3 corners[4];
    for (int i = 0; i < 4; i++) {
        const zp_vec2 at = zp_sketch_corner(plane, i);
        corners[i] = zp_sketch_corner_point(plane, i);
        uvs[i] = (zp_vec2){(1 + at.x / plane->width * size.x) / (size.x + 2),
                           1 - (1 + at.y / plane->height * size.y) / (size.y + 2)};
    }
    uint32_t first;
    if (!zp_scene_add_vertices(scene, corners, 4, &first, error))
        return false;
    face.vertices = (uint32_t[]){first, first + 1, first + 2, first + 3};
    return zp_scene_add_face(scene, &face, error);
}
