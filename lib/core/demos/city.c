/* A square of lots. On each stands a building whose parts run through each other, as modellers
 * leave them. */
#include <stdio.h>

#include "core/base/memory.h"
#include "core/base/random.h"
#include "core/demos/generators.h"

#define GROUND (-0.4)

enum { TRIANGLES_PER_LOT = 48, MAX_SIDES = 8, MAX_NAMED_LOTS = 1024 };

/* An upright prism with no floor. Lengths are in lots, from the middle of its own. */
typedef struct part {
    uint32_t sides;
    zp_vec2 center, reach; /* in x and z; `reach` runs from the centre to a wall */
    double bottom, top;
    double taper; /* the roof's size, as a share of the floor's */
} part;

typedef struct lot {
    zp_vec3 center;
    double width;
    double height; /* of its tower, in lots */
    zp_color color;
} lot;

static size_t triangles_in(const part *prism)
{
    return 3 * (size_t)prism->sides - 2;
}

static zp_vec3 corner_of(const lot *site, const part *prism, uint32_t index, bool on_roof)
{
    const double half_step = M_PI / prism->sides, angle = (2 * index + 1) * half_step;
    const double stretch = (on_roof ? prism->taper : 1) / cos(half_step);
    const zp_vec3 offset = {prism->center.x + prism->reach.x * stretch * sin(angle),
                            on_roof ? prism->top : prism->bottom,
                            prism->center.y + prism->reach.y * stretch * cos(angle)};
    return zp_add_scaled(site->center, offset, site->width);
}

static bool add_part(zp_scene *scene, const lot *site, const part *prism, zp_error *error)
{
    const uint32_t sides = prism->sides;
    zp_vec3 corners[2 * MAX_SIDES];
    for (uint32_t i = 0; i < 2 * sides; i++)
        corners[i] = corner_of(site, prism, i % sides, i >= sides);
    uint32_t floor, roof[MAX_SIDES];
    if (!zp_scene_add_vertices(scene, corners, 2 * (size_t)sides, &floor, error))
        return false;

    for (uint32_t i = 0; i < sides; i++) {
        const uint32_t left = floor + i, right = floor + (i + 1) % sides;
        const uint32_t wall[] = {left, right, right + sides, left + sides};
        const zp_face_desc face = {.vertices = wall, .count = 4, .color = site->color};
        if (!zp_scene_add_face(scene, &face, error))
            return false;
        roof[i] = left + sides;
    }
    const zp_face_desc face = {.vertices = roof, .count = sides, .color = 0xfff2efe6};
    return zp_scene_add_face(scene, &face, error);
}

static part design_tower(const lot *site, zp_random *random)
{
    const zp_vec3 chance = zp_random_point(random, 0.04);
    return (part){.sides = zp_random_below(random, 4) == 0 ? 8 : 4,
                  .reach = {0.21 + chance.x, 0.21 + chance.y},
                  .top = site->height,
                  .taper = 1};
}

/* It starts inside the tower, and narrows to a spire or not at all. */
static part design_crown(const part *tower, zp_random *random)
{
    const bool spire = zp_random_below(random, 3) == 0;
    return (part){.sides = 4,
                  .reach = {0.6 * tower->reach.x, 0.6 * tower->reach.y},
                  .bottom = 0.9 * tower->top,
                  .top = (spire ? 1.35 : 1.12) * tower->top,
                  .taper = spire ? 0.1 : 1};
}

/* It runs right through the tower, and now and then into the next lot. */
static part design_wing(const lot *site, bool along_x, zp_random *random)
{
    const zp_vec3 chance = zp_random_point(random, 1);
    const double length = 0.36 + 0.06 * chance.x, breadth = 0.13 + 0.03 * chance.y;
    const zp_vec3 shift = zp_random_point(random, 0.13);
    return (part){.sides = 4,
                  .center = {shift.x, shift.z},
                  .reach = {along_x ? length : breadth, along_x ? breadth : length},
                  .top = site->height * (0.45 + 0.25 * chance.z),
                  .taper = 1};
}

/* Adds parts for as long as that brings `built` nearer to `goal`. */
static bool add_building(zp_scene *scene, const lot *site, zp_random *random, size_t goal,
                         size_t *built, zp_error *error)
{
    const part tower = design_tower(site, random);
    for (int i = 0;; i++) {
        const part next = i == 0   ? tower
                          : i == 2 ? design_crown(&tower, random)
                                   : design_wing(site, i == 1 || i % 2 == 0, random);
        if (*built + triangles_in(&next) / 2 > goal)
            return true;
        if (!add_part(scene, site, &next, error))
            return false;
        *built += triangles_in(&next);
    }
}

static bool add_ground(zp_scene *scene, uint32_t side, zp_error *error)
{
    if (!zp_scene_begin_object(scene, "ground", error))
        return false;
    const uint32_t first = (uint32_t)zp_scene_get_info(scene).vertices, stride = side + 1;
    for (uint32_t row = 0; row <= side; row++)
        for (uint32_t column = 0; column <= side; column++) {
            const zp_vec3 point = {2.0 * column / side - 1, GROUND, 2.0 * row / side - 1};
            if (!zp_scene_add_vertices(scene, &point, 1, NULL, error))
                return false;
        }
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++) {
            const uint32_t at = first + row * stride + column;
            const uint32_t tile[] = {at, at + stride, at + stride + 1, at + 1};
            const zp_color color = (row + column) % 2 ? 0xffb4b9bf : 0xffbfc4c9;
            const zp_face_desc face = {.vertices = tile, .count = 4, .color = color};
            if (!zp_scene_add_face(scene, &face, error))
                return false;
        }
    return true;
}

/* Towers rise towards the middle of town. A margin keeps wings from overhanging the ground. */
static lot place_lot(uint32_t row, uint32_t column, uint32_t side, zp_random *random)
{
    static const zp_color colors[] = {0xff56b4e9, 0xffe69f00, 0xff2f8fd0,
                                      0xff2fb592, 0xffd9d2c0, 0xffcc79a7};
    const double width = 2 / (side + 0.2), middle = (side - 1) / 2.0;
    const double x = (column - middle) * width, z = (row - middle) * width;
    const double downtown = 1 / (1 + 3 * (x * x + z * z));
    const double height =
        zp_random_between(random, 0.55, 1) * (0.3 + fmin(3.2, 0.65 / width) * downtown);
    return (lot){.center = {x, GROUND, z},
                 .width = width,
                 .height = height,
                 .color = colors[zp_random_below(random, ZP_COUNT_OF(colors))]};
}

/* Each building is an object or, in a large city, each street. */
static bool name_lot(zp_scene *scene, uint32_t row, uint32_t column, uint32_t side, zp_error *error)
{
    char name[32];
    if (side * side <= MAX_NAMED_LOTS)
        (void)snprintf(name, sizeof name, "building %u", row * side + column + 1);
    else if (column == 0)
        (void)snprintf(name, sizeof name, "street %u", row + 1);
    else
        return true;
    return zp_scene_begin_object(scene, name, error);
}

bool zp_generate_city(zp_scene *scene, size_t triangles, uint64_t seed, zp_error *error)
{
    const uint32_t side = (uint32_t)ceil(sqrt((double)triangles / TRIANGLES_PER_LOT));
    if (!add_ground(scene, side, error))
        return false;

    zp_random random = {seed + 3};
    size_t built = 0;
    for (uint32_t index = 0; index < side * side; index++) {
        const uint32_t row = index / side, column = index % side;
        const lot site = place_lot(row, column, side, &random);
        const size_t goal = (size_t)((double)triangles * (index + 1) / (side * side));
        built += 2; /* its share of the ground */
        if (!name_lot(scene, row, column, side, error) ||
            !add_building(scene, &site, &random, goal, &built, error))
            return false;
    }
    return true;
}
