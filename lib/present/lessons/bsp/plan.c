/* Upright walls from above, where each is a segment and each plane a line. */
#include "core/base/vec2.h"
#include "core/view/camera.h"
#include "present/lessons/bsp/lesson.h"

typedef struct plan {
    const zp_slide *slide;
    zp_basis basis; /* `back` points up, out of the paper */
    zp_vec3 center;
    zp_vec2 middle; /* where that is in the pane */
    double scale, reach;
    zp_vec3 eye; /* in a walk */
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

/* The plan keeps to the scene's axes, wherever the eye is. */
static zp_basis plan_basis(const zp_lesson *lesson)
{
    const zp_vec3 up = plan_up(lesson);
    return zp_camera_basis(up,
                           fabs(zp_unit(up).y) < 0.7 ? (zp_vec3){0, 1, 0} : (zp_vec3){0, 0, -1});
}

/* To the walls and, in a walk, the eye. */
static plan fit_plan(const zp_slide *slide, double width)
{
    const zp_bsp_record *record = slide->lesson->state;
    const double margin = width < ZP_PANE_WIDTH ? 24 : 44;
    plan map = {slide, plan_basis(slide->lesson), zp_box_center(&slide->lesson->scene->bounds),
                .scale = 1};
    zp_extent extent = ZP_NO_EXTENT;
    for (size_t i = 0; i < record->corners.count; i++)
        zp_extent_include(&extent, on_plan(&map, record->corners.items[i]));
    if (slide->step->action >= ZP_FIRST_WALK) {
        map.eye = zp_eye_on_plan(slide, map.center, map.basis.back,
                                 zp_distance_2d(extent.low, extent.high) / 2);
        zp_extent_include(&extent, on_plan(&map, map.eye));
    }
    const zp_vec2 size = zp_sub_2d(extent.high, extent.low),
                  middle = zp_between(extent.low, extent.high, 0.5);
    map.scale = fmin((width - 2 * margin) / size.x, (ZP_PANE_HEIGHT - 2 * margin) / size.y);
    map.middle =
        (zp_vec2){width / 2 - map.scale * middle.x, ZP_PANE_HEIGHT / 2.0 - map.scale * middle.y};
    map.reach = 2 * ZP_PANE_WIDTH / map.scale;
    return map;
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
            if (zp_distance_2d(from, at) > zp_distance_2d(from, ends[end]))
                ends[end] = at;
        }
    }
}

/* The eye is seldom in a node's cell. So where its side is found, the whole plane is shown. */
static bool reaches_the_eye(const plan *map, const zp_shown_node *shown)
{
    return shown == zp_current_node(map->slide) && zp_walk_action(map->slide->step) == ZP_WALK_SIDE;
}

static void tint_cell(const plan *map, const zp_shown_node *shown)
{
    const zp_slide *slide = map->slide;
    const zp_side called = zp_called_side(slide->lesson->state, slide->step);
    for (zp_side side = ZP_FRONT; side <= (shown->is_divided ? ZP_BACK : ZP_FRONT); side++) {
        if (called != ZP_COPLANAR && side != called)
            continue;
        zp_section floor =
            zp_square_in(&(zp_plane){map->basis.back, map->center}, map->center, map->reach);
        if (!reaches_the_eye(map, shown))
            zp_keep_cell(&floor, slide->lesson, shown);
        if (shown->is_divided)
            zp_keep_side(&floor, zp_splitting_plane(slide->lesson, shown), side);
        zp_vec2 corners[ZP_COUNT_OF(floor.corners)];
        for (size_t i = 0; i < floor.count; i++)
            corners[i] = on_plan(map, floor.corners[i]);
        zp_trace_polygon(slide->cr, corners, floor.count);
        zp_set_color(slide->cr, shown->is_divided ? zp_with_alpha(zp_side_color(slide, side),
                                                                  side == ZP_FRONT ? 0.35 : 0.26)
                                                  : zp_with_alpha(ZP_HIGHLIGHT, 0.6));
        cairo_fill(slide->cr);
    }
}

static void draw_plane(const plan *map, const zp_shown_node *shown, bool is_current)
{
    cairo_t *cr = map->slide->cr;
    zp_section section =
        zp_square_in(zp_splitting_plane(map->slide->lesson, shown), map->center, map->reach);
    if (!reaches_the_eye(map, shown))
        zp_keep_cell(&section, map->slide->lesson, shown);
    if (section.count == 0)
        return;
    zp_vec2 ends[2];
    ends_of(map, section.corners, section.count, ends);
    cairo_move_to(cr, ends[0].x, ends[0].y);
    cairo_line_to(cr, ends[1].x, ends[1].y);
    zp_stroke(cr, is_current ? 2 : 1, is_current ? ZP_THEME_INK : ZP_THEME_MUTED, true);
}

typedef struct wall {
    uint32_t name;
    zp_vec2 ends[2];
    zp_vec2 front; /* of unit length */
} wall;

static wall wall_of(const plan *map, uint32_t name)
{
    const zp_lesson *lesson = map->slide->lesson;
    const zp_bsp_record *record = lesson->state;
    const zp_named_fragment *piece = &record->named[name];
    const zp_vec3 normal =
        zp_polygon_plane(lesson->scene, lesson->viewpoints[0].view.planes, piece->polygon).normal;
    wall own = {name, .front = zp_direction_2d((zp_vec2){zp_dot(normal, map->basis.right),
                                                         -zp_dot(normal, map->basis.up)})};
    ends_of(map, &record->corners.items[piece->first_corner], piece->corner_count, own.ends);
    return own;
}

/* A small triangle near one end, clear of the label in the middle. */
static void mark_front(const zp_slide *slide, const wall *own, zp_color color)
{
    enum { HALF_BASE = 7, HEIGHT = 16, FROM_END = 15 };
    const zp_vec2 front = own->front;
    const zp_vec2 foot =
        zp_between(own->ends[0], own->ends[1],
                   fmin(FROM_END / zp_distance_2d(own->ends[0], own->ends[1]), 0.5));
    const zp_vec2 corners[] = {{foot.x - HALF_BASE * front.y, foot.y + HALF_BASE * front.x},
                               {foot.x + HEIGHT * front.x, foot.y + HEIGHT * front.y},
                               {foot.x + HALF_BASE * front.y, foot.y - HALF_BASE * front.x}};
    zp_trace_polygon(slide->cr, corners, ZP_COUNT_OF(corners));
    zp_fill_and_stroke(slide->cr, color, 2, color);
}

static void draw_wall(const zp_slide *slide, const wall *own)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_color color =
        zp_polygon_swatch(&slide->lesson->viewpoints[0].view, record->named[own->name].polygon);
    const bool in_cell = zp_piece_is_in_cell(slide, own->name);
    const zp_color rim = in_cell ? ZP_THEME_INK : ZP_THEME_RULE;
    mark_front(slide, own, rim);
    zp_stroke_line(slide->cr, own->ends[0], own->ends[1], 10, 0, rim);
    zp_stroke_line(slide->cr, own->ends[0], own->ends[1], 8, 0,
                   zp_with_alpha(color, in_cell ? 1 : 0.3));
    for (int end = 0; end < 2; end++)
        zp_draw_dot(slide->cr, own->ends[end], 5.5, rim);
}

static double distance_to(const wall *own, zp_vec2 point)
{
    return zp_distance_to_segment(point, own->ends[0], own->ends[1]);
}

/* On a long wall, or else beside it where no other wall is as near. */
static void label_wall(const zp_slide *slide, zp_label_placer *placer, const wall *walls,
                       size_t count, const wall *own)
{
    enum { OFFSET = 26, CLEARANCE = 22, ROOMY = 76 };
    const zp_boxed_label label = zp_piece_label(slide, own->name);
    const zp_vec2 run = zp_sub_2d(own->ends[1], own->ends[0]);
    const zp_vec2 middle = zp_between(own->ends[0], own->ends[1], 0.5);
    const double length = hypot(run.x, run.y);
    const zp_vec2 unit = {run.x / length, run.y / length};
    const double past = length / 2 + OFFSET;
    const double behind = zp_cross_2d(unit, own->front) > 0 ? -OFFSET : OFFSET;
    const zp_vec2 moves[] = {{0, 0},       {length / 4, 0}, {0, behind},
                             {0, -behind}, {past, 0},       {-past, 0}};
    for (size_t i = 0; length > 0 && i < ZP_COUNT_OF(moves); i++) {
        const zp_vec2 spot = {middle.x + moves[i].x * unit.x - moves[i].y * unit.y,
                              middle.y + moves[i].x * unit.y + moves[i].y * unit.x};
        bool clear = length >= ROOMY || distance_to(own, spot) > CLEARANCE;
        for (size_t k = 0; k < count; k++)
            clear &= &walls[k] == own || distance_to(&walls[k], spot) > CLEARANCE;
        if (clear && zp_place_label(placer, label, spot))
            return;
    }
    zp_place_callout(placer, label, middle);
}

static void draw_eye(const plan *map, zp_label_placer *placer)
{
    enum { ROOM = 17 };
    const zp_slide *slide = map->slide;
    const zp_shown_node *shown = zp_current_node(slide);
    const zp_vec2 at = on_plan(map, map->eye);
    placer->taken[placer->count++] = (zp_area){at.x - ROOM, at.y - ROOM, 2 * ROOM, 2 * ROOM};
    zp_draw_eye(slide->cr, at);
    if (shown && shown->is_divided)
        zp_say(slide, "The eye is drawn %s that plane.",
               zp_plane_distance(zp_splitting_plane(slide->lesson, shown), map->eye) > 0
                   ? "in front of"
                   : "behind");
}

void zp_draw_plan(const zp_slide *slide, double width)
{
    const zp_bsp_record *record = slide->lesson->state;
    const plan map = fit_plan(slide, width);
    const zp_shown_node *current = zp_current_node(slide);
    const int action = slide->step->action;
    zp_label_placer placer = {slide, NULL, {{width, 0, ZP_PANE_WIDTH, ZP_PANE_HEIGHT}}, 1};
    cairo_rectangle(slide->cr, 0, 0, width, ZP_PANE_HEIGHT);
    cairo_clip(slide->cr);

    zp_say_cell(slide);
    if (current)
        tint_cell(&map, current);
    for (const zp_shown_node *shown = record->shown_nodes;
         action != ZP_BUILD_START && shown < &record->shown_nodes[record->shown_count]; shown++)
        if (shown == current ? !shown->is_subtree
                             : shown->is_divided && shown->node < zp_nodes_done(slide))
            draw_plane(&map, shown, shown == current);

    wall walls[ZP_MAX_NAMES];
    size_t count = 0;
    for (uint32_t name = 0; name < record->name_count; name++) {
        if (!zp_piece_exists(slide, name))
            continue;
        walls[count] = wall_of(&map, name);
        draw_wall(slide, &walls[count++]);
    }
    if (action >= ZP_FIRST_WALK)
        draw_eye(&map, &placer);
    for (size_t i = 0; i < count; i++)
        label_wall(slide, &placer, walls, count, &walls[i]);
}
