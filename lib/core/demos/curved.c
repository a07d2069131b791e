/* The demos made of curved surfaces. */
#include <stdio.h>

#include "core/base/color.h"
#include "core/base/random.h"
#include "core/demos/generators.h"
#include "core/demos/grid.h"

#define BLUE 0xff2f8fd0u
#define ORANGE 0xfff0a820u
#define CREAM 0xfff4eedcu

typedef struct ball {
    zp_vec3 center;
    double radius;
} ball;

static zp_vec3 ball_point(const void *shape, zp_vec2 at)
{
    const ball *own = shape;
    const double around = 2 * M_PI * at.x, down = M_PI * at.y;
    const zp_vec3 outward = {sin(down) * sin(around), cos(down), sin(down) * cos(around)};
    return zp_add_scaled(own->center, outward, own->radius);
}

static zp_color beach_ball_color(zp_vec2 at)
{
    static const zp_color stripes[] = {BLUE, CREAM, ORANGE, CREAM};
    return stripes[(int)(at.x * 8) % 4];
}

bool zp_generate_sphere(zp_scene *scene, size_t triangles, zp_error *error)
{
    zp_grid grid = {.name = "sphere",
                    .form = ZP_GRID_BALL,
                    .point = ball_point,
                    .color_at = beach_ball_color,
                    .shape = &(ball){.radius = 1}};
    zp_grid_fit(&grid, (double)triangles, 2);
    return zp_grid_add(scene, &grid, error);
}

/* Directions that spread evenly, each a golden angle round from the last. */
static zp_vec3 spiral_direction(size_t index, size_t count)
{
    const double y = 1 - (2 * (double)index + 1) / (double)count, ring = sqrt(1 - y * y);
    const double angle = (double)index * M_PI * (3 - sqrt(5));
    return (zp_vec3){ring * cos(angle), y, ring * sin(angle)};
}

bool zp_generate_spheres(zp_scene *scene, size_t triangles, uint64_t seed, zp_error *error)
{
    const size_t count = ZP_CLAMP(triangles / 8, 1, 12);
    zp_random random = {seed + 7};
    double left = (double)triangles;
    for (size_t i = 0; i < count; i++) {
        const double radius = zp_random_between(&random, 0.36, 0.5);
        const double distance = zp_random_between(&random, 0.4, 0.5);
        const ball shape = {zp_scale(spiral_direction(i, count), distance), radius};
        char name[32];
        (void)snprintf(name, sizeof name, "sphere %zu", i + 1);
        zp_grid grid = {.name = name,
                        .form = ZP_GRID_BALL,
                        .point = ball_point,
                        .color = zp_palette_color(i),
                        .shape = &shape,
                        .smooth = true};
        zp_grid_fit(&grid, fmax(left, 0) / (double)(count - i), 2);
        left -= 2.0 * grid.columns * (grid.rows - 1);
        if (!zp_grid_add(scene, &grid, error))
            return false;
    }
    return true;
}

/* The graph of a function over the square from -1 to 1. */
typedef struct graph {
    const char *name;
    double (*height)(double x, double z);
    zp_color color;
} graph;

static double hills(double x, double z)
{
    return 0.4 * sin(3.2 * x + 0.3) * sin(3.2 * z + 1.9);
}

static double ripple(double x, double z)
{
    const double distance = sqrt(x * x + z * z);
    return 0.16 * cos(4.5 * distance) - 0.08 * z;
}

static zp_vec3 graph_point(const void *shape, zp_vec2 at)
{
    const double x = 2 * at.x - 1, z = 2 * at.y - 1;
    return (zp_vec3){x, ((const graph *)shape)->height(x, z), z};
}

bool zp_generate_surfaces(zp_scene *scene, size_t triangles, zp_error *error)
{
    static const graph graphs[] = {{"blue hills", hills, BLUE}, {"orange ripple", ripple, ORANGE}};
    for (size_t i = 0; i < 2; i++) {
        zp_grid grid = {.name = graphs[i].name,
                        .point = graph_point,
                        .color = graphs[i].color,
                        .shape = &graphs[i]};
        zp_grid_fit(&grid, (double)triangles / 2, 1);
        if (!zp_grid_add(scene, &grid, error))
            return false;
    }
    return true;
}

/* A tube round the trefoil (sin t + 2 sin 2t, cos t - 2 cos 2t, -sin 3t). */
static zp_vec3 knot_point(const void *shape, zp_vec2 at)
{
    (void)shape;
    const double t = 2 * M_PI * at.x, around = 2 * M_PI * at.y, thickness = 0.52;
    const zp_vec3 core = {sin(t) + 2 * sin(2 * t), cos(t) - 2 * cos(2 * t), -sin(3 * t)};
    const zp_vec3 along = {cos(t) + 4 * cos(2 * t), 4 * sin(2 * t) - sin(t), -3 * cos(3 * t)};
    const zp_vec3 side = zp_unit((zp_vec3){-along.y, along.x, 0});
    const zp_vec3 over = zp_unit(zp_cross(along, side));
    const zp_vec3 outward = zp_add_scaled(zp_scale(side, cos(around)), over, sin(around));
    return zp_scale(zp_add_scaled(core, outward, thickness), 1 / (3 + thickness));
}

/* Passes from blue through cream to orange and back, so that the eye can follow the strand. */
static zp_color knot_color(zp_vec2 at)
{
    const zp_vec3 blue = {0.1, 0.52, 0.82}, cream = {0.93, 0.92, 0.84}, orange = {0.95, 0.6, 0.05};
    const double swing = 4 * fabs(at.x - 0.5) - 1;
    const zp_vec3 mixed = zp_lerp(cream, swing < 0 ? blue : orange, sqrt(fabs(swing)));
    return zp_color_rgba(mixed.x, mixed.y, mixed.z, 1);
}

bool zp_generate_knot(zp_scene *scene, size_t triangles, zp_error *error)
{
    zp_grid grid = {
        .name = "knot", .form = ZP_GRID_RING, .point = knot_point, .color_at = knot_color};
    zp_grid_fit(&grid, (double)triangles, 9);
    return zp_grid_add(scene, &grid, error);
}
