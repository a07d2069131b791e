#include "present/lessons/bsp/cells.h"

#include "core/view/camera.h"

/* The nodes below this one have made their cuts. */
static uint32_t nodes_done(const zp_stage *stage)
{
    const zp_seat *seat = zp_current_seat(stage);
    const int action = stage->step->action;
    if (action == ZP_BUILD_START || action >= ZP_BUILD_DONE)
        return action == ZP_BUILD_START ? 0 : ZP_NONE;
    return seat->is_subtree ? seat->last_node + 1 : seat->node + (action == ZP_BUILD_CUT);
}

bool zp_piece_exists(const zp_stage *stage, uint32_t name)
{
    const zp_named *piece = &((const zp_bsp_record *)stage->lesson->state)->named[name];
    const uint32_t done = nodes_done(stage);
    return (piece->made_at == ZP_NONE || piece->made_at < done) && piece->cut_at >= done;
}

bool zp_piece_is_in_play(const zp_stage *stage, uint32_t name)
{
    const zp_bsp_record *record = stage->lesson->state;
    const zp_seat *seat = zp_current_seat(stage);
    if (!seat || stage->step->action >= ZP_FIRST_WALK)
        return true;
    const uint32_t made_at = record->named[name].made_at;
    return zp_names_at(record, seat->node) >> name & 1 ||
           (made_at >= seat->node && made_at <= seat->last_node);
}

zp_badge zp_piece_badge(const zp_stage *stage, uint32_t name)
{
    const zp_bsp_record *record = stage->lesson->state;
    const zp_seat *seat = zp_current_seat(stage);
    const int action = stage->step->action;
    zp_badge badge = {record->named[name].name, 0, !zp_piece_is_in_play(stage, name)};
    if (!seat || seat->is_subtree)
        return badge;
    const zp_named_division *division = &record->named_divisions[seat->node];
    if ((action == ZP_BUILD_CHOOSE ? division->splitter : division->sides[ZP_BSP_ON]) >> name & 1)
        badge.fill = zp_side_color(ZP_BSP_ON);
    for (int side = ZP_BSP_FRONT; side < ZP_BSP_SIDES; side++)
        if ((action == ZP_BUILD_SORT || action == ZP_BUILD_CUT) &&
            (division->sides[side] | division->made[side]) >> name & 1)
            badge.fill = zp_side_color((zp_bsp_side)side);
    return badge;
}

zp_section zp_square_in(const zp_plane *plane, zp_vec3 center, double reach)
{
    const zp_vec3 normal = plane->normal;
    const zp_basis basis =
        zp_camera_basis(normal, fabs(normal.z) < 0.7 ? (zp_vec3){0, 0, 1} : (zp_vec3){1, 0, 0});
    const zp_vec3 middle = zp_add_scaled(center, normal, -zp_plane_distance(plane, center));
    zp_section square = {.count = 4};
    for (int i = 0; i < 4; i++)
        square.corners[i] =
            zp_add_scaled(zp_add_scaled(middle, basis.right, i == 1 || i == 2 ? reach : -reach),
                          basis.up, i < 2 ? -reach : reach);
    return square;
}

void zp_keep_side(zp_section *section, const zp_plane *plane, zp_bsp_side side)
{
    const double sign = side == ZP_BSP_FRONT ? 1 : -1;
    zp_section kept = {.count = 0};
    for (size_t i = 0; i < section->count && kept.count + 2 <= ZP_COUNT_OF(kept.corners); i++) {
        const zp_vec3 here = section->corners[i], next = section->corners[(i + 1) % section->count];
        const double a = sign * zp_plane_distance(plane, here),
                     b = sign * zp_plane_distance(plane, next);
        if (a >= 0)
            kept.corners[kept.count++] = here;
        if ((a < 0) != (b < 0))
            kept.corners[kept.count++] = zp_lerp(here, next, a / (a - b));
    }
    *section = kept;
}

void zp_keep_cell(zp_section *section, const zp_lesson *lesson, const zp_seat *seat)
{
    const zp_seat *seats = ((const zp_bsp_record *)lesson->state)->seats;
    for (; seat->parent != ZP_NONE; seat = &seats[seat->parent])
        zp_keep_side(section, zp_seat_plane(lesson, &seats[seat->parent]), seat->side);
}
