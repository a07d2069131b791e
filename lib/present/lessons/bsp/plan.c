/* Upright walls from above, where each is a segment and each plane a line. */
#include "core/base/context.h"
#include "core/base/vec2.h"
#include "core/view/camera.h"
#include "present/lessons/bsp/cells.h"

typedef struct plan {
    const zp_stage *stage;
    zp_basis basis; /* `back` points up, out of the paper */
    zp_vec3 center;
    zp_vec2 middle; /* where that is in the panel */
    double scale, reach;
} plan;

static bool walls_are_upright(const zp_lesson *lesson, zp_vec3 up)
{
    for (size_t i = 0; i < lesson->tree->nodes.count; i++)
        if (!(fabs(zp_dot(lesson->tree->nodes.items[i].plane.normal, zp_unit(up))) < 1e-4))
            return false;
    return !zp_is_zero(up);
}

/* Turning the scene tilts the camera's up, but not the scene's own. */
static zp_vec3 plan_up(const zp_lesson *lesson)
{
    const zp_vec3 up = zp_lesson_view(lesson)->camera.up;
    return walls_are_upright(lesson, up) ? up : lesson->scene->hints.camera.up;
}

/* Walls that share a plane would lie on top of each other. */
bool zp_has_plan(const zp_lesson *lesson)
{
    return ((const zp_bsp_record *)lesson->state)->has_names &&
           walls_are_upright(lesson, plan_up(lesson)) &&
           lesson->tree->nodes.count == lesson->tree->fragments.count;
}

static zp_vec2 on_plan(const plan *map, zp_vec3 point)
{
    const zp_vec3 offset = zp_sub(point, map->center);
    return (zp_vec2){map->middle.x + map->scale * zp_dot(offset, map->basis.right),
                     map->middle.y - map->scale * zp_dot(offset, map->basis.up)};
}

/* The plan keeps to the scene's axes, and of those the first eye's line of sight points up. */
static zp_basis plan_basis(const zp_lesson *lesson)
{
    const zp_vec3 up = plan_up(lesson), sight = lesson->viewpoints[0].view.projection.forward;
    zp_basis basis =
        zp_camera_basis(up, fabs(zp_unit(up).y) < 0.7 ? (zp_vec3){0, 1, 0} : (zp_vec3){0, 0, -1});
    for (int turn = 0; turn < 3 && zp_dot(basis.up, sight) < fabs(zp_dot(basis.right, sight));
         turn++)
        basis = zp_camera_basis(up, basis.right);
    return basis;
}

static plan fit_plan(const zp_stage *stage, double width)
{
    const zp_bsp_record *record = stage->lesson->state;
    const double margin = width < ZP_WIDE ? 26 : 44;
    plan map = {stage,
                plan_basis(stage->lesson),
                zp_box_center(&stage->lesson->scene->bounds),
                {width / 2, ZP_HIGH / 2.0},
                0,
                0};
    zp_vec2 half = {0, 0};
    for (size_t i = 0; i < record->corners.count; i++) {
        const zp_vec3 offset = zp_sub(record->corners.items[i], map.center);
        half = (zp_vec2){fmax(half.x, fabs(zp_dot(offset, map.basis.right))),
                         fmax(half.y, fabs(zp_dot(offset, map.basis.up)))};
    }
    map.scale = fmin((map.middle.x - margin) / half.x, (map.middle.y - 1.3 * margin) / half.y);
    map.reach = ZP_WIDE / map.scale;
    return map;
}

static void trace_section(const plan *map, const zp_section *section)
{
    cairo_new_path(map->stage->cr);
    for (size_t i = 0; i < section->count; i++) {
        const zp_vec2 at = on_plan(map, section->corners[i]);
        cairo_line_to(map->stage->cr, at.x, at.y);
    }
}

/* The two corners that lie farthest apart on the plan. */
static void ends_of(const plan *map, const zp_vec3 *corners, size_t count, zp_vec2 ends[2])
{
    ends[1] = on_plan(map, corners[0]);
    for (int end = 0; end < 2; end++) {
        const zp_vec2 from = ends[1 - end];
        ends[end] = from;
        for (size_t i = 0; i < count; i++) {
            const zp_vec2 at = on_plan(map, corners[i]);
            if (hypot(at.x - from.x, at.y - from.y) >
                hypot(ends[end].x - from.x, ends[end].y - from.y))
                ends[end] = at;
        }
    }
}

static void tint_cell(const plan *map, const zp_seat *seat)
{
    const zp_lesson *lesson = map->stage->lesson;
    const bool is_divided = !seat->is_subtree && seat->last_node != seat->node;
    for (int side = ZP_BSP_FRONT; side <= (is_divided ? ZP_BSP_BACK : ZP_BSP_FRONT); side++) {
        zp_section floor =
            zp_square_in(&(zp_plane){map->basis.back, map->center}, map->center, map->reach);
        zp_keep_cell(&floor, lesson, seat);
        if (is_divided)
            zp_keep_side(&floor, zp_seat_plane(lesson, seat), (zp_bsp_side)side);
        trace_section(map, &floor);
        zp_set_color(map->stage->cr, is_divided
                                         ? zp_with_alpha(zp_side_color((zp_bsp_side)side), 0.14)
                                         : zp_with_alpha(ZP_HIGHLIGHT, 0.6));
        cairo_fill(map->stage->cr);
    }
}

static void draw_plane(const plan *map, const zp_seat *seat, bool is_current)
{
    cairo_t *cr = map->stage->cr;
    zp_section section =
        zp_square_in(zp_seat_plane(map->stage->lesson, seat), map->center, map->reach);
    zp_keep_cell(&section, map->stage->lesson, seat);
    if (section.count == 0)
        return;
    zp_vec2 ends[2];
    ends_of(map, section.corners, section.count, ends);
    cairo_move_to(cr, ends[0].x, ends[0].y);
    cairo_line_to(cr, ends[1].x, ends[1].y);
    zp_stroke_with(cr, is_current ? 2 : 1, is_current ? ZP_THEME_INK : ZP_THEME_MUTED, true);
}

typedef struct wall {
    uint32_t name;
    zp_vec2 ends[2];
} wall;

static void draw_wall(const zp_stage *stage, const wall *own)
{
    const zp_bsp_record *record = stage->lesson->state;
    const zp_color color =
        zp_polygon_swatch(&stage->lesson->viewpoints[0].view, record->named[own->name].polygon);
    const bool in_play = zp_piece_is_in_play(stage, own->name);
    const zp_color rim = in_play ? ZP_THEME_INK : ZP_THEME_RULE;
    zp_draw_segment(stage->cr, own->ends[0], own->ends[1], 10, rim);
    zp_draw_segment(stage->cr, own->ends[0], own->ends[1], 8,
                    zp_with_alpha(color, in_play ? 1 : 0.3));
    for (int end = 0; end < 2; end++)
        zp_draw_dot(stage->cr, own->ends[end], 5.5, rim);
}

static double distance_to(const wall *own, zp_vec2 point)
{
    return zp_distance_to_segment(point, own->ends[0], own->ends[1]);
}

/* On a long wall, or else beside it where no other wall is as near. */
static void label_wall(const zp_stage *stage, zp_labeller *labeller, const wall *walls,
                       size_t count, const wall *own)
{
    enum { OFFSET = 26, CLEARANCE = 22, ROOMY = 64 };
    const zp_badge badge = zp_piece_badge(stage, own->name);
    const zp_vec2 run = zp_sub_2d(own->ends[1], own->ends[0]);
    const zp_vec2 middle = {own->ends[0].x + run.x / 2, own->ends[0].y + run.y / 2};
    const double length = hypot(run.x, run.y);
    const zp_vec2 unit = {run.x / length, run.y / length};
    const double past = length / 2 + OFFSET;
    const zp_vec2 moves[] = {{0, 0},       {length / 4, 0}, {-length / 4, 0}, {0, OFFSET},
                             {0, -OFFSET}, {past, 0},       {-past, 0}};
    for (size_t i = 0; length > 0 && i < ZP_COUNT_OF(moves); i++) {
        const zp_vec2 spot = {middle.x + moves[i].x * unit.x - moves[i].y * unit.y,
                              middle.y + moves[i].x * unit.y + moves[i].y * unit.x};
        bool clear = length >= ROOMY || distance_to(own, spot) > CLEARANCE;
        for (size_t k = 0; k < count; k++)
            clear &= &walls[k] == own || distance_to(&walls[k], spot) > CLEARANCE;
        if (clear && zp_label_at(labeller, badge, spot))
            return;
    }
    zp_label_from_afar(labeller, badge, middle);
}

static bool keeps_its_sides(const zp_lesson *lesson, const zp_view_projection *projection,
                            zp_vec3 stand_in)
{
    for (size_t i = 0; i < lesson->tree->nodes.count; i++) {
        const zp_plane *plane = &lesson->tree->nodes.items[i].plane;
        if (zp_eye_is_in_front(projection, plane) != (zp_plane_distance(plane, stand_in) > 0))
            return false;
    }
    return true;
}

/* An eye is usually far off the plan. It is brought in to the edge, unless that takes it across a
 * plane: then an arrow at the edge points to it. */
static void draw_eye(const plan *map, zp_labeller *labeller)
{
    enum { MARGIN = 18 };
    const zp_stage *stage = map->stage;
    const zp_view_projection *projection =
        &stage->lesson->viewpoints[zp_step_eye(stage->step)].view.projection;
    const zp_vec3 eye = projection->perspective
                            ? projection->eye
                            : zp_add_scaled(map->center, projection->forward, -100 * map->reach);
    const zp_vec2 far = on_plan(map, eye);
    const double share = fmin(1, fmin((map->middle.x - MARGIN) / fabs(far.x - map->middle.x),
                                      (map->middle.y - MARGIN) / fabs(far.y - map->middle.y)));
    const zp_vec3 stand_in = zp_lerp(map->center, eye, share);
    const zp_vec2 at = on_plan(map, stand_in);
    labeller->taken[labeller->count++] =
        (zp_area){at.x - MARGIN, at.y - MARGIN, 2 * MARGIN, 2 * MARGIN};
    if (keeps_its_sides(stage->lesson, projection, stand_in))
        zp_draw_eye(stage->cr, at);
    else
        zp_draw_arrow(stage->cr, on_plan(map, zp_lerp(map->center, stand_in, 0.85)), at,
                      ZP_THEME_INK);
}

void zp_draw_plan(const zp_stage *stage, double width)
{
    const zp_bsp_record *record = stage->lesson->state;
    const plan map = fit_plan(stage, width);
    const zp_seat *current = zp_current_seat(stage);
    const int action = stage->step->action;
    zp_labeller labeller = {stage->cr, NULL, {{width, 0, ZP_WIDE, ZP_HIGH}}, 1};
    cairo_rectangle(stage->cr, 0, 0, width, ZP_HIGH);
    cairo_clip(stage->cr);

    if (current)
        tint_cell(&map, current);
    for (const zp_seat *seat = record->seats;
         action != ZP_BUILD_START && seat < &record->seats[record->seat_count]; seat++)
        if (!seat->is_subtree && (seat == current || (seat->last_node != seat->node &&
                                                      (action >= ZP_BUILD_DONE || seat < current))))
            draw_plane(&map, seat, seat == current);
    if (action >= ZP_FIRST_WALK)
        draw_eye(&map, &labeller);

    wall walls[ZP_MAX_NAMES];
    size_t count = 0;
    for (uint32_t name = 0; name < record->name_count; name++) {
        const zp_named *piece = &record->named[name];
        if (!zp_piece_exists(stage, name))
            continue;
        walls[count].name = name;
        ends_of(&map, &record->corners.items[piece->first_corner], piece->corner_count,
                walls[count].ends);
        draw_wall(stage, &walls[count++]);
    }
    for (size_t i = 0; i < count; i++)
        label_wall(stage, &labeller, walls, count, &walls[i]);
}
