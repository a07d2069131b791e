#include "core/load/triangle_list/columns.h"

#include "core/base/color.h"
#include "core/load/text/scan_number.h"
#include "core/load/triangle_list/fields.h"

static bool scan_any_fields(zp_row *row, zp_numbers *numbers)
{
    zp_fields fields = zp_fields_of(row->text);
    size_t filled = numbers->count;
    for (zp_word field; zp_take_field(&fields, &field);) {
        double value;
        zp_color color;
        if (!ZP_RESERVE(*numbers, numbers->count + 3, NULL))
            return false;
        if (zp_parse_color_field(field, &color)) {
            for (int shift = ZP_RED_SHIFT; shift >= ZP_BLUE_SHIFT; shift -= 8)
                numbers->items[numbers->count++] = zp_channel(color, shift);
        } else if (zp_parse_field(field, &value)) {
            numbers->items[numbers->count++] = value;
            if (memchr(field.text, ',', field.length))
                row->kind = ZP_ROW_HAS_DECIMAL_COMMA;
        } else {
            numbers->items[numbers->count++] = NAN;
        }
        if (field.length > 0)
            filled = numbers->count;
    }
    numbers->count = filled;
    row->rest = fields.at;
    return true;
}

/* Most lines are plain numbers with the same character between them all. */
bool zp_scan_fields(zp_row *row, zp_numbers *numbers)
{
    if (zp_starts_comment(row->text))
        return true;
    const size_t before = numbers->count;
    char separator = 0;
    double value;
    for (const char *at = row->text; (at = zp_scan_number(at, &value));) {
        if (!ZP_PUSH(*numbers, value, NULL))
            return false;
        if (!zp_ends_line(*at)) {
            if (!separator && (zp_is_blank(*at) || *at == ',' || *at == ';'))
                separator = *at;
            if (*at != separator)
                break;
            at = zp_skip_blanks(at + 1);
        }
        if (zp_ends_line(*at)) {
            row->rest = at;
            return true;
        }
    }
    numbers->count = before;
    return scan_any_fields(row, numbers);
}

zp_word zp_row_field(const zp_row *row, uint32_t column)
{
    zp_fields fields = zp_fields_of(row->text);
    zp_word field;
    zp_color color;
    for (uint32_t end = 0; zp_take_field(&fields, &field);) {
        end += zp_parse_color_field(field, &color) ? 3 : 1;
        if (column < end)
            return field;
    }
    return (zp_word){"", 0};
}

static bool is_letter(char c)
{
    return zp_lower(c) >= 'a' && zp_lower(c) <= 'z';
}

static bool looks_like_number(zp_word field)
{
    bool digits = false, letters = false;
    for (size_t i = 0; i < field.length; i++) {
        digits |= zp_is_digit(field.text[i]);
        letters |= is_letter(field.text[i]) && zp_lower(field.text[i]) != 'e';
    }
    return (digits && !letters) || (field.length > 0 && field.text[0] == '#') ||
           zp_word_among(field, "nan -nan inf -inf infinity -infinity na");
}

bool zp_looks_like_data(const zp_row *row)
{
    size_t filled = 0, numeric = 0;
    zp_fields fields = zp_fields_of(row->text);
    for (zp_word field; zp_take_field(&fields, &field);) {
        filled += field.length > 0;
        numeric += looks_like_number(field);
    }
    return (numeric >= 3 && 2 * numeric >= filled) ||
           (numeric >= 2 && row->count >= 3 && !isnan(row->numbers[0]) && filled <= 3);
}

enum { WHOLE_COLOR = ZP_QUANTITIES, NOTHING };

/* By any run of letters in it, so that "X (m)" and "pos_x" are both x. */
static int quantity_named(zp_word field)
{
    static const char *const names[] = {
        "x", "y", "z", "r red", "g green", "b blue", "a alpha opacity", "color colour rgb hex"};
    int found = NOTHING;
    for (size_t start = 0, end = 0; start < field.length; start = ++end) {
        while (end < field.length && is_letter(field.text[end]))
            end++;
        for (int i = 0; i < found; i++)
            if (zp_word_among((zp_word){field.text + start, end - start}, names[i]))
                found = i;
    }
    return found;
}

bool zp_read_header(const zp_row *row, zp_columns *columns)
{
    const bool comment = zp_starts_comment(row->text);
    zp_columns header = {.named = true};
    memset(header.of, 0xff, sizeof header.of);
    zp_fields fields = zp_fields_of(row->text + comment);
    uint32_t column = 0;
    for (zp_word field; zp_take_field(&fields, &field);) {
        const int named = quantity_named(field);
        if (fields.separator == ' ' && field.length > 0 && strchr("([", field.text[0]))
            continue; /* a unit */
        if (named == NOTHING && comment)
            return false;
        if (named == WHOLE_COLOR && header.of[ZP_RED] == ZP_NONE) {
            for (int channel = ZP_RED; channel <= ZP_BLUE; channel++)
                header.of[channel] = column++;
        } else if (named < ZP_QUANTITIES && header.of[named] == ZP_NONE) {
            header.of[named] = column++;
        } else {
            header.repeated |= named < ZP_QUANTITIES;
            column++;
        }
        if (field.length > 0)
            header.count = column;
    }
    if (header.of[ZP_X] == ZP_NONE || header.of[ZP_Y] == ZP_NONE || header.of[ZP_Z] == ZP_NONE)
        return false;
    *columns = header;
    return true;
}

static bool is_in_usual_order(const zp_columns *columns)
{
    for (int i = ZP_Y; i < ZP_ALPHA; i++)
        if (columns->of[i] != ZP_NONE && columns->of[i] != columns->of[ZP_X] + (uint32_t)i)
            return false;
    return true;
}

static bool check_header(zp_loader *loader, const zp_columns *columns)
{
    int channels = 0;
    for (int i = ZP_RED; i <= ZP_BLUE; i++)
        channels += columns->of[i] != ZP_NONE;
    if (columns->repeated)
        return ZP_BAD_INPUT(loader, "the header names a coordinate or colour twice; a line holds "
                                    "one corner, x y z r g b");
    return channels == 0 || channels == 3 ||
           ZP_BAD_INPUT(loader, "the header names only %d of the colours r, g and b", channels);
}

bool zp_choose_columns(zp_loader *loader, const zp_row *row, zp_columns *columns)
{
    uint32_t margin = 0; /* a spreadsheet's empty columns */
    for (zp_fields fields = zp_fields_of(row->text); margin < row->count; margin++) {
        zp_word field;
        if (!zp_take_field(&fields, &field) || field.length > 0)
            break;
    }
    const uint32_t filled = row->count - margin;
    const bool usual = filled == 3 || filled == 6;

    if (columns->named && row->count != columns->count && usual && is_in_usual_order(columns) &&
        columns->of[ZP_X] + (columns->of[ZP_RED] == ZP_NONE ? 3 : 6) >= columns->count)
        columns->named = false; /* it was a title, such as "Corners: x y z" */
    if (columns->named)
        return check_header(loader, columns);
    if (!usual)
        return ZP_BAD_INPUT(
            loader,
            "%u columns, where a line is \"x y z\" or \"x y z r g b\"; for any other "
            "layout, name the columns in a header row, such as \"id x y z r g b a\"",
            filled);
    *columns = (zp_columns){.count = row->count};
    for (uint32_t i = 0; i < ZP_QUANTITIES; i++)
        columns->of[i] = i < filled ? margin + i : ZP_NONE;
    return true;
}
