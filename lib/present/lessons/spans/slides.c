/* The span buffers' slides: the picture with the scan line across it, and that line enlarged. */
#include "core/base/context.h"
#include "present/lessons/spans/ruler.h"

enum { STRIP_HEIGHT = 32, STRIP_PITCH = 62, LABEL_RISE = 13 };
enum { LAST_STRIP_Y = ZP_HIGH - STRIP_HEIGHT - 30 };

/* The stretch that has spans, or the surroundings of one that would be too narrow to see there. */
static zp_ruler ruler_for(const zp_stage *stage)
{
    enum { NARROWEST = 24, SPANS_ACROSS = 6, FEWEST_PIXELS = 24 };
    const zp_scan_line *line = stage->lesson->state;
    const zp_step *step = stage->step;
    zp_ruler along = {stage,
                      line,
                      &stage->lesson->viewpoints[0].view,
                      step->end - step->first == 1 ? &line->arrivals.items[step->first] : NULL,
                      line->arrivals.count ? ZP_WIDE : 0,
                      line->arrivals.count ? 0 : ZP_WIDE,
                      false};
    for (size_t i = 0; i < line->arrivals.count; i++) {
        along.from = ZP_MIN(along.from, line->arrivals.items[i].span.x0);
        along.to = ZP_MAX(along.to, line->arrivals.items[i].span.x1);
    }
    const zp_span span = along.subject ? along.subject->span : (zp_span){0, 0, ZP_WIDE};
    if ((span.x1 - span.x0) * ZP_WIDE < NARROWEST * (along.to - along.from)) {
        const int reach = ZP_MAX(SPANS_ACROSS * (span.x1 - span.x0), FEWEST_PIXELS) / 2;
        along.is_close_up = true;
        along.from = ZP_MAX((span.x0 + span.x1) / 2 - reach, 0);
        along.to = ZP_MIN((span.x0 + span.x1) / 2 + reach, ZP_WIDE);
    }
    return along;
}

static zp_area block(const zp_ruler *along, int x0, int x1, double y, double height)
{
    const double left = round(zp_ruler_x(along, ZP_CLAMP(x0, along->from, along->to)));
    const double right = round(zp_ruler_x(along, ZP_CLAMP(x1, along->from, along->to)));
    return (zp_area){left, y, right - left, height};
}

static void draw_block(const zp_ruler *along, zp_area area, zp_color color)
{
    enum { NARROWEST_FRAMED = 5 };
    zp_fill_area(along->stage->cr, area, color);
    if (area.width >= NARROWEST_FRAMED)
        zp_draw_frame(along->stage->cr,
                      (zp_area){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, 1,
                      ZP_THEME_INK);
}

static void number_block(const zp_ruler *along, zp_area area, uint32_t polygon)
{
    cairo_t *cr = along->stage->cr;
    const zp_number_text number = zp_polygon_number(polygon);
    const zp_vec2 middle = {area.x + area.width / 2, area.y + area.height / 2};
    if (zp_badge_area(cr, number.text, middle).width + 4 <= area.width)
        zp_draw_badge(cr, (zp_badge){.text = number.text}, middle);
}

static void label_strip(const zp_ruler *along, const char *label, double y)
{
    zp_write_on_paper(along->stage->cr, label, ZP_RULER_MARGIN, y - LABEL_RISE,
                      (zp_text_style){.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED});
}

static void draw_runs(const zp_ruler *along, const char *label, size_t arrivals, bool coverage_only,
                      double y)
{
    const zp_owners owners = zp_line_owners(along->line, arrivals);
    label_strip(along, label, y);
    zp_fill_area(along->stage->cr, block(along, 0, ZP_WIDE, y, STRIP_HEIGHT), ZP_THEME_SHADE);
    for (int x = 0, end; x < ZP_WIDE; x = end) {
        end = zp_run_end(&owners, x, coverage_only);
        if (owners.at[x] == ZP_NONE)
            continue;
        const zp_area area = block(along, x, end, y, STRIP_HEIGHT);
        draw_block(along, area,
                   coverage_only ? ZP_THEME_MUTED : zp_polygon_swatch(along->view, owners.at[x]));
        if (!coverage_only)
            number_block(along, area, owners.at[x]);
    }
}

/* Solid where it is kept, and hatched where it is lost. */
static void draw_arrival(const zp_ruler *along, const zp_arrival *arrival, double y, double height)
{
    cairo_t *cr = along->stage->cr;
    const zp_color color = zp_polygon_swatch(along->view, arrival->polygon);
    const zp_area whole = block(along, arrival->span.x0, arrival->span.x1, y, height);
    zp_area widest = arrival->part_count ? (zp_area){0} : whole;
    cairo_rectangle(cr, whole.x, whole.y, whole.width, whole.height);
    zp_hatch(cr, zp_with_alpha(color, 0.55));
    draw_block(along, whole, ZP_TRANSPARENT);
    for (size_t i = 0; i < arrival->part_count; i++) {
        const zp_span part = along->line->parts.items[arrival->first_part + i];
        const zp_area area = block(along, part.x0, part.x1, y, height);
        draw_block(along, area, ZP_THEME_PAPER);
        draw_block(along, area, arrival->opaque ? color : zp_with_alpha(color, 0.5));
        widest = area.width > widest.width ? area : widest;
    }
    number_block(along, widest.width > 2 * height ? widest : whole, arrival->polygon);
}

/* Through all the strips, from where the new span and its parts end. */
static void draw_guides(const zp_ruler *along, double top)
{
    const zp_arrival *arrival = along->subject;
    for (size_t i = 0; arrival && i <= arrival->part_count; i++) {
        const zp_span span = i < arrival->part_count
                                 ? along->line->parts.items[arrival->first_part + i]
                                 : arrival->span;
        for (int end = 0; end < 2; end++) {
            const double x = round(zp_ruler_x(along, end ? span.x1 : span.x0));
            zp_fill_area(along->stage->cr, (zp_area){x - end, top, 1, LAST_STRIP_Y - top},
                         ZP_THEME_RULE);
        }
    }
}

static void draw_axis(const zp_ruler *along)
{
    zp_text_style style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};
    zp_words left = {0};
    zp_words_add(&left, "x = %d", along->from);
    zp_write(along->stage->cr, left.text, ZP_RULER_MARGIN, ZP_HIGH - 15, style);
    style.align = ZP_ALIGN_RIGHT;
    zp_write(along->stage->cr, zp_count_text((size_t)along->to).text, ZP_WIDE - ZP_RULER_MARGIN,
             ZP_HIGH - 15, style);
}

/* The latest spans, one under the other, and then what they leave. */
static void draw_coverage(const zp_ruler *along)
{
    enum { ROWS = 8, PITCH = 33, HEIGHT = 28 };
    const zp_step *step = along->stage->step;
    const zp_arrival *latest[ROWS];
    int count = 0;
    for (size_t i = step->end; i-- > 0 && count < ROWS;)
        if (zp_is_in_sight(along, along->line->arrivals.items[i].span))
            latest[count++] = &along->line->arrivals.items[i];

    const double newest_y = ZP_CHART_TOP + (count - 1) * PITCH;
    if (along->subject)
        zp_fill_area(along->stage->cr, (zp_area){0, newest_y - 3, ZP_WIDE, HEIGHT + 6},
                     ZP_HIGHLIGHT);
    draw_guides(along, newest_y);
    label_strip(along, step->end > ROWS ? "The latest spans, front first" : "Spans, front first",
                ZP_CHART_TOP - 3);
    for (int i = 0; i < count; i++)
        draw_arrival(along, latest[i], newest_y - i * PITCH, HEIGHT);
    for (int i = 0;
         step->action == ZP_LINE_START && i < ROWS && (size_t)i < along->line->arrivals.count;
         i++) {
        const zp_arrival *next = &along->line->arrivals.items[i];
        const zp_area area =
            block(along, next->span.x0, next->span.x1, ZP_CHART_TOP + i * PITCH, HEIGHT);
        draw_block(along, area, zp_with_alpha(zp_polygon_swatch(along->view, next->polygon), 0.3));
        number_block(along, area, next->polygon);
    }
    const size_t done = zp_line_is_changed(step) ? step->end : step->first;
    draw_runs(along, "Covered runs: all that is stored", done, true,
              LAST_STRIP_Y - STRIP_PITCH + 4);
    draw_runs(along, "Pixels drawn", done, false, LAST_STRIP_Y);
}

static void draw_contest(const zp_ruler *along)
{
    const zp_step *step = along->stage->step;
    const double first_y = LAST_STRIP_Y - 2 * STRIP_PITCH, second_y = LAST_STRIP_Y - STRIP_PITCH;
    draw_guides(along, ZP_CHART_TOP);
    label_strip(along, "Depth, seen from above: far at the top, the eye below", ZP_CHART_TOP - 5);
    zp_draw_slice(along, first_y - 36);
    if (step->first == step->end) {
        draw_runs(along, "The line's runs", step->end, false, LAST_STRIP_Y);
        return;
    }
    draw_runs(along, "The line's runs, before", step->first, false, first_y);
    label_strip(along, along->subject ? "The new span" : "The new spans", second_y);
    if (along->subject)
        draw_arrival(along, along->subject, second_y, STRIP_HEIGHT);
    for (size_t i = step->first; !along->subject && i < step->end; i++) {
        const zp_arrival *one = &along->line->arrivals.items[i];
        zp_fill_area(along->stage->cr,
                     block(along, one->span.x0, one->span.x1, second_y, STRIP_HEIGHT),
                     zp_with_alpha(zp_polygon_swatch(along->view, one->polygon), 0.5));
    }
    draw_runs(along, "The line's runs, after", zp_line_is_changed(step) ? step->end : 0, false,
              LAST_STRIP_Y);
}

static void mark_scan_line(const zp_ruler *along)
{
    cairo_t *cr = along->stage->cr;
    const zp_draw_list *list = &along->stage->lesson->viewpoints[0].list;
    const double y = along->line->y;
    if (along->subject)
        zp_outline_piece(cr, list, along->subject->place);
    zp_fill_area(cr, (zp_area){0, y - 2, ZP_WIDE, 5}, zp_with_alpha(ZP_THEME_PAPER, 0.8));
    zp_fill_area(cr, (zp_area){0, y - 1, ZP_WIDE, 3}, ZP_THEME_WRONG);
    if (!along->subject)
        return;
    zp_labeller labeller = {cr, list, {{0, y - 2, ZP_WIDE, 5}}, 1};
    const zp_number_text number = zp_polygon_number(along->subject->polygon);
    zp_label_piece(&labeller, along->subject->place, (zp_badge){number.text, ZP_THEME_INK, false},
                   0, 0, true);
}

bool zp_draw_span_step(const zp_stage *stage)
{
    static const zp_legend_key line_key[] = {{ZP_THEME_WRONG, "the scan line"}, {0}};
    const zp_ruler along = ruler_for(stage);
    const int action = stage->step->action;
    const bool is_cbuffer = stage->lesson->course == &zp_cbuffer_course,
               at_end = action == ZP_LINE_RESULT;
    const char *title = action == ZP_LINE_START ? "The scene"
                        : at_end                ? "The picture"
                        : is_cbuffer            ? "Drawn so far"
                                                : "What the lines hold so far";
    zp_enter_panel(stage, ZP_LEFT, title, at_end ? NULL : line_key);
    if (!zp_show_picture(stage, &stage->lesson->viewpoints[0],
                         action == ZP_LINE_START ? ZP_EVERYTHING : stage->step->shown))
        return false;
    if (!at_end)
        mark_scan_line(&along);

    zp_words heading = {0};
    zp_words_add(
        &heading, "Scan line %d%s%s", along.line->y + 1, along.is_close_up ? ", close up" : "",
        along.subject || (is_cbuffer && stage->step->end > 0) ? ": hatched parts are hidden" : "");
    zp_enter_panel(stage, ZP_RIGHT, heading.text, NULL);
    (is_cbuffer ? draw_coverage : draw_contest)(&along);
    draw_axis(&along);
    return true;
}
