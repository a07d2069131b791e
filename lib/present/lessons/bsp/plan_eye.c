/* Where to draw the eye on a plan. It is usually far off, and to scale it would leave the walls
 * tiny. A walk asks only which side of each plane it is on, so a nearer point with the same sides
 * stands for it. */
#include "present/lessons/bsp/lesson.h"

/* The part of the floor that is on the eye's side of these nodes' planes, by a margin. */
static zp_section keep_eye_sides(zp_section floor, const zp_slide *slide, zp_range nodes,
                                 double margin)
{
    const zp_lesson *lesson = slide->lesson;
    const zp_view *view = &lesson->viewpoints[zp_step_eye(slide->step)].view;
    for (uint32_t node = nodes.begin; node < nodes.end; node++) {
        zp_plane plane = lesson->tree->nodes.items[node].plane;
        const bool in_front = zp_view_is_in_front_of(view, &plane);
        plane.point = zp_add_scaled(plane.point, plane.normal, in_front ? margin : -margin);
        zp_keep_side(&floor, &plane, in_front ? ZP_FRONT : ZP_BACK);
    }
    return floor;
}

static zp_vec3 nearest_point_in(const zp_section *section, zp_vec3 point, zp_vec3 up)
{
    zp_vec3 nearest = section->corners[0];
    bool is_left = false, is_right = false;
    for (size_t i = 0; i < section->count; i++) {
        const zp_vec3 from = section->corners[i], offset = zp_sub(point, from);
        const zp_vec3 run = zp_sub(section->corners[(i + 1) % section->count], from);
        const double along = zp_dot(offset, run) / zp_dot(run, run);
        const zp_vec3 on_edge = zp_add_scaled(from, run, along > 0 ? ZP_MIN(along, 1) : 0);
        if (zp_length(zp_sub(on_edge, point)) < zp_length(zp_sub(nearest, point)))
            nearest = on_edge;
        is_left |= zp_dot(zp_cross(run, offset), up) > 0;
        is_right |= zp_dot(zp_cross(run, offset), up) < 0;
    }
    return is_left && is_right ? nearest : point;
}

zp_vec3 zp_eye_on_plan(const zp_slide *slide, zp_vec3 center, zp_vec3 up, double radius)
{
    const zp_lesson *lesson = slide->lesson;
    const zp_view_projection *projection =
        &lesson->viewpoints[zp_step_eye(slide->step)].view.projection;
    const zp_vec3 towards = zp_towards_eye(projection, center);
    const zp_vec3 level = zp_add_scaled(towards, up, -zp_dot(towards, up));
    if (projection->perspective && zp_length(level) <= radius)
        return zp_add(center, level);

    /* Where planes are nearly parallel there may be no such point nearby. Then the step's own plane
     * has to do. */
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_range all = {0, (uint32_t)lesson->tree->nodes.count};
    const zp_range own = {shown ? shown->node : 0, shown ? shown->node + 1 : 0};
    const zp_section floor = zp_square_in(&(zp_plane){up, center}, center, 1.5 * radius);
    zp_section room = keep_eye_sides(floor, slide, all, radius / 7);
    if (room.count < 3)
        room = keep_eye_sides(floor, slide, own, radius / 7);
    return nearest_point_in(&room, zp_add_scaled(center, zp_unit(level), radius), up);
}
