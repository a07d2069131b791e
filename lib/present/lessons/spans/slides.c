/* The span buffers' slides: the picture with the scan line across it, and that line enlarged. */
#include "present/lessons/spans/scan_line.h"

enum { STRIP_HEIGHT = 32, STRIP_PITCH = 62, LABEL_RISE = 13 };
enum { LAST_STRIP_Y = ZP_PANE_HEIGHT - STRIP_HEIGHT - 30 };

/* The stretch that has spans, or the surroundings of one that would be too narrow to see there. */
static zp_line_axis axis_for(const zp_slide *slide)
{
    enum { NARROWEST = 24, SPANS_ACROSS = 6, FEWEST_PIXELS = 24 };
    const zp_scan_line *line = slide->lesson->state;
    const zp_step *step = slide->step;
    zp_line_axis axis = {slide,
                         line,
                         &slide->lesson->viewpoints[0].view,
                         step->end - step->first == 1 ? &line->insertions.items[step->first] : NULL,
                         line->insertions.count ? ZP_PANE_WIDTH : 0,
                         line->insertions.count ? 0 : ZP_PANE_WIDTH,
                         false};
    for (size_t i = 0; i < line->insertions.count; i++) {
        axis.from = ZP_MIN(axis.from, line->insertions.items[i].span.x0);
        axis.to = ZP_MAX(axis.to, line->insertions.items[i].span.x1);
    }
    const zp_span span = axis.subject ? axis.subject->span : (zp_span){0, 0, ZP_PANE_WIDTH};
    if ((span.x1 - span.x0) * ZP_PANE_WIDTH < NARROWEST * (axis.to - axis.from)) {
        const int reach = ZP_MAX(SPANS_ACROSS * (span.x1 - span.x0), FEWEST_PIXELS) / 2;
        axis.is_close_up = true;
        axis.from = ZP_MAX((span.x0 + span.x1) / 2 - reach, 0);
        axis.to = ZP_MIN((span.x0 + span.x1) / 2 + reach, ZP_PANE_WIDTH);
    }
    return axis;
}

static zp_area block(const zp_line_axis *axis, int x0, int x1, double y, double height)
{
    const double left = round(zp_axis_x(axis, ZP_CLAMP(x0, axis->from, axis->to)));
    const double right = round(zp_axis_x(axis, ZP_CLAMP(x1, axis->from, axis->to)));
    return (zp_area){left, y, right - left, height};
}

static void draw_block(const zp_line_axis *axis, zp_area area, zp_color color)
{
    enum { NARROWEST_FRAMED = 5 };
    zp_fill_area(axis->slide->cr, area, color);
    if (area.width >= NARROWEST_FRAMED)
        zp_draw_frame(axis->slide->cr,
                      (zp_area){area.x + 1, area.y + 1, area.width - 2, area.height - 2}, 1,
                      ZP_THEME_INK);
}

static void number_block(const zp_line_axis *axis, zp_area area, uint32_t polygon)
{
    cairo_t *cr = axis->slide->cr;
    const zp_number_text number = zp_polygon_label(axis->slide->lesson, polygon);
    const zp_vec2 middle = {area.x + area.width / 2, area.y + area.height / 2};
    if (zp_label_box(cr, number.text, middle).width + 4 <= area.width)
        zp_draw_label(cr, (zp_boxed_label){.text = number.text}, middle);
}

static void label_strip(const zp_line_axis *axis, const char *label, double y)
{
    zp_write_on_paper(axis->slide->cr, label, ZP_AXIS_MARGIN, y - LABEL_RISE,
                      (zp_text_style){.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED});
}

static void draw_runs(const zp_line_axis *axis, const char *label, size_t insertions,
                      bool coverage_only, double y)
{
    const zp_owners owners = zp_line_owners(axis->line, insertions);
    zp_text_arena *texts = axis->slide->texts;
    const char *words = "";
    label_strip(axis, label, y);
    zp_fill_area(axis->slide->cr, block(axis, 0, ZP_PANE_WIDTH, y, STRIP_HEIGHT), ZP_THEME_SHADE);
    for (int x = 0, end; x < ZP_PANE_WIDTH; x = end) {
        end = zp_run_end(&owners, x, coverage_only);
        if (owners.at[x] == ZP_NONE)
            continue;
        const zp_area area = block(axis, x, end, y, STRIP_HEIGHT);
        draw_block(axis, area,
                   coverage_only ? ZP_THEME_MUTED : zp_polygon_swatch(axis->view, owners.at[x]));
        if (!coverage_only)
            number_block(axis, area, owners.at[x]);
        if (axis->slide->pane->wants_text)
            zp_text_append(texts, &words, "%s%s from x = %d to %d", *words ? "; " : "",
                           coverage_only
                               ? "covered"
                               : zp_polygon_list(texts, axis->slide->lesson, &owners.at[x], 1),
                           x, end);
    }
    zp_say(axis->slide, "%s: %s.", label, *words ? words : "none");
}

/* Solid where it is kept, and hatched where it is lost. */
static void draw_insertion(const zp_line_axis *axis, const zp_insertion *insertion, double y,
                           double height)
{
    cairo_t *cr = axis->slide->cr;
    const zp_color color = zp_polygon_swatch(axis->view, insertion->polygon);
    const zp_area whole = block(axis, insertion->span.x0, insertion->span.x1, y, height);
    zp_area widest = insertion->part_count ? (zp_area){0} : whole;
    cairo_rectangle(cr, whole.x, whole.y, whole.width, whole.height);
    zp_hatch(cr, ZP_PANE_SIZE, zp_with_alpha(color, 0.55));
    draw_block(axis, whole, ZP_TRANSPARENT);
    for (size_t i = 0; i < insertion->part_count; i++) {
        const zp_span part = axis->line->parts.items[insertion->first_part + i];
        const zp_area area = block(axis, part.x0, part.x1, y, height);
        draw_block(axis, area, ZP_THEME_PAPER);
        draw_block(axis, area, insertion->opaque ? color : zp_with_alpha(color, 0.5));
        widest = area.width > widest.width ? area : widest;
    }
    number_block(axis, widest.width > 2 * height ? widest : whole, insertion->polygon);
    zp_say(axis->slide, "A span of polygon %s from x = %d to %d, with %s in sight.",
           zp_polygon_label(axis->slide->lesson, insertion->polygon).text, insertion->span.x0,
           insertion->span.x1, zp_counted(axis->slide->texts, insertion->part_count, "part"));
}

/* Through all the strips, from where the new span and its parts end. */
static void draw_guides(const zp_line_axis *axis, double top)
{
    const zp_insertion *insertion = axis->subject;
    for (size_t i = 0; insertion && i <= insertion->part_count; i++) {
        const zp_span span = i < insertion->part_count
                                 ? axis->line->parts.items[insertion->first_part + i]
                                 : insertion->span;
        for (int end = 0; end < 2; end++) {
            const double x = round(zp_axis_x(axis, end ? span.x1 : span.x0));
            zp_fill_area(axis->slide->cr, (zp_area){x - end, top, 1, LAST_STRIP_Y - top},
                         ZP_THEME_RULE);
        }
    }
}

static void draw_axis(const zp_line_axis *axis)
{
    zp_text_style style = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_MUTED};
    const char *left = zp_text_format(axis->slide->texts, "x = %d", axis->from);
    zp_write(axis->slide->cr, left, ZP_AXIS_MARGIN, ZP_PANE_HEIGHT - 15, style);
    style.align = ZP_ALIGN_RIGHT;
    zp_write(axis->slide->cr, zp_count_text((size_t)axis->to).text, ZP_PANE_WIDTH - ZP_AXIS_MARGIN,
             ZP_PANE_HEIGHT - 15, style);
}

/* The latest spans, one under the other, and then what they leave. */
static void draw_coverage(const zp_line_axis *axis)
{
    enum { ROWS = 8, PITCH = 33, HEIGHT = 28 };
    const zp_step *step = axis->slide->step;
    const zp_insertion *latest[ROWS];
    int count = 0;
    for (size_t i = step->end; i-- > 0 && count < ROWS;)
        if (zp_is_on_axis(axis, axis->line->insertions.items[i].span))
            latest[count++] = &axis->line->insertions.items[i];

    const double newest_y = ZP_CHART_TOP + (count - 1) * PITCH;
    if (axis->subject)
        zp_fill_area(axis->slide->cr, (zp_area){0, newest_y - 3, ZP_PANE_WIDTH, HEIGHT + 6},
                     ZP_HIGHLIGHT);
    draw_guides(axis, newest_y);
    label_strip(axis, step->end > ROWS ? "The latest spans, front first" : "Spans, front first",
                ZP_CHART_TOP - 3);
    for (int i = 0; i < count; i++)
        draw_insertion(axis, latest[i], newest_y - i * PITCH, HEIGHT);
    for (int i = 0;
         step->action == ZP_LINE_START && i < ROWS && (size_t)i < axis->line->insertions.count;
         i++) {
        const zp_insertion *next = &axis->line->insertions.items[i];
        const zp_area area =
            block(axis, next->span.x0, next->span.x1, ZP_CHART_TOP + i * PITCH, HEIGHT);
        draw_block(axis, area, zp_with_alpha(zp_polygon_swatch(axis->view, next->polygon), 0.3));
        number_block(axis, area, next->polygon);
    }
    const size_t done = zp_line_is_changed(step) ? step->end : step->first;
    draw_runs(axis, "Covered runs, which are all that is stored", done, true,
              LAST_STRIP_Y - STRIP_PITCH + 4);
    draw_runs(axis, "Pixels drawn", done, false, LAST_STRIP_Y);
}

static void draw_depth_tests(const zp_line_axis *axis)
{
    const zp_step *step = axis->slide->step;
    const double first_y = LAST_STRIP_Y - 2 * STRIP_PITCH, second_y = LAST_STRIP_Y - STRIP_PITCH;
    draw_guides(axis, ZP_CHART_TOP);
    label_strip(axis, "Depth, seen from above: far at the top, the eye below", ZP_CHART_TOP - 5);
    zp_draw_slice(axis, first_y - 36);
    if (step->first == step->end) {
        draw_runs(axis, "The line's runs", step->end, false, LAST_STRIP_Y);
        return;
    }
    draw_runs(axis, "The line's runs, before", step->first, false, first_y);
    label_strip(axis, axis->subject ? "The new span" : "The new spans", second_y);
    if (axis->subject)
        draw_insertion(axis, axis->subject, second_y, STRIP_HEIGHT);
    for (size_t i = step->first; !axis->subject && i < step->end; i++) {
        const zp_insertion *one = &axis->line->insertions.items[i];
        zp_fill_area(axis->slide->cr,
                     block(axis, one->span.x0, one->span.x1, second_y, STRIP_HEIGHT),
                     zp_with_alpha(zp_polygon_swatch(axis->view, one->polygon), 0.5));
    }
    if (zp_line_is_changed(step))
        draw_runs(axis, "The line's runs, after", step->end, false, LAST_STRIP_Y);
}

void zp_draw_lines_so_far(const zp_slide *slide)
{
    const zp_line_axis axis = axis_for(slide);
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    if (slide->step->action == ZP_LINE_RESULT) {
        zp_draw_finished_picture(slide);
        return;
    }
    if (slide->step->action == ZP_LINE_START) {
        zp_draw_right_picture(slide);
    } else {
        zp_set_heading(slide, zp_is_cbuffer(slide->lesson) ? "Drawn so far"
                                                           : "What the lines hold so far");
        zp_show_picture(slide, from, slide->step->shown);
    }
    zp_label_placer placer = {slide, &from->list, {{0, axis.line->y - 2, ZP_PANE_WIDTH, 5}}, 1};
    if (axis.subject)
        zp_mark_subject(&placer, axis.subject->place);
    zp_mark_scan_line(slide, axis.line->y);
}

void zp_draw_scan_line(const zp_slide *slide)
{
    const zp_line_axis axis = axis_for(slide);
    const bool is_cbuffer = zp_is_cbuffer(slide->lesson);
    const bool may_hatch = axis.subject || (is_cbuffer && slide->step->end > 0);
    zp_set_heading(slide, "Scan line %d%s%s", axis.line->y + 1,
                   axis.is_close_up ? ", close up" : "",
                   may_hatch ? ": hatched parts are hidden" : "");
    (is_cbuffer ? draw_coverage : draw_depth_tests)(&axis);
    draw_axis(&axis);
}
