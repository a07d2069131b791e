/* Writes a triangle list, which zpaint and the peers all read, to standard output.
 *
 *     make_scene SHAPE TRIANGLES SEED     one of the suite's shapes
 *     make_scene FILE                     any scene, fitted into the cube from -1 to 1
 *
 * Every triangle gets a colour of its own, so that a picture tells which one is in front. */
#include <stdio.h>
#include <stdlib.h>

#include <zpaint/load.h>

#include "shapes.h"

static void print_triangle(void *colors, zp_vec3 a, zp_vec3 b, zp_vec3 c)
{
    int rgb[3];
    for (int i = 0; i < 3; i++)
        rgb[i] = (int)zp_random_between(colors, 10, 246); /* never the white background */
    const zp_vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        printf("%.9g %.9g %.9g %d %d %d\n", corners[i].x, corners[i].y, corners[i].z, rgb[0],
               rgb[1], rgb[2]);
}

static bool export_file(const generator *maker, const char *path, zp_error *error)
{
    zp_scene *scene = zp_scene_open(path, error);
    if (!scene)
        return false;
    const zp_scene_info info = zp_scene_get_info(scene);
    const zp_vec3 center = zp_scale(zp_add(info.bounds.min, info.bounds.max), 0.5);
    const double scale = 2 / zp_largest_magnitude(zp_sub(info.bounds.max, info.bounds.min));
    for (uint32_t polygon = 0; polygon < info.polygons; polygon++) {
        zp_vec3 fan[3];
        for (uint32_t i = 0; i < zp_scene_get_polygon(scene, polygon).corner_count; i++) {
            fan[ZP_MIN(i, 2)] =
                zp_scale(zp_sub(zp_scene_polygon_corner(scene, polygon, i), center), scale);
            if (i < 2)
                continue;
            maker->emit(maker->user, fan[0], fan[1], fan[2]);
            fan[1] = fan[2];
        }
    }
    zp_scene_destroy(scene);
    return true;
}

int main(int argc, char **argv)
{
    const uint64_t seed = argc == 4 ? strtoull(argv[3], NULL, 10) : 1;
    generator maker = {{seed}, print_triangle, &(zp_random){~seed}};
    zp_error error = {.message = "usage: make_scene SHAPE TRIANGLES SEED, or make_scene FILE"};
    if (argc == 4 ? make_shape(&maker, argv[1], strtod(argv[2], NULL))
                  : argc == 2 && export_file(&maker, argv[1], &error))
        return fflush(stdout) == 0 && !ferror(stdout) ? EXIT_SUCCESS : EXIT_FAILURE;
    fprintf(stderr, "%s\n", error.message);
    return EXIT_FAILURE;
}
