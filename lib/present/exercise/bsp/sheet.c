/* The plan, and in a key its cuts and its tree. */
#include "present/exercise/bsp/bsp.h"
#include "present/exercise/paper.h"

enum { PLAN_WIDTH = 330, ARROW_LENGTH = 13, NAME_DISTANCE = 10 };

static zp_vec2 moved(zp_vec2 point, zp_vec2 direction, double distance)
{
    return (zp_vec2){point.x + direction.x * distance, point.y + direction.y * distance};
}

/* The arrow is on its front, and the name on its back. */
static void draw_piece(cairo_t *cr, const zp_paper_grid *grid, const zp_plan *plan,
                       const zp_wall_piece *piece)
{
    const zp_wall *wall = &plan->walls[piece->wall];
    const zp_vec2 from = zp_on_paper(grid, zp_point_along(wall, piece->start));
    const zp_vec2 to = zp_on_paper(grid, zp_point_along(wall, piece->end));
    const zp_vec2 along = zp_direction_2d(zp_sub_2d(to, from)), front = {-along.y, along.x};
    const zp_vec2 middle = zp_between(from, to, 0.5);
    const zp_text_style style = zp_paper_bold(10, ZP_ALIGN_CENTER);
    const double overhang =
        fabs(front.x) * (zp_measure_text(cr, piece->name, 0, &style).x - style.size) / 2;
    const zp_vec2 name = moved(middle, front, -NAME_DISTANCE - overhang);
    zp_write_on_paper(cr, piece->name, name.x, name.y, style);
    zp_stroke_line(cr, from, to, 2.2, 0, ZP_BLACK);
    zp_draw_dot(cr, from, 2.2, ZP_BLACK);
    zp_draw_dot(cr, to, 2.2, ZP_BLACK);
    zp_draw_thin_arrow(cr, middle, moved(middle, front, ARROW_LENGTH));
}

/* Each splitter's line, as far as its cell reaches. `cell` is a convex polygon. */
static void draw_splitters(cairo_t *cr, const zp_paper_grid *grid, const zp_bsp_exercise *bsp,
                           int index, const zp_vec2 *cell, size_t count)
{
    enum { MAX_CORNERS = 4 + ZP_MAX_WALLS };
    if (index == ZP_EMPTY_CELL || count > MAX_CORNERS)
        return;
    const zp_plan_node *node = &bsp->nodes[index];
    const zp_wall *wall = &bsp->plan.walls[bsp->pieces[node->first_piece].wall];
    const zp_vec2 from = zp_plan_position(wall->from), to = zp_plan_position(wall->to);
    for (int sign = -1; sign <= 1; sign += 2) {
        const zp_half_plane side = {sign * (to.y - from.y), sign * (from.x - to.x),
                                    sign * zp_cross_2d(to, from)};
        zp_vec2 part[2 * MAX_CORNERS];
        const size_t part_count = zp_clip_to_half_plane(cell, count, side, part);
        draw_splitters(cr, grid, bsp, sign > 0 ? node->front : node->back, part, part_count);
    }
    if (node->front == ZP_EMPTY_CELL && node->back == ZP_EMPTY_CELL)
        return;
    const zp_vec2 start = zp_on_paper(grid, from),
                  along = zp_direction_2d(zp_sub_2d(zp_on_paper(grid, to), start));
    cairo_save(cr);
    zp_trace_on_paper(cr, grid, cell, count);
    cairo_clip(cr);
    zp_stroke_line(cr, moved(start, along, -ZP_FIGURE_WIDTH), moved(start, along, ZP_FIGURE_WIDTH),
                   0.8, 3, ZP_BLACK);
    cairo_restore(cr);
}

static void draw_eye(cairo_t *cr, zp_vec2 center)
{
    cairo_save(cr);
    cairo_translate(cr, center.x, center.y);
    cairo_scale(cr, 0.55, 0.55);
    zp_draw_eye(cr, (zp_vec2){0, 0});
    cairo_restore(cr);
}

void zp_draw_bsp_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_text_arena *texts)
{
    const zp_bsp_exercise *bsp = &exercise->bsp;
    const zp_paper_grid grid =
        zp_fit_paper_grid(zp_plan_extent(&bsp->plan), (zp_area){0, 0, PLAN_WIDTH, ZP_PLAN_HEIGHT});
    zp_draw_paper_grid(cr, &grid, false);
    const zp_paper_face border = zp_rectangle_face(grid.extent);
    if (key)
        draw_splitters(cr, &grid, bsp, 0, border.corners, border.count);
    const zp_piece_list walls = zp_whole_walls(&bsp->plan);
    for (size_t i = 0; i < (key ? bsp->piece_count : walls.count); i++)
        draw_piece(cr, &grid, &bsp->plan, key ? &bsp->pieces[i] : &walls.items[i]);
    draw_eye(cr, zp_on_paper(&grid, zp_plan_position(bsp->plan.eye)));

    zp_string givens = {0};
    zp_append_givens(exercise, &givens);
    zp_write(cr, "The list", PLAN_WIDTH + 10, 18, zp_paper_bold(10, ZP_ALIGN_LEFT));
    zp_draw_fitted_text(
        cr, zp_text_of_string(texts, &givens),
        (zp_area){PLAN_WIDTH + 10, 28, ZP_FIGURE_WIDTH - PLAN_WIDTH - 10, ZP_PLAN_HEIGHT - 28},
        zp_paper_text(10, ZP_ALIGN_LEFT));
}

/* ---- The tree ---- */

typedef struct tree_layout {
    zp_vec2 places[ZP_MAX_WALL_PIECES]; /* in columns and rows */
    int columns, rows;
} tree_layout;

/* Every node has a column of its own, between its front and its back. */
static void lay_out(const zp_bsp_exercise *bsp, int index, int row, tree_layout *layout)
{
    if (index == ZP_EMPTY_CELL)
        return;
    lay_out(bsp, bsp->nodes[index].front, row + 1, layout);
    layout->places[index] = (zp_vec2){layout->columns++, row};
    layout->rows = ZP_MAX(layout->rows, row + 1);
    lay_out(bsp, bsp->nodes[index].back, row + 1, layout);
}

static void draw_tree(cairo_t *cr, const zp_bsp_exercise *bsp, zp_text_arena *texts)
{
    tree_layout layout = {.columns = 0};
    lay_out(bsp, 0, 0, &layout);
    const zp_vec2 pitch = {fmin(56, (double)ZP_FIGURE_WIDTH / layout.columns),
                           fmin(46, (ZP_TREE_HEIGHT - 16.0) / layout.rows)};
    const double size = fmin(12, 0.5 * fmin(pitch.x, pitch.y));
    for (size_t i = 0; i < bsp->node_count; i++)
        layout.places[i] = (zp_vec2){
            ZP_FIGURE_WIDTH / 2.0 + (layout.places[i].x + 0.5 - layout.columns / 2.0) * pitch.x,
            8 + (layout.places[i].y + 0.5) * pitch.y};
    for (size_t i = 0; i < bsp->node_count; i++) {
        const int children[] = {bsp->nodes[i].front, bsp->nodes[i].back};
        const zp_vec2 own = layout.places[i];
        for (size_t side = 0; side < 2; side++) {
            if (children[side] == ZP_EMPTY_CELL)
                continue;
            const zp_vec2 child = layout.places[children[side]],
                          middle = zp_between(own, child, 0.5);
            zp_stroke_line(cr, own, child, 0.8, 0, ZP_BLACK);
            zp_write_on_paper(cr, side ? "back" : "front", middle.x, middle.y,
                              zp_paper_text(0.6 * size, ZP_ALIGN_CENTER));
        }
        zp_string name = {0};
        zp_append_node_name(bsp, &bsp->nodes[i], &name);
        zp_draw_dot(cr, own, 0.9 * size, ZP_THEME_PAPER);
        zp_write_on_paper(cr, zp_text_of_string(texts, &name), own.x, own.y,
                          zp_paper_bold(size, ZP_ALIGN_CENTER));
    }
}

void zp_draw_bsp_answer(cairo_t *cr, const zp_exercise *exercise, size_t question, bool key,
                        zp_text_arena *texts)
{
    if (question == ZP_WALL_ORDER_QUESTION) {
        zp_draw_written_answer(cr, key ? zp_solution_text(texts, exercise, question) : NULL,
                               ZP_WALL_ORDER_HEIGHT);
        return;
    }
    zp_draw_frame(cr, (zp_area){0, 6, ZP_FIGURE_WIDTH, ZP_TREE_HEIGHT - 8}, 0.5, ZP_GRID_GRAY);
    if (key)
        draw_tree(cr, &exercise->bsp, texts);
}
