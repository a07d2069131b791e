#include "analysis/exercise/plan.h"

#include <string.h>
#include <strings.h>

#include "core/scene/scene.h"
#include "core/view/camera.h"

/* The side on which a cut point lies is a product of four differences, which must fit 128 bits, and
 * the fraction at which it lies must fit 64. */
#define MAX_COORDINATE 100000.0

static bool to_plan_point(zp_vec2 position, zp_plan_point *point, zp_error *error)
{
    const zp_vec2 scaled = {position.x * ZP_PLAN_UNIT, position.y * ZP_PLAN_UNIT};
    if (!(fmax(fabs(position.x), fabs(position.y)) <= MAX_COORDINATE))
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "a plan's coordinates are at most %.0f",
                       MAX_COORDINATE);
    *point = (zp_plan_point){llround(scaled.x), llround(scaled.y)};
    return zp_distance_2d(scaled, (zp_vec2){round(scaled.x), round(scaled.y)}) < 1e-3 ||
           ZP_FAIL(error, ZP_ERROR_INPUT,
                   "(%g, %g) has more than two decimals, which is too fine for paper", position.x,
                   position.y);
}

/* Answers are read in any letter case, and a cut piece adds f or b to its wall's name. */
static bool could_be_confused(const char *shorter, const char *longer)
{
    const size_t length = strlen(shorter);
    if (length > strlen(longer))
        return could_be_confused(longer, shorter);
    return strncasecmp(shorter, longer, length) == 0 &&
           longer[length + strspn(longer + length, "fbFB")] == '\0';
}

static const char *name_like(const zp_plan *plan, const char *name)
{
    for (size_t i = 0; i < plan->count; i++)
        if (could_be_confused(plan->walls[i].name, name))
            return plan->walls[i].name;
    return NULL;
}

static bool is_wall_name(const char *name, size_t length)
{
    for (size_t i = 0; i < length; i++)
        if (!zp_is_name_byte(name[i]))
            return false;
    return length <= ZP_MAX_WALL_NAME;
}

bool zp_plan_add_wall(zp_plan *plan, const char *name, size_t length, zp_vec2 from, zp_vec2 to,
                      zp_error *error)
{
    if (plan->count == ZP_MAX_WALLS)
        return ZP_FAIL(error, ZP_ERROR_LIMIT, "a plan to solve on paper has at most %d walls",
                       ZP_MAX_WALLS);
    if (!is_wall_name(name, length))
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "a wall's name is at most %d letters and digits, without blanks",
                       ZP_MAX_WALL_NAME);
    zp_wall wall = {.name = {(char)('A' + plan->count)}};
    if (length > 0)
        memcpy(wall.name, name, length);
    const char *other = name_like(plan, wall.name);
    if (other)
        return ZP_FAIL(error, ZP_ERROR_INPUT, "the name %s could be taken for %s, or a piece of it",
                       wall.name, other);
    if (!to_plan_point(from, &wall.from, error) || !to_plan_point(to, &wall.to, error))
        return false;
    if (wall.from.x == wall.to.x && wall.from.y == wall.to.y)
        return ZP_FAIL(error, ZP_ERROR_INPUT, "wall %s has no length", wall.name);
    plan->walls[plan->count++] = wall;
    return true;
}

bool zp_plan_set_eye(zp_plan *plan, zp_vec2 eye, zp_error *error)
{
    plan->has_eye = true;
    return to_plan_point(eye, &plan->eye, error);
}

zp_extent zp_plan_extent(const zp_plan *plan)
{
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < plan->count; i++) {
        zp_extent_include(&extent, zp_plan_position(plan->walls[i].from));
        zp_extent_include(&extent, zp_plan_position(plan->walls[i].to));
    }
    if (plan->has_eye)
        zp_extent_include(&extent, zp_plan_position(plan->eye));
    return (zp_extent){{floor(extent.low.x) - 1, floor(extent.low.y) - 1},
                       {ceil(extent.high.x) + 1, ceil(extent.high.y) + 1}};
}

/* ---- From a scene ---- */

static zp_vec2 from_above(const zp_basis *basis, zp_vec3 point)
{
    return (zp_vec2){round(zp_dot(point, basis->right) * ZP_PLAN_UNIT) / ZP_PLAN_UNIT,
                     round(zp_dot(point, basis->up) * ZP_PLAN_UNIT) / ZP_PLAN_UNIT};
}

/* A wall that is made of several polygons is one wall. */
static bool has_wall(const zp_plan *plan, zp_vec2 from, zp_vec2 to)
{
    for (size_t i = 0; i < plan->count; i++)
        if (zp_distance_2d(zp_plan_position(plan->walls[i].from), from) == 0 &&
            zp_distance_2d(zp_plan_position(plan->walls[i].to), to) == 0)
            return true;
    return false;
}

static bool add_polygon(const zp_scene *scene, uint32_t polygon, const zp_basis *basis, bool named,
                        zp_plan *plan, zp_error *error)
{
    const zp_polygon *own = &scene->polygons.items[polygon];
    const zp_vec3 normal = zp_unit(zp_polygon_normal(scene, own));
    const double tilt = fabs(zp_dot(normal, basis->back));
    if (tilt > 1 - 1e-6) /* a floor or a ceiling */
        return true;
    if (tilt > 1e-6)
        return ZP_FAIL(error, ZP_ERROR_INPUT,
                       "face %u is neither upright nor level, so the scene is not a floor plan",
                       own->face + 1);
    const zp_vec3 along = zp_cross(basis->back, normal);
    zp_vec3 first = zp_first_corner(scene, own), last = first;
    for (uint32_t i = 1; i < own->corner_count; i++) {
        const zp_vec3 corner = zp_scene_polygon_corner(scene, polygon, i);
        first = zp_dot(zp_sub(corner, first), along) < 0 ? corner : first;
        last = zp_dot(zp_sub(corner, last), along) > 0 ? corner : last;
    }
    const zp_vec2 from = from_above(basis, first), to = from_above(basis, last);
    const char *name = named ? scene->objects.items[zp_scene_object_of(scene, polygon)].name : NULL;
    return has_wall(plan, from, to) ||
           zp_plan_add_wall(plan, name, name ? strlen(name) : 0, from, to, error);
}

static bool add_polygons(const zp_scene *scene, const zp_basis *basis, bool named, zp_plan *plan,
                         zp_error *error)
{
    *plan = (zp_plan){0};
    for (uint32_t i = 0; i < scene->polygons.count; i++)
        if (!add_polygon(scene, i, basis, named, plan, error))
            return false;
    return plan->count > 0 || ZP_FAIL(error, ZP_ERROR_INPUT, "the scene has no upright walls");
}

bool zp_plan_of_scene(const zp_scene *scene, const zp_vec3 *eye, zp_plan *plan, zp_error *error)
{
    const zp_camera *camera = &scene->hints.camera;
    const zp_vec3 up = zp_is_zero(camera->up) ? (zp_vec3){0, 1, 0} : camera->up;
    const zp_basis basis = zp_camera_basis(up, zp_scale(zp_front_for(up), -1));
    if (!eye && zp_camera_has_eye(camera))
        eye = &camera->eye;
    /* Walls keep their objects' names only if all of those will do. */
    return (add_polygons(scene, &basis, true, plan, NULL) ||
            add_polygons(scene, &basis, false, plan, error)) &&
           (!eye || zp_plan_set_eye(plan, from_above(&basis, *eye), error));
}
