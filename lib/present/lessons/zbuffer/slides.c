/* The z-buffer's slides: the colour buffer on the left, and the depth buffer on the right. */
#include <string.h>

#include "core/base/image.h"
#include "present/lessons/zbuffer/lesson.h"

enum { CELL = ZP_PANE_WIDTH / ZP_GRID_COLUMNS, MAX_CHARACTERS = 4 };
_Static_assert(CELL *ZP_GRID_COLUMNS == ZP_PANE_WIDTH && CELL * ZP_GRID_ROWS == ZP_PANE_HEIGHT,
               "the grid fills a panel");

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
                           1, 1, "Depth level"};
        if (levels.offset > 0)
            zp_text_append(slide->texts, &levels.meaning, " less %.0f", levels.offset);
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

static zp_color verdict_color(const zp_depth_test *test)
{
    return test->passed ? ZP_THEME_RIGHT : ZP_THEME_WRONG;
}

/* NULL is a cell that is still clear. */
static void write_depth(cairo_t *cr, const notation *way, const zp_depth_test *test, zp_vec2 at,
                        zp_text_style style, bool struck)
{
    const zp_number_text number =
        test ? zp_tick_text((test->depth - way->offset) * way->factor, way->step)
             : (zp_number_text){"∞"};
    style.align = ZP_ALIGN_CENTER;
    style.size *= fmin(test ? 1 : 1.35, (CELL - 3) / zp_measure_text(cr, number.text, 0, &style).x);
    zp_write(cr, number.text, at.x, at.y, style);
    const double half = zp_measure_text(cr, number.text, 0, &style).x / 2 + 1;
    if (struck)
        zp_stroke_line(cr, (zp_vec2){at.x - half, at.y + 3}, (zp_vec2){at.x + half, at.y - 3}, 1, 0,
                       style.color);
}

/* In a test, the new depth stands over the old one, and the farther is struck out. */
static void draw_depth_cell(const zp_slide *slide, const notation *way, const zp_grid_cell *cell,
                            zp_area area)
{
    cairo_t *cr = slide->cr;
    const zp_vec2 middle = {area.x + CELL / 2.0 + 0.5, area.y + CELL / 2.0};
    const bool testing = slide->step->action == ZP_GRID_TEST;
    const zp_text_style plain = {.size = ZP_SMALL_TEXT, .color = ZP_THEME_INK};
    const zp_text_style faint = {.size = ZP_SMALL_TEXT,
                                 .color = zp_with_alpha(ZP_THEME_MUTED, 0.6)};
    if (cell->tried && (testing || cell->tried->passed))
        zp_fill_area(cr, area, zp_with_alpha(verdict_color(cell->tried), 0.24));
    else if (cell->before)
        zp_fill_area(cr, area, ZP_THEME_SHADE);

    if (testing && cell->tried) {
        const bool passed = cell->tried->passed;
        write_depth(cr, way, cell->tried, (zp_vec2){middle.x, middle.y - 9}, plain, !passed);
        write_depth(cr, way, cell->before, (zp_vec2){middle.x, middle.y + 11}, plain,
                    passed && cell->before);
        return;
    }
    const zp_depth_test *held = testing ? cell->before : cell->after;
    write_depth(cr, way, held, middle, held ? plain : faint, false);
}

static void mark_verdict(cairo_t *cr, const zp_depth_test *test, zp_area area)
{
    const zp_vec2 middle = {area.x + CELL / 2.0, area.y + CELL / 2.0};
    zp_draw_dot(cr, middle, 12.5, ZP_THEME_PAPER);
    zp_draw_dot(cr, middle, 11, verdict_color(test));
    zp_write(cr, test->passed ? "✓" : "✗", middle.x, middle.y,
             (zp_text_style){.size = ZP_SMALL_TEXT,
                             .color = ZP_THEME_PAPER,
                             .bold = true,
                             .align = ZP_ALIGN_CENTER});
}

/* The place in the full-size list of the step's polygon; ZP_NONE if it has several or none. */
static size_t subject_of(const zp_slide *slide)
{
    const zp_zbuffer_record *record = slide->lesson->state;
    const zp_step *step = slide->step;
    if (step->action == ZP_ZBUFFER_RESULT || step->first == step->end)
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

/* As squares, which no PDF viewer will blur. */
static void draw_color_cells(const zp_slide *slide)
{
    uint32_t pixels[ZP_GRID_CELLS];
    const zp_partial_render partial = {
        slide->step->shown, slide->lesson->viewpoints[1].view.desc, .faces_only = true,
        .opaque_only = zp_defers_translucent(slide->lesson),
        .image = &(zp_image){ZP_GRID_COLUMNS, ZP_GRID_ROWS, ZP_GRID_COLUMNS, pixels}};
    if (!zp_render_partial(slide, &partial))
        return;
    for (int i = 0; i < ZP_GRID_CELLS; i++)
        zp_fill_area(slide->cr, cell_area(i), zp_pixel_over(pixels[i], ZP_THEME_PAPER));
    draw_grid_lines(slide->cr);
}

static void draw_grids(const zp_slide *slide)
{
    static const zp_legend_key verdicts[] = {
        {ZP_THEME_RIGHT, .label = "passes"}, {ZP_THEME_WRONG, .label = "fails"}, {0}};
    const zp_legend_key written[] = {{zp_with_alpha(ZP_THEME_RIGHT, 0.3), .label = "just written"},
                                     {0}};
    const notation way = choose_notation(slide);
    const int action = slide->step->action;
    zp_grid_cell cells[ZP_GRID_CELLS];
    zp_read_grid(slide->lesson, slide->step, cells);

    zp_enter_pane(slide, ZP_LEFT, "Colour buffer", action == ZP_GRID_TEST ? verdicts : NULL);
    draw_color_cells(slide);
    outline_subject(slide);
    for (int i = 0; action == ZP_GRID_TEST && i < ZP_GRID_CELLS; i++)
        if (cells[i].tried)
            mark_verdict(slide->cr, cells[i].tried, cell_area(i));

    const char *heading = zp_text_format(slide->texts, "%s%s", way.meaning,
                                         action == ZP_GRID_TEST ? ": new z above old" : "");
    zp_enter_pane(slide, ZP_RIGHT, heading, action == ZP_GRID_WRITE ? written : NULL);
    for (int i = 0; i < ZP_GRID_CELLS; i++)
        draw_depth_cell(slide, &way, &cells[i], cell_area(i));
    draw_grid_lines(slide->cr);
}

enum { RAMP_SIZE = 256 };

/* Every depth that the z-buffer writes goes into the image too, as a colour. */
typedef struct depth_picture {
    const zp_lesson *lesson;
    zp_image *image;
    zp_color ramp[RAMP_SIZE];
} depth_picture;

static void on_depth(void *user, uint32_t shape, int x, int y, double nearness, double stored,
                     bool passed)
{
    (void)shape;
    if (!passed)
        return;
    const depth_picture *picture = user;
    const zp_zbuffer_record *record = picture->lesson->state;
    const double depth = zp_shown_depth(&picture->lesson->viewpoints[0].view, nearness, stored);
    const double share = (depth - record->nearest) / (record->farthest - record->nearest);
    *zp_image_at(picture->image, x, y) =
        picture->ramp[(int)((share > 0 ? fmin(share, 1) : 0) * (RAMP_SIZE - 1))];
}

static void show_depths(const zp_slide *slide)
{
    const zp_slide_overlay overlay = zp_begin_overlay(slide);
    depth_picture picture = {slide->lesson, .image = overlay.image};
    for (int i = 0; i < RAMP_SIZE; i++)
        picture.ramp[i] = zp_ramp_color(1 - i / (RAMP_SIZE - 1.0));
    zp_partial_render partial = {slide->step->shown,
                                 zp_slide_view(slide, &slide->lesson->viewpoints[0]),
                                 .opaque_only = zp_defers_translucent(slide->lesson),
                                 .tracer = &(zp_tracer){&picture, .tested = on_depth}};
    partial.view.samples = 1;
    if (overlay.image)
        zp_render_partial(slide, &partial);
    zp_end_overlay(slide, overlay);
}

static void draw_buffers(const zp_slide *slide)
{
    const zp_viewpoint *from = &slide->lesson->viewpoints[0];
    zp_enter_pane(slide, ZP_LEFT, "Colour buffer", NULL);
    zp_show_picture(slide, from, slide->step->shown);
    outline_subject(slide);

    const zp_legend_key keys[] = {
        {zp_ramp_color(1), .label = "near"}, {zp_ramp_color(0), .label = "far"}, {0}};
    zp_enter_pane(slide, ZP_RIGHT, "Depth buffer", keys);
    show_depths(slide);
    outline_subject(slide);
}

void zp_draw_zbuffer_step(const zp_slide *slide)
{
    (slide->step->action < ZP_ZBUFFER_DRAW ? draw_grids : draw_buffers)(slide);
}
