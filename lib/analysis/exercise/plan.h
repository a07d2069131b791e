/* A floor plan: named walls, and an eye. */
#ifndef ZP_ANALYSIS_EXERCISE_PLAN_H
#define ZP_ANALYSIS_EXERCISE_PLAN_H

#include <zpaint/load.h>

#include "core/base/random.h"
#include "core/base/vec2.h"

enum { ZP_MAX_WALLS = 16, ZP_MAX_WALL_NAME = 12 };
enum { ZP_MIN_MADE_UP_WALLS = 3, ZP_MAX_MADE_UP_WALLS = 10 };

/* In hundredths, so that every decision is exact. */
typedef struct zp_plan_point {
    int64_t x, y;
} zp_plan_point;

enum { ZP_PLAN_UNIT = 100 };

static inline zp_vec2 zp_plan_position(zp_plan_point point)
{
    return (zp_vec2){(double)point.x / ZP_PLAN_UNIT, (double)point.y / ZP_PLAN_UNIT};
}

/* Its front is on the right, going from `from` to `to`. */
typedef struct zp_wall {
    char name[ZP_MAX_WALL_NAME + 1];
    zp_plan_point from, to;
} zp_wall;

/* Positive in front of the wall's line, and in proportion to the distance. */
static inline int64_t zp_wall_side(const zp_wall *wall, zp_plan_point point)
{
    return (point.x - wall->from.x) * (wall->to.y - wall->from.y) -
           (point.y - wall->from.y) * (wall->to.x - wall->from.x);
}

typedef struct zp_plan {
    zp_wall walls[ZP_MAX_WALLS];
    size_t count;
    zp_plan_point eye;
    bool has_eye;
} zp_plan;

/* Letters, digits and underscores, in any alphabet. */
static inline bool zp_is_name_byte(char c)
{
    return (c >= '0' && c <= '9') || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z') || c == '_' ||
           c & 0x80;
}

/* In plan_file.c: a line for each wall, and perhaps one for the eye. See docs/exercises.md. */
bool zp_read_plan(const char *path, const zp_load_desc *desc, zp_plan *plan, zp_error *error);

/* The upright faces of a scene, seen from above. `eye` is in the scene, or NULL. */
bool zp_plan_of_scene(const zp_scene *scene, const zp_vec3 *eye, zp_plan *plan, zp_error *error);

/* `name` has `length` bytes; with none, the wall gets a letter. Coordinates have two decimals. */
bool zp_plan_add_wall(zp_plan *plan, const char *name, size_t length, zp_vec2 from, zp_vec2 to,
                      zp_error *error);
bool zp_plan_set_eye(zp_plan *plan, zp_vec2 eye, zp_error *error);

/* With a margin, and the eye if there is one; in whole units. */
zp_extent zp_plan_extent(const zp_plan *plan);

/* In make_up_plan.c. The eye is on a grid point, clear of the walls and their lines if it can be.
 */
void zp_place_eye(zp_plan *plan, zp_random *random);
bool zp_make_up_plan(zp_plan *plan, int walls, zp_random *random, zp_error *error);

#endif
