/* The tree as a diagram: growing during the build, and with ranks during a walk. */
#include <string.h>

#include "present/lessons/bsp/lesson.h"

enum { TOP = 34, BOTTOM = ZP_PANE_HEIGHT - 54, WIDEST_COLUMN = 96, TALLEST_LEVEL = 96 };

typedef struct chart {
    const zp_slide *slide;
    const zp_bsp_record *record;
    const zp_shown_node *current; /* or NULL */
    double middle, column_width, level_height;
} chart;

static zp_vec2 place_of(const chart *tree, const zp_shown_node *shown)
{
    return (zp_vec2){tree->middle + tree->column_width *
                                        (shown->column - (tree->record->shown_count - 1) / 2.0),
                     TOP + tree->level_height * shown->level};
}

typedef enum build_state { NOT_REACHED, WAITING, BUILT } build_state;

/* A shown node waits from when its parent has sorted and cut until it has its own splitter. */
static build_state state_of(const chart *tree, const zp_shown_node *shown)
{
    const uint32_t done = zp_nodes_done(tree->slide);
    if (shown == tree->current || shown->node < done)
        return BUILT;
    return tree->record->shown_nodes[shown->parent].node < done ? WAITING : NOT_REACHED;
}

/* The names if they fit between the neighbours, and else `shorter`. */
static const char *fitting_names(const chart *tree, zp_name_set names, double room,
                                 const char *shorter)
{
    const char *all = zp_list_names(tree->slide->texts, tree->record, names, false);
    const bool fits = names && zp_label_box(tree->slide->cr, all, (zp_vec2){0, 0}).width <= room;
    return fits ? all : shorter;
}

static double room_for(const chart *tree, const zp_shown_node *shown)
{
    const double x = place_of(tree, shown).x;
    double room = 2 * fmin(ZP_PANE_WIDTH - x, x - (2 * tree->middle - ZP_PANE_WIDTH)) - 6;
    for (const zp_shown_node *other = tree->record->shown_nodes;
         other < &tree->record->shown_nodes[tree->record->shown_count]; other++)
        if (other != shown && other->level == shown->level)
            room = fmin(room, fabs(place_of(tree, other).x - x) - 4);
    return room;
}

static const char *text_of(const chart *tree, const zp_shown_node *shown, build_state state)
{
    const zp_bsp_record *record = tree->record;
    if (state == WAITING)
        return fitting_names(
            tree, shown->names, room_for(tree, shown),
            zp_text_format(tree->slide->texts, "×%s", zp_count_text(shown->count).text));
    const char *text =
        zp_text_format(tree->slide->texts, "%s%s", shown->is_subtree ? "×" : "", shown->label);
    const bool only_chosen = shown == tree->current && tree->slide->step->action == ZP_BUILD_CHOOSE;
    if (!record->has_names || shown->is_subtree || only_chosen)
        return text;
    const size_t others = shown->counts[ZP_COPLANAR] - 1;
    if (others > 0)
        zp_text_append(tree->slide->texts, &text, " +%zu", others);
    return fitting_names(tree, record->named_partitions[shown->node].sides[ZP_COPLANAR],
                         room_for(tree, shown), text);
}

static bool is_ranked(const chart *tree, const zp_shown_node *shown)
{
    const zp_step *step = tree->slide->step;
    return step->action >= ZP_FIRST_WALK && zp_painted_at_once(tree->slide->lesson, shown) > 0 &&
           shown->walks[zp_step_eye(step)].first_rank < step->end;
}

static void say_node(const chart *tree, const zp_shown_node *shown, build_state state)
{
    zp_text_arena *texts = tree->slide->texts;
    const char *where = "The root";
    if (shown->parent != ZP_NONE)
        where =
            zp_text_format(texts, "The %s child of %s", shown->side == ZP_FRONT ? "front" : "back",
                           tree->record->shown_nodes[shown->parent].label);
    const char *what =
        zp_text_format(texts, shown->is_subtree ? "a subtree of %s fragments" : "%s", shown->label);
    if (state == WAITING)
        what = zp_text_format(texts, "still to be built, from %s",
                              zp_counted(texts, shown->count, "polygon"));
    if (is_ranked(tree, shown))
        zp_text_append(
            texts, &what, ", rank %s",
            zp_count_text(shown->walks[zp_step_eye(tree->slide->step)].first_rank + 1).text);
    zp_say(tree->slide, "%s: %s%s.", where, what, shown == tree->current ? " (this step)" : "");
}

static void draw_node(const chart *tree, const zp_shown_node *shown)
{
    cairo_t *cr = tree->slide->cr;
    const build_state state = state_of(tree, shown);
    const zp_vec2 at = place_of(tree, shown);
    if (state == NOT_REACHED)
        return;
    say_node(tree, shown, state);
    if (shown->is_subtree && state == BUILT) {
        cairo_move_to(cr, at.x, at.y);
        cairo_rel_line_to(cr, 22, 29);
        cairo_rel_line_to(cr, -44, 0);
        zp_set_color(cr, ZP_THEME_RULE);
        cairo_fill(cr);
    }
    const zp_color fill = shown == tree->current   ? ZP_THEME_INK
                          : is_ranked(tree, shown) ? ZP_HIGHLIGHT
                                                   : 0;
    zp_draw_label(cr, (zp_boxed_label){text_of(tree, shown, state), fill, state == WAITING}, at);
}

static void draw_rank(const chart *tree, const zp_shown_node *shown)
{
    const zp_vec2 at = place_of(tree, shown);
    const uint32_t first = shown->walks[zp_step_eye(tree->slide->step)].first_rank;
    const char *rank =
        zp_text_format(tree->slide->texts, "#%s%s", zp_count_text(first + 1).text,
                       zp_painted_at_once(tree->slide->lesson, shown) > 1 ? "…" : "");
    zp_write_on_paper(
        tree->slide->cr, rank, at.x, at.y + (shown->is_subtree ? 40 : 23),
        (zp_text_style){.size = ZP_SMALL_TEXT, .bold = true, .align = ZP_ALIGN_CENTER});
}

/* The branch that the step goes down is heavy. */
static void draw_branch(const chart *tree, const zp_shown_node *parent, zp_side side, zp_vec2 to)
{
    const zp_slide *slide = tree->slide;
    const bool is_taken =
        parent == tree->current && side == zp_called_side(tree->record, slide->step);
    const double width = is_taken ? 10 : 4;
    zp_stroke_line(slide->cr, place_of(tree, parent), to, width + 1.5, 0, ZP_THEME_INK);
    zp_stroke_line(slide->cr, place_of(tree, parent), to, width, 0, zp_side_color(slide, side));
}

/* Only while a call finds it so. */
static void draw_empty_side(const chart *tree)
{
    const zp_side side = zp_called_side(tree->record, tree->slide->step);
    if (side == ZP_COPLANAR || zp_shown_child(tree->record, tree->current, side))
        return;
    const zp_vec2 from = place_of(tree, tree->current);
    const zp_vec2 to = {ZP_CLAMP(from.x + (side == ZP_FRONT ? -30 : 30), 32, ZP_PANE_WIDTH - 32),
                        from.y + 52};
    draw_branch(tree, tree->current, side, to);
    zp_draw_label(tree->slide->cr, (zp_boxed_label){"none", 0, true}, to);
}

static void mark_eye_side(const chart *tree)
{
    const zp_shown_node *shown = tree->current;
    const bool in_front = shown->walks[zp_step_eye(tree->slide->step)].eye_in_front;
    const zp_vec2 at = place_of(tree, shown);
    const double half = zp_label_box(tree->slide->cr, text_of(tree, shown, BUILT), at).width / 2;
    zp_draw_eye(tree->slide->cr, (zp_vec2){at.x + (in_front ? -1 : 1) * (half + 19), at.y - 3});
}

static chart lay_out(const zp_bsp_record *record, double left)
{
    const double margin = record->has_names ? 44 : 62, gaps = ZP_MAX(record->shown_count - 1, 1);
    return (chart){.record = record,
                   .middle = (left + ZP_PANE_WIDTH) / 2,
                   .column_width = fmin(WIDEST_COLUMN, (ZP_PANE_WIDTH - left - 2 * margin) / gaps),
                   .level_height =
                       fmin(TALLEST_LEVEL, (BOTTOM - TOP) / ZP_MAX(record->levels - 1.0, 1))};
}

/* By counting characters, so that a lesson's steps do not depend on the fonts at hand. */
bool zp_tree_fits(const zp_lesson *lesson, double left)
{
    enum { CHARACTER_WIDTH = 11 };
    const zp_bsp_record *record = lesson->state;
    const chart tree = lay_out(record, left);
    const size_t rank_length = strlen(zp_count_text(lesson->tree->fragments.count).text) + 1;
    for (const zp_shown_node *shown = record->shown_nodes;
         shown < &record->shown_nodes[record->shown_count]; shown++) {
        const size_t length = ZP_MAX(strlen(shown->label) + shown->is_subtree, rank_length);
        if ((double)(length + 1) * CHARACTER_WIDTH > room_for(&tree, shown))
            return false;
    }
    return true;
}

void zp_draw_tree(const zp_slide *slide, double left)
{
    const zp_bsp_record *record = slide->lesson->state;
    const uint32_t count = record->shown_count;
    chart tree = lay_out(record, left);
    tree.slide = slide;
    tree.current = zp_current_node(slide);
    zp_add_key(slide, zp_side_color(slide, ZP_FRONT), "front");
    zp_add_key(slide, zp_side_color(slide, ZP_BACK), "back");
    for (const zp_shown_node *shown = &record->shown_nodes[1]; shown < &record->shown_nodes[count];
         shown++)
        if (state_of(&tree, shown) != NOT_REACHED)
            draw_branch(&tree, &record->shown_nodes[shown->parent], shown->side,
                        place_of(&tree, shown));
    draw_empty_side(&tree);
    for (uint32_t i = 0; i < count; i++)
        if (is_ranked(&tree, &record->shown_nodes[i]))
            draw_rank(&tree, &record->shown_nodes[i]);
    for (uint32_t i = 0; i < count; i++)
        draw_node(&tree, &record->shown_nodes[i]);
    if (tree.current && zp_walk_action(slide->step) == ZP_WALK_SIDE)
        mark_eye_side(&tree);
}
