/* The z-buffer exercise: its words, its sheet, and the checking of the two buffers. */
#include "present/exercise/paper.h"
#include "present/write/json.h"

enum { DEPTH_QUESTION, FACE_QUESTION, FACES_HEIGHT = 200, BUFFER_HEIGHT = 200 };

/* On the sheet, x and y are a pixel's column and row. */
static void append_face(const zp_zbuffer_exercise *zbuffer, size_t index, zp_string *text)
{
    const zp_paper_face *face = &zbuffer->faces.items[index];
    zp_string_append(text, "%c: ", zp_face_letter(index));
    zp_append_formula(
        (zp_half_plane){face->depth.a, face->depth.b, zp_face_depth_at_pixel(face, 0, 0)}, text);
}

static void append_givens(const zp_exercise *exercise, zp_string *text)
{
    const zp_zbuffer_exercise *zbuffer = &exercise->zbuffer;
    for (size_t i = 0; i < zbuffer->faces.count; i++) {
        append_face(zbuffer, i, text);
        for (int y = zbuffer->height - 1; y >= 0; y--) {
            zp_string_append(text, "\n  y = %-2d", y);
            for (int x = 0; x < zbuffer->width; x++)
                zp_string_append(text, " %s",
                                 zp_face_covers_pixel(&zbuffer->faces.items[i], x, y) ? "●" : "·");
        }
        zp_string_append(text, "\n");
    }
}

static double stored_depth(const zp_zbuffer_exercise *zbuffer, int x, int y)
{
    return zp_face_depth_at_pixel(&zbuffer->faces.items[zbuffer->shown[y][x]], x, y);
}

static zp_number_text depth_text(const zp_paper_face *face, int x, int y)
{
    return zp_paper_number(round(100 * zp_face_depth_at_pixel(face, x, y)) / 100);
}

static zp_number_text cell_text(const zp_zbuffer_exercise *zbuffer, size_t question, int x, int y)
{
    if (zbuffer->shown[y][x] == ZP_NO_FACE)
        return (zp_number_text){"."};
    return question == FACE_QUESTION
               ? (zp_number_text){{zp_face_letter((size_t)zbuffer->shown[y][x])}}
               : depth_text(&zbuffer->faces.items[zbuffer->shown[y][x]], x, y);
}

static void append_solution(const zp_exercise *exercise, size_t question, zp_string *text)
{
    const zp_zbuffer_exercise *zbuffer = &exercise->zbuffer;
    for (int y = zbuffer->height - 1; y >= 0; y--)
        for (int x = 0; x < zbuffer->width; x++)
            zp_string_append(text, "%s%2s", x > 0 ? " " : "\n",
                             cell_text(zbuffer, question, x, y).text);
}

static json_t *buffer_json(const zp_zbuffer_exercise *zbuffer, size_t question)
{
    json_t *rows = json_array();
    for (int y = zbuffer->height - 1; y >= 0; y--) {
        json_t *row = json_array();
        for (int x = 0; x < zbuffer->width; x++)
            row = zp_json_append(row, zbuffer->shown[y][x] == ZP_NO_FACE ? json_null()
                                      : question == FACE_QUESTION
                                          ? zp_face_name_json((size_t)zbuffer->shown[y][x])
                                          : zp_paper_number_json(stored_depth(zbuffer, x, y)));
        rows = zp_json_append(rows, row);
    }
    return rows;
}

static json_t *zbuffer_json(const zp_exercise *exercise)
{
    const zp_zbuffer_exercise *zbuffer = &exercise->zbuffer;
    return json_pack("{si si so so so}", "width", zbuffer->width, "height", zbuffer->height,
                     "faces", zp_paper_faces_json(&zbuffer->faces), "depth_buffer",
                     buffer_json(zbuffer, DEPTH_QUESTION), "colour_buffer",
                     buffer_json(zbuffer, FACE_QUESTION));
}

/* ---- Checking ---- */

/* A depth or the number of a face; NaN for an empty pixel. False, at what it cannot read or at the
 * end, if there is none. */
static bool take_cell(const char **at, size_t question, size_t face_count, double *value)
{
    while (zp_answer_has(at, ",;|/[]"))
        continue;
    if (question == DEPTH_QUESTION && zp_answer_number(at, value))
        return true;
    const size_t face = zp_face_named((zp_word){*at, 1}, face_count);
    *value = question == FACE_QUESTION && face < face_count ? (double)face : NAN;
    if (!isnan(*value)) {
        ++*at;
        return true;
    }
    const bool is_mark = zp_answer_has(at, "-._");
    const char *after = *at;
    const bool is_infinity =
        zp_is_name_byte(**at) && zp_word_among(zp_answer_name(&after), "inf infinity");
    *at = is_infinity ? after : *at;
    return is_mark || is_infinity;
}

static bool cell_is(const zp_zbuffer_exercise *zbuffer, size_t question, size_t face, int x, int y,
                    double value)
{
    const double depth = zp_face_depth_at_pixel(&zbuffer->faces.items[face], x, y);
    return question == FACE_QUESTION ? value == (double)face
                                     : fabs(value - depth) <= ZP_ANSWER_TOLERANCE;
}

static bool check_cell(const zp_zbuffer_exercise *zbuffer, size_t question, int x, int y,
                       double value, const char *place, zp_answer_verdict *verdict)
{
    const int shown = zbuffer->shown[y][x];
    if (shown == ZP_NO_FACE)
        return isnan(value) ||
               ZP_MISTAKE(verdict, "%s no face covers the pixel, so it stays empty.", place);
    if (cell_is(zbuffer, question, (size_t)shown, x, y, value))
        return true;
    const char name = zp_face_letter((size_t)shown);
    const zp_number_text depth = zp_paper_number(stored_depth(zbuffer, x, y));
    for (size_t i = 0; i < zbuffer->faces.count; i++) {
        const zp_paper_face *face = &zbuffer->faces.items[i];
        if (cell_is(zbuffer, question, i, x, y, value) && zp_face_covers_pixel(face, x, y))
            return ZP_MISTAKE(
                verdict, "%s you kept %c, whose z is %s there. But %c has %s, and wins.", place,
                zp_face_letter(i), zp_paper_number(zp_face_depth_at_pixel(face, x, y)).text, name,
                depth.text);
    }
    return ZP_MISTAKE(verdict,
                      "%s the nearest face that covers the pixel is %c, whose z is %s there.",
                      place, name, depth.text);
}

static bool check_buffer(const zp_zbuffer_exercise *zbuffer, size_t question, const char *at,
                         zp_answer_verdict *verdict)
{
    const char *buffer = question == FACE_QUESTION ? "colour buffer" : "depth buffer";
    const int pixels = zbuffer->width * zbuffer->height;
    double values[ZP_MAX_GRID_SIDE * ZP_MAX_GRID_SIDE], value;
    int count = 0;
    for (; take_cell(&at, question, zbuffer->faces.count, &value); count++)
        if (count < pixels)
            values[count] = value;
    if (*at)
        return ZP_MISTAKE(verdict, "The %s cannot be read at '%.*s'.", buffer,
                          ZP_QUOTE(zp_word_at(at)));
    if (count != pixels)
        return ZP_MISTAKE(
            verdict,
            "The %s has %d entries, but it needs %d rows of %d, with . for an empty pixel.", buffer,
            count, zbuffer->height, zbuffer->width);
    for (int i = 0; i < count; i++) {
        const int x = i % zbuffer->width, y = zbuffer->height - 1 - i / zbuffer->width;
        char place[64];
        (void)snprintf(place, sizeof place, "In the %s at x = %d, y = %d,", buffer, x, y);
        if (!check_cell(zbuffer, question, x, y, values[i], place, verdict))
            return false;
    }
    return true;
}

static bool check(const zp_exercise *exercise, const char *const *parts, zp_answer_verdict *verdict)
{
    for (size_t question = DEPTH_QUESTION; question <= FACE_QUESTION; question++)
        if (parts[question] &&
            !check_buffer(&exercise->zbuffer, question, parts[question], verdict))
            return false;
    return true;
}

/* ---- The sheet ---- */

static zp_paper_grid grid_in(const zp_zbuffer_exercise *zbuffer, zp_area area)
{
    return zp_fit_paper_grid((zp_extent){{0, 0}, {zbuffer->width, zbuffer->height}}, area);
}

static void write_in_cell(cairo_t *cr, const zp_paper_grid *grid, int x, int y, const char *text)
{
    const zp_vec2 center = zp_on_paper(grid, (zp_vec2){x + 0.5, y + 0.5});
    const double size = fmin(11, grid->scale * fmin(0.55, 1.3 / (double)strlen(text)));
    zp_write(cr, text, center.x, center.y, zp_paper_bold(size, ZP_ALIGN_CENTER));
}

/* A key has the face's depths in place of its dots. */
static void draw_face(cairo_t *cr, const zp_zbuffer_exercise *zbuffer, const zp_paper_face *face,
                      zp_area area, bool key)
{
    const zp_paper_grid grid = grid_in(zbuffer, area);
    zp_draw_paper_grid(cr, &grid, true);
    cairo_save(cr);
    cairo_rectangle(cr, grid.origin.x - 1, grid.origin.y + 1, grid.scale * zbuffer->width + 2,
                    -grid.scale * zbuffer->height - 2);
    cairo_clip(cr);
    zp_trace_on_paper(cr, &grid, face->corners, face->count);
    zp_fill_and_stroke(cr, ZP_SHADING, 1.4, ZP_BLACK);
    cairo_restore(cr);
    for (int y = 0; y < zbuffer->height; y++)
        for (int x = 0; x < zbuffer->width; x++) {
            const zp_vec2 center = zp_on_paper(&grid, (zp_vec2){x + 0.5, y + 0.5});
            if (!zp_face_covers_pixel(face, x, y))
                continue;
            if (key)
                write_in_cell(cr, &grid, x, y, depth_text(face, x, y).text);
            else
                zp_draw_dot(cr, center, fmin(2, grid.scale / 6), ZP_BLACK);
        }
}

static void draw_figure(cairo_t *cr, const zp_exercise *exercise, bool key, zp_text_arena *texts)
{
    enum { CAPTION_HEIGHT = 16 };
    const zp_zbuffer_exercise *zbuffer = &exercise->zbuffer;
    const size_t count = zbuffer->faces.count, columns = count > 6 ? 4 : 3;
    const size_t rows = (count + columns - 1) / columns;
    const zp_vec2 size = {ZP_FIGURE_WIDTH / (double)columns, FACES_HEIGHT / (double)rows};
    for (size_t i = 0; i < count; i++) {
        const size_t column = i % columns, row = i / columns;
        const zp_vec2 corner = {size.x * (double)column, size.y * (double)row};
        zp_string caption = {0};
        append_face(zbuffer, i, &caption);
        zp_draw_fitted_text(cr, zp_text_of_string(texts, &caption),
                            (zp_area){corner.x, corner.y, size.x - 8, CAPTION_HEIGHT - 2},
                            zp_paper_bold(10, ZP_ALIGN_LEFT));
        draw_face(cr, zbuffer, &zbuffer->faces.items[i],
                  (zp_area){corner.x, corner.y + CAPTION_HEIGHT, size.x, size.y - CAPTION_HEIGHT},
                  key);
    }
}

static void draw_answer(cairo_t *cr, const zp_exercise *exercise, size_t question, bool key,
                        zp_text_arena *texts)
{
    (void)texts;
    const zp_zbuffer_exercise *zbuffer = &exercise->zbuffer;
    const zp_paper_grid grid =
        grid_in(zbuffer, (zp_area){0, 4, ZP_FIGURE_WIDTH, BUFFER_HEIGHT - 4});
    zp_draw_paper_grid(cr, &grid, true);
    for (int y = 0; key && y < zbuffer->height; y++)
        for (int x = 0; x < zbuffer->width; x++)
            if (zbuffer->shown[y][x] != ZP_NO_FACE)
                write_in_cell(cr, &grid, x, y, cell_text(zbuffer, question, x, y).text);
}

const zp_exercise_type zp_zbuffer_exercise_type = {
    .words =
        {"Z-buffer",
         "The faces are drawn in the order of their letters. Each covers the pixels whose centres "
         "have a "
         "dot, and its formula gives its z at the pixel in column x and row y, both counted from 0 "
         "at "
         "the bottom left. A larger z is nearer. Both buffers start empty. A face takes a pixel if "
         "that is empty, or if the face's z is at least the one stored there.",
         {{"depths", "Fill in the depth buffer as it is at the end.",
           "the rows from the top, with . for an empty pixel", "depth z"},
          {"colours",
           "Fill in the colour buffer: in each pixel, the letter of the face that shows.",
           "the rows of letters from the top, with . for an empty pixel",
           "colour color colors faces"}}},
    .append_givens = append_givens,
    .append_solution = append_solution,
    .json = zbuffer_json,
    .check = check,
    .draw_figure = draw_figure,
    .draw_answer = draw_answer,
    .figure_height = FACES_HEIGHT,
    .answer_heights = {BUFFER_HEIGHT, BUFFER_HEIGHT},
};
