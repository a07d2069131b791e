/* The BSP lesson's steps as JSON. */
#include "present/lessons/bsp/lesson.h"

static json_t *describe_names(const zp_bsp_record *record, zp_name_set names)
{
    json_t *array = json_array();
    for (uint32_t i = 0; i < record->name_count; i++)
        if (names >> i & 1)
            array = zp_json_append(array, json_string(record->named[i].name));
    return array;
}

static json_t *describe_side(const zp_bsp_record *record, const zp_shown_node *shown, zp_side side)
{
    return zp_json_drop_nulls(
        json_pack("{sI so}", "count", (json_int_t)shown->counts[side], "names",
                  record->has_names
                      ? describe_names(record, record->named_partitions[shown->node].sides[side])
                      : json_null()));
}

static json_t *describe_partition(const zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_bsp_record *record = lesson->state;
    const zp_plane *plane = &lesson->tree->nodes.items[shown->node].plane;
    if (shown->is_subtree)
        return json_pack("{sI}", "fragments", (json_int_t)shown->fragment_count);
    return json_pack("{ss s{so so} so so so so}", "node", shown->label, "plane", "normal",
                     zp_json_vector(plane->normal), "point", zp_json_vector(plane->point), "on",
                     describe_side(record, shown, ZP_COPLANAR), "front",
                     describe_side(record, shown, ZP_FRONT), "back",
                     describe_side(record, shown, ZP_BACK), "spanning",
                     describe_side(record, shown, ZP_SPANNING));
}

static json_t *describe_tree(const zp_bsp_record *record, uint32_t index)
{
    const zp_shown_node *shown = &record->shown_nodes[index];
    if (shown->is_subtree)
        return json_pack("{sI}", "fragments", (json_int_t)shown->fragment_count);
    json_t *children[ZP_BSP_SIDES] = {[ZP_FRONT] = json_null(), [ZP_BACK] = json_null()};
    for (uint32_t i = index + 1; i < record->shown_count; i++)
        if (record->shown_nodes[i].parent == index)
            children[record->shown_nodes[i].side] = describe_tree(record, i);
    return json_pack("{ss so so so}", "node", shown->label, "on",
                     describe_side(record, shown, ZP_COPLANAR), "front", children[ZP_FRONT], "back",
                     children[ZP_BACK]);
}

static json_t *describe_walk(const zp_lesson *lesson, const zp_step *step,
                             const zp_shown_node *shown)
{
    const zp_bsp_record *record = lesson->state;
    const int eye = zp_step_eye(step), action = zp_walk_action(step);
    const zp_vec3 at = lesson->viewpoints[eye].view.desc.camera.eye;
    if (action == ZP_WALK_START)
        return json_pack("{s[fff]}", "eye", at.x, at.y, at.z);
    if (action == ZP_WALK_SIDE)
        return json_pack("{ss ss}", "node", shown->label, "eye_side",
                         shown->walks[eye].eye_in_front ? "front" : "back");
    return zp_json_drop_nulls(json_pack(
        "{so sI sI so}", "node", shown->is_subtree ? json_null() : json_string(shown->label),
        "first_rank", shown->walks[eye].first_rank + 1LL, "last_rank", (json_int_t)step->end, "on",
        shown->is_subtree ? json_null() : describe_side(record, shown, ZP_COPLANAR)));
}

json_t *zp_describe_bsp_step(const zp_lesson *lesson, const zp_step *step)
{
    const zp_bsp_record *record = lesson->state;
    const zp_shown_node *shown = &record->shown_nodes[step->first];
    if (step->action == ZP_BUILD_START || step->action == ZP_BSP_RESULT)
        return json_object();
    if (step->action == ZP_BUILD_DONE)
        return json_pack("{sI so}", "fragments", (json_int_t)lesson->tree->fragments.count, "tree",
                         describe_tree(record, 0));
    if (zp_called_side(record, step) != ZP_COPLANAR)
        return json_pack("{ss ss}", "node", shown->label, "side",
                         zp_called_side(record, step) == ZP_FRONT ? "front" : "back");
    return step->action < ZP_FIRST_WALK ? describe_partition(lesson, shown)
                                        : describe_walk(lesson, step, shown);
}
