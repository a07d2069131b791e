/* The demos that code makes. Each adds about `triangles` triangles within the cube from -1 to 1,
 * with y up, and always the same ones for one seed. */
#ifndef ZP_CORE_DEMOS_GENERATORS_H
#define ZP_CORE_DEMOS_GENERATORS_H

#include <zpaint/scene.h>

typedef bool zp_generator(zp_scene *scene, size_t triangles, zp_error *error);
typedef bool zp_seeded_generator(zp_scene *scene, size_t triangles, uint64_t seed, zp_error *error);

zp_generator zp_generate_sphere, zp_generate_surfaces, zp_generate_knot;
zp_generator zp_generate_textured; /* has one size only */
zp_seeded_generator zp_generate_spheres, zp_generate_soup, zp_generate_layers, zp_generate_city;

#endif
