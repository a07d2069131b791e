/* What the plan and the see-through view both need: the build's state at a step, and its cells. */
#include "present/lessons/bsp/lesson.h"

#include <string.h>

#include "core/base/clipping.h"
#include "core/view/camera.h"

uint32_t zp_nodes_done(const zp_slide *slide)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = zp_current_node(slide);
    const int action = slide->step->action;
    if (action == ZP_BUILD_START || action >= ZP_BUILD_DONE)
        return action == ZP_BUILD_START ? 0 : ZP_NONE;
    if (shown->is_subtree)
        return shown->last_node + 1;
    const zp_shown_node *front = zp_shown_child(record, shown, ZP_FRONT);
    if (front && zp_called_side(record, slide->step) == ZP_BACK)
        return front->last_node + 1;
    const bool is_undone =
        action == ZP_BUILD_CHOOSE || (action == ZP_BUILD_SORT && shown->counts[ZP_SPANNING] > 0);
    return shown->node + !is_undone;
}

bool zp_piece_exists(const zp_slide *slide, uint32_t name)
{
    const zp_named_fragment *piece = &((const zp_bsp_record *)slide->lesson->state)->named[name];
    const uint32_t done = zp_nodes_done(slide);
    return (piece->made_at == ZP_NONE || piece->made_at < done) && piece->cut_at >= done;
}

bool zp_piece_is_in_cell(const zp_slide *slide, uint32_t name)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = zp_current_node(slide);
    if (!shown || slide->step->action >= ZP_FIRST_WALK)
        return true;
    const zp_side called = zp_called_side(record, slide->step);
    if (called != ZP_COPLANAR) {
        const zp_shown_node *child = zp_shown_child(record, shown, called);
        return child && child->names >> name & 1;
    }
    const uint32_t made_at = record->named[name].made_at;
    return shown->names >> name & 1 || (made_at >= shown->node && made_at <= shown->last_node);
}

zp_boxed_label zp_piece_label(const zp_slide *slide, uint32_t name)
{
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = zp_current_node(slide);
    const int action = slide->step->action;
    zp_boxed_label label = {record->named[name].name, 0, !zp_piece_is_in_cell(slide, name)};
    if (!shown || shown->is_subtree)
        return label;
    const zp_named_partition *partition = &record->named_partitions[shown->node];
    if ((action == ZP_BUILD_CHOOSE ? partition->splitter : partition->sides[ZP_COPLANAR]) >> name &
        1)
        label.fill = zp_side_color(slide, ZP_COPLANAR);
    for (int side = ZP_FRONT; side < ZP_BSP_SIDES; side++)
        if ((action == ZP_BUILD_SORT || action == ZP_BUILD_CUT) &&
            (partition->sides[side] | partition->made[side]) >> name & 1)
            label.fill = zp_side_color(slide, (zp_side)side);
    return label;
}

void zp_say_cell(const zp_slide *slide)
{
    static const char *const sides[] = {"In its plane", "In front", "Behind", "On both sides"};
    const zp_bsp_record *record = slide->lesson->state;
    const zp_shown_node *shown = zp_current_node(slide);
    zp_name_set existing = 0;
    for (uint32_t name = 0; record->has_names && name < record->name_count; name++)
        existing |= (zp_name_set)zp_piece_exists(slide, name) << name;
    zp_say(slide, "It shows %s%s.", existing ? "these: " : "",
           existing ? zp_list_names(slide->texts, record, existing, true)
                    : zp_counted(slide->texts, slide->lesson->scene->polygons.count, "polygon"));
    if (!shown || !shown->is_divided)
        return;
    zp_say(slide, "The plane of %s is dashed.", shown->label);
    for (int side = 0; slide->step->action == ZP_BUILD_SORT && side < ZP_BSP_SIDES; side++) {
        const zp_name_set names = existing ? record->named_partitions[shown->node].sides[side] : 0;
        if (shown->counts[side] > 0)
            zp_say(slide, "%s: %s.", sides[side],
                   names ? zp_list_names(slide->texts, record, names, true)
                         : zp_counted(slide->texts, shown->counts[side], "polygon"));
    }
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

void zp_keep_side(zp_section *section, const zp_plane *plane, zp_side side)
{
    const zp_plane kept_side = {zp_scale(plane->normal, side == ZP_FRONT ? 1 : -1), plane->point};
    zp_vec3 kept[2 * ZP_COUNT_OF(section->corners)];
    const size_t count = zp_clip_to_half_space(section->corners, section->count, &kept_side, kept);
    section->count = ZP_MIN(count, ZP_COUNT_OF(section->corners));
    memcpy(section->corners, kept, section->count * sizeof *kept);
}

void zp_keep_cell(zp_section *section, const zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_shown_node *shown_nodes = ((const zp_bsp_record *)lesson->state)->shown_nodes;
    for (; shown->parent != ZP_NONE; shown = &shown_nodes[shown->parent])
        zp_keep_side(section, zp_splitting_plane(lesson, &shown_nodes[shown->parent]), shown->side);
}
