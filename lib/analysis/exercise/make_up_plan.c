/* Plans that need no ruler. Walls run along the grid or its diagonals, every cut is at a grid
 * point, and nothing lies exactly on a line that it is tested against. */
#include "analysis/exercise/bsp.h"
#include "core/base/error.h"

#define CLEARANCE 1.4 /* leaves room for names and arrows */

enum { WALL_ATTEMPTS = 200, EYE_ATTEMPTS = 200 };

static double distance_to_wall(const zp_wall *wall, zp_plan_point point)
{
    return zp_distance_to_segment(zp_plan_position(point), zp_plan_position(wall->from),
                                  zp_plan_position(wall->to));
}

static bool is_clear_for_eye(const zp_plan *plan, double clearance)
{
    for (size_t i = 0; i < plan->count; i++)
        if (zp_wall_side(&plan->walls[i], plan->eye) == 0 ||
            distance_to_wall(&plan->walls[i], plan->eye) < clearance)
            return false;
    return true;
}

static int64_t whole_between(zp_random *random, double low, double high)
{
    return ZP_PLAN_UNIT * ((int64_t)low + zp_random_below(random, (uint32_t)(high - low) + 1));
}

void zp_place_eye(zp_plan *plan, zp_random *random)
{
    const zp_extent extent = zp_plan_extent(plan);
    plan->has_eye = true;
    for (int attempt = 0; attempt < EYE_ATTEMPTS; attempt++) {
        const int margin = attempt < EYE_ATTEMPTS / 4; /* among the walls if there is room */
        plan->eye.x = whole_between(random, extent.low.x + margin, extent.high.x - margin);
        plan->eye.y = whole_between(random, extent.low.y + margin, extent.high.y - margin);
        if (is_clear_for_eye(plan, attempt < EYE_ATTEMPTS / 2 ? CLEARANCE : 0))
            return;
    }
}

static bool straddles(const zp_wall *wall, const zp_wall *line)
{
    return (zp_wall_side(line, wall->from) > 0) != (zp_wall_side(line, wall->to) > 0);
}

static bool is_clear_of(const zp_wall *wall, const zp_wall *other)
{
    const double gap =
        fmin(fmin(distance_to_wall(wall, other->from), distance_to_wall(wall, other->to)),
             fmin(distance_to_wall(other, wall->from), distance_to_wall(other, wall->to)));
    return gap >= CLEARANCE && !(straddles(wall, other) && straddles(other, wall));
}

/* Of every piece in the cell and below it: its ends are grid points that are off the splitters. */
static bool is_plain_to_see(const zp_plan *plan, const zp_piece_list *cell, size_t *cuts)
{
    if (cell->count == 0)
        return true;
    for (size_t i = 0; i < 2 * cell->count; i++) {
        const zp_wall_piece *piece = &cell->items[i / 2];
        const zp_vec2 end =
            zp_point_along(&plan->walls[piece->wall], i % 2 ? piece->end : piece->start);
        const zp_plan_point point = {ZP_PLAN_UNIT * (int64_t)end.x, ZP_PLAN_UNIT * (int64_t)end.y};
        if (end.x != floor(end.x) || end.y != floor(end.y) ||
            (i >= 2 && zp_wall_side(&plan->walls[cell->items[0].wall], point) == 0))
            return false;
    }
    zp_partition parts;
    zp_partition_cell(plan, cell, 0, &parts);
    *cuts += parts.cuts;
    return is_plain_to_see(plan, &parts.front, cuts) && is_plain_to_see(plan, &parts.back, cuts);
}

static bool try_wall(zp_plan *plan, int side, size_t most_cuts, zp_random *random, size_t *cuts)
{
    static const int directions[][2] = {{1, 0}, {0, 1},  {-1, 0}, {0, -1},
                                        {1, 1}, {1, -1}, {-1, 1}, {-1, -1}};
    const int *direction = directions[zp_random_below(random, 8)];
    const int steps = 2 + (int)zp_random_below(random, direction[0] && direction[1] ? 3 : 5);
    zp_vec2 from = {1 + zp_random_below(random, (uint32_t)side), 0};
    from.y = 1 + zp_random_below(random, (uint32_t)side);
    const zp_vec2 to = {from.x + steps * direction[0], from.y + steps * direction[1]};
    if (fmin(to.x, to.y) < 1 || fmax(to.x, to.y) > side ||
        !zp_plan_add_wall(plan, "", 0, from, to, NULL))
        return false;

    bool fits = true;
    for (size_t i = 0; fits && i + 1 < plan->count; i++)
        fits = is_clear_of(&plan->walls[i], &plan->walls[plan->count - 1]);
    *cuts = 0;
    if (fits) {
        const zp_piece_list walls = zp_whole_walls(plan);
        fits = is_plain_to_see(plan, &walls, cuts) && *cuts <= most_cuts;
    }
    plan->count -= !fits;
    return fits;
}

static bool try_plan(zp_plan *plan, size_t walls, zp_random *random)
{
    *plan = (zp_plan){0};
    size_t cuts = 0;
    for (int attempt = 0; attempt < WALL_ATTEMPTS && plan->count < walls; attempt++)
        try_wall(plan, 6 + (int)walls, 1 + walls / 3, random, &cuts);
    if (plan->count < walls || cuts == 0)
        return false;
    const zp_piece_list all = zp_whole_walls(plan);
    zp_partition root;
    zp_partition_cell(plan, &all, 0, &root);
    zp_place_eye(plan, random);
    const size_t fewest_a_side = walls > 4 ? 2 : 1;
    return ZP_MIN(root.front.count, root.back.count) >= fewest_a_side &&
           is_clear_for_eye(plan, CLEARANCE);
}

bool zp_make_up_plan(zp_plan *plan, int walls, zp_random *random, zp_error *error)
{
    if (walls < ZP_MIN_MADE_UP_WALLS || walls > ZP_MAX_MADE_UP_WALLS)
        return ZP_FAIL(error, ZP_ERROR_ARGUMENT, "a plan is made up with %d to %d walls",
                       ZP_MIN_MADE_UP_WALLS, ZP_MAX_MADE_UP_WALLS);
    while (!try_plan(plan, (size_t)walls, random))
        continue;
    return true;
}
