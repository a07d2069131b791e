#include "shapes.h"

#include <string.h>

static double between(generator *maker, double low, double high)
{
    return zp_random_between(&maker->random, low, high);
}

static zp_vec3 point_within(generator *maker, zp_vec3 reach)
{
    const zp_vec3 point = zp_random_point(&maker->random, 1);
    return (zp_vec3){point.x * reach.x, point.y * reach.y, point.z * reach.z};
}

static void emit_quad(generator *maker, const zp_vec3 ring[4])
{
    for (int i = 1; i < 3; i++)
        if (!zp_is_zero(zp_cross(zp_sub(ring[i], ring[0]), zp_sub(ring[i + 1], ring[0]))))
            maker->emit(maker->user, ring[0], ring[i], ring[i + 1]);
}

/* A point for each u and v from 0 to 1. */
typedef zp_vec3 patch(const void *form, double u, double v);

static void emit_patch(generator *maker, patch *at, const void *form, int rows, int columns)
{
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            const double u0 = (double)row / rows, u1 = (row + 1.0) / rows;
            const double v0 = (double)column / columns, v1 = (column + 1.0) / columns;
            emit_quad(maker, (zp_vec3[]){at(form, u0, v0), at(form, u1, v0), at(form, u1, v1),
                                         at(form, u0, v1)});
        }
    }
}

static int at_least(int least, double wanted)
{
    return ZP_MAX(least, (int)lround(wanted));
}

typedef struct sphere {
    zp_vec3 center;
    double radius;
} sphere;

/* The poles and the seam close exactly. */
static zp_vec3 on_sphere(const void *form, double u, double v)
{
    const sphere *own = form;
    const double ring = u < 1 ? sin(M_PI * u) : 0, turn = v < 1 ? 2 * M_PI * v : 0;
    return zp_add_scaled(own->center, (zp_vec3){ring * sin(turn), cos(M_PI * u), ring * cos(turn)},
                         own->radius);
}

static void emit_sphere(generator *maker, sphere form, double triangles)
{
    const int bands = at_least(1, (sqrt(triangles) - 1) / 2);
    emit_patch(maker, on_sphere, &form, bands + 1, at_least(3, triangles / (2 * bands)));
}

static void make_sphere(generator *maker, double triangles)
{
    emit_sphere(maker, (sphere){.radius = 1}, triangles);
}

static void make_spheres(generator *maker, double triangles)
{
    enum { COUNT = 12 };
    for (int i = 0; i < COUNT; i++) {
        const zp_vec3 direction = zp_random_direction(&maker->random);
        const zp_vec3 center = zp_scale(direction, between(maker, 0.3, 0.55));
        emit_sphere(maker, (sphere){center, between(maker, 0.35, 0.5)}, triangles / COUNT);
    }
}

static void emit_loose(generator *maker, zp_vec3 center, zp_vec3 normal, double radius)
{
    const zp_vec3 tip = zp_unit(zp_cross(normal, zp_random_direction(&maker->random)));
    const zp_vec3 foot = zp_add_scaled(center, tip, -radius / 2);
    const zp_vec3 side = zp_scale(zp_cross(normal, tip), radius * sqrt(0.75));
    maker->emit(maker->user, zp_add_scaled(center, tip, radius), zp_add(foot, side),
                zp_sub(foot, side));
}

/* Each triangle crosses about two others. */
static void make_soup(generator *maker, double triangles)
{
    for (long i = 0; i < lround(triangles); i++) {
        const zp_vec3 center = zp_random_point(&maker->random, 0.9);
        emit_loose(maker, center, zp_random_direction(&maker->random),
                   fmin(1.55 / cbrt(triangles), 0.9));
    }
}

static void make_layers(generator *maker, double triangles)
{
    for (long i = 0; i < lround(triangles); i++) {
        const zp_vec3 center = point_within(maker, (zp_vec3){0.15, 0.15, 0.7});
        const zp_vec3 lean = zp_random_point(&maker->random, 0.25);
        emit_loose(maker, center, zp_unit((zp_vec3){lean.x, lean.y, 1}), 1);
    }
}

/* A height over the square from -1 to 1. */
typedef struct terrain {
    double level, slope, swell, swell_phase, ripple;
} terrain;

static zp_vec3 on_terrain(const void *form, double u, double v)
{
    const terrain *own = form;
    const double x = 2 * v - 1, z = 2 * u - 1;
    const double swell = own->swell * sin(3 * x + own->swell_phase) * cos(3 * z);
    return (zp_vec3){x, own->level + own->slope * x + swell + own->ripple * cos(5 * hypot(x, z)),
                     z};
}

static void make_surfaces(generator *maker, double triangles)
{
    const int side = at_least(1, sqrt(triangles) / 2);
    const terrain swell = {.swell = 0.4, .swell_phase = between(maker, 0, 2 * M_PI)};
    emit_patch(maker, on_terrain, &swell, side, side);
    emit_patch(maker, on_terrain, &(terrain){.slope = 0.15, .ripple = 0.3}, side, side);
}

/* Ten triangles: no floor, which would lie in the ground. */
static void emit_building(generator *maker, zp_box box)
{
    static const int sides[5][4] = {
        {2, 6, 7, 3}, {0, 4, 6, 2}, {4, 5, 7, 6}, {5, 1, 3, 7}, {1, 0, 2, 3}};
    for (int side = 0; side < 5; side++) {
        zp_vec3 ring[4];
        for (int i = 0; i < 4; i++)
            ring[i] = zp_box_corner(&box, sides[side][i]);
        emit_quad(maker, ring);
    }
}

/* A quarter of the triangles are ground. Buildings stand anywhere, so many overlap. */
static void make_city(generator *maker, double triangles)
{
    const terrain ground = {.level = -0.4};
    const int side = at_least(1, sqrt(triangles / 8));
    emit_patch(maker, on_terrain, &ground, side, side);

    const int buildings = at_least(1, floor((triangles - 2.0 * side * side) / 10));
    const double plot = fmin(2 / sqrt(buildings), 0.6);
    for (int i = 0; i < buildings; i++) {
        const double half_x = plot * between(maker, 0.15, 0.4);
        const double half_z = plot * between(maker, 0.15, 0.4);
        const double roof = ground.level + fmin(plot * between(maker, 0.5, 4), 1.3);
        const zp_vec3 site = point_within(maker, (zp_vec3){1 - half_x, 0, 1 - half_z});
        emit_building(maker, (zp_box){{site.x - half_x, ground.level, site.z - half_z},
                                      {site.x + half_x, roof, site.z + half_z}});
    }
}

/* As CAD programs export one: slivers along its length, and a fan from the rim at each end. */
static void emit_cylinder(generator *maker, zp_vec3 foot, double radius, double height, int sides)
{
    const zp_vec3 up = {0, height, 0}, first = zp_add(foot, (zp_vec3){0, 0, radius});
    zp_vec3 from = first;
    for (int i = 1; i <= sides; i++) {
        const double turn = 2 * M_PI * (i % sides) / sides;
        const zp_vec3 to = zp_add_scaled(foot, (zp_vec3){sin(turn), 0, cos(turn)}, radius);
        emit_quad(maker, (zp_vec3[]){from, to, zp_add(to, up), zp_add(from, up)});
        if (i > 1 && i < sides) {
            maker->emit(maker->user, first, to, from);
            maker->emit(maker->user, zp_add(first, up), zp_add(from, up), zp_add(to, up));
        }
        from = to;
    }
}

static void make_cylinder(generator *maker, double triangles)
{
    emit_cylinder(maker, (zp_vec3){0, -1, 0}, 0.4, 2, at_least(3, triangles / 4));
}

/* A disc with a hub and a ring of bolts. */
static void make_flange(generator *maker, double triangles)
{
    enum { BOLTS = 8 };
    const int sides = at_least(3, triangles / 4 / (BOLTS + 2));
    const double phase = between(maker, 0, 2 * M_PI);
    emit_cylinder(maker, (zp_vec3){0, -0.3, 0}, 1, 0.2, sides);
    emit_cylinder(maker, (zp_vec3){0, -0.2, 0}, between(maker, 0.3, 0.5), 0.8, sides);
    for (int i = 0; i < BOLTS; i++) {
        const double turn = phase + 2 * M_PI * i / BOLTS;
        emit_cylinder(maker, (zp_vec3){0.78 * sin(turn), -0.5, 0.78 * cos(turn)}, 0.08, 0.55,
                      sides);
    }
}

/* To be seen from its aisle, along z: a few vast faces, and furniture, pillars and lamps. */
static void make_hall(generator *maker, double triangles)
{
    enum { TRIANGLES_A_BAY = 400 };
    const terrain floor = {.level = -0.4};
    emit_patch(maker, on_terrain, &floor, 1, 1);
    emit_building(maker, (zp_box){{-1, floor.level, -1}, {1, 0.2, 1}});
    for (int i = 0; i < at_least(1, triangles / TRIANGLES_A_BAY); i++) {
        const double x = (i % 2 ? 1 : -1) * between(maker, 0.25, 0.85),
                     z = between(maker, -0.9, 0.9);
        const zp_vec3 size = {between(maker, 0.02, 0.1), between(maker, 0.05, 0.3),
                              between(maker, 0.01, 0.06)};
        emit_building(maker, (zp_box){{x - size.x, floor.level, z - size.z},
                                      {x + size.x, floor.level + size.y, z + size.z}});
        emit_sphere(maker, (sphere){{x, floor.level + size.y + 0.03, z}, 0.025}, 266);
        emit_cylinder(maker, (zp_vec3){x + 0.11, floor.level, z}, 0.012, 0.55, 32);
    }
}

bool make_shape(generator *maker, const char *name, double triangles)
{
    static const struct {
        const char *name;
        void (*make)(generator *maker, double triangles);
    } shapes[] = {
        {"sphere", make_sphere},     {"spheres", make_spheres},   {"soup", make_soup},
        {"city", make_city},         {"surfaces", make_surfaces}, {"layers", make_layers},
        {"cylinder", make_cylinder}, {"flange", make_flange},     {"hall", make_hall},
    };
    for (size_t i = 0; i < sizeof shapes / sizeof *shapes; i++) {
        if (strcmp(shapes[i].name, name) == 0) {
            shapes[i].make(maker, triangles);
            return true;
        }
    }
    return false;
}
