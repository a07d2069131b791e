/* The painter's exercise: its words and its sheet. */
#include "present/exercise/painter/painter.h"

#include "present/exercise/paper.h"
#include "present/text/words.h"
#include "present/write/json.h"

enum { FIGURE_HEIGHT = 300, GRID_WIDTH = 310, LINE_ANSWER = 28, LONG_ANSWER = 112 };

const char *zp_painter_reason(zp_cause cause)
{
    return cause == ZP_CAUSE_INTERSECTION
               ? "each is the nearer in a part of their overlap, so no order is right"
           : cause == ZP_CAUSE_CYCLE
               ? "they are in a ring of faces, each in front of the next, so no order is right"
               : "one is the nearer wherever they overlap, and another order would put that right";
}

static void append_face(const zp_paper_face *face, const char *separator, zp_string *text)
{
    for (size_t i = 0; i < face->count; i++) {
        const zp_vec2 corner = face->corners[i];
        /* A line breaks only between corners. */
        zp_string_append(text, "%s(%s,\u00a0%s,\u00a0%s)", i > 0 ? " " : "",
                         zp_paper_number(corner.x).text, zp_paper_number(corner.y).text,
                         zp_paper_number(zp_face_depth(face, corner)).text);
    }
    zp_string_append(text, "%s", separator);
    zp_append_formula(face->depth, text);
}

static void append_givens(const zp_exercise *exercise, zp_string *text)
{
    const zp_paper_faces *faces = &exercise->painter.faces;
    for (size_t i = 0; i < faces->count; i++) {
        zp_string_append(text, "%c: ", zp_face_letter(i));
        append_face(&faces->items[i], "; ", text);
        zp_string_append(text, "\n");
    }
}

static void append_mistake(const zp_painter_mistake *mistake, zp_string *text)
{
    zp_string_append(text, "%c over %c at (%s, %s), %s", zp_face_letter(mistake->covering),
                     zp_face_letter(mistake->covered), zp_paper_number(mistake->point.x).text,
                     zp_paper_number(mistake->point.y).text, zp_cause_title(mistake->cause));
}

static void append_solution(const zp_exercise *exercise, size_t question, zp_string *text)
{
    const zp_painter_exercise *painter = &exercise->painter;
    for (size_t i = 0; question == ZP_KEYS_QUESTION && i < painter->faces.count; i++)
        zp_string_append(text, "%s%c %s", i > 0 ? ", " : "", zp_face_letter(i),
                         zp_paper_number(painter->keys[i]).text);
    for (size_t i = 0; question == ZP_FACE_ORDER_QUESTION && i < painter->faces.count; i++)
        zp_string_append(text, "%s%c", i > 0 ? ", " : "", zp_face_letter(painter->order[i]));
    if (question != ZP_MISTAKES_QUESTION)
        return;
    zp_string_append(text, "%s", painter->mistakes.count == 0 ? "none" : "");
    for (size_t i = 0; i < painter->mistakes.count; i++) {
        zp_string_append(text, "%s", i > 0 ? "; " : "");
        append_mistake(&painter->mistakes.items[i], text);
    }
}

static json_t *painter_json(const zp_exercise *exercise)
{
    const zp_painter_exercise *painter = &exercise->painter;
    json_t *keys = json_array(), *order = json_array(), *mistakes = json_array();
    for (size_t i = 0; i < painter->faces.count; i++) {
        keys = zp_json_append(keys, zp_paper_number_json(painter->keys[i]));
        order = zp_json_append(order, zp_face_name_json(painter->order[i]));
    }
    for (size_t i = 0; i < painter->mistakes.count; i++) {
        const zp_painter_mistake *mistake = &painter->mistakes.items[i];
        mistakes = zp_json_append(
            mistakes,
            json_pack("{so so so ss}", "covering", zp_face_name_json(mistake->covering), "covered",
                      zp_face_name_json(mistake->covered), "point",
                      zp_paper_point_json(mistake->point), "cause", zp_cause_name(mistake->cause)));
    }
    return json_pack("{so so so so}", "faces", zp_paper_faces_json(&painter->faces), "keys", keys,
                     "order", order, "mistakes", mistakes);
}

/* ---- The sheet ---- */

/* Without colour, a face is known by its line. */
static void stroke_as_face(cairo_t *cr, size_t face)
{
    static const double dashes[][4] = {
        {1, 0, 1, 0}, {6, 3, 6, 3}, {1.2, 2, 1.2, 2}, {7, 2, 1.2, 2}};
    cairo_save(cr);
    cairo_set_dash(cr, dashes[face % 4], face % 4 ? 4 : 0, 0);
    cairo_set_line_cap(cr, CAIRO_LINE_CAP_BUTT);
    cairo_set_line_width(cr, face < 4 ? 1.6 : face < 8 ? 0.8 : 2.4);
    zp_set_color(cr, face < 8 ? ZP_BLACK : ZP_PENCIL);
    cairo_stroke(cr);
    cairo_restore(cr);
}

/* Well inside the face, and if it can be, outside the others. */
static zp_vec2 place_for_name(const zp_paper_faces *faces, size_t index)
{
    enum { STEPS = 24 };
    const zp_paper_face *face = &faces->items[index];
    const zp_extent extent = zp_extent_of(face->corners, face->count);
    zp_vec2 best = face->corners[0];
    double best_room = 0;
    for (int row = 1; row < STEPS; row++)
        for (int column = 1; column < STEPS; column++) {
            const zp_vec2 point = {zp_between(extent.low, extent.high, (double)column / STEPS).x,
                                   zp_between(extent.low, extent.high, (double)row / STEPS).y};
            double room = zp_face_inset(face, point), penalty = 1;
            for (size_t i = 0; i < faces->count; i++) {
                const double inset =
                    i == index ? -INFINITY : zp_face_inset(&faces->items[i], point);
                room = fmin(room, fabs(inset));
                penalty += inset > 0 ? 4 : 0;
            }
            if (room / penalty > best_room) {
                best_room = room / penalty;
                best = point;
            }
        }
    return best;
}

static void draw_list_of_faces(cairo_t *cr, const zp_paper_faces *faces, zp_text_arena *texts)
{
    const double left = GRID_WIDTH + 6,
                 pitch = fmin(68, (FIGURE_HEIGHT - 12.0) / (double)faces->count);
    for (size_t i = 0; i < faces->count; i++) {
        const double top = 12 + pitch * (double)i;
        zp_write(cr, zp_text_format(texts, "%c", zp_face_letter(i)), left + 12, top + 6,
                 zp_paper_bold(11, ZP_ALIGN_CENTER));
        cairo_move_to(cr, left, top + 16);
        cairo_rel_line_to(cr, 24, 0);
        stroke_as_face(cr, i);
        zp_string text = {0};
        append_face(&faces->items[i], "\n", &text);
        zp_draw_fitted_text(cr, zp_text_of_string(texts, &text),
                            (zp_area){left + 32, top, ZP_FIGURE_WIDTH - left - 32, pitch - 4},
                            zp_paper_text(10, ZP_ALIGN_LEFT));
    }
}

static void draw_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_text_arena *texts)
{
    const zp_paper_faces *faces = &exercise->painter.faces;
    const zp_painter_mistakes *mistakes = &exercise->painter.mistakes;
    const zp_paper_grid grid =
        zp_fit_paper_grid(zp_faces_extent(faces), (zp_area){0, 0, GRID_WIDTH, FIGURE_HEIGHT});
    for (size_t i = 0; i < faces->count; i++) {
        zp_trace_on_paper(cr, &grid, faces->items[i].corners, faces->items[i].count);
        zp_set_color(cr, zp_with_alpha(ZP_BLACK, 0.06));
        cairo_fill(cr);
    }
    for (size_t i = 0; key && i < mistakes->count; i++) {
        const zp_paper_region region = zp_region_in_front(
            &faces->items[mistakes->items[i].covered], &faces->items[mistakes->items[i].covering]);
        zp_trace_on_paper(cr, &grid, region.corners, region.count);
        zp_set_color(cr, 0xffa0a0a0);
        cairo_fill(cr);
    }
    zp_draw_paper_grid(cr, &grid, false);
    for (size_t i = 0; i < faces->count; i++) {
        zp_trace_on_paper(cr, &grid, faces->items[i].corners, faces->items[i].count);
        stroke_as_face(cr, i);
        const zp_vec2 name = zp_on_paper(&grid, place_for_name(faces, i));
        zp_write(cr, zp_text_format(texts, "%c", zp_face_letter(i)), name.x, name.y,
                 zp_paper_bold(12, ZP_ALIGN_CENTER));
    }
    for (size_t i = 0; key && i < mistakes->count; i++)
        zp_draw_dot(cr, zp_on_paper(&grid, mistakes->items[i].point), 2.5, ZP_BLACK);
    draw_list_of_faces(cr, faces, texts);
}

/* The solution, with the working. */
static const char *explained_mistakes(const zp_painter_exercise *painter, zp_text_arena *texts)
{
    zp_string text = {0};
    for (size_t i = 0; i < painter->mistakes.count; i++) {
        const zp_painter_mistake *mistake = &painter->mistakes.items[i];
        const zp_paper_face *faces = painter->faces.items;
        append_mistake(mistake, &text);
        zp_string_append(
            &text,
            ". There %c has z = %s and %c has z = %s, and the dark area is all wrong. The cause: "
            "%s.\n",
            zp_face_letter(mistake->covering),
            zp_paper_number(zp_face_depth(&faces[mistake->covering], mistake->point)).text,
            zp_face_letter(mistake->covered),
            zp_paper_number(zp_face_depth(&faces[mistake->covered], mistake->point)).text,
            zp_painter_reason(mistake->cause));
    }
    return zp_text_of_string(texts, &text);
}

static void draw_answer(cairo_t *cr, const zp_exercise *exercise, size_t question, bool key,
                        zp_text_arena *texts)
{
    const size_t mistakes = exercise->painter.mistakes.count;
    const bool is_long = question == ZP_MISTAKES_QUESTION;
    const char *solution = is_long && mistakes > 0 && mistakes <= 3
                               ? explained_mistakes(&exercise->painter, texts)
                               : zp_solution_text(texts, exercise, question);
    zp_draw_written_answer(cr, key ? solution : NULL, is_long ? LONG_ANSWER : LINE_ANSWER);
}

const zp_exercise_type zp_painter_exercise_type = {
    .words = {"Painter's algorithm",
              "You look at these flat faces down the z axis, and a larger z is nearer. Each is "
              "given by its "
              "corners, and by a formula for its z at any point. The painter gives each "
              "face one key, "
              "the average z of its corners, and paints whole faces from the farthest key to the "
              "nearest. Of "
              "equal keys, the earlier letter goes first.",
              {{"keys", "Work out the key of each face.", "each letter and its key, as in A 4, B 7",
                NULL},
               {"order", "List the faces in the order in which they are painted.", "the letters",
                NULL},
               {"wrong",
                "Find each pair in which the later face is painted over a nearer part of the "
                "other. Give a point "
                "where that happens, and the cause: intersection (they pass through each other), "
                "cycle (they are "
                "in a ring of faces, each in front of the next) or sort key (another order would "
                "be right).",
                "each pair, a point and the cause, as in P over Q at (1, 2), cycle; or none",
                "mistake mistakes"}}},
    .append_givens = append_givens,
    .append_solution = append_solution,
    .json = painter_json,
    .check = zp_check_painter,
    .draw_figure = draw_figure,
    .draw_answer = draw_answer,
    .figure_height = FIGURE_HEIGHT,
    .answer_heights = {LINE_ANSWER, LINE_ANSWER, LONG_ANSWER},
};
