/* Recording a BSP build, and choosing the nodes that the slides show. */
#include <string.h>

#include "backends/bsp_build.h"
#include "fast/bsp/split.h"
#include "present/lessons/bsp/lesson.h"

/* Only the last of those that an address has belonged to can still be there. */
static uint32_t find_name(const zp_bsp_record *record, const zp_fragment *fragment)
{
    for (uint32_t i = record->name_count; i-- > 0;)
        if (record->named[i].address == fragment)
            return i;
    return ZP_NONE;
}

/* A scene that runs out of names does without. */
static zp_name_set give_name(zp_lesson *lesson, const zp_fragment *fragment, const char *stem,
                             const char *suffix)
{
    zp_bsp_record *record = lesson->state;
    record->has_names &= record->name_count < ZP_MAX_NAMES;
    if (!record->has_names)
        return 0;
    zp_named_fragment named = {.polygon = fragment->polygon,
                               .first_corner = record->corners.count,
                               .corner_count = fragment->vertex_count,
                               .made_at = *suffix ? record->node_count - 1 : ZP_NONE,
                               .cut_at = ZP_NONE,
                               .address = fragment};
    named.name = zp_text_format(&lesson->texts, "%s%s", stem, suffix);
    for (size_t i = 0; i < fragment->vertex_count; i++)
        ZP_RECORD(lesson, record->corners, fragment->vertices[i].position);
    record->named[record->name_count] = named;
    return (zp_name_set)1 << record->name_count++;
}

static zp_name_set name_set(const zp_bsp_record *record, const zp_fragment *fragment)
{
    const uint32_t name = find_name(record, fragment);
    return name == ZP_NONE ? 0 : (zp_name_set)1 << name;
}

/* Every polygon reaches the root, whole. */
static void on_list(void *user, const zp_fragment_list *list)
{
    zp_lesson *lesson = user;
    zp_bsp_record *record = lesson->state;
    record->list = list;
    for (size_t i = 0; record->node_count == 0 && i < list->count; i++)
        give_name(lesson, list->items[i], zp_polygon_label(lesson, list->items[i]->polygon).text,
                  "");
}

/* Finds the ties that the rule of zp_choose_fewest_splits had to break. */
static void rank_candidates(const zp_bsp_record *record, zp_named_partition *partition)
{
    const zp_fragment_list *list = record->list;
    size_t fewest = SIZE_MAX, least_larger = SIZE_MAX;
    for (size_t i = 0; i < list->count; i++) {
        const zp_splitter candidate = zp_splitter_along(list, i);
        size_t counts[ZP_BSP_SIDES] = {0};
        for (size_t k = 0; k < list->count; k++)
            counts[zp_fast_classify(list->items[k], &candidate)]++;
        const size_t larger = ZP_MAX(counts[ZP_FRONT], counts[ZP_BACK]);
        if (counts[ZP_SPANNING] > fewest)
            continue;
        if (counts[ZP_SPANNING] < fewest) {
            fewest = counts[ZP_SPANNING];
            least_larger = SIZE_MAX;
            partition->fewest_cuts = 0;
        }
        if (larger < least_larger) {
            least_larger = larger;
            partition->most_even = 0;
        }
        partition->fewest_cuts |= name_set(record, list->items[i]);
        partition->most_even |= larger == least_larger ? name_set(record, list->items[i]) : 0;
    }
}

static void on_splitter(void *user, const zp_splitter *splitter)
{
    const zp_lesson *lesson = user;
    zp_bsp_record *record = lesson->state;
    record->has_names &= record->node_count++ < ZP_MAX_NAMES && splitter->fragment;
    if (!record->has_names)
        return;
    zp_named_partition *partition = &record->named_partitions[record->node_count - 1];
    partition->splitter = name_set(record, splitter->fragment);
    rank_candidates(record, partition);
}

static void on_side(void *user, const zp_fragment *fragment, int side)
{
    const zp_lesson *lesson = user;
    zp_bsp_record *record = lesson->state;
    const uint32_t name = record->current =
        record->has_names ? find_name(record, fragment) : ZP_NONE;
    if (name == ZP_NONE)
        return;
    record->named_partitions[record->node_count - 1].sides[side] |= (zp_name_set)1 << name;
    if (side == ZP_COPLANAR)
        record->name_of[record->kept_count++] = name;
    if (side == ZP_SPANNING)
        record->named[name].cut_at = record->node_count - 1;
}

static void on_cut(void *user, const zp_fragment *front, const zp_fragment *back)
{
    zp_lesson *lesson = user;
    zp_bsp_record *record = lesson->state;
    if (zp_lesson_failed(lesson) || !record->has_names)
        return;
    const char *whole = record->named[record->current].name;
    zp_name_set *made = record->named_partitions[record->node_count - 1].made;
    made[ZP_FRONT] |= give_name(lesson, front, whole, "f");
    made[ZP_BACK] |= give_name(lesson, back, whole, "b");
}

/* Only names need the build to be followed. Counts can be read off the finished tree, so a large
 * scene gets the tuned builder. */
bool zp_record_build(zp_lesson *lesson)
{
    enum { MAX_NAMED_FRAGMENTS = 32 };
    zp_bsp_record *record = lesson->state;
    const zp_tracer tracer = {lesson, .choosing = on_list, .chosen = on_splitter,
                              .classified = on_side, .split = on_cut};
    record->sides = zp_lesson_alloc(lesson, lesson->scene->polygons.count, 1);
    record->has_names = lesson->scene->polygons.count <= MAX_NAMED_FRAGMENTS;
    lesson->tree = zp_bsp_build(lesson->scene, &lesson->desc.renderer,
                                record->has_names ? &tracer : NULL, &lesson->error);
    if (!lesson->tree)
        return false;
    record->has_names &= record->kept_count == lesson->tree->fragments.count &&
                         record->kept_count <= MAX_NAMED_FRAGMENTS;
    return !zp_lesson_failed(lesson);
}

/* One cell never holds two pieces of a polygon, so its names can go in the order of the file. */
const char *zp_list_names(zp_text_arena *texts, const zp_bsp_record *record, zp_name_set names,
                          bool as_prose)
{
    const char *words = "";
    while (names) {
        int first = __builtin_ctzll(names);
        for (int i = first; i < (int)record->name_count; i++)
            if (names >> i & 1 && record->named[i].polygon < record->named[first].polygon)
                first = i;
        names &= ~((zp_name_set)1 << first);
        const char *separator = !*words ? "" : !as_prose ? " " : names ? ", " : " and ";
        zp_text_append(texts, &words, "%s%s", separator, record->named[first].name);
    }
    return words;
}

/* Nodes are in pre-order, so a subtree is a range of them. */
static uint32_t last_node_under(const zp_bsp *tree, uint32_t id)
{
    const zp_bsp_node *node = &tree->nodes.items[id];
    const uint32_t child = node->back != ZP_NONE ? node->back : node->front;
    return child == ZP_NONE ? id : last_node_under(tree, child);
}

static const char *label_for(zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_bsp_record *record = lesson->state;
    if (shown->is_subtree)
        return zp_text_format(&lesson->texts, "%s", zp_count_text(shown->fragment_count).text);
    if (record->has_names)
        return zp_list_names(&lesson->texts, record, record->named_partitions[shown->node].splitter,
                             false);
    int letter = 'A';
    for (const zp_shown_node *earlier = record->shown_nodes; earlier < shown; earlier++)
        letter += !earlier->is_subtree;
    return zp_text_format(&lesson->texts, "%c", letter);
}

/* One cell never holds two pieces of a polygon, so a polygon that is found on both sides of a
 * node was cut there. */
static void count_sides(const zp_lesson *lesson, zp_shown_node *shown)
{
    const zp_bsp *tree = lesson->tree;
    const zp_bsp_node *node = &tree->nodes.items[shown->node];
    uint8_t *sides = ((const zp_bsp_record *)lesson->state)->sides;
    const uint32_t own_end = node->first_fragment + node->fragment_count,
                   front_end = own_end + zp_bsp_subtree_size(tree, node->front);
    memset(sides, 0, lesson->scene->polygons.count);
    for (uint32_t i = own_end; i < node->first_fragment + shown->fragment_count; i++)
        sides[tree->polygon_of.items[i]] |= i < front_end ? ZP_FRONT : ZP_BACK;
    for (size_t polygon = 0; polygon < lesson->scene->polygons.count; polygon++)
        shown->counts[sides[polygon]]++;
    shown->counts[ZP_COPLANAR] = node->fragment_count;
    for (int side = 0; side < ZP_BSP_SIDES; side++)
        shown->count += shown->counts[side];
}

/* Columns go from the front to the back, as a walk from behind would. */
static bool show_subtree(zp_lesson *lesson, zp_shown_node wanted, int levels, int *next_column)
{
    enum { MAX_UNNAMED_NODES = 13 }; /* their counts need more room than names do */
    zp_bsp_record *record = lesson->state;
    const zp_bsp *tree = lesson->tree;
    if (wanted.node == ZP_NONE)
        return true;
    if (record->shown_count == (record->has_names ? ZP_MAX_SHOWN_NODES : MAX_UNNAMED_NODES))
        return false;

    const uint32_t own = record->shown_count++;
    zp_shown_node *shown = &record->shown_nodes[own];
    *shown = wanted;
    shown->last_node = last_node_under(tree, shown->node);
    const zp_bsp_node *node = &tree->nodes.items[shown->node],
                      *last = &tree->nodes.items[shown->last_node];
    shown->fragment_count = last->first_fragment + last->fragment_count - node->first_fragment;
    shown->is_subtree = shown->level + 1 == levels && last != node;
    shown->is_divided = !shown->is_subtree && last != node;
    for (int side = 0; record->has_names && side < ZP_BSP_SIDES; side++)
        shown->names |= record->named_partitions[shown->node].sides[side];
    count_sides(lesson, shown);
    shown->label = label_for(lesson, shown);
    record->levels = ZP_MAX(record->levels, shown->level + 1);

    const zp_shown_node front = {shown->is_subtree ? ZP_NONE : node->front, own, ZP_FRONT,
                                 .level = shown->level + 1};
    const zp_shown_node back = {shown->is_subtree ? ZP_NONE : node->back, own, ZP_BACK,
                                .level = shown->level + 1};
    if (!show_subtree(lesson, front, levels, next_column))
        return false;
    shown->column = (*next_column)++;
    return show_subtree(lesson, back, levels, next_column);
}

bool zp_choose_shown_nodes(zp_lesson *lesson, int levels)
{
    zp_bsp_record *record = lesson->state;
    record->shown_count = 0;
    record->levels = 0;
    return show_subtree(lesson, (zp_shown_node){.node = 0, .parent = ZP_NONE}, levels, &(int){0});
}

const zp_shown_node *zp_shown_child(const zp_bsp_record *record, const zp_shown_node *parent,
                                    zp_side side)
{
    for (const zp_shown_node *shown = parent + 1; shown < &record->shown_nodes[record->shown_count];
         shown++)
        if (&record->shown_nodes[shown->parent] == parent && shown->side == side)
            return shown;
    return NULL;
}

zp_side zp_called_side(const zp_bsp_record *record, const zp_step *step)
{
    const int walk = zp_walk_action(step);
    if (step->action == ZP_BUILD_CALL_FRONT || step->action == ZP_BUILD_EMPTY_FRONT)
        return ZP_FRONT;
    if (step->action == ZP_BUILD_CALL_BACK || step->action == ZP_BUILD_EMPTY_BACK)
        return ZP_BACK;
    if (walk < ZP_WALK_CALL_FAR || walk >= ZP_WALK_ACTIONS)
        return ZP_COPLANAR;
    const zp_side near = zp_eye_side(&record->shown_nodes[step->first], zp_step_eye(step));
    return walk == ZP_WALK_CALL_NEAR || walk == ZP_WALK_EMPTY_NEAR ? near : zp_other_side(near);
}
