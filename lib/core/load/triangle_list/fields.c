#include "core/load/triangle_list/fields.h"

#include <stdio.h>

#include "core/base/color.h"

enum { COLOR_LENGTH = 7, MAX_NUMBER_LENGTH = 400 };

static bool starts_color(const char *at)
{
    return *at == '#' && strspn(at + 1, "0123456789abcdefABCDEF") == COLOR_LENGTH - 1 &&
           (zp_ends_word(at[COLOR_LENGTH]) || strchr(",;|\"", at[COLOR_LENGTH]));
}

/* A spreadsheet writes these where a formula failed. As comments, they would drop a line unseen. */
static bool starts_error_cell(const char *at)
{
    return zp_word_among((zp_word){at, strcspn(at, " \t\r\n,;|")},
                         "#N/A #DIV/0! #REF! #VALUE! #NUM! #NAME? #NULL!");
}

bool zp_starts_comment(const char *at)
{
    return *at == '#' && !starts_error_cell(at);
}

/* In "0,5 1,5 2" and in "1,2,3 255,0,0" blanks stand between digits, but only the first has at most
 * one comma in each word, and enough words to be a point. */
zp_fields zp_fields_of(const char *line)
{
    size_t words = 1, commas = 0, commas_in_word = 0;
    bool quoted = false, commas_separate = false;
    for (const char *c = line; !zp_ends_line(*c) && (quoted || !zp_starts_comment(c)); c++) {
        quoted ^= *c == '"';
        if (quoted)
            continue;
        if (*c == ';' || *c == '|')
            return (zp_fields){line, *c};
        if (*c == ',') {
            commas++;
            commas_separate |=
                ++commas_in_word > 1 || c == line || !zp_is_digit(c[-1]) || !zp_is_digit(c[1]);
        } else if (zp_is_blank(*c) && !zp_ends_word(c[1])) {
            words++;
            commas_in_word = 0;
        }
    }
    return (zp_fields){line, commas > 0 && (commas_separate || words < 3) ? ',' : ' '};
}

/* Text may hold blanks unless they are the only separator, but a number ends at one. */
static const char *end_of_bare_field(const char *start, char separator)
{
    bool numeric = true;
    const char *end = start;
    for (; !zp_ends_line(*end) && *end != separator; end++) {
        if (zp_is_blank(*end) && (separator == ' ' || (separator == ',' && numeric)))
            break;
        if (end > start && zp_starts_comment(end) && (numeric || zp_is_blank(end[-1])))
            break;
        numeric = numeric && (zp_is_digit(*end) || strchr("+-.,eE", *end));
    }
    return end;
}

bool zp_take_field(zp_fields *fields, zp_word *field)
{
    const char *start = zp_skip_blanks(fields->at), *end, *next;
    if (zp_ends_line(*start) || (zp_starts_comment(start) && !starts_color(start)))
        return false;
    if (*start == '"') {
        start++;
        for (end = start; !zp_ends_line(*end) && (*end != '"' || end[1] == '"'); end++)
            end += *end == '"';
        next = end + (*end == '"');
    } else {
        next = end = end_of_bare_field(start, fields->separator);
    }
    while (start < end && zp_is_blank(*start))
        start++;
    while (end > start && zp_is_blank(end[-1]))
        end--;
    *field = (zp_word){start, (size_t)(end - start)};
    next = zp_skip_blanks(next);
    fields->at = next + (*next == fields->separator);
    return true;
}

bool zp_parse_field(zp_word field, double *value)
{
    static const char typeset_minus[] = "\xe2\x88\x92";
    char text[MAX_NUMBER_LENGTH + 1];
    if (field.length > MAX_NUMBER_LENGTH)
        return false;
    for (size_t i = 0; i < field.length; i++)
        text[i] = (char)(field.text[i] == ',' ? '.' : field.text[i]);
    text[field.length] = '\0';

    char *start = text;
    if (strncmp(text, typeset_minus, strlen(typeset_minus)) == 0) {
        start += strlen(typeset_minus) - 1;
        *start = '-';
    }
    return zp_parse_number(start, value) == text + field.length;
}

bool zp_parse_color_field(zp_word field, zp_color *color)
{
    if (field.length != COLOR_LENGTH || field.text[0] != '#')
        return false;
    char text[COLOR_LENGTH + 1];
    snprintf(text, sizeof text, "%.*s", COLOR_LENGTH, field.text);
    return zp_color_parse(text, color);
}
