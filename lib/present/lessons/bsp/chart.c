/* The tree as a diagram: growing during the build, and with ranks during a walk. */
#include <string.h>

#include "core/base/context.h"
#include "present/lessons/bsp/course.h"

enum { TOP = 34, BOTTOM = ZP_HIGH - 54, WIDEST_COLUMN = 96, TALLEST_LEVEL = 96 };

typedef struct chart {
    const zp_stage *stage;
    const zp_bsp_record *record;
    const zp_seat *current; /* or NULL */
    double middle, column_width, level_height;
} chart;

static zp_vec2 place_of(const chart *tree, const zp_seat *seat)
{
    return (zp_vec2){tree->middle +
                         tree->column_width * (seat->column - (tree->record->seat_count - 1) / 2.0),
                     TOP + tree->level_height * seat->level};
}

typedef enum growth { UNBORN, WAITING, GROWN } growth;

/* A seat waits from when its parent has sorted and cut until it has its own splitter. */
static growth growth_of(const chart *tree, const zp_seat *seat)
{
    const int action = tree->stage->step->action;
    if (action >= ZP_BUILD_DONE || seat <= tree->current)
        return GROWN;
    const zp_seat *parent = &tree->record->seats[seat->parent];
    if (parent != tree->current)
        return parent < tree->current ? WAITING : UNBORN;
    const bool cuts = tree->record->divisions.items[parent->node].counts[ZP_BSP_SPANNING] > 0;
    return action == (cuts ? ZP_BUILD_CUT : ZP_BUILD_SORT) ? WAITING : UNBORN;
}

/* The names if they fit between the neighbours, and else `shorter`. */
static zp_words fitting_names(const chart *tree, zp_name_set names, double room, zp_words shorter)
{
    const zp_words all = zp_list_names(tree->record, names, false);
    const bool fits =
        names && zp_badge_area(tree->stage->cr, all.text, (zp_vec2){0, 0}).width <= room;
    return fits ? all : shorter;
}

static double room_for(const chart *tree, const zp_seat *seat)
{
    const double x = place_of(tree, seat).x;
    double room = 2 * fmin(ZP_WIDE - x, x - (2 * tree->middle - ZP_WIDE)) - 6;
    for (const zp_seat *other = tree->record->seats;
         other < &tree->record->seats[tree->record->seat_count]; other++)
        if (other != seat && other->level == seat->level)
            room = fmin(room, fabs(place_of(tree, other).x - x) - 4);
    return room;
}

static zp_words text_of(const chart *tree, const zp_seat *seat, growth stage)
{
    const zp_bsp_record *record = tree->record;
    zp_words text = {0};
    if (stage == WAITING) {
        zp_words_add(&text, "×%s", zp_count_text(zp_count_at(record, seat->node)).text);
        return fitting_names(tree, zp_names_at(record, seat->node), room_for(tree, seat), text);
    }
    zp_words_add(&text, "%s%s", seat->is_subtree ? "×" : "", seat->label.text);
    const bool only_chosen = seat == tree->current && tree->stage->step->action == ZP_BUILD_CHOOSE;
    if (!record->has_names || seat->is_subtree || only_chosen)
        return text;
    const uint32_t others = record->divisions.items[seat->node].counts[ZP_BSP_ON] - 1;
    if (others > 0)
        zp_words_add(&text, " +%u", others);
    return fitting_names(tree, record->named_divisions[seat->node].sides[ZP_BSP_ON],
                         room_for(tree, seat), text);
}

static bool is_ranked(const chart *tree, const zp_seat *seat)
{
    const zp_step *step = tree->stage->step;
    return step->action >= ZP_FIRST_WALK && zp_seat_size(tree->stage->lesson, seat) > 0 &&
           seat->walks[zp_step_eye(step)].first_rank < step->end;
}

static void draw_seat(const chart *tree, const zp_seat *seat)
{
    cairo_t *cr = tree->stage->cr;
    const growth stage = growth_of(tree, seat);
    const zp_vec2 at = place_of(tree, seat);
    if (stage == UNBORN)
        return;
    if (seat->is_subtree && stage == GROWN) {
        cairo_move_to(cr, at.x, at.y);
        cairo_rel_line_to(cr, 22, 29);
        cairo_rel_line_to(cr, -44, 0);
        zp_set_color(cr, ZP_THEME_RULE);
        cairo_fill(cr);
    }
    const zp_color fill = seat == tree->current   ? ZP_THEME_INK
                          : is_ranked(tree, seat) ? ZP_HIGHLIGHT
                                                  : 0;
    zp_draw_badge(cr, (zp_badge){text_of(tree, seat, stage).text, fill, stage == WAITING}, at);
}

static void draw_rank(const chart *tree, const zp_seat *seat)
{
    const zp_vec2 at = place_of(tree, seat);
    const uint32_t first = seat->walks[zp_step_eye(tree->stage->step)].first_rank;
    zp_words rank = {0};
    zp_words_add(&rank, "#%s%s", zp_count_text(first + 1).text,
                 zp_seat_size(tree->stage->lesson, seat) > 1 ? "…" : "");
    zp_write_on_paper(
        tree->stage->cr, rank.text, at.x, at.y + (seat->is_subtree ? 40 : 23),
        (zp_text_style){.size = ZP_SMALL_TEXT, .bold = true, .align = ZP_ALIGN_CENTER});
}

static void draw_branch(const chart *tree, const zp_seat *seat)
{
    const zp_step *step = tree->stage->step;
    const zp_seat *parent = &tree->record->seats[seat->parent];
    const bool goes_first =
        parent == tree->current && zp_walk_action(step) == ZP_WALK_SIDE &&
        parent->walks[zp_step_eye(step)].eye_in_front == (seat->side == ZP_BSP_BACK);
    if (growth_of(tree, seat) != UNBORN)
        zp_draw_segment(tree->stage->cr, place_of(tree, parent), place_of(tree, seat),
                        goes_first ? 7 : 2.5, zp_side_color(seat->side));
}

static void mark_eye_side(const chart *tree)
{
    const zp_seat *seat = tree->current;
    const bool in_front = seat->walks[zp_step_eye(tree->stage->step)].eye_in_front;
    const zp_vec2 at = place_of(tree, seat);
    const double half =
        zp_badge_area(tree->stage->cr, text_of(tree, seat, GROWN).text, at).width / 2;
    zp_draw_eye(tree->stage->cr, (zp_vec2){at.x + (in_front ? -1 : 1) * (half + 19), at.y - 3});
}

static chart lay_out(const zp_bsp_record *record, double left)
{
    const double margin = record->has_names ? 44 : 62, gaps = ZP_MAX(record->seat_count - 1, 1);
    return (chart){.record = record,
                   .middle = (left + ZP_WIDE) / 2,
                   .column_width = fmin(WIDEST_COLUMN, (ZP_WIDE - left - 2 * margin) / gaps),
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
    for (const zp_seat *seat = record->seats; seat < &record->seats[record->seat_count]; seat++) {
        const size_t length = ZP_MAX(strlen(seat->label.text) + seat->is_subtree, rank_length);
        if ((double)(length + 1) * CHARACTER_WIDTH > room_for(&tree, seat))
            return false;
    }
    return true;
}

void zp_draw_tree(const zp_stage *stage, double left)
{
    const zp_bsp_record *record = stage->lesson->state;
    const uint32_t count = record->seat_count;
    chart tree = lay_out(record, left);
    tree.stage = stage;
    tree.current = zp_current_seat(stage);
    for (uint32_t i = 1; i < count; i++)
        draw_branch(&tree, &record->seats[i]);
    for (uint32_t i = 0; i < count; i++)
        if (is_ranked(&tree, &record->seats[i]))
            draw_rank(&tree, &record->seats[i]);
    for (uint32_t i = 0; i < count; i++)
        draw_seat(&tree, &record->seats[i]);
    if (tree.current && zp_walk_action(stage->step) == ZP_WALK_SIDE)
        mark_eye_side(&tree);
}
