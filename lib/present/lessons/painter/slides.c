/* The painter's slides: the canvas, and the list with each polygon's range of depth. */
#include "present/lessons/painter/lesson.h"

enum { MAX_ROWS = 13, MAX_OUTLINES = 40, HEAD_HEIGHT = 36, TALLEST_ROW = 46 };
enum { BARS_X = 300, BARS_WIDTH = 180, KEY_X = ZP_PANE_WIDTH - 32 }; /* KEY_X is a right edge */

static const zp_legend_key wrong_key[] = {{ZP_THEME_WRONG, .label = "wrong"}, {0}};

/* The first mistake is marked one step late, so that the class can look for it. */
static bool marks_errors(const zp_slide *slide)
{
    const zp_step *step = slide->step; /* not the last */
    return zp_wrong_region_after(slide->lesson, step)->pixels > 0 &&
           step[1].action != ZP_PAINTER_MISTAKE;
}

/* In an image, since a PDF viewer would show the seams between thousands of rectangles. */
static void show_errors(const zp_slide *slide)
{
    enum { PIXELS_FOR_STRIPES = 12 }; /* in the average span; shorter ones would fall between */
    const zp_painter_record *record = slide->lesson->state;
    const zp_wrong_region *region = zp_wrong_region_after(slide->lesson, slide->step);
    const zp_slide_overlay overlay = zp_begin_overlay(slide);
    cairo_t *cr = overlay.cr;
    const zp_span *spans = &record->wrong_spans.items[region->first_span];
    for (size_t i = 0; i < region->span_count; i++)
        cairo_rectangle(cr, spans[i].x0, spans[i].y, spans[i].x1 - spans[i].x0, 1);
    zp_set_color(cr, ZP_THEME_WRONG);
    if (region->pixels > PIXELS_FOR_STRIPES * region->span_count)
        zp_hatch(cr, ZP_PANE_SIZE, ZP_THEME_WRONG);
    else
        cairo_fill(cr);
    zp_end_overlay(slide, overlay);
}

/* A few pixels are easily missed. */
static void circle_small_errors(const zp_slide *slide, zp_label_placer *placer)
{
    enum { FEW_PIXELS = 150, RADIUS = 22 };
    const zp_painter_record *record = slide->lesson->state;
    const zp_wrong_region *region = zp_wrong_region_after(slide->lesson, slide->step);
    if (region->pixels == 0 || region->pixels > FEW_PIXELS)
        return;
    const zp_span span = record->wrong_spans.items[region->first_span + region->span_count / 2];
    const zp_vec2 center = {(span.x0 + span.x1) / 2.0, span.y};
    placer->taken[placer->count++] =
        (zp_area){center.x - RADIUS, center.y - RADIUS, 2 * RADIUS, 2 * RADIUS};
    zp_trace_circle(slide->cr, center, RADIUS);
    zp_stroke_with_halo(slide->cr, 6, 3, ZP_THEME_WRONG);
}

/* The place in the sorted list of the one polygon that the step is about, or ZP_EVERYTHING. */
static size_t subject_of(const zp_slide *slide)
{
    const zp_painter_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    if (step->end - step->first != 1)
        return ZP_EVERYTHING;
    return step->action == ZP_PAINTER_KEY
               ? slide->lesson->viewpoints[0].places[record->file_order.items[step->first]]
               : step->first;
}

/* Clear of the polygons up to `end_cover` that are painted over it. */
static void label_polygon(zp_label_placer *placer, size_t place, size_t end_cover, bool needed)
{
    zp_number_piece(placer, place, 0, place < end_cover ? place + 1 : 0, end_cover, needed);
}

static void mark_polygons(const zp_slide *slide)
{
    const zp_painter_record *record = slide->lesson->state;
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const size_t count = record->sorted.count, shown = slide->step->shown,
                 subject = subject_of(slide);
    const bool few = count <= MAX_OUTLINES, is_mistake = slide->step->action == ZP_PAINTER_MISTAKE;
    zp_label_placer placer = {slide->cr, &from->list, .count = 0};

    for (size_t i = shown; few && i < count; i++) {
        zp_trace_piece(slide->cr, &from->list, i);
        zp_stroke(slide->cr, 1, zp_with_alpha(from->view.desc.edge_color, 0.45), shown > 0);
    }
    const size_t overpainted = is_mistake ? from->places[record->overpainted] : ZP_EVERYTHING;
    if (is_mistake && few)
        zp_outline_piece(slide->cr, &from->list, overpainted);
    if (subject != ZP_EVERYTHING && (few || !is_mistake))
        zp_outline_piece(slide->cr, &from->list, subject);
    if (is_mistake)
        circle_small_errors(slide, &placer);

    if (subject != ZP_EVERYTHING) /* off the wrong pixels, if it can be */
        zp_number_piece(&placer, subject, ZP_THEME_INK, is_mistake ? overpainted : 0,
                        is_mistake ? overpainted + 1 : 0, true);
    if (is_mistake)
        label_polygon(&placer, overpainted, few ? shown : overpainted + 1, true);
    for (size_t i = shown > 0 ? shown : count; few && i-- > 0;)
        if (i != subject && i != overpainted)
            label_polygon(&placer, i, shown > 0 ? shown : count, shown == 0 && count <= MAX_ROWS);
}

/* Before any paint, a faint copy of the scene shows what the numbers belong to. */
static void draw_canvas(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const size_t shown = slide->step->shown;
    zp_enter_pane(slide, ZP_LEFT, shown ? "The canvas" : "The polygons",
                  marks_errors(slide) ? wrong_key : NULL);
    if (shown) {
        zp_show_picture(slide, from, shown);
    } else {
        zp_show_true_picture(slide);
        zp_fade_picture(slide, 0.5);
    }
    if (marks_errors(slide))
        show_errors(slide);
    mark_polygons(slide);
}

/* The rows of the list that are on the slide. */
typedef struct table {
    const zp_index_array *order;
    size_t places[MAX_ROWS], count;
    double nearest, farthest, row_height, label_width;
} table;

/* Of a long list: the neighbours of the one polygon that matters, or else an even sample. */
static void choose_rows(const zp_slide *slide, table *rows)
{
    const zp_painter_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    const size_t total = rows->order->count;
    const size_t start = step->first - ZP_MIN(step->first, MAX_ROWS / 2);
    rows->count = ZP_MIN(total, MAX_ROWS);
    for (size_t i = 0; i < rows->count; i++)
        rows->places[i] = step->end - step->first == 1 || total == rows->count
                              ? ZP_MIN(start, total - rows->count) + i
                              : i * (total - 1) / (MAX_ROWS - 1);
    if (step->action == ZP_PAINTER_MISTAKE)
        rows->places[0] =
            ZP_MIN(rows->places[0], slide->lesson->viewpoints[0].places[record->overpainted]);
}

static table lay_out_table(const zp_slide *slide)
{
    const zp_painter_record *record = slide->lesson->state;
    const zp_view *view = &slide->lesson->viewpoints[0].view;
    table rows = {slide->step->action > ZP_PAINTER_KEY ? &record->sorted : &record->file_order,
                  .nearest = INFINITY, .farthest = -INFINITY};
    choose_rows(slide, &rows);
    for (size_t i = 0; i < rows.count; i++) {
        const uint32_t polygon = rows.order->items[rows.places[i]];
        rows.label_width =
            fmax(rows.label_width,
                 zp_label_box(slide->cr, zp_polygon_number(polygon).text, (zp_vec2){0, 0}).width);
        rows.nearest = fmin(rows.nearest, zp_view_sort_key(view, polygon, ZP_SORT_NEAREST));
        rows.farthest = fmax(rows.farthest, zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST));
    }
    rows.row_height =
        floor(fmin(TALLEST_ROW, (ZP_PANE_HEIGHT - HEAD_HEIGHT) / fmax((double)rows.count, 1)));
    return rows;
}

static double bar_x(const table *rows, double depth)
{
    const double range = rows->farthest - rows->nearest;
    return BARS_X + BARS_WIDTH * (range > 0 ? (depth - rows->nearest) / range : 0.5);
}

static void draw_depths(const zp_slide *slide, const table *rows, uint32_t polygon, double y,
                        bool has_key)
{
    const zp_view *view = &slide->lesson->viewpoints[0].view;
    const double key = ((const zp_painter_record *)slide->lesson->state)->keys[polygon];
    const double left = bar_x(rows, zp_view_sort_key(view, polygon, ZP_SORT_NEAREST));
    const double right = bar_x(rows, zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST));
    const zp_area bar = {left - 1, y - 8, right - left + 2, 16};
    zp_fill_area(slide->cr, bar, zp_polygon_swatch(view, polygon));
    zp_draw_frame(slide->cr, bar, 1, ZP_THEME_MUTED);
    if (!has_key || view->desc.sort_key == ZP_SORT_NONE)
        return;
    zp_draw_dot(slide->cr, (zp_vec2){bar_x(rows, key), y}, 6, ZP_THEME_PAPER);
    zp_draw_dot(slide->cr, (zp_vec2){bar_x(rows, key), y}, 4.5, ZP_THEME_INK);
    zp_write(slide->cr, zp_depth_text(view, key).text, KEY_X, y,
             (zp_text_style){.size = 17, .align = ZP_ALIGN_RIGHT});
}

static void draw_row(const zp_slide *slide, const table *rows, size_t row)
{
    cairo_t *cr = slide->cr;
    const zp_painter_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    const size_t place = rows->places[row];
    const uint32_t polygon = rows->order->items[place];
    const double top = HEAD_HEIGHT + (double)row * rows->row_height, y = top + rows->row_height / 2;
    const bool current = place >= step->first && place < step->end;
    const zp_area band = {0, top, ZP_PANE_WIDTH, rows->row_height};
    if (step->action == ZP_PAINTER_MISTAKE && (current || polygon == record->overpainted))
        zp_fill_area(cr, band, zp_with_alpha(ZP_THEME_WRONG, 0.22));
    else if (current)
        zp_fill_area(cr, band, ZP_HIGHLIGHT);

    const zp_number_text number = zp_polygon_number(polygon);
    const double name_x = 20 + rows->label_width;
    zp_draw_label(cr, (zp_boxed_label){number.text, current ? ZP_THEME_INK : 0, false},
                  (zp_vec2){10 + rows->label_width / 2, y});
    const zp_scene *scene = slide->lesson->scene;
    zp_draw_text(cr, zp_scene_get_object(scene, zp_scene_object_of(scene, polygon)).name, name_x,
                 y - 11, BARS_X - 14 - name_x, &(zp_text_style){.size = 17});
    draw_depths(slide, rows, polygon, y, step->action > ZP_PAINTER_KEY || place < step->end);
    if (place < step->shown)
        zp_write(cr, "✓", ZP_PANE_WIDTH - 23, y,
                 (zp_text_style){.size = 18, .color = ZP_THEME_MUTED});
}

static void draw_list(const zp_slide *slide)
{
    const table rows = lay_out_table(slide);
    const char *heading = zp_text_format(slide->texts, "The list, %s",
                                         slide->step->action > ZP_PAINTER_KEY ? "in painting order"
                                                                              : "in file order");
    if (rows.count < rows.order->count)
        zp_text_append(slide->texts, &heading, " (%zu rows of %s)", rows.count,
                       zp_count_text(rows.order->count).text);
    zp_enter_pane(slide, ZP_RIGHT, heading, NULL);

    zp_text_style style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};
    zp_fill_area(slide->cr, (zp_area){0, 0, ZP_PANE_WIDTH, HEAD_HEIGHT}, ZP_THEME_SHADE);
    zp_write(slide->cr, "polygon", 10, HEAD_HEIGHT / 2.0, style);
    style.align = ZP_ALIGN_CENTER;
    zp_write(slide->cr, "near  ←  depth  →  far", BARS_X + BARS_WIDTH / 2.0, HEAD_HEIGHT / 2.0,
             style);
    style.align = ZP_ALIGN_RIGHT;
    zp_write(slide->cr, "● key", KEY_X, HEAD_HEIGHT / 2.0, style);
    for (size_t row = 0; row < rows.count; row++)
        draw_row(slide, &rows, row);
}

void zp_draw_painter_step(const zp_slide *slide)
{
    if (slide->step->action != ZP_PAINTER_RESULT) {
        draw_list(slide);
        draw_canvas(slide);
        return;
    }
    zp_enter_pane(slide, ZP_LEFT, "The painter's picture", NULL);
    zp_show_picture(slide, &slide->lesson->viewpoints[0], ZP_EVERYTHING);
    zp_enter_pane(slide, ZP_RIGHT, "The right picture, from a z-buffer", NULL);
    zp_show_true_picture(slide);
}
