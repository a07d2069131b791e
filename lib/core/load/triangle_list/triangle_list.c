/* Triangle lists: a line is "x y z r g b", and three lines are a triangle. */
#include <inttypes.h>

#include "core/base/color.h"
#include "core/load/triangle_list/columns.h"
#include "core/load/weld.h"

#define COLOR_BITS 0x00ffffffu
#define ALPHA_BITS 0xff000000u

typedef struct triangle {
    zp_plain_triangle plain;
    uint32_t unit_bits[3]; /* the channels that were read as running from 0 to 1 */
} triangle;

typedef struct list_reader {
    zp_loader *loader;
    zp_welder *welder;
    zp_columns columns;
    bool columns_known;

    triangle next;
    size_t corners;

    /* Colours run from 0 to 1 only if none in the whole file exceeds 1, and likewise alpha. So
     * triangles wait here for as long as a scale is in doubt. */
    uint32_t ambiguous_bits, byte_bits;
    ZP_ARRAY(triangle) waiting;

    uint64_t decimal_comma_line, decimal_point_line;
} list_reader;

static const int shifts[ZP_QUANTITIES] = {[ZP_RED] = ZP_RED_SHIFT,
                                          [ZP_GREEN] = ZP_GREEN_SHIFT,
                                          [ZP_BLUE] = ZP_BLUE_SHIFT,
                                          [ZP_ALPHA] = ZP_ALPHA_SHIFT};

static bool add_triangle(list_reader *reader, const triangle *own)
{
    zp_plain_triangle plain = own->plain;
    zp_color *colors = plain.colors;
    for (int i = 0; i < 3; i++) {
        /* On a scale of 255 after all, what was read as a half or more rounds to 1. */
        const uint32_t misread = own->unit_bits[i] & reader->byte_bits;
        colors[i] = (colors[i] & ~misread) | (colors[i] >> 7 & 0x01010101 & misread);
        if (!colors[i] && reader->columns.of[ZP_RED] != ZP_NONE)
            colors[i] = ZP_TRANSPARENT;
    }
    return zp_load_triangle(reader->loader, &plain);
}

static bool add_waiting(list_reader *reader)
{
    for (size_t i = 0; i < reader->waiting.count; i++)
        if (!add_triangle(reader, &reader->waiting.items[i]))
            return false;
    reader->waiting.count = 0;
    return true;
}

static bool refuse_field(const list_reader *reader, const zp_row *row, uint32_t column)
{
    const zp_word field = zp_row_field(row, column);
    if (field.length == 0)
        return ZP_BAD_INPUT(reader->loader, "column %u is empty or missing", column + 1);
    return ZP_BAD_INPUT(reader->loader, "\"%.*s\" in column %u is not a number", ZP_QUOTE(field),
                        column + 1);
}

static bool take_values(const list_reader *reader, const zp_row *row, double values[ZP_QUANTITIES])
{
    const zp_columns *columns = &reader->columns;
    if (row->count > columns->count || (row->count < columns->count && !columns->named))
        return ZP_BAD_INPUT(reader->loader, "%u columns, but the %s has %u", row->count,
                            columns->named ? "header" : "first line of numbers", columns->count);
    for (int i = 0; i < ZP_QUANTITIES; i++) {
        const uint32_t column = columns->of[i];
        if (column != ZP_NONE && (column >= row->count || isnan(row->numbers[column])))
            return refuse_field(reader, row, column);
        values[i] = column == ZP_NONE ? 0 : row->numbers[column];
    }
    return true;
}

/* Beside 0.5, the comma of 1,234 may well group thousands, and the other way round. */
static bool check_decimal_marks(list_reader *reader, const zp_row *row, const double *values)
{
    if (row->kind == ZP_ROW_HAS_DECIMAL_COMMA) {
        reader->decimal_comma_line = reader->loader->line;
        if (memchr(row->text, '.', (size_t)(row->rest - row->text)) && !reader->columns.named)
            reader->decimal_point_line = reader->loader->line;
    } else {
        for (int i = 0; !reader->decimal_point_line && i < ZP_QUANTITIES; i++)
            if (values[i] != floor(values[i]))
                reader->decimal_point_line = reader->loader->line;
    }
    return !reader->decimal_comma_line || !reader->decimal_point_line ||
           ZP_BAD_INPUT(reader->loader,
                        "line %" PRIu64 " has a comma in a number and line %" PRIu64 " a point; "
                        "use one decimal mark, and do not group thousands",
                        reader->decimal_comma_line, reader->decimal_point_line);
}

static bool take_color(list_reader *reader, const double values[ZP_QUANTITIES])
{
    const bool has_alpha = reader->columns.of[ZP_ALPHA] != ZP_NONE;
    const int end = has_alpha ? ZP_QUANTITIES : ZP_ALPHA;
    for (int i = ZP_RED; i < end; i++) {
        if (values[i] < 0 || values[i] > 255)
            return ZP_BAD_INPUT(reader->loader, "a colour runs from 0 to 255, or 0 to 1; not %g",
                                values[i]);
        if (values[i] > 1)
            reader->byte_bits |= i == ZP_ALPHA ? ALPHA_BITS : COLOR_BITS;
    }
    reader->ambiguous_bits =
        (has_alpha ? ALPHA_BITS | COLOR_BITS : COLOR_BITS) & ~reader->byte_bits;

    zp_color color = has_alpha ? 0 : ALPHA_BITS;
    for (int i = ZP_RED; i < end; i++) {
        const double scale = reader->ambiguous_bits >> shifts[i] & 1 ? 255 : 1;
        color |= (uint32_t)(values[i] * scale + 0.5) << shifts[i];
    }
    reader->next.plain.colors[reader->corners] = color;
    reader->next.unit_bits[reader->corners] = reader->ambiguous_bits;
    return true;
}

static bool read_corner(list_reader *reader, const zp_row *row)
{
    zp_loader *loader = reader->loader;
    double values[ZP_QUANTITIES];
    if (reader->corners == 0)
        reader->next = (triangle){.plain.line = (uint32_t)loader->line};
    if (!take_values(reader, row, values) || !check_decimal_marks(reader, row, values) ||
        (reader->columns.of[ZP_RED] != ZP_NONE && !take_color(reader, values)) ||
        !zp_weld(reader->welder, loader, (zp_vec3){values[ZP_X], values[ZP_Y], values[ZP_Z]},
                 row->text, &reader->next.plain.vertices[reader->corners]))
        return false;
    if (++reader->corners < 3)
        return true;

    reader->corners = 0;
    if (reader->ambiguous_bits)
        return ZP_PUSH(reader->waiting, reader->next, loader->error);
    return add_waiting(reader) && add_triangle(reader, &reader->next);
}

static bool repeats_header(const list_reader *reader, const zp_row *row)
{
    zp_columns again;
    return isnan(row->numbers[row->count - 1]) && zp_read_header(row, &again) &&
           memcmp(again.of, reader->columns.of, sizeof again.of) == 0;
}

static bool read_row(list_reader *reader, const zp_row *row)
{
    if (reader->columns_known)
        return row->count == 0 || repeats_header(reader, row) || read_corner(reader, row);

    const uint32_t x = reader->columns.of[ZP_X];
    const bool fits_header =
        reader->columns.named && row->count == reader->columns.count && !isnan(row->numbers[x]);
    if (row->count == 0 || !(fits_header || zp_looks_like_data(row))) {
        zp_read_header(row, &reader->columns);
        return true;
    }
    reader->columns_known = true;
    return zp_choose_columns(reader->loader, row, &reader->columns) && read_corner(reader, row);
}

static bool read_list(void *state, zp_rows *rows)
{
    list_reader *reader = state;
    zp_loader *loader = reader->loader;
    for (const zp_row *row; (row = zp_next_row(rows));)
        if (!read_row(reader, row))
            return false;
    if (!reader->columns_known)
        return ZP_BAD_INPUT(loader, "there are no triangles: no line is \"x y z\" or "
                                    "\"x y z r g b\" in numbers");
    if (reader->corners > 0) {
        loader->line = reader->next.plain.line;
        return ZP_BAD_INPUT(loader,
                            "the last triangle has only %zu of its three lines; the file is cut "
                            "short, or a line is missing",
                            reader->corners);
    }
    return add_waiting(reader);
}

bool zp_read_triangle_list(zp_loader *loader)
{
    loader->hints = (zp_scene_hints){
        .camera = {.up = ZP_Y_UP, .direction = {0, 0, 1}, .projection = ZP_PARALLEL},
        .light = {.mode = ZP_UNLIT},
    };
    list_reader reader = {.loader = loader,
                          .welder = zp_alloc_zeroed(1, sizeof(zp_welder), loader->error)};
    const bool succeeded =
        reader.welder && zp_read_rows(loader, zp_scan_fields, read_list, &reader);
    free(reader.welder);
    free(reader.waiting.items);
    return succeeded;
}
