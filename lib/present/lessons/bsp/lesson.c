/* The BSP lesson: the build, a walk from the eye, and a walk of the same tree from another. */
#include "present/lessons/bsp/lesson.h"

enum { MAX_LEVELS = 9, FEWEST_LEVELS = 2 };

static const char *const building_code[] = {
    "build(polygons):",
    "    if there are none: return no node",
    "    choose a splitter: the node's plane",
    "    sort them: in front, behind, in the plane",
    "    cut each that spans the plane in two",
    "    node.front = build(those in front)",
    "    node.back = build(those behind)",
    "    return node",
    NULL,
};

static const zp_part building = {"building it", building_code, zp_draw_build_space,
                                 zp_draw_build_tree};

static const char *const walking_code[] = {
    "walk(node):",
    "    if there is no node: return",
    "    find the eye's side of the plane",
    "    walk(the child on the far side)",
    "    paint the node's own polygons",
    "    walk(the child on the eye's side)",
    NULL,
};

static const zp_part walking = {"walking it", walking_code, zp_draw_walk_picture,
                                zp_draw_walk_tree};
static const zp_part walking_again = {"a second eye", walking_code, zp_draw_walk_picture,
                                      zp_draw_walk_tree};

static const zp_action actions[] = {
    [ZP_BUILD_START] = {"start", &building, .line = 1, .left = zp_draw_right_picture,
                        .right = zp_draw_build_space},
    [ZP_BUILD_CHOOSE] = {"choose", &building, .line = 3},
    [ZP_BUILD_SORT] = {"sort", &building, .line = 4},
    [ZP_BUILD_CUT] = {"cut", &building, .line = 5},
    [ZP_BUILD_LEAF] = {"leaf", &building, .line = 3},
    [ZP_BUILD_FRONT] = {"front_subtree", &building, .line = 6},
    [ZP_BUILD_BACK] = {"back_subtree", &building, .line = 7},
    [ZP_BUILD_CALL_FRONT] = {"call", &building, .line = 6},
    [ZP_BUILD_CALL_BACK] = {"call", &building, .line = 7},
    [ZP_BUILD_EMPTY_FRONT] = {"empty", &building, .line = 2},
    [ZP_BUILD_EMPTY_BACK] = {"empty", &building, .line = 2},
    [ZP_BUILD_DONE] = {"built", &building, .line = 8},
    [ZP_FIRST_WALK + ZP_WALK_START] = {"eye", &walking, .line = 1},
    [ZP_FIRST_WALK + ZP_WALK_SIDE] = {"side", &walking, .line = 3},
    [ZP_FIRST_WALK + ZP_WALK_FAR] = {"far_subtree", &walking, .line = 4},
    [ZP_FIRST_WALK + ZP_WALK_PAINT] = {"paint", &walking, .line = 5},
    [ZP_FIRST_WALK + ZP_WALK_NEAR] = {"near_subtree", &walking, .line = 6},
    [ZP_FIRST_WALK + ZP_WALK_CALL_FAR] = {"call", &walking, .line = 4},
    [ZP_FIRST_WALK + ZP_WALK_CALL_NEAR] = {"call", &walking, .line = 6},
    [ZP_FIRST_WALK + ZP_WALK_EMPTY_FAR] = {"empty", &walking, .line = 2},
    [ZP_FIRST_WALK + ZP_WALK_EMPTY_NEAR] = {"empty", &walking, .line = 2},
    [ZP_SECOND_WALK + ZP_WALK_START] = {"eye", &walking_again, .line = 1},
    [ZP_SECOND_WALK + ZP_WALK_SIDE] = {"side", &walking_again, .line = 3},
    [ZP_SECOND_WALK + ZP_WALK_FAR] = {"far_subtree", &walking_again, .line = 4},
    [ZP_SECOND_WALK + ZP_WALK_PAINT] = {"paint", &walking_again, .line = 5},
    [ZP_SECOND_WALK + ZP_WALK_NEAR] = {"near_subtree", &walking_again, .line = 6},
    [ZP_BSP_RESULT] = {"result", &walking_again, .line = 1, .left = zp_draw_from_first_eye,
                       .right = zp_draw_from_second_eye},
};

/* With as much detail as there is room for. The calls are left out only if `must_fit`. */
static bool add_all_steps(zp_lesson *lesson, bool must_fit, uint32_t *ranks)
{
    static const zp_bsp_detail details[][2] = {{ZP_ALL_CALLS, ZP_NO_CALLS},
                                               {ZP_FIRST_CALLS, ZP_NO_CALLS},
                                               {ZP_FIRST_CALLS, ZP_ROOT_SIDE_ONLY},
                                               {ZP_NO_CALLS, ZP_ROOT_SIDE_ONLY}};
    for (size_t i = 0; i < ZP_COUNT_OF(details) - !must_fit; i++) {
        lesson->steps.count = 0;
        zp_add_build_steps(lesson, details[i][0]);
        zp_add_walk_steps(lesson, 0, details[i][0], ranks);
        zp_add_walk_steps(lesson, 1, details[i][1], ranks);
        zp_lesson_add(
            lesson, (zp_step){ZP_BSP_RESULT, .shown = ZP_EVERYTHING},
            "One tree gave both pictures their right order, and no depth was ever compared.");
        if (lesson->steps.count <= (size_t)lesson->desc.max_steps)
            return true;
    }
    return false;
}

/* A good second eye is across the root's plane, and sees none of the first planes edge-on. */
static double score_eye(const zp_lesson *lesson, zp_vec3 direction)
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
        if (i == 0 ||
            score_eye(lesson, direction) > score_eye(lesson, view.camera.direction) + 0.01)
            view.camera.direction = direction;
    }
    return view;
}

/* As many levels as fit are shown node by node. */
static void record_bsp(zp_lesson *lesson)
{
    if (!zp_record_build(lesson) ||
        !zp_lesson_init_view(lesson, &lesson->viewpoints[0], zp_lesson_picture_view(lesson), NULL))
        return;
    if (!zp_lesson_init_view(lesson, &lesson->viewpoints[1], second_view(lesson), NULL)) {
        zp_error_prefix(&lesson->error, "the second eye");
        return;
    }
    uint32_t *ranks = zp_alloc(lesson->tree->fragments.count, sizeof *ranks, &lesson->error);
    for (int levels = MAX_LEVELS; !zp_lesson_failed(lesson) && levels >= FEWEST_LEVELS; levels--)
        if (zp_choose_shown_nodes(lesson, levels) &&
            (levels == FEWEST_LEVELS || zp_tree_fits(lesson, 0)) &&
            add_all_steps(lesson, levels == FEWEST_LEVELS, ranks))
            break;
    free(ranks);
}

const zp_lesson_type zp_bsp_lesson = {
    .name = "bsp",
    .title = "The BSP tree",
    .demo = "floor-plan",
    .backend = "bsp",
    .actions = actions,
    .state_size = sizeof(zp_bsp_record),
    .has_second_eye = true,
    .record = record_bsp,
    .describe = zp_describe_bsp_step,
};
