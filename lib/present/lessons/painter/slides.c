/* The painter's slides: the canvas, and the list with each polygon's range of depth. */
#include "present/lessons/painter/lesson.h"

enum { MAX_ROWS = 13 };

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

static bool is_overpainted(const zp_slide *slide, uint32_t polygon)
{
    const zp_painter_record *record = slide->lesson->state;
    for (size_t i = 0; slide->step->action == ZP_PAINTER_MISTAKE && i < record->overpainted.count;
         i++)
        if (record->overpainted.polygons[i] == polygon)
            return true;
    return false;
}

static void mark_polygons(zp_label_placer *placer)
{
    const zp_slide *slide = placer->slide;
    const zp_painter_record *record = slide->lesson->state;
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const size_t count = record->sorted.count, shown = slide->step->shown,
                 subject = subject_of(slide);
    const bool few = count <= ZP_FEW_PIECES, is_mistake = slide->step->action == ZP_PAINTER_MISTAKE;
    const size_t overpainted = is_mistake ? from->places[record->overpainted.most] : ZP_EVERYTHING;
    for (size_t i = 0; is_mistake && few && i < shown; i++)
        if (i == subject || is_overpainted(slide, record->sorted.items[i]))
            zp_outline_piece(slide->cr, &from->list, i);
    if (is_mistake) { /* off the wrong pixels, if they can be */
        zp_number_piece(placer, subject, ZP_THEME_INK, overpainted, overpainted + 1, true);
        label_polygon(placer, overpainted, few ? shown : overpainted + 1, true);
    } else if (subject != ZP_EVERYTHING) {
        zp_mark_subject(placer, subject);
    }
    for (size_t i = shown > 0 ? shown : count; few && i-- > 0;) {
        if (i == subject || i == overpainted)
            continue;
        if (shown > 0)
            label_polygon(placer, i, shown, is_overpainted(slide, record->sorted.items[i]));
        else /* the picture is the right one, in which any other may cover it */
            zp_number_piece(placer, i, 0, 0, count, count <= MAX_ROWS);
    }
}

void zp_draw_painters_goal(const zp_slide *slide)
{
    zp_draw_right_picture(slide);
    mark_polygons(&(zp_label_placer){slide, &slide->lesson->viewpoints[0].list, .count = 0});
}

/* Before any paint, a faint copy of the scene shows what the numbers belong to. */
void zp_draw_painters_canvas(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    const size_t shown = slide->step->shown;
    zp_label_placer placer = {slide, &from->list, .count = 0};
    zp_set_heading(slide, shown ? "The canvas" : "The polygons");
    if (shown) {
        zp_show_picture(slide, from, shown);
    } else {
        zp_show_true_picture(slide, from);
        zp_fade_picture(slide, 0.5);
    }
    if (slide->step->action != ZP_PAINTER_PAINT_WRONGLY)
        zp_mark_wrong_region(&placer, zp_wrong_region_after(slide->lesson, slide->step));
    zp_outline_rest(slide, from, shown, shown > 0);
    mark_polygons(&placer);
}

/* Of a long list: the neighbours of the one polygon that matters, or else an even sample. */
static size_t choose_rows(const zp_slide *slide, size_t total, size_t places[MAX_ROWS])
{
    const zp_painter_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    const zp_range around = zp_rows_around(0, total, step->first);
    const size_t count = ZP_MIN(total, MAX_ROWS);
    for (size_t i = 0; i < count; i++)
        places[i] = step->end - step->first == 1 || total == count
                        ? around.begin + i
                        : i * (total - 1) / (MAX_ROWS - 1);
    if (step->action == ZP_PAINTER_MISTAKE)
        places[0] =
            ZP_MIN(around.begin, slide->lesson->viewpoints[0].places[record->overpainted.most]);
    return count;
}

static void draw_row(zp_table *table, const zp_plot *depths, size_t place, uint32_t polygon)
{
    const zp_slide *slide = table->slide;
    const zp_painter_record *record = slide->lesson->state;
    const zp_view *view = &slide->lesson->viewpoints[0].view;
    const zp_step *step = slide->step;
    const bool has_key =
        view->desc.sort_key != ZP_SORT_NONE && (step->action > ZP_PAINTER_KEY || place < step->end);
    const double nearest = zp_view_sort_key(view, polygon, ZP_SORT_NEAREST),
                 farthest = zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST);
    const zp_number_text label = zp_polygon_label(slide->lesson, polygon),
                         key = zp_depth_text(view, record->keys[polygon]);
    const zp_row row = {
        label.text,
        {zp_polygon_object(slide->lesson, polygon), NULL, has_key ? key.text : NULL},
        .is_current = (place >= step->first && place < step->end) || is_overpainted(slide, polygon),
        .mark = place < step->shown ? ZP_DONE : ZP_NO_MARK,
        .aside =
            zp_text_format(slide->texts, "depth from %s to %s", zp_depth_text(view, nearest).text,
                           zp_depth_text(view, farthest).text)};
    const double y = zp_add_row(table, &row);
    zp_draw_range(depths, nearest, farthest, y, zp_polygon_swatch(view, polygon));
    if (!has_key)
        return;
    const zp_vec2 dot = {zp_plot_point(depths, record->keys[polygon], 0).x, y};
    zp_draw_dot(slide->cr, dot, 6, ZP_THEME_PAPER);
    zp_draw_dot(slide->cr, dot, 4.5, ZP_THEME_INK);
}

void zp_draw_painters_list(const zp_slide *slide)
{
    static const zp_column columns[] = {{"polygon", 10, 276, ZP_ALIGN_LEFT},
                                        {"near  ←  depth  →  far", 290, 200, ZP_ALIGN_CENTER},
                                        {"● key", 490, 78, ZP_ALIGN_RIGHT},
                                        {0}};
    const zp_painter_record *record = slide->lesson->state;
    const zp_view *view = &slide->lesson->viewpoints[0].view;
    const bool is_sorted = slide->step->action > ZP_PAINTER_KEY;
    const zp_index_array *order = is_sorted ? &record->sorted : &record->file_order;
    size_t places[MAX_ROWS];
    const size_t count = choose_rows(slide, order->count, places);
    zp_set_heading(slide, "The list, in %s order%s", is_sorted ? "painting" : "file",
                   count < order->count ? zp_text_format(slide->texts, " (%zu rows of %s)", count,
                                                         zp_count_text(order->count).text)
                                        : "");

    zp_plot depths = {slide, {300, 0, 180, 0}, .from.x = INFINITY, .to.x = -INFINITY};
    for (size_t i = 0; i < count; i++) {
        const uint32_t polygon = order->items[places[i]];
        depths.from.x = fmin(depths.from.x, zp_view_sort_key(view, polygon, ZP_SORT_NEAREST));
        depths.to.x = fmax(depths.to.x, zp_view_sort_key(view, polygon, ZP_SORT_FARTHEST));
    }
    zp_table table = zp_begin_table(slide, columns, 0, count);
    for (size_t i = 0; i < count; i++)
        draw_row(&table, &depths, places[i], order->items[places[i]]);
}
