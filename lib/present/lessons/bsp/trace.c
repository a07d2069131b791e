/* The BSP lesson's steps as JSON. */
#include "present/lessons/bsp/course.h"

static json_t *describe_names(const zp_bsp_record *record, zp_name_set names)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < record->name_count; i++)
        if (names >> i & 1)
            array = zp_json_append(array, json_string(record->named[i].name));
    return array;
}

static json_t *describe_side(const zp_bsp_record *record, uint32_t node, zp_bsp_side side)
{
    return json_pack(
        "{sI so*}", "count", (json_int_t)record->divisions.items[node].counts[side], "names",
        record->has_names ? describe_names(record, record->named_divisions[node].sides[side])
                          : NULL);
}

static json_t *describe_division(const zp_lesson *lesson, const zp_seat *seat)
{
    const zp_bsp_record *record = lesson->state;
    const zp_plane *plane = &lesson->tree->nodes.items[seat->node].plane;
    if (seat->is_subtree)
        return json_pack("{sI}", "fragments", (json_int_t)seat->fragment_count);
    return json_pack("{ss s{s[fff] s[fff]} so so so so}", "node", seat->label.text, "plane",
                     "normal", plane->normal.x, plane->normal.y, plane->normal.z, "point",
                     plane->point.x, plane->point.y, plane->point.z, "on",
                     describe_side(record, seat->node, ZP_BSP_ON), "front",
                     describe_side(record, seat->node, ZP_BSP_FRONT), "back",
                     describe_side(record, seat->node, ZP_BSP_BACK), "spanning",
                     describe_side(record, seat->node, ZP_BSP_SPANNING));
}

static json_t *describe_tree(const zp_bsp_record *record, uint32_t index)
{
    const zp_seat *seat = &record->seats[index];
    if (seat->is_subtree)
        return json_pack("{sI}", "fragments", (json_int_t)seat->fragment_count);
    json_t *children[ZP_BSP_SIDES] = {0};
    for (uint32_t i = index + 1; i < record->seat_count; i++)
        if (record->seats[i].parent == index)
            children[record->seats[i].side] = describe_tree(record, i);
    return json_pack("{ss so so? so?}", "node", seat->label.text, "on",
                     describe_side(record, seat->node, ZP_BSP_ON), "front", children[ZP_BSP_FRONT],
                     "back", children[ZP_BSP_BACK]);
}

static json_t *describe_walk(const zp_lesson *lesson, const zp_step *step, const zp_seat *seat)
{
    const zp_bsp_record *record = lesson->state;
    const int eye = zp_step_eye(step), action = zp_walk_action(step);
    const zp_vec3 at = lesson->viewpoints[eye].view.desc.camera.eye;
    if (action == ZP_WALK_START)
        return json_pack("{s[fff]}", "eye", at.x, at.y, at.z);
    if (action == ZP_WALK_SIDE)
        return json_pack("{ss ss}", "node", seat->label.text, "eye_side",
                         seat->walks[eye].eye_in_front ? "front" : "back");
    return json_pack("{ss* sI sI so*}", "node", seat->is_subtree ? NULL : seat->label.text,
                     "first_rank", seat->walks[eye].first_rank + 1LL, "last_rank",
                     (json_int_t)step->end, "on",
                     seat->is_subtree ? NULL : describe_side(record, seat->node, ZP_BSP_ON));
}

json_t *zp_describe_bsp_step(const zp_lesson *lesson, const zp_step *step)
{
    const zp_bsp_record *record = lesson->state;
    const zp_seat *seat = &record->seats[step->first];
    if (step->action == ZP_BUILD_START || step->action == ZP_BSP_RESULT)
        return json_object();
    if (step->action == ZP_BUILD_DONE)
        return json_pack("{sI so}", "fragments", (json_int_t)lesson->tree->fragments.count, "tree",
                         describe_tree(record, 0));
    return step->action < ZP_FIRST_WALK ? describe_division(lesson, seat)
                                        : describe_walk(lesson, step, seat);
}
