/* A typed tree is followed node by node, with whichever splitters it chooses. A typed order is
 * right if nothing in it is painted over a nearer wall. */
#include "present/exercise/bsp/bsp.h"

typedef struct tree_check {
    const zp_plan *plan;
    const char *at;
    zp_answer_verdict *verdict;
    /* Every piece that the tree has in any cell, so also those that are cut again. */
    zp_wall_piece pieces[2 * ZP_MAX_WALL_PIECES];
    size_t piece_count;
    bool other_splitters;
} tree_check;

/* Where a subtree hangs. */
typedef struct branch {
    const zp_partition *parent; /* NULL at the root */
    bool front;
} branch;

static size_t find_piece(const zp_wall_piece *pieces, size_t count, zp_word name)
{
    size_t i = 0;
    while (i < count && !zp_word_is(name, pieces[i].name))
        i++;
    return i;
}

static bool has_piece(const zp_piece_list *list, zp_word name)
{
    return find_piece(list->items, list->count, name) < list->count;
}

static void note_pieces(tree_check *check, const zp_piece_list *cell)
{
    for (size_t i = 0; i < cell->count; i++) {
        const zp_word own = {cell->items[i].name, strlen(cell->items[i].name)};
        if (find_piece(check->pieces, check->piece_count, own) == check->piece_count)
            check->pieces[check->piece_count++] = cell->items[i];
    }
}

/* The wall that a name is, or is a piece of; or the number of walls. */
static size_t wall_named(const zp_plan *plan, zp_word name)
{
    for (;; name.length--) {
        for (size_t i = 0; i < plan->count; i++)
            if (zp_word_is(name, plan->walls[i].name))
                return i;
        if (name.length <= 1 || !strchr("fbFB", name.text[name.length - 1]))
            return plan->count;
    }
}

static const char *side_text(bool front)
{
    return front ? "in front of" : "behind";
}

static bool explain_stranger(const tree_check *check, const zp_piece_list *cell, branch from,
                             zp_word name)
{
    const size_t wall = wall_named(check->plan, name);
    if (wall == check->plan->count)
        return ZP_MISTAKE(check->verdict, "In the tree, there is no wall '%.*s'.", ZP_QUOTE(name));
    const char *splitter = from.parent ? from.parent->on.items[0].name : "";
    if (from.parent && has_piece(from.front ? &from.parent->back : &from.parent->front, name))
        return ZP_MISTAKE(check->verdict, "In the tree, %.*s is %s %s, but you put it %s it.",
                          ZP_QUOTE(name), side_text(!from.front), splitter, side_text(from.front));
    for (size_t i = 0; i < cell->count; i++) {
        const char *here = cell->items[i].name;
        if (cell->items[i].wall != wall)
            continue;
        if (strlen(here) < name.length)
            return ZP_MISTAKE(check->verdict,
                              "In the tree, you have %.*s, but no splitter above it cuts %s.",
                              ZP_QUOTE(name), here);
        return ZP_MISTAKE(
            check->verdict, "In the tree, wall %s is cut, and its piece %s %s is %s, not %.*s.",
            check->plan->walls[wall].name, side_text(from.front), splitter, here, ZP_QUOTE(name));
    }
    if (from.parent && has_piece(&from.parent->on, name))
        return ZP_MISTAKE(check->verdict,
                          "In the tree, %.*s lies on the line of %s, and belongs in its node.",
                          ZP_QUOTE(name), splitter);
    return ZP_MISTAKE(
        check->verdict,
        "In the tree, %.*s does not belong %s %s: no piece of it is in that part of the plan.",
        ZP_QUOTE(name), side_text(from.front), splitter);
}

static bool malformed(const tree_check *check)
{
    const zp_word rest = zp_rest_of_line(check->at);
    return ZP_MISTAKE(check->verdict,
                      "The tree cannot be read at %s%.*s%s. Write each node as Name(front, back), "
                      "with - for an empty side.",
                      rest.length ? "'" : "its end", ZP_QUOTE(rest), rest.length ? "'" : "");
}

/* The "+C+D" after a splitter. */
static bool check_node(tree_check *check, const zp_piece_list *on)
{
    bool named[ZP_MAX_WALLS] = {true};
    while (zp_answer_has(&check->at, "+")) {
        const zp_word name = zp_answer_name(&check->at);
        const size_t index = find_piece(on->items, on->count, name);
        if (index == on->count)
            return ZP_MISTAKE(check->verdict, "In the tree, '%.*s' does not lie on the line of %s.",
                              ZP_QUOTE(name), on->items[0].name);
        named[index] = true;
    }
    for (size_t i = 0; i < on->count; i++)
        if (!named[i])
            return ZP_MISTAKE(check->verdict,
                              "In the tree, %s lies on the line of %s, so write the node as %s+%s.",
                              on->items[i].name, on->items[0].name, on->items[0].name,
                              on->items[i].name);
    return true;
}

static bool check_empty(const tree_check *check, const zp_piece_list *cell, branch from)
{
    return cell->count == 0 ||
           (from.parent ? ZP_MISTAKE(check->verdict,
                                     "In the tree, you have nothing %s %s, but %s is there.",
                                     side_text(from.front), from.parent->on.items[0].name,
                                     cell->items[0].name)
                        : malformed(check));
}

static bool check_subtree(tree_check *check, const zp_piece_list *cell, branch from)
{
    const zp_word name = zp_answer_name(&check->at);
    const size_t splitter = find_piece(cell->items, cell->count, name);
    if (splitter == cell->count) {
        if (name.length > 0 && !zp_word_among(name, "_ nil null none empty"))
            return explain_stranger(check, cell, from, name);
        zp_answer_has(&check->at, "-.");
        return check_empty(check, cell, from);
    }
    check->other_splitters |= splitter > 0;
    note_pieces(check, cell);

    zp_partition parts;
    zp_partition_cell(check->plan, cell, splitter, &parts);
    const branch front = {&parts, true}, back = {&parts, false};
    if (!check_node(check, &parts.on))
        return false;
    if (!zp_answer_has(&check->at, "(["))
        return check_empty(check, &parts.front, front) && check_empty(check, &parts.back, back);
    return check_subtree(check, &parts.front, front) &&
           (zp_answer_has(&check->at, ",;|") || malformed(check)) &&
           check_subtree(check, &parts.back, back) &&
           (zp_answer_has(&check->at, ")]") || malformed(check));
}

static bool check_tree(tree_check *check, const zp_piece_list *walls, const char *text)
{
    check->at = text;
    if (!check_subtree(check, walls, (branch){NULL, true}))
        return false;
    const char *rest = check->at;
    return !zp_answer_continues(&rest, false) || malformed(check);
}

/* ---- The order ---- */

static bool starts_with(const zp_wall_piece *piece, const zp_wall_piece *whole)
{
    return piece->wall == whole->wall &&
           strncmp(piece->name, whole->name, strlen(whole->name)) == 0;
}

static bool check_next(const tree_check *check, const zp_wall_piece *const *listed, size_t count,
                       const zp_wall_piece *next)
{
    for (size_t i = 0; i < count; i++) {
        if (starts_with(next, listed[i]) || starts_with(listed[i], next))
            return ZP_MISTAKE(check->verdict, "In the order, %s comes again as %s.",
                              listed[i]->name, next->name);
        if (zp_piece_hides(check->plan, listed[i], next))
            return ZP_MISTAKE(check->verdict,
                              "In the order, %s comes after %s, but from the eye %s hides "
                              "some of it. The farther must come first.",
                              next->name, listed[i]->name, listed[i]->name);
    }
    return true;
}

/* It is listed itself, or as part of a larger piece, or it is cut and so others stand for it. */
static bool is_accounted_for(const tree_check *check, const zp_wall_piece *const *listed,
                             size_t count, const zp_wall_piece *piece)
{
    for (size_t i = 0; i < count; i++)
        if (starts_with(piece, listed[i]))
            return true;
    for (size_t i = 0; i < check->piece_count; i++)
        if (&check->pieces[i] != piece && starts_with(&check->pieces[i], piece))
            return true;
    return false;
}

static bool check_order(const tree_check *check, const char *at)
{
    const zp_wall_piece *listed[ZP_MAX_WALL_PIECES];
    size_t count = 0;
    while (zp_answer_continues(&at, false)) {
        const zp_word name = zp_answer_name(&at);
        const size_t index = find_piece(check->pieces, check->piece_count, name);
        if (index == check->piece_count)
            return ZP_MISTAKE(check->verdict,
                              "In the order, '%.*s' is not a wall or a piece of the tree.",
                              ZP_QUOTE(name));
        if (!check_next(check, listed, count, &check->pieces[index]))
            return false;
        listed[count++] = &check->pieces[index];
    }
    for (size_t i = 0; i < check->piece_count; i++)
        if (!is_accounted_for(check, listed, count, &check->pieces[i]))
            return ZP_MISTAKE(check->verdict, "In the order, %s is missing.",
                              check->pieces[i].name);
    return true;
}

/* With no tree typed, the order is of the key's pieces. */
static void take_pieces_of_key(tree_check *check, const zp_piece_list *cell)
{
    if (cell->count == 0)
        return;
    note_pieces(check, cell);
    zp_partition parts;
    zp_partition_cell(check->plan, cell, 0, &parts);
    take_pieces_of_key(check, &parts.front);
    take_pieces_of_key(check, &parts.back);
}

bool zp_check_bsp(const zp_exercise *exercise, const char *const *parts, zp_answer_verdict *verdict)
{
    tree_check check = {.plan = &exercise->bsp.plan, .verdict = verdict};
    const zp_piece_list walls = zp_whole_walls(check.plan);
    if (!parts[ZP_TREE_QUESTION])
        take_pieces_of_key(&check, &walls);
    else if (!check_tree(&check, &walls, parts[ZP_TREE_QUESTION]))
        return false;
    if (parts[ZP_WALL_ORDER_QUESTION] && !check_order(&check, parts[ZP_WALL_ORDER_QUESTION]))
        return false;
    if (check.other_splitters)
        zp_set_verdict_message(
            verdict,
            " The tree is valid, though it does not take the splitters in the order given.");
    return true;
}
