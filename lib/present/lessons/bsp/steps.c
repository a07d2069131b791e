/* The steps of the build and of a walk, with their captions. */
#include <string.h>

#include "backends/bsp_build.h"
#include "present/lessons/bsp/lesson.h"

/* "polygons 1 and 2f", or "40 polygons" */
static const char *set_words(zp_lesson *lesson, zp_name_set names, size_t count)
{
    const zp_bsp_record *record = lesson->state;
    if (!record->has_names || count > ZP_MAX_SPELLED_OUT)
        return zp_counted(&lesson->texts, count, "polygon");
    return zp_text_format(&lesson->texts, "polygon%s %s", count == 1 ? "" : "s",
                          zp_list_names(&lesson->texts, record, names, true));
}

static const char *side_words(zp_lesson *lesson, const zp_shown_node *shown, zp_side side)
{
    const zp_bsp_record *record = lesson->state;
    return set_words(lesson,
                     record->has_names ? record->named_partitions[shown->node].sides[side] : 0,
                     shown->counts[side]);
}

static const char *where_words(zp_side side)
{
    return side == ZP_FRONT ? "in front of" : "behind";
}

/* "in front of 2f" */
static const char *cell_words(zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_bsp_record *record = lesson->state;
    if (shown->parent == ZP_NONE)
        return "in the scene";
    return zp_text_format(&lesson->texts, "%s %s", where_words(shown->side),
                          record->shown_nodes[shown->parent].label);
}

/* "1, 2 and 5", or "12 planes" */
static const char *tie_words(zp_lesson *lesson, zp_name_set names)
{
    const size_t count = (size_t)__builtin_popcountll(names);
    return count > ZP_MAX_SPELLED_OUT ? zp_counted(&lesson->texts, count, "plane")
                                      : zp_list_names(&lesson->texts, lesson->state, names, true);
}

static const char *reason_for_splitter(zp_lesson *lesson, const zp_shown_node *shown)
{
    const zp_named_partition *own =
        &((const zp_bsp_record *)lesson->state)->named_partitions[shown->node];
    zp_text_arena *texts = &lesson->texts;
    const char *rule = lesson->desc.renderer.splitter;
    if (!zp_wants_best_splitter(&lesson->desc.renderer))
        return strcmp(rule, "first") == 0 ? "it is the first in the list"
                                          : "the splitters that were named go first, and then the "
                                            "rest in the list's order";
    if (!(own->most_even & own->splitter))
        return "it is far larger than the others";
    if (own->fewest_cuts == own->splitter)
        return "every other plane would cut more";
    const size_t cuts = shown->counts[ZP_SPANNING];
    const char *tie = zp_text_format(texts, "%s tie for the fewest cuts (%s)",
                                     tie_words(lesson, own->fewest_cuts),
                                     cuts ? zp_count_text(cuts).text : "none");
    if (own->most_even == own->splitter)
        return zp_text_format(texts, "%s, and of those it divides the rest most evenly", tie);
    if (own->most_even == own->fewest_cuts)
        return zp_text_format(texts, "%s and for the most even sides, and it comes first", tie);
    return zp_text_format(texts, "%s, %s tie again for the most even sides, and it comes first",
                          tie, tie_words(lesson, own->most_even));
}

static void add_choice_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const zp_bsp_node *node = &lesson->tree->nodes.items[shown->node];
    const uint32_t face =
        node->fragment_count > 0 ? lesson->tree->polygon_of.items[node->first_fragment] : ZP_NONE;
    const char *all = set_words(lesson, shown->names, shown->count);
    const char *where = cell_words(lesson, shown);
    if (record->has_names)
        zp_lesson_add(lesson, step, "Polygon %s is the splitter for the %s %s, because %s.",
                      shown->label, zp_counted(&lesson->texts, shown->count, "polygon"), where,
                      reason_for_splitter(lesson, shown));
    else if (face != ZP_NONE)
        zp_lesson_add(lesson, step, "The splitter %s for the %s %s is the plane of polygon %s.",
                      shown->label, all, where, zp_polygon_label(lesson, face).text);
    else
        zp_lesson_add(lesson, step,
                      "The splitter %s for the %s %s is not the plane of any polygon, but one "
                      "chosen to divide them evenly with few cuts.",
                      shown->label, all, where);
}

static void add_sides_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const size_t *counts = shown->counts;
    const char *words =
        zp_text_format(&lesson->texts, "The plane of %s has %s%s in front", shown->label,
                       counts[ZP_FRONT] ? side_words(lesson, shown, ZP_FRONT) : "nothing",
                       counts[ZP_SPANNING] ? " wholly" : "");
    zp_text_append(&lesson->texts, &words, ", and %s behind",
                   counts[ZP_BACK] ? side_words(lesson, shown, ZP_BACK) : "nothing");
    if (counts[ZP_COPLANAR] > 1)
        zp_text_append(&lesson->texts, &words, "; %s lie in it and stay in its node",
                       side_words(lesson, shown, ZP_COPLANAR));
    if (counts[ZP_SPANNING] > 0)
        zp_text_append(&lesson->texts, &words, "; %s reach%s across it",
                       side_words(lesson, shown, ZP_SPANNING),
                       counts[ZP_SPANNING] == 1 ? "es" : "");
    zp_lesson_add(lesson, step, "%s.", words);
}

static void add_cut_step(zp_lesson *lesson, const zp_shown_node *shown, zp_step step)
{
    const zp_bsp_record *record = lesson->state;
    const size_t count = shown->counts[ZP_SPANNING];
    const char *cut = side_words(lesson, shown, ZP_SPANNING);
    if (!record->has_names || count > ZP_MAX_SPELLED_OUT) {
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

/* Which of the calls get steps of their own. */
typedef struct call_filter {
    zp_bsp_detail detail;
    bool has_shown_empty;
} call_filter;

/* A child that stands for a subtree has a step for its call already. */
static bool shows_call(call_filter *filter, const zp_shown_node *parent, const zp_shown_node *child)
{
    if (filter->detail < ZP_FIRST_CALLS || (child && child->is_subtree))
        return false;
    const bool is_first = child ? parent->level == 0 : !filter->has_shown_empty;
    filter->has_shown_empty |= !child;
    return is_first || filter->detail == ZP_ALL_CALLS;
}

static void add_node_steps(zp_lesson *lesson, const zp_shown_node *shown, call_filter *filter);

static void add_side_steps(zp_lesson *lesson, const zp_shown_node *shown, zp_side side,
                           call_filter *filter)
{
    const zp_bsp_record *record = lesson->state;
    const zp_shown_node *child = zp_shown_child(record, shown, side);
    const size_t index = (size_t)(shown - record->shown_nodes);
    const bool is_shown = shows_call(filter, shown, child), is_front = side == ZP_FRONT;
    if (is_shown && child)
        zp_lesson_add(
            lesson, (zp_step){is_front ? ZP_BUILD_CALL_FRONT : ZP_BUILD_CALL_BACK, .first = index},
            "For the %s child of %s, build calls itself with what is %s it: %s.",
            is_front ? "front" : "back", shown->label, where_words(side),
            set_words(lesson, child->names, child->count));
    else if (is_shown)
        zp_lesson_add(
            lesson,
            (zp_step){is_front ? ZP_BUILD_EMPTY_FRONT : ZP_BUILD_EMPTY_BACK, .first = index},
            "Nothing is %s %s, so the call for that side returns at once, and %s has no %s child.",
            where_words(side), shown->label, shown->label, is_front ? "front" : "back");
    if (child)
        add_node_steps(lesson, child, filter);
}

static void add_node_steps(zp_lesson *lesson, const zp_shown_node *shown, call_filter *filter)
{
    const size_t index = (size_t)(shown - ((const zp_bsp_record *)lesson->state)->shown_nodes);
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
                      shown->count == 1
                          ? "Only %s is %s, so it is its own splitter, in a node with no children."
                          : "One plane holds %s %s, so they share a node with no children.",
                      set_words(lesson, shown->names, shown->count), where);
    } else {
        add_choice_step(lesson, shown, (zp_step){ZP_BUILD_CHOOSE, .first = index});
        add_sides_step(lesson, shown, (zp_step){ZP_BUILD_SORT, .first = index});
        if (shown->counts[ZP_SPANNING] > 0)
            add_cut_step(lesson, shown, (zp_step){ZP_BUILD_CUT, .first = index});
        add_side_steps(lesson, shown, ZP_FRONT, filter);
        add_side_steps(lesson, shown, ZP_BACK, filter);
    }
}

void zp_add_build_steps(zp_lesson *lesson, zp_bsp_detail detail)
{
    const zp_bsp_record *record = lesson->state;
    const char *polygons = zp_counted(&lesson->texts, lesson->scene->polygons.count, "polygon");
    zp_lesson_add(
        lesson, (zp_step){.action = ZP_BUILD_START},
        "Planes will divide the %s once, into a tree that gives the right order from any eye.",
        polygons);
    add_node_steps(lesson, record->shown_nodes, &(call_filter){detail, false});
    zp_lesson_add(lesson, (zp_step){.action = ZP_BUILD_DONE},
                  "The tree is finished, with %s, whole or cut, from the %s, and the eye has "
                  "played no part in it.",
                  zp_counted(&lesson->texts, lesson->tree->fragments.count, "fragment"), polygons);
}

typedef struct walker {
    zp_lesson *lesson;
    int eye, walk; /* 0 and ZP_FIRST_WALK, or 1 and ZP_SECOND_WALK */
    call_filter calls;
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

static void add_call_step(walker *walk, const zp_shown_node *shown, bool is_near)
{
    const zp_side near = zp_eye_side(shown, walk->eye), side = is_near ? near : zp_other_side(near);
    const zp_shown_node *child = zp_shown_child(walk->lesson->state, shown, side);
    const char *which = is_near ? "the eye's side" : "the far side";
    if (!shows_call(&walk->calls, shown, child))
        return;
    if (child)
        zp_lesson_add(walk->lesson,
                      walk_step(walk, is_near ? ZP_WALK_CALL_NEAR : ZP_WALK_CALL_FAR, shown),
                      is_near ? "Last comes %s of %s, so walk calls itself on node %s."
                              : "First comes %s of %s, so walk calls itself on node %s.",
                      which, shown->label, child->label);
    else
        zp_lesson_add(
            walk->lesson, walk_step(walk, is_near ? ZP_WALK_EMPTY_NEAR : ZP_WALK_EMPTY_FAR, shown),
            "There is no node on %s of %s, so that call returns at once.", which, shown->label);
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
    } else if (shown->is_divided && (walk->calls.detail > ZP_ROOT_SIDE_ONLY || node == 0)) {
        zp_lesson_add(walk->lesson, walk_step(walk, ZP_WALK_SIDE, shown),
                      "The eye is %s the plane of %s, so whatever is %s it is on the far side, "
                      "and cannot hide the rest.",
                      where_words(zp_eye_side(shown, walk->eye)), shown->label,
                      where_words(zp_other_side(zp_eye_side(shown, walk->eye))));
        add_call_step(walk, shown, false);
    }
}

static void add_paint_step(walker *walk, zp_shown_node *shown, uint32_t first_rank)
{
    const zp_side far = zp_other_side(zp_eye_side(shown, walk->eye));
    const char *ranks = take_ranks(walk, shown, first_rank);
    const char *why = !shown->is_divided ? "has no children"
                      : zp_shown_child(walk->lesson->state, shown, far)
                          ? "has had its far side painted"
                          : "has nothing on its far side";
    zp_lesson_add(walk->lesson, walk_step(walk, ZP_WALK_PAINT, shown),
                  "Node %s %s, so %s %s painted now, with %s.", shown->label, why,
                  side_words(walk->lesson, shown, ZP_COPLANAR),
                  shown->counts[ZP_COPLANAR] == 1 ? "is" : "are", ranks);
}

static void on_rank(void *user, uint32_t node, uint32_t first_rank)
{
    walker *walk = user;
    zp_shown_node *shown = find_shown_node(walk->lesson->state, node);
    if (!shown || shown->is_subtree)
        return;
    if (shown->counts[ZP_COPLANAR] > 0)
        add_paint_step(walk, shown, first_rank);
    if (shown->is_divided)
        add_call_step(walk, shown, true);
}

void zp_add_walk_steps(zp_lesson *lesson, int eye, zp_bsp_detail detail, uint32_t *ranks)
{
    walker walk = {lesson, eye, eye ? ZP_SECOND_WALK : ZP_FIRST_WALK, {detail, false}, 0, 0};
    zp_lesson_add(lesson, (zp_step){.action = walk.walk + ZP_WALK_START},
                  eye ? "The eye moves, but the tree stays as it is: only the walk is done again."
                      : "Now there is an eye, and a walk from the root will give each fragment "
                        "a rank: its turn to be painted, from back to front.");
    const zp_tracer tracer = {&walk, .entered = on_node_entered, .ranked = on_rank};
    zp_view traced = lesson->viewpoints[eye].view;
    traced.tracer = &tracer;
    zp_bsp_walk(lesson->tree, &traced, ranks);
}
