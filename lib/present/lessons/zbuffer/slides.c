/* The z-buffer's slides: the colour buffer on the left, and the depth buffer on the right. */
#include <string.h>

#include "present/lessons/zbuffer/lesson.h"

enum { CELL = ZP_PANE_WIDTH / ZP_GRID_COLUMNS, MAX_CHARACTERS = 4 };
_Static_assert(CELL *ZP_GRID_COLUMNS == ZP_PANE_WIDTH && CELL * ZP_GRID_ROWS == ZP_PANE_HEIGHT,
               "the grid fills a pane");

/* How depths are written in the cells: as (depth - offset) * factor, to the nearest `step`. */
typedef struct notation {
    double offset, factor, step;
    const char *meaning;
} notation;

static bool fits(const zp_zbuffer_record *record, double step)
{
    return strlen(zp_tick_text(record->nearest, step).text) <= MAX_CHARACTERS &&
           strlen(zp_tick_text(record->farthest, step).text) <= MAX_CHARACTERS;
}

/* With as many digits as fit, so that few tests look like ties. */
static notation choose_notation(const zp_slide *slide)
{
    const zp_lesson *lesson = slide->lesson;
    const zp_zbuffer_record *record = lesson->state;
    const double range = record->farthest - record->nearest;
    const notation scaled = {record->nearest, 999 / range, 1, "Depth, scaled to 0–999"};
    if (zp_shows_levels(&lesson->viewpoints[0].view)) {
        notation levels = {fits(record, 1) || !(range >= 0) ? 0
                                                            : 100 * floor(record->nearest / 100),
                           1, 1, "Levels of 1/z"};
        if (!lesson->viewpoints[0].view.projection.perspective)
            levels.meaning = "Levels of z";
        if (levels.offset > 0)
            zp_text_append(slide->texts, &levels.meaning, ", less %.0f", levels.offset);
        return record->farthest - levels.offset < 1e4 ? levels : scaled;
    }
    const double coarsest = pow(10, floor(log10(range > 0 ? range / 20 : 0.1)));
    if (!(range > 0) || fits(record, coarsest))
        return (notation){0, 1, fits(record, coarsest / 10) ? coarsest / 10 : coarsest,
                          "Depth buffer"};
    return scaled;
}

static zp_area cell_area(int index)
{
    const int column = index % ZP_GRID_COLUMNS, row = index / ZP_GRID_COLUMNS;
    return (zp_area){column * CELL, row * CELL, CELL, CELL};
}

static void draw_grid_lines(cairo_t *cr)
{
    const zp_color color = zp_with_alpha(ZP_THEME_MUTED, 0.35);
    for (int x = CELL; x < ZP_PANE_WIDTH; x += CELL)
        zp_fill_area(cr, (zp_area){x, 0, 1, ZP_PANE_HEIGHT}, color);
    for (int y = CELL; y < ZP_PANE_HEIGHT; y += CELL)
        zp_fill_area(cr, (zp_area){0, y, ZP_PANE_WIDTH, 1}, color);
}

/* NULL is a cell that is still clear. */
static zp_number_text depth_text(const notation *way, const zp_depth_test *test, double step)
{
    return test ? zp_tick_text((test->depth - way->offset) * way->factor, step)
                : (zp_number_text){"∞"};
}

/* A test's new depth, and the old one. A failure must not look like a tie, so it gets one more
 * digit, or if that is not enough a plus sign. */
static void test_texts(const notation *way, const zp_grid_cell *cell, zp_number_text texts[2])
{
    const double steps[] = {way->step, way->step / 10, way->step};
    for (size_t i = 0; i < ZP_COUNT_OF(steps); i++) {
        texts[0] = depth_text(way, cell->tried, steps[i]);
        texts[1] = depth_text(way, cell->before, steps[i]);
        if (cell->tried->passed || strcmp(texts[0].text, texts[1].text) != 0)
            return;
    }
    snprintf(texts[0].text, sizeof texts[0].text, "%.30s+", texts[1].text);
}

static void write_depth(cairo_t *cr, const char *number, zp_vec2 at, zp_color color, bool struck)
{
    zp_text_style style = {ZP_SMALL_TEXT, color, .align = ZP_ALIGN_CENTER};
    const double width = zp_measure_text(cr, number, 0, &style).x;
    const double scale = fmin(strcmp(number, "∞") == 0 ? 1.35 : 1, (CELL - 3) / width);
    const double half = scale * width / 2 + 1;
    style.size *= scale;
    zp_write(cr, number, at.x, at.y, style);
    if (struck)
        zp_stroke_line(cr, (zp_vec2){at.x - half, at.y + 3}, (zp_vec2){at.x + half, at.y - 3}, 1, 0,
                       color);
}

/* In a test, the new depth stands over the old one, and the farther is struck out. Returns the
 * same in words, or NULL for a cell that is clear. */
static const char *draw_depth_cell(const zp_slide *slide, const notation *way,
                                   const zp_grid_cell *cell, zp_area area)
{
    cairo_t *cr = slide->cr;
    const zp_vec2 middle = {area.x + CELL / 2.0 + 0.5, area.y + CELL / 2.0};
    const bool testing = slide->step->action == ZP_GRID_TEST;
    if (cell->tried && (testing || cell->tried->passed))
        zp_fill_area(cr, area, zp_verdict_color(slide, cell->tried->passed));
    else if (cell->before)
        zp_fill_area(cr, area, ZP_THEME_SHADE);

    if (testing && cell->tried) {
        const bool passed = cell->tried->passed;
        const zp_color color = passed ? ZP_THEME_INK : ZP_THEME_PAPER;
        zp_number_text texts[2];
        test_texts(way, cell, texts);
        write_depth(cr, texts[0].text, (zp_vec2){middle.x, middle.y - 9}, color, !passed);
        write_depth(cr, texts[1].text, (zp_vec2){middle.x, middle.y + 11}, color,
                    passed && cell->before);
        return zp_text_format(slide->texts, "%s %s against %s", texts[0].text,
                              passed ? "passes" : "fails", texts[1].text);
    }
    const zp_depth_test *held = testing ? cell->before : cell->after;
    const zp_number_text number = depth_text(way, held, way->step);
    write_depth(cr, number.text, middle, held ? ZP_THEME_INK : ZP_THEME_MUTED, false);
    return held ? zp_text_format(slide->texts, "%s", number.text) : NULL;
}

void zp_draw_depth_grid(const zp_slide *slide)
{
    const notation way = choose_notation(slide);
    const int action = slide->step->action;
    zp_grid_cell cells[ZP_GRID_CELLS];
    zp_read_grid(slide->lesson, slide->step, cells);
    zp_set_heading(slide, "%s%s", way.meaning, action == ZP_GRID_TEST ? ": new above old" : "");
    if (action == ZP_GRID_WRITE)
        zp_add_key(slide, zp_verdict_color(slide, true), "just written");
    zp_say(slide, "A grid of %d columns and %d rows; a cell that is not named holds infinity.",
           ZP_GRID_COLUMNS, ZP_GRID_ROWS);
    for (int y = 0; y < ZP_GRID_ROWS; y++) {
        const char *row = "";
        for (int x = 0, i = y * ZP_GRID_COLUMNS; x < ZP_GRID_COLUMNS; x++, i++) {
            const char *words = draw_depth_cell(slide, &way, &cells[i], cell_area(i));
            if (words)
                zp_text_append(slide->texts, &row, "; column %d: %s", x + 1, words);
        }
        if (*row)
            zp_say(slide, "Row %d%s.", y + 1, row);
    }
    draw_grid_lines(slide->cr);
}

/* The place in the full-size list of the step's polygon; ZP_NONE if it has several or none. */
static size_t subject_of(const zp_slide *slide)
{
    const zp_zbuffer_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    if (step->action >= ZP_ZBUFFER_RESULT || step->first == step->end)
        return ZP_NONE;
    if (step->action == ZP_ZBUFFER_DRAW)
        return step->end - step->first == 1 ? step->first : ZP_NONE;
    const uint32_t polygon = record->tests.items[step->first].polygon;
    return polygon == record->tests.items[step->end - 1].polygon
               ? slide->lesson->viewpoints[0].places[polygon]
               : ZP_NONE;
}

static void outline_subject(const zp_slide *slide)
{
    if (subject_of(slide) != ZP_NONE)
        zp_outline_piece(slide->cr, &slide->lesson->viewpoints[0].list, subject_of(slide));
}

void zp_draw_color_grid(const zp_slide *slide)
{
    zp_grid_cell cells[ZP_GRID_CELLS];
    zp_read_grid(slide->lesson, slide->step, cells);
    zp_set_heading(slide, "Colour buffer");
    zp_show_pixels(slide, &slide->lesson->viewpoints[1], slide->step->shown);
    draw_grid_lines(slide->cr);
    outline_subject(slide);
    if (slide->step->action != ZP_GRID_TEST)
        return;
    zp_add_key(slide, zp_verdict_color(slide, true), "passes");
    zp_add_key(slide, zp_verdict_color(slide, false), "fails");
    for (int i = 0; i < ZP_GRID_CELLS; i++) {
        const zp_area area = cell_area(i);
        if (cells[i].tried)
            zp_draw_verdict(slide, (zp_vec2){area.x + CELL / 2.0, area.y + CELL / 2.0},
                            cells[i].tried->passed);
    }
}

void zp_draw_color_buffer(const zp_slide *slide)
{
    zp_set_heading(slide, "Colour buffer");
    zp_show_picture(slide, &slide->lesson->viewpoints[0], slide->step->shown);
    outline_subject(slide);
}

void zp_draw_depth_buffer(const zp_slide *slide)
{
    const zp_zbuffer_record *record = slide->lesson->state;
    zp_set_heading(slide, "Depth buffer");
    zp_show_depths(slide, &slide->lesson->viewpoints[0], slide->step->shown,
                   record->nearest_distance, record->farthest_distance);
    outline_subject(slide);
}
