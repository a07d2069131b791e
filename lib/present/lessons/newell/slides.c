/* The panes of the lesson on Newell's algorithm. */
#include <string.h>

#include "present/lessons/newell/lesson.h"

static const char *const tests[] = {
    "1. Are they apart in x?", "2. Are they apart in y?", "3. Is P wholly behind Q's plane?",
    "4. Is Q wholly in front of P's plane?", "5. Is P behind wherever they overlap?"};

static const entry *entry_at(const zp_slide *slide, size_t index)
{
    return &((const newell_record *)slide->lesson->state)->entries.items[index];
}

static zp_color color_of(const zp_slide *slide, size_t index)
{
    return zp_polygon_swatch(&slide->lesson->viewpoints[0].view,
                             entry_at(slide, index)->piece.outline.shape);
}

/* Appends an entry's outline, as `zoom` enlarges it. */
static void add_outline(const zp_slide *slide, size_t index, const cairo_matrix_t *zoom,
                        zp_draw_list *list)
{
    const zp_convex_outline outline = outline_of(slide->lesson, index);
    const size_t first = list->points.count;
    zp_draw_list_add_outline(list, 0, outline.points, outline.count, slide->error);
    for (size_t i = first; i < list->points.count; i++)
        cairo_matrix_transform_point(zoom, &list->points.items[i].x, &list->points.items[i].y);
}

/* The picture so far, with the outlines of what is to come; or a close-up of a pair too small for
 * it. */
static cairo_matrix_t draw_background(const zp_slide *slide, const size_t both[2], size_t count)
{
    const zp_step *step = slide->step;
    zp_extent box = entry_at(slide, both[0])->piece.extent;
    zp_extent_include(&box, entry_at(slide, both[count - 1])->piece.extent.low);
    zp_extent_include(&box, entry_at(slide, both[count - 1])->piece.extent.high);
    const zp_vec2 size = zp_sub_2d(box.high, box.low), middle = zp_between(box.low, box.high, 0.5);
    const double scale = 0.8 * fmin(ZP_PANE_WIDTH / size.x, ZP_PANE_HEIGHT / size.y);
    if (count == 2 && scale > 3 && isfinite(scale)) {
        zp_set_heading(slide, "Close up, %s times", zp_count_text((size_t)scale).text);
        return (cairo_matrix_t){scale,
                                0,
                                0,
                                scale,
                                ZP_PANE_WIDTH / 2.0 - scale * middle.x,
                                ZP_PANE_HEIGHT / 2.0 - scale * middle.y};
    }
    zp_set_heading(slide, "The picture so far");
    zp_show_picture(slide, &slide->lesson->viewpoints[0], step->shown);
    for (size_t i = step->first; zp_is_small_lesson(slide->lesson) && i < step->end; i++)
        zp_trace_polygon(slide->cr, outline_of(slide->lesson, i).points,
                         outline_of(slide->lesson, i).count);
    zp_stroke(slide->cr, 1, zp_with_alpha(zp_lesson_view(slide->lesson)->edge_color, 0.45), true);
    return (cairo_matrix_t){1, 0, 0, 1, 0, 0};
}

/* Where P and Q overlap, and P leads. */
static void hatch_hidden_part(const zp_slide *slide, const zp_draw_list *pair,
                              const cairo_matrix_t *zoom)
{
    zp_half_plane lead = zp_newell_lead(&entry_at(slide, slide->step->first)->piece,
                                        &entry_at(slide, slide->step->end)->piece);
    lead.c = lead.c * zoom->xx - lead.a * zoom->x0 - lead.b * zoom->y0;
    const zp_vec2 pane[] = {{0, 0}, {ZP_PANE_WIDTH, 0}, ZP_PANE_SIZE, {0, ZP_PANE_HEIGHT}};
    zp_vec2 part[2 * ZP_COUNT_OF(pane)];
    cairo_save(slide->cr);
    for (size_t i = 0; i < pair->pieces.count; i++) {
        zp_trace_piece(slide->cr, pair, i);
        cairo_clip(slide->cr);
    }
    zp_trace_polygon(slide->cr, part, zp_clip_to_half_plane(pane, ZP_COUNT_OF(pane), lead, part));
    zp_hatch(slide->cr, ZP_PANE_SIZE, zp_verdict_color(slide, false));
    cairo_restore(slide->cr);
    zp_add_key(slide, zp_verdict_color(slide, false), "P hides Q here");
}

/* The step's own pieces are outlined, and pale while they are still to be painted. */
void zp_draw_newell_screen(const zp_slide *slide)
{
    const int action = slide->step->action;
    const size_t both[] = {action == CUT ? slide->step->end + 1 : slide->step->first,
                           slide->step->end};
    const size_t count = action == PAINT ? 1 : 2;
    const cairo_matrix_t zoom = draw_background(slide, both, count);
    zp_draw_list pair = {0};
    for (size_t i = 0; i < count; i++)
        add_outline(slide, both[i], &zoom, &pair);
    for (size_t i = 0; i < 2 && pair.pieces.count == 2; i++) {
        const zp_piece *own = &pair.pieces.items[i];
        const zp_extent box = zp_extent_of(zp_piece_points(&pair, own), own->point_count);
        zp_trace_piece(slide->cr, &pair, i);
        zp_set_color(slide->cr, zp_with_alpha(color_of(slide, both[i]), 0.4));
        cairo_fill(slide->cr);
        if (action == PASS && entry_at(slide, both[1])->test <= ZP_NEWELL_APART_IN_Y)
            cairo_rectangle(slide->cr, box.low.x, box.low.y, box.high.x - box.low.x,
                            box.high.y - box.low.y);
        zp_stroke(slide->cr, 1.5, ZP_THEME_INK, true);
    }
    if (action == FAIL)
        hatch_hidden_part(slide, &pair, &zoom);
    for (size_t i = 0; i < pair.pieces.count; i++)
        zp_outline_piece(slide->cr, &pair, i);
    zp_label_placer placer = {slide, &pair, .count = 0};
    for (size_t i = 0; i < count && pair.pieces.count == count; i++) {
        const char *role = action == CUT ? "" : i == 0 ? "P = " : action == SWAP ? "" : "Q = ";
        const char *name =
            zp_text_format(slide->texts, "%s%s", role, entry_at(slide, both[i])->name);
        zp_label_piece(&placer, i, (zp_boxed_label){name, i ? 0 : ZP_THEME_INK, false}, 0, count,
                       true);
        zp_say(slide, "%s is outlined.", name);
    }
    zp_draw_list_free(&pair);
}

static bool is_subject(const zp_slide *slide, size_t index)
{
    const zp_step *step = slide->step;
    const char *name = entry_at(slide, index)->name;
    if (step->action != CUT)
        return index == step->first && step->action != SORT;
    return strcmp(name, entry_at(slide, step->end)->name) == 0 ||
           strcmp(name, entry_at(slide, step->end + 1)->name) == 0;
}

void zp_draw_newell_list(const zp_slide *slide)
{
    static const zp_column columns[] = {{"polygon", 10, 210, ZP_ALIGN_LEFT},
                                        {"mark", 225, 70, ZP_ALIGN_LEFT},
                                        {"depths, from near to far", 305, 260, ZP_ALIGN_CENTER},
                                        {0}};
    const zp_step *step = slide->step;
    const zp_view *view = &slide->lesson->viewpoints[0].view;
    zp_plot plot = {slide, {305, 0, 260, 1}, {INFINITY, 0}, .to = {-INFINITY, 1}};
    /* With few polygons, the scale stays that of the first list. */
    const zp_step *scaled = slide->lesson->scene->polygons.count <= LIST_ROWS
                                ? &slide->lesson->steps.items[SORT]
                                : step;
    for (size_t i = scaled->first; i < scaled->end; i++) {
        const zp_newell_piece *own = &entry_at(slide, i)->piece;
        plot.from.x = fmin(plot.from.x, zp_view_eye_depth(view, own->nearest));
        plot.to.x =
            fmax(plot.to.x, fmin(zp_view_eye_depth(view, own->farthest), view->farthest_depth));
    }
    zp_set_heading(slide, step->end - step->first < LIST_ROWS ? "The list" : "The top of the list");
    zp_table table = zp_begin_table(slide, columns, 0, step->end - step->first);
    for (size_t i = step->first; i < step->end; i++) {
        const zp_newell_piece *own = &entry_at(slide, i)->piece;
        const zp_half_plane nearness = {own->plane.a, own->plane.b, own->plane.c};
        const zp_interval range = zp_range_over(outline_of(slide->lesson, i), nearness);
        const double near = fmax(zp_view_eye_depth(view, own->nearest), plot.from.x);
        const double far = ZP_CLAMP(zp_view_eye_depth(view, range.start), near, plot.to.x);
        const zp_row row = {entry_at(slide, i)->name,
                            {zp_polygon_object(slide->lesson, own->outline.shape),
                             own->marked && i > step->first ? "waits" : NULL},
                            is_subject(slide, i),
                            .aside = zp_text_format(slide->texts, "depths %s to %s",
                                                    zp_depth_text(view, near).text,
                                                    zp_depth_text(view, far).text)};
        zp_draw_range(&plot, near, far, zp_add_row(&table, &row), color_of(slide, i));
    }
}

/* Along the line where they cross, both planes are edge-on. Across it, P's lead over Q grows
 * evenly, so the lead places a vertex both ways. Parallel planes have no such line, and any way
 * will do. */
static void draw_planes(const zp_slide *slide, const size_t both[2])
{
    const zp_newell_piece *p = &entry_at(slide, both[0])->piece,
                          *q = &entry_at(slide, both[1])->piece;
    const zp_half_plane lead = zp_newell_lead(p, q), along_x = {1, 0, 0};
    const zp_convex_outline outlines[] = {outline_of(slide->lesson, both[0]),
                                          outline_of(slide->lesson, both[1])};
    const zp_interval leads[] = {zp_range_over(outlines[0], lead),
                                 zp_range_over(outlines[1], lead)};
    const double low = fmin(leads[0].start, leads[1].start),
                 high = fmax(leads[0].end, leads[1].end);
    const double reach = fmax(high, -low) * (share_plane(p, q) ? 30 : 1);
    const zp_half_plane across = high - low > 1e-6 * reach ? lead : along_x;
    const zp_interval places[] = {zp_range_over(outlines[0], across),
                                  zp_range_over(outlines[1], across)};
    const zp_plot plot = {slide,
                          lead.a < 0 ? (zp_area){512, 30, -422, 124}
                                     : (zp_area){90, 30, 422, 124} /* as on the screen */,
                          {fmin(places[0].start, places[1].start), reach},
                          .to = {fmax(places[0].end, places[1].end), -reach}};
    for (int i = 0, sign = 1; i < 2; i++, sign = -1) {
        const zp_vec2 left = zp_plot_point(&plot, plot.from.x, sign * low);
        const zp_vec2 right = zp_plot_point(&plot, plot.to.x, sign * high);
        const zp_vec2 from = zp_plot_point(&plot, places[i].start, sign * leads[i].start);
        const zp_vec2 to = zp_plot_point(&plot, places[i].end, sign * leads[i].end);
        zp_stroke_line(slide->cr, zp_between(left, right, -0.12), zp_between(left, right, 1.12),
                       1.2, 5, ZP_THEME_MUTED);
        zp_draw_edge_on(slide->cr, from, to, color_of(slide, both[i]));
        const zp_vec2 spot = zp_between(from, to, i ? 0.85 : 0.15);
        const double away = zp_plot_point(&plot, 0, 0).y < spot.y ? 19 : -19;
        zp_draw_label(slide->cr, (zp_boxed_label){i ? "Q" : "P", i ? 0 : ZP_THEME_INK, false},
                      (zp_vec2){spot.x, spot.y + away});
    }
    zp_draw_arrow(slide->cr, (zp_vec2){300, 228}, (zp_vec2){300, 192}, ZP_THEME_INK);
    zp_write(slide->cr, "the eye looks this way", 314, 212, (zp_text_style){.size = ZP_SMALL_TEXT});
}

/* For a pair, how far the tests went; at the end, how many pairs each has settled. */
void zp_draw_newell_tests(const zp_slide *slide)
{
    static const zp_column columns[] = {
        {"test", 10, 340, ZP_ALIGN_LEFT}, {"answer", 350, 200, ZP_ALIGN_RIGHT}, {0}};
    const newell_record *record = slide->lesson->state;
    const bool of_pair = slide->step->action == PASS || slide->step->action == FAIL;
    const bool at_end = slide->step->action == RESULT;
    const size_t passed = of_pair ? entry_at(slide, slide->step->end)->test : 0;
    zp_set_heading(slide, of_pair  ? "Their planes edge-on, and the tests"
                          : at_end ? "What it took"
                                   : "P may be painted before Q if one says yes");
    if (of_pair)
        draw_planes(slide, (size_t[]){slide->step->first, slide->step->end});
    zp_table table = zp_begin_table(slide, columns, of_pair ? TESTS_TOP : 0, at_end ? 8 : 5);
    for (size_t i = 0; i < ZP_NEWELL_ALL_FAILED; i++) {
        zp_row row = {NULL, {tests[i]}, .is_current = of_pair && i == passed};
        if (at_end)
            row.cells[1] = zp_text_format(
                slide->texts, "yes to %s",
                zp_counted(slide->texts, (size_t)record->stats.settled_by[i], "pair"));
        if (of_pair) {
            row.cells[1] = i < passed ? "no" : i == passed ? "yes" : "not needed";
            row.mark = i < passed ? ZP_FAILS : i == passed ? ZP_PASSES : ZP_NO_MARK;
        }
        zp_add_row(&table, &row);
    }
    if (!at_end)
        return;
    zp_add_row(&table,
               &(zp_row){.cells = {"swaps", zp_count_text((size_t)record->stats.swaps).text}});
    zp_add_row(&table, &(zp_row){.cells = {"cuts, for this eye",
                                           zp_count_text((size_t)record->stats.cuts).text}});
    zp_add_row(&table, &(zp_row){.cells = {"a BSP tree's cuts, for every eye", record->tree_cuts}});
}
