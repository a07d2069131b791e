#include "present/lessons/newell/lesson.h"

#include "fast/newell_grid.h"

static const char *const code[] = {
    "sort the polygons by their farthest vertex",
    "while the list has a first polygon, P:",
    "  for each Q that is not wholly nearer than P:",
    "    if one of the five tests says yes: next Q",
    "    if Q is marked: cut one in two; start again",
    "    else: mark P, move Q ahead; start again",
    "  paint P, and take it from the list",
    NULL,
};

static const zp_part sorting = {"the idea", code, zp_draw_right_picture, zp_draw_newell_list};
static const zp_part testing = {"tests, swaps and cuts", code, zp_draw_newell_screen,
                                zp_draw_newell_list};

static const zp_action actions[] = {
    [START] = {"start", &sorting, .line = 4, .right = zp_draw_newell_tests},
    [SORT] = {"sort", &sorting, .line = 1},
    [PASS] = {"pass", &testing, .line = 4, .right = zp_draw_newell_tests},
    [FAIL] = {"fail", &testing, .line = 4, .right = zp_draw_newell_tests},
    [SWAP] = {"swap", &testing, .line = 6},
    [CUT] = {"cut", &testing, .line = 5},
    [PAINT] = {"paint", &testing, .line = 7},
    [RESULT] = {"result", &testing, .line = 2, zp_draw_finished_picture, zp_draw_newell_tests},
};

static const char *name_of(zp_lesson *lesson, const zp_newell *list, const zp_newell_piece *piece)
{
    const newell_record *record = lesson->state;
    const size_t index = (size_t)(piece - list->pieces.items);
    return zp_text_format(&lesson->texts, "%s%s",
                          zp_polygon_label(lesson, piece->outline.shape).text,
                          index < record->suffixes.count ? record->suffixes.items[index] : "");
}

static void add_entry(zp_lesson *lesson, const zp_newell *list, const zp_newell_piece *piece,
                      int test)
{
    newell_record *record = lesson->state;
    entry own = {name_of(lesson, list, piece), *piece, (zp_newell_test)test};
    own.piece.outline.first_point = (uint32_t)record->points.count;
    for (uint32_t i = 0; i < piece->outline.point_count; i++)
        ZP_RECORD(lesson, record->points,
                  zp_piece_points(&list->cutter.outlines, &piece->outline)[i]);
    ZP_RECORD(lesson, record->entries, own);
}

/* The list as the algorithm takes it: `ahead` if there is one, P, those that wait, and the rest. */
static zp_step copy_list(zp_lesson *lesson, const zp_newell *list, int action,
                         const zp_newell_piece *ahead)
{
    const newell_record *record = lesson->state;
    const zp_newell_piece *pieces = list->pieces.items;
    const size_t first = record->entries.count;
    size_t rows = ahead != NULL;
    if (ahead)
        add_entry(lesson, list, ahead, 0);
    for (uint32_t at = record->p; at != ZP_NONE && rows < LIST_ROWS; at = pieces[at].waiting)
        if (pieces[at].marked && ++rows)
            add_entry(lesson, list, &pieces[at], 0);
    for (uint32_t at = list->first; at != ZP_NONE && rows < LIST_ROWS; at = pieces[at].next)
        if (!pieces[at].marked && &pieces[at] != ahead && ++rows)
            add_entry(lesson, list, &pieces[at], 0);
    return (zp_step){action, first, record->entries.count, .shown = list->painted.count};
}

/* Whether an event gets its steps, and if so the words that they start with. */
static const char *begin_event(zp_lesson *lesson, const zp_newell *list, const zp_newell_piece *p,
                               int kind)
{
    newell_record *record = lesson->state;
    record->p = (uint32_t)(p - list->pieces.items);
    if (lesson->steps.count == 1)
        zp_lesson_add(lesson, copy_list(lesson, list, SORT, NULL),
                      "The polygons are sorted by their farthest vertex, farthest first; where two "
                      "bars overlap, that order is only a guess.");
    const size_t count = lesson->viewpoints[0].list.pieces.count;
    const bool matters =
        lesson->scene->polygons.count <= FEW_POLYGONS ||
        (kind == PAINTING && zp_ends_group(list->painted.count, count, FEW_POLYGONS));
    record->is_telling =
        !zp_lesson_failed(lesson) &&
        (!record->told[kind] || (matters && zp_steps_left(lesson, RESERVED_STEPS) >= 2));
    const bool skipped = record->has_skipped;
    record->has_skipped = !record->is_telling;
    record->told[kind] = true;
    return !record->is_telling ? NULL : skipped ? "Some steps later, polygon" : "Polygon";
}

static const char *reason_for(const zp_lesson *lesson, zp_step step)
{
    static const char *const reasons[] = {
        "one is wholly to the left of the other", "one is wholly above the other",
        "no part of P is in front of Q's plane", "no part of Q is behind P's plane",
        "although their boxes overlap on the screen, their outlines do not"};
    const newell_record *record = lesson->state;
    const entry *p = &record->entries.items[step.first], *q = &record->entries.items[step.end];
    if (q->test == ZP_NEWELL_P_BEHIND && share_plane(&p->piece, &q->piece))
        return p->piece.outline.shape == q->piece.outline.shape
                   ? "as parts of one polygon they share a plane, so neither is in front"
                   : "they lie in one plane, where the earlier in the file counts as behind";
    if (q->test == ZP_NEWELL_NO_OVERLAP &&
        zp_outlines_overlap(outline_of(lesson, step.first), outline_of(lesson, step.end),
                            ZP_NEWELL_TOLERANCE))
        return "they overlap on the screen, but only where P is behind";
    return reasons[q->test];
}

static void on_compared(void *user, const zp_newell *list, const zp_newell_piece *p,
                        const zp_newell_piece *q, int test)
{
    zp_lesson *lesson = user;
    const newell_record *record = lesson->state;
    const bool failed = test == ZP_NEWELL_ALL_FAILED;
    const char *opening = begin_event(lesson, list, p,
                                      !failed     ? test
                                      : q->marked ? CUTTING
                                                  : SWAPPING);
    if (!opening)
        return;
    const zp_step step = copy_list(lesson, list, failed ? FAIL : PASS, NULL);
    add_entry(lesson, list, q, test);
    if (zp_lesson_failed(lesson))
        return;
    const entry own = record->entries.items[step.first], other = record->entries.items[step.end];
    if (!failed) {
        zp_lesson_add(lesson, step, "%s %s (P) may be painted before %s (Q), by test %d: %s.",
                      opening, own.name, other.name, test + 1, reason_for(lesson, step));
        return;
    }
    zp_lesson_add(lesson, step,
                  "%s %s (P) fails all five tests against %s (Q), whose hatched part it hides%s.",
                  opening, own.name, other.name,
                  !q->marked ? ", so it cannot be painted yet"
                  : &list->pieces.items[p->waiting] == q
                      ? "; but Q hides a part of P too, so they pass through each other"
                      : "; but Q is marked, and waits for P by way of others: a cycle");
    if (q->marked)
        return;
    const zp_step swap = copy_list(lesson, list, SWAP, q);
    add_entry(lesson, list, p, 0);
    zp_lesson_add(lesson, swap,
                  "So polygon %s is marked as waiting, and %s moves ahead of it to be the new P.",
                  own.name, other.name);
}

static void on_cut(void *user, const zp_newell *list, const zp_newell_piece *one,
                   const zp_newell_piece *other, const zp_newell_piece *by)
{
    zp_lesson *lesson = user;
    newell_record *record = lesson->state;
    const char *whole = record->is_telling ? name_of(lesson, list, one) : NULL;
    while (record->suffixes.count < list->pieces.count && !zp_lesson_failed(lesson))
        ZP_RECORD(lesson, record->suffixes, "");
    if (zp_lesson_failed(lesson))
        return;
    const char **suffix = &record->suffixes.items[one - list->pieces.items];
    record->suffixes.items[other - list->pieces.items] =
        zp_text_format(&lesson->texts, "%.6sb", *suffix);
    *suffix = zp_text_format(&lesson->texts, "%.6sa", *suffix);
    if (!whole)
        return;
    const zp_step step = copy_list(lesson, list, CUT, NULL);
    add_entry(lesson, list, other, 0);
    add_entry(lesson, list, one, 0);
    zp_lesson_add(
        lesson, step,
        "No swap can mend that, so polygon %s is cut %s, and its parts %s and %s go back into "
        "the list.",
        whole,
        by ? zp_text_format(&lesson->texts, "along the plane of %s", name_of(lesson, list, by))
           : "in half, as no neighbour's plane meets it",
        name_of(lesson, list, one), name_of(lesson, list, other));
}

static void on_painted(void *user, const zp_newell *list, const zp_newell_piece *p)
{
    zp_lesson *lesson = user;
    const newell_record *record = lesson->state;
    const char *opening = begin_event(lesson, list, p, PAINTING);
    if (!opening)
        return;
    zp_step step = copy_list(lesson, list, PAINT, NULL);
    if (zp_lesson_failed(lesson))
        return;
    step.shown++;
    const bool is_last = step.end - step.first < 2;
    const bool is_apart = !is_last && p->waiting == ZP_NONE &&
                          record->entries.items[step.first + 1].piece.farthest > p->nearest;
    zp_lesson_add(
        lesson, step, "%s %s %s.", opening, name_of(lesson, list, p),
        is_last ? "is the last in the list, and is painted"
        : is_apart
            ? "is painted: the rest are wholly nearer, as the bars show, so they need no test"
            : "is painted, since it hides nothing that is still in the list");
}

static bool order(const zp_view *view, zp_draw_list *pieces, zp_error *error)
{
    zp_newell list = {view, .error = error};
    const bool ok = zp_newell_sort(&list) && zp_newell_resolve_by_grid(&list, pieces);
    zp_newell_free(&list);
    return ok;
}

static const char *count_tree_cuts(zp_lesson *lesson)
{
    const zp_renderer_desc desc = {zp_backend_named("bsp"), .textbook = true};
    zp_error cause;
    zp_renderer *bsp = zp_renderer_create(lesson->scene, &desc, &cause);
    if (!bsp && cause.status != ZP_ERROR_LIMIT)
        lesson->error = cause;
    const char *cuts = !bsp ? "past its budget"
                            : zp_text_format(&lesson->texts, "%s",
                                             zp_count_text(zp_renderer_stats(bsp).fragments -
                                                           lesson->scene->polygons.count)
                                                 .text);
    zp_renderer_destroy(bsp);
    return cuts;
}

static void record_newell(zp_lesson *lesson)
{
    newell_record *record = lesson->state;
    if (!zp_lesson_init_view(lesson, &lesson->viewpoints[0], zp_lesson_picture_view(lesson), NULL))
        return;
    zp_lesson_add(
        lesson, (zp_step){.action = START},
        "Newell's algorithm does not trust the sort: before it paints a polygon P, five tests, the "
        "cheapest first, try to prove that P hides no polygon Q that is still to come.");
    zp_view traced = lesson->viewpoints[0].view;
    traced.tracer =
        &(zp_tracer){lesson, .compared = on_compared, .cut = on_cut, .painted = on_painted};
    zp_newell list = {&traced, lesson->desc.renderer.fragment_budget, .error = &lesson->error};
    zp_draw_list pieces = {0};
    if (zp_newell_sort(&list) && zp_newell_resolve(&list, &pieces))
        record->tree_cuts = count_tree_cuts(lesson);
    record->stats = list.stats;
    zp_newell_free(&list);
    zp_draw_list_free(&pieces);
    zp_lesson_add(lesson, (zp_step){RESULT, .shown = ZP_EVERYTHING},
                  "Every pixel is right, after %s and %s; but if the eye moves, all of it must be "
                  "done again.",
                  zp_counted(&lesson->texts, (size_t)record->stats.swaps, "swap"),
                  zp_counted(&lesson->texts, (size_t)record->stats.cuts, "cut"));
}

static json_t *describe(const zp_lesson *lesson, const zp_step *step)
{
    const newell_record *record = lesson->state;
    const entry *entries = record->entries.items;
    if (step->action == RESULT)
        return json_pack("{sI sI}", "swaps", (json_int_t)record->stats.swaps, "cuts",
                         (json_int_t)record->stats.cuts);
    json_t *names = json_array();
    for (size_t i = step->first; i < step->end; i++)
        names = zp_json_append(names, zp_json_string(entries[i].name));
    json_t *data = json_pack("{so}", "list", names);
    if (step->action == PASS || step->action == FAIL)
        data = zp_json_set(data, "q", zp_json_string(entries[step->end].name));
    return step->action == PASS
               ? zp_json_set(data, "test", json_integer(entries[step->end].test + 1))
               : data;
}

const zp_lesson_type zp_newell_lesson = {
    .name = "newell",
    .title = "Newell's algorithm",
    .demo = "cycle",
    .backend = "newell",
    .actions = actions,
    .state_size = sizeof(newell_record),
    .order = order,
    .record = record_newell,
    .describe = describe,
};
