/* The BSP lesson: the build, a walk from the eye, and a walk of the same tree from another. */
#include "present/lessons/bsp/lesson.h"

#include "backends/bsp_build.h"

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
static const char *set_words(zp_lesson *lesson, zp_name_set names, size_t count)
{
    const zp_bsp_record *record = lesson->state;
    if (!record->has_names || count > MAX_SPELLED_OUT)
        return zp_counted(&lesson->texts, count, "polygon");
    return zp_text_format(&lesson->texts, "polygon%s %s", count == 1 ? "" : "s",
                          zp_list_names(&lesson->texts, record, names, true));
}

static const char *side_words(zp_lesson *lesson, uint32_t node, zp_side side)
{
    const zp_bsp_record *record = lesson->state;
    return set_words(lesson, record->has_names ? record->named_partitions[node].sides[side] : 0,
                     record->partitions.items[node].counts[side]);
}

/* "in front of 2f" */
static const char *cell_words(zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_bsp_record *record = lesson->state;
    if (shown->parent == ZP_NONE)
        return "in the scene";
    return zp_text_format(&lesson->texts, "%s %s",
                          shown->side == ZP_FRONT ? "in front of" : "behind",
                          record->shown_nodes[shown->parent].label);
}

static void add_choice_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const uint32_t face = record->partitions.items[shown->node].face;
    const char *all = set_words(lesson, shown->names, shown->count);
    const char *where = cell_words(lesson, shown);
    const char *reason = zp_wants_best_splitter(&lesson->desc.renderer) ? "no other would cut fewer"
                                                                        : "it is the next in line";
    if (record->has_names)
        zp_lesson_add(lesson, step, "Of %s %s, the splitter is %s, since %s.", all, where,
                      shown->label, reason);
    else if (face != ZP_NONE)
        zp_lesson_add(lesson, step, "The splitter %s for the %s %s is the plane of polygon %s.",
                      shown->label, all, where, zp_polygon_number(face).text);
    else
        zp_lesson_add(lesson, step,
                      "The splitter %s for the %s %s is no face's plane, but one that parts them "
                      "well with few cuts.",
                      shown->label, all, where);
}

static void add_sides_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const uint32_t *counts = record->partitions.items[shown->node].counts;
    const char *words =
        zp_text_format(&lesson->texts, "The plane of node %s has %s%s in front", shown->label,
                       counts[ZP_FRONT] ? side_words(lesson, shown->node, ZP_FRONT) : "nothing",
                       counts[ZP_SPANNING] ? " wholly" : "");
    zp_text_append(&lesson->texts, &words, ", and %s behind",
                   counts[ZP_BACK] ? side_words(lesson, shown->node, ZP_BACK) : "nothing");
    if (counts[ZP_COPLANAR] > 1)
        zp_text_append(&lesson->texts, &words, "; %s lie in it and stay in its node",
                       side_words(lesson, shown->node, ZP_COPLANAR));
    if (counts[ZP_SPANNING] > 0)
        zp_text_append(&lesson->texts, &words, "; %s span%s it",
                       side_words(lesson, shown->node, ZP_SPANNING),
                       counts[ZP_SPANNING] == 1 ? "s" : "");
    zp_lesson_add(lesson, step, "%s.", words);
}

static void add_cut_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const size_t count = record->partitions.items[shown->node].counts[ZP_SPANNING];
    const char *cut = side_words(lesson, shown->node, ZP_SPANNING);
    if (!record->has_names || count > MAX_SPELLED_OUT) {
        zp_lesson_add(lesson, step, "The plane cuts %s in two, and each side gets its own piece.",
                      cut);
        return;
    }
    const zp_name_set *made = record->named_partitions[shown->node].made;
    zp_lesson_add(
        lesson, step, "The plane cuts %s in two: %s go%s to the front, and %s to the back.", cut,
        zp_list_names(&lesson->texts, record, made[ZP_FRONT], true), count == 1 ? "es" : "",
        zp_list_names(&lesson->texts, record, made[ZP_BACK], true));
}

static void add_node_steps(zp_lesson *lesson, uint32_t index)
{
    const zp_bsp_record *record = lesson->state;
    const zp_shown_node *shown = &record->shown_nodes[index];
    const char *where = cell_words(lesson, shown);
    if (shown->is_subtree) {
        zp_lesson_add(
            lesson,
            (zp_step){shown->side == ZP_FRONT ? ZP_BUILD_FRONT : ZP_BUILD_BACK, .first = index},
            "The %s %s are divided in the same way, into a subtree with %s.",
            zp_counted(&lesson->texts, shown->count, "polygon"), where,
            zp_counted(&lesson->texts, shown->fragment_count, "fragment"));
    } else if (shown->last_node == shown->node) {
        zp_lesson_add(lesson, (zp_step){ZP_BUILD_LEAF, .first = index},
                      shown->count == 1 ? "Only %s is %s, so it becomes a leaf."
                                        : "One plane holds %s %s, so they share a leaf.",
                      set_words(lesson, shown->names, shown->count), where);
    } else {
        add_choice_step(lesson, shown, (zp_step){ZP_BUILD_CHOOSE, .first = index});
        add_sides_step(lesson, shown, (zp_step){ZP_BUILD_SORT, .first = index});
        if (record->partitions.items[shown->node].counts[ZP_SPANNING] > 0)
            add_cut_step(lesson, shown, (zp_step){ZP_BUILD_CUT, .first = index});
    }
}

static void add_build_steps(zp_lesson *lesson)
{
    const zp_bsp_record *record = lesson->state;
    const char *polygons = zp_counted(&lesson->texts, lesson->scene->polygons.count, "polygon");
    zp_lesson_add(
        lesson, (zp_step){.action = ZP_BUILD_START},
        "Planes will divide the %s once, into a tree that gives the right order from any eye.",
        polygons);
    for (uint32_t shown = 0; shown < record->shown_count; shown++)
        add_node_steps(lesson, shown);
    zp_lesson_add(lesson, (zp_step){.action = ZP_BUILD_DONE},
                  "The tree is finished, with %s from %s, and the eye has played no part in it.",
                  zp_counted(&lesson->texts, lesson->tree->fragments.count, "fragment"), polygons);
}

typedef struct walker {
    zp_lesson *lesson;
    int eye, walk; /* 0 and ZP_FIRST_WALK, or 1 and ZP_SECOND_WALK */
    bool shows_sides;
    size_t ranked, shown;
} walker;

static zp_shown_node *find_shown_node(zp_bsp_record *record, uint32_t node)
{
    for (uint32_t i = 0; i < record->shown_count; i++)
        if (record->shown_nodes[i].node == node)
            return &record->shown_nodes[i];
    return NULL;
}

static zp_step walk_step(const walker *walk, int action, const zp_shown_node *shown)
{
    const zp_bsp_record *record = walk->lesson->state;
    return (zp_step){walk->walk + action, (size_t)(shown - record->shown_nodes), walk->ranked,
                     .shown = walk->shown};
}

/* Gives "rank 3" or "ranks 3 to 5". Fragments that are out of view have ranks, but no pieces. */
static const char *take_ranks(walker *walk, zp_shown_node *shown, uint32_t first_rank)
{
    zp_lesson *lesson = walk->lesson;
    const uint32_t first = lesson->tree->nodes.items[shown->node].first_fragment,
                   count = zp_painted_at_once(lesson, shown);
    shown->walks[walk->eye].first_rank = first_rank;
    walk->ranked = first_rank + count;
    for (uint32_t i = 0; i < count; i++)
        walk->shown += lesson->viewpoints[walk->eye].places[first + i] != ZP_NONE;

    const char *words = zp_text_format(&lesson->texts, "rank%s %s", count > 1 ? "s" : "",
                                       zp_count_text(first_rank + 1).text);
    if (count > 1)
        zp_text_append(&lesson->texts, &words, " to %s", zp_count_text(walk->ranked).text);
    return words;
}

static void on_node_entered(void *user, uint32_t node, bool eye_in_front, uint32_t next_rank)
{
    walker *walk = user;
    zp_bsp_record *record = walk->lesson->state;
    zp_shown_node *shown = find_shown_node(record, node);
    if (!shown)
        return;
    shown->walks[walk->eye].eye_in_front = eye_in_front;
    if (shown->is_subtree) {
        const bool is_near = record->shown_nodes[shown->parent].walks[walk->eye].eye_in_front ==
                             (shown->side == ZP_FRONT);
        const char *ranks = take_ranks(walk, shown, next_rank);
        zp_lesson_add(walk->lesson, walk_step(walk, is_near ? ZP_WALK_NEAR : ZP_WALK_FAR, shown),
                      "The subtree %s, on the %s side, is walked in the same way and gets %s.",
                      cell_words(walk->lesson, shown), is_near ? "eye's" : "far", ranks);
    } else if (shown->last_node != node && (walk->shows_sides || node == 0)) {
        const zp_bsp_node *own = &walk->lesson->tree->nodes.items[node];
        const bool far_is_empty = (eye_in_front ? own->back : own->front) == ZP_NONE;
        zp_lesson_add(
            walk->lesson, walk_step(walk, ZP_WALK_SIDE, shown),
            far_is_empty ? "The eye is %s the plane of %s, and the far side, its %s, is empty."
                         : "The eye is %s the plane of %s, so the %s side goes first: nothing "
                           "there can hide the rest.",
            eye_in_front ? "in front of" : "behind", shown->label, eye_in_front ? "back" : "front");
    }
}

static void on_rank(void *user, uint32_t node, uint32_t first_rank)
{
    walker *walk = user;
    zp_bsp_record *record = walk->lesson->state;
    zp_shown_node *shown = find_shown_node(record, node);
    if (!shown || shown->is_subtree || zp_painted_at_once(walk->lesson, shown) == 0)
        return;
    const char *ranks = take_ranks(walk, shown, first_rank),
               *own = side_words(walk->lesson, node, ZP_COPLANAR);
    const char *verb = zp_painted_at_once(walk->lesson, shown) == 1 ? "is" : "are";
    zp_lesson_add(walk->lesson, walk_step(walk, ZP_WALK_PAINT, shown),
                  shown->last_node == node
                      ? "Node %s has no children, so %s %s painted at once, with %s."
                      : "The far side of node %s is done, so %s %s painted, with %s.",
                  shown->label, own, verb, ranks);
}

static void add_walk_steps(zp_lesson *lesson, int eye, bool shows_sides, uint32_t *ranks)
{
    walker walk = {lesson, eye, eye ? ZP_SECOND_WALK : ZP_FIRST_WALK, shows_sides, 0, 0};
    zp_lesson_add(lesson, (zp_step){.action = walk.walk + ZP_WALK_START},
                  eye ? "The eye moves, but the tree stays as it is: only the walk is done again."
                      : "Now there is an eye, and a walk from the root will rank the fragments "
                        "from back to front.");
    const zp_tracer tracer = {&walk, .entered = on_node_entered, .ranked = on_rank};
    zp_view traced = lesson->viewpoints[eye].view;
    traced.tracer = &tracer;
    zp_bsp_walk(lesson->tree, &traced, ranks);
}

static bool add_all_steps(zp_lesson *lesson, bool shows_second_sides, uint32_t *ranks)
{
    lesson->steps.count = 0;
    add_build_steps(lesson);
    add_walk_steps(lesson, 0, true, ranks);
    add_walk_steps(lesson, 1, shows_second_sides, ranks);
    zp_lesson_add(lesson, (zp_step){ZP_BSP_RESULT, .shown = ZP_EVERYTHING},
                  "One tree gave both pictures their right order, and no depth was ever compared.");
    return lesson->steps.count <= (size_t)lesson->desc.max_steps;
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
            (add_all_steps(lesson, true, ranks) || add_all_steps(lesson, false, ranks)))
            break;
    free(ranks);
}

static void release(void *state)
{
    zp_bsp_record *record = state;
    free(record->partitions.items);
    free(record->corners.items);
}

const zp_lesson_type zp_bsp_lesson = {
    .name = "bsp",
    .title = "The BSP tree",
    .actions = actions,
    .state_size = sizeof(zp_bsp_record),
    .record = record_bsp,
    .release = release,
    .draw = zp_draw_bsp_step,
    .describe = zp_describe_bsp_step,
};
