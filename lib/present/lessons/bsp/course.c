/* The BSP lesson: the build, a walk from the eye, and a walk of the same tree from another. */
#include "present/lessons/bsp/course.h"

#include "fast/bsp/walk.h"

enum { MAX_LEVELS = 9, FEWEST_LEVELS = 2, MAX_SPELLED_OUT = 8 };

static const char *const building_code[] = {
    "build(polygons):",
    "    choose a splitter: the node's plane",
    "    sort them: in front, behind, in the plane",
    "    cut each that spans the plane in two",
    "    node.front = build(those in front)",
    "    node.back = build(those behind)",
    "    return node",
    NULL,
};

static const zp_part building = {"building it", building_code};

static const char *const walking_code[] = {
    "walk(node):",
    "    find the eye's side of the plane",
    "    walk(the child on the far side)",
    "    paint the node's own polygons",
    "    walk(the child on the eye's side)",
    NULL,
};

static const zp_part walking = {"walking it", walking_code};
static const zp_part walking_again = {"a second eye", walking_code};

static const zp_action actions[] = {
    [ZP_BUILD_START] = {"start", &building, 1, false},
    [ZP_BUILD_CHOOSE] = {"choose", &building, 2, false},
    [ZP_BUILD_SORT] = {"sort", &building, 3, false},
    [ZP_BUILD_CUT] = {"cut", &building, 4, false},
    [ZP_BUILD_LEAF] = {"leaf", &building, 2, false},
    [ZP_BUILD_FRONT] = {"front_subtree", &building, 5, false},
    [ZP_BUILD_BACK] = {"back_subtree", &building, 6, false},
    [ZP_BUILD_DONE] = {"built", &building, 7, false},
    [ZP_FIRST_WALK + ZP_WALK_START] = {"eye", &walking, 1, false},
    [ZP_FIRST_WALK + ZP_WALK_SIDE] = {"side", &walking, 2, false},
    [ZP_FIRST_WALK + ZP_WALK_FAR] = {"far_subtree", &walking, 3, false},
    [ZP_FIRST_WALK + ZP_WALK_PAINT] = {"paint", &walking, 4, false},
    [ZP_FIRST_WALK + ZP_WALK_NEAR] = {"near_subtree", &walking, 5, false},
    [ZP_SECOND_WALK + ZP_WALK_START] = {"eye", &walking_again, 1, false},
    [ZP_SECOND_WALK + ZP_WALK_SIDE] = {"side", &walking_again, 2, false},
    [ZP_SECOND_WALK + ZP_WALK_FAR] = {"far_subtree", &walking_again, 3, false},
    [ZP_SECOND_WALK + ZP_WALK_PAINT] = {"paint", &walking_again, 4, false},
    [ZP_SECOND_WALK + ZP_WALK_NEAR] = {"near_subtree", &walking_again, 5, false},
    [ZP_BSP_RESULT] = {"result", &walking_again, 1, false},
};

/* "polygons 1 and 2f", or "40 polygons" */
static zp_words set_words(const zp_bsp_record *record, zp_name_set names, size_t count)
{
    if (!record->has_names || count > MAX_SPELLED_OUT)
        return zp_counted(count, "polygon");
    zp_words words = {0};
    zp_words_add(&words, "polygon%s %s", count == 1 ? "" : "s",
                 zp_list_names(record, names, true).text);
    return words;
}

static zp_words side_words(const zp_bsp_record *record, uint32_t node, zp_bsp_side side)
{
    return set_words(record, record->has_names ? record->named_divisions[node].sides[side] : 0,
                     record->divisions.items[node].counts[side]);
}

/* "in front of 2f" */
static zp_words whereabouts(const zp_bsp_record *record, const zp_seat *seat)
{
    zp_words words = {0};
    if (seat->parent == ZP_NONE)
        zp_words_add(&words, "in the scene");
    else
        zp_words_add(&words, "%s %s", seat->side == ZP_BSP_FRONT ? "in front of" : "behind",
                     record->seats[seat->parent].label.text);
    return words;
}

static void tell_choice(zp_lesson *lesson, const zp_seat *seat, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const uint32_t face = record->divisions.items[seat->node].face;
    const zp_words all =
        set_words(record, zp_names_at(record, seat->node), zp_count_at(record, seat->node));
    const zp_words where = whereabouts(record, seat);
    if (record->has_names)
        zp_lesson_add(lesson, step, "Of %s %s, the splitter is %s, since no other would cut fewer.",
                      all.text, where.text, seat->label.text);
    else if (face != ZP_NONE)
        zp_lesson_add(lesson, step, "The splitter %s for the %s %s is the plane of polygon %s.",
                      seat->label.text, all.text, where.text, zp_polygon_number(face).text);
    else
        zp_lesson_add(lesson, step,
                      "The splitter %s for the %s %s is no face's plane, but one that parts them "
                      "well with few cuts.",
                      seat->label.text, all.text, where.text);
}

static void tell_sides(zp_lesson *lesson, const zp_seat *seat, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const uint32_t *counts = record->divisions.items[seat->node].counts;
    zp_words words = {0};
    zp_words_add(&words, "The plane of node %s has %s%s in front", seat->label.text,
                 counts[ZP_BSP_FRONT] ? side_words(record, seat->node, ZP_BSP_FRONT).text
                                      : "nothing",
                 counts[ZP_BSP_SPANNING] ? " wholly" : "");
    zp_words_add(&words, ", and %s behind",
                 counts[ZP_BSP_BACK] ? side_words(record, seat->node, ZP_BSP_BACK).text
                                     : "nothing");
    if (counts[ZP_BSP_ON] > 1)
        zp_words_add(&words, "; %s lie in it and stay in its node",
                     side_words(record, seat->node, ZP_BSP_ON).text);
    if (counts[ZP_BSP_SPANNING] > 0)
        zp_words_add(&words, "; %s span%s it", side_words(record, seat->node, ZP_BSP_SPANNING).text,
                     counts[ZP_BSP_SPANNING] == 1 ? "s" : "");
    zp_lesson_add(lesson, step, "%s.", words.text);
}

static void tell_cuts(zp_lesson *lesson, const zp_seat *seat, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const size_t count = record->divisions.items[seat->node].counts[ZP_BSP_SPANNING];
    const zp_words cut = side_words(record, seat->node, ZP_BSP_SPANNING);
    if (!record->has_names || count > MAX_SPELLED_OUT) {
        zp_lesson_add(lesson, step, "The plane cuts %s in two, and each side gets its own piece.",
                      cut.text);
        return;
    }
    const zp_name_set *made = record->named_divisions[seat->node].made;
    zp_lesson_add(lesson, step,
                  "The plane cuts %s in two: %s go%s to the front, and %s to the back.", cut.text,
                  zp_list_names(record, made[ZP_BSP_FRONT], true).text, count == 1 ? "es" : "",
                  zp_list_names(record, made[ZP_BSP_BACK], true).text);
}

static void tell_node(zp_lesson *lesson, uint32_t index)
{
    const zp_bsp_record *record = lesson->state;
    const zp_seat *seat = &record->seats[index];
    const size_t count = zp_count_at(record, seat->node);
    const zp_words all = set_words(record, zp_names_at(record, seat->node), count);
    const zp_words where = whereabouts(record, seat);
    if (seat->is_subtree) {
        zp_lesson_add(
            lesson,
            (zp_step){seat->side == ZP_BSP_FRONT ? ZP_BUILD_FRONT : ZP_BUILD_BACK, .first = index},
            "The %s %s are divided in the same way, into a subtree with %s.",
            zp_counted(count, "polygon").text, where.text,
            zp_counted(seat->fragment_count, "fragment").text);
    } else if (seat->last_node == seat->node) {
        zp_lesson_add(lesson, (zp_step){ZP_BUILD_LEAF, .first = index},
                      count == 1 ? "Only %s is %s, so it becomes a leaf."
                                 : "One plane holds %s %s, so they share a leaf.",
                      all.text, where.text);
    } else {
        tell_choice(lesson, seat, (zp_step){ZP_BUILD_CHOOSE, .first = index});
        tell_sides(lesson, seat, (zp_step){ZP_BUILD_SORT, .first = index});
        if (record->divisions.items[seat->node].counts[ZP_BSP_SPANNING] > 0)
            tell_cuts(lesson, seat, (zp_step){ZP_BUILD_CUT, .first = index});
    }
}

static void tell_build(zp_lesson *lesson)
{
    const zp_bsp_record *record = lesson->state;
    const zp_words polygons = zp_counted(lesson->scene->polygons.count, "polygon");
    zp_lesson_add(
        lesson, (zp_step){.action = ZP_BUILD_START},
        "Planes will divide the %s once, into a tree that gives the right order from any eye.",
        polygons.text);
    for (uint32_t seat = 0; seat < record->seat_count; seat++)
        tell_node(lesson, seat);
    zp_lesson_add(lesson, (zp_step){.action = ZP_BUILD_DONE},
                  "The tree is finished, with %s from %s, and the eye has played no part in it.",
                  zp_counted(lesson->tree->fragments.count, "fragment").text, polygons.text);
}

typedef struct walker {
    zp_lesson *lesson;
    int eye, walk; /* 0 and ZP_FIRST_WALK, or 1 and ZP_SECOND_WALK */
    bool tells_sides;
    size_t ranked, shown;
} walker;

static zp_seat *seat_of(zp_bsp_record *record, uint32_t node)
{
    for (uint32_t i = 0; i < record->seat_count; i++)
        if (record->seats[i].node == node)
            return &record->seats[i];
    return NULL;
}

static zp_step walk_step(const walker *walk, int action, const zp_seat *seat)
{
    const zp_bsp_record *record = walk->lesson->state;
    return (zp_step){walk->walk + action, (size_t)(seat - record->seats), walk->ranked,
                     .shown = walk->shown};
}

/* Gives "rank 3" or "ranks 3 to 5". Fragments that are out of view have ranks, but no pieces. */
static zp_words take_ranks(walker *walk, zp_seat *seat, uint32_t first_rank)
{
    const zp_lesson *lesson = walk->lesson;
    const uint32_t first = lesson->tree->nodes.items[seat->node].first_fragment,
                   count = zp_seat_size(lesson, seat);
    seat->walks[walk->eye].first_rank = first_rank;
    walk->ranked = first_rank + count;
    for (uint32_t i = 0; i < count; i++)
        walk->shown += lesson->viewpoints[walk->eye].places[first + i] != ZP_NONE;

    zp_words words = {0};
    zp_words_add(&words, "rank%s %s", count > 1 ? "s" : "", zp_count_text(first_rank + 1).text);
    if (count > 1)
        zp_words_add(&words, " to %s", zp_count_text(walk->ranked).text);
    return words;
}

static void hear_entry(void *user, uint32_t node, bool eye_in_front, uint32_t next_rank)
{
    walker *walk = user;
    zp_bsp_record *record = walk->lesson->state;
    zp_seat *seat = seat_of(record, node);
    if (!seat)
        return;
    seat->walks[walk->eye].eye_in_front = eye_in_front;
    if (seat->is_subtree) {
        const bool is_near = record->seats[seat->parent].walks[walk->eye].eye_in_front ==
                             (seat->side == ZP_BSP_FRONT);
        const zp_words ranks = take_ranks(walk, seat, next_rank);
        zp_lesson_add(walk->lesson, walk_step(walk, is_near ? ZP_WALK_NEAR : ZP_WALK_FAR, seat),
                      "The subtree %s, on the %s side, is walked in the same way and gets %s.",
                      whereabouts(record, seat).text, is_near ? "eye's" : "far", ranks.text);
    } else if (seat->last_node != node && (walk->tells_sides || node == 0)) {
        const zp_bsp_node *own = &walk->lesson->tree->nodes.items[node];
        const bool far_is_empty = (eye_in_front ? own->back : own->front) == ZP_NONE;
        zp_lesson_add(walk->lesson, walk_step(walk, ZP_WALK_SIDE, seat),
                      far_is_empty
                          ? "The eye is %s the plane of %s, and the far side, its %s, is empty."
                          : "The eye is %s the plane of %s, so the %s side goes first: nothing "
                            "there can hide the rest.",
                      eye_in_front ? "in front of" : "behind", seat->label.text,
                      eye_in_front ? "back" : "front");
    }
}

static void hear_rank(void *user, uint32_t node, uint32_t first_rank)
{
    walker *walk = user;
    zp_bsp_record *record = walk->lesson->state;
    zp_seat *seat = seat_of(record, node);
    if (!seat || seat->is_subtree || zp_seat_size(walk->lesson, seat) == 0)
        return;
    const zp_words ranks = take_ranks(walk, seat, first_rank),
                   own = side_words(record, node, ZP_BSP_ON);
    const char *verb = zp_seat_size(walk->lesson, seat) == 1 ? "is" : "are";
    zp_lesson_add(walk->lesson, walk_step(walk, ZP_WALK_PAINT, seat),
                  seat->last_node == node
                      ? "Node %s has no children, so %s %s painted at once, with %s."
                      : "The far side of node %s is done, so %s %s painted, with %s.",
                  seat->label.text, own.text, verb, ranks.text);
}

static void tell_walk(zp_lesson *lesson, int eye, bool tells_sides, uint32_t *ranks)
{
    walker walk = {lesson, eye, eye ? ZP_SECOND_WALK : ZP_FIRST_WALK, tells_sides, 0, 0};
    zp_lesson_add(lesson, (zp_step){.action = walk.walk + ZP_WALK_START},
                  eye ? "The eye moves, but the tree stays as it is: only the walk is done again."
                      : "Now there is an eye, and a walk from the root will rank the fragments "
                        "from back to front.");
    const zp_tracer tracer = {&walk, .entered = hear_entry, .ranked = hear_rank};
    zp_view traced = lesson->viewpoints[eye].view;
    traced.tracer = &tracer;
    zp_bsp_rank(lesson->tree, &traced, ranks);
}

static bool tell_all(zp_lesson *lesson, bool tells_second_sides, uint32_t *ranks)
{
    lesson->steps.count = 0;
    tell_build(lesson);
    tell_walk(lesson, 0, true, ranks);
    tell_walk(lesson, 1, tells_second_sides, ranks);
    zp_lesson_add(lesson, (zp_step){ZP_BSP_RESULT, .shown = ZP_EVERYTHING},
                  "One tree gave both pictures their right order, and no depth was ever compared.");
    return lesson->steps.count <= (size_t)lesson->desc.max_steps;
}

/* A good second eye is across the root's plane, and sees none of the first planes edge-on. */
static double merit_of(const zp_lesson *lesson, zp_vec3 direction)
{
    enum { PLANES = 8 };
    const zp_bsp *tree = lesson->tree;
    const zp_plane *root = &tree->nodes.items[0].plane;
    const bool was_in_front = zp_eye_is_in_front(&lesson->viewpoints[0].view.projection, root);
    double flattest = 0.4;
    for (size_t i = 0; i < tree->nodes.count && i < PLANES; i++)
        flattest = fmin(flattest, fabs(zp_dot(direction, tree->nodes.items[i].plane.normal)));
    return flattest + ((was_in_front ? -1 : 1) * zp_dot(direction, root->normal) > 0.3);
}

/* Unless it is given, it is the first eye turned round the scene. */
static zp_view_desc second_view(const zp_lesson *lesson)
{
    static const double turns[] = {150, -150, 180, 120, -120, 90, -90};
    const zp_camera *camera = &zp_lesson_view(lesson)->camera;
    zp_view_desc view = *zp_lesson_view(lesson);
    view.camera.near = view.camera.far = 0;
    if (lesson->desc.has_second_eye) {
        view.camera.eye = lesson->desc.second_eye;
        return view;
    }
    view.camera =
        (zp_camera){.up = camera->up, .projection = camera->projection, .fov = camera->fov};
    for (size_t i = 0; i < ZP_COUNT_OF(turns); i++) {
        const zp_transform turn = zp_transform_rotation(camera->up, turns[i]);
        const zp_vec3 direction =
            zp_transform_direction(&turn, zp_unit(zp_sub(camera->eye, camera->target)));
        if (i == 0 || merit_of(lesson, direction) > merit_of(lesson, view.camera.direction) + 0.01)
            view.camera.direction = direction;
    }
    return view;
}

/* As many levels as fit are told node by node. */
static void record_bsp(zp_lesson *lesson)
{
    if (!zp_record_build(lesson) ||
        !zp_lesson_look(lesson, &lesson->viewpoints[0], zp_lesson_picture_view(lesson), NULL))
        return;
    if (!zp_lesson_look(lesson, &lesson->viewpoints[1], second_view(lesson), NULL)) {
        zp_error_prefix(&lesson->error, "the second eye");
        return;
    }
    uint32_t *ranks = zp_alloc(lesson->tree->fragments.count, sizeof *ranks, &lesson->error);
    for (int levels = MAX_LEVELS; zp_lesson_check(lesson, ranks) && levels >= FEWEST_LEVELS;
         levels--)
        if (zp_seat_nodes(lesson, levels) && (levels == FEWEST_LEVELS || zp_tree_fits(lesson, 0)) &&
            (tell_all(lesson, true, ranks) || tell_all(lesson, false, ranks)))
            break;
    free(ranks);
}

static void release(void *state)
{
    zp_bsp_record *record = state;
    free(record->divisions.items);
    free(record->corners.items);
}

const zp_course zp_bsp_course = {
    .name = "bsp",
    .title = "The BSP tree",
    .actions = actions,
    .state_size = sizeof(zp_bsp_record),
    .list = zp_list_in_tree_order,
    .record = record_bsp,
    .release = release,
    .draw = zp_draw_bsp_step,
    .describe = zp_describe_bsp_step,
};
